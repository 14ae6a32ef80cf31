//! A comparison's tables.

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use super::charts::all_months;
use super::digest::{Digest, Finding, ends_early, topics};
use crate::commands::lineup::Lineup;
use crate::experiment::{Comparison, Difference, Variant};
use crate::render::estimate::{Digits, capitalised, clipped, marked, spans, subject, table};
use crate::render::number::signed;
use crate::render::page::{Body, Cell, Section, Tone};
use crate::scenario::metric::{HEADLINE, Kind, Metric};
use crate::scenario::write;
use crate::stats::When;

const MOST_KEY_ROWS: usize = 30;
const MOST_MONTHS: usize = 36;
/// How many of the other metrics join the main table, if they moved far beyond doubt.
const MOST_MOVERS: usize = 5;
const LONGEST_TITLE: usize = 32;

/// A key whose values are not the same in all cases has a row for each set of values.
pub fn keys(cases: &[Digest], lineup: &Lineup) -> Section {
    let mut keys = IndexMap::<&String, IndexMap<&Vec<Option<Value>>, Vec<_>>>::new();
    for (case, seat) in cases.iter().zip(&lineup.seats) {
        case.keys
            .iter()
            .for_each(|(key, values)| keys.entry(key).or_default().entry(values).or_default().push(seat));
    }
    let mut rows = keys.iter().flat_map(|(key, sets)| {
        sets.iter().map(move |(values, seats)| {
            let absent = if values.iter().flatten().any(Value::is_boolean) { "false" } else { "-" };
            let cells = values.iter().map(|value| {
                let text = value.as_ref().map_or(absent.into(), write::inline);
                Cell::toned(clipped(&text, 40), if *value == values[0] { Tone::Plain } else { Tone::Strong })
            });
            let whose = (seats.len() < cases.len()).then(|| format!(" ({})", lineup.describe(seats)));
            [format!("{key}{}", whose.unwrap_or_default()).into()].into_iter().chain(cells).collect()
        })
    });
    let sides = cases[0].labels.iter().map(|label| format!("#{}", clipped(label, LONGEST_TITLE)));
    let shown = table(["key".into()].into_iter().chain(sides), rows.by_ref().take(MOST_KEY_ROWS).collect());
    let body = if keys.is_empty() { Body::Paragraphs(vec!["None.".into()]) } else { Body::Table(shown) };
    let more = Some(rows.count())
        .filter(|&more| more > 0)
        .map(|more| format!("And {more} more, which summary.json lists."));
    Section::new("Keys that differ", body).caption(more.unwrap_or_default())
}

fn verdict(difference: &Difference) -> Cell {
    match difference {
        _ if difference.change.runs == 0 => Cell::toned("no data", Tone::Faint),
        _ if difference.is_nil() => Cell::toned("the same", Tone::Faint),
        _ if !difference.is_clear() => Cell::toned("within noise", Tone::Faint),
        _ => Cell::toned(if difference.change.mean > 0.0 { "higher" } else { "lower" }, Tone::Strong),
    }
}

fn row(finding: &Finding, when: Option<When>) -> Vec<Cell> {
    let (difference, digits) = (finding.at(when), finding.digits(when));
    let relative = 100.0 * difference.change.mean / difference.base;
    let is_telling = difference.is_clear() && difference.base > 0.0 && !finding.metric.is_share;
    let texts = [
        finding.metric.name.clone(),
        digits.value(difference.base),
        digits.value(difference.value),
        digits.change(difference.change.mean),
        digits.change_interval(difference.change.interval()),
        if is_telling { signed(relative, usize::from(relative.abs() < 10.0)) + "%" } else { String::new() },
    ];
    texts.map(Cell::from).into_iter().chain([verdict(difference)]).collect()
}

/// One table, or one for what a player meets and one for the horizon.
fn totals(
    comparison: &Comparison,
    variant: &Variant,
    what: &str,
    findings: &[Finding],
    caption: &str,
) -> Vec<Section> {
    let section = |when: Option<When>| {
        let shown = findings.iter().filter(|finding| when != Some(When::Horizon) || finding.is_twofold);
        let span = match when {
            None => "over a whole campaign",
            Some(When::Met) => "until a campaign ends, as a player meets them",
            Some(_) => "by the horizon",
        };
        let titles = ["metric", "#base", "#variant", "#difference", "#95% interval", "#change", "verdict"];
        let body = Body::Table(table(titles, shown.map(|finding| row(finding, when)).collect()));
        let title = format!("{what} {span}, with {}", clipped(&variant.side.label, 70));
        Section::new(title, body).caption(if when == Some(When::Horizon) { "" } else { caption })
    };
    spans(ends_early(comparison, variant)).into_iter().map(section).collect()
}

fn findings<'a>(
    comparison: &Comparison,
    variant: &Variant,
    names: impl IntoIterator<Item = &'a str>,
) -> Vec<Finding> {
    names.into_iter().filter_map(|name| Finding::new(comparison, variant, name)).collect()
}

/// The `topics` and the usual metrics, and then those that moved most.
pub fn main_totals(comparison: &Comparison, variant: &Variant, topics: IndexSet<&str>) -> Vec<Section> {
    let usual = HEADLINE.map(|metric| comparison.base.scenario.rules().metrics[metric].name.as_str());
    let names: IndexSet<&str> = topics.into_iter().chain(usual).chain(["lost", "won", "end_day"]).collect();
    let others = variant.pairing.metrics.keys().map(String::as_str).filter(|name| !names.contains(name));
    let mut movers = findings(comparison, variant, others);
    movers.retain(|it| it.size() > 0.0 && it.metric.kind != Kind::Rate && !it.metric.is_share);
    movers.sort_by(|a, b| b.size().total_cmp(&a.size()));
    let mut shown = findings(comparison, variant, names);
    shown.extend(movers.into_iter().take(MOST_MOVERS));
    let caption = "A count is a total, and a level its last value. Shares differ by percentage points.";
    totals(comparison, variant, "Figures", &shown, caption)
}

pub fn all_totals(comparison: &Comparison, variant: &Variant) -> Vec<Section> {
    let mut all = findings(comparison, variant, variant.pairing.metrics.keys().map(String::as_str));
    all.retain(|finding| !(finding.met.is_nil() && finding.horizon.is_nil()));
    let caption = "Metrics that were the same in every pair are left out. Of those that a change leaves alone, one in twenty looks higher or lower by chance.";
    if all.is_empty() { Vec::new() } else { totals(comparison, variant, "All figures", &all, caption) }
}

pub fn months(comparison: &Comparison, metric: &Metric) -> Section {
    let months = all_months(comparison);
    let step = months.len().div_ceil(MOST_MONTHS).max(1);
    let means =
        comparison.sides().flat_map(|side| months.clone().map(|it| side.mean(metric, When::Month(it)).mean));
    let digits = Digits::of(means.map(f64::abs).fold(0.0, f64::max) / 10.0, 0.0);
    let row = |month: u32| {
        let when = When::Month(month);
        let mut cells =
            vec![month.to_string().into(), digits.value(comparison.base.mean(metric, when).mean).into()];
        for variant in &comparison.variants {
            cells.push(digits.value(variant.side.mean(metric, when).mean).into());
            cells.push(
                comparison
                    .difference(variant, &metric.name, when)
                    .map_or("-".into(), |it| digits.change_cell(&it.change)),
            );
        }
        cells
    };
    let variants =
        comparison.variants.iter().map(|it| format!("#{}", clipped(&it.side.label, LONGEST_TITLE)));
    let titles = ["#month".into(), "#base".into()]
        .into_iter()
        .chain(variants.flat_map(|it| [it, "#difference".into()]));
    let thinned = if step > 1 { format!(" One month in {step} is shown.") } else { String::new() };
    let body = Body::Table(table(titles, months.step_by(step).map(row).collect()));
    Section::new(format!("Month by month: {}", metric.name), body)
        .caption(format!("± gives the 95% interval, and ~ marks what cannot be told from noise.{thinned}"))
}

/// For each player and level: what was asked for or else what leads, and the losses if they change.
pub fn grids(cases: &[Digest], variant: usize, lineup: &Lineup) -> Vec<Section> {
    let findings = |name| cases.iter().map(move |case| case.findings[variant].get::<str>(name));
    let mut names: IndexSet<_> =
        topics(cases, variant).into_iter().take(cases[0].asked.len().max(1)).collect();
    names.extend(findings("lost").flatten().any(|it| it.horizon.is_clear()).then_some("lost"));
    let mut sections = Vec::new();
    for (name, first) in names.into_iter().filter_map(|name| Some((name, findings(name).flatten().next()?))) {
        for when in spans(findings(name).flatten().any(|finding| finding.is_twofold)) {
            let cell = |finding: &Finding| {
                let it = finding.at(when);
                let digits = Digits::brief(&finding.metric, it.base.abs().max(it.value.abs()));
                marked(format!("{} → {}", digits.value(it.base), digits.value(it.value)), &it.change)
            };
            let label = clipped(&cases[0].labels[variant + 1], 70);
            let title =
                format!("{}, with {label}", capitalised(&subject(&first.metric, when)).replace('`', ""));
            sections.push(lineup.grid(title, findings(name).map(|it| it.map_or("-".into(), cell))));
        }
    }
    if let Some(last) = sections.last_mut() {
        last.caption = "From the base to the variant. ~ marks what cannot be told from noise, and totals.csv has the intervals.".into();
    }
    sections
}
