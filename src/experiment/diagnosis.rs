//! What looks wrong in a run's results, with something to try.

use super::Results;
use crate::error::Warning;
use crate::scenario::config::{Choice, MissionKind};
use crate::scenario::metric::Fixed;

/// A month is a lull if its UFO rate is under this share of the busiest month on each side of it.
const LULL_SHARE: f64 = 0.4;
/// A lull also shows in the days without a UFO that half of all campaigns go through.
const LULL_DAYS: f64 = 30.0;
/// Cancellations of one cause are worth a warning from this share of the missions.
const CANCELLED_SHARE: f64 = 0.1;
const NULL_SHARE: f64 = 0.25;

pub fn diagnose(results: &Results) -> Vec<Warning> {
    let stop = invasion_stops(results);
    let lull = lull(results, stop.is_some());
    [stop, lull, ufo_limit(results), locked_types(results), null_events(results), absent_categories(results)]
        .into_iter()
        .flatten()
        .map(Warning::into_remark)
        .collect()
}

fn mean_total(results: &Results, metric: Fixed) -> f64 {
    results.total_of(&results.metrics()[metric]).mean
}

/// The UFO rate in each of the first `months`.
fn rates(results: &Results, months: usize) -> Vec<f64> {
    (0..months).map(|month| results.estimate(month, &results.metrics()[Fixed::UfosRate]).mean).collect()
}

fn invasion_stops(results: &Results) -> Option<Warning> {
    let (rules, months) = (results.scenario.rules(), results.periods_reached_by(1));
    let has_missions = |month: usize| results.estimate(month, &results.metrics()[Fixed::Missions]).mean > 0.0;
    let last_active = (0..months).rfind(|&month| has_missions(month));
    let first_silent = last_active.map_or(0, |month| month + 1);
    let [from, to] = [first_silent, months].map(|month| results.periods.bounds.get(month).copied());
    let cycles: Vec<_> = rules
        .calendar
        .cycles
        .iter()
        .filter(|cycle| Some(cycle.day) > from && Some(cycle.day) <= to)
        .collect();
    let has_no_slots = cycles.iter().all(|cycle| cycle.slots == 0);
    // A few campaigns can have an empty month by chance.
    let expected =
        cycles.iter().map(|cycle| f64::from(cycle.slots) * (1.0 - cycle.empty_chance)).sum::<f64>();
    let is_chance =
        expected > 0.0 && expected * (results.summary.runs_in(months.checked_sub(1)?) as f64) < 10.0;
    if cycles.is_empty() || is_chance {
        return None;
    }
    let message = match last_active {
        Some(month) => format!(
            "The invasion stops: no mission is created after month {}.",
            results.periods.first_number as usize + month
        ),
        None => "No mission is created in any month.".into(),
    };
    let advice = if has_no_slots && rules.config.quirks.slots_fall_past_final && last_active.is_some() {
        "The slot curve turns down past `interest.final`. Try --set quirks.slots_fall_past_final=false."
    } else if expected == 0.0 {
        "No slot can fill. Raise `spawn.min_slots` and `spawn.max_slots`, or lower `spawn.empty_chance`."
    } else {
        "No category has enough interest to make one. Raise `interest.initial`, or soften the falls in `on_success`."
    };
    Some(Warning::new(message, advice))
}

fn lull(results: &Results, invasion_stops: bool) -> Option<Warning> {
    let rates = rates(results, results.periods_reached_by(results.runs().div_ceil(2)));
    let highest = |rates: &[f64]| rates.iter().copied().fold(0.0, f64::max);
    let is_lull = |&month: &usize| {
        rates[month] < LULL_SHARE * highest(&rates[..month]).min(highest(&rates[month + 1..]))
    };
    let quiet_days = results.summary.total(&results.metrics()[Fixed::LongestQuietDays]).percentile(50.0, 1.0);
    let deepest = (0..rates.len()).filter(is_lull).min_by(|&a, &b| rates[a].total_cmp(&rates[b]));
    let (message, period) = match deepest.filter(|_| results.runs() >= super::MIN_CHARTED_RUNS) {
        Some(month) => {
            let (number, before) = (results.periods.first_number as usize + month, highest(&rates[..month]));
            (
                format!(
                    "There is a lull in month {number}: {:.1} UFOs, down from {before:.1}.",
                    rates[month]
                ),
                Some(month),
            )
        }
        None if quiet_days >= LULL_DAYS && !invasion_stops => {
            (format!("Half of all campaigns have a lull of {quiet_days} days or more without a UFO."), None)
        }
        None => return None,
    };
    let mean = |metric| {
        period.map_or_else(
            || mean_total(results, metric),
            |month| results.estimate(month, &results.metrics()[metric]).mean,
        )
    };
    let advice = if mean(Fixed::CancelledNoType) > mean(Fixed::Ufos) {
        unlock_advice(results)
    } else {
        "Try a shorter `spawn.cycle_days` or a lower `spawn.empty_chance`, and read one campaign with `ufosim trace`.".into()
    };
    Some(Warning::new(message, advice))
}

fn cancelled_share(results: &Results, cause: Fixed) -> Option<f64> {
    Some(mean_total(results, cause) / mean_total(results, Fixed::Missions))
        .filter(|&share| share >= CANCELLED_SHARE)
}

fn ufo_limit(results: &Results) -> Option<Warning> {
    let (share, limit) =
        (cancelled_share(results, Fixed::CancelledUfoLimit)?, results.scenario.config().spawn.max_ufos);
    Some(Warning::new(
        format!(
            "{:.0}% of missions are cancelled by the limit of {limit} UFOs at once, so more slots would add few UFOs.",
            100.0 * share
        ),
        "Raise `spawn.max_ufos`, or spread the missions over more and smaller cycles.",
    ))
}

fn locked_types(results: &Results) -> Option<Warning> {
    let share = cancelled_share(results, Fixed::CancelledNoType)?;
    let message = format!(
        "{:.0}% of missions are cancelled because no UFO type that flies them is unlocked.",
        100.0 * share
    );
    Some(Warning::new(message, unlock_advice(results)))
}

/// Names the category that was drawn most while it had no UFO.
fn unlock_advice(results: &Results) -> String {
    let (rules, metrics) = (results.scenario.rules(), results.metrics());
    let categories = rules
        .categories
        .iter()
        .zip(rules.config.categories.keys())
        .zip(metrics.family(&metrics.missions_by_category));
    let stranded = categories.map(|((category, id), missions)| {
        let first = category.ufos.iter().chain(&category.subversion_ufos).min_by_key(|choice| choice.unlock);
        let day = first.map_or(u64::MAX, |choice| rules.calendar.interest.day_of(choice.unlock));
        let months = (0..results.periods_reached_by(1))
            .take_while(|&month| u64::from(results.periods.bounds[month + 1]) <= day);
        (months.map(|month| results.estimate(month, missions).mean).sum::<f64>(), id, first)
    });
    match stranded.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|most| most.0 > 0.0) {
        Some((_, id, Some(first))) => {
            let ufo = rules.config.ufos.get_index(first.ufo.into()).map_or("", |(id, _)| id);
            format!(
                "No UFO flies {id} missions before interest {}. Try a lower `ufos.{ufo}.unlock`.",
                first.unlock
            )
        }
        Some((_, id, None)) => format!("No UFO flies {id} missions. Add `{id}` to some UFO's `flies`."),
        None => "Lower the `unlock` of a UFO type: `ufosim timeline` lists them.".into(),
    }
}

fn null_events(results: &Results) -> Option<Warning> {
    let nulls = mean_total(results, Fixed::NullEvents);
    let share = nulls / (nulls + mean_total(results, Fixed::Missions));
    (results.scenario.config().selector.choice == Choice::Table && share >= NULL_SHARE).then(|| {
        Warning::new(
            format!(
                "{:.0}% of the selector's picks are null: below every threshold, locked, or a null event.",
                100.0 * share
            ),
            "Lower the first thresholds, give every category a table, and judge them with `ufosim selector`.",
        )
    })
}

fn absent_categories(results: &Results) -> Option<Warning> {
    let (config, metrics) = (results.scenario.config(), results.metrics());
    let categories = config.categories.iter().zip(metrics.family(&metrics.missions_by_category));
    let absent: Vec<_> = categories
        .filter(|(_, missions)| results.total_of(missions).mean == 0.0)
        .map(|pair| pair.0)
        .collect();
    if absent.is_empty() || absent.len() == config.categories.len() {
        return None;
    }
    let needs_a_fight = |kind| matches!(kind, MissionKind::Intercept | MissionKind::BaseAttack);
    let advice = if mean_total(results, Fixed::Stopped) == 0.0
        && absent.iter().any(|(_, category)| needs_a_fight(category.kind))
    {
        "Only failed missions raise some interests, and this player stops none. Try --player average."
    } else {
        "Some come only late: try more --months. A new category needs an outcome that raises its interest, and a `ladder` or a UFO."
    };
    let ids: Vec<&str> = absent.iter().map(|(id, _)| id.as_str()).collect();
    Some(Warning::new(format!("No campaign has a mission of these categories: {}.", ids.join(", ")), advice))
}
