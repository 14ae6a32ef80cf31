//! Percentages held as exact decimals, since a binary float would round 0.5 kills the wrong way.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::Odds;
use crate::error::{Error, Result};

/// With this many, a rate times a luck times an army of 10^9 still fits an `i128`.
const DECIMALS: u32 = 12;
const ONE_PERCENT: u64 = 10u64.pow(DECIMALS);

/// From 0% to 100%.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Percent(u64);

impl Percent {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self::whole(100);

    pub const fn whole(percent: u8) -> Self {
        Self(if percent < 100 { percent as u64 } else { 100 } * ONE_PERCENT)
    }

    /// The numerator over the parts of [`Percent::ALL`].
    pub const fn parts(self) -> i128 {
        self.0 as i128
    }

    pub fn share(self) -> f64 {
        self.0 as f64 / Self::ALL.0 as f64
    }

    pub fn rest(self) -> Self {
        Self(Self::ALL.0 - self.0)
    }

    /// How far `odds` lie above this chance, relative to whichever of it and its rest is smaller.
    pub fn margin(self, odds: Odds) -> f64 {
        if self <= self.rest() {
            odds.yes.value / self.share() - 1.0
        } else {
            1.0 - odds.no.value / self.rest().share()
        }
    }
}

impl FromStr for Percent {
    type Err = Error;

    /// `60`, `60%`, `60.5`, `60,5` and `1e-6` are all percentages.
    fn from_str(text: &str) -> Result<Self> {
        let refused =
            |cause: &str| Error::input(cause).help("give a percentage from 0 to 100, like 60, 60% or 60.5");
        let typed = text.trim();
        let typed = typed.strip_suffix('%').unwrap_or(typed).trim_end().replace('−', "-");
        let (is_negative, digits, decimals) =
            decimal(&typed).ok_or_else(|| refused("this is not a percentage"))?;
        if digits.is_empty() {
            return Ok(Self::NONE);
        } else if is_negative {
            return Err(refused("a percentage cannot be negative"));
        }
        let zeros = u32::try_from(i64::from(DECIMALS) - decimals)
            .map_err(|_| refused(&format!("a percentage can have up to {DECIMALS} decimals")))?;
        let parts = || digits.parse::<u64>().ok()?.checked_mul(10u64.checked_pow(zeros)?);
        parts()
            .map(Self)
            .filter(|&it| it <= Self::ALL)
            .ok_or_else(|| refused("a percentage cannot be over 100"))
    }
}

/// Whether a number is negative, its digits without trailing zeros, and how many of them are decimals.
fn decimal(text: &str) -> Option<(bool, String, i64)> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let unsigned = mantissa.strip_prefix(['+', '-']).unwrap_or(mantissa);
    let (whole, fraction) = unsigned.split_once(['.', ',']).unwrap_or((unsigned, ""));
    let digits = [whole, fraction].concat();
    let kept = digits.trim_end_matches('0');
    let decimals = kept.len() as i64 - whole.len() as i64 - i64::from(exponent.parse::<i32>().ok()?);
    let is_number = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
    is_number.then(|| (mantissa.starts_with('-'), kept.into(), decimals))
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = format!("{}.{:02$}", self.0 / ONE_PERCENT, self.0 % ONE_PERCENT, DECIMALS as usize);
        write!(f, "{}%", digits.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl Serialize for Percent {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.0 as f64 / ONE_PERCENT as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentage_is_read_exactly_however_it_is_typed() {
        let cases = [
            ("60", "60%"),
            (" 60 % ", "60%"),
            ("60,5", "60.5%"),
            ("60,125%", "60.125%"),
            ("100.00000000000000000000", "100%"),
            (".5", "0.5%"),
            ("1e-12", "0.000000000001%"),
            ("1E2", "100%"),
            ("-0", "0%"),
        ];
        for (text, shown) in cases {
            assert_eq!(text.parse::<Percent>().unwrap().to_string(), shown);
        }
    }

    #[test]
    fn a_bad_percentage_is_refused_with_its_cause() {
        let causes =
            [("100.000000000001", "over"), ("1e999", "over"), ("−5", "negative"), ("1e-13", "decimals")];
        let nonsense = ["", "%", ".", "nan", "6,0,5", "60%%", "1e", "é"].map(|text| (text, "not a"));
        for (text, cause) in causes.into_iter().chain(nonsense) {
            assert!(text.parse::<Percent>().unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
