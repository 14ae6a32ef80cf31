//! Selectors with their names and formulas.

use serde::Serialize;

use super::Selector;
use super::historical::{self, HISTORICAL};
use crate::error::Result;

/// A selector under study.
#[derive(Clone, Debug, Serialize)]
pub struct Candidate {
    pub name: String,
    pub formula: String,
    /// The two keys of a scenario that give it, if it was not given as a formula.
    #[serde(flatten)]
    pub skew: Option<Skew>,
    #[serde(skip)]
    pub selector: Selector,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Skew {
    pub floor: f64,
    pub exponent: f64,
}

impl Skew {
    /// `formula` with these numbers for the words `floor` and `exponent`. `floor(` stays a function.
    pub fn filled_into(self, formula: &str) -> String {
        let (mut filled, mut rest) = (String::new(), formula);
        while let Some(start) = rest.find(char::is_alphabetic) {
            let length = rest[start..].find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len() - start);
            let (word, after) = rest[start..].split_at(length);
            filled += &rest[..start];
            match word.to_lowercase().as_str() {
                "floor" if !after.trim_start().starts_with('(') => filled += &self.floor.to_string(),
                "exponent" => filled += &self.exponent.to_string(),
                _ => filled += word,
            }
            rest = after;
        }
        filled + rest
    }
}

impl Candidate {
    /// For a floor in 0..=1 and an exponent above 0.
    pub fn skewed(floor: f64, exponent: f64) -> Self {
        let rest = ((1.0 - floor) * 1e12).round() / 1e12;
        Self {
            name: format!("exponent {exponent}"),
            formula: format!("{floor}*CI + {rest}*CI * R^{exponent}"),
            skew: Some(Skew { floor, exponent }),
            selector: Selector::skewed(floor, exponent),
        }
    }

    /// A historical selector under its own name, or else a formula under `name`.
    pub fn parse(text: &str, name: &str) -> Result<Self> {
        let (name, formula) =
            historical::named(text).map_or((name, text), |known| (known.name, known.formula));
        let selector = Selector::parse(formula)?;
        Ok(Self { name: name.into(), formula: formula.trim().into(), skew: None, selector })
    }

    pub fn historical() -> Result<Vec<Self>> {
        HISTORICAL.iter().map(|known| Self::parse(known.name, known.name)).collect()
    }
}
