//! Nested tables of values, addressed by dotted keys.

use serde_json::{Map, Value};

/// `name` as `table` spells it. `Asia` is the nation `asia`, and no new one.
fn spelling<'a>(table: &'a Map<String, Value>, name: &'a str) -> &'a str {
    let is_alike = |known: &&String| known.eq_ignore_ascii_case(name);
    if table.contains_key(name) { name } else { table.keys().find(is_alike).map_or(name, |known| known) }
}

/// A number picks an item of a list.
pub fn get<'a>(root: &'a Value, key: &str) -> Option<&'a Value> {
    key.split('.').try_fold(root, |outer, part| match outer {
        Value::Object(table) => table.get(spelling(table, part)),
        list => list.get(part.parse::<usize>().ok()?),
    })
}

/// `value` inside tables that lead to it by `key`.
pub fn nest(key: &str, value: Value) -> Value {
    key.rsplit('.').fold(value, |inner, part| Value::Object(Map::from_iter([(part.to_owned(), inner)])))
}

/// Tables merge, and keep the order in which their keys first came. All else replaces.
pub fn merge(base: &mut Value, over: &Value) {
    let (Value::Object(base), Value::Object(over)) = (&mut *base, over) else {
        return base.clone_from(over);
    };
    for (key, value) in over {
        let known = if base.contains_key(key) { None } else { Some(spelling(base, key).to_owned()) };
        match base.get_mut(known.as_ref().unwrap_or(key)) {
            Some(old) => merge(old, value),
            None => drop(base.insert(key.clone(), value.clone())),
        }
    }
}

/// The values of `own` that `base` lacks or has otherwise, in their tables.
pub fn difference(own: &Value, base: Option<&Value>) -> Option<Value> {
    let Value::Object(table) = own else { return (base != Some(own)).then(|| own.clone()) };
    let inner = |key| base?.as_object().and_then(|base| base.get(spelling(base, key)));
    let differing =
        table.iter().filter_map(|(key, value)| Some((key.clone(), difference(value, inner(key))?)));
    Some(Map::from_iter(differing)).filter(|table| !table.is_empty()).map(Value::Object)
}

pub fn take(root: &mut Value, key: &str) -> Option<Value> {
    let mut parts = key.split('.');
    let last = parts.next_back()?;
    parts.try_fold(root, |table, part| table.get_mut(part))?.as_object_mut()?.shift_remove(last)
}

/// Every value that is not a table, with its dotted key.
pub fn leaves(root: &Value) -> Vec<(String, &Value)> {
    let mut found = Vec::new();
    for (key, value) in root.as_object().into_iter().flatten() {
        match value {
            Value::Object(_) => {
                found.extend(leaves(value).into_iter().map(|(rest, leaf)| (format!("{key}.{rest}"), leaf)))
            }
            _ => found.push((key.clone(), value)),
        }
    }
    found
}
