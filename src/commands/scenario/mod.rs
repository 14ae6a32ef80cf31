//! `ufosim scenario`.

pub mod report;

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::Value;

use crate::commands::command::{Answer, Command, File, Writes};
use crate::commands::context::Context;
use crate::commands::entry::Entry;
use crate::commands::flags::{ScenarioArgs, shell_line};
use crate::error::{Error, Result, Warning};
use crate::render::folder::relative;
use crate::render::page::Page;
use crate::scenario::schema::Key;
use crate::scenario::write::{self, Comments};
use crate::scenario::{Scenario, presets};

pub fn entry() -> Entry {
    let members = vec![
        Entry::of::<List>("list"),
        Entry::of::<Show>("show"),
        Entry::of::<New>("new"),
        Entry::of::<Schema>("schema"),
    ];
    Entry::group::<Help>("scenario", members)
}

/// List the presets, show every key, or start a scenario of your own
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ufosim scenario list
  ufosim scenario show ufoai-2.5 --key spawn
  ufosim scenario new my-mod.toml --extends ufoai-2.5
  ufosim scenario schema > ufosim.schema.json")]
struct Help;

/// List the built-in scenarios, players and levels
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ufosim scenario list")]
struct List;

impl Command for List {
    type Answer = report::Presets;
    const WRITES: Writes = Writes::Nothing;

    fn run(&self, _: &Context) -> Result<report::Presets> {
        report::Presets::all()
    }
}

/// Print a scenario in full, with a comment on each key
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ufosim scenario show ufoai-2.5 --difficulty hard
  ufosim scenario show --key spawn
  ufosim scenario show --player expert --player-file > me.toml")]
struct Show {
    /// Show only this key or table
    #[arg(long)]
    key: Option<String>,
    /// Show only the player, as a file for --player
    #[arg(long, conflicts_with = "key")]
    player_file: bool,
    #[command(flatten)]
    scenario: ScenarioArgs,
}

impl Command for Show {
    type Answer = Document;
    const WRITES: Writes = Writes::Nothing;

    fn run(&self, cx: &Context) -> Result<Document> {
        let scenario = cx.scenario(&self.scenario)?;
        let values = scenario.values_with_levels();
        let (values, text) = match &self.key {
            Some(key) => {
                write::excerpt(&scenario.with_worked_out(values), key).map_err(|error| error.at("--key"))?
            }
            None if self.player_file => (values["player"].clone(), write::player_toml(&values)),
            None => {
                let text =
                    write::toml(&values, Comments::Described) + &write::worked_out(scenario.worked_out());
                (scenario.with_worked_out(values), text)
            }
        };
        Ok(Document { values, text, warnings: scenario.warnings() })
    }
}

/// Print the JSON Schema of scenario files, for editors
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ufosim scenario schema > ufosim.schema.json")]
struct Schema;

impl Command for Schema {
    type Answer = Document;
    const WRITES: Writes = Writes::Nothing;

    fn run(&self, _: &Context) -> Result<Document> {
        let values = Key::scenario_file().json().clone();
        Ok(Document { text: format!("{values:#}\n"), values, warnings: Vec::new() })
    }
}

#[derive(Serialize)]
#[serde(transparent)]
struct Document {
    values: Value,
    #[serde(skip)]
    text: String,
    #[serde(skip)]
    warnings: Vec<Warning>,
}

impl Answer for Document {
    fn page(&self) -> Page {
        Page { warnings: self.warnings.clone(), ..Page::default() }
    }

    fn text(&self) -> Option<String> {
        Some(self.text.clone())
    }

    fn is_bare(&self) -> bool {
        true
    }
}

/// Write a short scenario to start from
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ufosim scenario new my-mod.toml --extends ufoai-2.5")]
struct New {
    /// The file to write [default: standard output]
    file: Option<PathBuf>,
    /// The preset or file to start from
    #[arg(long, value_name = "SCENARIO", default_value = presets::DEFAULT)]
    extends: PathBuf,
}

impl Command for New {
    type Answer = Starter;
    const WRITES: Writes = Writes::NamedFiles;

    fn run(&self, cx: &Context) -> Result<Starter> {
        let (parent, file) = (Scenario::load(&self.extends)?, self.file.as_deref());
        if let Some(file) = file {
            if file.symlink_metadata().is_ok() && !cx.is_forced() {
                return Err(Error::input("already exists")
                    .at(file.display())
                    .help("choose another name, or add --force"));
            }
            if presets::find(presets::SCENARIOS, file).is_some() {
                let help = format!("name a file, and add --extends {}", file.display());
                return Err(Error::input("is the name of a preset").at(file.display()).help(help));
            }
            cx.declare_named(&[file.into()], &parent.inputs())?;
        }
        let name = file.and_then(Path::file_stem).map_or("my-scenario".into(), |stem| stem.to_string_lossy());
        // A path in the file starts from the file's folder, not from ours.
        let extends = match file.and_then(Path::parent) {
            Some(folder) if !parent.inputs().is_empty() => relative(&self.extends, folder),
            _ => self.extends.clone(),
        };
        let toml = report::starter(&name, &extends.to_string_lossy(), &parent);
        Ok(Starter { file: file.map(|file| file.display().to_string()), toml })
    }
}

#[derive(Serialize)]
struct Starter {
    file: Option<String>,
    toml: String,
}

impl Answer for Starter {
    fn page(&self) -> Page {
        Page::default()
    }

    fn files(&self, _: &Path) -> Result<Vec<File>> {
        let name = self.file.iter().filter_map(|file| Path::new(file).file_name());
        Ok(name.map(|name| File::new(name.to_string_lossy(), self.toml.as_str())).collect())
    }

    fn text(&self) -> Option<String> {
        Some(if self.file.is_some() { String::new() } else { self.toml.clone() })
    }

    fn parting_note(&self) -> Option<String> {
        let file = self.file.as_ref()?;
        Some(format!("Wrote {file}. Edit it, and play it with: {}", shell_line(["run".into(), file.clone()])))
    }
}
