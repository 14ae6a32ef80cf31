//! The numbers and ranges in the selector's flags.

use crate::error::{Error, Result};
use crate::input::{parse_count, parse_up_to};
use crate::scenario::config::MAX_INTEREST;

/// `text` as a number of up to 100 that is `wanted`. Otherwise an error, which says what it must be.
fn number(text: &str, wanted: impl Fn(f64) -> bool, rule: &str, example: &str) -> Result<f64> {
    let refused =
        || Error::input(format!("`{}` is not {rule}", text.trim())).help(format!("write it like {example}"));
    parse_up_to(text, 100.0).ok().filter(|&number| number <= 100.0 && wanted(number)).ok_or_else(refused)
}

/// The numbers in `lists`. Commas part them on a command line, but in a form `1,5` may well be 1.5.
fn listed(lists: &[String], is_form: bool, read: impl Fn(&str) -> Result<f64>) -> Result<Vec<f64>> {
    let mut numbers = Vec::new();
    for list in lists {
        let has_other_marks = list.trim().contains([';', ' ']);
        for word in list.split([';', ' ']).map(|word| word.trim_matches(',')).filter(|word| !word.is_empty())
        {
            match word.split_once(',').filter(|(_, rest)| !rest.contains(',') && !word.contains('.')) {
                Some((whole, _)) if has_other_marks || (is_form && whole == "0") => numbers.push(read(word)?),
                Some((whole, rest)) if is_form => {
                    let error =
                        Error::input(format!("`{word}` could mean {whole}.{rest}, or {whole} and {rest}"));
                    return Err(
                        error.help(format!("write `{whole}.{rest}`, or `{whole}, {rest}` with a space"))
                    );
                }
                _ => numbers.extend(word.split(',').map(&read).collect::<Result<Vec<_>>>()?),
            }
        }
    }
    Ok(numbers)
}

pub fn exponents(lists: &[String], is_form: bool) -> Result<Vec<f64>> {
    let read = |text: &str| {
        number(text, |it| it > 0.0, "a number above 0 and up to 100", "0.5, 0.85, 2, with decimal points")
    };
    listed(lists, is_form, read).map_err(|error| error.at("--exponent"))
}

pub fn tops(lists: &[String], is_form: bool) -> Result<Vec<f64>> {
    const MOST: usize = 20;
    let read = |text: &str| {
        number(text.trim_end_matches('%'), |it| it > 0.0, "a percentage above 0 and up to 100", "3, 10")
    };
    let too_many = || Error::input("there are too many").help(format!("give up to {MOST}"));
    let tops = listed(lists, is_form, read)
        .and_then(|tops| if tops.len() > MOST { Err(too_many()) } else { Ok(tops) });
    tops.map_err(|error| error.at("--top"))
}

pub fn floor(text: &str) -> Result<f64> {
    number(text, |it| (0.0..=1.0).contains(&it), "a share from 0 to 1", "0.3").map(f64::abs)
}

/// `LOW..HIGH`, or one value for both ends.
fn range<T: PartialOrd>(text: &str, read: impl Fn(&str) -> Result<T>) -> Result<[T; 2]> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    match [read(low)?, read(high)?] {
        [low, high] if low <= high => Ok([low, high]),
        _ => Err(Error::input(format!("`{text}` runs backwards")).help("put the lower end first")),
    }
}

pub fn interests(text: &str) -> Result<[u32; 2]> {
    range(text, |end| parse_count(end, "interest points", 1..=MAX_INTEREST))
}

pub fn overall(text: &str) -> Result<u32> {
    parse_count(text, "interest points", 0..=MAX_INTEREST)
}

pub fn picks(text: &str) -> Result<u32> {
    parse_count(text, "picks", 1..=1000)
}

/// A range in percent, as shares.
pub fn shares(text: &str) -> Result<[f64; 2]> {
    let read = |end: &str| {
        number(end.trim().trim_end_matches('%'), |it| it >= 0.0, "a percentage from 0 to 100", "10..20")
    };
    let refused = |fault| Err(Error::input(format!("`{text}` {fault}")).help("write it like 10..20%"));
    match range(text, read)? {
        _ if !text.contains("..") => refused("is not a range"),
        [_, high] if high > 0.0 && high <= 1.0 && !text.contains('%') => {
            refused("could be shares or percentages")
        }
        ends => Ok(ends.map(|end| end / 100.0)),
    }
}
