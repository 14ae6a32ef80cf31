//! A run as CSV and JSON.

use std::io::Write;

use indexmap::IndexMap;
use serde::Serialize;

use super::notable::notable_campaigns;
use crate::campaign::Outcome;
use crate::commands::lineup::{Lineup, Seat};
use crate::experiment::Results;
use crate::render::csv::Csv;
use crate::render::number::plain;
use crate::scenario::metric::{Kind, Metric, NO_FIGURE};
use crate::stats::{Distribution, Estimate, Record};

const PERCENTILES: [(&str, f64); 7] =
    [("min", 0.0), ("p5", 5.0), ("p25", 25.0), ("p50", 50.0), ("p75", 75.0), ("p95", 95.0), ("max", 100.0)];

fn percentiles(distribution: &Distribution, metric: &Metric) -> [(&'static str, f64); 7] {
    PERCENTILES.map(|(name, percent)| (name, distribution.percentile(percent, metric.scale)))
}

/// The periods that any campaign lived through, by place and number.
fn reached(results: &Results) -> impl Iterator<Item = (usize, u32)> {
    (0..results.periods_reached_by(1)).zip(results.periods.numbers())
}

pub fn monthly_csv(results: &Results) -> String {
    monthly_rows(results, &[], &[], true)
}

/// `titles` and `cells` are those of the case.
pub fn monthly_rows(results: &Results, titles: &[String], cells: &[String], has_header: bool) -> String {
    let own = ["month", "metric", "runs", "mean", "se", "sd"].into_iter().chain(PERCENTILES.map(|it| it.0));
    let header = has_header.then(|| titles.iter().cloned().chain(own.map(String::from)).collect());
    let rows = reached(results).flat_map(|(period, month)| {
        results.metrics().monthly().map(move |metric| {
            let (cell, it) = (results.summary.cell(period, metric), results.estimate(period, metric));
            let figures = [it.runs as f64, it.mean, it.se, it.sd]
                .into_iter()
                .chain(percentiles(cell, metric).map(|it| it.1));
            Vec::from_iter(
                cells
                    .iter()
                    .cloned()
                    .chain([month.to_string(), metric.name.clone()])
                    .chain(figures.map(plain)),
            )
        })
    });
    Csv::lines(header.into_iter().chain(rows))
}

/// The rows of the case at that place in the lineup. The first has the header.
pub fn curves_rows(results: &Results, lineup: &Lineup, place: usize) -> String {
    let names = || lineup.metrics.values().filter(|it| it.kind.is_monthly()).map(|it| it.name.as_str());
    let ranges = [("ufos", 5), ("ufos", 95), ("ufos_rate", 5), ("ufos_rate", 95)];
    let titles =
        [results.periods.bin.name(), "end_day", "campaigns"].into_iter().chain(names()).map(String::from);
    let titles =
        titles.chain(ranges.map(|(name, percent)| format!("{name}_p{percent}"))).chain(["days".into()]);
    let header = (place == 0).then(|| lineup.titles().into_iter().chain(titles).collect());
    let metrics = Vec::from_iter(names().map(|name| results.metrics().get(name)));
    let rows = reached(results).map(|(period, number)| {
        let [open, close] = [period, period + 1].map(|bound| f64::from(results.periods.bounds[bound]));
        let start = [number.into(), close, results.summary.runs_in(period) as f64];
        let means =
            metrics.iter().map(|metric| metric.map_or(f64::NAN, |it| results.estimate(period, it).mean));
        let ranges = ranges.map(|(name, percent)| {
            results.metrics().get(name).map_or(f64::NAN, |it| results.percentile(period, it, percent.into()))
        });
        let figures = start.into_iter().chain(means).chain(ranges).chain([close - open]);
        Vec::from_iter(lineup.cells(place).into_iter().chain(figures.map(plain)))
    });
    Csv::lines(header.into_iter().chain(rows))
}

/// `runs.csv`, row by row. Its figures hold no user's text, so they are written without the CSV writer's checks.
pub struct RunsCsv {
    header: String,
    /// The cells of the case, each with its comma.
    start: String,
    /// A case may lack one that another has.
    columns: Vec<Option<Metric>>,
}

impl RunsCsv {
    pub fn new(results: &Results, lineup: &Lineup, place: usize) -> Self {
        let is_listed = |it: &&Metric| {
            matches!(it.kind, Kind::Count | Kind::Peak | Kind::FirstDay)
                || it.name.ends_with("_variety")
                || it.name == "decided_day"
        };
        let names = lineup.metrics.values().filter(is_listed).map(|metric| metric.name.clone());
        let titles = lineup.titles().into_iter().chain(["run", "outcome", "end_day"].map(String::from));
        Self {
            header: Csv::lines([titles.chain(names.clone())]),
            start: Csv::lines(Some(lineup.cells(place)).filter(|cells| !cells.is_empty())).replace('\n', ","),
            columns: names.map(|name| results.metrics().get(&name).cloned()).collect(),
        }
    }

    pub fn header(&self) -> &str {
        &self.header
    }

    pub fn row(&self, run: u64, record: &Record, bytes: &mut Vec<u8>) {
        // Writing to memory cannot fail.
        let _ = write!(
            bytes,
            "{}{run},{},{}",
            self.start,
            record.ending.cause.outcome().name(),
            record.ending.day
        );
        for column in &self.columns {
            let _ = match column.as_ref().map(|metric| (record.totals[metric.index], metric.scale)) {
                None | Some((NO_FIGURE, _)) => write!(bytes, ","),
                Some((whole, scale)) if scale == 1.0 || whole == 0 => write!(bytes, ",{whole}"),
                Some((scaled, scale)) => write!(bytes, ",{}", (scaled as f64 / scale * 1e6).round() / 1e6),
            };
        }
        bytes.push(b'\n');
    }
}

/// One case's part of the JSON.
#[derive(Serialize)]
pub struct Figures {
    #[serde(flatten)]
    case: Option<Case>,
    outcomes: IndexMap<&'static str, Ended>,
    campaigns_to_read: IndexMap<String, u64>,
    totals: IndexMap<String, Total>,
    monthly: Vec<Month>,
}

#[derive(Serialize)]
struct Case {
    player: String,
    difficulty: String,
    runs: u64,
}

#[derive(Serialize)]
struct Ended {
    runs: u64,
    share: f64,
    low: f64,
    high: f64,
    mean_day: f64,
}

#[derive(Serialize)]
struct Total {
    #[serde(flatten)]
    mean: Estimate,
    #[serde(flatten)]
    percentiles: IndexMap<&'static str, f64>,
}

#[derive(Serialize)]
struct Month {
    month: u32,
    runs: u64,
    #[serde(flatten)]
    means: IndexMap<String, f64>,
}

impl Figures {
    /// `seat` names one case among several.
    pub fn new(results: &Results, seat: Option<&Seat>) -> Self {
        let (metrics, summary) = (results.metrics(), &results.summary);
        let total = |metric: &Metric| {
            let percentiles = percentiles(summary.total(metric), metric).into();
            (metric.name.clone(), Total { mean: results.total_of(metric), percentiles })
        };
        let month = |(period, month)| {
            let means =
                metrics.monthly().map(|metric| (metric.name.clone(), results.estimate(period, metric).mean));
            Month { month, runs: summary.runs_in(period), means: means.collect() }
        };
        let ended = |outcome: Outcome| {
            let (is_it, chance) = (
                |it: crate::campaign::Ending| it.cause.outcome() == outcome,
                summary.endings.chance(outcome),
            );
            let ([low, high], mean_day) = (chance.interval(), summary.endings.mean_day(is_it));
            (
                outcome.name(),
                Ended { runs: summary.endings.count(is_it), share: chance.mean, low, high, mean_day },
            )
        };
        Self {
            case: seat.map(|it| Case {
                player: it.player.clone(),
                difficulty: it.level.clone(),
                runs: results.runs(),
            }),
            outcomes: Outcome::ALL.into_iter().map(ended).collect(),
            campaigns_to_read: notable_campaigns(results)
                .into_iter()
                .map(|it| (it.name.replace(' ', "_"), it.run))
                .collect(),
            totals: metrics.iter().map(total).collect(),
            monthly: reached(results).map(month).collect(),
        }
    }
}
