//! Room for the odds that players go by, which are worked out on first use.

use std::sync::{Arc, OnceLock};

use crate::scenario::config::MAX_WING;
use crate::scenario::rules::shared::Shared;

/// Pilots count as recruits below this skill, and then in steps of it.
const SKILL_STEP: u8 = 25;
const SKILL_CLASSES: usize = 3;

#[derive(Clone, Copy, Debug)]
pub struct Odds {
    pub kill: f64,
    /// Of losing any craft.
    pub loss: f64,
}

/// What decides a duel's odds, beside the design and the UFO type.
#[derive(Clone, Copy)]
pub struct Matchup {
    pub number: usize,
    skill_class: usize,
    /// Whether the UFO has half its hull at most.
    pub is_damaged: bool,
}

impl Matchup {
    pub fn new(number: usize, skill: u8, is_damaged: bool) -> Self {
        Self { number, skill_class: usize::from(skill / SKILL_STEP).min(SKILL_CLASSES - 1), is_damaged }
    }

    /// None for recruits.
    pub fn skill(self) -> Option<u8> {
        (self.skill_class > 0).then_some(SKILL_STEP * self.skill_class as u8)
    }
}

type Entries = [[[OnceLock<Odds>; 2]; SKILL_CLASSES]; MAX_WING];

/// That many take a few megabytes.
static SHARED: Shared<String, Entries> = Shared::new(2048);

#[derive(Default)]
pub(super) struct OddsTable(OnceLock<Arc<Entries>>);

impl OddsTable {
    pub fn entry(&self, matchup: Matchup, terms: impl FnOnce() -> String) -> &OnceLock<Odds> {
        &self.0.get_or_init(|| SHARED.get(terms(), Entries::default))[matchup.number - 1][matchup.skill_class]
            [usize::from(matchup.is_damaged)]
    }
}
