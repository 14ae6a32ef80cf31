//! Comparisons as CSV and JSON. Each function takes the cases, one for each player and level.

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::charts::all_months;
use crate::commands::scenario::report::summary_about;
use crate::experiment::{Comparison, Difference, Fate, Variant};
use crate::render::csv::Csv;
use crate::render::number::plain;
use crate::render::page::Page;
use crate::scenario::metric::Fixed;

const CASE: [&str; 2] = ["player", "difficulty"];
const FIGURES: [&str; 6] = ["base", "value", "difference", "se", "low", "high"];

fn case_of(comparison: &Comparison) -> [String; 2] {
    let config = comparison.base.scenario.config();
    [config.player.name.clone(), config.difficulty.clone()]
}

fn figures(difference: &Difference) -> [f64; 6] {
    let (change, [low, high]) = (difference.change, difference.change.interval());
    [difference.base, difference.value, change.mean, change.se, low, high]
}

fn cells(difference: &Difference) -> impl Iterator<Item = String> {
    let ends = [difference.change.runs.to_string(), difference.is_clear().to_string()];
    figures(difference).map(plain).into_iter().chain(ends)
}

fn header(place: &[&'static str]) -> Csv {
    Csv::new([&CASE, place, &FIGURES, &["runs", "clear"]].concat())
}

fn totals<'a>(case: &'a Comparison, variant: &'a Variant) -> impl Iterator<Item = (&'a str, Difference)> {
    let metrics =
        variant.metrics().enumerate().map(|(place, it)| (it.name.as_str(), case.total_at(variant, place)));
    metrics.chain(Fate::ALL.map(|fate| (fate.name(), case.fate(variant, fate))))
}

fn month<'a>(
    case: &'a Comparison,
    variant: &'a Variant,
    month: u32,
) -> impl Iterator<Item = (&'a str, Difference)> {
    (variant.metrics().enumerate()).filter_map(move |(place, metric)| {
        Some((metric.name.as_str(), case.month_at(variant, month, place)?))
    })
}

fn variants(cases: &[Comparison]) -> impl Iterator<Item = (&Comparison, &Variant)> {
    cases.iter().flat_map(|case| case.variants.iter().map(move |variant| (case, variant)))
}

pub fn totals_csv(cases: &[Comparison]) -> String {
    let mut csv = header(&["variant", "metric"]);
    for (case, variant) in variants(cases) {
        for (name, total) in totals(case, variant) {
            csv.row(
                case_of(case).into_iter().chain([variant.label.clone(), name.into()]).chain(cells(&total)),
            );
        }
    }
    csv.finish()
}

pub fn monthly_csv(cases: &[Comparison]) -> String {
    let mut csv = header(&["variant", "month", "metric"]);
    for (case, variant) in variants(cases) {
        for number in variant.pairing.months.clone() {
            for (name, difference) in month(case, variant, number) {
                let place = [variant.label.clone(), number.to_string(), name.into()];
                csv.row(case_of(case).into_iter().chain(place).chain(cells(&difference)));
            }
        }
    }
    csv.finish()
}

/// A column for each side, and a block of months for each metric, with the UFO rate first.
pub fn curves_csv(cases: &[Comparison]) -> String {
    let named = if cases.len() > 1 { CASE.len() } else { 0 };
    let labels = cases.iter().take(1).flat_map(Comparison::sides).map(|side| side.0);
    let mut csv = Csv::new(CASE.into_iter().take(named).chain(["metric", "month"]).chain(labels));
    for case in cases {
        let all = case.sides().flat_map(|side| side.1.metrics().iter());
        let metrics: IndexMap<_, _> =
            [&case.base.metrics()[Fixed::UfosRate]].into_iter().chain(all).map(|it| (&it.name, it)).collect();
        for metric in metrics.values() {
            for month in all_months(case) {
                let means = case.sides().map(|side| plain(side.1.monthly_mean(month, metric)));
                let place = [metric.name.clone(), month.to_string()];
                csv.row(case_of(case).into_iter().take(named).chain(place).chain(means));
            }
        }
    }
    csv.finish()
}

fn entry((name, difference): (&str, Difference)) -> (&str, Value) {
    let mut entry: Value = FIGURES.into_iter().zip(figures(&difference)).collect();
    entry["clear"] = difference.is_clear().into();
    (name, entry)
}

/// `variants` has an entry for each variant in each case. `cases` is not empty.
pub fn summary(cases: &[Comparison], page: &Page) -> Value {
    let variant = |(case, variant): (&Comparison, &Variant)| {
        let keys = case
            .changed_keys(variant)
            .into_iter()
            .map(|it| (it.key, json!({ "base": it.base, "value": it.value })));
        let monthly = variant.pairing.months.clone().map(|number| {
            [("month", json!(number))]
                .into_iter()
                .chain(month(case, variant, number).map(entry))
                .collect::<Value>()
        });
        let [player, difficulty] = case_of(case);
        json!({
            "name": variant.label,
            "player": player,
            "difficulty": difficulty,
            "runs": case.runs(),
            "keys": keys.collect::<Value>(),
            "totals": totals(case, variant).map(entry).collect::<Value>(),
            "monthly": monthly.collect::<Value>(),
        })
    };
    let mut summary = summary_about(&cases[0].base.scenario, "compare", page);
    summary["runs"] = cases.iter().map(Comparison::runs).max().into();
    summary["variants"] = variants(cases).map(variant).collect();
    summary
}
