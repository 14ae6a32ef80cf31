//! Keys of the player's plan.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{MAX_CREDITS, MAX_DAYS};
use crate::scenario::facts::prelude::*;

/// What the player spends on and researches. Dates follow from the money.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PlanConfig {
    /// By priority. The player saves up for the first that is wanted and has a place, and replaces what is lost.
    #[schemars(length(max = 500))]
    pub purchases: Vec<PurchaseConfig>,
    /// Topics by priority, with or without `rs_`. Each brings forward those on the way to it. After them comes
    /// victory, and then the rest, cheapest first.
    #[schemars(length(max = 2000))]
    pub research: Vec<String>,
    /// Ids from `fits`, best first. Each craft is given the best that is unlocked and suits its hangar.
    #[schemars(length(max = 100))]
    pub fits: Vec<String>,
    /// Credits that are never spent.
    #[schemars(range(min = 0, max = MAX_CREDITS), extend("facts" = [Unit("credits")]))]
    pub reserve: i64,
    /// Nothing is bought that would take the monthly bill past this share of the funding. Absent, there is no limit.
    #[schemars(range(min = 0, max = 100))]
    pub most_bill: Option<f64>,
    /// The soldiers who guard each base, beside its squad. A base with no soldiers falls unfought.
    /// Absent, every base is defended for nothing.
    #[schemars(range(max = 64))]
    pub garrison: Option<u32>,
    /// Credits to equip each soldier who is hired.
    #[schemars(range(min = 0, max = 1_000_000_000), extend("facts" = [Unit("credits")]))]
    pub soldier_gear: i64,
    /// Credits for the clips, grenades and new gear of each battle that is won.
    #[schemars(range(min = 0, max = 1_000_000_000), extend("facts" = [Unit("credits")]))]
    pub battle_supplies: i64,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct PurchaseConfig {
    /// "base", "squad", "tower", "laboratory", "yard", "interceptor", or an id from `buildings`.
    #[schemars(length(min = 1, max = 200))]
    pub buy: String,
    /// How many of them the player wants to have in all, the first base's included.
    #[schemars(range(max = 1000))]
    pub up_to: u32,
    /// Not before this day.
    #[serde(default)]
    #[schemars(range(max = MAX_DAYS))]
    pub from_day: u32,
    /// Not before this topic is done.
    #[serde(default)]
    #[schemars(length(max = 200))]
    pub after: String,
    /// Only while this many credits would be left. Until then it is passed over.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_CREDITS))]
    pub spare: i64,
}
