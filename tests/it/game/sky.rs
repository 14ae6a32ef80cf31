//! Craft, parts and species, through `import`, `export` and `--game`.

use super::{assert_holds, assert_says, played, said_by, with_game};
use crate::sandbox::Sandbox;

const HANGAR: &str = r#"
aircraft craft_inter_stiletto {
	param { speed 9 range 70 damage 160 ecm 100 accuracy 100 } price 24000 size 1
	radar { range 8 trackingrange 12 }
	slot { type weapon size light } slot { type weapon } slot { type weapon size medium }
}
aircraft craft_ufo_scout {
	param { speed 6 damage 50 ecm 80 accuracy 100 } numteam 3 price 5000
	slot { type weapon contains rs_rack ammo rs_dart }
}
aircraft craft_ufo_harvester { param { speed 11 damage 900 ecm 100 accuracy 100 } numteam 9 interestlevel 65 }
craftitem craft_weapon_sparrowhawk { crafttype weapon size 120 price 900 installationTime 2 speed .9 }
craftitem craft_ammo_sparrowhawk {
	crafttype ammo craftweapon craft_weapon_sparrowhawk ammo 9 wdamage 25 accuracy 0.7 wrange 4 wspeed 40 delay 100
}
tech rs_rack { provides craft_weapon_sparrowhawk }
tech rs_dart { provides craft_ammo_sparrowhawk }
team grey { templates (small) }
team green { templates (large) }
chrtemplate small { health "40 60" }
chrtemplate large { health "300 300" }
"#;

/// The made-up game, with a script that sorts before its others.
fn game_with_a_hangar() -> Sandbox {
    let sandbox = with_game("v25");
    sandbox.write("game/base/ufos/a_hangar.ufo", HANGAR);
    sandbox
}

#[test]
fn the_scripts_give_craft_weapons_and_species_and_the_fits_keep_what_suits() {
    let sandbox = game_with_a_hangar();
    assert_holds(
        &played(&sandbox, "--game game"),
        "craft.stiletto = { range = 70, hull = 160, detect = 8, weapon_slots = ['light', 'heavy', 'medium'] }
        ufos.scout = { hull = 50, ecm = 80, weapons = ['sparrowhawk'] }
        weapons.sparrowhawk = { size = 120, speed = 0.9, hours = 2 }
        ammo.sparrowhawk = { shots = 9, damage = 25, range = 4, delay = 100 }
        species.green.health = [300, 300]
        lineups.scouts = [[0, ['grey']], [100, ['grey', 'green']]]
        fits.stock.weapons = ['sparrowhawk']",
    );
    assert_says(&said_by(&sandbox, "import --game game --to a.toml"), &["the fit `stock` does not suit"]);
}

#[test]
fn exported_parts_and_slots_come_back() {
    let sandbox = game_with_a_hangar();
    let changes = "craft.stiletto = { speed = 12, weapon_slots = ['heavy', 'heavy'] }
        ufos.scout.weapons = ['sparrowhawk', 'sparrowhawk']
        ammo.sparrowhawk = { damage = 31, free = true }
        species.green.health = [70, 80]
        lineups.scouts = [[0, ['green']]]";
    sandbox.run("import --game game --to base.toml");
    sandbox.write("mine.toml", format!("extends = 'base.toml'\n{changes}"));
    sandbox.run("export mine.toml --game game --out mod");
    assert_holds(&played(&sandbox, "--game game --mod mod"), changes);
}

#[test]
fn a_slower_craft_in_a_mod_shows_as_fewer_kills_and_is_named() {
    let sandbox = game_with_a_hangar();
    sandbox.write("mod/ufos/a_hangar.ufo", HANGAR.replace("speed 9", "speed 3"));
    let page = sandbox.run("compare --game game --mod mod --player pilot --months 2 --runs 40");
    assert_says(&page, &["craft.stiletto.speed 9 3"]);
    let longer = sandbox.run("compare ufoai-2.5 --with craft.stiletto.speed=4 --months 8 --runs 40");
    assert_says(&longer, &["With craft.stiletto.speed=4, a campaign's total of `ufos_shot_down` falls"]);
    let kills = |flags: &str| {
        let answer = sandbox.json(&format!("run --game game {flags} --player pilot --months 2 --runs 40"));
        answer["totals"]["ufos_shot_down"]["mean"].as_f64().unwrap()
    };
    assert!(kills("--mod mod") < 0.8 * kills(""));
}
