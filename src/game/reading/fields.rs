//! Keys whose facts say where the game keeps them. These need no code of their own, here or in `export`.

use serde_json::Value;

use super::{Origin, Reader};
use crate::game::script::Block;
use crate::scenario::facts::Fact;
use crate::scenario::schema::{Key, KeyType};

/// A key and all fixed keys below it. The empty name stands for the whole scenario.
fn keys_within(table: &str) -> Vec<(String, Key)> {
    let Ok(outer) = (if table.is_empty() { Ok(Key::scenario_file()) } else { Key::find(table) }) else {
        return Vec::new();
    };
    let inner =
        outer.paths().into_iter().map(|path| format!("{table}.{path}").trim_start_matches('.').into());
    let names = std::iter::once(String::from(table)).filter(|_| !table.is_empty()).chain(inner);
    names.filter_map(|name| Key::find(&name).ok().map(|key| (name, key))).collect()
}

impl<'a> Reader<'a, '_> {
    /// Reads every key that a campaign or a constant holds.
    pub(super) fn level_fields(&mut self) {
        for (name, key) in keys_within("") {
            let facts = key.facts();
            match (facts.home(|feature| self.catalogue.has(feature)), facts.constant()) {
                (Fact::Campaign(path), _) => self.field(&name, key, self.campaign, path),
                (Fact::Constant(constant), _) => self.set_from_constant(&name, constant),
                // A checkout from between two releases has some of the later one's constants.
                (_, Some(constant)) if self.compiled.defines(constant) => {
                    self.set_from_constant(&name, constant)
                }
                _ => {}
            }
        }
    }

    /// Reads from `block` each key at or below `table` that has a `Script` fact.
    pub(super) fn fields(&mut self, table: &str, block: &'a Block) {
        for (name, key) in keys_within(table) {
            if let Fact::Script(path) = key.facts().home(|feature| self.catalogue.has(feature)) {
                self.field(&name, key, block, path);
            }
        }
    }

    fn field(&mut self, name: &str, key: Key, block: &'a Block, path: &str) {
        let (facts, body, origin) = (key.facts(), &block.body, Origin::Script(block, path.into()));
        match key.kind() {
            KeyType::Switch => self.set(name, body.flag(path).unwrap_or(facts.absent() != 0.0), origin),
            KeyType::Text => self.set(name, body.text(path).unwrap_or_default(), origin),
            KeyType::List => self.set(name, Value::from_iter(body.list(path)), origin),
            _ => {
                let number = body.number(path).unwrap_or_else(|| match facts.constant() {
                    Some(default) if self.compiled.defines(default) => self.constant(default, facts.absent()),
                    _ => facts.absent(),
                });
                self.set_number(name, number, origin);
            }
        }
    }
}
