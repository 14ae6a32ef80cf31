//! Finding a few small, round changes that meet a brief in all its cases.

mod bench;
mod conflict;
mod knob;
mod levers;
mod model;
mod screen;
mod search;
mod space;
mod surge;
mod survey;
mod trial;

use std::sync::Arc;

use self::bench::{Bench, Log, edited};
pub use self::conflict::Conflict;
pub use self::knob::Knob;
use self::levers::Ground;
use self::search::{Patience, Search};
pub use self::space::{Lever, Space};
use self::space::{Point, Tier};
use self::trial::{Aim, Trial};
use super::brief::Brief;
use super::check::Examination;
use super::finding::Assessment;
use super::precision::MOST_ADDED_RUNS;
use super::{Runner, Vary};
use crate::error::{Error, Result, Warning};
use crate::scenario::Scenario;
use crate::scenario::facts::Reach;

const MAX_CASES: usize = 64;
/// A point that fails on fresh seeds was picked by luck, so the search goes on with more campaigns.
const ATTEMPTS: u64 = 3;
const MORE_RUNS: u64 = 4;
/// A confirmation that is in doubt may grow to this many times the search's campaigns.
const CONFIRMATION_GROWTH: u64 = 16;

pub struct Tuning {
    pub brief: Brief,
    pub space: Arc<Space>,
    pub only: Option<Reach>,
    start: Point,
    /// The brief as it stood.
    pub before: Option<Assessment>,
    pub best: Option<Tuned>,
    pub conflicts: Vec<Conflict>,
    /// If a mod is not enough: the best that a rebuild can do.
    pub with_a_rebuild: Option<Tuned>,
    pub log: Log,
}

#[derive(Clone)]
pub struct Tuned {
    /// By knob.
    pub point: Point,
    pub assessment: Assessment,
    /// The seed of the assessment, if it is one that the search never saw.
    pub fresh_seed: Option<u64>,
}

/// Who plays the campaigns, and who hears of the search.
pub struct Audience<'a> {
    pub runner: &'a Runner,
    /// Is told of campaigns that are to come.
    pub announce: &'a dyn Fn(u64),
    /// Is told of each new best point.
    pub watch: &'a dyn Fn(&Tuning),
}

impl Tuning {
    /// With no `varies`, the search chooses among all keys of the reach `only`.
    pub fn plan(brief: Brief, varies: &[Vary], only: Option<Reach>) -> Result<Self> {
        if brief.cases.len() > MAX_CASES {
            return Err(Error::input(format!(
                "{} cases are past the limit of {MAX_CASES} for a search",
                brief.cases.len()
            ))
            .help("tune for fewer players or levels, and then `check` them all"));
        }
        let ground = Ground::new(&brief);
        let space = if varies.is_empty() { ground.chosen() } else { ground.varied(varies, only)? };
        // Some points may break a rule that ties keys together, but not all of these.
        let valid = |point: Point| {
            let changed = brief.with(|case| edited(case.stack(), space.edits(&point, case)));
            changed.and_then(Examination::new).map(|_| point)
        };
        let corner = |end: fn(&Knob) -> f64| valid(space.knobs.iter().map(end).collect());
        let start = valid(space.start())
            .or_else(|error| corner(|it| it.low).or_else(|_| corner(|it| it.high)).map_err(|_| error))?;
        let (space, conflicts, log) = (Arc::new(space), Vec::new(), Log::default());
        Ok(Self { brief, space, only, start, before: None, best: None, conflicts, with_a_rebuild: None, log })
    }

    /// `scenario` with the changes of `point`.
    pub fn apply(&self, point: &[f64], scenario: &Scenario) -> Result<Scenario> {
        edited(scenario.stack(), self.space.edits(point, scenario))
    }

    /// If interrupted, it keeps the best point so far.
    pub fn search(&mut self, audience: &Audience) -> Result<()> {
        let (brief, space) = (self.brief.clone(), self.space.clone());
        let (mut before, runs) = (Examination::new(brief.clone())?, brief.cases[0].config().runs);
        before.settle(audience.runner, runs, runs, audience.announce)?;
        let before = self.before.insert(before.assessment());
        let mut bench = Bench::new(&space, &brief, before, audience.runner, audience.announce);
        let work = self.search_on(&mut bench, audience);
        self.log = bench.log;
        work
    }

    fn search_on(&mut self, bench: &mut Bench, audience: &Audience) -> Result<()> {
        let full_trial = |bench: &mut Bench, point: &Point| {
            bench
                .play_one(point, bench.runs, Aim::All)?
                .ok_or_else(|| Error::input("the keys make no valid scenario").at("--vary"))
        };
        let start = full_trial(bench, &self.start)?;
        self.note(&start, audience);
        if start.meets(Aim::All) && self.confirm_best(bench, &start, ATTEMPTS + 1, audience)? {
            return Ok(());
        }
        let (mut best, tiers) = (start.clone(), self.tiers(self.only.unwrap_or(Reach::Code)));
        let (mut levers, all_levers) = (&[][..], tiers.last().map_or(&[][..], Vec::as_slice));
        for tier in &tiers {
            levers = tier;
            let found = self.pursue(bench, levers, &start, best.score(Aim::All), audience)?;
            best = if found.score(Aim::All) < best.score(Aim::All) { found } else { best };
            if best.meets(Aim::All) {
                break;
            }
        }
        for attempt in 1..=ATTEMPTS {
            if self.confirm_best(bench, &best, attempt, audience)? {
                return Ok(());
            } else if attempt == ATTEMPTS
                || best.squares(Aim::All, 2.0) > 0.0
                || bench.runs * MORE_RUNS > MOST_ADDED_RUNS
            {
                break;
            }
            bench.runs *= MORE_RUNS;
            let again = full_trial(bench, &best.point)?;
            best = self.pursue(bench, levers, &again, f64::INFINITY, audience)?;
            levers = all_levers;
        }
        bench.runs = start.runs;
        self.conflicts = conflict::conflicts(bench, &best, all_levers)?;
        if let Some(levers) = self.tiers(Reach::Rebuild).pop().filter(|all| all.len() > all_levers.len()) {
            let found = self.pursue(bench, &levers, &start, f64::NEG_INFINITY, audience)?;
            self.with_a_rebuild = Some(self.confirm(bench, &found, ATTEMPTS + 2, audience)?);
        }
        Ok(())
    }

    /// The levers of each stage of the search, which takes in more until it meets the goals.
    fn tiers(&self, most: Reach) -> Vec<Vec<usize>> {
        let (space, all) = (&self.space, 0..self.space.levers.len());
        let tiers = [
            Tier::ModForTheseLevels,
            Tier::Any(Reach::Mod),
            Tier::Any(Reach::Rebuild),
            Tier::Any(Reach::Code),
        ];
        let within = |tier| {
            Vec::from_iter(all.clone().filter(|&it| !space.is_chosen || space.levers[it].tier <= tier))
        };
        let mut stages =
            Vec::from_iter(tiers.into_iter().filter(|&tier| tier <= Tier::Any(most)).map(within));
        stages.retain(|levers| !levers.is_empty());
        stages.dedup();
        stages
    }

    /// Points that beat the score `to_beat` are noted as the best so far.
    fn pursue(
        &mut self,
        bench: &mut Bench,
        levers: &[usize],
        from: &Arc<Trial>,
        to_beat: f64,
        audience: &Audience,
    ) -> Result<Arc<Trial>> {
        let watch = &mut |trial: &Trial| {
            if trial.score(Aim::All) < to_beat {
                self.note(trial, audience);
            }
        };
        // Sparing the levels without goals is worth a try, but no long one.
        let spares = |&lever: &usize| bench.space.levers[lever].tier == Tier::ModForTheseLevels;
        let patience =
            if bench.space.is_chosen && levers.iter().all(spares) { Patience::SHORT } else { Patience::LONG };
        Search { bench, aim: Aim::All, best: from.clone(), watch }.run(levers, patience)
    }

    fn note(&mut self, trial: &Trial, audience: &Audience) {
        self.best = Some(Tuned {
            point: trial.point.clone(),
            assessment: trial.assessment.clone(),
            fresh_seed: None,
        });
        (audience.watch)(self);
    }

    fn confirm_best(
        &mut self,
        bench: &mut Bench,
        trial: &Trial,
        attempt: u64,
        audience: &Audience,
    ) -> Result<bool> {
        let confirmed = self.confirm(bench, trial, attempt, audience)?;
        Ok(self.best.insert(confirmed).assessment.is_met())
    }

    /// Judges a point on a seed that the search never saw.
    fn confirm(&self, bench: &mut Bench, trial: &Trial, attempt: u64, audience: &Audience) -> Result<Tuned> {
        let seed = (self.brief.cases[0].config().seed + attempt) & i64::MAX as u64;
        let mut fresh =
            Examination::new(self.brief.with(|it| self.apply(&trial.point, it)?.with("seed", seed))?)?;
        // A point that is known to miss need not be known any better.
        let growth = if trial.meets(Aim::All) { CONFIRMATION_GROWTH * bench.runs.max(1000) } else { 0 };
        fresh.settle(
            audience.runner,
            bench.runs,
            growth.min(MOST_ADDED_RUNS).max(bench.runs),
            audience.announce,
        )?;
        let assessment = fresh.assessment();
        bench.log.campaigns += assessment.campaigns();
        Ok(Tuned { point: trial.point.clone(), assessment, fresh_seed: Some(seed) })
    }

    pub fn surge_warning(&self, tuned: &Tuned) -> Option<Warning> {
        let changed = self.brief.with(|case| self.apply(&tuned.point, case)).ok()?;
        changed
            .claims
            .iter()
            .find_map(|claim| surge::at_the_edge(&claim.goal, changed.cases[claim.case].rules()))
    }
}
