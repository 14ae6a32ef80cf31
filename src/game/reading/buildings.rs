//! The `building` and `installation` blocks, and the first base.

use serde_json::Value;

use super::sky::part_id;
use super::{Origin, Reader, distinct_ids, plain_id};
use crate::error::Result;
use crate::game::Feature;
use crate::game::script::{self, Block};

/// Each `type` of the scripts, with the kind that it stands for.
const KINDS: [(&str, &str); 18] = [
    ("entrance", "entrance"),
    ("power", "power"),
    ("command", "command"),
    ("quarters", "quarters"),
    ("storage", "storage"),
    ("lab", "laboratory"),
    ("workshop", "workshop"),
    ("smallhangar", "small_hangar"),
    ("hangar", "large_hangar"),
    ("radar", "radar"),
    ("amstorage", "antimatter_store"),
    ("missile", "missile_battery"),
    ("laser", "laser_battery"),
    ("hospital", "hospital"),
    ("aliencont", "containment"),
    ("radartower", "tower"),
    ("samsite", "sam_site"),
    ("ufoyard", "yard"),
];

/// The scenario's id for a building's or installation's id in scripts and saves.
pub fn building_id(script_id: &str) -> String {
    plain_id(script_id.strip_prefix("building_").unwrap_or(script_id))
}

/// Installations of 2.4 have no type, and are known by what they can do.
fn kind(block: &Block) -> Option<&'static str> {
    let has = |key| block.body.number(key).is_some_and(|number| number > 0.0);
    let stated = KINDS.iter().find(|(name, _)| block.body.text("type") == Some(name)).map(|(_, kind)| *kind);
    match block.kind.as_str() {
        "building" => stated.or(Some("other")),
        _ => stated
            .or(has("max_ufo_stored").then_some("yard"))
            .or(has("max_batteries").then_some("sam_site"))
            .or(has("radar_range").then_some("tower")),
    }
}

impl<'a> Reader<'a, '_> {
    pub(super) fn buildings(&mut self) -> Result<()> {
        let first = self.first_buildings();
        self.base_radar(first.as_deref().unwrap_or_default());
        self.tower_radar();
        self.first_craft();
        let blocks = self.catalogue.all("building").chain(self.catalogue.all("installation"));
        let blocks: Vec<&Block> = blocks.filter(|block| kind(block).is_some()).collect();
        let ids = distinct_ids(&blocks, building_id)?;
        match &first {
            Some(first) => {
                self.keep_only("buildings", &ids);
                let first: Vec<String> = first.iter().map(|it| building_id(&it.id)).collect();
                self.set("economy.first_base", first, Origin::Derived("the campaign's `basetemplate`"));
            }
            None => self.assume(
                "The first base and any missing building are the preset's, as no `basetemplate` gives them.",
            ),
        }
        blocks.into_iter().zip(&ids).for_each(|(block, id)| self.building(block, id, &ids));
        Ok(())
    }

    /// The buildings of the campaign's base template, which 2.4 lists as keys.
    fn first_buildings(&self) -> Option<Vec<&'a Block>> {
        let template = self.catalogue.get("basetemplate", self.campaign.body.text("firstbase")?)?;
        let ids = template.body.fields.iter().take(1000).map(|field| match &field.value {
            script::Value::List(items) => items.first(),
            _ => Some(&field.key),
        });
        ids.map(|id| self.catalogue.get("building", id?)).collect()
    }

    /// Until the campaigns list them, the program chooses the first craft.
    fn first_craft(&mut self) {
        let (campaign, body) = (self.campaign, &self.campaign.body);
        let listed = body.list("aircraft").take(64).filter(|id| self.catalogue.get("aircraft", id).is_some());
        let listed: Vec<String> = listed.map(part_id).collect();
        if self.catalogue.has(Feature::FirstCraft) {
            self.set("economy.first_craft", listed, Origin::FirstCraft(campaign));
        }
        let [factor, divisor] = [("salary.aircraft_factor", 1.0), ("salary.aircraft_divisor", 25.0)]
            .map(|(path, usual)| body.number(path).unwrap_or(usual));
        self.set_number("economy.craft_upkeep", factor / divisor.max(1.0), Origin::CraftUpkeep(campaign));
    }

    fn building(&mut self, block: &'a Block, id: &str, all_ids: &[String]) {
        let key = |name: &str| format!("buildings.{id}.{name}");
        self.set(key("kind"), kind(block), Origin::Derived("the block's `type`"));
        self.unlocked_by(&format!("buildings.{id}"), block);
        if block.kind == "installation" {
            let held = if kind(block) == Some("sam_site") { "max_batteries" } else { "max_ufo_stored" };
            for (name, path) in [("cost", "cost"), ("days", "buildtime"), ("capacity", held)] {
                let number = block.body.number(path).unwrap_or(0.0);
                self.set_number(&key(name), number, Origin::Script(block, path.into()));
            }
            return;
        }
        self.fields(&format!("buildings.{id}"), block);
        let tiles = block.body.numbers("size").iter().take(2).product();
        let write_size =
            |tiles: &Value| Some(format!("\"{} 1\"", tiles.as_u64().filter(|it| (1..=5).contains(it))?));
        self.set_number(&key("tiles"), tiles, Origin::Written(block, &block.body, "size", write_size));
        let depends = block.body.text("depends").map(building_id).filter(|id| all_ids.contains(id));
        let write_id = |id: &Value| Some(format!("building_{}", id.as_str().filter(|id| !id.is_empty())?));
        let origin = Origin::Written(block, &block.body, "depends", write_id);
        self.set_text(&key("depends"), &depends.unwrap_or_default(), origin);
    }
}
