//! Replaying one campaign, event by event.

mod fortunes;

use std::ops::RangeInclusive;

use self::fortunes::Fortunes;
use crate::campaign::{self, AtEnding, Ending, Event, Listener, Log, Tag, World};
use crate::scenario::Scenario;
use crate::units::{Day, Tick};

/// Which events to keep. An empty list keeps all.
pub struct TraceFilter<'a> {
    pub days: Option<RangeInclusive<u32>>,
    /// Their missions, and every change of their interest.
    pub categories: Vec<u8>,
    pub missions: Vec<u32>,
    /// Has the last word on those that pass the others.
    pub keeps: &'a dyn Fn(Tick, Option<Tag>, Event) -> bool,
    /// The most to keep.
    pub limit: usize,
    /// Once this holds, the campaign is broken off.
    pub is_abandoned: &'a dyn Fn() -> bool,
}

pub struct Trace {
    pub scenario: Scenario,
    pub run: u64,
    pub ending: Ending,
    pub events: Vec<(Tick, Option<Tag>, Event)>,
    pub fortunes: Fortunes,
    /// Whether the events reached the filter's limit.
    pub is_cut_short: bool,
}

impl Trace {
    pub fn new(scenario: &Scenario, run: u64, filter: &TraceFilter) -> Self {
        let mut listener =
            Filtered { filter, log: Log::default(), fortunes: Fortunes::new(scenario.rules()) };
        let ending = campaign::play(scenario.rules(), run, AtEnding::Stop, &mut listener);
        let (events, fortunes) = (listener.log.entries, listener.fortunes);
        Self {
            scenario: scenario.clone(),
            run,
            ending,
            is_cut_short: events.len() == filter.limit,
            events,
            fortunes,
        }
    }
}

struct Filtered<'a> {
    filter: &'a TraceFilter<'a>,
    fortunes: Fortunes,
    log: Log,
}

impl Listener for Filtered<'_> {
    fn hear(&mut self, now: Tick, about: Option<Tag>, event: Event) {
        let TraceFilter { days, categories, missions, keeps, limit, .. } = self.filter;
        self.fortunes.hear(now, about, event);
        let named = match event {
            Event::Null { category, .. } | Event::Interest { category, .. } => Some(category),
            _ => None,
        };
        let mut concerned = named.into_iter().chain(about.map(|tag| tag.category));
        if days.as_ref().is_none_or(|days| days.contains(&now.day().0))
            && (categories.is_empty() || concerned.any(|category| categories.contains(&category.0)))
            && (missions.is_empty() || about.is_some_and(|tag| missions.contains(&tag.number)))
            && self.log.entries.len() < *limit
            && keeps(now, about, event)
        {
            self.log.hear(now, about, event);
        }
    }

    fn next_midnight(&self, coming: Day) -> Day {
        self.fortunes.next_midnight(coming)
    }

    fn midnight(&mut self, day: Day, world: &World) {
        self.fortunes.midnight(day, world);
    }

    fn has_left(&self) -> bool {
        (self.filter.is_abandoned)()
    }

    fn finish(&mut self, now: Tick, world: &World) {
        self.fortunes.finish(now, world);
        self.log.finish(now, world);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_abandoned_trace_stops_at_the_next_midnight() {
        let scenario = Scenario::preset("ufoai-2.5", &["player=idle", "loss.enabled=false"]);
        let last_day = |is_abandoned: bool| {
            let filter = TraceFilter {
                days: None,
                categories: Vec::new(),
                missions: Vec::new(),
                keeps: &|_, _, _| false,
                limit: 1,
                is_abandoned: &|| is_abandoned,
            };
            Trace::new(&scenario, 0, &filter).ending.day
        };
        assert!(last_day(false) == 390 && last_day(true) < 30);
    }
}
