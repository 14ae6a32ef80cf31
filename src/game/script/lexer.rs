//! Cutting a script into tokens.

use std::ops::Range;

use super::Script;
use crate::error::Result;
use crate::game::Feature;
use crate::game::edition::Edition;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    /// Its bytes in the script, with any quotes.
    pub span: Range<usize>,
    /// The brace, bracket or comma that it is. None for a word or string.
    pub sign: Option<u8>,
}

#[derive(Clone)]
pub struct Lexer<'a> {
    script: &'a Script,
    signs: &'static [u8],
    at: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(script: &'a Script, edition: &Edition) -> Self {
        Self { script, signs: if edition.has(Feature::Brackets) { b"{}()," } else { b"{}" }, at: 0 }
    }

    pub fn next(&mut self) -> Result<Option<Token>> {
        self.skip_blanks_and_comments()?;
        let (length, sign) = match self.rest() {
            [] => return Ok(None),
            [b'"', ..] => (self.string_length()?, None),
            [sign, ..] if self.signs.contains(sign) => (1, Some(*sign)),
            word => (
                word.iter().take_while(|&&byte| !is_blank(byte) && !self.signs.contains(&byte)).count(),
                None,
            ),
        };
        self.at += length;
        Ok(Some(Token { span: self.at - length..self.at, sign }))
    }

    pub fn peek(&self) -> Result<Option<Token>> {
        self.clone().next()
    }

    /// Where the last token ended.
    pub fn position(&self) -> usize {
        self.at
    }

    fn rest(&self) -> &'a [u8] {
        &self.script.bytes[self.at..]
    }

    fn skip_blanks_and_comments(&mut self) -> Result<()> {
        loop {
            self.at += match self.rest() {
                [byte, ..] if is_blank(*byte) => 1,
                line @ [b'/', b'/', ..] => line.iter().take_while(|byte| !b"\r\n".contains(byte)).count(),
                [b'/', b'*', rest @ ..] => {
                    let unclosed = || {
                        self.script
                            .error("this comment is never closed", self.at..self.at + 2)
                            .help("end it with */")
                    };
                    4 + rest.windows(2).position(|pair| pair == b"*/").ok_or_else(unclosed)?
                }
                _ => return Ok(()),
            };
        }
    }

    fn string_length(&self) -> Result<usize> {
        let rest = self.rest();
        // A backslash cannot itself be escaped, so one before a quote always escapes it.
        let end = rest.windows(2).position(|pair| pair[1] == b'"' && pair[0] != b'\\');
        end.map(|end| end + 2).ok_or_else(|| {
            self.script
                .error("this string is never closed", self.at..self.at + 1)
                .help("add the missing quote; strings may span lines, so it may belong further up")
        })
    }
}

fn is_blank(byte: u8) -> bool {
    byte <= b' ' || !byte.is_ascii()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Version;

    fn tokens(text: &str, version: Version) -> Result<Vec<String>> {
        let script = Script::new("a.ufo", "a.ufo", text.into());
        let mut lexer = Lexer::new(&script, &version.into());
        std::iter::from_fn(|| lexer.next().transpose()).map(|token| Ok(script.text(&token?.span))).collect()
    }

    #[test]
    fn comments_start_only_where_a_token_could() {
        let found =
            tokens("\u{feff}a//b // c\r\n/* d /* \" */e \"// \\\"f\\\" \\x\" \"\"", Version::V25).unwrap();
        assert_eq!(found, ["a//b", "e", "// \"f\" \\x", ""]);
    }

    #[test]
    fn brackets_and_commas_are_signs_only_after_2_4() {
        assert_eq!(tokens("{a(b,c)}", Version::V25).unwrap(), ["{", "a", "(", "b", ",", "c", ")", "}"]);
        assert_eq!(tokens("{a(b,c)}", Version::V24).unwrap(), ["{", "a(b,c)", "}"]);
    }

    #[test]
    fn an_unclosed_string_or_comment_is_shown_where_it_opens() {
        for text in ["a\n\"b\nc", "a\n/* b\nc", "a\n/*/", "a\n\""] {
            assert!(
                tokens(text, Version::V25).unwrap_err().to_string().starts_with("a.ufo:2: this"),
                "{text}"
            );
        }
    }
}
