//! Writing a mod. It replaces an earlier export whole, as a stale script would still be loaded.
#![allow(dead_code)]

use std::fs;
use std::path::{Component, Path, PathBuf};

use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::input::read_bytes;
use crate::render::folder::SUMMARY;

/// A place where a mod may be written.
pub struct ModFolder {
    shown: PathBuf,
    real: PathBuf,
}

impl ModFolder {
    /// Fails if `path` is within one of `game_folders`, or holds anything but an earlier export.
    pub fn choose(path: &Path, game_folders: &[PathBuf]) -> Result<Self> {
        let real = resolved(path);
        if let Some(game) = game_folders.iter().find(|game| real.starts_with(resolved(game))) {
            return Err(Error::input(format!(
                "is within {}, and export never writes to a game",
                resolved(game).display()
            ))
            .at(path.display())
            .help("choose a folder outside it with --out, and copy the mod in yourself"));
        }
        let summary: Value =
            serde_json::from_slice(&read_bytes(&real.join(SUMMARY)).unwrap_or_default()).unwrap_or_default();
        let listed = summary["mod_files"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let ours: Vec<PathBuf> = listed.map(|name| real.join(name)).collect();
        if let Some(foreign) = foreign_file(&real, &ours) {
            return Err(Error::input(format!("the mod would replace your file {}", foreign.display()))
                .help("choose a new or empty folder with --out"));
        }
        Ok(Self { shown: path.into(), real })
    }

    /// Writes `files` and `summary`, which gains their names.
    pub fn write(&self, files: &[(PathBuf, Vec<u8>)], summary: &mut Value) -> Result<()> {
        let names = files.iter().map(|(name, _)| name.to_string_lossy().replace('\\', "/"));
        summary["mod_files"] = json!(names.chain([SUMMARY.into()]).collect::<Vec<_>>());
        let summary = [(SUMMARY.into(), format!("{summary:#}\n").into_bytes())];
        let write = || {
            let parent = self.real.parent().unwrap_or(&self.real);
            fs::create_dir_all(parent)?;
            let stage = tempfile::Builder::new().prefix(".ufosim-").tempdir_in(parent)?;
            let (new, old) = (stage.path().join("new"), stage.path().join("old"));
            for (name, content) in files.iter().chain(&summary) {
                fs::create_dir_all(new.join(name.parent().unwrap_or(Path::new(""))))?;
                fs::write(new.join(name), content)?;
            }
            if self.real.exists() {
                fs::rename(&self.real, &old)?;
            }
            fs::rename(&new, &self.real).inspect_err(|_| _ = fs::rename(&old, &self.real))
        };
        write().map_err(|cause| Error::write(&self.shown, cause))
    }
}

/// The path with links and `..` followed, whether or not all of it exists.
fn resolved(path: &Path) -> PathBuf {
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

/// A file at or under `path` that is not among `ours`.
fn foreign_file(path: &Path, ours: &[PathBuf]) -> Option<PathBuf> {
    if path.is_dir() && !path.is_symlink() {
        path.read_dir().map_or(Some(path.into()), |entries| {
            entries.flatten().find_map(|entry| foreign_file(&entry.path(), ours))
        })
    } else {
        (path.symlink_metadata().is_ok() && !ours.iter().any(|our| our == path)).then(|| path.into())
    }
}
