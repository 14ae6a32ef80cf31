//! Checking one file or flag against the schema, while its text is at hand to point into.

use std::ops::Range;

use serde_json::{Map, Value};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::schema::{Key, KeyType};
use crate::error::Error;
use crate::input::{Typed, nearest, parse_number};

const MAX_ID_LENGTH: usize = 48;
/// The most entries in any table. Nations, categories and UFO types have a lower limit of their own.
const MAX_ENTRIES: usize = 5000;

/// An error, and the bytes of the text that it is about.
pub type Checked<T> = Result<T, (Error, Range<usize>)>;

/// Turns TOML into checked values.
pub struct Validator {
    /// The top of the file, for finding the key that a misplaced one was meant to be.
    pub root: Key,
}

impl Validator {
    pub fn value(&self, path: &str, key: Key, value: &Spanned<DeValue<'_>>) -> Checked<Value> {
        let at_value = |error| (error, value.span());
        let wrong = |shown: &str| Err(at_value(must_be(path, key, shown)));
        match (key.kind(), value.get_ref()) {
            (KeyType::Table, DeValue::Table(table)) => self.table(path, key, table, value.span()),
            (KeyType::Table, DeValue::String(name)) if path == "player" => {
                Ok(serde_json::json!({ "extends": name }))
            }
            (KeyType::List, DeValue::Array(items)) if has_length(key, "Items", items.len()) => {
                let item = |(at, item)| self.value(&format!("{path}[{at}]"), key.item(at), item);
                items.iter().enumerate().map(item).collect()
            }
            (_, DeValue::Array(items)) => wrong(&format!("a list of {}", items.len())),
            (_, DeValue::Table(_)) => wrong("a table"),
            (_, DeValue::Datetime(_)) => wrong("a date"),
            (_, DeValue::String(text)) => scalar(path, key, text).map_err(at_value),
            (_, DeValue::Boolean(switch)) => scalar(path, key, &switch.to_string()).map_err(at_value),
            (_, DeValue::Float(number)) => scalar(path, key, number.as_str()).map_err(at_value),
            (_, DeValue::Integer(number)) => match i128::from_str_radix(number.as_str(), number.radix()) {
                Ok(number) => scalar(path, key, &number.to_string()).map_err(at_value),
                Err(_) => wrong(number.as_str()),
            },
        }
    }

    pub fn table(&self, path: &str, key: Key, table: &DeTable<'_>, span: Range<usize>) -> Checked<Value> {
        if table.len() > MAX_ENTRIES {
            let error = Error::input(format!("`{path}` has more than the limit of {MAX_ENTRIES} entries"));
            return Err((error.help("keep fewer"), span));
        }
        Key::check_depth(path).map_err(|error| (error, span.clone()))?;
        let mut checked = Map::new();
        for (name, value) in table {
            let (at_name, name) = (|error| (error, name.span()), name.get_ref().as_ref());
            let inner_path = if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") };
            let inner = key.child(name).ok_or_else(|| at_name(self.unknown_key(key, &inner_path, name)))?;
            if key.entry().is_some() {
                check_id(name).map_err(at_name)?;
            }
            checked.insert(name.to_owned(), self.value(&inner_path, inner, value)?);
        }
        let mut required = key.json()["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
        match required.find(|name| !checked.contains_key(*name)) {
            Some(name) => Err((Error::input(format!("`{path}` lacks `{name}`")).help("add that key"), span)),
            None => Ok(Value::Object(checked)),
        }
    }

    fn unknown_key(&self, table: Key, path: &str, name: &str) -> Error {
        if name.contains('.') {
            Error::input(format!("unknown key \"{name}\"")).help("write a dotted key without quotes")
        } else if path.contains('[') {
            crate::input::unknown("key", name, table.names())
        } else {
            self.root.unknown_key(path)
        }
    }
}

/// Ids become parts of keys, metric names and CSV columns, so they are kept plain.
pub fn check_id(id: &str) -> Result<(), Error> {
    let is_plain = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
    if id.starts_with(char::is_alphanumeric)
        && id.chars().all(is_plain)
        && id.chars().count() <= MAX_ID_LENGTH
    {
        return Ok(());
    }
    Err(Error::input(format!("`{id}` cannot be an id")).help(format!(
        "use up to {MAX_ID_LENGTH} letters, digits, `_` and `-`, starting with a letter or digit"
    )))
}

/// A single value from its text. Files, flags and spreadsheet cells all come through here.
pub fn scalar(path: &str, key: Key, text: &str) -> Result<Value, Error> {
    let wrong = || must_be(path, key, &format!("`{text}`"));
    match key.kind() {
        KeyType::Table | KeyType::List => Err(wrong()),
        KeyType::Switch => match text.trim().to_lowercase().as_str() {
            "true" | "yes" | "on" | "1" => Ok(true.into()),
            "false" | "no" | "off" | "0" => Ok(false.into()),
            _ => Err(wrong()),
        },
        KeyType::Text if key.choices().is_empty() => {
            if has_length(key, "Length", text.chars().count()) {
                Ok(text.into())
            } else {
                Err(wrong())
            }
        }
        KeyType::Text => {
            let plain = |text: &str| text.trim().to_lowercase().replace(['-', ' '], "_");
            let word = plain(text);
            match nearest(&word, key.choices()) {
                Some(choice) if plain(choice) == word => Ok(choice.into()),
                Some(choice) => Err(wrong().help(format!("did you mean `{choice}`?"))),
                None => Err(wrong()),
            }
        }
        KeyType::Whole | KeyType::Real => {
            let typed = Typed::read(text).map_err(|_| wrong())?;
            // A point is a decimal one wherever the key can have decimals, as it is in TOML.
            let is_decimal = key.kind() == KeyType::Real && text.contains('.');
            let number = typed.unless_ambiguous(text, if is_decimal { 0.0 } else { key.range()[1] })?;
            if key.range()[1] == 1.0 && key.kind() == KeyType::Real && (2.0..=100.0).contains(&number) {
                let share = parse_number(&format!("{number}%"))?;
                return Err(wrong().help(format!("for {number}%, write {share}")));
            }
            // Whole numbers keep all their digits, which a seed needs.
            match text.trim().parse::<i64>() {
                _ if !key.allows(number) => Err(wrong()),
                Ok(whole) => Ok(whole.into()),
                Err(_) if number.fract() == 0.0 && number.abs() < 1e15 => Ok((number as i64).into()),
                Err(_) if key.kind() == KeyType::Real => Ok(number.into()),
                Err(_) => Err(wrong()),
            }
        }
    }
}

fn has_length(key: Key, of: &str, length: usize) -> bool {
    let bound = |end: &str| key.json()[format!("{end}{of}")].as_u64();
    (bound("min").unwrap_or(0)..=bound("max").unwrap_or(u64::MAX)).contains(&(length as u64))
}

fn must_be(path: &str, key: Key, shown: &str) -> Error {
    let error = Error::input(format!("`{path}` must be {}, not {shown}", key.allowed()));
    match key.description() {
        _ if key.kind() == KeyType::List && shown.starts_with('`') => {
            error.help("a list goes in brackets, with any text in quotes: [1, 2] or ['nations.asia']")
        }
        "" => error.help("`ufosim scenario show` has an example of each key"),
        description => error.help(description),
    }
}
