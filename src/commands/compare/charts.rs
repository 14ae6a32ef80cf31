//! A comparison's curves: the sides laid over each other, and their differences.

use std::ops::Range;

use crate::campaign::Outcome;
use crate::commands::goals::curve_names;
use crate::experiment::{Comparison, Difference, MIN_CHARTED_RUNS, Side, Variant};
use crate::render::estimate::clipped;
use crate::render::page::{Axis, Band, Body, Chart, Section, Series};
use crate::scenario::metric::Metric;
use crate::scenario::rules::MONTH_DAYS;
use crate::stats::When;

const LONGEST_NAME: usize = 44;

/// From the first month of any side to the last.
pub fn all_months(comparison: &Comparison) -> Range<u32> {
    let spans = comparison.sides().map(|side| side.periods.numbers());
    spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default()
}

/// Whether a chart of it would show more than noise. The same share may be lost sooner.
pub fn shows_a_change(comparison: &Comparison, metric: &Metric) -> bool {
    comparison.variants.iter().any(|variant| {
        let at = |name: &str, when| comparison.difference(variant, name, when);
        let mut months =
            variant.pairing.months.clone().filter_map(|month| at(&metric.name, When::Month(month)));
        let total = at(&metric.name, When::Horizon);
        let is_sooner = metric.is_share
            && total.is_some_and(|it| it.base > 0.1)
            && at("end_day", When::Horizon).is_some_and(|it| it.is_beyond_doubt());
        is_sooner || total.is_some_and(|it| it.is_clear()) || months.any(|it| it.is_beyond_doubt())
    })
}

/// A metric's means and their differences by month, or when an outcome came. Few campaigns get none.
pub fn of(comparison: &Comparison, metric: &Metric) -> Vec<Section> {
    let outcome = [Outcome::Lost, Outcome::Won].into_iter().find(|outcome| outcome.name() == metric.name);
    match outcome {
        _ if comparison.runs() < MIN_CHARTED_RUNS => Vec::new(),
        _ if metric.kind.is_monthly() => by_month(comparison, metric),
        _ => Vec::from_iter(outcome.map(|outcome| ended(comparison, outcome))),
    }
}

fn chart(comparison: &Comparison, y: Axis, series: impl Iterator<Item = Series>) -> Body {
    let xs = all_months(comparison).map(f64::from).collect();
    Body::Chart(Chart { x: Axis::new("month"), y, xs, series: series.collect(), ..Chart::default() })
}

fn curve(comparison: &Comparison, side: &Side, value: impl Fn(u32) -> f64) -> Series {
    Series::new(clipped(&side.label, LONGEST_NAME), all_months(comparison).map(value).collect())
}

fn by_month(comparison: &Comparison, metric: &Metric) -> Vec<Section> {
    let (title, unit) = curve_names(metric);
    let means = |side| curve(comparison, side, |month| side.mean(metric, When::Month(month)).mean);
    let changes = |variant: &Variant| {
        let at = |figure: fn(Difference) -> f64| {
            let difference = |month| comparison.difference(variant, &metric.name, When::Month(month));
            curve(comparison, &variant.side, |month| difference(month).map_or(f64::NAN, figure))
        };
        let [low, high] = [at(|it| it.change.interval()[0]).values, at(|it| it.change.interval()[1]).values];
        Series { bands: vec![Band { name: "95% interval".into(), low, high }], ..at(|it| it.change.mean) }
    };
    // The base is the line at zero, so that every side keeps its colour from the chart before.
    let zero = curve(comparison, &comparison.base, |_| 0.0);
    let changes = [zero].into_iter().chain(comparison.variants.iter().map(changes));
    vec![
        Section::new(&title, chart(comparison, Axis::new(unit), comparison.sides().map(means))),
        Section::new(
            format!("{title}: the difference"),
            chart(comparison, Axis::new(format!("change in {unit}")), changes),
        )
        .caption("Where the 95% interval takes in zero, the difference cannot be told from noise."),
    ]
}

fn ended(comparison: &Comparison, outcome: Outcome) -> Section {
    let shares = comparison.sides().map(|side| {
        let by = |month| side.means.endings.share_by(outcome, month * MONTH_DAYS);
        curve(comparison, side, |month| side.periods.index_of(month).map_or(f64::NAN, |_| by(month)))
    });
    let name = outcome.name();
    Section::new(
        format!("Campaigns {name}"),
        chart(comparison, Axis::percent(format!("{name} by then")), shares),
    )
}
