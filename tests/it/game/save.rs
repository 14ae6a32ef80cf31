use serde_json::json;

use super::{assert_holds, assert_says, played, said_by, with_game};
use crate::sandbox::Sandbox;

const XML: &str = include_str!("../../data/game/save.xml");

fn savegame(xml: &str) -> Vec<u8> {
    [&[4][..], &[0; 63], b"2.5", &[0; 113], xml.as_bytes()].concat()
}

fn with_save() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.savx", savegame(XML));
    sandbox
}

#[test]
fn a_summary_has_the_sightings_of_each_month_beside_its_interest() {
    let summary = with_save().json("save a.savx --runs 50");
    let figures = "file = 'a.savx'\ngame_date = '2084 Oct 07'\nday_since_start = 200\nmissions_alive = 5\nmean_happiness = 0.5";
    assert_holds(&summary, figures);
    assert_holds(
        &summary["months"][0],
        "ufos_sighted = 2\nradar_contacts = 3\ninterest_from = 20\ninterest_to = 49",
    );
    assert_holds(&summary["months"][6], "ufos_sighted = 1\nfirst_day = 180\nlast_day = 200");
}

#[test]
fn a_save_of_2_6_has_the_same_summary_and_is_played_on_by_its_own_rules() {
    let (sandbox, more) =
        (with_save(), "<interest id='subvertgov'/><interest id='interceptbombing'/></interests>");
    let mut save = savegame(&(XML.replace("</interests>", more) + "\0"));
    save[64..71].copy_from_slice(b"2.6-dev");
    sandbox.write("dev/a.savx", save);
    sandbox.run("save a.savx --runs 2 --out old");
    sandbox.run("save dev/a.savx --runs 2 --out new");
    assert_eq!(sandbox.read("old/saves.csv"), sandbox.read("new/saves.csv"));
    assert_holds(&played(&sandbox, "--from-save dev/a.savx"), "name = 'ufoai-2.6-dev'");
}

#[test]
fn a_save_is_ranked_among_simulated_campaigns_on_its_day() {
    let summary = with_save().json("save a.savx --runs 50 --player perfect");
    let standing = |metric| &summary["among_simulated"]["metrics"][metric];
    assert_eq!([&standing("credits")["below"], &standing("happiness")["below"]], [0.0, 0.0]);
    assert!(standing("ufos_detected")["p5"].as_f64().unwrap() > 5.0);
}

#[test]
fn a_save_is_ranked_for_each_case_as_for_that_case_alone() {
    let sandbox = with_save();
    let all = sandbox.json("save a.savx --runs 20 --players idle,perfect --difficulties easy,hard");
    let own = sandbox.json("save a.savx --runs 20 --player perfect --difficulty hard");
    assert_eq!(all["cases"][3], own["among_simulated"]);
    assert_eq!(all["months"], sandbox.json("save a.savx --runs 1")["months"]);
    assert_says(
        &sandbox.run("save a.savx --runs 20 --players idle,perfect"),
        &["unusual in each of the 2 cases"],
    );
    sandbox.refuses("save . --players all", &["name one save"]);
}

#[test]
fn a_folder_gives_one_table_and_names_the_saves_that_it_leaves_out() {
    let sandbox = Sandbox::new();
    sandbox.write("saves/a.savx", savegame(XML));
    sandbox.write("saves/more/=b.SAVX", savegame(&XML.replace("760939", "760800")));
    sandbox.write("saves/cut.savx", &savegame(XML)[..900]);
    assert_says(&said_by(&sandbox, "save saves --out out"), &["cut.savx: is cut short"]);
    let table = sandbox.read("out/saves.csv");
    let rows = [
        "more/=b.SAVX,main,2084 May 21,61,219,5,2,-1200,0.50000",
        "a.savx,main,2084 Oct 07,200,219,5,2,-1200,0.50000",
    ];
    assert_eq!(table.lines().skip(1).collect::<Vec<_>>(), rows);
    sandbox.refuses("save saves/cut.savx", &["cut.savx: is cut short"]);
    sandbox.refuses("save out", &["holds no savegame"]);
}

#[test]
fn a_forecast_starts_from_the_saved_state() {
    let scenario = played(&with_save(), "--from-save a.savx");
    assert_holds(
        &scenario,
        "selector.choice = 'unlocked'
        [start]
        day = 200
        hour = 6
        interest = 219
        cycle_days = 5
        xvi_started = true
        credits = -1200
        research = 45743
        squads = 2
        laboratories = 2
        hired = [2, 1, 0, 0]
        interests = { recon = 120, base_attack = 7, xvi = 30 }
        nations.europe = { happiness = 0.6, xvi = 2 }
        towers = [{ at = [55, 55] }]",
    );
    let each = |list: &str, key: &str| {
        json!(Vec::from_iter(scenario["start"][list].as_array().unwrap().iter().map(|it| &it[key])))
    };
    assert_eq!(each("missions", "stage"), json!(["waiting", "arriving", "working", "patrolling"]));
    assert_eq!(each("missions", "days_left"), json!([1.5, 0, 2, 7]));
    assert_eq!(each("missions", "crashed"), json!([null, false, false, true]));
    assert_eq!(each("bases", "at"), json!([[50, 10], [40, -95]]));
    assert_eq!(each("bases", "radar"), json!([{ "detect": 33, "track": 47 }, null]));
    assert_eq!(each("bases", "craft"), json!([["firebird", "firebird", "stiletto"], []]));
    assert_eq!(each("alien_bases", "found"), json!([true, false]));
}

#[test]
fn the_player_pays_upkeep_for_saved_buildings() {
    let sandbox = with_save();
    let credits = |settings: &str| {
        sandbox.run(&format!("run --from-save a.savx --player idle --months 8 --runs 1 --set loss.enabled=false --out out {settings}"));
        let table = sandbox.read("out/monthly.csv");
        table
            .lines()
            .find_map(|line| line.strip_prefix("8,credits,1,")?.split(',').next()?.parse::<f64>().ok())
            .unwrap()
    };
    let with =
        |buildings| credits(&format!("--set \"start.bases=[{{at=[50,10],buildings=[{buildings}]}}]\""));
    let upkeep =
        sandbox.json("scenario show ufoai-2.5 --key buildings.lab")["buildings"]["lab"]["upkeep"].clone();
    assert_eq!(Some(with("{id='lab'}") - with("{id='lab'},{id='lab'}")), upkeep.as_f64());
}

#[test]
fn nations_that_drains_have_brought_to_the_limit_are_below_it() {
    let sandbox = Sandbox::new();
    sandbox.write("a.savx", savegame(&XML.replace("0.400000", "0.300000")));
    let said = said_by(&sandbox, "run --from-save a.savx --runs 2 --set loss.nation_share=0.1");
    assert_says(&said, &["lost as it starts"]);
}

#[test]
fn a_save_of_another_game_asks_for_that_game() {
    let sandbox = with_game("v25");
    sandbox.write("a.savx", savegame(&XML.replace("\"asia\"", "\"atlantis\"")));
    sandbox.refuses("run --from-save a.savx", &["a.savx: has the nation `atlantis`", "--game"]);
    sandbox.write(
        "b.savx",
        savegame(
            &XML.replace("\"main\"", "\"brutal\"")
                .replace("ufo_fighter", "ufo_scout")
                .replace("7609", "7630"),
        ),
    );
    sandbox.refuses("run --from-save b.savx", &["b.savx", "campaign `brutal`", "--game"]);
    assert_holds(
        &played(&sandbox, "--from-save b.savx --game game"),
        "difficulty = 'brutal'\nstart = { day = 189, research = 900 }",
    );
}
