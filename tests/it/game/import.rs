use std::io::Write;

use super::{assert_holds, assert_says, played, said_by, with_game};
use crate::sandbox::Sandbox;

#[test]
fn scripts_of_2_5_give_levels_nations_ufos_teams_and_prices() {
    let sandbox = with_game("v25");
    let said = said_by(&sandbox, "import --game game --to a.toml");
    assert_says(&said, &["Read", "4 scripts", "Ignored", "no mission uses: barge", "Assumed", "stock map"]);
    let scenario = played(&sandbox, "a.toml");
    assert_holds(
        &scenario,
        "spawn = { empty_chance = 0.7, cycle_days = 12 }
        loss = { min_happiness = 0.25, max_debt = 150000 }
        budget = { credits = 900000, overhead = 500 }
        staff.soldiers = { initial = 12, pay = 1100, overhead = 50 }
        research.rate = 0.8
        nations.asia = { name = 'East', funding = 200000, workers = 0 }
        ufos.harvester = { unlock = 65, speed = 11, crew = 9, price = 15000 }
        categories.terror.team = 'scouts'
        aliens.teams.scouts = [[0, 2, 3], [100, 5, 7]]
        xvi.start_interest = 180
        milestones = { green.interest = 100, kit2.interest = 140, rs_landing_event.interest = 333 }
        economy = { first_base = ['power', 'radar'], base_upkeep = 10000 }
        buildings = { lab = { cost = 4000, capacity = 8 }, radartower.cost = 7000 }
        radar.tower = { detect = 9, track = 15 }",
    );
    assert_eq!(
        [&scenario["nations"], &scenario["ufos"]].map(|table| table.as_object().unwrap().len()),
        [2, 2]
    );
    assert_holds(
        &played(&sandbox, "a.toml --difficulty brutal"),
        "interest = { initial = 60, hours_per_point = 20 }
        calendar = { year = 2090, day = 0 }
        spawn.empty_chance = 0.75
        xvi.start_missions.building = 3
        economy.base_upkeep = 15000",
    );
    sandbox.refuses("run a.toml --difficulty hard", &["unknown difficulty"]);
}

#[test]
fn a_checkout_of_2_4_gives_its_constants_and_that_versions_defaults() {
    let sandbox = with_game("v24");
    assert_eq!(sandbox.json("import --game game --to a.toml")["extends"], "ufoai-2.4");
    assert_says(
        &sandbox.read("a.toml"),
        &["spawn.cycle_days = 6 # DELAY_BETWEEN_MISSION_SPAWNING in rules.h:3"],
    );
    assert_holds(
        &played(&sandbox, "a.toml"),
        "interest = { initial = 25, hours_per_point = 18, final = 1000 }
        spawn = { min_slots = 5, max_slots = 30, empty_chance = 0.6 }
        staff = { soldiers.pay = 1700, pilots.pay = 3000 }
        xvi.start_interest = 350
        radar.tower.detect = 11",
    );
}

#[test]
fn a_checkout_of_2_6_gives_slots_mission_types_and_new_ufos() {
    let sandbox = with_game("dev");
    let said = said_by(&sandbox, "import --game game --to a.toml");
    assert_says(&said, &["rules.h:4: MAX_CREDITS cannot be worked out", "DETECTION_INTERVAL"]);
    assert_holds(
        &played(&sandbox, "a.toml"),
        "difficulty = 'quick'
        interest = { final = 500, hours_per_point = 26 }
        spawn = { min_slots = 3, max_slots = 9, max_ufos = 12 }
        budget = { overhead = 0, max_credits = 10000000 }
        happiness.subversion = -0.1
        radar.base = { detect = 30, track = 34 }
        ufos.dart = { unlock = 40, flies = ['harvest', 'base_attack'] }",
    );
}

#[test]
fn playing_a_game_directly_is_playing_its_import() {
    let sandbox = with_game("v25");
    sandbox.run("import --game game --campaign brutal --to a.toml");
    sandbox.run("run a.toml --runs 20 --out imported");
    sandbox.run("run --game game --campaign brutal --runs 20 --out direct");
    assert_eq!(sandbox.read("imported/monthly.csv"), sandbox.read("direct/monthly.csv"));
}

#[test]
fn the_users_own_keys_win_over_the_games_and_a_named_preset_keeps_its_rules() {
    let sandbox = with_game("v25");
    sandbox.write("mine.toml", "ufos.scout.speed = 20");
    let expected = "selector.choice = 'unlocked'\nufos.scout = { speed = 20, crew = 3 }\nbudget.credits = 5";
    assert_holds(&played(&sandbox, "mine.toml --game game --set budget.credits=5"), expected);
    assert_holds(&played(&sandbox, "standard --game game"), "selector.choice = 'table'\nufos.scout.crew = 3");
}

#[test]
fn compare_sets_a_mod_against_its_game_and_a_game_against_its_preset() {
    let sandbox = with_game("v25");
    sandbox.write("rich/ufos/aaa.ufo", "nation asia { happiness 0.5 funding 900000 }");
    let income = |flags: &str| {
        let totals = &sandbox.json(&format!("compare {flags} --months 1 --runs 20"))["variants"][0]["totals"];
        ["base", "value"].map(|side| totals["income"][side].as_f64().unwrap())
    };
    let ([game, with_mod], [preset, game_again]) = (income("--game game --mod rich"), income("--game game"));
    assert!(game == game_again && with_mod > game && preset > game, "{preset} {game} {with_mod}");
}

#[test]
fn a_file_of_goals_checks_the_tree_as_it_stands() {
    let sandbox = with_game("v25");
    sandbox.write("goals.toml", "goals = ['total(ufos_harvester, 1..1) <= 0.1']\nruns = 200\nmonths = 1");
    sandbox.write("early/ufos/aaa.ufo", "aircraft craft_ufo_harvester { param { speed 9 } numteam 9 }");
    sandbox.exits_with(0, "check goals.toml --game game");
    sandbox.exits_with(1, "check goals.toml --game game --mod early");
}

#[test]
fn mods_are_layered_as_in_the_game() {
    let sandbox = with_game("v25");
    let scout = |speed| format!("aircraft craft_ufo_scout {{ param {{ speed {speed} }} numteam 3 }}");
    let speed =
        |flags: &str| played(&sandbox, &format!("--game game {flags}"))["ufos"]["scout"]["speed"].clone();
    sandbox.write("game/mods/early/ufos/aaa.ufo", scout(21));
    sandbox.write("game/mods/late/ufos/zzz.ufo", scout(22));
    sandbox.write("user/base/ufos/aaa.ufo", scout(23));
    let mut zip = zip::ZipWriter::new(std::fs::File::create(sandbox.path("whole.pk3")).unwrap());
    zip.start_file("UFOS/Aliens.ufo", zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(scout(24).as_bytes()).unwrap();
    zip.finish().unwrap();
    let flags =
        ["--mod early", "--mod late", "--user-dir user", "--user-dir user --mod early", "--mod whole.pk3"];
    assert_eq!(flags.map(speed), [21, 6, 23, 21, 24]);
    assert_says(
        &said_by(&sandbox, "import --game game --mod late --to a.toml"),
        &["zzz.ufo:1: aircraft `craft_ufo_scout` has no effect"],
    );
    sandbox.refuses("import --game game --mod erly --to b.toml", &["no mod `erly`", "did you mean `early`"]);
}

#[test]
fn a_mod_is_found_by_name_only_where_the_game_loads_it() {
    let sandbox = with_game("v25");
    std::fs::create_dir_all(sandbox.path("usr/share/games")).unwrap();
    std::fs::rename(sandbox.path("game"), sandbox.path("usr/share/games/ufoai")).unwrap();
    for folder in ["usr/share/games/ufoai/mods/beside", "own/mods/below", "own/right"] {
        sandbox.write(&format!("{folder}/ufos/aaa.ufo"), "nation asia { funding 7 happiness 0.5 }");
    }
    for name in ["beside", "below"] {
        sandbox.refuses(
            &format!("run --game usr --user-dir own --mod {name}"),
            &["does not load", "move it to"],
        );
    }
    assert_holds(&played(&sandbox, "--game usr --user-dir own --mod right"), "nations.asia.funding = 7");
    assert_says(
        &sandbox.run("export ufoai-2.5 --game usr --out mine"),
        &["2.5/mine", "`ufoai +set fs_gamedir mine`"],
    );
}

#[test]
fn every_group_that_fits_counts_whatever_the_order_of_the_files() {
    let sandbox = with_game("v25");
    let late = "alienteam late { category (recon) teaminterest { mininterest 300 maxinterest 9999 minaliencount 20 maxaliencount 18 } }";
    for name in ["aaa", "zzz"] {
        sandbox.write(&format!("{name}/ufos/{name}.ufo"), late);
        let scenario = played(&sandbox, &format!("--game game --mod {name}"));
        let rows = |category: &str| {
            &scenario["aliens"]["teams"][scenario["categories"][category]["team"].as_str().unwrap()]
        };
        assert_eq!(rows("recon").to_string(), "[[0,2,3],[100,5,7],[300,5,7],[300,18,20]]");
        assert_eq!(rows("terror").to_string(), "[[0,2,3],[100,5,7]]");
    }
}

#[test]
fn version_2_5_ignores_the_keys_of_2_6() {
    let sandbox = with_game("v25");
    let stock = played(&sandbox, "--game game");
    for (file, key, added) in
        [("campaign", "credits", "maxmissions 3"), ("aliens", "numteam", "missiontypes ( xvi )")]
    {
        let path = format!("game/base/ufos/{file}.ufo");
        sandbox.write(&path, sandbox.read(&path).replacen(key, &format!("{added} {key}"), 1));
    }
    assert_eq!(played(&sandbox, "--game game"), stock);
    assert_says(
        &said_by(&sandbox, "import --game game --to a.toml"),
        &["`maxmissions`", "of version 2.5, ignores it"],
    );
}

#[test]
fn the_header_tells_an_older_checkout_from_a_newer() {
    let sandbox = with_game("dev");
    let path = "game/base/ufos/all.ufo";
    let admin = "admin_soldier 9 admin_worker 9 admin_scientist 9 admin_pilot 9 admin_robot 9 admin_initial 77 base_upkeep";
    sandbox.write(path, sandbox.read(path).replace("base_upkeep", admin));
    assert_holds(
        &played(&sandbox, "--game game"),
        "game_version = '2.6-dev'\nbudget.overhead = 0\nspawn.max_slots = 9",
    );
    let header = "#define MINIMUM_MISSIONS_PER_CYCLE 4\n#define MAXIMUM_MISSIONS_PER_CYCLE 15
        typedef struct salary_s { int base[5]; int adminInitial; } salary_t;";
    sandbox.write("game/src/client/cgame/campaign/cp_campaign.h", header);
    assert_holds(
        &played(&sandbox, "--game game"),
        "game_version = '2.6-dev-2015'\nbudget.overhead = 77\nspawn.max_slots = 15",
    );
}

#[test]
fn a_checkout_whose_constant_depends_on_its_build_is_refused() {
    let sandbox = with_game("v24");
    let header = "#ifdef DEBUG\n#define MAX_UFOONGEOSCAPE 2\n#else\n#define MAX_UFOONGEOSCAPE 9\n#endif";
    sandbox.write("game/src/client/cgame/campaign/more.h", header);
    sandbox.refuses("run --game game", &["more.h:2: MAX_UFOONGEOSCAPE is 2 here and 9"]);
}

/// Land fills the middle half of the map: `west` and `east` are the colours of its two sides.
fn write_mask(sandbox: &Sandbox, name: &str, west: [u8; 3], east: [u8; 3]) {
    let row: Vec<u8> =
        (0..360).flat_map(|x| [[0, 0, 64], west, east, [0, 0, 64]][(x + 1) % 360 / 90]).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 360, 180);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&row.repeat(180)).unwrap();
    sandbox.write(&format!("game/base/pics/geoscape/moon_{name}.png"), bytes);
}

#[test]
fn masks_maps_and_cities_decide_whose_the_sites_are() {
    let sandbox = with_game("v25");
    write_mask(&sandbox, "nations", [255, 0, 0], [0, 0, 252]);
    assert_says(
        &said_by(&sandbox, "import --game game --to a.toml"),
        &["for want of pics/geoscape/moon_terrain.png"],
    );
    write_mask(&sandbox, "terrain", [128, 255, 0], [255, 128, 0]);
    write_mask(&sandbox, "population", [128, 255, 255], [128, 128, 255]);
    write_mask(&sandbox, "culture", [128, 255, 255], [128, 255, 255]);

    // Scouts need the west's grass and harvesters the east's desert. Three of four cities are in the west.
    let shares = &sandbox.json("import --game game --to a.toml")["site_shares"]["europe"];
    for (kind, share) in [("recon", 1.0), ("harvest", 0.0), ("terror", 0.75), ("alien_base", 0.5)] {
        assert!((shares[kind].as_f64().unwrap() - share).abs() < 1e-6, "{kind}: {shares}");
    }
    assert_says(&sandbox.read("a.sites.csv"), &["20,-50,europe,"]);
    assert_holds(
        &played(&sandbox, "a.toml"),
        "sites.land_share = 0.5\nnations.asia.population = [0, 0, 0, 100, 0]",
    );

    assert_holds(&sandbox.json("export a.toml --game game"), "inexpressible = []");

    sandbox.write("game/base/pics/geoscape/moon_culture.png", "not a picture");
    sandbox.refuses("import --game game --to b.toml", &["moon_culture.png: cannot be read as a mask"]);
}

#[test]
fn without_masks_a_renamed_nation_gets_the_stock_land_of_its_colour() {
    let sandbox = with_game("v25");
    sandbox.write("mod/ufos/more.ufo", "nation steppe { color \"0.5 0 0 1\" happiness 0.5 }");
    sandbox.run("import --game game --mod mod --to a.toml");
    let table = sandbox.read("a.sites.csv");
    assert!(table.contains(",steppe,") && !table.contains(",russia,"));
}

#[test]
fn what_is_no_game_or_a_broken_one_is_refused_with_its_cause() {
    let sandbox = with_game("v25");
    sandbox.write("photos/cat.txt", "");
    sandbox.write("cut.pk3", b"PK\x03\x04 and no more");
    sandbox.write("broken/ufos/aaa.ufo", "\nnation x {\nfunding lots }");
    sandbox.write("old/ufos/aaa.ufo", "campaign old { firststage intro }");
    sandbox.write("deep/base/ufos/aaa.ufo", "");
    sandbox.write("typo/ufos/campaign.ufo.txt", "");
    sandbox.write("later/ufos/version.ufo", "version \"2.6-dev\"");
    sandbox.write("mine.toml", "# my own");
    for (flags, phrases) in [
        ("--game photos", &["photos: holds no game", "ufos/*.ufo", ".pk3"][..]),
        ("--game nowhere", &["does not exist"]),
        ("--game cut.pk3", &["cut.pk3: is cut short"]),
        ("--game game --mod broken", &["aaa.ufo:3: `funding` needs a whole number"]),
        ("--game game --mod old", &["predates"]),
        ("--game game --campaign brutel", &["did you mean `brutal`"]),
        ("--mod broken", &["add --game"]),
        ("--game game --mod deep", &["read no rules", "base/ufos/aaa.ufo", "belong in deep/ufos/"]),
        ("--game game --mod typo", &["read no rules", "rename it campaign.ufo"]),
        ("--game game --mod later", &["version.ufo: is for version 2.6-dev"]),
    ] {
        sandbox.refuses(&format!("import {flags} --to a.toml"), phrases);
    }
    sandbox.refuses("import --game game --to mine.toml", &["ufosim did not write it"]);
    sandbox.refuses("import --game game --force --to game/base/ufos/world.ufo", &["is an input"]);
}

#[test]
fn unknown_keys_dropped_campaigns_and_impossible_values_are_warned_of() {
    let sandbox = with_game("v25");
    sandbox.write("mod/ufos/aaa.ufo", "campaign half { }\nnation asia { hapiness 1 happiness 7 }");
    let said = said_by(&sandbox, "import --game game --mod mod --to a.toml");
    assert_says(
        &said,
        &["aaa.ufo:2: unknown key `hapiness`", "campaign `half` is dropped", "= 7, and 1 is used"],
    );
}
