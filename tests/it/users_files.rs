//! The user's work is never replaced unasked, and their name never gets into a file for sharing.

use std::time::{Duration, SystemTime};

use crate::sandbox::Sandbox;

const QUICK: &str = "--runs 3 --months 2";
const FOREVER: &str = "--runs 1000000000";

#[test]
fn any_file_that_was_edited_is_named_before_play_and_force_replaces_it() {
    let sandbox = Sandbox::new();
    let timeline = format!("timeline {QUICK} --out out");
    sandbox.run(&timeline);
    let before = sandbox.files("out");
    for name in ["timeline.csv", "report.html", "summary.json"] {
        let path = format!("out/{name}");
        sandbox.write(&path, sandbox.read(&path) + "\n");
        sandbox.refuses(&format!("timeline {FOREVER} --out out"), &[name, "has changed", "--force"]);
        sandbox.refuses(&format!("zones {FOREVER} --out out"), &[name]);
        sandbox.run(&format!("{timeline} --force"));
        sandbox.run(&timeline);
        assert!(sandbox.files("out") == before);
    }
}

#[test]
fn a_file_of_the_users_own_is_in_the_way_only_if_it_has_a_results_name() {
    let sandbox = Sandbox::new();
    sandbox.write("out/timeline.csv", "mine");
    sandbox.refuses(&format!("timeline {FOREVER} --out out"), &["timeline.csv", "did not write it"]);
    sandbox.run(&format!("trace {QUICK} --out out"));
    sandbox.write("out/trace.csv", "now mine");
    sandbox.run(&format!("zones {QUICK} --out out --force"));
    assert_eq!([sandbox.read("out/timeline.csv"), sandbox.read("out/trace.csv")], ["mine", "now mine"]);
}

#[test]
fn with_no_folder_named_the_results_go_round_an_edited_file() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("zones {QUICK}"));
    sandbox.write("output/zones-standard/themes.csv", "mine");
    assert!(sandbox.warnings(&format!("zones {QUICK}")).contains("themes.csv"));
    assert_eq!(sandbox.read("output/zones-standard/themes.csv"), "mine");
    assert!(sandbox.path("output/zones-standard-2/themes.csv").exists());
}

#[test]
fn a_folder_from_before_checksums_is_replaced_unless_a_file_was_saved_later() {
    let sandbox = Sandbox::new();
    for folder in ["plain", "edited"] {
        sandbox.write(&format!("{folder}/monthly.csv"), "month");
        let summary = r#"{"generator": "ufosim", "files": ["monthly.csv", "summary.json"]}"#;
        sandbox.write(&format!("{folder}/summary.json"), summary);
    }
    let edited = std::fs::File::options().write(true).open(sandbox.path("edited/monthly.csv")).unwrap();
    edited.set_modified(SystemTime::now() + Duration::from_secs(5)).unwrap();
    sandbox.refuses(&format!("trace {QUICK} --out edited"), &["monthly.csv", "has changed"]);
    sandbox.run(&format!("trace {QUICK} --out plain"));
    assert!(!sandbox.path("plain/monthly.csv").exists());
}

#[test]
fn no_file_holds_the_folders_of_an_input() {
    let sandbox = Sandbox::new();
    sandbox.write("jo-ann smith/mine.toml", "loss.enabled = false\nloss.min_happiness = 0.2");
    sandbox.write("jo-ann smith/me.toml", "name = 'me'");
    let folder = sandbox.path("jo-ann smith").display().to_string();
    let inputs = format!("'{folder}/mine.toml' --player '{folder}/me.toml' {QUICK}");
    for command in ["timeline", "zones", "trace", "run"] {
        sandbox.run(&format!("{command} {inputs} --out out/{command}"));
    }
    sandbox.run(&format!("scenario new out/new.toml --extends '{folder}/mine.toml'"));
    let root = sandbox.path("").display().to_string();
    for (name, bytes) in sandbox.files("out") {
        let text = String::from_utf8(bytes).unwrap();
        assert!(!text.contains(&root) && (name.ends_with("new.toml") || !text.contains("smith")), "{name:?}");
    }
    assert!(sandbox.read("out/zones/report.html").contains("mine.toml"));
}

#[test]
fn an_edited_script_or_import_is_in_the_way_and_neither_names_the_games_folder() {
    let (sandbox, game) = (Sandbox::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/game/v25"));
    let import = format!("import --game '{game}' --to game.toml");
    let export = format!("export game.toml --game '{game}' --set budget.credits=9 --out mod");
    for (command, file) in [(import, "game.toml"), (export, "mod/ufos/campaign.ufo")] {
        sandbox.run(&command);
        sandbox.run(&command);
        let written = sandbox.read(file);
        sandbox.write(file, written.clone() + "\n");
        sandbox.refuses(&command, &[file, "has changed"]);
        sandbox.run(&format!("{command} --force"));
        assert_eq!(sandbox.read(file), written);
    }
    for (name, bytes) in sandbox.files("") {
        assert!(!String::from_utf8_lossy(&bytes).contains(env!("CARGO_MANIFEST_DIR")), "{name:?}");
    }
}
