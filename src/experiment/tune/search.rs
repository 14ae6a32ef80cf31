//! The search: survey the keys around the best point, play what that foresees to be best, and repeat.

use std::sync::Arc;

use super::bench::Bench;
use super::model::Model;
use super::screen::Screen;
use super::survey::{Curve, Grain, survey, with};
use super::trial::{Aim, Trial};
use crate::error::Result;

/// The points that are played on the strength of one survey.
const MOST_GUESSES: usize = 5;
/// A point must be foreseen to gain this much to be played. Changing one more key costs 1.
const WORTHWHILE: f64 = 0.02;
/// A round that gains less than this has stalled, and the next survey is a closer one.
const PROGRESS: f64 = 2.0;
/// The values tried on each side of a knob: for one or two knobs, whose response may be ragged, and for more.
const STATIONS: [usize; 2] = [6, 2];
/// The first survey spreads its values over each range, and every other one looks closer to the best point.
const CROWDING: [f64; 2] = [1.5, 3.0];

/// How long a search goes on while its goals are not met.
#[derive(Clone, Copy)]
pub struct Patience {
    rounds: usize,
    stalls: usize,
}

impl Patience {
    pub const SHORT: Self = Self { rounds: 3, stalls: 1 };
    pub const LONG: Self = Self { rounds: 8, stalls: 2 };
}

pub struct Search<'a, 'b> {
    pub bench: &'a mut Bench<'b>,
    pub aim: Aim<'a>,
    pub best: Arc<Trial>,
    /// Hears of each new best.
    pub watch: &'a mut dyn FnMut(&Trial),
}

impl Search<'_, '_> {
    /// Improves on `best` with those levers.
    pub fn run(mut self, levers: &[usize], patience: Patience) -> Result<Arc<Trial>> {
        let (space, mut screen, mut stalls) = (self.bench.space, Screen::default(), 0);
        for round in 0..patience.rounds {
            let live = match space.is_chosen {
                true => screen.shortlist(self.bench, &self.best, levers, self.aim)?,
                false => levers.into(),
            };
            let before = self.score();
            self.improve(&live, round, stalls)?;
            if self.score() > before - PROGRESS {
                (screen, stalls) = (Screen::thorough(), stalls + 1);
            }
            if self.best.is_safe(self.aim) || stalls >= patience.stalls || self.has_enough() {
                break;
            }
        }
        if matches!(self.aim, Aim::All) && self.best.meets(self.aim) {
            self.prune()?;
            // The first point that does it is often further off than it need be.
            let moved = Vec::from_iter(
                levers.iter().copied().filter(|&it| space.moves(&space.levers[it], &self.best.point)),
            );
            if moved.len() > 1 {
                self.improve(&moved, 1, 0)?;
            }
        }
        Ok(self.best)
    }

    /// To explain a conflict, any point that meets the aim will do.
    fn has_enough(&self) -> bool {
        matches!(self.aim, Aim::Only(_)) && self.best.meets(self.aim)
    }

    fn improve(&mut self, levers: &[usize], round: usize, stalls: usize) -> Result<()> {
        let knobs =
            Vec::from_iter(levers.iter().flat_map(|&lever| self.bench.space.levers[lever].knobs.clone()));
        let (per_side, power) = match knobs.len() {
            0..=2 => (STATIONS[0] << (2 * stalls), CROWDING[0]),
            _ => (STATIONS[1], CROWDING[round % 2]),
        };
        let grain = Grain { per_side, power, runs: self.bench.rough_runs() << stalls };
        let curves = survey(self.bench, &self.best.point, &knobs, grain, self.aim)?;
        self.follow(&curves)
    }

    fn score(&self) -> f64 {
        self.best.score(self.aim)
    }

    /// Each point that is played corrects the foresight for the next.
    fn follow(&mut self, curves: &[Curve]) -> Result<()> {
        let (space, mut anchor, mut tried) = (self.bench.space, self.best.clone(), Vec::new());
        for _ in 0..MOST_GUESSES {
            let (mut point, foreseen) = Model::new(space, curves, &anchor, self.aim).best();
            if foreseen > self.score() - WORTHWHILE || tried.contains(&point) || self.has_enough() {
                break;
            }
            tried.push(point.clone());
            let mut trial = self.offer(&point)?;
            // Keys that are each valid alone may not be so together.
            if trial.is_none() {
                let halfway = space.knobs.iter().zip(&mut point).zip(&self.best.point);
                halfway.for_each(|((knob, value), best)| *value = knob.snap(value.midpoint(*best)));
                trial = self.offer(&point)?;
            }
            anchor = trial.unwrap_or(anchor);
        }
        Ok(())
    }

    /// Puts back each key, and then each level's value, that the goals can do without.
    fn prune(&mut self) -> Result<()> {
        let (space, start) = (self.bench.space, self.bench.space.start());
        let alone =
            space.levers.iter().filter(|lever| lever.knobs.len() > 1).flat_map(|lever| lever.knobs.clone());
        for knobs in space.levers.iter().map(|lever| lever.knobs.clone()).chain(alone.map(|it| it..it + 1)) {
            let point = knobs.fold(self.best.point.clone(), |point, knob| with(&point, knob, start[knob]));
            if space.cost(&point) < self.best.cost {
                self.offer(&point)?;
            }
        }
        Ok(())
    }

    fn offer(&mut self, point: &Vec<f64>) -> Result<Option<Arc<Trial>>> {
        let trial = self.bench.race(point, self.score(), self.aim)?;
        if let Some(better) = trial.as_ref().filter(|trial| trial.score(self.aim) < self.score()) {
            self.best = better.clone();
            (self.watch)(better);
        }
        Ok(trial)
    }
}
