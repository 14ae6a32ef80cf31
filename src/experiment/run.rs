//! Playing one scenario many times.

use std::ops::Range;

use super::Runner;
use crate::campaign::{AtEnding, Outcome};
use crate::error::{Error, Result};
use crate::scenario::Scenario;
use crate::scenario::metric::{Metric, Metrics};
use crate::scenario::rules::MAX_CELLS;
use crate::stats::{Bin, Estimate, Periods, Record, Sampler, Summary, Tally};

/// A month that rests on fewer campaigns is too noisy to chart.
pub const MIN_CHARTED_RUNS: u64 = 30;
/// About what a worker holds for one metric in one period.
const CELL_BYTES: usize = 500;

/// What happened in many campaigns of one scenario.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Results {
    pub(crate) scenario: Scenario,
    pub(crate) periods: Periods,
    pub(crate) summary: Summary,
    at_ending: AtEnding,
}

/// Takes a row for each campaign, in order.
pub struct RowSink<'a> {
    /// Runs on the thread that played the campaign.
    pub format: &'a (dyn Fn(u64, &Record, &mut Vec<u8>) + Sync),
    pub write: &'a mut dyn FnMut(&[u8]) -> Result<()>,
}

impl Runner {
    /// Plays the scenario's `runs` campaigns, each until it is lost, won or reaches the horizon.
    ///
    /// ```
    /// # use ufosim::{Runner, Scenario};
    /// let scenario = Scenario::load("ufoai-2.5")?.with("months", 2)?.with("runs", 20)?;
    /// let results = Runner::new()?.run(&scenario)?;
    /// let (whole, first_month) = (results.total("ufos")?, results.month(1, "ufos")?);
    /// let [low, high] = whole.interval();
    /// assert!(low < whole.mean && whole.mean < high && first_month.mean < whole.mean);
    /// # Ok::<(), ufosim::Error>(())
    /// ```
    pub fn run(&self, scenario: &Scenario) -> Result<Results> {
        let mut results = Results::empty(scenario, Bin::Month, AtEnding::Stop)?;
        self.extend(&mut results, scenario.config().runs, None)?;
        Ok(results)
    }

    /// Plays further campaigns until `results` holds `runs`. If it is interrupted, it adds none.
    pub(crate) fn extend(
        &self,
        results: &mut Results,
        runs: u64,
        mut rows: Option<RowSink<'_>>,
    ) -> Result<()> {
        let (rules, periods) = (results.scenario.rules(), &results.periods);
        let format = rows.as_ref().map(|rows| rows.format);
        let more: Range<u64> = results.runs()..runs;
        let workers = self.holding(CELL_BYTES * periods.len() * rules.metrics.len()).gather_in_order(
            more,
            || (Sampler::new(rules, periods, results.at_ending), Tally::new(periods.len(), &rules.metrics)),
            |(sampler, tally), run, bytes| {
                let record = sampler.play(run);
                tally.add(run, record);
                format.into_iter().for_each(|format| format(run, record, bytes));
            },
            |bytes| rows.as_mut().map_or(Ok(()), |rows| (rows.write)(bytes)),
        )?;
        for summary in workers.into_iter().map(|(_, tally)| tally.into_summary()) {
            if results.summary.runs() == 0 {
                results.summary = summary
            } else {
                results.summary.merge(&summary)
            }
        }
        Ok(())
    }
}

impl Results {
    /// No campaigns yet.
    pub(crate) fn empty(scenario: &Scenario, bin: Bin, at_ending: AtEnding) -> Result<Self> {
        let (periods, metrics) = (Periods::new(scenario.rules(), bin), scenario.rules().metrics.len());
        if periods.len() * metrics > MAX_CELLS {
            let (count, unit) = (periods.len(), bin.name());
            return Err(Error::input(format!(
                "{count} {unit}s of {metrics} metrics are past the limit of {MAX_CELLS} figures"
            ))
            .help("use a longer --bin, or fewer --months"));
        }
        Ok(Self {
            scenario: scenario.clone(),
            summary: Summary::new(periods.len(), &scenario.rules().metrics),
            periods,
            at_ending,
        })
    }

    /// The number of campaigns.
    pub fn runs(&self) -> u64 {
        self.summary.runs()
    }

    /// A metric over whole campaigns: the total of a count such as `ufos`, the last value of a level,
    /// or an outcome such as `lost` or `end_day`.
    pub fn total(&self, metric: &str) -> Result<Estimate> {
        self.metrics().find(metric).map(|metric| self.total_of(metric))
    }

    /// A metric in one month, from 1, over the campaigns that lived through it.
    pub fn month(&self, month: u32, metric: &str) -> Result<Estimate> {
        let months = self.periods.numbers();
        let period = self.periods.index_of(month).ok_or_else(|| {
            Error::input(format!("there is no month {month}")).help(format!(
                "use one from {} to {}",
                months.start,
                months.end - 1
            ))
        })?;
        match self.metrics().find(metric)? {
            metric if metric.kind.is_monthly() => Ok(self.estimate(period, metric)),
            _ => {
                Err(Error::input(format!("`{metric}` has one figure for a whole campaign"))
                    .help("use `total`"))
            }
        }
    }

    /// The share of campaigns that were lost.
    pub fn share_lost(&self) -> f64 {
        self.summary.endings.share(Outcome::Lost)
    }

    pub(crate) fn metrics(&self) -> &Metrics {
        &self.scenario.rules().metrics
    }

    /// How many periods, from the first, at least `runs` campaigns lived through.
    pub(crate) fn periods_reached_by(&self, runs: u64) -> usize {
        (0..self.periods.len()).take_while(|&period| self.summary.runs_in(period) >= runs).count()
    }

    /// The periods with enough campaigns to chart. A sketch, of the first few of its runs, makes do with fewer.
    pub(crate) fn charted_periods(&self) -> usize {
        let is_a_sketch = self.runs() < self.scenario.config().runs;
        let least = if is_a_sketch { (self.runs() / 4).clamp(1, MIN_CHARTED_RUNS) } else { MIN_CHARTED_RUNS };
        self.periods_reached_by(least)
    }

    pub(crate) fn total_of(&self, metric: &Metric) -> Estimate {
        self.summary.total(metric).moments().of(metric)
    }

    /// `period` is a place among the periods, from 0.
    pub(crate) fn estimate(&self, period: usize, metric: &Metric) -> Estimate {
        self.summary.cell(period, metric).estimate(metric.scale)
    }

    pub(crate) fn percentile(&self, period: usize, metric: &Metric, percent: f64) -> f64 {
        self.summary.cell(period, metric).percentile(percent, metric.scale)
    }
}
