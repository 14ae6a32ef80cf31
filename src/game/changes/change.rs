//! One difference between two games.

use std::ops::Range;

use serde::Serialize;
use serde_json::Value;

use crate::game::reading::json_number;
use crate::game::script::number;

#[derive(Clone, Debug, Serialize)]
pub struct Change {
    /// Where the new value is, or a removed one was.
    pub file: String,
    pub line: usize,
    /// As the game's files name it: `campaign main: minhappiness`, or a constant's name.
    pub key: String,
    /// Null on the side that lacks it.
    pub from: Value,
    pub to: Value,
    /// Whether the simulation follows it.
    pub modelled: bool,
    /// The levels and keys of the scenario that it moves.
    #[serde(skip)]
    pub moves: Vec<(String, String)>,
}

/// How to take a change back out of the new game.
pub enum Undo {
    /// Nothing reads it.
    Nothing,
    Script {
        script: usize,
        span: Range<usize>,
        text: Vec<u8>,
    },
    Constant(String, f64),
}

impl Change {
    pub fn new(file: &str, line: usize, key: String, from: Value, to: Value) -> Self {
        let file = file.trim_start_matches("./").into();
        Self { file, line, key, from, to, modelled: false, moves: Vec::new() }
    }
}

/// A number if the game would take all of `text` for one, and for the same one whatever the key's type.
pub fn value_of(text: &str) -> Value {
    match (number::int(text), number::float(text)) {
        (Some((whole, "")), _) if whole.to_string() == text => whole.into(),
        (_, Some((number, ""))) if text.contains('.') => json_number(number),
        _ => text.into(),
    }
}
