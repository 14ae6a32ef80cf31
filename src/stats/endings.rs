//! How and when campaigns ended, or would have.

use std::collections::BTreeMap;

use super::Estimate;
use crate::campaign::{EndCause, Ending, Outcome};

#[derive(Clone, Debug, Default)]
pub struct Endings {
    /// By cause, the campaigns that ended on each day.
    days: [BTreeMap<u32, u64>; EndCause::ALL.len()],
}

impl Endings {
    pub fn add(&mut self, ending: Ending) {
        *self.days[ending.cause as usize].entry(ending.day).or_default() += 1;
    }

    pub fn merge(&mut self, other: &Self) {
        for (ours, theirs) in self.days.iter_mut().zip(&other.days) {
            theirs.iter().for_each(|(&day, count)| *ours.entry(day).or_default() += count);
        }
    }

    /// The campaigns whose ending passes `test`.
    pub fn count(&self, test: impl Fn(Ending) -> bool) -> u64 {
        self.tallies().filter(|tally| test(tally.0)).map(|tally| tally.1).sum()
    }

    pub fn runs(&self) -> u64 {
        self.count(|_| true)
    }

    pub fn share(&self, outcome: Outcome) -> f64 {
        self.count(|ending| ending.cause.outcome() == outcome) as f64 / self.runs() as f64
    }

    /// That share, with its interval.
    pub fn chance(&self, outcome: Outcome) -> Estimate {
        Estimate::share(self.count(|ending| ending.cause.outcome() == outcome), self.runs())
    }

    /// The share of campaigns that had ended so by that day.
    pub fn share_by(&self, outcome: Outcome, day: u32) -> f64 {
        self.count(|ending| ending.cause.outcome() == outcome && ending.day <= day) as f64
            / self.runs() as f64
    }

    pub fn are_any_early(&self) -> bool {
        self.tallies().any(|tally| tally.0.cause != EndCause::Horizon)
    }

    /// The mean day of the endings that pass `test`, or NaN if there are none.
    pub fn mean_day(&self, test: impl Fn(Ending) -> bool) -> f64 {
        let days: u64 = self
            .tallies()
            .filter(|tally| test(tally.0))
            .map(|(ending, count)| u64::from(ending.day) * count)
            .sum();
        days as f64 / self.count(test) as f64
    }

    fn tallies(&self) -> impl Iterator<Item = (Ending, u64)> {
        let by_cause = EndCause::ALL.into_iter().zip(&self.days);
        by_cause
            .flat_map(|(cause, days)| days.iter().map(move |(&day, &count)| (Ending { cause, day }, count)))
    }
}
