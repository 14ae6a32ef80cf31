//! A total that a surge at the end of its months props up would be far off a few days either way.

use crate::error::Warning;
use crate::scenario::goal::{Goal, Statistic};
use crate::scenario::rules::{Cycle, MONTH_DAYS, Rules};

/// The edge is this many days, or a third of the goal's time if that is less.
const EDGE_DAYS: u32 = 60;
/// A cycle surges if it expects this many times the missions of the median cycle.
const SURGE: f64 = 2.0;
/// The share of all missions that the surge must add to be worth a warning.
const NOTABLE: f64 = 0.03;

pub fn at_the_edge(goal: &Goal, rules: &Rules) -> Option<Warning> {
    goal.quantity.metric(&rules.metrics).filter(|metric| metric.kind.is_summed())?;
    goal.quantity.statistic().filter(|&statistic| statistic != Statistic::Each)?;
    let cuts = goal.quantity.span.cuts(rules).ok()?;
    let days = *cuts.first()?..*cuts.last()?;
    let cycles: Vec<&Cycle> =
        rules.calendar.cycles.iter().filter(|cycle| days.contains(&cycle.day)).collect();
    let missions = |cycle: &&Cycle| f64::from(cycle.slots) * (1.0 - cycle.empty_chance);
    let mut sizes: Vec<f64> = cycles.iter().map(missions).collect();
    sizes.sort_by(f64::total_cmp);
    let usual = *sizes.get(sizes.len() / 2)?;

    let edge = days.end - EDGE_DAYS.min(days.len() as u32 / 3);
    let surging =
        || cycles.iter().copied().filter(|cycle| cycle.day >= edge && missions(cycle) > SURGE * usual);
    let share = surging().map(|cycle| missions(&cycle) - usual).sum::<f64>() / sizes.iter().sum::<f64>();
    let day = surging().next().filter(|_| share >= NOTABLE)?.day;
    Some(Warning::new(
        format!(
            "`{}` hangs on a surge at the edge of its months: from day {day} it adds {:.0}% of all missions, and the count stops on day {}.",
            goal.text,
            100.0 * share,
            days.end
        ),
        format!(
            "A few days more or less would change that total. End the goal at month {}, or aim at the shape with `each(ufos_rate, …)`.",
            (day / MONTH_DAYS).max(days.start / MONTH_DAYS + 1)
        ),
    ))
}
