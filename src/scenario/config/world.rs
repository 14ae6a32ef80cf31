//! Keys for the human side: nations, money, radar and research.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{MAX_CREDITS, MAX_DAYS};
use crate::globe::LatLon;
use crate::scenario::facts::prelude::*;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct NationConfig {
    /// The name shown in reports. The default is its id.
    #[serde(default)]
    #[schemars(length(max = 200), extend("facts" = [ModForAll]))]
    pub name: String,
    /// Its happiness on day 0.
    #[serde(default = "half")]
    #[schemars(range(min = 0, max = 1), extend("facts" = [Script("happiness"), ReadIf(FromDayZero)]))]
    pub happiness: f64,
    /// Credits a month, at happiness 1.
    #[schemars(range(min = 0, max = MAX_CREDITS), extend("facts" = [Unit("credits"), Script("funding")]))]
    pub funding: i64,
    /// Soldiers a month, at happiness 1.
    #[serde(default)]
    #[schemars(range(max = 10_000), extend("facts" = [Script("soldiers")]))]
    pub soldiers: u32,
    /// Scientists a month, at happiness 1.
    #[serde(default)]
    #[schemars(range(max = 10_000), extend("facts" = [Script("scientists")]))]
    pub scientists: u32,
    /// Workers a month, at happiness 1.
    #[serde(default)]
    #[schemars(range(max = 10_000), extend("facts" = [Script("workers")]))]
    pub workers: u32,
    /// Pilots a month, at happiness 1.
    #[serde(default)]
    #[schemars(range(max = 10_000), extend("facts" = [Script("pilots")]))]
    pub pilots: u32,
    /// The weights of urban, suburban, village, rural and empty land, for crash sites. The default is `sites.population`.
    #[schemars(inner(range(min = 0, max = 1_000_000)), extend("facts" = [Derived("its masks")]))]
    pub population: Option<[f64; 5]>,
    /// Boxes of [south-west corner, north-east corner]. It takes over the site cells whose middle is in one.
    #[serde(default)]
    #[schemars(length(max = 1000))]
    pub regions: Vec<[LatLon; 2]>,
}

fn half() -> f64 {
    0.5
}

/// All that changes a nation's happiness, which runs from 0 to 1 and never recovers by itself.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct HappinessConfig {
    /// The host's change at each midnight, for each mission at work on its ground.
    #[schemars(range(min = -1, max = 0), extend("facts" = [Constant("HAPPINESS_ALIEN_MISSION_LOSS")]))]
    pub drain: f64,
    /// The host's change when a subversion runs to its end.
    #[schemars(range(min = -1, max = 0), extend("facts" = [Constant("HAPPINESS_SUBVERSION_LOSS")]))]
    pub subversion: f64,
    /// The buyer's change when a UFO is sold.
    #[schemars(range(min = -1, max = 1))]
    #[schemars(extend("facts" = [Constant("HAPPINESS_UFO_SALE_GAIN"), ReadIf(UfosAreSold)]))]
    pub sale_buyer: f64,
    /// Each other nation's change when a UFO is sold.
    #[schemars(range(min = -1, max = 1))]
    #[schemars(extend("facts" = [Constant("HAPPINESS_UFO_SALE_LOSS"), ReadIf(UfosAreSold)]))]
    pub sale_others: f64,
    /// What a battle is worth to its host, for each civilian and alien in it.
    #[schemars(range(min = 0, max = 1))]
    pub battle_per_person: f64,
    /// The most that a battle is worth. The change is that times 1 - civilian_penalty * share dead - aliens left.
    #[schemars(range(min = 0, max = 1), extend("facts" = [Constant("HAPPINESS_MAX_MISSION_IMPACT")]))]
    pub battle_limit: f64,
    /// How much of a battle's worth is lost if every civilian dies.
    #[schemars(range(min = 0, max = 100))]
    pub civilian_penalty: f64,
    /// The share of the host's change that each other nation gets.
    #[schemars(range(min = 0, max = 1))]
    pub battle_others_share: f64,
    /// The share of a won battle's worth that is added for each alien in it.
    #[serde(default)]
    #[schemars(range(min = 0, max = 100), extend("facts" = [ModForAll, With(VictoryBonus)]))]
    pub victory_bonus: f64,
    /// Whether the aliens count in a battle with no civilians, such as one for a base. A lone civilian then does not.
    #[serde(default)]
    pub aliens_count_alone: bool,
}

/// How a campaign is lost.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct LossConfig {
    /// If false, no campaign ends early, lost or won.
    pub enabled: bool,
    /// A nation gives up while its happiness is below this.
    #[schemars(range(min = 0, max = 1), extend("facts" = [Campaign("minhappiness"), ReadIf(LossesCount)]))]
    pub min_happiness: f64,
    /// The game is lost when more than this share of the nations give up (see `quirks.loss_at_exact_share`).
    #[schemars(range(min = 0, max = 1))]
    #[schemars(extend("facts" = [
        Constant("NATIONBELOWLIMITPERCENTAGE"), With(RushAndShare), ReadIf(LossesCount),
    ]))]
    pub nation_share: f64,
    /// The game is lost with more debt than this.
    #[schemars(range(min = 0, max = MAX_CREDITS))]
    #[schemars(extend("facts" = [Unit("credits"), Campaign("maxdebts"), ReadIf(LossesCount)]))]
    pub max_debt: i64,
    /// With no base, the game is lost if the price of an empty one would pass that debt.
    #[schemars(range(min = 0, max = MAX_CREDITS))]
    #[schemars(extend("facts" = [Unit("credits"), Campaign("basecost"), ReadIf(LossesCount)]))]
    pub empty_base_cost: i64,
    /// The game is lost when the nations' mean XVI level is above this.
    #[schemars(range(max = 1_000_000), extend("facts" = [Campaign("xvirate"), ReadIf(LossesCount)]))]
    pub xvi_level: u32,
}

/// The monthly budget.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct BudgetConfig {
    /// Credits on day 0, before the first base is paid for.
    #[schemars(range(min = 0, max = MAX_CREDITS))]
    #[schemars(extend("facts" = [Unit("credits"), Campaign("credits"), ReadIf(FromDayZero)]))]
    pub credits: i64,
    /// The most credits that the player can hold.
    #[schemars(range(min = 0, max = MAX_CREDITS))]
    #[schemars(extend("facts" = [Unit("credits"), Constant("MAX_CREDITS")]))]
    pub max_credits: i64,
    /// The fixed overhead a month.
    #[schemars(range(min = 0, max = MAX_CREDITS))]
    #[schemars(extend("facts" = [
        Unit("credits"), Campaign("salary.admin_initial"), With(Overhead), Absent(1000.0),
    ]))]
    pub overhead: i64,
    /// The interest a month on debt (see `quirks.debt_earns_interest`).
    #[schemars(range(min = -1, max = 1), extend("facts" = [Campaign("salary.debt_interest"), Absent(0.005)]))]
    pub debt_interest: f64,
}

/// Each month a nation sends ceil((its number * happiness ^ happiness_power * rate - 0.25) * intake_share).
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct StaffConfig {
    /// Scales every nation's intake.
    #[schemars(range(min = 0, max = 100))]
    #[schemars(extend("facts" = [Campaign("employeerate"), With(LevelKeys), Absent(1.0)]))]
    pub rate: f64,
    /// Soldiers, who fill the squads.
    #[schemars(extend(
        "facts.initial" = [Campaign("soldiers")],
        "facts.pay" = [Campaign("salary.soldier_base")],
        "facts.overhead" = [Campaign("salary.admin_soldier")],
    ))]
    pub soldiers: StaffKindConfig,
    /// Scientists, who work in the laboratories.
    #[schemars(extend(
        "facts.initial" = [Campaign("scientists")],
        "facts.pay" = [Campaign("salary.scientist_base")],
        "facts.overhead" = [Campaign("salary.admin_scientist")],
    ))]
    pub scientists: StaffKindConfig,
    /// Workers, who take UFOs apart and build craft.
    #[schemars(extend(
        "facts.initial" = [Campaign("workers")],
        "facts.pay" = [Campaign("salary.worker_base")],
        "facts.overhead" = [Campaign("salary.admin_worker")],
    ))]
    pub workers: StaffKindConfig,
    /// Pilots, one to a craft.
    #[schemars(extend(
        "facts.initial" = [Campaign("pilots")],
        "facts.pay" = [Campaign("salary.pilot_base")],
        "facts.overhead" = [Campaign("salary.admin_pilot")],
    ))]
    pub pilots: StaffKindConfig,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct StaffKindConfig {
    /// How many there are on day 0, hired or not.
    #[schemars(range(max = 10_000))]
    pub initial: u32,
    /// How many of them the first base hires.
    #[schemars(range(max = 10_000))]
    pub hired: u32,
    /// The pay a month of each who is hired.
    #[schemars(range(min = 0, max = 1_000_000_000), extend("facts" = [Unit("credits"), Absent(3000.0)]))]
    pub pay: i64,
    /// The overhead a month for each, hired or not.
    #[schemars(range(min = 0, max = 1_000_000_000))]
    #[schemars(extend("facts" = [Unit("credits"), With(Overhead), Absent(75.0)]))]
    pub overhead: i64,
    /// The power of happiness in the intake.
    #[schemars(range(max = 10))]
    pub happiness_power: u32,
    /// The share of the intake that arrives.
    #[schemars(range(min = 0, max = 1))]
    pub intake_share: f64,
}

/// Stand-ins for what the player's bundles cost. Each that is absent is the sum of the bundle's buildings and craft.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PricesConfig {
    /// The first base, with an interceptor, a squad and a laboratory.
    pub first_base: Price,
    /// A further base, with its radar and an interceptor.
    pub base: Price,
    /// A further squad's hangar and dropship.
    pub squad: Price,
    /// A radar tower.
    pub tower: Price,
    /// A further laboratory, with its share of quarters.
    pub laboratory: Price,
    /// A yard for stored UFOs.
    pub yard: Price,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct Price {
    /// Credits at purchase.
    #[schemars(range(min = 0, max = MAX_CREDITS), extend("facts" = [Unit("credits")]))]
    pub cost: Option<i64>,
    /// Days until it works. The first base works at once.
    #[schemars(range(max = MAX_DAYS), extend("facts" = [Unit("days")]))]
    pub days: Option<u32>,
    /// Credits a month, from purchase. That includes its craft, but not pay.
    #[schemars(range(min = 0, max = MAX_CREDITS), extend("facts" = [Unit("credits")]))]
    pub upkeep: Option<i64>,
}

/// Finding UFOs.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct RadarConfig {
    /// Rolls in a game hour. In the game this follows the clock: 1.5 at 5 days a second, 50 at 1 hour a second.
    #[schemars(range(min = 0, max = 1_000_000), extend("facts" = [Player]))]
    pub rolls_per_hour: f64,
    /// The chance at each roll that a radar finds a UFO in range.
    #[schemars(range(min = 0, max = 1))]
    pub chance: f64,
    /// A base's radar.
    #[schemars(extend(
        "facts.detect" = [Constant("RADAR_BASERANGE")],
        "facts.track" = [Constant("RADAR_BASETRACKINGRANGE")],
    ))]
    pub base: RadarRanges,
    /// A tower's radar.
    #[schemars(extend(
        "facts.detect" = [Script("radar_range"), Whole],
        "facts.track" = [Script("radar_tracking_range"), Whole],
    ))]
    pub tower: RadarRanges,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct RadarRanges {
    /// Degrees within which it finds UFOs.
    #[schemars(range(min = 0, max = 180), extend("facts" = [Unit("degrees")]))]
    pub detect: f64,
    /// Degrees within which it keeps track of them.
    #[schemars(range(min = 0, max = 180), extend("facts" = [Unit("degrees")]))]
    pub track: f64,
}

/// The pace of research, and stand-ins for what `topics` and `buildings` work out to.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct ResearchConfig {
    /// Points an hour from each scientist.
    #[schemars(range(min = 0, max = 1000))]
    #[schemars(extend("facts" = [Campaign("researchrate"), With(LevelKeys), Absent(0.8)]))]
    pub rate: f64,
    /// The points that all research takes. Absent, they are those of all topics that can be reached.
    #[schemars(range(min = 1, max = 1_000_000_000))]
    pub total_points: Option<u32>,
    /// The scientists that a laboratory holds. Absent, it is the building's `capacity`.
    #[schemars(range(min = 1, max = 10_000))]
    pub scientists_per_laboratory: Option<u32>,
    /// The topics that are done at the start.
    #[serde(default)]
    #[schemars(length(max = 2000), extend("facts" = [Derived("its `researched` list")]))]
    pub known: Vec<String>,
    /// The topic without which captives die on arrival.
    #[serde(default)]
    #[schemars(length(max = 200))]
    pub captives_topic: String,
    /// The species that need no such care.
    #[serde(default)]
    #[schemars(length(max = 200), extend("facts" = [Derived("its teams")]))]
    pub robots: Vec<String>,
    /// The UFO type from which `victory_points` are counted. Without one, they never win.
    #[serde(default)]
    pub victory_ufo: String,
    /// The points from storing it to victory. Absent, the game is won by a topic.
    #[schemars(range(max = 1_000_000_000))]
    pub victory_points: Option<u32>,
}

/// Where missions fall, and who lives there.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct SitesConfig {
    /// Each cell's share of the sites: "stock", the path of a CSV file, or that file's text.
    #[schemars(extend("facts" = [Derived("its masks")]))]
    pub density: String,
    /// The share of the globe that is land.
    #[schemars(range(min = 0, max = 1), extend("facts" = [Derived("its masks")]))]
    pub land_share: f64,
    /// A site within this many degrees of a player's base is drawn again, up to ten times.
    #[schemars(range(min = 0, max = 180), extend("facts" = [Unit("degrees")]))]
    pub base_clearance: f64,
    /// The chance that an XVI mission with no UFO finds no place in the nation that it chose.
    #[schemars(range(min = 0, max = 1))]
    pub no_place_chance: f64,
    /// The civilians at an urban, suburban, village, rural and empty site.
    #[schemars(inner(range(max = 100)))]
    pub civilians: [u8; 5],
    /// The weights of those five classes among the sites that the aliens choose.
    #[schemars(inner(range(min = 0, max = 1_000_000)), extend("facts" = [Derived("its masks")]))]
    pub population: [f64; 5],
}
