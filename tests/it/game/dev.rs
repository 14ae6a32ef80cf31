//! The rules that 2.6-dev has and 2.5 lacks.

use super::{assert_holds, assert_says, played, with_game};
use crate::sandbox::Sandbox;

fn mean(sandbox: &Sandbox, arguments: &str, metric: &str) -> f64 {
    sandbox.json(&format!("run {arguments} --runs 10"))["totals"][metric]["mean"].as_f64().unwrap()
}

#[test]
fn the_weekly_search_shows_a_base_to_a_player_who_never_looks() {
    let sandbox = Sandbox::new();
    let start = "start={day=0,interest=20,credits=0,alien_bases=[{at=[0,20],supply=26,stealth=50}]}";
    let destroyed = |preset| {
        mean(
            &sandbox,
            &format!("{preset} --player perfect --months 1 --set '{start}'"),
            "alien_bases_destroyed",
        )
    };
    assert_eq!(["ufoai-2.5", "ufoai-2.6-dev"].map(destroyed), [0.0, 1.0]);
}

#[test]
fn a_type_that_is_not_for_the_geoscape_is_drawn_and_cancelled() {
    let sandbox = Sandbox::new();
    let flags = "ufoai-2.6-dev --player idle --months 1 --set ufos.scout.no_geoscape=true --set ufos.fighter.unlock=0";
    assert_eq!(mean(&sandbox, flags, "ufos_scout"), 0.0);
    assert!(mean(&sandbox, flags, "ufos_fighter") > 0.0 && mean(&sandbox, flags, "cancelled_no_type") > 0.0);
}

#[test]
fn a_checkout_gets_the_rules_of_its_version_and_its_maps_bonus() {
    let sandbox = with_game("dev");
    assert_holds(
        &played(&sandbox, "--game game"),
        "happiness.victory_bonus = 0.1\nquirks.search_hides_bases = false",
    );
    let map = |id, more| format!("mapdef {id} {{ map m description d maxaliens 9 {more} }}\n");
    sandbox.write(
        "game/base/ufos/maps.ufo",
        map("a", "victorybonusperalien 0.3") + &map("b", "victorybonusperalien 0"),
    );
    assert_holds(
        &played(&sandbox, "--game game"),
        "happiness.victory_bonus = 0.2\naliens.maps = [{ share = 1, limits = [9, 9] }]",
    );
    sandbox.write("mine.toml", "happiness.victory_bonus = 0.05");
    assert_holds(&sandbox.json("export mine.toml --game game --out mod"), "inexpressible = []");
    assert_holds(&played(&sandbox, "--game game --mod mod"), "happiness.victory_bonus = 0.05");
}

#[test]
fn flying_rarely_cannot_be_exported_and_leaves_the_script_as_it_is() {
    let sandbox = with_game("dev");
    sandbox.write("mine.toml", "ufos.scout = { flies = ['subversion'], flies_rarely = ['recon'] }");
    let said = sandbox.run("export mine.toml --game game --out mod");
    assert_says(&said, &["need no change", "ufos.scout.flies_rarely"]);
}

#[test]
fn a_ufo_whose_name_the_game_does_not_know_is_refused() {
    let sandbox = with_game("dev");
    sandbox.write("game/base/ufos/names.ufo", "aircraftnames ufoids { \"scout\" }");
    sandbox.refuses("run --game game", &["stops on `craft_ufo_dart`", "add \"dart\""]);
}
