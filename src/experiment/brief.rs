//! A brief: goals, and the players and levels that each is for.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use indexmap::IndexSet;

use super::cases::{Case, Cases, MAX_CASES};
use crate::error::{Error, Result};
use crate::scenario::goal::{Goal, Quantity};
use crate::scenario::{Files, Scenario};

const MAX_GOALS: usize = 100;
const MAX_CLAIMS: usize = 1024;

#[derive(Clone)]
pub struct Brief {
    /// Player by player, and the easiest level first. Each has some claim.
    pub cases: Vec<Scenario>,
    /// Case by case, and in the order of the goals.
    pub claims: Vec<Claim>,
}

/// One goal in one case.
#[derive(Clone, Debug)]
pub struct Claim {
    pub goal: Arc<Goal>,
    /// The goal's place among the goals.
    pub number: usize,
    pub case: usize,
    /// For an order among the levels: the claims that it is held against. That is the level before, and
    /// for the last level the first too.
    pub earlier: Vec<usize>,
}

impl Brief {
    /// `flagged` are the cases that the flags name, at least one. The goals are `given`, or else theirs.
    pub fn new(flagged: &[Scenario], given: &[String]) -> Result<Self> {
        let scenario = &flagged[0];
        let texts = if given.is_empty() { &scenario.config().goals } else { given };
        if texts.is_empty() {
            return Err(Error::input(format!("{} has no goals", scenario.name()))
                .help("add --goal 'total(ufos, 1..13) = 100', or a list of `goals` to the scenario"));
        } else if texts.len() > MAX_GOALS {
            let cause = format!("{} goals are past the limit of {MAX_GOALS}", texts.len());
            return Err(Error::input(cause).at("--goal").help("keep fewer"));
        }
        let folder = scenario.stack().folder_of("goals").filter(|_| given.is_empty());
        let mut roster = Roster::new(flagged, folder.map_or(Files::here(), Files::From));
        let (mut goals, mut wanted) = (Vec::new(), Vec::new());
        for (index, text) in texts.iter().enumerate() {
            let place = |error: Error| match given {
                [] => scenario.stack().blame_key(&format!("goals.{index}"), error),
                _ => error.at(format!("--goal '{text}'")),
            };
            let goal = Arc::new(Goal::parse(text, &scenario.rules().metrics).map_err(place)?);
            wanted.extend(roster.cases_of(&goal).map_err(place)?.into_iter().map(|case| (case, index)));
            goals.push(goal);
            if wanted.len() > MAX_CLAIMS {
                let cause =
                    format!("the goals in all their cases make more than the limit of {MAX_CLAIMS} verdicts");
                return Err(place(Error::input(cause).help("name fewer players or levels")));
            }
        }
        wanted.sort_unstable();
        let claim = |(at, &(case, number)): (usize, &(CaseKey, usize))| {
            let goal: &Arc<Goal> = &goals[number];
            let is_kin = |&other: &usize| wanted[other].0.0 == case.0 && wanted[other].1 == number;
            let kin = Vec::from_iter((0..if goal.is_an_order() { wanted.len() } else { 0 }).filter(is_kin));
            let before = kin.iter().rfind(|&&other| other < at);
            let first = kin.first().filter(|_| kin.last() == Some(&at));
            let earlier = before.into_iter().chain(first).copied().collect();
            Claim { goal: goal.clone(), number, case: roster.cases.range(..case).count(), earlier }
        };
        let claims = wanted.iter().enumerate().map(claim).collect();
        Ok(Self { claims, cases: roster.cases.into_values().collect() })
    }

    /// The same goals, with each case changed.
    pub fn with(&self, change: impl Fn(&Scenario) -> Result<Scenario>) -> Result<Self> {
        Ok(Self { cases: self.cases.iter().map(change).collect::<Result<_>>()?, claims: self.claims.clone() })
    }

    /// The figures that a case must give, in the order of its claims.
    pub fn quantities(&self, case: usize) -> Vec<&Quantity> {
        let own = self.claims.iter().filter(|claim| claim.case == case);
        own.flat_map(|claim| claim.goal.quantities()).collect()
    }

    /// The cases that must be played to judge the claims whose places pass `test`.
    pub fn cases_for(&self, test: impl Fn(usize) -> bool) -> BTreeSet<usize> {
        let wanted = self.claims.iter().enumerate().filter(|(at, _)| test(*at));
        wanted
            .flat_map(|(_, it)| it.earlier.iter().map(|&other| self.claims[other].case).chain([it.case]))
            .collect()
    }

    pub fn goal_count(&self) -> usize {
        self.claims.iter().map(|claim| claim.number + 1).max().unwrap_or(0)
    }

    pub fn inputs(&self) -> Vec<std::path::PathBuf> {
        self.cases.iter().flat_map(Scenario::inputs).collect()
    }
}

/// The places of a player in the roster, and of a level among the scenario's.
type CaseKey = (usize, usize);

/// The players and cases that have been named so far.
struct Roster<'a> {
    files: Files<'a>,
    /// A scenario for each. Those of the flags come first.
    players: Vec<Scenario>,
    flagged_players: usize,
    levels: Vec<String>,
    flagged_levels: Vec<String>,
    cases: BTreeMap<CaseKey, Scenario>,
}

impl<'a> Roster<'a> {
    fn new(flagged: &[Scenario], files: Files<'a>) -> Self {
        let mut players = flagged.to_vec();
        players.dedup_by(|a, b| is_same_player(a, b));
        let flagged_levels =
            IndexSet::<_>::from_iter(flagged.iter().map(|it| it.config().difficulty.clone()));
        let levels =
            flagged[0].stack().levels().into_iter().map(|level| level.0).chain(flagged_levels.clone());
        Self {
            files,
            flagged_players: players.len(),
            players,
            levels: IndexSet::<_>::from_iter(levels).into_iter().collect(),
            flagged_levels: flagged_levels.into_iter().collect(),
            cases: BTreeMap::new(),
        }
    }

    fn cases_of(&mut self, goal: &Goal) -> Result<IndexSet<CaseKey>> {
        let difficulties = match &goal.levels[..] {
            [] if goal.is_an_order() && self.flagged_levels.len() < 2 => self.levels.clone(),
            [] => self.flagged_levels.clone(),
            named => named.into(),
        };
        let (stack, mut keys) = (self.players[0].stack().clone(), IndexSet::new());
        for Case { player, level } in (Cases { players: goal.players.clone(), difficulties }).list(&stack)? {
            let name = stack.level_name(level.as_deref().unwrap_or_default())?;
            let level = self.levels.iter().position(|known| *known == name).unwrap_or(0);
            let players = match player {
                Some(name) => self.player(&name).map(|at| at..at + 1)?,
                None => 0..self.flagged_players,
            };
            keys.extend(players.map(|player| (player, level)));
        }
        if goal.is_an_order() && keys.iter().all(|key| key.1 == keys[0].1) {
            return Err(
                Error::input("an order needs two levels or more").help("leave out `on`, or write `on all`")
            );
        }
        for &key in &keys {
            let rules = self.case(key)?.rules();
            goal.quantities().try_for_each(|quantity| quantity.check_months(rules))?;
        }
        Ok(keys)
    }

    /// A name that one of the flags' players has stands for that player.
    fn player(&mut self, name: &str) -> Result<usize> {
        let is_called = |known: &Scenario| known.config().player.name.eq_ignore_ascii_case(name);
        if let Some(known) = self.players.iter().position(is_called) {
            return Ok(known);
        }
        let mut stack = self.players[0].stack().clone();
        stack.choose_player(name, name, self.files)?;
        let scenario = stack.build()?;
        let known = self.players.iter().position(|known| is_same_player(known, &scenario));
        self.players.extend(known.is_none().then_some(scenario));
        Ok(known.unwrap_or(self.players.len() - 1))
    }

    fn case(&mut self, key @ (player, level): CaseKey) -> Result<&Scenario> {
        if !self.cases.contains_key(&key) {
            if self.cases.len() == MAX_CASES {
                let cause = format!("the goals name more than the limit of {MAX_CASES} cases");
                return Err(Error::input(cause).help("name fewer players or levels"));
            }
            let (player, level) = (&self.players[player], &self.levels[level]);
            let is_on_it = player.config().difficulty == *level;
            let scenario = if is_on_it { player.clone() } else { player.with("difficulty", level)? };
            self.cases.insert(key, scenario);
        }
        Ok(&self.cases[&key])
    }
}

fn is_same_player(a: &Scenario, b: &Scenario) -> bool {
    a.value("player") == b.value("player")
}
