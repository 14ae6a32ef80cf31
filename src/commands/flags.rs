//! The flags that every command with a scenario shares.

use std::path::{Path, PathBuf};

use crate::commands::game_flags::GameFlags;
use crate::error::Result;
use crate::experiment::MAX_THREADS;
use crate::game::Game;
use crate::game::save::Save;
use crate::input::key_and_value;
use crate::scenario::{Files, Stack, presets};

/// The scenario to use, and changes to it.
#[derive(clap::Args, Clone, Debug)]
pub struct ScenarioArgs {
    /// A TOML file, or a preset from `ufosim scenario list` [default: standard]
    pub scenario: Option<PathBuf>,
    #[command(flatten)]
    pub flags: ScenarioFlags,
}

impl ScenarioArgs {
    /// These flags alone.
    pub fn grammar() -> clap::Command {
        <Self as clap::Args>::augment_args(clap::Command::new(""))
    }
}

/// These are text, so that they get the same checks and messages as the keys that they set.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Scenario")]
pub struct ScenarioFlags {
    /// Override a scenario key, such as spawn.cycle_days=12. May be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Who plays: novice, average, expert, idle, watcher, gunner, trooper, perfect, pilot, commander, or a file
    #[arg(long, value_name = "NAME")]
    pub player: Option<String>,
    /// The level: veryeasy, easy, standard (or main), hard or veryhard
    #[arg(long, value_name = "NAME")]
    pub difficulty: Option<String>,
    /// How long a campaign may last, in months of 30 days [default: the scenario's]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub months: Option<String>,
    /// How many campaigns to play [default: the scenario's, 1000 in the presets]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub runs: Option<String>,
    /// The seed of all luck [default: the scenario's, 1 in the presets]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<String>,
    /// How many threads to use. It never changes a result [default: all cores]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS as i64))]
    pub threads: Option<u16>,
    /// Play on from a savegame, by the rules of its version unless a scenario or --game gives others
    #[arg(long, value_name = "FILE")]
    pub from_save: Option<PathBuf>,
    #[command(flatten)]
    pub game: GameFlags,
}

impl ScenarioFlags {
    /// The layers of a scenario with these flags on top, to build or to vary further.
    pub fn stack(&self, scenario: Option<&Path>) -> Result<Stack> {
        let (game, save) = (self.game.load()?, self.from_save.as_deref().map(Save::read).transpose()?);
        let mut stack = self.stack_before_settings(scenario, game.as_ref(), save.as_ref())?;
        save.iter().try_for_each(|save| save.resume(&mut stack, game.as_ref()))?;
        self.assign_settings(&mut stack)?;
        Ok(stack)
    }

    /// Without `--set`. A save only chooses the usual rules and the level here.
    pub fn stack_before_settings(
        &self,
        scenario: Option<&Path>,
        game: Option<&Game>,
        save: Option<&Save>,
    ) -> Result<Stack> {
        // After `--set KEY VALUE` the value passes for the scenario, and that error would mislead.
        self.set.iter().try_for_each(|assignment| key_and_value(assignment, "--set").map(drop))?;
        let mut stack = match scenario {
            None if game.is_some() => Stack::default(),
            _ => Stack::load(scenario.unwrap_or(Path::new(save.map_or(presets::DEFAULT, Save::preset))))?,
        };
        let campaign = self.game.campaign.as_deref();
        game.iter().try_for_each(|game| game.lay_under(&mut stack, campaign))?;
        if let (Some(save), None, None) = (save, campaign, &self.difficulty) {
            save.choose_level(&mut stack)?;
        }
        self.choose_on(&mut stack)?;
        Ok(stack)
    }

    /// Applies `--player` and the flags that stand for one key each.
    pub fn choose_on(&self, stack: &mut Stack) -> Result<()> {
        if let Some(player) = &self.player {
            stack.choose_player(player, &format!("--player {player}"), Files::here())?;
        }
        let keys = [
            ("difficulty", &self.difficulty),
            ("months", &self.months),
            ("runs", &self.runs),
            ("seed", &self.seed),
        ];
        for (key, value) in keys {
            if let Some(value) = value {
                stack.set(key, value, &format!("--{key} {value}"), Files::here())?;
            }
        }
        Ok(())
    }

    pub fn assign_settings(&self, stack: &mut Stack) -> Result<()> {
        self.set.iter().try_for_each(|assignment| stack.assign(assignment, "--set", Files::here()))
    }

    /// What to measure `--game` against when nothing else is named: the game without its mods, or, with no
    /// mods, the scenario without the game.
    pub fn stack_before_game(&self, scenario: Option<&Path>) -> Result<Stack> {
        if let Some(game) = self.game.without_mods() {
            return Self { game, ..self.clone() }.stack(scenario);
        }
        let preset = self.game.load()?.map(|game| Path::new(game.preset()));
        let difficulty = self.difficulty.clone().or(self.game.campaign.clone());
        Self { game: GameFlags::default(), difficulty, ..self.clone() }.stack(scenario.or(preset))
    }
}

/// A call of the program that can be pasted into a shell.
pub fn shell_line(arguments: impl IntoIterator<Item = String>) -> String {
    let quoted = |argument: String| {
        let is_plain = |c: char| c.is_alphanumeric() || "-_=.,:/%+@".contains(c);
        match !argument.is_empty() && argument.chars().all(is_plain) {
            true => argument,
            false => shlex::try_quote(&argument).map(String::from).unwrap_or_default(),
        }
    };
    ["ufosim".into()].into_iter().chain(arguments.into_iter().map(quoted)).collect::<Vec<_>>().join(" ")
}
