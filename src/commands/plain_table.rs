//! Tables of plain text, for the pages about the game's files.

use serde_json::Value;

use crate::render::page::{Body, Cell, Column, Section, Table};
use crate::scenario::write::inline;

/// A table whose first `texts` columns hold text, and the others numbers.
pub fn table(
    title: &str,
    columns: &[&str],
    texts: usize,
    rows: impl IntoIterator<Item = Vec<Cell>>,
) -> Section {
    let column =
        |(at, title): (usize, &&str)| if at < texts { Column::text(*title) } else { Column::number(*title) };
    let columns = columns.iter().enumerate().map(column).collect();
    Section::new(title, Body::Table(Table { columns, rows: rows.into_iter().collect() }))
}

pub fn cells<const N: usize>(texts: [String; N]) -> Vec<Cell> {
    texts.into_iter().map(Cell::from).collect()
}

/// A scenario's value, short enough for a cell.
pub fn brief(value: Option<&Value>) -> String {
    match value {
        None => "none".into(),
        Some(Value::Object(table)) if table.len() > 2 => "defined".into(),
        Some(value) => shortened(&inline(value)),
    }
}

pub fn shortened(text: &str) -> String {
    const WIDTH: usize = 26;
    if text.chars().nth(WIDTH).is_some() {
        text.chars().take(WIDTH - 1).chain(['…']).collect()
    } else {
        text.into()
    }
}
