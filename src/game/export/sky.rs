//! Writing a craft's slots and a team's species, which the scripts hold as repeated bodies.

use serde_json::Value;

use super::edits::Editor;
use crate::game::catalogue::Catalogue;
use crate::game::reading::sky::{slot_keys, slots};
use crate::game::reading::species::species_entry;
use crate::game::reading::teams::groups_for;
use crate::game::script::Block;
use crate::scenario::write::inline;

impl Editor {
    /// Changes the slots of one `kind` in their order, and then drops or adds the rest.
    pub fn set_slots(&mut self, catalogue: &Catalogue, craft: &Block, kind: &str, [old, new]: [&Value; 2]) {
        let entries = new.as_array().into_iter().flatten().filter_map(Value::as_str);
        let Some(wanted) =
            entries.map(|entry| slot_keys(catalogue, craft, entry)).collect::<Option<Vec<_>>>()
        else {
            return;
        };
        let (present, edits) = (slots(craft, kind), self.record(craft, "slot", inline(old), inline(new)));
        for (slot, keys) in present.iter().zip(&wanted) {
            keys.iter().for_each(|(key, value)| edits.set(&craft.script, slot, key, value));
        }
        for field in &craft.body.fields {
            if present.iter().skip(wanted.len()).any(|slot| slot.span == field.span) {
                edits.replace(field.key_start..field.span.end, String::new());
            }
        }
        for keys in wanted.iter().skip(present.len()) {
            let keys: String = keys.iter().map(|(key, value)| format!("{key} {value} ")).collect();
            edits.append(&craft.script, &craft.body, "slot", &format!("{{ type {kind} {keys}}}"));
        }
    }

    /// Gives each group of a team the species that are in force in the middle of its range.
    pub fn set_lineup(&mut self, catalogue: &Catalogue, team: &Block, [old, new]: [&Value; 2]) {
        let in_force = |steps: &Value, interest: u32| {
            let steps: Vec<(u32, Vec<String>)> = serde_json::from_value(steps.clone()).ok()?;
            steps.iter().rfind(|step| step.0 <= interest).or(steps.first()).map(|step| step.1.clone())
        };
        for group in groups_for(catalogue, team.body.list("category").next().unwrap_or_default()) {
            let middle = group.range[0].midpoint(group.range[1]);
            let species =
                in_force(new, middle).filter(|species| Some(species) != in_force(old, middle).as_ref());
            let entries = species.and_then(|ids| {
                ids.iter().map(|id| species_entry(catalogue, id)).collect::<Option<Vec<_>>>()
            });
            if let Some(entries) = entries {
                self.set_within(group.block, group.body, "team", format!("({})", entries.join(" ")));
            }
        }
    }
}
