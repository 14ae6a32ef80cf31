//! One event, in words and figures.

use serde_json::Value;

use crate::render::number::fixed;
use crate::render::page::Tone;
use crate::units::Credits;

pub struct Told {
    /// The kind of event, for programs.
    pub name: &'static str,
    /// Comes once before the texts of events that share a line.
    pub lead_in: &'static str,
    pub text: String,
    pub tone: Tone,
    pub details: Value,
}

pub fn told(name: &'static str, tone: Tone, text: impl Into<String>, details: Value) -> Told {
    Told { name, lead_in: "", text: text.into(), tone, details }
}

pub fn money(Credits(credits): Credits) -> String {
    fixed(credits as f64, 0)
}
