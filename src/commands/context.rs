//! What a command may use while it works: scenarios, threads, progress and files. It never prints.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use indicatif::ProgressBar;

use super::answer::AnyAnswer;
use super::delivery::{Destination, Stream};
use super::flags::{ScenarioArgs, ScenarioFlags};
use super::game_flags::GameFlags;
use super::lineup::Lineup;
use crate::error::{Error, ErrorKind, Result};
use crate::experiment::{Cases, Runner};
use crate::render::page::Page;
use crate::scenario::{Scenario, Stack};

pub type Respond<'a> = &'a dyn Fn(&str) -> Result<Box<dyn AnyAnswer>>;

/// The terminal or the live page, as a command sees it.
pub trait Door: Sync {
    /// Raised when the work should give up.
    fn stop_flag(&self) -> Arc<AtomicBool>;
    fn progress(&self, total: u64, unit: &str) -> ProgressBar;
    fn note(&self, _text: &str) {}
    fn preview(&self, _page: &dyn Fn() -> Page) {}
    fn converse(&self, _respond: Respond) -> Result<()> {
        Err(Error::input("only a terminal can hold a conversation"))
    }
}

/// What the live page shows, which stands in for a request's scenario and game.
#[derive(Default)]
pub struct Shown {
    /// Sealed, so that no request can make it read a file.
    pub stack: Stack,
    pub game: GameFlags,
}

pub struct Context<'a> {
    pub door: &'a dyn Door,
    pub threads: Option<usize>,
    pub shown: Option<Shown>,
    /// The arguments that name the scenario and change it, as typed.
    pub scenario_words: Vec<String>,
    pub destination: Mutex<Destination>,
}

impl Context<'_> {
    pub fn scenario(&self, args: &ScenarioArgs) -> Result<Scenario> {
        self.stack(&args.flags, args.scenario.as_deref())?.build()
    }

    pub fn lineup(&self, args: &ScenarioArgs, cases: &Cases) -> Result<Lineup> {
        Lineup::new(cases, self.stack(&args.flags, args.scenario.as_deref())?)
    }

    /// The layers of a scenario with `flags` on top, to build or to vary further.
    pub fn stack(&self, flags: &ScenarioFlags, scenario: Option<&Path>) -> Result<Stack> {
        let Some(shown) = &self.shown else { return flags.stack(scenario) };
        let mut stack = shown.stack.clone();
        flags.choose_on(&mut stack)?;
        flags.assign_settings(&mut stack)?;
        Ok(stack)
    }

    /// The game that the request names, or on the live page the one that is served.
    pub fn game<'a>(&'a self, flags: &'a GameFlags) -> &'a GameFlags {
        self.shown.as_ref().map_or(flags, |shown| &shown.game)
    }

    /// On the live page, work that cannot be stopped halfway must keep to lower limits.
    pub fn is_live(&self) -> bool {
        self.shown.is_some()
    }

    /// Does `work` with threads that move a bar of `campaigns`, and that give up when the user does.
    pub fn play<T>(
        &self,
        campaigns: u64,
        work: impl FnOnce(&Runner, &ProgressBar) -> Result<T>,
    ) -> Result<T> {
        self.count(campaigns, "campaigns", work)
    }

    /// As [`Context::play`], for work in another unit.
    pub fn count<T>(
        &self,
        total: u64,
        unit: &str,
        work: impl FnOnce(&Runner, &ProgressBar) -> Result<T>,
    ) -> Result<T> {
        let runner = self.threads.map_or_else(Runner::new, Runner::with_threads)?;
        let bar = self.door.progress(total, unit);
        let moved = bar.clone();
        let result =
            work(&runner.stopped_by(self.door.stop_flag()).reporting_to(move |done| moved.inc(done)), &bar);
        bar.finish_and_clear();
        result
    }

    /// Fails once the user has given up. For work that has no runner to notice it.
    pub fn go_on(&self) -> Result<()> {
        if self.door.stop_flag().load(Ordering::Relaxed) { Err(Error::interrupted()) } else { Ok(()) }
    }

    /// A remark beside the result.
    pub fn note(&self, text: &str) {
        self.door.note(text);
    }

    /// Offers the result so far. `page` is called only if somebody is watching.
    pub fn preview(&self, page: impl Fn() -> Page) {
        self.door.preview(&page);
    }

    /// Answers each line of standard input, until an empty one.
    pub fn converse(&self, respond: Respond) -> Result<()> {
        self.door.converse(respond)
    }

    /// The call of `trace` that replays a campaign of this request's scenario, but for `--run N`.
    pub fn replay_command(&self) -> String {
        super::flags::shell_line(["trace".into()].into_iter().chain(self.scenario_words.clone()))
    }

    pub fn destination(&self) -> MutexGuard<'_, Destination> {
        self.destination.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether `--out` or `--open` was given.
    pub fn is_asked_for_files(&self) -> bool {
        self.destination().output.as_ref().is_some_and(|output| output.asks_for_files())
    }

    pub fn is_forced(&self) -> bool {
        self.destination().output.as_ref().is_some_and(|output| output.force)
    }

    /// Names the result's files before the work, so that one in the way is found first. `label` names the
    /// folder under `output/`, and `inputs` are never replaced. Without this call nothing is written.
    pub fn declare(&self, label: &str, names: &[&str], inputs: &[PathBuf]) -> Result<()> {
        self.destination().declare(label, names, inputs, &|text| self.tell(text))
    }

    /// Declares a mod with `names` beside its scripts, which may not lie within `game_folders`, and gives its folder.
    pub fn declare_mod(&self, label: &str, names: &[&str], game_folders: &[PathBuf]) -> Result<PathBuf> {
        self.destination().declare_mod(label, names, game_folders, &|text| self.tell(text))
    }

    /// Declares files in one folder that the request names. The answer gives them under their plain names.
    pub fn declare_named(&self, paths: &[PathBuf], inputs: &[PathBuf]) -> Result<()> {
        self.destination().declare_named(paths, inputs)
    }

    /// A declared file to write during the work. If no files are wanted, it drops what it is given.
    pub fn stream(&self, name: &str) -> Result<Stream> {
        self.destination().stream(name)
    }

    fn tell(&self, text: &str) -> bool {
        self.note(text);
        self.go_on().is_ok()
    }
}

/// Whether the work was cut short. An interruption is an error only if nothing was finished.
pub fn was_cut_short(work: Result<()>, has_results: bool) -> Result<bool> {
    match work {
        Err(error) if error.kind() == ErrorKind::Interrupted && has_results => Ok(true),
        work => work.map(|()| false),
    }
}
