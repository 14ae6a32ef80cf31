//! The selector lab for spreadsheets and scripts.

use super::words::{names, reason};
use crate::render::csv::Csv;
use crate::render::number::plain;
use crate::selector::{Absent, Lab, Method, Question, Reading};

type Writer = fn(&Lab) -> String;

/// Each file's name, and what makes its text.
pub fn all(question: &Question) -> Vec<(&'static str, Writer)> {
    let mut files: Vec<(_, Writer)> = vec![("selectors.csv", selectors), ("distribution.csv", distribution)];
    if !question.tables.is_empty() {
        files.extend([("failures.csv", failures as Writer), ("never-picked.csv", never_picked)]);
        if question.with_readings {
            files.extend([("tables.csv", tables as Writer), ("events.csv", events)]);
        }
    }
    files
}

fn selectors(lab: &Lab) -> String {
    let tops = lab.studies.iter().take(1).flat_map(|study| study.top.keys()).map(|top| format!("top_{top}"));
    let header = ["selector", "formula", "method", "interest", "lowest", "median", "mean", "highest"];
    let mut csv = Csv::new(header.map(String::from).into_iter().chain(tops));
    for study in &lab.studies {
        let method = if study.method == Method::Exact { "exact" } else { "integrated" };
        let texts = [&study.candidate.name, &study.candidate.formula, method].map(String::from);
        let picks = [lab.question.interests[1].into(), study.lowest, study.median, study.mean, study.highest];
        csv.row(texts.into_iter().chain(picks.iter().chain(study.top.values()).copied().map(plain)));
    }
    csv.finish()
}

fn distribution(lab: &Lab) -> String {
    let mut csv = Csv::new(["pick_above"].into_iter().chain(names(lab.studies.iter())));
    for (at, &pick) in lab.grid.iter().enumerate() {
        csv.row([pick].into_iter().chain(lab.studies.iter().map(|study| study.above[at])).map(plain));
    }
    csv.finish()
}

/// Every reading, with the cells that say whose it is.
fn readings(lab: &Lab) -> impl Iterator<Item = ([String; 3], &Reading)> {
    lab.studies.iter().flat_map(|study| {
        study.tables.iter().flat_map(|table| {
            let owner =
                |at: &Reading| [study.candidate.name.clone(), table.category.clone(), plain(at.interest)];
            table.readings.iter().map(move |reading| (owner(reading), reading))
        })
    })
}

const OWNER: [&str; 3] = ["selector", "category", "interest"];

fn tables(lab: &Lab) -> String {
    let header =
        ["null_rate", "below_every_threshold", "newest", "top_quarter", "twice_in_a_row", "three_in_a_row"];
    let mut csv = Csv::new(OWNER.into_iter().chain(header));
    for (owner, at) in readings(lab) {
        let (newest, top_quarter) = (at.newest.unwrap_or(f64::NAN), at.top_quarter as f64);
        let figures = [
            at.null_rate,
            at.below_every_threshold,
            newest,
            top_quarter,
            at.twice_in_a_row,
            at.three_in_a_row,
        ];
        csv.row(owner.into_iter().chain(figures.map(plain)));
    }
    csv.finish()
}

fn events(lab: &Lab) -> String {
    let mut csv = Csv::new(OWNER.into_iter().chain(["threshold", "ufo", "aliens", "chance"]));
    for (owner, reading) in readings(lab) {
        for entry in &reading.events {
            let (event, chance) = (&entry.event, plain(entry.chance));
            let cells = [
                plain(event.threshold),
                event.ufo.clone().unwrap_or_default(),
                event.aliens.to_string(),
                chance,
            ];
            csv.row(owner.iter().chain(&cells));
        }
    }
    csv.finish()
}

fn failures(lab: &Lab) -> String {
    let mut csv = Csv::new(["selector", "category", "criterion", "from_interest", "to_interest"]);
    for study in &lab.studies {
        for table in &study.tables {
            let never = table
                .verdict
                .judged
                .is_none()
                .then_some(("enough_events", [1.0, lab.question.ceiling.into()]));
            let findings = table.verdict.findings().into_iter();
            let failing =
                findings.flat_map(|(name, finding)| finding.failing.iter().map(move |&range| (name, range)));
            for (criterion, [from, to]) in never.into_iter().chain(failing) {
                csv.row([&study.candidate.name, &table.category, criterion, &plain(from), &plain(to)]);
            }
        }
    }
    csv.finish()
}

fn never_picked(lab: &Lab) -> String {
    let mut csv = Csv::new(["selector", "category", "threshold", "ufo", "aliens", "why"]);
    for (study, table) in
        lab.studies.iter().flat_map(|study| study.tables.iter().map(move |table| (study, table)))
    {
        for Absent { event, why } in &table.never_picked {
            let (ufo, why) = (event.ufo.clone().unwrap_or_default(), reason(*why, &lab.question));
            csv.row([
                &study.candidate.name,
                &table.category,
                &plain(event.threshold),
                &ufo,
                &event.aliens.to_string(),
                &why,
            ]);
        }
    }
    csv.finish()
}
