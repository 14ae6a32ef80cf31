//! Scenario files: how they layer, what they can add, and that they keep their meaning.

mod bad_input;
mod edits;
mod layers;

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, number};

const UNDER_WAY: &str = "[start]
day = 70
interest = 95
credits = 500000
interests = { recon = 30, harvest = 60 }
nations.asia.happiness = 0.35
missions = [{ category = 'harvest', stage = 'working', birth_interest = 90, ufo = 'harvester', at = [30, 100], days_left = 2 }]";

/// The final value of `key` under `flags`.
fn value(sandbox: &Sandbox, flags: &str, key: &str) -> Value {
    let shown = sandbox.json(&format!("scenario show {flags} --key {key}"));
    shown.pointer(&format!("/{}", key.replace('.', "/"))).unwrap().clone()
}

#[track_caller]
fn assert_play_alike(sandbox: &Sandbox, first: &str, second: &str) {
    sandbox.run(&format!("run {first} --out first"));
    sandbox.run(&format!("run {second} --out second"));
    for file in ["monthly.csv", "runs.csv"] {
        let [a, b] = ["first", "second"].map(|folder| sandbox.read(&format!("{folder}/{file}")));
        assert!(a == b, "{file} of `{first}` and `{second}` differ");
    }
}

fn presets(sandbox: &Sandbox, kind: &str) -> Vec<String> {
    let list = sandbox.json("scenario list");
    list[kind].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap().into()).collect()
}

#[test]
fn the_fixed_presets_are_listed() {
    let sandbox = Sandbox::new();
    let scenarios = "standard ufoai-2.5 ufoai-2.6-dev ufoai-2.4 ufoai-2.4-dev proposal-2007 plateau";
    assert_eq!(presets(&sandbox, "scenarios").join(" "), scenarios);
    assert_eq!(
        presets(&sandbox, "players").join(" "),
        "novice average expert playtest-2012 idle watcher gunner trooper perfect pilot commander"
    );
}

#[test]
fn a_runs_scenario_file_gives_the_same_results() {
    let sandbox = Sandbox::new();
    sandbox.write("under-way.toml", UNDER_WAY);
    let changed = [
        "ufoai-2.5 --difficulty veryhard --seed 9223372036854775807",
        "--player gunner --months 5",
        "--set spawn.empty_chance=0.123456789 --set player.ground.respond=0.2 --set 'remove=[\"ufos.fighter\"]'",
        "under-way.toml",
    ];
    for flags in presets(&sandbox, "scenarios").into_iter().chain(changed.map(String::from)) {
        assert_play_alike(&sandbox, &format!("{flags} --runs 4"), "first/scenario.toml");
        assert_eq!(sandbox.read("first/scenario.toml"), sandbox.read("second/scenario.toml"));
    }
}

#[test]
fn a_shown_scenario_loads_again_with_its_other_levels() {
    let sandbox = Sandbox::new();
    for flags in ["standard", "ufoai-2.5 --difficulty hard"] {
        let shown = sandbox.run(&format!("scenario show {flags}"));
        sandbox.write("shown.toml", &shown);
        assert_eq!(sandbox.run("scenario show shown.toml"), shown);
    }
    assert_play_alike(
        &sandbox,
        "shown.toml --difficulty easy --runs 4",
        "ufoai-2.5 --difficulty easy --runs 4",
    );
}

/// Never rewrite the fixture: it stands for the files that users have kept.
#[test]
fn a_full_file_of_format_1_keeps_opening() {
    let sandbox = Sandbox::new();
    sandbox.write("kept.toml", include_str!("../../data/format-1.toml"));
    let summary = sandbox.json("run kept.toml");
    assert_eq!((&summary["runs"], &summary["difficulty"]), (&json!(4), &json!("hard")));
    // 95 on day 70, and a point every 22 hours until day 120.
    assert_eq!(
        (&summary["monthly"][0]["month"], &summary["monthly"][0]["interest"]),
        (&json!(4), &json!(149.0))
    );
    assert!(summary["totals"]["ufos"]["mean"].as_f64().unwrap() > 0.0);
}

#[test]
fn a_new_scenario_changes_nothing_even_with_its_comments_switched_on() {
    let sandbox = Sandbox::new();
    sandbox.run("scenario new mods/mine.toml --extends ufoai-2.5");
    let text = sandbox.read("mods/mine.toml");
    let edited = text.replace("# spawn.", "spawn.").replace("# interest.", "interest.");
    assert_ne!(edited, text);
    sandbox.write("mods/mine.toml", edited);
    assert_play_alike(&sandbox, "mods/mine --runs 4", "ufoai-2.5 --runs 4");
    sandbox.refuses("scenario new mods/mine.toml", &["already exists"]);
    sandbox.refuses("scenario new plateau", &["--extends plateau"]);
}

#[test]
fn the_schema_gives_editors_each_keys_range() {
    let schema = Sandbox::new().json("scenario schema");
    let chance = &schema["properties"]["spawn"]["properties"]["empty_chance"];
    assert_eq!((&chance["type"], chance["maximum"].as_f64()), (&json!("number"), Some(1.0)));
    assert_eq!(schema["additionalProperties"], false);
}

#[test]
fn toml_alone_adds_a_ufo_type_a_nation_and_a_category() {
    let sandbox = Sandbox::new();
    let text = "ufos.ripper = { unlock = 0, speed = 12, crew = 9, price = 30000 }
        nations.north = { funding = 90000, regions = [[[40, -180], [90, 180]]] }
        [categories.abduction]
        kind = 'harvest'
        initial_share = 1
        work_days = [2, 3]
        team = 'raiders'
        events = [{ threshold = 0, ufo = 'ripper' }]";
    sandbox.write("mod.toml", text);
    let said = sandbox.warnings("run mod.toml --player idle --runs 10 --months 2 --quiet --out out");
    assert!(!said.contains("ripper") && !said.contains("north"), "{said}");
    let month = &sandbox.csv("out/curves.csv")[0];
    assert!(number(month, "missions_abduction") > 0.0 && number(month, "ufos_ripper") > 0.0);
    assert!(number(month, "happiness_north") < 0.5);
}

#[test]
fn a_player_is_a_file_that_can_be_copied_and_changed() {
    let sandbox = Sandbox::new();
    sandbox.write("copy.toml", sandbox.run("scenario show --player expert --player-file"));
    assert_play_alike(&sandbox, "--player copy.toml --runs 4", "--player expert --runs 4");
    sandbox.write("pacifist.toml", "extends = 'copy.toml'\nair.reach = 0");
    let summary = sandbox.json("run --player pacifist.toml --runs 4 --months 3");
    assert_eq!(summary["player"], "pacifist");
    assert_eq!(summary["totals"]["ufos_shot_down"]["max"], 0.0);
    assert!(summary["totals"]["ufos_detected"]["max"].as_f64().unwrap() > 0.0);
}

#[test]
fn files_as_windows_saves_them_read_like_clean_ones() {
    let sandbox = Sandbox::new();
    let sites = "lat_south,lon_west,nation,recon,harvest,subversion,xvi,terror,alien_base\n40,10,europe,0.5,1,1,1,1,1\n";
    sandbox.write("sites.csv", sites);
    sandbox.write("clean.toml", "spawn.cycle_days = 5\nsites.density = 'sites.csv'\n");
    let sheet = sites.replace(',', ";").replace('.', ",").replace('\n', "\r\n");
    sandbox.write("data/sites.csv", format!("\u{feff}My sites;;\r\n;;\r\n{sheet}"));
    let text = "\u{feff}spawn.cycle_days = 5\r\nsites.density = 'data\\sites.csv'\r\n";
    sandbox.write("saved.toml", Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
    assert_play_alike(&sandbox, "clean.toml --runs 3 --months 3", "saved.toml --runs 3 --months 3");
    assert_play_alike(&sandbox, "saved.toml --runs 3 --months 3", "first/scenario.toml");
}
