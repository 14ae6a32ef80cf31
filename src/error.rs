//! What can go wrong, told so that the user can put it right.

use std::fmt;
use std::ops::Range;
use std::path::Path;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::input::printable;

/// The result of anything that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file, flag or value is wrong, or past a limit.
    Input,
    /// A file could not be written.
    Write,
    /// The work was cancelled.
    Interrupted,
}

/// A failure. Its `Display` gives the place, the cause and what to try, and is safe for a terminal.
///
/// ```
/// let error = ufosim::Scenario::load("standard").and_then(|it| it.with("spawn.cycle_dais", 6)).unwrap_err();
/// assert_eq!(error.kind(), ufosim::ErrorKind::Input);
/// assert!(error.to_string().contains("did you mean `spawn.cycle_days`?"));
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    place: Option<String>,
    /// A line of the input, and the carets that go under it.
    excerpt: Option<[String; 2]>,
    help: Option<String>,
}

impl Error {
    fn new(kind: ErrorKind, message: String) -> Self {
        Self(Box::new(Details { kind, message, place: None, excerpt: None, help: None }))
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message.into())
    }

    pub(crate) fn write(path: &Path, cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Write, format!("cannot write {}: {cause}", path.display()))
            .help("check the folder's permissions and free space, or choose another place")
    }

    pub(crate) fn interrupted() -> Self {
        Self::new(ErrorKind::Interrupted, "interrupted".into())
    }

    /// The same fault, once it has kept finished work from being written.
    pub(crate) fn into_write(mut self) -> Self {
        self.0.kind = ErrorKind::Write;
        self
    }

    /// Names the file or flag at fault.
    pub(crate) fn at(mut self, place: impl fmt::Display) -> Self {
        self.0.place = Some(place.to_string());
        self
    }

    /// Names the file and line of the bytes `span` of `text`, and shows them.
    pub(crate) fn in_file(self, file: impl fmt::Display, text: &str, span: Range<usize>) -> Self {
        let line = text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1;
        self.at(format!("{file}:{line}")).pointing_at(text, span)
    }

    /// Shows the line of `text` that holds the bytes `span`, with carets under them.
    pub(crate) fn pointing_at(mut self, text: &str, span: Range<usize>) -> Self {
        const CONTEXT: usize = 45;
        let (before, after) = text.split_at(text.floor_char_boundary(span.start));
        let before = before.rsplit('\n').next().unwrap_or_default();
        let before = printable(&before[before.ceil_char_boundary(before.len().saturating_sub(CONTEXT))..]);
        let after = after.lines().next().unwrap_or_default();
        let after = &after[..after.floor_char_boundary(CONTEXT)];
        let marked = printable(&after[..after.floor_char_boundary(span.len())]);
        let carets = " ".repeat(before.width()) + &"^".repeat(marked.width().max(1));
        self.0.excerpt = Some([before + &printable(after), carets]);
        self
    }

    /// Lets `place` name the input at fault, unless something nearer to the cause has done so.
    pub(crate) fn unless_placed(self, place: impl FnOnce(Self) -> Self) -> Self {
        if self.0.place.is_some() { self } else { place(self) }
    }

    /// The same fault, with its place and its sentences put another way.
    pub(crate) fn reworded(mut self, place: impl Fn(&str) -> String, text: impl Fn(&str) -> String) -> Self {
        let details = &mut *self.0;
        details.place = details.place.as_deref().map(place);
        details.message = text(&details.message);
        details.help = details.help.as_deref().map(text);
        self
    }

    /// Says what to try.
    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { message, place, excerpt, help, .. } = &*self.0;
        if let Some(place) = place {
            write!(f, "{}: ", abridged(place))?;
        }
        f.write_str(&abridged(message))?;
        for line in excerpt.iter().flatten() {
            write!(f, "\n  | {line}")?;
        }
        help.iter().try_for_each(|help| write!(f, "\n  help: {}", abridged(help)))
    }
}

impl std::error::Error for Error {}

/// Messages quote their input, which may be megabytes long.
fn abridged(text: &str) -> String {
    const KEPT: usize = 400;
    if text.len() <= 2 * KEPT {
        return printable(text);
    }
    let (head, tail) = (text.floor_char_boundary(KEPT), text.ceil_char_boundary(text.len() - KEPT));
    printable(&format!("{} … {}", &text[..head], &text[tail..]))
}

/// Something that looks wrong but does not stop the work.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Warning {
    /// What was noticed.
    pub message: String,
    /// What to try.
    pub advice: String,
    /// A remark on the results is silenced by `--quiet`. A warning about the input is not.
    #[serde(skip)]
    pub(crate) is_remark: bool,
}

impl Warning {
    pub(crate) fn new(message: impl Into<String>, advice: impl Into<String>) -> Self {
        Self { message: message.into(), advice: advice.into(), is_remark: false }
    }

    pub(crate) fn into_remark(self) -> Self {
        Self { is_remark: true, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_shows_its_line_with_carets_and_help() {
        let error = Error::input("too big").in_file("a.toml", "x = 1\né = 75\r\n", 11..13).help("use 0.75");
        assert_eq!(error.to_string(), "a.toml:2: too big\n  | é = 75\n  |     ^^\n  help: use 0.75");
    }

    #[test]
    fn hostile_input_is_cut_short_and_cannot_drive_the_terminal() {
        let text = "\x1b[2J".repeat(100_000);
        let shown = Error::input(&*text).pointing_at(&text, 200_001..999_999).to_string();
        assert!(shown.len() < 2000 && !shown.contains('\x1b'));
    }
}
