//! The search. It needs no smooth response: keys are scanned from end to end, whole ones value by value.

use super::knob::to_figures;
use super::slope::descend;
use super::trial::{Bench, Point, Trial, sort_by};
use crate::error::Result;

/// A scan starts with this many steps over the range, and then quarters its step around the best value.
const FIRST_STEPS: i32 = 16;
const MOST_ZOOMS: usize = 20;
/// The most combinations of several keys that are all tried.
const MOST_COMBINATIONS: usize = 1000;
/// Other spaces are sampled at this many points for each key.
const SAMPLES_PER_KEY: usize = 24;
/// Slopes are followed from this many of the best samples.
const STARTS: usize = 4;
/// A whole key's values that are tried with the other keys making up for them.
const MOST_TRADES: usize = 12;
const MOST_PASSES: usize = 3;
/// Rounding may add this share to a key's change.
const ROUNDING_ALLOWANCE: f64 = 0.1;

impl Bench<'_> {
    /// Leaves the best point that it finds in `best`. `hints` are points that did well before.
    pub fn search(&mut self, hints: &[Point]) -> Result<()> {
        let (start, keys) = (self.problem.start(), self.problem.knobs.len());
        self.offer(&[hints, std::slice::from_ref(&start)].concat())?;
        (0..keys).try_for_each(|knob| self.scan(&start, knob))?;
        if keys > 1 {
            self.explore(&start)?;
            for _ in 0..MOST_PASSES {
                let Some(before) = self.best_point() else { break };
                self.refine()?;
                if self.best_point() == Some(before) {
                    break;
                }
            }
        }
        (0..keys).try_for_each(|knob| self.round(knob))
    }

    fn best_point(&self) -> Option<Point> {
        self.best.as_ref().map(|best| best.point.clone())
    }

    /// Tries one key over its whole range, with the others as in `from`.
    fn scan(&mut self, from: &Point, index: usize) -> Result<()> {
        let knob = &self.problem.knobs[index];
        let at = |value: f64| with(from, index, knob.snap(value));
        if let Some(values) = knob.one_by_one() {
            return self.race(values.iter().copied().map(at).collect());
        }
        let mut step = knob.width() / f64::from(FIRST_STEPS);
        let spread = (0..=FIRST_STEPS).map(|count| knob.low + f64::from(count) * step);
        self.race(spread.chain([knob.original]).map(at).collect())?;
        for _ in 0..MOST_ZOOMS {
            // The best point may be on another line, and then this one has nothing more to offer.
            let Some(centre) = self.best_point().filter(|best| *best == with(from, index, best[index]))
            else {
                break;
            };
            let fine_enough = match knob.is_whole {
                true => (centre[index].abs() / 10_000.0).max(1.0),
                false => (knob.width() / 1000.0).min(centre[index].abs().max(knob.width() * 1e-4) / 500.0),
            };
            if step <= fine_enough {
                break;
            }
            step /= 4.0;
            self.race((-3..=3).map(|count| at(centre[index] + f64::from(count) * step)).collect())?;
        }
        Ok(())
    }

    /// Looks over the whole space, for goals that no key can meet alone.
    fn explore(&mut self, start: &Point) -> Result<()> {
        if let Some(all) = self.combinations() {
            return self.race(all);
        }
        let mut samples = self.play(&self.samples(), self.rough_runs())?;
        sort_by(&mut samples, Trial::rank);
        let starts = [start].into_iter().chain(samples.iter().take(STARTS).map(|trial| &trial.point));
        let ends = starts.map(|from| descend(self, from, None, self.rough_runs())).collect::<Result<_>>()?;
        self.race(ends)
    }

    fn combinations(&self) -> Option<Vec<Point>> {
        self.problem.knobs.iter().try_fold(vec![Vec::new()], |points: Vec<Point>, knob| {
            let values =
                knob.one_by_one().filter(|values| values.len() * points.len() <= MOST_COMBINATIONS)?;
            Some(
                points
                    .iter()
                    .flat_map(|point| values.iter().map(|&it| [point.as_slice(), &[it]].concat()))
                    .collect(),
            )
        })
    }

    /// Points spread evenly over the space: multiples of the square roots of the primes, modulo 1.
    fn samples(&self) -> Vec<Point> {
        let knobs = &self.problem.knobs;
        let primes = (2u32..).filter(|&number| (2..number).all(|divisor| number % divisor != 0));
        let strides: Vec<f64> = primes.take(knobs.len()).map(|prime| f64::from(prime).sqrt()).collect();
        let sample = |count: usize| {
            let shares = strides.iter().map(move |stride| (0.5 + count as f64 * stride).fract());
            knobs.iter().zip(shares).map(|(knob, share)| knob.snap(knob.low + share * knob.width())).collect()
        };
        (0..SAMPLES_PER_KEY * knobs.len()).map(sample).collect()
    }

    /// Improves on the best point: by trading one key against the others, by slopes, and by each key alone.
    fn refine(&mut self) -> Result<()> {
        for index in 0..self.problem.knobs.len() {
            let (Some(best), knob) = (self.best_point(), &self.problem.knobs[index]) else { break };
            let mut values = knob.one_by_one().unwrap_or_default().to_vec();
            values.sort_by(|a, b| (a - best[index]).abs().total_cmp(&(b - best[index]).abs()));
            values.truncate(MOST_TRADES);
            values.push(knob.snap(knob.original));
            let trade = |value| descend(self, &with(&best, index, value), Some(index), self.rough_runs());
            let trades = values.into_iter().map(trade).collect::<Result<_>>()?;
            self.race(trades)?;
        }
        if let Some(best) = self.best_point() {
            let polished = descend(self, &best, None, self.runs)?;
            self.offer(&[polished])?;
        }
        for index in 0..self.problem.knobs.len() {
            self.best_point().iter().try_for_each(|best| self.scan(best, index))?;
        }
        Ok(())
    }

    /// Gives a key the shortest number that does about as well.
    fn round(&mut self, index: usize) -> Result<()> {
        let knob = &self.problem.knobs[index];
        let Some(best) = self.best.clone().filter(|_| !knob.has_choices()) else { return Ok(()) };
        let (value, miss) = (best.point[index], best.miss_with(0.5, 0.0));
        let most_change = knob.change(value) * (1.0 + ROUNDING_ALLOWANCE);
        for figures in 1..=5 {
            let (nearest, unit) = (
                to_figures(value, figures),
                libm::exp10(libm::log10(value.abs()).floor() + 1.0 - figures as f64),
            );
            if nearest == value {
                break;
            }
            let other = to_figures(nearest + unit.copysign(value - nearest), figures);
            for rounded in [nearest, other]
                .into_iter()
                .filter(|&it| knob.snap(it) == it && knob.change(it) <= most_change)
            {
                let trial = self.play(&[with(&best.point, index, rounded)], self.runs)?.pop();
                if trial.as_ref().is_some_and(|trial| trial.miss_with(0.5, 0.0) <= 1.02 * miss) {
                    self.best = trial;
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}

pub fn with(point: &[f64], index: usize, value: f64) -> Point {
    let mut point = point.to_vec();
    point[index] = value;
    point
}
