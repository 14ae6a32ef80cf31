//! The metrics of a scenario: their names, kinds and places in a row of results.

use std::ops::Range;

use super::config::Config;
use crate::error::Result;
use crate::input::unknown;

/// Fractions are held as whole millionths, so that sums are exact in any order.
pub const MILLION: i64 = 1_000_000;

/// How a metric's months relate to its figure for a whole campaign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Counted over a month. A campaign's figure is its total.
    Count,
    /// A count spread evenly over each cycle. A campaign's figure is the sum of its whole months.
    Rate,
    /// The most in a month, or in the campaign.
    Peak,
    /// A mean over a month's or the campaign's cases. With no case there is no figure.
    Mean,
    /// Read at a month's close, or the campaign's end.
    Level,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Unit {
    Whole,
    Millionths,
    /// Millionths, summed over the nations.
    NationalMean,
}

macro_rules! fixed_metrics {
    ($($variant:ident $name:literal $kind:ident $unit:ident $meaning:literal)*) => {
        /// The metrics that every scenario has. Each one's number is its place in a row.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Fixed { $($variant),* }

        const FIXED: &[(&str, Kind, Unit, &str)] = &[$(($name, Kind::$kind, Unit::$unit, $meaning)),*];
    };
}

fixed_metrics! {
    Missions "missions" Count Whole "missions created"
    Cancelled "cancelled" Count Whole "missions cancelled"
    CancelledNoType "cancelled_no_type" Count Whole "missions cancelled because no UFO type was unlocked"
    CancelledUfoLimit "cancelled_ufo_limit" Count Whole "missions cancelled by the limit on UFOs at once"
    CancelledNoAlienBase "cancelled_no_alien_base" Count Whole "supply missions with no base to supply"
    CancelledNoSite "cancelled_no_site" Count Whole "missions that found no site or target"
    NullEvents "null_events" Count Whole "slots whose event was null"
    Succeeded "succeeded" Count Whole "missions that the aliens completed"
    Stopped "stopped" Count Whole "missions that the player stopped"
    MissedUnseen "missed_unseen" Count Whole "completed missions of which the player saw nothing"
    MissedSeen "missed_seen" Count Whole "completed missions whose UFO or site the player saw"
    Ufos "ufos" Count Whole "UFOs that flew"
    UfosDetected "ufos_detected" Count Whole "UFOs detected"
    UfosShotDown "ufos_shot_down" Count Whole "UFOs shot down"
    UfosSold "ufos_sold" Count Whole "UFOs sold"
    Battles "battles" Count Whole "ground battles, base defences included"
    BattlesWon "battles_won" Count Whole "battles won"
    BattlesLost "battles_lost" Count Whole "battles lost"
    SoldiersLost "soldiers_lost" Count Whole "soldiers killed"
    BaseAttacks "base_attacks" Count Whole "attacks that reached a base of the player"
    AlienBasesDestroyed "alien_bases_destroyed" Count Whole "alien bases destroyed"
    Income "income" Count Whole "credits from the nations"
    Sales "sales" Count Whole "credits from UFOs and other loot"
    HappinessGainedBattles "happiness_gained_battles" Count NationalMean "mean happiness gained in battles"
    HappinessGainedSales "happiness_gained_sales" Count NationalMean "mean happiness gained by UFO sales"
    HappinessLostDrain "happiness_lost_drain" Count NationalMean "mean happiness lost to missions on the ground"
    HappinessLostSubversion "happiness_lost_subversion" Count NationalMean "mean happiness lost to subversions"
    HappinessLostBattles "happiness_lost_battles" Count NationalMean "mean happiness lost in battles"
    HappinessLostSales "happiness_lost_sales" Count NationalMean "mean happiness lost by UFO sales"
    EventRepeats "event_repeats" Count Whole "missions with the same event, or UFO type, as their category's last"
    UfosRate "ufos_rate" Rate Millionths "UFOs per 30 days, each cycle's UFOs spread over its length"
    PeakUfos "peak_ufos" Peak Whole "the most UFOs at once"
    Busiest3Days "busiest_3_days" Peak Whole "the most UFOs that appeared on three days in a row"
    LongestQuietDays "longest_quiet_days" Peak Whole "the longest run of days on which no UFO appeared"
    PickMean "pick_mean" Mean Millionths "the selector's pick, as a share of the category's interest"
    AliensPerMission "aliens_per_mission" Mean Millionths "aliens in a mission that began"
    AliensPerBattle "aliens_per_battle" Mean Millionths "aliens in a battle"
    Interest "interest" Level Whole "overall interest"
    Happiness "happiness" Level NationalMean "the nations' mean happiness"
    Xvi "xvi" Level NationalMean "the nations' mean XVI level"
    AlienBases "alien_bases" Level Whole "alien bases"
    Bases "bases" Level Whole "the player's working bases"
    Credits "credits" Level Whole "the player's credits"
    ResearchDone "research_done" Level Millionths "the share of all research that is done"
    StaffHired "staff_hired" Level Whole "staff who are hired"
    StaffIdle "staff_idle" Level Whole "staff who wait in the pool"
}

/// What an experiment shows when no metric is asked for.
pub const HEADLINE: [Fixed; 6] =
    [Fixed::Ufos, Fixed::Missions, Fixed::Battles, Fixed::AliensPerBattle, Fixed::Happiness, Fixed::Credits];

#[derive(Clone, Debug)]
pub struct Metric {
    pub name: String,
    pub kind: Kind,
    pub meaning: String,
    /// Its place in a row.
    pub index: usize,
    /// A row holds the value times this, as a whole number.
    pub scale: f64,
}

/// A row holds the [`Fixed`] metrics, and then these families, each with a member per id.
#[derive(Clone, Debug)]
pub struct Metrics {
    list: Vec<Metric>,
    /// The places in a row, in the order in which reports list them.
    shown: Vec<usize>,
    pub missions_by_category: Range<usize>,
    pub ufos_by_type: Range<usize>,
    pub attacks_by_base: Range<usize>,
    pub interest_by_category: Range<usize>,
    pub happiness_by_nation: Range<usize>,
    pub xvi_by_nation: Range<usize>,
}

impl Metrics {
    pub(super) fn new(config: &Config, bases: usize) -> Self {
        let scale = |unit| match unit {
            Unit::Whole => 1.0,
            Unit::Millionths => MILLION as f64,
            Unit::NationalMean => MILLION as f64 * config.nations.len() as f64,
        };
        let mut list: Vec<Metric> = (FIXED.iter().enumerate())
            .map(|(index, &(name, kind, unit, meaning))| Metric {
                name: name.into(),
                kind,
                meaning: meaning.into(),
                index,
                scale: scale(unit),
            })
            .collect();
        let mut heads: Vec<usize> = (0..list.len()).collect();
        let mut family = |head: Fixed, ids: Vec<&String>, unit, meaning: &str| {
            let (first, (prefix, kind, ..)) = (list.len(), FIXED[head as usize]);
            for id in ids {
                let (name, meaning) = (format!("{prefix}_{id}"), meaning.replace("{}", id));
                list.push(Metric { name, kind, meaning, index: list.len(), scale: scale(unit) });
                heads.push(head as usize);
            }
            first..list.len()
        };
        let numbers: Vec<String> = (1..=bases).map(|base| base.to_string()).collect();
        let (categories, nations) =
            (|| config.categories.keys().collect(), || config.nations.keys().collect());
        let missions_by_category = family(Fixed::Missions, categories(), Unit::Whole, "{} missions created");
        let ufos_by_type =
            family(Fixed::Ufos, config.ufos.keys().collect(), Unit::Whole, "UFOs of the type {} that flew");
        let attacks_by_base =
            family(Fixed::BaseAttacks, numbers.iter().collect(), Unit::Whole, "attacks on base {}");
        let interest_by_category =
            family(Fixed::Interest, categories(), Unit::Whole, "interest in {} missions");
        let happiness_by_nation =
            family(Fixed::Happiness, nations(), Unit::Millionths, "the happiness of {}");
        let xvi_by_nation = family(Fixed::Xvi, nations(), Unit::Whole, "the XVI level of {}");
        let mut shown: Vec<usize> = (0..list.len()).collect();
        shown.sort_by_key(|&index| heads[index]);
        Self {
            list,
            shown,
            missions_by_category,
            ufos_by_type,
            attacks_by_base,
            interest_by_category,
            happiness_by_nation,
            xvi_by_nation,
        }
    }

    /// The length of a row.
    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// All metrics, in the order in which reports list them.
    pub fn iter(&self) -> impl Iterator<Item = &Metric> + Clone {
        self.shown.iter().map(|&index| &self.list[index])
    }

    pub fn family(&self, places: &Range<usize>) -> &[Metric] {
        &self.list[places.clone()]
    }

    pub fn get(&self, name: &str) -> Option<&Metric> {
        let name = name.trim();
        self.iter()
            .find(|it| it.name == name)
            .or_else(|| self.iter().find(|it| it.name.eq_ignore_ascii_case(name)))
    }

    /// As [`Metrics::get`], but a misspelt name gets the nearest one.
    pub fn find(&self, name: &str) -> Result<&Metric> {
        self.get(name).ok_or_else(|| unknown("metric", name, self.iter().map(|metric| metric.name.as_str())))
    }

    /// A name that an id has made twice, such as `ufos_rate` for a UFO type called `rate`.
    pub(super) fn clash(&self) -> Option<&str> {
        let mut members = self.list[FIXED.len()..].iter().map(|metric| metric.name.as_str());
        members.find(|name| FIXED.iter().any(|fixed| fixed.0 == *name))
    }
}

impl std::ops::Index<Fixed> for Metrics {
    type Output = Metric;

    fn index(&self, metric: Fixed) -> &Metric {
        &self.list[metric as usize]
    }
}
