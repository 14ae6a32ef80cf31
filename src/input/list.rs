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

/// The numbers in a list, each of which is at most `most`, and may have decimals if `is_real`.
///
/// Commas separate them. If they have commas of their own, semicolons do, or commas with a space after.
pub fn split_numbers(text: &str, most: f64, is_real: bool) -> Result<Vec<&str>> {
    let split = |separator| text.split(separator).map(str::trim).filter(|part| !part.is_empty()).collect();
    if text.contains(';') {
        return Ok(split(";"));
    }
    if !text.contains(',') && text.split_whitespace().count() > 1 && !text.contains(" 0") {
        let error = Error::input("its spaces may separate values, or mark thousands");
        return Err(error.help("put commas between values, and write each with no spaces"));
    }
    let is_digits = |part: &&str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let value = |part: &str| part.trim().parse().unwrap_or(f64::NAN);
    let parts: Vec<&str> = text.split(',').collect();
    let pairs = || parts.windows(2).filter(|pair| is_digits(&pair[0].trim()) && is_digits(&pair[1]));
    // No list has `000` or `05` in it, and few leap from 1 to 250.
    let has_padding = pairs().any(|pair| pair[1].len() > 1 && pair[1].starts_with('0'));
    let has_thousands = pairs().any(|pair| {
        let (first, next) = (value(pair[0]), value(pair[1]));
        pair[1].len() == 3 && first > 0.0 && next > 10.0 * first && 1000.0 * first + next <= most
    });
    // `0,5,1,5` goes up and down, and `0,75` leaves the range.
    let is_ordered =
        pairs().all(|it| value(it[0]) < value(it[1])) || pairs().all(|it| value(it[0]) > value(it[1]));
    let leaves_range =
        pairs().any(|pair| value(pair[0]) < most && value(pair[1]) > most && value(pair[0]) == 0.0);
    let has_decimals = is_real
        && !text.contains('.')
        && (!is_ordered || leaves_range || (text.contains(", ") && pairs().count() > 0));
    match has_padding || has_thousands || has_decimals {
        false => Ok(split(",")),
        true if text.contains(", ") => Ok(split(", ")),
        true => Err(Error::input("its commas may separate values, or mark thousands or decimals")
            .help("write numbers like 1300000 and 0.5, or put a space after each comma that separates")),
    }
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

    #[test]
    fn commas_inside_numbers_are_told_from_those_between_them() {
        let split = |text| split_numbers(text, 1e9, true).map(|parts| parts.join(" ")).ok();
        let lists =
            [("50,100,150,", "50 100 150"), ("2,1", "2 1"), ("1, 300", "1 300"), ("0.5,2,1", "0.5 2 1")];
        for (text, parts) in lists.into_iter().chain([("0,5; 1", "0,5 1"), ("1,5, 2,5", "1,5 2,5")]) {
            assert_eq!(split(text).unwrap(), parts);
        }
        for text in ["1,300,000", "500,000", "1,250,500", "0,05", "0,5,1,5", "100 200 300"] {
            assert_eq!(split(text), None, "{text}");
        }
    }
}
