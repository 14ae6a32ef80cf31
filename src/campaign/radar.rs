//! Finding and tracking UFOs, and finding sites.
//!
//! Rolls are not made one by one. A UFO draws how long it can stay in range unseen, and spends that
//! as it flies. Each window of a flight is worked out when it begins, as sets of ticks.

use super::agenda::Agenda;
use super::mission::{Mission, Sight};
use super::{Campaign, Event, Listener};
use crate::globe::{Leg, WINDOW_TICKS, first_ticks, whole_part};
use crate::scenario::config::{MissionKind, Stage};
use crate::scenario::rules::NEVER;

/// The ticks of a window in the detection range of at least one radar, two, three and four. More add nothing.
#[derive(Default)]
struct Exposure([u64; 4]);

impl Exposure {
    #[inline]
    fn add_radar(&mut self, mut ticks: u64) {
        for depth in &mut self.0 {
            (*depth, ticks) = (*depth | ticks, *depth & ticks);
        }
    }

    /// The number of radars at `tick`, and for how many ticks it stays the same.
    #[inline]
    fn run_from(&self, tick: u32) -> (f32, u32) {
        let [first, second, third, fourth] = self.0.map(|ticks| ticks >> tick);
        if second == 0 {
            return (1.0, first.trailing_ones());
        }
        let radars = 1 + (second & 1) + (third & 1) + (fourth & 1);
        let changes =
            [first, second, third, fourth].into_iter().fold(0, |changes, ticks| changes | ticks ^ ticks >> 1);
        (radars as i32 as f32, changes.trailing_zeros() + 1)
    }
}

impl<L: Listener, A: Agenda> Campaign<'_, L, A> {
    /// Whether anything can still come of where this UFO flies.
    #[inline]
    pub(super) fn is_course_of_interest(&self, mission: &Mission) -> bool {
        let Sight { is_detected, strike_at, .. } = mission.sight;
        !is_detected
            || strike_at != NEVER
            || self.may_attack(mission)
            || self.rules.player.flyby_ranges.is_some()
    }

    /// Plans the window of the flight that begins now.
    #[inline(always)]
    pub(super) fn watch(&mut self, mission: &mut Mission) {
        if !self.is_course_of_interest(mission) {
            // All that is left to know is whether it is tracked as it lands.
            if self.rules.config.player.global_radar {
                return;
            }
            let radars = &self.state.forces.radars;
            if mission.stage != Stage::ToSite
                || !radars.iter().any(|radar| mission.site().is_within(radar.track, radar.place))
            {
                mission.sight.is_tracked = false;
                return;
            }
        }
        self.plan_window(mission);
    }

    #[inline(always)]
    fn plan_window(&mut self, mission: &mut Mission) {
        let (flown, ticks) = (self.now - mission.leg_start, mission.due.tick() - self.now);
        let (sight, leg) = (&mut mission.sight, &mission.leg);
        if ticks > WINDOW_TICKS {
            sight.next_window_at = self.now + WINDOW_TICKS;
            sight.plan_next_check();
        }
        let ticks = ticks.min(WINDOW_TICKS);
        let tracked = if self.rules.config.player.global_radar {
            let unseen = if sight.is_tracked { Some(0) } else { self.wait_in_range(sight, ticks, 1.0) };
            unseen.map_or(0, |unseen| first_ticks(ticks) & u64::MAX << unseen)
        } else {
            let radars = &self.state.forces.radars;
            let comes_near =
                sight.is_tracked || radars.iter().any(|radar| leg.pass(radar.place, radar.detect).is_some());
            if comes_near { self.track(sight, leg, flown, ticks) } else { 0 }
        };
        if let Some(ranges) = self.rules.player.flyby_ranges {
            self.state.forces.note_flyby(&self.rules.config.base_attack, ranges, leg, flown);
        }
        if tracked != 0 {
            (sight.window_start, sight.tracked_ticks) = (self.now, tracked);
            if !sight.is_detected {
                sight.found_at = self.now + 1 + tracked.trailing_zeros();
            }
            if self.may_attack(mission) {
                self.plan_attack(mission);
            }
            mission.sight.plan_next_check();
        }
    }

    /// The ticks at which the UFO is tracked: from each time it is found until it leaves every tracking range.
    #[inline(never)]
    fn track(&mut self, sight: &mut Sight, leg: &Leg, flown: u32, ticks: u32) -> u64 {
        let (mut exposure, mut in_tracking_range) = (Exposure::default(), 0);
        for radar in &self.state.forces.radars {
            if let Some(pass) = leg.pass(radar.place, radar.track) {
                in_tracking_range |= pass.ticks_within(radar.track, flown);
                exposure.add_radar(pass.ticks_within(radar.detect, flown));
            }
        }
        // The ticks before `next` are settled.
        let (mut tracked, mut next) = (0, 0);
        while next < ticks {
            if sight.is_tracked {
                let held = (in_tracking_range >> next).trailing_ones();
                tracked |= first_ticks(held) << next;
                sight.is_tracked = next + held >= ticks;
                next += held + 1;
            } else if exposure.0[0] >> next == 0 {
                break;
            } else {
                next += (exposure.0[0] >> next).trailing_zeros();
                let (radars, length) = exposure.run_from(next);
                next += self.wait_in_range(sight, length, radars).unwrap_or(length);
            }
        }
        tracked
    }

    /// Spends `ticks` in range of a number of radars. If the UFO is found, this is the ticks that went by unseen.
    #[inline(always)]
    fn wait_in_range(&mut self, sight: &mut Sight, ticks: u32, radars: f32) -> Option<u32> {
        if sight.cover <= 0.0 {
            sight.cover = self.dice.radar.next().0 * self.rules.player.mean_cover;
        }
        let cover = sight.cover;
        sight.cover -= ticks as i32 as f32 * radars;
        sight.is_tracked = sight.cover <= 0.0;
        sight.is_tracked.then(|| whole_part(cover / radars).min(ticks - 1))
    }

    /// Work has begun at a site that the player might see.
    #[inline]
    pub(super) fn look_for_site(&mut self, mission: &mut Mission) {
        if mission.sight.is_tracked || mission.kind == MissionKind::Terror {
            return self.see_site(mission);
        }
        let in_range = self
            .state
            .forces
            .radars
            .iter()
            .filter(|radar| mission.site().is_within(radar.detect, radar.place));
        let radars = if self.rules.config.player.global_radar { 1 } else { in_range.count() };
        if radars == 0 {
            return;
        }
        if mission.ufo.is_none() {
            self.see_site(mission);
        } else if let Some(unseen) =
            self.wait_in_range(&mut mission.sight, mission.due.tick() - self.now, radars as f32)
        {
            mission.sight.found_at = self.now + 1 + unseen;
            mission.sight.plan_next_check();
        }
    }

    /// Something that was planned for this UFO falls due.
    #[inline(never)]
    pub(super) fn check_sight(&mut self, mission: &mut Mission) {
        let now = self.now;
        let is_now = |tick: &mut u32| *tick == now && std::mem::replace(tick, NEVER) == now;
        if is_now(&mut mission.sight.found_at) {
            if !std::mem::replace(&mut mission.sight.is_detected, true) {
                self.emit(mission.about(), Event::Detected);
            }
            if mission.stage == Stage::Working {
                self.see_site(mission);
            }
        }
        if mission.sight.attack_at.min(mission.sight.strike_at) == now {
            // A player who takes no time strikes in the first tick of a leg before the UFO has moved far.
            let flown = now - mission.leg_start;
            let place = if flown == 1 && self.rules.player.air_delay == 0 {
                mission.leg.from
            } else {
                mission.leg.place_after(flown)
            };
            if is_now(&mut mission.sight.attack_at) {
                self.send_interceptor(mission, place);
            }
            if is_now(&mut mission.sight.strike_at) {
                self.strike(mission, place);
            }
        }
        if is_now(&mut mission.sight.next_window_at) && !mission.is_over {
            self.watch_next_window(mission);
        }
        mission.sight.plan_next_check();
    }

    #[cold]
    fn watch_next_window(&mut self, mission: &mut Mission) {
        self.watch(mission);
    }
}
