//! What the fuzz targets call: each reader on any bytes, with the promises that it must keep.

use std::rc::Rc;

use super::catalogue::Catalogue;
use super::constants::Constants;
use super::reading::teams;
use super::save::Save;
use super::script::outline::outline;
use super::script::{Edits, Script};
use super::warnings::Warnings;

/// Reads a script. If that works, a value written into it must be read back.
pub fn script(bytes: &[u8]) {
    let read = |bytes: Vec<u8>| {
        // Wording the warnings takes far longer than reading, so only some inputs get them.
        let mut warnings =
            if bytes.len().is_multiple_of(32) { Warnings::default() } else { Warnings::muted() };
        Catalogue::read(&[Rc::new(Script::new("ufos/a.ufo", "a.ufo", bytes))], None, &mut warnings)
    };
    let Ok(catalogue) = read(bytes.into()).map_err(|error| error.to_string()) else { return };
    let script = Script::new("ufos/a.ufo", "a.ufo", bytes.into());
    assert!(outline(&script, &catalogue.edition).iter().all(|entry| entry.span.end <= bytes.len()));
    for (category, _) in teams::categories() {
        let rows = teams::rows(&teams::groups_for(&catalogue, category));
        assert_eq!(rows, teams::normalised(&rows));
    }
    if let Some(craft) = catalogue.all("aircraft").find(|craft| craft.body.field("param.speed").is_some()) {
        let mut edits = Edits::default();
        edits.set(&craft.script, &craft.body, "param.speed", "77");
        let edited = read(edits.apply(&craft.script)).expect("an edit should keep a script readable");
        let speed = edited.get("aircraft", &craft.id).and_then(|craft| craft.body.number("param.speed"));
        assert_eq!(speed, Some(77.0));
    }
}

/// Scans a C source. Every value that it gives must be finite.
pub fn constants(bytes: &[u8]) {
    let mut constants = Constants::default();
    constants.scan("a.h", bytes.into());
    assert!(constants.names().filter_map(|name| constants.value(name)).all(f64::is_finite));
    constants.names().for_each(|name| _ = constants.check_is_settled(name));
    _ = (constants.members_of("salary"), constants.code_of("a.h"));
}

/// Reads the bytes as a savegame, and as the XML of one.
pub fn save(bytes: &[u8]) {
    let plain = [&[4][..], &[0; 179], bytes].concat();
    for save in [bytes, &plain].into_iter().filter_map(|bytes| Save::parse(bytes).ok()) {
        assert!(save.date.is_finite() && save.bases.iter().all(|base| base.at[1].abs() <= 180.0));
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use proptest::prelude::*;
    use proptest::test_runner::TestRunner;

    use crate::game::files::folder::files_under;
    use crate::game::testing::{damaged, seeded};

    /// `PROPTEST_CASES` sets how many damaged copies of each file are read.
    #[test]
    fn the_fuzz_targets_keep_their_promises_on_damaged_copies_of_their_corpus() {
        let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/game");
        let cases = std::env::var("PROPTEST_CASES").map_or(20, |cases| cases.parse().unwrap());
        type Target = fn(&[u8]);
        let targets: [(&[&str], Target); 3] =
            [(&["ufo"], super::script), (&["h", "cpp"], super::constants), (&["xml"], super::save)];
        for (extensions, target) in targets {
            for path in files_under(&corpus, extensions) {
                let sample = std::fs::read(&path).unwrap().leak();
                let mut runner = TestRunner::new(ProptestConfig { cases, ..seeded() });
                let read = |bytes: Vec<u8>| {
                    target(&bytes);
                    Ok(())
                };
                runner
                    .run(&damaged(sample), read)
                    .unwrap_or_else(|failure| panic!("{}: {failure}", path.display()));
            }
        }
    }
}
