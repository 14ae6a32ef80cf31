//! Keys for the parts of the economy: topics, buildings, loot, and what UFOs yield and craft take.
use schemars::JsonSchema;
use serde::Deserialize;

use super::{MAX_CREDITS, MAX_DAYS, MAX_INTEREST, Named};
use crate::scenario::facts::prelude::*;

pub const MAX_TOPICS: usize = 2000;
pub const MAX_POINTS: i64 = 1_000_000_000;
pub const MAX_AMOUNT: u32 = 1_000_000;

/// A topic opens once all of `needs` hold, or any of `needs_any`. With neither it is open.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct TopicConfig {
    /// The research that it takes, which the scripts call `time`. At 0 it is done as it opens, and below 0 never.
    #[schemars(range(min = -1_000_000_000i64, max = MAX_POINTS))]
    #[schemars(extend("facts" = [Unit("points"), Script("time")]))]
    pub points: i64,
    /// Each is "TOPIC", "not TOPIC", "ufo TYPE", "item ID", "body SPECIES", "captive SPECIES" or "captives", and
    /// all but the first two may end in a number. A topic that needs itself waits for `granted_at` or `opened_by`.
    #[schemars(length(max = 100))]
    pub needs: Vec<String>,
    /// Requirements of which one is enough.
    #[schemars(length(max = 100))]
    pub needs_any: Vec<String>,
    /// An item that other topics need, and that the player can buy or make once this one is done.
    #[schemars(length(max = 200), extend("facts" = [Code]))]
    pub makes: String,
    /// Whether finishing it wins the game.
    pub wins: bool,
    /// The overall interest at which it is done for nothing.
    #[schemars(range(max = MAX_INTEREST))]
    pub granted_at: Option<u32>,
    /// What opens it whatever it needs: an alien base being found or taken. The start of XVI even finishes it.
    #[schemars(extend("facts" = [Code]))]
    pub opened_by: Opener,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Opener {
    #[default]
    Nothing,
    BaseFound,
    BaseTaken,
    XviStart,
}

/// A building in a base or, for a tower, SAM site or yard, an installation outside one.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct BuildingConfig {
    /// What it is for.
    #[schemars(extend("facts" = [Code]))]
    pub kind: BuildingKind,
    /// Credits when it is ordered.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_CREDITS))]
    #[schemars(extend("facts" = [Unit("credits"), Script("fixcosts")]))]
    pub cost: i64,
    /// Days until it is finished.
    #[serde(default)]
    #[schemars(range(max = MAX_DAYS), extend("facts" = [Unit("days"), Script("build_time")]))]
    pub days: u32,
    /// Credits a month, once it is finished.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_CREDITS))]
    #[schemars(extend("facts" = [Unit("credits"), Script("varcosts")]))]
    pub upkeep: i64,
    /// The tiles of a base that it takes.
    #[serde(default)]
    #[schemars(range(max = 1000))]
    pub tiles: u32,
    /// The staff, craft, UFOs, weapons or antimatter that it holds.
    #[serde(default)]
    #[schemars(range(max = MAX_AMOUNT), extend("facts" = [Script("capacity")]))]
    pub capacity: u32,
    /// The most that one base may have. 0 is no limit.
    #[serde(default)]
    #[schemars(range(max = 1000), extend("facts" = [Script("max_count")]))]
    pub most: u32,
    /// The building without which it does not work.
    #[serde(default)]
    #[schemars(length(max = 200))]
    pub depends: String,
    /// The topic that unlocks it.
    #[serde(default)]
    #[schemars(length(max = 200), extend("facts" = [Code]))]
    pub topic: String,
    /// A radar's level. Each above 1 adds `economy.radar_per_level` to its ranges.
    #[serde(default)]
    #[schemars(range(min = 0, max = 100), extend("facts" = [Script("level")]))]
    pub level: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum BuildingKind {
    Entrance,
    Power,
    Command,
    Quarters,
    Storage,
    Laboratory,
    Workshop,
    SmallHangar,
    LargeHangar,
    Radar,
    AntimatterStore,
    MissileBattery,
    LaserBattery,
    Hospital,
    Containment,
    Other,
    Tower,
    SamSite,
    Yard,
}

impl BuildingKind {
    pub const COUNT: usize = Self::Yard as usize + 1;

    pub fn is_outside(self) -> bool {
        matches!(self, Self::Tower | Self::SamSite | Self::Yard)
    }
}

/// The rules of bases, workshops and the market that belong to no one building.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default)]
pub struct EconomyConfig {
    /// The buildings of the first base, which work at once.
    #[schemars(length(max = 1000), extend("facts" = [Derived("its base template")]))]
    pub first_base: Vec<String>,
    /// The craft that come with it. A further base gets the first small one, and a further squad the first large one.
    #[schemars(length(max = 64), extend("facts" = [ModPerLevel, With(FirstCraft)]))]
    pub first_craft: Vec<String>,
    /// The share of its price that a craft costs each month.
    #[schemars(range(min = 0, max = 100), extend("facts" = [ModPerLevel]))]
    pub craft_upkeep: f64,
    /// Credits a month for a base itself, from the day that it is founded. Its price is `loss.empty_base_cost`.
    #[schemars(range(min = 0, max = MAX_CREDITS))]
    #[schemars(extend("facts" = [Unit("credits"), Campaign("salary.base_upkeep"), Absent(20000.0)]))]
    pub base_upkeep: i64,
    /// The most bases that the player may have.
    #[schemars(range(min = 1, max = 16))]
    pub max_bases: usize,
    /// The tiles of a base.
    #[schemars(range(min = 1, max = 10_000))]
    pub base_tiles: u32,
    /// The tiles that rock takes in each base but the first.
    #[schemars(range(max = 10_000))]
    pub rock_tiles: u32,
    /// The towers, yards and SAM sites that each working command centre allows.
    #[schemars(range(max = 100))]
    pub installations_per_base: u32,
    /// The share of a base radar's ranges that each level above the first adds.
    #[schemars(range(min = 0, max = 10))]
    pub radar_per_level: f64,
    /// Scales the pace of the workshops.
    #[schemars(range(min = 0, max = 1000))]
    #[schemars(extend("facts" = [Campaign("producerate"), With(LevelKeys), Absent(1.0)]))]
    pub production_rate: f64,
    /// The share of its price for which an item sells.
    #[schemars(range(min = 0, max = 1))]
    pub sale_share: f64,
    /// Hours for a UFO to reach a yard.
    #[schemars(range(max = 10_000), extend("facts" = [Unit("hours")]))]
    pub delivery_hours: u32,
    /// The least and most that is left of a UFO that crashed.
    #[schemars(inner(range(min = 0, max = 1)))]
    pub wreck_condition: [f64; 2],
}

/// A scenario with no parts, in which nothing is limited and nothing waits.
impl Default for EconomyConfig {
    fn default() -> Self {
        Self {
            first_base: Vec::new(),
            first_craft: Vec::new(),
            craft_upkeep: 0.0,
            base_upkeep: 0,
            max_bases: 16,
            base_tiles: 10_000,
            rock_tiles: 0,
            installations_per_base: 100,
            radar_per_level: 0.0,
            production_rate: 1.0,
            sale_share: 1.0,
            delivery_hours: 0,
            wreck_condition: [1.0, 1.0],
        }
    }
}

/// What the aliens of some kinds of mission leave behind.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct LootConfig {
    /// The kinds of mission, and "alien_base" for a base's garrison.
    #[schemars(length(max = 20))]
    pub kinds: Vec<String>,
    /// By rising interest at the mission's birth.
    #[schemars(length(max = 200))]
    pub tiers: Vec<LootTier>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct LootTier {
    /// The interest from which it holds.
    #[schemars(range(max = MAX_INTEREST))]
    pub from: u32,
    /// What each alien's gear sells for.
    #[schemars(range(min = 0, max = 1_000_000_000))]
    pub credits: i64,
    /// That gear's price in the scripts. An import scales `credits` by a mod's change of it.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1_000_000_000))]
    #[expect(dead_code, reason = "an import reads it from the values")]
    pub listed: i64,
    /// Each species' share of the aliens.
    #[serde(default)]
    pub bodies: Named<PerAlien>,
    /// How many of each item that research needs an alien carries.
    #[serde(default)]
    pub items: Named<PerAlien>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct PerAlien(#[schemars(range(min = 0, max = 1000))] pub f64);

/// Taking a UFO of one type apart.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SalvageConfig {
    /// The topic that must be done first.
    #[schemars(length(max = 200), extend("facts" = [Code]))]
    pub topic: String,
    /// The hours that it takes ten workers.
    #[schemars(range(max = MAX_AMOUNT), extend("facts" = [Unit("hours"), Script("time")]))]
    pub hours: u32,
    /// What a landed UFO yields. A wreck yields that times its condition.
    pub parts: Named<Amount>,
    /// What a wreck yields of these parts, whatever its condition.
    pub crashed: Named<Amount>,
}

/// Building a craft, which also costs its price.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct RecipeConfig {
    /// The hours that it takes ten workers.
    #[schemars(range(max = MAX_AMOUNT), extend("facts" = [Unit("hours"), Script("producetime")]))]
    pub hours: u32,
    /// The parts that it uses up.
    pub parts: Named<Amount>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Amount(#[schemars(range(max = MAX_AMOUNT))] pub u32);

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct PartPrice(#[schemars(range(min = 0, max = 1_000_000_000))] pub i64);
