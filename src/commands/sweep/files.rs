//! A sweep's CSV files and JSON, which are written point by point.

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;

use super::digest::shown;
use crate::campaign::Outcome;
use crate::commands::lineup::Lineup;
use crate::experiment::{PointResult, Sweep};
use crate::render::csv::Csv;
use crate::render::number::plain;
use crate::scenario::metric::Kind;
use crate::stats::{Estimate, When};

pub struct Tables<'a> {
    pub sweep: &'a Sweep,
    pub lineup: &'a Lineup,
}

#[derive(Serialize)]
pub struct Entry<'a> {
    /// With the player and the level, if there are several cases.
    keys: IndexMap<String, Value>,
    lost: f64,
    won: f64,
    /// By the horizon.
    totals: IndexMap<&'a str, Estimate>,
    /// Until each campaign ends.
    met: IndexMap<&'a str, Estimate>,
}

/// A column of sweep.csv: a metric, the end of its title, and its figure.
type Column<'a> = (&'a str, &'static str, When, fn(Estimate) -> f64);

impl Tables<'_> {
    fn keys(&self) -> impl Iterator<Item = String> {
        self.lineup.titles().into_iter().chain(self.sweep.points.keys.iter().cloned())
    }

    fn start(&self, point: &PointResult) -> Vec<String> {
        let values = self.lineup.cells(point.case).into_iter().chain(point.values.iter().map(shown));
        values.chain([(point.index + 1).to_string()]).collect()
    }

    fn columns(&self) -> impl Iterator<Item = Column<'_>> {
        let (all, shares) = (self.sweep.metrics.values(), ["lost", "won"]);
        let names = || all.clone().map(|metric| metric.name.as_str());
        let twofold =
            || all.clone().filter(|metric| metric.kind != Kind::Fate).map(|metric| metric.name.as_str());
        let means = shares.into_iter().chain(names().filter(|name| !shares.contains(name)));
        type Figure = fn(Estimate) -> f64;
        let blocks: [(Vec<&str>, _, _, Figure); 6] = [
            (means.collect(), "", When::Horizon, |it| it.mean),
            (names().collect(), "_se", When::Horizon, |it| it.se),
            (shares.into(), "_low", When::Horizon, |it| it.interval()[0]),
            (shares.into(), "_high", When::Horizon, |it| it.interval()[1]),
            (twofold().collect(), "_met", When::Met, |it| it.mean),
            (twofold().collect(), "_met_se", When::Met, |it| it.se),
        ];
        blocks
            .into_iter()
            .flat_map(|(names, end, when, figure)| names.into_iter().map(move |it| (it, end, when, figure)))
    }

    pub fn totals_header(&self) -> String {
        let figures = self.columns().map(|(name, end, ..)| format!("{name}{end}"));
        Csv::lines([self.keys().chain(["point".into(), "runs".into()]).chain(figures)])
    }

    pub fn totals_row(&self, point: &PointResult) -> String {
        let figures =
            self.columns().map(|(name, _, when, figure)| figure(self.sweep.figure(point, name, when)));
        let figures = [point.means.endings.runs() as f64].into_iter().chain(figures);
        Csv::lines([self.start(point).into_iter().chain(figures.map(plain))])
    }

    pub fn monthly_header(&self) -> String {
        Csv::lines([self.keys().chain(["point", "month", "metric", "runs", "mean", "se"].map(String::from))])
    }

    pub fn monthly_rows(&self, point: &PointResult) -> String {
        let start = self.start(point);
        let monthly = self.sweep.followed.iter().filter(|name| self.sweep.metrics[*name].kind.is_monthly());
        let cells = monthly.flat_map(|name| point.months.clone().map(move |month| (name, month)));
        Csv::lines(cells.map(|(name, month)| {
            let it = self.sweep.figure(point, name, When::Month(month));
            start.iter().cloned().chain([
                month.to_string(),
                name.clone(),
                it.runs.to_string(),
                plain(it.mean),
                plain(it.se),
            ])
        }))
    }

    pub fn entry(&self, point: &PointResult) -> Entry<'_> {
        let at = |when| {
            self.sweep.followed.iter().map(|it| (it.as_str(), self.sweep.figure(point, it, when))).collect()
        };
        let values =
            self.lineup.cells(point.case).into_iter().map(Value::from).chain(point.values.iter().cloned());
        let [lost, won] = [Outcome::Lost, Outcome::Won].map(|outcome| point.means.endings.share(outcome));
        Entry {
            keys: self.keys().zip(values).collect(),
            lost,
            won,
            totals: at(When::Horizon),
            met: at(When::Met),
        }
    }
}
