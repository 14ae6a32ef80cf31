//! Finding and tracking UFOs, and finding sites.
//!
//! Rolls are not made one by one. A UFO draws how long it can stay in range unseen, and spends that
//! as it flies. Each window of a flight is worked out when it begins, as sets of ticks.

use super::agenda::Agenda;
use super::mission::{Mission, Sight};
use super::{Campaign, Event, Listener};
use crate::globe::{Course, WINDOW_TICKS, first_ticks};
use crate::scenario::config::{MissionKind, Stage};
use crate::scenario::rules::NEVER;

/// The ticks of a window that a UFO spends in range.
#[derive(Default)]
struct Exposure {
    tracking: u64,
    /// In the detection range of at least one radar, two, three and four. More add nothing.
    detection: [u64; 4],
}

impl Exposure {
    fn add_radar(&mut self, mut ticks: u64) {
        for depth in &mut self.detection {
            (*depth, ticks) = (*depth | ticks, *depth & ticks);
        }
    }

    fn radars_at(&self, tick: u32) -> f32 {
        self.detection.iter().map(|ticks| (ticks >> tick & 1) as i32).sum::<i32>() as f32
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
    #[inline]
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

    fn plan_window(&mut self, mission: &mut Mission) {
        let (flown, ticks) = (self.now - mission.leg_start, mission.due - self.now);
        let sight = &mut mission.sight;
        sight.window_start = self.now;
        sight.next_window_at = if ticks > WINDOW_TICKS { self.now + WINDOW_TICKS } else { NEVER };
        let ticks = ticks.min(WINDOW_TICKS);
        sight.tracked_ticks = if self.rules.config.player.global_radar {
            let unseen = if sight.is_tracked { Some(0) } else { self.wait_in_range(sight, ticks, 1.0) };
            unseen.map_or(0, |unseen| first_ticks(ticks) & !first_ticks(unseen))
        } else {
            let exposure = self.exposure(&mission.leg.course(flown));
            self.track(sight, &exposure, ticks)
        };
        if let Some(ranges) = self.rules.player.flyby_ranges {
            self.state.forces.note_flyby(&self.rules.config.base_attack, ranges, &mission.leg.course(flown));
        }
        if sight.tracked_ticks != 0 {
            if !sight.is_detected {
                sight.found_at = self.now + 1 + sight.tracked_ticks.trailing_zeros();
            }
            self.plan_attack(mission);
        }
    }

    #[inline]
    fn exposure(&self, course: &Course) -> Exposure {
        let mut exposure = Exposure::default();
        for radar in &self.state.forces.radars {
            if let Some(pass) = course.pass(radar.place, radar.track) {
                exposure.tracking |= pass.ticks_within(radar.track);
                exposure.add_radar(pass.ticks_within(radar.detect));
            }
        }
        exposure
    }

    /// The ticks at which the UFO is tracked: from each time it is found until it leaves every tracking range.
    #[inline]
    fn track(&mut self, sight: &mut Sight, exposure: &Exposure, ticks: u32) -> u64 {
        let (mut tracked, mut ahead) = (0, u64::MAX);
        loop {
            if sight.is_tracked {
                let lost_at = (exposure.tracking | !ahead).trailing_ones();
                tracked |= ahead & first_ticks(lost_at);
                if lost_at >= ticks {
                    return tracked;
                }
                (sight.is_tracked, ahead) = (false, !first_ticks(lost_at + 1));
            }
            let mut chances = exposure.detection[0] & ahead;
            while !sight.is_tracked {
                if chances == 0 {
                    return tracked;
                }
                let tick = chances.trailing_zeros();
                self.wait_in_range(sight, 1, exposure.radars_at(tick));
                (chances, ahead) = (chances & (chances - 1), u64::MAX << tick);
            }
        }
    }

    /// Spends `ticks` in range of a number of radars. If the UFO is found, this is the ticks that went by unseen.
    #[inline]
    fn wait_in_range(&mut self, sight: &mut Sight, ticks: u32, radars: f32) -> Option<u32> {
        if sight.cover <= 0.0 {
            sight.cover = self.dice.radar.waiting_time() * self.rules.player.mean_cover;
        }
        let cover = sight.cover;
        sight.cover -= ticks as f32 * radars;
        sight.is_tracked = sight.cover <= 0.0;
        sight.is_tracked.then(|| ((cover / radars) as u32).min(ticks - 1))
    }

    /// Work has begun at a site that the player might see.
    #[inline]
    pub(super) fn look_for_site(&mut self, mission: &mut Mission) {
        if mission.sight.is_tracked || self.category(mission).kind == MissionKind::Terror {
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
            self.wait_in_range(&mut mission.sight, mission.due - self.now, radars as f32)
        {
            mission.sight.found_at = self.now + 1 + unseen;
        }
    }

    /// Something that was planned for this UFO falls due.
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
        if is_now(&mut mission.sight.attack_at) {
            self.send_interceptor(mission);
        }
        if is_now(&mut mission.sight.strike_at) && !mission.is_over {
            self.strike(mission);
        }
        if is_now(&mut mission.sight.next_window_at) && !mission.is_over {
            self.watch(mission);
        }
    }
}
