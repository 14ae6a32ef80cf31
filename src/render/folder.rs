//! Writing files whole or not at all, and a set of them so that a mixed set never passes for complete.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::input::{read_bytes, read_text};

/// Lists the set's files, and is the last to arrive: without it a set is incomplete.
pub const SUMMARY: &str = "summary.json";
/// Starts every TOML file that we write, so that a designer's own is never taken for ours.
pub const TOML_MARK: &str = "# Written by ufosim";
/// Lists our files while the summary is away, so that the run after a crash can still clear them.
const JOURNAL: &str = ".ufosim-journal";
const STAGE: &str = ".ufosim-stage";

/// A locked results folder. Dropping it before [`Folder::commit`] leaves the earlier results as they were.
pub struct Folder {
    path: PathBuf,
    inputs: Vec<PathBuf>,
    staged: Vec<String>,
    /// How many folders of `path`, from its end, were made for this set.
    new_folders: usize,
    _lock: File,
}

impl Folder {
    /// Opens `path` for the files `names`, before the long work, so that a bad folder fails early.
    /// While another run holds the folder, `keep_waiting` is asked again and again.
    pub fn open(
        path: &Path,
        names: &[&str],
        inputs: &[PathBuf],
        mut keep_waiting: impl FnMut() -> bool,
    ) -> Result<Self> {
        Self::check_nothing_is_lost(path, names, inputs)?;
        if let Some(file) = path.ancestors().find(|place| place.is_file()) {
            return Err(Error::write(path, format!("{} is a file", file.display())).help("name a folder"));
        }
        let failed = |cause| Error::write(path, cause);
        // The folder is made anew for each try, since a run that fails takes away the one that it made.
        let (new_folders, lock) = loop {
            let new_folders = path.ancestors().take_while(|place| !place.exists()).count();
            fs::create_dir_all(path).map_err(failed)?;
            let lock = if cfg!(unix) { File::open(path) } else { File::create(path.join(".ufosim-lock")) };
            let lock = lock.map_err(failed)?;
            // A file system that has no locks gives another error, and is used without one.
            if !matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
                break (new_folders, lock);
            } else if !keep_waiting() {
                return Err(Error::interrupted());
            }
            std::thread::sleep(Duration::from_millis(20));
        };
        let _ = fs::remove_dir_all(path.join(STAGE));
        fs::create_dir(path.join(STAGE)).map_err(failed)?;
        Ok(Self { path: path.into(), inputs: inputs.into(), staged: Vec::new(), new_folders, _lock: lock })
    }

    /// Fails if writing `names` in `path` would replace an input, or a scenario that is not ours.
    pub fn check_nothing_is_lost(path: &Path, names: &[&str], inputs: &[PathBuf]) -> Result<()> {
        for target in names.iter().chain(&[SUMMARY]).map(|name| path.join(name)) {
            let is_foreign = target.extension().is_some_and(|extension| extension == "toml")
                && read_text(&target).is_ok_and(|text| !text.starts_with(TOML_MARK));
            if is_foreign || is_among(&target, inputs) {
                return Err(Error::input(format!(
                    "the results would replace your file {}",
                    target.display()
                ))
                .help("choose another folder with --out, or rename the file"));
            }
        }
        Ok(())
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Stages a file that is written piece by piece.
    pub fn create(&mut self, name: &str) -> Result<StagedFile> {
        let shown = self.path.join(name);
        let file =
            File::create(self.path.join(STAGE).join(name)).map_err(|cause| Error::write(&shown, cause))?;
        self.staged.push(name.into());
        Ok(StagedFile { file, shown })
    }

    pub fn add(&mut self, name: &str, content: impl AsRef<[u8]>) -> Result<()> {
        let mut file = self.create(name)?;
        file.write(content.as_ref())?;
        file.finish()
    }

    /// Puts the staged files in place of the earlier set. `summary`, an object, gains their names.
    pub fn commit(self, summary: &mut Value) -> Result<Vec<String>> {
        let names: Vec<String> = self.staged.iter().cloned().chain([SUMMARY.into()]).collect();
        summary["generator"] = json!("ufosim");
        summary["files"] = json!(names);
        self.commit_with(|file| writeln!(file, "{summary:#}"))
    }

    pub fn staged(&self) -> &[String] {
        &self.staged
    }

    pub fn commit_with(
        mut self,
        summary: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
    ) -> Result<Vec<String>> {
        let staged = self.create(SUMMARY)?;
        let mut file = std::io::BufWriter::new(&staged.file);
        summary(&mut file).and_then(|()| file.flush()).map_err(|cause| Error::write(&staged.shown, cause))?;
        drop(file);
        staged.finish()?;
        let names = self.staged.clone();
        if let Some(taken) = names.iter().map(|name| self.path.join(name)).find(|path| path.is_dir()) {
            return Err(Error::write(&taken, "a folder has that name"));
        }

        let ours: BTreeSet<String> =
            self.listed_in(SUMMARY).into_iter().chain(self.listed_in(JOURNAL)).chain(names.clone()).collect();
        self.add(JOURNAL, json!({ "generator": "ufosim", "files": ours }).to_string())?;
        self.move_into_place(JOURNAL)?;
        self.remove(SUMMARY)?;
        for stale in ours.iter().filter(|name| !names.contains(name)) {
            if !is_among(&self.path.join(stale), &self.inputs) {
                self.remove(stale)?;
            }
        }
        names.iter().try_for_each(|name| self.move_into_place(name))?;
        self.remove(JOURNAL)?;
        Ok(names)
    }

    /// The plain file names in a list of ours. Anything else there is not trusted.
    fn listed_in(&self, list: &str) -> Vec<String> {
        let bytes = read_bytes(&self.path.join(list)).unwrap_or_default();
        let list: Value = serde_json::from_slice(&bytes).unwrap_or_default();
        let files = list["files"].as_array().filter(|_| list["generator"] == "ufosim");
        let is_plain = |name: &&str| Path::new(name).file_name().is_some_and(|plain| plain == *name);
        files.into_iter().flatten().filter_map(Value::as_str).filter(is_plain).map(String::from).collect()
    }

    fn move_into_place(&self, name: &str) -> Result<()> {
        let target = self.path.join(name);
        fs::rename(self.path.join(STAGE).join(name), &target).map_err(|cause| Error::write(&target, cause))
    }

    fn remove(&self, name: &str) -> Result<()> {
        let target = self.path.join(name);
        match fs::remove_file(&target) {
            Err(cause) if target.is_file() => Err(Error::write(&target, cause)),
            _ => Ok(()),
        }
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(self.path.join(STAGE));
        for made in self.path.ancestors().take(self.new_folders) {
            // Succeeds only if nothing was committed.
            let _ = fs::remove_dir(made);
        }
    }
}

pub struct StagedFile {
    file: File,
    shown: PathBuf,
}

impl StagedFile {
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).map_err(|cause| Error::write(&self.shown, cause))
    }

    /// Some file systems report a full disk only now.
    pub fn finish(self) -> Result<()> {
        self.file.sync_all().map_err(|cause| Error::write(&self.shown, cause))
    }
}

/// Writes a single file whole or not at all, unless it is one of `inputs`.
pub fn write_whole(path: &Path, content: impl AsRef<[u8]>, inputs: &[PathBuf]) -> Result<()> {
    if is_among(path, inputs) {
        return Err(Error::input(format!("{} is an input", path.display())).help("write to another file"));
    }
    let parent = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let write = || {
        fs::create_dir_all(parent)?;
        let mut staged =
            tempfile::Builder::new().prefix(".ufosim-").make_in(parent, |path| File::create_new(path))?;
        staged.write_all(content.as_ref())?;
        staged.as_file().sync_all()?;
        staged.persist(path).map(drop).map_err(std::io::Error::from)
    };
    write().map_err(|cause| Error::write(path, cause))
}

fn is_among(path: &Path, inputs: &[PathBuf]) -> bool {
    let Ok(path) = path.canonicalize() else { return false };
    inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == path))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn write_set(path: &Path, names: &[&str]) {
        let mut folder = Folder::open(path, names, &[], || true).unwrap();
        names.iter().for_each(|name| folder.add(name, name).unwrap());
        folder.commit(&mut json!({})).unwrap();
    }

    fn names_in(path: &Path) -> Vec<String> {
        let names =
            fs::read_dir(path).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        names.collect::<BTreeSet<_>>().into_iter().collect()
    }

    #[test]
    fn a_new_set_clears_our_stale_files_and_no_others() {
        let dir = tempfile::tempdir().unwrap();
        write_set(dir.path(), &["a.csv", "b.csv"]);
        fs::write(dir.path().join("notes.txt"), "mine").unwrap();
        write_set(dir.path(), &["a.csv"]);
        assert_eq!(names_in(dir.path()), ["a.csv", "notes.txt", SUMMARY]);
    }

    #[test]
    fn the_run_after_a_crash_clears_what_the_journal_lists() {
        let dir = tempfile::tempdir().unwrap();
        write_set(dir.path(), &["b.csv"]);
        fs::rename(dir.path().join(SUMMARY), dir.path().join(JOURNAL)).unwrap();
        write_set(dir.path(), &["a.csv"]);
        assert_eq!(names_in(dir.path()), ["a.csv", SUMMARY]);
    }

    #[test]
    fn an_abandoned_set_leaves_the_earlier_one_whole() {
        let dir = tempfile::tempdir().unwrap();
        write_set(dir.path(), &["a.csv"]);
        Folder::open(dir.path(), &["a.csv"], &[], || true).unwrap().add("a.csv", "half").unwrap();
        assert_eq!(names_in(dir.path()), ["a.csv", SUMMARY]);
        assert_eq!(fs::read_to_string(dir.path().join("a.csv")).unwrap(), "a.csv");
    }

    #[test]
    fn a_second_writer_waits_for_the_first() {
        let dir = tempfile::tempdir().unwrap();
        let _first = Folder::open(dir.path(), &[], &[], || true).unwrap();
        let second = Folder::open(dir.path(), &[], &[], || false);
        assert_eq!(second.err().unwrap().kind(), crate::ErrorKind::Interrupted);
    }

    #[test]
    fn a_second_writer_goes_on_when_the_first_gives_up_its_new_folder() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("new");
        let mut first = Folder::open(&path, &[], &[], || true).ok();
        let second = Folder::open(&path, &[], &[], || {
            first = None;
            true
        });
        second.unwrap().commit(&mut json!({})).unwrap();
        assert_eq!(names_in(&path), [SUMMARY]);
    }

    #[test]
    fn inputs_and_foreign_scenarios_are_never_replaced() {
        let dir = tempfile::tempdir().unwrap();
        let (points, scenario) = (dir.path().join("a.csv"), dir.path().join("scenario.toml"));
        fs::write(&points, "mine").unwrap();
        fs::write(scenario, "name = 'mine'").unwrap();
        let inputs = [points.clone()];
        assert!(Folder::open(dir.path(), &["a.csv"], &inputs, || true).is_err());
        assert!(Folder::open(dir.path(), &["scenario.toml"], &[], || true).is_err());
        assert!(write_whole(&points, "ours", &inputs).is_err());
    }
}
