//! The game's files, layered as the game does: a later layer's file replaces its namesake whole.

mod archive;
pub mod folder;
mod layer;
mod locate;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

use layer::WANTED;
pub use layer::{GameFile, Layer, MASKS, Owner, SCRIPTS};
pub use locate::{Install, SOURCE_FOLDER, THIS_SYSTEM, no_game, user_folder, user_folders};

use super::warnings::{Gravity, Warnings};
use crate::error::{Error, Result};

#[derive(Default)]
pub struct Files {
    /// Every name that some layer lists. Loose files keep their letter case.
    names: BTreeSet<String>,
    /// The files of each name in lower case, weakest first.
    namesakes: HashMap<String, Vec<GameFile>>,
}

impl Files {
    /// Lays a layer over the files so far.
    pub fn add(&mut self, layer: Layer, warnings: &mut Warnings) {
        layer.doubts.into_iter().for_each(|(topic, doubt)| warnings.add(Gravity::File, topic, || doubt));
        for file in layer.files {
            self.names.insert(file.name.clone());
            self.namesakes.entry(file.name.to_ascii_lowercase()).or_default().push(file);
        }
    }

    /// The file that the game opens for a name.
    pub fn get(&self, name: &str) -> Option<&GameFile> {
        self.namesakes.get(&name.to_ascii_lowercase())?.iter().rfind(|file| file.answers_to(name))
    }

    /// Each file that the game opens, in byte order of name, which is the order in which it reads scripts.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &GameFile)> {
        let mut opened = HashSet::new();
        let all = self.names.iter().filter_map(|name| Some((name.as_str(), self.get(name)?)));
        all.filter(move |(_, file)| opened.insert(std::ptr::from_ref(*file)))
    }

    pub fn scripts(&self) -> impl Iterator<Item = (&str, &GameFile)> {
        self.iter().filter(|(name, _)| name.starts_with(SCRIPTS))
    }
}

/// Where a mod keeps its own copy of the file `name`.
///
/// A name may come from an archive, so the path is built from our own folder names and a file name that
/// can mean nothing else on any system.
pub fn path_in_mod(name: &str) -> Result<String> {
    let is_plain = |file: &str, extensions: &[&str]| {
        !file.starts_with('.')
            && file.len() <= 200
            && file.chars().all(|c| c.is_alphanumeric() || "_-+. ".contains(c))
            && folder::has_extension(Path::new(file), extensions)
    };
    let (parent, file) = name.rsplit_once('/').unwrap_or_default();
    let folder = WANTED.iter().find(|(folder, extensions)| *folder == parent && is_plain(file, extensions));
    folder.map(|(folder, _)| format!("{folder}/{file}")).ok_or_else(|| {
        Error::input(format!("`{name}` is not a name that a mod's loose file can have"))
            .help("rename it, using only letters, digits, `_` and `-` before .ufo")
    })
}
