//! The scenario that is served, kept in step with its files, and the variants that requests make of it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::source::{Source, Stamps};
use crate::commands::context::Shown;
use crate::commands::delivery::Destination;
use crate::commands::output::Writes;
use crate::error::{Error, Result};
use crate::experiment::Runner;
use crate::input::unknown;
use crate::render::number::count;
use crate::scenario::{Files, Scenario, Stack, presets};

/// The earlier versions of the file and the pinned scenarios that are remembered.
const REMEMBERED: usize = 64;
const MAX_SETTINGS: usize = 500;
const MAX_RUNS: u64 = 100_000;

/// A scenario as a request names it. Nothing in it is ever taken for a path.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Choice {
    /// Replaces the served scenario.
    preset: Option<String>,
    /// An earlier version of the served scenario, or one that was pinned.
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

/// Asks to pin a scenario, or with a `revision` to have one pinned again after a restart.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pinning {
    #[serde(default)]
    scenario: Choice,
    revision: Option<String>,
    toml: Option<String>,
}

#[derive(Serialize)]
pub struct Pin {
    revision: String,
    toml: String,
    name: String,
    player: String,
    difficulty: String,
}

#[derive(Serialize)]
pub struct Status {
    /// Changes whenever the scenario, or what is wrong with it, does.
    pub revision: String,
    is_watched: bool,
    /// Tells this server from an earlier one on the same port.
    instance: u32,
}

pub struct Served {
    source: Source,
    state: Mutex<State>,
}

struct State {
    files: Stamps,
    latest: Result<Scenario>,
    /// That of the last version that could be loaded.
    name: String,
    revision: String,
    /// By revision, the last used last.
    versions: IndexMap<String, Scenario>,
    /// Kept, since the flags on top of one may have a whole game read.
    presets: IndexMap<&'static str, Result<Scenario>>,
}

impl Served {
    pub fn new(source: Source) -> Result<Self> {
        let (files, name, revision, versions, presets) = Default::default();
        let mut state = State { latest: Ok(source.load(None)?), files, name, revision, versions, presets };
        state.take_stock(&source);
        Ok(Self { source, state: Mutex::new(state) })
    }

    pub fn threads(&self) -> Option<usize> {
        self.source.args.flags.threads.map(usize::from)
    }

    /// Each request has its own threads, so that a long one does not keep a slider waiting.
    pub fn runner(&self, stop: &Arc<AtomicBool>) -> Result<Runner> {
        Ok(self.threads().map_or_else(Runner::new, Runner::with_threads)?.stopped_by(stop.clone()))
    }

    fn fresh(&self) -> MutexGuard<'_, State> {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        // The fault in a broken scenario may lie in a file that has never been read whole.
        if state.files.renew() || state.latest.is_err() {
            state.latest = self.source.load(None);
            state.presets.clear();
            state.take_stock(&self.source);
        }
        state
    }

    pub fn status(&self) -> Status {
        let state = self.fresh();
        Status {
            revision: state.revision.clone(),
            is_watched: !state.files.is_empty(),
            instance: std::process::id(),
        }
    }

    /// What the list of presets calls it, which is a preset's name only if it is that preset.
    pub fn name(&self) -> String {
        let (name, typed) = (self.fresh().name.clone(), self.source.args.scenario.as_deref());
        let is_it = typed.is_none_or(|typed| typed.as_os_str().eq_ignore_ascii_case(&name));
        match presets::names(presets::SCENARIOS).any(|preset| preset == name) && !is_it {
            true => format!("{name} (yours)"),
            false => name,
        }
    }

    pub fn build(&self, choice: &Choice) -> Result<Scenario> {
        self.stack(choice)?.build()
    }

    pub fn playable(&self, choice: &Choice) -> Result<Scenario> {
        let scenario = self.build(choice)?;
        if scenario.config().runs > MAX_RUNS {
            return Err(Error::input(format!("the live page plays at most {} campaigns", count(MAX_RUNS)))
                .at("runs")
                .help("play fewer, or use `ufosim run`"));
        }
        Ok(scenario)
    }

    pub fn shown(&self, choice: &Choice) -> Result<Shown> {
        Ok(Shown { stack: self.playable(choice)?.stack().clone(), game: self.source.args.flags.game.clone() })
    }

    fn stack(&self, choice: &Choice) -> Result<Stack> {
        if choice.set.len() > MAX_SETTINGS {
            return Err(Error::input(format!("the page can change at most {MAX_SETTINGS} keys"))
                .help("put them in a scenario file"));
        }
        let mut stack = self.base(choice)?.stack().clone().sealed();
        for (key, value) in choice.settings() {
            stack.set(key, value, &format!("{key}={value}"), Files::Forbidden)?;
        }
        Ok(stack)
    }

    fn base(&self, choice: &Choice) -> Result<Scenario> {
        let mut state = self.fresh();
        if let Some(name) = &choice.preset {
            let known = || presets::names(presets::SCENARIOS);
            let preset = known()
                .find(|preset| preset == name)
                .ok_or_else(|| unknown("preset", name, known()).at("preset"))?;
            return state.presets.entry(preset).or_insert_with(|| self.source.load(Some(preset))).clone();
        }
        let Some(revision) = &choice.revision else { return state.latest.clone() };
        let scenario = state.versions.get(revision).cloned().ok_or_else(lost_pin)?;
        state.remember(revision, &scenario);
        Ok(scenario)
    }

    pub fn pin(&self, Pinning { scenario, revision, toml }: Pinning) -> Result<Pin> {
        let known = revision.as_ref().and_then(|revision| self.fresh().versions.get(revision).cloned());
        let scenario = match (&known, &toml) {
            (Some(known), _) => known.clone(),
            (None, Some(toml)) => Stack::parse("the pinned baseline", toml, Files::Forbidden)?.build()?,
            (None, None) => self.build(&scenario)?,
        };
        let toml = toml.unwrap_or_else(|| scenario.to_toml());
        let revision = revision.unwrap_or_else(|| digest(&toml));
        if known.is_none() && revision != digest(&toml) {
            return Err(lost_pin());
        }
        self.fresh().remember(&revision, &scenario);
        let config = scenario.config();
        let [name, player, difficulty] =
            [&config.name, &config.player.name, &config.difficulty].map(String::clone);
        Ok(Pin { revision, toml, name, player, difficulty })
    }

    /// The arguments that give `choice` on the command line, less the served flags that are not kept.
    pub fn words(&self, choice: &Choice, is_kept: &dyn Fn(&str) -> bool) -> Vec<String> {
        let is_kept =
            |id: &str| is_kept(id) && id != "threads" && (id != "scenario" || choice.preset.is_none());
        let typed =
            self.source.typed.iter().filter(|(id, _)| is_kept(id)).flat_map(|(_, words)| words.clone());
        let settings = choice.settings().flat_map(|(key, value)| ["--set".into(), format!("{key}={value}")]);
        choice.preset.clone().into_iter().chain(typed).chain(settings).collect()
    }

    /// It writes nothing, but knows which paths to keep out of a download.
    pub fn destination(&self, writes: Writes) -> Destination {
        let mut destination = Destination::new(None, writes, &self.words(&Choice::default(), &|_| true));
        self.fresh()
            .latest
            .iter()
            .flat_map(Scenario::inputs)
            .for_each(|input| destination.privacy.learn(&input));
        destination
    }
}

impl State {
    fn take_stock(&mut self, source: &Source) {
        match self.latest.clone() {
            Err(error) => self.revision = digest(&error.to_string()),
            Ok(scenario) => {
                self.revision = digest(&format!("{}{:?}", scenario.to_toml(), scenario.warnings()));
                self.name = scenario.name().into();
                self.files.watch(source.files(&scenario));
                self.remember(&self.revision.clone(), &scenario);
            }
        }
    }

    fn remember(&mut self, revision: &str, scenario: &Scenario) {
        self.versions.shift_remove(revision);
        self.versions.insert(revision.into(), scenario.clone());
        if self.versions.len() > REMEMBERED {
            self.versions.shift_remove_index(0);
        }
    }
}

fn digest(text: &str) -> String {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

fn lost_pin() -> Error {
    Error::input("the pinned baseline is gone: its files have changed, and this browser has no copy of it")
        .help("unpin it, and pin another")
}
