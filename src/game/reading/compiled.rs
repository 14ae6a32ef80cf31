//! The values that are compiled into the game's program.

use std::collections::HashMap;

use super::{Origin, Reader};
use crate::error::Result;
use crate::game::constants::Constants;

/// Constants that the simulation holds at the stock value.
const FIXED: [(&str, f64); 4] =
    [("DETECTION_INTERVAL", 1800.0), ("XVI_FACTOR", 15.0), ("XVI_DECREASE_DAYS", 7.0), ("XVI_PARAM", 10.0)];

pub struct Compiled<'a> {
    /// None for an install, which has no sources.
    pub sources: Option<&'a Constants>,
    /// Values that the user is told to put in the sources.
    pub edited: HashMap<String, f64>,
}

impl Compiled<'_> {
    pub fn value(&self, name: &str) -> Option<f64> {
        self.edited.get(name).copied().or_else(|| self.sources?.value(name))
    }

    pub fn defines(&self, name: &str) -> bool {
        self.edited.contains_key(name) || self.sources.is_some_and(|it| it.definition(name).is_some())
    }

    /// The name, with its file and line if those are known.
    pub fn described(&self, name: &str) -> String {
        match self.sources.and_then(|sources| sources.definition(name)) {
            Some(found) => {
                format!("{name} in {}:{}", found.file.rsplit('/').next().unwrap_or_default(), found.line)
            }
            None => name.into(),
        }
    }
}

impl Reader<'_, '_> {
    pub(super) fn other_constants(&mut self) -> Result<()> {
        if let Some(divisor) = self.compiled.value("happinessDivisor").filter(|&divisor| divisor != 0.0) {
            self.set_number(
                "happiness.battle_others_share",
                1.0 / divisor,
                Origin::Derived("1 over happinessDivisor"),
            );
        }
        for (name, usual) in FIXED {
            if let Some(value) = self.compiled.value(name).filter(|&value| value != usual) {
                let message =
                    format!("{} is {value}, and {usual} is simulated", self.compiled.described(name));
                self.remarks.warn(message, "no key of a scenario stands for it");
            }
        }
        let Some(sources) = self.compiled.sources else { return Ok(()) };
        self.remarks.unknown_constants.iter().try_for_each(|name| sources.check_is_settled(name))
    }

    /// Where the constant is not known, the key keeps the base scenario's value.
    pub(super) fn set_from_constant(&mut self, key: &str, name: &'static str) {
        let kept = crate::scenario::tree::get(self.base, key).and_then(|value| value.as_f64());
        let value = self.constant(name, kept.unwrap_or_default());
        self.set_number(key, value, Origin::Constant(name));
    }

    /// A constant's value in the sources, or else `usual`.
    pub(super) fn constant(&mut self, name: &'static str, usual: f64) -> f64 {
        let (value, sources) = (self.compiled.value(name), self.compiled.sources);
        match sources.filter(|_| value.is_none()).map(|sources| sources.definition(name)) {
            Some(Some(found)) => {
                self.remarks.unknown_constants.insert(name);
                let place = format!("{}:{}", found.file, found.line);
                self.remarks.warn(
                    format!("{place}: {name} cannot be worked out, so it keeps its usual value"),
                    "use only numbers, other constants, brackets and + - * /",
                );
            }
            Some(None) => _ = self.remarks.missing_constants.insert(name),
            None => {}
        }
        value.unwrap_or(usual)
    }
}
