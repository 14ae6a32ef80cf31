use super::{assert_holds, assert_says, played, with_game};

#[test]
fn export_then_import_gives_back_the_changed_values() {
    let sandbox = with_game("v25");
    sandbox.run("import --game game --to game.toml");
    let changes = "ufos.scout = { speed = 9, unlock = 15 }
        nations.asia = { name = 'Far \"East\"', funding = 1234, pilots = 2 }
        aliens.teams.scouts = [[0, 1, 2], [40, 3, 3], [100, 5, 7], [500, 9, 12]]
        xvi.start_interest = 99
        calendar = { year = 2100, day = 5 }
        staff.pilots.pay = 77
        radar.tower.track = 21\n";
    sandbox.write(
        "mine.toml",
        format!("extends = 'game.toml'\n{changes}difficulties.brutal.interest.hours_per_point = 23"),
    );
    assert_eq!(
        sandbox.json("export mine.toml --game game --out mod")["inexpressible"],
        serde_json::json!([])
    );
    assert_holds(
        &played(&sandbox, "--game game --mod mod"),
        &format!("{changes}interest.hours_per_point = 24"),
    );
    assert_holds(
        &played(&sandbox, "--game game --mod mod --campaign brutal"),
        "interest.hours_per_point = 23",
    );
}

#[test]
fn only_the_value_changes_in_a_script_and_only_changed_scripts_are_written() {
    let sandbox = with_game("v25");
    let script =
        [b"// caf\xe9\r\n", sandbox.read("game/base/ufos/campaign.ufo").replace('\n', "\r\n").as_bytes()]
            .concat();
    sandbox.write("game/base/ufos/campaign.ufo", &script);
    sandbox.run("import --game game --to game.toml");
    sandbox.run("export game.toml --game game --campaign main --set loss.min_happiness=0.35 --out mod");
    let written = std::fs::read(sandbox.path("mod/ufos/campaign.ufo")).unwrap();
    let differing: Vec<_> = script.iter().zip(&written).filter(|(old, new)| old != new).collect();
    assert_eq!((written.len(), differing), (script.len(), vec![(&b'2', &b'3')]));
    assert_eq!(sandbox.path("mod/ufos").read_dir().unwrap().count(), 1);
}

#[test]
fn constants_and_what_the_game_cannot_express_are_listed() {
    let sandbox = with_game("v24");
    sandbox.run("import --game game --to game.toml");
    let settings = "--set spawn.cycle_days=9 --set spawn.max_ufos=5 --set interest.hours_per_point=40 \
        --set quirks.integer_slot_curve=false --set ufos.scout.speed=2.5";
    let said = sandbox.run(&format!("export game.toml --game game {settings} --out mod"));
    assert_says(
        &said,
        &[
            "rules.h:3 DELAY_BETWEEN_MISSION_SPAWNING 6 9",
            "cp_radar.h MAX_UFOONGEOSCAPE 8 5",
            "HOURS_PER_ONE_INTEREST 20 42",
            "still differ in 2 settings",
            "quirks.integer_slot_curve false true",
            "ufos.scout.speed 2.5 3",
        ],
    );
}

#[test]
fn mission_types_and_a_removed_nation_are_exported_to_2_6() {
    let sandbox = with_game("dev");
    sandbox.run("import --game game --to game.toml");
    sandbox.write(
        "mine.toml",
        "extends = 'game.toml'\nremove = ['nations.south']\nufos.dart.flies = ['terror']",
    );
    sandbox.run("export mine.toml --game game --out mod");
    assert_says(&sandbox.read("mod/ufos/all.ufo"), &["missiontypes ( interceptbombing terror )"]);
    assert_eq!(played(&sandbox, "--game game --mod mod")["nations"].get("south"), None);
}

#[test]
fn a_new_export_carries_the_mod_it_builds_on_and_clears_the_last() {
    let sandbox = with_game("v25");
    sandbox.write("old/ufos/extra.ufo", "tip \"hello\"");
    sandbox.run("import --game game --to game.toml");
    sandbox.run("export game.toml --game game --set ufos.scout.speed=9 --out mod");
    sandbox.run("export game.toml --game game --mod old --set budget.credits=9 --out mod");
    let exists =
        ["aliens", "campaign", "extra"].map(|name| sandbox.path(format!("mod/ufos/{name}.ufo")).exists());
    assert_eq!(exists, [false, true, true]);
    for name in ["config.cfg", "save/campaign/slot0.savx", ".DS_Store"] {
        sandbox.write(&format!("mod/{name}"), "the player's");
    }
    sandbox.run("export game.toml --game game --set budget.credits=8 --out mod");
    assert_eq!(sandbox.read("mod/save/campaign/slot0.savx"), "the player's");
    sandbox.write("mod/ufos/campaign.ufo", "// edited");
    sandbox.refuses("export game.toml --game game --out mod", &["would replace your file", "campaign.ufo"]);
}

#[test]
fn the_users_own_files_stay_out_of_a_mod_and_are_named_elsewhere() {
    let sandbox = with_game("v25");
    let own = sandbox.read("game/base/ufos/aliens.ufo").replace("speed 6", "speed 9 /* private */");
    sandbox.write("own/base/ufos/aliens.ufo", own);
    assert_says(
        &sandbox.warnings("import --game game --user-dir own --to a.toml"),
        &["your own files", "ufos/aliens.ufo"],
    );
    sandbox.run("export a.toml --game game --user-dir own --out mod");
    assert_eq!(
        sandbox.read("mod/ufos/aliens.ufo"),
        sandbox.read("game/base/ufos/aliens.ufo").replace("speed 6", "speed 9")
    );
    assert_says(
        &sandbox.read("mod/CHANGES.md"),
        &["| aircraft craft_ufo_scout: param.speed | 6 | 9 |", "ufoai +set"],
    );
}

#[test]
fn what_the_game_would_die_on_is_refused() {
    let sandbox = with_game("v25");
    sandbox.write("mine.toml", "");
    for (setting, phrase) in [
        ("interest.initial=400", "would die"),
        ("interest.final=60", "level `brutal`"),
        ("aliens.teams.scouts=[[0,1,1],[0,2,2],[0,3,3],[0,4,4],[0,5,5]]", "at most 4"),
    ] {
        sandbox.refuses(&format!("export mine.toml --game game --set {setting} --out mod"), &[phrase]);
    }
}

#[test]
fn the_constants_of_a_checkout_come_as_a_patch() {
    let sandbox = with_game("dev");
    sandbox.write("mine.toml", "happiness.subversion = -1");
    sandbox.run("export mine.toml --game game --out mod");
    let patch = sandbox.read("mod/constants.patch");
    let lines = [
        "+++ b/src/client/cgame/campaign/missions/rules.cpp",
        "@@ -1,4 +1,4 @@",
        "-static const float HAPPINESS_SUBVERSION_LOSS = -0.1f;",
        "+static const float HAPPINESS_SUBVERSION_LOSS = -1.0f;",
    ];
    assert!(lines.iter().all(|line| patch.lines().any(|it| it == *line)), "{patch}");
}

#[test]
fn exporting_a_tuned_game_changes_only_what_was_tuned() {
    let sandbox = with_game("v25");
    let goal = "--goal 'total(ufos, 1..1) >= 0' --months 1 --runs 20";
    sandbox.run(&format!("tune --game game --vary ufos.scout.speed=10..12 {goal} --out tuned"));
    let export = sandbox.json("export tuned/tuned.toml --game game");
    assert!(
        export["script_changes"].as_array().unwrap().iter().all(|change| change["key"] == "param.speed"),
        "{export}"
    );
    assert_holds(&export, "levels = ['standard', 'brutal']\nconstants = []");
}

#[test]
fn export_never_writes_into_the_game() {
    let sandbox = with_game("v25");
    for flags in ["game --out game/mods/x", "game --out new/../game/x", "game/base --out game/x"] {
        sandbox.refuses(&format!("export ufoai-2.5 --game {flags}"), &["never writes to a game"]);
    }
    assert_eq!(sandbox.path("game").read_dir().unwrap().count(), 1);
}

#[test]
fn whoever_wanted_csv_is_sent_to_run() {
    let sandbox = with_game("v25");
    for arguments in
        ["", "standard", "standard --csv", "standard --format csv", "standard --game game --out a.csv"]
    {
        sandbox.refuses(&format!("export {arguments}"), &["run SCENARIO --out"]);
    }
    assert_says(&sandbox.run("export --help"), &["run --out"]);
}
