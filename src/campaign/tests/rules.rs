//! One rule at a time.

use super::*;
use crate::globe::Ground;
use crate::scenario::config::Stage;
use crate::scenario::rules::BattleResult;

const EUROPE: u8 = 2;
const TERROR: u8 = 2;
const BUILDING: u8 = 4;
const SUPPLY: u8 = 5;

fn happiness_changes(scenario: &Scenario) -> Vec<(u8, f32)> {
    let change =
        |event| if let Event::Happiness { nation, to, .. } = event { Some((nation.0, to)) } else { None };
    events(scenario).into_iter().filter_map(change).collect()
}

fn interest_changes(scenario: &Scenario) -> Vec<(u8, u32)> {
    let change =
        |event| if let Event::Interest { category, to, .. } = event { Some((category.0, to)) } else { None };
    events(scenario).into_iter().filter_map(change).collect()
}

#[test]
fn rounding_decides_how_many_drains_a_nation_bears() {
    let day_lost = |settings: &[&str]| {
        let one_nation = [&["loss.nation_share=0"], settings].concat();
        story_of(&world("idle", &mission("terror", "working", "days_left=25"), &one_nation), 0).1.day
    };
    let levels =
        ["veryeasy", "easy", "standard", "hard", "veryhard"].map(|level| format!("difficulty={level}"));
    assert_eq!(levels.each_ref().map(|level| day_lost(&[level])), [20, 15, 10, 8, 4]);
    assert_eq!(
        levels.each_ref().map(|level| day_lost(&[level, "quirks.rounded_happiness=false"])),
        [21, 16, 11, 8, 5]
    );
}

#[test]
fn four_nations_lose_the_coded_game_and_five_the_documented_one() {
    let cause = |unhappy: usize, quirk: bool| {
        let nations: Vec<_> = ["latin", "states", "europe", "asia", "middle"][..unhappy]
            .iter()
            .map(|id| format!("{id}.happiness=0.29"))
            .collect();
        story_of(
            &world(
                "idle",
                &format!("nations={{{}}}", nations.join(",")),
                &[&format!("quirks.loss_at_exact_share={quirk}")],
            ),
            0,
        )
        .1
        .cause
    };
    assert_eq!([cause(3, true), cause(4, false)], [EndCause::Horizon; 2]);
    assert_eq!([cause(4, true), cause(5, false)], [EndCause::Unhappiness; 2]);
}

#[test]
fn debt_no_base_and_xvi_each_lose_past_their_limit() {
    let cause = |start: &str| story_of(&world("idle", start, &["budget.overhead=0"]), 0).1.cause;
    assert_eq!([cause("credits=-200000"), cause("credits=-200001")], [EndCause::Horizon, EndCause::Debt]);
    assert_eq!(
        [cause("bases=[],credits=-100000"), cause("bases=[],credits=-100001")],
        [EndCause::Horizon, EndCause::NoBase]
    );
    let infected = |level| cause(&format!("nations.asia={{happiness=0.5,xvi={level}}}"));
    assert_eq!([infected(8 * 71 - 1), infected(8 * 71)], [EndCause::Horizon, EndCause::Xvi]);
}

#[test]
fn the_worked_budget_comes_out_to_the_credit() {
    let drained = |drains| (0..drains).fold(0.5f32, |happiness, _| happiness - 0.02);
    let nations = [
        ("latin", 2),
        ("states", 2),
        ("europe", 1),
        ("asia", 6),
        ("middle", 2),
        ("africa", 0),
        ("russia", 2),
        ("oceania", 2),
    ];
    let nations = nations.map(|(id, drains)| format!("{id}.happiness={}", drained(drains))).join(",");
    let budget = Event::Budget {
        income: Credits(435_996),
        costs: Credits(99_500 + 8725),
        newcomers: 49,
        credits: Credits(741_771),
    };
    assert_eq!(
        events(&world("idle", &format!("nations={{{nations}}}"), &[]))
            .iter()
            .find(|it| matches!(it, Event::Budget { .. })),
        Some(&budget)
    );
}

#[test]
fn the_first_base_costs_more_on_harder_levels_and_debt_earns_as_coded() {
    let costs = |start: &str, setting: &str| {
        let scenario = world("idle", start, &["staff.rate=0", "budget.overhead=0", setting]);
        let overhead =
            75 * scenario.config().staff.kinds().iter().map(|kind| i64::from(kind.initial)).sum::<i64>();
        events(&scenario).into_iter().find_map(|event| {
            if let Event::Budget { costs, .. } = event { Some(costs.0 - overhead) } else { None }
        })
    };
    assert_eq!(
        ["easy", "hard", "veryhard"].map(|level| costs("", &format!("difficulty={level}"))),
        [99_500, 103_500, 101_500].map(Some)
    );
    assert_eq!(costs("credits=-100100", "quirks.debt_earns_interest=true"), Some(99_000));
    assert_eq!(costs("credits=-100100", "quirks.debt_earns_interest=false"), Some(100_000));
}

#[test]
fn a_subversion_costs_its_host_only_if_it_runs_its_course() {
    let subversion = mission("building", "working", "ufo='scout',tracked=true,days_left=0.5");
    assert_eq!(happiness_changes(&world("idle", &subversion, &[])), [(EUROPE, 0.35)]);
    // Beaten on the ground, it still counts as a success.
    let beaten = world("trooper", &subversion, &[]);
    assert_eq!(interest_changes(&beaten), [(TERROR, 10)]);
    assert!(happiness_changes(&beaten).iter().all(|change| change.1 > 0.5));
}

#[test]
fn a_battle_gives_the_other_nations_a_fifth_and_a_sale_is_signed() {
    let fixed = ["sites.civilians=[6,6,6,6,6]", "aliens.maps=[]", "aliens.teams.raiders=[[0,8,8]]"];
    let changes = happiness_changes(&world("trooper", &mission("terror", "working", "days_left=2"), &fixed));
    assert_eq!(
        changes,
        (0..8)
            .map(|nation| (nation, 0.5 + if nation == EUROPE { 0.056 } else { 0.056 / 5.0 }))
            .collect::<Vec<_>>()
    );

    let harvest = "{category='harvest',stage='working',birth_interest=100,ufo='harvester',tracked=true}";
    for (others, in_all) in [(0.005, 0.055), (-0.005, -0.015)] {
        let selling = [
            "player.spoils.recover_ufos=true",
            "prices.yard.days=0",
            "happiness.battle_limit=0",
            &format!("happiness.sale_others={others}"),
        ];
        let scenario =
            world("trooper", &format!("nations.asia.happiness=0.4,missions=[{harvest},{harvest}]"), &selling);
        let changes = happiness_changes(&scenario);
        assert!((changes.iter().map(|change| change.1).sum::<f32>() - 3.9 - in_all).abs() < 1e-5);
        assert!(events(&scenario).contains(&Event::Stored { condition: 1.0, ufo: UfoType(2) }));
        assert!(events(&scenario).iter().any(|event| matches!(
            event,
            Event::Sold { nation: NationId(3), credits: Credits(15_300..20_700), .. }
        )));
    }
}

#[test]
fn a_ufo_downed_while_leaving_has_succeeded_only_for_some_kinds() {
    let crashed = "ufo='scout',crashed=true,days_left=0.1";
    let cause = |category, stage| {
        let story =
            events(&world("idle", &(mission(category, stage, crashed) + ",interests.supply=50"), &[]));
        story
            .into_iter()
            .find_map(|event| if let Event::Interest { cause, .. } = event { Some(cause) } else { None })
    };
    for category in ["recon", "harvest", "terror", "base_attack", "building", "supply", "xvi", "intercept"] {
        let when_leaving = if ["recon", "harvest", "terror"].contains(&category) {
            InterestCause::Failure
        } else {
            InterestCause::Success
        };
        assert_eq!(
            [cause(category, "arriving"), cause(category, "leaving")],
            [Some(InterestCause::Failure), Some(when_leaving)],
            "{category}"
        );
    }
}

#[test]
fn a_ufo_downed_at_sea_is_gone_and_on_land_lies_for_one_to_two_weeks() {
    let scenario = world(
        "gunner",
        "missions=[{category='recon',stage='arriving',birth_interest=20,ufo='scout'}]",
        &["radar.rolls_per_hour=1000"],
    );
    let mut on_land = 0;
    for run in 0..2000 {
        let story = story_of(&scenario, run).0;
        let Some(&(shot, _, Event::ShotDown { ground, .. })) =
            story.iter().find(|it| matches!(it.2, Event::ShotDown { .. }))
        else {
            panic!()
        };
        let lasted = story.iter().find(|it| it.2 == Event::Stopped).unwrap().0 - shot;
        assert!(if ground == Ground::Sea {
            lasted.0 == 0
        } else {
            (DAY * 7 + Ticks::ONE..=DAY * 14).contains(&lasted)
        });
        on_land += u32::from(ground != Ground::Sea);
    }
    assert!(on_land.abs_diff(570) < 80, "28.5% of the globe is land, but {on_land} of 2000 fell on it");
}

#[test]
fn a_landed_ufo_is_found_as_often_as_the_rolls_say_and_only_in_range() {
    let found = |place: &str, towers: &str| {
        let site = format!(
            "towers=[{towers}],missions=[{{category='harvest',stage='working',birth_interest=100,ufo='harvester',at={place},days_left=0.125}}]"
        );
        mean_count(&world("idle", &site, &["radar.rolls_per_hour=1"]), 4000, |event| {
            matches!(event, Event::SiteSeen { .. })
        })
    };
    assert!((found("[45,25]", "") - (1.0 - 0.775f64.powi(3))).abs() < 0.03);
    assert!((found("[45,25]", "{at=[45,26]}") - (1.0 - 0.775f64.powi(6))).abs() < 0.03);
    assert_eq!(found("[20,10]", ""), 0.0);
}

#[test]
fn a_site_is_seen_if_its_ufo_was_still_tracked_as_it_landed() {
    let is_seen = |to: &str| {
        let flight = format!(
            "missions=[{{category='harvest',stage='to_site',birth_interest=100,ufo='harvester',at=[50,12],to={to},tracked=true}}]"
        );
        events(&world("idle", &flight, &[])).contains(&Event::SiteSeen { is_wanted: false })
    };
    // The base at 50N detects within 24 degrees and tracks within 34.
    assert_eq!([is_seen("[20,10]"), is_seen("[12,10]")], [true, false]);
}

#[test]
fn missions_are_cancelled_by_cause() {
    let cancelled = |category: &str, count: usize, settings: &[&str]| {
        let missions =
            vec![format!("{{category='{category}',stage='waiting',birth_interest=20}}"); count].join(",");
        let story = events(&world("idle", &format!("missions=[{missions}]"), settings));
        story
            .into_iter()
            .filter_map(|event| if let Event::Cancelled(cause) = event { Some(cause) } else { None })
            .collect::<Vec<_>>()
    };
    assert_eq!(cancelled("harvest", 1, &["start.interest=79"]), [Cancellation::NoType]);
    assert_eq!(cancelled("harvest", 10, &["start.interest=80"]), [Cancellation::UfoLimit; 2]);
    assert_eq!(cancelled("supply", 1, &[]), [Cancellation::NoAlienBase]);
    assert_eq!(cancelled("harvest", 1, &["sites.base_clearance=180"]), [Cancellation::NoSite]);
}

#[test]
fn in_2012_the_last_type_of_a_list_never_flew() {
    let flown = |quirk: bool| {
        let scenario = Scenario::preset(
            "ufoai-2.4-dev",
            &["player=perfect", "months=18", &format!("quirks.last_type_never_flies={quirk}")],
        );
        let began =
            (0..5).flat_map(|run| story_of(&scenario, run).0).filter_map(|(_, about, event)| match event {
                Event::Began { ufo, .. } => Some((about?.category.0, ufo?.0)),
                _ => None,
            });
        began
            .filter(|&(category, _)| [0, TERROR].contains(&category))
            .collect::<std::collections::BTreeSet<_>>()
    };
    assert!(flown(true).into_iter().eq([(0, 0), (TERROR, 2), (TERROR, 4)]));
    assert!(flown(false).into_iter().eq([(0, 0), (0, 1), (TERROR, 2), (TERROR, 4), (TERROR, 5)]));
}

#[test]
fn a_locked_pick_falls_to_the_next_event_and_a_null_changes_nothing() {
    let story = |events: &str| {
        let table = format!("categories.recon={{events={events},on_creation={{recon=-0.5}}}}");
        let settings = [
            "spawn={cycle_days=99,slot_points=[[0,1]],empty_chance=0}",
            "selector.floor=1",
            "missions.ground_start_chance=0",
            "months=1",
            "player=idle",
            &table,
        ];
        super::story_of(&Scenario::preset("standard", &settings), 0)
            .0
            .into_iter()
            .map(|entry| entry.2)
            .collect::<Vec<_>>()
    };
    // The pick is the whole interest of 20, read before the drop on creation.
    let fallen = story("[{threshold=5,ufo='scout',aliens=3},{threshold=15,ufo='bomber'},{threshold=20}]");
    assert!(matches!(fallen[1], Event::Created { pick: Some(Pick { value: 20.0, event: Some(0), .. }), .. }));
    assert!(matches!(fallen[3], Event::Began { ufo: Some(UfoType(0)), aliens: 7, .. }));
    for nothing in ["[{threshold=20,ufo='scout'}]", "[{threshold=5,ufo='scout'},{threshold=15}]"] {
        assert!(matches!(story(nothing)[1..], [Event::Null { .. }, Event::Budget { .. }]));
    }
}

#[test]
fn xvi_starts_with_more_building_missions_on_harder_levels() {
    for (level, count) in [("easy", 1), ("standard", 2), ("hard", 3)] {
        let story = story_of(&world("idle", "interest=199", &[&format!("difficulty={level}")]), 0).0;
        let created: Vec<_> = story
            .iter()
            .filter(|it| matches!(it.2, Event::Created { .. }))
            .map(|it| (it.0.day().0, it.1.unwrap().category.0))
            .collect();
        assert_eq!(created, vec![(2, BUILDING); count]);
    }
}

#[test]
fn alien_bases_raise_supply_each_cycle_as_coded_and_each_day_as_documented() {
    let rises = |quirk: bool| {
        let settings =
            ["interest.hours_per_point=1000000", &format!("quirks.supply_interest_per_cycle={quirk}")];
        interest_changes(&world(
            "idle",
            "alien_bases=[{at=[0,20],stealth=50},{at=[5,20],stealth=50}]",
            &settings,
        ))
    };
    assert_eq!(rises(true), [(SUPPLY, 20), (SUPPLY, 40)]);
    assert_eq!((rises(false).len(), rises(false)[5]), (30, (SUPPLY, 110)));
}

#[test]
fn a_supplied_base_can_be_found_and_destroyed_unless_the_search_hides_it() {
    let hunter = |base: &str, quirk: bool| {
        let settings = [
            "player.ground.find_base_chance=0.005",
            "interest.hours_per_point=1000000",
            &format!("quirks.search_hides_bases={quirk}"),
        ];
        world("trooper", &format!("interests.supply=77,alien_bases=[{{at=[0,20],{base}}}]"), &settings)
    };
    let destroyed = |scenario: Scenario| {
        mean_count(&scenario, 2000, |event| matches!(event, Event::AlienBaseDestroyed { .. }))
    };
    assert!((destroyed(hunter("supply=4,stealth=50", true)) - (1.0 - 0.995f64.powi(4 * 30))).abs() < 0.04);
    assert_eq!(
        [destroyed(hunter("supply=0,stealth=50", true)), destroyed(hunter("supply=4,stealth=-1", true))],
        [0.0; 2]
    );
    assert_eq!(
        interest_changes(&hunter("supply=0,stealth=-1", false)),
        [(BUILDING, 10), (7, 30), (SUPPLY, 0)]
    );
}

#[test]
fn base_attacks_follow_knowledge_and_xvi() {
    let share_of_second = |more: &str, settings: &[&str]| {
        let start = format!(
            "bases=[{{at=[50,10]}},{{at=[40,-95],knowledge=2}}],{}{more}",
            mission("base_attack", "arriving", "")
        );
        mean_count(&world("idle", &start, settings), 3000, |event| {
            *event == Event::BaseAttacked { base: BaseId(1) }
        })
    };
    assert!((share_of_second("", &[]) - 0.75).abs() < 0.03);
    assert!((share_of_second("", &["base_attack.weighted=false"]) - 0.5).abs() < 0.03);
    assert!(
        (share_of_second(",nations.europe={happiness=0.5,xvi=8}", &["base_attack.per_xvi_level=1"]) - 0.25)
            .abs()
            < 0.03
    );
}

#[test]
fn a_base_becomes_known_by_attacking_and_fully_so_by_a_kill() {
    let knowledge = |settings: &[&str]| {
        let scenario = world(
            "gunner",
            &mission("recon", "arriving", "ufo='scout'"),
            &[&["base_attack={per_attack=2,full_knowledge=30}"], settings].concat(),
        );
        at_the_end(&scenario, 0, |world| world.aliens.knowledge.of(BaseId(0)))
    };
    assert_eq!([knowledge(&[]), knowledge(&["base_attack.known_after_kill=true"])], [2.0, 30.0]);
}

#[test]
fn a_lost_base_is_gone_with_its_costs_and_the_attack_succeeds() {
    let start = format!(
        "bases=[{{at=[50,10]}},{{at=[40,-95]}}],{}",
        mission("base_attack", "working", "ufo='harvester'")
    );
    let story = events(&world(
        "idle",
        &start,
        &["player.battle={model='logistic',strength=0,steepness=100}", "staff.rate=0"],
    ));
    assert!(
        story.contains(&Event::BaseLost { base: BaseId(0) })
            && story.contains(&Event::Succeeded { was_seen: true })
    );
    // The second base and its pilot, and the overhead of the 25 who are left.
    let left = 42_000 + 1500 + 1000 + 75 * 25;
    assert!(story.iter().any(|event| matches!(event, Event::Budget { costs, .. } if costs.0 == left)));
}

#[test]
fn one_interceptor_attacks_one_ufo_at_a_time() {
    let ufo = "{category='recon',stage='leaving',birth_interest=20,ufo='scout',at=[50,-15],to=[40,100],tracked=true}";
    let scenario =
        world("idle", &format!("missions=[{ufo},{ufo}]"), &["player.air={reach=34,delay_hours=2}"]);
    let ticks = |test: fn(&Event) -> bool| {
        story_of(&scenario, 0).0.iter().filter(|it| test(&it.2)).map(|it| it.0.0).collect::<Vec<_>>()
    };
    assert_eq!(ticks(|event| matches!(event, Event::InterceptorSent { .. })), [13, 21]);
    assert_eq!(ticks(|event| matches!(event, Event::ShotDown { .. })), [17, 25]);
}

#[test]
fn a_squad_takes_draining_sites_before_crash_sites_and_rests_between() {
    let site = |more: &str| format!("{{category='terror',birth_interest=20,at=[15,10],{more}}}");
    let [first, crash, gone, draining] =
        ["days_left=9", "days_left=9,ufo='scout',crashed=true", "days_left=0.1", "days_left=9"]
            .map(|more| site(&format!("stage='working',{more}")));
    let scenario = world(
        "trooper",
        &format!("missions=[{first},{crash},{gone},{draining}]"),
        &["player.ground={delay_hours=2,rest_hours=36,travels=true}"],
    );
    let battles = story_of(&scenario, 0).0.into_iter().filter(|it| matches!(it.2, Event::Battle { .. }));
    // 35 degrees take 5 hours each way, so a round takes 48.
    assert!(battles.map(|it| (it.0.0, it.1.unwrap().number)).eq([(26, 1), (26 + 96, 4), (26 + 192, 2)]));
}

#[test]
fn a_lost_battle_kills_the_squad_and_leaves_the_mission_running() {
    let hopeless = "player.battle={model='logistic',strength=0,steepness=100}";
    let story = events(&world(
        "trooper",
        &mission("terror", "working", "days_left=2"),
        &[hopeless, "loss.enabled=false"],
    ));
    assert!(story.iter().any(|event| matches!(event, Event::Battle { soldiers_dead: 8, result: BattleResult::Lost { .. }, civilians, civilians_dead, .. } if civilians == civilians_dead)));
    assert!(story.iter().any(|event| matches!(event, Event::Moved { stage: Stage::Leaving, .. })));
}

#[test]
fn the_player_buys_in_order_as_soon_as_the_credits_allow() {
    let plan = ["player.bases={days=[0,41,72],towers=2}", "prices.base.days=24", "months=3"];
    let scenario = world("idle", "", &plan);
    let bought = story_of(&scenario, 0).0.into_iter().filter_map(|it| {
        if let Event::Bought { purchase, .. } = it.2 { Some((it.0.day().0, purchase)) } else { None }
    });
    let tower = |base| Purchase::Tower { base: BaseId(base) };
    let expected = [
        (0, Purchase::Base(BaseId(1))),
        (0, tower(0)),
        (11, tower(0)),
        (24, tower(1)),
        (24, tower(1)),
        (41, Purchase::Base(BaseId(2))),
        (65, tower(2)),
        (65, tower(2)),
        (72, Purchase::Base(BaseId(3))),
    ];
    assert_eq!(bought.collect::<Vec<_>>(), expected);
}

#[test]
fn the_game_is_won_by_research_after_a_bomber_is_stored() {
    let bomber = mission("terror", "working", "ufo='bomber',days_left=2");
    let settings = [
        "player={spoils.recover_ufos=true,scientists=[[0,10]]}",
        "months=7",
        "remove=['topics']",
        "prices.yard.days=0",
        "research={total_points=350000,victory_points=34000}",
    ];
    // Ten scientists earn 216 points a day, and 162 on the first: 34,000 take 158 days.
    assert_eq!(
        story_of(&world("trooper", &bomber, &settings), 0).1,
        Ending { cause: EndCause::Victory, day: 158 }
    );
    assert_eq!(story_of(&world("trooper", "", &settings), 0).1.cause, EndCause::Horizon);
}
