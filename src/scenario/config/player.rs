//! Keys of the one player model. A player file holds these without the `player.` prefix.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{MAX_CREDITS, MAX_DAYS, MAX_STEP_SECONDS, MAX_WING, Named, PlanConfig};
use crate::globe::LatLon;
use crate::scenario::facts::prelude::*;

/// Who plays. In place of this table, `player = "expert"` names a preset or a file.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct PlayerConfig {
    /// The name shown in reports. The default is the file's name.
    #[schemars(length(max = 200))]
    pub name: String,
    /// What the player does, in a line.
    #[serde(default)]
    #[schemars(length(max = 1000))]
    pub description: String,
    /// Whether results should say that this player is a guess at how people play.
    pub assumed: bool,
    /// Whether one radar covers the whole globe, in place of those of the bases and towers.
    pub global_radar: bool,
    pub bases: BasesConfig,
    pub air: AirConfig,
    pub ground: GroundConfig,
    pub battle: BattleConfig,
    pub spoils: SpoilsConfig,
    #[serde(default)]
    pub plan: PlanConfig,
    /// Steps of [day, scientists wanted], by rising day. With none, nothing is researched.
    #[schemars(length(max = 100))]
    pub scientists: Vec<ScientistStep>,
}

/// Where the player builds, and how much. Each purchase waits for its turn in the `plan`, and for the credits.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct BasesConfig {
    /// The earliest day of each further base.
    #[schemars(length(max = 15), inner(range(max = MAX_DAYS)), extend("facts" = [Unit("days")]))]
    pub days: Vec<u32>,
    /// The most radar towers of each base. Past those that its place lists, only the `plan` buys any.
    #[schemars(range(max = 3))]
    pub towers: usize,
    /// The places of the bases, in order from the first.
    #[schemars(length(min = 1, max = 16))]
    pub places: Vec<PlaceConfig>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct PlaceConfig {
    pub at: LatLon,
    /// The places of its towers.
    #[serde(default)]
    #[schemars(length(max = 3))]
    pub towers: Vec<LatLon>,
}

/// How the player flies. A chance that is stated for a UFO type stands in for the flight and the fight against it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default)]
pub struct AirConfig {
    /// Degrees from its base within which an interceptor sets out. 0 is never.
    #[schemars(range(min = 0, max = 180), extend("facts" = [Unit("degrees")]))]
    pub reach: f64,
    /// What the interceptor that comes with each base carries, from `fits`.
    pub fit: String,
    /// Seconds in a flight step: 6 for one who slows the clock to 5 minutes a second, 24 at 20 minutes, 72 at an hour.
    #[schemars(range(min = 1, max = MAX_STEP_SECONDS), extend("facts" = [Unit("seconds")]))]
    pub step_seconds: u32,
    /// A UFO is left alone unless the chance of a kill is at least this. Above 0, so is one that cannot be caught.
    #[schemars(range(min = 0, max = 1))]
    pub least_kill: f64,
    /// A UFO is left alone if the chance of losing a craft is above this.
    #[schemars(range(min = 0, max = 1))]
    pub most_loss: f64,
    /// The most craft that are sent after one UFO together.
    #[schemars(range(min = 1, max = MAX_WING))]
    pub wing: usize,
    /// The share of its hull that a craft needs before it flies again.
    #[schemars(range(min = 0, max = 1))]
    pub least_hull: f64,
    /// A clip is bought only while there are this many credits for each that is missing.
    #[schemars(range(min = 0, max = MAX_CREDITS), extend("facts" = [Unit("credits")]))]
    pub clip_credits: i64,
    /// Whether an interceptor is sent to look for an alien base where a supply ship was seen to land.
    pub searches: bool,
    /// Stand-ins: the chance of shooting down each UFO type, and `others` for those not listed. 0 is left alone.
    /// Each base then has one interceptor for them that is only a timer, and a UFO is attacked once at most.
    #[schemars(extend("facts" = [ReadIf(KnownUfo)]))]
    pub kill: Named<KillChance>,
    /// Hours until such an interceptor strikes. It is free again after twice that.
    #[schemars(range(min = 0, max = 1000), extend("facts" = [Unit("hours"), ReadIf(StatedKills)]))]
    pub delay_hours: f64,
    /// The research points that bring better stated chances.
    #[schemars(range(max = 1_000_000_000), extend("facts" = [ReadIf(StatedKills)]))]
    pub upgrade_points: u32,
    /// Stand-ins: the chances from then on.
    #[schemars(extend("facts" = [ReadIf(KnownUfo)]))]
    pub upgraded_kill: Named<KillChance>,
}

impl Default for AirConfig {
    fn default() -> Self {
        Self {
            reach: 0.0,
            fit: "stock".into(),
            step_seconds: 72,
            least_kill: 0.0,
            most_loss: 1.0,
            wing: 1,
            least_hull: 1.0,
            clip_credits: 0,
            searches: false,
            kill: Named::new(),
            delay_hours: 0.0,
            upgrade_points: 0,
            upgraded_kill: Named::new(),
        }
    }
}

fn transport() -> String {
    "transport".into()
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct KillChance(#[schemars(range(min = 0, max = 1))] pub f64);

/// Squads go to visible sites: those that drain happiness first, then the oldest. A site gets one visit.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct GroundConfig {
    /// The chance that the player wants to go to a site.
    #[schemars(range(min = 0, max = 1))]
    pub respond: f64,
    /// The earliest day of each further squad. The second lives at the second base, and so on.
    #[schemars(length(max = 15), inner(range(max = MAX_DAYS)), extend("facts" = [Unit("days")]))]
    pub squad_days: Vec<u32>,
    /// The soldiers in a squad, which goes only when it is full.
    #[schemars(range(min = 1, max = 64))]
    pub squad_size: u32,
    /// Hours before a squad sets out.
    #[schemars(range(min = 0, max = 1000), extend("facts" = [Unit("hours")]))]
    pub delay_hours: f64,
    /// Whether the flight to the site and back takes time.
    pub travels: bool,
    /// A stand-in for the dropship's flights: its degrees an hour. It then has no radar, and is never shot down.
    #[schemars(range(min = 0.1, max = 1000), extend("facts" = [Unit("degrees an hour")]))]
    pub speed: Option<f64>,
    /// What each squad's dropship is and carries, from `fits`.
    #[serde(default = "transport")]
    pub fit: String,
    /// Whether sites are taken strictly in the order of their missions, whether they drain happiness or not.
    #[serde(default)]
    pub oldest_first: bool,
    /// Whether a squad goes again to a site where the last one failed.
    #[serde(default)]
    pub revisits: bool,
    /// Hours of rest after its return.
    #[schemars(range(min = 0, max = 10_000), extend("facts" = [Unit("hours")]))]
    pub rest_hours: f64,
    /// A stand-in for the craft's radar: the chance a day of finding an alien base, for each supply that it has had.
    #[schemars(range(min = 0, max = 1))]
    pub find_base_chance: Option<f64>,
}

/// How a ground battle goes.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct BattleConfig {
    /// Always won with no losses; a logistic curve; WarLight's kill rates; Risk's dice; or the game's auto-resolve.
    pub model: BattleModel,
    /// How often a lost battle is played again.
    #[schemars(range(max = 100))]
    pub replays: u32,
    /// The chance that each civilian survives a won battle.
    #[schemars(range(min = 0, max = 1))]
    pub saved: f64,
    /// Logistic: the aliens per soldier against which half of all tries are won.
    #[schemars(range(min = 0, max = 200), extend("facts" = [ReadIf(LogisticBattles)]))]
    pub strength: f64,
    /// Logistic: the strength that all research adds.
    #[schemars(range(min = 0, max = 200), extend("facts" = [ReadIf(LogisticBattles)]))]
    pub research_strength: f64,
    /// Logistic: how sharply the chance falls as aliens are added.
    #[schemars(range(min = 0, max = 100), extend("facts" = [ReadIf(LogisticBattles)]))]
    pub steepness: f64,
    /// Logistic: the chance that each soldier dies in a won battle.
    #[schemars(range(min = 0, max = 1), extend("facts" = [ReadIf(LogisticBattles)]))]
    pub deaths: f64,
    /// Logistic: the chance that each alien survives a lost battle. One always does.
    #[schemars(range(min = 0, max = 1), extend("facts" = [ReadIf(LogisticBattles)]))]
    pub alien_survival: f64,
    /// Kill rates: the chance that a soldier kills in a volley, with no research and with all of it.
    #[schemars(inner(range(min = 0, max = 1)), extend("facts" = [ReadIf(KillRateBattles)]))]
    pub soldier_kill_rate: [f64; 2],
    /// Kill rates: the chance that an alien kills in a volley.
    #[schemars(range(min = 0, max = 1), extend("facts" = [ReadIf(KillRateBattles)]))]
    pub alien_kill_rate: f64,
    /// Kill rates: the share of a volley that is rolled, the rest being its average.
    #[schemars(range(min = 0, max = 1), extend("facts" = [ReadIf(KillRateBattles)]))]
    pub luck: f64,
    /// Dice: the soldiers' [fighters, bombers, capital ships] with no research.
    #[schemars(inner(range(max = 3)), extend("facts" = [ReadIf(DiceBattles)]))]
    pub ships: [u8; 3],
    /// Dice: the soldiers' ships with all research.
    #[schemars(inner(range(max = 3)), extend("facts" = [ReadIf(DiceBattles)]))]
    pub researched_ships: [u8; 3],
    /// Dice: the aliens' ships.
    #[schemars(inner(range(max = 3)), extend("facts" = [ReadIf(DiceBattles)]))]
    pub alien_ships: [u8; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum BattleModel {
    Certain,
    Logistic,
    KillRate,
    Dice,
    Auto,
}

/// What a won battle brings.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct SpoilsConfig {
    /// Whether UFOs are recovered. The first of each type is stored, and the others are sold.
    pub recover_ufos: bool,
    /// The nation that a UFO is sold to.
    #[schemars(extend("facts" = [ReadIf(UfosAreSold)]))]
    pub buyer: Buyer,
    /// Credits from the rest of the loot. Absent, they follow from `loot` and `sold_share`.
    #[schemars(range(min = 0, max = MAX_CREDITS), extend("facts" = [Unit("credits")]))]
    pub other_sales: Option<i64>,
    /// The share of the aliens' gear that is sold, and not kept or used up.
    #[serde(default = "all")]
    #[schemars(range(min = 0, max = 1))]
    pub sold_share: f64,
    /// Further UFOs are stored for their parts while fewer than this many wait for the workshops.
    #[serde(default)]
    #[schemars(range(max = 1000))]
    pub keep_ufos: u32,
}

fn all() -> f64 {
    1.0
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Buyer {
    BestOffer,
    Unhappiest,
    Happiest,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct ScientistStep(
    #[schemars(range(max = MAX_DAYS))] pub u32,
    #[schemars(range(max = 10_000))] pub u32,
);
