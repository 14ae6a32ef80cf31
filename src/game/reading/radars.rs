//! The ranges of the first base's radar and of a tower's.

use super::{Origin, Reader};
use crate::game::script::Block;

fn number(block: &Block, key: &str) -> f64 {
    block.body.number(key).unwrap_or(0.0)
}

impl<'a> Reader<'a, '_> {
    /// Installations of 2.4 have no type, and are known by what they can do.
    pub(super) fn tower_radar(&mut self) {
        let all = || self.catalogue.all("installation");
        let typed = all().find(|it| it.body.text("type") == Some("radartower"));
        if let Some(tower) = typed.or_else(|| all().find(|it| number(it, "radar_range") > 0.0)) {
            self.fields("radar.tower", tower);
        }
    }

    /// Each level above the first adds a share of the range.
    pub(super) fn base_radar(&mut self, first_buildings: &[&Block]) {
        let radars = first_buildings.iter().filter(|building| building.body.text("type") == Some("radar"));
        let level = radars.map(|radar| number(radar, "level")).fold(1.0, f64::max);
        for (key, name, usual) in [
            ("radar.base.detect", "RADAR_BASERANGE", 24.0),
            ("radar.base.track", "RADAR_BASETRACKINGRANGE", 34.0),
        ] {
            if level > 1.0 {
                self.unset(key);
                let range = self.constant(name, usual)
                    * (1.0 + (level - 1.0) * self.constant("RADAR_UPGRADE_MULTIPLIER", 0.4));
                self.set_number(
                    key,
                    range.trunc(),
                    Origin::Derived("the range of the first base's best radar"),
                );
            }
        }
    }
}
