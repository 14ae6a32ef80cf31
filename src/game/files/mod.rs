//! The game's files, layered as the game does: a later layer's file replaces its namesake whole.

mod archive;
pub mod folder;
mod locate;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use archive::Archive;
use folder::{file_name, files_in, subfolder};
pub use locate::{Install, SOURCE_FOLDER, no_game, user_folder};

use crate::error::{Error, Result};
use crate::input::read_bytes;

const ARCHIVES: &[&str] = &["pk3", "zip"];
pub const SCRIPTS: &str = "ufos";
pub const MASKS: &str = "pics/geoscape";
/// The folders that matter, with the extensions that matter in them.
const WANTED: [(&str, &[&str]); 2] = [(SCRIPTS, &["ufo"]), (MASKS, &["png", "jpg"])];

/// Whose a layer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Owner {
    Game,
    User,
    Mod,
}

/// The winning file of each name. Names are in lower case, such as `ufos/campaign.ufo`.
#[derive(Default)]
pub struct Files(BTreeMap<String, GameFile>);

pub struct GameFile {
    pub owner: Owner,
    /// Where it is, for messages.
    pub shown: String,
    source: Source,
}

enum Source {
    Loose(PathBuf),
    Packed(Rc<Archive>, usize),
}

impl GameFile {
    pub fn read(&self) -> Result<Vec<u8>> {
        match &self.source {
            Source::Loose(path) => read_bytes(path),
            Source::Packed(archive, index) => archive.read(*index, &self.shown),
        }
    }

    /// The file itself, or its archive.
    pub fn on_disk(&self) -> &Path {
        match &self.source {
            Source::Loose(path) => path,
            Source::Packed(archive, _) => &archive.path,
        }
    }

    /// The archive or folder that holds it.
    pub fn holder(&self) -> &Path {
        match &self.source {
            Source::Loose(path) => path.parent().unwrap_or(path),
            Source::Packed(archive, _) => &archive.path,
        }
    }
}

impl Files {
    /// Lays a folder like `base/`, or one archive, over the files so far. Returns how many it brought.
    pub fn add_layer(&mut self, path: &Path, owner: Owner) -> Result<usize> {
        let mut found = Vec::new();
        let archives = if path.is_file() { vec![path.into()] } else { files_in(path, ARCHIVES) };
        for archive in archives {
            found.extend(packed_files(&Rc::new(Archive::open(&archive)?), owner));
        }
        for (folder, extensions) in WANTED {
            for path in subfolder(path, folder).iter().flat_map(|folder| files_in(folder, extensions)) {
                let name = format!("{folder}/{}", file_name(&path).to_ascii_lowercase());
                found.push((
                    name,
                    GameFile { owner, shown: path.display().to_string(), source: Source::Loose(path) },
                ));
            }
        }
        let count = found.len();
        self.0.extend(found);
        Ok(count)
    }

    pub fn get(&self, name: &str) -> Option<&GameFile> {
        self.0.get(&name.to_ascii_lowercase())
    }

    /// In byte order of name, which is the order in which the game reads scripts.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &GameFile)> {
        self.0.iter().map(|(name, file)| (name.as_str(), file))
    }

    pub fn scripts(&self) -> impl Iterator<Item = (&str, &GameFile)> {
        self.iter().filter(|(name, _)| name.starts_with(SCRIPTS))
    }
}

fn packed_files(archive: &Rc<Archive>, owner: Owner) -> Vec<(String, GameFile)> {
    let is_wanted = |name: &str| {
        let Some((parent, file)) = name.rsplit_once('/') else { return false };
        let is_there = |(folder, extensions): &(&str, &[&str])| {
            parent.eq_ignore_ascii_case(folder) && folder::has_extension(Path::new(file), extensions)
        };
        WANTED.iter().any(is_there) && !file.starts_with('.')
    };
    let file = |(index, name): (usize, String)| {
        let shown = format!("{}/{name}", archive.path.display());
        (name.to_ascii_lowercase(), GameFile { owner, shown, source: Source::Packed(archive.clone(), index) })
    };
    archive.names().into_iter().enumerate().filter(|(_, name)| is_wanted(name)).map(file).collect()
}

/// Where a mod keeps its own copy of the file `name`.
///
/// A name may come from an archive, so the path is built from our own folder names and a file name that
/// can mean nothing else on any system.
pub fn path_in_mod(name: &str) -> Result<PathBuf> {
    let is_plain = |file: &str| {
        !file.starts_with('.')
            && file.len() <= 200
            && file.chars().all(|c| c.is_alphanumeric() || "_-+. ".contains(c))
    };
    let path = name.rsplit_once('/').filter(|(_, file)| is_plain(file)).and_then(|(parent, file)| {
        WANTED.iter().find(|(folder, _)| *folder == parent).map(|(folder, _)| Path::new(folder).join(file))
    });
    path.ok_or_else(|| {
        Error::input(format!("`{name}` is not a name that a file can safely have"))
            .help("rename it, using only letters, digits, `_` and `-`")
    })
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn pack(path: &Path, entries: &[(&str, &[u8])]) {
        let mut zip = zip::ZipWriter::new(std::fs::File::create(path).unwrap());
        for (name, content) in entries {
            zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(content).unwrap();
        }
        zip.finish().unwrap();
    }

    fn layered(path: &Path) -> Result<Vec<(String, String)>> {
        let mut files = Files::default();
        files.add_layer(path, Owner::Game)?;
        files.iter().map(|(name, file)| Ok((name.into(), String::from_utf8(file.read()?).unwrap()))).collect()
    }

    #[test]
    fn the_later_archive_wins_and_a_loose_file_beats_them_all_in_any_case() {
        let dir = tempfile::tempdir().unwrap();
        pack(&dir.path().join("0.pk3"), &[("ufos/a.ufo", b"0"), ("ufos/b.ufo", b"0"), ("ufos/c.ufo", b"0")]);
        pack(
            &dir.path().join("1.ZIP"),
            &[("UFOS\\B.ufo", b"1"), ("ufos/c.ufo", b"1"), ("ufos/ui/d.ufo", b"1")],
        );
        std::fs::create_dir(dir.path().join("Ufos")).unwrap();
        std::fs::write(dir.path().join("Ufos/C.UFO"), "loose").unwrap();
        let expected = [("ufos/a.ufo", "0"), ("ufos/b.ufo", "1"), ("ufos/c.ufo", "loose")];
        assert_eq!(layered(dir.path()).unwrap(), expected.map(|(name, text)| (name.into(), text.into())));
    }

    #[test]
    fn a_name_in_an_archive_cannot_lead_out_of_a_mod() {
        let dir = tempfile::tempdir().unwrap();
        let names = ["../ufos/a.ufo", "ufos/../a.ufo", "/ufos/a.ufo", "ufos/..\\a.ufo"];
        pack(&dir.path().join("0.pk3"), &names.map(|name| (name, &b""[..])));
        assert_eq!(layered(dir.path()).unwrap(), []);
        assert!(names.iter().chain(&["ufos/c:a.ufo"]).all(|name| path_in_mod(name).is_err()));
        assert_eq!(path_in_mod("ufos/a.ufo").unwrap(), Path::new("ufos").join("a.ufo"));
    }

    #[test]
    fn oversized_and_cut_archives_are_refused() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("0.pk3");
        pack(&path, &[("ufos/a.ufo", &vec![b' '; 17 << 20])]);
        assert!(layered(&path).unwrap_err().to_string().contains("limit of 16 MiB"));
        std::fs::File::options().write(true).open(&path).unwrap().set_len(100).unwrap();
        assert!(layered(&path).unwrap_err().to_string().contains("cut short"));
    }
}
