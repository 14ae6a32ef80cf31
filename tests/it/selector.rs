//! `ufosim selector`.

use serde_json::Value;

use crate::sandbox::Sandbox;

/// One field of every selector.
fn each<'a>(result: &'a Value, pointer: &str) -> Vec<&'a Value> {
    result["selectors"]
        .as_array()
        .unwrap()
        .iter()
        .map(|selector| selector.pointer(pointer).unwrap())
        .collect()
}

fn rounded(values: Vec<&Value>) -> Vec<f64> {
    values.iter().map(|value| (value.as_f64().unwrap() * 1e4).round() / 1e4).collect()
}

#[test]
fn exponents_and_formulas_get_their_share_in_the_top_and_say_how_it_was_found() {
    let formulas = "--formula 'CI*sqrt(0.7*R+0.3)' --formula '4*ci*r*(1-r)'";
    let result = Sandbox::new().json(&format!("selector --exponent 0.8,0.85 {formulas} --top 10"));
    assert_eq!(rounded(each(&result, "/top/10")), [0.1753, 0.1659, 0.2714, 0.3162]);
    assert_eq!(each(&result, "/method"), ["exact", "exact", "exact", "integrated"]);
}

#[test]
fn with_nothing_given_three_exponents_stand_beside_the_scenarios_own() {
    let sandbox = Sandbox::new();
    assert_eq!(each(&sandbox.json("selector"), "/exponent"), [0.5, 0.85, 2.0]);
    let result = sandbox.json("selector --set selector.formula=uniform --floor 0.5");
    assert_eq!(rounded(each(&result, "/lowest")), [0.5, 0.5, 0.5, 0.0]);
}

#[test]
fn all_seven_fit_the_terminal_and_go_to_the_files() {
    let sandbox = Sandbox::new();
    let screen = sandbox.run("selector --all --category terror --interest 20..400 --out lab");
    assert!(screen.lines().all(|line| line.chars().count() <= 100), "{screen}");
    assert!(screen.contains("first-draft") && screen.contains("27.14%") && screen.contains("exact"));
    assert_eq!(sandbox.read("lab/selectors.csv").lines().count(), 8);
    assert!(sandbox.read("lab/failures.csv").contains("first-draft,terror,newest,20,400"));
    assert!(sandbox.read("lab/report.html").contains("The terror UFOs with agreed"));
}

#[test]
fn a_table_gets_each_events_chance_and_a_locked_one_falls_to_the_next() {
    let sandbox = Sandbox::new();
    let events = "[{threshold=10, ufo='scout'}, {threshold=50}, {threshold=60, ufo='fighter'}, {threshold=80, ufo='bomber'}]";
    sandbox.write("mod.toml", format!("categories.recon.events = {events}"));
    let call = "selector mod.toml --formula uniform --category Recon --picks 2 --out lab";
    sandbox.run(call);
    assert!(sandbox.read("lab/tables.csv").ends_with("uniform,recon,100,0.2,0.1,0.2,1,0.24,0\n"));
    sandbox.run(&format!("{call} --overall 100"));
    assert!(sandbox.read("lab/events.csv").ends_with(",100,50,,0,0.1\nuniform,recon,100,60,fighter,0,0.4\n"));
}

#[test]
fn events_that_never_come_are_named_kept_in_the_table_and_mended() {
    let sandbox = Sandbox::new();
    let events =
        "[{threshold=0, ufo='scout'}, {threshold=60, ufo='bomber'}, {threshold=9000, ufo='gunboat'}]";
    sandbox.write("mod.toml", format!("ufos.bomber.unlock = 50000\ncategories.recon.events = {events}"));
    let call = "selector mod.toml --own --category recon --suggest";
    let result = sandbox.json(call);
    let table = each(&result, "/tables/0")[0];
    let never =
        table["never_picked"].as_array().unwrap().iter().map(|it| format!("{} {}", it["ufo"], it["why"]));
    assert_eq!(Vec::from_iter(never), [r#""bomber" "locked""#, r#""gunboat" "above_every_pick""#]);
    assert_eq!(table["readings"][0]["events"][0]["chance"], 1.0);
    let screen = sandbox.run(call).split_whitespace().collect::<Vec<_>>().join(" ");
    for phrase in
        ["bomber 60.0 never", "judged up to 1,000", "up to 2,000", "gunboat moves from threshold 9,000"]
    {
        assert!(screen.contains(phrase), "{phrase}: {screen}");
    }
    sandbox.write(
        "mended.toml",
        format!("extends = 'mod.toml'\n{}", result["suggestion"]["toml"].as_str().unwrap()),
    );
    assert_eq!(
        each(&sandbox.json("selector mended.toml --own --category recon"), "/tables/0/verdict/passes"),
        [true]
    );
}

#[test]
fn the_formula_of_the_manual_may_name_the_floor_and_the_exponent() {
    let formula = "'floor*CI + (1 - floor)*CI * R^exponent + 0*floor(R)'";
    let result = Sandbox::new().json(&format!("selector --formula {formula} --set selector.exponent=0.8"));
    assert_eq!(rounded(each(&result, "/top/10")), [0.1753]);
    let own = Sandbox::new()
        .json(&format!("selector --own --set selector.formula={formula} --set selector.exponent=0.8"));
    assert_eq!(
        (rounded(each(&own, "/top/10")), own["warnings"].as_array().unwrap().len()),
        (vec![0.1753], 0)
    );
}

#[test]
fn a_scenario_whose_own_selector_fails_is_told_so_first() {
    let screen = Sandbox::new().run("selector --set selector.exponent=2").replace('\n', " ");
    assert!(screen.contains("fail the criteria with the scenario's own selector, exponent 2."), "{screen}");
}

#[test]
fn suggested_toml_is_a_scenario_whose_tables_pass() {
    let sandbox = Sandbox::new();
    let result = sandbox.json("selector --exponent 0.5 --suggest");
    assert_eq!(each(&result, "/tables/0/verdict/passes"), [false]);
    sandbox.write("mod.toml", result["suggestion"]["toml"].as_str().unwrap());
    assert!(sandbox.run("selector mod.toml").contains("meet the designers' criteria with exponent 0.5."));
    let near_miss = sandbox.run("selector --exponent 0.5,0.8,0.85").replace('\n', " ");
    assert!(near_miss.contains("with exponent 0.85. With exponent 0.8, only the null rate"), "{near_miss}");
}

#[test]
fn a_formula_with_no_closed_form_is_integrated_over_every_table_and_a_wide_range() {
    let result = Sandbox::new().json("selector --formula '4*CI*R*(1-R)' --interest 1..1000");
    let reading = each(&result, "/tables/7/readings/100")[0];
    let chances = reading["events"].as_array().unwrap().iter().map(|event| event["chance"].as_f64().unwrap());
    assert!((chances.sum::<f64>() + reading["below_every_threshold"].as_f64().unwrap() - 1.0).abs() < 1e-9);
    // Picks above a share s of the interest have the chance sqrt(1 - s). The newest threshold is 1.1^72.
    assert!((reading["newest"].as_f64().unwrap() - (1.0 - 1.1f64.powi(72) / 1000.0).sqrt()).abs() < 1e-5);
}

#[test]
fn campaigns_give_the_same_bytes_on_any_threads_and_the_figures_of_a_run() {
    let sandbox = Sandbox::new();
    let shared = "--runs 20 --player trooper --set loss.enabled=false";
    let [one, three] =
        [1, 3].map(|threads| sandbox.json(&format!("selector --campaigns {shared} --threads {threads}")));
    assert_eq!(one, three);
    let run = sandbox.json(&format!("run {shared} --set selector.exponent=2"));
    let played = &one["campaigns"]["selectors"][2]["totals"]["ufos_bomber"];
    assert_eq!(played["value"], run["totals"]["ufos_bomber"]["mean"]);
}

#[test]
fn campaigns_are_played_for_each_case_as_for_that_case_alone() {
    let (sandbox, shared) = (Sandbox::new(), "selector --campaigns --runs 10 --months 3");
    let all = sandbox.json(&format!("{shared} --players idle,trooper --difficulties easy,hard --out out"));
    let own = sandbox.json(&format!("{shared} --player trooper --difficulty hard"));
    assert_eq!(all["cases"][3]["selectors"], own["campaigns"]["selectors"]);
    let last = sandbox.csv("out/campaigns.csv").pop().unwrap();
    assert_eq!([&last["player"], &last["difficulty"], &last["selector"]], ["trooper", "hard", "exponent 2"]);
    sandbox.refuses("selector --players all", &["add --campaigns"]);
}

#[test]
fn campaigns_tell_what_a_player_meets_from_what_is_sent_and_when_each_type_comes() {
    let (sandbox, shared) = (Sandbox::new(), "--runs 20 --player idle --months 9");
    let played = &sandbox.json(&format!("selector --own --campaigns {shared}"))["campaigns"]["selectors"][0];
    let value = |path: &str| played.pointer(path).unwrap().as_f64().unwrap();
    assert_eq!(
        played["met"]["ufos"]["value"],
        sandbox.json(&format!("run {shared}"))["totals"]["ufos"]["mean"]
    );
    assert!(value("/met/ufos/value") < 0.8 * value("/totals/ufos/value"));
    assert!(value("/totals/first_day_scout/value") < value("/totals/first_day_harvester/value"));
    assert!(value("/rates/scout/0") > 0.0 && value("/rates/bomber/0") == 0.0);
}

#[test]
fn bad_input_is_refused_at_its_flag_or_line() {
    let sandbox = Sandbox::new();
    sandbox.refuses("selector --formula 'CI / (R - 0.25)'", &["--formula", "infinity at R = 0.25", "|    ^"]);
    sandbox.refuses("selector --exponent 0,85", &["--exponent", "decimal points"]);
    sandbox.refuses("selector --exponent -1", &["--exponent", "above 0"]);
    sandbox.refuses("selector --all --floor 30", &["--floor", "0 to 1"]);
    sandbox.refuses("selector --top 0", &["--top"]);
    sandbox.refuses("selector --interest 400..20", &["--interest", "backwards"]);
    sandbox.refuses("selector --nulls 0.05..0.2", &["--nulls", "shares or percentages"]);
    sandbox.refuses("selector --category teror", &["--category", "`terror`"]);
    sandbox.refuses("selector ufoai-2.5 --campaigns", &["--campaigns", "selector.choice=table"]);
    sandbox.write("mod.toml", "[selector]\nformula = 'CI * sqr(R)'");
    sandbox.refuses("selector mod.toml", &["mod.toml:2", "`sqrt`", "^"]);
}
