//! Fitting a player to the record of a real campaign. Only habits are fitted, never the game's rules.

mod habits;
mod observe;
mod record;
mod sketch;

use serde_json::Value;

pub use self::habits::Habit;
use self::habits::Habits;
pub use self::observe::Observations;
pub use self::record::{Figure, Record};
use self::sketch::Sketcher;
use super::Runner;
use crate::error::Result;
use crate::scenario::rules::MONTH_DAYS;
use crate::scenario::{Files, Scenario, write};

/// The days of play that each trial takes in all, over campaigns that all trials share.
const DAYS_PER_TRIAL: u32 = 10_000;
/// The fitted player is shown on this many fresh campaigns.
const SHOWN_RUNS: u64 = 200;
const ROUNDS: usize = 2;
/// A habit is changed only if that takes this share off the misfit, and is settled only if some value adds far more.
const WORTH_CHANGING: f64 = 0.03;
const CLEARLY_WORSE: f64 = 0.25;
/// How much each figure counts, and the size below which its errors no longer grow. Battles are only reported.
const WEIGHTS: [(Figure, f64, f64); 8] = [
    (Figure::Costs, 4.0, 10_000.0),
    (Figure::StaffHired, 3.0, 5.0),
    (Figure::ResearchPoints, 3.0, 8000.0),
    (Figure::Income, 3.0, 10_000.0),
    (Figure::Credits, 0.3, 100_000.0),
    (Figure::Bases, 0.5, 1.0),
    (Figure::Scientists, 0.5, 5.0),
    (Figure::Workers, 0.2, 10.0),
];
/// The misfit of losing every campaign before a record that went on.
const LOSING: f64 = 0.02;

pub struct Fit {
    /// The keys of the player file, with their values.
    pub keys: Vec<(&'static str, Value)>,
    pub scenario: Scenario,
    pub habits: Vec<Finding>,
    /// On all of the record's days, those held out too.
    pub observations: Observations,
}

pub struct Finding {
    pub habit: Habit,
    pub value: f64,
    /// The least and most of the values that fit about as well, unless all do.
    pub settled: Option<[f64; 2]>,
}

impl Fit {
    /// Roughly the campaigns that a fit plays.
    pub fn effort(record: &Record) -> u64 {
        let trials: usize =
            Habit::ALL.iter().filter(|it| it.bears_on(record)).map(|it| it.steps().len()).sum();
        (ROUNDS * (trials + 1) + 4) as u64 * trial_runs(record) + SHOWN_RUNS
    }
}

fn trial_runs(record: &Record) -> u64 {
    (DAYS_PER_TRIAL / record.days().last().map_or(1, |day| day + 1)).clamp(12, 40).into()
}

fn lasting(scenario: &Scenario, record: &Record) -> Result<Scenario> {
    scenario.with("months", record.days().last().map_or(1, |day| (day + 1) / MONTH_DAYS + 1))
}

impl Runner {
    /// Fits to the days up to `until`. The scenario's player supplies the habits that the record does not settle.
    pub(crate) fn fit(&self, scenario: &Scenario, whole: &Record, until: u32) -> Result<Fit> {
        let record = &whole.until(until);
        let (shortened, runs) = (&lasting(scenario, record)?, trial_runs(record));
        let usual = &self.observe(shortened, &record.days(), 0..runs)?;
        let search = Search { runner: self, sketcher: Sketcher { record, scenario: shortened, usual }, runs };
        let mut habits = Habits::of(&scenario.config().player, record.entries.len());
        // Battles are not fitted, but a player who fought none for a month and more answers no site.
        let never_fights =
            record.latest(Figure::Battles).is_some_and(|(day, count)| count == 0.0 && day >= 2 * MONTH_DAYS);
        if never_fights {
            habits = habits.with(Habit::Respond, 0.0);
        }
        let mut findings = Vec::new();
        habits = search.with_bill_made_up(habits)?;
        for _ in 0..ROUNDS {
            findings.clear();
            for habit in Habit::ALL {
                let finding = match habit {
                    Habit::Respond if never_fights => Finding { habit, value: 0.0, settled: Some([0.0; 2]) },
                    _ => search.best(habit, &habits)?,
                };
                habits = habits.with(habit, finding.value);
                findings.push(finding);
            }
            habits = search.with_bill_made_up(habits)?;
        }
        let keys = search.sketcher.keys(&habits);
        let scenario = with_keys(&lasting(scenario, whole)?, &keys)?;
        let observations = self.observe(&scenario, &whole.days(), runs..runs + SHOWN_RUNS)?;
        Ok(Fit { keys, scenario, habits: findings, observations })
    }
}

fn with_keys(scenario: &Scenario, keys: &[(&str, Value)]) -> Result<Scenario> {
    let mut stack = scenario.stack().without_stock_zones();
    for (key, value) in keys {
        stack.set(&format!("player.{key}"), &write::inline(value), "the fitted player", Files::Forbidden)?;
    }
    stack.build()
}

struct Search<'a> {
    runner: &'a Runner,
    sketcher: Sketcher<'a>,
    runs: u64,
}

impl Search<'_> {
    fn play(&self, habits: &Habits) -> Result<Observations> {
        let scenario = with_keys(self.sketcher.scenario, &self.sketcher.keys(habits))?;
        self.runner.observe(&scenario, &self.sketcher.record.days(), 0..self.runs)
    }

    /// The weighted mean of the squared logarithms of each ratio to the record.
    fn misfit(&self, habits: &Habits) -> Result<f64> {
        let (seen, mut sum, mut weights) = (self.play(habits)?, 0.0, 0.0);
        for (at, entry) in self.sketcher.record.entries.values().enumerate() {
            for (figure, weight, floor) in WEIGHTS {
                let Some(real) = entry.get(figure) else { continue };
                sum += weight
                    * libm::log((seen.mean(at, figure).max(0.0) + floor) / (real.max(0.0) + floor)).powi(2);
                weights += weight;
            }
        }
        Ok(sum / f64::max(weights, 1e-9) + LOSING * seen.lost as f64 / seen.runs() as f64)
    }

    /// Tries each value of one habit, with the others as they are.
    fn best(&self, habit: Habit, habits: &Habits) -> Result<Finding> {
        let present = habits.get(habit);
        if !habit.bears_on(self.sketcher.record) {
            return Ok(Finding { habit, value: present, settled: None });
        }
        let values = Vec::from_iter(
            [present].into_iter().chain(habit.steps().iter().copied().filter(|&it| it != present)),
        );
        let misfits = self.runner.map(&values, |&value| self.misfit(&habits.with(habit, value)));
        let tried: Vec<(f64, f64)> = values
            .into_iter()
            .zip(misfits)
            .map(|(value, misfit)| Ok((value, misfit?)))
            .collect::<Result<_>>()?;
        let best =
            tried.iter().copied().fold(tried[0], |best, next| if next.1 < best.1 { next } else { best });
        let value = if best.1 < tried[0].1 * (1.0 - WORTH_CHANGING) { best.0 } else { present };
        let close: Vec<f64> =
            tried.iter().filter(|it| it.1 <= best.1 * (1.0 + CLEARLY_WORSE) + 1e-4).map(|it| it.0).collect();
        let ends = close.iter().fold([value; 2], |[least, most], &it| [least.min(it), most.max(it)]);
        Ok(Finding { habit, value, settled: (close.len() < tried.len()).then_some(ends) })
    }

    /// What each of the record's bills holds beyond ours goes on further buildings.
    fn with_bill_made_up(&self, mut habits: Habits) -> Result<Habits> {
        let (seen, entries) = (self.play(&habits)?, self.sketcher.record.entries.values());
        let mut latest = 0.0;
        for (at, (entry, upkeep)) in entries.zip(&mut habits.further_upkeep).enumerate() {
            if let Some(real) = entry.get(Figure::Costs).filter(|_| seen.mean(at, Figure::Costs) > 0.0) {
                latest = (*upkeep + 0.8 * (real - seen.mean(at, Figure::Costs))).clamp(0.0, real / 2.0);
            }
            *upkeep = latest;
        }
        Ok(habits)
    }
}
