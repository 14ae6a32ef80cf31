//! A mission's state, and the pool that holds the missions under way.

use super::Tag;
use super::agenda::Moment;
use crate::globe::{Leg, Point};
use crate::scenario::config::{MissionKind, Stage};
use crate::scenario::rules::{NEVER, TeamSize, Tick};

#[derive(Clone, Debug, Default)]
pub struct Mission {
    pub tag: Tag,
    /// That of its category.
    pub kind: MissionKind,
    pub slot: u32,
    pub cycle: u32,
    pub team: TeamSize,
    pub is_subversion: bool,
    /// Uniform in [0, 1). It decides a ground start and the UFO type, and comes with the slot so that variants share it.
    pub start_luck: f32,
    /// Decides the number of aliens and the battle map.
    pub team_luck: u32,
    pub extra_aliens: u8,
    /// As of when it began.
    pub aliens: u8,
    /// Until the mission begins, this is the UFO of its event.
    pub ufo: Option<u8>,

    /// A crash site keeps the stage in which it was shot down.
    pub stage: Stage,
    pub is_crashed: bool,
    pub is_over: bool,
    /// When the stage, or this leg of a patrol, ends.
    pub due: Moment,
    pub patrol_end: Tick,
    /// The flight under way. On the ground, the mission is at its end.
    pub leg: Leg,
    pub leg_start: Tick,

    pub host: Option<u8>,
    /// The site where it last worked, in the land of `host`.
    pub worksite: Point,
    pub crash_host: Option<u8>,
    /// The player's base or the alien base that it is bound for.
    pub target: u32,
    pub is_draining: bool,
    /// Counts the sites that it has left, so that a squad can tell whether its site is still there.
    pub sites_left: u32,
    pub was_site_seen: bool,

    pub sight: Sight,
}

/// The player's knowledge of a UFO, and what is to come of it in the current window of its flight.
#[derive(Clone, Debug)]
pub struct Sight {
    pub is_detected: bool,
    /// As it will be at the window's end.
    pub is_tracked: bool,
    /// The ticks that it can still spend in a radar's range unseen. At 0 or less, a new wait is drawn.
    pub cover: f32,
    pub window_start: Tick,
    pub tracked_ticks: u64,
    /// The base that has sent its interceptor.
    pub attacker: Option<u8>,
    pub found_at: Tick,
    pub attack_at: Tick,
    pub strike_at: Tick,
    pub next_window_at: Tick,
    /// The first of those four.
    pub next_check: Tick,
}

impl Default for Sight {
    fn default() -> Self {
        Self {
            is_detected: false,
            is_tracked: false,
            cover: 0.0,
            window_start: 0,
            tracked_ticks: 0,
            attacker: None,
            found_at: NEVER,
            attack_at: NEVER,
            strike_at: NEVER,
            next_window_at: NEVER,
            next_check: NEVER,
        }
    }
}

impl Sight {
    #[inline]
    pub fn plan_next_check(&mut self) {
        self.next_check = self.found_at.min(self.attack_at).min(self.strike_at).min(self.next_window_at);
    }
}

impl Mission {
    #[inline]
    pub fn about(&self) -> Option<Tag> {
        Some(self.tag)
    }

    #[inline]
    pub fn site(&self) -> Point {
        self.leg.to
    }

    #[inline]
    pub fn set_timer(&mut self, due: Tick) {
        self.due = Moment::timer(due);
    }

    /// It may still be on the agenda, if a squad ended it, but nothing more falls due.
    #[inline]
    pub fn end(&mut self) {
        (self.is_over, self.due, self.sight.next_check) = (true, Moment::flight(NEVER), NEVER);
    }

    /// A mission has exactly one entry on the agenda, so none is ever taken back.
    #[inline]
    pub fn next_moment(&self) -> Moment {
        self.due.min(Moment::flight(self.sight.next_check))
    }
}

#[derive(Default)]
pub struct Missions {
    slots: Vec<Mission>,
    free: Vec<u32>,
}

impl Missions {
    pub fn clear(&mut self) {
        self.free.clear();
        self.free.extend((0..self.slots.len() as u32).rev());
    }

    #[inline(always)]
    pub fn add(&mut self) -> &mut Mission {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Mission::default());
            self.slots.len() as u32 - 1
        });
        let mission = self.get(slot);
        *mission = Mission { slot, ..Mission::default() };
        mission
    }

    #[inline]
    pub fn get(&mut self, slot: u32) -> &mut Mission {
        &mut self.slots[slot as usize]
    }

    #[inline]
    pub fn release(&mut self, slot: u32) {
        self.free.push(slot);
    }
}
