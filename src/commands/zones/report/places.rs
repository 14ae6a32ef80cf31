//! The theme of single places.

use serde::Serialize;

use crate::globe::LatLon;
use crate::globe::zones::{Marker, Vector, Zones};
use crate::render::number::{fixed, plain};

#[derive(Serialize)]
pub struct Place {
    latitude: f64,
    longitude: f64,
    #[serde(flatten)]
    nearest: Neighbour,
    /// The nearest marker of any other theme.
    rival: Option<Neighbour>,
}

#[derive(Serialize)]
struct Neighbour {
    theme: String,
    marker: String,
    degrees: f64,
}

impl Place {
    /// `None` if there are no markers.
    pub fn new(zones: &Zones, at: LatLon) -> Option<Self> {
        let (place, nearest) = (Vector::from(at), zones.nearest(at)?);
        let neighbour = |marker: &Marker| Neighbour {
            theme: zones.theme_of(marker).into(),
            marker: marker.id.clone(),
            degrees: marker.vector.degrees_to(place),
        };
        let rival = zones.nearest_where(place, |marker| marker.theme != nearest.theme).map(neighbour);
        Some(Self { latitude: at.0, longitude: at.1, nearest: neighbour(nearest), rival })
    }

    fn sentence(&self) -> String {
        let told = |Neighbour { theme, marker, degrees }: &Neighbour| {
            format!("{theme} (marker {marker}, {}° away)", fixed(*degrees, 1))
        };
        let rival = self.rival.iter().map(|rival| format!(" Next is {}.", told(rival)));
        let place = format!("{},{}", plain(self.latitude), plain(self.longitude));
        format!("{place} gets {}.{}", told(&self.nearest), rival.collect::<String>())
    }
}

pub fn sentences(places: &[Place]) -> Vec<String> {
    places.iter().map(Place::sentence).collect()
}
