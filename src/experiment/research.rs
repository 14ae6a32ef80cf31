//! The research tree: what each topic takes and waits for, and the day on which each player gets it.

use super::Runner;
use crate::campaign::{self, AtEnding, Event, Listener, Tag, World};
use crate::error::Result;
use crate::scenario::Scenario;
use crate::scenario::config::Opener;
use crate::scenario::needs::Holding;
use crate::scenario::rules::{Economy, Requirement, Source};
use crate::stats::Distribution;
use crate::units::{Tick, TopicId};

/// What can stand between a player and each topic, whatever the player does.
pub struct Hazards {
    /// By topic, the last interest at which a mission still brings what it needs. `u32::MAX` is for ever.
    last_chances: Vec<Option<u32>>,
    without_captives: Vec<Option<u32>>,
}

impl Hazards {
    pub fn new(economy: &Economy) -> Self {
        Self { last_chances: last_chances(economy, true), without_captives: last_chances(economy, false) }
    }

    /// A player who has not found what it needs by this interest never will.
    pub fn missed_after(&self, topic: TopicId) -> Option<u32> {
        self.last_chances[topic].filter(|&last| last < u32::MAX)
    }

    pub fn needs_captives(&self, topic: TopicId) -> bool {
        self.last_chances[topic].is_some() && self.without_captives[topic].is_none()
    }
}

/// The worst of all that a topic needs, and the best of its alternatives. `None` is never.
fn last_chances(economy: &Economy, takes_captives: bool) -> Vec<Option<u32>> {
    const ALWAYS: Option<u32> = Some(u32::MAX);
    let is_barred: Vec<bool> = economy
        .finds
        .all()
        .map(|it| !takes_captives && matches!(it.1, Holding::Captive | Holding::Captives))
        .collect();
    let mut lasts = vec![None; economy.tree.all().len()];
    economy.tree.known.iter().for_each(|&topic| lasts[topic] = ALWAYS);
    loop {
        let mut has_grown = false;
        for (id, topic) in economy.tree.all().filter(|(id, _)| economy.routes.cheapest(*id).is_some()) {
            let by_source =
                |source: &Source| source.until.or(ALWAYS).min(source.topic.map_or(ALWAYS, |it| lasts[it]));
            let last = |requirement: &Requirement| match *requirement {
                Requirement::Done(other) => lasts[other],
                Requirement::NotDone(_) | Requirement::Holds(_, 0) => ALWAYS,
                Requirement::Holds(find, _) if is_barred[find] => None,
                Requirement::Holds(find, _) => economy.sources[find].iter().filter_map(by_source).max(),
            };
            let by_all = topic.all.iter().map(last).min().unwrap_or(ALWAYS.filter(|_| topic.any.is_empty()));
            let by_event =
                ALWAYS.filter(|_| topic.granted_at.is_some() || topic.opened_by != Opener::Nothing);
            let best = topic.any.iter().filter_map(last).max().max(by_all).max(by_event);
            has_grown |= best > lasts[id];
            lasts[id] = lasts[id].max(best);
        }
        if !has_grown {
            return lasts;
        }
    }
}

/// By topic, the days on which the campaigns that got it did so.
struct Finishes {
    days: Vec<Distribution>,
    is_over: bool,
}

impl Listener for Finishes {
    fn hear(&mut self, now: Tick, _: Option<Tag>, event: Event) {
        if let (Event::Researched { topic }, false) = (event, self.is_over) {
            self.days[topic].add(now.day().0.into());
        }
    }

    fn finish(&mut self, _: Tick, _: &World) {
        self.is_over = true;
    }
}

impl Runner {
    /// By topic, the day on which it is finished in each campaign that finishes it.
    pub(crate) fn research_days(&self, scenario: &Scenario) -> Result<Vec<Distribution>> {
        let rules = scenario.rules();
        let new = || Finishes {
            days: rules.economy.tree.all().map(|_| Distribution::fine()).collect(),
            is_over: false,
        };
        let play = |finishes: &mut Finishes, run| {
            finishes.is_over = false;
            campaign::play(rules, run, AtEnding::Stop, finishes);
        };
        let merge = |ours: &mut Finishes, theirs: Finishes| {
            ours.days.iter_mut().zip(&theirs.days).for_each(|(ours, theirs)| ours.merge(theirs));
        };
        Ok(self.in_batches(0..scenario.config().runs, new, play, merge)?.days)
    }
}
