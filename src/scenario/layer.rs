//! One layer of a scenario: a preset, a file or a flag, checked on its own.

use std::path::{Path, PathBuf};

use serde_json::Value;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::config::FORMAT;
use super::edit::{Edit, is_edit};
use super::schema::{Key, KeyType};
use super::validate::{Validator, check_id, scalar};
use super::{presets, syntax, tree};
use crate::error::{Error, Result};
use crate::globe::SiteRow;
use crate::input::read_text;

/// Whether a layer may name files, and the folder that its paths start from.
#[derive(Clone, Copy, Debug)]
pub enum Files<'a> {
    From(&'a Path),
    /// For settings that come over the network.
    Forbidden,
}

impl Files<'_> {
    pub fn here() -> Self {
        Self::From(Path::new(""))
    }

    pub(super) fn resolve(self, path: &Path) -> Option<PathBuf> {
        match self {
            Self::From(folder) => Some(folder.join(path)),
            Self::Forbidden => None,
        }
    }
}

/// Whether a file holds a scenario or a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Scenario,
    Player,
}

/// How many entries of `table` the key `parent` has no place for.
fn strangers(table: &DeTable<'_>, parent: Key) -> usize {
    let count = |(name, value): (&Spanned<DeString>, &Spanned<DeValue>)| match parent.child(name.get_ref()) {
        Some(key) => value.get_ref().as_table().map_or(0, |table| strangers(table, key)),
        None => 1,
    };
    table.iter().map(count).sum()
}

impl Subject {
    fn root(self) -> Key {
        if self == Self::Player { Key::player_file() } else { Key::scenario_file() }
    }

    /// One misplaced key is a slip, but a file of the other kind's keys was given in the wrong place.
    fn refuse_the_other_kind(self, file: &DeTable<'_>) -> Result<()> {
        let (other, message, help) = match self {
            Self::Scenario => (Self::Player, "this is a player, not a scenario", "give it with --player"),
            Self::Player => (Self::Scenario, "this is a scenario, not a player", "give it without --player"),
        };
        if strangers(file, self.root()) > 1 && strangers(file, other.root()) == 0 {
            Err(Error::input(message).help(help))
        } else {
            Ok(())
        }
    }
}

#[derive(Debug)]
pub struct Layer {
    /// The file, preset or flag, as messages name it.
    pub origin: String,
    /// A file's text, to find lines in.
    text: Option<String>,
    pub subject: Subject,
    pub is_preset: bool,
    pub inputs: Vec<PathBuf>,
    pub extends: Option<String>,
    pub player_extends: Option<String>,
    pub remove: Vec<String>,
    /// Its keys, as keys of a scenario, without the levels.
    pub body: Value,
    pub levels: Option<Value>,
    /// Each with the key of its place in the file.
    pub edits: Vec<(String, Edit)>,
}

impl Layer {
    pub fn parse(origin: &str, text: &str, subject: Subject, files: Files<'_>) -> Result<Self> {
        let in_file = |(error, span): (Error, _)| error.in_file(origin, text, span);
        let table = syntax::parse(text).map_err(in_file)?;
        // A newer file has newer keys too, but its format is the cause.
        if let Some(format) = table.get_ref().get("format")
            && format
                .get_ref()
                .as_integer()
                .is_some_and(|number| number.as_str().parse().is_ok_and(|n: u64| n > FORMAT))
        {
            let error =
                Error::input(format!("this file has a newer format than this ufosim reads ({FORMAT})"));
            return Err(in_file((error.help("upgrade ufosim"), format.span())));
        }
        let root = subject.root();
        subject.refuse_the_other_kind(table.get_ref()).map_err(|error| error.at(origin))?;
        let body = Validator { root }.table("", root, table.get_ref(), table.span()).map_err(in_file)?;
        Self::new(origin, Some(text.to_owned()), subject, body, files)
    }

    /// A layer that is one edit.
    pub fn edit(origin: &str, edit: &str) -> Result<Self> {
        let body = tree::nest("edits", vec![edit].into());
        Self::new(origin, None, Subject::Scenario, body, Files::Forbidden)
    }

    /// A layer that sets or edits one key, from the text of a flag or a cell.
    pub fn setting(origin: &str, path: &str, text: &str, files: Files<'_>) -> Result<Self> {
        if is_edit(path) {
            return Self::edit(origin, &format!("{path}={text}"));
        }
        let value = || {
            let key = Key::find(path)?;
            path.split('.').try_for_each(check_id)?;
            let validator = Validator { root: Key::scenario_file() };
            match (DeValue::parse(text), key.kind()) {
                _ if path == "extends" => {
                    Err(Error::input("`extends` cannot be set here").help("name the scenario first"))
                }
                (Ok(value), kind) if kind != KeyType::Text || value.get_ref().is_str() => {
                    validator.value(path, key, &value).map_err(|(error, _)| error)
                }
                _ if path == "player" => Ok(serde_json::json!({ "extends": text })),
                _ => scalar(path, key, text),
            }
        };
        let body = tree::nest(path, value().map_err(|error| error.at(origin))?);
        Self::new(origin, None, Subject::Scenario, body, files)
    }

    fn new(
        origin: &str,
        text: Option<String>,
        subject: Subject,
        mut body: Value,
        files: Files<'_>,
    ) -> Result<Self> {
        let into_text = |value: Value| value.as_str().map(String::from);
        tree::take(&mut body, "format");
        let extends = tree::take(&mut body, "extends").and_then(into_text);
        let mut remove: Vec<String> = tree::take(&mut body, "remove")
            .and_then(|list| serde_json::from_value(list).ok())
            .unwrap_or_default();
        let edits = tree::take(&mut body, "edits");
        if subject == Subject::Player {
            body = tree::nest("player", body);
            remove.iter_mut().for_each(|key| key.insert_str(0, "player."));
        }
        let mut layer = Self {
            origin: origin.into(),
            is_preset: false,
            inputs: Vec::new(),
            edits: Vec::new(),
            player_extends: tree::take(&mut body, "player.extends").and_then(into_text),
            levels: tree::take(&mut body, "difficulties"),
            text,
            subject,
            extends,
            remove,
            body,
        };
        layer.check_levels()?;
        layer.read_site_tables(files)?;
        layer.read_edits(edits)?;
        Ok(layer)
    }

    /// A level's own edits become edits of that level alone, after the file's `own`.
    fn read_edits(&mut self, own: Option<Value>) -> Result<()> {
        let mut lists = vec![(String::new(), own)];
        for (name, level) in self.levels.iter_mut().filter_map(Value::as_object_mut).flatten() {
            lists.push((format!("difficulties.{name}."), tree::take(level, "edits")));
        }
        let subject = if self.subject == Subject::Player { "player." } else { "" };
        for (table, list) in lists {
            let texts = list.iter().filter_map(Value::as_array).flatten().filter_map(Value::as_str);
            for (index, text) in texts.enumerate() {
                let place = format!("{table}edits.{index}");
                let edit = Edit::parse(&format!("{subject}{table}{}", text.trim()));
                self.edits.push((place.clone(), edit.map_err(|error| self.blame(error, &place))?));
            }
        }
        Ok(())
    }

    pub fn is_blank(&self) -> bool {
        self.text.as_ref().is_some_and(|text| text.trim().is_empty())
    }

    fn check_levels(&self) -> Result<()> {
        const NOT_IN_A_LEVEL: [&str; 6] =
            ["format", "extends", "remove", "difficulty", "difficulties", "player.extends"];
        for (name, level) in self.levels.iter().filter_map(Value::as_object).flatten() {
            if let Some(key) = NOT_IN_A_LEVEL.iter().find(|key| tree::get(level, key).is_some()) {
                let error =
                    Error::input(format!("a level cannot set `{key}`")).help("set it at the top of the file");
                return Err(self.blame(error, &format!("difficulties.{name}.{key}")));
            }
        }
        Ok(())
    }

    /// Puts the text of a site table in place of its path, so that the scenario stands alone.
    fn read_site_tables(&mut self, files: Files<'_>) -> Result<()> {
        let levels =
            self.levels.iter_mut().filter_map(Value::as_object_mut).flat_map(|levels| levels.values_mut());
        for table in levels.chain([&mut self.body]) {
            let Some(Value::String(density)) = table.pointer_mut("/sites/density") else { continue };
            if density == presets::STOCK_SITES || density.contains('\n') {
                continue;
            }
            let path = files.resolve(Path::new(&density.replace('\\', "/"))).ok_or_else(|| {
                Error::input("a site table cannot be loaded from here")
                    .at(&self.origin)
                    .help("set it in a scenario file")
            })?;
            *density = read_text(&path)? + "\n";
            SiteRow::parse_all(&path.display().to_string(), density)?;
            self.inputs.push(path);
        }
        Ok(())
    }

    /// Places `error` at this layer, and in a file at the line that sets `key`.
    pub fn blame(&self, error: Error, key: &str) -> Error {
        let key = key.strip_prefix("player.").filter(|_| self.subject == Subject::Player).unwrap_or(key);
        let span_in = |text| {
            let (table, mut parts) = (DeTable::parse(text).ok()?, key.split('.'));
            let mut value = table.get_ref().get(parts.next()?)?;
            while let Some(inner) = parts.next().and_then(|part| {
                value.get_ref().get(part).or_else(|| value.get_ref().get(part.parse::<usize>().ok()?))
            }) {
                value = inner;
            }
            Some(value.span())
        };
        match self.text.as_deref().and_then(|text| Some((text, span_in(text)?))) {
            Some((text, span)) => error.in_file(&self.origin, text, span),
            None => error.at(&self.origin),
        }
    }
}
