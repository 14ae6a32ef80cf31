//! The little that the page needs of each point.

use serde_json::Value;

use crate::experiment::{PointResult, Sweep};
use crate::render::estimate::{clipped, spans};
use crate::scenario::metric::{Kind, Metric};
use crate::scenario::write;
use crate::stats::{Estimate, When};

pub const MOST_TABLE_ROWS: usize = 500;
const MOST_CHARTED: usize = 6;
const MOST_CURVES: usize = 6;

pub struct Digest {
    /// The metrics that lead, and then the share lost.
    pub charted: Vec<Metric>,
    /// The others of the table.
    pub tabled: Vec<Metric>,
    pub rows: Vec<Row>,
    /// The UFO rate at a few points, spread over the sweep: the row, its first month and the months.
    pub curves: Vec<(usize, u32, Vec<f64>)>,
    pub ends_early: bool,
}

pub struct Row {
    pub case: usize,
    pub values: Vec<Value>,
    /// By `charted`: what is met, and what comes by the horizon.
    figures: Vec<[Estimate; 2]>,
    /// By `tabled`, if the table shows this row.
    pub others: Option<Vec<Estimate>>,
}

impl Row {
    pub fn figure(&self, charted: usize, when: Option<When>) -> Estimate {
        self.figures[charted][usize::from(when != Some(When::Met))]
    }

    /// Its keys with their values.
    pub fn place(&self, keys: &[String]) -> String {
        let settings = keys.iter().zip(&self.values).map(|(key, value)| format!("{key}={}", shown(value)));
        clipped(&Vec::from_iter(settings).join(", "), 150)
    }
}

impl Digest {
    pub fn new(sweep: &Sweep) -> Self {
        let mut followed = sweep.followed.iter().map(|name| sweep.metrics[name].clone());
        let mut charted = Vec::from_iter(followed.by_ref().take(sweep.leading.min(MOST_CHARTED)));
        if sweep.can_end && charted.iter().all(|metric| metric.name != "lost") {
            charted.push(sweep.metrics["lost"].clone());
        }
        let tabled = followed.filter(|metric| metric.kind != Kind::Rate && metric.name != "lost").collect();
        Self { charted, tabled, rows: Vec::new(), curves: Vec::new(), ends_early: false }
    }

    pub fn add(&mut self, sweep: &Sweep, point: PointResult) {
        let (at, last) = (point.case * sweep.points.len() + point.index, sweep.len() - 1);
        let is_one_of = |spread: usize| (0..spread).any(|step| step * last / (spread - 1) == at);
        if is_one_of(MOST_CURVES) {
            let rates =
                point.months.clone().map(|month| sweep.figure(&point, "ufos_rate", When::Month(month)).mean);
            self.curves.push((self.rows.len(), point.months.start, rates.collect()));
        }
        let both =
            |metric: &Metric| [When::Met, When::Horizon].map(|when| sweep.figure(&point, &metric.name, when));
        let others =
            is_one_of(MOST_TABLE_ROWS).then(|| self.tabled.iter().map(|metric| both(metric)[1]).collect());
        let figures = self.charted.iter().map(both).collect();
        self.ends_early |= point.means.endings.are_any_early();
        self.rows.push(Row { case: point.case, values: point.values, figures, others });
    }

    pub fn spans(&self, metric: &Metric) -> Vec<Option<When>> {
        spans(self.ends_early && metric.kind != Kind::Fate)
    }
}

/// A key's value as `--set` takes it.
pub fn shown(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
        value => write::inline(value),
    }
}
