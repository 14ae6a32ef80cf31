//! `ufosim trace`, and the statistics against a plain count of its events.

use std::collections::HashMap;

use serde_json::Value;

use crate::sandbox::{Sandbox, number, parse_csv};

/// The metrics of happiness are means over the nations.
const NATIONS: f64 = 8.0;

fn events(sandbox: &Sandbox, flags: &str) -> Vec<Value> {
    serde_json::from_value(sandbox.json(&format!("trace {flags}"))["events"].take()).unwrap()
}

fn day(event: &Value) -> usize {
    event["day"].as_u64().unwrap() as usize
}

fn is_ufo(event: &&Value) -> bool {
    event["event"] == "began" && event["ufo"].is_string()
}

/// What an event adds to the columns of `runs.csv`.
fn counts(event: &Value) -> Vec<(String, f64)> {
    let once = |names: &[&str]| Vec::from_iter(names.iter().map(|name| (name.to_string(), 1.0)));
    let of = |family: &str, field: &str| {
        once(&[family, &format!("{family}_{}", event[field].to_string().trim_matches('"'))])
    };
    let amount = |name: &str, field: &str| vec![(name.to_string(), event[field].as_f64().unwrap())];
    let battle = |name| [once(&["battles", name]), amount("soldiers_lost", "soldiers_dead")].concat();
    match event["event"].as_str().unwrap() {
        "created" => of("missions", "category"),
        "cancelled" => of("cancelled", "cause"),
        "began" if is_ufo(&event) => of("ufos", "ufo"),
        "base_attacked" => of("base_attacks", "base"),
        "null_event" => once(&["null_events"]),
        "repeated" => once(&["event_repeats"]),
        "succeeded" => {
            once(&["succeeded", if event["seen"] == true { "missed_seen" } else { "missed_unseen" }])
        }
        "stopped" => once(&["stopped"]),
        "detected" => once(&["ufos_detected"]),
        "shot_down" => once(&["ufos_shot_down"]),
        "alien_base_destroyed" => once(&["alien_bases_destroyed"]),
        "battle_won" => battle("battles_won"),
        "battle_lost" => battle("battles_lost"),
        "sold" => [once(&["ufos_sold"]), amount("sales", "credits")].concat(),
        "loot" | "parts_sold" => amount("sales", "credits"),
        "budget" => amount("income", "income"),
        "happiness" => {
            let change = event["to"].as_f64().unwrap() - event["from"].as_f64().unwrap();
            let cause =
                event["cause"].as_str().unwrap().replace("battle", "battles").replace("sale", "sales");
            vec![(
                format!("happiness_{}_{cause}", if change > 0.0 { "gained" } else { "lost" }),
                change.abs() / NATIONS,
            )]
        }
        _ => Vec::new(),
    }
}

#[test]
fn a_traces_events_add_up_to_its_row_of_runs_csv() {
    let sandbox = Sandbox::new();
    for flags in
        ["standard", "ufoai-2.5 --player idle", "ufoai-2.4 --player novice --difficulty hard --seed 5"]
    {
        sandbox.run(&format!("run {flags} --runs 3 --out out"));
        for row in &sandbox.csv("out/runs.csv")[1..] {
            let trace = sandbox.json(&format!("trace {flags} --run {}", row["run"]));
            assert_eq!(trace["outcome"], row["outcome"]);
            assert_eq!(trace["end_day"].to_string(), row["end_day"]);
            let mut totals = HashMap::<String, f64>::new();
            for (name, amount) in trace["events"].as_array().unwrap().iter().flat_map(counts) {
                *totals.entry(name).or_default() += amount;
            }
            let sums = Vec::from_iter(row.keys().filter(|name| totals.contains_key(*name)));
            assert!(sums.len() > 10, "{sums:?}");
            for name in sums {
                // Only happiness has fractions, which both sides round.
                let total = totals[name];
                assert!(
                    (number(row, name) - total).abs() < 1e-3,
                    "{flags}: {name} {} against {total}",
                    row[name]
                );
            }
        }
    }
}

#[test]
fn the_rate_spreads_each_cycles_ufos_over_its_days() {
    let sandbox = Sandbox::new();
    sandbox.run("run --runs 1 --months 5 --out out");
    let events = events(&sandbox, "--months 6");
    let mut daily = [0.0; 200];
    for ufo in events.iter().filter(is_ufo) {
        // A mission's first event is its creation, as its cycle of 8 days starts.
        let cycle = day(events.iter().find(|event| event["mission"] == ufo["mission"]).unwrap());
        daily[cycle..cycle + 8].iter_mut().for_each(|share| *share += 1.0 / 8.0);
    }
    let curves = sandbox.csv("out/curves.csv");
    assert_eq!(curves.len(), 5);
    for (month, days) in curves.iter().zip(daily.chunks(30)) {
        assert!((number(month, "ufos_rate") - days.iter().sum::<f64>()).abs() < 1e-4, "{}", month["month"]);
    }
}

#[test]
fn bursts_and_lulls_are_those_of_the_days_on_which_ufos_appear() {
    let (sandbox, flags) = (Sandbox::new(), "--player idle --months 6 --set loss.enabled=false");
    sandbox.run(&format!("run {flags} --runs 4 --out out"));
    for row in sandbox.csv("out/runs.csv") {
        let events = events(&sandbox, &format!("{flags} --run {}", row["run"]));
        let (mut daily, mut flying, mut peak) = ([0; 180], Vec::new(), 0);
        for event in &events {
            if is_ufo(&event) {
                daily[day(event)] += 1;
                flying.push(&event["mission"]);
                peak = peak.max(flying.len());
            } else if ["succeeded", "cancelled", "stopped"].iter().any(|end| event["event"] == *end) {
                flying.retain(|mission| **mission != event["mission"]);
            }
        }
        let busiest = daily.windows(3).map(|days| days.iter().sum()).max().unwrap();
        let quiet = daily.split(|&ufos| ufos > 0).map(<[usize]>::len).max().unwrap();
        let reported =
            ["peak_ufos", "busiest_3_days", "longest_quiet_days"].map(|it| number(&row, it) as usize);
        assert_eq!(reported, [peak, busiest, quiet], "run {}", row["run"]);
    }
}

#[test]
fn filters_keep_exactly_the_events_asked_for() {
    let sandbox = Sandbox::new();
    let all = events(&sandbox, "--months 4");
    let check = |filter: &str, keep: &dyn Fn(&Value) -> bool| {
        let expected = Vec::from_iter(all.iter().filter(|event| keep(event)).cloned());
        assert!(!expected.is_empty() && expected.len() < all.len(), "{filter}");
        assert_eq!(events(&sandbox, &format!("--months 4 {filter}")), expected, "{filter}");
    };
    check("--days 16..40", &|event| (16..=40).contains(&day(event)));
    check("--days 100..", &|event| day(event) >= 100);
    check("--days 8", &|event| day(event) == 8);
    check("--mission 2,5", &|event| event["mission"] == 2 || event["mission"] == 5);
    let is_harvest = |event: &Value| event["category"] == "harvest" || event["of"] == "harvest";
    check("--category Harvest", &is_harvest);
    check("--category harvest --days ..80", &|event| is_harvest(event) && day(event) <= 80);
    assert!(sandbox.run("trace --mission 9999").contains("No event passes the filters"));
}

#[test]
fn the_csv_has_a_row_for_each_event() {
    let sandbox = Sandbox::new();
    let printed = sandbox.run("trace --months 2 --csv");
    let events = events(&sandbox, "--months 2 --out out");
    assert_eq!(printed, sandbox.read("out/trace.csv"));
    let texts = Vec::from_iter(parse_csv(&printed).into_iter().map(|row| Value::from(&*row["text"])));
    assert_eq!(texts, Vec::from_iter(events.iter().map(|event| event["text"].clone())));
}

#[test]
fn a_bad_run_or_filter_is_refused() {
    let sandbox = Sandbox::new();
    for run in ["-1", "1.5", "1000000000"] {
        sandbox.refuses(&format!("trace --run {run}"), &["--run", "from 0 to 999999999"]);
    }
    sandbox.refuses("trace --days 60..30", &["--days", "rising range"]);
    sandbox.refuses("trace --category terorr --out out", &["--category", "did you mean `terror`?"]);
}

#[test]
fn a_lost_campaign_says_which_nations_gave_up_and_when() {
    let sandbox = Sandbox::new();
    let trace = sandbox.json("trace ufoai-2.5 --player idle --set loss.min_happiness=0.205");
    let (events, nations) = (trace["events"].as_array().unwrap(), trace["nations"].as_array().unwrap());
    let gone = Vec::from_iter(nations.iter().filter(|nation| !nation["gave_up_on"].is_null()));
    assert_eq!(gone.last().unwrap()["gave_up_on"], trace["end_day"]);
    for nation in &gone {
        let is_its_fall = |event: &&serde_json::Value| {
            event["nation"] == nation["nation"]
                && event["from"].as_f64() >= Some(0.205)
                && event["to"].as_f64() < Some(0.205)
        };
        assert_eq!(events.iter().rfind(is_its_fall).unwrap()["day"], nation["gave_up_on"]);
    }
    let reason = trace["reason"].as_str().unwrap();
    assert!(
        reason.starts_with(&format!("{} of the 8 nations were under the limit of 0.205", gone.len())),
        "{reason}"
    );
}

#[test]
fn events_can_be_found_by_the_names_that_the_charts_use() {
    let sandbox = Sandbox::new();
    let events = |flags: &str| {
        let trace = sandbox.json(&format!("trace --player idle --set nations.asia.name=Orient {flags}"));
        trace["events"].as_array().unwrap().clone()
    };
    let (all, found) = (events(""), events("--find 'orient DRAINED'"));
    let drained = all.iter().filter(|event| event["nation"] == "asia" && event["cause"] == "drain");
    assert!(!found.is_empty() && found.iter().eq(drained));
    assert!((1..all.len() / 4).contains(&events("--brief").len()));
}
