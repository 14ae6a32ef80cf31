//! `ufosim import`.

mod report;

use std::path::PathBuf;

use self::report::Imported;
use crate::commands::command::{Command, Writes};
use crate::commands::context::Context;
use crate::commands::game_flags::{GameFlags, HOW_TO_NAME_A_GAME};
use crate::error::{Error, Result};

/// Write a scenario from the scripts, mods and source of your own game
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ufosim import --game /usr/share/games/ufoai --to stock.toml
  ufosim import --game ~/ufoai --mod my-mod --campaign hard --to my-mod.toml

With the game's masks (0pics.pk3), it also writes where missions fall, as FILE.sites.csv.")]
pub struct Request {
    /// The scenario file to write
    #[arg(long, value_name = "FILE")]
    to: PathBuf,
    #[command(flatten)]
    game: GameFlags,
}

impl Command for Request {
    type Answer = Imported;
    const WRITES: Writes = Writes::NamedFiles;

    fn run(&self, cx: &Context) -> Result<Imported> {
        let no_game = || Error::input("there is no game to import").help(HOW_TO_NAME_A_GAME);
        let game = self.game.load()?.ok_or_else(no_game)?;
        let import = game.import(self.game.campaign.as_deref())?;
        import.check()?;
        let sites = import.site_table.is_some().then(|| self.to.with_extension("sites.csv"));
        let files = Vec::from_iter([self.to.clone()].into_iter().chain(sites));
        cx.declare_named(&files, &game.inputs())?;
        Ok(Imported::new(import, files))
    }
}
