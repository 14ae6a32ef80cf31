//! The constants in the campaign's C and C++ sources, which only a checkout has.

mod expression;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::path::Path;

use super::files::SOURCE_FOLDER;
use super::files::folder::files_under;
use crate::error::Result;
use crate::input::{decode, read_bytes};

/// Every name that the sources define. Of two definitions the first counts.
#[derive(Debug, Default)]
pub struct Constants {
    definitions: HashMap<String, Definition>,
    pub file_count: usize,
}

#[derive(Debug)]
pub struct Definition {
    /// The path from the top of the checkout.
    pub file: String,
    pub line: usize,
    /// The value as it is written.
    pub expression: String,
    /// Some for a variable, which converts its value: whether its type holds only whole numbers.
    is_whole: Option<bool>,
}

impl Constants {
    /// Scans `folder` and its subfolders, since constants move between files.
    pub fn read(folder: &Path) -> Result<Self> {
        let mut constants = Self::default();
        for path in files_under(folder, &["h", "c", "cpp"]) {
            let relative = path.strip_prefix(folder).unwrap_or(&path).to_string_lossy().replace('\\', "/");
            constants.scan(&format!("{SOURCE_FOLDER}/{relative}"), &decode(&read_bytes(&path)?));
        }
        Ok(constants)
    }

    pub fn scan(&mut self, file: &str, source: &str) {
        self.file_count += 1;
        for (line, statement) in statements(&without_comments(source)) {
            if let Some((name, expression, is_whole)) =
                as_macro(&statement).or_else(|| as_variable(&statement))
            {
                let definition =
                    Definition { file: file.into(), line, expression: expression.trim().into(), is_whole };
                self.definitions.entry(name.into()).or_insert(definition);
            }
        }
    }

    pub fn definition(&self, name: &str) -> Option<&Definition> {
        self.definitions.get(name)
    }

    /// None if the name is not defined, or its value cannot be worked out.
    pub fn value(&self, name: &str) -> Option<f64> {
        expression::value_of(name, self)
    }

    #[cfg(any(test, feature = "internals"))]
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.definitions.keys().map(String::as_str)
    }
}

/// The source with a blank for each comment and `"` for each string, and every line end kept.
fn without_comments(source: &str) -> String {
    let (mut code, mut rest) = (String::new(), source);
    while let Some(start) = rest.find(['/', '"', '\'']) {
        code += &rest[..start];
        rest = &rest[start..];
        let (length, stand_in) = match rest.as_bytes() {
            [b'/', b'/', ..] => (rest.find('\n').unwrap_or(rest.len()), " "),
            [b'/', b'*', ..] => (rest[2..].find("*/").map_or(rest.len(), |end| end + 4), " "),
            [b'/', ..] => (1, "/"),
            _ => (literal_length(rest), "\""),
        };
        code += stand_in;
        // What follows a comment is on the same logical line as what led up to it.
        code += &"\\\n".repeat(rest[..length].matches('\n').count());
        rest = &rest[length..];
    }
    code + rest
}

/// The length of the string or character that `text` starts with. A line end closes it too.
fn literal_length(text: &str) -> usize {
    let mut characters = text.char_indices();
    let quote = characters.next().map(|(_, quote)| quote);
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => _ = characters.next(),
            '\n' => return at,
            _ if Some(character) == quote => return at + 1,
            _ => {}
        }
    }
    text.len()
}

/// Each directive and each statement, with the line that it starts on.
fn statements(code: &str) -> Vec<(usize, String)> {
    let mut found = Vec::new();
    let (mut start, mut pending) = (1, String::new());
    for (number, line) in (1..).zip(code.lines()) {
        let is_continued = line.ends_with('\\');
        for piece in line.trim_end_matches('\\').split_inclusive([';', '{', '}']) {
            if pending.is_empty() || piece.trim_start().starts_with('#') {
                (start, pending) = (number, String::new());
            }
            if !piece.trim().is_empty() {
                pending.extend([piece.trim(), " "]);
            }
            if piece.ends_with([';', '{', '}']) {
                found.push((start, std::mem::take(&mut pending)));
            }
        }
        if pending.starts_with('#') && !is_continued {
            found.push((start, std::mem::take(&mut pending)));
        }
    }
    found
}

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// `#define NAME value`. A macro with arguments has a bracket straight after its name.
fn as_macro(statement: &str) -> Option<(&str, &str, Option<bool>)> {
    let rest = statement.strip_prefix('#')?.trim_start().strip_prefix("define")?;
    let (name, value) = rest.strip_prefix([' ', '\t'])?.trim_start().split_once([' ', '\t'])?;
    name.chars().all(is_in_name).then_some((name, value, None))
}

/// `[static] const TYPE NAME = value;`
fn as_variable(statement: &str) -> Option<(&str, &str, Option<bool>)> {
    let (declaration, value) = statement.trim_end().strip_suffix(';')?.split_once('=')?;
    let words: Vec<&str> = declaration.split_whitespace().collect();
    let (name, specifiers) = words.split_last()?;
    let has = |wanted: &[&str]| specifiers.iter().any(|word| wanted.contains(word));
    let is_whole = has(&["int", "long", "short", "unsigned"]);
    let is_constant = has(&["const", "constexpr"]) && (is_whole || has(&["float", "double"]));
    (is_constant && name.chars().all(is_in_name)).then_some((name, value, Some(is_whole)))
}
