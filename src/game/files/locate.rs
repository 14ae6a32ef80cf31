//! Where a game, its mods and the user's own files are.

use std::path::{Path, PathBuf};

use super::folder::{entries, file_name, files_in, has_extension, subfolder};
use super::layer::ARCHIVES;
use crate::error::{Error, Result, Warning};
use crate::game::{Feature, Version};
use crate::input::nearest;

/// Where a checkout keeps the campaign's code.
pub const SOURCE_FOLDER: &str = "src/client/cgame/campaign";

/// Debian keeps the data here, apart from the program, which sees only its `base/`.
const DEBIAN_DATA: &str = "share/games/ufoai";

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
        for root in [Some(path.to_owned()), subfolder(path, DEBIAN_DATA)].into_iter().flatten() {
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
        Err(no_game(path, None))
    }

    pub fn source_folder(&self) -> Option<PathBuf> {
        subfolder(self.root.as_ref()?, SOURCE_FOLDER)
    }

    pub fn is_debians(&self) -> bool {
        self.base
            .canonicalize()
            .unwrap_or_default()
            .ancestors()
            .skip(1)
            .take(2)
            .any(|folder| folder.ends_with(DEBIAN_DATA))
    }

    /// The layers of the mod that is at the path `name`, or that the game loads by that name. Weakest first.
    pub fn find_mod(&self, name: &Path, user: Option<&Path>, version: Version) -> Result<Vec<PathBuf>> {
        if name.exists() {
            return Ok(vec![name.into()]);
        }
        let root = self.root.as_deref().filter(|_| !self.is_debians());
        let in_game = root.iter().flat_map(|root| [root.join(name), root.join("mods").join(name)]);
        let in_game =
            in_game.take(if version.has(Feature::ModsFolder) { 2 } else { 1 }).find(|it| it.is_dir());
        let layers = Vec::from_iter(
            in_game.into_iter().chain(user.map(|user| user.join(name)).filter(|it| it.is_dir())),
        );
        if !layers.is_empty() {
            return Ok(layers);
        }
        let homes = self.root.as_deref().into_iter().chain(user);
        let installed = homes.flat_map(|home| [entries(home), entries(&home.join("mods"))].concat());
        let installed = Vec::from_iter(installed.filter(|path| *path != self.base && holds_game_files(path)));
        let (wanted, names) = (file_name(name), Vec::from_iter(installed.iter().map(|path| file_name(path))));
        let right_place = format!("{}/{wanted}", user_folders(version)[THIS_SYSTEM].1);
        let error = match installed.iter().find(|path| path.ends_with(name)) {
            Some(unseen) => Error::input(format!("this game does not load a mod from {}", unseen.display()))
                .help(format!("move it to {right_place}")),
            None => Error::input(format!("there is no mod `{}`", name.display())).help(
                match nearest(&wanted, names.iter().map(String::as_str)) {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None => format!("give the mod's folder or .pk3, or install it as {right_place}"),
                },
            ),
        };
        Err(error.at("--mod"))
    }
}

fn holds_game_files(folder: &Path) -> bool {
    subfolder(folder, "ufos").is_some() || !files_in(folder, ARCHIVES).is_empty()
}

/// `doubt` is about something there that the game would pass over.
pub fn no_game(path: &Path, doubt: Option<&Warning>) -> Error {
    let help = match file_name(path).to_lowercase().as_str() {
        _ if !path.exists() => {
            return Error::input("does not exist")
                .at(path.display())
                .help("give the folder that holds the game's base/, such as /usr/share/games/ufoai");
        }
        _ if let Some(doubt) = doubt => &doubt.message,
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

/// This system's place in [`user_folders`].
pub const THIS_SYSTEM: usize = if cfg!(windows) { 2 } else { cfg!(target_os = "macos") as usize };

/// Where the game keeps the saves, mods and own files of whoever runs it, on each system.
pub fn user_folders(version: Version) -> [(&'static str, String); 3] {
    [
        ("Linux", format!("~/.ufoai/{version}")),
        ("macOS", format!("~/Documents/UFOAI-{version}")),
        ("Windows", format!("%APPDATA%/UFOAI/{version}")),
    ]
}

pub fn user_folder(version: Version) -> Option<PathBuf> {
    let home =
        if cfg!(windows) { std::env::var_os("APPDATA").map(PathBuf::from) } else { std::env::home_dir() };
    let folders = user_folders(version);
    Some(home?.join(folders[THIS_SYSTEM].1.split_once('/')?.1)).filter(|folder| folder.is_dir())
}
