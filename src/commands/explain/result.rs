//! What `explain` finds in one case.

use indexmap::IndexMap;
use serde::Serialize;

use crate::campaign::{EndCause, Outcome};
use crate::commands::lineup::Seat;
use crate::error::Result;
use crate::experiment::{Account, Effect, Measure, Sensitivity};
use crate::scenario::Scenario;
use crate::scenario::facts::Reach;
use crate::scenario::goal::Quantity;
use crate::scenario::metric::{Fate, Fixed};
use crate::stats::{Estimate, Means, When};

/// An outcome is worth explaining from this share of the campaigns.
const NOTABLE: f64 = 0.05;

#[derive(Clone, Serialize)]
pub struct Story {
    /// Named for the case, since a result's own `player` and `difficulty` are those of its first.
    pub case: Who,
    /// Over all campaigns.
    #[serde(flatten)]
    pub books: Books,
    /// Those that came about.
    pub outcomes: IndexMap<&'static str, Ending>,
    pub aim: Aim,
    /// Best first.
    pub levers: Vec<Lever>,
    #[serde(skip)]
    pub has_tried_levers: bool,
}

#[derive(Clone, Serialize)]
pub struct Who {
    pub player: String,
    pub difficulty: String,
}

/// Means over campaigns, from the start until each ends.
#[derive(Clone, Serialize)]
pub struct Books {
    /// The change of the nations' mean happiness by each cause, with its sign.
    pub ledger: IndexMap<&'static str, f64>,
    pub happiness: [f64; 2],
    /// The change of the player's credits by each cause, with its sign.
    pub money: IndexMap<&'static str, f64>,
    pub credits: [f64; 2],
    pub days: f64,
    /// The missions that the aliens completed, by whether the player saw them.
    pub missed_seen: f64,
    pub missed_unseen: f64,
    pub stopped: f64,
    pub peak_danger: f64,
}

#[derive(Clone, Serialize)]
pub struct Ending {
    pub share: Estimate,
    pub mean_day: f64,
    /// The quartiles of the day from which it was no longer in doubt.
    pub decided_day: [f64; 3],
    #[serde(skip)]
    pub main_cause: EndCause,
    #[serde(flatten)]
    pub books: Books,
}

/// What the levers are ranked by.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    /// Days of play that are saved from defeat.
    PutOffDefeat,
    /// Days by which victory comes sooner.
    HastenVictory,
    /// `peak_danger` that is taken away.
    LowerDanger,
}

#[derive(Clone, Serialize)]
pub struct Lever {
    pub key: String,
    pub reach: Reach,
    pub value: f64,
    /// The value that helps the player, and that as `--set` takes it.
    pub to: f64,
    pub setting: String,
    /// What a change of the key by 10% that way gains, in the unit of the aim.
    pub gain: f64,
    pub low: f64,
    pub high: f64,
    /// With the key at `to`.
    pub lost: f64,
    pub won: f64,
    pub end_day: f64,
    /// The pairs of campaigns behind all this.
    pub runs: u64,
}

impl Aim {
    pub fn measure(self, scenario: &Scenario) -> Result<Measure> {
        match self {
            Self::PutOffDefeat => Ok(Measure::DaysCutShortBy(Outcome::Lost)),
            Self::HastenVictory => Ok(Measure::DaysCutShortBy(Outcome::Won)),
            Self::LowerDanger => {
                Quantity::parse("peak_danger", &scenario.rules().metrics).map(Measure::Quantity)
            }
        }
    }
}

/// Each cause's change of happiness.
pub fn ledger(scenario: &Scenario, means: &Means, when: When) -> IndexMap<&'static str, f64> {
    let mean = |metric: Fixed| means.of(&scenario.rules().metrics[metric], when).mean;
    Account::CAUSES
        .into_iter()
        .map(|(cause, gained, lost)| (cause, gained.map_or(0.0, mean) - mean(lost)))
        .collect()
}

impl Books {
    fn new(scenario: &Scenario, means: &Means) -> Self {
        let (metrics, start) = (&scenario.rules().metrics, &scenario.rules().start);
        let mean = |metric: Fixed| means.of(&metrics[metric], When::Met).mean;
        let happiness =
            start.happiness.iter().copied().map(f64::from).sum::<f64>() / start.happiness.len() as f64;
        let credits = [start.credits.0 as f64, mean(Fixed::Credits)];
        let mut money = IndexMap::from([
            ("income", mean(Fixed::Income)),
            ("sales", mean(Fixed::Sales)),
            ("costs", -mean(Fixed::Costs)),
        ]);
        money.insert("purchases", -mean(Fixed::Purchases));
        money.insert("other", credits[1] - credits[0] - money.values().sum::<f64>());
        Self {
            ledger: ledger(scenario, means, When::Met),
            happiness: [happiness, mean(Fixed::Happiness)],
            money,
            credits,
            days: means.of(&metrics[Fate::EndDay], When::Met).mean - f64::from(start.tick.day().0),
            missed_seen: mean(Fixed::MissedSeen),
            missed_unseen: mean(Fixed::MissedUnseen),
            stopped: mean(Fixed::Stopped),
            peak_danger: mean(Fixed::PeakDanger),
        }
    }

    /// The cause that takes most happiness.
    pub fn worst_cause(&self) -> &'static str {
        self.ledger.iter().min_by(|a, b| a.1.total_cmp(b.1)).map_or("", |cause| cause.0)
    }
}

impl Story {
    pub fn new(scenario: &Scenario, seat: &Seat, account: &Account) -> Self {
        let endings = &account.all.endings;
        let ending = |outcome: Outcome| {
            let causes = EndCause::ALL.into_iter().filter(|cause| cause.outcome() == outcome);
            let ending = Ending {
                share: endings.chance(outcome),
                mean_day: endings.mean_day(|ending| ending.cause.outcome() == outcome),
                decided_day: [25.0, 50.0, 75.0]
                    .map(|percent| account.decided_days(outcome).percentile(percent, 1.0)),
                main_cause: causes.max_by_key(|&cause| endings.count(|ending| ending.cause == cause))?,
                books: Books::new(scenario, account.of(outcome)),
            };
            (ending.share.mean > 0.0).then_some((outcome.name(), ending))
        };
        let aim = match [Outcome::Lost, Outcome::Won].map(|outcome| endings.share(outcome) >= NOTABLE) {
            [true, _] => Aim::PutOffDefeat,
            [false, true] => Aim::HastenVictory,
            [false, false] => Aim::LowerDanger,
        };
        Self {
            case: Who { player: seat.player.clone(), difficulty: seat.level.clone() },
            books: Books::new(scenario, &account.all),
            outcomes: [Outcome::Lost, Outcome::Won, Outcome::Survived]
                .into_iter()
                .filter_map(ending)
                .collect(),
            aim,
            levers: Vec::new(),
            has_tried_levers: false,
        }
    }

    /// The cheapest lever gains most for the same share of its own value. A key at 0 has no such share, and any
    /// move of it counts as a doubling.
    pub fn rank_levers(&mut self, study: &Sensitivity, top: usize) {
        let lever = |Effect { nudge, change, fates, runs, .. }: &Effect| {
            let end = usize::from((change.horizon.mean > 0.0) == (self.aim == Aim::HastenVictory));
            let moved =
                if nudge.value == 0.0 { 1.0 } else { (nudge.ends[1] - nudge.ends[0]) / nudge.value.abs() };
            let ([lost, won, end_day], to) = (fates[end], nudge.ends[end]);
            let per_tenth = |it: f64| it * change.horizon.mean.signum() * 0.1 / moved;
            let (gain, [one, other]) =
                (per_tenth(change.horizon.mean), change.horizon.interval().map(per_tenth));
            let (low, high) = (one.min(other), one.max(other));
            let (key, setting) = (nudge.key.clone(), nudge.setting(to));
            Lever {
                key,
                reach: nudge.reach,
                value: nudge.value,
                to,
                setting,
                gain,
                low,
                high,
                lost,
                won,
                end_day,
                runs: *runs,
            }
        };
        let confirmed = study.effects.iter().filter(|it| it.runs == study.effects[0].runs);
        let clear = confirmed.filter(|effect| effect.change.horizon.excludes_zero());
        let mut levers = Vec::from_iter(clear.map(lever).filter(|lever| lever.to != lever.value));
        levers.sort_by(|a, b| b.gain.total_cmp(&a.gain));
        levers.truncate(top);
        (self.levers, self.has_tried_levers) = (levers, true);
    }
}
