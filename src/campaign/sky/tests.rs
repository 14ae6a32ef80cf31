//! The sky's shortcuts against its plain twin, which takes every step, and the rules that duels do not reach.

use super::lead::Hold;
use super::staged::Outcome;
use super::*;
use crate::Scenario;
use crate::campaign::fight_dice::{Arena, FightDice};
use crate::globe::LatLon;
use crate::globe::zones::Vector;
use crate::scenario::rules::Rules;
use crate::units::MissionId;

const UFO: UfoId = UfoId(MissionId { number: 1, slot: 0 });

fn dice(run: u64) -> FightDice {
    FightDice::new(1, run, Arena::Air, 0, 0)
}

fn duel<'r>(rules: &'r Rules, fit: &str, ufo: &str, start_degrees: f64, crosses_the_base: bool) -> Duel<'r> {
    let frame = &rules.sky.ufos[rules.config.ufos.get_index_of(ufo).unwrap()];
    let ufo = Intruder { frame, hull: frame.hull, start_degrees, crosses_the_base };
    Duel { design: &rules.sky[rules.sky.design(fit).unwrap()], number: 1, pilot: None, ufo }
}

/// A step in which every pursuer works out its lead anew.
fn plain_step(sky: &mut Sky) {
    sky.craft.iter_mut().for_each(|craft| craft.hold = Hold::NONE);
    sky.take_step();
}

/// The same duels, with shortcuts and without.
fn both_ways<'r>(rules: &'r Rules, duel: Duel<'r>, step: u32, runs: u64) -> Vec<[Outcome; 2]> {
    let mut sky = Sky::over_a_base(rules, step);
    (0..runs)
        .map(|run| [duel.play(&mut sky, dice(run)), duel.play_by(plain_step, &mut sky, dice(run))])
        .collect()
}

fn place(latitude: f64, longitude: f64) -> Vector {
    LatLon(latitude, longitude).into()
}

/// A Firebird that flies along the equator from 0 to `longitude`, to stay there for `seconds`.
fn sky_with_a_dropship(rules: &Rules, longitude: f64, seconds: u32) -> Sky<'_> {
    let (mut sky, design) = (Sky::new(&rules.sky, 72), &rules.sky[rules.sky.design("transport").unwrap()]);
    let craft = Craft::new(CraftId(0), design, Condition::new(design, Pilot::default()), place(0.0, 0.0));
    assert!(sky.launch(craft, Order::Visit(place(0.0, longitude), seconds)));
    sky
}

fn notes_of<'r>(mut sky: Sky<'r>, advance: impl Fn(&mut Sky<'r>)) -> Vec<(u64, Note)> {
    while sky.is_busy() {
        advance(&mut sky);
    }
    sky.notes
}

#[test]
fn a_head_on_duel_is_the_same_fight_with_every_step_taken() {
    let scenario = Scenario::preset("ufoai-2.5", &[]);
    for (fit, ufo, step) in
        [("stock", "scout", 72), ("stock", "fighter", 24), ("hybrid", "gunboat", 72), ("beams", "supply", 6)]
    {
        let pairs = both_ways(scenario.rules(), duel(scenario.rules(), fit, ufo, 20.0, true), step, 40);
        let same = pairs
            .iter()
            .filter(|[ours, plain]| (ours.ufo_hull, ours.craft_hull) == (plain.ufo_hull, plain.craft_hull));
        assert!(same.count() >= 36, "{fit} against {ufo}: {pairs:?}");
    }
}

#[test]
fn chases_end_as_often_and_last_as_long_with_every_step_taken() {
    let scenario = Scenario::preset("ufoai-2.5", &[]);
    for (fit, ufo) in
        [("stock", "scout"), ("guided", "fighter"), ("launchers", "harvester"), ("hybrid", "corrupter")]
    {
        let pairs = both_ways(scenario.rules(), duel(scenario.rules(), fit, ufo, 24.0, false), 72, 150);
        let sums = |figure: fn(&Outcome) -> f64| {
            [0, 1].map(|way| pairs.iter().map(|pair| figure(&pair[way])).sum::<f64>())
        };
        let ([caught, plainly_caught], [kills, plain_kills]) =
            (sums(|end| end.was_fired_on.into()), sums(|end| (end.ufo_hull == 0).into()));
        assert!(
            (caught - plainly_caught).abs() <= 3.0 && (kills - plain_kills).abs() <= 10.0,
            "{fit} against {ufo}"
        );
        let [seconds, plain_seconds] = sums(|end| end.seconds as f64);
        assert!(
            (seconds / plain_seconds - 1.0).abs() < 0.03,
            "{fit} against {ufo}: {seconds}, not {plain_seconds}"
        );
    }
}

#[test]
fn a_close_dogfight_after_a_chase_is_won_as_often_with_every_step_taken() {
    let scenario = Scenario::preset("ufoai-2.5", &[]);
    let pairs =
        both_ways(scenario.rules(), duel(scenario.rules(), "upgraded", "fighter", 24.0, false), 72, 6000);
    let [kills, plain_kills] = [0, 1].map(|way| pairs.iter().filter(|pair| pair[way].ufo_hull == 0).count());
    assert!(plain_kills > 300 && kills.abs_diff(plain_kills) < 50, "{kills}, not {plain_kills}");
}

#[test]
fn a_craft_finds_and_loses_passing_ufos_in_the_same_steps_either_way() {
    let (scenario, mut sightings) = (Scenario::preset("ufoai-2.5", &[]), 0);
    for run in 0..60 {
        let staged = || {
            let (mut sky, mut dice) = (sky_with_a_dropship(scenario.rules(), 100.0, 5000), dice(run));
            let course = Course::between(place(60.0 * dice.unit() - 30.0, 100.0 * dice.unit()), dice.place());
            sky.add_ufo(Ufo::new(
                UFO,
                &scenario.rules().sky.ufos[run as usize % 7],
                course,
                Errand::Wander,
                dice,
            ));
            sky
        };
        let notes = notes_of(staged(), Sky::stride);
        assert_eq!(notes, notes_of(staged(), Sky::take_step));
        sightings += notes.iter().filter(|note| note.1 == Note::Found(UFO)).count();
    }
    assert!(sightings > 5);
}

#[test]
fn batteries_fire_the_same_shots_as_if_they_were_always_manned_however_ufos_are_turned() {
    let (scenario, mut shots) = (Scenario::preset("ufoai-2.5", &[]), 0);
    let rules = scenario.rules();
    let in_strides = |sky: &mut Sky, until| {
        sky.look_ahead();
        sky.advance(until);
    };
    let always_manned = |sky: &mut Sky, until| {
        while sky.now < until {
            sky.are_batteries_manned = true;
            sky.take_step();
        }
    };
    for run in 0..20 {
        let fired = |advance: fn(&mut Sky, u64)| {
            let (mut sky, mut luck) = (Sky::over_a_base(rules, 72), dice(run));
            let mut near_the_base = || place(30.0 * luck.unit() - 15.0, 30.0 * luck.unit() - 15.0);
            sky.tells_shots = true;
            sky.batteries.extend(rules.sky.batteries.iter().map(|gun| Battery::new(gun, near_the_base())));
            let ids = [1, 2, 3].map(|number| UfoId(MissionId { number, slot: 0 }));
            for (id, frame) in ids.into_iter().zip(&rules.sky.ufos) {
                let ufo = Ufo::new(id, frame, Course::at(near_the_base()), Errand::Anywhere, dice(run));
                sky.add_ufo(Ufo { is_tracked: true, hull: i32::MAX, ..ufo });
            }
            for (hour, id) in (1..=24).zip(ids.into_iter().cycle()) {
                sky.ufo_mut(id).unwrap().course.turn_to(near_the_base());
                advance(&mut sky, hour * 3600);
            }
            Vec::from_iter(sky.notes.into_iter().filter_map(|(time, note)| match note {
                Note::Fired { by, at, .. } => Some((time, by, at)),
                _ => None,
            }))
        };
        let plain = fired(always_manned);
        assert_eq!(fired(in_strides), plain);
        shots += plain.len();
    }
    assert!(shots > 200, "{shots}");
}

#[test]
fn a_craft_over_an_alien_base_with_one_supply_needs_five_and_a_half_hours() {
    let found_at = |settings: &[&str], degrees_off: f64, advance: fn(&mut Sky)| {
        let scenario = Scenario::preset("ufoai-2.5", settings);
        let mut sky = sky_with_a_dropship(scenario.rules(), 0.1, u32::MAX);
        sky.hideouts.push(Hideout {
            id: 7,
            place: place(degrees_off, 0.0),
            supplies: 1.0,
            stealth: 50.0,
            worn: 0.0,
        });
        notes_of(sky, advance).iter().find(|note| note.1 == Note::HideoutFound(7)).map(|note| note.0 / 72)
    };
    for advance in [(|sky| sky.stride()) as fn(&mut Sky), |sky| sky.take_step()] {
        assert_eq!(
            [3.0, 9.0, 11.0].map(|degrees| found_at(&[], degrees, advance)),
            [Some(278), Some(1389), None]
        );
        assert_eq!(found_at(&["quirks.search_counts_steps=false"], 3.0, advance), None);
    }
}

#[test]
fn only_a_hunter_goes_after_a_craft_that_has_not_fired_and_only_within_its_range() {
    let scenario = Scenario::preset("ufoai-2.5", &[]);
    let is_downed = |hunts: bool, latitude: f64| {
        let mut sky = sky_with_a_dropship(scenario.rules(), 60.0, 0);
        let harvester = Ufo::new(
            UFO,
            &scenario.rules().sky.ufos[2],
            Course::at(place(latitude, 30.0)),
            Errand::Anywhere,
            dice(0),
        );
        sky.add_ufo(Ufo { hunts, ..harvester });
        notes_of(sky, Sky::stride).iter().any(|note| matches!(note.1, Note::CraftDown { .. }))
    };
    assert_eq!([is_downed(true, 24.0), is_downed(true, 26.0), is_downed(false, 1.0)], [true, false, false]);
}

#[test]
fn a_kill_trains_targeting_and_one_of_an_armed_ufo_evading_too() {
    let scenario = Scenario::preset("ufoai-2.5", &[]);
    let after = |ufo, skill| {
        let (rules, pilot) = (scenario.rules(), Some(Pilot { targeting: skill, evading: skill }));
        let mut sky = Sky::over_a_base(rules, 72);
        Duel { pilot, ..duel(rules, "beams", ufo, 10.0, true) }.play(&mut sky, dice(0));
        let Some((_, Note::Landed { condition, .. })) = sky.notes.last() else { panic!("{:?}", sky.notes) };
        [condition.pilot.targeting, condition.pilot.evading]
    };
    assert_eq!(
        [after("scout", 30), after("fighter", 30), after("fighter", 70)],
        [[31, 30], [31, 31], [70, 70]]
    );
}

#[test]
fn the_nose_gun_stops_the_missiles_only_as_coded() {
    let kills = |settings: &[&str]| {
        let scenario = Scenario::preset("ufoai-2.5", settings);
        let (duel, mut sky) =
            (duel(scenario.rules(), "stock", "fighter", 10.0, true), Sky::over_a_base(scenario.rules(), 72));
        (0..50).filter(|&run| duel.play(&mut sky, dice(run)).ufo_hull == 0).count()
    };
    assert!(kills(&[]) == 0 && kills(&["quirks.one_shot_a_step=false"]) > 20);
}

#[test]
fn variants_share_the_odds_of_a_duel_only_if_its_terms_are_the_same() {
    let kill = |settings: &[&str]| {
        let scenario = Scenario::preset("ufoai-2.5", settings);
        let (rules, scout) = (scenario.rules(), scenario.config().ufos.get_index_of("scout").unwrap());
        let hull = rules.sky.ufos[scout].hull;
        odds(rules, rules.sky.design("stock").unwrap(), Pilot::default(), 1, scout.into(), hull).kill
    };
    assert!(kill(&[]) > 0.9 && kill(&["spawn.cycle_days=5"]) == kill(&[]));
    for change in ["ufos.scout.hull=5000", "ammo.*.damage*=0.01", "air.best_chance=0.01"] {
        assert!(kill(&[change]) < 0.1, "{change}");
    }
}
