//! The JSON Schema of scenario files, which is derived from the config structs.

use std::sync::LazyLock;

use schemars::generate::SchemaSettings;
use serde::Deserialize;
use serde_json::{Value, json};

use super::config::{Config, FORMAT};
use super::facts::{Facts, Reach};
use super::presets;
use super::version::Version;
use crate::error::{Error, Result};
use crate::input::{nearest, unknown};

/// The keys of a scenario, without those that only say how a file is layered.
static BODY: LazyLock<Value> = LazyLock::new(|| {
    let settings = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
    let mut schema = settings.into_generator().into_root_schema_for::<Config>().to_value();
    tidy(&mut schema, false);
    spread_facts(&mut schema, &[]);
    schema
});

static SCENARIO_FILE: LazyLock<Value> = LazyLock::new(|| {
    let mut schema = with_layer_keys(BODY.clone(), "standard");
    schema["title"] = json!("ufosim scenario");
    let player = &mut schema["properties"]["player"];
    player["type"] = json!(["object", "string"]);
    player["examples"] = json!(presets::names(presets::PLAYERS).collect::<Vec<_>>());
    player["properties"]["extends"] =
        json!({ "type": "string", "description": "The player preset or file that this table changes." });
    schema["properties"]["difficulties"] = json!({
        "type": "object",
        "description": "The levels. Each is a partial scenario, applied between the preset and the files that extend it.",
        "additionalProperties": { "$ref": "#" },
    });
    schema
});

static PLAYER_FILE: LazyLock<Value> =
    LazyLock::new(|| with_layer_keys(BODY["properties"]["player"].clone(), "average"));

fn with_layer_keys(mut schema: Value, default_parent: &str) -> Value {
    let mut properties = json!({
        "format": {
            "type": "integer", "minimum": 1, "maximum": FORMAT,
            "description": "The version of the file format.",
        },
        "extends": {
            "type": "string", "default": default_parent,
            "description": "The preset or file that this one changes, or \"none\". A path is relative to this file.",
        },
        "remove": {
            "type": "array", "items": { "type": "string", "maxLength": 200 }, "maxItems": 1000,
            "description": "Inherited keys to delete, such as \"nations.asia\". What refers to them goes too.",
        },
        "edits": {
            "type": "array", "items": { "type": "string", "maxLength": 300 }, "maxItems": 1000,
            "description": "Moves of each level's own value, after this file's keys, such as \"ufos.*.speed *= 1.2\".",
        },
    });
    super::tree::merge(&mut properties, &schema["properties"]);
    schema["properties"] = properties;
    schema
}

/// Closes tables to unknown keys. Files are partial, so keys are required only inside arrays, which do not merge.
fn tidy(schema: &mut Value, in_array: bool) {
    let Some(schema) = schema.as_object_mut() else { return };
    schema.shift_remove("format");
    if !in_array {
        schema.shift_remove("required");
    }
    if schema.contains_key("properties") {
        schema.insert("additionalProperties".into(), false.into());
    }
    for (keyword, inner) in schema {
        match (keyword.as_str(), inner) {
            // TOML has no null.
            ("type", kinds @ Value::Array(_)) => *kinds = kinds[0].take(),
            ("description", Value::String(text)) => *text = text.replace('\n', " "),
            ("properties", Value::Object(fields)) => {
                fields.values_mut().for_each(|field| tidy(field, in_array))
            }
            ("prefixItems", Value::Array(items)) => items.iter_mut().for_each(|item| tidy(item, true)),
            ("items", item) => tidy(item, true),
            ("additionalProperties", entry) => tidy(entry, in_array),
            _ => {}
        }
    }
}

/// Gives each key the facts of the tables around it, and states its unit and reach.
fn spread_facts(schema: &mut Value, outer: &[Value]) {
    let take = |schema: &mut Value, keyword: &str| {
        let facts = schema.as_object_mut().and_then(|schema| schema.shift_remove(keyword));
        facts.and_then(|facts| serde_json::from_value::<Vec<Value>>(facts).ok()).unwrap_or_default()
    };
    let facts = [take(schema, "facts"), outer.into()].concat();
    let fields = schema["properties"].as_object().into_iter().flatten();
    for name in Vec::from_iter(fields.map(|(name, _)| name.clone())) {
        let around = [take(schema, &format!("facts.{name}")), facts.clone()].concat();
        spread_facts(&mut schema["properties"][name], &around);
    }
    if let Some(entry) = schema.get_mut("additionalProperties").filter(|entry| entry.is_object()) {
        spread_facts(entry, &facts);
    }
    let facts = Value::from(facts);
    let known = Facts::deserialize(&facts).unwrap_or_default();
    if schema["type"] != "object" {
        let usual = known.reach(Version::default());
        schema["reach"] = json!(usual);
        for version in Version::ALL.into_iter().filter(|&version| known.reach(version) != usual) {
            schema["reachInVersion"][json!(version).as_str().unwrap_or_default()] =
                json!(known.reach(version));
        }
        known.unit().into_iter().for_each(|unit| schema["unit"] = unit.into());
    }
    if facts != json!([]) {
        schema["facts"] = facts;
    }
}

/// One node of the schema: what a key may hold.
#[derive(Clone, Copy, Debug)]
pub struct Key(&'static Value);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyType {
    Table,
    List,
    Text,
    Whole,
    Real,
    Switch,
}

impl Key {
    pub fn scenario_file() -> Self {
        Self(&SCENARIO_FILE)
    }

    pub fn player_file() -> Self {
        Self(&PLAYER_FILE)
    }

    /// The key at a dotted path of a scenario. An unknown one gets the nearest name.
    pub fn find(path: &str) -> Result<Self> {
        Self::check_depth(path)?;
        let root = Self::scenario_file();
        path.split('.').try_fold(root, Self::child).ok_or_else(|| root.unknown_key(path))
    }

    /// A level has a scenario's keys, so the schema alone would let levels nest without end.
    pub(super) fn check_depth(path: &str) -> Result<()> {
        const MAX_DEPTH: usize = 16;
        match path.split('.').nth(MAX_DEPTH) {
            Some(_) => {
                Err(Error::input(format!("a key is nested deeper than the limit of {MAX_DEPTH} tables"))
                    .help("`ufosim scenario show` prints every key"))
            }
            None => Ok(()),
        }
    }

    /// The error for a `path` below this key that does not exist.
    pub(super) fn unknown_key(self, path: &str) -> Error {
        let parts: Vec<&str> = path.split('.').collect();
        let (mut table, mut depth) = (self, 0);
        while let Some(inner) = parts.get(depth).and_then(|part| table.child(part)) {
            (table, depth) = (inner, depth + 1);
        }
        let wrong = parts.get(depth).copied().unwrap_or_default();
        let with = |name: &str| {
            [&parts[..depth], &[name], parts.get(depth + 1..).unwrap_or_default()].concat().join(".")
        };
        let last = parts.last().copied().unwrap_or_default();
        let everywhere = self.paths();
        // A right name in the wrong table is as common a slip as a wrong name.
        let elsewhere = everywhere.iter().find(|known| known.rsplit('.').next() == Some(last)).cloned();
        let respelt = nearest(wrong, table.names()).map(with);
        let is_known = |path: &String| path.split('.').try_fold(self, Self::child).is_some();
        let is_likelier = |respelt: &String| {
            elsewhere.is_none() || wrong != last || strsim::damerau_levenshtein(respelt, path) <= 2
        };
        let meant = (respelt.clone().filter(is_known).filter(is_likelier).or(elsewhere))
            .or_else(|| {
                nearest(path, everywhere.iter().map(String::as_str)).filter(|_| depth == 0).map(String::from)
            })
            .or(respelt);
        let error = unknown("key", path, table.names());
        match meant {
            Some(meant) => error.help(format!("did you mean `{meant}`?")),
            None if table.kind() != KeyType::Table => {
                error.help(format!("set `{}` as a whole", parts[..depth].join(".")))
            }
            None => error,
        }
    }

    /// The dotted paths of the fixed keys below this one.
    pub fn paths(self) -> Vec<String> {
        let below = |name: &str| self.child(name).map(Self::paths).unwrap_or_default();
        let inner =
            self.names().flat_map(|name| below(name).into_iter().map(move |rest| format!("{name}.{rest}")));
        self.names().map(String::from).chain(inner).collect()
    }

    pub fn json(self) -> &'static Value {
        self.0
    }

    /// The names of a table's fixed keys.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        self.0["properties"].as_object().into_iter().flatten().map(|(name, _)| name.as_str())
    }

    pub fn child(self, name: &str) -> Option<Self> {
        self.0["properties"].get(name).map(Self).or_else(|| self.entry())
    }

    /// What each entry holds, if this is a table keyed by id.
    pub fn entry(self) -> Option<Self> {
        let entry = self.0.get("additionalProperties").filter(|entry| entry.is_object())?;
        Some(if entry.get("$ref").is_some() { Self::scenario_file() } else { Self(entry) })
    }

    pub fn item(self, index: usize) -> Self {
        Self(self.0["prefixItems"].get(index).unwrap_or(&self.0["items"]))
    }

    pub fn kind(self) -> KeyType {
        match self.0["type"].as_str() {
            Some("array") => KeyType::List,
            Some("string") => KeyType::Text,
            Some("integer") => KeyType::Whole,
            Some("number") => KeyType::Real,
            Some("boolean") => KeyType::Switch,
            _ => KeyType::Table,
        }
    }

    pub fn description(self) -> &'static str {
        self.0["description"].as_str().unwrap_or_default()
    }

    pub fn facts(self) -> Facts<'static> {
        Facts::deserialize(&self.0["facts"]).unwrap_or_default()
    }

    /// What it takes to change it in that version of the game.
    pub fn reach(self, version: Version) -> Reach {
        self.facts().reach(version)
    }

    /// The words that a text key may hold. With none, it may hold any.
    pub fn choices(self) -> Vec<&'static str> {
        self.0["enum"].as_array().into_iter().flatten().filter_map(Value::as_str).collect()
    }

    pub fn allows(self, number: f64) -> bool {
        let [low, high] = self.range();
        (low..=high).contains(&number) && self.0["exclusiveMinimum"].as_f64() != Some(number)
    }

    /// The ends of a number's range.
    pub fn range(self) -> [f64; 2] {
        let low = self.0["minimum"].as_f64().or(self.0["exclusiveMinimum"].as_f64());
        [low.unwrap_or(f64::MIN), self.0["maximum"].as_f64().unwrap_or(f64::MAX)]
    }

    /// What the key may hold, in words.
    pub fn allowed(self) -> String {
        let range = match self.0.get("exclusiveMinimum") {
            Some(low) => format!("above {low}, up to {}", self.0["maximum"]),
            None => format!("from {} to {}", self.0["minimum"], self.0["maximum"]),
        };
        match self.kind() {
            KeyType::Table => "a table".into(),
            KeyType::List => match (self.0["minItems"].as_u64().unwrap_or(0), self.0["maxItems"].as_u64()) {
                (_, None) => "a list".into(),
                (least, Some(most)) if least == most => format!("a list of {most}"),
                (0, Some(most)) => format!("a list of up to {most}"),
                (least, Some(most)) => format!("a list of {least} to {most}"),
            },
            KeyType::Text if !self.choices().is_empty() => format!("one of {}", self.choices().join(", ")),
            KeyType::Text => match self.0["maxLength"].as_u64() {
                Some(most) => {
                    format!("text of {} to {most} characters", self.0["minLength"].as_u64().unwrap_or(0))
                }
                None => "text".into(),
            },
            KeyType::Whole => format!("a whole number {range}"),
            KeyType::Real => format!("a number {range}"),
            KeyType::Switch => "true or false".into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_is_described_and_every_number_is_bounded() {
        fn check(path: String, key: Key) {
            let is_number = matches!(key.kind(), KeyType::Whole | KeyType::Real);
            assert!(!is_number || key.range().iter().all(|end| end.abs() < 1e19), "{path} has no range");
            for name in key.names() {
                assert!(!key.child(name).unwrap().description().is_empty(), "{path}.{name} is not described");
                check(format!("{path}.{name}"), key.child(name).unwrap());
            }
            key.entry().into_iter().for_each(|entry| check(format!("{path}.*"), entry));
            if key.kind() == KeyType::List {
                (0..3).for_each(|at| check(format!("{path}[{at}]"), key.item(at)));
            }
        }
        check(String::new(), Key(&BODY));
    }

    #[test]
    fn reach_follows_the_version_and_the_tables_around_a_key() {
        use Reach::*;
        for (key, reach) in [
            ("spawn.max_slots", [Rebuild, Rebuild, Rebuild, Mod]),
            ("spawn.rush_below", [Code, Rebuild, Rebuild, Rebuild]),
            ("difficulties.hard.spawn.empty_chance", [Rebuild, Mod, Mod, Mod]),
            ("staff.pilots.overhead", [Mod, Mod, Mod, Code]),
            ("ufos.scout.flies", [Code, Code, Mod, Mod]),
            ("aliens.teams.scouts", [Code, Mod, Mod, Mod]),
            ("radar.base.detect", [Rebuild; 4]),
            ("radar.tower.detect", [Mod; 4]),
            ("quirks.instant_surge", [Code; 4]),
            ("player.battle.saved", [Player; 4]),
        ] {
            assert_eq!(Version::ALL.map(|version| Key::find(key).unwrap().reach(version)), reach, "{key}");
        }
        let slots = Key::find("spawn.max_slots").unwrap().json();
        assert_eq!(
            [&slots["reach"], &slots["reachInVersion"]],
            [&json!("rebuild"), &json!({ "2.6-dev": "mod" })]
        );
        assert!(!BODY.to_string().contains("\"facts."), "facts are given for a key that does not exist");
    }

    #[test]
    fn an_unknown_key_gets_the_one_meant() {
        let cases = [
            ("spawn.max_slot", "spawn.max_slots"),
            ("Spawn.cycle_days", "spawn.cycle_days"),
            ("spwan.emty_chance", "spawn.empty_chance"),
            ("interest.cycle_days", "spawn.cycle_days"),
            ("exponent", "selector.exponent"),
            ("ufos.scout.sped", "ufos.scout.speed"),
        ];
        for (typed, meant) in cases {
            let error = Key::find(typed).unwrap_err().to_string();
            assert!(error.ends_with(&format!("did you mean `{meant}`?")), "{error}");
        }
    }
}
