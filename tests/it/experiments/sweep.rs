use super::{number, rows, with_known_rules};
use crate::sandbox::Sandbox;

#[test]
fn a_grid_has_a_row_for_each_point_with_the_totals_of_that_scenario() {
    let sandbox = with_known_rules();
    let said = sandbox.run("sweep known.toml --vary spawn.empty_chance=0.1..0.3:0.1 --vary spawn.cycle_days=6,12 --runs 60 --out out");
    assert!(said.contains("Down: spawn.empty_chance. Across: spawn.cycle_days."));
    let points = rows(&sandbox, "out/sweep.csv");
    let places: Vec<_> = points
        .iter()
        .map(|row| format!("{} {}", row["spawn.empty_chance"], row["spawn.cycle_days"]))
        .collect();
    assert_eq!(places, ["0.1 6", "0.1 12", "0.2 6", "0.2 12", "0.3 6", "0.3 12"]);

    let alone =
        sandbox.json("run known.toml --set spawn.empty_chance=0.3 --set loss.enabled=false --runs 60");
    let is_near = |text: &String, value: &serde_json::Value| {
        (text.parse::<f64>().unwrap() - number(value)).abs() < 1e-6
    };
    for (name, total) in
        alone["totals"].as_object().unwrap().iter().filter(|total| !total.1["mean"].is_null())
    {
        assert!(
            is_near(&points[5][name], &total["mean"])
                && is_near(&points[5][&format!("{name}_se")], &total["se"]),
            "{name}"
        );
    }
    let monthly = rows(&sandbox, "out/monthly.csv");
    let cell =
        monthly.iter().find(|row| [&row["point"], &row["month"], &row["metric"]] == ["6", "2", "ufos_rate"]);
    assert!(is_near(&cell.unwrap()["mean"], &alone["monthly"][1]["ufos_rate"]));
}

#[test]
fn any_key_can_be_swept_even_if_it_changes_the_metrics() {
    let sandbox = Sandbox::new();
    sandbox.run("sweep --vary player=idle,expert --vary 'spawn.slot_points=[[0,0]],[[0,9]]' --vary months=1,2 --runs 5 --out out");
    let points = rows(&sandbox, "out/sweep.csv");
    assert_eq!([&points[0]["player"], &points[0]["ufos"], &points[0]["base_attacks_2"]], ["idle", "0", ""]);
    assert_eq!(
        [&points[5]["player"], &points[5]["ufos"], &points[5]["base_attacks_2"]],
        ["expert", "0", "0"]
    );
    assert_eq!(points[7]["spawn.slot_points"], "[[0, 9]]");
    assert!(points[7]["base_attacks_2"].parse::<f64>().is_ok());
}

#[test]
fn points_as_a_spreadsheet_saves_them_read_like_clean_ones() {
    let sandbox = with_known_rules();
    sandbox
        .write("clean.csv", "spawn.empty_chance,spawn.cycle_days,loss.enabled\n0.5,8,true\n0.625,12,false\n");
    let saved = "\u{feff}My points;;\r\n;;\r\nSpawn.Empty_Chance;spawn.cycle_days;loss.enabled\r\n0,5;8;TRUE\r\n\r\n62,5%;12,0;FALSE\r\n;;\r\n";
    sandbox.write("saved.csv", saved);
    for name in ["clean", "saved"] {
        sandbox.run(&format!("sweep known.toml --points {name}.csv --runs 10 --out {name}"));
    }
    assert_eq!(sandbox.read("saved/sweep.csv"), sandbox.read("clean/sweep.csv"));
    assert_eq!(rows(&sandbox, "saved/sweep.csv")[1]["spawn.empty_chance"], "0.625");
}

#[test]
fn every_point_is_checked_before_the_first_run() {
    let sandbox = Sandbox::new();
    // These would take days to play.
    let refuses =
        |flags: &str, phrases: &[&str]| sandbox.refuses(&format!("sweep --runs 1e9 {flags}"), phrases);
    refuses("--vary spawn.min_slots=5,26,6", &["--vary spawn.min_slots=26", "above `spawn.max_slots`"]);
    refuses("--vary seed=1..1000 --vary interest.final=100..200", &["101000 points", "100,000"]);
    refuses("--vary seed=1,2 --vary seed=3,4", &["varied twice"]);
    let files = [
        ("spawn.min_slots\n5\n26\n6", "a.csv:3: `spawn.min_slots`, 26, is above"),
        ("spawn.cycle_days,seed\n5,1\n,2", "a.csv:3: `spawn.cycle_days` has no value"),
        ("seed,spawn.cycle\n1,2", "a.csv:1: unknown key"),
        ("seed\n", "has no points"),
    ];
    for (text, phrase) in files {
        sandbox.write("a.csv", text);
        refuses("--points a.csv", &[phrase]);
    }
}

#[test]
fn a_file_of_points_is_never_written_over() {
    let sandbox = Sandbox::new();
    sandbox.write("sweep.csv", "seed\n1\n");
    sandbox.refuses("sweep --points sweep.csv --out .", &["would replace your file"]);
}
