//! Keys for a campaign that is already under way.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Amount, MAX_CREDITS, MAX_DAYS, MAX_INTEREST, Named, RadarRanges};
use crate::globe::LatLon;

/// The state to play on from, such as a savegame's. Without this table a campaign begins on day 0.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct StartConfig {
    /// The day, counted from the campaign's day 0. Its midnight has been played.
    #[schemars(range(max = MAX_DAYS))]
    pub day: u32,
    /// The hour of that day.
    #[serde(default)]
    #[schemars(range(min = 0, max = 24))]
    pub hour: f64,
    /// Overall interest.
    #[schemars(range(max = MAX_INTEREST))]
    pub interest: u32,
    /// The hours that count towards its next point.
    #[serde(default)]
    #[schemars(range(max = 1_000_000))]
    pub interest_hours: u32,
    /// The days that count towards the next cycle.
    #[serde(default)]
    #[schemars(range(max = MAX_DAYS))]
    pub cycle_days: u32,
    /// Whether XVI has started.
    #[serde(default)]
    pub xvi_started: bool,
    /// The player's credits.
    #[schemars(range(min = -1_000_000_000_000i64, max = MAX_CREDITS))]
    pub credits: i64,
    /// The research points done.
    #[serde(default)]
    #[schemars(range(max = 1_000_000_000))]
    pub research: u32,
    /// The topics that are done. The default is as many of the player's first as `research` pays for.
    #[schemars(length(max = 2000))]
    pub topics: Option<Vec<String>>,
    /// The topics that are open, whatever they need, with the points that are left of each.
    #[serde(default)]
    pub open_topics: Named<Amount>,
    /// The items and parts in store. Those that no topic or craft needs are left aside.
    #[serde(default)]
    pub items: Named<Amount>,
    /// For each of the player's yards, the days until it works.
    #[serde(default)]
    #[schemars(length(max = 48), inner(range(max = MAX_DAYS)))]
    pub yards: Vec<u32>,
    /// The UFOs in those yards.
    #[serde(default)]
    #[schemars(length(max = 1000))]
    pub stored_ufos: Vec<StartUfo>,
    /// Each category's interest. One that is not listed has none.
    #[serde(default)]
    pub interests: Named<StartInterest>,
    /// Each nation's state. One that is not listed is as on day 0.
    #[serde(default)]
    pub nations: Named<StartNation>,
    /// The soldiers, scientists, workers and pilots who are hired. The default is as on day 0.
    #[schemars(inner(range(max = 1_000_000)))]
    pub hired: Option<[u32; 4]>,
    /// Those who are not. The default is as on day 0.
    #[schemars(inner(range(max = 1_000_000)))]
    pub idle: Option<[u32; 4]>,
    /// The player's bases, which stand in for the first ones of the player's plan. The default is its first.
    #[schemars(length(max = 16))]
    pub bases: Option<Vec<StartPost>>,
    /// The player's squads: one at each base, from the first.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = 16))]
    pub squads: usize,
    /// The player's laboratories, unless the first base lists its buildings.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = 1000))]
    pub laboratories: usize,
    /// The player's radar towers.
    #[serde(default)]
    #[schemars(length(max = 48))]
    pub towers: Vec<StartPost>,
    /// The alien bases, oldest first.
    #[serde(default)]
    #[schemars(length(max = 1000))]
    pub alien_bases: Vec<StartAlienBase>,
    /// The missions, oldest first.
    #[serde(default)]
    #[schemars(length(max = 10_000))]
    pub missions: Vec<StartMission>,
}

fn one() -> usize {
    1
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct StartInterest(#[schemars(range(max = MAX_INTEREST))] pub u32);

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct StartNation {
    /// Its happiness.
    #[schemars(range(min = 0, max = 1))]
    pub happiness: f64,
    /// Its XVI level.
    #[serde(default)]
    #[schemars(range(max = 10_000))]
    pub xvi: u32,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct StartUfo {
    /// Its type.
    pub ufo: String,
    /// What is left of it. One that landed has 1.
    #[schemars(range(min = 0, max = 1))]
    pub condition: f64,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct StartBuilding {
    /// An id from `buildings`.
    pub id: String,
    /// The days until it is finished.
    #[serde(default)]
    #[schemars(range(max = MAX_DAYS))]
    pub days: u32,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct StartPost {
    pub at: LatLon,
    /// Its radar. The default is the scenario's.
    pub radar: Option<RadarRanges>,
    /// How well the aliens know it.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1_000_000_000))]
    pub knowledge: f64,
    /// The days until it works.
    #[serde(default)]
    #[schemars(range(max = MAX_DAYS))]
    pub days: u32,
    /// A base's buildings. The default is those of its bundle, with that bundle's craft.
    #[serde(default)]
    #[schemars(length(max = 100))]
    pub buildings: Vec<StartBuilding>,
    /// The craft of a base that lists its buildings.
    #[serde(default)]
    #[schemars(length(max = 100))]
    pub craft: Vec<String>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct StartAlienBase {
    pub at: LatLon,
    /// The supplies that it has had.
    #[serde(default)]
    #[schemars(range(max = 1_000_000))]
    pub supply: u32,
    /// The stealth that it has left. Below 0, the weekly search has uncovered it.
    #[schemars(range(min = -1, max = 1_000_000_000))]
    pub stealth: f64,
    /// Whether the player has found it.
    #[serde(default)]
    pub found: bool,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct StartMission {
    /// Its category.
    pub category: String,
    /// What it is doing.
    pub stage: Stage,
    /// Overall interest when it was created.
    #[schemars(range(max = MAX_INTEREST))]
    pub birth_interest: u32,
    /// Its UFO's type, if it has one.
    pub ufo: Option<String>,
    /// Where its UFO or site is. The default is a random point.
    pub at: Option<LatLon>,
    /// Where it is heading. The default is a random point.
    pub to: Option<LatLon>,
    /// The nation of its site. The default is the one with most land nearby.
    pub host: Option<String>,
    /// The days until its timer ends, in a stage that has one.
    #[serde(default)]
    #[schemars(range(min = 0, max = 100))]
    pub days_left: f64,
    /// Whether its UFO has ever been detected.
    #[serde(default)]
    pub detected: bool,
    /// Whether its UFO is being tracked.
    #[serde(default)]
    pub tracked: bool,
    /// Whether its UFO was shot down in that stage, and lies as a crash site.
    #[serde(default)]
    pub crashed: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    #[default]
    Waiting,
    Arriving,
    Patrolling,
    ToSite,
    Working,
    Leaving,
}
