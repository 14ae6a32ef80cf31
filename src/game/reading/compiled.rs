//! The values that are compiled into the game's program.

use std::collections::HashMap;

use super::{Origin, Reader};
use crate::game::constants::Constants;

const TICK_SECONDS: f64 = 1800.0;

pub struct Compiled<'a> {
    /// None for an install, which has no sources.
    pub sources: Option<&'a Constants>,
    /// Values that the user is told to put in the sources.
    pub edited: HashMap<&'static str, f64>,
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
    pub(super) fn clock(&mut self) {
        if let Some(seconds) = self.compiled.value("DETECTION_INTERVAL").filter(|&s| s != TICK_SECONDS) {
            let message =
                format!("{} is {seconds} seconds, not 1800", self.compiled.described("DETECTION_INTERVAL"));
            self.remarks.warn(
                message,
                "the simulated clock ticks every half hour; set `radar.rolls_per_hour` instead",
            );
        }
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
            Some(Some(found)) => self.remarks.warn(
                format!(
                    "{}:{}: {name} cannot be worked out, so it keeps its usual value",
                    found.file, found.line
                ),
                "use only numbers, other constants, brackets and + - * /",
            ),
            Some(None) => _ = self.remarks.missing_constants.insert(name),
            None => {}
        }
        value.unwrap_or(usual)
    }
}
