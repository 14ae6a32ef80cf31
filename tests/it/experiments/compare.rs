use ufosim::{Runner, Scenario};

use super::{number, rows, with_known_rules};
use crate::sandbox::Sandbox;

#[test]
fn intervals_cover_a_known_value_about_95_times_in_100() {
    const TRIALS: u32 = 600;
    let (sandbox, runner) = (with_known_rules(), Runner::new().unwrap());
    let known = Scenario::load(sandbox.path("known.toml")).unwrap().with("runs", 12).unwrap();
    let mut covered = [0; 2];
    for seed in 0..TRIALS {
        let base = known.with("seed", seed).unwrap();
        let mean = runner.run(&base).unwrap().total("missions").unwrap();
        let variant = base.with("spawn.empty_chance", 0.65).unwrap();
        let change = runner.compare(&base, &[variant]).unwrap().total(0, "missions").unwrap().change;
        for (count, ([low, high], truth)) in
            covered.iter_mut().zip([(mean.interval(), 15.0), (change.interval(), 6.0)])
        {
            *count += u32::from((low..=high).contains(&truth));
        }
    }
    // 570 are expected, and three standard deviations are 16.
    assert!(covered.iter().all(|count| (554..=586).contains(count)), "{covered:?}");
}

#[test]
fn a_scenario_differs_from_itself_by_exactly_zero() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json("compare standard standard --runs 100 --out out");
    assert_eq!(summary["variants"][0]["keys"], serde_json::json!({}));
    let all = [rows(&sandbox, "out/totals.csv"), rows(&sandbox, "out/monthly.csv")].concat();
    assert!(all.len() > 1000);
    for row in all.iter().filter(|row| row["runs"] != "0") {
        assert_eq!(
            [&row["difference"], &row["se"], &row["clear"], &row["value"]],
            ["0", "0", "false", &row["base"]]
        );
    }
    assert!(sandbox.run("compare standard standard --runs 10").contains("exactly the same"));
}

#[test]
fn pairing_at_least_halves_the_error() {
    let variants = "--with spawn.empty_chance=0.76 --with spawn.empty_chance=0.76,seed=2";
    let summary = Sandbox::new().json(&format!("compare ufoai-2.5 --runs 300 {variants}"));
    let [paired, independent] = [0, 1].map(|at| number(&summary["variants"][at]["totals"]["ufos"]["se"]));
    assert!(paired <= independent / 2.0, "{paired} against {independent}");
    assert!(summary["warnings"].to_string().contains("not paired"));
}

#[test]
fn an_early_loss_does_not_hide_a_change() {
    let summary =
        Sandbox::new().json("compare ufoai-2.5 --with spawn.empty_chance=0.833 --player idle --runs 200");
    let totals = &summary["variants"][0]["totals"];
    assert!(number(&totals["ufos"]["value"]) < 0.8 * number(&totals["ufos"]["base"]));
    assert!(number(&totals["lost"]["base"]) > 0.95 && number(&totals["end_day"]["difference"]) > 20.0);
}

#[test]
fn noise_is_called_noise() {
    let said = with_known_rules().run("compare known.toml --with spawn.empty_chance=0.7501 --runs 100");
    let said = said.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(said.contains("cannot be told from noise") || said.contains("exactly the same"));
    assert!(!said.contains("falls by") && !said.contains("rises by"), "{said}");
}

#[test]
fn scenarios_with_other_ufos_nations_and_horizons_can_be_compared() {
    let sandbox = Sandbox::new();
    sandbox.write("base.toml", "months = 4\nseed = 7");
    let saucer = "ufos.saucer = { unlock = 0, speed = 9, crew = 4, price = 1, flies = ['recon'] }";
    sandbox.write(
        "other.toml",
        format!("extends = 'ufoai-2.5'\nmonths = 3\nremove = ['nations.asia']\n{saucer}"),
    );
    let summary = sandbox.json("compare base.toml other.toml --runs 50 --out out");
    let (variant, warnings) = (&summary["variants"][0], summary["warnings"].to_string());
    let totals = &variant["totals"];
    assert!(
        number(&totals["ufos_saucer"]["base"]) == 0.0 && number(&totals["ufos_saucer"]["difference"]) > 1.0
    );
    let [base, value, difference] =
        ["base", "value", "difference"].map(|it| number(&totals["happiness"][it]));
    assert!((value - base - difference).abs() < 1e-6 && totals["happiness_asia"].is_null());
    assert_eq!(variant["monthly"].as_array().unwrap().len(), 3);
    assert!(warnings.contains("different times") && !warnings.contains("not paired"));
    let last = &rows(&sandbox, "out/curves.csv")[3];
    assert!(last["month"] == "4" && !last["base"].is_empty() && last["other"].is_empty());
}

#[test]
fn each_player_and_level_gets_the_comparison_that_it_would_alone() {
    let (sandbox, command) =
        (Sandbox::new(), "compare --with spawn.cycle_days=6,spawn.empty_chance=0,7 --runs 40 --months 3");
    let all = sandbox.json(&format!("{command} --players novice,idle --difficulties easy,hard"));
    let alone = sandbox.json(&format!("{command} --player idle --difficulty easy"));
    assert_eq!(all["variants"].as_array().unwrap().len(), 4);
    assert_eq!(all["variants"][2], alone["variants"][0]);
    assert_eq!(
        alone["variants"][0]["keys"]["spawn.empty_chance"],
        serde_json::json!({ "base": 0.65, "value": 0.7 })
    );
}

#[test]
fn precision_plays_about_as_many_runs_as_it_needs() {
    let sandbox = with_known_rules();
    let run = sandbox.json("run known.toml --precision missions=1% --out out");
    let compared = sandbox.json("compare known.toml --with spawn.empty_chance=0.5 --precision missions=1%");
    for total in [&run["totals"]["missions"], &compared["variants"][0]["totals"]["missions"]] {
        assert!((0.008..=0.0101).contains(&(1.96 * number(&total["se"]) / 15.0)), "{total}");
    }
    assert_eq!(rows(&sandbox, "out/runs.csv").len() as f64, number(&run["runs"]));
    assert_eq!(sandbox.json("run out/scenario.toml")["totals"], run["totals"]);
    let capped = sandbox.json("run known.toml --months 1 --precision 0.001% --no-runs");
    assert!(capped["runs"] == 100_000 && capped["warnings"].to_string().contains("limit of 100,000"));
}

#[test]
fn a_comparison_that_makes_no_sense_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("compare standard", &["nothing to compare", "--with"]);
    sandbox.refuses("compare --with spawn.cycle_day=3", &["--with spawn.cycle_day=3", "spawn.cycle_days"]);
    sandbox.refuses("compare --with runs=5", &["--runs"]);
    sandbox.refuses("compare --with seed=2 --players novice,exprt", &["did you mean `expert`?"]);
    sandbox.refuses("compare --with seed=2 --precision 1", &["--precision", "with the sign"]);
}
