//! Keys for the air war: craft, what they carry, and the rules of flight.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{DayRange, MAX_CREDITS};
use crate::scenario::facts::prelude::*;

/// The most slots of one kind on a craft or UFO, as in the game.
pub const MAX_CRAFT_SLOTS: usize = 8;
/// The longest step that the game takes.
pub const MAX_STEP_SECONDS: u32 = 1800;
/// The most entries in each table of craft, parts or fits.
pub const MAX_PARTS: usize = 250;
/// A part is light below the first size, and medium below the second.
const SIZE_CLASSES: [u32; 2] = [50, 100];
/// The most craft that a player sends after one UFO.
pub const MAX_WING: usize = 4;
pub const MAX_HULL: u32 = 1_000_000;

/// The rules of flight.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default)]
pub struct FlightConfig {
    /// Seconds in a flight step, whatever the player's habit. A craft fires once a step, so this decides fights.
    #[schemars(range(min = 1, max = MAX_STEP_SECONDS))]
    #[schemars(extend("facts" = [Unit("seconds"), Player]))]
    pub step_seconds: Option<u32>,
    /// The best chance that a shot can have.
    #[schemars(range(min = 0, max = 1))]
    pub best_chance: f64,
    /// Seconds of flight that a craft in its base takes on each second.
    #[schemars(range(min = 1, max = 10_000))]
    pub refuel_rate: u32,
    /// Degrees within which a UFO on an intercept mission goes after a craft.
    #[schemars(range(min = 0, max = 180))]
    #[schemars(extend("facts" = [Unit("degrees"), Constant("MAX_DETECTING_RANGE"), With(MoreConstants)]))]
    pub hunt_range: f64,
    /// The chance that an intercept mission attacks an installation, if its UFO `raids`.
    #[schemars(range(min = 0, max = 1))]
    #[schemars(extend("facts" = [Constant("TARGET_INS_PROBABILITY"), With(MoreConstants)]))]
    pub raid_chance: f64,
    /// The least and most days from its arrival there to the installation's end. Absent, its mission's timer decides.
    #[schemars(extend("facts" = [Unit("days")]))]
    pub raid_days: Option<DayRange>,
    /// A recruit's targeting: from the first number up to, but not including, the second.
    #[schemars(inner(range(max = 100)))]
    #[schemars(extend("facts" = [ModForAll]))]
    pub recruit_targeting: [u8; 2],
    /// A recruit's evading, likewise.
    #[schemars(inner(range(max = 100)))]
    #[schemars(extend("facts" = [ModForAll]))]
    pub recruit_evading: [u8; 2],
    /// The skill past which kills train a pilot no more.
    #[schemars(range(max = 100))]
    pub best_skill: u8,
    /// The stealth that a craft close to an alien base wears down in a step, for each supply that it has had.
    #[schemars(range(min = 0, max = 1000))]
    pub search_per_supply: f64,
    /// The least and most days that the crew of a downed dropship wait for rescue.
    #[schemars(extend("facts" = [Unit("days")]))]
    pub rescue_days: DayRange,
    /// The share of land on which the pilot of a downed dropship lives to be rescued.
    #[schemars(range(min = 0, max = 1))]
    pub soft_land_share: f64,
}

impl Default for FlightConfig {
    fn default() -> Self {
        Self {
            step_seconds: None,
            best_chance: 0.95,
            refuel_rate: 16,
            hunt_range: 25.0,
            raid_chance: 0.0,
            raid_days: None,
            recruit_targeting: [10, 16],
            recruit_evading: [10, 16],
            best_skill: 70,
            search_per_supply: 0.18,
            rescue_days: DayRange(7.0, 14.0),
            soft_land_share: 0.38,
        }
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct CraftConfig {
    /// The topic that unlocks it.
    #[serde(default)]
    #[schemars(length(max = 200), extend("facts" = [Code]))]
    pub topic: String,
    /// Degrees an hour, before fittings.
    #[schemars(range(min = 1, max = 1000))]
    #[schemars(extend("facts" = [Unit("degrees an hour"), Script("param.speed"), Absent(1.0)]))]
    pub speed: u32,
    /// Degrees that it can fly and come back from, at that speed.
    #[schemars(range(min = 1, max = 10_000))]
    #[schemars(extend("facts" = [Unit("degrees"), Script("param.range"), Absent(1.0)]))]
    pub range: u32,
    /// The damage that downs it.
    #[schemars(range(min = 1, max = MAX_HULL))]
    #[schemars(extend("facts" = [Script("param.damage"), Absent(1.0)]))]
    pub hull: u32,
    /// Taken off every hit.
    #[serde(default)]
    #[schemars(range(max = MAX_HULL))]
    #[schemars(extend("facts" = [Script("param.shield")]))]
    pub shield: u32,
    /// The chance of hitting it is divided by this percentage.
    #[serde(default = "hundred")]
    #[schemars(range(min = 1, max = 10_000))]
    #[schemars(extend("facts" = [Unit("percent"), Script("param.ecm"), Absent(1.0)]))]
    pub ecm: u32,
    /// The chance of its own shots is multiplied by this percentage.
    #[serde(default = "hundred")]
    #[schemars(range(max = 10_000))]
    #[schemars(extend("facts" = [Unit("percent"), Script("param.accuracy")]))]
    pub accuracy: u32,
    /// The size of each weapon slot.
    #[serde(default)]
    #[schemars(length(max = MAX_CRAFT_SLOTS))]
    #[schemars(extend("facts" = [ModForAll]))]
    pub weapon_slots: Vec<SlotSize>,
    /// The size of each slot for electronics. Every craft also has one for armour.
    #[serde(default)]
    #[schemars(length(max = MAX_CRAFT_SLOTS))]
    #[schemars(extend("facts" = [ModForAll]))]
    pub electronics_slots: Vec<SlotSize>,
    /// Degrees within which its radar finds UFOs.
    #[serde(default)]
    #[schemars(range(min = 0, max = 180))]
    #[schemars(extend("facts" = [Unit("degrees"), Script("radar.range"), Whole]))]
    pub detect: f64,
    /// Degrees within which its radar keeps track of them.
    #[serde(default)]
    #[schemars(range(min = 0, max = 180))]
    #[schemars(extend("facts" = [Unit("degrees"), Script("radar.trackingrange"), Whole]))]
    pub track: f64,
    /// The chance in each step that its radar finds a UFO in range.
    #[serde(default = "certain")]
    #[schemars(range(min = 0, max = 1))]
    #[schemars(extend("facts" = [Script("radar.detectionprobability"), Absent(1.0)]))]
    pub detect_chance: f64,
    /// The soldiers that it carries.
    #[serde(default)]
    #[schemars(range(max = 64))]
    #[schemars(extend("facts" = [Script("numteam")]))]
    pub soldiers: u32,
    /// Whether it needs a large hangar.
    #[serde(default)]
    #[schemars(extend("facts" = [ModForAll]))]
    pub large: bool,
    /// The antimatter in a full tank.
    #[serde(default)]
    #[schemars(range(max = 1_000_000))]
    #[schemars(extend("facts" = [Script("param.antimatter")]))]
    pub antimatter: u32,
    /// Credits to buy or build it, unarmed.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_CREDITS))]
    #[schemars(extend("facts" = [Unit("credits"), Script("price")]))]
    pub price: i64,
}

pub(super) fn hundred() -> u32 {
    100
}

fn certain() -> f64 {
    1.0
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SlotSize {
    Light,
    Medium,
    Heavy,
}

impl SlotSize {
    /// The smallest slot that holds a part of this `size`.
    pub fn holding(size: u32) -> Self {
        [Self::Light, Self::Medium, Self::Heavy][SIZE_CLASSES.partition_point(|&class| class <= size)]
    }

    /// The first of `sizes` for which no slot is left, when the largest parts choose first.
    pub fn first_misfit(slots: &[Self], sizes: impl Iterator<Item = u32>) -> Option<usize> {
        let mut slots = slots.to_vec();
        slots.sort_unstable();
        let mut parts: Vec<(usize, Self)> = sizes.map(Self::holding).enumerate().collect();
        parts.sort_by_key(|part| std::cmp::Reverse(part.1));
        parts.into_iter().find(|part| slots.pop().is_none_or(|slot| slot < part.1)).map(|part| part.0)
    }

    pub fn word(self) -> &'static str {
        ["light", "medium", "heavy"][self as usize]
    }
}

/// A weapon or fitting. A change above 2 in size is added to the craft's figure, and any other but 0 multiplies it.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PartConfig {
    /// The topic that unlocks it.
    #[serde(default)]
    #[schemars(length(max = 200), extend("facts" = [Code]))]
    pub topic: String,
    /// Under 50 it fits any slot, under 100 a medium one, and else only a heavy one.
    #[schemars(range(max = 1_000_000))]
    #[schemars(extend("facts" = [Script("size")]))]
    pub size: u32,
    /// Credits to buy or build it.
    #[schemars(range(min = 0, max = MAX_CREDITS))]
    #[schemars(extend("facts" = [Unit("credits"), Script("price")]))]
    pub price: i64,
    /// Hours to install it.
    #[schemars(range(max = 10_000))]
    #[schemars(extend("facts" = [Unit("hours"), Script("installationTime")]))]
    pub hours: u32,
    /// How many the first base starts with, those on its craft included.
    #[schemars(range(max = 1_000_000))]
    #[schemars(extend("facts" = [Derived("the campaign's `equipment`")]))]
    pub stock: u32,
    /// Its change to the craft's speed.
    #[schemars(range(min = -1000, max = 1000))]
    #[schemars(extend("facts" = [Script("speed")]))]
    pub speed: f64,
    /// Its change to the craft's hull.
    #[schemars(range(min = -1_000_000, max = 1_000_000))]
    #[schemars(extend("facts" = [Script("damage")]))]
    pub hull: f64,
    /// Its change to the craft's shield.
    #[schemars(range(min = -1_000_000, max = 1_000_000))]
    #[schemars(extend("facts" = [Script("shield")]))]
    pub shield: f64,
    /// Its change to the craft's ECM.
    #[schemars(range(min = -10_000, max = 10_000))]
    #[schemars(extend("facts" = [Script("ecm")]))]
    pub ecm: f64,
    /// Its change to the craft's accuracy.
    #[schemars(range(min = -10_000, max = 10_000))]
    #[schemars(extend("facts" = [Script("accuracy")]))]
    pub accuracy: f64,
    /// Its change to the seconds of flight in the craft's tank.
    #[schemars(range(min = -1_000_000, max = 1_000_000))]
    #[schemars(extend("facts" = [Script("fuelsize")]))]
    pub fuel: f64,
}

/// The figures of a shot belong to its ammunition.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct AmmoConfig {
    /// The topic that unlocks it.
    #[serde(default)]
    #[schemars(length(max = 200), extend("facts" = [Code]))]
    pub topic: String,
    /// The weapon that fires it.
    pub weapon: String,
    /// The shots in a clip. A craft carries one clip for each weapon.
    #[schemars(range(min = 1, max = 100_000))]
    #[schemars(extend("facts" = [Script("ammo")]))]
    pub shots: u32,
    /// What a hit takes off the hull, less the target's shield.
    #[schemars(range(min = 0, max = MAX_HULL))]
    #[schemars(extend("facts" = [Script("wdamage")]))]
    pub damage: f64,
    /// The chance of a hit, before the craft's accuracy, the target's ECM and the pilots.
    #[schemars(range(min = 0, max = 100))]
    #[schemars(extend("facts" = [Script("accuracy")]))]
    pub accuracy: f64,
    /// Degrees within which it is fired.
    #[schemars(range(min = 0, max = 90))]
    #[schemars(extend("facts" = [Unit("degrees"), Script("wrange")]))]
    pub range: f64,
    /// Degrees an hour at which a shot flies.
    #[schemars(range(min = 0.1, max = 1_000_000))]
    #[schemars(extend("facts" = [Unit("degrees an hour"), Script("wspeed")]))]
    pub speed: f64,
    /// Seconds between shots. A reload takes twice as long.
    #[schemars(range(max = 1_000_000))]
    #[schemars(extend("facts" = [Unit("seconds"), Script("delay")]))]
    pub delay: u32,
    /// Credits for a clip.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_CREDITS))]
    #[schemars(extend("facts" = [Unit("credits"), Script("price")]))]
    pub price: i64,
    /// Whether clips cost nothing and never run out in the base.
    #[serde(default)]
    #[schemars(extend("facts" = [Script("virtual")]))]
    pub free: bool,
    /// The clips that the first base starts with, those on its craft included.
    #[serde(default)]
    #[schemars(range(max = 1_000_000))]
    #[schemars(extend("facts" = [Derived("the campaign's `equipment`")]))]
    pub stock: u32,
}

/// What a craft carries.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct FitConfig {
    /// The craft that it is meant for. A player needs that, but `fight duel` can try a fit on any craft.
    pub craft: String,
    /// Weapons in firing order, each by its ammunition. A weapon's own id stands for its first ammunition.
    #[schemars(length(max = MAX_CRAFT_SLOTS))]
    pub weapons: Vec<String>,
    /// Ids from `electronics`.
    #[schemars(length(max = MAX_CRAFT_SLOTS))]
    pub electronics: Vec<String>,
    /// An id from `armour`, or nothing.
    pub armour: String,
}

/// A weapon on the ground. It reloads for nothing, and is never fired on.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct BatteryConfig {
    /// The weapon, or its ammunition.
    pub weapon: String,
    /// How many times as much a UFO learns of the place while this aims at it.
    #[serde(default = "certain")]
    #[schemars(range(min = 1, max = 1_000_000))]
    pub exposure: f64,
}
