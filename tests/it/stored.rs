//! Scenarios that release 0.1.0 stored keep their meaning.
//!
//! Each `tests/data/stored/NAME.toml` is the `scenario.toml` of a run of that release, and `NAME.csv` has
//! its figures over 10,000 campaigns. Never rewrite them: they stand for the files that users have kept.

use crate::sandbox::{Row, Sandbox, number, parse_csv};

const RUNS: f64 = 800.0;
/// How far corrected rules may move a mean, beyond its sampling error.
const DRIFT: f64 = 0.02;

/// The stored figures that a run of the stored scenario with `flags` no longer gives.
fn misses(name: &str, flags: &str) -> Vec<String> {
    let stored = |kind| std::fs::read_to_string(format!("tests/data/stored/{name}.{kind}")).unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("kept.toml", stored("toml"));
    let summary = sandbox.json(&format!("run kept.toml --runs {RUNS} --no-runs {flags}"));
    let now = |path: &str| summary.pointer(&format!("/{path}")).and_then(|figure| figure.as_f64());
    let miss = |row: &Row| {
        let (figure, mean) = (&row["figure"], number(row, "mean"));
        let sd = number(row, "sd").max(now(&figure.replace("/mean", "/sd")).unwrap_or(0.0));
        // An event may be too rare for a normal error: a few campaigns with one are always allowed.
        let rare = if sd > mean.abs() { 3.0 * sd * sd / mean.abs().max(sd * sd) / RUNS } else { 0.0 };
        let allowed = 4.0 * sd * (1.0 / RUNS + 1.0 / number(row, "runs")).sqrt() + DRIFT * mean.abs() + rare;
        let is_kept = now(figure).is_some_and(|now| (now - mean).abs() <= allowed);
        (!is_kept).then(|| format!("{figure} is {:?}, not {mean} ± {allowed:.3}", now(figure)))
    };
    let figures = parse_csv(&stored("csv"));
    assert!(figures.len() > 80);
    figures.iter().filter_map(miss).collect()
}

#[test]
fn a_novice_with_logistic_battles_keeps_its_figures() {
    assert_eq!(misses("novice-easy-logistic", ""), [""; 0]);
}

#[test]
fn an_average_player_with_kill_rates_keeps_its_figures() {
    assert_eq!(misses("average-hard-kill-rate", ""), [""; 0]);
}

#[test]
fn an_expert_with_dice_keeps_its_figures() {
    assert_eq!(misses("expert-standard-dice", ""), [""; 0]);
}

#[test]
fn a_plain_player_of_an_older_game_keeps_its_figures() {
    assert_eq!(misses("trooper-veryhard-certain", ""), [""; 0]);
}

#[test]
fn a_forecast_keeps_its_figures() {
    assert_eq!(misses("average-forecast", ""), [""; 0]);
}

#[test]
fn a_player_key_that_changed_its_meaning_would_be_noticed() {
    for (setting, figure) in [("air.kill.scout=0.3", "ufos_shot_down"), ("spoils.other_sales=0", "sales")] {
        let misses = misses("novice-easy-logistic", &format!("--set player.{setting}"));
        assert!(misses.iter().any(|miss| miss.contains(figure)), "{setting}: {misses:?}");
    }
}
