//! `research`, `fit`, and what a mod's research and funding do to the players.

use serde_json::Value;

use crate::sandbox::Sandbox;

fn topic<'a>(research: &'a Value, id: &str) -> &'a Value {
    research["topics"].as_array().unwrap().iter().find(|topic| topic["topic"] == id).unwrap()
}

fn tree(settings: &str) -> Value {
    Sandbox::new().json(&format!("research ufoai-2.5 --player idle --runs 1 --months 1 {settings}"))
}

#[test]
fn the_stock_tree_has_the_games_routes() {
    let research = tree("");
    assert_eq!(
        (research["topics"].as_array().unwrap().len(), &research["total_points"]),
        (230, &349_750.into())
    );
    let cases = [
        ("rs_orbital_ufo_activity", [38_000, 38_000, 310]),
        ("rs_craft_inter_dragon", [34_250, 34_250, 0]),
        ("rs_craft_drop_raptor", [122_250, 122_250, 310]),
        // The cheapest route is not the first to open.
        ("rs_weapon_coilgun", [19_000, 24_000, 250]),
        ("rs_universal_serum", [9250, 9250, 0]),
        ("rs_alien_psi_device", [2000, 2000, 200]),
    ];
    for (id, figures) in cases {
        let own = ["total_hours", "total_hours_at_interest", "interest"]
            .map(|it| topic(&research, id)[it].as_i64());
        assert_eq!(own, figures.map(Some), "{id}");
    }
    for id in ["rs_craft_ufo_carrier", "rs_human_vaccine", "rs_weapon_chaingun"] {
        assert!(topic(&research, id)["total_hours"].is_null(), "{id}");
    }
    assert_eq!(topic(&research, "rs_weapon_laserrifle")["missed_after"], 309);
    assert_eq!(topic(&research, "rs_weapon_monoknife")["missed_after"], 199);
    assert!(topic(&research, "rs_craft_inter_dragon")["missed_after"].is_null());
    assert_eq!(topic(&research, "rs_alien_live")["needs_captives"], true);
}

#[test]
fn a_route_pays_for_a_shared_topic_once() {
    // Alone, each half is cheapest by its own topic. Together they are cheapest by the one that they share.
    let topics = "shared.points=5,a.points=3,b.points=3,left.needs_any=['a','shared'],right.needs_any=['b','shared'],\
                  goal={points=1,needs=['left','right']}";
    let research = tree(&format!("--set \"topics={{{topics}}}\""));
    assert_eq!([&topic(&research, "left")["total_hours"], &topic(&research, "goal")["total_hours"]], [3, 6]);
}

#[test]
fn a_flaw_in_the_tree_or_the_plan_is_shown_at_its_line() {
    let sandbox = Sandbox::new();
    sandbox.write("ring.toml", "extends = 'ufoai-2.5'\n\ntopics.rs_laser.needs = ['rs_baselaser']\n");
    sandbox.refuses("research ring.toml", &["ring.toml:3", "cycle", "rs_baselaser -> rs_laser"]);
    sandbox.write("typo.toml", "[topics.rs_new]\nneeds = [\n  'rs_laser',\n  'rs_lazer',\n]\n");
    sandbox.refuses("run typo.toml", &["typo.toml:4", "did you mean `rs_laser`?"]);
    sandbox.write("me.toml", "[plan]\nresearch = [\n  'laser',\n  'rs_antimater',\n]\n");
    sandbox.refuses("run --player me.toml", &["me.toml:4", "did you mean `rs_antimatter`?"]);
    sandbox.write("me.toml", "[plan]\npurchases = [\n  { buy = 'workshp', up_to = 2 },\n]\n");
    sandbox.refuses("run --player me.toml", &["me.toml:3", "did you mean `workshop`?"]);
}

#[test]
fn slower_research_and_less_funding_change_what_is_built_and_the_trace_says_why() {
    let sandbox = Sandbox::new();
    let mean = |settings: &str, metric: &str| {
        let results = sandbox.json(&format!(
            "run ufoai-2.5 --player expert --runs 2 --months 7 --set loss.enabled=false --out o {settings}"
        ));
        results["totals"][metric]["mean"].as_f64().unwrap()
    };
    assert!(mean("--set topics.*.points*=10", "topics_done") < mean("", "topics_done") / 3.0);
    assert!(mean("--set nations.*.funding*=0.5", "staff_hired") < 0.8 * mean("", "staff_hired"));
    let story = sandbox.run("trace ufoai-2.5 --player expert --months 4 --set nations.*.funding*=0.5");
    assert!(story.contains("the plan waits at") && story.contains("is researched"), "{story}");
}

#[test]
fn an_edit_moves_the_number_that_an_absent_stand_in_works_out_to() {
    let shown = Sandbox::new().json("scenario show ufoai-2.5 --key prices --set prices.base.cost*=2");
    assert_eq!([&shown["prices"]["base"]["cost"], &shown["prices"]["squad"]["cost"]], [808_000, 88_000]);
}

const RECORD: &str = "day,bases,scientists\n11,1,10\n20,2,10\n";

#[test]
fn a_fit_writes_a_player_who_follows_the_record_however_it_was_saved() {
    let sandbox = Sandbox::new();
    sandbox.write("log.csv", RECORD);
    sandbox.write("sheet/log.csv", "\u{feff}Day;Bases;Scientists\r\n11;1;10,0\r\n20;2;10\r\n;;\r\n");
    let fitted = sandbox.json("fit log.csv --to me.toml");
    // The second base takes longer to build than the record's days lie apart.
    assert_eq!([0, 1].map(|at| &fitted["figures"]["bases"][at]["mean"]), [1.0, 2.0]);
    assert!(fitted["unsettled"].to_string().contains("order of research"));
    sandbox.run("fit sheet/log.csv --to too.toml");
    assert_eq!(sandbox.read("me.toml"), sandbox.read("too.toml"));
    let played = sandbox.json("run ufoai-2.5 --player me.toml --runs 4 --months 1 --out o");
    assert_eq!(played["totals"]["bases"]["mean"], 2.0);
    let later = sandbox.json("run ufoai-2.5 --player me.toml --runs 4 --months 2 --out o");
    // Past the record, the player goes on growing.
    assert!((2.0..=4.0).contains(&later["totals"]["bases"]["mean"].as_f64().unwrap()));
}

#[test]
fn a_bad_record_is_shown_at_its_line() {
    let sandbox = Sandbox::new();
    let cases = [
        ("day,costs\n11,1\n72,2\n41,3\n", ["log.csv:4", "backwards"]),
        ("day,bases\n11,many\n", ["log.csv:2", "many"]),
        ("costs,bases\n1,1\n", ["log.csv:1", "`day`"]),
        ("day,topic\n41,rs_lazer\n", ["log.csv:2", "rs_laser"]),
    ];
    for (text, phrases) in cases {
        sandbox.write("log.csv", text);
        sandbox.refuses("fit log.csv --to me.toml", &phrases);
    }
}
