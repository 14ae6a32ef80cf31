//! What the page's controls are made from: a scenario's keys with their values, ranges and descriptions.

use serde_json::{Value, json};

use super::served::{Choice, Served};
use crate::error::Result;
use crate::scenario::schema::{Key, KeyType};
use crate::scenario::{presets, write};

/// Keys that say how a scenario is layered, or that have a control of their own.
const LEFT_OUT: [&str; 6] = ["format", "extends", "remove", "difficulty", "difficulties", "player.extends"];

pub fn of(served: &Served, choice: &Choice) -> Result<Value> {
    let revision = served.revision();
    let scenario = served.build(choice)?;
    let unchanged = served.build(&choice.preset_alone())?;
    let mut keys = Vec::new();
    describe("", Key::scenario_file(), scenario.values(), &mut keys);
    Ok(json!({
        "served": served.name(),
        "revision": revision,
        "presets": presets::names(presets::SCENARIOS).collect::<Vec<_>>(),
        "players": presets::names(presets::PLAYERS).collect::<Vec<_>>(),
        "levels": scenario.stack().levels().keys().collect::<Vec<_>>(),
        "player": unchanged.value("player.name"),
        "difficulty": unchanged.config().difficulty,
        "keys": keys,
    }))
}

/// Adds every key at or below `path`, whether or not the scenario sets it.
fn describe(path: &str, key: Key, value: &Value, keys: &mut Vec<Value>) {
    let kind = match key.kind() {
        _ if LEFT_OUT.contains(&path) => return,
        KeyType::Table => {
            let ids = value.as_object().filter(|_| key.entry().is_some()).into_iter().flatten();
            for name in key.names().map(|name| -> &str { name }).chain(ids.map(|(id, _)| id.as_str())) {
                let inner = format!("{path}.{name}");
                let Some(child) = key.child(name) else { continue };
                describe(inner.trim_start_matches('.'), child, &value[name], keys);
            }
            return;
        }
        KeyType::List => "list",
        KeyType::Text => "text",
        KeyType::Whole => "whole",
        KeyType::Real => "real",
        KeyType::Switch => "switch",
    };
    let text = match if value.is_null() { &key.json()["default"] } else { value } {
        Value::Null if kind == "switch" => "false".into(),
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string().trim_end_matches(".0").into(),
        other => write::inline(other),
    };
    let (description, range, choices) = (key.description(), key.range(), key.choices());
    keys.push(json!({
        "name": path, "kind": kind, "value": text,
        "description": description, "range": range, "choices": choices,
    }));
}
