//! A sweep's CSV files, which are written point by point.

use crate::experiment::{PointResult, Sweep};
use crate::render::csv::Csv;
use crate::render::number::plain;

use super::shown;

/// A value for each key, then the point's number.
fn start(point: &PointResult) -> impl Iterator<Item = String> {
    point.values.iter().map(shown).chain([(point.index + 1).to_string()])
}

fn header(sweep: &Sweep, others: impl IntoIterator<Item = String>) -> String {
    Csv::new(sweep.points.keys.iter().cloned().chain(["point".into()]).chain(others)).finish()
}

/// The totals come first, and then their standard errors.
pub fn totals_header(sweep: &Sweep) -> String {
    let errors = sweep.metrics.iter().map(|name| format!("{name}_se"));
    header(
        sweep,
        ["runs", "lost", "won"].map(String::from).into_iter().chain(sweep.metrics.clone()).chain(errors),
    )
}

pub fn totals_row(point: &PointResult) -> String {
    let means = point.totals.iter().map(|total| total.map_or(f64::NAN, |it| it.mean));
    let errors = point.totals.iter().map(|total| total.map_or(f64::NAN, |it| it.se));
    let figures = [point.runs as f64, point.lost, point.won].into_iter().chain(means).chain(errors);
    Csv::new(start(point).chain(figures.map(plain))).finish()
}

pub fn monthly_header(sweep: &Sweep) -> String {
    header(sweep, ["month", "metric", "runs", "mean", "se"].map(String::from))
}

pub fn monthly_rows(sweep: &Sweep, point: &PointResult) -> String {
    let start: Vec<String> = start(point).collect();
    let mut rows = sweep.followed.iter().zip(&point.months).flat_map(|(metric, months)| {
        (point.first_month..).zip(months).map(|(month, it)| {
            let own =
                [month.to_string(), metric.name.clone(), it.runs.to_string(), plain(it.mean), plain(it.se)];
            start.iter().cloned().chain(own)
        })
    });
    let Some(mut csv) = rows.next().map(Csv::new) else { return String::new() };
    rows.for_each(|row| csv.row(row));
    csv.finish()
}
