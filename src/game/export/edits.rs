//! Turning a scenario's value into a change of the script that it comes from.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use serde::Serialize;
use serde_json::Value;

use crate::game::reading::ufos::{BOMBING, MISSION_TYPES};
use crate::game::script::{self, Block, Body, Edits, Script};

/// One changed value, as the script's author would name it.
#[derive(Debug, Serialize)]
pub struct ScriptChange {
    pub file: String,
    /// Such as `campaign main`.
    pub block: String,
    pub key: String,
    pub from: String,
    pub to: String,
    /// The scenario's key that asks for it.
    pub subject: String,
}

#[derive(Default)]
pub struct Editor {
    by_script: BTreeMap<String, Edits>,
    /// Levels share some blocks, and the first level to ask for a change gets it.
    claimed: HashSet<[String; 3]>,
    pub changes: Vec<ScriptChange>,
    /// The scenario's key that the next changes are for.
    pub subject: String,
}

impl Editor {
    /// Keeps later levels from changing a value. Returns whether it was still free.
    pub fn claim(&mut self, block: &Block, key: &str) -> bool {
        self.claimed.insert([&block.kind, &block.id, key].map(String::from))
    }

    /// The script's edits, once the change is on record.
    pub fn record(&mut self, block: &Block, key: &str, from: String, to: String) -> &mut Edits {
        let (file, name) = (block.script.name.clone(), format!("{} {}", block.kind, block.id));
        self.changes.push(ScriptChange {
            file: file.clone(),
            block: name,
            key: key.into(),
            from,
            to,
            subject: self.subject.clone(),
        });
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
                // Nothing small becomes 0, which often means "none".
                let whole = value.as_f64().map(|it| if it > 0.0 { it.round().max(1.0) } else { it.round() });
                let whole =
                    whole.filter(|&it| it.abs() <= i32::MAX.into() && block.body.number(path) != Some(it));
                whole.map(|it| (it as i32).to_string())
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

    /// Words that stand for no category stay, and so do those that the scenario flies only rarely.
    pub fn set_flights(&mut self, block: &Block, ufo: &Value) {
        let lists =
            |key: &str, category: &str| ufo[key].as_array().is_some_and(|all| all.contains(&category.into()));
        let old = Vec::from_iter(block.body.list("missiontypes"));
        let category = |word: &str| MISSION_TYPES.iter().find(|(name, _)| *name == word).map(|(_, id)| *id);
        let stays =
            |word: &&str| category(word).is_none_or(|id| lists("flies", id) || lists("flies_rarely", id));
        let added = MISSION_TYPES.iter().filter(|(name, id)| lists("flies", id) && !old.contains(name));
        let mut new = Vec::from_iter(old.iter().copied().filter(stays).chain(added.map(|(name, _)| *name)));
        match ufo["raids"].as_bool() {
            Some(true) if !new.contains(&BOMBING) => new.push(BOMBING),
            Some(false) => new.retain(|word| *word != BOMBING),
            _ => {}
        }
        if new != old {
            self.set(
                block,
                "missiontypes",
                format!("( {})", String::from_iter(new.iter().map(|it| format!("{it} ")))),
            );
        }
    }

    pub fn remove(&mut self, block: &Block) {
        let edits = self.record(block, "the whole block", "present".into(), "removed".into());
        edits.replace(block.start..block.body.span.end, "");
    }

    /// The scripts with the changes since the last call.
    pub fn apply(&mut self, scripts: &[Rc<Script>]) -> Vec<Rc<Script>> {
        let edited = |script: &Rc<Script>| match self.by_script.remove(&script.name) {
            Some(edits) => script.with_bytes(edits.apply(script)),
            None => script.clone(),
        };
        scripts.iter().map(edited).collect()
    }
}

/// None for text with a backslash, which could escape the closing quote.
fn quoted(text: &str) -> Option<String> {
    (!text.contains('\\')).then(|| format!("\"{}\"", text.replace('"', "\\\"")))
}
