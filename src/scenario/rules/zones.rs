//! Markers and regions, checked.

use super::Fault;
use crate::error::Error;
use crate::globe::zones::{Region, Zones};
use crate::scenario::config::{MAX_NAMED, ZonesConfig};

const MAX_MARKERS: usize = 2000;

pub fn zones(config: &ZonesConfig) -> Result<Zones, Fault> {
    let sizes = [
        ("zones.markers", config.markers.len(), MAX_MARKERS),
        ("zones.regions", config.regions.len(), MAX_NAMED),
    ];
    for (key, size, limit) in sizes {
        if size > limit {
            let error = Error::input(format!("`{key}` has {size} entries, and the limit is {limit}"));
            return Err(Fault::new(key, error.help("remove some")));
        }
    }
    let mut zones = Zones::default();
    for (id, marker) in &config.markers {
        zones.add_marker(id, marker.at, &marker.theme).map_err(|other| {
            let error = Error::input(format!("the markers `{other}` and `{id}` are at the same place"));
            let keys = [id, &other].map(|id| format!("zones.markers.{id}.at"));
            Fault::among(
                &[&keys[0], &keys[1]],
                error.help("move or remove one, or just change the first one's theme"),
            )
        })?;
    }
    for (id, region) in &config.regions {
        let at_outline = |error| Fault::new(&format!("zones.regions.{id}.outline"), error);
        zones
            .regions
            .push(Region::new(id, &zones.spelling_of(&region.theme), &region.outline).map_err(at_outline)?);
    }
    Ok(zones)
}
