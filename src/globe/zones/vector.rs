//! Directions in double precision. The engine's `Point` is too coarse to cut polygons with.

use std::ops::{Add, Mul, Sub};

use crate::globe::{LatLon, Point};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vector(pub [f64; 3]);

impl Vector {
    pub fn dot(self, other: Self) -> f64 {
        self.0[0] * other.0[0] + self.0[1] * other.0[1] + self.0[2] * other.0[2]
    }

    pub fn cross(self, other: Self) -> Self {
        let ([a, b, c], [x, y, z]) = (self.0, other.0);
        Self([b * z - c * y, c * x - a * z, a * y - b * x])
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn unit(self) -> Self {
        self * (1.0 / self.length())
    }

    pub fn degrees_to(self, other: Self) -> f64 {
        libm::atan2(self.cross(other).length(), self.dot(other)).to_degrees()
    }

    /// Whether the two are the same place, to within a few metres.
    pub fn is_at(self, other: Self) -> bool {
        (self - other).dot(self - other) < 1e-12
    }

    pub fn point(self) -> Point {
        let [x, y, z] = self.0.map(|part| part as f32);
        Point { x, y, z }
    }

    pub fn lat_lon(self) -> LatLon {
        let [x, y, z] = self.0;
        LatLon(libm::atan2(z, libm::hypot(x, y)).to_degrees(), libm::atan2(y, x).to_degrees())
    }
}

impl From<LatLon> for Vector {
    fn from(LatLon(latitude, longitude): LatLon) -> Self {
        let [(z, radius), (sin, cos)] =
            [latitude, longitude].map(|degrees| libm::sincos(degrees.to_radians()));
        Self([radius * cos, radius * sin, z])
    }
}

impl From<Point> for Vector {
    fn from(point: Point) -> Self {
        Self([point.x, point.y, point.z].map(f64::from))
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1], self.0[2] + other.0[2]])
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self([self.0[0] - other.0[0], self.0[1] - other.0[1], self.0[2] - other.0[2]])
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor, self.0[2] * factor])
    }
}
