//! The means of many campaigns, for experiments that hold many scenarios and need no percentiles.

use super::{Endings, Estimate, Moments, NO_FIGURE, Periods, Record};
use crate::scenario::metric::{Metric, Metrics};

/// The part of a campaign that a figure is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    /// Until it is lost or won: what a player meets.
    Met,
    /// All that was played, which in an experiment is up to the horizon.
    Horizon,
    Month(u32),
}

#[derive(Clone, Debug)]
pub struct Means {
    pub endings: Endings,
    met: Vec<Moments>,
    totals: Vec<Moments>,
    first_month: u32,
    /// The places of the metrics that are followed month by month.
    followed: Vec<usize>,
    /// By month, and then as `followed`.
    cells: Vec<Moments>,
}

impl Means {
    /// Every metric over whole campaigns, and those that are `followed` in each month too.
    pub fn new<'m>(
        metrics: &Metrics,
        months: &Periods,
        followed: impl IntoIterator<Item = &'m Metric>,
    ) -> Self {
        let monthly = followed.into_iter().filter(|metric| metric.kind.is_monthly());
        let followed: Vec<usize> = monthly.map(|metric| metric.index).collect();
        let none = |count| vec![Moments::default(); count];
        Self {
            endings: Endings::default(),
            met: none(metrics.len()),
            totals: none(metrics.len()),
            first_month: months.first_number,
            cells: none(months.len() * followed.len()),
            followed,
        }
    }

    pub fn add(&mut self, record: &Record) {
        fn add_row(sums: &mut [Moments], values: impl Iterator<Item = i64>) {
            sums.iter_mut()
                .zip(values)
                .filter(|it| it.1 != NO_FIGURE)
                .for_each(|(sum, value)| sum.add(value));
        }
        self.endings.add(record.ending);
        add_row(&mut self.met, record.met().iter().copied());
        add_row(&mut self.totals, record.totals.iter().copied());
        for (sums, row) in self.cells.chunks_exact_mut(self.followed.len().max(1)).zip(record.periods()) {
            add_row(sums, self.followed.iter().map(|&place| row[place]));
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.endings.merge(&other.endings);
        Moments::merge_each(&mut self.met, &other.met);
        Moments::merge_each(&mut self.totals, &other.totals);
        Moments::merge_each(&mut self.cells, &other.cells);
    }

    /// It has no runs in a month that was not played, or for a metric that was not followed.
    pub fn of(&self, metric: &Metric, when: When) -> Estimate {
        let in_month = |month: u32| {
            let place = self.followed.iter().position(|&place| place == metric.index)?;
            self.cells.get(month.checked_sub(self.first_month)? as usize * self.followed.len() + place)
        };
        match when {
            When::Met => self.met[metric.index],
            When::Horizon => self.totals[metric.index],
            When::Month(month) => in_month(month).copied().unwrap_or_default(),
        }
        .of(metric)
    }
}
