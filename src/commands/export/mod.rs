//! `ufosim export`.

use std::path::PathBuf;

use serde_json::json;

use crate::commands::console::{Console, default_folder};
use crate::commands::game_flags::{GameFlags, HOW_TO_NAME_A_GAME};
use crate::commands::game_report::export::page;
use crate::commands::game_report::mod_folder::ModFolder;
use crate::error::{Error, Result};
use crate::scenario::{Files, Stack};

const FOR_CSV: &str = "for results as CSV, use `ufosim run SCENARIO --out DIR`";

/// Write a scenario as a mod for the game (for results as CSV, use `run --out DIR`)
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ufosim export tuned.toml --game /usr/share/games/ufoai --out my-mod
  ufosim export ufoai-2.5 --set ufos.harvester.unlock=40 --game ~/ufoai

The mod holds the game's own scripts, with only the values changed. Constants that need a rebuild, and
settings that the game cannot express, are listed. Nothing is ever written into the game's folder.")]
pub struct Args {
    /// The scenario to export: a TOML file or a preset
    scenario: Option<PathBuf>,
    /// Change a key of the scenario first. May be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// The folder of the mod [default: a folder under output/]
    #[arg(long, alias = "to", value_name = "DIR")]
    out: Option<PathBuf>,
    /// What someone who wants a spreadsheet might type.
    #[arg(long, alias = "format", hide = true, num_args = 0..=1, default_missing_value = "")]
    csv: Option<String>,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    console: Console,
}

impl Args {
    pub fn execute(self) -> Result<()> {
        let is_sheet = |path: &PathBuf| {
            path.extension()
                .is_some_and(|it| ["csv", "xlsx"].iter().any(|sheet| it.eq_ignore_ascii_case(sheet)))
        };
        if self.csv.is_some() || self.out.iter().chain(&self.scenario).any(is_sheet) {
            return Err(Error::input("export writes a mod for the game, not a table").help(FOR_CSV));
        }
        let (Some(name), Some(game)) = (&self.scenario, self.game.load()?) else {
            return Err(Error::input(
                "export writes a scenario as a mod, so it needs a scenario and the game",
            )
            .help(format!("name the scenario and {HOW_TO_NAME_A_GAME}; {FOR_CSV}")));
        };
        let mut stack = Stack::load(name)?;
        self.set.iter().try_for_each(|setting| stack.assign(setting, "--set", Files::here()))?;
        let scenario = stack.build()?;
        let path =
            self.out.clone().unwrap_or_else(|| default_folder(&format!("mod-{}", scenario.name()), &[], &[]));
        let folder = ModFolder::choose(&path, &game.folders())?;

        let export = game.export(&scenario, self.game.campaign.as_deref())?;
        let mut summary = json!(export);
        summary["folder"] = path.display().to_string().into();
        folder.write(&export.files, &mut summary)?;
        self.console.show(&page(&export, scenario.name(), &path), &summary)
    }
}
