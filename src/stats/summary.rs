//! What many campaigns add up to.

use std::collections::BTreeMap;

use super::distribution::BATCH;
use super::{Distribution, Endings, NO_FIGURE, Record};
use crate::campaign::Outcome;
use crate::scenario::metric::{Fixed, Metric, Metrics};

/// The distribution of every metric, in every period and over whole campaigns.
#[derive(Clone, Debug)]
pub struct Summary {
    cells: Vec<Distribution>,
    row_len: usize,
    totals: Vec<Distribution>,
    pub endings: Endings,
    /// For each total of UFOs, the first campaign that had it.
    runs_by_ufos: BTreeMap<i64, u64>,
    /// Its day and number.
    pub earliest_loss: Option<(u32, u64)>,
}

impl Summary {
    pub fn new(periods: usize, metrics: &Metrics) -> Self {
        Self {
            cells: vec![Distribution::default(); periods * metrics.row_len()],
            row_len: metrics.row_len(),
            totals: vec![Distribution::default(); metrics.len()],
            endings: Endings::default(),
            runs_by_ufos: BTreeMap::new(),
            earliest_loss: None,
        }
    }

    /// The plain twin of [`Tally`].
    #[cfg(test)]
    pub fn add(&mut self, run: u64, record: &Record) {
        self.cells.iter_mut().zip(&record.rows).for_each(|(cell, &value)| cell.add(value));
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

    /// `period` is a place among the periods, from 0, and `metric` a monthly one.
    pub fn cell(&self, period: usize, metric: &Metric) -> &Distribution {
        &self.cells[period * self.row_len + metric.index]
    }

    pub fn total(&self, metric: &Metric) -> &Distribution {
        &self.totals[metric.index]
    }

    /// The campaigns that lived through a period.
    pub fn runs_in(&self, period: usize) -> u64 {
        self.cells[period * self.row_len].count()
    }

    /// The total of UFOs and the number of a campaign at that percentile of it.
    pub fn run_at_percentile(&self, percent: f64) -> Option<(i64, u64)> {
        let wanted = self.totals[Fixed::Ufos as usize].percentile(percent, 1.0) as i64;
        self.runs_by_ufos.iter().map(|(&ufos, &run)| (ufos, run)).min_by_key(|run| run.0.abs_diff(wanted))
    }
}

/// The figures that fill a line of the cache.
const LINE: usize = 8;

/// The figures of the campaigns that wait to be added: for each line of a record, that line of each campaign.
struct Waiting(Vec<[[i64; LINE]; BATCH]>);

impl Waiting {
    fn new(figures: usize) -> Self {
        Self(vec![[[NO_FIGURE; LINE]; BATCH]; figures.div_ceil(LINE)])
    }

    fn put(&mut self, campaign: usize, figures: &[i64]) {
        let ((lines, rest), at) = (figures.as_chunks(), campaign % BATCH);
        let (lived, unlived) = self.0.split_at_mut(lines.len());
        lived.iter_mut().zip(lines).for_each(|(batch, line)| batch[at] = *line);
        unlived.iter_mut().for_each(|batch| batch[at] = [NO_FIGURE; LINE]);
        if let Some(batch) = unlived.first_mut() {
            batch[at][..rest.len()].copy_from_slice(rest);
        }
    }

    #[inline(never)]
    fn add_to(&self, distributions: &mut [Distribution]) {
        for (batch, distributions) in self.0.iter().zip(distributions.chunks_mut(LINE)) {
            let any_bits =
                batch.iter().fold([0; LINE], |any, line| std::array::from_fn(|at| any[at] | line[at]));
            for (figure, distribution) in (0..LINE).zip(distributions) {
                distribution.add_batch(|campaign| batch[campaign][figure], any_bits[figure]);
            }
        }
    }
}

/// Adds campaigns to a [`Summary`] a batch at a time, which is faster than one by one.
pub struct Tally {
    summary: Summary,
    totals: Waiting,
    cells: Waiting,
    count: usize,
    /// The cells that any of the waiting campaigns lived to fill.
    filled: usize,
}

impl Tally {
    pub fn new(periods: usize, metrics: &Metrics) -> Self {
        let (totals, cells) = (Waiting::new(metrics.len()), Waiting::new(periods * metrics.row_len()));
        Self { summary: Summary::new(periods, metrics), totals, cells, count: 0, filled: 0 }
    }

    pub fn add(&mut self, run: u64, record: &Record) {
        self.summary.note_campaign(run, record);
        self.put(&record.totals, &record.rows);
    }

    fn put(&mut self, totals: &[i64], cells: &[i64]) {
        self.totals.put(self.count, totals);
        self.cells.put(self.count, cells);
        (self.count, self.filled) = (self.count + 1, self.filled.max(cells.len()));
        if self.count == BATCH {
            self.totals.add_to(&mut self.summary.totals);
            self.cells.add_to(&mut self.summary.cells[..self.filled]);
            (self.count, self.filled) = (0, 0);
        }
    }

    pub fn into_summary(mut self) -> Summary {
        while self.count > 0 {
            self.put(&[], &[]);
        }
        self.summary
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
            (Summary::new(periods.len(), metrics), Tally::new(periods.len(), metrics));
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
