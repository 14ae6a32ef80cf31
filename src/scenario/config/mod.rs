//! The keys of a scenario. These structs are the one definition of them: their doc comments, ranges and
//! facts become the schema, which checks every file and flag, and the comments of `scenario show`.
//!
//! A key that is added later needs a `#[serde(default)]` that keeps the old behaviour.

mod aliens;
mod auto_resolve;
mod economy;
mod plan;
mod player;
mod quirks;
mod sky;
mod spawning;
mod start;
mod world;
mod zones;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::facts::prelude::*;
use super::version::Version;
pub use aliens::*;
pub use auto_resolve::*;
pub use economy::*;
pub use plan::*;
pub use player::*;
pub use quirks::*;
pub use sky::*;
pub use spawning::*;
pub use start::*;
pub use world::*;
pub use zones::*;

/// The newest scenario format that this version reads, and the one that it writes.
pub const FORMAT: u64 = 1;
pub const MAX_INTEREST: u32 = 1_000_000_000;
pub const MAX_CREDITS: i64 = 1_000_000_000_000;
pub const MAX_MONTHS: u32 = 1200;
pub const MAX_DAYS: u32 = 30 * MAX_MONTHS;
pub const MAX_SLOTS: u32 = 10_000;
pub const MAX_RUNS: u64 = 1_000_000_000;
/// The most nations, categories or UFO types.
pub const MAX_NAMED: usize = 64;
pub const MAX_ALIENS: u32 = 200;

/// Things keyed by id, in declared order.
pub type Named<T> = IndexMap<String, T>;

/// A scenario of ufosim: the rules of a campaign, and who plays it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Config {
    /// The name shown in reports. The default is the file's name.
    #[schemars(length(max = 200), extend("facts" = [Player]))]
    pub name: String,
    /// What the scenario is, in a line.
    #[serde(default)]
    #[schemars(length(max = 1000), extend("facts" = [Player]))]
    pub description: String,
    /// A caution to print with every result.
    #[serde(default)]
    #[schemars(length(max = 1000), extend("facts" = [Player]))]
    pub caveat: String,
    /// The version of the game that it is for, which decides what a mod can change.
    #[serde(default)]
    #[schemars(extend("facts" = [Player]))]
    pub game_version: Version,
    /// How long a campaign may last, in months of 30 days.
    #[schemars(range(min = 1, max = MAX_MONTHS), extend("facts" = [Unit("months"), Player]))]
    pub months: u32,
    /// How many campaigns to play.
    #[schemars(range(min = 1, max = MAX_RUNS), extend("facts" = [Player]))]
    pub runs: u64,
    /// With a campaign's number, the seed decides all of its luck.
    #[schemars(range(min = 0, max = i64::MAX), extend("facts" = [Player]))]
    pub seed: u64,
    /// The level to play, from `difficulties`.
    #[schemars(extend("facts" = [Player]))]
    pub difficulty: String,
    /// What `check` and `tune` hold the scenario to, such as "total(ufos, 1..13) = 100".
    #[serde(default)]
    #[schemars(length(max = 100), extend("facts" = [Player]))]
    pub goals: Vec<String>,
    #[schemars(extend("facts" = [ModPerLevel]))]
    pub calendar: CalendarConfig,
    pub interest: InterestConfig,
    pub spawn: SpawnConfig,
    pub selector: SelectorConfig,
    pub quirks: Quirks,
    /// The kinds of mission. A new one reuses a `kind`, and needs some outcome to raise its interest.
    #[serde(default)]
    pub categories: Named<CategoryConfig>,
    pub missions: MissionsConfig,
    /// The UFO types.
    #[serde(default)]
    pub ufos: Named<UfoConfig>,
    pub aliens: AliensConfig,
    pub alien_bases: AlienBasesConfig,
    pub base_attack: BaseAttackConfig,
    pub xvi: XviConfig,
    /// Species, equipment and story events that wait for overall interest. Only `timeline` reads them.
    #[serde(default)]
    #[schemars(extend("facts" = [Derived("its teams, equipment and events")]))]
    pub milestones: Named<Milestone>,
    /// The nations that fund the player.
    pub nations: Named<NationConfig>,
    pub happiness: HappinessConfig,
    pub loss: LossConfig,
    pub budget: BudgetConfig,
    pub staff: StaffConfig,
    #[serde(default)]
    pub prices: PricesConfig,
    pub radar: RadarConfig,
    pub research: ResearchConfig,
    /// The research tree. With no topics, research is a count of points.
    #[serde(default)]
    #[schemars(extend("facts" = [ModForAll]))]
    pub topics: Named<TopicConfig>,
    #[serde(default)]
    pub economy: EconomyConfig,
    /// What the player can build.
    #[serde(default)]
    #[schemars(extend("facts" = [ModForAll]))]
    pub buildings: Named<BuildingConfig>,
    /// What a won battle brings home.
    #[serde(default)]
    #[schemars(extend("facts" = [Derived("its teams, equipment and items")]))]
    pub loot: Named<LootConfig>,
    /// What each UFO type yields when it is taken apart.
    #[serde(default)]
    #[schemars(extend("facts" = [ModForAll]))]
    pub salvage: Named<SalvageConfig>,
    /// The price of each part that a UFO yields. At 0 it cannot be sold.
    #[serde(default)]
    #[schemars(extend("facts" = [ModForAll]))]
    pub parts: Named<PartPrice>,
    /// How each craft is built in a workshop.
    #[serde(default)]
    #[schemars(extend("facts" = [ModForAll]))]
    pub recipes: Named<RecipeConfig>,
    #[serde(default)]
    pub air: FlightConfig,
    /// The player's craft, before any fit.
    #[serde(default)]
    pub craft: Named<CraftConfig>,
    /// The weapons of craft, UFOs and batteries.
    #[serde(default)]
    pub weapons: Named<PartConfig>,
    /// What each weapon fires.
    #[serde(default)]
    pub ammo: Named<AmmoConfig>,
    /// What goes in a craft's slots for electronics.
    #[serde(default)]
    pub electronics: Named<PartConfig>,
    /// What goes in a craft's one slot for armour.
    #[serde(default)]
    pub armour: Named<PartConfig>,
    /// Ways to arm a craft, for players and for `fight duel`.
    #[serde(default)]
    #[schemars(extend("facts" = [Player]))]
    pub fits: Named<FitConfig>,
    /// The weapons of SAM sites and of a base's batteries.
    #[serde(default)]
    pub batteries: Named<BatteryConfig>,
    #[serde(default)]
    pub auto_resolve: AutoResolveConfig,
    /// The aliens of auto-resolved battles.
    #[serde(default)]
    #[schemars(extend("facts" = [ModForAll]))]
    pub species: Named<SpeciesConfig>,
    /// For each of `aliens.teams`, rows of [from interest, species], by rising interest. Each alien is drawn from its row.
    #[serde(default)]
    #[schemars(extend("facts" = [ModForAll]))]
    pub lineups: Named<Vec<LineupStep>>,
    pub sites: SitesConfig,
    #[serde(default)]
    #[schemars(extend("facts" = [Derived("its masks")]))]
    pub zones: ZonesConfig,
    #[schemars(extend("facts" = [Player]))]
    pub player: PlayerConfig,
    #[schemars(extend("facts" = [Player]))]
    pub start: Option<StartConfig>,
}

impl Config {
    /// The one way to read it, since each kind of reader compiles every key anew.
    pub(super) fn from_values(
        values: &serde_json::Value,
    ) -> Result<Self, serde_path_to_error::Error<serde_json::Error>> {
        serde_path_to_error::deserialize(values)
    }
}

/// The date of day 0. Play starts at 06:00, and budgets fall on the first of each month.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct CalendarConfig {
    /// The year of day 0.
    #[schemars(range(max = 9999))]
    pub year: u32,
    /// Its day of the year, counted from 0. There are no leap days.
    #[schemars(range(max = 364))]
    pub day: u32,
}
