//! What each selector changes for the player.

use super::words::span;
use crate::experiment::selectors::{Played, PlayedSelector, Total};
use crate::render::csv::Csv;
use crate::render::number::{counted, figure, fixed, percent, plain};
use crate::render::page::{Body, Cell, Column, Page, Section, Table, Tone};

/// Standard errors in a 95% interval.
const INTERVAL: f64 = 1.96;

pub fn add(page: &mut Page, played: &Played) {
    page.lead.extend(lead(played));
    page.notes.push(
        "A selector decides which event a slot gets, not whether it is filled. Expect the mix of UFOs to move \
         and their number hardly at all, and close exponents such as 0.8 and 0.85 to look alike."
            .into(),
    );
    let types = played.ufo_types.iter().map(|id| (id.clone(), format!("ufos_{id}"), 1));
    let ufos =
        table(played, &[("all".into(), "ufos".into(), 1)].into_iter().chain(types).collect::<Vec<_>>());
    let others = [
        ("missions", "missions", 1),
        ("aliens per mission", "aliens_per_mission", 2),
        ("null events", "null_events", 1),
        ("repeats", "event_repeats", 1),
    ];
    let mut others =
        table(played, &others.map(|(title, metric, decimals)| (title.into(), metric.into(), decimals)));
    others.columns.push(Column::number("lost"));
    for (row, selector) in others.rows.iter_mut().zip(&played.selectors) {
        row.push(percent(selector.share_lost, 1).into());
    }
    let caption = format!(
        "Means of {} of {} on the same seeds, each played to the end even if lost. A * marks a difference \
         from {} that is beyond its own 95% interval.",
        counted(played.runs, "campaign"),
        counted(played.months.into(), "month"),
        played.base
    );
    page.sections.extend([
        Section::new("UFOs in a campaign", Body::Table(ufos)).caption(caption),
        Section::new("What else the player meets", Body::Table(others))
            .caption("A repeat is a mission with the same event as its category's last."),
    ]);
}

/// How far the number of UFOs moves, beside the type that moves most.
fn lead(played: &Played) -> Option<String> {
    let spread = |metric: &str| {
        let values = played.selectors.iter().filter_map(|selector| Some(selector.totals.get(metric)?.value));
        Some([values.clone().reduce(f64::min)?, values.reduce(f64::max)?])
    };
    played.selectors.get(1)?;
    let change = |[low, high]: [f64; 2]| (high - low) / high;
    let types = played.ufo_types.iter().map(|id| (id, format!("ufos_{id}")));
    let moved = types
        .filter(|(_, metric)| {
            played.selectors.iter().any(|selector| differs(played, &selector.totals[metric]))
        })
        .filter_map(|(id, metric)| Some((id, spread(&metric)?)));
    let mix = match moved.max_by(|a, b| change(a.1).total_cmp(&change(b.1))) {
        Some((id, range)) => format!("The type that moves most is the {id}: {}.", span(range, figure)),
        None => "No type's number moves by more than chance.".into(),
    };
    Some(format!("A campaign has {} UFOs. {mix}", span(spread("ufos")?, |ufos| fixed(ufos, 1))))
}

fn differs(played: &Played, total: &Total) -> bool {
    played.runs > 1 && total.difference.abs() > INTERVAL * total.difference_se
}

/// A row for each selector, and a column for each title, metric and number of decimals.
fn table(played: &Played, metrics: &[(String, String, usize)]) -> Table {
    let cell = |total: &Total, decimals| match differs(played, total) {
        true => Cell::toned(format!("*{}", fixed(total.value, decimals)), Tone::Strong),
        false => fixed(total.value, decimals).into(),
    };
    let row = |selector: &PlayedSelector| {
        let cells = metrics.iter().map(|(_, metric, decimals)| cell(&selector.totals[metric], *decimals));
        [selector.name.as_str().into()].into_iter().chain(cells).collect()
    };
    let intervals = metrics.iter().map(|(_, metric, decimals)| {
        let widest = played.selectors.iter().map(|selector| selector.totals[metric].se).fold(0.0, f64::max);
        format!("±{}", fixed(INTERVAL * widest, decimals + 1))
    });
    let intervals =
        ["95% interval".into()].into_iter().chain(intervals).map(|text| Cell::toned(text, Tone::Faint));
    Table {
        columns: [Column::text("selector")]
            .into_iter()
            .chain(metrics.iter().map(|(title, ..)| Column::number(title)))
            .collect(),
        rows: played
            .selectors
            .iter()
            .map(row)
            .chain((played.runs > 1).then(|| intervals.collect()))
            .collect(),
    }
}

pub fn csv(played: &Played) -> String {
    let mut csv = Csv::new(["selector", "metric", "runs", "value", "se", "difference", "difference_se"]);
    for selector in &played.selectors {
        for (metric, total) in &selector.totals {
            let figures = [played.runs as f64, total.value, total.se, total.difference, total.difference_se];
            csv.row([selector.name.clone(), metric.clone()].into_iter().chain(figures.map(plain)));
        }
    }
    csv.finish()
}
