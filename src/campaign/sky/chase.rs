//! The game's search for the point at which a pursuer meets its target.
//!
//! Let `c` be their distance, `B` the angle at the target between its course and the pursuer, and `r` the
//! ratio of their speeds. They meet after the target has flown `a` if `cos(r a) = cos c cos a + sin c cos B sin a`.
//! The game squares this, which adds the meetings with a target that flew backwards. It walks along `a`
//! looking for a root, and accepts any that is nearly right. So close to its target a pursuer often heads
//! for a false point.

use std::f64::consts::{PI, TAU};

use super::angles::{angle, sin_cos, sum};
use super::course::Course;
use crate::globe::zones::Vector;
use crate::scenario::rules::Range;

/// The radians that the game's search walks at a time.
pub const INTERVAL: f64 = 0.05;
/// The walk starts here, since the slope is 0 at 0.
const START: f64 = 1e-7;
const PRECISION: f64 = 1e-6;
/// A root counts if the pursuer would be within this many radians of it in time.
pub const TOLERANCE: f64 = 0.1;
/// Within about 9 degrees the globe is flat enough to solve the first interval outright.
const NEAR_COSINE: f64 = 0.988;

pub struct Chase {
    /// `cos c`
    pub near: f64,
    /// `sin c cos B`
    pub along: f64,
    pub r: f64,
    pub takes_false_roots: bool,
}

/// A lead `a`, with the sine and cosine of `a` and of `r a`.
#[derive(Clone, Copy)]
struct Probe {
    a: f64,
    target: (f64, f64),
    pursuer: (f64, f64),
}

impl Probe {
    fn plus(self, other: Self) -> Self {
        Self {
            a: self.a + other.a,
            target: sum(self.target, other.target),
            pursuer: sum(self.pursuer, other.pursuer),
        }
    }
}

impl Chase {
    pub fn new(pursuer: Vector, target: &Course, speed_ratio: f64, takes_false_roots: bool) -> Self {
        let (near, along) = (pursuer.dot(target.place), pursuer.dot(target.heading));
        Self { near, along, r: speed_ratio, takes_false_roots }
    }

    /// The radians that the target flies to the first root that is accepted, and whether they do meet there.
    pub fn root(&self) -> Option<(f64, bool)> {
        self.root_nearby().or_else(|| self.walk(TAU))
    }

    /// What the walk would find in its first interval, where the equation is all but a quadratic.
    fn root_nearby(&self) -> Option<(f64, bool)> {
        let (gap, curve) = ((1.0 - self.near).max(0.0), (self.r * self.r - self.near) / 2.0);
        let discriminant = self.along * self.along + 4.0 * curve * gap;
        if self.near < NEAR_COSINE || discriminant < 0.0 || !self.takes_false_roots {
            return None;
        }
        let sum = self.along.abs() + discriminant.sqrt() + f64::MIN_POSITIVE;
        let (first, second) = (2.0 * gap / sum, sum / (2.0 * curve.abs()));
        let first_root = (first, self.along > 0.0);
        if second >= INTERVAL {
            return (first < INTERVAL).then_some(first_root);
        }
        // With both in one interval, the halving keeps whichever is on the far side of the first middle between them.
        let (mut low, mut high) = (0.0, INTERVAL);
        while high - low > PRECISION {
            match (low + high) / 2.0 {
                middle if middle <= first => low = middle,
                middle if middle >= second => high = middle,
                middle if 2.0 * middle * middle < first * first + second * second => {
                    return Some((second, (self.along > 0.0) == (curve < 0.0)));
                }
                _ => break,
            }
        }
        Some(first_root)
    }

    #[inline(always)]
    fn probe(&self, a: f64) -> Probe {
        Probe { a, target: sin_cos(a), pursuer: sin_cos(self.r * a) }
    }

    /// The equation is `even = odd` for the false meetings, and `even = -odd` for the true ones. Each comes with its slope.
    fn sides(&self, Probe { target: (sin, cos), pursuer, .. }: Probe) -> [(f64, f64); 2] {
        [
            (self.near * cos - pursuer.1, self.r * pursuer.0 - self.near * sin),
            (self.along * sin, self.along * cos),
        ]
    }

    /// Whether the game's function is above 0, and whether it rises.
    fn signs(&self, probe: Probe) -> (bool, bool) {
        let [even, odd] = self.sides(probe);
        (even.0 * even.0 > odd.0 * odd.0, even.0 * even.1 > odd.0 * odd.1)
    }

    #[inline(never)]
    pub fn walk(&self, furthest: f64) -> Option<(f64, bool)> {
        // They cannot meet before they have flown their distance between them, which is more than its chord.
        let soonest = Range::chord_of(self.near) / (1.0 + self.r);
        let first = START + INTERVAL * f64::from((soonest / INTERVAL) as u32);
        let (stride, mut low) = (self.probe(INTERVAL), self.probe(first));
        let mut before = self.signs(low);
        // No root is accepted for which the pursuer would fly past the far side of the globe.
        while low.a < furthest && self.r * low.a < PI + TOLERANCE {
            let high = low.plus(stride);
            let after = self.signs(high);
            // A turn can hide two roots only if the function was heading for 0.
            let turns_back = before.1 != after.1 && before.0 != before.1;
            let bracket = if before.0 != after.0 {
                Some((low, high))
            } else if turns_back {
                self.halve(low, high)
            } else {
                None
            };
            (low, before) = (high, after);
            if let Some((start, end)) = bracket {
                let (root, is_true) = self.root_between(start, end);
                if self.accepts(root, is_true) {
                    return Some((root.a, is_true));
                }
                low = root.plus(self.probe(PRECISION));
                before = self.signs(low);
            }
        }
        None
    }

    /// Closes in on the turn, until the function differs in sign at the ends.
    fn halve(&self, mut low: Probe, mut high: Probe) -> Option<(Probe, Probe)> {
        let before = self.signs(low);
        while high.a - low.a > PRECISION {
            let middle = low.plus(self.probe((high.a - low.a) / 2.0));
            let signs = self.signs(middle);
            *(if signs.1 == before.1 { &mut low } else { &mut high }) = middle;
            if signs.0 != before.0 {
                return Some((low, high));
            }
        }
        None
    }

    /// Newton's method on the factor that changes sign, kept within the bracket.
    fn root_between(&self, start: Probe, end: Probe) -> (Probe, bool) {
        let factor = |probe, sign: f64| {
            let [even, odd] = self.sides(probe);
            (even.0 + sign * odd.0, even.1 + sign * odd.1)
        };
        let is_true = (factor(start, 1.0).0 > 0.0) != (factor(end, 1.0).0 > 0.0);
        let sign = if is_true { 1.0 } else { -1.0 };
        let (first, last) = (factor(start, sign).0, factor(end, sign).0);
        let (mut low, mut high) = (0.0, end.a - start.a);
        let mut offset = high * first / (first - last);
        loop {
            let probe = start.plus(self.probe(offset));
            let (value, slope) = factor(probe, sign);
            *(if (value > 0.0) == (first > 0.0) { &mut low } else { &mut high }) = offset;
            let next = offset - value / slope;
            if (next - offset).abs() < PRECISION / 10.0 || high - low < PRECISION / 10.0 || offset.is_nan() {
                return (probe, is_true);
            }
            offset = if low < next && next < high { next } else { (low + high) / 2.0 };
        }
    }

    fn accepts(&self, root: Probe, is_true: bool) -> bool {
        let (distance_cosine, flown) =
            (self.near * root.target.1 + self.along * root.target.0, self.r * root.a);
        let distance = || angle((1.0 - distance_cosine * distance_cosine).max(0.0).sqrt(), distance_cosine);
        is_true && flown <= PI || self.takes_false_roots && (distance() - flown).abs() < TOLERANCE
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// The game's search, step for step.
    fn plain_root(c: f64, b: f64, r: f64) -> Option<f64> {
        let f = |a: f64| {
            (a.cos() - (r * a).cos() * c.cos()).powi(2)
                - c.sin().powi(2) * ((r * a).sin().powi(2) - (a.sin() * b.sin()).powi(2))
        };
        let rises = |a: f64| {
            (a.cos() - (r * a).cos() * c.cos()) * (r * (r * a).sin() * c.cos() - a.sin())
                > c.sin().powi(2) * (r * (r * a).sin() * (r * a).cos() - a.sin() * a.cos() * b.sin().powi(2))
        };
        let mut low = START;
        while low < TAU {
            let mut high = low + INTERVAL;
            let crosses = |low, high| (f(low) > 0.0) != (f(high) > 0.0);
            while !crosses(low, high) && rises(low) != rises(high) && high - low > PRECISION {
                let middle = (low + high) / 2.0;
                *(if rises(middle) == rises(low) { &mut low } else { &mut high }) = middle;
            }
            if crosses(low, high) {
                while high - low > PRECISION {
                    let middle = (low + high) / 2.0;
                    *(if crosses(low, middle) { &mut high } else { &mut low }) = middle;
                }
                if ((c.cos() * low.cos() + c.sin() * b.cos() * low.sin()).acos() - r * low).abs() < TOLERANCE
                {
                    return Some(low);
                }
            }
            low = high;
        }
        None
    }

    #[test]
    fn the_lead_is_that_of_the_plain_search() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let (mut differing, mut false_roots) = (0, 0);
        for _ in 0..4000 {
            let (c, b) = (10f64.powf(rng.random_range(-2.7..0.0)), rng.random_range(0.0..PI));
            let r = 2f64.powf(rng.random_range(-1.5..2.3));
            let chase = Chase { near: c.cos(), along: c.sin() * b.cos(), r, takes_false_roots: true };
            let found = chase.root();
            false_roots += u32::from(found.is_some_and(|root| !root.1));
            differing += u32::from(match (found, plain_root(c, b, r)) {
                (Some((ours, _)), Some(plain)) => (ours - plain).abs() > 0.01 * plain,
                (ours, plain) => ours.is_some() != plain.is_some(),
            });
        }
        // Of two roots close together, a hair's difference in the intervals can pick the other.
        assert!(differing < 40 && false_roots > 1000, "{differing} differ, {false_roots} are false");
    }

    #[test]
    fn without_the_quirk_a_tail_chase_aims_at_the_true_meeting() {
        let chase = |takes_false_roots| Chase {
            near: 0.02f64.cos(),
            along: -0.02f64.sin(),
            r: 1.25,
            takes_false_roots,
        };
        let (a, is_true) = chase(false).walk(TAU).unwrap();
        assert!(is_true && (a - 0.02 / 0.25).abs() < 1e-6);
        let (a, is_true) = chase(true).root_nearby().unwrap();
        assert!(!is_true && (a - 0.02 / 2.25).abs() < 1e-5);
    }
}
