//! Faults that show only when the layers are put together.

use crate::error::Error;
use crate::input::unknown;
use crate::scenario::config::Named;

/// An error with the keys that caused it, so that it can be placed at the file or flag that set one.
#[derive(Debug)]
pub struct Fault {
    pub keys: Vec<String>,
    pub error: Error,
}

impl Fault {
    pub fn new(key: &str, error: Error) -> Self {
        Self::among(&[key], error)
    }

    pub fn among(keys: &[&str], error: Error) -> Self {
        Self { keys: keys.iter().map(|&key| key.into()).collect(), error }
    }

    /// Every value has been checked already, so reading the whole can only find a key missing.
    pub fn missing_key(cause: serde_path_to_error::Error<serde_json::Error>) -> Self {
        let (table, missing) = (cause.path().to_string(), cause.inner().to_string().replace("field", "key"));
        let error = match table.as_str() {
            "." => Error::input(missing).help("add it, or extend a preset"),
            _ => Error::input(format!("`{table}` is incomplete: {missing}"))
                .help("check the spelling of the id. A new entry needs that key: `ufosim scenario show` has examples"),
        };
        Self::new(&table, error)
    }
}

/// The index of the `id` that `key` refers to.
pub fn index_of<T>(named: &Named<T>, what: &str, id: &str, key: &str) -> Result<u8, Fault> {
    let index = named.get_index_of(id).and_then(|index| u8::try_from(index).ok());
    index.ok_or_else(|| Fault::new(key, unknown(what, id, named.keys().map(String::as_str))))
}

/// Checks that the `what` of a list's entries rise.
pub fn check_rising<T: PartialOrd>(
    key: &str,
    what: &str,
    values: impl IntoIterator<Item = T>,
) -> Result<(), Fault> {
    if values.into_iter().is_sorted_by(|a, b| a < b) {
        return Ok(());
    }
    let error = Error::input(format!("the {what} of `{key}` must rise from each entry to the next"));
    Err(Fault::new(key, error.help("put the entries in order, each once")))
}

pub fn check_order<T: PartialOrd + std::fmt::Display>(key: &str, least: T, most: T) -> Result<(), Fault> {
    if least <= most {
        return Ok(());
    }
    let error = Error::input(format!("in `{key}` the least, {least}, is above the most, {most}"));
    Err(Fault::new(key, error.help("swap them")))
}
