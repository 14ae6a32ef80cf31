//! Lists as people type them on a command line.

use crate::error::{Error, Result};

/// The parts of `text` between its commas. A comma inside brackets or quotes does not count.
pub fn split_list(text: &str) -> Vec<&str> {
    let (mut depth, mut quote) = (0usize, None);
    let is_separator = |c: char| {
        match c {
            _ if quote == Some(c) => quote = None,
            _ if quote.is_some() => {}
            '"' | '\'' => quote = Some(c),
            '[' | '{' | '(' => depth += 1,
            ']' | '}' | ')' => depth = depth.saturating_sub(1),
            _ => return c == ',' && depth == 0,
        }
        false
    };
    text.split(is_separator).collect()
}

/// The `KEY=VALUE` parts of `text`. A comma that no key follows belongs to the value, as in `0,75`.
pub fn split_assignments(text: &str) -> Vec<String> {
    let mut assignments: Vec<String> = Vec::new();
    for part in split_list(text).into_iter().filter(|part| !part.trim().is_empty()) {
        match assignments.last_mut() {
            Some(last) if !part.contains('=') => *last += &format!(",{part}"),
            _ => assignments.push(part.trim().into()),
        }
    }
    assignments
}

/// The two sides of `KEY=VALUE`, as given to `flag`.
pub fn key_and_value<'a>(assignment: &'a str, flag: &str) -> Result<(&'a str, &'a str)> {
    assignment.split_once('=').filter(|(key, _)| !key.trim().is_empty()).ok_or_else(|| {
        Error::input("there is no key or no value")
            .at(format!("{flag} {assignment}"))
            .help(format!("write {flag} KEY=VALUE, with no spaces"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_in_lists_quotes_and_decimals_do_not_split() {
        assert_eq!(split_list("[[0,3],[9,4]],'a,b',min(R,1)"), ["[[0,3],[9,4]]", "'a,b'", "min(R,1)"]);
        assert_eq!(split_assignments("a=0,75, b={c=1,d=2},"), ["a=0,75", "b={c=1,d=2}"]);
    }
}
