//! The metrics of a scenario: their names, kinds and places in a row of results.

use std::ops::Range;

use super::config::Config;
use crate::error::Result;
use crate::input::unknown;

/// Fractions are held as whole millionths, so that sums are exact in any order.
pub const MILLION: i64 = 1_000_000;
/// A figure that needs two decimals is held as whole hundredths.
pub const HUNDRED: i64 = 100;
/// Stands in a row for a figure that a campaign does not have, such as a mean with no cases.
pub const NO_FIGURE: i64 = i64::MIN;

/// How a metric's months relate to its figure for a whole campaign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Counted over a month. A campaign's figure is its total.
    Count,
    /// A count spread evenly over each cycle. A campaign's figure is the sum of its whole months.
    Rate,
    /// The most in a month, or in the campaign.
    Peak,
    /// Taken over a month's or the campaign's cases. With no case there is no figure.
    Mean,
    /// Read at a month's close, or the campaign's end.
    Level,
    /// The day on which something first happens. A campaign in which it never does has no figure.
    FirstDay,
    /// How or when the campaign ended, or would have.
    Fate,
}

impl Kind {
    /// Whether it has a figure for each month, and not only one for a campaign.
    pub fn is_monthly(self) -> bool {
        !matches!(self, Self::FirstDay | Self::Fate)
    }

    /// Whether its months add up to anything.
    pub fn is_summed(self) -> bool {
        matches!(self, Self::Count | Self::Rate)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Unit {
    Whole,
    Hundredths,
    Millionths,
    /// Millionths, summed over the nations.
    NationalMean,
    /// 1 or 0, so that its mean is a share of campaigns.
    YesOrNo,
}

type Definition = (&'static str, Kind, Unit, &'static str);

macro_rules! metrics {
    ($(#[$doc:meta])* $group:ident, $table:ident: $($variant:ident $name:literal $kind:ident $unit:ident $meaning:literal)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $group { $($variant),* }

        const $table: &[Definition] = &[$(($name, Kind::$kind, Unit::$unit, $meaning)),*];
    };
}

metrics! {
    /// The monthly metrics that every scenario has. Each one's number is its place in a row, and
    /// `stats/readings.rs` says where it comes from.
    Fixed, FIXED:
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
    CrashSites "crash_sites" Count Whole "UFOs shot down over land"
    Sorties "sorties" Count Whole "take-offs after a UFO"
    CraftLost "craft_lost" Count Whole "craft shot down"
    InstallationsLost "installations_lost" Count Whole "towers, SAM sites and yards destroyed"
    UfosSold "ufos_sold" Count Whole "UFOs sold"
    Battles "battles" Count Whole "ground battles, base defences included"
    BattlesWon "battles_won" Count Whole "battles won"
    BattlesLost "battles_lost" Count Whole "battles lost"
    SoldiersLost "soldiers_lost" Count Whole "soldiers killed"
    CiviliansLost "civilians_lost" Count Whole "civilians killed in battles"
    BaseAttacks "base_attacks" Count Whole "attacks that reached a base of the player"
    AlienBasesDestroyed "alien_bases_destroyed" Count Whole "alien bases destroyed"
    Income "income" Count Whole "credits from the nations"
    Sales "sales" Count Whole "credits from UFOs, their parts and other loot"
    Costs "costs" Count Whole "credits for the monthly bills"
    Purchases "purchases" Count Whole "credits for bases, buildings, craft and gear"
    HappinessGainedBattles "happiness_gained_battles" Count NationalMean "mean happiness gained in battles"
    HappinessGainedSales "happiness_gained_sales" Count NationalMean "mean happiness gained by UFO sales"
    HappinessLostDrain "happiness_lost_drain" Count NationalMean "mean happiness lost to missions on the ground"
    HappinessLostSubversion "happiness_lost_subversion" Count NationalMean "mean happiness lost to subversions"
    HappinessLostBattles "happiness_lost_battles" Count NationalMean "mean happiness lost in battles"
    HappinessLostSales "happiness_lost_sales" Count NationalMean "mean happiness lost by UFO sales"
    EventRepeats "event_repeats" Count Whole "missions with the same event, or UFO type, as their category's last"
    TypeRepeats "type_repeats" Count Whole "UFOs of the same type as their category's last"
    UfosRate "ufos_rate" Rate Millionths "UFOs per 30 days, each cycle's UFOs spread over its length"
    MissionsRate "missions_rate" Rate Millionths "missions per 30 days, each cycle's spread over its length"
    PeakUfos "peak_ufos" Peak Whole "the most UFOs at once"
    Busiest3Days "busiest_3_days" Peak Whole "the most UFOs that appeared on three days in a row"
    LongestQuietDays "longest_quiet_days" Peak Whole "the longest run of days on which no UFO appeared"
    LongestStaleDays "longest_stale_days" Peak Whole "the most days since a new UFO type or kind of mission"
    PeakDanger "peak_danger" Peak Hundredths "the greatest share of the way to defeat"
    UfoVariety "ufo_variety" Mean Hundredths "the effective number of UFO types"
    MissionVariety "mission_variety" Mean Hundredths "the effective number of kinds of mission"
    PickMean "pick_mean" Mean Millionths "the selector's pick, as a share of the category's interest"
    AliensPerMission "aliens_per_mission" Mean Millionths "aliens in a mission that began"
    AliensPerBattle "aliens_per_battle" Mean Millionths "aliens in a battle"
    Interest "interest" Level Whole "overall interest"
    Happiness "happiness" Level NationalMean "the nations' mean happiness"
    Xvi "xvi" Level NationalMean "the nations' mean XVI level"
    XviHighest "xvi_highest" Level Whole "the highest XVI level of any nation"
    AlienBases "alien_bases" Level Whole "alien bases"
    Bases "bases" Level Whole "the player's working bases"
    Credits "credits" Level Whole "the player's credits"
    ResearchDone "research_done" Level Millionths "the share of all research that is done"
    ResearchPoints "research_points" Level Whole "the points of the research that is finished"
    TopicsDone "topics_done" Level Whole "finished topics that took time"
    Soldiers "soldiers" Level Whole "soldiers who are hired"
    Scientists "scientists" Level Whole "scientists who are hired"
    Workers "workers" Level Whole "workers who are hired"
    Pilots "pilots" Level Whole "pilots who are hired"
    StaffHired "staff_hired" Level Whole "staff who are hired"
    StaffIdle "staff_idle" Level Whole "staff who wait in the pool"
}

metrics! {
    /// What each campaign has once.
    Fate, FATES:
    Lost "lost" Fate YesOrNo "the share of campaigns lost"
    Won "won" Fate YesOrNo "the share of campaigns won"
    Survived "survived" Fate YesOrNo "the share of campaigns that reach the horizon"
    EndDay "end_day" Fate Whole "the campaign's length in days"
    DecidedDay "decided_day" Fate Whole "the day from which a campaign's outcome is no longer in doubt"
}

impl Fixed {
    pub const COUNT: usize = FIXED.len();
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
    /// Whether its mean is a share of campaigns.
    pub is_share: bool,
}

impl Metric {
    /// `recon`, for `missions_recon` within `missions`.
    pub fn id_within(&self, whole: &Self) -> &str {
        &self.name[whole.name.len() + 1..]
    }
}

/// A month's row holds the [`Fixed`] metrics, and then the families, each with a member per id. A campaign's
/// totals go on with the first days and its [`Fate`].
#[derive(Clone, Debug)]
pub struct Metrics {
    list: Vec<Metric>,
    /// The places in a row, in the order in which reports list them.
    shown: Vec<usize>,
    /// The places of those kinds.
    pub peaks: Vec<usize>,
    pub means: Vec<usize>,
    pub missions_by_category: Range<usize>,
    pub ufos_by_type: Range<usize>,
    pub attacks_by_base: Range<usize>,
    pub interest_by_category: Range<usize>,
    pub happiness_by_nation: Range<usize>,
    pub xvi_by_nation: Range<usize>,
    pub rate_by_type: Range<usize>,
    pub rate_by_category: Range<usize>,
    pub first_day_by_type: Range<usize>,
}

impl Metrics {
    pub(super) fn new(config: &Config, bases: usize) -> Self {
        let (mut list, mut heads) = (Vec::new(), Vec::new());
        // Reports list it after the metric at `head`, which is that of its family.
        let mut add = |name: String, (_, kind, unit, _): Definition, meaning: String, head: usize| {
            let scale = match unit {
                Unit::Whole | Unit::YesOrNo => 1.0,
                Unit::Hundredths => HUNDRED as f64,
                Unit::Millionths => MILLION as f64,
                Unit::NationalMean => MILLION as f64 * config.nations.len() as f64,
            };
            list.push(Metric {
                name,
                kind,
                meaning,
                index: list.len(),
                scale,
                is_share: unit == Unit::YesOrNo,
            });
            heads.push(head);
            list.len()
        };
        let mut end =
            FIXED.iter().enumerate().fold(0, |_, (head, &it)| add(it.0.into(), it, it.3.into(), head));
        let mut family = |head: Option<Fixed>, ids: &[&String], unit, meaning: &str| {
            let (prefix, kind) =
                head.map_or(("first_day", Kind::FirstDay), |it| (FIXED[it as usize].0, FIXED[it as usize].1));
            let (start, head) = (end, head.map_or(Fixed::COUNT, |head| head as usize));
            for id in ids {
                end =
                    add(format!("{prefix}_{id}"), (prefix, kind, unit, ""), meaning.replace("{}", id), head);
            }
            start..end
        };
        let numbers: Vec<String> = (1..=bases).map(|base| base.to_string()).collect();
        let (categories, types) =
            (Vec::from_iter(config.categories.keys()), Vec::from_iter(config.ufos.keys()));
        let (nations, bases) = (Vec::from_iter(config.nations.keys()), Vec::from_iter(&numbers));
        let mut metrics = Self {
            missions_by_category: family(
                Some(Fixed::Missions),
                &categories,
                Unit::Whole,
                "{} missions created",
            ),
            ufos_by_type: family(Some(Fixed::Ufos), &types, Unit::Whole, "UFOs of the type {} that flew"),
            attacks_by_base: family(Some(Fixed::BaseAttacks), &bases, Unit::Whole, "attacks on base {}"),
            interest_by_category: family(
                Some(Fixed::Interest),
                &categories,
                Unit::Whole,
                "interest in {} missions",
            ),
            happiness_by_nation: family(
                Some(Fixed::Happiness),
                &nations,
                Unit::Millionths,
                "the happiness of {}",
            ),
            xvi_by_nation: family(Some(Fixed::Xvi), &nations, Unit::Whole, "the XVI level of {}"),
            rate_by_type: family(
                Some(Fixed::UfosRate),
                &types,
                Unit::Millionths,
                "UFOs of the type {} per 30 days",
            ),
            rate_by_category: family(
                Some(Fixed::MissionsRate),
                &categories,
                Unit::Millionths,
                "{} missions per 30 days",
            ),
            first_day_by_type: family(None, &types, Unit::Whole, "the day on which the first {} flies"),
            peaks: (0..Fixed::COUNT).filter(|&place| FIXED[place].1 == Kind::Peak).collect(),
            means: (0..Fixed::COUNT).filter(|&place| FIXED[place].1 == Kind::Mean).collect(),
            shown: Vec::new(),
            list: Vec::new(),
        };
        FATES.iter().for_each(|&it| _ = add(it.0.into(), it, it.3.into(), Fixed::COUNT));
        metrics.shown.extend(0..list.len());
        metrics.shown.sort_by_key(|&index| heads[index]);
        Self { list, ..metrics }
    }

    /// The length of a campaign's totals.
    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// The length of a month's row.
    pub fn row_len(&self) -> usize {
        self.first_day_by_type.start
    }

    /// All metrics, in the order in which reports list them.
    pub fn iter(&self) -> impl Iterator<Item = &Metric> + Clone {
        self.shown.iter().map(|&index| &self.list[index])
    }

    /// Those that have a figure for each month.
    pub fn monthly(&self) -> impl Iterator<Item = &Metric> + Clone {
        self.iter().take(self.row_len())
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
        let mut seen = std::collections::HashSet::new();
        self.list.iter().map(|metric| metric.name.as_str()).find(|name| !seen.insert(*name))
    }
}

impl std::ops::Index<Fixed> for Metrics {
    type Output = Metric;

    fn index(&self, metric: Fixed) -> &Metric {
        &self.list[metric as usize]
    }
}

impl std::ops::Index<Fate> for Metrics {
    type Output = Metric;

    fn index(&self, fate: Fate) -> &Metric {
        &self.list[self.first_day_by_type.end + fate as usize]
    }
}
