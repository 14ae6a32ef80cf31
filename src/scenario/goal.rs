//! Goals: lines such as `total(ufos, 1..13) = 100`, which `check` and `tune` hold a scenario to.

mod parser;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use super::Scenario;
use super::config::Config;
use super::metric::{Kind, Metric, Metrics};
use super::rules::{Fault, Rules};
use crate::error::{Error, Result};

#[derive(Clone, Debug)]
pub struct Goal {
    /// As it was written.
    pub text: String,
    pub quantity: Quantity,
    pub target: Target,
}

/// The left side of a goal.
#[derive(Clone, Debug)]
pub struct Quantity {
    pub subject: Subject,
    /// `None` is the whole campaign.
    pub months: Option<RangeInclusive<u32>>,
}

#[derive(Clone, Debug)]
pub enum Subject {
    /// The metric's name is as the scenario spells it.
    Metric(Statistic, String),
    Chance(Verdict),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Statistic {
    Total,
    Each,
    Mean,
    Percentile(f64),
}

/// What `chance` can ask of a campaign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Lost,
    Won,
    Survived,
}

/// The values that meet a goal, both ends included. An open end is infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub low: f64,
    pub high: f64,
}

impl Target {
    pub fn holds(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// How far `value` is above the target, or below it if negative. Inside, it is 0.
    pub fn overshoot(self, value: f64) -> f64 {
        (value - self.high).max(0.0) + (value - self.low).min(0.0)
    }
}

impl Goal {
    /// The months are not checked against a horizon here: see [`Quantity::check_months`].
    pub fn parse(text: &str, metrics: &Metrics) -> Result<Self> {
        parser::goal(text.trim(), metrics)
    }

    /// The goals to judge a scenario by: those `given` with `--goal`, or else its own.
    pub fn all(scenario: &Scenario, given: &[String]) -> Result<Vec<Self>> {
        let rules = scenario.rules();
        let (texts, place) = match given {
            [] => (rules.config.goals.as_slice(), format!("{}'s goal", scenario.name())),
            _ => (given, "--goal".into()),
        };
        if texts.is_empty() {
            return Err(Error::input(format!("{} has no goals", scenario.name()))
                .help("add --goal 'total(ufos, 1..13) = 100', or a list of `goals` to the scenario"));
        }
        let checked = |text: &String| {
            let goal = Self::parse(text, &rules.metrics);
            goal.and_then(|goal| goal.quantity.check_months(rules).map(|()| goal))
                .map_err(|error| error.at(format!("{place} '{text}'")))
        };
        texts.iter().map(checked).collect()
    }

    /// The scenario's own goals, less those about months that it does not play.
    pub fn within_reach(scenario: &Scenario) -> Vec<Self> {
        let rules = scenario.rules();
        let goals = rules.config.goals.iter().filter_map(|text| Self::parse(text, &rules.metrics).ok());
        goals.filter(|goal| goal.quantity.check_months(rules).is_ok()).collect()
    }
}

impl Quantity {
    /// From the left side of a goal, or from a bare name: a metric's total or an outcome's chance.
    pub fn parse(text: &str, metrics: &Metrics) -> Result<Self> {
        parser::quantity_alone(text.trim(), metrics)
    }

    pub fn metric<'m>(&self, metrics: &'m Metrics) -> Option<&'m Metric> {
        match &self.subject {
            Subject::Metric(_, name) => metrics.get(name),
            Subject::Chance(_) => None,
        }
    }

    pub fn statistic(&self) -> Option<Statistic> {
        match self.subject {
            Subject::Metric(statistic, _) => Some(statistic),
            Subject::Chance(_) => None,
        }
    }

    /// Its own months, or else all that are played whole.
    pub fn months_in(&self, rules: &Rules) -> RangeInclusive<u32> {
        self.months.clone().unwrap_or(rules.start.first_whole_month()..=rules.config.months)
    }

    pub fn check_months(&self, rules: &Rules) -> Result<()> {
        let (first, horizon) = (rules.start.first_whole_month(), rules.config.months);
        match self.months_in(rules).into_inner() {
            (_, last) if last > horizon => {
                Err(Error::input(format!("month {last} is past the horizon of {horizon}"))
                    .help(format!("use --months {last}, or end the goal's months earlier")))
            }
            (from, _) if from < first => {
                Err(Error::input(format!("month {from} is before the first that is played whole"))
                    .help(format!("start the goal's months at {first}")))
            }
            _ => Ok(()),
        }
    }
}

impl Kind {
    /// Whether its months add up to anything.
    pub fn is_summed(self) -> bool {
        matches!(self, Self::Count | Self::Rate)
    }
}

pub(super) fn check_all(config: &Config, metrics: &Metrics) -> Result<(), Fault> {
    for (index, text) in config.goals.iter().enumerate() {
        Goal::parse(text, metrics).map_err(|error| Fault::new(&format!("goals.{index}"), error))?;
    }
    Ok(())
}
