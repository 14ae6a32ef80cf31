//! Playing points on shared seeds, and never the same case twice.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::space::{Point, Space};
use super::trial::{Aim, Scales, Trial};
use crate::error::Result;
use crate::experiment::Runner;
use crate::experiment::brief::Brief;
use crate::experiment::finding::Assessment;
use crate::experiment::sitting::Sample;
use crate::scenario::edit::Operation;
use crate::scenario::{Scenario, Stack};

/// The fewest campaigns that tell anything, and the share of the full number that rough trials get.
pub const FEWEST_RUNS: u64 = 32;
const ROUGH_SHARE: u64 = 16;

/// A case, the edits that reach it, and a number of campaigns.
type Game = (usize, Vec<String>, u64);

/// All that a search has played.
#[derive(Default)]
pub struct Log {
    /// By point, in the order in which they came. Each has its fullest trial.
    pub trials: IndexMap<Vec<u64>, Arc<Trial>>,
    /// Those that made no valid scenario.
    pub invalid: HashSet<Vec<u64>>,
    pub campaigns: u64,
}

pub struct Bench<'a> {
    pub space: &'a Space,
    brief: &'a Brief,
    stacks: Vec<Stack>,
    runner: &'a Runner,
    announce: &'a dyn Fn(u64),
    before: Vec<Arc<Sample>>,
    scales: Scales,
    /// The campaigns of each case in a full trial.
    pub runs: u64,
    /// A game whose scenario is not valid has `None`.
    played: HashMap<Game, Option<Arc<Sample>>>,
    pub log: Log,
}

/// `stack` with the edits, built.
pub fn edited(stack: &Stack, edits: impl IntoIterator<Item = impl ToString>) -> Result<Scenario> {
    let mut stack = stack.clone();
    for edit in edits.into_iter().map(|edit| edit.to_string()) {
        stack.edit(&edit, &format!("--vary {edit}"))?;
    }
    stack.build()
}

impl<'a> Bench<'a> {
    /// `before` is the brief as it stands, after a full trial.
    pub fn new(
        space: &'a Space,
        brief: &'a Brief,
        before: &Assessment,
        runner: &'a Runner,
        announce: &'a dyn Fn(u64),
    ) -> Self {
        let stacks = brief.cases.iter().map(|case| case.stack().without_stock_zones()).collect();
        let samples = before.samples.iter().enumerate();
        let played = samples.map(|(case, it)| ((case, Vec::new(), it.runs), Some(it.clone()))).collect();
        let log = Log { campaigns: before.campaigns(), ..Log::default() };
        Self {
            space,
            brief,
            stacks,
            runner,
            announce,
            before: before.samples.clone(),
            scales: Scales::new(before),
            runs: before.runs(),
            played,
            log,
        }
    }

    /// Enough campaigns to see which way a key moves the goals.
    pub fn rough_runs(&self) -> u64 {
        (self.runs / ROUGH_SHARE).max(FEWEST_RUNS).min(self.runs)
    }

    /// By case. One that `aim` has no need of is not played, and keeps the figures that it began with.
    fn games(&self, point: &[f64], runs: u64, aim: Aim) -> Vec<Option<Game>> {
        let edits = self.space.edits(point, &self.brief.cases[0]);
        let needed = self.brief.cases_for(|claim| aim.covers(claim));
        let game = |(case, scenario): (usize, &Scenario)| {
            let level = &scenario.config().difficulty;
            let own =
                edits.iter().filter(|edit| edit.handle.level.iter().all(|it| it == level)).map(|edit| {
                    // A plain value that suits one level suits all, so the others need not be checked.
                    let mut edit = edit.clone();
                    if edit.handle.operation == Operation::Set {
                        edit.handle.level = Some(level.clone());
                    }
                    edit.to_string()
                });
            needed.contains(&case).then(|| (case, own.collect(), runs))
        };
        self.brief.cases.iter().enumerate().map(game).collect()
    }

    /// A trial of each point that makes valid scenarios.
    pub fn play(&mut self, points: &[Point], runs: u64, aim: Aim) -> Result<Vec<Option<Arc<Trial>>>> {
        let runs = runs.min(self.runs);
        let games = Vec::from_iter(points.iter().map(|point| self.games(point, runs, aim)));
        let new = games.iter().flatten().flatten().filter(|game| !self.played.contains_key(*game));
        let new = Vec::from_iter(IndexSet::<&Game>::from_iter(new));
        (self.announce)(new.len() as u64 * runs);
        let (brief, stacks, runner) = (self.brief, &self.stacks, self.runner);
        let samples = runner.map(&new, |(case, edits, runs)| {
            Sample::of(edited(&stacks[*case], edits), &brief.quantities(*case), runner, *runs)
        });
        for (game, sample) in new.into_iter().zip(samples) {
            let sample = sample?;
            self.log.campaigns += sample.as_ref().map_or(0, |sample| sample.runs);
            self.played.insert(game.clone(), sample);
        }
        Ok(points.iter().zip(games).map(|(point, games)| self.trial(point, runs, &games)).collect())
    }

    fn trial(&mut self, point: &Point, runs: u64, games: &[Option<Game>]) -> Option<Arc<Trial>> {
        let key = Vec::from_iter(point.iter().map(|value| value.to_bits()));
        let sample = |(game, before): (&Option<Game>, &Arc<Sample>)| match game {
            Some(game) => self.played.get(game)?.clone(),
            None => Some(before.clone()),
        };
        let Some(samples) = games.iter().zip(&self.before).map(sample).collect() else {
            self.log.invalid.insert(key);
            return None;
        };
        let (assessment, was_played) =
            (Assessment::new(self.brief, samples), games.iter().map(Option::is_some).collect());
        let (rooms, cost) = (self.scales.rooms(&assessment, self.runs), self.space.cost(point));
        let trial = Arc::new(Trial { point: point.clone(), runs, was_played, assessment, rooms, cost });
        let fullness = |it: &Trial| (it.is_of_all_cases(), it.runs);
        if self.log.trials.get(&key).is_none_or(|known| fullness(known) <= fullness(&trial)) {
            self.log.trials.insert(key, trial.clone());
        }
        Some(trial)
    }

    pub fn play_one(&mut self, point: &Point, runs: u64, aim: Aim) -> Result<Option<Arc<Trial>>> {
        Ok(self.play(std::slice::from_ref(point), runs, aim)?.pop().flatten())
    }

    /// Plays a point only until it is plain that it cannot beat the score `rival`, or that it is far off.
    pub fn race(&mut self, point: &Point, rival: f64, aim: Aim) -> Result<Option<Arc<Trial>>> {
        let mut runs = self.rough_runs();
        loop {
            let trial = self.play_one(point, runs, aim)?;
            let is_far_off = |it: &Trial| it.squares(aim, 1.0) > 0.4 * it.squares(aim, 0.0);
            if runs >= self.runs || trial.as_ref().is_none_or(|it| it.hope(aim) >= rival || is_far_off(it)) {
                return Ok(trial);
            }
            runs = if 8 * runs > self.runs { self.runs } else { 4 * runs };
        }
    }
}
