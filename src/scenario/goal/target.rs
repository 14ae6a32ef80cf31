//! The right side of a goal: a comparison and its numbers.

use crate::error::{Error, Result};
use crate::input::{Typed, parse_up_to};

/// `= X` means within this share of X.
const TOLERANCE: f64 = 0.01;
pub const COMPARISON_SIGNS: [char; 5] = ['=', '<', '>', '≤', '≥'];
pub const EXAMPLE: &str = "write it like `total(ufos, 1..13) = 100` or `novice on easy: chance(lost) <= 5%`";

/// The values that meet a goal. An open end is infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub low: f64,
    pub high: f64,
    /// Whether the ends themselves are left out.
    pub is_strict: bool,
}

impl Target {
    pub const ANY: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY, is_strict: false };

    pub fn holds(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value) && !(self.is_strict && [self.low, self.high].contains(&value))
    }

    /// A target of factors, as multiples of `figure`.
    pub fn times(self, figure: f64) -> Self {
        let [low, high] = [self.low, self.high].map(|end| if end.is_finite() { end * figure } else { end });
        if low > high { Self { low: high, high: low, ..self } } else { Self { low, high, ..self } }
    }

    /// From text such as `<= 5%`, for a metric's figure.
    pub(super) fn parse_for(text: &str, metric: &str) -> Result<Self> {
        let is_money = ["credits", "income", "sales", "costs"].iter().any(|money| metric.contains(money));
        Self::parse(
            text,
            if is_money {
                f64::INFINITY
            } else if metric.contains("happiness") {
                1.0
            } else {
                f64::MAX
            },
        )
    }

    /// For a figure that makes no sense above `most`.
    pub(super) fn parse(text: &str, most: f64) -> Result<Self> {
        let (comparison, value) = split_comparison(text);
        // `250.125` is a fair mean of UFOs, but hardly one of credits.
        let number = |text: &str| match most {
            f64::INFINITY => Typed::read(text)?.unless_ambiguous(text, f64::MAX),
            _ => parse_up_to(text, most),
        };
        let between = |low, high| Ok(Self { low, high, is_strict: matches!(comparison, "<" | ">") });
        match (comparison, value.split_once("..")) {
            ("=" | "==", Some((low, high))) => {
                // In `5..10%`, the sign is for both ends.
                let sign = if high.ends_with('%') && !low.contains('%') { "%" } else { "" };
                match (number(&format!("{low}{sign}"))?, number(high)?) {
                    (low, high) if low <= high => between(low, high),
                    _ => {
                        Err(Error::input(format!("the range `{value}` runs backwards")).help("swap its ends"))
                    }
                }
            }
            ("=" | "==", None) => {
                let value = number(value)?;
                between(value - TOLERANCE * value.abs(), value + TOLERANCE * value.abs())
            }
            ("<=" | "≤" | "<", None) => between(f64::NEG_INFINITY, number(value)?),
            (">=" | "≥" | ">", None) => between(number(value)?, f64::INFINITY),
            _ => Err(Error::input(
                "a goal ends with `= X`, `= LOW..HIGH`, `<= X`, `>= X` or `rises with difficulty`",
            )
            .help(EXAMPLE)),
        }
    }

    /// As [`Target::parse`], for a share of campaigns.
    pub(super) fn parse_chance(text: &str) -> Result<Self> {
        let target = Self::parse(text, 1.0)?;
        let is_chance = |end: f64| end.is_infinite() || (0.0..=1.0 + TOLERANCE).contains(&end);
        if !is_chance(target.low) || !is_chance(target.high) {
            return Err(Error::input("a chance is from 0 to 1").help("for a percentage, add the sign: 5%"));
        }
        Ok(target)
    }
}

/// The signs that `text` starts with, and what follows them.
pub fn split_comparison(text: &str) -> (&str, &str) {
    let text = text.trim();
    let value = text.trim_start_matches(COMPARISON_SIGNS);
    (&text[..text.len() - value.len()], value.trim())
}
