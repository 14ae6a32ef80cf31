//! Scenarios: read, layered and validated once, into rules that the engine can trust.

mod chain;
pub mod config;
pub mod edit;
pub mod facts;
pub mod goal;
mod inert;
mod layer;
mod lint;
pub mod metric;
pub mod needs;
pub mod presets;
pub mod reach;
pub mod remove;
pub mod rules;
pub mod schema;
mod stack;
mod stand_ins;
mod syntax;
pub mod tree;
mod validate;
pub mod version;
pub mod write;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

pub use self::inert::why_inert;
pub use self::layer::Files;
pub use self::stack::Stack;
pub use self::tree::leaves;
use crate::error::{Result, Warning};

/// The rules of a campaign and its player, checked and ready to play. Clones are cheap.
#[derive(Clone)]
#[non_exhaustive]
pub struct Scenario(Arc<Built>);

struct Built {
    stack: Stack,
    values: Value,
    worked_out: Value,
    rules: rules::Rules,
}

impl Scenario {
    /// Loads a preset by its name, or a TOML file by its path.
    pub fn load(preset_or_path: impl AsRef<Path>) -> Result<Self> {
        Stack::load(preset_or_path.as_ref())?.build()
    }

    /// This scenario with one key changed, as `--set KEY=VALUE` does. `player`, `difficulty`,
    /// `months`, `runs` and `seed` are keys too.
    pub fn with(&self, key: &str, value: impl std::fmt::Display) -> Result<Self> {
        let mut stack = self.stack().clone();
        stack.set(key, &value.to_string(), &format!("{key}={value}"), Files::here())?;
        stack.build()
    }

    /// The name shown in reports.
    pub fn name(&self) -> &str {
        &self.config().name
    }

    /// Keys that were set to no effect, and other likely slips.
    pub fn warnings(&self) -> Vec<Warning> {
        lint::warnings(self)
    }

    /// The whole scenario as a file that extends nothing.
    pub fn to_toml(&self) -> String {
        write::toml(&self.values_with_levels(), write::Comments::None)
    }

    pub(crate) fn config(&self) -> &config::Config {
        &self.0.rules.config
    }

    pub(crate) fn rules(&self) -> &rules::Rules {
        &self.0.rules
    }

    /// The layers that it was built from. Clone them to build a variant.
    pub(crate) fn stack(&self) -> &Stack {
        &self.0.stack
    }

    /// Every key that some layer sets, with its final value. The levels are left out.
    pub(crate) fn values(&self) -> &Value {
        &self.0.values
    }

    /// The final value of a dotted key, if some layer sets it or it is a stand-in that is worked out.
    pub(crate) fn value(&self, key: &str) -> Option<&Value> {
        tree::get(self.values(), key).or_else(|| tree::get(self.worked_out(), key))
    }

    /// The stand-ins that no layer sets, with the numbers that they work out to.
    pub(crate) fn worked_out(&self) -> &Value {
        &self.0.worked_out
    }

    /// `values` with those numbers too.
    pub(crate) fn with_worked_out(&self, mut values: Value) -> Value {
        tree::merge(&mut values, self.worked_out());
        values
    }

    /// The number that the rules use for a key, even if no layer sets it.
    pub(crate) fn number(&self, key: &str) -> Option<f64> {
        self.value(key).or_else(|| schema::Key::find(key).ok()?.json().get("default"))?.as_f64()
    }

    pub(crate) fn values_with_levels(&self) -> Value {
        let mut values = self.values().clone();
        values["difficulties"] = self.stack().levels_over(self.values());
        values
    }

    /// The files that it was read from, which must never be overwritten.
    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        self.stack().inputs()
    }
}

impl std::fmt::Debug for Scenario {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Scenario").field(&self.name()).finish()
    }
}

#[cfg(test)]
impl Scenario {
    /// A preset with `KEY=VALUE` settings.
    #[track_caller]
    pub(crate) fn preset(name: &str, settings: &[&str]) -> Self {
        let mut stack = Stack::load(Path::new(name)).unwrap();
        for setting in settings {
            stack.assign(setting, "--set", Files::Forbidden).unwrap_or_else(|error| panic!("{error}"));
        }
        stack.build().unwrap_or_else(|error| panic!("{error}"))
    }
}
