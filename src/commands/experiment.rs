//! What the commands that run experiments share.

use std::path::Path;
use std::process::ExitCode;

use serde_json::Value;

use crate::commands::console::Output;
use crate::commands::flags::{ScenarioFlags, provenance};
use crate::error::{Error, ErrorKind, Result};
use crate::render::estimate::partial;
use crate::render::folder::Folder;
use crate::render::page::Page;
use crate::scenario::{Scenario, presets};

const GOAL_MISSED: u8 = 1;
const MAX_CASES: usize = 256;

/// Repeats a command for several players and levels.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Scenario")]
pub struct CaseFlags {
    /// Do the same for each of these players, or for all
    #[arg(long, value_name = "A,B", value_delimiter = ',', conflicts_with = "player")]
    players: Vec<String>,
    /// Do the same for each of these levels, or for all
    #[arg(long, value_name = "A,B", value_delimiter = ',', conflicts_with = "difficulty")]
    difficulties: Vec<String>,
}

impl CaseFlags {
    /// `flags` as they stand for each player on each level.
    pub fn expand(&self, flags: &ScenarioFlags, scenario: Option<&Path>) -> Result<Vec<ScenarioFlags>> {
        let choices = |listed: &[String], all: Vec<String>, single: &Option<String>| match listed {
            [] => vec![single.clone()],
            [word] if word.eq_ignore_ascii_case("all") => all.into_iter().map(Some).collect(),
            names => names.iter().map(|name| Some(name.trim().to_owned())).collect(),
        };
        let mut levels: Vec<String> = flags.stack(scenario)?.levels().keys().cloned().collect();
        if levels.is_empty() {
            levels.push("standard".into());
        }
        let levels = choices(&self.difficulties, levels, &flags.difficulty);
        let players = choices(
            &self.players,
            presets::names(presets::PLAYERS).map(String::from).collect(),
            &flags.player,
        );
        if players.len() * levels.len() > MAX_CASES {
            return Err(Error::input(format!(
                "these players and levels make more than the limit of {MAX_CASES} cases"
            ))
            .at("--players")
            .help("list fewer"));
        }
        let case = |player: &Option<String>, level: &Option<String>| ScenarioFlags {
            player: player.clone(),
            difficulty: level.clone(),
            ..flags.clone()
        };
        Ok(players.iter().flat_map(|player| levels.iter().map(move |level| case(player, level))).collect())
    }
}

/// Whether the work was cut short. An interruption is an error only if nothing was finished.
pub fn was_cut_short(work: Result<()>, has_results: bool) -> Result<bool> {
    match work {
        Err(error) if error.kind() == ErrorKind::Interrupted && has_results => Ok(true),
        work => work.map(|()| false),
    }
}

pub fn exit_code(goals_are_met: bool) -> ExitCode {
    if goals_are_met { ExitCode::SUCCESS } else { ExitCode::from(GOAL_MISSED) }
}

/// A finished experiment, or the finished part of one.
pub struct Delivery<'a> {
    pub scenario: &'a Scenario,
    pub folder: Folder,
    pub page: Page,
    /// What was finished, if the work was cut short.
    pub cut_short_after: Option<String>,
}

impl Delivery<'_> {
    /// Writes and prints the result. A partial one is marked, and then ends as an interruption.
    pub fn send(mut self, output: &Output, summary: impl FnOnce(&Page) -> Value) -> Result<()> {
        self.page.provenance = Some(provenance(self.scenario));
        if let Some(finished) = &self.cut_short_after {
            self.page.title += " (partial)";
            self.page.warnings.insert(0, partial(finished));
        }
        let mut summary = summary(&self.page);
        summary["partial"] = self.cut_short_after.is_some().into();
        output.deliver(self.folder, &self.page, summary)?;
        self.cut_short_after.map_or(Ok(()), |_| Err(Error::interrupted()))
    }
}
