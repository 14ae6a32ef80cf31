//! A flight along a great circle, and the ticks at which it is in range of a place.
//!
//! Along a great circle, the cosine of the distance to a place is a sine wave of the angle flown.
//! So the ticks in range follow from one arccosine, and no tick has to be visited.

use std::f32::consts::{PI, TAU};

use super::point::{Point, Radius};
use super::trig::{self, whole_part};

/// A set of ticks is the bits of a `u64`, so a long leg is looked at in windows of this length.
pub const WINDOW_TICKS: u32 = u64::BITS;

#[derive(Clone, Copy, Debug, Default)]
pub struct Speed {
    ticks_per_radian: f32,
    /// In sixteenths of a tick for half the globe, which fits 16 bits at the lowest speed.
    pace: u32,
}

impl Speed {
    pub fn new(ticks_per_radian: f32) -> Self {
        Self { ticks_per_radian, pace: whole_part(ticks_per_radian * (16.0 * PI) + 0.5) }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Leg {
    pub from: Point,
    pub to: Point,
    /// Of the angle between them.
    cosine: f32,
    speed: Speed,
    /// The flight arrives at the first tick after it has covered the distance.
    pub ticks: u32,
}

impl Leg {
    pub fn new(from: Point, to: Point, speed: Speed) -> Self {
        let cosine = from.dot(to);
        Self { from, to, cosine, speed, ticks: ((trig::rough_acos(cosine) * speed.pace) >> 20) + 1 }
    }

    /// A craft that has yet to fly.
    pub fn at_rest(place: Point, speed: Speed) -> Self {
        Self { to: place, speed, ..Self::default() }
    }

    /// The next flight of the same craft.
    pub fn onward(&self, to: Point) -> Self {
        Self::new(self.to, to, self.speed)
    }

    /// The same flight, broken off after `ticks`.
    pub fn cut_short(self, ticks: u32) -> Self {
        let to = self.place_after(ticks);
        Self { to, cosine: self.from.dot(to), ticks: ticks.min(self.ticks), ..self }
    }

    pub fn place_after(&self, ticks: u32) -> Point {
        if ticks >= self.ticks {
            return self.to;
        }
        let (sine, cosine) = trig::sin_cos(ticks as i32 as f32 / self.speed.ticks_per_radian);
        let share = sine / self.sine_squared().sqrt();
        self.from.blend(cosine - share * self.cosine, self.to, share)
    }

    /// The small term keeps a leg of no length from dividing by zero.
    fn sine_squared(&self) -> f32 {
        (1.0 - self.cosine * self.cosine).abs() + 1e-9
    }

    #[inline(always)]
    pub fn comes_within(&self, radius: Radius, centre: Point) -> bool {
        let (at_start, at_end) = (centre.dot(self.from), centre.dot(self.to));
        // These are above 0 if the flight sets out towards the centre, and if it arrives with the centre behind it.
        let (ahead, behind) = (at_end - at_start * self.cosine, at_start - at_end * self.cosine);
        let circle_comes_near =
            self.closest(at_start, ahead) > radius.cosine * radius.cosine.abs() * self.sine_squared();
        // One test for all cases, since the processor cannot guess any of them.
        circle_comes_near & (ahead > 0.0) & (behind > 0.0)
            | (at_start > radius.cosine)
            | (at_end > radius.cosine)
    }

    /// The squared cosine of the great circle's closest approach, times the leg's squared sine.
    #[inline(always)]
    fn closest(&self, at_start: f32, ahead: f32) -> f32 {
        at_start * at_start * self.sine_squared() + ahead * ahead
    }

    /// How the flight passes `centre`.
    #[inline(always)]
    pub fn pass(&self, centre: Point) -> Pass<'_> {
        let (at_start, at_end) = (centre.dot(self.from), centre.dot(self.to));
        let ahead = at_end - at_start * self.cosine;
        let scale = (self.sine_squared() / (self.closest(at_start, ahead) + 1e-18)).sqrt();
        Pass { leg: self, scale, closest_at: trig::acos(at_start * scale).copysign(ahead), at_end }
    }
}

pub struct Pass<'a> {
    leg: &'a Leg,
    /// One over the cosine of the great circle's closest approach.
    scale: f32,
    /// The angle flown at the closest approach.
    closest_at: f32,
    /// The cosine of the distance on arrival.
    at_end: f32,
}

impl Pass<'_> {
    /// The ticks in range, in the window that follows the first `flown`. Bit `n` is `n + 1` ticks into it.
    #[inline(always)]
    pub fn ticks_within(&self, radius: Radius, flown: u32) -> u64 {
        let half = trig::acos(radius.cosine * self.scale);
        let until = |angle: f32| {
            first_ticks(whole_part(angle * self.leg.speed.ticks_per_radian - flown as i32 as f32))
        };
        let around = |angle: f32| until(angle + half) & !until(angle - half);
        let mut ticks = around(self.closest_at);
        if self.closest_at + TAU - half < PI {
            ticks |= around(self.closest_at + TAU);
        }
        let last = self.leg.ticks - flown - 1;
        ticks & first_ticks(last) | u64::from(self.at_end > radius.cosine).unbounded_shl(last)
    }
}

/// The set of a window's first `count` ticks.
pub fn first_ticks(count: u32) -> u64 {
    !u64::MAX.unbounded_shl(count)
}

#[cfg(test)]
mod tests {
    use rand::{Rng, RngExt, SeedableRng};

    use super::*;
    use crate::globe::LatLon;

    #[test]
    fn a_flight_arrives_at_the_first_tick_after_its_distance() {
        // 90 degrees at 7 an hour take 25.7 half hours.
        let leg = Leg::new(
            LatLon(0.0, 0.0).point(),
            LatLon(0.0, 90.0).point(),
            Speed::new(2.0 / 7f32.to_radians()),
        );
        assert_eq!(leg.ticks, 26);
        assert!((leg.place_after(10).lat_lon().1 - 35.0).abs() < 0.01);
        assert_eq!(leg.onward(leg.to).ticks, 1);
    }

    #[test]
    fn the_ticks_in_range_are_those_found_by_visiting_each() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(2);
        let mut in_range = 0;
        for _ in 0..5000 {
            let [from, to, centre] = [(); 3].map(|()| Point::random(rng.next_u32()));
            let (leg, degrees) =
                (Leg::new(from, to, Speed::new(rng.random_range(3.0..60.0))), rng.random_range(1.0..179.0));
            let (flown, radius) = (rng.random_range(0..leg.ticks), Radius::degrees(degrees));
            let ticks = leg.pass(centre).ticks_within(radius, flown);
            assert!(ticks == 0 || leg.comes_within(radius, centre));
            for bit in 0..WINDOW_TICKS {
                let margin = degrees as f32 - leg.place_after(flown + bit + 1).degrees_to(centre);
                let expected = flown + bit < leg.ticks && margin > 0.0;
                assert!(
                    (ticks >> bit & 1 == 1) == expected
                        || margin.abs() < 0.1
                        || leg.place_after(flown + bit + 1).dot(leg.from) < -0.999
                );
                in_range += u32::from(expected);
            }
        }
        assert!(in_range > 10_000);
    }
}
