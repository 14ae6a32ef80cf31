//! Following `extends` and `player` from layer to layer.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use super::layer::{Files, Layer, Subject};
use super::remove::remove;
use super::{presets, tree};
use crate::error::{Error, Result};
use crate::input::{nearest, parse_number, read_text, unknown};

const MAX_CHAIN: usize = 32;

#[derive(Clone, Debug)]
pub enum Step {
    Apply(Arc<Layer>),
    /// A player who is named replaces the earlier one whole.
    ForgetPlayer,
}

impl Step {
    pub fn layer(&self) -> Option<&Layer> {
        match self {
            Self::Apply(layer) => Some(layer),
            Self::ForgetPlayer => None,
        }
    }

    /// Its removals and keys. Its edits come apart from them, since they must follow the level's keys.
    pub fn apply(&self, values: &mut Value) -> Result<()> {
        let Some(layer) = self.layer() else {
            tree::take(values, "player");
            return Ok(());
        };
        for key in layer.remove.iter().filter(|key| !key.starts_with("difficulties")) {
            if !remove(values, key) {
                let (parent, _) = key.rsplit_once('.').unwrap_or_default();
                let siblings = tree::get(values, parent).unwrap_or(values).as_object().into_iter().flatten();
                let known: Vec<String> = siblings.map(|(name, _)| format!("{parent}.{name}")).collect();
                let error =
                    unknown("key to remove", key, known.iter().map(|key| key.trim_start_matches('.')));
                return Err(layer.blame(error, "remove"));
            }
        }
        tree::merge(values, &layer.body);
        Ok(())
    }
}

/// The steps of a layer, led by those of the player whom it names.
pub fn with_player(layer: Layer, files: Files<'_>) -> Result<Vec<Step>> {
    let mut steps = Vec::new();
    if let Some(name) = &layer.player_extends {
        let chain = Chain::new(Subject::Player).follow(Path::new(name), files);
        steps.push(Step::ForgetPlayer);
        steps.extend(
            chain
                .map_err(|error| error.unless_placed(|error| layer.blame(error, "player")))?
                .into_iter()
                .flat_map(|link| link.1),
        );
    }
    steps.push(Step::Apply(Arc::new(layer)));
    Ok(steps)
}

/// A scenario with no craft of its own has the stock ones, if it is played by one who names a fit.
pub fn lend_stock_craft(values: &mut Value) -> Result<()> {
    if values.get("craft").is_some()
        || values.get("fits").is_some()
        || tree::get(values, "player.air.fit").is_none()
    {
        return Ok(());
    }
    let (mut stock, own) = (Chain::new(Subject::Scenario).preset(&presets::SKY)?.body, values.clone());
    stock["ufos"]
        .as_object_mut()
        .into_iter()
        .for_each(|ufos| ufos.retain(|id, _| own["ufos"].get(id).is_some()));
    [&stock, &own].into_iter().for_each(|layer| tree::merge(values, layer));
    Ok(())
}

/// Follows `extends` from file to file. Each link comes with whether it is a preset, the root first.
pub struct Chain {
    subject: Subject,
    /// The files on the way here, by real path and as shown.
    visited: Vec<(PathBuf, String)>,
}

impl Chain {
    pub fn new(subject: Subject) -> Self {
        Self { subject, visited: Vec::new() }
    }

    pub fn follow(&mut self, name: &Path, files: Files<'_>) -> Result<Vec<(bool, Vec<Step>)>> {
        let (what, built_in) = match self.subject {
            Subject::Scenario => ("scenario", presets::SCENARIOS),
            Subject::Player => ("player", presets::PLAYERS),
        };
        if let Some(preset) = presets::find(built_in, name) {
            let mut chain = self.with_parents(self.preset(preset)?, Files::Forbidden)?;
            if preset.0 == presets::DEFAULT {
                for part in [presets::ZONES, presets::ECONOMY, presets::SKY] {
                    chain.push((true, with_player(self.preset(&part)?, Files::Forbidden)?));
                }
            }
            return Ok(chain);
        }
        // A file written on Windows may name its parent with backslashes, and Windows hides `.toml`.
        let with_slashes = name.to_string_lossy().replace('\\', "/");
        let spellings = [name.to_owned(), (&with_slashes).into(), format!("{with_slashes}.toml").into()];
        let Some(path) = spellings.iter().filter_map(|name| files.resolve(name)).find(|path| path.exists())
        else {
            let name = name.to_string_lossy();
            let error = unknown(what, &name, presets::names(built_in));
            return Err(match nearest(&name, presets::names(built_in)) {
                None if name.ends_with(".toml") => error.help("there is no such file: check the path"),
                None if name.contains('=') || parse_number(&name).is_ok() => {
                    error.help("a value follows its flag and key with no spaces, as in --set KEY=VALUE")
                }
                _ => error,
            });
        };
        self.visit(&path)?;
        let files = Files::From(path.parent().unwrap_or(Path::new("")));
        let mut layer = Layer::parse(&path.display().to_string(), &read_text(&path)?, self.subject, files)?;
        let named = if self.subject == Subject::Player { &mut layer.body["player"] } else { &mut layer.body };
        if named.get("name").is_none() {
            named["name"] = path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .chars()
                .take(200)
                .collect::<String>()
                .into();
        }
        layer.inputs.push(path.clone());
        self.with_parents(layer, files)
    }

    fn preset(&self, (name, text): &presets::Preset) -> Result<Layer> {
        let mut layer = Layer::parse(&format!("preset {name}"), text, self.subject, Files::Forbidden)?;
        layer.is_preset = true;
        Ok(layer)
    }

    fn visit(&mut self, path: &Path) -> Result<()> {
        let real = path.canonicalize().unwrap_or_else(|_| path.into());
        let is_loop = self.visited.iter().any(|visited| visited.0 == real);
        self.visited.push((real, path.display().to_string()));
        if is_loop {
            let names: Vec<&str> = self.visited.iter().map(|visited| visited.1.as_str()).collect();
            return Err(Error::input(format!("`extends` goes round in a loop: {}", names.join(" -> ")))
                .help("make one of these files extend a preset"));
        }
        if self.visited.len() > MAX_CHAIN {
            return Err(Error::input(format!(
                "`extends` goes through more than the limit of {MAX_CHAIN} files"
            ))
            .help("merge some with `ufosim scenario show`"));
        }
        Ok(())
    }

    pub fn with_parents(&mut self, layer: Layer, files: Files<'_>) -> Result<Vec<(bool, Vec<Step>)>> {
        let default = if self.subject == Subject::Player { "average" } else { presets::DEFAULT };
        let mut chain = match layer.extends.as_deref().unwrap_or(default) {
            parent if parent.eq_ignore_ascii_case("none") => Vec::new(),
            parent => self
                .follow(Path::new(parent), files)
                .map_err(|error| error.unless_placed(|error| layer.blame(error, "extends")))?,
        };
        chain.push((layer.is_preset, with_player(layer, files)?));
        Ok(chain)
    }
}
