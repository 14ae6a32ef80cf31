//! Zoning: a place takes the map theme of the nearest marker.

mod polygon;
mod position;
mod region;
mod vector;

pub use polygon::Polygon;
pub use position::parse_position;
pub use region::{Coverage, Region};
pub use vector::Vector;

use super::{LatLon, Point};

#[derive(Clone, Debug)]
pub struct Marker {
    pub id: String,
    /// Its place in [`Zones::markers`].
    pub index: usize,
    pub at: LatLon,
    /// Its place in [`Zones::themes`].
    pub theme: usize,
    pub vector: Vector,
}

#[derive(Clone, Debug, Default)]
pub struct Zones {
    pub markers: Vec<Marker>,
    /// In order of first use.
    pub themes: indexmap::IndexSet<String>,
    pub regions: Vec<Region>,
}

/// Where one marker is the nearest.
pub struct Zone {
    /// No piece crosses the equator or a meridian that is a multiple of 90 degrees, so each maps simply.
    pub pieces: Vec<Polygon>,
    /// In steradians.
    pub area: f64,
}

impl Zones {
    /// Adds a marker, or returns the one that stands there already.
    pub fn add_marker(&mut self, id: &str, at: LatLon, theme: &str) -> Result<(), String> {
        let vector = Vector::from(at);
        if let Some(other) = self.markers.iter().find(|other| other.vector.is_at(vector)) {
            return Err(other.id.clone());
        }
        let (theme, _) = self.themes.insert_full(self.spelling_of(theme));
        self.markers.push(Marker { id: id.into(), index: self.markers.len(), at, theme, vector });
        Ok(())
    }

    /// A theme as it was first spelt, whatever its letter case and the spaces around it.
    pub fn spelling_of(&self, theme: &str) -> String {
        let plain = theme.trim().to_lowercase();
        self.themes.iter().find(|known| known.to_lowercase() == plain).map_or(theme.trim(), |it| it).into()
    }

    /// The nearest of the markers that are `eligible`. Of several equally near, the first.
    pub fn nearest_where(&self, place: Vector, eligible: impl Fn(&Marker) -> bool) -> Option<&Marker> {
        let closeness =
            self.markers.iter().filter(|marker| eligible(marker)).map(|it| (it.vector.dot(place), it));
        closeness.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, marker)| marker)
    }

    pub fn nearest(&self, place: impl Into<Vector>) -> Option<&Marker> {
        self.nearest_where(place.into(), |_| true)
    }

    /// `None` if there are no markers.
    pub fn theme_at(&self, place: Point) -> Option<&str> {
        self.nearest(place).map(|marker| self.theme_of(marker))
    }

    pub fn theme_of(&self, marker: &Marker) -> &str {
        &self.themes[marker.theme]
    }

    /// Each marker's zone, and how well the zones cover each region.
    pub fn survey(&self) -> (Vec<Zone>, Vec<Coverage>) {
        let mut coverages: Vec<Coverage> = self.regions.iter().map(Coverage::new).collect();
        let survey_one = |marker: &Marker| {
            let rivals = self.rivals(marker.index);
            let own_part = |whole: &Polygon| {
                // Past the bisector, a rival is nearer.
                rivals.iter().try_fold(whole.clone(), |part, &rival| {
                    part.cut((marker.vector - self.markers[rival].vector).unit(), rival)
                })
            };
            let pieces: Vec<Polygon> = Polygon::octants().iter().filter_map(own_part).collect();
            let area = pieces.iter().map(Polygon::area).sum();
            for (region, coverage) in self.regions.iter().zip(&mut coverages) {
                let inside = own_part(&region.shape).map_or(0.0, |part| part.area());
                coverage.add(region, marker, self.theme_of(marker), inside, area);
            }
            Zone { pieces, area }
        };
        let zones = self.markers.iter().map(survey_one).collect();
        (zones, coverages)
    }

    /// The other markers, nearest first, since those cut the most away.
    fn rivals(&self, own: usize) -> Vec<usize> {
        let closeness: Vec<f64> =
            self.markers.iter().map(|it| it.vector.dot(self.markers[own].vector)).collect();
        let mut rivals: Vec<usize> = (0..self.markers.len()).filter(|&other| other != own).collect();
        rivals.sort_by(|&a, &b| closeness[b].total_cmp(&closeness[a]));
        rivals
    }
}

#[cfg(test)]
mod tests;
