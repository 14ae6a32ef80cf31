//! What still differs between a scenario and the game, once all that can be changed has been.

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;
use serde_json::Value;

use crate::game::import::{Level, Levels, is_same};
use crate::game::reading::{Compiled, Origin};
use crate::scenario::facts::Fact;
use crate::scenario::schema::Key;
use crate::scenario::tree;

/// A setting that the game will not follow.
#[derive(Debug, Serialize)]
pub struct Gap {
    pub key: String,
    /// Empty if it is so at every level.
    pub levels: Vec<String>,
    /// None where that side lacks the key.
    pub scenario: Option<Value>,
    pub game: Option<Value>,
    pub reason: String,
}

/// `stock` is the game before the edits. `sites` has the keys that the game's masks give.
pub fn between(
    targets: &IndexMap<String, Value>,
    [stock, game]: [&Levels; 2],
    sites: &Value,
    compiled: &Compiled,
) -> Vec<Gap> {
    let mut gaps: IndexMap<String, Gap> = IndexMap::new();
    for (name, target) in targets {
        let Some((level, stock)) = game.all.get(name).zip(stock.all.get(name)) else { continue };
        for gap in of_level(target, level, [&stock.values(), sites], compiled) {
            let identity = format!("{} {:?} {:?}", gap.key, gap.scenario, gap.game);
            gaps.entry(identity).or_insert(gap).levels.push(name.clone());
        }
    }
    gaps.values_mut().filter(|gap| gap.levels.len() == targets.len()).for_each(|gap| gap.levels.clear());
    gaps.into_values().collect()
}

fn of_level(target: &Value, level: &Level, [stock, sites]: [&Value; 2], compiled: &Compiled) -> Vec<Gap> {
    let values = level.values();
    let facts = |key: &str| Key::find(key).map(Key::facts).unwrap_or_default();
    let home = |key: &str| facts(key).home(|_| true);
    let keys = [target, &values].into_iter().flat_map(tree::leaves).map(|(key, _)| key);
    let keys = keys.filter(|key| home(key) != Fact::Player && !key.starts_with("aliens.teams."));
    let keys: IndexSet<String> = keys.map(|key| whole_if_one_sided(key, target, &values)).collect();
    let gap = |key: String| {
        let sides = [target, &values].map(|values| resolved(values, &key));
        let [scenario, game] = sides.each_ref().map(Option::as_ref);
        let source = if let Fact::Derived(source) = home(&key) { Some(source) } else { None };
        let is_users_own = || {
            scenario.is_some()
                && [&level.base, stock, sites].iter().all(|known| !is_same(scenario, tree::get(known, &key)))
        };
        if is_same(scenario, game) || source.is_some() && !is_users_own() {
            return None;
        }
        let setting = level.reading.settings.iter().find(|setting| setting.key == key);
        let reason = match setting.map(|setting| &setting.origin) {
            _ if let Some(source) = source => format!("the game works it out from {source}"),
            None if game.is_none_or(Value::is_object) && scenario.is_some_and(Value::is_object) => {
                "add it to the game by hand".into()
            }
            None => "it is in the game's code".into(),
            Some(_) if facts(&key).is_whole_in_scripts() && scenario.is_some_and(Value::is_f64) => {
                "whole numbers only".into()
            }
            Some(Origin::Derived(how)) => format!("it is {how}"),
            Some(origin) => {
                format!("{} cannot hold it, or serves another level too", origin.described(compiled))
            }
        };
        let absent = (game == Some(&Value::Bool(true))).then_some(&Value::Bool(false));
        let scenario = scenario.or(absent);
        Some(Gap { levels: Vec::new(), scenario: scenario.cloned(), game: game.cloned(), key, reason })
    };
    keys.into_iter().filter_map(gap).collect()
}

/// A nation, UFO type or category that only one side has is one gap, not one for each of its keys.
fn whole_if_one_sided(key: String, a: &Value, b: &Value) -> String {
    match key.splitn(3, '.').collect::<Vec<_>>()[..] {
        [
            table @ ("nations" | "ufos" | "categories" | "craft" | "weapons" | "ammo" | "electronics"
            | "armour"),
            id,
            _,
        ] if a[table].get(id).is_none() || b[table].get(id).is_none() => {
            format!("{table}.{id}")
        }
        _ => key,
    }
}

/// A key's value, with a team's counts in place of its name.
fn resolved(values: &Value, key: &str) -> Option<Value> {
    match key.ends_with(".team") {
        true => super::teams::rows_at(values, key).map(|rows| serde_json::json!(rows)),
        false => tree::get(values, key).cloned(),
    }
}
