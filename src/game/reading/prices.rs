//! What the simulated player buys, added up from buildings, craft and installations.

use std::collections::HashMap;

use super::{Origin, Reader};
use crate::game::script::{Block, Value};

const DROPSHIP: &str = "craft_drop_firebird";
const INTERCEPTOR: &str = "craft_inter_stiletto";
/// The types of building in a further base. The first two are built one after the other.
const FURTHER_BASE: [&str; 6] = ["power", "command", "radar", "quarters", "storage", "smallhangar"];

/// Credits at purchase, and each month.
type Costs = [f64; 2];

fn number(block: &Block, key: &str) -> f64 {
    block.body.number(key).unwrap_or(0.0)
}

fn building_costs(building: &Block) -> Costs {
    [number(building, "fixcosts"), number(building, "varcosts")]
}

impl<'a> Reader<'a, '_> {
    pub(super) fn prices(&mut self) {
        let first_buildings = self.first_buildings();
        self.radar(first_buildings.as_deref().unwrap_or_default());
        let priced = [
            ("first_base", first_buildings.and_then(|buildings| self.first_base(&buildings))),
            ("base", self.further_base()),
            ("squad", self.squad()),
            ("laboratory", self.laboratory()),
            ("tower", self.tower()),
            ("yard", self.yard()),
        ];
        let unpriced: Vec<String> =
            priced.iter().filter(|it| it.1.is_none()).map(|it| format!("prices.{}", it.0)).collect();
        if !unpriced.is_empty() {
            self.assume(format!(
                "The preset's {}, as the scripts lack some of their parts.",
                unpriced.join(", ")
            ));
        }
    }

    /// The buildings of the campaign's base template, which 2.4 lists as keys.
    pub(super) fn first_buildings(&self) -> Option<Vec<&'a Block>> {
        let template = self.catalogue.get("basetemplate", self.campaign.body.text("firstbase")?)?;
        let buildings: HashMap<&str, &Block> =
            self.catalogue.all("building").map(|it| (it.id.as_str(), it)).collect();
        let ids = template.body.fields.iter().map(|field| match &field.value {
            Value::List(items) => items.first(),
            _ => Some(&field.key),
        });
        ids.map(|id| buildings.get(id?.as_str()).copied()).collect()
    }

    fn of_type(&self, kind: &'static str, wanted: &str) -> Option<&'a Block> {
        self.catalogue.all(kind).find(|block| block.body.text("type") == Some(wanted))
    }

    fn empty_base(&self) -> Costs {
        [
            number(self.campaign, "basecost"),
            self.campaign.body.number("salary.base_upkeep").unwrap_or(20_000.0),
        ]
    }

    fn craft(&self, id: &str) -> Option<Costs> {
        let price = number(self.catalogue.get("aircraft", id)?, "price");
        let salary = |key, default| self.campaign.body.number(key).unwrap_or(default);
        let upkeep =
            price * salary("salary.aircraft_factor", 1.0) / salary("salary.aircraft_divisor", 25.0).max(1.0);
        Some([price, upkeep.trunc()])
    }

    fn set_sum(&mut self, name: &str, parts: &[Costs], how: &'static str) {
        for (at, key) in ["cost", "upkeep"].into_iter().enumerate() {
            let sum: f64 = parts.iter().map(|part| part[at]).sum();
            self.set_number(&format!("prices.{name}.{key}"), sum.trunc(), Origin::Derived(how));
        }
    }

    fn first_base(&mut self, buildings: &[&Block]) -> Option<()> {
        let mut craft: Vec<&str> = self.campaign.body.list("aircraft").take(64).collect();
        if craft.is_empty() {
            craft = vec![DROPSHIP, INTERCEPTOR];
        }
        let mut parts: Vec<Costs> = craft.into_iter().map(|id| self.craft(id)).collect::<Option<_>>()?;
        parts.extend(buildings.iter().map(|building| building_costs(building)).chain([self.empty_base()]));
        self.set_sum("first_base", &parts, "the sum of a base, its template's buildings and its craft");
        Some(())
    }

    fn further_base(&mut self) -> Option<()> {
        let buildings: Vec<&Block> =
            FURTHER_BASE.iter().map(|kind| self.of_type("building", kind)).collect::<Option<_>>()?;
        let mut parts = vec![self.empty_base(), self.craft(INTERCEPTOR)?];
        parts.extend(buildings.iter().map(|building| building_costs(building)));
        self.set_sum("base", &parts, "the sum of a base, six buildings and an interceptor");
        let days = buildings[..2].iter().map(|building| number(building, "build_time")).sum();
        self.set_number(
            "prices.base.days",
            days,
            Origin::Derived("the days of a power plant and a command centre"),
        );
        Some(())
    }

    fn squad(&mut self) -> Option<()> {
        let hangar = self.of_type("building", "hangar")?;
        self.set_sum(
            "squad",
            &[building_costs(hangar), self.craft(DROPSHIP)?],
            "the sum of a hangar and a dropship",
        );
        self.fields("prices.squad", hangar);
        Some(())
    }

    fn laboratory(&mut self) -> Option<()> {
        let laboratory = self.of_type("building", "lab")?;
        self.fields("prices.laboratory", laboratory);
        self.fields("research.scientists_per_laboratory", laboratory);
        let half_quarters =
            building_costs(self.of_type("building", "quarters")?).map(|credits| credits / 2.0);
        self.set_sum(
            "laboratory",
            &[building_costs(laboratory), half_quarters],
            "the sum of a laboratory and half a quarters",
        );
        Some(())
    }

    /// Installations of 2.4 have no type, and are known by what they can do.
    fn installation(&self, kind: &str, ability: &str) -> Option<&'a Block> {
        self.of_type("installation", kind)
            .or_else(|| self.catalogue.all("installation").find(|it| number(it, ability) > 0.0))
    }

    fn tower(&mut self) -> Option<()> {
        let tower = self.installation("radartower", "radar_range")?;
        self.fields("prices.tower", tower);
        self.fields("radar.tower", tower);
        Some(())
    }

    fn yard(&mut self) -> Option<()> {
        self.fields("prices.yard", self.installation("ufoyard", "max_ufo_stored")?);
        Some(())
    }

    /// Each level above the first adds a share of the range.
    fn radar(&mut self, first_buildings: &[&Block]) {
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
