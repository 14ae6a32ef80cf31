//! Goals: lines such as `novice on easy: chance(lost) <= 30%`, which `check` and `tune` hold a scenario to.

mod quantity;
mod span;
mod target;
#[cfg(test)]
mod tests;

pub use self::quantity::{Quantity, Statistic, Subject, Verdict};
pub use self::span::Span;
pub use self::target::Target;
use self::target::{EXAMPLE, split_comparison};
use super::metric::Metrics;
use super::rules::{Fault, Rules};
use crate::error::{Error, Result};

const TIMES: [char; 2] = ['*', '×'];

#[derive(Clone, Debug)]
pub struct Goal {
    /// As it was written.
    pub text: String,
    /// As they were named. With none, it is for the scenario's own, or for those of the flags.
    pub players: Vec<String>,
    pub levels: Vec<String>,
    pub quantity: Quantity,
    pub bound: Bound,
}

/// What a goal holds its quantity to.
#[derive(Clone, Debug)]
pub enum Bound {
    Fixed(Target),
    /// Multiples of another figure of the same campaigns.
    Times(Target, Quantity),
    /// Its own figure on the level before.
    Rises,
    Falls,
}

impl Goal {
    /// Its players, levels and span are not looked up here.
    pub fn parse(text: &str, metrics: &Metrics) -> Result<Self> {
        let text = text.trim();
        let before_brackets = text.split('(').next().unwrap_or_default();
        let (scope, claim) =
            before_brackets.rfind(':').map_or(("", text), |at| (&text[..at], &text[at + 1..]));
        let [players, levels] = players_and_levels(scope)?;
        let (quantity, rest) = Quantity::parse_start(claim, metrics)?;
        let bound = Bound::parse(rest, &quantity, metrics)?;
        Ok(Self { text: text.into(), players, levels, quantity, bound })
    }

    /// Those of the rules' own goals that are for their player and level, and about days that they play.
    pub fn within_reach(rules: &Rules) -> Vec<Self> {
        let config = &rules.config;
        let covers = |names: &[String], own: &str| {
            names.is_empty()
                || names.iter().any(|name| ["all", own].iter().any(|it| it.eq_ignore_ascii_case(name)))
        };
        let goals = config.goals.iter().filter_map(|text| Self::parse(text, &rules.metrics).ok());
        goals
            .filter(|goal| {
                covers(&goal.players, &config.player.name) && covers(&goal.levels, &config.difficulty)
            })
            .filter(|goal| goal.quantity.check_months(rules).is_ok())
            .collect()
    }

    /// The figures that it needs from each of its cases.
    pub fn quantities(&self) -> impl Iterator<Item = &Quantity> {
        let other = if let Bound::Times(_, other) = &self.bound { Some(other) } else { None };
        std::iter::once(&self.quantity).chain(other)
    }

    pub fn is_an_order(&self) -> bool {
        matches!(self.bound, Bound::Rises | Bound::Falls)
    }
}

impl Bound {
    fn parse(text: &str, quantity: &Quantity, metrics: &Metrics) -> Result<Self> {
        let one_figure = |quantity: &Quantity| match quantity.statistic() {
            Some(Statistic::Each) => {
                Err(Error::input("`each` has a figure for every month, and one is needed here")
                    .help("use `mean`"))
            }
            _ => Ok(()),
        };
        let words = text.to_lowercase();
        match words.split_whitespace().collect::<Vec<_>>()[..] {
            ["rises", "with", "difficulty"] => return one_figure(quantity).map(|()| Self::Rises),
            ["falls", "with", "difficulty"] => return one_figure(quantity).map(|()| Self::Falls),
            _ => {}
        }
        let (comparison, value) = split_comparison(text);
        let Some(bracket) = value.find('(') else {
            return match &quantity.subject {
                Subject::Metric(_, name) => Target::parse_for(text, name).map(Self::Fixed),
                Subject::Chance(_) | Subject::Passes(..) => Target::parse_chance(text).map(Self::Fixed),
            };
        };
        let times = value[..bracket].rmatch_indices(TIMES).next();
        let (before, other) =
            times.map_or(("", value), |(at, sign)| (&value[..at], &value[at + sign.len()..]));
        let (other, after) = Quantity::parse_start(other, metrics)?;
        let factor = match (before.trim(), after.strip_prefix(TIMES)) {
            ("", Some(factor)) => factor,
            ("", None) if after.is_empty() => "1",
            (factor, None) if after.is_empty() => factor,
            _ => {
                return Err(Error::input("a figure can be held only against a multiple of one other")
                    .help("write it like `mean(ufos_rate, 13) >= 1.5 * mean(ufos_rate, 4..9)`"));
            }
        };
        one_figure(&other)?;
        Ok(Self::Times(Target::parse(&format!("{comparison}{factor}"), 100.0)?, other))
    }
}

/// From `novice, expert on easy, hard`, of which either part may be left out.
fn players_and_levels(scope: &str) -> Result<[Vec<String>; 2]> {
    let padded = format!(" {} ", scope.trim());
    let on = padded.to_ascii_lowercase().rfind(" on ");
    let (players, levels) = on.map_or((padded.as_str(), ""), |at| (&padded[..at], &padded[at + 4..]));
    let names = |list: &str| {
        Vec::from_iter(list.split(',').map(str::trim).filter(|name| !name.is_empty()).map(String::from))
    };
    if on.is_some() && names(levels).is_empty() {
        return Err(Error::input("no level follows `on`").help(EXAMPLE));
    }
    Ok([names(players), names(levels)])
}

pub(super) fn check_all(rules: &Rules) -> Result<(), Fault> {
    for (index, text) in rules.config.goals.iter().enumerate() {
        Goal::parse(text, &rules.metrics).map_err(|error| Fault::new(&format!("goals.{index}"), error))?;
    }
    Ok(())
}
