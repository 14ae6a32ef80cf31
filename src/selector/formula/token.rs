//! Cutting a formula into numbers, names and signs.

use std::ops::Range;

use crate::error::{Error, Result};

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Number(f64),
    /// In lower case, without underscores.
    Name(String),
    /// One of `+ - * / ^ ( ) ,`.
    Sign(char),
    End,
}

/// The tokens of `text` with their places. The last is [`Token::End`].
pub fn tokens(text: &str) -> Result<Vec<(Token, Range<usize>)>> {
    // A formula copied from a spreadsheet starts with `=`.
    let mut rest = text.trim_start().trim_start_matches('=').trim_start();
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        let (token, length) = token_at(first, rest);
        let start = text.len() - rest.len();
        let span = start..start + length;
        tokens.push((token.map_err(|error| error.pointing_at(text, span.clone()))?, span));
        rest = rest[length..].trim_start();
    }
    let end = text.trim_end().len();
    tokens.push((Token::End, end..end));
    Ok(tokens)
}

/// The token that starts `rest`, and its length in bytes.
fn token_at(first: char, rest: &str) -> (Result<Token>, usize) {
    let sign = match first {
        '0'..='9' | '.' => return number(rest),
        _ if first.is_alphabetic() => {
            let length = length_of(rest, |c| c.is_alphanumeric() || c == '_');
            return (Ok(Token::Name(rest[..length].to_lowercase().replace('_', ""))), length);
        }
        '*' if rest.starts_with("**") => return (Ok(Token::Sign('^')), 2),
        '+' | '-' | '*' | '/' | '^' | '(' | ')' | ',' => Ok(first),
        // As wikis and word processors set them.
        '−' | '–' => Ok('-'),
        '×' | '·' | '⋅' => Ok('*'),
        '÷' => Ok('/'),
        ';' => Ok(','),
        _ => Err(Error::input(format!("`{first}` has no meaning in a formula"))
            .help("use numbers, CI, R, + - * / ^, round brackets and functions such as sqrt")),
    };
    (sign.map(Token::Sign), first.len_utf8())
}

fn number(rest: &str) -> (Result<Token>, usize) {
    let mut length = length_of(rest, |c| c.is_ascii_digit() || c == '.');
    if let Some(exponent) = rest[length..].strip_prefix(['e', 'E']) {
        let digits = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
        if let count @ 1.. = length_of(digits, |c| c.is_ascii_digit()) {
            length = rest.len() - digits.len() + count;
        }
    }
    let typed = &rest[..length];
    let token = match typed.parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(Token::Number(number)),
        Ok(_) => Err(Error::input(format!("`{typed}` is too large")).help("numbers go up to 1e308")),
        Err(_) => Err(Error::input(format!("`{typed}` is not a number")).help("write it like 12, 0.7 or .7")),
    };
    (token, length)
}

fn length_of(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|c| !belongs(c)).unwrap_or(text.len())
}
