//! What a campaign feels like: its variety, its news and its danger.

use crate::experiment::Results;
use crate::render::estimate::table;
use crate::render::number::{fixed, percent};
use crate::render::page::{Body, Cell, Section};
use crate::scenario::metric::{Fate, Fixed, Metric};

/// The median, and the range of nine campaigns in ten.
fn spread(results: &Results, metric: &Metric) -> [String; 2] {
    let decimals = if metric.scale == 1.0 { 0 } else { 2 };
    let [low, median, high] = [5.0, 50.0, 95.0]
        .map(|percent| fixed(results.summary.total(metric).percentile(percent, metric.scale), decimals));
    [median, format!("{low} to {high}")]
}

pub fn measures(results: &Results) -> Section {
    let metrics = results.metrics();
    let monthly = [
        Fixed::UfoVariety,
        Fixed::MissionVariety,
        Fixed::TypeRepeats,
        Fixed::LongestQuietDays,
        Fixed::LongestStaleDays,
        Fixed::PeakDanger,
    ];
    let row = |metric: &Metric| {
        let [median, range] = spread(results, metric);
        [metric.name.clone(), median, range, metric.meaning.clone()].map(Cell::from).into()
    };
    let rows = monthly.map(|it| &metrics[it]).into_iter().chain([&metrics[Fate::DecidedDay]]).map(row);
    Section::new(
        "What a campaign feels like",
        Body::Table(table(["metric", "#median", "#5-95%", "meaning"], rows.collect())),
    )
}

pub fn first_days(results: &Results) -> Section {
    let metrics = results.metrics();
    let types = results.scenario.config().ufos.keys().zip(metrics.family(&metrics.first_day_by_type));
    let row = |(id, metric): (&String, &Metric)| {
        let share = results.summary.total(metric).count() as f64 / results.runs() as f64;
        let [median, range] = if share > 0.0 { spread(results, metric) } else { Default::default() };
        [id.clone(), percent(share, 1), median, range].map(Cell::from).into()
    };
    let titles = ["type", "#flies in", "#median day", "#5-95%"];
    Section::new("When each UFO type first flies", Body::Table(table(titles, types.map(row).collect())))
        .caption("The days are of the campaigns in which it flies before the end.")
}
