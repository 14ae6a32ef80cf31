//! Ladders to paste, and whether they pass.

use indexmap::IndexSet;
use serde::Serialize;

use super::verdicts::faults;
use crate::experiment::selectors::Suggestion;
use crate::render::number::{count, figure, listed, percent};
use crate::render::page::{Body, Section};

#[derive(Serialize)]
pub struct Advice {
    #[serde(flatten)]
    suggestion: Suggestion,
    /// What it changes, and whether that is enough.
    summary: String,
}

impl Advice {
    pub fn new(suggestion: Suggestion) -> Self {
        let tables = &suggestion.tables;
        let gaps: IndexSet<String> =
            tables.iter().map(|table| percent(table.spacing.ratio - 1.0, 1)).collect();
        let mut told = vec![format!("The thresholds are {} apart.", listed(&Vec::from_iter(gaps)))];
        for (category, (ufo, [from, to])) in
            tables.iter().flat_map(|it| it.moved.iter().map(|moved| (&it.category, moved)))
        {
            told.push(format!(
                "In {category}, the {ufo} moves from threshold {} to {}.",
                figure(*from),
                figure(*to)
            ));
        }
        for (ufo, unlocks) in &suggestion.unlocks {
            let [from, to] = unlocks.map(|unlock| count(unlock.into()));
            told.push(format!("The {ufo} is unlocked at overall interest {to} in place of {from}."));
        }
        let left: IndexSet<&str> =
            tables.iter().flat_map(|table| faults(&table.verdict)).map(|(fault, _)| fault).collect();
        told.push(match left.is_empty() {
            true => "They meet the criteria.".into(),
            false => format!(
                "No ladder that was tried meets every criterion with this selector. These come nearest, and fail on: {}.",
                Vec::from_iter(left).join(", ")
            ),
        });
        let summary = if tables.is_empty() {
            "There is no table that could be spaced and judged.".into()
        } else {
            told.join(" ")
        };
        Self { suggestion, summary }
    }

    pub fn section(&self) -> Section {
        let title = format!("Ladders for {}, to paste into a scenario", self.suggestion.selector);
        match self.suggestion.tables.is_empty() {
            true => Section::new(title, Body::Paragraphs(vec![self.summary.clone()])),
            false => {
                Section::new(title, Body::Code(self.suggestion.toml.trim_end().into())).caption(&self.summary)
            }
        }
    }
}
