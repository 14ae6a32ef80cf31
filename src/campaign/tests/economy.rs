//! Research, workshops, buildings and the plan, held to figures from the real game.

use super::*;
use crate::scenario::needs::Holding;
use crate::scenario::rules::{Goods, StaffKind};

/// A player who only researches, with the first base's scientists.
fn scholar(start: &str, topics: &str, settings: &[&str]) -> Scenario {
    let order = format!("player.plan.research=[{topics}]");
    let own = ["player.scientists=[[0,10]]", "loss.enabled=false", "staff.rate=0", &order];
    world("idle", start, &[&own, settings].concat())
}

/// The hours from the start until the first event that passes `test`.
fn hours_until(scenario: &Scenario, test: impl Fn(Event) -> bool) -> Option<u32> {
    story_of(scenario, 0).0.into_iter().find(|entry| test(entry.2)).map(|entry| entry.0.hours() - 6)
}

fn hours_to_research(scenario: &Scenario, id: &str) -> Option<u32> {
    let topic = scenario.config().topics.get_index_of(id).unwrap().into();
    hours_until(scenario, |event| event == Event::Researched { topic })
}

fn purchases(scenario: &Scenario) -> Vec<(u32, Purchase, i64)> {
    let bought = |(tick, _, event): (Tick, _, Event)| match event {
        Event::Bought { purchase, credits } => Some((tick.day().0, purchase, credits.0)),
        _ => None,
    };
    story_of(scenario, 0).0.into_iter().filter_map(bought).collect()
}

fn sales(scenario: &Scenario) -> i64 {
    let sale = |event| {
        if let Event::PartsSold { credits } | Event::Loot { credits } = event { credits.0 } else { 0 }
    };
    events(scenario).into_iter().map(sale).sum()
}

fn held(scenario: &Scenario, item: &str) -> u32 {
    let find = scenario.rules().economy.finds.get(Holding::Item, item).unwrap();
    at_the_end(scenario, 0, |world| world.earth.stores.amount(find))
}

#[test]
fn a_topic_takes_whole_hours_and_brings_its_free_followers_with_it() {
    let ten = scholar("", "'laser'", &[]);
    assert_eq!(["rs_laser", "rs_damage_laser"].map(|id| hours_to_research(&ten, id)), [Some(334); 2]);
    assert_eq!(
        hours_to_research(&scholar("", "'laser'", &["player.scientists=[[0,7]]"]), "rs_laser"),
        Some(477)
    );
    // The surplus of the first topic is lost: 334 hours, and then 112.
    assert_eq!(hours_to_research(&scholar("", "'craft_weapon_alc'", &[]), "rs_craft_weapon_alc"), Some(446));
}

#[test]
fn one_topic_runs_in_one_base() {
    let base = |at, labs| format!("{{at={at},buildings=[{}]}}", "{id='lab'},{id='quarters'},".repeat(labs));
    let hours = |bases: String| {
        let start = format!("hired=[0,20,0,0],bases=[{bases}]");
        hours_to_research(&scholar(&start, "'laser'", &["player.scientists=[[0,20]]"]), "rs_laser")
    };
    assert_eq!(hours(base("[50,10]", 2)), Some(167));
    assert_eq!(hours([base("[50,10]", 1), base("[40,-95]", 1)].join(",")), Some(334));
}

#[test]
fn a_topic_keeps_its_progress() {
    let scenario = scholar("open_topics.rs_weapon_plasatomizer=1050", "'weapon_plasatomizer'", &[]);
    assert_eq!(hours_to_research(&scenario, "rs_weapon_plasatomizer"), Some(117));
}

#[test]
fn a_ufo_counts_once_it_has_reached_a_yard_and_is_sold_if_there_is_none() {
    let site = mission("terror", "working", "ufo='scout',days_left=2");
    let settings = ["player.ground.respond=1", "player.spoils.recover_ufos=true"];
    let with_yard = scholar(&format!("yards=[0],{site}"), "'alien_ufo_theory'", &settings);
    assert_eq!(hours_to_research(&with_yard, "rs_alien_ufo_theory"), Some(48 + 445));
    let without = scholar(&site, "", &settings);
    assert!(events(&without).iter().any(|event| matches!(event, Event::Sold { .. })));
    assert_eq!(purchases(&without), [(0, Purchase::Goods { goods: Goods::Yard, base: None }, 30_000)]);
}

#[test]
fn a_won_battle_brings_its_tiers_loot_and_finds() {
    let site = mission("terror", "working", "ufo='scout',days_left=2");
    let settings =
        ["player.ground.respond=1", "remove=['player.spoils.other_sales']", "player.spoils.sold_share=0.5"];
    let scenario = scholar(&site, "'weapon_plasrifle','alien_body_armour'", &settings);
    assert_eq!(sales(&scenario), 4 * 3400 / 2);
    assert_eq!(hours_to_research(&scenario, "rs_weapon_plasrifle"), Some(334));
    assert_eq!(hours_to_research(&scenario, "rs_alien_body_armour"), None);
}

#[test]
fn a_ufo_is_taken_apart_once_its_topic_is_done_and_yields_by_its_condition() {
    let yard = |ufo: &str, condition: f64, topic: &str, more: &str| {
        let start = format!(
            "topics=['alien_ufo_theory',{topic}],yards=[0],stored_ufos=[{{ufo='{ufo}',condition={condition}}}]{more}"
        );
        scholar(&start, "", &["research.rate=0"])
    };
    let hours =
        |scenario: &Scenario| hours_until(scenario, |event| matches!(event, Event::TakenApart { .. }));
    assert_eq!(hours(&yard("scout", 1.0, "", "")), None);
    let landed = yard("scout", 1.0, "'craft_ufo_scout'", "");
    assert_eq!((hours(&landed), held(&landed, "antimatter")), (Some(300), 0));
    // One drive, the astrogation and the detection unit are kept for research.
    assert_eq!(sales(&landed), 300 * 6 + 5400);
    let store =
        ",bases=[{at=[50,10],buildings=[{id='workshop'},{id='amstorage'},{id='quarters'},{id='quarters'}]}]";
    assert_eq!(held(&yard("scout", 1.0, "'craft_ufo_scout'", store), "antimatter"), 100);
    assert_eq!(held(&yard("scout", 0.9, "'craft_ufo_scout'", store), "antimatter"), 0);
    assert_eq!(sales(&yard("scout", 0.2, "'craft_ufo_scout'", "")), 60 * 6);
    let wreck = yard("fighter", 0.5, "'craft_ufo_fighter'", "");
    assert_eq!((hours(&wreck), sales(&wreck), held(&wreck, "craft_el_alien_ew")), (Some(400), 215 * 6, 1));
    assert_eq!(
        hours(&yard("scout", 1.0, "'craft_ufo_scout'", ",hired=[8,10,5,2],idle=[0,0,0,0]")),
        Some(600)
    );
}

#[test]
fn a_building_costs_upkeep_only_once_it_is_finished() {
    let first = scholar("", "", &[]).config().economy.first_base.clone();
    let building = |id: &String| format!("{{id='{id}',days={}}}", if id == "hospital" { 12 } else { 0 });
    let first = format!(
        "{{at=[50,10],craft=['firebird','stiletto'],buildings=[{}]}}",
        first.iter().map(building).collect::<Vec<_>>().join(",")
    );
    let start =
        format!("yards=[0],idle=[69,0,0,0],bases=[{first},{{at=[0,0],buildings=[{{id='entrance'}}]}}]");
    let bill = |event| if let Event::Budget { costs, .. } = event { Some(costs.0) } else { None };
    // The game's bill was 123,025, of which 300 were for a soldier's rank.
    assert_eq!(events(&scholar(&start, "", &[])).into_iter().find_map(bill), Some(122_725));
}

#[test]
fn absent_stand_ins_work_out_to_the_released_figures_and_each_acts_alone() {
    let figure =
        |settings: &[&str], key: &str| Scenario::preset("ufoai-2.5", settings).number(key).unwrap() as i64;
    let costs = ["first_base", "base", "squad", "tower", "laboratory", "yard"]
        .map(|it| figure(&[], &format!("prices.{it}.cost")));
    assert_eq!(costs, [886_000, 404_000, 88_000, 10_000, 120_000, 30_000]);
    let upkeep =
        ["first_base", "base", "squad", "laboratory"].map(|it| figure(&[], &format!("prices.{it}.upkeep")));
    assert_eq!(upkeep, [69_500, 42_000, 6300, 4800]);
    assert_eq!(
        ["total_points", "victory_points"].map(|it| figure(&[], &format!("research.{it}"))),
        [349_750, 34_000]
    );
    let stated =
        ["cost", "days", "upkeep"].map(|it| figure(&["prices.base.days=40"], &format!("prices.base.{it}")));
    assert_eq!(stated, [404_000, 40, 42_000]);
}

#[test]
fn the_plan_saves_up_in_order_and_passes_over_what_is_locked_or_has_no_place() {
    let plan = "player.plan.purchases=[{buy='radar_adv',up_to=1},{buy='hospital',up_to=2},{buy='workshop',up_to=9},{buy='yard',up_to=1}]";
    let scenario = scholar("", "", &[plan, "player.plan.reserve=150000"]);
    let kinds: Vec<_> = purchases(&scenario).into_iter().map(|(day, _, credits)| (day, credits)).collect();
    // The first base has tiles for four more workshops, and the second of them needs more quarters.
    assert_eq!(kinds[..5], [(0, 100_000), (0, 100_000), (11, 100_000), (11, 100_000), (11, 30_000)]);
    let waits = events(&scenario).into_iter().filter(|event| matches!(event, Event::HeldUp { .. }));
    assert_eq!(waits.count(), 1);
}

#[test]
fn income_wakes_a_player_who_is_saving_up() {
    let site = mission("terror", "to_site", "ufo='scout',to=[45,30]");
    let settings = [
        "player.plan.purchases=[{buy='yard',up_to=1}]",
        "player={global_radar=true,ground.respond=1,spoils.other_sales=30000}",
    ];
    assert_eq!(purchases(&scholar(&format!("credits=0,{site}"), "", &settings))[0].0, 1);
}

#[test]
fn nobody_is_hired_without_a_bed() {
    let start = "hired=[8,10,0,2],idle=[0,30,0,0],credits=0,bases=[{at=[50,10],buildings=[{id='quarters'},{id='lab'},{id='lab'}]}]";
    let scientists = |months: &str| {
        let scenario = scholar(start, "", &["player.scientists=[[0,20]]", months]);
        at_the_end(&scenario, 0, |world| world.earth.staff.hired(StaffKind::Scientist))
    };
    assert_eq!([scientists("buildings.quarters.days=60"), scientists("buildings.quarters.days=5")], [10, 20]);
}

#[test]
fn an_unguarded_base_falls_unfought_and_a_listed_one_is_founded_again() {
    let attack = "{category='base_attack',stage='working',birth_interest=100,at=[40,-95],ufo='harvester'}";
    let start = format!("credits=900000,bases=[{{at=[50,10]}},{{at=[40,-95]}}],missions=[{attack}]");
    let plan = ["player.bases.days=[0]", "player.plan.purchases=[{buy='base',up_to=2}]"];
    assert_eq!(purchases(&scholar(&start, "", &[&plan[..], &["player.plan.garrison=2"]].concat())), []);
    let unguarded = scholar(&start, "", &[&plan[..], &["player.plan.garrison=0"]].concat());
    assert!(!events(&unguarded).iter().any(|event| matches!(event, Event::Battle { .. })));
    assert_eq!(purchases(&unguarded), [(1, Purchase::Base(BaseId(2)), 404_000)]);
}

#[test]
fn a_topic_wins_the_game_unless_points_stand_in_for_it() {
    let start = "topics=['alien_ufo_theory'],yards=[0],stored_ufos=[{ufo='bomber',condition=1}]";
    let ending = |more: &[&str]| {
        story_of(
            &scholar(start, "", &[&["loss.enabled=true", "research.rate=9", "months=2"], more].concat()),
            0,
        )
        .1
    };
    // 14,000 and 20,000 points at 90 an hour.
    assert_eq!(ending(&[]), Ending { cause: EndCause::Victory, day: (6 + 156 + 223) / 24 });
    assert_eq!(ending(&["research.victory_points=68000"]), Ending { cause: EndCause::Victory, day: 32 });
}

#[test]
fn a_craft_is_refitted_as_research_allows_and_built_from_parts() {
    let parts = "items={alienmaterials=700,craft_alien_propulsion=2,craft_alien_astrogation=1,craft_alien_detection=1,antimatter=200}";
    let fitted = |topics: &str| {
        let settings =
            ["player.plan.fits=['hybrid','particle','guided']", "player.scientists=[[0,0]]", "staff.rate=0"];
        let scenario = world("pilot", &format!("topics=[{topics}],{parts}"), &settings);
        let name = |(day, purchase, _)| match purchase {
            Purchase::Craft(design) => Some(format!("{} {day}", scenario.rules().sky[design].name)),
            _ => None,
        };
        let names: Vec<String> = purchases(&scenario).into_iter().filter_map(name).collect();
        (names.join(", "), ["alienmaterials", "antimatter"].map(|it| held(&scenario, it)))
    };
    assert_eq!(fitted(""), ("guided 0".into(), [700, 200]));
    assert_eq!(fitted("'craft_weapon_particle'").0, "particle 0");
    // The Dragon takes 400 hours, and its first tank 15 antimatter.
    let dragon = "'craft_inter_dragon','craft_weapon_alien_launcher','craft_ammo_hybrid_missile'";
    assert_eq!(fitted(dragon), ("guided 0, hybrid 17".into(), [0, 185]));
}
