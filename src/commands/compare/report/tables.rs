//! A comparison's tables.

use indexmap::IndexMap;
use serde_json::Value;

use super::charts::all_months;
use super::{Chosen, digits, total_of};
use crate::experiment::{Comparison, Difference, Fate, Variant};
use crate::render::estimate::{Digits, clipped, subject, table};
use crate::render::number::{count, percent, signed};
use crate::render::page::{Body, Cell, Section, Tone};
use crate::scenario::metric::{HEADLINE, Kind, Metric};
use crate::scenario::write;

const MOST_KEYS: usize = 24;
const MOST_MONTHS: usize = 36;
/// How many of the other metrics join the main table, if they moved far beyond doubt.
const MOST_MOVERS: usize = 5;
const LONGEST_TITLE: usize = 32;

const TOTALS: &str = "A count is a campaign's total, a level its value at the horizon, and a peak or mean is over the whole campaign. Shares differ by percentage points.";

pub fn keys(comparison: &Comparison) -> Section {
    let mut keys = IndexMap::new();
    for change in comparison.variants.iter().flat_map(|variant| comparison.changed_keys(variant)) {
        keys.entry(change.key).or_insert(change.base);
    }
    if keys.is_empty() {
        return Section::new("Keys that differ", Body::Paragraphs(vec!["None.".into()]));
    }
    let row = |(key, base): (&String, &Option<&Value>)| {
        let values = comparison.sides().map(|side| side.1.scenario.value(key));
        let is_switch =
            comparison.sides().any(|side| side.1.scenario.value(key).is_some_and(Value::is_boolean));
        let cells = values.map(|value| {
            let text = value.map_or(if is_switch { "false" } else { "-" }.into(), write::inline);
            Cell::toned(clipped(&text, 40), if value == *base { Tone::Plain } else { Tone::Strong })
        });
        [key.into()].into_iter().chain(cells).collect()
    };
    let titles = ["key".into()]
        .into_iter()
        .chain(comparison.sides().map(|side| format!("#{}", clipped(side.0, LONGEST_TITLE))));
    let section = Section::new(
        "Keys that differ",
        Body::Table(table(titles, keys.iter().take(MOST_KEYS).map(row).collect())),
    );
    match keys.len().saturating_sub(MOST_KEYS) {
        0 => section,
        more => section.caption(format!("And {more} more, which summary.json lists.")),
    }
}

fn verdict(difference: &Difference) -> Cell {
    match difference {
        _ if difference.change.runs == 0 => Cell::toned("no data", Tone::Faint),
        _ if difference.is_nil() => Cell::toned("the same", Tone::Faint),
        _ if !difference.is_clear() => Cell::toned("within noise", Tone::Faint),
        _ => Cell::toned(if difference.change.mean > 0.0 { "higher" } else { "lower" }, Tone::Strong),
    }
}

fn row(name: &str, difference: &Difference, digits: Digits, is_share: bool) -> Vec<Cell> {
    let change = difference.change;
    let relative = match 100.0 * change.mean / difference.base {
        relative if difference.is_clear() && difference.base > 0.0 && !is_share => {
            signed(relative, usize::from(relative.abs() < 10.0)) + "%"
        }
        _ => String::new(),
    };
    let texts = [
        name.into(),
        digits.value(difference.base),
        digits.value(difference.value),
        digits.change(change.mean),
        digits.change_interval(change.interval()),
        relative,
    ];
    texts.map(Cell::from).into_iter().chain([verdict(difference)]).collect()
}

fn totals(
    comparison: &Comparison,
    variant: &Variant,
    title: &str,
    places: impl Iterator<Item = usize>,
) -> Section {
    let metric_row = |place: usize| {
        let total = comparison.total_at(variant, place);
        row(&variant.pairing.metrics[place].metric.name, &total, digits(&total), false)
    };
    let fate_row = |fate: Fate| {
        let (total, is_share) = (comparison.fate(variant, fate), fate != Fate::EndDay);
        row(fate.name(), &total, if is_share { Digits::SHARE } else { digits(&total) }, is_share)
    };
    let rows = places.map(metric_row).chain(Fate::ALL.map(fate_row)).collect();
    let titles = ["metric", "#base", "#variant", "#difference", "#95% interval", "#change", "verdict"];
    Section::new(format!("{title}, with {}", clipped(&variant.label, 70)), Body::Table(table(titles, rows)))
}

/// The chosen and usual metrics, and then those that moved most.
pub(super) fn main_totals(comparison: &Comparison, variant: &Variant, chosen: &Chosen) -> Section {
    let charted = chosen.charted.iter().filter(|metric| metric.kind != Kind::Rate);
    let usual = HEADLINE.map(|metric| &comparison.base.metrics()[metric]);
    let named = [&chosen.leading].into_iter().chain(charted).chain(usual);
    let mut places: indexmap::IndexSet<usize> = named.filter_map(|it| variant.find(&it.name).ok()).collect();
    let others =
        variant.metrics().enumerate().filter(|(place, it)| !places.contains(place) && it.kind != Kind::Rate);
    // Picking from so many metrics needs a stricter test than 95%, or noise would fill the table.
    let mut movers: Vec<(usize, f64)> = (others
        .map(|(place, _)| (place, comparison.total_at(variant, place))))
    .filter(|(_, total)| total.change.mean.abs() > 2.0 * total.change.margin())
    .map(|(place, total)| (place, total.change.mean.abs() / total.base.abs().max(total.value.abs()).max(1.0)))
    .collect();
    movers.sort_by(|a, b| b.1.total_cmp(&a.1));
    places.extend(movers.into_iter().take(MOST_MOVERS).map(|mover| mover.0));
    totals(comparison, variant, "A whole campaign", places.into_iter()).caption(TOTALS)
}

pub fn all_totals(comparison: &Comparison, variant: &Variant) -> Section {
    totals(comparison, variant, "Every metric", 0..variant.pairing.metrics.len())
        .caption("Of metrics that a change leaves alone, one in twenty looks higher or lower by chance.")
}

pub fn months(comparison: &Comparison, metric: &Metric) -> Section {
    let months = all_months(comparison);
    let step = months.len().div_ceil(MOST_MONTHS).max(1);
    let largest =
        comparison.sides().flat_map(|side| months.clone().map(|month| side.1.monthly_mean(month, metric)));
    let digits = Digits::of(largest.map(f64::abs).fold(0.0, f64::max) / 10.0, 0.0);
    let row = |month: u32| {
        let mut cells =
            vec![month.to_string().into(), digits.value(comparison.base.monthly_mean(month, metric)).into()];
        for variant in &comparison.variants {
            let found =
                variant.find(&metric.name).ok().and_then(|place| comparison.month_at(variant, month, place));
            cells.push(digits.value(variant.results.monthly_mean(month, metric)).into());
            cells.push(found.map_or("-".into(), |difference| {
                let text = digits.change(difference.change.mean) + &digits.margin(difference.change.margin());
                match difference.is_clear() || difference.is_nil() {
                    true => text.into(),
                    false => Cell::toned(format!("~ {text}"), Tone::Faint),
                }
            }));
        }
        cells
    };
    let variants = comparison
        .variants
        .iter()
        .flat_map(|it| [format!("#{}", clipped(&it.label, LONGEST_TITLE)), "#difference".into()]);
    let titles = ["#month".into(), "#base".into()].into_iter().chain(variants);
    let thinned = if step > 1 { format!(" One month in {step} is shown.") } else { String::new() };
    Section::new(
        format!("Month by month: {}", metric.name),
        Body::Table(table(titles, months.step_by(step).map(row).collect())),
    )
    .caption(format!("± gives the 95% interval, and ~ marks what cannot be told from noise.{thinned}"))
}

/// One variant's effect for each player and level.
pub fn cases(cases: &[Comparison], variant: usize, metric: &Metric) -> Section {
    let row = |case: &Comparison| {
        let (variant, config) = (&case.variants[variant], case.base.scenario.config());
        let (total, lost) = (total_of(case, variant, metric)?, case.fate(variant, Fate::Lost));
        let digits = digits(&total);
        let texts = [
            config.player.name.clone(),
            config.difficulty.clone(),
            count(case.runs()),
            digits.value(total.base),
            digits.change(total.change.mean) + &digits.margin(total.change.margin()),
        ];
        let survival =
            [format!("{} to {}", percent(lost.base, 1), percent(lost.value, 1)).into(), verdict(&lost)];
        Some(texts.map(Cell::from).into_iter().chain([verdict(&total)]).chain(survival).collect())
    };
    let titles = ["player", "difficulty", "#runs", "#base", "#difference", "verdict", "#lost", "verdict"];
    let title = format!("Each case, with {}", clipped(&cases[0].variants[variant].label, 70));
    Section::new(title, Body::Table(table(titles, cases.iter().filter_map(row).collect())))
        .caption(format!("The difference is in {}, and ± gives its 95% interval.", subject(metric)))
}
