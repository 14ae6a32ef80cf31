//! The constants in the campaign's C and C++ sources, which only a checkout has.

mod expression;
mod scan;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use scan::Definition;
use scan::{Definitions, is_in_name, masked};

use super::files::SOURCE_FOLDER;
use super::files::folder::files_under;
use crate::error::{Error, Result};
use crate::input::read_bytes;

#[derive(Debug, Default)]
pub struct Constants {
    definitions: Definitions,
    /// Each file by its path from the top of the checkout.
    pub files: BTreeMap<String, Vec<u8>>,
    pub on_disk: Vec<PathBuf>,
}

impl Constants {
    /// Scans `folder` and its subfolders, since constants move between files.
    pub fn read(folder: &Path) -> Result<Self> {
        let mut constants = Self::default();
        for path in files_under(folder, &["h", "c", "cpp"]) {
            let relative = path.strip_prefix(folder).unwrap_or(&path).to_string_lossy().replace('\\', "/");
            constants.scan(&format!("{SOURCE_FOLDER}/{relative}"), read_bytes(&path)?);
            constants.on_disk.push(path);
        }
        Ok(constants)
    }

    pub fn scan(&mut self, file: &str, source: Vec<u8>) {
        scan::scan(file, &source, &mut self.definitions);
        self.files.insert(file.into(), source);
    }

    /// The definitions of a name that the compiler may see.
    pub fn definitions(&self, name: &str) -> Vec<&Definition> {
        expression::live(name, &self.definitions)
    }

    pub fn definition(&self, name: &str) -> Option<&Definition> {
        self.definitions(name).first().copied()
    }

    /// None if the name is not defined, or its value cannot be worked out.
    pub fn value(&self, name: &str) -> Option<f64> {
        expression::value_of(name, &self.definitions)
    }

    /// Fails if the value of a name depends on how the game is built.
    pub fn check_is_settled(&self, name: &str) -> Result<()> {
        let Some((unsettled, [a, b])) = expression::conflict(name, &self.definitions) else { return Ok(()) };
        let message = format!(
            "{unsettled} is {} here and {} in {}:{}, and the sources do not tell which one is compiled",
            a.expression, b.expression, b.file, b.line
        );
        Err(Error::input(message)
            .at(format!("{}:{}", a.file, a.line))
            .help("keep one of the two, or #define what their #if asks about within the campaign's sources"))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.definitions.keys().map(String::as_str)
    }

    /// The words within `struct NAME_s { }` or `typedef struct { } NAME_t`, if some file defines it.
    pub fn members_of(&self, structure: &str) -> Option<Vec<String>> {
        let words = |code: &str| {
            Vec::from_iter(code.split(|c| !is_in_name(c)).filter(|it| !it.is_empty()).map(String::from))
        };
        let is_named = |word: Option<&String>| {
            word.and_then(|word| word.strip_prefix(structure)).is_some_and(|end| ["_s", "_t"].contains(&end))
        };
        self.files.iter().filter(|(name, _)| name.ends_with(".h")).find_map(|(_, source)| {
            let code = masked(source);
            let pieces = Vec::from_iter(code.split(['{', '}']));
            let around = |parts: &&[&str]| {
                let (before, after) =
                    (words(parts[0].rsplit(';').next().unwrap_or_default()), words(parts[2]));
                before.iter().any(|word| word == "struct" || word == "class")
                    && (is_named(before.last()) || is_named(after.first()))
            };
            pieces.windows(3).find(around).map(|parts| words(parts[1]))
        })
    }

    /// A file's lines without their comments and layout, less those that define a constant.
    pub fn code_of(&self, file: &str) -> Vec<(usize, String)> {
        let Some(source) = self.files.get(file) else { return Vec::new() };
        let defining = Vec::from_iter(
            self.definitions.values().flatten().filter(|it| it.file == file).map(|it| it.line),
        );
        let (code, mut start) = (masked(source), 0);
        let lines = (1..).zip(source.split_inclusive(|&byte| byte == b'\n')).map(|(line, bytes)| {
            start += bytes.len();
            (line, Vec::from_iter(code[start - bytes.len()..start].split_whitespace()).join(" "))
        });
        lines.filter(|(line, text)| !text.is_empty() && !defining.contains(line)).collect()
    }
}
