//! The order of layers, `remove`, and warnings of keys that do nothing.

use super::value;
use crate::sandbox::Sandbox;

#[test]
fn the_preset_level_files_and_settings_apply_in_that_order() {
    let sandbox = Sandbox::new();
    sandbox.write("mods/parent.toml", "extends = 'ufoai-2.5'\ninterest.hours_per_point = 30");
    sandbox.write("mods/inner/child.toml", "extends = '../parent.toml'\ninterest.hours_per_point = 31");
    sandbox.write("mods/inner/quiet.toml", "extends = '../parent.toml'");
    let cases = [
        ("ufoai-2.5 --difficulty main", 24),
        ("ufoai-2.5 --difficulty hard", 22),
        ("mods/inner/quiet.toml --difficulty hard", 30),
        ("mods/inner/child.toml --difficulty hard", 31),
        ("mods/inner/child.toml --set interest.hours_per_point=32 --difficulty hard", 32),
    ];
    for (flags, hours) in cases {
        assert_eq!(value(&sandbox, flags, "interest.hours_per_point"), hours, "{flags}");
    }
}

#[test]
fn a_chosen_player_replaces_the_files_and_yields_to_settings() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "player.air.reach = 50");
    let cases = [("", 50), ("--player gunner", 180), ("--set player.air.reach=7 --player gunner", 7)];
    for (flags, reach) in cases {
        assert_eq!(value(&sandbox, &format!("mine.toml {flags}"), "player.air.reach"), reach, "{flags}");
    }
}

#[test]
fn tables_merge_and_arrays_replace() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "ufos.scout = { flies = ['harvest'] }");
    let scout = value(&sandbox, "mine.toml", "ufos.scout");
    assert_eq!((&scout["speed"], &scout["flies"]), (&7.into(), &["harvest"].into()));
}

#[test]
fn a_file_that_masks_the_level_gets_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("mask.toml", "interest.hours_per_point = 30");
    sandbox.write("apart.toml", "difficulties.hard.interest.hours_per_point = 30");
    let said = sandbox.warnings("scenario show mask.toml --difficulty hard");
    assert!(
        said.contains("mask.toml masks `interest.hours_per_point`, which the level `hard` sets"),
        "{said}"
    );
    assert_eq!(sandbox.warnings("scenario show mask.toml"), "");
    assert_eq!(sandbox.warnings("scenario show apart.toml --difficulty hard"), "");
}

#[test]
fn a_key_with_no_effect_gets_a_warning_even_when_quiet() {
    let (sandbox, flags) = (Sandbox::new(), "--set selector.exponent=2 --runs 2 --months 1 --quiet");
    assert!(
        sandbox.warnings(&format!("run ufoai-2.5 {flags}")).contains("`selector.exponent` has no effect")
    );
    assert_eq!(sandbox.warnings(&format!("run standard {flags}")), "");
}

#[test]
fn an_empty_file_and_a_misspelt_nation_in_a_site_table_get_warnings() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.toml", "\r\n");
    assert!(sandbox.warnings("scenario show empty.toml").contains("empty.toml is empty"));
    let stock = include_str!("../../../scenarios/site-density.csv");
    sandbox.write("sites.csv", stock.replace("asia", "Asia"));
    assert_eq!(sandbox.warnings("scenario show --set sites.density=sites.csv"), "");
    sandbox.write("sites.csv", stock.replacen("asia", "aisa", 1));
    let said = sandbox.warnings("scenario show --set sites.density=sites.csv");
    assert!(said.contains("names `aisa`") && said.contains("`asia`"), "{said}");
}

#[test]
fn remove_takes_a_thing_out_with_all_that_refers_to_it() {
    let sandbox = Sandbox::new();
    for preset in ["standard", "ufoai-2.5"] {
        let text =
            format!("extends = '{preset}'\nremove = ['nations.asia', 'ufos.bomber', 'categories.terror']");
        sandbox.write("less.toml", text);
        let totals = sandbox.json("run less.toml --runs 3")["totals"].take();
        let has = |metric| totals.get(metric).is_some();
        assert_eq!(["happiness_asia", "ufos_bomber", "missions_terror"].map(has), [false; 3]);
        assert_eq!(["happiness_africa", "ufos_scout", "missions_recon"].map(has), [true; 3]);
    }
    let grounded = sandbox.json("run --runs 3 --set 'remove=[\"ufos\"]'");
    assert_eq!(grounded["totals"]["ufos"]["max"], 0.0);
}

#[test]
fn a_start_with_no_interest_and_a_misspelt_level_to_remove_get_warnings() {
    let warnings = |setting: &str| Sandbox::new().warnings(&format!("scenario show --set \"{setting}\""));
    assert!(warnings("start={day=120,interest=150,credits=0}").contains("start.interests"));
    assert!(warnings("remove=['difficulties.hrad']").contains("difficulties.hrad"));
    assert_eq!(warnings("remove=['difficulties.hard']"), "");
}
