//! Where a game, its mods and the user's own files are.

use std::path::{Path, PathBuf};

use super::ARCHIVES;
use super::folder::{entries, file_name, files_in, has_extension, subfolder};
use crate::error::{Error, Result};
use crate::game::Version;
use crate::input::nearest;

/// Where a checkout keeps the campaign's code.
pub const SOURCE_FOLDER: &str = "src/client/cgame/campaign";

/// A game on disk.
#[derive(Debug)]
pub struct Install {
    /// The folder that holds `base/` and the mods. None for an archive on its own.
    pub root: Option<PathBuf>,
    /// The folder `base/`, or the archive.
    pub base: PathBuf,
}

impl Install {
    /// Takes the game's folder, a system prefix, a checkout, `base/` itself or one archive.
    pub fn find(path: &Path) -> Result<Self> {
        if path.is_file() {
            return Ok(Self { root: None, base: path.into() });
        }
        for root in [Some(path.to_owned()), subfolder(path, "share/games/ufoai")].into_iter().flatten() {
            if let Some(base) = subfolder(&root, "base").filter(|base| holds_game_files(base)) {
                return Ok(Self { root: Some(root), base });
            }
        }
        if holds_game_files(path) {
            let is_base = file_name(path).eq_ignore_ascii_case("base");
            let root = path.parent().filter(|_| is_base).unwrap_or(path);
            let root = if root.as_os_str().is_empty() { Path::new(".") } else { root };
            return Ok(Self { root: Some(root.into()), base: path.into() });
        }
        Err(no_game(path))
    }

    pub fn source_folder(&self) -> Option<PathBuf> {
        subfolder(self.root.as_ref()?, SOURCE_FOLDER)
    }

    /// The layers of the mod that is at the path `name`, or else has that name. Weakest first.
    pub fn find_mod(&self, name: &Path, user: Option<&Path>) -> Result<Vec<PathBuf>> {
        let homes = || self.root.as_deref().into_iter().chain(user);
        let named =
            |home: &Path| [home.join(name), home.join("mods").join(name)].into_iter().find(|p| p.is_dir());
        let layers: Vec<PathBuf> =
            if name.exists() { vec![name.into()] } else { homes().filter_map(named).collect() };
        if !layers.is_empty() {
            return Ok(layers);
        }
        let installed: Vec<String> = homes()
            .flat_map(|home| [entries(home), entries(&home.join("mods"))].concat())
            .filter(|path| *path != self.base && holds_game_files(path))
            .map(|path| file_name(&path))
            .collect();
        let help = match nearest(&file_name(name), installed.iter().map(String::as_str)) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "give the mod's folder or .pk3, or its name in the game's mods/ folder".into(),
        };
        Err(Error::input(format!("there is no mod `{}`", name.display())).at("--mod").help(help))
    }
}

fn holds_game_files(folder: &Path) -> bool {
    subfolder(folder, "ufos").is_some() || !files_in(folder, ARCHIVES).is_empty()
}

pub fn no_game(path: &Path) -> Error {
    let help = match file_name(path).to_lowercase().as_str() {
        _ if !path.exists() => {
            return Error::input("does not exist")
                .at(path.display())
                .help("give the folder that holds the game's base/, such as /usr/share/games/ufoai");
        }
        "contents" | "macos" => "on macOS, give the bundle UFOAI.app itself",
        "ufos" => "give the folder above this one",
        _ if has_extension(path, ARCHIVES) => {
            "the scripts are in 0ufos.pk3; a mod's archive goes after --mod"
        }
        _ => "give the folder of an install or a checkout, or the archive 0ufos.pk3",
    };
    Error::input("holds no game: looked for ufos/*.ufo, loose or in a .pk3 or .zip, here and in base/")
        .at(path.display())
        .help(help)
}

/// Where the game keeps the saves and own files of whoever runs it.
pub fn user_folder(version: Version) -> Option<PathBuf> {
    let folder = if cfg!(windows) {
        PathBuf::from(std::env::var_os("APPDATA")?).join("UFOAI").join(version.to_string())
    } else if cfg!(target_os = "macos") {
        std::env::home_dir()?.join(format!("Documents/UFOAI-{version}"))
    } else {
        std::env::home_dir()?.join(format!(".ufoai/{version}"))
    };
    Some(folder).filter(|folder| folder.is_dir())
}
