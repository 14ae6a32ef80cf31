//! The simulator against campaigns that were played in release 2.5. `docs/fidelity.md` gives the method.

use std::collections::HashMap;

use crate::sandbox::{Row, Sandbox, parse_csv};

const RUNS: u32 = 4000;

#[derive(Clone, Copy, Debug)]
struct Figure {
    runs: f64,
    mean: f64,
    sd: f64,
}

impl Figure {
    fn of(row: &Row) -> Self {
        let [runs, mean, sd] = ["runs", "mean", "sd"].map(|column| row[column].parse().unwrap_or(f64::NAN));
        Self { runs, mean, sd }
    }

    fn of_column(rows: &[Row], column: &str) -> Self {
        let values: Vec<f64> = rows.iter().map(|row| row[column].parse().unwrap()).collect();
        let (runs, mean) = (values.len() as f64, values.iter().sum::<f64>() / values.len() as f64);
        Self {
            runs,
            mean,
            sd: (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (runs - 1.0)).sqrt(),
        }
    }

    fn is_matched_by(self, ours: Self) -> bool {
        let error = self.sd.max(ours.sd) * (1.0 / self.runs + 1.0 / ours.runs).sqrt();
        let is_rare = self.mean > 0.0 && self.mean < 0.25 && self.sd > self.mean;
        let allowed =
            4.0 * error + 0.002 * self.mean.abs() + if is_rare { 2.0 / self.runs } else { 0.0 } + 1e-6;
        let spread_can_be_judged =
            self.mean >= 3.0 && self.sd > (0.05 * self.mean).max(1.0) && self.sd < self.mean;
        let spread_matches = (ours.sd / self.sd).ln().abs() <= 0.1 + 4.5 / self.runs.sqrt();
        (ours.mean - self.mean).abs() <= allowed && (spread_matches || !spread_can_be_judged)
    }
}

/// The game's figures for `case` that a run of `ufoai-2.5` with `flags` does not match.
fn misses(case: &str, flags: &str) -> Vec<String> {
    misses_in(RUNS, case, flags)
}

fn misses_in(runs: u32, case: &str, flags: &str) -> Vec<String> {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("run ufoai-2.5 {flags} --runs {runs} --seed 1 --out o"));
    let monthly: HashMap<_, _> = sandbox
        .csv("o/monthly.csv")
        .iter()
        .map(|row| ((row["month"].clone(), row["metric"].clone()), Figure::of(row)))
        .collect();
    let runs = sandbox.csv("o/runs.csv");
    let game = parse_csv(&std::fs::read_to_string(format!("tests/data/game-2.5/{case}.csv")).unwrap());
    assert!(game.len() > 90);
    let miss = |row: &Row| {
        let (month, metric, game) = (row["month"].clone(), row["metric"].clone(), Figure::of(row));
        let ours = if month.is_empty() {
            Some(Figure::of_column(&runs, &metric))
        } else {
            monthly.get(&(month.clone(), metric.clone())).copied()
        };
        (!ours.is_some_and(|ours| game.is_matched_by(ours)))
            .then(|| format!("month {month}, {metric}: {ours:?}, not {game:?}"))
    };
    game.iter().filter_map(miss).collect()
}

#[test]
fn an_idle_player_loses_as_in_the_game_at_either_clock_speed() {
    assert_eq!(misses("idle", "--player idle --months 36 --set radar.rolls_per_hour=1.5"), [""; 0]);
    assert_eq!(misses("idle-slow-clock", "--player idle --months 36 --set radar.rolls_per_hour=50"), [""; 0]);
}

#[test]
fn three_unopposed_years_match_the_game() {
    let flags = "--player idle --months 36 --set radar.rolls_per_hour=1.5 --set loss.enabled=false";
    assert_eq!(misses("idle-three-years", flags), [""; 0]);
}

#[test]
fn players_who_fight_match_the_game() {
    for player in ["gunner", "trooper"] {
        let flags =
            format!("--player {player} --months 12 --set radar.rolls_per_hour=50 --set loss.enabled=false");
        assert_eq!(misses(player, &flags), [""; 0]);
    }
}

#[test]
fn players_who_fly_match_the_game() {
    for player in ["pilot", "commander"] {
        let flags =
            format!("--player {player} --months 6 --set radar.rolls_per_hour=50 --set loss.enabled=false");
        assert_eq!(misses_in(1000, player, &flags), [""; 0]);
    }
}

#[test]
fn one_wrong_rule_is_noticed() {
    let flags =
        "--player idle --months 36 --set radar.rolls_per_hour=1.5 --set quirks.clamped_durations=false";
    assert!(misses("idle", flags).iter().any(|miss| miss.contains("end_day")));
}
