//! Trying points on shared seeds, and telling which is better.

use std::collections::HashMap;
use std::sync::Arc;

use super::knob::Knob;
use crate::error::Result;
use crate::experiment::Runner;
use crate::experiment::check::{Assessment, Examination};
use crate::scenario::Scenario;
use crate::scenario::goal::{Goal, Target};

/// The campaigns that a round of a race may spend on points that are probably no good.
const ROUND_BUDGET: u64 = 6000;
const FEWEST_RUNS: u64 = 16;
/// Finalists are played this many at a time, since each may rule out the rest.
const HEAT: usize = 2;
/// A miss for a goal with no figure, which any figure beats.
const NO_FIGURE_MISS: f64 = 1e6;

/// A value for each knob.
pub type Point = Vec<f64>;

/// One figure that a goal is about, at one point.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub value: f64,
    /// Half its 95% interval.
    noise: f64,
    target: Target,
    /// How far inside the target it must be, to be likely to hold on other seeds.
    safety: f64,
    /// Makes the misses of different goals comparable.
    pub weight: f64,
}

impl Term {
    /// The target, less that share of the safety margin.
    pub fn aim(&self, caution: f64) -> Target {
        let inset = (caution * self.safety).min((self.target.high - self.target.low) / 2.0);
        Target { low: self.target.low + inset, high: self.target.high - inset }
    }
}

#[derive(Debug)]
pub struct Trial {
    pub point: Point,
    pub assessment: Assessment,
    pub terms: Vec<Term>,
    /// The sum over the knobs of each one's change.
    pub change: f64,
}

impl Trial {
    /// How far the goals are missed, with `caution` times the safety margins, and `doubt` times the
    /// noise taken in the point's favour.
    pub fn miss_with(&self, caution: f64, doubt: f64) -> f64 {
        let miss = |term: &Term| match term.value.is_nan() {
            true => NO_FIGURE_MISS,
            false => {
                (term.aim(caution).overshoot(term.value).abs() - doubt * term.noise).max(0.0) * term.weight
            }
        };
        self.terms.iter().map(|term| miss(term) * miss(term)).sum::<f64>().sqrt()
    }

    /// Lower is better: first meet the goals, and then change little.
    pub fn rank(&self) -> [f64; 2] {
        [self.miss_with(1.0, 0.0), self.change]
    }

    /// The best rank that more campaigns might give it.
    fn hope(&self) -> [f64; 2] {
        [self.miss_with(1.0, 1.25), self.change]
    }
}

pub fn sort_by(trials: &mut [Arc<Trial>], rank: fn(&Trial) -> [f64; 2]) {
    trials.sort_by(|a, b| {
        let (a, b) = (rank(a), rank(b));
        a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1]))
    });
}

/// What a search is for.
pub struct Problem {
    pub scenario: Scenario,
    pub knobs: Vec<Knob>,
    pub goals: Vec<Goal>,
}

impl Problem {
    pub fn scenario_at(&self, point: &[f64]) -> Result<Scenario> {
        let mut stack = self.scenario.stack().clone();
        for (knob, value) in self.knobs.iter().zip(point) {
            let edit = format!("{}={value}", knob.key);
            stack.edit(&edit, &format!("--vary {edit}"))?;
        }
        stack.build()
    }

    /// The allowed point that is nearest to the scenario as it is.
    pub fn start(&self) -> Point {
        self.knobs.iter().map(|knob| knob.snap(knob.original)).collect()
    }

    /// `full_runs` sets the safety margins, so that a rough trial aims where a full one would.
    fn trial(&self, point: &[f64], assessment: Assessment, full_runs: u64) -> Trial {
        let to_full = (assessment.runs() as f64 / full_runs as f64).sqrt();
        let terms = assessment.findings.iter().flat_map(|finding| {
            let target = finding.goal.target;
            let ends = [target.low, target.high].into_iter().filter(|end| end.is_finite());
            let size = ends.map(f64::abs).fold(0.0, f64::max);
            let is_chance = finding.goal.quantity.statistic().is_none();
            let size = if is_chance || size < 1e-12 { 1.0 } else { size };
            finding.readings.iter().map(move |reading| {
                let reaches = reading.interval.map(|end| (end - reading.value).abs());
                let noise = reaches.into_iter().filter(|reach| reach.is_finite()).fold(0.0, f64::max);
                let safety = (noise * to_full).min(0.3 * (target.high - target.low));
                let weight = 1.0 / (size * (finding.readings.len() as f64).sqrt());
                Term { value: reading.value, noise, target, safety, weight }
            })
        });
        let change = self.knobs.iter().zip(point).map(|(knob, &value)| knob.change(value)).sum();
        Trial { point: point.into(), terms: terms.collect(), change, assessment }
    }
}

/// Plays points, remembers them, and keeps the best of those that had the full number of campaigns.
pub struct Bench<'a> {
    pub problem: &'a Problem,
    runner: &'a Runner,
    announce: &'a dyn Fn(u64),
    pub runs: u64,
    /// By point and number of campaigns. A point that makes no valid scenario has `None`.
    seen: HashMap<(Vec<u64>, u64), Option<Arc<Trial>>>,
    pub best: Option<Arc<Trial>>,
}

impl<'a> Bench<'a> {
    pub fn new(problem: &'a Problem, runner: &'a Runner, announce: &'a dyn Fn(u64), runs: u64) -> Self {
        Self { problem, runner, announce, runs, seen: HashMap::new(), best: None }
    }

    /// Enough campaigns to see which way a key moves the goals.
    pub fn rough_runs(&self) -> u64 {
        (self.runs / 8).max(100).min(self.runs)
    }

    /// The number of different points that were played, and of those that made no valid scenario.
    pub fn counts(&self) -> [usize; 2] {
        [true, false].map(|is_valid| {
            let points = self.seen.iter().filter(|seen| seen.1.is_some() == is_valid).map(|(key, _)| &key.0);
            points.collect::<std::collections::HashSet<_>>().len()
        })
    }

    /// The trials of the valid ones among `points`, in order, each once.
    pub fn play(&mut self, points: &[Point], runs: u64) -> Result<Vec<Arc<Trial>>> {
        let key = |point: &Point| (point.iter().map(|value| value.to_bits()).collect(), runs);
        let points: indexmap::IndexMap<_, _> = points.iter().map(|point| (key(point), point)).collect();
        let new: Vec<_> = points.iter().filter(|(key, _)| !self.seen.contains_key(*key)).collect();
        (self.announce)(new.len() as u64 * runs);
        let (problem, runner, full_runs) = (self.problem, self.runner, self.runs);
        let trials = runner.map(&new, |(_, point)| {
            let built = problem.scenario_at(point).and_then(|it| Examination::new(&it, &problem.goals));
            let Ok(mut examination) = built else {
                runner.report(runs);
                return Ok(None);
            };
            examination.play_to(runner, runs)?;
            Ok(Some(Arc::new(problem.trial(point, examination.assessment(), full_runs))))
        });
        for ((key, _), trial) in new.into_iter().zip(trials) {
            let trial: Result<_> = trial;
            self.seen.insert(key.clone(), trial?);
        }
        Ok(points.keys().filter_map(|key| self.seen.get(key)?.clone()).collect())
    }

    /// Makes the best of `points` the best so far, if it is. Poor points drop out after few campaigns.
    pub fn race(&mut self, mut points: Vec<Point>) -> Result<()> {
        let mut runs = (ROUND_BUDGET / points.len().max(1) as u64).max(FEWEST_RUNS).min(self.rough_runs());
        let mut field = loop {
            let mut field = self.play(&points, runs)?;
            runs = (3 * runs).min(self.runs);
            field.retain(|trial| self.might_win(trial));
            // Half of the places go to those that look best, and half to those that might be.
            let places = (ROUND_BUDGET / runs).max(8) as usize;
            sort_by(&mut field, Trial::rank);
            let favourites = field.len().min(places / 2);
            sort_by(&mut field[favourites..], Trial::hope);
            field.truncate(places);
            if 2 * runs > self.runs || field.len() <= HEAT {
                break field;
            }
            points = field.iter().map(|trial| trial.point.clone()).collect();
        };
        while !field.is_empty() {
            let heat: Vec<Point> = field.drain(..HEAT.min(field.len())).map(|it| it.point.clone()).collect();
            self.offer(&heat)?;
            field.retain(|trial| self.might_win(trial));
        }
        Ok(())
    }

    /// As [`Bench::race`], with the full number of campaigns for every point.
    pub fn offer(&mut self, points: &[Point]) -> Result<()> {
        for trial in self.play(points, self.runs)? {
            if self.best.as_ref().is_none_or(|best| trial.rank() < best.rank()) {
                self.best = Some(trial);
            }
        }
        Ok(())
    }

    fn might_win(&self, trial: &Trial) -> bool {
        self.best.as_ref().is_none_or(|best| trial.hope() < best.rank())
    }
}
