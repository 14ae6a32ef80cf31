//! A command's flags as the fields of a form. None that names a file or a place to write is among them.

use std::path::PathBuf;

use clap::error::{ContextKind, ContextValue};
use clap::{Arg, ArgAction, ArgMatches};
use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;

use crate::commands::entry::Entry;
use crate::commands::flags::ScenarioArgs;
use crate::commands::output::Output;
use crate::commands::registry;
use crate::error::{Error, Result};
use crate::input::unknown;
use crate::render::page::Page;

/// By name. A flag that may be repeated takes a list, or a line for each value.
pub type Fields = IndexMap<String, Value>;

#[derive(Serialize)]
pub struct Form {
    pub name: String,
    about: String,
    has_report: bool,
    pub fields: Vec<Field>,
}

#[derive(Serialize)]
pub struct Field {
    pub name: String,
    label: String,
    kind: &'static str,
    initial: String,
    help: String,
    placeholder: String,
    choices: Vec<String>,
}

fn name_of(flag: &Arg) -> &str {
    flag.get_long().unwrap_or(flag.get_id().as_str())
}

fn is_allowed(flag: &Arg) -> bool {
    flag.get_value_parser().type_id() != std::any::TypeId::of::<PathBuf>()
        && !Output::FLAGS.contains(&flag.get_id().as_str())
}

/// The commands that need no file, each with the flags that are not the scenario's.
pub fn all() -> Vec<Form> {
    let (shared, mut forms) = (ScenarioArgs::grammar(), Vec::new());
    let is_own = |flag: &&Arg| !shared.get_arguments().any(|other| other.get_id() == flag.get_id());
    let mut add = |name: String, command: &clap::Command| {
        if command.get_arguments().all(|flag| is_allowed(flag) || !flag.is_required_set()) {
            let flags = command.get_arguments().filter(|flag| is_allowed(flag) && !flag.is_hide_set());
            forms.push(Form {
                name,
                about: command.get_about().map(ToString::to_string).unwrap_or_default(),
                has_report: command.get_arguments().any(|flag| flag.get_id() == "open"),
                fields: flags.filter(is_own).map(Field::of).collect(),
            });
        }
    };
    for command in registry::all().iter().map(Entry::grammar) {
        command.get_subcommands().for_each(|it| add(format!("{}/{}", command.get_name(), it.get_name()), it));
        if !command.has_subcommands() {
            add(command.get_name().into(), &command);
        }
    }
    forms
}

impl Field {
    fn of(flag: &Arg) -> Self {
        let mut choices =
            Vec::from_iter(flag.get_possible_values().iter().map(|it| it.get_name().to_owned()));
        let default = flag.get_default_values().first().map(|value| value.to_string_lossy().into_owned());
        let kind = match flag.get_action() {
            ArgAction::SetTrue => "switch",
            ArgAction::Append if flag.get_value_delimiter().is_none() => "lines",
            ArgAction::Set if !choices.is_empty() => "choice",
            _ => "text",
        };
        if default.is_none() {
            choices.insert(0, String::new());
        }
        Self {
            name: name_of(flag).into(),
            label: name_of(flag).replace(['-', '_'], " "),
            kind,
            initial: default.unwrap_or_else(|| if kind == "switch" { "false" } else { "" }.into()),
            help: flag.get_help().map(ToString::to_string).unwrap_or_default(),
            placeholder: flag.get_value_names().into_iter().flatten().map(ToString::to_string).collect(),
            choices,
        }
    }
}

/// Reads `fields` as the arguments of the command `name`, such as `odds/risk`.
pub fn read(entries: &[Entry], name: &str, fields: &Fields) -> Result<ArgMatches> {
    let root =
        clap::Command::new("ufosim").no_binary_name(true).subcommands(entries.iter().map(Entry::grammar));
    let command = name.split('/').try_fold(&root, |parent, name| {
        let known = parent.get_subcommands().map(clap::Command::get_name);
        parent.find_subcommand(name).ok_or_else(|| unknown("command", name, known))
    })?;
    let flags = || command.get_arguments().filter(|flag| is_allowed(flag));
    if let Some(stranger) = fields.keys().find(|name| flags().all(|flag| name_of(flag) != *name)) {
        return Err(unknown("field", stranger, flags().map(name_of)));
    }
    let (mut words, mut unnamed) = (Vec::from_iter(name.split('/').map(String::from)), Vec::new());
    for flag in flags() {
        for value in fields.get(name_of(flag)).map(|value| texts(flag, value)).unwrap_or_default() {
            match flag.get_long() {
                None => unnamed.push(value),
                Some(long) if flag.get_action().takes_values() => words.push(format!("--{long}={value}")),
                Some(long) => words.extend((value != "false").then(|| format!("--{long}"))),
            }
        }
    }
    // An unnamed value could otherwise slip into the place of a file.
    if !unnamed.is_empty() && !command.get_positionals().all(is_allowed) {
        return Err(Error::input("this command's unnamed arguments cannot be given here")
            .help("use the command line"));
    }
    words.extend((!unnamed.is_empty()).then(|| "--".into()).into_iter().chain(unnamed));
    root.clone().try_get_matches_from(words).map_err(|error| refusal(command, &error))
}

fn texts(flag: &Arg, value: &Value) -> Vec<String> {
    let texts = match value {
        Value::Null => Vec::new(),
        Value::Array(values) => values.iter().flat_map(|value| texts(flag, value)).collect(),
        Value::String(text) if matches!(flag.get_action(), ArgAction::Append) => {
            text.lines().map(String::from).collect()
        }
        Value::String(text) => vec![text.clone()],
        other => vec![other.to_string()],
    };
    texts.iter().map(|text| text.trim().to_owned()).filter(|text| !text.is_empty()).collect()
}

fn refusal(command: &clap::Command, error: &clap::Error) -> Error {
    let blamed = match error.get(ContextKind::InvalidArg) {
        Some(ContextValue::String(flag)) => flag.clone(),
        Some(ContextValue::Strings(flags)) => flags.first().cloned().unwrap_or_default(),
        _ => String::new(),
    };
    let blamed = blamed.split(' ').next().unwrap_or_default().trim_matches(['-', '<', '>', '[', ']', '.']);
    let is_blamed = |flag: &&Arg| match flag.get_long() {
        Some(long) => long == blamed,
        None => flag.get_value_names().is_some_and(|names| names.iter().any(|name| name == blamed)),
    };
    let text = error.to_string();
    let cause = std::error::Error::source(error);
    let error = match cause.and_then(|cause| cause.downcast_ref::<Error>()) {
        Some(ours) => ours.clone(),
        None if error.kind() == clap::error::ErrorKind::MissingRequiredArgument => {
            Error::input("this field is needed")
        }
        None => {
            let opening = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
            Error::input(
                cause.map_or(Vec::from_iter(opening.split_whitespace()).join(" "), ToString::to_string),
            )
        }
    };
    let field = command.get_arguments().find(is_blamed);
    blame_field(command, field.into_iter().fold(error, |error, flag| error.at(name_of(flag))))
}

/// `text` with the command's flags called by their fields' names, unless it quotes a command line.
fn with_field_names(command: &clap::Command, text: &str) -> String {
    let rename = |word: &str| {
        let (before, rest) = word.split_once("--")?;
        let end = rest.find(|c: char| !c.is_alphanumeric() && c != '-').unwrap_or(rest.len());
        command.get_arguments().find(|flag| is_allowed(flag) && flag.get_long() == Some(&rest[..end]))?;
        let quote = if before.contains('`') { "" } else { "`" };
        Some(format!("{before}{quote}{}{quote}{}", &rest[..end], &rest[end..]))
    };
    let word = |word: &str| rename(word).filter(|_| !text.contains("ufosim ")).unwrap_or(word.into());
    Vec::from_iter(text.split(' ').map(word)).join(" ")
}

/// The error's place becomes the bare name of its field, which the page then marks.
pub fn blame_field(command: &clap::Command, error: Error) -> Error {
    let place = |place: &str| match place.strip_prefix("--") {
        Some(flag) => flag.replacen(' ', ": ", 1),
        None => place.into(),
    };
    error.reworded(place, |text| with_field_names(command, text))
}

pub fn name_fields(command: &clap::Command, page: &mut Page) {
    let warnings = page.warnings.iter_mut().flat_map(|it| [&mut it.message, &mut it.advice]);
    let captions = page.sections.iter_mut().map(|section| &mut section.caption);
    for text in warnings.chain(captions).chain(&mut page.notes).chain(&mut page.lead) {
        *text = with_field_names(command, text);
    }
}
