//! The keys that a study of sensitivity tries, and how far it moves each.

use indexmap::IndexMap;

use crate::error::{Error, Result};
use crate::scenario::edit::to_figures;
use crate::scenario::facts::Reach;
use crate::scenario::schema::{Key, KeyType};
use crate::scenario::{Files, Scenario, Stack, leaves, why_inert};

/// These say how an experiment is run or what it starts from, or are read by no rule of the campaign.
const NOT_CONSTANTS: [&str; 7] = ["months", "runs", "seed", "calendar", "milestones", "zones", "start"];
/// The entries of a longer table, such as the research topics, are moved together unless it is named.
const MOST_ENTRIES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Only {
    /// What a mod can change
    Mod,
    /// What a mod or a rebuild can change
    Rebuild,
    /// The player's habits
    Player,
}

/// Which keys to try, and by what share of their values.
pub struct Selection<'a> {
    /// Keys and tables. With none, all are tried.
    pub tables: &'a [String],
    pub only: Option<Only>,
    pub step: f64,
}

/// A key, and the two values that it is tried at. For a key with a `*`, they are factors.
#[derive(Clone, Debug)]
pub struct Nudge {
    pub key: String,
    pub reach: Reach,
    pub value: f64,
    pub ends: [f64; 2],
}

impl Selection<'_> {
    pub fn nudges(&self, scenario: &Scenario) -> Result<Vec<Nudge>> {
        self.tables.iter().try_for_each(|table| Key::find(table.trim()).map(drop))?;
        let mut nudges = IndexMap::new();
        for (key, value) in [scenario.values(), scenario.worked_out()].into_iter().flat_map(leaves) {
            if let Some(value) = value.as_f64().filter(|_| self.includes(scenario, &key)) {
                let nudge = self.nudge(scenario, key, value)?;
                nudges.insert(nudge.key.clone(), nudge);
            }
        }
        nudges.retain(|_, nudge| nudge.ends[0] < nudge.ends[1]);
        if nudges.is_empty() {
            let within = if self.only.is_some() { " within the reach of --only" } else { "" };
            return Err(Error::input(format!(
                "no numeric key there{within} has any effect under these rules"
            ))
            .help("name a table such as `spawn`, or use `compare` for switches and lists"));
        }
        Ok(nudges.into_values().collect())
    }

    fn includes(&self, scenario: &Scenario, key: &str) -> bool {
        let is_under = |table: &str| {
            key.strip_prefix(table.trim()).is_some_and(|it| it.is_empty() || it.starts_with('.'))
        };
        let is_in_reach = |only| match only {
            Only::Mod => scenario.reach(key) == Reach::Mod,
            Only::Rebuild => scenario.reach(key) <= Reach::Rebuild,
            Only::Player => scenario.reach(key) == Reach::Player,
        };
        (self.tables.is_empty() || self.tables.iter().any(|table| is_under(table)))
            && !NOT_CONSTANTS.into_iter().any(is_under)
            && self.only.is_none_or(is_in_reach)
            && why_inert(scenario.config(), key).is_none()
    }

    /// A whole key moves by at least 1, and a real one at zero by a tenth of the step.
    fn nudge(&self, scenario: &Scenario, key: String, value: f64) -> Result<Nudge> {
        let (known, reach) = (Key::find(&key)?, scenario.reach(&key));
        if let Some(pattern) = pattern_of(scenario, &key).filter(|_| self.tables.is_empty()) {
            let ends = [1.0 - self.step, 1.0 + self.step].map(|end| to_figures(end, 12));
            return Ok(Nudge { key: pattern, reach, value: 1.0, ends });
        }
        let in_a_mod = scenario.mod_values(&key).filter(|_| self.only == Some(Only::Mod));
        let [least, most] = in_a_mod.map_or(known.range(), |held| held.range);
        let distance = match in_a_mod.map_or(known.kind() == KeyType::Whole, |held| held.are_whole) {
            true => (value.abs() * self.step).round().max(1.0),
            false if value == 0.0 => self.step / 10.0,
            false => value.abs() * self.step,
        };
        let ends = [value - distance, value + distance].map(|end| to_figures(end, 12).clamp(least, most));
        Ok(Nudge { key, reach, value, ends })
    }
}

/// `topics.*.points` for `topics.laser.points`.
fn pattern_of(scenario: &Scenario, key: &str) -> Option<String> {
    let (table, rest) = key.split_once('.')?;
    let is_long =
        Key::find(table).ok()?.entry().is_some() && scenario.value(table)?.as_object()?.len() > MOST_ENTRIES;
    is_long
        .then(|| rest.split_once('.').map_or(format!("{table}.*"), |(_, field)| format!("{table}.*.{field}")))
}

impl Nudge {
    /// What gives the key that value, as `--set` takes it.
    pub fn setting(&self, value: f64) -> String {
        format!("{}{}={value}", self.key, if self.key.contains('*') { "*" } else { "" })
    }

    /// The scenario at each end. One that it cannot take stays at the key's own value.
    pub(super) fn build_ends(&mut self, stack: &Stack) -> Result<[Scenario; 2]> {
        let [low, high] = [0, 1].map(|end| {
            let mut moved = stack.clone();
            let built = moved
                .assign(&self.setting(self.ends[end]), "--step", Files::Forbidden)
                .and_then(|()| moved.build());
            built.or_else(|_| {
                self.ends[end] = self.value;
                stack.clone().build()
            })
        });
        Ok([low?, high?])
    }
}
