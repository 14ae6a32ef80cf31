//! The selector lab's tab.

use super::fields::Fields;
use crate::commands::selector::report;
use crate::commands::selector::report::Detail;
use crate::error::{Error, Result};
use crate::experiment::selectors::event_tables;
use crate::input::{parse_number, unknown};
use crate::render::page::Page;
use crate::scenario::Scenario;
use crate::scenario::config::MAX_INTEREST;
use crate::scenario::schema::Key;
use crate::selector::{Candidate, Lab, Question};

const MAX_LISTED: usize = 8;

pub fn page(scenario: &Scenario, fields: &Fields) -> Result<Page> {
    let mut tables = event_tables(scenario, None);
    let category = fields.optional("category", |name| {
        let known = || tables.iter().map(|table| table.category.as_str());
        known()
            .position(|id| id.eq_ignore_ascii_case(name))
            .ok_or_else(|| unknown("event table", name, known()))
    })?;
    if let Some(index) = category {
        tables = vec![tables.swap_remove(index)];
    }
    let question = Question {
        interests: [fields.count("interest", "interest points", 1..=MAX_INTEREST)?; 2],
        tops: fields.read("top", |text| list(text, top))?,
        tables,
        ceiling: scenario.config().interest.final_value,
        ..Question::default()
    };
    let detail = if category.is_some() { Detail::Events } else { Detail::Figures };
    Ok(report::page(&Lab::new(candidates(fields)?, question)?, detail))
}

fn candidates(fields: &Fields) -> Result<Vec<Candidate>> {
    let floor = fields.read("floor", |text| value_of("selector.floor", text))?;
    let exponent = |text: &str| value_of("selector.exponent", text);
    let mut exponents = vec![fields.read("exponent", exponent)?];
    for other in fields.read("beside", |text| list(text, exponent))? {
        if !exponents.contains(&other) {
            exponents.push(other);
        }
    }
    let mut candidates: Vec<_> =
        exponents.into_iter().map(|exponent| Candidate::skewed(floor, exponent)).collect();
    candidates.extend(fields.optional("formula", |text| Candidate::parse(text, "formula"))?);
    if fields.is_on("historical") {
        candidates.extend(Candidate::historical()?);
    }
    Ok(candidates)
}

/// A number that the scenario's `key` could hold.
fn value_of(key: &str, text: &str) -> Result<f64> {
    let (key, number) = (Key::find(key)?, parse_number(text)?);
    let refused = || Error::input(format!("{text} is out of range")).help(format!("give {}", key.allowed()));
    key.allows(number).then_some(number).ok_or_else(refused)
}

fn top(text: &str) -> Result<f64> {
    let percent = parse_number(text.trim_end_matches('%'))?;
    let refused = || Error::input(format!("{text} is out of range")).help("give a number above 0, up to 100");
    (percent > 0.0 && percent <= 100.0).then_some(percent).ok_or_else(refused)
}

fn list(text: &str, read: impl Fn(&str) -> Result<f64>) -> Result<Vec<f64>> {
    let items: Vec<&str> = text.split([',', ';', ' ']).filter(|item| !item.is_empty()).collect();
    if items.len() > MAX_LISTED {
        return Err(Error::input("the list is too long").help(format!("give up to {MAX_LISTED} numbers")));
    }
    items.into_iter().map(read).collect()
}
