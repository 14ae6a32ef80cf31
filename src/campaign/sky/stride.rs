//! Skipping the steps in which things only move.
//!
//! The sky flies in one move up to the first time at which anything could happen, takes a real step, and looks again.

use super::airspace::{Shot, Sky};
use super::flyers::{Battery, Craft, Errand, Order, Ufo};
use super::motion::Motion;
use super::note::Party;
use super::pursuit::Pursuit;
use super::step::CLOSE_SHARE;
use crate::scenario::rules::Range;

/// A shot's aim hardly changes when it lands, so it closes this share of its distance on one.
const SHOT_SHARE: f64 = 0.6;
const LONGEST_STRIDE_SECONDS: f64 = 1e6;
/// At close quarters a look for quiet costs as much as a step, and seldom finds any.
const CLOSE_STEPS_A_LOOK: u32 = 4;

impl Sky<'_> {
    /// When the next step ends in which something may happen.
    pub fn next_step_ends(&self) -> u64 {
        self.now + (u64::from(self.quiet_steps) + 1) * u64::from(self.step)
    }

    /// Plays the steps that end by `until`.
    pub fn advance(&mut self, until: u64) {
        while self.next_step_ends() <= until {
            self.stride();
        }
        self.skip((until.saturating_sub(self.now) / u64::from(self.step)) as u32);
    }

    /// Plays up to the end of the next step in which something may happen.
    pub fn stride(&mut self) {
        self.skip(self.quiet_steps);
        self.take_step();
        if self.is_unsettled {
            self.close_steps = 0;
        } else if self.close_steps < 2 || self.close_steps.is_multiple_of(CLOSE_STEPS_A_LOOK) {
            self.count_quiet_steps();
        }
        self.close_steps = if self.quiet_steps == 0 { self.close_steps + 1 } else { 0 };
    }

    /// After a change from outside, only a pursuer needs a step to answer it.
    pub fn look_ahead(&mut self) {
        let is_any_pursuing = self.craft.iter().any(|craft| matches!(craft.order, Order::Pursue(_)))
            || self.ufos.iter().any(|ufo| ufo.target.is_some());
        if self.quiet_steps == 0 && !is_any_pursuing {
            self.count_quiet_steps();
        }
    }

    #[inline(always)]
    fn skip(&mut self, steps: u32) {
        if steps > 0 {
            self.fly_quietly(steps);
        }
    }

    fn fly_quietly(&mut self, steps: u32) {
        let seconds = steps * self.step;
        (self.now, self.quiet_steps) = (self.now + u64::from(seconds), self.quiet_steps - steps);
        self.search_for_hideouts(steps);
        for ufo in &mut self.ufos {
            ufo.course.fly(ufo.frame.speed * f64::from(seconds));
            ufo.magazines.count_down(seconds);
        }
        for craft in &mut self.craft {
            if let (Order::Visit(_, stay), true) = (&mut craft.order, craft.course.is_at_goal()) {
                *stay -= seconds;
            }
            craft.course.fly(craft.design.frame.speed * f64::from(seconds));
            craft.condition.fuel = craft.condition.fuel.saturating_sub(seconds);
            craft.condition.magazines.count_down(seconds);
        }
        self.fly_shots(seconds);
        if self.are_batteries_manned {
            self.batteries
                .iter_mut()
                .filter(|it| it.target.is_some())
                .for_each(|battery| battery.aimed += seconds);
        }
    }

    fn count_quiet_steps(&mut self) {
        // One second short, so that nothing is due on the very edge.
        self.quiet_steps = ((self.quiet_seconds() - 1.0) / f64::from(self.step)) as u32;
    }

    fn quiet_seconds(&self) -> f64 {
        let of_craft = least(self.craft.iter().map(|craft| self.quiet_for_craft(craft)));
        // A dogfight is found out by the first test, and is spared the others.
        if of_craft <= f64::from(self.step) {
            return 0.0;
        }
        let of_shots = least(self.shots.iter().map(|shot| self.quiet_for_shot(shot)));
        let of_ufos = least(self.ufos.iter().map(|ufo| self.quiet_for_ufo(ufo)));
        let in_the_air = least(
            [of_craft, of_shots, of_ufos, self.quiet_for_hideouts(), LONGEST_STRIDE_SECONDS].into_iter(),
        );
        self.ufos.iter().fold(in_the_air, |quiet, ufo| self.quiet_on_radar(ufo, quiet))
    }

    fn quiet_for_shot(&self, Shot { gun, place, target, age, .. }: &Shot) -> f64 {
        let target = match *target {
            Party::Craft(id) => self.find_craft(id).map(Craft::motion),
            Party::Ufo(id) => self.ufo(id).map(Ufo::motion),
            Party::Battery(_) => None,
        };
        let flight = |target: Motion| (*place - target.place).length() / (gun.shot_speed + target.speed);
        (SHOT_SHARE * target.map_or(0.0, flight)).min(gun.longest_flight - f64::from(*age))
    }

    fn quiet_for_craft(&self, craft: &Craft) -> f64 {
        let frame = &craft.design.frame;
        let arrival = craft.course.left / frame.speed;
        match craft.order {
            Order::Visit(_, stay) if craft.course.is_at_goal() => {
                f64::from(stay).min(craft.seconds_to_spare())
            }
            Order::Visit(..) | Order::Return => arrival,
            Order::Pursue(_) if craft.condition.magazines.is_empty() => 0.0,
            Order::Pursue(id) => self.ufo(id).map_or(0.0, |ufo| {
                let hold = craft.hold.radians(&ufo.course);
                let fuel = if hold > 0.0 {
                    f64::INFINITY
                } else {
                    craft.spare_range / (2.0 * (frame.speed + ufo.frame.speed))
                };
                let (own, target, is_mutual) = (craft.motion(), ufo.motion(), ufo.target.is_some());
                let (magazines, guns) = (&craft.condition.magazines, &frame.guns);
                Pursuit { own, target, magazines, guns, hold, is_mutual }
                    .quiet_seconds()
                    .min(arrival)
                    .min(fuel)
            }),
        }
    }

    fn quiet_for_ufo(&self, ufo: &Ufo) -> f64 {
        let is_waiting = ufo.course.is_at_goal() && ufo.errand != Errand::Wander;
        let (motion, arrival) =
            (ufo.motion(), if is_waiting { f64::INFINITY } else { ufo.course.left / ufo.frame.speed });
        let fight = match ufo.target {
            Some(id) => self.find_craft(id).map_or(0.0, |craft| {
                let hold = ufo.hold.radians(&craft.course);
                let (target, magazines, guns) = (craft.motion(), &ufo.magazines, &ufo.frame.guns);
                Pursuit { own: motion, target, magazines, guns, hold, is_mutual: true }.quiet_seconds()
            }),
            None if ufo.hunts && ufo.is_armed() => least(
                self.craft
                    .iter()
                    .map(|craft| motion.stays_beyond(craft.motion(), self.rules.hunt_range.chord)),
            ),
            None => f64::INFINITY,
        };
        arrival.min(fight)
    }

    /// Until it may be found, lost or fired on from the ground, or for `longest`.
    fn quiet_on_radar(&self, ufo: &Ufo, longest: f64) -> f64 {
        let motion = ufo.motion();
        if !ufo.is_tracked {
            let unseen =
                self.craft.iter().map(|craft| motion.stays_beyond(craft.motion(), craft.design.detect.chord));
            return least(unseen).min(longest);
        }
        let tracked = self.stays_tracked(motion, longest);
        if tracked <= ufo.safe_until.saturating_sub(self.now) as f64 {
            return tracked;
        }
        let may_be_reached = |battery: &&Battery| {
            Range::chord_of(battery.place.dot(motion.place))
                < battery.gun.range.chord + motion.speed * tracked
        };
        let batteries = self.batteries.iter().filter(may_be_reached).map(|battery| {
            let (place, range) = (Motion::fixed(battery.place), battery.gun.range);
            let reloading =
                (battery.ready_at.saturating_sub(self.now) as f64).min(motion.stays_within(place, range));
            motion.stays_beyond(place, range.chord).max(reloading)
        });
        tracked.min(least(batteries))
    }

    fn stays_tracked(&self, motion: Motion, longest: f64) -> f64 {
        let by_ground =
            self.radars.iter().map(|radar| motion.stays_within(Motion::fixed(radar.place), radar.track));
        let by_craft = self.craft.iter().map(|craft| motion.stays_within(craft.motion(), craft.design.track));
        most(by_ground.chain(by_craft)).max(0.0).min(longest)
    }

    /// Returns whether the batteries have to aim: a tracked UFO may be in range of one, or has just left.
    pub(super) fn man_batteries(&mut self) -> bool {
        let were_manned = std::mem::take(&mut self.are_batteries_manned);
        for ufo in self.ufos.iter_mut().filter(|ufo| ufo.is_tracked && ufo.safe_until <= self.now) {
            let range = most(self.batteries.iter().map(|battery| battery.gun.range.chord));
            let nearness = most(self.batteries.iter().map(|battery| battery.place.dot(ufo.course.place)));
            let seconds = (Range::chord_of(nearness) - range) / ufo.frame.speed;
            ufo.safe_until = self.now + seconds.min(LONGEST_STRIDE_SECONDS) as u64;
            self.are_batteries_manned |= ufo.safe_until == self.now;
        }
        were_manned || self.are_batteries_manned
    }

    /// Until a craft's search of an alien base quickens, slows or succeeds.
    fn quiet_for_hideouts(&self) -> f64 {
        least(self.hideouts.iter().map(|hideout| {
            let worn: f64 = self.craft.iter().map(|craft| self.search_by(craft, hideout)).sum();
            let edges =
                self.craft.iter().map(|craft| {
                    let (motion, place, range) =
                        (craft.motion(), Motion::fixed(hideout.place), craft.design.detect);
                    let outer = motion.stays_on_its_side(place, range);
                    match craft.course.is_within(range, hideout.place) {
                        true => outer.min(motion.stays_on_its_side(
                            place,
                            Range::degrees(CLOSE_SHARE * range.radians.to_degrees()),
                        )),
                        false => outer,
                    }
                });
            least(edges).min(if worn > 0.0 {
                hideout.stealth / worn * f64::from(self.step)
            } else {
                f64::INFINITY
            })
        }))
    }
}

#[inline(always)]
fn least(figures: impl Iterator<Item = f64>) -> f64 {
    let mut least = f64::INFINITY;
    for figure in figures {
        least = if figure < least { figure } else { least };
    }
    least
}

#[inline(always)]
fn most(figures: impl Iterator<Item = f64>) -> f64 {
    -least(figures.map(|figure| -figure))
}
