//! Files that the user names, with no summary beside them. The first is TOML, and its opening comment holds
//! the checksums of all.

use std::path::{Path, PathBuf};

use super::claim::{Claim, in_the_way};
use super::ledger::{BLANK, checksum, is_unchanged};
use super::stage::Stage;
use crate::error::{Error, Result};
use crate::input::read_bytes;

/// Starts every TOML file that is ours to write again.
pub const TOML_MARK: &str = "# Written by ufosim";
const CHECKSUMS: &str = " Checksums:";

pub struct NamedFiles {
    paths: Vec<PathBuf>,
    claim: Claim,
}

impl NamedFiles {
    /// Fails if a file of the user's is in the way. All of `paths` lie in one folder.
    pub fn claim(paths: &[PathBuf], claim: Claim) -> Result<Self> {
        let files = Self { paths: paths.into(), claim };
        files.check().map(|_| files)
    }

    pub fn folder(&self) -> &Path {
        let parent = self.paths.first().and_then(|path| path.parent());
        parent.filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."))
    }

    /// Tells whether the files there are from 0.1.0, which left no way to know if they have been edited.
    fn check(&self) -> Result<bool> {
        let first = self.paths.first().filter(|path| path.is_file());
        let text = first.and_then(|path| read_bytes(path).ok()).unwrap_or_default();
        let text = String::from_utf8_lossy(&text);
        let opening = text.lines().next().and_then(|line| line.strip_prefix(TOML_MARK));
        let known = opening.and_then(|line| line.rsplit_once(CHECKSUMS)).map(|(_, known)| known);
        let is_unsigned = known.is_none() && opening.is_some_and(|line| line.contains("the next import"));
        for (index, path) in self.paths.iter().enumerate() {
            if path.is_dir() || path.file_name().is_none() {
                return Err(Error::input("is a folder").at(path.display()).help("name a file in it"));
            }
            self.claim.check_target(path)?;
            let known = known.and_then(|known| known.split_whitespace().nth(index));
            let is_ours = is_unsigned || known.is_some_and(|known| is_unchanged(path, known, index == 0));
            let has_content = path.symlink_metadata().is_ok_and(|it| it.len() > 0 || !it.is_file());
            if has_content && !is_ours && !self.claim.is_forced {
                return Err(in_the_way(path, known.is_some()));
            }
        }
        Ok(is_unsigned)
    }

    /// Writes all of `files`, which go by their plain names, or none.
    pub fn write(&self, mut files: Vec<(String, Vec<u8>)>) -> Result<()> {
        let (folder, needs_backup) = (self.folder(), self.check()?);
        files.sort_by_key(|file| self.paths.iter().position(|path| path.ends_with(&file.0)));
        let failed = |cause| Error::write(&self.paths[0], cause);
        sign(&mut files).map_err(failed)?;
        std::fs::create_dir_all(folder).map_err(failed)?;
        let mut stage = Stage::new(folder.join(format!(".ufosim-{}", std::process::id()))).map_err(failed)?;
        let mut outgoing = Vec::new();
        for (name, content) in files.iter().rev() {
            let (mut file, target) = (stage.create(folder, name)?, folder.join(name));
            file.write(content)?;
            file.finish()?;
            if target.symlink_metadata().is_ok() {
                outgoing.push(name.clone());
                let backup =
                    (1..).map(|number| folder.join(format!("{name}.{number}.bak"))).find(|it| !it.exists());
                if let Some(backup) = backup.filter(|_| needs_backup) {
                    std::fs::copy(&target, backup).map_err(failed)?;
                }
            }
        }
        stage.swap(folder, &outgoing).map_err(|error| {
            let mut spares = (1..).map(|number| folder.join(format!("unsaved-{number}")));
            let spare = spares.find(|spare| !spare.exists()).unwrap_or_default();
            super::blocked(error, stage.swap(&spare, &[]).ok().map(|()| spare.as_path()))
        })
    }
}

fn sign(files: &mut [(String, Vec<u8>)]) -> std::io::Result<()> {
    let Some(((_, first), others)) = files.split_first_mut() else { return Ok(()) };
    if !first.starts_with(TOML_MARK.as_bytes()) {
        return Ok(());
    }
    let mut signature = format!("{CHECKSUMS} {BLANK}");
    for (_, content) in others {
        signature += &format!(" {}", checksum(|sink| sink.write_all(content))?);
    }
    let end = first.iter().position(|&byte| byte == b'\n').unwrap_or(first.len());
    first.splice(end..end, signature.bytes());
    let own = checksum(|sink| sink.write_all(first))?;
    first[end + CHECKSUMS.len() + 1..][..BLANK.len()].copy_from_slice(own.as_bytes());
    Ok(())
}
