//! A scenario as a mod: the game's own scripts with its values in them, and what is left to do by hand.
//!
//! The edited scripts are read again, and whatever then still differs from the scenario is reported. So
//! nothing is claimed that the files do not say.

mod edits;
mod gaps;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;

use edits::Editor;
pub use edits::ScriptChange;
pub use gaps::Gap;

use super::catalogue::Catalogue;
use super::files::{Owner, path_in_mod};
use super::import::sites::Sites;
use super::import::{Level, Levels, at_level, is_same};
use super::reading::salvage::write_parts;
use super::reading::{Compiled, Origin, Remarks, Setting, json_number, level_name, plain_id};
use super::script::Script;
use super::warnings::Warnings;
use super::{Feature, Game, SOURCE_FOLDER};
use crate::error::{Result, Warning};
use crate::input::unknown;
use crate::scenario::version::MAX_DIFFICULTY;
use crate::scenario::{Scenario, Stack, tree};

#[derive(Debug, Serialize)]
pub struct Export {
    /// The levels that were written to their campaigns.
    pub levels: Vec<String>,
    pub script_changes: Vec<ScriptChange>,
    pub constants: Vec<ConstantChange>,
    pub inexpressible: Vec<Gap>,
    pub warnings: Vec<Warning>,
    /// The mod's files, by their paths within it.
    #[serde(skip)]
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// Whether this version of the game looks for mods in `mods/`.
    #[serde(skip)]
    pub has_mods_folder: bool,
}

/// A constant to edit in the sources.
#[derive(Debug, Serialize)]
pub struct ConstantChange {
    pub name: &'static str,
    pub file: String,
    /// Known only in a checkout.
    pub line: Option<usize>,
    pub from: Value,
    pub to: Value,
    pub key: String,
}

impl Game {
    /// Writes each of the scenario's levels to the campaign of that name, or only one to `campaign`.
    pub fn export(&self, scenario: &Scenario, campaign: Option<&str>) -> Result<Export> {
        let base = Stack::load(Path::new(self.preset()))?;
        let only = Some(level_name(&self.campaign(campaign)?.id)).filter(|_| campaign.is_some());
        let before = Levels::read(&self.catalogue, &self.compiled(), &base)?;
        let targets = targets(scenario, &before, only)?;
        let keeps_hours = targets.iter().all(|(name, target)| difficulty_suffices(&before.all[name], target));
        let mut plan =
            Plan { game: self, keeps_hours, editor: Editor::default(), constants: IndexMap::new() };
        for (name, target) in &targets {
            plan.follow(&before.all[name], target);
        }

        let Plan { editor, constants, .. } = plan;
        let constants: Vec<ConstantChange> = constants.into_values().flatten().collect();
        let edited: Vec<Option<Rc<Script>>> =
            self.scripts.iter().map(|script| editor.edited(script)).collect();
        let scripts: Vec<Rc<Script>> =
            edited.iter().zip(&self.scripts).map(|(new, old)| new.as_ref().unwrap_or(old).clone()).collect();
        let catalogue = Catalogue::read(&scripts, &mut Warnings::muted())?;
        let values = constants.iter().filter_map(|constant| Some((constant.name, constant.to.as_f64()?)));
        let compiled = Compiled { edited: values.collect(), ..self.compiled() };
        let after = Levels::read(&catalogue, &compiled, &base)?;
        let own = &before.all[&targets.keys()[0]];
        let sites = Sites::new(self, own.campaign, &own.values(), &mut Remarks::default())?.values();
        Ok(Export {
            inexpressible: gaps::between(&targets, &after, &sites, &compiled),
            warnings: [self.warnings.clone(), unexported_levels(scenario, &before)].concat(),
            levels: targets.into_keys().collect(),
            script_changes: editor.changes,
            files: self.mod_files(edited.iter().flatten())?,
            has_mods_folder: self.catalogue.has(Feature::ModsFolder),
            constants,
        })
    }

    /// The game loads one mod at a time, so the new one carries the old one's scripts and masks too.
    fn mod_files<'a>(&self, edited: impl Iterator<Item = &'a Rc<Script>>) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let mut files: IndexMap<&str, Vec<u8>> =
            edited.map(|script| (script.name.as_str(), script.bytes.clone())).collect();
        let is_needed =
            |name: &str| name.starts_with(super::files::SCRIPTS) || super::geoscape::is_mask(name);
        for (name, file) in
            self.files.iter().filter(|(name, file)| file.owner == Owner::Mod && is_needed(name))
        {
            if !files.contains_key(name) {
                files.insert(name, file.read()?);
            }
        }
        files.into_iter().map(|(name, bytes)| Ok((path_in_mod(name)?, bytes))).collect()
    }

    /// The folders that belong to the game and its mods, where nothing may be written.
    pub fn folders(&self) -> Vec<PathBuf> {
        let is_base =
            |folder: &&Path| folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case("base"));
        let base = self.install.base.canonicalize().unwrap_or_default();
        let around_archive = base.parent().filter(is_base).and_then(Path::parent).map(PathBuf::from);
        self.install
            .root
            .iter()
            .cloned()
            .chain(around_archive)
            .chain([base])
            .chain(self.layers.clone())
            .collect()
    }
}

/// The scenario's values at each level to export, its own level first.
fn targets(scenario: &Scenario, game: &Levels, only: Option<String>) -> Result<IndexMap<String, Value>> {
    let (own, known) = (&scenario.config().difficulty, scenario.stack().levels());
    let values = |level: &String| Ok(at_level(scenario.stack().clone(), level)?.values().clone());
    if let Some(level) = only {
        let values = if known.contains_key(&level) { values(&level)? } else { scenario.values().clone() };
        return Ok(IndexMap::from([(level, values)]));
    }
    let shared = std::iter::once(own)
        .chain(known.keys().filter(|level| *level != own))
        .filter(|level| game.all.contains_key(*level));
    let targets: IndexMap<String, Value> =
        shared.map(|level| Ok((level.clone(), values(level)?))).collect::<Result<_>>()?;
    if targets.is_empty() {
        let ids: Vec<&str> = game.all.values().map(|level| level.campaign.id.as_str()).collect();
        return Err(unknown("campaign", own, [])
            .help(format!("choose one to write to with --campaign: {}", ids.join(", "))));
    }
    Ok(targets)
}

fn unexported_levels(scenario: &Scenario, game: &Levels) -> Vec<Warning> {
    let missing: Vec<String> = scenario
        .stack()
        .levels()
        .into_iter()
        .map(|(name, _)| name)
        .filter(|name| !game.all.contains_key(name))
        .collect();
    let message = format!("the game has no campaign for these levels: {}", missing.join(", "));
    let advice = "to export one, copy a `campaign` block and give it the level's name";
    Vec::from_iter((!missing.is_empty()).then(|| Warning::new(message, advice)))
}

/// Whether a campaign's `difficulty` can bring its hours per point of interest to the target's.
fn difficulty_suffices(level: &Level, target: &Value) -> bool {
    level.reading.settings.iter().all(|setting| {
        match (&setting.origin, tree::get(target, &setting.key).and_then(Value::as_f64)) {
            (Origin::Difficulty(_, usual), Some(wanted)) => (usual - wanted).abs() <= MAX_DIFFICULTY,
            _ => true,
        }
    })
}

struct Plan<'a> {
    game: &'a Game,
    /// Whether `HOURS_PER_ONE_INTEREST` can stay, which spares the user a rebuild.
    keeps_hours: bool,
    editor: Editor,
    /// None for a constant that an earlier level needs as it is.
    constants: IndexMap<&'static str, Option<ConstantChange>>,
}

impl Plan<'_> {
    fn follow(&mut self, level: &Level, target: &Value) {
        for nation in self.game.catalogue.all("nation") {
            if self.editor.claim(nation, "") && target["nations"].get(plain_id(&nation.id)).is_none() {
                self.editor.remove(nation);
            }
        }
        for setting in &level.reading.settings {
            let wanted = gaps::wanted(level, target, &setting.key);
            match (&setting.origin, wanted) {
                (Origin::Constant(name), Some(wanted)) => {
                    self.constant(name, &setting.key, &setting.value, wanted)
                }
                (Origin::Difficulty(..), Some(wanted)) => self.pace(setting, wanted),
                (_, Some(wanted)) if !is_same(Some(&setting.value), Some(wanted)) => {
                    self.script(setting, wanted, target)
                }
                (Origin::Script(block, path), _) => _ = self.editor.claim(block, path),
                _ => {}
            }
        }
    }

    fn script(&mut self, setting: &Setting, wanted: &Value, target: &Value) {
        let editor = &mut self.editor;
        let table =
            setting.key.rsplit_once('.').and_then(|(table, _)| tree::get(target, table)).unwrap_or(target);
        match &setting.origin {
            Origin::Script(block, path) if editor.claim(block, path) => editor.set_value(block, path, wanted),
            Origin::Written(block, body, path, write) if editor.claim(block, &setting.key) => {
                write(wanted).into_iter().for_each(|token| editor.set_within(block, body, path, token))
            }
            Origin::Parts(block) if editor.claim(block, "require_for_production") => {
                editor.set(block, "require_for_production", write_parts(table))
            }
            Origin::Date(block) if editor.claim(block, "date") => editor.set_date(block, table),
            Origin::Flights(block) if editor.claim(block, "missiontypes") => editor.set_flights(block, table),
            Origin::Team(block) if editor.claim(block, "teaminterest") => {
                editor.set_team(block, &setting.value, wanted)
            }
            _ => {}
        }
    }

    /// A campaign's `difficulty` can move the hours by four. Beyond that, the constant has to.
    fn pace(&mut self, setting: &Setting, wanted: &Value) {
        const NAME: &str = "HOURS_PER_ONE_INTEREST";
        let (Origin::Difficulty(campaign, usual), Some(now), Some(wanted)) =
            (&setting.origin, setting.value.as_f64(), wanted.as_f64())
        else {
            return;
        };
        let needed = if self.keeps_hours { *usual } else { usual + wanted - now };
        self.constant(NAME, &setting.key, &json_number(*usual), &json_number(needed));
        let hours = self.constants[NAME].as_ref().and_then(|change| change.to.as_f64()).unwrap_or(*usual);
        let difficulty = (hours - wanted).clamp(-MAX_DIFFICULTY, MAX_DIFFICULTY);
        if difficulty != usual - now {
            self.editor.set_value(campaign, "difficulty", &json_number(difficulty));
        }
    }

    fn constant(&mut self, name: &'static str, key: &str, from: &Value, to: &Value) {
        let found = self.game.constants.as_ref().and_then(|sources| sources.definition(name));
        let change = ConstantChange {
            name,
            file: found.map_or_else(
                || format!("{SOURCE_FOLDER}/{}", self.game.catalogue.version.file_of(name)),
                |found| found.file.clone(),
            ),
            line: found.map(|found| found.line),
            from: from.clone(),
            to: to.clone(),
            key: key.into(),
        };
        self.constants.entry(name).or_insert((!is_same(Some(from), Some(to))).then_some(change));
    }
}
