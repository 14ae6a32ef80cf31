//! A run as CSV and JSON.

use std::io::Write;

use serde_json::{Value, json};

use super::notable_campaigns;
use crate::campaign::Outcome;
use crate::commands::scenario::report::summary_about;
use crate::experiment::Results;
use crate::render::csv::Csv;
use crate::render::number::plain;
use crate::render::page::Page;
use crate::scenario::metric::{Fixed, Kind, Metric, Metrics};
use crate::stats::{Distribution, Record};

const FIGURES: [&str; 10] = ["mean", "se", "sd", "min", "p5", "p25", "p50", "p75", "p95", "max"];

fn figures(distribution: &Distribution, metric: &Metric) -> impl Iterator<Item = f64> {
    let estimate = distribution.estimate(metric.scale);
    let percentiles = [0.0, 5.0, 25.0, 50.0, 75.0, 95.0, 100.0]
        .map(|percent| distribution.percentile(percent, metric.scale));
    [estimate.mean, estimate.se, estimate.sd].into_iter().chain(percentiles)
}

/// The periods that any campaign lived through, by place and number.
fn reached(results: &Results) -> impl Iterator<Item = (usize, u32)> {
    (0..results.periods_reached_by(1)).zip(results.periods.numbers())
}

pub fn monthly_csv(results: &Results) -> String {
    let mut csv = Csv::new(["month", "metric", "runs"].into_iter().chain(FIGURES));
    for (period, month) in reached(results) {
        for metric in results.metrics().iter() {
            let cell = results.summary.cell(period, metric);
            let start = [month.to_string(), metric.name.clone(), cell.count().to_string()];
            csv.row(start.into_iter().chain(figures(cell, metric).map(plain)));
        }
    }
    csv.finish()
}

pub fn curves_csv(results: &Results) -> String {
    let metrics = results.metrics();
    let ranges =
        [Fixed::Ufos, Fixed::UfosRate].map(|metric| [(&metrics[metric], 5), (&metrics[metric], 95)]).concat();
    let start = [results.periods.bin.name(), "end_day", "campaigns"].map(String::from);
    let range_names = ranges.iter().map(|(metric, percent)| format!("{}_p{percent}", metric.name));
    let mut csv = Csv::new(
        start.into_iter().chain(metrics.iter().map(|metric| metric.name.clone())).chain(range_names),
    );
    for (period, number) in reached(results) {
        let start = [
            number.into(),
            results.periods.bounds[period + 1].into(),
            results.summary.runs_in(period) as f64,
        ];
        let means = metrics.iter().map(|metric| results.estimate(period, metric).mean);
        let ranges =
            ranges.iter().map(|&(metric, percent)| results.percentile(period, metric, percent.into()));
        csv.row(start.into_iter().chain(means).chain(ranges).map(plain));
    }
    csv.finish()
}

/// `runs.csv`, row by row. Its rows hold no user's text, so they are written without the CSV writer's checks.
pub struct RunsCsv(Vec<Metric>);

impl RunsCsv {
    pub fn new(metrics: &Metrics) -> Self {
        Self(
            metrics
                .iter()
                .filter(|metric| matches!(metric.kind, Kind::Count | Kind::Peak))
                .cloned()
                .collect(),
        )
    }

    pub fn header(&self) -> String {
        Csv::new(
            ["run", "outcome", "end_day"].into_iter().chain(self.0.iter().map(|metric| metric.name.as_str())),
        )
        .finish()
    }

    pub fn row(&self, run: u64, record: &Record, bytes: &mut Vec<u8>) {
        // Writing to memory cannot fail.
        let _ = write!(bytes, "{run},{},{}", record.ending.cause.outcome().name(), record.ending.day);
        for metric in &self.0 {
            let _ = match record.totals[metric.index] {
                whole if metric.scale == 1.0 || whole == 0 => write!(bytes, ",{whole}"),
                scaled => write!(bytes, ",{}", (scaled as f64 / metric.scale * 1e6).round() / 1e6),
            };
        }
        bytes.push(b'\n');
    }
}

pub fn summary(results: &Results, page: &Page) -> Value {
    let (metrics, endings) = (results.metrics(), &results.summary.endings);
    let total = |metric: &Metric| {
        let figures = FIGURES.into_iter().zip(figures(results.summary.total(metric), metric));
        (metric.name.clone(), figures.collect::<Value>())
    };
    let month = |(period, month): (usize, u32)| {
        let start = [("month", json!(month)), ("runs", json!(results.summary.runs_in(period)))];
        let means =
            metrics.iter().map(|metric| (metric.name.as_str(), json!(results.estimate(period, metric).mean)));
        start.into_iter().chain(means).collect::<Value>()
    };
    let outcome = |outcome: Outcome| {
        let is_it = |ending: crate::campaign::Ending| ending.cause.outcome() == outcome;
        (
            outcome.name(),
            json!({ "runs": endings.count(is_it), "share": endings.share(outcome), "mean_day": endings.mean_day(is_it) }),
        )
    };
    let mut summary = summary_about(&results.scenario, "run", page);
    summary["runs"] = results.runs().into();
    summary["outcomes"] = Outcome::ALL.into_iter().map(outcome).collect();
    summary["campaigns_to_read"] =
        notable_campaigns(results).into_iter().map(|it| (it.name.replace(' ', "_"), it.run)).collect();
    summary["totals"] = metrics.iter().map(total).collect();
    summary["monthly"] = reached(results).map(month).collect();
    summary
}
