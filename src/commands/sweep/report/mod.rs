//! The result of `sweep`.

mod charts;
pub mod files;

use serde_json::{Value, json};

use crate::commands::scenario::report::{page_about, summary_about};
use crate::experiment::{PointResult, Sweep};
use crate::render::estimate::{Digits, PLAYED_ON, clipped, subject, table};
use crate::render::number::{count, counted, listed, percent};
use crate::render::page::{Body, Cell, Medium, Page, Section};
use crate::scenario::metric::{Fixed, Kind};
use crate::scenario::write;
use crate::stats::Estimate;

const MOST_TERMINAL_ROWS: usize = 25;
const MOST_WEB_ROWS: usize = 500;
/// The summary lists this many points, and sweep.csv all.
const MOST_LISTED: usize = 10_000;
const MOST_CURVES: usize = 6;

/// The little that the page needs of each point.
pub struct Digest<'a> {
    sweep: &'a Sweep,
    rows: Vec<Row>,
    /// The UFO rate at a few points, spread over the sweep: the row, its first month and the months.
    curves: Vec<(usize, u32, Vec<Estimate>)>,
}

struct Row {
    values: Vec<Value>,
    /// By the sweep's `followed`.
    totals: Vec<Estimate>,
    lost: f64,
}

impl<'a> Digest<'a> {
    pub fn new(sweep: &'a Sweep) -> Self {
        Self { sweep, rows: Vec::new(), curves: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn add(&mut self, mut point: PointResult) {
        let (sweep, last) = (self.sweep, self.sweep.points.len() - 1);
        let rate = sweep.followed.iter().position(|metric| metric.index == Fixed::UfosRate as usize);
        if let Some(rate) =
            rate.filter(|_| (0..MOST_CURVES).any(|at| at * last / (MOST_CURVES - 1) == point.index))
        {
            self.curves.push((self.rows.len(), point.first_month, point.months.swap_remove(rate)));
        }
        let none = crate::stats::Moments::default().estimate(1.0);
        let total =
            |name: &String| sweep.metrics.get_index_of(name).and_then(|at| point.totals[at]).unwrap_or(none);
        let totals = sweep.followed.iter().map(|metric| total(&metric.name)).collect();
        self.rows.push(Row { values: point.values, totals, lost: point.lost });
    }

    /// The first `charted` of the followed metrics get a chart each.
    pub fn page(&self, charted: usize) -> Page {
        let (base, keys) = (&self.sweep.base, &self.sweep.points.keys);
        let title = format!("{} over {}", base.name(), clipped(&listed(keys), 150));
        let mut page = page_about(base, title, Some(base.config().runs));
        // A fact that the sweep varies is not true of all its points.
        let is_varied = |fact: &&str| {
            ["player", "difficulty", "months", "seed"]
                .iter()
                .any(|it| keys.iter().any(|key| key == it) && fact.contains(it))
        };
        let facts: Vec<&str> = page.subtitle.split(", ").filter(|fact| !is_varied(fact)).collect();
        page.subtitle = format!("{}, each with: {}", counted(self.len() as u64, "point"), facts.join(", "));
        if keys.iter().any(|key| key == "player") {
            page.notes.retain(|note| *note == base.config().caveat);
            page.notes.push("The players `novice`, `average` and `expert` are assumptions.".into());
        }
        page.notes.push(PLAYED_ON.into());
        page.warnings = self.sweep.warnings.clone();
        page.lead = self.lead();
        page.sections = charts::all(self, charted);
        page.sections.push(self.table(MOST_TERMINAL_ROWS, 4).only_on(Medium::Terminal));
        page.sections.push(self.table(MOST_WEB_ROWS, usize::MAX).only_on(Medium::Web));
        page
    }

    fn place(&self, row: &Row) -> String {
        let settings = self.sweep.points.keys.iter().zip(&row.values);
        clipped(
            &settings.map(|(key, value)| format!("{key}={}", shown(value))).collect::<Vec<_>>().join(", "),
            150,
        )
    }

    fn lead(&self) -> Vec<String> {
        let metric = &self.sweep.followed[0];
        let with_figure = || self.rows.iter().filter(|row| row.totals[0].runs > 0);
        let by_total = |a: &&Row, b: &&Row| a.totals[0].mean.total_cmp(&b.totals[0].mean);
        let told = |row: &Row| {
            let (total, digits) = (row.totals[0], Digits::of(row.totals[0].mean, row.totals[0].margin()));
            digits.value(total.mean) + &digits.margin(total.margin())
        };
        let range = match with_figure().min_by(by_total).zip(with_figure().max_by(by_total)) {
            None => format!("No point has a figure for `{}`.", metric.name),
            Some((low, high)) if by_total(&low, &high).is_eq() => {
                format!("At every point, {} is {}.", subject(metric), told(low))
            }
            Some((low, high)) => format!(
                "Over these points, {} runs from {} (at {}) to {} (at {}).",
                subject(metric),
                told(low),
                self.place(low),
                told(high),
                self.place(high)
            ),
        };
        let lost = || self.rows.iter().map(|row| row.lost);
        let survival =
            match [lost().fold(1.0, f64::min), lost().fold(0.0, f64::max)].map(|share| percent(share, 1)) {
                [least, most] if least == most => format!("{least} of campaigns are lost at every point."),
                [least, most] => format!("From {least} to {most} of campaigns are lost."),
            };
        vec![range, survival]
    }

    fn table(&self, most_rows: usize, most_metrics: usize) -> Section {
        let metrics =
            self.sweep.followed.iter().enumerate().filter(|(at, it)| *at == 0 || it.kind != Kind::Rate);
        let columns: Vec<(usize, Digits)> = (metrics.take(most_metrics))
            .map(|(at, _)| {
                let largest = |figure: fn(&Estimate) -> f64| {
                    self.rows.iter().map(|row| figure(&row.totals[at])).fold(0.0, f64::max)
                };
                (at, Digits::of(largest(|it| it.mean.abs()), largest(Estimate::margin)))
            })
            .collect();
        let row = |row: &Row| {
            let totals = columns.iter().map(|&(at, digits)| {
                digits.value(row.totals[at].mean) + &digits.margin(row.totals[at].margin())
            });
            let values = row.values.iter().map(|value| clipped(&shown(value), 40));
            values.chain(totals).chain([percent(row.lost, 1)]).map(Cell::from).collect()
        };
        let names = columns.iter().map(|column| self.sweep.followed[column.0].name.as_str());
        let titles = self
            .sweep
            .points
            .keys
            .iter()
            .map(String::as_str)
            .chain(names)
            .chain(["lost"])
            .map(|title| format!("#{title}"));
        let shown = self.len().min(most_rows);
        let rows = (0..shown).map(|at| row(&self.rows[at * (self.len() - 1) / (shown - 1).max(1)])).collect();
        let mut caption = "Figures are for a whole campaign, and ± gives the 95% interval.".to_owned();
        if shown < self.len() {
            caption +=
                &format!(" These are {shown} of the {} points in sweep.csv.", count(self.len() as u64));
        }
        Section::new("Points", Body::Table(table(titles, rows))).caption(caption)
    }

    pub fn summary(&self, page: &Page) -> Value {
        let sweep = self.sweep;
        let point = |row: &Row| {
            let totals = sweep
                .followed
                .iter()
                .zip(&row.totals)
                .map(|(metric, it)| (&metric.name, json!({ "mean": it.mean, "se": it.se })));
            let values = sweep.points.keys.iter().zip(row.values.iter().cloned());
            json!({ "keys": values.collect::<Value>(), "lost": row.lost, "totals": totals.collect::<Value>() })
        };
        let mut summary = summary_about(&sweep.base, "sweep", page);
        summary["runs"] = sweep.base.config().runs.into();
        summary["keys"] = sweep.points.keys.clone().into();
        summary["points_planned"] = sweep.points.len().into();
        summary["points_finished"] = self.len().into();
        summary["points"] = self.rows.iter().take(MOST_LISTED).map(point).collect();
        summary
    }
}

/// A key's value as `--set` takes it.
fn shown(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
        value => write::inline(value),
    }
}
