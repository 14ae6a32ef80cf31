//! The scenario that is served, kept in step with its files, and the variants that requests make of it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use indexmap::IndexMap;
use serde::Deserialize;

use crate::error::{Error, Result};
use crate::experiment::Runner;
use crate::input::unknown;
use crate::scenario::{Files, Scenario, Stack, presets};

/// The versions of the file that are remembered, so that a pinned baseline outlasts an edit.
const REMEMBERED: usize = 64;
const MAX_SETTINGS: usize = 500;

/// A scenario as a request names it. Nothing in it is ever taken for a path.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Choice {
    /// Replaces the served scenario.
    preset: Option<String>,
    /// An earlier version of the served scenario.
    revision: Option<String>,
    player: Option<String>,
    difficulty: Option<String>,
    set: IndexMap<String, String>,
}

impl Choice {
    fn settings(&self) -> impl Iterator<Item = (&str, &str)> {
        let chosen = [("player", &self.player), ("difficulty", &self.difficulty)];
        let chosen = chosen.into_iter().filter_map(|(key, name)| Some((key, name.as_deref()?)));
        chosen.chain(self.set.iter().map(|(key, value)| (key.as_str(), value.as_str())))
    }

    pub fn preset_alone(&self) -> Self {
        Self { preset: self.preset.clone(), ..Self::default() }
    }
}

type Loader = dyn Fn(Option<&str>) -> Result<Scenario> + Send + Sync;
type Speller = dyn Fn(Option<&str>, Vec<String>) -> String + Send + Sync;

/// What the command line gave.
pub struct Source {
    /// Loads the scenario, or a preset in its place, with the flags on top.
    pub load: Box<Loader>,
    /// The `ufosim run` that plays what `load` gives, with further arguments.
    pub command: Box<Speller>,
    pub threads: Option<usize>,
}

pub struct Served {
    source: Source,
    state: Mutex<State>,
}

/// When a file was saved, and its size.
type Stamp = Option<(SystemTime, u64)>;

struct State {
    files: Vec<(PathBuf, Stamp)>,
    latest: Result<Scenario>,
    revision: String,
    /// By revision, the last used last.
    versions: IndexMap<String, Scenario>,
    /// Kept, since the flags on top of one may have a whole game read.
    presets: IndexMap<&'static str, Result<Scenario>>,
}

impl Served {
    pub fn new(source: Source) -> Result<Self> {
        let latest = Ok((source.load)(None)?);
        let mut state = State {
            files: Vec::new(),
            latest,
            revision: String::new(),
            versions: IndexMap::new(),
            presets: IndexMap::new(),
        };
        state.remember();
        Ok(Self { source, state: Mutex::new(state) })
    }

    /// Each request has its own threads, so that a long one does not keep a slider waiting.
    pub fn runner(&self, stop: &Arc<AtomicBool>) -> Result<Runner> {
        Ok(self.source.threads.map_or_else(Runner::new, Runner::with_threads)?.stopped_by(stop.clone()))
    }

    fn fresh(&self) -> MutexGuard<'_, State> {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let mut is_changed = false;
        for (path, known) in &mut state.files {
            let now = stamp(path);
            is_changed |= std::mem::replace(known, now) != now;
        }
        // The fault in a broken scenario may lie in a file that has never been read whole.
        if is_changed || state.latest.is_err() {
            state.latest = (self.source.load)(None);
            state.presets.clear();
            state.remember();
        }
        state
    }

    /// Changes whenever the scenario, or what is wrong with it, does.
    pub fn revision(&self) -> String {
        self.fresh().revision.clone()
    }

    pub fn has_files(&self) -> bool {
        !self.fresh().files.is_empty()
    }

    /// The name of the last version that could be loaded.
    pub fn name(&self) -> String {
        self.fresh().versions.last().map(|(_, scenario)| scenario.name().into()).unwrap_or_default()
    }

    pub fn build(&self, choice: &Choice) -> Result<Scenario> {
        if choice.set.len() > MAX_SETTINGS {
            return Err(Error::input(format!("the page can change at most {MAX_SETTINGS} keys"))
                .help("put them in a scenario file"));
        }
        let mut stack = self.base(choice)?.sealed();
        for (key, value) in choice.settings() {
            stack.set(key, value, &format!("{key}={value}"), Files::Forbidden)?;
        }
        stack.build()
    }

    fn base(&self, choice: &Choice) -> Result<Stack> {
        let mut state = self.fresh();
        if let Some(name) = &choice.preset {
            let known = || presets::names(presets::SCENARIOS);
            let preset =
                known().find(|preset| preset == name).ok_or_else(|| unknown("preset", name, known()))?;
            let loaded = state.presets.entry(preset).or_insert_with(|| (self.source.load)(Some(preset)));
            return Ok(loaded.clone()?.stack().clone());
        }
        let earlier = choice.revision.as_ref().and_then(|revision| state.recall(revision));
        Ok(earlier.map_or_else(|| state.latest.clone(), Ok)?.stack().clone())
    }

    /// The `ufosim run` that plays `choice`.
    pub fn command(&self, choice: &Choice) -> String {
        let flags = choice.settings().flat_map(|(key, value)| ["--set".into(), format!("{key}={value}")]);
        (self.source.command)(choice.preset.as_deref(), flags.collect())
    }
}

impl State {
    fn remember(&mut self) {
        let mut hasher = DefaultHasher::new();
        self.latest.as_ref().map_or_else(Error::to_string, Scenario::to_toml).hash(&mut hasher);
        self.revision = format!("{:016x}", hasher.finish());
        let Ok(scenario) = &self.latest else { return };
        // A file that was stamped before it was read keeps that stamp, in case it was saved in between.
        let stamped = |path: PathBuf| {
            let known = self.files.iter().find(|file| file.0 == path).cloned();
            known.unwrap_or_else(|| (path.clone(), stamp(&path)))
        };
        self.files = scenario.inputs().into_iter().filter(|path| path.is_file()).map(stamped).collect();
        self.versions.shift_remove(&self.revision);
        self.versions.insert(self.revision.clone(), scenario.clone());
        if self.versions.len() > REMEMBERED {
            self.versions.shift_remove_index(0);
        }
    }

    /// A version that is still asked for is kept the longer, though the latest stays last.
    fn recall(&mut self, revision: &str) -> Option<Scenario> {
        let (index, _, scenario) = self.versions.get_full(revision)?;
        let scenario = scenario.clone();
        self.versions.move_index(index, index.max(self.versions.len().saturating_sub(2)));
        Some(scenario)
    }
}

fn stamp(path: &Path) -> Stamp {
    let about = path.metadata().ok()?;
    Some((about.modified().ok()?, about.len()))
}
