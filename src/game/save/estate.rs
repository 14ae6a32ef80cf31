//! What a savegame's player owns and knows: buildings, craft, stores, stored UFOs and research.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::xml::Element;
use crate::error::{Result, Warning};
use crate::game::reading::buildings::building_id;
use crate::game::reading::plain_id;
use crate::game::reading::sky::part_id;
use crate::game::reading::ufos::ufo_id;
use crate::scenario::Scenario;
use crate::scenario::config::{BuildingKind, MAX_AMOUNT, MAX_DAYS, Named};
use crate::scenario::needs::Holding;

/// Ids are a scenario's.
#[derive(Debug, Default, PartialEq)]
pub struct Estate {
    /// In the order of the save's bases.
    pub bases: Vec<Premises>,
    /// Each with the day number on which it is finished, if it is not yet.
    pub installations: Vec<(String, Option<u32>)>,
    pub finished_topics: Vec<String>,
    /// Each with its points left.
    pub open_topics: Vec<(String, f64)>,
    pub items: BTreeMap<String, u32>,
    /// Each with its condition.
    pub stored_ufos: Vec<(String, f64)>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Premises {
    /// As the installations.
    pub buildings: Vec<(String, Option<u32>)>,
    pub craft: Vec<String>,
}

impl Estate {
    pub(super) fn read(root: &Element) -> Result<Self> {
        let (mut estate, craft) = (Self::default(), root.all("aircraft/craft"));
        for base in root.all("bases/base").iter().take(100) {
            let index = base.count("idx")?;
            let at_home =
                craft.iter().filter(|craft| craft.count("homebase").is_ok_and(|home| home == index));
            let buildings = base.all("buildings/building").iter().map(building).collect::<Result<_>>()?;
            estate.bases.push(Premises {
                buildings,
                craft: at_home.map(|craft| part_id(craft.text("id"))).collect(),
            });
        }
        for item in root.all("bases/base/storage/item") {
            let held = estate.items.entry(plain_id(item.text("id"))).or_default();
            *held = held.saturating_add(item.count("num")?).min(MAX_AMOUNT);
        }
        for site in root.all("installations/installation") {
            let start = site.count("buildStart")?;
            estate.installations.push((
                building_id(site.text("templateid")),
                (site.text("status") == "construction").then_some(start),
            ));
        }
        for tech in root.all("research/tech") {
            match (plain_id(tech.text("id")), tech.text("statusResearch")) {
                (id, "finished") => estate.finished_topics.push(id),
                (id, _) if tech.flag("statusResearchable") => {
                    estate.open_topics.push((id, tech.number("time")?))
                }
                _ => {}
            }
        }
        for ufo in root.all("storedUFOs/UFO") {
            let condition = if ufo.has("condition") { ufo.number("condition")?.clamp(0.0, 1.0) } else { 1.0 };
            estate
                .stored_ufos
                .push((ufo_id(ufo.text(if ufo.has("id") { "id" } else { "ufoid" })), condition));
        }
        Ok(estate)
    }

    /// Adds all this to a `[start]` table that has its bases already. `today` is the save's day number.
    pub(super) fn describe(
        &self,
        start: &mut Value,
        today: u32,
        scenario: &Scenario,
        notes: &mut Vec<Warning>,
    ) {
        let (config, economy) = (scenario.config(), &scenario.rules().economy);
        let mut strangers = Strangers::default();
        let days_left = |id: &String, begun: Option<u32>| {
            let days = config.buildings.get(id).map_or(0, |building| building.days);
            begun.map_or(0, |begun| {
                begun.min(today).saturating_add(days).saturating_sub(today).clamp(1, MAX_DAYS)
            })
        };
        for (base, premises) in start["bases"].as_array_mut().into_iter().flatten().zip(&self.bases) {
            let buildings =
                premises.buildings.iter().filter(|it| strangers.is_known(&config.buildings, &it.0));
            let buildings: Vec<(&String, u32)> =
                buildings.take(100).map(|(id, begun)| (id, days_left(id, *begun))).collect();
            let wait =
                |kind| buildings.iter().filter(|it| config.buildings[it.0].kind == kind).map(|it| it.1).min();
            if base.get("radar").is_none() {
                base["days"] = json!(
                    [BuildingKind::Radar, BuildingKind::Command]
                        .map(wait)
                        .into_iter()
                        .flatten()
                        .max()
                        .unwrap_or(0)
                );
            }
            base["buildings"] =
                buildings.iter().map(|(id, days)| json!({ "id": id, "days": days })).collect();
            base["craft"] = premises
                .craft
                .iter()
                .filter(|id| strangers.is_known(&config.craft, id))
                .take(100)
                .cloned()
                .collect();
        }
        let is_yard = |id: &String| {
            config.buildings.get(id).map_or(id.contains("yard"), |it| it.kind == BuildingKind::Yard)
        };
        start["yards"] = self
            .installations
            .iter()
            .filter(|it| is_yard(&it.0))
            .take(48)
            .map(|(id, begun)| days_left(id, *begun))
            .collect();
        let ufos = self.stored_ufos.iter().filter(|it| strangers.is_known(&config.ufos, &it.0)).take(1000);
        start["stored_ufos"] =
            ufos.map(|(ufo, condition)| json!({ "ufo": ufo, "condition": condition })).collect();
        let is_used = |id: &&String| economy.finds.get(Holding::Item, id).is_some();
        start["items"] = self
            .items
            .iter()
            .filter(|it| is_used(&it.0))
            .map(|(id, amount)| (id.clone(), json!(amount)))
            .collect();
        if !config.topics.is_empty() {
            let day_zero = &scenario.rules().start.estate.standing;
            let is_news =
                |id: &&String| config.topics.get_index_of(*id).is_some_and(|at| !day_zero.is_done(at.into()));
            let done = self.finished_topics.iter().filter(|id| strangers.is_known(&config.topics, id));
            start["topics"] = done.filter(is_news).cloned().collect();
            let open = self.open_topics.iter().filter(|(id, left)| *left > 0.0 && is_news(&id));
            start["open_topics"] =
                open.map(|(id, left)| (id.clone(), json!((left.ceil() as u32).min(MAX_AMOUNT)))).collect();
        }
        notes.extend(strangers.warning());
    }
}

fn building(building: &Element) -> Result<(String, Option<u32>)> {
    let begun = building.child("buildingTimeStart").map_or(Ok(0), |date| date.count("day"))?;
    Ok((
        building_id(building.text("buildingType")),
        (building.text("buildingStatus") == "construction").then_some(begun),
    ))
}

/// The things in a save that its rules do not have.
#[derive(Default)]
struct Strangers(std::collections::BTreeSet<String>);

impl Strangers {
    /// Rules with no such table at all use their stand-ins, and miss nothing.
    fn is_known<T>(&mut self, table: &Named<T>, id: &str) -> bool {
        if !table.is_empty() && !table.contains_key(id) {
            self.0.insert(id.into());
        }
        table.contains_key(id)
    }

    fn warning(self) -> Option<Warning> {
        let names: Vec<&str> = self.0.iter().take(8).map(String::as_str).collect();
        let more = if self.0.len() > names.len() { " and more" } else { "" };
        let message =
            format!("The save's {}{more} are not in these rules, and are left out.", names.join(", "));
        (!names.is_empty()).then(|| {
            Warning::new(message, "Give the game and mod that it was played with, by --game and --mod.")
        })
    }
}
