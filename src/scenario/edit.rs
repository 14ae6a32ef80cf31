//! Edits, such as `ufos.*.speed *= 1.2`: changes to whatever values the layers beneath have left.

use serde_json::Value;

use super::schema::{Key, KeyType};
use super::validate::scalar;
use crate::error::{Error, Result};
use crate::input::{parse_up_to, unknown};

const EXAMPLE: &str = "write it like `loss.min_happiness += 0.02` or `ufos.*.speed *= 1.2`";
/// Sums and products are cut to this many figures, so that 0.1 and 0.2 make 0.3.
const FIGURES: usize = 12;
/// In `*= 1.250` the point cannot stand between thousands.
const LARGEST_FACTOR: f64 = 999.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Set,
    Add,
    Subtract,
    Multiply,
    Divide,
}

const SIGNS: [(char, Operation); 4] =
    [('+', Operation::Add), ('-', Operation::Subtract), ('*', Operation::Multiply), ('/', Operation::Divide)];

/// The left side of an edit or a setting: all that stands before the `=`.
#[derive(Clone, Debug, PartialEq)]
pub struct Handle {
    /// The one level that it moves. With none, it moves each.
    pub level: Option<String>,
    /// A dotted key, in which `*` stands for every id and a number picks an item of a list.
    pub pattern: String,
    pub operation: Operation,
}

#[derive(Clone, Debug)]
pub struct Edit {
    pub handle: Handle,
    pub amount: f64,
}

/// Whether the text before an `=` asks for an edit, and not for a plain key.
pub fn is_edit(left: &str) -> bool {
    left.contains('*') || left.trim_end().ends_with(SIGNS.map(|sign| sign.0))
}

/// What may follow the `=` after a key, or after the left side of an edit, and the most that makes sense.
pub fn kind_of(left: &str) -> Result<(KeyType, f64)> {
    let own = |key: Key| (key.kind(), key.range()[1]);
    if !is_edit(left) {
        return Key::find(left).map(own);
    }
    let handle = Handle::parse(left)?;
    let is_factor = matches!(handle.operation, Operation::Multiply | Operation::Divide);
    handle.number_key().map(|key| if is_factor { (KeyType::Real, LARGEST_FACTOR) } else { own(key) })
}

/// `value` rounded to that many significant figures.
pub fn to_figures(value: f64, figures: usize) -> f64 {
    // Adding zero turns -0 into 0.
    format!("{value:.*e}", figures - 1).parse().unwrap_or(value) + 0.0
}

impl Handle {
    pub fn parse(left: &str) -> Result<Self> {
        let left = left.trim();
        // In `kill.*=0.5` the star is an id, since no key ends with a dot.
        let signed = SIGNS.iter().find_map(|&(sign, operation)| {
            Some((left.strip_suffix(sign).filter(|key| !key.ends_with('.'))?.trim_end(), operation))
        });
        let (key, operation) = signed.unwrap_or((left, Operation::Set));
        let (level, pattern) = match key.strip_prefix("difficulties.").and_then(|it| it.split_once('.')) {
            Some((level, pattern)) => ((level != "*").then(|| level.to_owned()), pattern),
            None => (None, key),
        };
        let handle = Self { level, pattern: pattern.into(), operation };
        handle.number_key().map(|_| handle)
    }

    /// What each number that it moves may be.
    pub fn number_key(&self) -> Result<Key> {
        let mut key = Key::scenario_file();
        for part in self.pattern.split('.') {
            key = match (key.kind(), part.parse()) {
                (KeyType::List, Ok(index)) => key.item(index),
                (KeyType::List, _) if part == "*" => key.item(0),
                // The staff, for one, have fixed names but are all alike.
                (KeyType::Table, _) if part == "*" && key.entry().is_none() => {
                    let rest = self.pattern.split_once("*.").and_then(|it| it.1.split('.').next());
                    let mut members = key.names().filter_map(|name| key.child(name));
                    let fits = |member: &Key| rest.is_none_or(|name| member.child(name).is_some());
                    members.find(fits).ok_or_else(|| self.no_match())?
                }
                _ => key.child(part).map_or_else(|| Key::find(&self.pattern), Ok)?,
            };
        }
        while key.kind() == KeyType::List {
            key = key.item(0);
        }
        match key.kind() {
            KeyType::Whole | KeyType::Real => Ok(key),
            _ => Err(Error::input(format!("`{}` is not a number, so no edit can move it", self.pattern))
                .help(EXAMPLE)),
        }
    }

    fn no_match(&self) -> Error {
        Error::input(format!("`{}` matches no key that has a number", self.pattern))
            .help("`ufosim scenario show` prints every key; give an absent one a value with `=` first")
    }
}

impl std::fmt::Display for Handle {
    /// As a file's `edits` have it, up to the amount.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.level.iter().try_for_each(|level| write!(f, "difficulties.{level}."))?;
        let sign = SIGNS.iter().find(|sign| sign.1 == self.operation).map(|sign| sign.0);
        write!(f, "{} {}=", self.pattern, String::from_iter(sign))
    }
}

impl std::fmt::Display for Edit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.handle, self.amount)
    }
}

impl Edit {
    pub fn parse(text: &str) -> Result<Self> {
        let no_sign = || Error::input("an edit needs one of `+=`, `-=`, `*=`, `/=` and `=`").help(EXAMPLE);
        let (left, right) = text.split_once('=').ok_or_else(no_sign)?;
        let handle = Handle::parse(left)?;
        let is_factor = matches!(handle.operation, Operation::Multiply | Operation::Divide);
        let amount =
            parse_up_to(right, if is_factor { LARGEST_FACTOR } else { handle.number_key()?.range()[1] })?;
        let is_share = handle.number_key()?.range()[1] == 1.0;
        match handle.operation {
            Operation::Divide if amount == 0.0 => Err(Error::input("it divides by 0").help(EXAMPLE)),
            Operation::Add | Operation::Subtract if right.contains('%') && !is_share => {
                let factor = if handle.operation == Operation::Add { 1.0 + amount } else { 1.0 - amount };
                Err(Error::input(format!("`{}` is not a share, so a percentage is no step", handle.pattern))
                    .help(format!("write `{} *= {}`", handle.pattern, to_figures(factor, FIGURES))))
            }
            _ => Ok(Self { handle, amount }),
        }
    }

    /// Moves each number that it matches in the `values` of one `level`, and returns their keys.
    pub(super) fn apply(&self, values: &mut Value, level: &str) -> Result<Vec<String>> {
        let mut walk = Walk { edit: self, level, moved: Vec::new() };
        walk.follow(&Vec::from_iter(self.handle.pattern.split('.')), "", Key::scenario_file(), values)?;
        if walk.moved.is_empty() { Err(self.handle.no_match()) } else { Ok(walk.moved) }
    }

    pub fn result(&self, number: f64, kind: KeyType) -> f64 {
        let exact = match self.handle.operation {
            Operation::Set => self.amount,
            Operation::Add => number + self.amount,
            Operation::Subtract => number - self.amount,
            Operation::Multiply => number * self.amount,
            Operation::Divide => number / self.amount,
        };
        if kind == KeyType::Whole {
            to_figures(exact, FIGURES + 3).round()
        } else {
            to_figures(exact, FIGURES)
        }
    }
}

/// An edit on its way through one level's values.
struct Walk<'a> {
    edit: &'a Edit,
    level: &'a str,
    /// A list counts as one key.
    moved: Vec<String>,
}

impl Walk<'_> {
    /// `value` is at `path`, and `parts` is the rest of the pattern.
    fn follow(&mut self, parts: &[&str], path: &str, key: Key, value: &mut Value) -> Result<()> {
        let (part, rest) = parts.split_first().map_or(("*", parts), |(part, rest)| (*part, rest));
        match value {
            Value::Number(number) if parts.is_empty() => {
                let number = self.edit.result(number.as_f64().unwrap_or_default(), key.kind());
                *value = scalar(path, key, &number.to_string()).map_err(|_| {
                    let (level, allowed) = (self.level, key.allowed());
                    Error::input(format!("on {level} this makes `{path}` {number}, but it must be {allowed}"))
                        .help(
                            "move it less, or move one level alone with `difficulties.LEVEL.` before the key",
                        )
                })?;
                if self.moved.last().is_none_or(|last| last != path) {
                    self.moved.push(path.into());
                }
            }
            Value::Array(items) => {
                for (at, item) in items.iter_mut().enumerate() {
                    if part == "*" || part.parse() == Ok(at) {
                        self.follow(rest, path, key.item(at), item)?;
                    }
                }
            }
            Value::Object(table) if !parts.is_empty() => {
                if !self.edit.handle.pattern.contains('*') && !table.contains_key(part) {
                    let usual = key.child(part).map(|key| &key.json()["default"]);
                    let usual = match usual.filter(|usual| !usual.is_null()) {
                        _ if rest.is_empty() && self.edit.handle.operation == Operation::Set => 0.into(),
                        Some(usual) => usual.clone(),
                        None if key.entry().is_none() => return Ok(()),
                        None => return Err(unknown("id", part, table.keys().map(String::as_str))),
                    };
                    table.insert(part.into(), usual);
                }
                for (name, inner) in table.iter_mut().filter(|(name, _)| part == "*" || part == *name) {
                    let path = if path.is_empty() { name.clone() } else { format!("{path}.{name}") };
                    key.child(name).iter().try_for_each(|&key| self.follow(rest, &path, key, inner))?;
                }
            }
            _ => {}
        }
        Ok(())
    }
}
