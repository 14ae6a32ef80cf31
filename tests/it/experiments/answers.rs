//! Figures claim no more than the sample shows, and are what their words say.

use serde_json::Value;

use super::{number, rows, with_known_rules};
use crate::sandbox::Sandbox;

fn said(sandbox: &Sandbox, arguments: &str) -> String {
    sandbox.run(arguments).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A player who does nothing, and so loses near day 150.
const LOSING: &str = "ufoai-2.5 --player idle --months 8 --runs 40";

#[test]
fn an_outcome_that_never_came_up_keeps_an_interval_in_every_command() {
    let sandbox = with_known_rules();
    let rules = "known.toml --months 1 --runs 200";
    let sensitivity = said(&sandbox, &format!("sensitivity {rules} --metric lost --keys spawn.empty_chance"));
    assert!(sensitivity.contains("0.0% (0.0% to 1.9%)"), "{sensitivity}");
    let run = sandbox.json(&format!("run {rules}"));
    let sweep = sandbox.json(&format!("sweep {rules} --vary spawn.cycle_days=6,12 --metric lost"));
    let compare = sandbox.json(&format!("compare {rules} --with spawn.cycle_days=6"));
    for lost in [
        &run["outcomes"]["lost"],
        &sweep["points"][0]["totals"]["lost"],
        &compare["variants"][0]["totals"]["lost"],
    ] {
        assert!((number(&lost["high"]) - 0.0188).abs() < 1e-4, "{lost}");
    }
}

#[test]
fn precision_does_not_stop_before_a_rare_event_is_seen() {
    // 30 slots fill with a chance of 0.0001 each.
    let rare = "known.toml --months 1 --set spawn.empty_chance=0.9999 --no-runs";
    let total =
        &with_known_rules().json(&format!("run {rare} --precision missions=80%"))["totals"]["missions"];
    assert!(
        number(&total["low"]) > 0.0 && number(&total["low"]) < 0.003 && number(&total["high"]) > 0.003,
        "{total}"
    );
}

#[test]
fn what_a_player_meets_is_what_run_says_in_every_experiment() {
    let sandbox = Sandbox::new();
    let run = sandbox.json(&format!("run {LOSING}"));
    let compare = sandbox.json(&format!("compare {LOSING} --with spawn.cycle_days=8"));
    let [met, totals] = ["met", "totals"].map(|it| &compare["variants"][0][it]);
    for (name, total) in run["totals"].as_object().unwrap() {
        assert_eq!(total["mean"], met[name]["base"], "{name}");
    }
    let [meets, sent] = [met, totals].map(|it| number(&it["ufos"]["base"]));
    assert!(sent > 1.2 * meets, "{meets} against {sent}");
    sandbox.run(&format!("sweep {LOSING} --vary seed=1 --out out"));
    let point = &rows(&sandbox, "out/sweep.csv")[0];
    assert_eq!([&point["ufos_met"], &point["ufos"]], [&meets.to_string(), &sent.to_string()]);
    let base = &sandbox.json(&format!("sensitivity {LOSING} --keys spawn.empty_chance"))["base"];
    assert_eq!([number(&base["met"]), number(&base["value"])], [meets, sent]);
    let answer = said(&sandbox, &format!("compare {LOSING} --with spawn.cycle_days=8"));
    assert!(
        answer.contains("that a player meets") && answer.contains("send by the horizon rises"),
        "{answer}"
    );
}

#[test]
fn repeats_of_table_rows_are_never_set_against_repeats_of_types() {
    let (sandbox, command) = (
        Sandbox::new(),
        "compare ufoai-2.5 standard --player idle --months 3 --runs 20 --metric event_repeats",
    );
    assert!(said(&sandbox, command).contains("With standard, `type_repeats` until"));
    let totals = &sandbox.json(command)["variants"][0]["totals"];
    assert!(
        totals["event_repeats"]["difference"].is_null() && totals["type_repeats"]["difference"].is_number()
    );
    assert_eq!(totals["event_repeats"]["base"], totals["type_repeats"]["base"]);
}

#[test]
fn keys_that_differ_are_shown_for_each_level() {
    let command = "compare ufoai-2.5 --with interest.hours_per_point=30 --difficulties veryeasy,veryhard";
    let answer = said(&Sandbox::new(), &format!("{command} --player idle --months 1 --runs 2"));
    assert!(answer.contains("(veryeasy) 28 30") && answer.contains("(veryhard) 20 30"), "{answer}");
}

#[test]
fn an_answer_leads_with_the_outcome_that_moves_and_charts_nothing_that_does_not() {
    let answer = said(&Sandbox::new(), &format!("compare {LOSING} --with loss.min_happiness=0"));
    assert!(answer.contains("With loss.min_happiness=0, the share of campaigns lost falls"), "{answer}");
    assert!(answer.contains("Campaigns lost") && !answer.contains("UFOs a month"), "{answer}");
}

#[test]
fn every_command_takes_outcomes_and_measures_of_feel() {
    let sandbox = with_known_rules();
    for metric in ["lost", "end_day", "first_day_scout", "ufo_variety", "peak_danger", "ufos_rate_scout"] {
        for command in
            ["compare --with seed=2", "sweep --vary seed=1,2", "sensitivity --keys spawn.empty_chance"]
        {
            sandbox.run(&format!("{command} known.toml --runs 3 --metric {metric}"));
        }
    }
}

#[test]
fn each_case_gets_what_it_would_alone_and_all_share_one_grid() {
    let sandbox = with_known_rules();
    let commands = [
        ("run", "/cases/3/totals", "/totals"),
        ("sweep --vary spawn.cycle_days=6", "/points/3/totals", "/points/0/totals"),
        ("sensitivity --keys spawn.empty_chance", "/keys/3", "/keys/0"),
        ("explain --show 0", "/cases/3/ledger", "/ledger"),
        ("timeline", "/cases/3/thresholds", "/thresholds"),
    ];
    for (command, among, alone) in commands {
        let all = format!("{command} known.toml --runs 8 --players novice,expert --difficulties easy,hard");
        let own = sandbox.json(&format!("{command} known.toml --runs 8 --player expert --difficulty hard"));
        assert_eq!(sandbox.json(&all).pointer(among).unwrap(), own.pointer(alone).unwrap(), "{command}");
        let answer = said(&sandbox, &all);
        assert!(
            answer.contains("player easy hard") && answer.contains("for all the human players"),
            "{answer}"
        );
        assert_eq!(answer.matches("assumption").count(), 1, "{answer}");
    }
}

#[test]
fn measures_of_feel_agree_with_the_trace_of_their_campaign() {
    let (sandbox, rules) = (Sandbox::new(), "ufoai-2.5 --player idle --months 8");
    let totals = &sandbox.json(&format!("run {rules} --runs 1"))["totals"];
    let (trace, mean) =
        (sandbox.json(&format!("trace {rules} --run 0")), |name: &str| number(&totals[name]["mean"]));
    let begun =
        Vec::from_iter(trace["events"].as_array().unwrap().iter().filter(|it| it["event"] == "began"));
    let (mut seen, mut last_news, mut longest) = (Vec::<&Value>::new(), 0.0, 0.0f64);
    for (event, day) in begun.iter().map(|it| (it, number(&it["day"]).floor())) {
        for new in [&event["ufo"], &event["category"]].into_iter().filter(|it| !it.is_null()) {
            if !seen.contains(&new) {
                seen.push(new);
                (longest, last_news) = (longest.max(day - last_news), day);
            }
        }
    }
    assert_eq!(mean("longest_stale_days"), longest.max(mean("end_day") - last_news));
    let first_fighter = begun.iter().find(|it| it["ufo"] == "fighter").unwrap();
    assert_eq!(mean("first_day_fighter"), number(&first_fighter["day"]).floor());
    assert!(totals["first_day_bomber"]["mean"].is_null());
    assert!(mean("lost") == 1.0 && mean("peak_danger") == 1.0);
    assert!(mean("decided_day") > 30.0 && mean("decided_day") < mean("end_day"));
}

#[test]
fn rates_of_types_and_categories_add_up_to_their_counts() {
    // The cycles of days 0 to 48 are spread over the 60 days. That of day 60 falls outside them.
    let summary = with_known_rules().json("run known.toml --runs 5 --set spawn.empty_chance=0");
    let month = summary["monthly"][1].as_object().unwrap();
    let sum =
        |prefix: &str| month.iter().filter(|it| it.0.starts_with(prefix)).map(|it| number(it.1)).sum::<f64>();
    assert!((sum("missions_rate_") - 25.0).abs() < 1e-6 && number(&month["missions_rate"]) == 25.0);
    assert!((sum("ufos_rate_") - number(&month["ufos_rate"])).abs() < 1e-6 && sum("ufos_rate_") > 0.0);
}

#[test]
fn sensitivity_keeps_to_a_reach_and_sets_habits_apart() {
    let (sandbox, command) = (
        with_known_rules(),
        "sensitivity known.toml --player novice --runs 4 --keys spawn,interest,player.battle",
    );
    let keys = sandbox.json(&format!("{command} --only mod"))["keys"].take();
    assert!(keys.as_array().unwrap().iter().all(|it| it["reach"] == "mod") && keys[0].is_object(), "{keys}");
    let answer = said(&sandbox, command);
    assert!(answer.contains("Of the game's levers") && answer.contains("Of the player's habits"), "{answer}");
}

#[test]
fn the_ledger_balances_and_the_cheapest_lever_puts_off_defeat() {
    let sandbox = Sandbox::new();
    let story = sandbox.json(&format!("explain {LOSING} --keys happiness,budget.overhead"));
    let change: f64 = story["ledger"].as_object().unwrap().values().map(number).sum();
    assert!((number(&story["happiness"][0]) + change - number(&story["happiness"][1])).abs() < 1e-4);
    assert!(number(&story["ledger"]["drain"]) < -0.1 && number(&story["money"]["other"]).abs() < 1.0);
    let lever = &story["levers"][0];
    assert_eq!(lever["key"], "happiness.drain");
    let moved = sandbox.json(&format!("run {LOSING} --set {}", lever["setting"].as_str().unwrap()));
    assert_eq!(moved["totals"]["end_day"]["mean"], lever["end_day"]);
    assert!(number(&lever["end_day"]) > number(&story["days"]) + 5.0);
}

#[test]
fn a_search_that_finds_nothing_says_so() {
    let sandbox = Sandbox::new();
    let explained = |flags: &str| said(&sandbox, &format!("explain {LOSING} --keys research.rate {flags}"));
    assert!(explained("").contains("No lever that was tried clearly helps to put off defeat"));
    assert!(!explained("--show 0").contains("No lever"));
    let ranked = said(&sandbox, &format!("sensitivity {LOSING} --keys research.rate"));
    assert!(ranked.contains("none changed `ufos`"), "{ranked}");
}
