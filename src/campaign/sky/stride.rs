//! Skipping the steps in which things only move.
//!
//! The sky flies in one move up to the first time at which anything could happen, takes a real step, and looks again.

use super::airspace::{Shot, Sky};
use super::flyers::{Battery, Craft, Errand, Order, Radar, Ufo};
use super::motion::Motion;
use super::note::Party;
use super::pursuit::Pursuit;
use super::step::CLOSE_SHARE;
use crate::scenario::rules::Range;

/// A shot's aim hardly changes when it lands, so it closes this share of its distance on one.
const SHOT_SHARE: f64 = 0.6;
const LONGEST_STRIDE_SECONDS: f64 = 1e6;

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
    #[inline]
    pub fn stride(&mut self) {
        self.skip(self.quiet_steps);
        self.take_step();
        if !self.is_unsettled {
            // One second short, so that nothing is due on the very edge.
            self.quiet_steps = ((self.quiet_seconds() - 1.0) / f64::from(self.step)) as u32;
        }
    }

    #[inline]
    fn skip(&mut self, steps: u32) {
        if steps == 0 {
            return;
        }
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
        if self.now >= self.batteries_idle_until {
            self.batteries
                .iter_mut()
                .filter(|it| it.target.is_some())
                .for_each(|battery| battery.aimed += seconds);
        }
    }

    fn quiet_seconds(&self) -> f64 {
        let mut quiet = LONGEST_STRIDE_SECONDS;
        let mut allows = |seconds: f64| {
            quiet = quiet.min(seconds);
            quiet > f64::from(self.step)
        };
        // A dogfight is found out by the first test, and is spared the others.
        let _ = self.craft.iter().all(|craft| allows(self.quiet_for_craft(craft)))
            && self.shots.iter().all(|shot| allows(self.quiet_for_shot(shot)))
            && self
                .ufos
                .iter()
                .all(|ufo| allows(self.quiet_for_ufo(ufo)) && allows(self.quiet_on_radar(ufo)))
            && (self.hideouts.is_empty() || allows(self.quiet_for_hideouts()));
        quiet
    }

    #[inline]
    fn quiet_for_shot(&self, Shot { gun, place, target, age, .. }: &Shot) -> f64 {
        let target = match *target {
            Party::Craft(id) => self.find_craft(id).map(Craft::motion),
            Party::Ufo(id) => self.ufo(id).map(Ufo::motion),
            Party::Battery(_) => None,
        };
        let flight = |target: Motion| (*place - target.place).length() / (gun.shot_speed + target.speed);
        (SHOT_SHARE * target.map_or(0.0, flight)).min(gun.longest_flight - f64::from(*age))
    }

    #[inline]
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
                let lead_holds = craft.lead_holds == Some(ufo.course.turns);
                let fuel = if lead_holds {
                    f64::INFINITY
                } else {
                    craft.spare_range / (2.0 * (frame.speed + ufo.frame.speed))
                };
                let (own, target, is_mutual) = (craft.motion(), ufo.motion(), ufo.target.is_some());
                let (magazines, guns) = (&craft.condition.magazines, &frame.guns);
                Pursuit { own, target, magazines, guns, lead_holds, is_mutual }
                    .quiet_seconds()
                    .min(arrival)
                    .min(fuel)
            }),
        }
    }

    #[inline]
    fn quiet_for_ufo(&self, ufo: &Ufo) -> f64 {
        let is_waiting = ufo.course.is_at_goal() && ufo.errand != Errand::Wander;
        let (motion, arrival) =
            (ufo.motion(), if is_waiting { f64::INFINITY } else { ufo.course.left / ufo.frame.speed });
        let fight = match ufo.target {
            Some(id) => self.find_craft(id).map_or(0.0, |craft| {
                let lead_holds = ufo.lead_holds == Some(craft.course.turns);
                let (target, magazines, guns) = (craft.motion(), &ufo.magazines, &ufo.frame.guns);
                Pursuit { own: motion, target, magazines, guns, lead_holds, is_mutual: true }.quiet_seconds()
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

    /// Until it may be found, lost or fired on from the ground.
    #[inline]
    fn quiet_on_radar(&self, ufo: &Ufo) -> f64 {
        let motion = ufo.motion();
        if !ufo.is_tracked {
            return least(
                self.craft.iter().map(|craft| motion.stays_beyond(craft.motion(), craft.design.detect.chord)),
            );
        }
        let by_craft = self.craft.iter().map(|craft| motion.stays_within(craft.motion(), craft.design.track));
        let depth = |radar: &Radar| radar.place.dot(motion.place) - radar.track.cosine;
        let deepest = self
            .radars
            .iter()
            .map(|radar| (depth(radar), radar))
            .reduce(|a, b| if b.0 > a.0 { b } else { a });
        let by_ground =
            deepest.map(|(_, radar)| motion.stays_within(Motion::fixed(radar.place), radar.track));
        let tracked = by_craft.chain(by_ground).fold(0.0, f64::max);
        let unmanned = self.batteries_idle_until.saturating_sub(self.now) as f64;
        if tracked <= unmanned {
            return tracked;
        }
        let is_twin = |a: &Battery, b: &Battery| {
            a.place == b.place && a.ready_at == b.ready_at && std::ptr::eq(a.gun, b.gun)
        };
        let batteries = self.batteries.chunk_by(is_twin).map(|twins| &twins[0]).map(|battery| {
            let (place, range) = (Motion::fixed(battery.place), battery.gun.range);
            let reloading =
                (battery.ready_at.saturating_sub(self.now) as f64).min(motion.stays_within(place, range));
            motion.stays_beyond(place, range.chord).max(reloading)
        });
        tracked.min(least(batteries))
    }

    pub(super) fn seconds_out_of_batteries_reach(&self) -> f64 {
        let range = self.batteries.iter().map(|battery| battery.gun.range.radians).fold(0.0, f64::max);
        let time_to_range = |ufo: &Ufo| {
            let nearness =
                self.batteries.iter().map(|battery| battery.place.dot(ufo.course.place)).fold(-1.0, f64::max);
            (Range::chord_of(nearness) - range).max(0.0) / ufo.frame.speed
        };
        least(self.ufos.iter().map(time_to_range)).min(LONGEST_STRIDE_SECONDS)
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

#[inline]
fn least(seconds: impl Iterator<Item = f64>) -> f64 {
    seconds.fold(f64::INFINITY, f64::min)
}
