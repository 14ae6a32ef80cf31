//! `ufosim scenario`.

pub mod report;

use std::path::{Path, PathBuf};

use serde_json::json;

use crate::commands::console::{Console, print, warn};
use crate::commands::flags::{ScenarioArgs, shell_line};
use crate::error::{Error, Result};
use crate::render::folder::write_whole;
use crate::scenario::schema::Key;
use crate::scenario::write::{self, Comments};
use crate::scenario::{Scenario, presets};

/// List the presets, show every key, or start a scenario of your own
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ufosim scenario list
  ufosim scenario show ufoai-2.5 --key spawn
  ufosim scenario new my-mod.toml --extends ufoai-2.5
  ufosim scenario schema > ufosim.schema.json")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the built-in scenarios, players and levels
    #[command(after_help = "Examples:\n  ufosim scenario list")]
    List(Console),
    /// Print a scenario in full, with a comment on each key
    #[command(after_help = "Examples:
  ufosim scenario show ufoai-2.5 --difficulty hard
  ufosim scenario show --key spawn
  ufosim scenario show --player expert --player-file > me.toml")]
    Show(Box<Show>),
    /// Write a short scenario to start from
    #[command(after_help = "Examples:\n  ufosim scenario new my-mod.toml --extends ufoai-2.5")]
    New(New),
    /// Print the JSON Schema of scenario files, for editors
    #[command(after_help = "Examples:\n  ufosim scenario schema > ufosim.schema.json")]
    Schema(Console),
}

#[derive(clap::Args)]
struct Show {
    /// Show only this key or table
    #[arg(long)]
    key: Option<String>,
    /// Show only the player, as a file for --player
    #[arg(long, conflicts_with = "key")]
    player_file: bool,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    console: Console,
}

#[derive(clap::Args)]
struct New {
    /// The file to write [default: standard output]
    file: Option<PathBuf>,
    /// The preset or file to start from
    #[arg(long, value_name = "SCENARIO", default_value = presets::DEFAULT)]
    extends: PathBuf,
    #[command(flatten)]
    console: Console,
}

impl Args {
    pub fn execute(self) -> Result<()> {
        match self.action {
            Action::List(console) => {
                let (page, summary) = report::list()?;
                console.show(&page, &summary)
            }
            Action::Show(show) => show.execute(),
            Action::New(new) => new.execute(),
            Action::Schema(_) => print(&format!("{:#}\n", Key::scenario_file().json())),
        }
    }
}

impl Show {
    fn execute(self) -> Result<()> {
        let scenario = self.scenario.load()?;
        warn(&scenario.warnings());
        let values = scenario.values_with_levels();
        let (values, text) = match &self.key {
            Some(key) => write::excerpt(&values, key).map_err(|error| error.at("--key"))?,
            None if self.player_file => (values["player"].clone(), write::player_toml(&values)),
            None => (values.clone(), write::toml(&values, Comments::Described)),
        };
        if self.console.json { self.console.show(&Default::default(), &values) } else { print(&text) }
    }
}

impl New {
    fn execute(self) -> Result<()> {
        let parent = Scenario::load(&self.extends)?;
        let name = self
            .file
            .as_deref()
            .and_then(Path::file_stem)
            .map_or("my-scenario".into(), |stem| stem.to_string_lossy());
        // A path in the file starts from the file's folder, not from ours.
        let is_elsewhere = self.file.as_deref().and_then(Path::parent).is_some_and(|folder| folder != "");
        let extends = match std::path::absolute(&self.extends) {
            Ok(path) if is_elsewhere && !parent.inputs().is_empty() => path,
            _ => self.extends,
        };
        let text = report::starter(&name, &extends.to_string_lossy(), &parent);
        if let Some(file) = &self.file {
            if file.symlink_metadata().is_ok() {
                return Err(Error::input("already exists").at(file.display()).help("choose another name"));
            }
            if presets::find(presets::SCENARIOS, file).is_some() {
                let help = format!("name a file, and add --extends {}", file.display());
                return Err(Error::input("is the name of a preset").at(file.display()).help(help));
            }
            write_whole(file, &text, &[])?;
            let play = shell_line(["run".into(), file.display().to_string()]);
            self.console.note(&format!("Wrote {}. Edit it, and play it with: {play}", file.display()));
        }
        match (self.console.json, self.file) {
            (true, file) => self.console.show(
                &Default::default(),
                &json!({ "file": file.map(|file| file.display().to_string()), "toml": text }),
            ),
            (false, Some(_)) => Ok(()),
            (false, None) => print(&text),
        }
    }
}
