//! Armies, dice and other whole numbers as people type them.

use std::ops::RangeInclusive;

use crate::error::{Error, Result};
use crate::input::parse_number;

/// A whole number of `things` within `allowed`. `25000`, `25,000` and `2.5e4` are all the same.
pub fn parse_count(text: &str, things: &str, allowed: RangeInclusive<u32>) -> Result<u32> {
    let typed = text.trim();
    let (low, high) = (allowed.start(), allowed.end());
    let refused = |cause: &str| {
        Error::input(format!("the number of {things} {cause}"))
            .help(format!("give a whole number from {low} to {high}"))
    };
    let is_grouped = !typed.starts_with('0') && typed.split(',').skip(1).all(|group| group.len() == 3);
    let plain = if is_grouped { typed.replace(',', "") } else { typed.into() };
    match parse_number(&plain).ok().filter(|_| !typed.ends_with('%')) {
        Some(number) if number < 0.0 => Err(refused("cannot be negative")),
        Some(number) if number > f64::from(*high) => Err(refused(&format!("is past the limit of {high}"))),
        Some(number) if number.fract() == 0.0 && allowed.contains(&(number as u32)) => Ok(number as u32),
        Some(number) if number.fract() == 0.0 => Err(refused(&format!("must be at least {low}"))),
        _ => Err(refused("must be a whole number")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_may_be_grouped_or_have_an_exponent() {
        for text in ["25000", " 25,000", "25_000", "2.5e4", "+25000"] {
            assert_eq!(parse_count(text, "units", 1..=25_000).unwrap(), 25_000);
        }
    }

    #[test]
    fn a_bad_count_is_refused_with_its_cause() {
        let causes = [("-1", "negative"), ("0", "at least"), ("1e30", "limit"), ("2,5", "whole")];
        for (text, cause) in
            causes.into_iter().chain(["0,005", "500%", "", "nan"].map(|text| (text, "whole")))
        {
            let said = parse_count(text, "units", 1..=9).unwrap_err().to_string();
            assert!(said.lines().next().unwrap().contains(cause), "{text}: {said}");
        }
    }
}
