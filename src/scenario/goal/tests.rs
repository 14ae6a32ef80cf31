use proptest::prelude::*;

use super::*;
use crate::scenario::{Files, Stack};

fn parse(text: &str) -> Result<Goal> {
    Goal::parse(text, &Scenario::preset("standard", &[]).rules().metrics)
}

#[test]
fn each_form_of_goal_has_its_months_and_target() {
    let cases = [
        ("total(ufos, 1..13) = 100", Some(1..=13), 99.0, 101.0),
        ("each(ufos_rate, 4..10) = 8..12", Some(4..=10), 8.0, 12.0),
        (" Mean ( Happiness , 6 )≥0,4", Some(6..=6), 0.4, f64::INFINITY),
        ("p95(longest_quiet_days) <= 20", None, f64::NEG_INFINITY, 20.0),
        ("chance(lost) = 5..10%", None, 0.05, 0.1),
        ("total(credits) == -200", None, -202.0, -198.0),
    ];
    for (text, months, low, high) in cases {
        let goal = parse(text).unwrap();
        assert_eq!((goal.quantity.months, goal.target), (months, Target { low, high }), "{text}");
    }
    assert!(!parse("median(ufos) < 20").unwrap().target.holds(20.0));
}

#[test]
fn a_bad_goal_is_told_what_to_try() {
    let cases = [
        ("total(ufo) = 1", "did you mean `ufos`?"),
        ("totl(ufos) = 1", "did you mean `total`?"),
        ("ufos = 100", "write it like"),
        ("total(ufos)", "ends with"),
        ("total(ufos) <= 1..2", "ends with"),
        ("total(ufos, 0..3) = 1", "not a range of months"),
        ("total(ufos, 5..3) = 1", "the earlier first"),
        ("total(ufos) = 9..3", "backwards"),
        ("total(happiness, 1..3) = 1", "use `mean` or `each`"),
        ("mean(lost) = 1", "chance(lost)"),
        ("chance(lost) <= 5", "5%"),
        ("p100(ufos) = 1", "not a percentile"),
    ];
    for (text, phrase) in cases {
        let error = parse(text).unwrap_err().to_string();
        assert!(error.contains(phrase), "{text}: {error}");
    }
}

#[test]
fn a_bad_goal_in_a_file_fails_the_build_at_its_own_line() {
    let text = "goals = [\n  'total(ufos) = 100',\n  'total(ufoz) = 100',\n]\n";
    let error = Stack::parse("a.toml", text, Files::Forbidden).unwrap().build().unwrap_err().to_string();
    assert!(error.starts_with("a.toml:3: unknown metric `ufoz`"), "{error}");
}

#[test]
fn goals_past_a_shortened_horizon_stop_only_those_who_need_them() {
    let goals = "goals=['total(ufos, 1..13) = 100', 'total(ufos, 1..2) = 10']";
    let scenario = Scenario::preset("standard", &[goals, "months=3"]);
    assert_eq!(Goal::within_reach(&scenario).len(), 1);
    assert!(Goal::all(&scenario, &[]).unwrap_err().to_string().contains("--months 13"));
}

#[test]
fn no_text_makes_the_parser_panic() {
    let scenario = Scenario::preset("standard", &[]);
    let mut runner = proptest::test_runner::TestRunner::deterministic();
    let texts =
        "(total|p[0-9.e]{0,3}|chance|é)?\\(?(ufos|lost)?[,;]?[0-9.=]{0,6}\\)?[=<>≤ ]{0,3}[-0-9.,%eé]{0,9}";
    let check = |text: String| {
        let goal = Goal::parse(&text, &scenario.rules().metrics);
        prop_assert!(goal.into_iter().all(|goal| goal.target.low <= goal.target.high));
        Ok(())
    };
    runner.run(&texts, check).unwrap();
}
