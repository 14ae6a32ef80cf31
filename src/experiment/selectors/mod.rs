//! The selector lab on a scenario: its event tables, ladders that would suit it, and its campaigns.

mod campaigns;
mod suggest;

pub use campaigns::{Played, PlayedSelector, Total, play};
pub use suggest::{Suggestion, suggest};

use crate::error::Result;
use crate::scenario::config::Choice;
use crate::scenario::{Files, Scenario};
use crate::selector::{Candidate, Event, EventTable, Skew};

/// The exponents that are compared if none are given: the agreed one, and one well to each side.
pub const USUAL_EXPONENTS: [f64; 3] = [0.5, 0.85, 2.0];

/// The scenario's own selector.
pub fn own_selector(scenario: &Scenario) -> Result<Candidate> {
    let selector = &scenario.config().selector;
    match selector.formula.trim() {
        "" => Ok(Candidate::skewed(selector.floor, selector.exponent)),
        formula => Candidate::parse(formula, "the scenario's"),
    }
}

/// The event tables, if the scenario uses any. Given the `overall` interest, events whose UFO is still
/// locked are left out, which lets their picks fall to the next entry down.
pub fn event_tables(scenario: &Scenario, overall: Option<u32>) -> Vec<EventTable> {
    let config = scenario.config();
    if config.selector.choice != Choice::Table {
        return Vec::new();
    }
    let entry = |(&threshold, event): (&f64, &crate::scenario::rules::Event)| {
        let ufo = event.ufo.and_then(|ufo| config.ufos.get_index(ufo.into()));
        let is_locked = ufo.zip(overall).is_some_and(|((_, ufo), overall)| ufo.unlock > overall);
        (!is_locked).then(|| Event {
            threshold,
            ufo: ufo.map(|(id, _)| id.clone()),
            aliens: event.extra_aliens,
        })
    };
    let categories = config.categories.keys().zip(&scenario.rules().categories);
    let tables = categories.map(|(id, category)| EventTable {
        category: id.clone(),
        events: category.thresholds.iter().zip(&category.events).filter_map(entry).collect(),
    });
    tables.collect()
}

/// The keys that make `candidate` a scenario's selector, with their values as TOML.
fn selector_keys(candidate: &Candidate) -> Vec<(&'static str, String)> {
    let text = |text: &str| serde_json::Value::from(text).to_string();
    match candidate.skew {
        Some(Skew { floor, exponent }) => {
            vec![("floor", floor.to_string()), ("exponent", exponent.to_string()), ("formula", text(""))]
        }
        None => vec![("formula", text(&candidate.formula))],
    }
}

/// `scenario` with `candidate` as its selector, and `settings` on top.
fn variant(scenario: &Scenario, candidate: &Candidate, settings: &[(String, String)]) -> Result<Scenario> {
    let selector =
        selector_keys(candidate).into_iter().map(|(key, value)| (format!("selector.{key}"), value));
    let mut stack = scenario.stack().clone();
    for (key, value) in selector.chain(settings.iter().cloned()) {
        stack.set(&key, &value, &candidate.name, Files::Forbidden)?;
    }
    stack.build()
}

#[cfg(test)]
mod tests;
