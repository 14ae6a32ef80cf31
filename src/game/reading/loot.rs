//! What the aliens of each kind of mission leave behind, from their teams and equipment.

use std::collections::{BTreeSet, HashSet};

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::{Origin, Reader, json_number, plain_id};
use crate::game::script::{Block, Body};
use crate::scenario::config::MAX_INTEREST;
use crate::scenario::needs::Need;

/// Each of the scripts' categories, with the kind of mission that it stands for.
const KINDS: [(&str, &str); 9] = [
    ("recon", "recon"),
    ("building", "building"),
    ("supply", "supply"),
    ("terror", "terror"),
    ("harvest", "harvest"),
    ("xvi", "xvi"),
    ("baseattack", "base_attack"),
    ("intercept", "intercept"),
    ("alienbase", "alien_base"),
];
/// The clips that come with a weapon. An `equipment` block only says which clip it takes.
const CLIPS: f64 = 2.0;
/// What gear sells for, as a share of its listed price, where the preset has no measurement to go by.
const USUAL_YIELD: f64 = 0.9;
const MAX_TIERS: usize = 200;
/// Of teams, of their groups and of kits.
const MAX_BLOCKS: usize = 200;

/// What one alien is and carries, on average.
#[derive(Default)]
struct Haul {
    listed: f64,
    bodies: IndexMap<String, f64>,
    items: IndexMap<String, f64>,
}

/// The first and last interest at which a group or kit is used.
fn range(body: &Body) -> [u32; 2] {
    ["mininterest", "maxinterest"].map(|key| (body.number(key).unwrap_or(0.0) as u32).min(MAX_INTEREST - 1))
}

fn covers(body: &Body, interest: u32) -> bool {
    let [first, last] = range(body);
    (first..=last).contains(&interest)
}

impl<'a> Reader<'a, '_> {
    pub(super) fn loot(&mut self) {
        let wanted = self.researched_items();
        let mut tables: Vec<(Vec<&str>, Vec<Value>)> = Vec::new();
        for (category, kind) in KINDS {
            let tiers = self.tiers(category, kind, &wanted);
            match tables.iter_mut().find(|table| table.1 == tiers) {
                _ if tiers.is_empty() => {}
                Some(table) => table.0.push(kind),
                None => tables.push((vec![kind], tiers)),
            }
        }
        if tables.is_empty() || self.catalogue.all("item").next().is_none() {
            return self.assume("Loot is the preset's, as the scripts lack the aliens' teams or items.");
        }
        self.keep_only("loot", &tables.iter().map(|table| table.0[0].into()).collect::<Vec<_>>());
        for (kinds, tiers) in tables {
            let how = Origin::Derived("worked out from the `alienteam`, `equipment` and `item` blocks");
            self.set(format!("loot.{}.tiers", kinds[0]), tiers, how.clone());
            self.set(format!("loot.{}.kinds", kinds[0]), kinds, how);
        }
        let robots = self.catalogue.all("team").filter(|race| race.body.flag("robot") == Some(true));
        let robots: Vec<String> = robots.take(MAX_BLOCKS).map(|race| plain_id(&race.id)).collect();
        self.set("research.robots", robots, Origin::Derived("the `team` blocks that are robots"));
    }

    /// The items that some topic needs.
    fn researched_items(&self) -> HashSet<String> {
        let lists = self.reading.settings.iter().filter(|setting| setting.key.starts_with("topics."));
        let needs = lists.filter_map(|setting| setting.value.as_array()).flatten().filter_map(Value::as_str);
        needs.filter_map(Need::item).collect()
    }

    fn tiers(&self, category: &str, kind: &str, wanted: &HashSet<String>) -> Vec<Value> {
        let teams = self
            .catalogue
            .all("alienteam")
            .filter(|team| team.body.list("category").any(|it| it == category));
        let groups = teams.flat_map(|team| team.body.bodies("teaminterest").map(move |group| (team, group)));
        let groups: Vec<(&Body, Vec<&Block>)> =
            groups.take(MAX_BLOCKS).map(|(team, group)| (group, self.kits(team))).collect();
        let ranges = groups.iter().flat_map(|(group, kits)| kits.iter().map(|kit| &kit.body).chain([*group]));
        let mut starts: BTreeSet<u32> =
            ranges.map(range).flat_map(|[first, last]| [first, last + 1]).collect();
        starts.pop_last();
        let mut tiers: Vec<Value> = Vec::new();
        for from in starts.into_iter().take(MAX_TIERS) {
            let in_force: Vec<_> = groups.iter().filter(|(group, _)| covers(group, from)).collect();
            let mut haul = Haul::default();
            for (group, kits) in &in_force {
                let kits: Vec<&Block> = kits.iter().copied().filter(|kit| covers(&kit.body, from)).collect();
                self.add_group(&mut haul, group, &kits, 1.0 / in_force.len() as f64);
            }
            haul.items.retain(|id, amount| *amount > 0.0 && wanted.contains(id));
            let listed = haul.listed.round().clamp(0.0, 1e8);
            let shares = |amounts: IndexMap<String, f64>| -> Value {
                let rounded =
                    |amount: f64| json_number(((amount * 100.0).round() / 100.0).clamp(0.01, 1000.0));
                amounts.into_iter().map(|(id, amount)| (id, rounded(amount))).collect()
            };
            let credits = (listed * self.measured_yield(kind, from)).round().min(1e9);
            let tier = json!({
                "from": from, "credits": credits as i64, "listed": listed as i64,
                "bodies": shares(haul.bodies), "items": shares(haul.items),
            });
            let is_like =
                |last: &Value| ["credits", "bodies", "items"].iter().all(|key| last[key] == tier[key]);
            if !tiers.last().is_some_and(is_like) {
                tiers.push(tier);
            }
        }
        tiers
    }

    fn kits(&self, team: &Block) -> Vec<&'a Block> {
        let is_its = |kit: &&Block| team.body.list("equipment").any(|prefix| kit.id.starts_with(prefix));
        self.catalogue.all("equipment").filter(is_its).take(MAX_BLOCKS).collect()
    }

    /// Each alien is drawn evenly from its group's list, and an amount in a kit is a percentage for each.
    fn add_group(&self, haul: &mut Haul, group: &Body, kits: &[&Block], weight: f64) {
        let races: Vec<&str> =
            group.list("team").take(MAX_BLOCKS).map(|it| it.split('/').next().unwrap_or(it)).collect();
        let share = weight / races.len() as f64;
        races.iter().for_each(|race| *haul.bodies.entry(plain_id(race)).or_default() += share);
        let [armed, armoured] = ["weapons", "armour"].map(|ability| {
            let lacks = |race: &&&str| {
                self.catalogue.get("team", race).is_some_and(|it| it.body.flag(ability) == Some(false))
            };
            share * (races.len() - races.iter().filter(lacks).count()) as f64 / kits.len() as f64
        });
        for kit in kits {
            let mut weapons = 0.0;
            for entry in kit.body.lists("item").take(MAX_BLOCKS) {
                let [id, percent] = entry else { continue };
                let (item, each) = (self.item(id), percent.parse::<u16>().map_or(0.0, f64::from) / 100.0);
                let amount = match item.and_then(|item| item.body.text("type")) {
                    Some("ammo") => weapons * CLIPS,
                    Some("armour") => armoured * each,
                    _ => {
                        weapons = armed * each;
                        weapons
                    }
                };
                haul.listed += amount * item.and_then(|item| item.body.number("price")).unwrap_or(0.0);
                *haul.items.entry(plain_id(id)).or_default() += amount;
            }
        }
    }

    /// Not all that is listed is carried. The preset has what the stock gear was measured to sell for.
    fn measured_yield(&self, kind: &str, interest: u32) -> f64 {
        let mut tables = self.base["loot"].as_object().into_iter().flat_map(|tables| tables.values());
        let table =
            tables.find(|table| table["kinds"].as_array().is_some_and(|kinds| kinds.contains(&kind.into())));
        let tiers = table.and_then(|table| table["tiers"].as_array()).into_iter().flatten();
        let tier = tiers.take_while(|tier| tier["from"].as_u64() <= Some(interest.into())).last();
        let measured = tier.and_then(|tier| {
            Some(tier["credits"].as_f64()? / tier["listed"].as_f64().filter(|&it| it > 0.0)?)
        });
        measured.unwrap_or(USUAL_YIELD)
    }
}
