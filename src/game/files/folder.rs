//! Looking in folders.

use std::path::{Path, PathBuf};

/// What a folder holds, in byte order of name. Nothing if it is no folder.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        folder.read_dir().into_iter().flatten().flatten().map(|e| e.path()).collect();
    paths.sort();
    paths
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// The subfolder at `relative`, such as `pics/geoscape`, however its names are capitalised.
pub fn subfolder(folder: &Path, relative: &str) -> Option<PathBuf> {
    relative.split('/').try_fold(folder.to_owned(), |folder, name| {
        let any_case = || {
            entries(&folder)
                .into_iter()
                .find(|path| file_name(path).eq_ignore_ascii_case(name) && path.is_dir())
        };
        Some(folder.join(name)).filter(|exact| exact.is_dir()).or_else(any_case)
    })
}

/// Whether `name` beside `path` leads to it, which takes the same letter case on some file systems only.
pub fn as_matched(path: &Path, name: &str) -> bool {
    let (own, other) = (file_name(path), path.with_file_name(name));
    let is_listed = || entries(path.parent().unwrap_or(path)).contains(&other);
    own == name || own.eq_ignore_ascii_case(name) && other.exists() && !is_listed()
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
}

/// The plain files in a folder with one of `extensions`. Hidden ones are editors' and macOS's litter.
pub fn files_in(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let is_wanted = |path: &PathBuf| {
        has_extension(path, extensions) && !file_name(path).starts_with('.') && path.is_file()
    };
    entries(folder).into_iter().filter(is_wanted).collect()
}

/// As [`files_in`], with subfolders. Links to folders are not followed, as they may loop.
pub fn files_under(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let subfolders = entries(folder).into_iter().filter(|path| path.is_dir() && !path.is_symlink());
    let mut files = files_in(folder, extensions);
    files.extend(subfolders.flat_map(|subfolder| files_under(&subfolder, extensions)));
    files
}
