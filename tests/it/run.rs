//! `ufosim run`: its files, its screen and its warnings.

use serde_json::{Value, json};

use crate::sandbox::{Row, Sandbox, number};

const CATEGORIES: [&str; 8] =
    ["recon", "harvest", "terror", "base_attack", "building", "supply", "xvi", "intercept"];
const UFOS: [&str; 7] = ["scout", "fighter", "harvester", "supply", "corrupter", "gunboat", "bomber"];

fn column(rows: &[Row], name: &str) -> Vec<f64> {
    rows.iter().map(|row| number(row, name)).collect()
}

fn sum(rows: &[Row], name: &str) -> f64 {
    column(rows, name).iter().sum()
}

#[test]
fn a_run_writes_the_fixed_files_and_prints_its_summary() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json("run --runs 5 --months 2");
    let files = sandbox.files("output/run-standard");
    let names = Vec::from_iter(files.keys().map(|name| name.to_str().unwrap()));
    assert_eq!(
        names,
        ["curves.csv", "monthly.csv", "report.html", "runs.csv", "scenario.toml", "summary.json"]
    );
    assert!(names.iter().all(|name| summary["files"].as_array().unwrap().contains(&json!(name))));
    let stored: Value = serde_json::from_str(&sandbox.read("output/run-standard/summary.json")).unwrap();
    assert_eq!(stored, summary);
}

#[test]
fn the_files_have_the_fixed_columns_and_metrics() {
    let sandbox = Sandbox::new();
    sandbox.run("run --runs 5 --months 2 --out out");
    let header = "month,metric,runs,mean,se,sd,min,p5,p25,p50,p75,p95,max\n1,";
    assert!(sandbox.read("out/monthly.csv").starts_with(header));
    assert!(sandbox.read("out/runs.csv").starts_with("run,outcome,end_day,"));
    let [monthly, curves, runs] =
        ["monthly", "curves", "runs"].map(|it| sandbox.csv(&format!("out/{it}.csv")));
    assert_eq!(column(&runs, "run"), [0.0, 1.0, 2.0, 3.0, 4.0]);
    assert_eq!((column(&curves, "month"), column(&curves, "campaigns")), (vec![1.0, 2.0], vec![5.0, 5.0]));
    assert!(number(&curves[1], "ufos_p5") <= number(&curves[1], "ufos_p95"));

    let per_campaign = "missions cancelled cancelled_ufo_limit null_events ufos ufos_detected ufos_shot_down \
        battles_won battles_lost peak_ufos busiest_3_days longest_quiet_days event_repeats";
    let per_campaign = (per_campaign.split(' ').map(String::from))
        .chain(CATEGORIES.map(|id| format!("missions_{id}")))
        .chain(UFOS.map(|id| format!("ufos_{id}")));
    let per_month = "ufos_rate pick_mean aliens_per_mission interest interest_terror happiness happiness_asia \
        alien_bases credits";
    for metric in per_campaign.clone() {
        assert!(runs[0].contains_key(&metric), "{metric}");
    }
    for metric in per_campaign.chain(per_month.split(' ').map(String::from)) {
        let row = monthly.iter().find(|row| row["month"] == "2" && row["metric"] == metric).expect(&metric);
        assert_eq!(row["mean"], curves[1][&metric], "{metric}");
    }
}

#[test]
fn a_months_figures_are_those_of_its_campaigns() {
    let sandbox = Sandbox::new();
    sandbox.run("run --runs 40 --months 1 --out out");
    let mut ufos = column(&sandbox.csv("out/runs.csv"), "ufos");
    ufos.sort_by(f64::total_cmp);
    let mean = ufos.iter().sum::<f64>() / 40.0;
    let sd = (ufos.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / 39.0).sqrt();
    let row = sandbox.csv("out/monthly.csv").into_iter().find(|row| row["metric"] == "ufos").unwrap();
    let ranks = [("min", 1), ("p5", 2), ("p25", 10), ("p50", 20), ("p75", 30), ("p95", 38), ("max", 40)];
    let moments = [("runs", 40.0), ("mean", mean), ("sd", sd), ("se", sd / 40f64.sqrt())];
    for (name, expected) in ranks.map(|(name, rank)| (name, ufos[rank - 1])).into_iter().chain(moments) {
        assert!((number(&row, name) - expected).abs() < 1e-5, "{name}: {row:?} against {expected}");
    }
}

#[test]
fn a_month_counts_only_the_campaigns_that_lived_through_it() {
    let sandbox = Sandbox::new();
    sandbox.run("run ufoai-2.5 --player idle --runs 60 --out out");
    let (runs, curves) = (sandbox.csv("out/runs.csv"), sandbox.csv("out/curves.csv"));
    assert!(number(curves.last().unwrap(), "campaigns") < 60.0);
    for month in curves {
        let close = 30.0 * number(&month, "month");
        let alive = runs.iter().filter(|run| run["outcome"] == "survived" || number(run, "end_day") > close);
        assert_eq!(number(&month, "campaigns"), alive.count() as f64, "day {close}");
    }
    let endless = sandbox.json("run ufoai-2.5 --player idle --runs 20 --set loss.enabled=false");
    assert_eq!(endless["outcomes"]["survived"]["runs"], 20);
}

#[test]
fn one_thread_and_five_write_the_same_bytes() {
    let sandbox = Sandbox::new();
    for threads in [1, 5] {
        sandbox.run(&format!("run --runs 700 --months 4 --threads {threads} --out on-{threads}"));
    }
    assert!(sandbox.files("on-1") == sandbox.files("on-5"));
}

#[test]
fn a_campaign_depends_on_the_seed_and_its_number_alone() {
    let sandbox = Sandbox::new();
    let rows = |flags: &str| {
        sandbox.run(&format!("run --months 3 {flags} --out out"));
        sandbox.csv("out/runs.csv")
    };
    assert_eq!(rows("--runs 3"), rows("--runs 30")[..3]);
    assert_ne!(rows("--runs 3"), rows("--runs 3 --seed 2"));
}

#[test]
fn each_bin_cuts_the_same_campaigns_at_its_own_days() {
    let sandbox = Sandbox::new();
    // 210 days are whole months, weeks and cycles.
    let run = "run --runs 4 --months 7 --set spawn.cycle_days=10 --set loss.enabled=false --out out";
    for (bin, days) in [("month", 30), ("cycle", 10), ("week", 7), ("day", 1)] {
        sandbox.run(&format!("{run} --bin {bin}"));
        let curves = sandbox.csv("out/curves.csv");
        assert_eq!(column(&curves, bin), Vec::from_iter((1..=210 / days).map(f64::from)));
        assert_eq!(number(&curves[0], "end_day"), f64::from(days));
        assert_eq!(4.0 * sum(&curves, "ufos"), sum(&sandbox.csv("out/runs.csv"), "ufos"), "{bin}");
        assert_eq!(sandbox.csv("out/monthly.csv").last().unwrap()["month"], "7");
    }
}

#[test]
fn the_days_after_the_last_whole_week_or_cycle_are_kept() {
    let sandbox = Sandbox::new();
    for bin in ["week", "cycle"] {
        sandbox.run(&format!(
            "run ufoai-2.5 --runs 4 --months 3 --set loss.enabled=false --bin {bin} --out out"
        ));
        let curves = sandbox.csv("out/curves.csv");
        assert_eq!(number(curves.last().unwrap(), "end_day"), 90.0);
        assert_eq!(4.0 * sum(&curves, "ufos"), sum(&sandbox.csv("out/runs.csv"), "ufos"), "{bin}");
    }
}

#[test]
fn the_default_run_is_a_sensible_campaign() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json("run --out out");
    assert_eq!((&summary["runs"], &summary["player"]), (&json!(1000), &json!("average")));
    assert_eq!(summary["warnings"], json!([]));
    assert!(summary["outcomes"]["lost"]["share"].as_f64().unwrap() < 0.05);
    let (curves, runs) = (sandbox.csv("out/curves.csv"), sandbox.csv("out/runs.csv"));
    assert_eq!(curves.len(), 13);
    for (metric, range) in [("ufos", 150.0..=200.0), ("battles", 60.0..=100.0)] {
        let mean = sum(&runs, metric) / 1000.0;
        assert!(range.contains(&mean), "{mean} {metric}");
    }
    let quarters = Vec::from_iter(curves.chunks_exact(3).map(|quarter| sum(quarter, "ufos_rate")));
    assert!(quarters.is_sorted(), "{quarters:?}");
    for id in UFOS {
        assert!(runs.iter().filter(|run| run[&format!("ufos_{id}")] != "0").count() > 500, "{id}");
    }
}

#[test]
fn the_campaigns_to_read_are_the_extremes_and_their_commands_replay_them() {
    let sandbox = Sandbox::new();
    let run = "run ufoai-2.5 --player idle --seed 7 --runs=41 --bin week --out out";
    let (screen, named) = (sandbox.run(run), sandbox.json(run)["campaigns_to_read"].take());
    let runs = sandbox.csv("out/runs.csv");
    let row = |name: &str| &runs[named[name].as_u64().unwrap() as usize];
    let mut ufos = column(&runs, "ufos");
    ufos.sort_by(f64::total_cmp);
    assert_eq!(
        ["quietest", "median", "busiest"].map(|it| number(row(it), "ufos")),
        [0, 20, 40].map(|at| ufos[at])
    );
    let first_end = column(&runs, "end_day").into_iter().fold(f64::MAX, f64::min);
    assert_eq!(number(row("earliest_loss"), "end_day"), first_end);
    let line = screen.lines().find(|line| line.contains("# earliest loss")).unwrap();
    let replay = sandbox.json(line.split('#').next().unwrap().trim().strip_prefix("ufosim ").unwrap());
    assert_eq!((&replay["outcome"], replay["end_day"].as_f64()), (&json!("lost"), Some(first_end)));
}

#[test]
fn a_run_warns_of_what_looks_wrong_and_says_what_to_try() {
    let sandbox = Sandbox::new();
    let cases: [(&str, &[&str]); 4] = [
        (
            "ufoai-2.5 --player idle",
            &[
                "lull in month 2",
                "no UFO type that flies them",
                "ufos.harvester.unlock",
                "categories: base_attack",
            ],
        ),
        ("--set spawn.max_ufos=1", &["the limit of 1 UFOs", "Raise `spawn.max_ufos`"]),
        ("--set 'spawn.slot_points=[[20,9],[60,9],[61,0]]'", &["stops: no mission is created after month 2"]),
        ("--set spawn.empty_chance=1", &["No mission is created in any month", "lower `spawn.empty_chance`"]),
    ];
    for (flags, phrases) in cases {
        let run = format!("run --runs 60 --months 5 {flags}");
        let said = sandbox.warnings(&run);
        assert!(phrases.iter().all(|phrase| said.contains(phrase)), "{flags}: {said}");
        assert_eq!(sandbox.warnings(&format!("{run} --quiet")), "");
    }
}

#[test]
fn screens_fit_100_columns_and_are_plain_in_a_pipe() {
    let sandbox = Sandbox::new();
    sandbox.write("long.toml", format!("name = '{}'\nmonths = 14", "wide 名前 ".repeat(20)));
    let commands =
        ["run long.toml --runs 40", "run ufoai-2.5 --runs 40", "trace long.toml", "timeline --runs 20"];
    for command in commands.into_iter().chain(["scenario list"]) {
        let output = sandbox.exits_with(0, command);
        for line in String::from_utf8([output.stdout, output.stderr].concat()).unwrap().lines() {
            assert!(unicode_width::UnicodeWidthStr::width(line) <= 100, "{command}: {line}");
            assert!(!line.contains(char::is_control), "{command}: {line:?}");
        }
    }
}

#[test]
fn no_color_wins_over_a_wish_for_colour() {
    let is_coloured = |no_color: &str| {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command("run --runs 2 --months 1");
        command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color).output().unwrap().stdout.contains(&0x1b)
    };
    assert!(is_coloured("") && !is_coloured("1"));
}
