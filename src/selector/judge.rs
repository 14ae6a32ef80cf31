//! Judging an event table by the designers' criteria, over a range of interest.

use serde::Serialize;

use super::analysis::{Analysis, Distribution, Method};
use super::table::EventTable;

/// A table has enough events once at most this share of picks falls below its first threshold.
const UNCOVERED: f64 = 0.01;
const LEAST_IN_TOP_QUARTER: usize = 2;

/// The ranges of chance that are acceptable.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Criteria {
    pub newest: [f64; 2],
    pub nulls: [f64; 2],
}

impl Default for Criteria {
    /// The designers set the first. For nulls they said "one in ten", here taken within a factor of two.
    fn default() -> Self {
        Self { newest: [0.1, 0.2], nulls: [0.05, 0.2] }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Verdict {
    pub passes: bool,
    /// The interests that were judged. `None` if the table never has enough events.
    pub judged: Option<[f64; 2]>,
    pub newest: Finding,
    pub top_quarter: Finding,
    pub nulls: Finding,
    /// Here `failing` holds the thresholds of events that no interest brings up.
    pub reach: Finding,
}

impl Verdict {
    pub fn findings(&self) -> [(&'static str, &Finding); 4] {
        [
            ("newest", &self.newest),
            ("top_quarter", &self.top_quarter),
            ("nulls", &self.nulls),
            ("reach", &self.reach),
        ]
    }
}

/// How a table fares by one criterion.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Finding {
    /// The least and the most that was found.
    pub found: Option<[f64; 2]>,
    /// The ranges of interest that fail.
    pub failing: Vec<[f64; 2]>,
    #[serde(skip)]
    is_failing: bool,
}

impl Finding {
    /// Adds the `value` found over `interests`, which follow on from those added before.
    fn add(&mut self, interests: [f64; 2], value: f64, is_good: bool) {
        self.found = Some(self.found.map_or([value; 2], |[least, most]| [least.min(value), most.max(value)]));
        match self.failing.last_mut() {
            _ if is_good => {}
            Some([_, end]) if self.is_failing => *end = interests[1],
            _ => self.failing.push(interests),
        }
        self.is_failing = !is_good;
    }

    pub fn passes(&self) -> bool {
        self.failing.is_empty()
    }
}

/// Which interests to judge at.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    /// If not given: from where the table has enough events, up to `ceiling`.
    pub range: Option<[u32; 2]>,
    /// The highest overall interest that a campaign should reach.
    pub ceiling: u32,
}

impl Scope {
    /// An event must come up by this interest. A category's can run to about twice the overall one.
    pub fn highest(self) -> u32 {
        self.ceiling.saturating_mul(2).max(self.range.map_or(0, |[_, high]| high))
    }
}

/// Judges any number of tables under one selector.
pub struct Judge<'a> {
    analysis: &'a Analysis<'a>,
    criteria: Criteria,
    scope: Scope,
    /// At whole interests from 1 up.
    picks: Vec<Distribution<'a>>,
}

impl<'a> Judge<'a> {
    pub fn new(analysis: &'a Analysis<'a>, criteria: Criteria, scope: Scope) -> Self {
        let highest = scope.highest();
        let mut interests: Vec<u32> =
            scope.range.into_iter().flatten().chain([scope.ceiling, highest]).collect();
        analysis.at(f64::from(highest));
        // Every whole number to 2,000 and then steps of 0.1%; or, where each takes integrals, steps of 2%.
        let divisor = if analysis.method() == Some(Method::Exact) { 1000 } else { 50 };
        let steps = std::iter::successors(Some(1u32), |&last| last.checked_add((last / divisor).max(1)));
        interests.extend(steps.take_while(|&interest| interest < highest));
        interests.sort_unstable();
        interests.dedup();
        let picks = interests.into_iter().map(|interest| analysis.at(f64::from(interest))).collect();
        Self { analysis, criteria, scope, picks }
    }

    pub fn verdict(&self, table: &EventTable) -> Verdict {
        let judged = self.scope.range.map(|range| range.map(f64::from)).or_else(|| {
            let first = self.picks.iter().find(|picks| table.below_every_threshold(picks) <= UNCOVERED)?;
            Some([first.interest, f64::from(self.scope.ceiling)]).filter(|[from, to]| from <= to)
        });
        let (mut top_quarter, mut nulls) = (Finding::default(), Finding::default());
        for picks in
            self.picks.iter().filter(|picks| judged.is_some_and(|range| holds(range, picks.interest)))
        {
            let (count, rate) = (table.top_quarter(picks.interest), table.null_rate(picks));
            top_quarter.add([picks.interest; 2], count as f64, count >= LEAST_IN_TOP_QUARTER);
            nulls.add([picks.interest; 2], rate, holds(self.criteria.nulls, rate));
        }
        let newest = judged.map(|range| self.newest(table, range)).unwrap_or_default();
        let reach = self.reach(table);
        let passes =
            judged.is_some() && [&newest, &top_quarter, &nulls, &reach].into_iter().all(Finding::passes);
        Verdict { passes, judged, newest, top_quarter, nulls, reach }
    }

    /// An event's chance grows from nothing while it is the newest, so it is judged at the next threshold.
    fn newest(&self, table: &EventTable, [from, to]: [f64; 2]) -> Finding {
        let mut finding = Finding::default();
        for (index, event) in table.events.iter().enumerate() {
            let next = table.events.get(index + 1).map(|next| next.threshold);
            let interests = [(event.threshold.floor() + 1.0).max(from), next.unwrap_or(to).floor().min(to)];
            if interests[0] > interests[1] {
                continue;
            }
            let chance = table.chance(index, &self.analysis.at(next.unwrap_or(to)));
            // The last event has no next threshold. It may still be growing, so it can only be too likely.
            if next.is_some() || chance > self.criteria.newest[1] {
                finding.add(interests, chance, holds(self.criteria.newest, chance));
            }
        }
        finding
    }

    fn reach(&self, table: &EventTable) -> Finding {
        let mut is_reached = vec![false; table.events.len()];
        for picks in &self.picks {
            for index in table.candidates(picks) {
                is_reached[index] = is_reached[index] || table.chance(index, picks) > 0.0;
            }
        }
        let mut finding = Finding::default();
        for (event, is_reached) in table.events.iter().zip(is_reached) {
            finding.add([event.threshold; 2], event.threshold, is_reached);
        }
        finding
    }
}

/// Whether `value` is in the range. Rounding must not fail a chance that is exactly at one end.
fn holds([low, high]: [f64; 2], value: f64) -> bool {
    (low - 1e-9..=high + 1e-9).contains(&value)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::selector::Selector;
    use crate::selector::table::tests::table;

    /// Thresholds 10% apart from 3 to 1,000, less those in `gap`. One in nine is null.
    fn ladder(gap: std::ops::Range<f64>) -> EventTable {
        let mut ladder = table((0..61).map(|rung| 3.0 * 1.1f64.powi(rung)), |index| index % 9 == 8);
        ladder.events.retain(|event| !gap.contains(&event.threshold));
        ladder
    }

    fn verdict(table: &EventTable, exponent: f64, ceiling: u32) -> Verdict {
        let selector = Selector::skewed(0.3, exponent);
        Judge::new(&Analysis::new(&selector), Criteria::default(), Scope { range: None, ceiling })
            .verdict(table)
    }

    #[test]
    fn thresholds_a_tenth_apart_suit_the_agreed_selector_and_not_its_rivals() {
        let agreed = verdict(&ladder(0.0..0.0), 0.85, 1000);
        assert!(agreed.passes, "{agreed:?}");
        assert_eq!(agreed.judged, Some([10.0, 1000.0]));
        let expected = 1.0 - ((1.0 / 1.1 - 0.3) / 0.7f64).powf(1.0 / 0.85);
        assert!(agreed.newest.found.unwrap().iter().all(|chance| (chance - expected).abs() < 1e-12));
        for exponent in [0.5, 2.0] {
            assert!(!verdict(&ladder(0.0..0.0), exponent, 1000).newest.passes());
        }
    }

    #[test]
    fn a_gap_fails_at_just_the_interests_that_it_touches() {
        // The thresholds around the gap are 84.3, 92.7, 149.4 and 164.3.
        let verdict = verdict(&ladder(100.0..140.0), 0.85, 1000);
        assert_eq!(verdict.newest.failing, [[93.0, 149.0]]);
        assert_eq!(verdict.top_quarter.failing, [[113.0, 164.0]]);
        assert!(verdict.reach.passes() && !verdict.passes);
    }

    #[test]
    fn a_table_that_ends_too_early_or_too_late_fails() {
        assert_eq!(verdict(&ladder(400.0..1000.0), 0.85, 1000).newest.failing, [[388.0, 1000.0]]);
        let unreached = verdict(&ladder(0.0..0.0), 0.85, 200).reach.failing;
        assert_eq!(unreached.iter().map(|range| range.map(f64::floor)).collect::<Vec<_>>(), [[426.0, 913.0]]);
    }

    #[test]
    fn a_table_without_nulls_or_without_enough_events_fails() {
        let thresholds = ladder(0.0..0.0).events.into_iter().map(|event| event.threshold);
        assert_eq!(verdict(&table(thresholds, |_| false), 0.85, 1000).nulls.failing, [[10.0, 1000.0]]);
        let late = verdict(&ladder(0.0..500.0), 0.85, 1000);
        assert!(late.judged.is_none() && !late.passes);
    }
}
