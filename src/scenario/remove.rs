//! `remove`: deleting an inherited key together with what refers to it.

use serde_json::Value;

use super::tree;

/// Returns whether `key` was there.
pub fn remove(root: &mut Value, key: &str) -> bool {
    let taken = tree::take(root, key);
    match key.split_once('.') {
        Some(("ufos", id)) => forget_ufo(root, id),
        Some(("categories", id)) => forget_category(root, id),
        Some(("nations", id)) => drop(tree::take(root, &format!("start.nations.{id}"))),
        Some(_) => {}
        None => {
            let ids = taken.iter().filter_map(Value::as_object).flat_map(|table| table.keys());
            ids.for_each(|id| _ = remove(root, &format!("{key}.{id}")));
        }
    }
    taken.is_some()
}

fn entries<'a>(root: &'a mut Value, pointer: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    root.pointer_mut(pointer).and_then(Value::as_object_mut).into_iter().flat_map(|table| table.values_mut())
}

fn retain(table: &mut Value, pointer: &str, keep: impl FnMut(&mut Value) -> bool) {
    if let Some(Value::Array(list)) = table.pointer_mut(pointer) {
        list.retain_mut(keep);
    }
}

fn forget_ufo(root: &mut Value, id: &str) {
    for category in entries(root, "/categories") {
        retain(category, "/events", |event| event["ufo"] != id);
        retain(category, "/ladder/bands", |band| {
            retain(band, "/ufos", |ufo| ufo != id);
            band["ufos"].get(0).is_some()
        });
    }
    if tree::get(root, "research.victory_ufo").is_some_and(|ufo| ufo == id) {
        tree::take(root, "research.victory_ufo");
    }
}

fn forget_category(root: &mut Value, id: &str) {
    for ufo in entries(root, "/ufos") {
        retain(ufo, "/flies", |category| category != id);
        retain(ufo, "/flies_rarely", |category| category != id);
    }
    // Every table inside these is keyed by category, apart from a ladder.
    let forget_in = |owner: &mut Value| {
        let tables = owner.as_object_mut().into_iter().flatten().filter(|(name, _)| *name != "ladder");
        tables.for_each(|(_, table)| drop(tree::take(table, id)));
    };
    entries(root, "/categories").for_each(forget_in);
    for owner in ["alien_bases", "xvi"] {
        root.get_mut(owner).into_iter().for_each(forget_in);
    }
}
