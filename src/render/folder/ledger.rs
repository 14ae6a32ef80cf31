//! Telling which files are as ufosim left them. Only those may be replaced unasked.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::{Component, Path};
use std::time::Duration;

use flate2::CrcWriter;
use serde::Deserialize;

/// Lists the set's files, and is the last to arrive: without it a set is incomplete.
pub const SUMMARY: &str = "summary.json";
/// Holds the checksums of both sets while one replaces the other, for the run after a crash.
pub const JOURNAL: &str = ".ufosim-journal";
/// What stands for a file's checksum, within that file, while it is worked out.
pub const BLANK: &str = "00000000";
/// A file that holds its own checksum does so within this many bytes of its start.
const HEAD: u64 = 1 << 20;
/// Copying a folder spreads its files' times by about this much.
const COPYING_TIME: Duration = Duration::from_secs(1);

pub fn checksum(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<String> {
    let mut sink = io::BufWriter::new(CrcWriter::new(io::sink()));
    write(&mut sink)?;
    sink.flush()?;
    Ok(format!("{:08x}", sink.get_ref().crc().sum()))
}

pub fn checksum_of(path: &Path) -> io::Result<String> {
    checksum(|sink| io::copy(&mut File::open(path)?, sink).map(drop))
}

/// Whether `path` is a plain file with the checksum `known`, which it may itself hold.
pub fn is_unchanged(path: &Path, known: &str, holds_it: bool) -> bool {
    let found = || {
        let (mut file, mut head) = (File::open(path)?, Vec::new());
        (&mut file).take(HEAD).read_to_end(&mut head)?;
        let own = holds_it.then(|| head.windows(BLANK.len()).position(|it| it == known.as_bytes()));
        own.flatten().into_iter().for_each(|at| head[at..][..BLANK.len()].copy_from_slice(BLANK.as_bytes()));
        checksum(|sink| io::copy(&mut head.chain(file), sink).map(drop))
    };
    path.symlink_metadata().is_ok_and(|it| it.is_file()) && found().is_ok_and(|found| found == known)
}

/// What a summary says of its set.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Listing {
    generator: String,
    files: serde_json::Value,
    mod_files: Vec<String>,
    checksums: BTreeMap<String, String>,
    partial: bool,
}

/// The files that ufosim wrote in a folder.
#[derive(Default)]
pub struct Ledger {
    /// With their checksums.
    pub unchanged: BTreeMap<String, String>,
    pub changed: BTreeSet<String>,
    /// Whether they are the result of work that was not interrupted.
    pub is_finished: bool,
}

impl Ledger {
    pub fn read(folder: &Path) -> Self {
        let listing: Listing = read_json(&folder.join(SUMMARY));
        let journal: Vec<(String, String)> = read_json(&folder.join(JOURNAL));
        let mut ledger = Self::default();
        let is_there = |name: &String| is_within(name) && folder.join(name).symlink_metadata().is_ok();
        for (name, known) in listing.checksums.clone().into_iter().chain(journal).filter(|it| is_there(&it.0))
        {
            if is_unchanged(&folder.join(&name), &known, name == SUMMARY) {
                ledger.unchanged.insert(name, known);
            } else {
                ledger.changed.insert(name);
            }
        }
        // The summaries of 0.1.0 have no checksums, but each was written after its files.
        let listed = listing.files.as_array().filter(|_| listing.generator == "ufosim").into_iter().flatten();
        let listed = listed.filter_map(|name| name.as_str().map(String::from)).chain(listing.mod_files);
        for name in listed.filter(|name| listing.checksums.is_empty() && is_there(name)) {
            let saved = |name: &str| folder.join(name).symlink_metadata().ok()?.modified().ok();
            match checksum_of(&folder.join(&name)) {
                Ok(known) if saved(&name) <= saved(SUMMARY).map(|time| time + COPYING_TIME) => {
                    ledger.unchanged.insert(name, known);
                }
                _ => _ = ledger.changed.insert(name),
            }
        }
        ledger.changed.retain(|name| !ledger.unchanged.contains_key(name));
        ledger.is_finished =
            !listing.partial && (ledger.unchanged.contains_key(SUMMARY) || ledger.changed.contains(SUMMARY));
        ledger
    }
}

fn read_json<T: Default + for<'a> Deserialize<'a>>(path: &Path) -> T {
    let file = path.is_file().then(|| File::open(path).ok()).flatten();
    file.and_then(|file| serde_json::from_reader(BufReader::new(file)).ok()).unwrap_or_default()
}

/// A list is not trusted to name anything outside its folder.
fn is_within(name: &str) -> bool {
    !name.is_empty() && Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
}
