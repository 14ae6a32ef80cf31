use super::{json_of_a_miss, number, with_known_rules};
use crate::sandbox::Sandbox;

#[test]
fn a_planted_constant_is_recovered() {
    let sandbox = Sandbox::new();
    for (key, planted, range) in
        [("spawn.empty_chance", 0.82, "0.3..0.95"), ("spawn.cycle_days", 9.0, "4..20")]
    {
        let flags = "ufoai-2.5 --months 6 --player idle --set loss.enabled=false";
        let run = sandbox.json(&format!("run {flags} --set {key}={planted} --seed 99 --runs 4000"));
        let goal = format!("total(ufos, 1..6) = {}", run["totals"]["ufos"]["mean"]);
        let summary = sandbox.json(&format!("tune {flags} --vary {key}={range} --goal '{goal}'"));
        assert!((number(&summary["best"][key]) - planted).abs() <= 0.002, "{}", summary["best"]);
    }
}

#[test]
fn a_whole_and_a_real_key_are_found_together_for_two_goals() {
    // The 1,433 hours that count give 79 points at 18 hours each, 75 at 19, and 84 at 17.
    let goals = "--goal 'total(interest) = 97..101' --goal 'total(missions) = 33'";
    let keys = "--vary interest.hours_per_point=10..40 --vary spawn.empty_chance=0.1..0.9";
    let best = &with_known_rules().json(&format!("tune known.toml {keys} {goals}"))["best"];
    assert_eq!(best["interest.hours_per_point"], 18);
    assert!((number(&best["spawn.empty_chance"]) - 0.45).abs() < 0.006, "{best}");
}

#[test]
fn keys_that_pull_on_the_same_goals_are_moved_together() {
    // Month 2 has 30 slots, which fixes the chance. Month 1 has 20 and the first cycle's `min_slots`.
    let goals = "--goal 'total(missions, 1) = 14.4' --goal 'total(missions, 2) = 18'";
    let keys = "--vary spawn.min_slots=0..10 --vary spawn.empty_chance=0.1..0.9";
    let best = &with_known_rules().json(&format!("tune known.toml {keys} {goals}"))["best"];
    assert!(
        (number(&best["spawn.empty_chance"]) - 0.4).abs() < 0.007 && best["spawn.min_slots"] == 4,
        "{best}"
    );
}

#[test]
fn the_smallest_change_is_preferred_and_written_as_a_person_would() {
    let sandbox = with_known_rules();
    let best = |goal: &str| {
        let keys = "--vary spawn.empty_chance=0..1 --vary budget.overhead=0..5000";
        let summary = sandbox.json(&format!("tune known.toml {keys} --goal '{goal}'"));
        ["spawn.empty_chance", "budget.overhead"].map(|key| number(&summary["best"][key]))
    };
    assert_eq!(best("total(missions) = 10..20"), [0.75, 1000.0]);
    // The goal holds from 0.6083 down.
    assert_eq!(best("total(missions) >= 23.5"), [0.6, 1000.0]);
}

#[test]
fn the_tuned_file_is_short_extends_the_original_and_keeps_the_flags() {
    let sandbox = with_known_rules();
    sandbox.write("players/me.toml", "extends = 'novice'");
    let flags = "--player players/me.toml --difficulty hard --months 3 --seed 5 --set player.ground.respond=0.5 --set spawn.max_ufos=6";
    let summary = sandbox.json(&format!(
        "tune known.toml {flags} --vary spawn.empty_chance=0..1 --goal 'total(ufos) = 20..24' --out deep/out"
    ));
    let tuned = sandbox.read("deep/out/tuned.toml");
    assert!(tuned.lines().count() < 20 && tuned.contains("extends = \"../../known.toml\""), "{tuned}");
    let by_flags =
        format!("run known.toml {flags} --set spawn.empty_chance={}", summary["best"]["spawn.empty_chance"]);
    assert_eq!(sandbox.json("run deep/out/tuned.toml")["totals"], sandbox.json(&by_flags)["totals"]);
    assert_ne!(summary["confirmed_with_seed"], summary["seed"]);
    let again = sandbox.json(&format!("check deep/out/tuned.toml --seed {}", summary["confirmed_with_seed"]));
    assert_eq!(again["goals"][0]["value"], summary["goals"][0]["value"]);
}

#[test]
fn a_goal_out_of_reach_gives_the_closest_point_and_exits_with_1() {
    let summary = json_of_a_miss(
        &with_known_rules(),
        "tune known.toml --vary spawn.empty_chance=0.5..0.9 --goal 'total(missions) = 50'",
    );
    assert_eq!((&summary["met"], number(&summary["best"]["spawn.empty_chance"])), (&false.into(), 0.5));
    assert!(summary["warnings"].to_string().contains("Widen the range of `spawn.empty_chance`"));
}

#[test]
fn a_total_that_hangs_on_a_surge_at_its_edge_gets_a_warning() {
    let warns = |months: &str| {
        let goal = format!("--goal 'total(ufos, {months}) >= 50'");
        let summary = Sandbox::new()
            .json(&format!("tune ufoai-2.5 --vary spawn.empty_chance=0.5..0.9 {goal} --runs 50"));
        summary["warnings"].to_string().contains("hangs on a surge")
    };
    assert_eq!([warns("1..13"), warns("1..12")], [true, false]);
}

#[test]
fn what_cannot_be_tuned_is_refused() {
    let refuses =
        |vary: &str, phrase| Sandbox::new().refuses(&format!("tune plateau --vary {vary}"), &[phrase]);
    refuses("loss.enabled", "whole and real keys");
    refuses("seed=1..9", "not a constant");
    refuses("spawn.empty_chance=0.5..1.5", "from 0 to 1");
    refuses("spawn.min_slots=30..40", "above `spawn.max_slots`");
}

/// A key's value on each level of a file, the easiest first.
fn on_each_level(sandbox: &Sandbox, file: &str, key: &str) -> [f64; 5] {
    ["veryeasy", "easy", "standard", "hard", "veryhard"].map(|level| {
        let shown = sandbox.run(&format!("scenario show {file} --difficulty {level}"));
        let values = serde_json::json!(toml::from_str::<toml::Value>(&shown).unwrap());
        number(key.split('.').fold(&values, |table, part| &table[part]))
    })
}

#[test]
fn tuning_one_level_leaves_the_others_as_they_were() {
    let sandbox = with_known_rules();
    sandbox.run("tune known.toml --vary interest.hours_per_point=16..30 --goal 'total(interest) = 81..83' --runs 30 --out a");
    assert_eq!(
        on_each_level(&sandbox, "a/tuned.toml", "interest.hours_per_point"),
        [28.0, 26.0, 23.0, 22.0, 20.0]
    );
    // The file's own plain key lies above its levels.
    sandbox.run(
        "tune known.toml --vary spawn.empty_chance=0..1 --goal 'on hard: total(missions) = 28..32' --out b",
    );
    let chances = on_each_level(&sandbox, "b/tuned.toml", "spawn.empty_chance");
    assert_eq!(chances.map(|chance| chance < 0.55), [false, false, false, true, false], "{chances:?}");
}

#[test]
fn an_edit_can_be_varied_and_keeps_the_levels_apart() {
    let sandbox = with_known_rules();
    let goal = "--goal 'on all: total(interest) >= 80' --runs 30 --out out";
    let summary = sandbox.json(&format!("tune known.toml --vary 'interest.initial+=0..50:5' {goal}"));
    assert_eq!(summary["best"]["interest.initial+"], 10);
    assert_eq!(on_each_level(&sandbox, "out/tuned.toml", "interest.initial"), [30.0, 30.0, 30.0, 60.0, 60.0]);
}

#[test]
fn with_no_keys_given_it_picks_few_that_a_mod_can_change_and_keeps_the_levels_in_order() {
    let sandbox = with_known_rules();
    let goals = "--goal 'on all: total(missions) <= 12' --goal 'on veryeasy: total(credits) >= 2500000'";
    let summary = sandbox.json(&format!("tune known.toml --only mod {goals} --runs 100 --out out"));
    let changes = summary["changes"].as_array().unwrap();
    let keys =
        std::collections::BTreeSet::from_iter(changes.iter().filter_map(|change| change["key"].as_str()));
    assert_eq!(Vec::from_iter(keys), ["budget.credits", "spawn.empty_chance"]);
    assert!(changes.iter().all(
        |change| change["reach"] == "mod" && change["to"].to_string().trim_matches(['0', '.']).len() <= 2
    ));
    assert!(on_each_level(&sandbox, "out/tuned.toml", "budget.credits").is_sorted_by(|a, b| a >= b));
    assert_eq!(sandbox.csv("out/trials.csv").len() as f64, number(&summary["points_played"]));
    sandbox.run("check out/tuned.toml --seed 77");
}

#[test]
fn goals_that_conflict_are_named_and_the_others_are_not() {
    let goals =
        "--goal 'total(interest) >= 10' --goal 'total(missions, 1) >= 20' --goal 'total(missions, 2) <= 10'";
    let summary = json_of_a_miss(
        &with_known_rules(),
        &format!("tune known.toml --vary spawn.empty_chance=0..1 {goals} --runs 100"),
    );
    let [conflict] = &summary["conflicts"].as_array().unwrap()[..] else { panic!("{summary}") };
    let named =
        Vec::from_iter(conflict["goals"].as_array().unwrap().iter().filter_map(|it| it["goal"].as_str()));
    assert!(named.len() == 2 && named.iter().all(|goal| goal.contains("missions")), "{conflict}");
}

#[test]
fn where_a_mod_is_not_enough_it_says_that_a_rebuild_would_do() {
    // Ten slots in each of six cycles make 60 missions at most, and only constants give more.
    let flags = "known.toml --goal 'total(missions) >= 65' --runs 40";
    let sandbox = with_known_rules();
    let summary = json_of_a_miss(&sandbox, &format!("tune {flags} --only mod"));
    assert_eq!(summary["conflicts"][0]["goals"].as_array().unwrap().len(), 1);
    assert_eq!(summary["rebuild"]["would_do"], true, "{}", summary["rebuild"]);
    assert!(sandbox.json(&format!("tune {flags} --only rebuild"))["changes"].to_string().contains("rebuild"));
    sandbox.refuses(&format!("tune {flags} --only mod --vary spawn.cycle_days=4..12"), &["past --only mod"]);
}
