//! Flight along a great circle. Dogfights are fought within a degree, so the sky works in double precision.

use crate::globe::zones::Vector;
use crate::scenario::rules::Range;

/// Below this many radians the series here are exact to the last bit or two.
const SMALL_ANGLE: f64 = 0.1;

/// Where something is, and where it is going. It turns at once, and stops at its goal.
#[derive(Clone, Copy, Debug)]
pub struct Course {
    pub place: Vector,
    /// The direction of flight, at a right angle to `place`.
    pub heading: Vector,
    pub goal: Vector,
    /// Radians to the goal.
    pub left: f64,
    /// Counts the turns, so that a pursuer can tell whether its lead still holds.
    pub turns: u32,
}

impl Course {
    pub fn at(place: Vector) -> Self {
        Self { place, heading: Vector([0.0; 3]), goal: place, left: 0.0, turns: 0 }
    }

    pub fn between(place: Vector, goal: Vector) -> Self {
        let mut course = Self::at(place);
        course.turn_to(goal);
        course
    }

    #[inline]
    pub fn turn_to(&mut self, goal: Vector) {
        let cosine = self.place.dot(goal);
        let across = goal - self.place * cosine;
        let sine = across.length();
        (self.goal, self.turns) = (goal, self.turns.wrapping_add(1));
        (self.heading, self.left) = match sine {
            1e-9.. => (across * (1.0 / sine), angle(sine, cosine)),
            _ if cosine > 0.0 => (Vector([0.0; 3]), 0.0),
            // Every direction leads to the far side of the globe.
            _ => (self.place.cross(Vector([0.36, 0.48, 0.8])).unit(), std::f64::consts::PI),
        };
    }

    #[inline]
    pub fn fly(&mut self, radians: f64) {
        if radians >= self.left {
            (self.place, self.left) = (self.goal, 0.0);
            return;
        }
        let (sine, cosine) = sin_cos(radians);
        (self.place, self.heading) = (self.ahead(sine, cosine), self.heading * cosine - self.place * sine);
        self.left -= radians;
    }

    /// The point on its great circle at an angle of this sine and cosine.
    #[inline]
    pub fn ahead(&self, sine: f64, cosine: f64) -> Vector {
        self.place * cosine + self.heading * sine
    }

    #[inline]
    pub fn is_at_goal(&self) -> bool {
        self.left == 0.0
    }

    #[inline]
    pub fn is_within(&self, range: Range, place: Vector) -> bool {
        self.place.dot(place) >= range.cosine
    }
}

pub fn radians_between(a: Vector, b: Vector) -> f64 {
    angle(a.cross(b).length(), a.dot(b))
}

#[inline]
pub fn sin_cos(x: f64) -> (f64, f64) {
    if x.abs() > SMALL_ANGLE {
        return libm::sincos(x);
    }
    let s = x * x;
    let sine = 1.0 + s * (-1.0 / 6.0 + s * (1.0 / 120.0 + s * (-1.0 / 5040.0 + s * (1.0 / 362_880.0))));
    (x * sine, 1.0 + s * (-0.5 + s * (1.0 / 24.0 + s * (-1.0 / 720.0 + s * (1.0 / 40_320.0)))))
}

#[inline]
fn angle(sine: f64, cosine: f64) -> f64 {
    if sine > SMALL_ANGLE || cosine < 0.0 {
        return libm::atan2(sine, cosine);
    }
    let s = sine * sine;
    let tail = 35.0 / 1152.0 + s * (63.0 / 2816.0 + s * (231.0 / 13_312.0));
    sine * (1.0 + s * (1.0 / 6.0 + s * (3.0 / 40.0 + s * (5.0 / 112.0 + s * tail))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::globe::LatLon;

    #[test]
    fn the_series_agree_with_the_true_functions() {
        for x in (0..=120).map(|step| f64::from(step) / 1000.0) {
            let (sine, cosine) = sin_cos(x);
            assert!((sine - x.sin()).abs() < 1e-15 && (cosine - x.cos()).abs() < 1e-15);
            assert!((angle(x.sin(), x.cos()) - x).abs() < 1e-15);
        }
    }

    #[test]
    fn many_short_moves_make_one_long_one_and_end_at_the_goal() {
        for goal in [LatLon(-20.0, 100.0), LatLon(-50.0, -170.0)] {
            let mut stepped = Course::between(LatLon(50.0, 10.0).into(), goal.into());
            let mut flown = stepped;
            (0..1000).for_each(|_| stepped.fly(0.001));
            flown.fly(1.0);
            assert!(radians_between(stepped.place, flown.place) < 1e-12);
            flown.fly(3.0);
            assert!(flown.is_at_goal() && flown.place == goal.into());
        }
    }
}
