//! Reading a goal: `STATISTIC(NAME[, MONTHS]) COMPARISON VALUE`.

use std::ops::RangeInclusive;

use super::{Goal, Quantity, Statistic, Subject, Target, Verdict};
use crate::error::{Error, Result};
use crate::input::{parse_number, unknown};
use crate::scenario::config::MAX_MONTHS;
use crate::scenario::metric::Metrics;

/// `= X` means within this share of X.
const TOLERANCE: f64 = 0.01;
const STATISTICS: [&str; 6] = ["total", "each", "mean", "p95", "median", "chance"];
const VERDICTS: [(&str, Verdict); 3] =
    [("lost", Verdict::Lost), ("won", Verdict::Won), ("survived", Verdict::Survived)];
const EXAMPLE: &str = "write it like `total(ufos, 1..13) = 100` or `chance(lost) <= 5%`";

pub fn goal(text: &str, metrics: &Metrics) -> Result<Goal> {
    let (quantity, rest) = quantity(text, metrics)?;
    let target = target(rest.trim())?;
    if matches!(quantity.subject, Subject::Chance(_)) {
        let is_chance = |end: f64| end.is_infinite() || (-f64::EPSILON..=1.0 + TOLERANCE).contains(&end);
        if !is_chance(target.low) || !is_chance(target.high) {
            return Err(Error::input("a chance is from 0 to 1").help("for a percentage, add the sign: 5%"));
        }
    }
    Ok(Goal { text: text.into(), quantity, target })
}

pub fn quantity_alone(text: &str, metrics: &Metrics) -> Result<Quantity> {
    if !text.contains('(') {
        let statistic = if verdict(text).is_ok() { "chance" } else { "total" };
        return Ok(Quantity { subject: subject(statistic, text, metrics)?, months: None });
    }
    match quantity(text, metrics)? {
        (quantity, "") => Ok(quantity),
        (_, rest) => {
            Err(Error::input(format!("`{}` does not belong here", rest.trim())).help("leave it out"))
        }
    }
}

/// The quantity that `text` starts with, and what follows it.
fn quantity<'t>(text: &'t str, metrics: &Metrics) -> Result<(Quantity, &'t str)> {
    let parts = text.split_once('(').and_then(|(statistic, rest)| Some((statistic, rest.split_once(')')?)));
    let (statistic, (inside, rest)) = parts
        .ok_or_else(|| Error::input("a goal needs a statistic with a name in brackets").help(EXAMPLE))?;
    let (name, months) = inside.split_once([',', ';']).map_or((inside, None), |(name, it)| (name, Some(it)));
    let subject = subject(statistic.trim(), name.trim(), metrics)?;
    let quantity = Quantity { subject, months: months.map(month_range).transpose()? };
    if quantity.statistic() == Some(Statistic::Total)
        && quantity.months.is_some()
        && let Some(metric) = quantity.metric(metrics).filter(|metric| !metric.kind.is_summed())
    {
        return Err(Error::input(format!("the months of `{}` do not add up to a total", metric.name))
            .help("use `mean` or `each`"));
    }
    Ok((quantity, rest))
}

fn subject(statistic: &str, name: &str, metrics: &Metrics) -> Result<Subject> {
    let word = statistic.to_lowercase();
    let percent = word.strip_prefix('p').and_then(|digits| digits.parse::<f64>().ok());
    let statistic = match (word.as_str(), percent) {
        ("chance", _) => return verdict(name).map(Subject::Chance),
        ("total", _) => Statistic::Total,
        ("each", _) => Statistic::Each,
        ("mean", _) => Statistic::Mean,
        ("median", _) => Statistic::Percentile(50.0),
        (_, Some(percent)) if percent > 0.0 && percent < 100.0 => Statistic::Percentile(percent),
        (_, Some(_)) => {
            return Err(Error::input(format!("`{statistic}` is not a percentile"))
                .help("use one above p0 and under p100"));
        }
        _ => return Err(unknown("statistic", statistic, STATISTICS)),
    };
    let metric = metrics.find(name).map_err(|error| match verdict(name) {
        Ok(_) => error.help(format!("write `chance({name})`")),
        Err(_) => error,
    })?;
    Ok(Subject::Metric(statistic, metric.name.clone()))
}

fn verdict(name: &str) -> Result<Verdict> {
    let found = VERDICTS.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    found.map(|found| found.1).ok_or_else(|| unknown("outcome", name, VERDICTS.map(|known| known.0)))
}

fn month_range(text: &str) -> Result<RangeInclusive<u32>> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let month = |text: &str| text.trim().parse().ok().filter(|month| (1..=MAX_MONTHS).contains(month));
    match (month(first), month(last.trim_start_matches('='))) {
        (Some(first), Some(last)) if first <= last => Ok(first..=last),
        _ => Err(Error::input(format!("`{}` is not a range of months", text.trim()))
            .help(format!("write 4..10 or 7, the earlier first, with months from 1 to {MAX_MONTHS}"))),
    }
}

fn target(text: &str) -> Result<Target> {
    let value = text.trim_start_matches(['=', '<', '>', '≤', '≥']);
    let (comparison, value) = (&text[..text.len() - value.len()], value.trim());
    let between = |low, high| Ok(Target { low, high });
    match (comparison, value.split_once("..")) {
        ("=" | "==", Some((low, high))) => {
            // In `5..10%`, the sign is for both ends.
            let sign = if high.ends_with('%') && !low.contains('%') { "%" } else { "" };
            match (parse_number(&format!("{low}{sign}"))?, parse_number(high)?) {
                (low, high) if low <= high => between(low, high),
                _ => Err(Error::input(format!("the range `{value}` runs backwards")).help("swap its ends")),
            }
        }
        ("=" | "==", None) => {
            let value = parse_number(value)?;
            between(value - TOLERANCE * value.abs(), value + TOLERANCE * value.abs())
        }
        ("<=" | "≤", None) => between(f64::NEG_INFINITY, parse_number(value)?),
        ("<", None) => between(f64::NEG_INFINITY, parse_number(value)?.next_down()),
        (">=" | "≥", None) => between(parse_number(value)?, f64::INFINITY),
        (">", None) => between(parse_number(value)?.next_up(), f64::INFINITY),
        _ => Err(Error::input("a goal ends with `= X`, `= LOW..HIGH`, `<= X` or `>= X`").help(EXAMPLE)),
    }
}
