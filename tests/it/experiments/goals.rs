use super::{json_of_a_miss, number, rows, with_known_rules};
use crate::sandbox::Sandbox;

#[test]
fn plateau_meets_the_goals_that_the_designers_wished_for_and_2_5_does_not() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json("check plateau --runs 200");
    let goals = summary["goals"].as_array().unwrap();
    assert!(goals.len() >= 3 && goals.iter().all(|goal| goal["met"] == true && goal["in_doubt"] == false));
    let flags: String = goals.iter().map(|goal| format!(" --goal {}", goal["goal"])).collect();
    assert_eq!(
        json_of_a_miss(&sandbox, &format!("check ufoai-2.5 --months 15 --runs 50{flags}"))["met"],
        false
    );
    assert!(sandbox.run("run plateau --runs 40").contains("goal"));
    assert_eq!(sandbox.json("run plateau --runs 40 --months 1")["months"], 1);
}

#[test]
fn each_kind_of_goal_has_the_value_that_a_run_gives() {
    let (sandbox, flags) = (Sandbox::new(), "ufoai-2.5 --player novice --runs 300");
    let ended = sandbox.json(&format!("run {flags} --out ended"));
    let run = sandbox.json(&format!("run {flags} --set loss.enabled=false"));
    let month = |month: usize, metric: &str| number(&run["monthly"][month - 1][metric]);
    let lost_in = |days: std::ops::RangeInclusive<u32>| {
        let runs = rows(&sandbox, "ended/runs.csv");
        let lost = runs
            .iter()
            .filter(|run| run["outcome"] == "lost" && days.contains(&run["end_day"].parse().unwrap()));
        lost.count() as f64 / 300.0
    };
    let cases = [
        ("total(ufos, 2..3)", month(2, "ufos") + month(3, "ufos")),
        ("total(ufos)", number(&run["totals"]["ufos"]["mean"])),
        ("total(credits)", month(13, "credits")),
        ("mean(happiness, 5..6)", (month(5, "happiness") + month(6, "happiness")) / 2.0),
        ("each(ufos_rate, 1..3)", month(2, "ufos_rate")),
        ("p95(longest_quiet_days)", number(&run["totals"]["longest_quiet_days"]["p95"])),
        ("median(interest, 1..4)", month(4, "interest")),
        ("chance(lost)", number(&ended["outcomes"]["lost"]["share"])),
        ("chance(lost, 7..9)", lost_in(181..=270)),
        ("chance(survived, 9)", 1.0 - lost_in(0..=270)),
    ];
    let goals: String = cases.iter().map(|case| format!(" --goal '{} >= 0'", case.0)).collect();
    let summary = sandbox.json(&format!("run {flags}{goals}"));
    for (at, (goal, expected)) in cases.into_iter().enumerate() {
        let value = number(&summary["goals"][at]["value"]);
        assert!(expected != 0.0 && (value - expected).abs() < 1e-6, "{goal}: {value} against {expected}");
    }
}

#[test]
fn a_miss_exits_with_1_and_names_the_goal() {
    let sandbox = with_known_rules();
    let output = sandbox.exits_with(
        1,
        "check known.toml --goal 'total(missions) >= 10' --goal 'total(missions) = 20' --out out",
    );
    assert!(String::from_utf8(output.stdout).unwrap().contains("`total(missions) = 20` is missed with 1"));
    let verdicts: Vec<_> =
        rows(&sandbox, "out/goals.csv").iter().map(|row| [row["met"].clone(), row["runs"].clone()]).collect();
    assert_eq!(verdicts, [["true", "1000"], ["false", "1000"]]);
}

#[test]
fn runs_are_added_while_a_verdict_is_in_doubt_up_to_a_limit() {
    let sandbox = with_known_rules();
    let close = sandbox.json("check known.toml --goal 'total(missions) <= 15.15' --runs 100");
    assert!((200.0..100_000.0).contains(&number(&close["runs"])) && close["goals"][0]["in_doubt"] == false);
    let never_sure = sandbox.json("check known.toml --months 1 --goal 'chance(won) <= 0%'");
    assert!(never_sure["runs"] == 100_000 && never_sure["warnings"].to_string().contains("still in doubt"));
}

#[test]
fn one_player_who_misses_fails_the_check() {
    let summary = json_of_a_miss(
        &Sandbox::new(),
        "check ufoai-2.5 --goal 'chance(lost) <= 50%' --players idle,perfect --runs 50",
    );
    let verdict =
        |at: usize| (summary["goals"][at]["player"].as_str(), summary["goals"][at]["met"].as_bool());
    assert_eq!([verdict(0), verdict(1)], [(Some("idle"), Some(false)), (Some("perfect"), Some(true))]);
}

#[test]
fn goals_that_cannot_be_judged_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("check", &["has no goals", "--goal"]);
    sandbox.refuses("check plateau --months 6", &["past the horizon of 6", "--months"]);
    sandbox.write("mine.toml", "goals = [\n  'total(ufos) = 100',\n  'total(ufos) ~ 3',\n]");
    sandbox.refuses("run mine.toml", &["mine.toml:3"]);
}
