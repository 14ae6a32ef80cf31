//! The numbers and ranges in the selector's flags.

use crate::error::{Error, Result};
use crate::input::parse_number;
use crate::scenario::config::MAX_INTEREST;

const MOST_TOPS: usize = 20;

/// `text` as a number that is `wanted`. Otherwise an error at `flag`, which says what it must be.
fn number(text: &str, flag: &str, wanted: impl Fn(f64) -> bool, rule: &str, example: &str) -> Result<f64> {
    parse_number(text).ok().filter(|&number| wanted(number)).ok_or_else(|| {
        Error::input(format!("`{}` is not {rule}", text.trim()))
            .at(flag)
            .help(format!("write it like {flag} {example}"))
    })
}

pub fn exponent(text: &str) -> Result<f64> {
    let example = "0.5,0.85,2, with decimal points";
    number(text, "--exponent", |it| it > 0.0 && it <= 100.0, "a number above 0 and up to 100", example)
}

pub fn floor(text: &str) -> Result<f64> {
    number(text, "--floor", |it| (0.0..=1.0).contains(&it), "a share from 0 to 1", "0.3").map(f64::abs)
}

fn without_percent_sign(text: &str) -> &str {
    text.trim().trim_end_matches('%')
}

pub fn tops(texts: &[String]) -> Result<Vec<f64>> {
    if texts.len() > MOST_TOPS {
        return Err(Error::input("there are too many").at("--top").help(format!("give up to {MOST_TOPS}")));
    }
    let rule = "a percentage above 0 and up to 100";
    let top = |text: &String| {
        number(without_percent_sign(text), "--top", |it| it > 0.0 && it <= 100.0, rule, "3,10")
    };
    texts.iter().map(top).collect()
}

/// `LOW..HIGH`, or one value for both ends.
fn range(text: &str, flag: &str, read: impl Fn(&str) -> Result<f64>) -> Result<[f64; 2]> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    match [read(low)?, read(high)?] {
        [low, high] if low <= high => Ok([low, high]),
        _ => Err(Error::input(format!("`{text}` runs backwards")).at(flag).help("put the lower end first")),
    }
}

pub fn interests(text: &str) -> Result<[u32; 2]> {
    let is_interest = |it: f64| it.fract() == 0.0 && (1.0..=f64::from(MAX_INTEREST)).contains(&it);
    let read = |end: &str| {
        number(end, "--interest", is_interest, "a whole number from 1 to 10^9", "120, or 50..400")
    };
    Ok(range(text, "--interest", read)?.map(|end| end as u32))
}

/// A range in percent, as shares.
pub fn shares(text: &str, flag: &str) -> Result<[f64; 2]> {
    let is_percentage = |it: f64| (0.0..=100.0).contains(&it);
    let read = |end: &str| {
        number(without_percent_sign(end), flag, is_percentage, "a percentage from 0 to 100", "10..20")
    };
    let [low, high] = range(text, flag, read)?;
    let refusal = |fault| {
        Err(Error::input(format!("`{text}` {fault}")).at(flag).help(format!("write it like {flag} 10..20%")))
    };
    if !text.contains("..") {
        return refusal("is not a range");
    }
    if high > 0.0 && high <= 1.0 && !text.contains('%') {
        return refusal("could be shares or percentages");
    }
    Ok([low / 100.0, high / 100.0])
}
