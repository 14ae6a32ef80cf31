//! What people type and save is read rightly, or refused with its cause.

use crate::sandbox::Sandbox;

const QUICK: &str = "--runs 1 --months 1 --player idle --out o";

/// The values of `key` that a sweep played.
fn played(sandbox: &Sandbox, flags: &str, key: &str) -> Vec<String> {
    sandbox.run(&format!("sweep {flags} {QUICK}"));
    sandbox.csv("o/sweep.csv").iter().map(|row| row[key].clone()).collect()
}

#[test]
fn a_sheet_of_points_may_have_an_index_remarks_thousands_and_a_total() {
    let sandbox = Sandbox::new();
    let rows = "0,\"1,250,000\",#2 faster\n1,\"750,000\",\n2,1 000 000,fine\nTotal,\"3,000,000\",\n";
    sandbox.write("p.csv", format!(",budget.credits,Why\n{rows}"));
    assert_eq!(played(&sandbox, "--points p.csv", "budget.credits"), ["1250000", "750000", "1000000"]);
    let said = sandbox.warnings(&format!("sweep --points p.csv {QUICK}"));
    assert!(said.contains("not read: `Why`") && said.contains("comments: 5"), "{said}");
}

#[test]
fn what_is_left_out_of_a_site_table_is_named() {
    let sandbox = Sandbox::new();
    let header = "lat_south,lon_west,nation,recon,harvest,subversion,xvi,terror,alien_base,source";
    sandbox.write("s.csv", format!("{header}\n40,100,asia,1,1,1,1,1,1,atlas\n,,Total,1,1,1,1,1,1,\n"));
    let said = sandbox.warnings(&format!("run --set sites.density=s.csv {QUICK}"));
    assert!(said.contains("not read: `source`") && said.contains("comments: 3"), "{said}");
}

#[test]
fn a_misspelt_key_or_an_error_cell_stops_a_sweep() {
    let sandbox = Sandbox::new();
    let cases = [
        ("seed,spawn.slot_curv\n1,line\n", "`spawn.slot_curve`"),
        ("seed,palyer\n1,novice\n", "`player`"),
        ("seed,cycle days\n1,4\n", "`spawn.cycle_days`"),
        ("seed,months\n1,1\n#N/A,1\n", "p.csv:3"),
    ];
    for (sheet, phrase) in cases {
        sandbox.write("p.csv", sheet);
        sandbox.refuses(&format!("sweep --points p.csv {QUICK}"), &[phrase]);
    }
}

#[test]
fn marks_between_thousands_are_never_taken_for_a_list_or_for_decimals() {
    let sandbox = Sandbox::new();
    for values in ["1,300,000", "1,250,500", "100.000..200.000:50.000", "250.750"] {
        sandbox.refuses(&format!("sweep --vary budget.credits={values}"), &["thousands"]);
    }
    sandbox.refuses("check --goal 'mean(credits) >= 500.000'", &["500000 or 500"]);
    sandbox.refuses("odds warlight 5.000 3", &["5000 or 5"]);
    let flags = "--vary 'budget.credits=1,300,000; 1.500.000'";
    assert_eq!(played(&sandbox, flags, "budget.credits"), ["1300000", "1500000"]);
}

#[test]
fn a_scenario_in_a_cyrillic_code_page_keeps_its_name() {
    let (sandbox, name) = (Sandbox::new(), "Моя кампания");
    sandbox.write("a.toml", encoding_rs::WINDOWS_1251.encode(&format!("name = \"{name}\"\r\n")).0);
    assert_eq!(sandbox.json(&format!("run a.toml {QUICK}"))["scenario"], name);
}

#[test]
fn a_theme_is_the_same_in_any_letter_case() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", "zones.markers.mine = { at = [1, 2], theme = \"Desert \" }");
    assert_eq!(sandbox.json("zones a.toml --at 1,2")["at"][0]["theme"], "desert");
}

#[test]
fn an_id_in_another_letter_case_is_no_new_nation_or_level() {
    let income = |setting: &str| {
        let summary = Sandbox::new()
            .json(&format!("run {QUICK} --months 2 --difficulty hard {setting}").replace("--months 1", ""));
        summary["totals"]["income"]["mean"].clone()
    };
    let wanted = income("--set nations.asia.funding=5");
    assert_ne!(wanted, income(""));
    assert_eq!(wanted, income("--set nations.Asia.funding=5"));
    assert_eq!(wanted, income("--set difficulties.Hard.nations.ASIA.funding=5"));
}

#[test]
fn advice_has_no_float_noise() {
    Sandbox::new().refuses("run --set spawn.empty_chance=2.2", &["write 0.022\n"]);
}
