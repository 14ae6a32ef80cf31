//! The layers of a scenario in their order: the root preset, the level, the files that extend the
//! root, the player, and then single settings.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};

use super::chain::{Chain, Step, lend_stock_craft, with_player};
use super::config::{Config, MAX_NAMED};
use super::layer::{Files, Layer, Subject};
use super::remove::remove;
use super::rules::{Fault, Rules};
use super::{Built, Scenario, goal, stand_ins, tree};
use crate::error::{Error, Result, Warning};
use crate::input::{key_and_value, unknown};

/// A scenario that is still being put together. Clones share their layers.
#[derive(Clone, Debug, Default)]
pub struct Stack {
    /// The presets, or else the file that extends nothing.
    root: Vec<Step>,
    files: Vec<Step>,
    player: Vec<Step>,
    settings: Vec<Step>,
    /// Whether further settings are kept from naming files.
    is_sealed: bool,
    /// What was noticed in a game or save that some of the layers were made from.
    pub source_warnings: Vec<Warning>,
}

/// All the layers' keys on one level.
struct Merged {
    values: Value,
    edited: Vec<Edited>,
}

/// A key that an edit moved, with the edit's layer and its place there.
struct Edited {
    key: String,
    origin: String,
    place: String,
}

impl Merged {
    fn edit(&mut self, layer: &Layer, level: &str) -> Result<()> {
        for (place, edit) in &layer.edits {
            if edit.handle.level.iter().all(|own| own == level) {
                stand_ins::set_matching(&mut self.values, &edit.handle.pattern);
                let keys = edit.apply(&mut self.values, level).map_err(|error| layer.blame(error, place))?;
                let edited = |key| Edited { key, origin: layer.origin.clone(), place: place.clone() };
                self.edited.extend(keys.into_iter().map(edited));
            }
        }
        Ok(())
    }
}

impl Stack {
    pub fn load(preset_or_path: &Path) -> Result<Self> {
        Chain::new(Subject::Scenario).follow(preset_or_path, Files::here()).map(Self::from_chain)
    }

    /// A scenario from the text of a file. `origin` names it in messages.
    pub fn parse(origin: &str, text: &str, files: Files<'_>) -> Result<Self> {
        let layer = Layer::parse(origin, text, Subject::Scenario, files)?;
        Chain::new(Subject::Scenario).with_parents(layer, files).map(Self::from_chain)
    }

    fn from_chain(chain: Vec<(bool, Vec<Step>)>) -> Self {
        let mut stack = Self::default();
        for (is_preset, steps) in chain {
            if is_preset || stack.root.is_empty() { &mut stack.root } else { &mut stack.files }.extend(steps);
        }
        stack
    }

    /// These layers, on which nothing that is added later may name a file, whoever adds it.
    pub fn sealed(self) -> Self {
        Self { is_sealed: true, ..self }
    }

    fn allowed<'a>(&self, files: Files<'a>) -> Files<'a> {
        if self.is_sealed { Files::Forbidden } else { files }
    }

    /// Adds the text of a file on top of the other files. Its `extends` is not followed.
    pub fn add_file(&mut self, origin: &str, text: &str, files: Files<'_>) -> Result<()> {
        let files = self.allowed(files);
        self.files.extend(with_player(Layer::parse(origin, text, Subject::Scenario, files)?, files)?);
        Ok(())
    }

    /// The root alone, unless it is only there because a file does not say what it extends.
    pub fn named_root(&self) -> Option<Self> {
        let is_by_default =
            self.file_layers().find(|layer| !layer.is_preset).is_some_and(|first| first.extends.is_none());
        (!is_by_default && !self.root.is_empty()).then(|| Self {
            root: self.root.clone(),
            is_sealed: self.is_sealed,
            ..Self::default()
        })
    }

    /// Puts `base`'s root with the text of a file over it in place of this root, beneath the user's layers.
    pub fn replace_root(&mut self, base: &Self, origin: &str, text: &str) -> Result<()> {
        let mut layer = Layer::parse(origin, text, Subject::Scenario, Files::Forbidden)?;
        layer.is_preset = true;
        self.root = [base.root.clone(), with_player(layer, Files::Forbidden)?].concat();
        Ok(())
    }

    /// Chooses the player, whom single settings then change. `origin` is the flag, for messages.
    pub fn choose_player(&mut self, name: &str, origin: &str, files: Files<'_>) -> Result<()> {
        let files = self.allowed(files);
        self.player = with_player(Layer::setting(origin, "player.extends", name, files)?, files)?;
        Ok(())
    }

    /// Sets or edits one key from its text. `origin` is the flag or cell, for messages.
    pub fn set(&mut self, key: &str, value: &str, origin: &str, files: Files<'_>) -> Result<()> {
        let files = self.allowed(files);
        let layer = Layer::setting(origin, key.trim(), value.trim(), files)?;
        if layer.player_extends.is_some() {
            self.player = with_player(layer, files)?;
        } else {
            self.settings.push(Step::Apply(Arc::new(layer)));
        }
        Ok(())
    }

    /// Adds one edit, as a file's `edits` have it.
    pub fn edit(&mut self, edit: &str, origin: &str) -> Result<()> {
        self.settings.push(Step::Apply(Arc::new(Layer::edit(origin, edit)?)));
        Ok(())
    }

    /// Sets one key from `KEY=VALUE`, as given to `flag`.
    pub fn assign(&mut self, assignment: &str, flag: &str, files: Files<'_>) -> Result<()> {
        let (key, value) = key_and_value(assignment, flag)?;
        self.set(key, value, &format!("{flag} {assignment}"), files)
    }

    pub fn build(self) -> Result<Scenario> {
        let (name, level) = self.level()?;
        let Merged { values, edited } = self.merged(&name, &level)?;
        self.check_edits_on_other_levels(&name)?;
        let built = Config::from_values(&values)
            .map_err(Fault::missing_key)
            .and_then(Rules::new)
            .and_then(|rules| goal::check_all(&rules).map(|()| rules));
        let rules = built.map_err(|fault| self.blame(fault, &edited))?;
        let worked_out = stand_ins::worked_out(&values, &rules.config, &rules.economy);
        Ok(Scenario(Arc::new(Built { stack: self, values, worked_out, rules })))
    }

    /// Every key's final value on one level, whose own keys are `level`.
    fn merged(&self, name: &str, level: &Value) -> Result<Merged> {
        let mut merged = Merged { values: json!({}), edited: Vec::new() };
        let of = |subject| move |layer: &&Layer| layer.subject == subject;
        for step in &self.root {
            step.apply(&mut merged.values)?;
            step.layer().filter(of(Subject::Player)).iter().try_for_each(|it| merged.edit(it, name))?;
        }
        tree::merge(&mut merged.values, level);
        let root = self.root.iter().filter_map(Step::layer);
        root.filter(of(Subject::Scenario)).try_for_each(|layer| merged.edit(layer, name))?;
        for step in self.above_the_level() {
            step.apply(&mut merged.values)?;
            step.layer().iter().try_for_each(|layer| merged.edit(layer, name))?;
        }
        lend_stock_craft(&mut merged.values)?;
        merged.values["difficulty"] = name.into();
        Ok(merged)
    }

    /// An edit moves every level, so each must bear it, whichever is played.
    fn check_edits_on_other_levels(&self, played: &str) -> Result<()> {
        let edits = || self.layers().flat_map(|layer| layer.edits.iter().map(move |edit| (layer, edit)));
        if edits().next().is_none() {
            return Ok(());
        }
        let levels = self.levels();
        for (layer, (place, edit)) in edits() {
            if let Some(name) =
                edit.handle.level.as_ref().filter(|it| *it != played && !levels.contains_key(*it))
            {
                return Err(
                    layer.blame(unknown("difficulty", name, levels.keys().map(String::as_str)), place)
                );
            }
        }
        let lean = self.without_stock_zones();
        let is_moved =
            |name: &String| edits().any(|(_, (_, it))| it.handle.level.iter().all(|it| it == name));
        let mut others = levels.iter().filter(|(name, _)| *name != played && is_moved(name));
        others.try_for_each(|(name, level)| lean.merged(name, level).map(drop))
    }

    /// Each level's final values.
    pub fn values_by_level(&self) -> Vec<(String, Value)> {
        let merged = |(name, level): (String, Value)| Some((self.merged(&name, &level).ok()?.values, name));
        self.levels().into_iter().filter_map(merged).map(|(values, name)| (name, values)).collect()
    }

    /// These layers without the stock zones, if none of them changes those. Zones are much of the work of
    /// a build, and change no result.
    pub fn without_stock_zones(&self) -> Self {
        let mut lean = self.clone();
        let is_stock =
            |step: &Step| step.layer().is_some_and(|it| it.is_preset && it.body.get("zones").is_some());
        lean.root.retain(|step| !is_stock(step));
        let names_zones = |layer: &Layer| {
            let edited = layer.edits.iter().map(|(_, edit)| &edit.handle.pattern);
            layer.body.get("zones").is_some()
                || layer.remove.iter().chain(edited).any(|key| key.starts_with("zones"))
        };
        if lean.layers().any(names_zones) { self.clone() } else { lean }
    }

    fn above_the_level(&self) -> impl DoubleEndedIterator<Item = &Step> {
        self.files.iter().chain(&self.player).chain(&self.settings)
    }

    fn layers(&self) -> impl DoubleEndedIterator<Item = &Layer> {
        self.root.iter().chain(self.above_the_level()).filter_map(Step::layer)
    }

    /// The layers that the user put on top of the root.
    pub(super) fn user_layers(&self) -> impl Iterator<Item = &Layer> {
        self.above_the_level().filter_map(Step::layer).filter(|layer| !layer.is_preset)
    }

    pub(super) fn file_layers(&self) -> impl Iterator<Item = &Layer> {
        self.files.iter().filter_map(Step::layer)
    }

    /// The keys that the user set or edited on top of the root, each once.
    pub fn changed_keys(&self) -> Vec<String> {
        let keys = self.user_layers().flat_map(|layer| tree::leaves(&layer.body)).map(|(key, _)| key);
        let has_edits = self.user_layers().any(|layer| !layer.edits.is_empty());
        let merged = has_edits.then(|| self.level().and_then(|(name, level)| self.merged(&name, &level)));
        let edited = merged.into_iter().flatten().flat_map(|merged| merged.edited).map(|edited| edited.key);
        keys.chain(edited).collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }

    pub(super) fn inputs(&self) -> Vec<PathBuf> {
        self.layers().flat_map(|layer| layer.inputs.clone()).collect()
    }

    /// Every level by name, each a partial scenario.
    pub fn levels(&self) -> serde_json::Map<String, Value> {
        let mut all = json!({ "difficulties": {} });
        for layer in self.layers() {
            for key in &layer.remove {
                tree::take(&mut all, key);
                let levels =
                    all["difficulties"].as_object_mut().into_iter().flat_map(|levels| levels.values_mut());
                levels.for_each(|level| _ = remove(level, key));
            }
            layer.levels.iter().for_each(|levels| tree::merge(&mut all["difficulties"], levels));
        }
        match all["difficulties"].take() {
            Value::Object(levels) => levels,
            _ => Default::default(),
        }
    }

    /// The keys under `difficulties` that a layer removes, though no layer has them.
    pub(super) fn unknown_removed_levels(&self) -> impl Iterator<Item = &String> {
        let exists = |rest: &str| {
            self.layers().flat_map(|layer| &layer.levels).any(|levels| tree::get(levels, rest).is_some())
        };
        self.layers()
            .flat_map(|layer| &layer.remove)
            .filter(move |key| key.strip_prefix("difficulties.").is_some_and(|rest| !exists(rest)))
    }

    /// The folder of the file that last set `key`, which paths in it start from.
    pub fn folder_of(&self, key: &str) -> Option<&Path> {
        self.layers().rfind(|layer| layer.body.get(key).is_some())?.inputs.last()?.parent()
    }

    /// Places an error at the line or flag that set `key`.
    pub fn blame_key(&self, key: &str, error: Error) -> Error {
        self.blame(Fault::new(key, error), &[])
    }

    /// A level's own name, from any spelling of it.
    pub fn level_name(&self, asked: &str) -> Result<String> {
        self.level_called(asked).map(|level| level.0)
    }

    /// The chosen level's name and keys.
    pub(super) fn level(&self) -> Result<(String, Value)> {
        let asked =
            self.layers().rev().find_map(|layer| layer.body["difficulty"].as_str()).unwrap_or("standard");
        self.level_called(asked)
            .map_err(|error| error.unless_placed(|error| self.blame_key("difficulty", error)))
    }

    fn level_called(&self, asked: &str) -> Result<(String, Value)> {
        let mut levels = self.levels();
        if let Some(name) = levels.keys().nth(MAX_NAMED) {
            let error =
                Error::input(format!("there are {} levels, and the limit is {MAX_NAMED}", levels.len()));
            let last =
                self.layers().rfind(|layer| layer.levels.as_ref().is_some_and(|it| it.get(name).is_some()));
            let place = |error, layer: &Layer| layer.blame(error, &format!("difficulties.{name}"));
            return Err(last.into_iter().fold(error.help("remove some"), place));
        }
        // The game calls its standard level "main".
        let plain = asked.to_lowercase().replace([' ', '-', '_'], "");
        let alias = if plain == "main" { "standard" } else { &plain };
        match [asked, &plain, alias].into_iter().find_map(|name| levels.remove_entry(name)) {
            Some(level) => Ok(level),
            None if alias == "standard" && levels.is_empty() => Ok((alias.into(), json!({}))),
            None => Err(unknown("difficulty", asked, levels.keys().map(String::as_str))),
        }
    }

    /// The levels for a file whose own keys are `values`: each holds what differs from those.
    pub(super) fn levels_over(&self, values: &Value) -> Value {
        let differences = |(name, own): (String, Value)| {
            let mut keys = tree::difference(&own, Some(values)).unwrap_or_else(|| json!({}));
            tree::take(&mut keys, "difficulty");
            (name, keys)
        };
        self.values_by_level().into_iter().map(differences).collect()
    }

    /// Places a fault at the last layer that set or edited one of its keys.
    fn blame(&self, Fault { keys, error }: Fault, edited: &[Edited]) -> Error {
        for layer in self.layers().rev() {
            for key in &keys {
                let mut levels = layer.levels.iter().filter_map(Value::as_object).flatten();
                if let Some(edit) = edited.iter().rfind(|it| it.key == *key && it.origin == layer.origin) {
                    return layer.blame(error, &edit.place);
                } else if tree::get(&layer.body, key).is_some() {
                    return layer.blame(error, key);
                } else if let Some((name, _)) =
                    levels.find(|(_, level)| !layer.is_preset && tree::get(level, key).is_some())
                {
                    return layer.blame(error, &format!("difficulties.{name}.{key}"));
                } else if layer.remove.iter().any(|removed| removed.starts_with(key.as_str())) {
                    return layer.blame(error, "remove");
                }
            }
        }
        // A table that the presets have can only be missing if it was removed.
        let removes_a_table = |layer: &&Layer| layer.remove.iter().any(|key| !key.contains('.'));
        if let Some(layer) = self.layers().rfind(removes_a_table) {
            return layer.blame(error, "remove");
        }
        match self.root.iter().chain(&self.files).rev().find_map(Step::layer) {
            Some(layer) => error.at(&layer.origin),
            None => error,
        }
    }
}
