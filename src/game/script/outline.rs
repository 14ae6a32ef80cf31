//! Every value in a script, of whatever kind of block, as its author would name it.

use std::ops::Range;

use super::Script;
use super::lexer::{Lexer, Token};
use super::schema::{self, Others};
use crate::game::edition::Edition;

/// Deeper bodies count as one value.
const MAX_DEPTH: usize = 8;

/// A statement, or a key with its value.
pub struct Entry {
    /// `kind id`, or the key.
    pub name: String,
    /// From its first token to its last.
    pub span: Range<usize>,
    pub content: Content,
}

pub enum Content {
    /// A word or a list, with single blanks between the tokens.
    Text(String),
    Body(Vec<Entry>),
}

/// The statements of a script that has been read once already, and so has no open string or comment.
pub fn outline(script: &Script, edition: &Edition) -> Vec<Entry> {
    let mut lexer = Lexer::new(script, edition);
    let tokens = Vec::from_iter(std::iter::from_fn(|| lexer.next().ok().flatten()));
    Outliner { script, rest: &tokens, end: 0 }.entries(0, false)
}

struct Outliner<'a> {
    script: &'a Script,
    rest: &'a [Token],
    /// Where the last token ended.
    end: usize,
}

impl<'a> Outliner<'a> {
    fn take_if(&mut self, is_wanted: impl Fn(Option<u8>) -> bool) -> Option<&'a Token> {
        let (token, rest) = self.rest.split_first().filter(|(token, _)| is_wanted(token.sign))?;
        (self.rest, self.end) = (rest, token.span.end);
        Some(token)
    }

    /// Up to the end of the body, or at depth 0 of the script.
    fn entries(&mut self, depth: usize, are_bare_names: bool) -> Vec<Entry> {
        let mut entries = Vec::new();
        while let Some(first) = self.take_if(|sign| depth == 0 || sign != Some(b'}')) {
            let mut name = self.group(first);
            let holds_names =
                depth == 0 && schema::of_kind(&name).is_some_and(|it| matches!(it.others, Others::Names));
            let word = self.take_if(|sign| sign.is_none() && !are_bare_names).map(|word| self.group(word));
            let content = match self.take_if(|sign| sign == Some(b'{') && depth < MAX_DEPTH) {
                Some(_) => {
                    name.extend(word.map(|id| format!(" {id}")));
                    let entries = self.entries(depth + 1, holds_names);
                    self.take_if(|sign| sign == Some(b'}'));
                    Content::Body(entries)
                }
                None => {
                    let list = || self.take_if(|sign| sign == Some(b'(')).map(|open| self.group(open));
                    Content::Text(word.or_else(list).unwrap_or_default())
                }
            };
            entries.push(Entry { name, span: first.span.start..self.end, content });
        }
        entries
    }

    /// The text of a token, or of the list or body that it opens.
    fn group(&mut self, first: &Token) -> String {
        let step = |token: &Token| match token.sign {
            Some(b'{' | b'(') => 1,
            Some(b'}' | b')') => -1,
            _ => 0,
        };
        let (mut text, mut depth) = (self.script.text(&first.span), step(first));
        while let Some(token) = self.take_if(|_| depth > 0) {
            depth += step(token);
            text += &format!(" {}", self.script.text(&token.span));
        }
        text
    }
}
