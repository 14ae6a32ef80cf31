//! The part of a campaign that a goal is about.

use crate::error::{Error, Result};
use crate::input::parse_count;
use crate::scenario::config::{MAX_INTEREST, MAX_MONTHS};
use crate::scenario::rules::{MONTH_DAYS, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    Whole,
    /// Both are included.
    Months(u32, u32),
    /// From the day of one overall interest to that of another, or else to the horizon.
    Interest(u32, Option<u32>),
}

impl Span {
    pub(super) fn parse(text: &str) -> Result<Self> {
        let text = text.trim().to_lowercase();
        let (phase, months) = (text.strip_prefix("interest"), text.as_str());
        let (first, last) = phase.unwrap_or(months).split_once("..").unwrap_or((months, months));
        let (first, last) = (first.trim(), last.trim_start_matches('=').trim());
        let number = |text: &str, least, most| parse_count(text, "", least..=most).ok();
        if phase.is_none() {
            return match [first, last].map(|end| number(end, 1, MAX_MONTHS)) {
                [Some(first), Some(last)] if first <= last => Ok(Self::Months(first, last)),
                _ => Err(Error::input(format!("`{text}` is not a range of months")).help(format!(
                    "write 4..10 or 7, the earlier first, with months from 1 to {MAX_MONTHS}; or `interest 150..300`"
                ))),
            };
        }
        match [if first.is_empty() { "0" } else { first }, last].map(|end| number(end, 0, MAX_INTEREST)) {
            [Some(from), None] if last.is_empty() => Ok(Self::Interest(from, None)),
            [Some(from), Some(to)] if from < to => Ok(Self::Interest(from, Some(to))),
            _ => Err(Error::input(format!("`{text}` is not a range of interest")).help(
                "write `interest 150..300`, the lower first, or `interest 300..` for all that follows",
            )),
        }
    }

    /// The day on which it opens, and then the closing day of each of its months. A phase of interest has
    /// months of its own: equal parts, as near to 30 days as they can be.
    pub fn cuts(self, rules: &Rules) -> Result<Vec<u32>> {
        let (first_whole, horizon) = (rules.start.first_whole_month(), rules.config.months);
        let months = |first: u32, last: u32| Ok((first - 1..=last).map(|month| month * MONTH_DAYS).collect());
        match self {
            Self::Whole => months(first_whole, horizon),
            Self::Months(_, last) if last > horizon => {
                Err(Error::input(format!("month {last} is past the horizon of {horizon}"))
                    .help(format!("use --months {last}, or end the goal's months earlier")))
            }
            Self::Months(first, _) if first < first_whole => {
                Err(Error::input(format!("month {first} is before the first that is played whole"))
                    .help(format!("start the goal's months at {first_whole}")))
            }
            Self::Months(first, last) => months(first, last),
            Self::Interest(from, to) => {
                let [open, close] = phase(from, to, rules)?;
                let (days, parts) = (close - open, ((close - open + MONTH_DAYS / 2) / MONTH_DAYS).max(1));
                Ok((0..=parts).map(|part| open + days * part / parts).collect())
            }
        }
    }
}

fn phase(from: u32, to: Option<u32>, rules: &Rules) -> Result<[u32; 2]> {
    let (clock, level, horizon) = (rules.calendar.interest, &rules.config.difficulty, rules.calendar.horizon);
    let (open, last) = (clock.day_of(from), to.unwrap_or(from));
    let close = to.map_or((open + 1).max(horizon.into()), |to| clock.day_of(to));
    if close > horizon.into() {
        let (day, months) = (clock.day_of(last), close.div_ceil(MONTH_DAYS.into()));
        let cause = format!("on {level}, interest {last} comes on day {day}, and play ends on day {horizon}");
        Err(Error::input(cause).help(format!("use --months {months}, or an earlier phase")))
    } else if open == close {
        Err(Error::input(format!("on {level}, no day has an interest from {from} to {last}"))
            .help("widen the phase: `ufosim timeline` has each level's days"))
    } else {
        Ok([open as u32, close as u32])
    }
}
