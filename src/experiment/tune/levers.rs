//! Which keys a search gets: those of `--vary`, or else all that could ship.

use indexmap::IndexMap;
use serde_json::Value;

use super::knob::{Knob, tidy};
use super::space::{Lever, Space, Tier};
use crate::error::{Error, Result};
use crate::experiment::brief::Brief;
use crate::experiment::vary::{Values, Vary};
use crate::input::Typed;
use crate::scenario::edit::{Handle, Operation, to_figures};
use crate::scenario::facts::Reach;
use crate::scenario::schema::{Key, KeyType};
use crate::scenario::{Scenario, leaves, tree, why_inert};

const MAX_VARIED: usize = 16;
/// These tables say where and when a campaign is set, which no designer wants a search to decide.
const NOT_LEVERS: [&str; 5] = ["calendar", "milestones", "sites", "start", "zones"];
/// The factors by which one survey, and a whole search, may raise or lower a key that it chose.
const REACH: [f64; 2] = [2.0, 5.0];
/// The same for the odds of a share.
const REACH_OF_ODDS: [f64; 2] = [3.0, 20.0];

/// A brief's scenario, as far as choosing keys goes.
pub struct Ground<'a> {
    brief: &'a Brief,
    scenario: &'a Scenario,
    /// Each level's values, and whether some goal is for it.
    levels: Vec<(String, Value, bool)>,
    space: Space,
}

impl<'a> Ground<'a> {
    pub fn new(brief: &'a Brief) -> Self {
        let (scenario, cases) = (&brief.cases[0], &brief.cases);
        let level = |(name, values): (String, Value)| {
            let is_played = cases.iter().any(|case| case.config().difficulty == name);
            (name, values, is_played)
        };
        let levels =
            scenario.stack().without_stock_zones().values_by_level().into_iter().map(level).collect();
        Self { brief, scenario, levels, space: Space::default() }
    }

    pub fn varied(mut self, varies: &[Vary], only: Option<Reach>) -> Result<Space> {
        if varies.len() > MAX_VARIED {
            return Err(Error::input(format!("{} keys are past the limit of {MAX_VARIED}", varies.len()))
                .at("--vary")
                .help("leave out --vary, and the search chooses the keys itself"));
        }
        self.space.follows_the_game = only.is_some();
        varies
            .iter()
            .try_for_each(|vary| self.add_varied(vary, only).map_err(|error| error.at(&vary.origin)))?;
        Ok(self.space)
    }

    fn add_varied(&mut self, vary: &Vary, only: Option<Reach>) -> Result<()> {
        let key = &vary.key;
        if !matches!(vary.kind, KeyType::Whole | KeyType::Real)
            || key.starts_with("seed")
            || key.starts_with("months")
        {
            return Err(Error::input(format!("`{key}` is not a constant that can be tuned"))
                .help("`tune` takes whole and real keys of the rules; `sweep` takes any key"));
        }
        let handle = Handle::parse(key)?;
        let reach = handle.number_key()?.reach(self.scenario.config().game_version);
        if let Some(only) = only.filter(|&only| reach > only) {
            return Err(Error::input(format!(
                "the reach of `{}` is `{reach}`, past --only {only}",
                handle.pattern
            ))
            .help("leave out the key, or --only"));
        } else if handle.operation == Operation::Set && handle.pattern.contains('*') {
            return Err(Error::input("these keys have no one value to start from")
                .help(format!("vary a factor, as in '{}*=0.8..1.2'", handle.pattern)));
        }
        let (mut ends, mut choices) = match vary.values {
            Values::Range { low, high, step: None } => ([low, high], Vec::new()),
            _ => {
                let listed = vary.listed()?.into_iter().map(|text| Typed::read(&text).map(|it| it.value));
                let mut choices = listed.collect::<Result<Vec<f64>>>()?;
                choices.sort_by(f64::total_cmp);
                ([choices[0], choices[choices.len() - 1]], choices)
            }
        };
        let mut is_whole = vary.kind == KeyType::Whole;
        let is_for_a_mod = only == Some(Reach::Mod) && handle.operation == Operation::Set;
        if let Some(held) = self.scenario.mod_values(&handle.pattern).filter(|_| is_for_a_mod) {
            let ([least, most], had_choices) = (held.range, !choices.is_empty());
            is_whole |= held.are_whole;
            choices.retain(|it| (least..=most).contains(it) && (!is_whole || it.fract() == 0.0));
            ends = [ends[0].max(least), ends[1].min(most)];
            ends = if is_whole { [ends[0].ceil(), ends[1].floor()] } else { ends };
            if ends[0] > ends[1] || had_choices && choices.is_empty() {
                let whole = if is_whole { "whole " } else { "" };
                return Err(Error::input(format!(
                    "a mod can give `{key}` only {whole}values from {least} to {most}"
                ))
                .help("move the range, or leave out --only"));
            }
        }
        let knob = |handle, original| Knob {
            choices: choices.clone(),
            ..Knob::new(handle, original, ends, is_whole)
        };
        self.add(key, handle, reach, knob);
        Ok(())
    }

    /// Every number that the rules read. The entries of a table are scaled together, but for the UFO types
    /// and whatever a goal names, which have keys of their own too.
    pub fn chosen(mut self) -> Space {
        (self.space.is_chosen, self.space.follows_the_game) = (true, true);
        let (scenario, cases) = (self.scenario, &self.brief.cases);
        let mut by_pattern: IndexMap<String, Vec<(String, f64)>> = IndexMap::new();
        for (key, value) in leaves(scenario.values()) {
            let table = key.split('.').next().unwrap_or_default();
            // Would-be losses are judged even where losing is off.
            let is_read = || table == "loss" || cases.iter().any(|it| why_inert(it.config(), &key).is_none());
            if let Some(value) = value.as_f64().filter(|_| !NOT_LEVERS.contains(&table))
                && scenario.reach(&key) != Reach::Player
                && is_read()
            {
                by_pattern.entry(pattern_of(&key)).or_default().push((key, value));
            }
        }
        for (pattern, members) in by_pattern {
            let first = self.space.levers.len();
            if members.len() > 1 {
                self.add_factor(&pattern, &members);
            }
            let after_factor = self.space.levers.len();
            let is_named = |key: &str| {
                let ids = key.split('.').zip(pattern.split('.')).filter(|parts| parts.1 == "*");
                let goals = || self.brief.claims.iter().map(|claim| &claim.goal.text);
                ids.into_iter().any(|(id, _)| goals().any(|goal| goal.contains(&format!("_{id}"))))
            };
            let stands_alone =
                |key: &&String| members.len() == 1 || key.starts_with("ufos.") || is_named(key);
            let alone = Vec::from_iter(members.iter().map(|member| &member.0).filter(stands_alone));
            alone.into_iter().for_each(|key| self.add_chosen(key));
            let factor = (after_factor > first).then_some(first);
            self.space.levers[after_factor..].iter_mut().for_each(|lever| lever.factor = factor);
        }
        self.space
    }

    fn add_factor(&mut self, pattern: &str, members: &[(String, f64)]) {
        let (first, scenario) = (&members[0].0, self.scenario);
        let (Ok(known), reach) = (Key::find(first), scenario.reach(first)) else { return };
        let would_lose_fractions =
            known.kind() == KeyType::Real && scenario.mod_values(first).is_some_and(|it| it.are_whole);
        let largest = members.iter().map(|member| member.1.abs()).fold(0.0, f64::max);
        if largest > 0.0 && !would_lose_fractions && members.iter().all(|it| scenario.reach(&it.0) == reach) {
            let most = ((known.range()[1] / largest * 10.0).floor() / 10.0).max(1.0);
            let handle = Handle { level: None, pattern: pattern.into(), operation: Operation::Multiply };
            let knob = |handle, original| chosen_knob(handle, original, [0.0, most], false);
            self.add(&format!("{pattern}*"), handle, reach, knob);
        }
    }

    fn add_chosen(&mut self, key: &str) {
        let (Ok(known), held) = (Key::find(key), self.scenario.mod_values(key)) else { return };
        let is_whole = known.kind() == KeyType::Whole || held.is_some_and(|held| held.are_whole);
        let knob = |handle, original| {
            chosen_knob(handle, original, held.map_or(known.range(), |it| it.range), is_whole)
        };
        let handle = Handle { level: None, pattern: key.into(), operation: Operation::Set };
        self.add(key, handle, self.scenario.reach(key), knob);
    }

    /// A plain key gets a knob for each level with goals, unless the game has one value for all levels.
    fn add(&mut self, name: &str, handle: Handle, reach: Reach, knob: impl Fn(Handle, f64) -> Knob) {
        let (key, first) = (&handle.pattern, self.space.knobs.len());
        let usual = || self.scenario.number(key).unwrap_or(0.0);
        let on = |values: &Value| tree::get(values, key).and_then(Value::as_f64).unwrap_or_else(usual);
        let is_per_level = reach == Reach::Code
            || self.scenario.mod_values(key).is_some_and(|held| held.are_per_level)
            || self.levels.iter().any(|level| on(&level.1) != usual());
        let mut ladder = Vec::new();
        if handle.operation == Operation::Set && (handle.level.is_some() || is_per_level) {
            for (name, values, is_played) in &self.levels {
                let is_tuned = handle.level.as_ref().map_or(*is_played, |level| level == name);
                ladder.push((on(values), is_tuned.then_some(self.space.knobs.len())));
                let own = || knob(Handle { level: Some(name.clone()), ..handle.clone() }, on(values));
                self.space.knobs.extend(is_tuned.then(own));
            }
        }
        if self.space.knobs.len() == first {
            let original = match handle.operation {
                Operation::Set => usual(),
                Operation::Add | Operation::Subtract => 0.0,
                Operation::Multiply | Operation::Divide => 1.0,
            };
            self.space.knobs.push(knob(handle, original));
        }
        let spares_the_others = !ladder.is_empty() && self.levels.iter().any(|level| !level.2);
        let tier =
            if reach == Reach::Mod && spares_the_others { Tier::ModForTheseLevels } else { Tier::Any(reach) };
        self.space.levers.push(Lever {
            name: name.into(),
            reach,
            tier,
            knobs: first..self.space.knobs.len(),
            factor: None,
            ladder,
        });
    }
}

fn chosen_knob(handle: Handle, original: f64, [least, most]: [f64; 2], is_whole: bool) -> Knob {
    let is_share = [least, most] == [0.0, 1.0] && original < 1.0;
    let ends = |times: f64| {
        let moved =
            |times: f64| original * times / if is_share { 1.0 - original + original * times } else { 1.0 };
        let ends = [1.0 / times, times].map(|times| to_figures(moved(times), 2).clamp(least, most));
        let [a, b] = ends.map(|end| if is_whole { end.round() } else { tidy(end) });
        [a.min(b).min(original), a.max(b).max(original)]
    };
    let [near, far] = if is_share { REACH_OF_ODDS } else { REACH }.map(ends);
    Knob { stride: near.map(|end| (end - original).abs()), ..Knob::new(handle, original, far, is_whole) }
}

/// `key` with `*` in place of each id.
fn pattern_of(key: &str) -> String {
    let (mut parts, mut table) = (Vec::from_iter(key.split('.')), Some(Key::scenario_file()));
    for part in &mut parts {
        let is_id = table.is_some_and(|table| table.entry().is_some());
        table = table.and_then(|table| table.child(part));
        if is_id {
            *part = "*";
        }
    }
    parts.join(".")
}
