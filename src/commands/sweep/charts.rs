//! A sweep's pictures: a chart over one key, or a heat map over two.

use indexmap::IndexMap;

use super::digest::{Digest, Row, shown};
use crate::commands::goals::series;
use crate::commands::lineup::Lineup;
use crate::experiment::MIN_CHARTED_RUNS;
use crate::render::estimate::{Digits, capitalised, clipped, subject};
use crate::render::page::{Axis, Bar, Body, Chart, HeatMap, Medium, Section, Series};
use crate::scenario::metric::Metric;
use crate::stats::{Estimate, Moments};

const MOST_BARS: usize = 60;
const MOST_LINES: usize = 8;
/// Points from a file make a heat map only if they fill at least one cell in this many.
const SPARSEST_MAP: usize = 4;

/// The cases, or a key, if there is more than one value.
struct Dimension<'a> {
    key: &'a str,
    label: Box<dyn Fn(&Row) -> String + 'a>,
    /// Each value as it is shown, with its number if it is one. Numbers are in rising order.
    values: IndexMap<String, Option<f64>>,
}

impl Dimension<'_> {
    fn position(&self, row: &Row) -> usize {
        self.values.get_index_of(&(self.label)(row)).unwrap_or(0)
    }

    fn numbers(&self) -> Option<Vec<f64>> {
        self.values.values().copied().collect()
    }
}

fn dimensions<'a>(digest: &Digest, keys: &'a [String], lineup: &'a Lineup) -> Vec<Dimension<'a>> {
    let of_key = |(place, key): (usize, &'a String)| {
        let values = digest.rows.iter().map(|row| (shown(&row.values[place]), row.values[place].as_f64()));
        let mut values = IndexMap::<_, _>::from_iter(values);
        values.sort_by(|_, a, _, b| a.unwrap_or(0.0).total_cmp(&b.unwrap_or(0.0)));
        Dimension { key, label: Box::new(move |row| shown(&row.values[place])), values }
    };
    let values = (0..lineup.len()).map(|case| (lineup.name(case), None)).collect();
    let cases = Dimension { key: "case", label: Box::new(|row| lineup.name(row.case)), values };
    [cases].into_iter().chain(keys.iter().enumerate().map(of_key)).filter(|it| it.values.len() > 1).collect()
}

pub fn all(digest: &Digest, keys: &[String], lineup: &Lineup, leading: usize) -> Vec<Section> {
    let (dimensions, mut sections) = (dimensions(digest, keys, lineup), Vec::new());
    for (at, metric) in digest.charted.iter().enumerate() {
        let medium = if at < leading || dimensions.len() == 2 { Medium::Both } else { Medium::Web };
        for when in digest.spans(metric) {
            let figure = |row: &Row| row.figure(at, when);
            let is_flat = digest.rows.iter().all(|row| figure(row).mean == figure(&digest.rows[0]).mean);
            let body = picture(digest, &dimensions, metric, &figure).filter(|_| !is_flat);
            let title = capitalised(&subject(metric, when)).replace('`', "");
            sections.extend(body.map(|body| Section::new(title, body).only_on(medium)));
        }
    }
    sections.extend(curves(digest, keys, lineup).filter(|_| lineup.first.config().runs >= MIN_CHARTED_RUNS));
    sections
}

fn picture(
    digest: &Digest,
    dimensions: &[Dimension<'_>],
    metric: &Metric,
    figure: &dyn Fn(&Row) -> Estimate,
) -> Option<Body> {
    let (down, across) = match dimensions {
        [across] => (None, across),
        [down, across] => (Some(down), across),
        _ => return None,
    };
    let labels =
        down.map_or(vec!["mean".into()], |down| down.values.keys().map(|it| clipped(it, 30)).collect());
    if labels.len() * across.values.len() > SPARSEST_MAP * digest.rows.len() {
        return None;
    }
    let mut figures = vec![vec![Moments::default().estimate(1.0); across.values.len()]; labels.len()];
    for row in &digest.rows {
        figures[down.map_or(0, |down| down.position(row))][across.position(row)] = figure(row);
    }
    let (x, value) =
        (Axis::new(across.key), Axis { label: metric.meaning.clone(), percent: metric.is_share });
    let is_lines = down.is_none_or(|down| down.key == "case" && labels.len() <= MOST_LINES);
    if let Some(xs) = across.numbers().filter(|_| is_lines) {
        let series = labels.iter().zip(&figures).map(|(name, figures)| series(name, figures)).collect();
        return Some(Body::Chart(Chart { x, y: value, xs, series, ..Chart::default() }));
    }
    let Some(down) = down else {
        let bar = |(label, it): (&String, &Estimate)| {
            let text = Digits::for_metric(metric, it.mean, it.margin()).value(it.mean);
            let interval = Some(it.interval()).filter(|ends| ends[0].is_finite());
            Bar { label: clipped(label, 60), value: it.mean, interval, text }
        };
        let bars = across.values.keys().zip(&figures[0]).map(bar);
        return (across.values.len() <= MOST_BARS).then(|| Body::Bars(bars.collect()));
    };
    let columns = across.values.keys().map(|label| clipped(label, 30)).collect();
    let values = figures.iter().map(|row| row.iter().map(|it| it.mean).collect()).collect();
    Some(Body::HeatMap(HeatMap { x, y: Axis::new(down.key), value, columns, rows: labels, values }))
}

fn curves(digest: &Digest, keys: &[String], lineup: &Lineup) -> Option<Section> {
    let first = digest.curves.iter().map(|curve| curve.1).min()?;
    let end = digest.curves.iter().map(|(_, first, months)| first + months.len() as u32).max()?;
    let curve = |(row, from, rates): &(usize, u32, Vec<f64>)| {
        let rate = |month: u32| {
            month.checked_sub(*from).and_then(|at| rates.get(at as usize)).map_or(f64::NAN, |it| *it)
        };
        let row = &digest.rows[*row];
        Series::new(
            clipped(&lineup.with_case(row.case, row.place(keys)), 70),
            (first..end).map(rate).collect(),
        )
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
