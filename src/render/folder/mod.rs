//! Writing a set of files whole or not at all, and never over the user's work.

mod claim;
mod ledger;
mod named;
mod stage;
#[cfg(test)]
mod tests;

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use indexmap::IndexMap;

pub use self::claim::{Claim, relative, resolved};
pub use self::ledger::SUMMARY;
use self::ledger::{BLANK, JOURNAL, checksum, checksum_of};
pub use self::named::{NamedFiles, TOML_MARK};
use self::stage::Stage;
pub use self::stage::StagedFile;
use crate::error::{Error, Result};

const STAGE: &str = ".ufosim-stage";

/// By file name, in the order of writing.
pub type Checksums = IndexMap<String, String>;

/// A locked results folder. Dropping it before [`Folder::commit`] leaves the earlier results as they were.
pub struct Folder {
    path: PathBuf,
    claim: Claim,
    holds_a_finished_set: bool,
    // These are dropped in their order: a folder must be empty to go, and locked until it has gone.
    stage: Stage,
    _made: NewFolders,
    _lock: File,
}

/// Folders that were made for a set, innermost first. They go again unless something was put in them.
struct NewFolders(Vec<PathBuf>);

impl Drop for NewFolders {
    fn drop(&mut self) {
        self.0.iter().for_each(|made| _ = fs::remove_dir(made));
    }
}

impl Folder {
    /// Opens `path` before the long work, so that a bad folder or a file in the way is found early.
    /// While another run holds the folder, `keep_waiting` is asked again and again.
    pub fn open(path: &Path, claim: Claim, mut keep_waiting: impl FnMut() -> bool) -> Result<Self> {
        if let Some(file) = path.ancestors().find(|place| place.is_file()) {
            return Err(Error::write(path, format!("{} is a file", file.display())).help("name a folder"));
        }
        let failed = |cause| Error::write(path, cause);
        // The folder is made anew for each try, since a run that fails takes away the one that it made.
        let (made, lock) = loop {
            let made = path.ancestors().take_while(|place| !place.exists()).map(PathBuf::from).collect();
            fs::create_dir_all(path).map_err(failed)?;
            let lock = if cfg!(unix) { File::open(path) } else { File::create(path.join(".ufosim-lock")) };
            let lock = lock.map_err(failed)?;
            // A file system that has no locks gives another error, and is used without one.
            if !matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
                break (NewFolders(made), lock);
            } else if !keep_waiting() {
                return Err(Error::interrupted());
            }
            std::thread::sleep(Duration::from_millis(20));
        };
        let holds_a_finished_set = claim.check(path)?.is_finished;
        let stage = Stage::new(path.join(STAGE)).map_err(failed)?;
        Ok(Self { path: path.into(), claim, holds_a_finished_set, stage, _made: made, _lock: lock })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn holds_a_finished_set(&self) -> bool {
        self.holds_a_finished_set
    }

    /// Stages a file that is written piece by piece.
    pub fn create(&mut self, name: &str) -> Result<StagedFile> {
        self.stage.create(&self.path, name)
    }

    pub fn add(&mut self, name: &str, content: impl AsRef<[u8]>) -> Result<()> {
        let mut file = self.create(name)?;
        file.write(content.as_ref())?;
        file.finish()
    }

    /// Stages the summary, which `write` makes from the checksums of the set, and gives those.
    pub fn summarise(
        &mut self,
        write: &dyn Fn(&Checksums, &mut dyn Write) -> io::Result<()>,
    ) -> Result<Checksums> {
        let failed = |cause| Error::write(&self.path.join(SUMMARY), cause);
        let mut checksums = Checksums::new();
        for name in self.stage.names.iter().filter(|name| *name != SUMMARY) {
            checksums.insert(name.clone(), checksum_of(&self.stage.path_of(name)).map_err(failed)?);
        }
        checksums.insert(SUMMARY.into(), BLANK.into());
        checksums.insert(SUMMARY.into(), checksum(|sink| write(&checksums, sink)).map_err(failed)?);
        let mut file = self.create(SUMMARY)?;
        file.write_with(|file| write(&checksums, file))?;
        file.finish().map(|()| checksums)
    }

    /// Puts the summarised set in place of the earlier one. If that fails, both are as they were.
    pub fn commit(&mut self, checksums: &Checksums) -> Result<()> {
        // The user may have edited a file during the work.
        let claim = Claim { names: self.stage.names.clone(), ..self.claim.clone() };
        let ledger = claim.check(&self.path)?;
        let is_stale =
            |name: &&String| !checksums.contains_key(*name) && !claim.is_input(&self.path.join(name));
        let stale = ledger.unchanged.keys().chain(ledger.changed.iter().filter(|_| claim.is_exclusive));
        let outgoing = checksums.keys().rev().chain(stale.filter(is_stale));
        let outgoing: Vec<String> =
            outgoing.filter(|name| self.path.join(name).symlink_metadata().is_ok()).cloned().collect();

        let (journal, both) =
            (self.path.join(JOURNAL), Vec::from_iter(ledger.unchanged.iter().chain(checksums)));
        let staged = self.stage.path_of(JOURNAL);
        fs::write(&staged, serde_json::to_vec(&both).unwrap_or_default())
            .and_then(|()| fs::rename(&staged, &journal))
            .map_err(|cause| Error::write(&self.path, cause))?;
        let swapped = self.stage.swap(&self.path, &outgoing);
        if swapped.is_ok() || self.path.join(SUMMARY).exists() || ledger.unchanged.is_empty() {
            let _ = fs::remove_file(journal);
        }
        swapped
    }

    /// Sends the staged files to the folder `name` within this one instead, or for a mod beside it.
    pub fn divert(&mut self, name: &str) -> Result<()> {
        self.claim.is_forced = false;
        let first = match self.claim.is_exclusive {
            true => format!("{}-{name}", resolved(&self.path).display()).into(),
            false => self.path.join(name),
        };
        self.path = first_free(&first, &self.claim);
        fs::create_dir_all(&self.path).map_err(|cause| Error::write(&self.path, cause))
    }
}

/// `first`, with a number added if a file is in the way there.
pub fn first_free(first: &Path, claim: &Claim) -> PathBuf {
    let numbered = (2..100).map(|number| format!("{}-{number}", first.display()).into());
    let mut places = std::iter::once(first.to_owned()).chain(numbered);
    places.find(|path| !path.is_file() && claim.check(path).is_ok()).unwrap_or(first.into())
}

/// The error for a set that could not take its place, and is in `spare` if it could be kept.
pub fn blocked(error: Error, spare: Option<&Path>) -> Error {
    let advice = match error.kind() {
        crate::ErrorKind::Write => "if another program has it open, close it. ",
        _ => "",
    };
    let kept =
        spare.map(|spare| format!(", and the new ones are in {}", spare.display())).unwrap_or_default();
    error.into_write().help(format!("{advice}The earlier files are as they were{kept}"))
}
