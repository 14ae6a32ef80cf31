//! An event table at one interest, or along a range of them.

use std::collections::BTreeSet;

use indexmap::IndexSet;

use super::{Detail, columns, judged, names};
use crate::render::number::{count, figure, fixed, percent};
use crate::render::page::{Axis, Body, Cell, Chart, Mark, Medium, Section, Series, Table, Tone};
use crate::selector::{EventTable, Lab, Reading, Study};

pub fn sections(lab: &Lab, detail: Detail) -> Vec<Section> {
    let [low, high] = lab.question.interests;
    let mut sections = Vec::from_iter((detail >= Detail::Figures).then(|| figures(lab, detail)));
    for (place, table) in lab.question.tables.iter().enumerate().filter(|_| detail == Detail::Events) {
        sections.push(chances(lab, place, table));
        if low < high {
            sections.push(null_chart(lab, place, table));
            sections.extend(judged(lab).map(|study| mix_chart(study, place, table)));
        }
    }
    sections
}

fn figures(lab: &Lab, detail: Detail) -> Section {
    // The files hold every reading.
    let gaps = if detail == Detail::Events { 5 } else { 1 };
    let mut rows = Vec::new();
    for (place, table) in lab.question.tables.iter().enumerate() {
        for study in judged(lab) {
            let readings = &study.tables[place].readings;
            let shown: BTreeSet<usize> = (0..=gaps).map(|gap| gap * (readings.len() - 1) / gaps).collect();
            rows.extend(shown.into_iter().map(|at| figures_row(table, study, &readings[at])));
        }
    }
    let titles = ["interest", "null", "newest", "top quarter", "2 in a row", "3 in a row"];
    let table = Table { columns: columns(&["table", "selector"], titles), rows };
    Section::new("Nulls and repeats", Body::Table(table)).caption(format!(
        "The newest event's chance is still growing until the next threshold. In a row: \
         the chance that some event comes that often in a row within {} picks.",
        count(lab.question.run.into())
    ))
}

fn figures_row(table: &EventTable, study: &Study, reading: &Reading) -> Vec<Cell> {
    let cells = [
        table.category.clone(),
        study.candidate.name.clone(),
        fixed(reading.interest, 0),
        percent(reading.null_rate, 1),
        percent(reading.newest.unwrap_or(f64::NAN), 1),
        reading.top_quarter.to_string(),
        percent(reading.twice_in_a_row, 1),
        percent(reading.three_in_a_row, 1),
    ];
    cells.map(Cell::from).into()
}

/// Each event's chance at the highest interest asked about, newest first.
fn chances(lab: &Lab, place: usize, table: &EventTable) -> Section {
    let readings: Vec<&Reading> =
        judged(lab).filter_map(|study| study.tables[place].readings.last()).collect();
    let possible: BTreeSet<usize> =
        readings.iter().flat_map(|reading| &reading.events).map(|entry| entry.index).collect();
    let row = |texts: [String; 3], tone, chance: &dyn Fn(&Reading) -> f64| {
        let chances = readings.iter().map(|reading| percent(chance(reading), 2));
        texts.into_iter().chain(chances).map(|text| Cell::toned(text, tone)).collect::<Vec<_>>()
    };
    let mut rows = Vec::new();
    for &index in possible.iter().rev() {
        let event = &table.events[index];
        let aliens = if event.ufo.is_some() && event.aliens > 0 {
            format!("+{}", event.aliens)
        } else {
            String::new()
        };
        let texts = [event.ufo.clone().unwrap_or("(null)".into()), aliens, figure(event.threshold)];
        let tone = if event.ufo.is_some() { Tone::Plain } else { Tone::Faint };
        rows.push(row(texts, tone, &|reading| {
            reading.events.iter().find(|entry| entry.index == index).map_or(0.0, |entry| entry.chance)
        }));
    }
    if readings.iter().any(|reading| reading.below_every_threshold > 0.0) {
        let texts = ["(null)", "", "below all"].map(String::from);
        rows.push(row(texts, Tone::Faint, &|reading| reading.below_every_threshold));
    }
    let columns = columns(&["event"], ["aliens", "threshold"].into_iter().chain(names(judged(lab))));
    let title =
        format!("The {} events at interest {}", table.category, count(lab.question.interests[1].into()));
    Section::new(title, Body::Table(Table { columns, rows }))
}

fn over_interest(readings: &[Reading], label: &str, series: Vec<Series>) -> Chart {
    let xs = readings.iter().map(|reading| reading.interest).collect();
    Chart { x: Axis::new("the category's interest"), y: Axis::percent(label), xs, series, ..Chart::default() }
}

fn null_chart(lab: &Lab, place: usize, table: &EventTable) -> Section {
    let series = |study: &Study| {
        Series::new(
            &study.candidate.name,
            study.tables[place].readings.iter().map(|at| at.null_rate).collect(),
        )
    };
    let readings = judged(lab).next().map_or(&[][..], |study| &study.tables[place].readings);
    let mut chart = over_interest(readings, "null rate", judged(lab).map(series).collect());
    chart.marks.push(Mark { label: "wanted".into(), x: None, y: Some(lab.question.criteria.nulls) });
    Section::new(format!("Nulls in the {} table", table.category), Body::Chart(chart))
}

fn mix_chart(study: &Study, place: usize, table: &EventTable) -> Section {
    let readings = &study.tables[place].readings;
    let ufos: IndexSet<&String> = readings
        .iter()
        .flat_map(|reading| &reading.events)
        .filter_map(|entry| entry.event.ufo.as_ref())
        .collect();
    let share = |reading: &Reading, ufo: &String| -> f64 {
        let own = reading.events.iter().filter(|entry| entry.event.ufo.as_ref() == Some(ufo));
        own.map(|entry| entry.chance).sum()
    };
    let series =
        ufos.into_iter().map(|ufo| Series::new(ufo, readings.iter().map(|at| share(at, ufo)).collect()));
    let chart = Chart { stacked: true, ..over_interest(readings, "share of picks", series.collect()) };
    Section::new(format!("The {} UFOs with {}", table.category, study.candidate.name), Body::Chart(chart))
        .caption("What is left up to 100% is null.")
        .only_on(Medium::Web)
}
