//! Reading TOML within a bound on memory, and advice for text that is not TOML.

use toml::Spanned;
use toml::de::DeTable;

use super::validate::Checked;
use crate::error::Error;

/// The parser keeps up to a few hundred bytes for each token, so 16 MiB of `{},` would take gigabytes.
const MAX_TOKENS: usize = 1_000_000;

pub fn parse(text: &str) -> Checked<Spanned<DeTable<'_>>> {
    if text.len() > MAX_TOKENS
        && let Some(token) = toml_parser::Source::new(text).lex().nth(MAX_TOKENS)
    {
        let error =
            Error::input("the file passes the limit of a million keys, values, signs and spaces here");
        return Err((
            error.help("check that this is the file you meant"),
            token.span().start()..token.span().end(),
        ));
    }
    DeTable::parse(text).map_err(|cause| {
        let span = cause.span().unwrap_or_default();
        let help = match cause.message() {
            "duplicate key" => "give each key once, and each [table] once",
            _ => advice(text, span.start),
        };
        (Error::input(format!("not valid TOML: {}", cause.message())).help(help), span)
    })
}

/// What to try for the slips that word processors and other languages' habits lead to.
fn advice(text: &str, at: usize) -> &'static str {
    let start = text[..text.floor_char_boundary(at)].rfind('\n').map_or(0, |end| end + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    if text.trim_start().starts_with(['{', '<']) || start == 0 && !line.contains('=') && line.contains(',') {
        "this is another kind of file: `ufosim scenario new` writes a scenario to start from"
    } else if line.contains(['“', '”', '‘', '’']) {
        "use straight quotes, not curly ones"
    } else if line.starts_with("```") {
        "remove the ``` lines that came with the pasted text"
    } else if line.contains(['\u{a0}', '\u{200b}', '\u{202f}']) {
        "this line holds an invisible or non-breaking space: retype it"
    } else if value.ends_with(';') || line.trim_start().starts_with([';', '/']) {
        "a line does not end with `;`, and a comment starts with `#`"
    } else if value.starts_with(|c: char| c.is_ascii_digit() || c == '.' || c == '-') {
        "write a number like 0.75, with a point and no unit"
    } else if line.contains('\\') {
        "put a Windows path in single quotes, or write it with `/`"
    } else {
        "write `key = value`, with text in quotes, and true and false in lower case"
    }
}
