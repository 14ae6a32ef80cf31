//! What battles and UFOs yield, and what craft take.

use super::tree::{Finds, topic_named};
use crate::input::unknown;
use crate::scenario::config::{Amount, Config, LootConfig, MissionKind, Named, PerAlien};
use crate::scenario::needs::Holding;
use crate::scenario::presets;
use crate::scenario::rules::fault::{Fault, check_rising};
use crate::units::{Credits, FindId, TopicId};

const GARRISON: &str = "alien_base";
const KINDS: [(&str, MissionKind); 8] = [
    ("recon", MissionKind::Recon),
    ("harvest", MissionKind::Harvest),
    ("terror", MissionKind::Terror),
    ("base_attack", MissionKind::BaseAttack),
    ("building", MissionKind::Building),
    ("supply", MissionKind::Supply),
    ("xvi", MissionKind::Xvi),
    ("intercept", MissionKind::Intercept),
];

pub struct Tier {
    pub from: u32,
    /// For each alien.
    pub credits: Credits,
    /// What research needs of the aliens and their gear, with how many each alien brings.
    pub finds: Vec<(FindId, f32)>,
}

pub struct Loot {
    /// The kinds of mission that each table of tiers is for. `None` is an alien base's garrison.
    pub tables: Vec<(Vec<Option<MissionKind>>, Vec<Tier>)>,
}

impl Loot {
    pub(super) fn new(config: &Config, finds: &Finds) -> Result<Self, Fault> {
        let table = |(id, loot): (&String, &LootConfig)| {
            check_rising(&format!("loot.{id}.tiers"), "interest", loot.tiers.iter().map(|tier| tier.from))?;
            let kind = |name: &String| match KINDS.iter().find(|(known, _)| known == name) {
                Some(&(_, kind)) => Ok(Some(kind)),
                None if name == GARRISON => Ok(None),
                None => {
                    let known = KINDS.iter().map(|kind| kind.0).chain([GARRISON]);
                    Err(Fault::new(&format!("loot.{id}.kinds"), unknown("kind of mission", name, known)))
                }
            };
            let sought = |holding, amounts: &Named<PerAlien>| -> Vec<(FindId, f32)> {
                let amounts = amounts.iter().filter(|(_, amount)| amount.0 > 0.0);
                amounts.filter_map(|(id, amount)| Some((finds.get(holding, id)?, amount.0 as f32))).collect()
            };
            let tiers = loot.tiers.iter().map(|tier| Tier {
                from: tier.from,
                credits: Credits(tier.credits),
                finds: [sought(Holding::Body, &tier.bodies), sought(Holding::Item, &tier.items)].concat(),
            });
            Ok((loot.kinds.iter().map(kind).collect::<Result<_, _>>()?, tiers.collect()))
        };
        Ok(Self { tables: config.loot.iter().map(table).collect::<Result<_, _>>()? })
    }

    /// What the aliens of a mission born at `interest` leave.
    pub fn tier(&self, kind: Option<MissionKind>, interest: u32) -> Option<&Tier> {
        let (_, tiers) = self.tables.iter().find(|(kinds, _)| kinds.contains(&kind))?;
        tiers.iter().rfind(|tier| tier.from <= interest)
    }
}

pub struct Yield {
    pub part: FindId,
    landed: u32,
    /// `None` is a share by the wreck's condition.
    crashed: Option<u32>,
}

impl Yield {
    /// A UFO that landed has the condition 1. A share is rounded half up.
    pub fn amount(&self, condition: f32) -> u32 {
        match self.crashed {
            _ if condition >= 1.0 => self.landed,
            Some(amount) => amount,
            None => (self.landed as f32 * condition + 0.5) as u32,
        }
    }
}

/// Taking a UFO of one type apart.
pub struct Salvage {
    pub topic: Option<TopicId>,
    /// For ten workers.
    pub hours: u32,
    pub yields: Vec<Yield>,
}

impl Salvage {
    /// By UFO type.
    pub(super) fn all(config: &Config, finds: &mut Finds) -> Result<Vec<Option<Self>>, Fault> {
        let mut all: Vec<Option<Self>> = config.ufos.keys().map(|_| None).collect();
        for (id, keys) in &config.salvage {
            let key = format!("salvage.{id}");
            let Some(ufo) = index_or_stock(&config.ufos, "UFO type", id, &key)? else { continue };
            let yields = keys.parts.iter().map(|(part, amount)| Yield {
                part: finds.add(Holding::Item, part),
                landed: amount.0,
                crashed: keys.crashed.get(part).map(|amount| amount.0),
            });
            let topic = topic_named(config, &keys.topic, &format!("{key}.topic"))?;
            all[ufo] = Some(Self { topic, hours: keys.hours, yields: yields.collect() });
        }
        Ok(all)
    }
}

/// Building a craft.
#[derive(Clone, Debug)]
pub struct Recipe {
    /// For ten workers.
    pub hours: u32,
    pub parts: Vec<(FindId, u32)>,
}

impl Recipe {
    pub(super) fn new(hours: u32, parts: &Named<Amount>, finds: &mut Finds) -> Self {
        Self {
            hours,
            parts: parts.iter().map(|(id, amount)| (finds.add(Holding::Item, id), amount.0)).collect(),
        }
    }
}

/// The place of the `id` that `key` names. One of the stock game's that this scenario lacks is passed over.
pub fn index_or_stock<T>(named: &Named<T>, what: &str, id: &str, key: &str) -> Result<Option<usize>, Fault> {
    match named.get_index_of(id) {
        None if !id.is_empty() && !presets::is_stock_id(id) => {
            Err(Fault::new(key, unknown(what, id, named.keys().map(String::as_str))))
        }
        index => Ok(index),
    }
}
