//! What a command may replace.

use std::path::{Component, Path, PathBuf};

use super::ledger::{Ledger, SUMMARY};
use crate::error::{Error, Result};

/// The files that a command means to write in a folder.
#[derive(Clone, Default)]
pub struct Claim {
    pub names: Vec<String>,
    /// These are never replaced, even by force.
    pub inputs: Vec<PathBuf>,
    pub is_forced: bool,
    /// The game loads every script, mask and archive in a mod, so there any of the user's is in the way.
    pub is_exclusive: bool,
}

impl Claim {
    /// Fails if a file of the user's is in the way in `folder`. Otherwise tells what is ours there.
    pub fn check(&self, folder: &Path) -> Result<Ledger> {
        let ledger = Ledger::read(folder);
        let mut names: Vec<String> = self.names.iter().cloned().chain([SUMMARY.into()]).collect();
        names.iter().try_for_each(|name| self.check_target(&folder.join(name)))?;
        names.extend(ledger.changed.iter().cloned());
        if self.is_exclusive {
            list_files(folder, "", &mut names);
        }
        let is_theirs = |name: &&String| {
            !ledger.unchanged.contains_key(*name) && folder.join(name).symlink_metadata().is_ok()
        };
        match names.iter().find(is_theirs).filter(|_| !self.is_forced) {
            Some(name) => Err(in_the_way(&folder.join(name), ledger.changed.contains(name))),
            None => Ok(ledger),
        }
    }

    /// Fails for what not even force may replace.
    pub fn check_target(&self, target: &Path) -> Result<()> {
        if self.is_input(target) {
            return Err(Error::input(format!(
                "this would replace your file {}, which is an input",
                target.display()
            ))
            .help("write to another place, or rename the file"));
        }
        if target.is_dir() && !target.is_symlink() {
            return Err(Error::write(target, "it is a folder").help("rename it, or write to another place"));
        }
        Ok(())
    }

    pub fn is_input(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else { return false };
        self.inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == path))
    }
}

pub fn in_the_way(path: &Path, was_ours: bool) -> Error {
    let why = if was_ours { "it has changed since ufosim wrote it" } else { "ufosim did not write it" };
    Error::input(format!("this would replace your file {}: {why}", path.display()))
        .help("write to another place, move the file away, or add --force")
}

/// Those that bear on the rules. The game keeps its settings and saves in a mod's folder too.
fn list_files(folder: &Path, prefix: &str, names: &mut Vec<String>) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        match entry.file_type() {
            _ if name.starts_with('.') => {}
            Ok(kind) if kind.is_dir() => list_files(&entry.path(), &format!("{prefix}{name}/"), names),
            _ if bears_on_rules(prefix, &name) => names.push(format!("{prefix}{name}")),
            _ => {}
        }
    }
}

fn bears_on_rules(folder: &str, name: &str) -> bool {
    let extension = name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
    matches!(
        (folder, extension.as_str()),
        ("ufos/", "ufo") | ("pics/geoscape/", "png" | "jpg") | ("", "pk3" | "zip")
    )
}

/// The path with links and `..` followed, whether or not all of it exists.
pub fn resolved(path: &Path) -> PathBuf {
    let mut real = std::env::current_dir().unwrap_or_default();
    for part in path.components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
        }
        real = real.canonicalize().unwrap_or(real);
    }
    real
}

/// How a file in `folder` names `file`, so that the two can be moved together.
pub fn relative(file: &Path, folder: &Path) -> PathBuf {
    let (file, folder) = (resolved(file), resolved(folder));
    let shared = file.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    // No relative path leads to another drive.
    if shared == 0 { file } else { up.chain(file.components().skip(shared)).collect() }
}
