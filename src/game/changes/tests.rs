use std::path::Path;

use crate::game::{Game, GamePaths};

/// The changes that replacing texts in a made-up game makes, each in a line with the keys that it moves.
fn changes(version: &str, replacements: &[(&str, &str)]) -> Vec<String> {
    let (old, new) = (
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/game").join(version),
        tempfile::tempdir().unwrap(),
    );
    for path in crate::game::files::folder::files_under(&old, &["ufo", "h", "cpp"]) {
        let text = std::fs::read_to_string(&path).unwrap();
        let copy = new.path().join(path.strip_prefix(&old).unwrap());
        std::fs::create_dir_all(copy.parent().unwrap()).unwrap();
        std::fs::write(copy, replacements.iter().fold(text, |text, (from, to)| text.replacen(from, to, 1)))
            .unwrap();
    }
    let [old, new] = [&old, new.path()].map(|game| {
        Game::load(&GamePaths { game: game.into(), is_as_shipped: true, ..GamePaths::default() }).unwrap()
    });
    let lines = new.changes_from(&old).unwrap().into_iter().map(|it| {
        let moves =
            Vec::from_iter(it.moves.iter().filter(|(level, _)| level != "brutal").map(|(_, key)| key));
        assert_eq!(it.modelled, !moves.is_empty());
        format!(
            "{}:{} {} {} {} {moves:?}",
            it.file.rsplit('/').next().unwrap(),
            it.line,
            it.key,
            it.from,
            it.to
        )
    });
    lines.collect()
}

#[test]
fn each_changed_value_has_its_place_and_the_keys_that_it_moves() {
    let replacements = [
        ("0.25\t// kind", "0.3 // harsh"),
        ("uforeductionrate .7", ""),
        ("debt_interest 0.01", "debt_interest 0.010"),
        ("city one", "music tune { volume 3 }\ncity one"),
        ("Test Scout", "Lookout"),
    ];
    assert_eq!(
        changes("v25", &replacements),
        [
            r#"aliens.ufo:3 aircraft craft_ufo_scout: name "_Test Scout" "_Lookout" []"#,
            r#"campaign.ufo:12 campaign main: minhappiness 0.25 0.3 ["loss.min_happiness"]"#,
            r#"campaign.ufo:18 campaign main: uforeductionrate 0.7 null ["spawn.empty_chance"]"#,
            r#"world.ufo:4 music tune null "present" []"#,
        ]
    );
}

#[test]
fn a_constant_is_modelled_and_other_code_is_not() {
    assert_eq!(
        changes(
            "dev",
            &[("INTEREST 500", "INTEREST 600 // later"), ("extern const", "void more();\nextern const")]
        ),
        [
            r#"rules.h:2 FINAL_OVERALL_INTEREST 500 600 ["interest.final"]"#,
            r#"rules.h:5 the code "extern const float RADAR_BASERANGE;" "void more();" []"#,
        ]
    );
}
