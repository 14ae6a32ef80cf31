use std::io::Write;
use std::path::PathBuf;

use super::*;

fn pack(path: &Path, entries: &[(&str, &str)]) {
    let mut zip = zip::ZipWriter::new(std::fs::File::create(path).unwrap());
    for (name, content) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

fn write(path: PathBuf, content: &str) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, content).unwrap();
}

/// Each file as `name=content`, and the warnings.
fn layered(path: &Path) -> Result<(Vec<String>, String)> {
    let (mut files, mut warnings) = (Files::default(), Warnings::default());
    files.add(Layer::read(path, Owner::Mod)?, &mut warnings);
    let read =
        files.iter().map(|(name, file)| Ok(format!("{name}={}", String::from_utf8_lossy(&file.read()?))));
    Ok((read.collect::<Result<_>>()?, format!("{:?}", warnings.gravest_first())))
}

#[test]
fn the_later_archive_wins_and_a_loose_file_beats_them_all() {
    let dir = tempfile::tempdir().unwrap();
    pack(&dir.path().join("0.pk3"), &[("ufos/a.ufo", "0"), ("ufos/b.ufo", "0"), ("ufos/c.ufo", "0")]);
    pack(&dir.path().join("1.zip"), &[("UFOS/B.ufo", "1"), ("ufos/c.ufo", "1"), ("ufos/ui/d.ufo", "1")]);
    write(dir.path().join("ufos/c.ufo"), "loose");
    write(dir.path().join("ufos/c.ufo.bak"), "old");
    let expected = ["ufos/a.ufo=0", "ufos/b.ufo=1", "ufos/c.ufo=loose"].map(String::from);
    assert_eq!(layered(dir.path()).unwrap(), (expected.into(), "[]".into()));
}

#[test]
fn loose_capitals_sort_first_and_packed_ones_do_not() {
    let dir = tempfile::tempdir().unwrap();
    pack(&dir.path().join("0.pk3"), &[("ufos/campaign.ufo", ""), ("ufos/Packed.ufo", "")]);
    write(dir.path().join("ufos/Tweaks.ufo"), "");
    assert_eq!(
        layered(dir.path()).unwrap().0,
        ["ufos/Tweaks.ufo=", "ufos/campaign.ufo=", "ufos/packed.ufo="]
    );
}

#[test]
fn a_packed_backup_is_read_and_backslashes_damage_and_wrong_endings_are_not() {
    let dir = tempfile::tempdir().unwrap();
    pack(&dir.path().join("0.pk3"), &[("ufos/a.ufo.bak", "0"), ("ufos\\b.ufo", "0")]);
    write(dir.path().join("1.pk3"), "PK and no more");
    write(dir.path().join("ufos/c.ufo.txt"), "");
    let (files, said) = layered(dir.path()).unwrap();
    assert_eq!(files, ["ufos/a.ufo.bak=0"]);
    for phrase in ["a.ufo.bak is read", "backslash", "1.pk3 is cut short", "rename it c.ufo"] {
        assert!(said.contains(phrase), "{phrase}: {said}");
    }
    assert!(!said.contains(dir.path().to_str().unwrap()), "{said}");
}

#[test]
#[cfg(target_os = "linux")]
fn letter_case_counts_in_loose_names() {
    let dir = tempfile::tempdir().unwrap();
    pack(&dir.path().join("0.pk3"), &[("ufos/a.ufo", "packed")]);
    pack(&dir.path().join("1.PK3"), &[("ufos/d.ufo", "")]);
    ["Ufos/b.ufo", "ufos/A.ufo", "ufos/c.UFO"]
        .into_iter()
        .for_each(|name| write(dir.path().join(name), "loose"));
    let (files, said) = layered(dir.path()).unwrap();
    assert_eq!(files, ["ufos/A.ufo=loose", "ufos/a.ufo=packed"]);
    assert!(said.contains("Ufos/ is not read") && said.contains("1.PK3 is not read"), "{said}");
}

#[test]
fn a_name_in_an_archive_cannot_lead_out_of_a_mod() {
    let dir = tempfile::tempdir().unwrap();
    let names = ["../ufos/a.ufo", "ufos/../a.ufo", "/ufos/a.ufo"];
    pack(&dir.path().join("0.pk3"), &names.map(|name| (name, "")));
    assert!(layered(dir.path()).unwrap().0.is_empty());
    assert!(names.iter().chain(&["ufos/c:a.ufo", "ufos/..\\a.ufo"]).all(|name| path_in_mod(name).is_err()));
    assert_eq!(path_in_mod("ufos/a.ufo").unwrap(), "ufos/a.ufo");
}

#[test]
fn an_oversized_entry_and_a_cut_archive_that_is_named_are_refused() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("0.pk3");
    pack(&path, &[("ufos/a.ufo", &" ".repeat(17 << 20))]);
    assert!(layered(&path).unwrap_err().to_string().contains("limit of 16 MiB"));
    std::fs::File::options().write(true).open(&path).unwrap().set_len(100).unwrap();
    assert!(layered(&path).unwrap_err().to_string().contains("cut short"));
}
