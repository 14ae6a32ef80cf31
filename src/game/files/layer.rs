//! What the game finds in one folder or archive, and what it passes over that looks meant for it.

use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use super::archive::Archive;
use super::folder::{as_matched, entries, file_name, files_under};
use crate::error::{Error, Result, Warning};
use crate::game::warnings::short;
use crate::input::read_bytes;

pub const ARCHIVES: &[&str] = &["pk3", "zip"];
pub const SCRIPTS: &str = "ufos";
pub const MASKS: &str = "pics/geoscape";
/// The folders that matter, with the extensions that matter in them.
pub const WANTED: [(&str, &[&str]); 2] = [(SCRIPTS, &["ufo"]), (MASKS, &["png", "jpg"])];
const WHERE_SCRIPTS_GO: &str = "a mod is laid out like base/: its scripts are ufos/NAME.ufo";

/// Whose a layer is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Owner {
    #[default]
    Game,
    User,
    Mod,
}

pub struct GameFile {
    pub owner: Owner,
    /// Its name as the game lists it, such as `ufos/campaign.ufo`.
    pub name: String,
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

    /// The archive or folder that holds it, for messages.
    pub fn holder(&self) -> &str {
        self.shown.strip_suffix(&self.name).unwrap_or(&self.shown).trim_end_matches('/')
    }

    /// Whether the game opens this file for `name`, which differs from its own in letter case at most.
    pub fn answers_to(&self, name: &str) -> bool {
        match &self.source {
            Source::Packed(..) => true,
            Source::Loose(path) => self.name == name || as_matched(path, &file_name(Path::new(name))),
        }
    }
}

pub struct Layer {
    path: PathBuf,
    /// What messages call it. They end up in reports, so this is never a whole path.
    shown: String,
    owner: Owner,
    /// Weakest first.
    pub files: Vec<GameFile>,
    /// Each with a topic for grouping.
    pub doubts: Vec<(&'static str, Warning)>,
}

impl Layer {
    /// A folder like `base/`, or one archive.
    pub fn read(path: &Path, owner: Owner) -> Result<Self> {
        let is_plain = path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        let shown = match owner {
            Owner::User => "your own base".into(),
            _ if is_plain => path.to_string_lossy().trim_end_matches('/').into(),
            _ => file_name(&path.canonicalize().unwrap_or(path.into())),
        };
        let mut layer = Self { path: path.into(), shown, owner, files: Vec::new(), doubts: Vec::new() };
        if path.is_file() {
            layer.unpack(Archive::open(path)?, &layer.shown.clone());
            return Ok(layer);
        }
        for path in layer.loose("", ARCHIVES) {
            let shown = format!("{}/{}", layer.shown, file_name(&path));
            match Archive::open(&path) {
                Ok(archive) => layer.unpack(archive, &shown),
                Err(_) => layer.doubt(
                    &shown,
                    "is cut short or damaged, so the game skips it",
                    "pack it again as a zip",
                ),
            }
        }
        for (folder, extensions) in WANTED {
            for path in layer.loose(folder, extensions) {
                let name = format!("{folder}/{}", file_name(&path));
                let shown = format!("{}/{name}", layer.shown);
                layer.files.push(GameFile { owner, name, shown, source: Source::Loose(path) });
            }
        }
        for folder in entries(path) {
            let name = file_name(&folder);
            if name.eq_ignore_ascii_case(SCRIPTS) && !as_matched(&folder, SCRIPTS) {
                let shown = format!("{}/{name}/", layer.shown);
                layer.doubt(&shown, "is not read by the game, as letter case counts here", "rename it ufos/");
            }
        }
        Ok(layer)
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// The error for a mod that would change nothing, with the likeliest cause.
    pub fn nothing_to_read(&self) -> Error {
        let misplaced = files_under(&self.path, &["ufo", "pk3"]).into_iter().next().map(|path| {
            let within = path.strip_prefix(&self.path).unwrap_or(&path).display();
            format!("it does not look for {within}")
        });
        let doubt = self.doubts.first().map(|(_, doubt)| format!("{} ({})", doubt.message, doubt.advice));
        let cause = doubt.or(misplaced).unwrap_or_else(|| "it has no scripts or masks".into());
        let place = if self.path.is_file() {
            "ufos/ at the top of the archive".into()
        } else {
            format!("{}/ufos/", self.shown)
        };
        Error::input(format!("the game would read no rules from this mod: {cause}"))
            .at(self.path.display())
            .help(format!("its scripts belong in {place}, with names that end in .ufo"))
    }

    /// The files in a subfolder that the game's search for these extensions finds.
    fn loose(&mut self, folder: &str, extensions: &[&str]) -> Vec<PathBuf> {
        let mut found = Vec::new();
        // macOS leaves `._` files beside the real ones.
        let is_content = |path: &PathBuf| path.is_file() && !file_name(path).starts_with("._");
        for path in entries(&self.path.join(folder)).into_iter().filter(is_content) {
            let name = file_name(&path);
            let near = |wanted: &&str| {
                Some((name.to_ascii_lowercase().rfind(&format!(".{wanted}"))?, wanted.to_string()))
            };
            let Some(meant) =
                extensions.iter().find_map(near).map(|(at, end)| format!("{}.{end}", &name[..at]))
            else {
                continue;
            };
            if as_matched(&path, &meant) {
                found.push(path);
            } else if !path.with_file_name(&meant).exists() && folder != MASKS {
                let shown = [&self.shown, folder, &name].join("/").replace("//", "/");
                self.doubt(
                    &shown,
                    "is not read by the game, as its name does not end rightly",
                    &format!("rename it {meant}"),
                );
            }
        }
        found
    }

    /// The game lowers the case of an archive's names, and takes for a script any with `.ufo` in it.
    fn unpack(&mut self, archive: Archive, shown: &str) {
        let (archive, mut misplaced) = (Rc::new(archive), None);
        let count_before = self.files.len();
        for (index, written) in archive.names().into_iter().enumerate() {
            let name = written.to_ascii_lowercase();
            let (parent, file) = name.rsplit_once('/').unwrap_or(("", &name));
            let is_script = parent == SCRIPTS && file.contains(".ufo") && !file.starts_with("._");
            let is_mask = parent == MASKS && (file.ends_with(".png") || file.ends_with(".jpg"));
            if is_script && !file.ends_with(".ufo") {
                let fault = "is read as a script by the game, as it is packed and has .ufo in its name";
                self.doubt(
                    &format!("{shown}/{}", short(&written)),
                    fault,
                    "take it out of the archive, if it is a backup",
                );
            }
            if is_script || is_mask {
                let (shown, source) = (format!("{shown}/{name}"), Source::Packed(archive.clone(), index));
                self.files.push(GameFile { owner: self.owner, name, shown, source });
            } else if name.contains('\\') && (name.ends_with(".ufo") || name.starts_with("pics\\geoscape\\"))
            {
                let fault = "is not read by the game, as its name has a backslash";
                self.doubt(
                    &format!("{shown}: {}", short(&written)),
                    fault,
                    "pack it with a tool that writes /",
                );
            } else if name.ends_with(".ufo") && !name.starts_with("ufos/") {
                misplaced.get_or_insert(written);
            }
        }
        if let Some(name) = misplaced.filter(|_| self.files.len() == count_before) {
            self.doubt(&format!("{shown}/{}", short(&name)), "is not where the game looks", WHERE_SCRIPTS_GO);
        }
    }

    fn doubt(&mut self, place: &str, fault: &'static str, advice: &str) {
        self.doubts.push((fault, Warning::new(format!("{place} {fault}"), advice)));
    }
}
