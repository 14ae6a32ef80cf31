//! The flags that name the designer's own game.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::game::{Game, GamePaths};

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Your own game")]
pub struct GameFlags {
    /// The game to read: an install, a source checkout or a .pk3
    #[arg(long, value_name = "DIR")]
    pub game: Option<PathBuf>,
    /// A mod to lay over it: its folder, its .pk3 or its name. May be repeated
    #[arg(long = "mod", value_name = "DIR")]
    mods: Vec<PathBuf>,
    /// The campaign in the game's scripts [default: main]
    #[arg(long, value_name = "ID")]
    pub campaign: Option<String>,
    /// The game's user folder, with your own base/ and mods [default: where the game keeps it]
    #[arg(long, value_name = "DIR")]
    user_dir: Option<PathBuf>,
}

impl GameFlags {
    /// None if there are no mods to leave out.
    pub fn without_mods(&self) -> Option<Self> {
        (!self.mods.is_empty()).then(|| Self { mods: Vec::new(), ..self.clone() })
    }

    /// The flags for a baseline, which is another tree of the game or else another mod for this one.
    pub fn baseline(&self, path: &Path) -> Self {
        match self.game.is_none() || Game::is_whole(path) {
            true => Self { game: Some(path.into()), mods: Vec::new(), ..self.clone() },
            false => Self { mods: vec![path.into()], ..self.clone() },
        }
    }

    pub fn load(&self) -> Result<Option<Game>> {
        self.load_with(false)
    }

    /// The game as other players have it, without the user's own files.
    pub fn load_as_shipped(&self) -> Result<Option<Game>> {
        self.load_with(true)
    }

    fn load_with(&self, is_as_shipped: bool) -> Result<Option<Game>> {
        match &self.game {
            Some(game) => {
                let (mods, user) = (self.mods.clone(), self.user_dir.clone());
                Game::load(&GamePaths { game: game.clone(), mods, user, is_as_shipped }).map(Some)
            }
            None if self.mods.is_empty() && self.campaign.is_none() && self.user_dir.is_none() => Ok(None),
            None => Err(Error::input("--mod, --campaign and --user-dir need a game to work on")
                .help(HOW_TO_NAME_A_GAME)),
        }
    }
}

pub const HOW_TO_NAME_A_GAME: &str = "add --game DIR, with the folder that holds the game's base/";
