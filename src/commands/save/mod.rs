//! `ufosim save`.

mod report;
mod standing;

use std::collections::BTreeMap;
use std::path::PathBuf;

use self::report::{Saves, TABLES};
use crate::commands::command::{Command, Writes};
use crate::commands::context::Context;
use crate::commands::flags::ScenarioFlags;
use crate::commands::lineup::Lineup;
use crate::error::{Error, Result, Warning};
use crate::experiment::Cases;
use crate::game::Game;
use crate::game::save::Save;
use crate::game::save::collection::{Found, find};
use crate::scenario::Stack;

/// Summarise savegames, and show where one lies among simulated campaigns
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ufosim save slot0.savx
  ufosim save slot0.savx --players all
  ufosim save slot0.savx --player expert --game ~/ufoai --mod my-mod
  ufosim save ~/.ufoai/2.5 --out playtest

To forecast the rest of a saved game, use `ufosim run --from-save FILE`.")]
#[command(mut_arg("from_save", |flag| flag.hide(true)), mut_arg("months", |flag| flag.hide(true)))]
pub struct Request {
    /// Savegames (.savx), or folders that hold some
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The rules that they were played by [default: the preset of each save's version]
    #[arg(long, value_name = "SCENARIO")]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    flags: ScenarioFlags,
    #[command(flatten)]
    cases: Cases,
}

impl Command for Request {
    type Answer = Saves;
    const WRITES: Writes = Writes::Folder;

    fn run(&self, cx: &Context) -> Result<Saves> {
        if self.flags.from_save.is_some() {
            return Err(Error::input("`save` does not forecast").help("use `ufosim run --from-save FILE`"));
        }
        let (found, game) = (find(&self.files)?, self.flags.game.load()?);
        match &found[..] {
            [one] if one.is_named => self.one(cx, one, game.as_ref()),
            _ if self.cases.are_named() => {
                Err(Error::input("only a save that is named alone is played against players and levels")
                    .help("name one save, or leave out --players and --difficulties"))
            }
            many => self.many(cx, many, game.as_ref()),
        }
    }
}

impl Request {
    fn rules(&self, save: &Save, game: Option<&Game>) -> Result<Stack> {
        let mut stack = self.flags.stack_before_settings(self.scenario.as_deref(), game, Some(save))?;
        self.flags.assign_settings(&mut stack)?;
        Ok(stack)
    }

    fn one(&self, cx: &Context, found: &Found, game: Option<&Game>) -> Result<Saves> {
        let save = Save::read(&found.path)?;
        let rules = self.rules(&save, game)?;
        let summary = save.summary(&found.name, &rules.clone().build()?)?;
        let lineup = Lineup::new(&self.cases, rules)?;
        let label = format!("save {}", found.path.file_stem().unwrap_or_default().display());
        cx.declare(&label, &TABLES, &[&lineup.inputs[..], &self.files].concat())?;
        let cases =
            cx.play(lineup.runs(), |runner, _| lineup.each(|scenario| runner.standing(scenario, &save)))?;
        let cases = Vec::from_iter(cases.into_iter().filter_map(|case| case.figures));
        Ok(Saves::One {
            summary: Box::new(summary),
            among_simulated: cases.first().cloned(),
            cases,
            lineup: Box::new(lineup),
        })
    }

    /// A bad save in a folder is left out with a warning, unless none is good.
    fn many(&self, cx: &Context, found: &[Found], game: Option<&Game>) -> Result<Saves> {
        let (mut summaries, mut failures) = (Vec::new(), Vec::new());
        let mut rules = BTreeMap::new();
        for Found { path, name, is_named } in found {
            let summary = Save::read(path).and_then(|save| {
                let known = rules
                    .entry((save.preset(), save.level()))
                    .or_insert_with(|| self.rules(&save, game)?.build());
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
        cx.declare("saves", &TABLES, &inputs)?;
        let mut warnings = Vec::from_iter(failures.iter().map(|failure| {
            let cause = failure.to_string().lines().next().unwrap_or_default().to_owned();
            Warning::new(cause, "it is left out; name it alone to see what to try")
        }));
        warnings.extend(rules.into_values().flatten().take(1).flat_map(|rules| rules.warnings()));
        Ok(Saves::Many { saves: summaries, warnings })
    }
}
