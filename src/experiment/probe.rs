//! Single figures taken from each campaign, for experiments that play many scenarios and need few.

use std::ops::Range;

use super::Runner;
use crate::campaign::{AtEnding, Outcome};
use crate::error::Result;
use crate::scenario::Scenario;
use crate::scenario::goal::{Quantity, Statistic, Subject, Verdict};
use crate::scenario::metric::{Kind, Metric};
use crate::scenario::rules::{MONTH_DAYS, Rules};
use crate::stats::{Distribution, Endings, NO_FIGURE, Periods, Record, Sampler};

/// Reads one whole number from a campaign that was played on to the horizon.
#[derive(Clone, Debug)]
pub struct Probe {
    source: Source,
    /// What it reads is the figure times this.
    pub scale: f64,
}

#[derive(Clone, Debug)]
enum Source {
    /// A metric's place in a row.
    Whole(usize),
    /// That place, and the rows to fold.
    Months(usize, Range<usize>, Fold),
    /// Whether the campaign ended so, on one of those days.
    Ended(Outcome, Range<u32>),
    /// Whether it was neither lost nor won by that day.
    Outlasted(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fold {
    Sum,
    Mean,
    Most,
    Last,
}

impl Probe {
    pub fn whole(metric: &Metric) -> Self {
        Self { source: Source::Whole(metric.index), scale: metric.scale }
    }

    /// One for each month that is played whole.
    pub fn monthly(rules: &Rules, metric: &Metric) -> impl Iterator<Item = Self> {
        let months = (rules.start.first_whole_month()..=rules.config.months).count();
        (0..months).map(|row| Self::folding(metric, row..row + 1, Fold::Last))
    }

    fn folding(metric: &Metric, rows: Range<usize>, fold: Fold) -> Self {
        // A mean is held as a sum, so that it keeps its fraction.
        let scale = metric.scale * if fold == Fold::Mean { rows.len() as f64 } else { 1.0 };
        Self { source: Source::Months(metric.index, rows, fold), scale }
    }

    /// The probes of a quantity: one for each month of `each`, and otherwise one in all.
    pub fn all(quantity: &Quantity, rules: &Rules) -> Result<Vec<Self>> {
        quantity.check_months(rules)?;
        let (first, last) = quantity.months_in(rules).into_inner();
        let (statistic, metric) = match &quantity.subject {
            Subject::Chance(verdict) => return Ok(vec![Self::chance(*verdict, quantity, last)]),
            Subject::Metric(statistic, name) => (*statistic, rules.metrics.find(name)?),
        };
        let row = |month: u32| (month - rules.start.first_whole_month()) as usize;
        let rows = row(first)..row(last) + 1;
        let fold = match (statistic, metric.kind) {
            (Statistic::Each, _) => {
                return Ok(rows.map(|row| Self::folding(metric, row..row + 1, Fold::Last)).collect());
            }
            (Statistic::Mean, _) => Fold::Mean,
            _ if quantity.months.is_none() => return Ok(vec![Self::whole(metric)]),
            (_, Kind::Count | Kind::Rate) => Fold::Sum,
            (_, Kind::Peak) => Fold::Most,
            (_, Kind::Mean) => Fold::Mean,
            (_, Kind::Level) => Fold::Last,
        };
        Ok(vec![Self::folding(metric, rows, fold)])
    }

    fn chance(verdict: Verdict, quantity: &Quantity, last_month: u32) -> Self {
        let first_day = match quantity.months.as_ref().map(|months| *months.start()) {
            Some(month @ 2..) => (month - 1) * MONTH_DAYS + 1,
            _ => 0,
        };
        let last_day = last_month * MONTH_DAYS;
        let source = match verdict {
            Verdict::Lost => Source::Ended(Outcome::Lost, first_day..last_day + 1),
            Verdict::Won => Source::Ended(Outcome::Won, first_day..last_day + 1),
            Verdict::Survived => Source::Outlasted(last_day),
        };
        Self { source, scale: 1.0 }
    }

    /// [`NO_FIGURE`] stands for a mean without cases.
    pub fn read(&self, record: &Record) -> i64 {
        let (outcome, day) = (record.ending.cause.outcome(), record.ending.day);
        match &self.source {
            Source::Whole(place) => record.totals[*place],
            Source::Ended(wanted, days) => (outcome == *wanted && days.contains(&day)).into(),
            Source::Outlasted(last_day) => (outcome == Outcome::Survived || day > *last_day).into(),
            Source::Months(place, rows, fold) => {
                let values = record.periods().skip(rows.start).take(rows.len()).map(|row| row[*place]);
                let mut values = values.filter(|&value| value != NO_FIGURE);
                let folded = match fold {
                    Fold::Sum => values.reduce(i64::saturating_add),
                    Fold::Most => values.max(),
                    Fold::Last => values.next_back(),
                    Fold::Mean => {
                        let (sum, count) =
                            values.fold((0, 0), |(sum, count), it| (sum + i128::from(it), count + 1));
                        (sum * rows.len() as i128).checked_div(count).and_then(|sum| sum.try_into().ok())
                    }
                };
                folded.unwrap_or(NO_FIGURE)
            }
        }
    }
}

/// What a list of probes read in many campaigns.
#[derive(Clone, Debug)]
pub struct Tally {
    /// By probe.
    pub figures: Vec<Distribution>,
    pub endings: Endings,
}

impl Tally {
    pub fn new(probes: usize) -> Self {
        Self { figures: vec![Distribution::default(); probes], endings: Endings::default() }
    }

    pub fn merge(&mut self, other: &Self) {
        self.figures.iter_mut().zip(&other.figures).for_each(|(ours, theirs)| ours.merge(theirs));
        self.endings.merge(&other.endings);
    }
}

impl Runner {
    /// Plays `runs` on to the horizon. It may be called from within [`Runner::map`].
    pub(crate) fn tally(&self, scenario: &Scenario, probes: &[Probe], runs: Range<u64>) -> Result<Tally> {
        let periods = Periods::months(scenario.rules());
        let tally = self.in_batches(
            runs,
            || (Sampler::new(scenario.rules(), &periods, AtEnding::PlayOn), Tally::new(probes.len())),
            |(sampler, tally), run| {
                let record = sampler.play(run);
                tally
                    .figures
                    .iter_mut()
                    .zip(probes)
                    .for_each(|(figure, probe)| figure.add(probe.read(record)));
                tally.endings.add(record.ending);
            },
            |ours, theirs| ours.1.merge(&theirs.1),
        )?;
        Ok(tally.1)
    }
}
