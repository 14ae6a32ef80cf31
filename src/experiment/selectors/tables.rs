//! A scenario's selector and event tables, as the lab studies them.

use crate::error::Result;
use crate::scenario::config::{CategoryConfig, Choice};
use crate::scenario::{Files, Scenario, write};
use crate::selector::{Absence, Absent, Candidate, Event, EventTable, Skew};

pub fn own_skew(scenario: &Scenario) -> Skew {
    let selector = &scenario.config().selector;
    Skew { floor: selector.floor, exponent: selector.exponent }
}

pub fn own_selector(scenario: &Scenario) -> Result<Candidate> {
    let skew = own_skew(scenario);
    match scenario.config().selector.formula.trim() {
        "" => Ok(Candidate::skewed(skew.floor, skew.exponent)),
        formula => Candidate::parse(&skew.filled_into(formula), "the scenario's"),
    }
}

/// The overall interest by which a UFO must be unlocked to count as coming: the final one, or any
/// that the campaign's months or the `overall` interest asked about reach.
pub fn unlocked_by(scenario: &Scenario, overall: Option<u32>) -> u32 {
    let config = scenario.config();
    let is_in_time =
        |&unlock: &u32| scenario.rules().calendar.interest.day_of(unlock) <= 30 * u64::from(config.months);
    let in_time = config.ufos.values().map(|ufo| ufo.unlock).filter(is_in_time);
    in_time.chain(overall).fold(config.interest.final_value, u32::max)
}

/// The event tables, if the scenario uses any, at the `overall` interest or else at the highest.
pub fn event_tables(scenario: &Scenario, overall: Option<u32>) -> Vec<EventTable> {
    let (config, highest) = (scenario.config(), unlocked_by(scenario, overall));
    let categories = config.categories.iter().zip(&scenario.rules().categories);
    let tables =
        categories.filter(|_| config.selector.choice == Choice::Table).map(|((id, written), category)| {
            let mut table = EventTable { category: id.clone(), ..EventTable::default() };
            let mut all = Vec::new();
            for (&threshold, entry) in category.thresholds.iter().zip(&category.events) {
                let ufo = entry.ufo.and_then(|ufo| config.ufos.get_index(ufo.into()));
                let event =
                    Event { threshold, ufo: ufo.map(|(id, _)| id.clone()), aliens: entry.extra_aliens };
                all.push(event.clone());
                match ufo.map_or(0, |(_, ufo)| ufo.unlock) {
                    unlock if unlock > highest => {
                        table.barred.push(Absent { event, why: Absence::Locked { unlock } })
                    }
                    unlock if unlock > overall.unwrap_or(highest) => {
                        table.barred.push(Absent { event, why: Absence::NotYet { unlock } });
                    }
                    _ => table.events.push(event),
                }
            }
            table.barred.extend(without_a_rung(written, &all));
            table
        });
    tables.collect()
}

/// The UFOs that a ladder's bands name, but that get none of its `events`.
fn without_a_rung(category: &CategoryConfig, events: &[Event]) -> Vec<Absent> {
    let (mut absent, mut rest) = (Vec::new(), events);
    for band in category.ladder.iter().filter(|_| category.events.is_empty()).flat_map(|ladder| &ladder.bands)
    {
        let own;
        (own, rest) = rest.split_at(rest.partition_point(|event| event.threshold <= band.up_to));
        let named: indexmap::IndexSet<_> = band.ufos.iter().collect();
        for ufo in named.into_iter().filter(|&ufo| own.iter().all(|event| event.ufo.as_ref() != Some(ufo))) {
            let event = Event { threshold: band.up_to, ufo: Some(ufo.clone()), aliens: band.aliens };
            absent.push(Absent { event, why: Absence::NoRung });
        }
    }
    absent
}

/// Keys with their values as TOML.
pub type Settings = indexmap::IndexMap<String, String>;

/// The keys that make `candidate` a scenario's selector.
pub fn selector_keys(candidate: &Candidate) -> Settings {
    let text = |text: &str| write::inline(&text.into());
    let keys = match candidate.skew {
        Some(Skew { floor, exponent }) => {
            vec![("floor", floor.to_string()), ("exponent", exponent.to_string()), ("formula", text(""))]
        }
        None => vec![("formula", text(&candidate.formula))],
    };
    keys.into_iter().map(|(key, value)| (format!("selector.{key}"), value)).collect()
}

/// `scenario` with `settings` on top. `origin` names them in messages.
pub fn variant(scenario: &Scenario, settings: &Settings, origin: &str) -> Result<Scenario> {
    let mut stack = scenario.stack().clone();
    settings.iter().try_for_each(|(key, value)| stack.set(key, value, origin, Files::Forbidden))?;
    stack.build()
}
