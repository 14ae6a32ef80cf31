use proptest::prelude::*;

use super::*;
use crate::scenario::{Files, Scenario, Stack};

const ALL: f64 = f64::INFINITY;

fn parse(text: &str) -> Result<Goal> {
    Goal::parse(text, &Scenario::preset("standard", &[]).rules().metrics)
}

#[test]
fn each_form_of_goal_has_its_span_and_target() {
    let cases = [
        ("total(ufos, 1..13) = 100", Span::Months(1, 13), [99.0, 101.0]),
        ("each(ufos_rate, 4..10) = 8..12", Span::Months(4, 10), [8.0, 12.0]),
        (" Mean ( Happiness , 6 )≥0,4", Span::Months(6, 6), [0.4, ALL]),
        ("p95(longest_quiet_days) <= 20", Span::Whole, [-ALL, 20.0]),
        ("chance(lost) = 5..10%", Span::Whole, [0.05, 0.1]),
        ("total(credits) == -200", Span::Whole, [-202.0, -198.0]),
        ("mean(credits) >= 1,250,000", Span::Whole, [1_250_000.0, ALL]),
        ("mean(ufos_rate, interest 150..300) = 8..12", Span::Interest(150, Some(300)), [8.0, 12.0]),
        ("chance(credits < 1,250,000, Interest 300..) <= 5%", Span::Interest(300, None), [-ALL, 0.05]),
        ("mean(ufos_rate, 13) >= 1.5 * mean(ufos_rate, 4..9)", Span::Months(13, 13), [1.5, ALL]),
        ("total(ufos) = total(missions) × 50..75%", Span::Whole, [0.5, 0.75]),
        ("chance(won) > chance(lost)", Span::Whole, [1.0, ALL]),
    ];
    for (text, span, ends) in cases {
        let goal = parse(text).unwrap();
        let (Bound::Fixed(target) | Bound::Times(target, _)) = goal.bound else { panic!("{text}") };
        assert_eq!((goal.quantity.span, [target.low, target.high]), (span, ends), "{text}");
        assert_eq!(target.holds(ends[0].max(-1e9)), !text.contains(" > "), "{text}");
    }
}

#[test]
fn a_goal_may_name_players_and_levels() {
    let cases = [
        ("novice on veryeasy:", "novice", "veryeasy"),
        ("expert :", "expert", ""),
        ("On all:", "", "all"),
        (
            "novice, C:/my players/on.toml on easy,very hard:",
            "novice|C:/my players/on.toml",
            "easy|very hard",
        ),
    ];
    for (scope, players, levels) in cases {
        let goal = parse(&format!("{scope} chance(lost) rises with difficulty")).unwrap();
        assert_eq!([goal.players.join("|"), goal.levels.join("|")], [players, levels]);
    }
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
        ("total(ufos, interest 150) = 1", "not a range of interest"),
        ("total(ufos) = 9..3", "backwards"),
        ("total(happiness, 1..3) = 1", "use `mean` or `each`"),
        ("mean(lost) = 1", "chance(lost)"),
        ("chance(lost) <= 5", "5%"),
        ("chance(ufos) <= 5%", "give the metric a bound"),
        ("chance(ufos>=20,6) <= 5%", "may mark decimals"),
        ("mean(credits) >= 500.000", "could mean 500000"),
        ("p100(ufos) = 1", "not a percentile"),
        ("novice chance(lost) <= 5%", "end with `:`"),
        ("novice on: chance(lost) <= 5%", "no level"),
        ("each(ufos) rises with difficulty", "use `mean`"),
        ("mean(ufos) >= mean(missions) + 2", "a multiple of one other"),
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
fn a_chart_leaves_out_goals_for_other_cases_and_later_months() {
    let goals =
        "goals=['total(ufos, 1..13) = 1', 'on hard: total(ufos) = 2', 'average on all: total(ufos) = 3']";
    let within = Goal::within_reach(Scenario::preset("standard", &[goals, "months=3"]).rules());
    assert!(matches!(&within[..], [only] if only.text.ends_with('3')));
}

#[test]
fn no_text_makes_the_parser_panic() {
    let scenario = Scenario::preset("standard", &[]);
    let mut runner = proptest::test_runner::TestRunner::deterministic();
    let quantity = "(total|p[0-9.e]{0,3}|chance|é)?\\(?(ufos|lost)?[≥,;]{0,2}(interest)?[0-9.=]{0,6}\\)?";
    let texts = format!("(İ? ?on ?é?:)?{quantity}[=<>≤ ]{{0,3}}[-0-9.,%eé×]{{0,9}}({quantity})?");
    let check = |text: String| {
        for goal in Goal::parse(&text, &scenario.rules().metrics).into_iter() {
            prop_assert!(!matches!(goal.bound, Bound::Fixed(target) if target.low > target.high));
            prop_assert!(goal.quantity.span.cuts(scenario.rules()).iter().all(|cuts| cuts.len() > 1));
        }
        Ok(())
    };
    runner.run(&texts.as_str(), check).unwrap();
}
