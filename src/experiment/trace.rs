//! Replaying one campaign, event by event.

use std::ops::RangeInclusive;

use crate::campaign::{self, AtEnding, Ending, Event, Listener, Log, Tag, World};
use crate::scenario::Scenario;
use crate::units::Tick;

/// Which events to keep. An empty list keeps all.
#[derive(Clone, Debug, Default)]
pub struct TraceFilter {
    pub days: Option<RangeInclusive<u32>>,
    /// Their missions, and every change of their interest.
    pub categories: Vec<u8>,
    pub missions: Vec<u32>,
}

pub struct Trace {
    pub scenario: Scenario,
    pub run: u64,
    pub ending: Ending,
    pub events: Vec<(Tick, Option<Tag>, Event)>,
    /// Whether there were more events than [`Log::LIMIT`].
    pub is_cut_short: bool,
}

impl Trace {
    pub fn new(scenario: &Scenario, run: u64, filter: &TraceFilter) -> Self {
        let mut listener = Filtered { filter, log: Log::default() };
        let ending = campaign::play(scenario.rules(), run, AtEnding::Stop, &mut listener);
        let events = listener.log.entries;
        Self { scenario: scenario.clone(), run, ending, is_cut_short: events.len() == Log::LIMIT, events }
    }
}

struct Filtered<'a> {
    filter: &'a TraceFilter,
    log: Log,
}

impl Listener for Filtered<'_> {
    fn hear(&mut self, now: Tick, about: Option<Tag>, event: Event) {
        let TraceFilter { days, categories, missions } = self.filter;
        let named = match event {
            Event::Null { category, .. } | Event::Interest { category, .. } => Some(category),
            _ => None,
        };
        let mut concerned = named.into_iter().chain(about.map(|tag| tag.category));
        if days.as_ref().is_none_or(|days| days.contains(&now.day().0))
            && (categories.is_empty() || concerned.any(|category| categories.contains(&category.0)))
            && (missions.is_empty() || about.is_some_and(|tag| missions.contains(&tag.number)))
        {
            self.log.hear(now, about, event);
        }
    }

    fn finish(&mut self, now: Tick, world: &World) {
        self.log.finish(now, world);
    }
}
