//! What many campaigns add up to.

use std::collections::BTreeMap;

use super::{Distribution, Record};
use crate::campaign::{EndCause, Ending, Outcome};
use crate::scenario::metric::{Fixed, Metric};

/// The distribution of every metric, in every period and over whole campaigns.
#[derive(Clone, Debug)]
pub struct Summary {
    cells: Vec<Distribution>,
    totals: Vec<Distribution>,
    pub endings: Endings,
    /// For each total of UFOs, the first campaign that had it.
    runs_by_ufos: BTreeMap<i64, u64>,
    /// Its day and number.
    pub earliest_loss: Option<(u32, u64)>,
}

impl Summary {
    pub fn new(periods: usize, metrics: usize) -> Self {
        Self {
            cells: vec![Distribution::default(); periods * metrics],
            totals: vec![Distribution::default(); metrics],
            endings: Endings::default(),
            runs_by_ufos: BTreeMap::new(),
            earliest_loss: None,
        }
    }

    pub fn add(&mut self, run: u64, record: &Record) {
        self.cells.iter_mut().zip(record.cells()).for_each(|(cell, &value)| cell.add(value));
        self.totals.iter_mut().zip(&record.totals).for_each(|(total, &value)| total.add(value));
        self.endings.add(record.ending);
        self.note_run(record.totals[Fixed::Ufos as usize], run);
        if record.ending.cause.outcome() == Outcome::Lost {
            self.note_loss((record.ending.day, run));
        }
    }

    pub fn merge(&mut self, other: &Self) {
        let ours = self.cells.iter_mut().chain(&mut self.totals);
        ours.zip(other.cells.iter().chain(&other.totals)).for_each(|(ours, theirs)| ours.merge(theirs));
        self.endings.merge(&other.endings);
        other.runs_by_ufos.iter().for_each(|(&ufos, &run)| self.note_run(ufos, run));
        other.earliest_loss.into_iter().for_each(|loss| self.note_loss(loss));
    }

    fn note_run(&mut self, ufos: i64, run: u64) {
        self.runs_by_ufos.entry(ufos).and_modify(|first| *first = run.min(*first)).or_insert(run);
    }

    fn note_loss(&mut self, loss: (u32, u64)) {
        self.earliest_loss = Some(self.earliest_loss.map_or(loss, |earliest| earliest.min(loss)));
    }

    pub fn runs(&self) -> u64 {
        self.endings.runs()
    }

    /// `period` is a place among the periods, from 0.
    pub fn cell(&self, period: usize, metric: &Metric) -> &Distribution {
        &self.cells[period * self.totals.len() + metric.index]
    }

    pub fn total(&self, metric: &Metric) -> &Distribution {
        &self.totals[metric.index]
    }

    /// The campaigns that lived through a period.
    pub fn runs_in(&self, period: usize) -> u64 {
        self.cells[period * self.totals.len()].count()
    }

    /// The total of UFOs and the number of a campaign at that percentile of it.
    pub fn run_at_percentile(&self, percent: f64) -> Option<(i64, u64)> {
        let wanted = self.totals[Fixed::Ufos as usize].percentile(percent, 1.0) as i64;
        self.runs_by_ufos.iter().map(|(&ufos, &run)| (ufos, run)).min_by_key(|run| run.0.abs_diff(wanted))
    }
}

/// How and when campaigns ended, or would have.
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
