//! A flight along a great circle, and the ticks at which it is in range of a place.
//!
//! Along a great circle, the cosine of the distance to a place is a sine wave of the angle flown.
//! So the ticks in range follow from one arccosine, and no tick has to be visited.

use std::f32::consts::{PI, TAU};

use super::point::{Point, Radius};
use super::trig;

/// A set of ticks is the bits of a `u64`, so a long leg is looked at in windows of this length.
pub const WINDOW_TICKS: u32 = u64::BITS;

#[derive(Clone, Copy, Debug, Default)]
pub struct Leg {
    pub from: Point,
    pub to: Point,
    ticks_per_radian: f32,
    /// The flight arrives at the first tick after it has covered the distance.
    pub ticks: u32,
}

impl Leg {
    #[inline]
    pub fn new(from: Point, to: Point, ticks_per_radian: f32) -> Self {
        let ticks = (trig::acos(from.dot(to)) * ticks_per_radian) as u32 + 1;
        Self { from, to, ticks_per_radian, ticks }
    }

    /// The same flight, broken off after `ticks`.
    pub fn cut_short(self, ticks: u32) -> Self {
        if ticks < self.ticks { Self { to: self.place_after(ticks), ticks, ..self } } else { self }
    }

    #[inline]
    pub fn place_after(&self, ticks: u32) -> Point {
        if ticks >= self.ticks {
            return self.to;
        }
        let (sine, cosine) = trig::sin_cos(ticks as f32 / self.ticks_per_radian);
        self.from.blend(cosine, self.heading(), sine)
    }

    /// The unit vector along which the flight sets out.
    #[inline]
    fn heading(&self) -> Point {
        let across = self.to.blend(1.0, self.from, -self.from.dot(self.to));
        // The small term keeps a leg of no length from dividing by zero.
        across.blend(1.0 / (across.dot(across) + 1e-12).sqrt(), across, 0.0)
    }

    /// The window of the flight that follows its first `flown` ticks.
    #[inline]
    pub fn course(&self, flown: u32) -> Course {
        let heading = self.heading();
        let left = self.ticks - flown;
        Course {
            leg: *self,
            heading,
            final_heading: heading.blend(self.from.dot(self.to), self.from, -heading.dot(self.to)),
            flown: flown as f32,
            before_arrival: first_ticks(left - 1),
            arrival: first_ticks(left) ^ first_ticks(left - 1),
        }
    }
}

/// A window of a flight. Bit `n` of a set of ticks stands for `n + 1` ticks into the window.
pub struct Course {
    leg: Leg,
    heading: Point,
    final_heading: Point,
    flown: f32,
    before_arrival: u64,
    arrival: u64,
}

impl Course {
    /// How the flight passes `centre`, unless it stays outside `radius` of it.
    #[inline]
    pub fn pass(&self, centre: Point, radius: Radius) -> Option<Pass<'_>> {
        let (at_start, ahead) = (centre.dot(self.leg.from), centre.dot(self.heading));
        let closest_squared = at_start * at_start + ahead * ahead;
        if closest_squared <= radius.cosine * radius.cosine.abs() {
            return None;
        }
        let at_end = centre.dot(self.leg.to);
        let is_closest_on_the_way = ahead > 0.0 && centre.dot(self.final_heading) < 0.0;
        if !is_closest_on_the_way && at_start <= radius.cosine && at_end <= radius.cosine {
            return None;
        }
        let scale = 1.0 / (closest_squared + 1e-12).sqrt();
        Some(Pass { course: self, scale, closest_at: trig::acos(at_start * scale).copysign(ahead), at_end })
    }
}

pub struct Pass<'a> {
    course: &'a Course,
    /// One over the cosine of the great circle's closest approach.
    scale: f32,
    /// The angle flown at the closest approach.
    closest_at: f32,
    /// The cosine of the distance on arrival.
    at_end: f32,
}

impl Pass<'_> {
    #[inline]
    pub fn ticks_within(&self, radius: Radius) -> u64 {
        let Course { leg, flown, before_arrival, arrival, .. } = self.course;
        if radius.cosine * self.scale >= 1.0 {
            return 0;
        }
        let half = trig::acos(radius.cosine * self.scale);
        let until = |angle: f32| first_ticks((angle * leg.ticks_per_radian - flown) as u32);
        let around = |angle: f32| until(angle + half) & !until(angle - half);
        let mut ticks = around(self.closest_at);
        if self.closest_at + TAU - half < PI {
            ticks |= around(self.closest_at + TAU);
        }
        ticks & before_arrival | if self.at_end > radius.cosine { *arrival } else { 0 }
    }
}

/// The set of a window's first `count` ticks.
#[inline]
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
        let leg = Leg::new(LatLon(0.0, 0.0).point(), LatLon(0.0, 90.0).point(), 2.0 / 7f32.to_radians());
        assert_eq!(leg.ticks, 26);
        assert!((leg.place_after(10).lat_lon().1 - 35.0).abs() < 0.01);
        assert_eq!(Leg::new(leg.to, leg.to, 10.0).ticks, 1);
    }

    #[test]
    fn the_ticks_in_range_are_those_found_by_visiting_each() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(2);
        let mut in_range = 0;
        for _ in 0..5000 {
            let [from, to, centre] = [(); 3].map(|()| Point::random(rng.next_u32()));
            let (leg, degrees) =
                (Leg::new(from, to, rng.random_range(3.0..60.0)), rng.random_range(1.0..179.0));
            let (flown, radius) = (rng.random_range(0..leg.ticks), Radius::degrees(degrees));
            let ticks = leg.course(flown).pass(centre, radius).map_or(0, |pass| pass.ticks_within(radius));
            for bit in 0..WINDOW_TICKS {
                let margin = degrees as f32 - leg.place_after(flown + bit + 1).degrees_to(centre);
                let expected = flown + bit < leg.ticks && margin > 0.0;
                assert!((ticks >> bit & 1 == 1) == expected || margin.abs() < 0.1);
                in_range += u32::from(expected);
            }
        }
        assert!(in_range > 10_000);
    }
}
