//! A sweep's pictures: a chart over one key, or a heat map over two.

use indexmap::IndexMap;

use super::{Digest, Row, shown};
use crate::commands::goals::series;
use crate::experiment::MIN_CHARTED_RUNS;
use crate::render::estimate::{Digits, clipped, subject};
use crate::render::page::{Axis, Bar, Body, Chart, HeatMap, Medium, Section, Series};
use crate::stats::Estimate;

const MOST_BARS: usize = 60;
/// Points from a file make a heat map only if they fill at least one cell in this many.
const SPARSEST_MAP: usize = 4;

/// A key that takes more than one value.
struct Dimension<'a> {
    key: &'a str,
    /// Its place among a row's values.
    place: usize,
    /// Each value as it is shown, with its number if it is one. Numbers are in rising order.
    values: IndexMap<String, Option<f64>>,
}

impl Dimension<'_> {
    fn position(&self, row: &Row) -> usize {
        self.values.get_index_of(&shown(&row.values[self.place])).unwrap_or(0)
    }

    fn numbers(&self) -> Option<Vec<f64>> {
        self.values.values().copied().collect()
    }
}

fn dimensions<'a>(digest: &'a Digest<'_>) -> Vec<Dimension<'a>> {
    let dimension = |(place, key): (usize, &'a String)| {
        let mut values: IndexMap<_, _> =
            digest.rows.iter().map(|row| (shown(&row.values[place]), row.values[place].as_f64())).collect();
        values.sort_by(|_, a, _, b| a.unwrap_or(0.0).total_cmp(&b.unwrap_or(0.0)));
        Dimension { key, place, values }
    };
    digest.sweep.points.keys.iter().enumerate().map(dimension).filter(|it| it.values.len() > 1).collect()
}

pub fn all(digest: &Digest<'_>, charted: usize) -> Vec<Section> {
    let dimensions = dimensions(digest);
    let picture = |axis: Axis, figure: &dyn Fn(&Row) -> Estimate| match dimensions.as_slice() {
        [only] => over_one(digest, only, axis, figure),
        [down, across] => over_two(digest, down, across, axis, figure),
        _ => None,
    };
    let mut sections = Vec::new();
    for (at, metric) in digest.sweep.followed.iter().enumerate().take(charted) {
        let body = picture(Axis::new(&metric.meaning), &|row| row.totals[at]);
        let mut title = subject(metric).replace('`', "");
        if !title.starts_with(&metric.name) {
            title[..1].make_ascii_uppercase();
        }
        sections.extend(body.map(|body| Section::new(title, body)));
    }
    let runs = digest.sweep.base.config().runs;
    let lost = picture(Axis::percent("campaigns lost"), &|row| {
        Estimate::share((row.lost * runs as f64).round() as u64, runs)
    });
    let is_notable = dimensions.len() == 2 && digest.rows.iter().any(|row| row.lost > 0.0);
    let medium = if is_notable { Medium::Both } else { Medium::Web };
    sections.extend(lost.map(|body| Section::new("Campaigns lost", body).only_on(medium)));
    sections.extend(curves(digest).filter(|_| runs >= MIN_CHARTED_RUNS));
    sections
}

fn over_one(
    digest: &Digest<'_>,
    only: &Dimension<'_>,
    y: Axis,
    figure: &dyn Fn(&Row) -> Estimate,
) -> Option<Body> {
    let mut figures = vec![figure(digest.rows.first()?); only.values.len()];
    digest.rows.iter().for_each(|row| figures[only.position(row)] = figure(row));
    if let Some(xs) = only.numbers() {
        let mut curve = series("mean", &figures);
        let ends = curve.bands.iter_mut().flat_map(|band| band.low.iter_mut().chain(&mut band.high));
        ends.filter(|_| y.percent).for_each(|share| *share = share.clamp(0.0, 1.0));
        return Some(Body::Chart(Chart {
            x: Axis::new(only.key),
            y,
            xs,
            series: vec![curve],
            ..Chart::default()
        }));
    }
    let bar = |(label, it): (&String, &Estimate)| {
        let digits = if y.percent { Digits::SHARE } else { Digits::of(it.mean, it.margin()) };
        let interval = Some(it.interval()).filter(|ends| ends[0].is_finite());
        Bar { label: clipped(label, 60), value: it.mean, interval, text: digits.value(it.mean) }
    };
    (figures.len() <= MOST_BARS).then(|| Body::Bars(only.values.keys().zip(&figures).map(bar).collect()))
}

fn over_two(
    digest: &Digest<'_>,
    down: &Dimension<'_>,
    across: &Dimension<'_>,
    value: Axis,
    figure: &dyn Fn(&Row) -> Estimate,
) -> Option<Body> {
    if down.values.len() * across.values.len() > SPARSEST_MAP * digest.len() {
        return None;
    }
    let mut values = vec![vec![f64::NAN; across.values.len()]; down.values.len()];
    digest.rows.iter().for_each(|row| values[down.position(row)][across.position(row)] = figure(row).mean);
    let [rows, columns] = [down, across].map(|it| it.values.keys().map(|label| clipped(label, 30)).collect());
    Some(Body::HeatMap(HeatMap {
        x: Axis::new(across.key),
        y: Axis::new(down.key),
        value,
        columns,
        rows,
        values,
    }))
}

fn curves(digest: &Digest<'_>) -> Option<Section> {
    let first = digest.curves.iter().map(|curve| curve.1).min()?;
    let end = digest.curves.iter().map(|(_, first, months)| first + months.len() as u32).max()?;
    let curve = |(row, from, months): &(usize, u32, Vec<Estimate>)| {
        let mean = |month: u32| {
            month.checked_sub(*from).and_then(|at| months.get(at as usize)).map_or(f64::NAN, |it| it.mean)
        };
        Series::new(clipped(&digest.place(&digest.rows[*row]), 70), (first..end).map(mean).collect())
    };
    let chart = Chart {
        x: Axis::new("month"),
        y: Axis::new("UFOs per 30 days"),
        xs: (first..end).map(f64::from).collect(),
        series: digest.curves.iter().map(curve).collect(),
        ..Chart::default()
    };
    Some(Section::new("UFOs a month, at some of the points", Body::Chart(chart)).only_on(Medium::Web))
}
