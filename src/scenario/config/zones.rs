//! Keys for the map themes of places.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Named;
use crate::globe::LatLon;

/// A mission takes the map theme of the nearest marker.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ZonesConfig {
    /// The markers.
    pub markers: Named<MarkerConfig>,
    /// Shapes that a theme should cover, for `zones` to measure.
    pub regions: Named<RegionConfig>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct MarkerConfig {
    pub at: LatLon,
    /// The map theme around it.
    #[schemars(length(min = 1, max = 40))]
    pub theme: String,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct RegionConfig {
    /// The theme that it should have.
    #[schemars(length(min = 1, max = 40))]
    pub theme: String,
    /// Its corners, in order.
    #[schemars(length(min = 3, max = 1000))]
    pub outline: Vec<LatLon>,
}
