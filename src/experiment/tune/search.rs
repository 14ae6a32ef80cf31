//! The search: survey the keys around the best point, play what that foresees to be best, and repeat.

use std::sync::Arc;

use super::bench::Bench;
use super::model::Model;
use super::survey::{Curve, screen, survey, with};
use super::trial::{Aim, Trial};
use crate::error::Result;

/// The points that are played on the strength of one survey.
const MOST_GUESSES: usize = 5;
/// A point must be foreseen to gain this much to be played. Changing one more key costs 1.
const WORTHWHILE: f64 = 0.02;
/// A round that gains less than this has stalled, and the next survey is a closer one.
const PROGRESS: f64 = 1.0;
/// The values tried on each side of a knob: for one or two knobs, whose response may be ragged, and for more.
const STATIONS: [usize; 2] = [6, 2];

/// How long a search goes on while its goals are not met.
#[derive(Clone, Copy)]
pub struct Patience {
    pub rounds: usize,
    pub stalls: usize,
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
        let (space, mut stalls) = (self.bench.space, 0);
        for _ in 0..patience.rounds {
            let is_many = space.is_chosen && levers.len() > 4;
            let live =
                if is_many { screen(self.bench, &self.best, levers, self.aim)? } else { levers.into() };
            let knobs: usize = live.iter().map(|&lever| space.levers[lever].knobs.len()).sum();
            let per_side = if knobs <= 2 { STATIONS[0] << (2 * stalls) } else { STATIONS[1] << stalls };
            let runs = self.bench.rough_runs() << stalls;
            let (before, curves) =
                (self.score(), survey(self.bench, &self.best.point, &live, per_side, runs)?);
            self.follow(&curves)?;
            stalls += usize::from(self.score() > before - PROGRESS);
            if self.best.is_safe(self.aim) || stalls >= patience.stalls {
                break;
            }
        }
        if matches!(self.aim, Aim::All) {
            self.prune()?;
        }
        Ok(self.best)
    }

    fn score(&self) -> f64 {
        self.best.score(self.aim)
    }

    /// Each point that is played corrects the foresight for the next.
    fn follow(&mut self, curves: &[Curve]) -> Result<()> {
        let (space, mut anchor, mut tried) = (self.bench.space, self.best.clone(), Vec::new());
        for _ in 0..MOST_GUESSES {
            let (mut point, foreseen) = Model::new(space, curves, &anchor, self.aim).best();
            let is_enough = matches!(self.aim, Aim::Only(_)) && self.best.meets(self.aim);
            if foreseen > self.score() - WORTHWHILE || tried.contains(&point) || is_enough {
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
