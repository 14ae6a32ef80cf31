//! Cells of plain text, for the pages about the game's files.

use serde_json::Value;

use crate::render::page::Cell;
use crate::scenario::write::inline;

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
