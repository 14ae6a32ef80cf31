use proptest::prelude::*;

use super::*;
use crate::error::Result;
use crate::game::Version;
use crate::game::testing::{damaged, seeded};
use crate::game::warnings::Warnings;

fn read(bytes: impl Into<Vec<u8>>, version: Version) -> Result<(Parsed, Vec<String>)> {
    let mut warnings = Warnings::default();
    let parsed =
        parse(&Rc::new(Script::new("a.ufo", "a.ufo", bytes.into())), &version.into(), &mut warnings)?;
    Ok((
        parsed,
        warnings.gravest_first().into_iter().map(|w| format!("{}; {}", w.message, w.advice)).collect(),
    ))
}

fn edited(text: &str, path: &str, value: &str) -> String {
    let block = &read(text, Version::V25).unwrap().0.blocks[0];
    let mut edits = Edits::default();
    edits.set(&block.script, &block.body, path, value);
    String::from_utf8(edits.apply(&block.script)).unwrap()
}

#[test]
fn other_kinds_are_skipped_and_the_last_of_a_repeated_key_wins() {
    let text = r#"version "2.5" tip "nation x" music t { a { "}" ( } }
        nation "n" { funding 1 funding 500; name "_Nile" pos "-12.5 41.9" }"#;
    let (parsed, warnings) = read(text, Version::V25).unwrap();
    let nation = &parsed.blocks[0];
    assert_eq!((parsed.version.as_deref(), parsed.skipped, parsed.blocks.len()), (Some("2.5"), 1, 1));
    assert_eq!((nation.title(), nation.body.number("funding")), ("Nile", Some(500.0)));
    assert_eq!((nation.body.numbers("pos"), warnings.len()), (&[-12.5, 41.9][..], 0));
}

#[test]
fn an_unknown_key_is_skipped_with_its_whole_value_and_warned_of() {
    let text = "nation n {\nfundng 3\nflag { funding 4 }\nallies ( a b )\nsoldiers 2 }";
    let (parsed, warnings) = read(text, Version::V25).unwrap();
    assert_eq!(parsed.blocks[0].body.fields.len(), 1);
    assert_eq!(warnings[0], "a.ufo:2: unknown key `fundng`; did you mean `funding`?");
    assert_eq!(warnings.len(), 3);
}

#[test]
fn an_unknown_key_with_no_value_hides_the_next_in_a_campaign_and_not_in_a_nation() {
    let (parsed, warnings) =
        read("nation n { playable funding 7 } campaign c { secret credits 7 }", Version::V25).unwrap();
    assert_eq!(
        [parsed.blocks[0].body.number("funding"), parsed.blocks[1].body.number("credits")],
        [Some(7.0), None]
    );
    assert!(warnings[0].contains("the game skips `credits`"), "{warnings:?}");
}

#[test]
fn a_version_knows_only_its_own_keys() {
    let text = "campaign c { maxmissions 9 salary { admin_pilot 1 } } aircraft a { missiontypes ( xvi recon ) price 5 }";
    let known = |version| {
        let blocks = read(text, version).unwrap().0.blocks;
        ["maxmissions", "salary.admin_pilot", "missiontypes", "price"]
            .map(|key| blocks.iter().any(|it| it.body.field(key).is_some()))
    };
    assert_eq!(
        [Version::V25, Version::Dev].map(known),
        [[false, true, false, true], [true, false, true, true]]
    );
}

#[test]
fn a_ninth_group_ends_its_block_and_only_some_lists_add_up() {
    let groups = "teaminterest { }".repeat(9);
    let text = format!(
        "alienteam t {{ category (a) category (b) equipment (a) equipment (b) {groups} category (c) }} city c {{ }}"
    );
    let (parsed, warnings) = read(text, Version::V25).unwrap();
    let body = &parsed.blocks[0].body;
    assert_eq!(["category", "equipment"].map(|key| String::from_iter(body.list(key))), ["ab", "b"]);
    assert_eq!((body.bodies("teaminterest").count(), parsed.blocks.len(), warnings.len()), (8, 2, 1));
}

#[test]
fn a_flood_of_one_warning_is_one_line_below_the_graver_ones() {
    let text = "city c { size 3 }".repeat(200) + "nation n { funding 0.9 }";
    let warnings = read(text, Version::V25).unwrap().1;
    assert!(
        warnings.len() == 2 && warnings[0].contains("read as 0") && warnings[1].contains("199 more"),
        "{warnings:?}"
    );
}

#[test]
fn a_name_is_read_in_the_encoding_of_its_script() {
    let text = encoding_rs::WINDOWS_1251.encode("nation n { name \"_Российская Федерация\" }").0;
    assert_eq!(read(text, Version::V25).unwrap().0.blocks[0].title(), "Российская Федерация");
}

#[test]
fn a_stray_word_that_hides_a_block_is_warned_of() {
    let (parsed, warnings) = read("music m ( a b )\nTODO\nnation n { }", Version::V25).unwrap();
    assert_eq!((parsed.blocks.len(), warnings.len()), (0, 1));
    assert!(warnings[0].starts_with("a.ufo:2: `TODO` takes `nation` for its id"));
}

#[test]
fn a_number_that_the_game_reads_only_in_part_is_warned_of() {
    for (field, version) in
        [("funding 0.9", Version::V25), ("happiness 0,5", Version::V25), ("happiness 0,5", Version::V24)]
    {
        let warnings = read(format!("nation n {{ {field} }}"), version).unwrap().1;
        assert!(warnings[0].contains("is read as 0,"), "{warnings:?}");
    }
}

#[test]
fn the_lists_and_bare_names_of_2_4_are_read() {
    let text =
        "alienteam a { category { recon xvi } team { mininterest 5 taman maxinterest 9 ortnok shevaar } }
        equipment e { item rifle 085 pistol 3 mininterest 7 }";
    let (parsed, warnings) = read(text, Version::V24).unwrap();
    let [team, equipment] = &parsed.blocks[..] else { panic!("{parsed:?}") };
    assert_eq!(team.body.list("category").collect::<Vec<_>>(), ["recon", "xvi"]);
    assert_eq!(
        [team.body.number("team.maxinterest"), equipment.body.number("mininterest")],
        [Some(9.0), Some(7.0)]
    );
    assert!(warnings.is_empty());
}

#[test]
fn a_fault_is_reported_with_its_file_and_line() {
    for (text, expected) in [
        ("\nnation n {\nfunding 1", "a.ufo:2: this body is never closed"),
        ("music t\n{ {\n}", "a.ufo:2: this body is never closed"),
        ("mapdef m {\nufos ( a\n}", "a.ufo:2: this list is never closed"),
        ("nation n {\n\nfunding lots }", "a.ufo:3: `funding` needs a whole number"),
        ("nation n {\nfunding }", "a.ufo:2: `funding` needs"),
        ("\u{feff}\r\ncity c { pos 12 }", "a.ufo:2: `pos` needs numbers"),
        ("alienteam t { teaminterest {\nmost 3 } }", "a.ufo:2: the game stops on the unknown key `most`"),
        ("n\0a\0", "a.ufo: is saved as UTF-16"),
    ] {
        let said = read(text, Version::V25).unwrap_err().to_string();
        assert!(said.starts_with(expected), "{said}");
    }
}

#[test]
fn an_edit_keeps_comments_quotes_indents_and_line_ends() {
    let text = "campaign c {\r\n  credits\t\"5\" // few\r\n  salary { }\r\n}";
    assert_eq!(edited(text, "credits", "70"), text.replace('5', "70"));
    assert_eq!(edited(text, "pilots", "2"), text.replace("\n}", "\n  pilots\t2\r\n}"));
    assert_eq!(edited(text, "salary.pilot_base", "9"), text.replace("{ }", "{  pilot_base 9 }"));
    assert_eq!(edited("aircraft a {}", "param.speed", "9"), "aircraft a { param { speed 9 } }");
}

const SAMPLE: &[u8] = include_bytes!("../../../tests/data/game/v25/base/ufos/campaign.ufo");

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn layout_never_changes_a_value_and_an_edit_is_read_back(
        gaps in prop::collection::vec("[ \t\n]{1,3}| // [ -~]{0,9}\r?\n| /\\*[a-z{}\"\n]{0,9}\\*/ ", 9),
        (old, new) in any::<(i32, i32)>(),
        key in prop::sample::select(vec!["credits", "pilots", "salary.pilot_base"]),
    ) {
        let tokens = ["campaign", "c", "{", "credits", &old.to_string(), "salary", "{", "}", "}"];
        let text: String = tokens.iter().zip(&gaps).map(|(token, gap)| format!("{token}{gap}")).collect();
        let value = |text: &str, key| read(text, Version::V25).unwrap().0.blocks[0].body.number(key);
        prop_assert_eq!(value(&text, "credits"), Some(old.into()));
        prop_assert_eq!(value(&edited(&text, key, &new.to_string()), key), Some(new.into()));
    }

    #[test]
    fn a_damaged_script_is_read_or_refused_by_name(bytes in damaged(SAMPLE)) {
        for version in [Version::V24, Version::V25] {
            if let Err(error) = read(bytes.clone(), version) {
                prop_assert!(error.to_string().starts_with("a.ufo:"));
            }
        }
    }
}
