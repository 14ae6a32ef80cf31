//! Turning a scenario's value into a change of the script that it comes from.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use serde::Serialize;
use serde_json::Value;

use crate::game::reading::teams::{Group, groups};
use crate::game::reading::ufos::MISSION_TYPES;
use crate::game::script::{self, Block, Body, Edits, Script};
use crate::scenario::write::inline;

/// One changed value, as the script's author would name it.
#[derive(Debug, Serialize)]
pub struct ScriptChange {
    pub file: String,
    /// Such as `campaign main`.
    pub block: String,
    pub key: String,
    pub from: String,
    pub to: String,
}

#[derive(Default)]
pub struct Editor {
    by_script: BTreeMap<String, Edits>,
    /// Levels share some blocks, and the first level to ask for a change gets it.
    claimed: HashSet<[String; 3]>,
    pub changes: Vec<ScriptChange>,
}

impl Editor {
    /// Keeps later levels from changing a value. Returns whether it was still free.
    pub fn claim(&mut self, block: &Block, key: &str) -> bool {
        self.claimed.insert([&block.kind, &block.id, key].map(String::from))
    }

    /// The script's edits, once the change is on record.
    fn record(&mut self, block: &Block, key: &str, from: String, to: String) -> &mut Edits {
        let (file, name) = (block.script.name.clone(), format!("{} {}", block.kind, block.id));
        self.changes.push(ScriptChange { file: file.clone(), block: name, key: key.into(), from, to });
        self.by_script.entry(file).or_default()
    }

    /// Writes `token` as the value at `path`.
    pub fn set(&mut self, block: &Block, path: &str, token: String) {
        self.set_within(block, &block.body, path, token);
    }

    /// The same, in one of the block's inner bodies.
    pub fn set_within(&mut self, block: &Block, body: &Body, path: &str, token: String) {
        let written =
            body.field(path).map(|field| String::from_utf8_lossy(&block.script.bytes[field.span.clone()]));
        let from =
            written.map_or("absent".into(), |text| text.split_whitespace().collect::<Vec<_>>().join(" "));
        self.record(block, path, from, token.clone()).set(&block.script, body, path, &token);
    }

    /// Does nothing for a value that the key's type cannot hold.
    pub fn set_value(&mut self, block: &Block, path: &str, value: &Value) {
        let token = match (script::schema::type_at(&block.kind, path), value) {
            (Some(script::schema::Type::Int), _) => {
                value.as_i64().and_then(|it| i32::try_from(it).ok()).map(|it| it.to_string())
            }
            (_, Value::Number(number)) => number.as_f64().map(|number| number.to_string()),
            (_, Value::Bool(flag)) => Some(flag.to_string()),
            // The underscore marks text to translate.
            (_, Value::String(text)) if path == "name" => quoted(&format!("_{text}")),
            (_, Value::String(text)) => quoted(text),
            (_, Value::Array(items)) => {
                let items: Option<String> =
                    items.iter().map(|item| Some(quoted(item.as_str()?)? + " ")).collect();
                items.map(|items| format!("( {items})"))
            }
            _ => None,
        };
        token.into_iter().for_each(|token| self.set(block, path, token));
    }

    pub fn set_date(&mut self, campaign: &Block, calendar: &Value) {
        let hour = campaign.body.numbers("date").get(2).copied().unwrap_or(6.0);
        self.set(campaign, "date", format!("\"{} {} {hour}\"", calendar["year"], calendar["day"]));
    }

    pub fn set_flights(&mut self, block: &Block, ufo: &Value) {
        let is_flown =
            |key: &str, category: &str| ufo[key].as_array().is_some_and(|all| all.contains(&category.into()));
        let types = MISSION_TYPES.iter().filter(|(_, key, category)| is_flown(key, category));
        self.set(
            block,
            "missiontypes",
            format!("( {})", types.map(|(name, ..)| format!("{name} ")).collect::<String>()),
        );
    }

    pub fn remove(&mut self, block: &Block) {
        let edits = self.record(block, "the whole block", "present".into(), "removed".into());
        edits.replace(block.start..block.body.span.end, String::new());
    }

    /// Gives each group of a team the counts of `steps`, and splits a group within which they change.
    pub fn set_team(&mut self, team: &Block, old: &Value, new: &Value) {
        let steps: Vec<[u32; 3]> = serde_json::from_value(new.clone()).unwrap_or_default();
        let edits = self.record(team, "teaminterest", inline(old), inline(new));
        for Group { body, range: [first, last] } in groups(team) {
            let in_force = steps.partition_point(|step| step[0] <= first).saturating_sub(1);
            let pieces =
                steps[in_force..].iter().enumerate().take_while(|(at, step)| *at == 0 || step[0] <= last);
            let pieces: Vec<[u32; 3]> = pieces.map(|(_, step)| *step).collect();
            let copies = pieces.iter().enumerate().map(|(at, &[from, fewest, most])| {
                let mut copy = Edits::default();
                let values = [
                    ("mininterest", (at > 0).then_some(from)),
                    ("maxinterest", pieces.get(at + 1).map(|next| next[0].saturating_sub(1))),
                    ("minaliencount", Some(fewest)),
                    ("maxaliencount", Some(most)),
                ];
                for (key, value) in values {
                    value.into_iter().for_each(|value| copy.set(&team.script, body, key, &value.to_string()));
                }
                copy.apply_within(&team.script, body.span.clone())
            });
            let copies: Vec<Vec<u8>> = copies.collect();
            if !copies.is_empty() {
                edits.repeat(&team.script, &team.body, body, &copies);
            }
        }
    }

    /// A script with its changes, if it has any.
    pub fn edited(&self, script: &Script) -> Option<Rc<Script>> {
        let bytes = self.by_script.get(&script.name)?.apply(script);
        Some(Rc::new(Script::new(&script.name, &script.shown, bytes)))
    }
}

/// None for text with a backslash, which could escape the closing quote.
fn quoted(text: &str) -> Option<String> {
    (!text.contains('\\')).then(|| format!("\"{}\"", text.replace('"', "\\\"")))
}
