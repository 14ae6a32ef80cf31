//! Ladders to paste, and whether they pass.

use indexmap::IndexSet;

use super::verdicts::{TRY_SUGGEST, faults};
use crate::experiment::selectors::Suggestion;
use crate::render::number::{listed, percent};
use crate::render::page::{Body, Page, Section};

pub fn add(page: &mut Page, suggestion: &Suggestion) {
    page.lead.iter_mut().for_each(|line| *line = line.replace(TRY_SUGGEST, ""));
    page.sections.push(section(suggestion));
}

fn section(suggestion: &Suggestion) -> Section {
    let gaps: IndexSet<String> =
        suggestion.tables.iter().map(|table| percent(table.spacing.ratio - 1.0, 1)).collect();
    let left: IndexSet<&str> =
        suggestion.tables.iter().flat_map(|table| faults(&table.verdict)).map(|(fault, _)| fault).collect();
    let verdict = match left.is_empty() {
        true => "They meet the criteria.".into(),
        false => format!(
            "No ladder that was tried meets every criterion with this selector. These come nearest, and fail on: {}.",
            Vec::from_iter(left).join(", ")
        ),
    };
    let title = format!("Ladders for {}, to paste into a scenario", suggestion.selector);
    match suggestion.tables.is_empty() {
        true => Section::new(
            title,
            Body::Paragraphs(vec!["There is no table that could be spaced and judged.".into()]),
        ),
        false => Section::new(title, Body::Code(suggestion.toml.trim_end().into()))
            .caption(format!("The thresholds are {} apart. {verdict}", listed(&Vec::from_iter(gaps)))),
    }
}
