//! Every ending is noticed whatever brings it about, and what a start holds is like what is bought in play.

use super::*;

fn first_bill(start: &str, settings: &[&str]) -> i64 {
    let bill = |event| if let Event::Budget { costs, .. } = event { Some(costs.0) } else { None };
    events(&world("idle", start, &[&["staff.rate=0"], settings].concat())).into_iter().find_map(bill).unwrap()
}

#[test]
fn passing_the_xvi_limit_ends_the_campaign_at_once() {
    let leaving = "{category='building',stage='leaving',birth_interest=240,at=[5,25],host='africa'}";
    let start = format!("xvi_started=true,nations.asia={{happiness=0.5,xvi=7}},missions=[{leaving}]");
    let ending = story_of(&world("idle", &start, &["loss.xvi_level=0"]), 0).1;
    assert_eq!(ending, Ending { cause: EndCause::Xvi, day: 0 });
}

#[test]
fn a_victory_that_needs_no_research_needs_no_scientist() {
    let bomber = mission("terror", "working", "ufo='bomber',days_left=2");
    let scenario = world(
        "trooper",
        &bomber,
        &["player.spoils.recover_ufos=true", "research.victory_points=0", "prices.yard.days=0"],
    );
    assert_eq!(story_of(&scenario, 0).1, Ending { cause: EndCause::Victory, day: 0 });
}

#[test]
fn a_battle_that_loses_the_game_brings_no_spoils() {
    let settings =
        ["player={battle.saved=0,spoils.other_sales=1}", "loss={nation_share=0,min_happiness=0.49}"];
    let scenario = world("trooper", &mission("terror", "working", "days_left=2"), &settings);
    assert_eq!(story_of(&scenario, 0).1, Ending { cause: EndCause::Unhappiness, day: 0 });
    assert!(!events(&scenario).iter().any(|event| matches!(event, Event::Loot { .. })));
}

#[test]
fn the_towers_of_a_start_cost_upkeep() {
    let bill = |start| first_bill(start, &["prices.tower.upkeep=50000"]);
    assert_eq!(bill("towers=[{at=[40,10]},{at=[30,10]}]") - bill(""), 100_000);
}

#[test]
fn a_lost_base_of_a_start_takes_its_own_towers_and_pilots() {
    let attack = "{category='base_attack',stage='working',birth_interest=100,at=[40,-95],ufo='harvester'}";
    let first = "bases=[{at=[50,10]}],hired=[8,0,0,2]";
    let both = "bases=[{at=[50,10]},{at=[40,-95]}],squads=2,hired=[16,0,0,4],towers=[{at=[55,-135]}]";
    let settings = ["prices.tower.upkeep=50000", "player.battle={model='logistic',strength=0,steepness=100}"];
    assert_eq!(first_bill(&format!("{both},missions=[{attack}]"), &settings), first_bill(first, &settings));
}

#[test]
fn a_player_with_no_other_plans_buys_a_second_squad() {
    let scenario = world("trooper", "bases=[{at=[50,10]},{at=[40,-95]}]", &["player.ground.squad_days=[5]"]);
    let bought = story_of(&scenario, 0).0.into_iter().filter(|it| matches!(it.2, Event::Bought { .. }));
    assert!(bought.map(|it| it.0.day()).eq([Day(5)]));
}

#[test]
fn scientists_earn_nothing_for_the_day_before_they_start() {
    let scenario = world(
        "idle",
        "",
        &["player.scientists=[[10,10]]", "remove=['topics']", "research.total_points=9000"],
    );
    let points = at_the_end(&scenario, 0, |world| world.earth.research.points());
    assert!((points - 20.0 * 24.0 * 10.0 * 0.9).abs() < 1e-6, "{points}");
}
