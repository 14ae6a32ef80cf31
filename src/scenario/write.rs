//! Scenario values as TOML.

use serde_json::Value;

use super::config::FORMAT;
use super::schema::Key;
use super::tree;
use crate::error::Result;
use crate::input::{is_control, unknown};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Comments {
    None,
    /// Each key's description, where the key first comes.
    Described,
}

const WIDTH: usize = 100;

/// A file that holds `values` and extends nothing.
pub fn toml(values: &Value, comments: Comments) -> String {
    let mut text = format!("format = {FORMAT}\nextends = \"none\"\n");
    write_table(&mut text, "", Key::scenario_file(), values, comments);
    text
}

/// A player file that holds the scenario's player and extends nothing.
pub fn player_toml(values: &Value) -> String {
    let mut text = format!("format = {FORMAT}\nextends = \"none\"\n");
    write_table(&mut text, "", Key::player_file(), &values["player"], Comments::Described);
    text
}

/// The part of `values` at a dotted `key`, and that part as lines of a file.
pub fn excerpt(values: &Value, key: &str) -> Result<(Value, String)> {
    Key::find(key)?;
    let value = tree::get(values, key).ok_or_else(|| {
        let known = tree::leaves(values);
        unknown("key", key, known.iter().map(|leaf| leaf.0.as_str()))
    })?;
    let (part, mut text) = (tree::nest(key, value.clone()), String::new());
    write_table(&mut text, "", Key::scenario_file(), &part, Comments::Described);
    Ok((part, text.trim_start().into()))
}

fn write_table(text: &mut String, path: &str, key: Key, table: &Value, comments: Comments) {
    let describe = |text: &mut String, key: Key| {
        if comments == Comments::Described && !key.description().is_empty() {
            *text += &textwrap::fill(
                key.description(),
                textwrap::Options::new(WIDTH).initial_indent("# ").subsequent_indent("# "),
            );
            text.push('\n');
        }
    };
    // Fixed keys go in the schema's order, and ids in declared order.
    let ids =
        table.as_object().into_iter().flatten().map(|(id, _)| id.as_str()).filter(|_| key.entry().is_some());
    let entries = key
        .names()
        .map(|name| -> &str { name })
        .chain(ids)
        .filter_map(|name| Some((name, key.child(name)?, table.get(name)?)));
    let is_long = |value: &Value| tree::leaves(value).len() > 3 || inline(value).len() > WIDTH - 20;
    // Once an entry of a table has a header, all must have one, to keep their order.
    let has_long_entry =
        key.entry().is_some() && table.as_object().into_iter().flatten().any(|(_, value)| is_long(value));
    let is_section = |name: &str, inner: Key, value: &Value| {
        value.is_object()
            && match key.entry() {
                Some(_) => has_long_entry,
                None => {
                    path.is_empty()
                        || is_long(value) && !name.starts_with("on_")
                        || inner.entry().is_some_and(|entry| entry.names().count() > 0)
                }
            }
    };
    let (sections, values): (Vec<_>, Vec<_>) =
        entries.partition(|&(name, inner, value)| is_section(name, inner, value));
    for (name, inner, value) in values {
        if key.entry().is_none() {
            describe(text, inner);
        }
        *text += &format!("{} = {}\n", bare(name), laid_out(value));
    }
    for (at, (name, inner, value)) in sections.into_iter().enumerate() {
        let path = if path.is_empty() { bare(name) } else { format!("{path}.{}", bare(name)) };
        text.push('\n');
        if key.entry().is_none() {
            describe(text, inner);
        }
        *text += &format!("[{path}]\n");
        if key.entry().is_some() && path.starts_with("difficulties.") {
            tree::leaves(value)
                .into_iter()
                .for_each(|(key, value)| *text += &(assignment(&key, value) + "\n"));
        } else {
            let is_repeat = key.entry().is_some() && at > 0;
            write_table(text, &path, inner, value, if is_repeat { Comments::None } else { comments });
        }
    }
}

/// `dotted.key = value`, as a line of a file.
pub fn assignment(key: &str, value: &Value) -> String {
    format!("{} = {}", key.split('.').map(bare).collect::<Vec<_>>().join("."), laid_out(value))
}

/// A value over as many lines as it needs.
fn laid_out(value: &Value) -> String {
    match value {
        Value::Array(items) if inline(value).len() > WIDTH - 20 => {
            format!("[\n{}]", items.iter().map(|item| format!("  {},\n", inline(item))).collect::<String>())
        }
        Value::String(text) if text.contains('\n') => {
            format!("\"\"\"\n{}\"\"\"", text.split('\n').map(escaped).collect::<Vec<_>>().join("\n"))
        }
        _ => inline(value),
    }
}

/// A value on one line, as a file or `--set` takes it.
pub fn inline(value: &Value) -> String {
    match value {
        Value::String(text) => format!("\"{}\"", escaped(text)),
        Value::Array(items) => format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", ")),
        Value::Object(table) if !table.is_empty() => {
            let entries = table.iter().map(|(name, value)| format!("{} = {}", bare(name), inline(value)));
            format!("{{ {} }}", entries.collect::<Vec<_>>().join(", "))
        }
        _ => value.to_string(),
    }
}

fn bare(name: &str) -> String {
    let is_bare = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
    if is_bare { name.into() } else { format!("\"{}\"", escaped(name)) }
}

/// Control characters are escaped too, since the text may go to a terminal.
fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '"' | '\\' => escaped.extend(['\\', c]),
            c if is_control(c) => escaped += &format!("\\u{:04X}", c as u32),
            c => escaped.push(c),
        }
    }
    escaped
}
