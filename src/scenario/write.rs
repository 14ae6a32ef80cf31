//! Scenario values as TOML.

use serde_json::Value;

use super::config::FORMAT;
use super::schema::Key;
use super::tree;
use super::version::Version;
use crate::error::Result;
use crate::input::{is_control, unknown};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Comments {
    None,
    /// Each key's description and reach, where the key first comes.
    Described,
}

const WIDTH: usize = 100;
const LEGEND: &str = "\
# In brackets is each key's reach. A [mod] can change it, for all levels at once unless it says otherwise;
# or it takes a [rebuild] with another constant; or new [code]; or it describes the [player] or the run.
";

/// A file that holds `values` and extends nothing.
pub fn toml(values: &Value, comments: Comments) -> String {
    let mut text = format!("format = {FORMAT}\nextends = \"none\"\n");
    let described = (comments == Comments::Described).then(|| version_of(values));
    if described.is_some() {
        text.insert_str(0, LEGEND);
    }
    write_table(&mut text, "", Key::scenario_file(), values, described);
    text
}

/// Absent stand-ins as comments, since a file that set them would no longer follow its parts.
pub fn worked_out(numbers: &Value) -> String {
    let lines =
        tree::leaves(numbers).into_iter().map(|(key, number)| format!("# {}\n", assignment(&key, number)));
    let lines: String = lines.collect();
    if lines.is_empty() {
        lines
    } else {
        format!("\n# These stand-ins are absent, and work out to:\n{lines}")
    }
}

/// A player file that holds the scenario's player and extends nothing.
pub fn player_toml(values: &Value) -> String {
    let mut text = format!("format = {FORMAT}\nextends = \"none\"\n");
    write_table(&mut text, "", Key::player_file(), &values["player"], Some(version_of(values)));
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
    write_table(&mut text, "", Key::scenario_file(), &part, Some(version_of(values)));
    Ok((part, text.trim_start().into()))
}

fn version_of(values: &Value) -> Version {
    serde_json::from_value(values["game_version"].clone()).unwrap_or_default()
}

/// The reach of a key, or of each key of a table that is written on one line.
fn reach_of(key: Key, version: Version) -> String {
    let key = key.entry().unwrap_or(key);
    let parts: Vec<(&str, String)> =
        key.names().filter_map(|name| Some((name, reach_of(key.child(name)?, version)))).collect();
    match parts.first() {
        None => key.facts().reach_described(version),
        Some((_, first)) if parts.iter().all(|(_, reach)| reach == first) => first.clone(),
        Some(_) => Vec::from_iter(parts.iter().map(|(name, reach)| format!("{name}: {reach}"))).join("; "),
    }
}

/// With a version in `described`, each key gets a comment.
fn write_table(text: &mut String, path: &str, key: Key, table: &Value, described: Option<Version>) {
    let describe = |text: &mut String, key: Key, has_reach: bool| {
        if let Some(version) = described.filter(|_| !key.description().is_empty()) {
            let reach = if has_reach { format!(" [{}]", reach_of(key, version)) } else { String::new() };
            *text += &textwrap::fill(
                &format!("{}{reach}", key.description()),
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
            describe(text, inner, true);
        }
        *text += &format!("{} = {}\n", bare(name), laid_out(value));
    }
    for (at, (name, inner, value)) in sections.into_iter().enumerate() {
        let path = if path.is_empty() { bare(name) } else { format!("{path}.{}", bare(name)) };
        text.push('\n');
        if key.entry().is_none() {
            describe(text, inner, inner.entry().is_some_and(|entry| entry.names().count() == 0));
        }
        *text += &format!("[{path}]\n");
        if key.entry().is_some() && path.starts_with("difficulties.") {
            tree::leaves(value)
                .into_iter()
                .for_each(|(key, value)| *text += &(assignment(&key, value) + "\n"));
        } else {
            let is_repeat = key.entry().is_some() && at > 0;
            write_table(text, &path, inner, value, described.filter(|_| !is_repeat));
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

/// A name as one part of a key.
pub fn bare(name: &str) -> String {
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
