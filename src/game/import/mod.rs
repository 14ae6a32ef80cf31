//! A game as a scenario: what its files say that a preset does not.

mod account;
pub(super) mod sites;
mod text;

use std::path::Path;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;

pub use account::Account;
use sites::Sites;

use super::Game;
use super::catalogue::Catalogue;
use super::files::Owner;
use super::files::folder::file_name;
use super::reading::{Compiled, Reading, Remarks, Setting, distinct_ids, level_name};
use super::script::Block;
use super::warnings::Gravity;
use crate::error::{Error, Result};
use crate::input::unknown;
use crate::scenario::remove::remove;
use crate::scenario::{Files, Scenario, Stack, tree};

/// The rules of each campaign of a game, beside those of a base scenario.
pub(super) struct Levels<'a> {
    /// By level name.
    pub all: IndexMap<String, Level<'a>>,
    pub remarks: Remarks,
}

pub(super) struct Level<'a> {
    pub campaign: &'a Block,
    pub reading: Reading<'a>,
    /// The base scenario's values at this level.
    pub base: Value,
}

impl<'a> Levels<'a> {
    pub fn read(catalogue: &'a Catalogue, compiled: &Compiled, base: &Stack) -> Result<Self> {
        let campaigns: Vec<&Block> = catalogue.all("campaign").collect();
        let (mut all, mut remarks) = (IndexMap::new(), Remarks::default());
        for (name, &campaign) in distinct_ids(&campaigns, level_name)?.into_iter().zip(&campaigns) {
            let mut base = base.clone();
            base.add_file("the game", &format!("difficulties.\"{name}\" = {{}}"), Files::Forbidden)?;
            let base = at_level(base, &name)?.values().clone();
            let reading = Reading::new(catalogue, compiled, campaign, &base, &mut remarks)?;
            all.insert(name, Level { campaign, reading, base });
        }
        Ok(Self { all, remarks })
    }
}

impl Level<'_> {
    /// The whole scenario's values at this level.
    pub fn values(&self) -> Value {
        let mut values = self.base.clone();
        self.reading.removed.iter().for_each(|key| _ = remove(&mut values, key));
        for Setting { key, value, .. } in &self.reading.settings {
            tree::merge(&mut values, &tree::nest(key, value.clone()));
        }
        values
    }

    fn usual(&self, key: &str) -> Option<&Value> {
        let is_removed = self
            .reading
            .removed
            .iter()
            .any(|gone| key.strip_prefix(gone).is_some_and(|rest| rest.starts_with('.')));
        tree::get(&self.base, key).filter(|_| !is_removed)
    }
}

pub(super) fn at_level(mut stack: Stack, level: &str) -> Result<Scenario> {
    stack.set("difficulty", &format!("\"{level}\""), "the game's campaigns", Files::Forbidden)?;
    stack.build()
}

/// Whether two values mean the same. An absent one is 0, false or empty, and lists of names have no order.
pub(super) fn is_same(a: Option<&Value>, b: Option<&Value>) -> bool {
    match (a, b) {
        (None, None) => true,
        (Some(only), None) | (None, Some(only)) => {
            only == false || only.as_f64() == Some(0.0) || only.as_array().is_some_and(Vec::is_empty)
        }
        (Some(Value::Array(a)), Some(Value::Array(b))) if a.iter().all(Value::is_string) => {
            // Names repeat only in a craft's slots, where their number and order count.
            let is_set =
                |names: &[Value]| names.iter().enumerate().all(|(at, name)| !names[..at].contains(name));
            a == b || a.len() == b.len() && is_set(a) && a.iter().all(|name| b.contains(name))
        }
        (Some(Value::String(a)), Some(Value::String(b))) => a.trim_end() == b.trim_end(),
        // The game holds fractions in 32 bits.
        (Some(Value::Number(a)), Some(Value::Number(b))) if a.is_f64() || b.is_f64() => {
            a.as_f64().map(|a| a as f32) == b.as_f64().map(|b| b as f32)
        }
        _ => a == b,
    }
}

/// A key in which a game differs from the preset.
#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    /// None for a key that all levels share.
    pub level: Option<String>,
    pub key: String,
    pub value: Value,
    pub preset: Option<Value>,
    pub origin: String,
}

#[derive(Serialize)]
pub struct Import {
    /// The scenario that it extends.
    #[serde(rename = "extends")]
    pub preset: String,
    #[serde(skip)]
    pub name: String,
    /// The level that is played unless another is asked for.
    pub difficulty: String,
    /// Each level's name, with the id and title of its campaign.
    #[serde(skip)]
    pub levels: Vec<[String; 3]>,
    pub removed: Vec<String>,
    pub differences: Vec<Difference>,
    /// The text of its site table, unless that is the stock one.
    #[serde(skip)]
    pub site_table: Option<String>,
    /// If the masks were read: each nation's share of each kind of site.
    #[serde(skip)]
    pub site_shares: Vec<(String, [f64; 6])>,
    #[serde(flatten)]
    pub account: Account,
    #[serde(skip)]
    base: Stack,
}

impl Game {
    /// The preset for this game's version.
    pub fn preset(&self) -> &'static str {
        self.catalogue.version().preset(self.catalogue.stated_version.as_deref().unwrap_or_default())
    }

    pub(super) fn compiled(&self) -> Compiled<'_> {
        Compiled { sources: self.constants.as_ref(), edited: Default::default() }
    }

    /// The campaign with that id or level name, or else the one that the game offers first.
    pub(super) fn campaign(&self, asked: Option<&str>) -> Result<&Block> {
        let all = || self.catalogue.all("campaign");
        let flagged = |key| all().find(|campaign| campaign.body.flag(key) == Some(true));
        let usual = flagged("default")
            .or(self.catalogue.get("campaign", "main"))
            .or(flagged("visible"))
            .or(all().next());
        let Some(usual) = usual else {
            let dropped =
                self.warnings.of(Gravity::Block).find(|warning| warning.message.contains(": campaign `"));
            let help = "a mod alone is not a game: give the game with --game, and the mod with --mod";
            return Err(Error::input("has no campaign in its scripts")
                .at(self.paths.game.display())
                .help(dropped.map_or(help, |warning| &warning.message)));
        };
        let Some(asked) = asked else { return Ok(usual) };
        let is_meant = |campaign: &&Block| {
            level_name(&campaign.id).eq_ignore_ascii_case(&level_name(&asked.to_lowercase()))
        };
        (self.catalogue.get("campaign", asked).or_else(|| all().find(is_meant))).ok_or_else(|| {
            unknown("campaign", asked, all().map(|campaign| campaign.id.as_str())).at("--campaign")
        })
    }

    /// The game as a scenario that extends the preset of its version.
    pub fn import(&self, campaign: Option<&str>) -> Result<Import> {
        self.import_over(Stack::load(Path::new(self.preset()))?, campaign)
    }

    /// Lays the game beneath the user's own layers: over the preset that they name, or else over its own.
    pub fn lay_under(&self, stack: &mut Stack, campaign: Option<&str>) -> Result<()> {
        let import = match stack.named_root() {
            Some(root) => self.import_over(root, campaign)?,
            None => self.import(campaign)?,
        };
        import.lay_under(stack)?;
        if campaign.is_some() {
            stack.set("difficulty", &format!("\"{}\"", import.difficulty), "--campaign", Files::Forbidden)?;
        }
        stack.source_warnings.extend(import.account.warnings);
        Ok(())
    }

    /// The game as a layer over `base`, which supplies every rule that the files do not hold.
    fn import_over(&self, base: Stack, campaign: Option<&str>) -> Result<Import> {
        let (chosen, compiled) = (self.campaign(campaign)?, self.compiled());
        let Levels { all, mut remarks } = Levels::read(&self.catalogue, &compiled, &base)?;
        let difficulty = level_name(&chosen.id);
        let level = &all[&difficulty];
        let sites = Sites::new(self, chosen, &level.values(), &mut remarks)?;
        let base_levels = base.levels();

        let mut differences = differences(&all, &base_levels, &compiled);
        let is_news = |setting: &&Setting| !is_same(level.usual(&setting.key), Some(&setting.value));
        differences.extend(
            sites.settings.iter().filter(is_news).map(|setting| difference(None, level, setting, &compiled)),
        );
        let mut removed: indexmap::IndexSet<String> =
            all.values().flat_map(|level| level.reading.removed.clone()).collect();
        removed.extend(
            base_levels
                .keys()
                .filter(|name| !all.contains_key(*name))
                .map(|name| format!("difficulties.{name}")),
        );
        let levels = all
            .iter()
            .map(|(name, level)| [name, &level.campaign.id, level.campaign.title()].map(String::from));
        let preset = level.base["name"].as_str().unwrap_or_default();
        Ok(Import {
            preset: preset.into(),
            name: self.name(preset),
            levels: levels.collect(),
            removed: removed.into_iter().collect(),
            account: Account::new(self, remarks, !sites.shares.is_empty()),
            site_table: sites.table,
            site_shares: sites.shares,
            difficulty,
            differences,
            base,
        })
    }

    /// What to call it in reports.
    fn name(&self, preset: &str) -> String {
        let mods = self.paths.mods.iter().map(|path| path.canonicalize().unwrap_or_else(|_| path.clone()));
        let mut mods: Vec<String> = mods.map(|path| file_name(&path)).collect();
        let has_own = self.files.iter().any(|(_, file)| file.owner == Owner::User);
        mods.extend(has_own.then(|| "your own base/".into()));
        let with = if mods.is_empty() { String::new() } else { format!(" with {}", mods.join(" and ")) };
        let rules = if preset == self.preset() { String::new() } else { format!("{preset} in ") };
        format!("{rules}UFO:AI {}{with}", self.catalogue.version()).chars().take(200).collect()
    }
}

fn difference(name: Option<&str>, level: &Level, setting: &Setting, compiled: &Compiled) -> Difference {
    Difference {
        level: name.map(String::from),
        key: setting.key.clone(),
        value: setting.value.clone(),
        preset: level.usual(&setting.key).cloned(),
        origin: setting.origin.described(compiled),
    }
}

/// A key stands once, above the levels, if they all agree on it and none of the preset's levels sets it.
fn differences(
    levels: &IndexMap<String, Level>,
    base_levels: &serde_json::Map<String, Value>,
    compiled: &Compiled,
) -> Vec<Difference> {
    let mut by_key: IndexMap<&str, Vec<(&str, &Level, &Setting)>> = IndexMap::new();
    for (name, level) in levels {
        for setting in &level.reading.settings {
            by_key.entry(&setting.key).or_default().push((name, level, setting));
        }
    }
    let mut found = Vec::new();
    for (key, uses) in by_key {
        let is_shared = uses.len() == levels.len()
            && uses.iter().all(|(.., setting)| setting.value == uses[0].2.value)
            && base_levels.values().all(|level| tree::get(level, key).is_none());
        // A new nation or UFO states every key, since not all of their defaults are 0.
        let differing = uses.iter().filter(|(_, level, setting)| match level.usual(key) {
            None if key.rsplit_once('.').is_some_and(|(table, _)| level.usual(table).is_none()) => true,
            usual => !is_same(usual, Some(&setting.value)),
        });
        found.extend(differing.take(if is_shared { 1 } else { usize::MAX }).map(
            |&(name, level, setting)| difference(Some(name).filter(|_| !is_shared), level, setting, compiled),
        ));
    }
    found
}

impl Import {
    /// Makes this game the root of `stack`.
    fn lay_under(&self, stack: &mut Stack) -> Result<()> {
        stack.replace_root(&self.base, "the imported game", &self.to_toml(None))
    }

    /// Fails unless every level makes a scenario that can be played.
    pub fn check(&self) -> Result<()> {
        let mut stack = Stack::default();
        self.lay_under(&mut stack)?;
        self.levels.iter().try_for_each(|[name, ..]| at_level(stack.clone(), name).map(drop))
    }
}
