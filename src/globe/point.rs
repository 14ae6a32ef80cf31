//! Points on the globe, as people write them and as the engine holds them.

use std::f32::consts::PI;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::trig;

/// A place as `[latitude, longitude]` in degrees, positive to the north and east.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
pub struct LatLon(
    #[schemars(range(min = -90, max = 90))] pub f64,
    #[schemars(range(min = -180, max = 180))] pub f64,
);

impl LatLon {
    pub fn point(self) -> Point {
        let (sin_lat, cos_lat) = libm::sincos(self.0.to_radians());
        let (sin_lon, cos_lon) = libm::sincos(self.1.to_radians());
        Point { x: (cos_lat * cos_lon) as f32, y: (cos_lat * sin_lon) as f32, z: sin_lat as f32 }
    }
}

impl fmt::Display for LatLon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let north = if self.0 < 0.0 { 'S' } else { 'N' };
        let east = if self.1 < 0.0 { 'W' } else { 'E' };
        write!(f, "{:.0}{north} {:.0}{east}", self.0.abs(), self.1.abs())
    }
}

/// A place as a unit vector, so that "within range" is one dot product. `z` points north.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// Random points lie on this many meridians, a third of a degree apart.
const MERIDIANS: usize = 1024;

/// The cosine and sine of each meridian, by turning a unit vector step by step.
static DIRECTIONS: [[f32; 2]; MERIDIANS] = {
    let x = std::f64::consts::TAU / MERIDIANS as f64;
    let (step_cos, step_sin) = (1.0 - x * x / 2.0 + x * x * x * x / 24.0, x - x * x * x / 6.0);
    let mut table = [[0.0; 2]; MERIDIANS];
    let (mut at, mut cos, mut sin) = (0, 1.0, 0.0);
    while at < MERIDIANS {
        table[at] = [cos as f32, sin as f32];
        (at, cos, sin) = (at + 1, cos * step_cos - sin * step_sin, sin * step_cos + cos * step_sin);
    }
    table
};

impl Point {
    /// Uniform on the sphere, from 32 random bits: the height of such a point is uniform too.
    pub fn random(bits: u32) -> Self {
        let [cos, sin] = DIRECTIONS[bits as usize % MERIDIANS];
        let z = bits as i32 as f32 / (1u32 << 31) as f32;
        let radius = (1.0 - z * z).sqrt();
        Self { x: radius * cos, y: radius * sin, z }
    }

    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// `self * a + other * b`.
    pub(super) fn blend(self, a: f32, other: Self, b: f32) -> Self {
        Self { x: self.x * a + other.x * b, y: self.y * a + other.y * b, z: self.z * a + other.z * b }
    }

    pub fn is_within(self, radius: Radius, centre: Self) -> bool {
        self.dot(centre) > radius.cosine
    }

    /// The first of the nearest of `things`, each with its place.
    pub fn nearest<T>(self, things: impl Iterator<Item = (T, Self)>) -> Option<T> {
        let (mut nearest, mut most) = (None, f32::NEG_INFINITY);
        for (thing, place) in things {
            if self.dot(place) > most {
                (nearest, most) = (Some(thing), self.dot(place));
            }
        }
        nearest
    }

    pub fn degrees_to(self, other: Self) -> f32 {
        trig::acos(self.dot(other)) * (180.0 / PI)
    }

    pub fn lat_lon(self) -> LatLon {
        let (x, y, z) = (f64::from(self.x), f64::from(self.y), f64::from(self.z));
        LatLon(libm::atan2(z, libm::hypot(x, y)).to_degrees(), libm::atan2(y, x).to_degrees())
    }
}

/// A distance along the surface, held as its cosine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Radius {
    pub(super) cosine: f32,
}

impl Radius {
    pub const NONE: Self = Self { cosine: 2.0 };

    /// 0 holds no point and 180 holds all, whatever the rounding.
    pub fn degrees(degrees: f64) -> Self {
        let cosine = match degrees {
            ..=0.0 => 2.0,
            180.0.. => -2.0,
            _ => libm::cos(degrees.to_radians()) as f32,
        };
        Self { cosine }
    }

    pub fn is_whole_globe(self) -> bool {
        self.cosine < -1.0
    }

    pub fn cosine(self) -> f32 {
        self.cosine
    }

    pub fn in_degrees(self) -> f64 {
        libm::acos(self.cosine.clamp(-1.0, 1.0).into()).to_degrees()
    }

    pub fn max(self, other: Self) -> Self {
        Self { cosine: self.cosine.min(other.cosine) }
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn a_place_survives_the_round_trip() {
        let LatLon(lat, lon) = LatLon(-12.0, -58.0).point().lat_lon();
        assert!((lat + 12.0).abs() < 1e-4 && (lon + 58.0).abs() < 1e-4);
        assert_eq!(LatLon(lat, lon).to_string(), "12S 58W");
    }

    #[test]
    fn random_points_cover_the_sphere_evenly() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let points: Vec<Point> = (0..100_000).map(|_| Point::random(rng.next_u32())).collect();
        for centre in [LatLon(90.0, 0.0), LatLon(0.0, 180.0), LatLon(-30.0, 70.0)] {
            // A cap of 60 degrees is a quarter of the sphere.
            let inside = points.iter().filter(|point| point.is_within(Radius::degrees(60.0), centre.point()));
            assert!(inside.count().abs_diff(25_000) < 550);
        }
        for bits in [0, 1 << 31, (1 << 31) - 1, u32::MAX] {
            assert!((Point::random(bits).dot(Point::random(bits)) - 1.0).abs() < 1e-5);
        }
    }
}
