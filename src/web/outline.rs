//! What the page's controls are made from: a scenario's keys with their values, ranges and descriptions.

use serde::Serialize;
use serde_json::Value;

use super::served::{Choice, Served};
use crate::error::Result;
use crate::scenario::facts::Reach;
use crate::scenario::schema::{Key, KeyType};
use crate::scenario::{Files, Scenario, presets, write};

/// Keys that say how a scenario is layered, or that have a control of their own.
const LEFT_OUT: [&str; 6] = ["format", "extends", "remove", "difficulty", "difficulties", "player.extends"];

#[derive(Serialize)]
pub struct Outline {
    served: String,
    revision: String,
    presets: Vec<&'static str>,
    players: Vec<&'static str>,
    levels: Vec<String>,
    player: String,
    difficulty: String,
    goals: Vec<String>,
    keys: Vec<Described>,
}

#[derive(Serialize)]
struct Described {
    name: String,
    kind: &'static str,
    value: String,
    description: String,
    range: [f64; 2],
    choices: Vec<&'static str>,
    reach: Reach,
    reach_described: String,
}

pub fn of(served: &Served, choice: &Choice) -> Result<Outline> {
    let revision = served.status().revision;
    let (scenario, unchanged) = (served.build(choice)?, served.build(&choice.preset_alone())?);
    let mut keys = Vec::new();
    describe(
        &scenario,
        "",
        Key::scenario_file(),
        &scenario.with_worked_out(scenario.values().clone()),
        &mut keys,
    );
    Ok(Outline {
        served: served.name(),
        revision,
        presets: presets::names(presets::SCENARIOS).collect(),
        players: presets::names(presets::PLAYERS).collect(),
        levels: scenario.stack().levels().keys().cloned().collect(),
        player: player_of(&unchanged),
        difficulty: unchanged.config().difficulty.clone(),
        goals: scenario.config().goals.clone(),
        keys,
    })
}

/// What the list of players calls the scenario's own, which is a preset's name only if it is that preset.
fn player_of(scenario: &Scenario) -> String {
    let (name, mut stack) = (&scenario.config().player.name, scenario.stack().clone());
    match stack.choose_player(name, name, Files::Forbidden).and_then(|()| stack.build()) {
        Ok(preset) if preset.value("player") != scenario.value("player") => format!("{name} (yours)"),
        _ => name.clone(),
    }
}

/// Adds every key at or below `path`, whether or not the scenario sets it.
fn describe(scenario: &Scenario, path: &str, key: Key, value: &Value, keys: &mut Vec<Described>) {
    let kind = match key.kind() {
        _ if LEFT_OUT.contains(&path) => return,
        KeyType::Table => {
            let ids = value.as_object().filter(|_| key.entry().is_some()).into_iter().flatten();
            for name in key.names().map(|name| -> &str { name }).chain(ids.map(|(id, _)| id.as_str())) {
                let inner = format!("{path}.{name}");
                let Some(child) = key.child(name) else { continue };
                describe(scenario, inner.trim_start_matches('.'), child, &value[name], keys);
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
    let version = scenario.config().game_version;
    keys.push(Described {
        name: path.into(),
        kind,
        value: text,
        description: key.description().to_string(),
        range: key.range(),
        choices: key.choices(),
        reach: key.reach(version),
        reach_described: key.facts().reach_described(version),
    });
}
