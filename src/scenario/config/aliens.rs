//! Keys for what the aliens do once a mission has begun.

use schemars::JsonSchema;
use serde::Deserialize;

use super::sky::hundred;
use super::{DayRange, Factor, MAX_ALIENS, MAX_CRAFT_SLOTS, MAX_CREDITS, MAX_HULL, MAX_INTEREST, Named};
use crate::scenario::facts::prelude::*;

/// Rules that belong to a kind of mission rather than to a category.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct MissionsConfig {
    /// The chance of a start from the ground, where a category allows one. XVI can raise it.
    #[schemars(range(min = 0, max = 1))]
    pub ground_start_chance: f64,
    /// The chance that a recon with a UFO stays in the air.
    #[schemars(range(min = 0, max = 1))]
    pub air_recon_chance: f64,
    /// The least and most days of a recon in the air.
    #[schemars(extend("facts" = [Unit("days")]))]
    pub air_recon_days: DayRange,
    /// The chance that a recon on the ground goes on to another site.
    #[schemars(range(min = 0, max = 0.9))]
    pub recon_again_chance: f64,
    /// The least and most days of a subversion.
    #[schemars(extend("facts" = [Unit("days")]))]
    pub subversion_days: DayRange,
    /// The least and most days that a crash site lasts.
    #[schemars(extend("facts" = [Unit("days")]))]
    pub crash_days: DayRange,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct UfoConfig {
    /// The overall interest from which it flies.
    #[serde(default)]
    #[schemars(range(max = MAX_INTEREST), extend("facts" = [Unit("interest"), Script("interestlevel")]))]
    pub unlock: u32,
    /// Degrees an hour.
    #[schemars(range(min = 0.1, max = 1000))]
    #[schemars(extend("facts" = [Unit("degrees an hour"), Script("param.speed"), Whole]))]
    pub speed: f64,
    /// The most aliens that it carries. 0 is no limit.
    #[schemars(range(max = MAX_ALIENS), extend("facts" = [Script("numteam")]))]
    pub crew: u32,
    /// Whether it never appears. It is still drawn, and the mission is then cancelled.
    #[serde(default)]
    #[schemars(extend("facts" = [Script("nogeoscape")]))]
    pub no_geoscape: bool,
    /// What a nation pays for it, give or take 15%.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_CREDITS), extend("facts" = [Unit("credits"), Script("price")]))]
    pub price: i64,
    /// The categories that it flies when `selector.choice` is "unlocked", and "subversion" if it flies those.
    #[serde(default)]
    #[schemars(length(max = 200), extend("facts" = [ModForAll, With(MissionTypes), ReadIf(UnlockedTypes)]))]
    pub flies: Vec<String>,
    /// The categories that it flies only with their `rare_ufo_chance`.
    #[serde(default)]
    #[schemars(length(max = 200), extend("facts" = [ReadIf(UnlockedTypes)]))]
    pub flies_rarely: Vec<String>,
    /// The damage that downs it. It is never repaired.
    #[serde(default = "hundred")]
    #[schemars(range(min = 1, max = MAX_HULL), extend("facts" = [Script("param.damage"), Absent(1.0)]))]
    pub hull: u32,
    /// Taken off every hit.
    #[serde(default)]
    #[schemars(range(max = MAX_HULL), extend("facts" = [Script("param.shield")]))]
    pub shield: u32,
    /// The chance of hitting it is divided by this percentage.
    #[serde(default = "hundred")]
    #[schemars(range(min = 1, max = 10_000), extend("facts" = [Unit("percent"), Script("param.ecm"), Absent(1.0)]))]
    pub ecm: u32,
    /// The chance of its own shots is multiplied by this percentage.
    #[serde(default = "hundred")]
    #[schemars(range(max = 10_000), extend("facts" = [Unit("percent"), Script("param.accuracy")]))]
    pub accuracy: u32,
    /// Its weapons in firing order, each by its id in `ammo`. It never runs out of shots.
    #[serde(default)]
    #[schemars(length(max = MAX_CRAFT_SLOTS), extend("facts" = [ModForAll]))]
    pub weapons: Vec<String>,
    /// Whether UFOs on intercept missions follow it while it is tracked.
    #[serde(default)]
    #[schemars(extend("facts" = [Script("leader")]))]
    pub leader: bool,
    /// Whether it may attack an installation, on an intercept mission.
    #[serde(default)]
    #[schemars(extend("facts" = [ModForAll, With(MissionTypes)]))]
    pub raids: bool,
}

/// How many aliens a mission holds. The number is cut to the UFO's crew and to the map's limit.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct AliensConfig {
    /// By the formula of 2012 and the current interest, or by `teams` and the interest at the mission's birth.
    pub model: AlienModel,
    /// The formula is max(minimum, base + floor(interest / interest_divisor) + a draw within the spread).
    #[schemars(range(max = MAX_ALIENS), extend("facts" = [ReadIf(AliensByFormula)]))]
    pub base: u32,
    /// The fewest aliens that the formula gives.
    #[schemars(range(min = 1, max = MAX_ALIENS), extend("facts" = [ReadIf(AliensByFormula)]))]
    pub minimum: u32,
    /// The interest that brings one more alien.
    #[schemars(range(min = 1, max = MAX_INTEREST), extend("facts" = [ReadIf(AliensByFormula)]))]
    pub interest_divisor: u32,
    /// The most that the draw adds or takes away.
    #[schemars(range(max = MAX_ALIENS), extend("facts" = [ReadIf(AliensByFormula)]))]
    pub spread: u32,
    /// Aliens added to every mission, after the cuts.
    #[schemars(range(min = -100, max = 100))]
    pub extra: i32,
    /// The battle maps: each group's share, and the range of their limits on aliens.
    #[schemars(length(max = 200), extend("facts" = [Derived("its battle maps")]))]
    pub maps: Vec<MapGroup>,
    /// The most aliens in an attack on the player's base.
    #[schemars(range(min = 1, max = MAX_ALIENS), extend("facts" = [Script("maxaliens")]))]
    pub base_defence_limit: u32,
    /// The most aliens in an alien base.
    #[schemars(range(min = 1, max = MAX_ALIENS), extend("facts" = [Script("maxaliens")]))]
    pub alien_base_limit: u32,
    /// Rows of [from interest, fewest aliens, most aliens], by rising interest. Rows with one interest are equally likely.
    #[serde(default)]
    #[schemars(extend("facts" = [ModForAll, With(TeamCounts), ReadIf(AliensByTeams)]))]
    pub teams: Named<Vec<TeamStep>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum AlienModel {
    Formula,
    Teams,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct MapGroup {
    /// The group's share of all maps.
    #[schemars(range(min = 0, max = 1))]
    pub share: f64,
    /// The lowest and highest limit.
    #[schemars(inner(range(min = 1, max = MAX_ALIENS)))]
    pub limits: [u8; 2],
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct TeamStep(
    #[schemars(range(max = MAX_INTEREST))] pub u32,
    #[schemars(range(max = MAX_ALIENS))] pub u32,
    #[schemars(range(max = MAX_ALIENS))] pub u32,
);

/// Alien bases launch nothing. They draw supply missions and spread XVI.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct AlienBasesConfig {
    /// A building mission born at this interest or above builds a base. Earlier ones are subversions.
    #[schemars(range(max = MAX_INTEREST))]
    #[schemars(extend("facts" = [
        Unit("interest"), Campaign("alienbaseinterest"), With(LevelKeys), Absent(200.0),
    ]))]
    pub from_interest: u32,
    /// The garrison's row of `aliens.teams`.
    #[schemars(extend("facts" = [ModForAll, With(TeamCounts)]))]
    pub team: String,
    /// What the nations' weekly search must wear down. It does so faster as supplies arrive.
    #[schemars(range(min = 0, max = 1_000_000_000))]
    #[schemars(extend("facts" = [Constant("initialStealthValue"), With(MoreConstants)]))]
    pub stealth: f64,
    /// Whether the nations search even for a player who never looks for bases.
    #[serde(default)]
    pub always_searched: bool,
    /// Interest changes for each base, every day or every cycle (`quirks.supply_interest_per_cycle`).
    #[serde(default)]
    pub interest_per_base: Named<Factor>,
    /// Interest changes when the player destroys a base.
    #[serde(default)]
    pub on_destroyed: Named<Factor>,
    /// Further changes if that was the last one.
    #[serde(default)]
    pub on_last_destroyed: Named<Factor>,
}

/// Which base is attacked. Its weight is (1 + knowledge) * (1 + per_xvi_level * its nation's XVI level).
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct BaseAttackConfig {
    /// Whether the target is drawn by weight, or evenly among the working bases.
    pub weighted: bool,
    /// The knowledge that the aliens gain of a base each time it attacks a UFO.
    #[schemars(range(min = 0, max = 1_000_000_000), extend("facts" = [ReadIf(WeightedTargets)]))]
    pub per_attack: f64,
    /// The knowledge gained for each half hour that a UFO flies within `near_range` of it.
    #[schemars(range(min = 0, max = 1_000_000_000), extend("facts" = [ReadIf(WeightedTargets)]))]
    pub per_flyby: f64,
    /// Degrees within which a flyby counts in full.
    #[schemars(range(min = 0, max = 180), extend("facts" = [Unit("degrees"), ReadIf(WeightedTargets)]))]
    pub near_range: f64,
    /// Degrees within which a flyby counts for a fifth.
    #[schemars(range(min = 0, max = 180), extend("facts" = [Unit("degrees"), ReadIf(WeightedTargets)]))]
    pub far_range: f64,
    /// The knowledge of a fully known base, which is the most there can be.
    #[schemars(range(min = 0, max = 1_000_000_000), extend("facts" = [ReadIf(WeightedTargets)]))]
    pub full_knowledge: f64,
    /// Whether a base that shoots a UFO down becomes fully known.
    #[schemars(extend("facts" = [ReadIf(WeightedTargets)]))]
    pub known_after_kill: bool,
    /// How much each level of XVI around a base adds to its weight.
    #[schemars(range(min = 0, max = 1000), extend("facts" = [ReadIf(WeightedTargets)]))]
    pub per_xvi_level: f64,
}

/// The alien infection.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct XviConfig {
    /// XVI starts at the first midnight with this overall interest.
    #[schemars(range(max = MAX_INTEREST), extend("facts" = [Unit("interest"), Script("rs_alien_xvi_event")]))]
    pub start_interest: u32,
    /// The missions that its start creates, by category.
    #[serde(default)]
    pub start_missions: Named<MissionCount>,
    /// Whether the nations' XVI levels are worked out. If not, they stay at 0.
    pub levels: bool,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct MissionCount(#[schemars(range(max = 100))] pub u32);

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Milestone {
    /// The overall interest that brings it.
    #[schemars(range(max = MAX_INTEREST))]
    pub interest: u32,
    /// What it is.
    #[schemars(length(max = 200))]
    pub label: String,
}
