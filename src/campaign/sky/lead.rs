//! Where a pursuer heads, and for how long it can keep that goal.

use std::f64::consts::TAU;

use super::angles::{radians_between, sin_cos};
use super::chase::{Chase, INTERVAL, TOLERANCE};
use super::course::Course;
use crate::globe::zones::Vector;

#[derive(Clone, Copy, Debug)]
pub struct Lead {
    pub goal: Vector,
    pub hold: Hold,
}

/// How long the game's search will go on giving the same goal, if the pursuer flies to it.
#[derive(Clone, Copy, Debug)]
pub struct Hold {
    /// The target's course must have had just these turns, and have more than these radians left.
    turns: u32,
    left: f64,
}

impl Hold {
    pub const NONE: Self = Self { turns: 0, left: f64::INFINITY };

    /// How much further the target can fly. It is not above 0 once the hold is over.
    pub fn radians(self, target: &Course) -> f64 {
        if target.turns == self.turns { target.left - self.left } else { 0.0 }
    }
}

/// With no meeting in sight, the pursuer heads for the target's present place.
pub fn lead(pursuer: Vector, target: &Course, speed_ratio: f64, takes_false_roots: bool) -> Lead {
    let turns = target.turns;
    if target.is_at_goal() {
        return Lead { goal: target.place, hold: Hold { turns, left: f64::NEG_INFINITY } };
    }
    let chase = Chase::new(pursuer, target, speed_ratio, takes_false_roots);
    let ahead = |a| {
        let (sine, cosine) = sin_cos(a);
        target.ahead(sine, cosine)
    };
    match chase.root() {
        Some((a, true)) => {
            Lead { goal: ahead(a), hold: Hold { turns, left: (target.left - holds_for(&chase, a)).max(0.0) } }
        }
        Some((a, false)) => Lead { goal: ahead(a), hold: Hold::NONE },
        None => Lead { goal: target.place, hold: Hold::NONE },
    }
}

/// The radians that a pursuer must fly to meet a target that holds its course, unless that is past `furthest`.
pub fn meeting(pursuer: Vector, target: &Course, speed_ratio: f64, furthest: f64) -> Option<f64> {
    let radians = match target.is_at_goal() {
        true => radians_between(pursuer, target.place),
        false => {
            speed_ratio
                * Chase::new(pursuer, target, speed_ratio, false).walk((furthest / speed_ratio).min(TAU))?.0
        }
    };
    (radians <= furthest).then_some(radians)
}

/// How far the target flies before the search may prefer the other root to the true one at `a`.
///
/// On their way to a meeting the triangle keeps its shape, so all its lengths shrink together. A root
/// before `a` wins once it is within the tolerance, and one behind it once they can share an interval.
fn holds_for(&Chase { near, along, r, takes_false_roots }: &Chase, a: f64) -> f64 {
    if !takes_false_roots {
        return a;
    }
    let other = 2.0 * (1.0 - near) / ((r * r - 1.0).abs() * a);
    let flown = r * other;
    let share = match other < a {
        true => TOLERANCE / ((flown * flown + 4.0 * other * along.abs()).sqrt() - flown),
        false => INTERVAL / (other - a),
    };
    // This is reckoned as on a plane, so the margin grows with the triangle.
    let margin = 1.03 + 0.1 * (a * (1.0 + r)).powi(2);
    (a * (1.0 - share * margin)).max(0.0)
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn while_a_lead_holds_the_search_gives_the_same_goal() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(2);
        let (mut held, mut moved) = (0, 0);
        for _ in 0..4000 {
            let (c, b) = (10f64.powf(rng.random_range(-2.0..0.0)), rng.random_range(0.0..PI));
            let (r, place) = (2f64.powf(rng.random_range(-1.5..2.3)), Vector([1.0, 0.0, 0.0]));
            let mut target = Course::between(place, Vector([-0.6, 0.8, 0.0]));
            let from = Vector([c.cos(), c.sin() * b.cos(), c.sin() * b.sin()]);
            let Lead { goal, hold } = lead(from, &target, r, true);
            let (radians, mut pursuer) = (0.999 * hold.radians(&target), Course::between(from, goal));
            if radians > 0.0 {
                target.fly(radians);
                pursuer.fly(r * radians);
                held += 1;
                moved += u32::from(radians_between(goal, lead(pursuer.place, &target, r, true).goal) > 1e-3);
            }
        }
        assert!(held > 1000 && moved < held / 100, "{moved} of {held} moved");
    }

    #[test]
    fn a_lead_from_the_targets_own_place_does_not_hold() {
        for r in [0.5, 1.0, 2.0] {
            assert_eq!(holds_for(&Chase { near: 1.0, along: 1e-17, r, takes_false_roots: true }, 0.0), 0.0);
        }
    }
}
