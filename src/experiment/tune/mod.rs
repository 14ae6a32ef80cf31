//! Finding the smallest change of some constants that meets a scenario's goals.

mod knob;
mod search;
mod slope;
mod surge;
mod trial;

pub use self::knob::{Knob, to_figures};
use self::trial::{Bench, Point, Problem};
use super::check::{Assessment, Examination};
use super::precision::MOST_ADDED_RUNS;
use super::{Runner, Vary};
use crate::error::{Error, Result, Warning};
use crate::scenario::Scenario;
use crate::scenario::goal::Goal;

const MAX_KEYS: usize = 16;
/// A point that fails on fresh seeds was picked by luck, so the search is repeated with more campaigns.
const ATTEMPTS: u64 = 3;
const MORE_RUNS: u64 = 4;
/// A confirmation that is in doubt may grow to this many times the search's campaigns.
const CONFIRMATION_GROWTH: u64 = 16;

pub struct Tuning {
    problem: Problem,
    /// The scenario as it was.
    pub before: Option<Assessment>,
    pub best: Option<Tuned>,
    /// The points that were played, and those that made no valid scenario.
    pub counts: [usize; 2],
}

pub struct Tuned {
    /// By knob.
    pub point: Point,
    pub scenario: Scenario,
    pub assessment: Assessment,
    /// The seed of the assessment, unless the work was cut short before a fresh one was played.
    pub fresh_seed: Option<u64>,
}

impl Tuning {
    pub fn plan(scenario: Scenario, varies: &[Vary], goals: Vec<Goal>) -> Result<Self> {
        if varies.len() > MAX_KEYS {
            return Err(Error::input(format!("{} keys are past the limit of {MAX_KEYS}", varies.len()))
                .at("--vary")
                .help("`ufosim sensitivity` tells which ones matter"));
        }
        let knobs = varies.iter().map(|vary| Knob::new(vary, &scenario)).collect::<Result<_>>()?;
        let problem = Problem { scenario, knobs, goals };
        // Some points may break a rule that ties keys together, but not all of these.
        let corner =
            |end: fn(&Knob) -> f64| problem.scenario_at(&problem.knobs.iter().map(end).collect::<Point>());
        (problem.scenario_at(&problem.start()))
            .or_else(|error| corner(|it| it.low).or_else(|_| corner(|it| it.high)).map_err(|_| error))?;
        Ok(Self { problem, before: None, best: None, counts: [0; 2] })
    }

    pub fn original(&self) -> &Scenario {
        &self.problem.scenario
    }

    pub fn knobs(&self) -> &[Knob] {
        &self.problem.knobs
    }

    /// If interrupted, it keeps the best point so far. `announce` is told of campaigns that are to come.
    pub fn search(&mut self, runner: &Runner, announce: &dyn Fn(u64)) -> Result<()> {
        let mut runs = self.original().config().runs;
        let mut before = Examination::new(self.original(), &self.problem.goals)?;
        before.settle(runner, runs, runs, announce)?;
        let before = self.before.insert(before.assessment()).clone();
        let start = self.problem.start();
        if before.is_met() && self.problem.knobs.iter().zip(&start).all(|(knob, &it)| knob.original == it) {
            self.best = Some(self.unconfirmed(start, before)?);
            if self.confirm(runner, ATTEMPTS + 1, runs, announce)? {
                return Ok(());
            }
        }
        for attempt in 1..=ATTEMPTS {
            let mut bench = Bench::new(&self.problem, runner, announce, runs);
            let work = bench.search(&Vec::from_iter(self.best.as_ref().map(|best| best.point.clone())));
            let (found, counts) = (bench.best.take(), bench.counts());
            self.counts = [0, 1].map(|at| self.counts[at] + counts[at]);
            if let Some(found) = &found {
                self.best = Some(self.unconfirmed(found.point.clone(), found.assessment.clone())?);
            }
            work?;
            let is_hopeless = found.is_none_or(|found| found.miss_with(0.0, 1.0) > 0.0);
            if self.confirm(runner, attempt, runs, announce)?
                || is_hopeless
                || runs * MORE_RUNS > MOST_ADDED_RUNS
            {
                break;
            }
            runs *= MORE_RUNS;
        }
        Ok(())
    }

    fn unconfirmed(&self, point: Point, assessment: Assessment) -> Result<Tuned> {
        Ok(Tuned { scenario: self.problem.scenario_at(&point)?, point, assessment, fresh_seed: None })
    }

    /// Judges the best point on a seed that the search never saw, and returns whether it met the goals.
    fn confirm(&mut self, runner: &Runner, attempt: u64, runs: u64, announce: &dyn Fn(u64)) -> Result<bool> {
        let Some(best) = &mut self.best else {
            return Err(Error::input("no point that was tried makes a valid scenario with these goals")
                .at("--vary")
                .help("narrow the ranges"));
        };
        let seed = (best.scenario.config().seed + attempt) & i64::MAX as u64;
        let mut fresh = Examination::new(&best.scenario.with("seed", seed)?, &self.problem.goals)?;
        fresh.settle(runner, runs, (CONFIRMATION_GROWTH * runs.max(1000)).min(MOST_ADDED_RUNS), announce)?;
        (best.assessment, best.fresh_seed) = (fresh.assessment(), Some(seed));
        Ok(best.assessment.is_met())
    }
}

impl Tuned {
    pub fn surge_warning(&self) -> Option<Warning> {
        self.assessment
            .findings
            .iter()
            .find_map(|finding| surge::at_the_edge(&finding.goal, self.scenario.rules()))
    }
}
