//! Against the released game and its saves, which the repository cannot hold.

use super::{assert_holds, played};
use crate::sandbox::Sandbox;

/// The quoted path in an environment variable, with `rest` after it.
fn outside(variable: &str, rest: &str) -> String {
    shlex::try_quote(&outside_path(variable, rest)).unwrap().into()
}

fn outside_path(variable: &str, rest: &str) -> String {
    let folder = std::env::var(variable).unwrap_or_else(|_| panic!("set {variable}"));
    std::path::absolute(folder).unwrap().join(rest).display().to_string()
}

/// The scripts alone, whether or not the masks are installed beside them.
fn stock_scripts() -> String {
    outside("UFOAI_GAME", "base/0ufos.pk3")
}

#[test]
#[ignore = "needs UFOAI_GAME, the folder of version 2.5"]
fn each_stock_campaign_plays_as_the_preset_does() {
    let sandbox = Sandbox::new();
    for campaign in ["veryeasy", "easy", "main", "hard", "veryhard"] {
        let import =
            sandbox.json(&format!("import --game {} --campaign {campaign} --to a.toml", stock_scripts()));
        assert_holds(&import, "differences = []\nremoved = []\nwarnings = []");
        sandbox.run("run a.toml --runs 50 --out imported");
        sandbox.run(&format!("run ufoai-2.5 --difficulty {campaign} --runs 50 --out preset"));
        assert_eq!(sandbox.read("imported/monthly.csv"), sandbox.read("preset/monthly.csv"));
    }
}

#[test]
#[ignore = "needs UFOAI_GAME, the folder of version 2.5"]
fn values_exported_to_the_stock_scripts_come_back() {
    let (sandbox, game) = (Sandbox::new(), stock_scripts());
    let unchanged = sandbox.json(&format!("export ufoai-2.5 --game {game} --out mod"));
    assert_holds(&unchanged, "script_changes = []\nconstants = []\ninexpressible = []");
    let changes = "spawn.empty_chance = 0.6\ninterest.initial = 33\nufos.harvester.unlock = 40\nnations.russia.funding = 1
        aliens.teams.raiders = [[0, 2, 3], [150, 6, 9]]\nxvi.start_interest = 250";
    sandbox.write("mine.toml", format!("extends = 'ufoai-2.5'\n{changes}"));
    assert_holds(&sandbox.json(&format!("export mine.toml --game {game} --out mod")), "inexpressible = []");
    sandbox.run(&format!("import --game {game} --mod mod --to back.toml"));
    assert_holds(&played(&sandbox, "back.toml"), changes);
}

#[test]
#[ignore = "needs UFOAI_DATA, a folder with the 74 MB 0pics.pk3; not run in CI"]
fn the_shares_from_the_stock_masks_are_within_three_points_of_the_stock_table() {
    let flags = format!("--game {} --mod {}", stock_scripts(), outside("UFOAI_DATA", "0pics.pk3"));
    let derived = &Sandbox::new().json(&format!("import {flags} --to a.toml"))["site_shares"];
    let mut rows = include_str!("../../../scenarios/site-density.csv")
        .lines()
        .map(|line| Vec::from_iter(line.split(',')));
    let (header, rows) = (rows.next().unwrap(), Vec::from_iter(rows));
    assert_eq!(derived.as_object().unwrap().len(), 9);
    for (nation, shares) in derived.as_object().unwrap() {
        for (column, kind) in header.iter().enumerate().skip(3) {
            let stock: f64 = rows
                .iter()
                .filter(|row| row[2] == nation)
                .map(|row| row[column].parse::<f64>().unwrap())
                .sum();
            assert!(
                (shares[kind].as_f64().unwrap() - stock).abs() < 0.03,
                "{nation} {kind}: {shares} against {stock}"
            );
        }
    }
}

#[test]
#[ignore = "needs UFOSIM_SHARED, with real saves"]
fn real_saves_give_their_known_summaries() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("save {} --out out", outside("UFOSIM_SHARED", "saves")));
    let expected = std::fs::read_to_string(outside_path("UFOSIM_SHARED", "saves/expected.csv")).unwrap();
    assert_eq!(Vec::from_iter(sandbox.read("out/saves.csv").lines()), Vec::from_iter(expected.lines()));
}

#[test]
#[ignore = "needs UFOSIM_SHARED, with real saves"]
fn an_idle_forecast_from_day_30_starts_from_that_state() {
    let sandbox = Sandbox::new();
    let scenario = played(
        &sandbox,
        &format!("--player idle --from-save {}", outside("UFOSIM_SHARED", "saves/day30.savx")),
    );
    assert_holds(
        &scenario["start"],
        "day = 30\ninterest = 49\ninterest_hours = 20\ncycle_days = 3\ncredits = 741771\nresearch = 0
        interests = { recon = 4, harvest = 40, terror = 0 }\nnations.states.happiness = 0.42
        hired = [8, 10, 10, 2]\nidle = [27, 18, 14, 14]",
    );
    assert_holds(
        &scenario["start"]["missions"][0],
        "stage = 'to_site'\nufo = 'scout'\nto = [46.170853, 6.545427]",
    );
    // The first whole month is the second, and the game's own clock gives 79 at its close.
    let months = sandbox.read("played/monthly.csv");
    assert!(months.lines().find(|line| line.contains(",interest,")).unwrap().starts_with("2,interest,2,79,"));
}
