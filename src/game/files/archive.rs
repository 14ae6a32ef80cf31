//! A `.pk3`, which is an ordinary zip. Only its index and the entries asked for are read.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use crate::error::{Error, Result};
use crate::input::MAX_FILE_BYTES;

/// The most that is read of one archive. It ends the search for an index in a huge file that has none.
const MAX_BYTES_READ: u64 = 128 << 20;

pub struct Archive {
    pub path: PathBuf,
    zip: RefCell<ZipArchive<Rationed<BufReader<File>>>>,
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self> {
        let refusal = |message: String, help: &str| Error::input(message).at(path.display()).help(help);
        let file = File::open(path)
            .map_err(|cause| refusal(format!("cannot be read: {cause}"), "check the path"))?;
        let reader = Rationed { reader: BufReader::new(file), left: MAX_BYTES_READ };
        let zip = ZipArchive::new(reader).map_err(|cause| {
            refusal(
                format!("is cut short, or is no zip archive ({cause})"),
                "a .pk3 is an ordinary zip: download or pack it again",
            )
        })?;
        Ok(Self { path: path.into(), zip: RefCell::new(zip) })
    }

    /// The entries' names, by index.
    pub fn names(&self) -> Vec<String> {
        let zip = self.zip.borrow();
        zip.file_names_raw().map(|name| String::from_utf8_lossy(name).into_owned()).collect()
    }

    /// An entry's content. `shown` names it in messages.
    pub fn read(&self, index: usize, shown: &str) -> Result<Vec<u8>> {
        let damaged = |cause: &dyn std::fmt::Display| {
            Error::input(format!("cannot be unpacked: {cause}"))
                .at(shown)
                .help("pack the archive again as a plain zip, with no password")
        };
        let mut zip = self.zip.borrow_mut();
        let entry = zip.by_index(index).map_err(|cause| damaged(&cause))?;
        let stated = entry.size();
        let mut bytes = Vec::new();
        if stated <= MAX_FILE_BYTES {
            // The stated size may be a lie.
            entry.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
        }
        if stated.max(bytes.len() as u64) > MAX_FILE_BYTES {
            return Err(Error::input("unpacks to more than the limit of 16 MiB")
                .at(shown)
                .help("take that file out of the archive"));
        }
        Ok(bytes)
    }
}

/// A reader that fails once it has given `left` bytes.
struct Rationed<R> {
    reader: R,
    left: u64,
}

impl<R: Read> Read for Rationed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        let left = self.left.checked_sub(count as u64);
        self.left = left.ok_or_else(|| io::Error::other("gave up after reading 128 MiB of it"))?;
        Ok(count)
    }
}

impl<R: Seek> Seek for Rationed<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.reader.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.reader.stream_position()
    }
}
