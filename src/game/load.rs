//! Reading a game from disk, with its mods.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::Version;
use super::catalogue::{Catalogue, VERSION_SCRIPT, stated_version};
use super::constants::Constants;
use super::files::{Files, Install, Owner, no_game, user_folder};
use super::script::Script;
use super::warnings::Warnings;
use crate::error::{Error, Result, Warning};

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
    pub(super) warnings: Vec<Warning>,
}

impl Game {
    pub fn load(paths: &GamePaths) -> Result<Self> {
        let install = Install::find(&paths.game)?;
        let (mut files, mut warnings) = (Files::default(), Warnings::default());
        files.add_layer(&install.base, Owner::Game)?;
        if files.scripts().next().is_none() {
            return Err(no_game(&paths.game));
        }
        let layers = add_layers(paths, &install, &mut files, &mut warnings)?;
        let scripts = read_scripts(&files, &paths.game)?;
        let catalogue = Catalogue::read(&scripts, &mut warnings)?;
        let constants = install.source_folder().map(|folder| Constants::read(&folder)).transpose()?;
        let warnings = warnings.finish();
        Ok(Self { paths: paths.clone(), install, layers, files, scripts, catalogue, constants, warnings })
    }

    /// The files on disk that it was read from.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let mut paths: Vec<PathBuf> = self.files.iter().map(|(_, file)| file.on_disk().into()).collect();
        paths.sort();
        paths.dedup();
        paths
    }
}

/// Adds the user's own `base/` and then the mods, and lists them.
fn add_layers(
    paths: &GamePaths,
    install: &Install,
    files: &mut Files,
    warnings: &mut Warnings,
) -> Result<Vec<PathBuf>> {
    let user = match &paths.user {
        Some(folder) if !folder.is_dir() => {
            return Err(Error::input("is not a folder")
                .at(folder.display())
                .help("check the path after --user-dir"));
        }
        Some(folder) => Some(folder.clone()),
        None if install.root.is_some() => own_version(files)?.and_then(user_folder),
        None => None,
    };
    let mut layers = Vec::from_iter(user.as_ref().map(|user| user.join("base")));
    layers.iter().try_for_each(|base| files.add_layer(base, Owner::User).map(drop))?;
    for name in &paths.mods {
        let mut count = 0;
        for layer in install.find_mod(name, user.as_deref())? {
            count += files.add_layer(&layer, Owner::Mod)?;
            layers.push(layer);
        }
        if count == 0 {
            let message =
                format!("the mod {} has no scripts or masks, so it changes nothing here", name.display());
            warnings.add(|| Warning::new(message, "a mod is laid out like base/, with its scripts in ufos/"));
        }
    }
    Ok(layers)
}

fn own_version(files: &Files) -> Result<Option<Version>> {
    let Some(file) = files.get(VERSION_SCRIPT) else { return Ok(None) };
    let script = Rc::new(Script::new(VERSION_SCRIPT, &file.shown, file.read()?));
    Ok(stated_version(&[script]).and_then(|text| Version::parse(&text)))
}

fn read_scripts(files: &Files, game: &Path) -> Result<Vec<Rc<Script>>> {
    let (mut scripts, mut total) = (Vec::new(), 0);
    for (name, file) in files.scripts() {
        let bytes = file.read()?;
        total += bytes.len();
        if total > MAX_SCRIPT_BYTES || scripts.len() == MAX_SCRIPTS {
            return Err(Error::input("has more than the limit of 2,000 scripts or 32 MiB of them")
                .at(game.display())
                .help("take what the game does not need out of ufos/"));
        }
        scripts.push(Rc::new(Script::new(name, &file.shown, bytes)));
    }
    Ok(scripts)
}
