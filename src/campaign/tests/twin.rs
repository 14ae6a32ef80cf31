//! A twin of flight, radar and flybys that shares nothing with the engine: it plans nothing ahead, visits
//! every tick, and uses the system's trigonometry.

use super::*;

type Place = [f64; 2];

/// A scout's, a tick.
const DEGREES_FLOWN: f64 = 3.5;

fn degrees_between(a: Place, b: Place) -> f64 {
    let ([lat_a, lon_a], [lat_b, lon_b]) = (a.map(f64::to_radians), b.map(f64::to_radians));
    (lat_a.sin() * lat_b.sin() + lat_a.cos() * lat_b.cos() * (lon_a - lon_b).cos()).acos().to_degrees()
}

/// A scout's place at each tick of a flight east along the equator.
fn course(from: f64, to: f64) -> impl Iterator<Item = Place> {
    (1..=((to - from) / DEGREES_FLOWN) as u32 + 1)
        .map(move |tick| [0.0, to.min(from + DEGREES_FLOWN * f64::from(tick))])
}

fn leaving(from: f64, to: f64, more: &str) -> String {
    format!(
        "{{category='recon',stage='leaving',birth_interest=20,ufo='scout',at=[0,{from}],to=[0,{to}],{more}}}"
    )
}

/// A second mission, which draws its target once the scout is gone.
const ATTACK: &str = "{category='base_attack',stage='waiting',birth_interest=100,days_left=5}";

#[test]
fn a_base_is_known_by_the_ticks_that_were_really_flown_near_it() {
    let bases = [[0.0, 0.0], [8.0, 60.0], [-20.0, 100.0]];
    // With no UFO of its own, the attack adds no flyby.
    let settings = ["player.air={reach=180,kill.others=1}", "missions.ground_start_chance=1"];
    for hours in [1, 3, 6, 12, 100] {
        let start = format!(
            "bases=[{}],missions=[{},{ATTACK}]",
            bases.map(|at| format!("{{at={at:?}}}")).join(","),
            leaving(-20.0, 150.0, "tracked=true")
        );
        let delay = format!("player.air.delay_hours={hours}");
        let scenario = world("watcher", &start, &[&settings[..], &[&delay]].concat());
        let flown = course(-20.0, 150.0).take(1 + 2 * hours);
        let mut expected = [0.0; 3];
        for place in flown {
            for (known, base) in expected.iter_mut().zip(bases) {
                *known += match degrees_between(place, base) {
                    ..10.0 => 0.18,
                    10.0..25.0 => 0.18 / 5.0,
                    _ => 0.0,
                };
            }
        }
        let known =
            at_the_end(&scenario, 0, |world| [0, 1, 2].map(|base| world.aliens.knowledge.of(BaseId(base))));
        assert!(known.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9), "{known:?}, not {expected:?}");
    }
}

/// The chance that a scout is found, rolling for each radar that works at each tick.
fn chance_of_detection(from: f64, to: f64, radars: &[(Place, std::ops::Range<usize>)]) -> f64 {
    let rolls = course(from, to).enumerate().map(|(tick, place)| {
        radars
            .iter()
            .filter(|(radar, ticks)| ticks.contains(&tick) && degrees_between(place, *radar) < 24.0)
            .count()
    });
    1.0 - 0.775f64.powf(0.1 * rolls.sum::<usize>() as f64)
}

#[track_caller]
fn check_detection(scenario: &Scenario, expected: f64) {
    let found = mean_count(scenario, 3000, |event| *event == Event::Detected);
    assert!(expected > 0.1 && (found - expected).abs() < 0.03, "{found}, not {expected}");
}

#[test]
fn a_radar_that_is_finished_during_a_flight_rolls_from_then_on() {
    let plan = "player.bases={days=[0],places=[{at=[80,0]},{at=[0,60]}]}";
    // It is finished at midnight, 12 ticks after the start.
    let start = format!("hour=18,missions=[{}]", leaving(0.0, 150.0, ""));
    let scenario = world("idle", &start, &[plan, "prices.base.days=1", "radar.rolls_per_hour=0.2"]);
    check_detection(&scenario, chance_of_detection(0.0, 150.0, &[([0.0, 60.0], 12..usize::MAX)]));
}

#[test]
fn a_radar_that_is_lost_during_a_flight_rolls_no_more() {
    let attack = "{category='base_attack',stage='working',birth_interest=100,at=[0,60]}";
    let start =
        format!("bases=[{{at=[0,60]}},{{at=[0,130]}}],missions=[{},{attack}]", leaving(0.0, 170.0, ""));
    let hopeless = "player.battle={model='logistic',strength=0,steepness=100}";
    let scenario = world("idle", &start, &[hopeless, "radar.rolls_per_hour=0.2"]);
    let radars = [([0.0, 60.0], 0..1), ([0.0, 130.0], 0..usize::MAX)];
    check_detection(&scenario, chance_of_detection(0.0, 170.0, &radars));
}
