use std::collections::BTreeSet;

use serde_json::json;

use super::*;

fn open(path: &Path, names: &[&str]) -> Result<Folder> {
    let names = names.iter().map(|name| name.to_string()).collect();
    Folder::open(path, Claim { names, ..Claim::default() }, || false)
}

fn staged(path: &Path, names: &[&str], content: &str) -> (Folder, Checksums) {
    let mut folder = open(path, names).unwrap();
    names.iter().for_each(|name| folder.add(name, content).unwrap());
    let checksums = folder.summarise(&|sums, to| write!(to, "{}", json!({ "checksums": sums }))).unwrap();
    (folder, checksums)
}

fn write_set(path: &Path, names: &[&str]) {
    let (mut folder, checksums) = staged(path, names, "earlier");
    folder.commit(&checksums).unwrap();
}

fn names_in(path: &Path) -> Vec<String> {
    let names = fs::read_dir(path).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn the_run_after_a_crash_clears_what_the_journal_lists() {
    let dir = tempfile::tempdir().unwrap();
    write_set(dir.path(), &["b.csv"]);
    let journal = json!([["b.csv", checksum_of(&dir.path().join("b.csv")).unwrap()]]);
    fs::write(dir.path().join(JOURNAL), journal.to_string()).unwrap();
    fs::remove_file(dir.path().join(SUMMARY)).unwrap();
    write_set(dir.path(), &["a.csv"]);
    assert_eq!(names_in(dir.path()), ["a.csv", SUMMARY]);
}

#[test]
fn a_move_that_fails_halfway_is_undone() {
    let dir = tempfile::tempdir().unwrap();
    write_set(dir.path(), &["a.csv", "b.csv", "stale.csv"]);
    let (mut folder, checksums) = staged(dir.path(), &["a.csv", "b.csv"], "new");
    fs::remove_file(folder.stage.path_of("b.csv")).unwrap();
    assert!(folder.commit(&checksums).unwrap_err().to_string().contains("b.csv"));
    assert_eq!(fs::read_to_string(folder.stage.path_of("a.csv")).unwrap(), "new");
    drop(folder);
    assert_eq!(names_in(dir.path()), ["a.csv", "b.csv", "stale.csv", SUMMARY]);
    assert_eq!(ledger::Ledger::read(dir.path()).unchanged.len(), 4);
    assert_eq!(fs::read_to_string(dir.path().join("a.csv")).unwrap(), "earlier");
}

#[test]
fn a_summary_cannot_have_files_outside_its_folder_removed() {
    let dir = tempfile::tempdir().unwrap();
    let (outside, path) = (dir.path().join("mine.csv"), dir.path().join("out"));
    fs::write(&outside, "mine").unwrap();
    fs::create_dir(&path).unwrap();
    let listing = json!({ "generator": "ufosim", "files": ["../mine.csv", outside, SUMMARY] });
    fs::write(path.join(SUMMARY), listing.to_string()).unwrap();
    write_set(&path, &["a.csv"]);
    assert!(outside.exists());
}

#[test]
fn a_second_writer_waits_for_the_first_and_goes_on_when_that_gives_up_its_new_folder() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("new");
    let mut first = open(&path, &[]).ok();
    assert_eq!(open(&path, &[]).err().unwrap().kind(), crate::ErrorKind::Interrupted);
    let second = Folder::open(&path, Claim::default(), || {
        first = None;
        true
    });
    second.unwrap().add("a.csv", "").unwrap();
}
