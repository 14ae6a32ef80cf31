//! `ufosim export`.

mod players;
mod report;

use std::path::PathBuf;

use self::report::Exported;
use crate::commands::command::{Command, Writes};
use crate::commands::context::Context;
use crate::commands::flags::ScenarioFlags;
use crate::commands::game_flags::{GameFlags, HOW_TO_NAME_A_GAME};
use crate::error::{Error, Result};
use crate::scenario::Stack;

const FOR_CSV: &str = "for results as CSV, use `ufosim run SCENARIO --out DIR`";

/// Write a scenario as a mod for the game (for results as CSV, use `run --out DIR`)
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ufosim export tuned.toml --game /usr/share/games/ufoai --out my-mod
  ufosim export ufoai-2.5 --set ufos.harvester.unlock=40 --game ~/ufoai

The mod holds the game's own scripts, with only the values changed, and CHANGES.md for its players.
Constants that need a rebuild are listed, and for a checkout written to constants.patch. Settings that the
game cannot express are listed too. Nothing is ever written into the game's folder.")]
pub struct Request {
    /// The scenario to export: a TOML file or a preset
    scenario: Option<PathBuf>,
    /// Change a key of the scenario first. May be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// What someone who wants a spreadsheet might type.
    #[arg(long, alias = "format", hide = true, num_args = 0..=1, default_missing_value = "")]
    csv: Option<String>,
    #[command(flatten)]
    game: GameFlags,
}

impl Command for Request {
    type Answer = Exported;
    const WRITES: Writes = Writes::Mod;

    fn run(&self, cx: &Context) -> Result<Exported> {
        let is_sheet = |path: &PathBuf| {
            path.extension()
                .is_some_and(|it| ["csv", "xlsx"].iter().any(|sheet| it.eq_ignore_ascii_case(sheet)))
        };
        let out = cx.destination().output.as_ref().and_then(|output| output.out.clone());
        if self.csv.is_some() || out.iter().chain(&self.scenario).any(is_sheet) {
            return Err(Error::input("export writes a mod for the game, not a table").help(FOR_CSV));
        }
        let game_flags = cx.game(&self.game);
        let game = game_flags.load_as_shipped()?.filter(|_| self.scenario.is_some() || cx.is_live());
        let game = game.ok_or_else(|| match cx.is_live() {
            true => Error::input("a mod is made from the game's own scripts, and this page has no game")
                .help("start `ufosim serve` again with --game DIR"),
            false => Error::input("export writes a scenario as a mod, so it needs a scenario and the game")
                .help(format!("name the scenario and {HOW_TO_NAME_A_GAME}; {FOR_CSV}")),
        })?;
        let (flags, campaign) =
            (ScenarioFlags { set: self.set.clone(), ..Default::default() }, game_flags.campaign.as_deref());
        let scenario = match &self.scenario {
            None => cx.stack(&flags, None)?.build()?,
            Some(path) => {
                let mut stack = Stack::load(path)?;
                // A file that extends nothing in particular changes the game as it stands.
                if stack.named_root().is_none() {
                    game.lay_under(&mut stack, campaign)?;
                }
                flags.assign_settings(&mut stack)?;
                stack.build()?
            }
        };
        let export = game.export(&scenario, campaign)?;
        let label = format!("mod-{}", scenario.name());
        let folder = cx.declare_mod(&label, &[players::CHANGES, players::PATCH], &game.folders())?;
        Ok(Exported { export, title: scenario.name().into(), folder })
    }
}
