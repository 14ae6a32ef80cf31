//! Bounds, in closed form, on when two things on great circles can come within a range or leave it.

use super::course::Course;
use super::flyers::{Craft, Ufo};
use crate::globe::zones::Vector;
use crate::scenario::rules::Range;

/// Where something is, and its velocity in radians a second.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    pub place: Vector,
    pub velocity: Vector,
    pub speed: f64,
}

impl Motion {
    pub(super) fn of(course: &Course, speed: f64) -> Self {
        let speed = if course.is_at_goal() { 0.0 } else { speed };
        Self { place: course.place, velocity: course.heading * speed, speed }
    }

    pub(super) fn fixed(place: Vector) -> Self {
        Self { place, velocity: Vector([0.0; 3]), speed: 0.0 }
    }

    pub(super) fn approach(self, other: Self) -> Approach {
        let apart = self.place - other.place;
        let distance = apart.length();
        Approach {
            distance,
            closing: (apart.dot(other.velocity - self.velocity) / distance).max(0.0),
            gain: (self.speed * self.speed + other.speed * other.speed) * distance / 2.0,
        }
    }

    pub(super) fn stays_beyond(self, other: Self, chord: f64) -> f64 {
        self.approach(other).stays_beyond(chord)
    }

    /// The seconds for which the two surely stay within `range`.
    pub(super) fn stays_within(self, other: Self, range: Range) -> f64 {
        let margin = self.place.dot(other.place) - range.cosine;
        if margin <= 0.0 {
            return 0.0;
        }
        let (parting, speeds) =
            (-self.velocity.dot(other.place) - self.place.dot(other.velocity), self.speed + other.speed);
        if range.cosine < -1.0 { f64::INFINITY } else { time_to_close(margin, parting, speeds * speeds) }
    }

    /// The seconds before the two cross the edge of `range`, either way.
    pub(super) fn stays_on_its_side(self, other: Self, range: Range) -> f64 {
        self.stays_beyond(other, range.chord).max(self.stays_within(other, range))
    }
}

/// The chord between two things, how fast it shrinks, and by how much that can grow in a second.
#[derive(Clone, Copy)]
pub(super) struct Approach {
    pub distance: f64,
    closing: f64,
    gain: f64,
}

impl Approach {
    /// The seconds for which the two surely stay more than a `chord` apart.
    pub(super) fn stays_beyond(self, chord: f64) -> f64 {
        if self.distance <= chord {
            0.0
        } else {
            time_to_close(self.distance - chord, self.closing, self.gain)
        }
    }
}

/// When a `gap` closes, at a `rate` that grows by no more than `gain` a second.
fn time_to_close(gap: f64, rate: f64, gain: f64) -> f64 {
    2.0 * gap / (rate + (rate * rate + 2.0 * gain * gap).sqrt()).max(f64::MIN_POSITIVE)
}

impl Craft<'_> {
    pub(super) fn motion(&self) -> Motion {
        Motion::of(&self.course, self.design.frame.speed)
    }
}

impl Ufo<'_> {
    pub(super) fn motion(&self) -> Motion {
        Motion::of(&self.course, self.frame.speed)
    }
}
