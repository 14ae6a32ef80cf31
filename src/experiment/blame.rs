//! Which of the changes between two versions of a brief's rules are behind each miss.

use std::collections::HashMap;
use std::sync::Arc;

use super::Runner;
use super::brief::Brief;
use super::finding::{Assessment, Reading};
use super::sitting::Sample;
use crate::error::Result;
use crate::scenario::edit::to_figures;
use crate::scenario::{Files, Scenario, tree, write};

/// With many changes each gets fewer campaigns, so that a case takes about this many in all.
const CAMPAIGNS_FOR_A_CASE: u64 = 40_000;
const FEWEST_RUNS: u64 = 100;
pub const MOST_SUSPECTS: usize = 200;

/// The levels and keys that one change moves.
pub type Moves<'a> = &'a [(String, String)];

/// What one change does to one claim that is missed.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub claim: usize,
    /// On the goal's figure. NaN if the change cannot be played apart from the others.
    pub effect: f64,
    /// Of the whole move from the baseline towards the miss. None if there was no such move beyond noise.
    pub share: Option<f64>,
    pub is_noise: bool,
}

/// The same brief under two versions of the rules.
pub struct Versions<'a> {
    pub old: &'a Brief,
    pub new: &'a Brief,
}

impl Versions<'_> {
    /// Those of a change's keys that differ in one case.
    fn keys<'m>(&self, case: usize, moves: Moves<'m>) -> Vec<&'m str> {
        let [old, new] = [self.old, self.new].map(|brief| &brief.cases[case]);
        let own = moves
            .iter()
            .filter(|(level, key)| *level == new.config().difficulty && old.value(key) != new.value(key));
        own.map(|(_, key)| key.as_str()).collect()
    }

    /// Whether any case feels a change. None does if its level has no goals, or the scenario sets its keys.
    pub fn plays(&self, moves: Moves) -> bool {
        (0..self.new.cases.len()).any(|case| !self.keys(case, moves).is_empty())
    }

    /// Each change's part in each miss of `found`: the mean of making it alone and of undoing it alone.
    /// None if there are too many changes to try each.
    pub fn blame(
        &self,
        changes: &[Moves],
        found: &Assessment,
        runner: &Runner,
        announce: &dyn Fn(u64),
    ) -> Result<Option<Vec<Vec<Part>>>> {
        let is_missed = |claim: usize| !found.findings[claim].ruling().is_met();
        let cases = self.new.cases_for(is_missed);
        let feels = |moves: &&Moves| cases.iter().any(|&case| !self.keys(case, moves).is_empty());
        let suspects = changes.iter().filter(feels).count();
        if suspects > MOST_SUSPECTS {
            return Ok(None);
        }
        let runs = (CAMPAIGNS_FOR_A_CASE / (2 * suspects as u64).max(1)).max(FEWEST_RUNS).min(found.runs());
        let mut trials = Trials { versions: self, found, runner, announce, runs, played: HashMap::new() };
        let mut parts = vec![Vec::new(); changes.len()];
        for claim in (0..found.findings.len()).filter(|&claim| is_missed(claim)) {
            let Some([old, new]) = trials.readings(claim, &[])? else { continue };
            let (whole, noise) = (new.room() - old.room(), libm::hypot(noise_of(&old), noise_of(&new)));
            let cases = self.new.cases_for(|other| other == claim);
            let keys = |moves| Vec::from_iter(cases.iter().map(|&case| self.keys(case, moves)));
            for (&moves, parts) in changes.iter().zip(&mut parts).filter(|it| !keys(it.0).concat().is_empty())
            {
                // Several values may feed one key, as buildings do a base's price, and then they share.
                let alike = changes.iter().filter(|other| keys(other) == keys(moves)).count() as f64;
                let [made, undone] = trials.readings(claim, moves)?.map_or([None; 2], |both| both.map(Some));
                let effect = |of: fn(&Reading) -> f64| {
                    made.zip(undone).map_or(f64::NAN, |(made, undone)| {
                        (of(&made) - of(&old) + of(&new) - of(&undone)) / 2.0
                    })
                };
                let harm = effect(Reading::room);
                parts.push(Part {
                    claim,
                    effect: effect(|it| it.figure.value) / alike,
                    share: (whole < -noise && !harm.is_nan()).then(|| to_figures(harm / whole / alike, 4)),
                    is_noise: harm.abs() <= noise / 2.0,
                });
            }
        }
        Ok(Some(parts))
    }
}

fn noise_of(reading: &Reading) -> f64 {
    reading.noise[0].min(reading.noise[1])
}

/// Plays mixtures of the two versions on shared seeds, each once.
struct Trials<'a> {
    versions: &'a Versions<'a>,
    found: &'a Assessment,
    runner: &'a Runner,
    announce: &'a dyn Fn(u64),
    runs: u64,
    /// By case, and the keys that the versions exchange.
    played: HashMap<(usize, Vec<&'a str>), Option<Pair>>,
}

type Pair = [Arc<Sample>; 2];

impl<'a> Trials<'a> {
    /// A claim in the old version with the change made, and in the new one with it undone. Each is of the
    /// month, or the level before, that does worst in the end.
    fn readings(&mut self, claim: usize, moves: Moves<'a>) -> Result<Option<[Reading; 2]>> {
        let (brief, mut sides) = (self.versions.new, [0; 2].map(|_| self.found.samples.clone()));
        for case in brief.cases_for(|other| other == claim) {
            let Some(samples) = self.samples(case, self.versions.keys(case, moves))? else { return Ok(None) };
            sides.iter_mut().zip(samples).for_each(|(side, sample)| side[case] = sample);
        }
        let finding = &self.found.findings[claim];
        let worst = finding.readings.iter().position(|it| std::ptr::eq(it, finding.worst())).unwrap_or(0);
        Ok(Some(sides.map(|side| {
            let readings = Assessment::new(brief, side).findings.swap_remove(claim).readings;
            readings[worst.min(readings.len() - 1)]
        })))
    }

    fn samples(&mut self, case: usize, keys: Vec<&'a str>) -> Result<Option<[Arc<Sample>; 2]>> {
        if let Some(known) = self.played.get(&(case, keys.clone())) {
            return Ok(known.clone());
        }
        (self.announce)(2 * self.runs);
        let [old, new] = [self.versions.old, self.versions.new].map(|brief| &brief.cases[case]);
        let quantities = self.versions.new.quantities(case);
        let play = |own, other| Sample::of(borrowing(own, other, &keys), &quantities, self.runner, self.runs);
        let samples = play(old, new)?.zip(play(new, old)?).map(<[_; 2]>::from);
        self.played.insert((case, keys), samples.clone());
        Ok(samples)
    }
}

/// `own`, with those keys as `other` has them.
fn borrowing(own: &Scenario, other: &Scenario, keys: &[&str]) -> Result<Scenario> {
    let (mut stack, mut gone) = (own.stack().clone(), Vec::new());
    for &key in keys {
        let tables = key.match_indices('.').map(|(at, _)| &key[..at]);
        match (other.value(key), tables.chain([key]).find(|part| tree::get(other.values(), part).is_none())) {
            (Some(value), _) => stack.set(key, &write::inline(value), key, Files::Forbidden)?,
            (None, absent) => gone.extend(absent.filter(|it| !gone.contains(it))),
        }
    }
    stack.set("remove", &write::inline(&gone.into()), "the baseline", Files::Forbidden)?;
    stack.build()
}
