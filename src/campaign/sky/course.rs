//! Flight along a great circle. Dogfights are fought within a degree, so the sky works in double precision.

use super::angles::{angle, sin_cos};
use crate::globe::zones::Vector;
use crate::scenario::rules::Range;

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

    #[inline(always)]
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

    #[inline(always)]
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
    pub fn ahead(&self, sine: f64, cosine: f64) -> Vector {
        self.place * cosine + self.heading * sine
    }

    pub fn is_at_goal(&self) -> bool {
        self.left == 0.0
    }

    pub fn is_within(&self, range: Range, place: Vector) -> bool {
        self.place.dot(place) >= range.cosine
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::sky::angles::radians_between;
    use crate::globe::LatLon;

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
