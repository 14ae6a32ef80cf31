//! An event table at one interest, or along a range of them.

use std::collections::BTreeSet;

use indexmap::IndexSet;

use super::words::{Detail, event_name, judged, names, reason};
use crate::render::number::{count, figure, fixed, percent};
use crate::render::page::{Axis, Body, Cell, Chart, Mark, Medium, Section, Series, Tone};
use crate::selector::{Absence, Absent, Event, EventTable, Lab, Reading, Study};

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
    let titles =
        ["table:", "selector:", "interest", "null", "newest", "top quarter", "2 in a row", "3 in a row"];
    Section::table("Nulls and repeats", &titles, rows).caption(format!(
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

/// Newest first: each event that can come at the highest interest asked about, or that is kept from coming.
fn chances(lab: &Lab, place: usize, table: &EventTable) -> Section {
    let studies: Vec<_> =
        judged(lab).filter_map(|it| Some((&it.tables[place], it.tables[place].readings.last()?))).collect();
    let interest = lab.question.interests[1];
    let possible = studies.iter().flat_map(|(_, reading)| &reading.events).map(|entry| (&entry.event, None));
    let waiting = table.barred.iter().filter(|barred| barred.event.threshold < f64::from(interest));
    let absent = studies.iter().flat_map(|(study, _)| &study.never_picked).chain(waiting);
    let mut events: Vec<(&Event, Option<Absence>)> =
        absent.map(|Absent { event, why }| (event, Some(*why))).chain(possible).collect();
    events.sort_by(|a, b| b.0.threshold.total_cmp(&a.0.threshold).then(a.0.ufo.cmp(&b.0.ufo)));
    events.dedup_by_key(|(event, _)| *event);

    let mut rows: Vec<Vec<Cell>> = Vec::new();
    for &(event, why) in &events {
        let chances = studies.iter().map(|(study, reading)| {
            match reading.events.iter().find(|it| it.event == *event) {
                None if study.never_picked.iter().any(|absent| absent.event == *event) => {
                    Cell::toned("never", Tone::Bad)
                }
                entry => percent(entry.map_or(0.0, |entry| entry.chance), 2).into(),
            }
        });
        let name =
            Cell::toned(event_name(event), if event.ufo.is_some() { Tone::Plain } else { Tone::Faint });
        let why = why.map(|why| reason(why, &lab.question)).unwrap_or_default();
        rows.push(
            [name, figure(event.threshold).into()].into_iter().chain(chances).chain([why.into()]).collect(),
        );
    }
    if studies.iter().any(|(_, reading)| reading.below_every_threshold > 0.0) {
        let chances = studies.iter().map(|(_, reading)| percent(reading.below_every_threshold, 2));
        let texts = ["(null)".into(), "below all".into()].into_iter().chain(chances).chain([String::new()]);
        rows.push(texts.map(|text| Cell::toned(text, Tone::Faint)).collect());
    }
    let why = events.iter().any(|(_, why)| why.is_some()).then_some("why not:");
    let titles = Vec::from_iter(["event:", "threshold"].into_iter().chain(names(judged(lab))).chain(why));
    rows.iter_mut().for_each(|row| row.truncate(titles.len()));
    Section::table(
        format!("The {} events at interest {}", table.category, count(interest.into())),
        &titles,
        rows,
    )
    .caption("A number after a UFO is the aliens that the event adds.")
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
