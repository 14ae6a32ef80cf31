//! The `aircraft` and `craftitem` blocks: craft, what they can carry, and what UFOs do carry.

use serde_json::{Value, json};

use super::ufos::{PREFIX, ufo_id};
use super::{Origin, Reader, plain_id};
use crate::error::{Error, Result};
use crate::game::catalogue::Catalogue;
use crate::game::script::{Block, Body};
use crate::game::warnings::short;
use crate::scenario::config::{MAX_CRAFT_SLOTS, MAX_PARTS, SlotSize};
use crate::scenario::tree;

const PREFIXES: [&str; 8] = [
    "craft_inter_",
    "craft_drop_",
    "craft_weapon_",
    "craft_ammo_",
    "craft_el_",
    "craft_shield_",
    "base_ammo_",
    "base_",
];

/// Each table of parts, with the `crafttype` of its blocks.
const TABLES: [(&str, &[&str]); 4] = [
    ("weapons", &["weapon", "base_missile", "base_laser"]),
    ("ammo", &["ammo", "base_ammo_missile", "base_ammo_laser"]),
    ("electronics", &["electronics"]),
    ("armour", &["shield"]),
];
const BATTERIES: [(&str, &str); 3] =
    [("sam", "base_missile"), ("missile", "base_missile"), ("laser", "base_laser")];

/// The scenario's id for a craft's or a part's id in scripts and saves.
pub fn part_id(script_id: &str) -> String {
    plain_id(PREFIXES.iter().find_map(|prefix| script_id.strip_prefix(prefix)).unwrap_or(script_id))
}

/// The blocks of a table of parts. One that takes no time to install, below 0, is only salvage.
pub fn parts<'a>(catalogue: &'a Catalogue, table: &str) -> impl Iterator<Item = &'a Block> {
    let types = TABLES.iter().find(|known| known.0 == table).map_or(&[][..], |known| known.1);
    catalogue.all("craftitem").filter(move |item| {
        item.body.text("crafttype").is_some_and(|kind| types.contains(&kind))
            && item.body.number("installationTime").is_none_or(|hours| hours >= 0.0)
    })
}

/// A craft's slots of one `type`. The game has room for only so many.
pub fn slots<'a>(craft: &'a Block, kind: &str) -> Vec<&'a Body> {
    craft.body.bodies("slot").filter(|slot| slot.text("type") == Some(kind)).take(MAX_CRAFT_SLOTS).collect()
}

impl<'a> Reader<'a, '_> {
    pub(super) fn sky(&mut self) -> Result<()> {
        if self.catalogue.all("craftitem").next().is_none() {
            self.assume("The scripts have no `craftitem`, so weapons, slots and unstated figures of craft are the preset's.");
            self.own_craft(false)?;
            self.unset_absent(|key| {
                key.starts_with("craft.") || key.starts_with("ufos.") && is_for_fights(key)
            });
            return Ok(());
        }
        for (table, _) in TABLES {
            self.parts(table)?;
        }
        self.own_craft(true)?;
        if self.catalogue.all("aircraft").all(|craft| craft.body.field("radar").is_none()) {
            // Before 2.5 the program held a craft's radar.
            self.unset_absent(|key| {
                key.starts_with("craft.") && (key.ends_with(".detect") || key.ends_with(".track"))
            });
        }
        self.ufo_weapons();
        self.batteries();
        self.trim_fits();
        Ok(())
    }

    /// Leaves to the preset those of some keys that the scripts leave out.
    fn unset_absent(&mut self, is_meant: impl Fn(&str) -> bool) {
        let base = self.base;
        self.reading.settings.retain(|setting| {
            let is_absent =
                matches!(&setting.origin, Origin::Script(block, path) if block.body.field(path).is_none());
            let has_preset =
                || setting.key.rsplit_once('.').is_some_and(|(table, _)| tree::get(base, table).is_some());
            !(is_absent && is_meant(&setting.key) && has_preset())
        });
    }

    /// The id of each block, which must be few enough and all different.
    fn with_ids(blocks: impl Iterator<Item = &'a Block>) -> Result<Vec<(String, &'a Block)>> {
        let mut named: Vec<(String, &Block)> = Vec::new();
        for block in blocks {
            if named.len() == MAX_PARTS {
                let error = Error::input(format!("this {} passes the limit of {MAX_PARTS}", block.kind));
                return Err(error.at(block.place()).help("keep fewer"));
            }
            let id = part_id(&block.id);
            if let Some((_, first)) = named.iter().find(|known| known.0 == id) {
                let message =
                    format!("`{}` and `{}` would both be called `{id}`", short(&first.id), short(&block.id));
                return Err(Error::input(message).at(block.place()).help("give one of them another id"));
            }
            named.push((id, block));
        }
        Ok(named)
    }

    fn parts(&mut self, table: &str) -> Result<()> {
        let stores = self.campaign.body.text("equipment").and_then(|id| self.catalogue.get("equipment", id));
        for (id, item) in Self::with_ids(parts(self.catalogue, table))? {
            let key = format!("{table}.{id}");
            if table == "ammo" {
                let is_its_weapon = |weapon: &&Block| item.body.text("craftweapon") == Some(&weapon.id);
                let Some(weapon) = parts(self.catalogue, "weapons").find(is_its_weapon) else {
                    let message = format!("{}: no weapon fires `{}`", item.place(), short(&item.id));
                    self.remarks.warn(message, "set its `craftweapon` to the id of a weapon");
                    continue;
                };
                self.set(format!("{key}.weapon"), part_id(&weapon.id), Origin::Derived("its `craftweapon`"));
            }
            self.fields(&key, item);
            self.unlocked_by(&key, item);
            if let Some(stores) = stores {
                let amounts = stores.body.lists("item").filter(|entry| entry.first() == Some(&item.id));
                let stock = amounts.filter_map(|entry| entry.get(1)?.parse::<f64>().ok()).last();
                let origin = Origin::Derived("the amount in the campaign's `equipment`");
                self.set_number(&format!("{key}.stock"), stock.unwrap_or(0.0).trunc(), origin);
            }
        }
        Ok(())
    }

    fn own_craft(&mut self, has_slots: bool) -> Result<()> {
        let is_own = |craft: &&Block| !craft.id.starts_with(PREFIX) && craft.body.text("type") != Some("ufo");
        for (id, craft) in Self::with_ids(self.catalogue.all("aircraft").filter(is_own))? {
            self.fields(&format!("craft.{id}"), craft);
            self.unlocked_by(&format!("craft.{id}"), craft);
            if let Some(size) = craft.body.number("size") {
                let write = |large: &Value| Some(if *large == true { "2" } else { "1" }.into());
                self.set(
                    format!("craft.{id}.large"),
                    size > 1.0,
                    Origin::Written(craft, &craft.body, "size", write),
                );
            }
            for kind in ["weapon", "electronics"].into_iter().filter(|_| has_slots) {
                let size = |slot: &&Body| {
                    slot.text("size").filter(|it| ["light", "medium"].contains(it)).unwrap_or("heavy").into()
                };
                let sizes: Vec<String> = slots(craft, kind).iter().map(size).collect();
                self.set(format!("craft.{id}.{kind}_slots"), sizes, Origin::Slots(craft, kind));
            }
        }
        Ok(())
    }

    /// A UFO's slot names the `tech` that provides its ammunition.
    fn ufo_weapons(&mut self) {
        for ufo in self.catalogue.all("aircraft").filter(|craft| craft.id.starts_with(PREFIX)) {
            let table = format!("ufos.{}", ufo_id(&ufo.id));
            if self.value(&format!("{table}.hull")).is_none() {
                continue;
            }
            let mut weapons = Vec::new();
            for slot in slots(ufo, "weapon").into_iter().filter(|slot| slot.field("contains").is_some()) {
                let tech = slot.text("ammo").and_then(|id| self.catalogue.get("tech", id));
                let ammo = tech.and_then(|tech| tech.body.text("provides")).map(part_id);
                match ammo.filter(|id| self.value(&format!("ammo.{id}.weapon")).is_some()) {
                    Some(id) => weapons.push(id),
                    None => self.remarks.warn(
                        format!(
                            "{}: this weapon of `{}` has no ammunition, so it never fires",
                            ufo.script.place(slot.span.start),
                            short(&ufo.id)
                        ),
                        "set the slot's `ammo` to a `tech` that provides some",
                    ),
                }
            }
            self.set(format!("{table}.weapons"), weapons, Origin::Slots(ufo, "weapon"));
        }
    }

    fn batteries(&mut self) {
        for (battery, kind) in BATTERIES {
            let weapons =
                parts(self.catalogue, "weapons").filter(|item| item.body.text("crafttype") == Some(kind));
            if let Some(id) = weapons.map(|item| part_id(&item.id)).find(|id| self.weapon_of(id).is_some()) {
                self.set(
                    format!("batteries.{battery}.weapon"),
                    id,
                    Origin::Derived("the first weapon of that `crafttype`"),
                );
            }
        }
    }

    /// What this game gives a key.
    fn value(&self, key: &str) -> Option<&Value> {
        self.reading.settings.iter().rfind(|setting| setting.key == key).map(|setting| &setting.value)
    }

    /// The weapon that an entry of a fit stands for, if this game has ammunition for it.
    fn weapon_of(&self, id: &str) -> Option<&str> {
        let is_ammo_for_it = |it: &&super::Setting| {
            it.key.starts_with("ammo.") && it.key.ends_with(".weapon") && it.value == id
        };
        let of_weapon = || self.reading.settings.iter().find(is_ammo_for_it).map(|setting| &setting.value);
        self.value(&format!("ammo.{id}.weapon")).or_else(of_weapon)?.as_str()
    }

    /// The preset's fits lose the parts that this game lacks, or has no slot for.
    fn trim_fits(&mut self) {
        for (name, fit) in self.base["fits"].as_object().into_iter().flatten() {
            for (table, kind) in [("weapons", "weapon"), ("electronics", "electronics")] {
                let slots =
                    self.value(&format!("craft.{}.{kind}_slots", fit["craft"].as_str().unwrap_or_default()));
                let Some(Ok(slots)) = slots.cloned().map(serde_json::from_value::<Vec<SlotSize>>) else {
                    continue;
                };
                let listed: Vec<&str> =
                    fit[table].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
                let size = |id: &str| {
                    let id = if table == "weapons" { self.weapon_of(id)? } else { id };
                    self.value(&format!("{table}.{id}.size"))?.as_u64().map(|size| size as u32)
                };
                let mut kept: Vec<(&str, u32)> =
                    listed.iter().filter_map(|id| Some((*id, size(id)?))).collect();
                while let Some(misfit) = SlotSize::first_misfit(&slots, kept.iter().map(|part| part.1)) {
                    kept.remove(misfit);
                }
                if kept.len() < listed.len() {
                    let kept: Vec<&str> = kept.iter().map(|part| part.0).collect();
                    self.remarks.warn(
                        format!("the fit `{name}` does not suit this game's craft, and keeps only these {table}: [{}]", kept.join(", ")),
                        "a part is gone, or no slot is large enough for it: set `fits` to what a player would carry",
                    );
                    self.set(
                        format!("fits.{name}.{table}"),
                        json!(kept),
                        Origin::Derived("what suits the craft"),
                    );
                }
            }
        }
    }
}

fn is_for_fights(key: &str) -> bool {
    [".hull", ".shield", ".ecm", ".accuracy", ".leader"].iter().any(|end| key.ends_with(end))
}

/// The keys of a slot that holds a scenario's `entry`: a size, or for a UFO its ammunition.
pub fn slot_keys(catalogue: &Catalogue, craft: &Block, entry: &str) -> Option<Vec<(&'static str, String)>> {
    if !craft.id.starts_with(PREFIX) {
        return Some(vec![("size", entry.into())]);
    }
    let ammo = || parts(catalogue, "ammo");
    let of_weapon =
        || ammo().find(|item| item.body.text("craftweapon").is_some_and(|id| part_id(id) == entry));
    let ammo = ammo().find(|item| part_id(&item.id) == entry).or_else(of_weapon)?;
    let tech = |id: &str| {
        catalogue.all("tech").find(|tech| tech.body.text("provides") == Some(id)).map(|tech| tech.id.clone())
    };
    Some(vec![("contains", tech(ammo.body.text("craftweapon")?)?), ("ammo", tech(&ammo.id)?)])
}
