//! The savegames that some files and folders hold.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::game::files::folder::{file_name, files_under};

pub struct Found {
    pub path: PathBuf,
    /// What to call it in a table.
    pub name: String,
    /// Whether the user named this very file, rather than its folder.
    pub is_named: bool,
}

/// Each file, and each `.savx` in each folder and its subfolders.
pub fn find(paths: &[PathBuf]) -> Result<Vec<Found>> {
    let mut found = Vec::new();
    for path in paths {
        if !path.is_dir() {
            found.push(Found { path: path.clone(), name: file_name(path), is_named: true });
            continue;
        }
        let saves = files_under(path, &["savx"]);
        if saves.is_empty() {
            return Err(Error::input("holds no savegame: looked for *.savx, in subfolders too")
                .at(path.display())
                .help(
                    "the game keeps them in base/save/campaign/ in its user folder, such as ~/.ufoai/2.5",
                ));
        }
        let name = |save: &Path| save.strip_prefix(path).unwrap_or(save).to_string_lossy().replace('\\', "/");
        found.extend(saves.into_iter().map(|save| Found { name: name(&save), path: save, is_named: false }));
    }
    // The game gives every player's saves the same few names.
    let names: std::collections::HashSet<&String> = found.iter().map(|save| &save.name).collect();
    if names.len() < found.len() {
        found.iter_mut().for_each(|save| save.name = save.path.display().to_string());
    }
    Ok(found)
}
