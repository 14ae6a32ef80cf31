//! A scenario as a mod: the game's own scripts with its values in them, and what is left to do by hand.
//!
//! The edited scripts are read again, and whatever then still differs from the scenario is reported. So
//! nothing is claimed that the files do not say.

mod edits;
mod gaps;
mod patch;
mod plan;
mod sky;
mod teams;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;

use edits::Editor;
pub use edits::ScriptChange;
pub use gaps::Gap;
pub use plan::ConstantChange;

use super::catalogue::Catalogue;
use super::files::{Owner, path_in_mod};
use super::import::sites::Sites;
use super::import::{Levels, at_level};
use super::reading::{Compiled, Remarks, level_name};
use super::script::Script;
use super::warnings::{Gravity, Warnings};
use super::{Game, Version};
use crate::error::{Error, Result, Warning};
use crate::input::unknown;
use crate::scenario::{Scenario, Stack};

#[derive(Debug, Serialize)]
pub struct Export {
    /// The levels that were written to their campaigns.
    pub levels: Vec<String>,
    pub script_changes: Vec<ScriptChange>,
    pub constants: Vec<ConstantChange>,
    pub inexpressible: Vec<Gap>,
    #[serde(skip)]
    pub warnings: Vec<Warning>,
    /// The mod's scripts and masks, by their paths within it.
    #[serde(skip)]
    pub files: Vec<(String, Vec<u8>)>,
    /// The constants' changes. Empty unless the game is a checkout.
    #[serde(skip)]
    pub patch: Vec<u8>,
    #[serde(skip)]
    pub version: Version,
    #[serde(skip)]
    pub is_for_debian: bool,
}

impl Game {
    /// Writes each of the scenario's levels to the campaign of that name, or only one to `campaign`.
    pub fn export(&self, scenario: &Scenario, campaign: Option<&str>) -> Result<Export> {
        let (base, sources) = (Stack::load(Path::new(self.preset()))?, self.constants.as_ref());
        let read = |scripts: &[Rc<Script>]| Catalogue::read(scripts, sources, &mut Warnings::muted());
        let only = Some(level_name(&self.campaign(campaign)?.id)).filter(|_| campaign.is_some());
        let stock = Levels::read(&self.catalogue, &self.compiled(), &base)?;
        let mut targets = targets(scenario, &stock, only)?;
        let mut warnings = self.warnings.clone();
        check_first_interest(&targets, &stock, &mut warnings)?;

        // Teams are written first, as that moves the values within their blocks.
        let mut editor = Editor::default();
        teams::write(&mut editor, &self.catalogue, &targets[0])?;
        let scripts = editor.apply(&self.scripts);
        let regrouped = read(&scripts)?;
        let before = Levels::read(&regrouped, &self.compiled(), &base)?;
        for (name, target) in &mut targets {
            keep_species(target, &stock.all[name].values(), &before.all[name].values());
        }
        let levels =
            Vec::from_iter(targets.iter().filter_map(|(name, it)| Some((before.all.get(name)?, it))));
        let constants = plan::follow(&mut editor, &regrouped, sources, &levels);
        let scripts = editor.apply(&scripts);

        let patched = sources.map(|sources| patch::patched(sources, &constants));
        let by_hand = constants.iter().filter(|constant| constant.line.is_none());
        let edited =
            by_hand.filter_map(|constant| Some((constant.name.into(), constant.to.as_f64()?))).collect();
        let (catalogue, compiled) = (read(&scripts)?, Compiled { sources: patched.as_ref(), edited });
        let after = Levels::read(&catalogue, &compiled, &base)?;
        let own = &stock.all[&targets.keys()[0]];
        let sites = Sites::new(self, own.campaign, &own.values(), &mut Remarks::default())?.values();
        warnings.extend(&after.remarks.warnings);
        let changed = scripts.iter().zip(&self.scripts).filter(|(new, old)| new.bytes != old.bytes);
        Ok(Export {
            inexpressible: gaps::between(&targets, [&stock, &after], &sites, &compiled),
            warnings: [warnings.gravest_first(), unexported_levels(scenario, &stock)].concat(),
            levels: targets.keys().cloned().collect(),
            script_changes: editor.changes,
            files: self.mod_files(changed.map(|(new, _)| new))?,
            patch: sources
                .zip(patched.as_ref())
                .map(|(old, new)| patch::unified_diff(old, new))
                .unwrap_or_default(),
            version: self.catalogue.version(),
            is_for_debian: self.install.is_debians(),
            constants,
        })
    }

    /// The game loads one mod at a time, so the new one carries the old one's scripts and masks too.
    fn mod_files<'a>(&self, edited: impl Iterator<Item = &'a Rc<Script>>) -> Result<Vec<(String, Vec<u8>)>> {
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

/// New groups list the same species in other steps, which is no change unless the scenario made one.
fn keep_species(target: &mut Value, stock: &Value, regrouped: &Value) {
    for (team, lineup) in regrouped["lineups"].as_object().into_iter().flatten() {
        if target["lineups"][team] == stock["lineups"][team] {
            target["lineups"][team] = lineup.clone();
        }
    }
}

/// The game divides by the distance from a campaign's first interest to the final one.
fn check_first_interest(
    targets: &IndexMap<String, Value>,
    game: &Levels,
    warnings: &mut Warnings,
) -> Result<()> {
    for (name, level) in &game.all {
        let values = level.values();
        let first = &targets.get(name).unwrap_or(&values)["interest"]["initial"];
        let fault = format!("`interest.initial` on the level `{name}` equals the final interest, {first}");
        if *first == targets[0]["interest"]["final"] {
            return Err(Error::input(format!("{fault}, so the game would die as that campaign starts"))
                .help("move `interest.initial` or `interest.final` by at least 1"));
        } else if *first == values["interest"]["final"] {
            let message =
                format!("{fault}, of a game that is not rebuilt, which dies as that campaign starts");
            warnings.push(
                Gravity::Fatal,
                message,
                "move it by 1, or ship the mod only with the new constant",
            );
        }
    }
    Ok(())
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
