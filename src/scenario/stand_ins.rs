//! The numbers that absent stand-ins work out to, for whatever shows, nudges or edits keys.

use serde_json::{Value, json};

use super::config::Config;
use super::rules::Economy;
use super::tree;

/// The tables that hold them.
const TABLES: [&str; 3] = ["prices", "research", "*"];

/// Those that `values` lack, as nested tables.
pub fn worked_out(values: &Value, config: &Config, economy: &Economy) -> Value {
    let mut absent = json!({});
    for (key, number) in
        economy.worked_out(config).into_iter().filter(|it| tree::get(values, &it.0).is_none())
    {
        tree::merge(&mut absent, &tree::nest(&key, number.into()));
    }
    absent
}

/// Sets each absent stand-in that an edit's `pattern` matches to its number, so that the edit can move it.
/// Values that are not a whole scenario yet are left as they are.
pub fn set_matching(values: &mut Value, pattern: &str) {
    let matches = |key: &str| {
        let mut parts = key.split('.').zip(pattern.split('.'));
        key.split('.').count() == pattern.split('.').count()
            && parts.all(|(own, part)| part == "*" || part == own)
    };
    if !TABLES.contains(&pattern.split('.').next().unwrap_or_default())
        || tree::get(values, pattern).is_some()
    {
        return;
    }
    let Ok(config) = Config::from_values(values) else { return };
    let Ok(economy) = Economy::new(&config) else { return };
    for (key, number) in tree::leaves(&worked_out(values, &config, &economy)) {
        if matches(&key) {
            tree::merge(values, &tree::nest(&key, number.clone()));
        }
    }
}
