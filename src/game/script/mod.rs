//! The language of the game's `.ufo` scripts. Values keep their place, so that they can be edited there.

mod edit;
mod lexer;
pub mod number;
pub mod outline;
mod parser;
pub mod schema;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

pub use edit::Edits;
pub use parser::{Parsed, parse};

use super::files::Owner;
use crate::error::Error;
use crate::input::encoding_of;

/// One file, byte for byte.
#[derive(Debug)]
pub struct Script {
    /// Its name to the game, such as `ufos/campaign.ufo`.
    pub name: String,
    /// Where it is, for messages.
    pub shown: String,
    pub bytes: Vec<u8>,
    pub owner: Owner,
    line_starts: Vec<usize>,
    encoding: OnceCell<&'static encoding_rs::Encoding>,
}

impl Script {
    pub fn new(name: &str, shown: &str, bytes: Vec<u8>) -> Self {
        let after_line_ends = (1..).zip(&bytes).filter(|(_, byte)| **byte == b'\n').map(|(next, _)| next);
        let line_starts = std::iter::once(0).chain(after_line_ends).collect();
        Self {
            name: name.into(),
            shown: shown.into(),
            bytes,
            owner: Owner::Game,
            line_starts,
            encoding: OnceCell::new(),
        }
    }

    pub fn owned_by(self, owner: Owner) -> Rc<Self> {
        Rc::new(Self { owner, ..self })
    }

    pub fn with_bytes(&self, bytes: Vec<u8>) -> Rc<Self> {
        Self::new(&self.name, &self.shown, bytes).owned_by(self.owner)
    }

    /// What a token says, without quotes or escapes.
    fn text(&self, token: &Range<usize>) -> String {
        let token = &self.bytes[token.clone()];
        let [b'"', inner @ .., b'"'] = token else { return String::from_utf8_lossy(token).into_owned() };
        let encoding = if inner.is_ascii() {
            encoding_rs::UTF_8
        } else {
            self.encoding.get_or_init(|| encoding_of(&self.bytes))
        };
        let text = encoding.decode_without_bom_handling(inner).0;
        text.replace("\\\"", "\"").replace("\\n", "\n").replace("\\t", "\t")
    }

    pub fn line_end(&self) -> &'static str {
        if self.line_starts.get(1).is_some_and(|&second| self.bytes[..second].ends_with(b"\r\n")) {
            "\r\n"
        } else {
            "\n"
        }
    }

    pub fn line(&self, at: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= at)
    }

    /// `FILE:LINE` of a byte.
    pub fn place(&self, at: usize) -> String {
        format!("{}:{}", self.shown, self.line(at))
    }

    pub fn error(&self, message: impl Into<String>, span: Range<usize>) -> Error {
        // Bytes that are not UTF-8 grow when decoded, which moves the span.
        let start = String::from_utf8_lossy(&self.bytes[..span.start]).len();
        Error::input(message).in_file(
            &self.shown,
            &String::from_utf8_lossy(&self.bytes),
            start..start + span.len(),
        )
    }
}

/// `kind id { ... }`
#[derive(Debug)]
pub struct Block {
    pub script: Rc<Script>,
    /// Where its kind is written.
    pub start: usize,
    pub kind: String,
    pub id: String,
    pub body: Body,
}

impl Block {
    pub fn place(&self) -> String {
        self.script.place(self.start)
    }

    /// Its `name` as a player sees it, or the id where the text is kept elsewhere.
    pub fn title(&self) -> &str {
        let name = self.body.text("name").map(|name| name.strip_prefix('_').unwrap_or(name));
        name.filter(|name| !name.is_empty() && !name.starts_with("*msgid:")).unwrap_or(&self.id)
    }
}

#[derive(Debug)]
pub struct Body {
    /// From brace to brace.
    pub span: Range<usize>,
    pub fields: Vec<Field>,
}

#[derive(Debug)]
pub struct Field {
    pub key: String,
    pub key_start: usize,
    /// The whole value, with any quotes or brackets.
    pub span: Range<usize>,
    pub value: Value,
}

#[derive(Debug)]
pub enum Value {
    Number(f64),
    Bool(bool),
    Text(String),
    Numbers(Vec<f64>),
    List(Vec<String>),
    Body(Body),
}

impl Body {
    /// The field at a path such as `salary.pilot_base`. Of repeated keys the last wins.
    pub fn field(&self, path: &str) -> Option<&Field> {
        let mut last_first = self.fields.iter().rev();
        last_first.find_map(|field| match (path.strip_prefix(&field.key)?, &field.value) {
            ("", _) => Some(field),
            (rest, Value::Body(inner)) => inner.field(rest.strip_prefix('.')?),
            _ => None,
        })
    }

    pub fn number(&self, path: &str) -> Option<f64> {
        if let Value::Number(number) = self.field(path)?.value { Some(number) } else { None }
    }

    pub fn flag(&self, path: &str) -> Option<bool> {
        if let Value::Bool(flag) = self.field(path)?.value { Some(flag) } else { None }
    }

    pub fn text(&self, path: &str) -> Option<&str> {
        if let Value::Text(text) = &self.field(path)?.value { Some(text) } else { None }
    }

    pub fn numbers(&self, path: &str) -> &[f64] {
        if let Some(Field { value: Value::Numbers(numbers), .. }) = self.field(path) { numbers } else { &[] }
    }

    /// The items of the list under `key`. A repeated list replaces the earlier one, but for those that add up.
    pub fn list<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a str> {
        let adds_up = ["category", "team"].contains(&key) || key.starts_with("require_");
        let replaced = if adds_up { 0 } else { self.lists(key).count().saturating_sub(1) };
        self.lists(key).skip(replaced).flatten().map(String::as_str)
    }

    /// Every list under a key that may be repeated, each on its own.
    pub fn lists<'a>(&'a self, key: &str) -> impl Iterator<Item = &'a [String]> {
        self.all(key).filter_map(|value| if let Value::List(items) = value { Some(&items[..]) } else { None })
    }

    /// Every body under a key that may be repeated.
    pub fn bodies<'a>(&'a self, key: &str) -> impl Iterator<Item = &'a Body> {
        self.all(key).filter_map(|value| if let Value::Body(body) = value { Some(body) } else { None })
    }

    fn all<'a>(&'a self, key: &str) -> impl Iterator<Item = &'a Value> {
        self.fields.iter().filter(move |field| field.key == key).map(|field| &field.value)
    }
}
