//! The left side of a goal: `STATISTIC(NAME[, WHEN])`.

use super::span::Span;
use super::target::{COMPARISON_SIGNS, EXAMPLE, Target};
use crate::error::{Error, Result};
use crate::input::unknown;
use crate::scenario::metric::{Metric, Metrics};
use crate::scenario::rules::Rules;

const STATISTICS: [&str; 6] = ["total", "each", "mean", "p95", "median", "chance"];
const VERDICTS: [(&str, Verdict); 3] =
    [("lost", Verdict::Lost), ("won", Verdict::Won), ("survived", Verdict::Survived)];

#[derive(Clone, Debug)]
pub struct Quantity {
    pub subject: Subject,
    pub span: Span,
}

/// A metric's name is as the scenario spells it.
#[derive(Clone, Debug)]
pub enum Subject {
    Metric(Statistic, String),
    Chance(Verdict),
    /// The share of campaigns in which a metric is within a target.
    Passes(String, Target),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Statistic {
    Total,
    Each,
    Mean,
    Percentile(f64),
}

/// How a campaign can end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Lost,
    Won,
    Survived,
}

impl Quantity {
    /// From the left side of a goal, or from a bare name: a metric's total or an outcome's chance.
    pub fn parse(text: &str, metrics: &Metrics) -> Result<Self> {
        let text = text.trim();
        if !text.contains('(') {
            let statistic = if verdict(text).is_ok() { "chance" } else { "total" };
            return Ok(Self { subject: subject(statistic, text, metrics)?, span: Span::Whole });
        }
        match Self::parse_start(text, metrics)? {
            (quantity, "") => Ok(quantity),
            (_, rest) => Err(Error::input(format!("`{rest}` does not belong here")).help("leave it out")),
        }
    }

    /// The quantity that `text` starts with, and what follows it.
    pub(super) fn parse_start<'t>(text: &'t str, metrics: &Metrics) -> Result<(Self, &'t str)> {
        let parts =
            text.split_once('(').and_then(|(statistic, rest)| Some((statistic, rest.split_once(')')?)));
        let (statistic, (inside, rest)) = parts
            .ok_or_else(|| Error::input("a goal needs a statistic with a name in brackets").help(EXAMPLE))?;
        let (what, when) = what_and_when(inside)?;
        let subject = subject(statistic.trim(), what.trim(), metrics)?;
        let quantity = Self { subject, span: when.map_or(Ok(Span::Whole), Span::parse)? };
        let (statistic, is_whole) = (quantity.statistic(), quantity.span == Span::Whole);
        match quantity.metric(metrics) {
            Some(metric)
                if !metric.kind.is_monthly() && (!is_whole || statistic == Some(Statistic::Each)) =>
            {
                Err(Error::input(format!("`{}` has one figure for a whole campaign", metric.name))
                    .help(format!("write it like `median({})`", metric.name)))
            }
            Some(metric) if statistic == Some(Statistic::Total) && !is_whole && !metric.kind.is_summed() => {
                Err(Error::input(format!("the months of `{}` do not add up to a total", metric.name))
                    .help("use `mean` or `each`"))
            }
            _ => Ok((quantity, rest.trim())),
        }
    }

    pub fn metric<'m>(&self, metrics: &'m Metrics) -> Option<&'m Metric> {
        match &self.subject {
            Subject::Metric(_, name) | Subject::Passes(name, _) => metrics.get(name),
            Subject::Chance(_) => None,
        }
    }

    /// None for a share of campaigns.
    pub fn statistic(&self) -> Option<Statistic> {
        if let Subject::Metric(statistic, _) = self.subject { Some(statistic) } else { None }
    }

    /// Whether it tells of defeats, which rules with losing switched off would hide.
    pub fn is_about_losing(&self) -> bool {
        match &self.subject {
            Subject::Chance(verdict) => *verdict != Verdict::Won,
            Subject::Metric(_, name) | Subject::Passes(name, _) => {
                ["lost", "survived", "end_day", "decided_day"].contains(&name.as_str())
            }
        }
    }

    /// Fails unless these rules play all of its span.
    pub fn check_months(&self, rules: &Rules) -> Result<()> {
        self.span.cuts(rules).map(drop)
    }
}

/// A bound may have commas of its own, so after one only a comma with a space or a range starts the span.
fn what_and_when(inside: &str) -> Result<(&str, Option<&str>)> {
    let has_bound = inside.contains(COMPARISON_SIGNS);
    let starts_span = |&(at, mark): &(usize, &str)| {
        let after = &inside[at + 1..];
        !has_bound || mark == ";" || !after.starts_with(|c: char| c.is_ascii_digit())
    };
    if let Some((at, _)) = inside.match_indices([',', ';']).find(starts_span) {
        return Ok((&inside[..at], Some(&inside[at + 1..])));
    }
    match inside.rsplit_once(',').filter(|(_, last)| last.trim().len() != 3) {
        Some(_) => {
            Err(Error::input(format!("the comma in `{inside}` may mark decimals or start the months"))
                .help("write decimals with a point, and put a space before the months"))
        }
        None => Ok((inside, None)),
    }
}

fn subject(statistic: &str, what: &str, metrics: &Metrics) -> Result<Subject> {
    let word = statistic.to_lowercase();
    let percent = word.strip_prefix('p').and_then(|digits| digits.parse::<f64>().ok());
    let statistic = match (word.as_str(), percent) {
        ("chance", _) => return chance(what, metrics),
        ("total", _) => Statistic::Total,
        ("each", _) => Statistic::Each,
        ("mean", _) => Statistic::Mean,
        ("median", _) => Statistic::Percentile(50.0),
        (_, Some(percent)) if percent > 0.0 && percent < 100.0 => Statistic::Percentile(percent),
        (_, Some(_)) => {
            return Err(Error::input(format!("`{statistic}` is not a percentile"))
                .help("use one above p0 and under p100"));
        }
        _ if word.contains(' ') => {
            return Err(unknown("statistic", statistic, STATISTICS).help("a player and a level end with `:`"));
        }
        _ => return Err(unknown("statistic", statistic, STATISTICS)),
    };
    if verdict(what).is_ok() {
        return Err(Error::input(format!("`{what}` is an outcome")).help(format!("write `chance({what})`")));
    }
    Ok(Subject::Metric(statistic, metrics.find(what)?.name.clone()))
}

fn chance(what: &str, metrics: &Metrics) -> Result<Subject> {
    let Some(at) = what.find(COMPARISON_SIGNS) else {
        return verdict(what).map(Subject::Chance).map_err(|error| match metrics.get(what) {
            Some(_) => error.help(format!("give the metric a bound, as in `chance({what} >= 20)`")),
            None => error,
        });
    };
    let name = &metrics.find(what[..at].trim())?.name;
    Ok(Subject::Passes(name.clone(), Target::parse_for(&what[at..], name)?))
}

fn verdict(name: &str) -> Result<Verdict> {
    let found = VERDICTS.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    found.map(|found| found.1).ok_or_else(|| unknown("outcome", name, VERDICTS.map(|known| known.0)))
}
