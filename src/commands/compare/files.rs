//! Comparisons as CSV and JSON, written case by case.

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;

use super::charts::all_months;
use crate::commands::context::Context;
use crate::commands::delivery::Stream;
use crate::commands::lineup::{Lineup, Seat};
use crate::error::Result;
use crate::experiment::{Comparison, Difference, Variant};
use crate::render::csv::Csv;
use crate::render::number::plain;
use crate::render::spool::Spool;
use crate::scenario::metric::Fixed;
use crate::stats::When;

pub const NAMES: [&str; 3] = ["totals.csv", "monthly.csv", "curves.csv"];
const COLUMNS: [&str; 8] = ["base", "value", "difference", "se", "low", "high", "runs", "clear"];

/// One variant in one case.
#[derive(Serialize)]
struct Entry<'a> {
    name: &'a str,
    player: &'a str,
    difficulty: &'a str,
    runs: u64,
    keys: IndexMap<&'a str, KeyChange<'a>>,
    /// By the horizon.
    totals: ByMetric<'a>,
    /// Until each campaign ends.
    met: ByMetric<'a>,
    monthly: Vec<Month<'a>>,
}

type ByMetric<'a> = IndexMap<&'a str, Figures>;

/// A side that does not set the key has `None`.
#[derive(Serialize)]
struct KeyChange<'a> {
    base: Option<&'a Value>,
    value: Option<&'a Value>,
}

#[derive(Serialize)]
struct Month<'a> {
    month: u32,
    #[serde(flatten)]
    metrics: ByMetric<'a>,
}

#[derive(Serialize)]
struct Figures {
    base: f64,
    value: f64,
    difference: f64,
    se: f64,
    low: f64,
    high: f64,
    #[serde(skip)]
    runs: u64,
    clear: bool,
}

impl Figures {
    fn new(found: Difference) -> Self {
        let (Difference { base, value, change, .. }, [low, high]) = (found, found.change.interval());
        Self {
            base,
            value,
            difference: change.mean,
            se: change.se,
            low,
            high,
            runs: change.runs,
            clear: found.is_clear(),
        }
    }

    /// By [`COLUMNS`].
    fn cells(&self) -> impl Iterator<Item = String> {
        let numbers =
            [self.base, self.value, self.difference, self.se, self.low, self.high, self.runs as f64];
        numbers.map(plain).into_iter().chain([self.clear.to_string()])
    }
}

impl<'a> Entry<'a> {
    fn new(case: &'a Comparison, variant: &'a Variant, seat: &'a Seat) -> Self {
        let at = |when| {
            let names = variant.pairing.metrics.keys().map(String::as_str);
            names
                .filter_map(|name| Some((name, Figures::new(case.difference(variant, name, when)?))))
                .collect()
        };
        let change =
            |key| KeyChange { base: case.base.scenario.value(key), value: variant.side.scenario.value(key) };
        Self {
            name: &variant.side.label,
            player: &seat.player,
            difficulty: &seat.level,
            runs: case.runs(),
            keys: variant.keys.iter().map(|key| (key.as_str(), change(key))).collect(),
            totals: at(When::Horizon),
            met: at(When::Met),
            monthly: variant
                .pairing
                .months
                .clone()
                .map(|month| Month { month, metrics: at(When::Month(month)) })
                .collect(),
        }
    }
}

pub struct Files {
    totals: Stream,
    monthly: Stream,
    curves: Stream,
    entries: Spool,
}

impl Files {
    pub fn open(cx: &Context) -> Result<Self> {
        let [totals, monthly, curves] = NAMES.map(|name| cx.stream(name));
        let mut files = Self { totals: totals?, monthly: monthly?, curves: curves?, entries: Spool::new() };
        let header =
            |place: &[&str]| [&["player", "difficulty", "variant"], place, &COLUMNS].concat().join(",");
        let met = COLUMNS.map(|column| format!(",met_{column}")).concat();
        files.totals.write(format!("{}{met}\n", header(&["metric"])).as_bytes())?;
        files.monthly.write(format!("{}\n", header(&["month", "metric"])).as_bytes())?;
        Ok(files)
    }

    /// `place` is the case's in the lineup.
    pub fn add(&mut self, lineup: &Lineup, place: usize, case: &Comparison) -> Result<()> {
        for variant in &case.variants {
            let entry = Entry::new(case, variant, &lineup.seats[place]);
            let start = [entry.player, entry.difficulty, entry.name].map(String::from);
            let totals = entry.totals.iter().zip(entry.met.values()).map(|((name, total), met)| {
                start.iter().cloned().chain([name.to_string()]).chain(total.cells()).chain(met.cells())
            });
            self.totals.write(Csv::lines(totals).as_bytes())?;
            let months =
                entry.monthly.iter().flat_map(|month| month.metrics.iter().map(|it| (month.month, it)));
            let months = months.map(|(month, (name, figures))| {
                start.iter().cloned().chain([month.to_string(), name.to_string()]).chain(figures.cells())
            });
            self.monthly.write(Csv::lines(months).as_bytes())?;
            self.entries.push(&entry)?;
        }
        self.add_curves(lineup, place, case)
    }

    /// A column for each side, and a block of months for each metric, with the UFO rate first.
    fn add_curves(&mut self, lineup: &Lineup, place: usize, case: &Comparison) -> Result<()> {
        if place == 0 {
            let titles = lineup.titles().into_iter().chain(["metric".into(), "month".into()]);
            self.curves
                .write(Csv::lines([titles.chain(case.sides().map(|it| it.label.clone()))]).as_bytes())?;
        }
        let all = case.sides().flat_map(|side| side.scenario.rules().metrics.monthly());
        let rate = &case.base.scenario.rules().metrics[Fixed::UfosRate];
        let metrics: IndexMap<_, _> = [rate].into_iter().chain(all).map(|it| (&it.name, it)).collect();
        metrics.into_values().try_for_each(|metric| {
            let rows = all_months(case).map(|month| {
                let means = case.sides().map(move |side| plain(side.mean(metric, When::Month(month)).mean));
                lineup.cells(place).into_iter().chain([metric.name.clone(), month.to_string()]).chain(means)
            });
            self.curves.write(Csv::lines(rows).as_bytes())
        })
    }

    pub fn finish(self) -> Result<Spool> {
        [self.totals, self.monthly, self.curves].into_iter().try_for_each(Stream::finish)?;
        Ok(self.entries)
    }
}
