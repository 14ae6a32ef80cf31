//! A form's fields. They come as text, and are read as the flags of the same names are.

use std::ops::RangeInclusive;

use clap::ValueEnum;
use indexmap::IndexMap;
use serde::Deserialize;

use crate::error::Result;
use crate::input::unknown;
use crate::odds::parse_count;

#[derive(Deserialize)]
pub struct Fields(IndexMap<String, String>);

impl Fields {
    /// Empty if the field is missing.
    pub fn text(&self, name: &str) -> &str {
        self.0.get(name).map_or("", |text| text.trim())
    }

    pub fn read<T>(&self, name: &str, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        parse(self.text(name)).map_err(|error| error.at(name))
    }

    /// `None` if the field is empty.
    pub fn optional<T>(&self, name: &str, parse: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        (!self.text(name).is_empty()).then(|| self.read(name, parse)).transpose()
    }

    pub fn count(&self, name: &str, things: &str, allowed: RangeInclusive<u32>) -> Result<u32> {
        self.read(name, |text| parse_count(text, things, allowed))
    }

    pub fn choice<T: ValueEnum>(&self, name: &str) -> Result<T> {
        let known: Vec<_> = T::value_variants().iter().filter_map(T::to_possible_value).collect();
        let refused = |text| unknown("choice", text, known.iter().map(|value| value.get_name()));
        T::from_str(self.text(name), true).map_err(|_| refused(self.text(name)).at(name))
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.text(name) == "true"
    }
}
