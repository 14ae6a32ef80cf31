//! A comparison's curves: the sides laid over each other, and their differences.

use std::ops::Range;

use crate::campaign::Outcome;
use crate::commands::goals::curve_names;
use crate::experiment::{Comparison, MIN_CHARTED_RUNS, Results, Variant};
use crate::render::estimate::clipped;
use crate::render::page::{Axis, Band, Body, Chart, Section, Series};
use crate::scenario::metric::Metric;
use crate::scenario::rules::MONTH_DAYS;

const LONGEST_NAME: usize = 44;

/// From the first month of any side to the last.
pub fn all_months(comparison: &Comparison) -> Range<u32> {
    let spans = comparison.sides().map(|side| side.1.periods.numbers());
    spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default()
}

fn chart(comparison: &Comparison, y: Axis, series: Vec<Series>) -> Chart {
    let xs = all_months(comparison).map(f64::from).collect();
    Chart { x: Axis::new("month"), y, xs, series, ..Chart::default() }
}

fn overlaid(comparison: &Comparison, y: Axis, value: impl Fn(&Results, u32) -> f64) -> Body {
    let series = comparison.sides().map(|(label, side)| {
        Series::new(
            clipped(label, LONGEST_NAME),
            all_months(comparison).map(|month| value(side, month)).collect(),
        )
    });
    Body::Chart(chart(comparison, y, series.collect()))
}

/// The overlaid means of a metric and the chart of its differences, if enough campaigns were played.
pub fn both(comparison: &Comparison, metric: &Metric) -> Vec<Section> {
    if comparison.runs() < MIN_CHARTED_RUNS {
        return Vec::new();
    }
    let (title, unit) = curve_names(metric);
    let means = overlaid(comparison, Axis::new(unit), |side, month| side.monthly_mean(month, metric));
    let changes = comparison.variants.iter().filter_map(|variant| changes(comparison, variant, metric));
    // The base is the line at zero, so that every side keeps its colour from the chart before.
    let zero = Series::new(
        clipped(comparison.base.scenario.name(), LONGEST_NAME),
        vec![0.0; all_months(comparison).len()],
    );
    let differences = chart(
        comparison,
        Axis::new(format!("change in {unit}")),
        [zero].into_iter().chain(changes).collect(),
    );
    vec![
        Section::new(&title, means),
        Section::new(format!("{title}: the difference"), Body::Chart(differences))
            .caption("Where the 95% interval takes in zero, the difference cannot be told from noise."),
    ]
}

fn changes(comparison: &Comparison, variant: &Variant, metric: &Metric) -> Option<Series> {
    let place = variant.find(&metric.name).ok()?;
    let at = |margins: f64| {
        let changes = all_months(comparison).map(|month| comparison.month_at(variant, month, place));
        changes.map(|it| it.map_or(f64::NAN, |it| it.change.mean + margins * it.change.margin())).collect()
    };
    let band = Band { name: "95% interval".into(), low: at(-1.0), high: at(1.0) };
    Some(Series { bands: vec![band], ..Series::new(clipped(&variant.label, LONGEST_NAME), at(0.0)) })
}

pub fn losses(comparison: &Comparison) -> Option<Section> {
    let lost_by = |side: &Results, month: u32| {
        let lost = (side.summary.endings)
            .count(|ending| ending.cause.outcome() == Outcome::Lost && ending.day <= month * MONTH_DAYS);
        side.periods.index_of(month).map_or(f64::NAN, |_| lost as f64 / side.runs() as f64)
    };
    (comparison.runs() >= MIN_CHARTED_RUNS)
        .then(|| Section::new("Campaigns lost", overlaid(comparison, Axis::percent("lost by then"), lost_by)))
}
