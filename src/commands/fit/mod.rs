//! `ufosim fit`.

mod answer;
mod page;

use std::path::{Path, PathBuf};

use self::answer::Fitted;
use crate::commands::command::{Answer, Command, File, Writes};
use crate::commands::context::Context;
use crate::commands::flags::ScenarioFlags;
use crate::commands::game_flags::GameFlags;
use crate::error::{Error, Result};
use crate::experiment::fit::{Fit, Record};
use crate::game::save::Save;
use crate::input::{parse_count, read_text};
use crate::render::page::Page;
use crate::scenario::{Files, Scenario};

const MAX_FILES: usize = 500;
const SAVE: &str = "savx";

/// Write the player who best matches the record of a real campaign
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ufosim fit log.csv --to me.toml
  ufosim fit log.csv --until 225 --to me.toml
  ufosim fit ~/.ufoai/2.5/base/save/campaign --to me.toml

A sheet needs the column `day`, and may have: costs, income, credits, bases, yards, soldiers, scientists,
workers, pilots, staff_hired, research_points, topics_done, battles and topic.")]
pub struct Request {
    /// Sheets of one campaign's figures, its savegames, or folders of them
    #[arg(value_name = "RECORD", required = true)]
    records: Vec<PathBuf>,
    /// The player file to write
    #[arg(long, value_name = "FILE")]
    to: PathBuf,
    /// Fit only the days up to this one, and show how well the later ones are predicted
    #[arg(long, value_name = "DAY", allow_negative_numbers = true)]
    until: Option<String>,
    /// The rules that the campaign was played by [default: a savegame's version, or else ufoai-2.5]
    #[arg(long, value_name = "SCENARIO", help_heading = "Scenario")]
    scenario: Option<PathBuf>,
    /// Its level [default: a savegame's, or else the scenario's]
    #[arg(long, value_name = "NAME", help_heading = "Scenario")]
    difficulty: Option<String>,
    /// The seed of all luck [default: the scenario's]
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = "Scenario")]
    seed: Option<String>,
    /// How many threads to use. It never changes a result [default: all cores]
    #[arg(long, value_name = "N", help_heading = "Scenario")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=crate::experiment::MAX_THREADS as i64))]
    threads: Option<u16>,
    #[command(flatten)]
    game: GameFlags,
}

impl Command for Request {
    type Answer = Fitted;
    const WRITES: Writes = Writes::NamedFiles;

    fn run(&self, cx: &Context) -> Result<Fitted> {
        let files = self.files()?;
        let (saves, sheets): (Vec<&PathBuf>, Vec<&PathBuf>) =
            files.iter().partition(|path| has_extension(path, SAVE));
        let saves: Vec<Save> = saves.into_iter().map(|path| Save::read(path)).collect::<Result<_>>()?;
        let scenario = self.scenario(&saves)?;
        let mut record = Record::default();
        saves.iter().try_for_each(|save| record.add_save(save, &scenario))?;
        for path in sheets {
            record.add_sheet(&path.display().to_string(), &read_text(path)?, &scenario)?;
        }
        let first = record.days().first().copied().unwrap_or(0);
        let until = self
            .until
            .as_ref()
            .map(|text| parse_count(text, "days", first..=u32::MAX).map_err(|it| it.at("--until")));
        let until = until.transpose()?.unwrap_or(u32::MAX);
        cx.declare_named(std::slice::from_ref(&self.to), &[files, scenario.inputs()].concat())?;
        let fit =
            cx.play(Fit::effort(&record.until(until)), |runner, _| runner.fit(&scenario, &record, until))?;
        Ok(Fitted::new(fit, record, until, &self.records, &self.to))
    }
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

impl Request {
    /// A folder stands for the savegames in it.
    fn files(&self) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for path in &self.records {
            let Ok(folder) = path.read_dir() else {
                files.push(path.clone());
                continue;
            };
            let mut saves: Vec<PathBuf> =
                folder.flatten().map(|it| it.path()).filter(|it| has_extension(it, SAVE)).collect();
            if saves.is_empty() {
                return Err(Error::input("holds no savegame")
                    .at(path.display())
                    .help("give a folder of .savx files, or a sheet"));
            }
            saves.sort();
            files.extend(saves);
        }
        if files.len() > MAX_FILES {
            return Err(Error::input(format!("a record may have at most {MAX_FILES} files"))
                .help("one for each month is enough"));
        }
        Ok(files)
    }

    fn scenario(&self, saves: &[Save]) -> Result<Scenario> {
        if let Some(other) = saves.iter().find(|save| save.campaign != saves[0].campaign) {
            let error = Error::input(format!("is of another campaign than {}", saves[0].origin));
            return Err(error.at(&other.origin).help("give the savegames of one campaign"));
        }
        let (difficulty, seed) = (self.difficulty.clone(), self.seed.clone());
        let (flags, game) = (
            ScenarioFlags { difficulty, seed, game: self.game.clone(), ..Default::default() },
            self.game.load()?,
        );
        let usual = (game.is_none() && saves.is_empty()).then_some(Path::new("ufoai-2.5"));
        let mut stack =
            flags.stack_before_settings(self.scenario.as_deref().or(usual), game.as_ref(), saves.first())?;
        stack.choose_player("average", "fit", Files::Forbidden)?;
        let scenario = stack.build()?;
        if scenario.config().start.is_some() {
            let error = Error::input("this scenario has a `[start]`, and a record runs from day 0");
            return Err(error.at("--scenario").help("give the rules without it"));
        }
        Ok(scenario)
    }
}

impl Answer for Fitted {
    fn page(&self) -> Page {
        page::page(self)
    }

    fn files(&self, _: &Path) -> Result<Vec<File>> {
        Ok(vec![File::new(&self.file, self.player_file())])
    }
}
