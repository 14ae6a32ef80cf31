//! `ufosim save`.

use std::collections::HashMap;
use std::path::PathBuf;

use serde_json::json;

use crate::commands::console::Output;
use crate::commands::flags::{ScenarioFlags, provenance};
use crate::commands::game_report::save as report;
use crate::error::{Error, Result, Warning};
use crate::game::Game;
use crate::game::save::collection::{Found, find};
use crate::game::save::{Save, Summary};
use crate::render::folder::Folder;
use crate::scenario::Scenario;

const TABLES: [&str; 2] = ["saves.csv", "sightings.csv"];

/// Summarise savegames, and show where one lies among simulated campaigns
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ufosim save slot0.savx
  ufosim save slot0.savx --player expert --game ~/ufoai --mod my-mod
  ufosim save ~/.ufoai/2.5 --out playtest

To forecast the rest of a saved game, use `ufosim run --from-save FILE`.")]
#[command(mut_arg("from_save", |flag| flag.hide(true)), mut_arg("months", |flag| flag.hide(true)))]
pub struct Args {
    /// Savegames (.savx), or folders that hold some
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The rules that they were played by [default: the preset of each save's version]
    #[arg(long, value_name = "SCENARIO")]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    flags: ScenarioFlags,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn execute(self) -> Result<()> {
        if self.flags.from_save.is_some() {
            return Err(Error::input("`save` does not forecast").help("use `ufosim run --from-save FILE`"));
        }
        let (found, game) = (find(&self.files)?, self.flags.game.load()?);
        match &found[..] {
            [one] if one.is_named => self.one(one, game.as_ref()),
            many => self.many(many, game.as_ref()),
        }
    }

    fn rules(&self, save: &Save, game: Option<&Game>) -> Result<Scenario> {
        let mut stack = self.flags.stack_before_settings(self.scenario.as_deref(), game, Some(save))?;
        self.flags.assign_settings(&mut stack)?;
        stack.build()
    }

    fn one(&self, found: &Found, game: Option<&Game>) -> Result<()> {
        let save = Save::read(&found.path)?;
        let scenario = self.rules(&save, game)?;
        let summary = save.summary(&found.name, &scenario)?;
        let label = format!("save {}", found.path.file_stem().unwrap_or_default().display());
        let inputs = [scenario.inputs(), self.files.clone()].concat();
        let mut folder = self.output.open_folder(&label, &TABLES, &inputs)?;
        let runs = scenario.config().runs;
        let standing = self
            .flags
            .with_progress(self.output.console, runs, |runner, _| runner.standing(&scenario, &save))?;

        add_tables(&mut folder, std::slice::from_ref(&summary))?;
        let mut page = report::page_of_one(&summary, standing.as_ref());
        (page.warnings, page.provenance) = (scenario.warnings(), Some(provenance(&scenario)));
        let mut json = json!(summary);
        (json["among_simulated"], json["warnings"]) = (json!(standing), json!(page.warnings));
        self.output.deliver(folder, &page, json)
    }

    /// A bad save in a folder is left out with a warning, unless none is good.
    fn many(&self, found: &[Found], game: Option<&Game>) -> Result<()> {
        let (mut summaries, mut failures) = (Vec::new(), Vec::new());
        let mut rules = HashMap::new();
        for Found { path, name, is_named } in found {
            let summary = Save::read(path).and_then(|save| {
                let known =
                    rules.entry((save.preset(), save.level())).or_insert_with(|| self.rules(&save, game));
                save.summary(name, &known.clone()?)
            });
            match summary {
                Ok(summary) => summaries.push(summary),
                Err(error) if *is_named => return Err(error),
                Err(error) => failures.push(error),
            }
        }
        if let (Some(failure), true) = (failures.first(), summaries.is_empty()) {
            return Err(failure.clone());
        }
        summaries
            .sort_by_cached_key(|save| (save.day_since_start, PathBuf::from(&save.file).with_extension("")));

        let inputs: Vec<PathBuf> = found.iter().map(|save| save.path.clone()).collect();
        let mut folder = self.output.open_folder("saves", &TABLES, &inputs)?;
        add_tables(&mut folder, &summaries)?;
        let mut page = report::page_of_many(&summaries);
        page.warnings.extend(failures.iter().map(|failure| {
            let cause = failure.to_string().lines().next().unwrap_or_default().to_owned();
            Warning::new(cause, "it is left out; name it alone to see what to try")
        }));
        let json = json!({ "saves": summaries, "warnings": page.warnings });
        self.output.deliver(folder, &page, json)
    }
}

fn add_tables(folder: &mut Folder, saves: &[Summary]) -> Result<()> {
    folder.add(TABLES[0], report::saves_csv(saves))?;
    folder.add(TABLES[1], report::sightings_csv(saves))
}
