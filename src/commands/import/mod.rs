//! `ufosim import`.

use std::path::{Path, PathBuf};

use crate::commands::console::Console;
use crate::commands::game_flags::{GameFlags, HOW_TO_NAME_A_GAME};
use crate::commands::game_report::import::{page, summary};
use crate::error::{Error, Result};
use crate::input::read_bytes;
use crate::render::folder::{TOML_MARK, write_whole};

/// Write a scenario from the scripts, mods and source of your own game
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ufosim import --game /usr/share/games/ufoai --to stock.toml
  ufosim import --game ~/ufoai --mod my-mod --campaign hard --to my-mod.toml

With the game's masks (0pics.pk3), it also writes where missions fall, as FILE.sites.csv.")]
pub struct Args {
    /// The scenario file to write
    #[arg(long, value_name = "FILE")]
    to: PathBuf,
    /// Replace that file even if ufosim did not write it
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    console: Console,
}

impl Args {
    pub fn execute(self) -> Result<()> {
        let game = self
            .game
            .load()?
            .ok_or_else(|| Error::input("there is no game to import").help(HOW_TO_NAME_A_GAME))?;
        let import = game.import(self.game.campaign.as_deref())?;
        import.check()?;
        let sites = import.site_table.as_ref().map(|table| (self.to.with_extension("sites.csv"), table));
        self.check_nothing_is_lost(sites.as_ref().map(|(path, _)| path.as_path()))?;

        let mut files = vec![self.to.display().to_string()];
        if let Some((path, table)) = &sites {
            write_whole(path, table, &game.inputs())?;
            files.push(path.display().to_string());
        }
        let site_file =
            sites.as_ref().and_then(|(path, _)| path.file_name()).map(|name| name.to_string_lossy());
        let caution = "and the next import replaces it. Put your changes in a file that extends it";
        let text = format!("{TOML_MARK}, {caution}.\n{}", import.to_toml(site_file.as_deref()));
        write_whole(&self.to, text, &game.inputs())?;
        self.console.show(&page(&import, &files), &summary(&import, &files))
    }

    /// A site table is ours if the scenario beside it is.
    fn check_nothing_is_lost(&self, sites: Option<&Path>) -> Result<()> {
        if self.to.is_dir() || self.to.file_name().is_none() {
            return Err(Error::input("is a folder")
                .at(self.to.display())
                .help("give --to a file, such as game.toml"));
        }
        let is_ours = self.to.is_file()
            && read_bytes(&self.to).is_ok_and(|bytes| bytes.starts_with(TOML_MARK.as_bytes()));
        let has_content = |path: &&Path| path.metadata().is_ok_and(|file| file.len() > 0 || !file.is_file());
        match [Some(self.to.as_path()), sites].into_iter().flatten().find(has_content) {
            Some(path) if !is_ours && !self.force => Err(Error::input("exists, and ufosim did not write it")
                .at(path.display())
                .help("choose another name with --to, or add --force to replace it")),
            _ => Ok(()),
        }
    }
}
