//! Battle odds as pages and files. Each question is a function from checked inputs to an [`Answer`].

mod battle;
mod death_star;
mod graph;
mod invasion;
mod ships;
mod tables;
mod terms;
mod warlight;
mod words;

use serde::Serialize;
use serde_json::{Value, json};

pub use battle::battle;
pub use death_star::death_star;
pub use graph::Span;
pub use invasion::{Attackers, InvasionQuestion, invasion};
pub use ships::ships;
pub use tables::tables;
pub use warlight::{WarlightQuestion, warlight};

use crate::error::Warning;
use crate::odds::{Odds, Percent, Verdict};
use crate::render::csv::Csv;
use crate::render::page::{Body, Cell, Column, Page, Section, Table};

/// About the most points that a chart needs.
const MAX_DRAWN: usize = 400;

/// One result, for people, for scripts and for a folder.
#[derive(Debug)]
pub struct Answer {
    pub page: Page,
    pub summary: Value,
    /// Names and contents.
    pub files: Vec<(String, String)>,
}

impl Answer {
    /// `rules` are the inputs in words, and the fields of `inputs` begin the summary.
    fn new(title: String, rules: String, inputs: impl Serialize) -> Self {
        let page = Page { title, subtitle: format!("{rules} Exact."), ..Page::default() };
        Self { page, summary: json!(inputs), files: Vec::new() }
    }

    /// Adds the fields of an object to the summary.
    fn record(&mut self, fields: Value) {
        self.summary = joined(self.summary.take(), fields);
    }

    /// Warns of a percentage such as 0.6, which its author may have meant as 60%.
    fn doubt(&mut self, what: &str, percent: Percent) {
        if percent > Percent::NONE && percent < Percent::whole(1) {
            let advice = "these are percentages, not shares: for 60% write 60, not 0.6";
            self.page.warnings.push(Warning::new(format!("{what} is only {percent}"), advice));
            self.summary["warnings"] = json!(self.page.warnings);
        }
    }

    /// Adds a CSV file whose columns are the fields of `rows`.
    fn add_csv(&mut self, name: impl Into<String>, rows: impl IntoIterator<Item = Value>) {
        let mut csv = None;
        for row in rows {
            let Value::Object(fields) = row else { continue };
            csv.get_or_insert_with(|| Csv::new(fields.keys())).row(fields.values().map(
                |value| match value {
                    Value::Null => String::new(),
                    Value::String(text) => text.clone(),
                    // Unlike `number::plain`, this keeps every digit of a tiny chance.
                    number => number.to_string(),
                },
            ));
        }
        self.files.extend(csv.map(|csv| (name.into(), csv.finish())));
    }
}

/// The fields of two objects.
fn joined(mut first: Value, second: Value) -> Value {
    if let (Value::Object(fields), Value::Object(more)) = (&mut first, second) {
        fields.extend(more);
    }
    first
}

/// The headline of an attack, in which `success` names what the attacker wants.
fn chance_table(success: &str, odds: Odds, verdict: Verdict) -> Section {
    let columns = [Column::number(success), Column::number("Does not"), Column::text("The attack is")];
    table(
        "Chance",
        columns,
        [[words::success, words::failure, words::advice].map(|cell| cell(odds, verdict))],
    )
}

fn table<const N: usize>(
    title: impl Into<String>,
    columns: [Column; N],
    rows: impl IntoIterator<Item = [Cell; N]>,
) -> Section {
    Section::new(
        title,
        Body::Table(Table { columns: columns.into(), rows: rows.into_iter().map(Vec::from).collect() }),
    )
}
