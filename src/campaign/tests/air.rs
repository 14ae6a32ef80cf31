//! The air war in a campaign. The base is at 50N 10E.

use super::*;
use crate::globe::Ground;
use crate::scenario::config::BuildingKind;

/// A UFO that is tracked, and about to cross the base on its way out.
fn passing(ufo: &str) -> String {
    format!(
        "missions=[{{category='recon',stage='leaving',birth_interest=100,ufo='{ufo}',at=[40,10],to=[60,-170],tracked=true}}]"
    )
}

/// A terror site in Russia, and a harvester that hunts between it and the base.
const AMBUSH: &str = "missions=[{category='terror',stage='working',birth_interest=100,at=[55,80],days_left=25},\
    {category='intercept',stage='patrolling',birth_interest=100,ufo='harvester',at=[56,40],days_left=2}]";

fn air_events(story: &Story) -> Vec<(Tick, AirEvent)> {
    story
        .iter()
        .filter_map(
            |&(tick, _, event)| if let Event::Air(event) = event { Some((tick, event)) } else { None },
        )
        .collect()
}

fn is_sortie(event: &Event) -> bool {
    matches!(event, Event::Air(AirEvent::Sortie { .. }))
}

#[test]
fn a_player_with_every_stand_in_has_no_craft() {
    for player in ["idle", "gunner", "perfect"] {
        let scenario = Scenario::preset("ufoai-2.5", &[&format!("player={player}"), "months=2"]);
        assert!(!scenario.rules().player.flying.flies() && air_events(&story_of(&scenario, 0).0).is_empty());
    }
}

#[test]
fn a_stated_chance_stands_in_for_its_own_type_alone() {
    let ways = |ufo| {
        let events = events(&world("pilot", &passing(ufo), &["player.air.kill.scout=1"]));
        [
            events.iter().any(is_sortie),
            events.iter().any(|event| matches!(event, Event::InterceptorSent { .. })),
        ]
    };
    assert_eq!([ways("scout"), ways("supply")], [[false, true], [true, false]]);
}

#[test]
fn a_lost_craft_is_replaced_with_only_the_parts_that_the_store_lacks() {
    let scenario = world("pilot", &passing("harvester"), &[]);
    let price = |event| {
        if let Event::Bought { purchase: Purchase::Craft(_), credits } = event {
            Some(credits.0)
        } else {
            None
        }
    };
    // The store has one Shiva and one Sparrowhawk to spare.
    assert_eq!(events(&scenario).into_iter().find_map(price), Some(20_000 + 7000));
    let paid_for =
        |credits| story_of(&world("pilot", &format!("{},credits={credits}", passing("harvester")), &[]), 0).0;
    let day_bought = |credits| {
        paid_for(credits).into_iter().find(|entry| price(entry.2).is_some()).map(|entry| entry.0.day().0)
    };
    assert_eq!([day_bought(43_000), day_bought(41_599)], [Some(0), Some(11)]);
}

#[test]
fn a_craft_is_ready_once_it_is_refuelled_and_repaired_at_each_full_hour() {
    let scenario = Scenario::preset("ufoai-2.5", &["player=pilot"]);
    let (rules, design) = (scenario.rules(), scenario.rules().sky.design("stock").unwrap());
    let ready_at = |hull, fuel| {
        let mut fleet = forces::Forces::new(rules).fleet;
        let (craft, fresh) =
            (sky::CraftId(0), sky::Condition::new(&rules.sky[design], sky::Pilot::default()));
        fleet.land(craft, sky::Condition { hull, fuel, ..fresh }, 10 * 3600 + 60, rules);
        fleet.seat(craft, fresh.pilot);
        fleet.refuel(craft, 0, rules);
        fleet[craft].ready_at().hour_and_minute()
    };
    // It lands at 10:01, and an empty tank takes 67 minutes.
    assert_eq!([ready_at(150, 63_000), ready_at(150, 0), ready_at(145, 0)], [(10, 30), (11, 0), (15, 0)]);
}

#[test]
fn a_ufo_keeps_its_damage_for_the_next_attacker() {
    let kills = |hull: u32| {
        let settings = [
            "ufos.supply.speed=1",
            "fits.stock.weapons=['sparrowhawk']",
            &format!("ufos.supply.hull={hull}"),
        ];
        mean_count(&world("pilot", &passing("supply"), &settings), 10, |event| {
            matches!(event, Event::ShotDown { .. })
        })
    };
    // One clip holds 210 points of damage.
    assert_eq!([kills(300), kills(30_000)], [1.0, 0.0]);
}

#[test]
fn a_player_who_weighs_the_odds_stays_away_from_what_cannot_be_beaten() {
    let sorties = |ufo| mean_count(&world("average", &passing(ufo), &[]), 3, is_sortie);
    assert!(sorties("scout") >= 1.0 && sorties("bomber") == 0.0);
}

#[test]
fn a_second_interceptor_goes_after_a_ufo_that_is_too_strong_for_one() {
    let sorties = |craft: &str, ufo| {
        let base =
            format!("bases=[{{at=[50,10],buildings=[{{id='command'}}],craft=[{craft}]}}],{}", passing(ufo));
        let habits = "player.air={wing=2,least_kill=0.5,step_seconds=72}";
        let story = story_of(&world("pilot", &base, &[habits]), 0).0;
        let first = story.iter().find(|entry| is_sortie(&entry.2)).map(|entry| entry.0);
        story.iter().filter(|entry| is_sortie(&entry.2) && Some(entry.0) == first).count()
    };
    let (one, two) = ("'stiletto'", "'stiletto','stiletto'");
    assert_eq!([sorties(one, "fighter"), sorties(two, "fighter"), sorties(two, "scout")], [0, 2, 1]);
}

#[test]
fn a_dropship_downed_over_land_leaves_a_site_that_drains_and_changes_no_interest() {
    let (scenario, mut rescues) = (world("commander", AMBUSH, &["loss.enabled=false"]), 0);
    for run in 0..12 {
        let story = story_of(&scenario, run).0;
        let Some(at) =
            story.iter().position(|entry| matches!(entry.2, Event::Air(AirEvent::Stranded([8, _]))))
        else {
            continue;
        };
        assert!(matches!(
            story[at - 1].2,
            Event::Air(AirEvent::CraftLost { ground: Ground::Land(_), soldiers: 8, .. })
        ));
        let own: Vec<_> = story[at..].iter().filter(|entry| entry.1 == story[at].1).collect();
        assert!(
            !own.iter()
                .any(|entry| matches!(entry.2, Event::Interest { .. } | Event::SiteSeen { is_wanted: true }))
        );
        let Some(&&(landed, _, Event::Landed { until, host, .. })) =
            own.iter().find(|it| matches!(it.2, Event::Landed { .. }))
        else {
            panic!("{own:?}")
        };
        assert!((7.0..14.1).contains(&(until - landed).in_days()));
        assert!(own.iter().any(|entry| (entry.0, entry.2) == (landed, Event::SiteSeen { is_wanted: false })));
        let drains = |entry: &&(Tick, Option<Tag>, Event)| matches!(entry.2, Event::Happiness { nation, cause: HappinessCause::Drain { .. }, .. } if Some(nation) == host);
        assert!(story.iter().filter(drains).any(|entry| (landed..until).contains(&entry.0)));
        rescues += 1;
    }
    assert!(rescues >= 3);
}

#[test]
fn a_rescue_that_is_played_by_hand_brings_the_crew_back() {
    let scenario = world("commander", AMBUSH, &["player.battle.model=certain", "loss.enabled=false"]);
    let count = |is_meant: fn(&Event) -> bool| mean_count(&scenario, 12, is_meant);
    let rescued = count(|event| matches!(event, Event::Air(AirEvent::Rescued([8, _]))));
    assert!(rescued > 0.0 && rescued <= count(|event| matches!(event, Event::Air(AirEvent::Stranded(_)))));
}

#[test]
fn a_harvester_on_an_intercept_mission_destroys_a_tower_when_its_timer_ends() {
    let raid = |player, ufo: &str, towers: &str| {
        let start = format!(
            "towers=[{towers}],missions=[{{category='intercept',stage='arriving',birth_interest=100,ufo='{ufo}'}}]"
        );
        air_events(&story_of(&world(player, &start, &[]), 0).0)
    };
    let [
        (began, AirEvent::RaidBegun(BuildingKind::Tower)),
        (ended, AirEvent::Destroyed { kind: BuildingKind::Tower, ufos: 0 }),
    ] = raid("idle", "harvester", "{at=[0,0]}")[..]
    else {
        panic!("no raid")
    };
    assert!((3.0..6.1).contains(&(ended - began).in_days()));
    assert_eq!(
        [
            raid("idle", "fighter", "{at=[0,0]}"),
            raid("idle", "harvester", ""),
            raid("gunner", "harvester", "{at=[0,0]}")
        ],
        [[]; 3]
    );
}

#[test]
fn batteries_fire_on_a_tracked_ufo_with_no_craft_in_the_air() {
    let kills = |buildings: &str| {
        let start =
            format!("bases=[{{at=[50,10],buildings=[{{id='command'}},{buildings}]}}],{}", passing("scout"));
        mean_count(&world("idle", &start, &[]), 10, |event| {
            *event == Event::Air(AirEvent::DownedFromTheGround)
        })
    };
    assert_eq!(
        [kills("{id='missile'},{id='missile'},{id='laser'}"), kills("{id='missile',days=3}"), kills("")],
        [1.0, 0.0, 0.0]
    );
}

#[test]
fn an_alien_base_is_found_only_by_a_craft_that_goes_to_look() {
    let start = "alien_bases=[{at=[45,25],supply=1,stealth=50}],\
        missions=[{category='supply',stage='to_site',birth_interest=200,ufo='supply',at=[45,25.1],to=[45,25],tracked=true}]";
    let found = |searches: bool| {
        let settings = [
            &format!("player.air.searches={searches}"),
            "remove=['player.ground.find_base_chance']",
            "player.air.kill.supply=0",
        ];
        events(&world("pilot", start, &settings))
            .iter()
            .any(|event| matches!(event, Event::AlienBaseFound { .. }))
    };
    assert_eq!([found(true), found(false)], [true, false]);
}

#[test]
fn a_slower_and_weaker_stiletto_downs_fewer_ufos() {
    let kills = |settings: &[&str]| {
        let scenario =
            Scenario::preset("ufoai-2.5", &[&["months=3", "loss.enabled=false"], settings].concat());
        mean_count(&scenario, 12, |event| matches!(event, Event::ShotDown { .. }))
    };
    assert!(kills(&["craft.stiletto.speed=4"]) < 0.7 * kills(&[]));
}
