//! What many campaigns add up to.

use std::collections::BTreeMap;

use super::{Distribution, NO_FIGURE, Record};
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
        self.note_campaign(run, record);
    }

    fn note_campaign(&mut self, run: u64, record: &Record) {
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

const BATCH: usize = 16;

/// Adds campaigns to a [`Summary`] a few at a time, which is about twice as fast as one by one.
pub struct Tally {
    summary: Summary,
    /// For each total and then each cell, its values in the campaigns that wait.
    waiting: Vec<[i64; BATCH]>,
    count: usize,
    /// How many of those any of the campaigns lived to fill.
    filled: usize,
}

impl Tally {
    pub fn new(periods: usize, metrics: usize) -> Self {
        let waiting = vec![[NO_FIGURE; BATCH]; (periods + 1) * metrics];
        Self { summary: Summary::new(periods, metrics), waiting, count: 0, filled: 0 }
    }

    pub fn add(&mut self, run: u64, record: &Record) {
        let (totals, cells) = self.waiting.split_at_mut(record.totals.len());
        let at = self.count % BATCH;
        totals.iter_mut().zip(&record.totals).for_each(|(values, &value)| values[at] = value);
        cells.iter_mut().zip(record.cells()).for_each(|(values, &value)| values[at] = value);
        cells[record.cells().len()..].iter_mut().for_each(|values| values[at] = NO_FIGURE);
        self.summary.note_campaign(run, record);
        (self.count, self.filled) = (self.count + 1, self.filled.max(record.cells().len()));
        if self.count == BATCH {
            self.flush(BATCH);
        }
    }

    #[inline(always)]
    fn flush(&mut self, count: usize) {
        let (totals, cells) = self.waiting.split_at(self.summary.totals.len());
        for (distributions, waiting) in
            [(&mut self.summary.totals, totals), (&mut self.summary.cells, &cells[..self.filled])]
        {
            distributions
                .iter_mut()
                .zip(waiting)
                .for_each(|(distribution, values)| distribution.add_all(&values[..count]));
        }
        (self.count, self.filled) = (0, 0);
    }

    pub fn into_summary(mut self) -> Summary {
        if self.count > 0 {
            self.flush(self.count);
        }
        self.summary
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scenario;
    use crate::campaign::AtEnding;
    use crate::stats::{Periods, Sampler};

    #[test]
    fn adding_in_batches_gives_what_adding_one_by_one_does() {
        let scenario = Scenario::preset("ufoai-2.5", &["player=novice"]);
        let (metrics, periods) = (&scenario.rules().metrics, Periods::months(scenario.rules()));
        let mut sampler = Sampler::new(scenario.rules(), &periods, AtEnding::Stop);
        let (mut plain, mut tally) =
            (Summary::new(periods.len(), metrics.len()), Tally::new(periods.len(), metrics.len()));
        for run in 0..101 {
            let record = sampler.play(run);
            plain.add(run, record);
            tally.add(run, record);
        }
        let batched = tally.into_summary();
        assert!(plain.runs_in(12) < plain.runs_in(0), "some campaigns must end early");
        for (a, b) in plain.cells.iter().chain(&plain.totals).zip(batched.cells.iter().chain(&batched.totals))
        {
            assert!(a.moments() == b.moments() && a.counts().eq(b.counts()));
        }
    }
}
