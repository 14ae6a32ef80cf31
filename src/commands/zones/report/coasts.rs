//! A sketch of the continents, for the maps.

use crate::globe::LatLon;

pub struct Coasts(pub Vec<Vec<LatLon>>);

impl Coasts {
    pub fn sketch() -> Self {
        let lines = include_str!("coasts.txt").lines().filter(|line| !line.starts_with('#'));
        let mut shapes: Vec<Vec<LatLon>> = Vec::new();
        for word in lines.flat_map(str::split_whitespace) {
            let corner = word
                .split_once(',')
                .and_then(|(lat, lon)| Some(LatLon(lat.parse().ok()?, lon.parse().ok()?)));
            match (corner, shapes.last_mut()) {
                (Some(corner), Some(shape)) => shape.push(corner),
                _ => shapes.push(Vec::new()),
            }
        }
        Self(shapes)
    }

    /// Land is where a line to the east crosses an odd number of coasts.
    pub fn is_land(&self, LatLon(latitude, longitude): LatLon) -> bool {
        let sides = self.0.iter().flat_map(|shape| shape.iter().zip(shape.iter().cycle().skip(1)));
        let crossed = sides.filter(|(a, b)| {
            (a.0 > latitude) != (b.0 > latitude)
                && longitude < a.1 + (b.1 - a.1) * (latitude - a.0) / (b.0 - a.0)
        });
        crossed.count() % 2 == 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sketch_has_about_as_much_land_as_the_earth() {
        let coasts = Coasts::sketch();
        assert!(coasts.0.iter().all(|shape| shape.len() >= 3));
        let latitudes = (0..100).map(|band| (f64::from(band) / 50.0 - 0.99).asin().to_degrees());
        let places =
            latitudes.flat_map(|lat| (0..100).map(move |step| LatLon(lat, 3.6 * f64::from(step) - 179.0)));
        assert!((2700..3100).contains(&places.filter(|&place| coasts.is_land(place)).count()));
    }
}
