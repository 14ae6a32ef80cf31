//! A cycle's length, slots and empty chance, as they follow overall interest.

use super::fault::{Fault, check_rising};
use crate::error::Error;
use crate::scenario::config::{Config, SlotCurve};

pub fn check(config: &Config) -> Result<(), Fault> {
    let spawn = &config.spawn;
    if spawn.min_slots > spawn.max_slots {
        let error = Error::input(format!(
            "`spawn.min_slots`, {}, is above `spawn.max_slots`, {}",
            spawn.min_slots, spawn.max_slots
        ));
        return Err(Fault::among(
            &["spawn.min_slots", "spawn.max_slots"],
            error.help("lower the first, or raise the second"),
        ));
    }
    check_rising("spawn.slot_points", "interest", spawn.slot_points.iter().map(|point| point.0))?;
    check_rising("spawn.empty_points", "interest", spawn.empty_points.iter().map(|point| point.0))
}

pub fn cycle_days(config: &Config, interest: u32) -> u32 {
    match interest < config.spawn.rush_below {
        true if config.quirks.rush_is_a_third => config.spawn.cycle_days / 3,
        true => config.spawn.cycle_days / 2,
        false => config.spawn.cycle_days,
    }
}

pub fn slots(config: &Config, interest: u32) -> u32 {
    let spawn = &config.spawn;
    let drawn = on_line(spawn.slot_points.iter().map(|point| (point.0, point.1)), interest);
    let slots = drawn.unwrap_or_else(|| match spawn.slot_curve {
        SlotCurve::Parabola => parabola(config, interest),
        SlotCurve::Power => libm::pow(f64::from(interest) / spawn.power_divisor, spawn.power_exponent),
    });
    // A whole number must not fall to the one below for a rounding error.
    (slots + 1e-9) as u32
}

fn parabola(config: &Config, interest: u32) -> f64 {
    let [now, first, last] = [interest, config.interest.initial, config.interest.final_value].map(f64::from);
    let is_level = first == last || now > last && !config.quirks.slots_fall_past_final;
    let way_to_go = if is_level { 0.0 } else { (now - last) / (first - last) };
    let way_to_go = if config.quirks.integer_slot_curve { way_to_go.trunc() } else { way_to_go };
    let (least, most) = (f64::from(config.spawn.min_slots), f64::from(config.spawn.max_slots));
    most - (most - least) * way_to_go * way_to_go
}

pub fn empty_chance(config: &Config, interest: u32) -> f64 {
    let (spawn, last) = (&config.spawn, config.interest.final_value);
    if let Some(chance) = on_line(spawn.empty_points.iter().map(|point| (point.0, point.1)), interest) {
        return chance;
    }
    if interest <= last || spawn.surge_scale == 0 {
        return spawn.empty_chance;
    }
    let steps = if config.quirks.instant_surge {
        // The game lacks a pair of brackets, and divides only the final interest.
        f64::from(interest - last / spawn.surge_scale)
    } else {
        f64::from(interest - last) / f64::from(spawn.surge_scale)
    };
    spawn.empty_chance / ((steps + 1.0) * (steps + 1.0))
}

/// The value at `x` of straight lines between `points`, level beyond their ends.
fn on_line(points: impl Iterator<Item = (u32, f64)>, x: u32) -> Option<f64> {
    let mut before: Option<(u32, f64)> = None;
    for (right, high) in points {
        if right >= x {
            return Some(before.map_or(high, |(left, low)| {
                low + (high - low) * f64::from(x - left) / f64::from(right - left)
            }));
        }
        before = Some((right, high));
    }
    before.map(|point| point.1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scenario;

    #[track_caller]
    fn check_slots(preset: &str, settings: &[&str], cases: &[(u32, u32)]) {
        let scenario = Scenario::preset(preset, settings);
        for &(interest, expected) in cases {
            assert_eq!(slots(scenario.config(), interest), expected, "at interest {interest}");
        }
    }

    #[test]
    fn the_coded_slot_curve_leaps_and_then_stops() {
        check_slots(
            "ufoai-2.5",
            &[],
            &[(20, 5), (21, 17), (400, 17), (779, 17), (780, 5), (1159, 5), (1160, 0)],
        );
        check_slots("ufoai-2.5", &["difficulty=hard"], &[(50, 5), (51, 17), (749, 17), (750, 5), (1100, 0)]);
        check_slots("ufoai-2.4-dev", &[], &[(20, 5), (21, 40), (1979, 40), (1980, 5), (2959, 5), (2960, 0)]);
    }

    #[test]
    fn the_documented_slot_curve_rises_slowly() {
        check_slots("standard", &[], &[(20, 5), (265, 13), (510, 20), (999, 24), (1000, 25), (5000, 25)]);
        check_slots(
            "ufoai-2.5",
            &["quirks.integer_slot_curve=false"],
            &[(21, 5), (210, 14), (400, 17), (590, 14)],
        );
    }

    #[test]
    fn slots_can_follow_the_power_law_or_points() {
        check_slots("proposal-2007", &[], &[(20, 1), (50, 2), (320, 8), (1000, 15)]);
        check_slots(
            "standard",
            &["spawn.slot_points=[[100,4],[200,8]]"],
            &[(20, 4), (149, 5), (150, 6), (900, 8)],
        );
    }

    #[test]
    fn the_surge_is_quick_as_documented_and_instant_as_coded() {
        let chance = |preset, interest| empty_chance(Scenario::preset(preset, &[]).config(), interest);
        assert_eq!([chance("standard", 1000), chance("standard", 1030)], [0.65, 0.65 / 4.0]);
        assert_eq!([chance("ufoai-2.5", 400), chance("ufoai-2.5", 401)], [0.75, 0.75 / (389.0 * 389.0)]);
    }
}
