use serde_json::Value;

use super::{json_of_a_miss, number, with_known_rules};
use crate::sandbox::Sandbox;

/// One field of each entry of `goals`.
fn each(summary: &Value, field: &str) -> String {
    let values =
        summary["goals"].as_array().unwrap().iter().map(|goal| goal[field].to_string().replace('"', ""));
    Vec::from_iter(values).join(" ")
}

#[test]
fn a_goal_is_judged_in_the_cases_that_it_names_and_takes_the_rest_from_the_flags() {
    let cases = [
        ("", "gunner on hard:", "gunner", "hard"),
        ("", "on easy, Main:", "idle idle", "easy standard"),
        ("--players watcher,perfect", "on easy:", "watcher perfect", "easy easy"),
        ("--difficulties hard,easy", "gunner:", "gunner gunner", "easy hard"),
        ("", "on all:", "idle idle idle idle idle", "veryeasy easy standard hard veryhard"),
    ];
    for (flags, scope, players, levels) in cases {
        let command = format!("check known.toml --runs 30 {flags} --goal '{scope} total(missions) >= 1'");
        let summary = with_known_rules().json(&command);
        assert_eq!([each(&summary, "player"), each(&summary, "difficulty")], [players, levels], "{command}");
    }
}

#[test]
fn a_brief_finds_a_player_beside_itself() {
    let sandbox = Sandbox::new();
    sandbox.write("work/me.toml", "extends = 'idle'");
    sandbox.write(
        "work/brief.toml",
        "months = 1\ngoals = ['me.toml: total(missions) >= 1', 'me: total(ufos) >= 1']",
    );
    assert_eq!(each(&sandbox.json("check work/brief.toml --runs 30"), "player"), "me me");
}

#[test]
fn a_phase_of_interest_has_each_levels_own_days() {
    let (sandbox, flags) =
        (Sandbox::new(), "ufoai-2.5 --player idle --months 6 --runs 40 --set loss.enabled=false");
    let phase = "interest 60..140";
    let goals = format!(
        "--goal 'total(ufos, {phase}) >= 0' --goal 'mean(ufos, {phase}) >= 0' --goal 'mean(ufos_rate, {phase}) >= 0'"
    );
    for level in ["veryeasy", "veryhard"] {
        sandbox.run(&format!("run {flags} --difficulty {level} --bin day --out days"));
        let rows = sandbox.csv("days/curves.csv");
        let first_after = |interest| {
            rows.iter().position(|row| crate::sandbox::number(row, "interest") >= interest).unwrap() + 1
        };
        let days = &rows[first_after(60.0)..first_after(140.0)];
        let sum = |metric| days.iter().map(|row| crate::sandbox::number(row, metric)).sum::<f64>();
        let expected =
            [sum("ufos"), sum("ufos") * 30.0 / days.len() as f64, sum("ufos_rate") / days.len() as f64];
        let summary = sandbox.json(&format!("check {flags} --difficulty {level} {goals}"));
        for (at, expected) in expected.into_iter().enumerate() {
            assert!(
                (number(&summary["goals"][at]["value"]) - expected).abs() < 1e-3,
                "{level} {at}: {expected}"
            );
        }
    }
}

#[test]
fn a_verdict_counts_its_goals_and_cases_and_gives_two_figures_as_a_ratio() {
    let goals = "--goal 'total(missions) <= 2 * total(missions)' --goal 'total(missions) >= 1'";
    let page = with_known_rules().run(&format!("check known.toml {goals} --difficulties all"));
    assert!(page.contains("Both goals are met in all 5 cases.") && page.contains("(1.000 × "), "{page}");
}

#[test]
fn one_figure_can_be_held_against_another_and_a_share_against_a_bound() {
    // The months have three cycles each, of 2.5 missions.
    let goals = [
        "total(missions, 1..2) >= 1.8 * total(missions, 2)",
        "total(missions, 1..2) >= 2.2 * total(missions, 2)",
        "chance(missions >= 15) = 50..60%",
        "chance(missions > 15, 1..2) = 50..60%",
    ];
    let (sandbox, flags) = (with_known_rules(), goals.map(|goal| format!("--goal '{goal}'")).join(" "));
    let summary = json_of_a_miss(&sandbox, &format!("check known.toml {flags}"));
    assert_eq!(each(&summary, "met"), "true false true false");
    sandbox.run(&format!("run known.toml --runs {} --out all", summary["runs"]));
    let runs = sandbox.csv("all/runs.csv");
    let passing = runs.iter().filter(|run| crate::sandbox::number(run, "missions") >= 15.0).count();
    assert_eq!(number(&summary["goals"][2]["value"]), passing as f64 / runs.len() as f64);
}

#[test]
fn an_order_holds_each_level_against_the_one_before() {
    let sandbox = with_known_rules();
    let verdicts = |goal: &str| {
        let output =
            sandbox.command(&format!("check known.toml --runs 30 --json --goal {goal}")).output().unwrap();
        each(&serde_json::from_slice(&output.stdout).unwrap(), "met")
    };
    assert_eq!(verdicts("'total(interest) rises with difficulty'"), "true true true true true");
    assert_eq!(verdicts("'on easy, hard: total(interest) falls with difficulty'"), "true false");
    let swapped = "--set difficulties.easy.interest.initial=40";
    assert_eq!(
        verdicts(&format!("'total(interest) rises with difficulty' {swapped}")),
        "true true false true true"
    );
    // A chance may rest at none for a while, but must leave it by the last level.
    let doomed = "--set difficulties.veryhard.loss.min_happiness=0.9 --months 1";
    assert_eq!(
        verdicts(&format!("'perfect: chance(lost) rises with difficulty' {doomed}")),
        "true true true true true"
    );
}

#[test]
fn with_losing_off_the_would_be_losses_are_judged() {
    let command =
        "check ufoai-2.5 --player idle --set loss.enabled=false --goal 'chance(lost) <= 5%' --runs 30";
    let summary = json_of_a_miss(&Sandbox::new(), command);
    assert!(
        summary["goals"][0]["value"] == 1.0 && summary["notes"].to_string().contains("would have been lost")
    );
}

#[test]
fn a_verdict_claims_no_more_than_its_sample_shows() {
    // It is met, but 30 campaigns in which a thing never came are too few to show that.
    let rare = "--months 1 --set spawn.empty_chance=0.59 --goal 'chance(missions = 0) <= 0.2%'";
    let summary = with_known_rules().json(&format!("check known.toml --runs 30 {rare}"));
    assert!(number(&summary["runs"]) > 1500.0 && number(&summary["goals"][0]["high"]) > 0.0);

    let (sandbox, flags) = (Sandbox::new(), "ufoai-2.5 --months 3 --player trooper --runs 2001");
    let goal = &sandbox.json(&format!("check {flags} --goal 'p50(income) >= 0'"))["goals"][0];
    sandbox.run(&format!("run {flags} --out all"));
    let mut incomes =
        Vec::from_iter(sandbox.csv("all/runs.csv").iter().map(|run| crate::sandbox::number(run, "income")));
    incomes.sort_by(f64::total_cmp);
    assert!(number(&goal["low"]) < incomes[1000] && incomes[1000] < number(&goal["high"]), "{goal}");
}

#[test]
fn a_brief_that_cannot_be_played_is_refused_at_its_line() {
    let cases = [
        ("novise: chance(lost) <= 5%", "did you mean `novice`?"),
        ("on veryhart: chance(lost) <= 5%", "did you mean `veryhard`?"),
        ("on all: mean(ufos, interest 300..400) >= 1", "on veryeasy, interest 400 comes on day 444"),
        ("on hard: mean(ufos, interest 20..40) >= 1", "no day has"),
        ("on hard: mean(ufos) rises with difficulty", "two levels"),
    ];
    let sandbox = Sandbox::new();
    for (goal, phrase) in cases {
        sandbox.write("brief.toml", format!("extends = 'ufoai-2.5'\ngoals = [\n  '{goal}',\n]"));
        ["check", "tune"]
            .iter()
            .for_each(|it| sandbox.refuses(&format!("{it} brief.toml"), &["brief.toml:3", phrase]));
    }
    let levels = String::from_iter((0..40).map(|level| format!("difficulties.l{level} = {{}}\n")));
    sandbox.write("many.toml", levels);
    sandbox.refuses("check many.toml --goal 'all on all: total(ufos) >= 1'", &["limit of 256 cases"]);
}
