//! The `building` and `installation` blocks, and the first base.

use serde_json::Value;

use super::{Origin, Reader, distinct_ids, plain_id};
use crate::error::Result;
use crate::game::script::Block;

/// Each `type` of the scripts, with the kind that it stands for.
const KINDS: [(&str, &str); 15] = [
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
    ("hospital", "hospital"),
    ("aliencont", "containment"),
    ("radartower", "tower"),
    ("ufoyard", "yard"),
];
/// These are read with the weapons that they hold.
const BATTERIES: [&str; 2] = ["missile", "laser"];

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
        _ => stated.or(has("max_ufo_stored").then_some("yard")).or(has("radar_range").then_some("tower")),
    }
}

impl<'a> Reader<'a, '_> {
    pub(super) fn buildings(&mut self) -> Result<()> {
        let first = self.first_buildings();
        let is_first = |block: &Block| first.iter().flatten().any(|it| it.id == block.id);
        let is_battery = |block: &Block| block.body.text("type").is_some_and(|it| BATTERIES.contains(&it));
        let blocks = self.catalogue.all("building").chain(self.catalogue.all("installation"));
        let blocks: Vec<&Block> =
            blocks.filter(|block| kind(block).is_some() && (is_first(block) || !is_battery(block))).collect();
        let ids = distinct_ids(&blocks, building_id)?;
        match &first {
            Some(first) => {
                self.keep_only("buildings", &ids);
                let first: Vec<String> = first.iter().take(1000).map(|it| building_id(&it.id)).collect();
                self.set("economy.first_base", first, Origin::Derived("the campaign's `basetemplate`"));
            }
            None => self.assume(
                "The first base and any missing building are the preset's, as no `basetemplate` gives them.",
            ),
        }
        blocks.into_iter().zip(&ids).for_each(|(block, id)| self.building(block, id, &ids));
        Ok(())
    }

    fn building(&mut self, block: &'a Block, id: &str, all_ids: &[String]) {
        let key = |name: &str| format!("buildings.{id}.{name}");
        self.set(key("kind"), kind(block), Origin::Derived("the block's `type`"));
        let topic = self.provider(&block.id).map(|tech| plain_id(&tech.id)).unwrap_or_default();
        self.set_text(&key("topic"), &topic, Origin::Derived("the `tech` that provides it"));
        if block.kind == "installation" {
            for (name, path) in [("cost", "cost"), ("days", "buildtime"), ("capacity", "max_ufo_stored")] {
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
