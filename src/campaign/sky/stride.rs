//! Skipping the steps in which things only move.
//!
//! Everything flies along a great circle, so the time before two things can come within a range, or leave
//! it, has a bound in closed form. The sky flies up to the least such bound in one move, takes a real step,
//! and looks again. A pursuer that has found the true meeting point holds it meanwhile, as the rules would.
//! One that has not is re-aimed several times on its way, in place of every step.

use super::airspace::Sky;
use super::course::Course;
use super::flyers::{Battery, Craft, Errand, Order, Ufo};
use super::lead::INTERVAL;
use super::step::CLOSE_SHARE;
use crate::globe::zones::Vector;
use crate::scenario::rules::Range;

/// A pursuer with no true meeting point flies at most this share of the distance to its target on one aim.
const BLIND_SHARE: f64 = 0.125;
const LONGEST_STRIDE_SECONDS: f64 = 1e6;

/// Where something is, and its velocity in radians a second.
#[derive(Clone, Copy)]
struct Motion {
    place: Vector,
    velocity: Vector,
    speed: f64,
}

impl Motion {
    #[inline]
    fn of(course: &Course, speed: f64) -> Self {
        let speed = if course.is_at_goal() { 0.0 } else { speed };
        Self { place: course.place, velocity: course.heading * speed, speed }
    }

    #[inline]
    fn fixed(place: Vector) -> Self {
        Self { place, velocity: Vector([0.0; 3]), speed: 0.0 }
    }

    /// The seconds for which the two surely stay more than a `chord` apart.
    #[inline]
    fn stays_beyond(self, other: Self, chord: f64) -> f64 {
        let apart = self.place - other.place;
        let distance = apart.length();
        if distance <= chord {
            return 0.0;
        }
        let closing = (apart.dot(other.velocity - self.velocity) / distance).max(0.0);
        time_to_close(
            distance - chord,
            closing,
            (self.speed * self.speed + other.speed * other.speed) * distance / 2.0,
        )
    }

    /// The seconds for which the two surely stay within `range`.
    #[inline]
    fn stays_within(self, other: Self, range: Range) -> f64 {
        let margin = self.place.dot(other.place) - range.cosine;
        if margin <= 0.0 {
            return 0.0;
        }
        let (parting, speeds) =
            (-self.velocity.dot(other.place) - self.place.dot(other.velocity), self.speed + other.speed);
        if range.cosine < -1.0 { f64::INFINITY } else { time_to_close(margin, parting, speeds * speeds) }
    }

    /// The seconds before the two cross the edge of `range`, either way.
    fn stays_on_its_side(self, other: Self, range: Range) -> f64 {
        self.stays_beyond(other, range.chord).max(self.stays_within(other, range))
    }
}

/// When a `gap` closes, at a `rate` that grows by no more than `gain` a second.
#[inline]
fn time_to_close(gap: f64, rate: f64, gain: f64) -> f64 {
    2.0 * gap / (rate + (rate * rate + 2.0 * gain * gap).sqrt()).max(f64::MIN_POSITIVE)
}

impl Craft<'_> {
    #[inline]
    fn motion(&self) -> Motion {
        Motion::of(&self.course, self.design.frame.speed)
    }
}

impl Ufo<'_> {
    #[inline]
    fn motion(&self) -> Motion {
        Motion::of(&self.course, self.frame.speed)
    }
}

/// The seconds for which a pursuer can keep its goal, with weapons that `reach` so many radians.
#[inline]
fn pursuit(own: Motion, target: Motion, reach: f64, lead_holds: bool) -> f64 {
    if own.speed == 0.0 {
        return 0.0;
    }
    let ratio = if target.speed > 0.0 { own.speed / target.speed } else { 1.0 };
    // Within the first distance the game's lead can swing from step to step, and within the second it can be false.
    let steps_from = reach.max(INTERVAL * (ratio * ratio - 1.0).abs().sqrt());
    let true_until = steps_from.max(INTERVAL * (ratio + 1.0));
    let blind = || {
        let short_aim = BLIND_SHARE * (own.place - target.place).length() / own.speed.max(target.speed);
        own.stays_beyond(target, steps_from).min(short_aim)
    };
    if lead_holds { own.stays_beyond(target, true_until).max(blind()) } else { blind() }
}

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
        if self.shots.is_empty() && !self.is_unsettled {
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
            && self
                .ufos
                .iter()
                .all(|ufo| allows(self.quiet_for_ufo(ufo)) && allows(self.quiet_on_radar(ufo)))
            && (self.hideouts.is_empty() || allows(self.quiet_for_hideouts()));
        quiet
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
                let reach = craft.condition.magazines.reach(&frame.guns);
                pursuit(craft.motion(), ufo.motion(), reach, lead_holds).min(arrival).min(fuel)
            }),
        }
    }

    #[inline]
    fn quiet_for_ufo(&self, ufo: &Ufo) -> f64 {
        let is_waiting = ufo.course.is_at_goal() && ufo.errand != Errand::Wander;
        let (motion, arrival) =
            (ufo.motion(), if is_waiting { f64::INFINITY } else { ufo.course.left / ufo.frame.speed });
        let fight = match ufo.target {
            Some(id) => self.craft.iter().find(|craft| craft.id == id).map_or(0.0, |craft| {
                let lead_holds = ufo.lead_holds == Some(craft.course.turns);
                pursuit(motion, craft.motion(), ufo.magazines.reach(&ufo.frame.guns), lead_holds)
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
        let by_ground =
            self.radars.iter().map(|radar| motion.stays_within(Motion::fixed(radar.place), radar.track));
        let is_twin = |a: &Battery, b: &Battery| {
            a.place == b.place && a.ready_at == b.ready_at && std::ptr::eq(a.gun, b.gun)
        };
        let batteries = self.batteries.chunk_by(is_twin).map(|twins| &twins[0]).map(|battery| {
            let (place, range) = (Motion::fixed(battery.place), battery.gun.range);
            let reloading =
                (battery.ready_at.saturating_sub(self.now) as f64).min(motion.stays_within(place, range));
            motion.stays_beyond(place, range.chord).max(reloading)
        });
        by_craft.chain(by_ground).fold(0.0, f64::max).min(least(batteries))
    }

    pub(super) fn seconds_out_of_batteries_reach(&self) -> f64 {
        let range = self.batteries.iter().map(|battery| battery.gun.range.radians).fold(0.0, f64::max);
        let time_to_range = |ufo: &Ufo| {
            let nearness =
                self.batteries.iter().map(|battery| battery.place.dot(ufo.course.place)).fold(-1.0, f64::max);
            ((2.0 - 2.0 * nearness).max(0.0).sqrt() - range).max(0.0) / ufo.frame.speed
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
