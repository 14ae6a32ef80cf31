//! All that a campaign has come to, apart from its missions.

use super::alien_bases::AlienBase;
use super::forces::Forces;
use super::xvi::Infection;
use crate::scenario::rules::{Rules, STAFF_KINDS};

/// Interests are added up in groups of this many, which the compiler unrolls.
pub(super) const INTEREST_GROUP: usize = 8;

const NO_EVENT: u16 = u16::MAX;

#[derive(Default)]
pub struct State {
    /// By category, with zeros to fill the last group.
    pub interests: Vec<u32>,
    /// By nation, in `f32` as in the game, where the rounding decides campaigns.
    pub happiness: Vec<f32>,
    pub ufos: u32,
    pub alien_bases: Vec<AlienBase>,
    pub infection: Infection,
    pub forces: Forces,
    pub credits: i64,
    pub hired: [u32; STAFF_KINDS],
    pub idle: [u32; STAFF_KINDS],
    pub research: f64,

    pub(super) total_interest: u64,
    pub(super) cycle: u32,
    pub(super) missions_created: u32,
    pub(super) missions_waiting: u32,
    /// By category, the event or UFO type of its last mission.
    pub(super) last_events: Vec<u16>,
    /// By nation, the missions at work on its ground.
    pub(super) drains: Vec<u32>,
    /// A bit for each nation that has any.
    pub(super) drained_nations: u64,
    /// A bit for each nation that is known to have no happiness left to drain.
    pub(super) spent_nations: u64,
    pub(super) alien_bases_built: u32,
    /// The searching that is left until the player finds an alien base. At 0 or less, a new wait is drawn.
    pub(super) search_left: f32,
    /// A bit for each UFO type in the yard.
    pub(super) stored_ufos: u64,
    /// The research points that win, once the right UFO is stored.
    pub(super) victory_at: Option<f64>,
}

impl State {
    /// Goes back to the start, keeping every list's memory.
    pub(super) fn reset(&mut self, rules: &Rules) {
        let start = &rules.start;
        let mut old = std::mem::take(self);
        old.interests.clone_from(&start.interests);
        old.interests.resize(start.interests.len().next_multiple_of(INTEREST_GROUP), 0);
        old.happiness.clone_from(&start.happiness);
        old.alien_bases.clear();
        old.last_events.clear();
        old.last_events.resize(start.interests.len(), NO_EVENT);
        old.drains.clear();
        old.drains.resize(start.happiness.len(), 0);
        old.infection.reset(rules);
        old.forces.reset(rules);
        let Self { interests, happiness, alien_bases, last_events, drains, infection, forces, .. } = old;
        *self = Self {
            interests,
            happiness,
            alien_bases,
            last_events,
            drains,
            infection,
            forces,
            total_interest: start.interests.iter().copied().map(u64::from).sum(),
            credits: start.credits,
            hired: start.hired,
            idle: start.idle,
            research: start.research,
            ..Self::default()
        };
    }

    /// The share of all research that is done.
    #[inline]
    pub fn research_done(&self, rules: &Rules) -> f64 {
        (self.research / f64::from(rules.config.research.total_points)).min(1.0)
    }
}
