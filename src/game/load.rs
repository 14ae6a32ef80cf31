//! Reading a game from disk, with its mods.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::Version;
use super::catalogue::{Catalogue, VERSION_SCRIPT, stated_version};
use super::constants::Constants;
use super::files::{Files, GameFile, Install, Layer, Owner, no_game, user_folder};
use super::script::Script;
use super::warnings::{Gravity, Warnings};
use crate::error::{Error, Result};

/// All scripts together. The game's own come to less than 1 MiB.
const MAX_SCRIPT_BYTES: usize = 32 << 20;
const MAX_SCRIPTS: usize = 2000;

/// Where a game is.
#[derive(Clone, Debug, Default)]
pub struct GamePaths {
    /// An install, a checkout or an archive.
    pub game: PathBuf,
    /// Each a path or a name. The later wins.
    pub mods: Vec<PathBuf>,
    /// The user's folder, if it is not where the game puts it.
    pub user: Option<PathBuf>,
    /// Whether to leave out the user's own `base/`, which other players do not have.
    pub is_as_shipped: bool,
}

pub struct Game {
    pub paths: GamePaths,
    pub(super) install: Install,
    /// The folders and archives laid over the game's own.
    pub(super) layers: Vec<PathBuf>,
    pub(super) files: Files,
    pub(super) scripts: Vec<Rc<Script>>,
    pub(super) catalogue: Catalogue,
    /// Only a checkout has them.
    pub(super) constants: Option<Constants>,
    pub(super) warnings: Warnings,
}

impl Game {
    pub fn load(paths: &GamePaths) -> Result<Self> {
        let install = Install::find(&paths.game)?;
        let (mut files, mut warnings) = (Files::default(), Warnings::default());
        files.add(Layer::read(&install.base, Owner::Game)?, &mut warnings);
        if files.scripts().next().is_none() {
            return Err(no_game(&paths.game, warnings.of(Gravity::File).next()));
        }
        let own_version = version_in(&files)?;
        let layers = add_layers(paths, &install, own_version.as_deref(), &mut files, &mut warnings)?;
        check_version(&files, own_version.as_deref())?;
        let scripts = read_scripts(&files, &paths.game)?;
        let constants = install.source_folder().map(|folder| Constants::read(&folder)).transpose()?;
        let catalogue = Catalogue::read(&scripts, constants.as_ref(), &mut warnings)?;
        Ok(Self { paths: paths.clone(), install, layers, files, scripts, catalogue, constants, warnings })
    }

    /// Whether `path` holds a game and not only a mod, which has no `base/` and states no version.
    pub fn is_whole(path: &Path) -> bool {
        Install::find(path).is_ok_and(|install| {
            let states_version = |layer: Layer| layer.files.iter().any(|file| file.name == VERSION_SCRIPT);
            install.base != path || Layer::read(path, Owner::Game).is_ok_and(states_version)
        })
    }

    /// The files on disk that it was read from.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let mut paths: Vec<PathBuf> = self.files.iter().map(|(_, file)| file.on_disk().into()).collect();
        paths.extend(self.constants.iter().flat_map(|constants| constants.on_disk.clone()));
        paths.sort();
        paths.dedup();
        paths
    }
}

/// Adds the user's own `base/` and then the mods, and lists them.
fn add_layers(
    paths: &GamePaths,
    install: &Install,
    version: Option<&str>,
    files: &mut Files,
    warnings: &mut Warnings,
) -> Result<Vec<PathBuf>> {
    let version = version.and_then(Version::parse);
    let user = match &paths.user {
        Some(folder) if !folder.is_dir() => {
            return Err(Error::input("is not a folder")
                .at(folder.display())
                .help("check the path after --user-dir"));
        }
        Some(folder) => Some(folder.clone()),
        None => version.filter(|_| install.root.is_some()).and_then(user_folder),
    };
    let mut layers = Vec::from_iter(user.as_ref().map(|user| user.join("base")));
    if let Some(base) = layers.first().filter(|_| !paths.is_as_shipped) {
        files.add(Layer::read(base, Owner::User)?, warnings);
    }
    for name in &paths.mods {
        let places = install.find_mod(name, user.as_deref(), version.unwrap_or_default())?;
        let parts: Vec<Layer> =
            places.iter().map(|place| Layer::read(place, Owner::Mod)).collect::<Result<_>>()?;
        if parts.iter().all(Layer::is_empty) {
            return Err(parts[0].nothing_to_read());
        }
        parts.into_iter().for_each(|part| files.add(part, warnings));
        layers.extend(places);
    }
    let own =
        Vec::from_iter(files.iter().filter(|(_, file)| file.owner == Owner::User).map(|(name, _)| name));
    if !own.is_empty() {
        let message = format!("your own files in the user folder's base/ were read too: {}", own.join(", "));
        warnings.push(Gravity::File, message, "to leave them out, give --user-dir an empty folder");
    }
    Ok(layers)
}

fn read_script(name: &str, file: &GameFile) -> Result<Rc<Script>> {
    Ok(Script::new(name, &file.shown, file.read()?).owned_by(file.owner))
}

fn version_in(files: &Files) -> Result<Option<String>> {
    let Some(file) = files.get(VERSION_SCRIPT) else { return Ok(None) };
    Ok(stated_version(&[read_script(VERSION_SCRIPT, file)?]))
}

/// The program loads only scripts that state its own version.
fn check_version(files: &Files, own: Option<&str>) -> Result<()> {
    match (files.get(VERSION_SCRIPT), version_in(files)?, own) {
        (Some(file), Some(stated), Some(own)) if stated != own => {
            Err(Error::input(format!("is for version {stated}, so the game of version {own} stops on it"))
                .at(&file.shown)
                .help("leave version.ufo out of a mod, or give --game the version that it was made for"))
        }
        _ => Ok(()),
    }
}

fn read_scripts(files: &Files, game: &Path) -> Result<Vec<Rc<Script>>> {
    let (mut scripts, mut total) = (Vec::new(), 0);
    for (name, file) in files.scripts() {
        let script = read_script(name, file)?;
        total += script.bytes.len();
        if total > MAX_SCRIPT_BYTES || scripts.len() == MAX_SCRIPTS {
            return Err(Error::input("has more than the limit of 2,000 scripts or 32 MiB of them")
                .at(game.display())
                .help("take what the game does not need out of ufos/"));
        }
        scripts.push(script);
    }
    Ok(scripts)
}
