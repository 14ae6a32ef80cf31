//! Keys for battles that the game decides by itself.

use schemars::JsonSchema;
use serde::Deserialize;

use super::MAX_INTEREST;
use crate::scenario::facts::prelude::*;

pub const MAX_HEALTH: u32 = 10_000;

/// Battles under `player.battle.model = "auto"`. Only numbers, health and the difficulty count.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default)]
pub struct AutoResolveConfig {
    /// The campaign's difficulty. Each point takes a tenth off the damage of a soldier's hit.
    #[schemars(range(min = -4, max = 4))]
    #[schemars(extend("facts" = [Derived("the campaign's `difficulty`, which also sets the pace of interest")]))]
    pub difficulty: i32,
    /// A recruit's full health: from the first number up to, but not including, the second.
    #[schemars(extend("facts" = [ModForAll]))]
    pub soldier_health: Health,
    /// A recruit's strength, likewise. The strong heal faster in a hospital.
    #[schemars(inner(range(max = 1000)))]
    #[schemars(extend("facts" = [ModForAll]))]
    pub soldier_strength: [u32; 2],
    /// A civilian's health, likewise.
    #[schemars(extend("facts" = [ModForAll]))]
    pub civilian_health: Health,
    /// The health that a soldier regains each midnight with no hospital, for each 100 of full health.
    #[schemars(range(min = 0, max = 1000))]
    #[schemars(extend("facts" = [Campaign("healingrate"), With(LevelKeys), Absent(1.0)]))]
    pub healing_rate: f64,
}

impl Default for AutoResolveConfig {
    fn default() -> Self {
        Self {
            difficulty: 0,
            soldier_health: Health([90, 110]),
            soldier_strength: [30, 40],
            civilian_health: Health([20, 30]),
            healing_rate: 2.0,
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Health(#[schemars(inner(range(min = 1, max = MAX_HEALTH)))] pub [u32; 2]);

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct SpeciesConfig {
    /// Its full health: from the first number up to, but not including, the second.
    pub health: Health,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct LineupStep(
    #[schemars(range(max = MAX_INTEREST))] pub u32,
    #[schemars(length(min = 1, max = 64))] pub Vec<String>,
);
