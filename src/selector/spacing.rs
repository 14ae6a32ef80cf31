//! Spacing a ladder of thresholds so that it meets the criteria.

use serde::Serialize;

use super::judge::{Judge, Verdict};
use super::table::{Event, EventTable};
use super::{Analysis, Question, Selector};

/// A scenario allows no more.
const MOST_RUNGS: f64 = 1000.0;
/// In thousandths. Past the square root of 4/3, the top quarter may hold only one event.
const RATIOS: std::ops::RangeInclusive<u32> = 1002..=1154;
/// The ratios that are tried in full, out of those that suit the newest event best.
const SHORTLIST: usize = 5;
const SPARSEST_NULLS: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Spacing {
    pub first: f64,
    pub ratio: f64,
    /// 0 is no null events.
    pub null_every: u32,
}

impl Spacing {
    /// The ladder from `first` up that meets the criteria, or else the one that comes nearest.
    pub fn fit(selector: &Selector, question: &Question, first: f64) -> Self {
        let analysis = Analysis::new(selector);
        let judge = Judge::new(&analysis, question.criteria, question.scope());
        let top = f64::from(question.scope().highest());
        let mut best = (f64::INFINITY, Self { first, ratio: 1.1, null_every: 10 });
        for ratio in ratios(&analysis, question, first).into_iter().take(SHORTLIST) {
            for null_every in null_periods(question) {
                let spacing = Self { first, ratio, null_every };
                let table = spacing.table(top);
                // Past its end a table gives its last event ever more often, and a null would end the invasion.
                if table.events.last().is_some_and(|last| last.ufo.is_none()) {
                    continue;
                }
                match shortfall(&judge.verdict(&table)) {
                    0.0 => return spacing,
                    // The chances are worthless once the analysis has run out of work.
                    _ if analysis.method().is_none() => return best.1,
                    shortfall if shortfall < best.0 => best = (shortfall, spacing),
                    _ => {}
                }
            }
        }
        best.1
    }

    /// The rungs up to `top`, with nameless UFOs.
    pub fn table(self, top: f64) -> EventTable {
        let thresholds = std::iter::successors(Some(self.first), |last| Some(last * self.ratio));
        let event = |(rung, threshold): (u32, f64)| Event {
            threshold,
            ufo: (!rung.is_multiple_of(self.null_every)).then(String::new),
            aliens: 0,
        };
        let events = (1..).zip(thresholds.take_while(|&threshold| threshold <= top)).map(event).collect();
        EventTable { events, ..EventTable::default() }
    }
}

/// Best first: the newest event's chance should be in the middle of its range.
fn ratios(analysis: &Analysis, question: &Question, first: f64) -> Vec<f64> {
    let [low, high] = question.criteria.newest;
    let picks = analysis.at(f64::from(question.interests[1]));
    let miss = |ratio: f64| {
        (picks.above(picks.interest / ratio) - picks.above(picks.interest) - low.midpoint(high)).abs()
    };
    let least = libm::pow(f64::from(question.scope().highest()) / first, 1.0 / (MOST_RUNGS - 1.0));
    let ratios =
        RATIOS.step_by(2).map(|thousandths| f64::from(thousandths) / 1000.0).filter(|&ratio| ratio > least);
    let mut misses: Vec<(f64, f64)> = ratios.map(|ratio| (miss(ratio), ratio)).collect();
    misses.sort_by(|a, b| a.0.total_cmp(&b.0));
    misses.into_iter().map(|(_, ratio)| ratio).collect()
}

/// Best first: the share of null events should be in the middle of its range.
fn null_periods(question: &Question) -> Vec<u32> {
    let [low, high] = question.criteria.nulls;
    let middle = if low > 0.0 { (low * high).sqrt() } else { high / 2.0 };
    let miss = |&period: &u32| if period == 0 { middle } else { (1.0 / f64::from(period) - middle).abs() };
    let mut periods: Vec<u32> = (2..=SPARSEST_NULLS).chain([0]).collect();
    periods.sort_by(|a, b| miss(a).total_cmp(&miss(b)));
    periods
}

/// How many interests fail, summed over the criteria.
fn shortfall(verdict: &Verdict) -> f64 {
    let failing = verdict.findings().into_iter().flat_map(|(_, finding)| &finding.failing);
    if verdict.judged.is_some() { failing.map(|[from, to]| to - from + 1.0).sum() } else { f64::MAX }
}
