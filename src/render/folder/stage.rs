//! Files that wait in a hidden folder, and then all take their places or none does.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

const EARLIER: &str = ".earlier";

pub struct Stage {
    path: PathBuf,
    pub names: Vec<String>,
}

impl Stage {
    /// Takes over whatever a crash has left at `path`.
    pub fn new(path: PathBuf) -> io::Result<Self> {
        let _ = fs::remove_dir_all(&path);
        fs::create_dir(&path)?;
        Ok(Self { path, names: Vec::new() })
    }

    pub fn path_of(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// Starts a file that will lie in `folder`, or starts it again.
    pub fn create(&mut self, folder: &Path, name: &str) -> Result<StagedFile> {
        let (staged, shown) = (self.path_of(name), folder.join(name));
        let file = make_room(&staged).and_then(|()| File::create(staged));
        let file = file.map_err(|cause| Error::write(&shown, cause))?;
        if !self.names.iter().any(|known| known == name) {
            self.names.push(name.into());
        }
        Ok(StagedFile { file: BufWriter::new(file), shown })
    }

    /// Takes `outgoing` from `folder` and puts the staged files there, each in its order. If one cannot be
    /// moved, all are put back.
    pub fn swap(&mut self, folder: &Path, outgoing: &[String]) -> Result<()> {
        let leaving =
            outgoing.iter().map(|name| (name, folder.join(name), self.path.join(EARLIER).join(name)));
        let coming = self.names.iter().map(|name| (name, self.path.join(name), folder.join(name)));
        let moves: Vec<_> = leaving.chain(coming).collect();
        for (done, (name, from, to)) in moves.iter().enumerate() {
            let Err(cause) = make_room(to).and_then(|()| fs::rename(from, to)) else { continue };
            let stranded = moves[..done].iter().rev().filter(|(_, from, to)| fs::rename(to, from).is_err());
            if stranded.count() > 0 {
                // Whatever could not be put back must outlast the stage.
                let _ = fs::rename(self.path.join(EARLIER), folder.join("earlier"));
            }
            return Err(Error::write(&folder.join(name), cause));
        }
        for name in outgoing {
            // Succeeds only for a folder that is now empty.
            let parents = Path::new(name).ancestors().skip(1).filter(|parent| *parent != Path::new(""));
            parents.for_each(|parent| _ = fs::remove_dir(folder.join(parent)));
        }
        Ok(())
    }
}

fn make_room(file: &Path) -> io::Result<()> {
    file.parent().map_or(Ok(()), fs::create_dir_all)
}

impl Drop for Stage {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.path);
    }
}

pub struct StagedFile {
    file: BufWriter<File>,
    shown: PathBuf,
}

impl StagedFile {
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.write_with(|file| file.write_all(bytes))
    }

    pub fn write_with(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let written = write(&mut self.file).and_then(|()| self.file.flush());
        written.map_err(|cause| Error::write(&self.shown, cause))
    }

    /// Some file systems report a full disk only now.
    pub fn finish(self) -> Result<()> {
        self.file.get_ref().sync_all().map_err(|cause| Error::write(&self.shown, cause))
    }
}
