//! Changing values in a script, and leaving every other byte as its author wrote it.

use std::ops::Range;

use super::{Body, Script};

/// The changes to one script.
#[derive(Debug, Default)]
pub struct Edits(Vec<(Range<usize>, Vec<u8>)>);

impl Edits {
    /// Gives the key at `path` in `body` the token `value`, adding the key if it is missing.
    pub fn set(&mut self, script: &Script, body: &Body, path: &str, value: &str) {
        if let Some(field) = body.field(path) {
            let is_quoted = script.bytes[field.span.start] == b'"' && !value.starts_with('"');
            return self.replace(
                field.span.clone(),
                if is_quoted { format!("\"{value}\"") } else { value.to_owned() },
            );
        }
        match path.split_once('.') {
            None => self.append(script, body, path, value),
            Some((outer, key)) => match body.bodies(outer).last() {
                Some(inner) => self.set(script, inner, key, value),
                None => self.append(script, body, outer, &format!("{{ {key} {value} }}")),
            },
        }
    }

    pub fn replace(&mut self, span: Range<usize>, text: impl Into<Vec<u8>>) {
        self.0.push((span, text.into()));
    }

    /// Puts `copies` in place of `body`, each under the key that it has in `parent`.
    pub fn repeat(&mut self, script: &Script, parent: &Body, body: &Body, copies: &[Vec<u8>]) {
        let Some(field) = parent.fields.iter().find(|field| field.span == body.span) else { return };
        let gap = indent_before(script, field.key_start)
            .map_or(" ".into(), |indent| format!("{}{indent}", script.line_end()));
        let between = [gap.as_bytes(), &script.bytes[field.key_start..body.span.start]].concat();
        if copies.is_empty() {
            let indent = indent_before(script, field.key_start).map(|indent| indent.len());
            let ends_line = script.bytes[body.span.end..].starts_with(script.line_end().as_bytes());
            let (before, after) =
                indent.filter(|_| ends_line).map_or((0, 0), |it| (it, script.line_end().len()));
            return self.replace(field.key_start - before..body.span.end + after, "");
        }
        self.0.push((body.span.clone(), copies.join(&between[..])));
    }

    /// Adds a line at the end of `body`, indented like its first key.
    pub fn append(&mut self, script: &Script, body: &Body, key: &str, value: &str) {
        let close = body.span.end - 1;
        let Some(closing_indent) = indent_before(script, close) else {
            return self.replace(close..close, format!(" {key} {value} "));
        };
        let indent = body.fields.first().and_then(|field| indent_before(script, field.key_start));
        let indent = indent.unwrap_or_else(|| format!("{closing_indent}\t"));
        let line = close - closing_indent.len();
        self.replace(line..line, format!("{indent}{key}\t{value}{}", script.line_end()));
    }

    /// The script with the changes. Of two that overlap, the first is made.
    pub fn apply(&self, script: &Script) -> Vec<u8> {
        self.apply_within(script, 0..script.bytes.len())
    }

    /// That part of the script, which must hold all the changes.
    pub fn apply_within(&self, script: &Script, part: Range<usize>) -> Vec<u8> {
        let mut edits: Vec<_> = self.0.iter().collect();
        edits.sort_by_key(|(span, _)| (span.start, span.end));
        let (mut bytes, mut done) = (Vec::new(), part.start);
        for (span, text) in edits {
            if let Some(kept) = script.bytes.get(done..span.start) {
                bytes.extend([kept, text].concat());
                done = span.end;
            }
        }
        bytes.extend(&script.bytes[done..part.end]);
        bytes
    }
}

/// The blanks between the start of its line and the byte `at`, if nothing else is there.
fn indent_before(script: &Script, at: usize) -> Option<String> {
    let before = &script.bytes[..at];
    let (rest, indent) = before.split_at(at - before.iter().rev().take_while(|b| b" \t".contains(b)).count());
    rest.ends_with(b"\n").then(|| String::from_utf8_lossy(indent).into_owned())
}
