//! The selector lab as pages and files.

pub mod campaigns;
mod events;
pub mod files;
mod picks;
pub mod suggestion;
mod verdicts;

use crate::render::number::{counted, listed};
use crate::render::page::{Column, Page};
use crate::selector::{Lab, Method, Study};

/// How much of the event tables a page shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Whether they meet the criteria.
    Verdicts,
    /// Also their figures at the interest asked about.
    Figures,
    /// Also each event's chance.
    Events,
}

pub fn page(lab: &Lab, detail: Detail) -> Page {
    let mut page = Page {
        title: "Selector lab".into(),
        subtitle: format!("{}; {}", counted(lab.studies.len() as u64, "selector"), methods(lab)),
        lead: picks::lead(lab).into_iter().chain(verdicts::lead(lab)).collect(),
        warnings: lab.warnings.clone(),
        sections: picks::sections(lab),
        ..Page::default()
    };
    if judged(lab).next().is_some() {
        page.sections.extend(verdicts::sections(lab));
        if lab.question.with_readings {
            page.sections.extend(events::sections(lab, detail));
        }
    }
    page
}

fn methods(lab: &Lab) -> String {
    let integrated = names(lab.studies.iter().filter(|study| study.method == Method::Integrated));
    match integrated.len() {
        0 => "chances are exact, from closed forms".into(),
        count if count == lab.studies.len() => "chances are integrated to 1e-5, not sampled".into(),
        _ => format!("chances are integrated to 1e-5 for {}, and otherwise exact", listed(&integrated)),
    }
}

/// The selectors that have been tried on event tables.
fn judged(lab: &Lab) -> impl Iterator<Item = &Study> + Clone {
    lab.studies.iter().filter(|study| !study.tables.is_empty())
}

fn names<'a>(studies: impl Iterator<Item = &'a Study>) -> Vec<&'a str> {
    studies.map(|study| study.candidate.name.as_str()).collect()
}

/// Columns of text followed by columns of numbers.
fn columns<T: Into<String>>(texts: &[&str], numbers: impl IntoIterator<Item = T>) -> Vec<Column> {
    texts.iter().copied().map(Column::text).chain(numbers.into_iter().map(Column::number)).collect()
}

/// "3 to 5", or just "3" if both ends read the same.
fn span(range: [f64; 2], show: fn(f64) -> String) -> String {
    let [low, high] = range.map(show);
    if low == high { low } else { format!("{low} to {high}") }
}
