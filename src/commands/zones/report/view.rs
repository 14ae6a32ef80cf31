//! A window on the globe, with latitude and longitude as its axes. Great circles come out curved.

use crate::globe::LatLon;
use crate::globe::zones::{Polygon, Vector};

pub const MAP_WIDTH: f64 = 1260.0;

#[derive(Clone, Copy)]
pub struct View {
    west: f64,
    east: f64,
    south: f64,
    north: f64,
}

impl View {
    pub const WORLD: Self = Self { west: -180.0, east: 180.0, south: -90.0, north: 90.0 };

    /// A view of `shape` and its surroundings, unless that would be no closer than the world's.
    pub fn around(shape: &Polygon) -> Option<Self> {
        let tight = Self::holding(&shape.sides().map(|(corner, ..)| corner.lat_lon()).collect::<Vec<_>>());
        let height = (1.6 * (tight.north - tight.south)).max(0.7 * (tight.east - tight.west)).max(10.0);
        let south = (tight.south.midpoint(tight.north) - height / 2.0).min(90.0 - height).max(-90.0);
        let west = (tight.west.midpoint(tight.east) - height).min(180.0 - 2.0 * height).max(-180.0);
        (height < 120.0).then_some(Self { west, east: west + 2.0 * height, south, north: south + height })
    }

    fn holding(places: &[LatLon]) -> Self {
        let empty = Self { west: 180.0, east: -180.0, south: 90.0, north: -90.0 };
        places.iter().fold(empty, |view, &LatLon(latitude, longitude)| Self {
            west: view.west.min(longitude),
            east: view.east.max(longitude),
            south: view.south.min(latitude),
            north: view.north.max(latitude),
        })
    }

    /// Whether the box around `places` reaches into the view.
    pub fn shows(self, places: &[LatLon]) -> bool {
        let other = Self::holding(places);
        other.west <= self.east
            && other.east >= self.west
            && other.south <= self.north
            && other.north >= self.south
    }

    fn scale(self) -> f64 {
        MAP_WIDTH / (self.east - self.west)
    }

    pub fn height(self) -> f64 {
        (self.north - self.south) * self.scale()
    }

    pub fn grid_degrees(self) -> usize {
        [2, 5, 10].into_iter().find(|&step| self.east - self.west <= 12.0 * step as f64).unwrap_or(30)
    }

    pub fn place(self, LatLon(latitude, longitude): LatLon) -> [f64; 2] {
        [(longitude - self.west) * self.scale(), (self.north - latitude) * self.scale()]
    }

    /// Path data through `places`, or nothing if they are out of sight.
    pub fn path(self, places: &[LatLon]) -> String {
        let point = |&place: &LatLon| self.place(place).map(|at| format!("{at:.1}")).join(" ");
        let points: Vec<String> = places.iter().map(point).collect();
        if self.shows(places) { format!("M{}", points.join(" ")) } else { String::new() }
    }

    /// Path data for the great circle between two places. It breaks at the date line.
    pub fn line(self, from: Vector, to: Vector) -> String {
        let places: Vec<LatLon> = arc(from, to).collect();
        places.chunk_by(|a, b| (a.1 - b.1).abs() < 180.0).map(|stretch| self.path(stretch)).collect()
    }

    /// Path data for a polygon that does not cross the date line.
    pub fn shape(self, piece: &Polygon) -> String {
        let places: Vec<LatLon> = piece.sides().flat_map(|(from, to, _)| arc(from, to)).collect();
        // A side on the date line belongs to the edge of the map that the rest of the piece is near.
        let side = piece.sides().map(|(corner, ..)| corner.0[1]).sum::<f64>();
        self.path(
            &places.iter().map(|place| LatLon(place.0, place.1.abs().copysign(side))).collect::<Vec<_>>(),
        )
    }
}

/// Places along a great circle, close enough to be joined by straight lines.
fn arc(from: Vector, to: Vector) -> impl Iterator<Item = LatLon> {
    let is_polar = from.0[2].abs().max(to.0[2].abs()) > 0.9;
    let steps = (from.degrees_to(to) / if is_polar { 0.5 } else { 3.0 }).ceil().max(1.0) as u32;
    // Stopping just short of each end gives a pole the longitude of the line that runs into it.
    let shares = (0..=steps).map(move |step| (f64::from(step) / f64::from(steps)).clamp(1e-6, 1.0 - 1e-6));
    shares.map(move |share| (from * (1.0 - share) + to * share).lat_lon())
}
