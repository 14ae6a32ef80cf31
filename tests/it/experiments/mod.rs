//! `compare`, `sweep`, `sensitivity`, `tune` and `check`.

mod answers;
mod brief;
mod compare;
mod goals;
mod sweep;
mod tune;

use std::collections::BTreeMap;

use serde_json::Value;

use crate::sandbox::Sandbox;

/// Rules whose mean is known. Two months of 2.5 hold the cycles of days 0, 12, … 60, each of 10 slots,
/// so a campaign creates `60 * (1 - spawn.empty_chance)` missions.
const KNOWN: &str = "extends = 'ufoai-2.5'
months = 2
player = 'idle'
spawn = { min_slots = 10, max_slots = 10, rush_below = 0, empty_chance = 0.75 }
";

fn with_known_rules() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("known.toml", KNOWN);
    sandbox
}

#[track_caller]
fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

#[track_caller]
fn json_of_a_miss(sandbox: &Sandbox, arguments: &str) -> Value {
    serde_json::from_slice(&sandbox.exits_with(1, &format!("{arguments} --json")).stdout).unwrap()
}

fn rows(sandbox: &Sandbox, name: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_reader(sandbox.read(name).as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
fn no_experiment_depends_on_the_number_of_threads() {
    let sandbox = with_known_rules();
    let commands = [
        "run known.toml --precision 1% --goal 'p90(ufos) <= 9'",
        "compare known.toml plateau --with spawn.cycle_days=8 --player gunner --months 3 --precision 3%",
        "sweep known.toml --vary spawn.cycle_days=1..20 --vary spawn.max_slots=10..24 --runs 3",
        "sensitivity known.toml --keys spawn,interest --runs 150 --show 2",
        "tune known.toml --vary spawn.empty_chance=0..1 --vary spawn.max_slots=10..12 --goal 'total(missions) = 28..32' --runs 200",
        "check known.toml --goal 'p90(ufos) <= 90' --goal 'mean(missions) >= 7' --difficulties easy,standard",
    ];
    for command in commands {
        let summaries =
            [1, 5].map(|threads| sandbox.json(&format!("{command} --threads {threads} --out {threads}")));
        for file in summaries[0]["files"].as_array().unwrap().iter().filter_map(Value::as_str) {
            assert!(
                sandbox.read(&format!("1/{file}")) == sandbox.read(&format!("5/{file}")),
                "{command}: {file}"
            );
        }
        assert!(sandbox.read("1/report.html").contains("\"lead\":[\""), "{command}");
    }
}

#[test]
fn a_misspelt_metric_gets_the_nearest_name_everywhere() {
    let commands = [
        "run --precision batles=1%",
        "run --goal 'total(batles) = 1'",
        "compare --with seed=2 --metric batles",
        "compare --with seed=2 --precision batles=1%",
        "sweep --vary seed=1,2 --metric batles",
        "sensitivity --metric batles",
        "tune --vary spawn.cycle_days=1..3 --goal 'total(batles) = 1'",
        "check --goal 'total(batles) = 1'",
    ];
    commands.iter().for_each(|command| Sandbox::new().refuses(command, &["did you mean `battles`?"]));
}

#[test]
fn a_single_campaign_is_enough_to_run_and_never_enough_to_be_sure() {
    let sandbox = with_known_rules();
    let compared = sandbox.json("compare known.toml --with spawn.empty_chance=0 --runs 1");
    assert_eq!(compared["variants"][0]["totals"]["missions"]["clear"], false);
    assert!(sandbox.run("sweep known.toml --vary spawn.cycle_days=5 --runs 1").contains("1 point"));
    assert!(sandbox.run("sensitivity known.toml --keys spawn --runs 1").contains("none has an effect"));
    assert!(number(&sandbox.json("check known.toml --goal 'total(missions) >= 1' --runs 1")["runs"]) >= 30.0);
}

#[test]
fn sensitivity_ranks_keys_by_their_true_effect() {
    let sandbox = with_known_rules();
    let summary =
        sandbox.json("sensitivity known.toml --metric missions --keys spawn,budget,selector --show 2");
    let keys = summary["keys"].as_array().unwrap();
    let first = &keys[0];
    assert_eq!(
        (first["key"].as_str(), number(&first["from"]), number(&first["to"])),
        (Some("spawn.empty_chance"), 0.675, 0.825)
    );
    assert!((number(&first["effect"]) + 60.0 * 0.15).abs() < 4.0 * number(&first["se"]));
    assert_eq!(first["runs"], 1000);
    let effect_of = |key: &str| keys.iter().find(|it| it["key"] == key).map(|it| number(&it["effect"]));
    assert_eq!((effect_of("budget.overhead"), effect_of("selector.exponent")), (Some(0.0), None));
    sandbox.refuses("sensitivity --metric 'p95(ufos)'", &["a total, a mean or a chance"]);
}

#[cfg(unix)]
#[test]
fn an_interrupted_sweep_keeps_its_finished_points_and_says_so() {
    let sandbox = with_known_rules();
    let mut command = sandbox.command("sweep known.toml --vary seed=1..600 --runs 100 --out out");
    let mut child =
        command.stdout(std::process::Stdio::null()).stderr(std::process::Stdio::null()).spawn().unwrap();
    let staged = sandbox.path("out/.ufosim-stage/sweep.csv");
    while std::fs::read_to_string(&staged).map_or(0, |text| text.lines().count()) < 3 {
        assert!(child.try_wait().unwrap().is_none(), "it ended before it could be interrupted");
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    std::process::Command::new("sh").arg("-c").arg(format!("kill -INT {}", child.id())).status().unwrap();
    assert_eq!(std::os::unix::process::ExitStatusExt::signal(&child.wait().unwrap()), Some(2));
    let summary: Value = serde_json::from_str(&sandbox.read("out/summary.json")).unwrap();
    let kept = rows(&sandbox, "out/sweep.csv");
    assert_eq!((&summary["partial"], number(&summary["points_finished"])), (&true.into(), kept.len() as f64));
    assert!(kept.len() < 600 && kept.iter().all(|row| row["runs"] == "100"));
    assert!(sandbox.read("out/report.html").contains("(partial)"));
}
