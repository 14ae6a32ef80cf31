//! Numbers as people type them.

use crate::error::{Error, Result};

/// A finite number, with a decimal point or comma. `75%` is 0.75.
///
/// `1,250` is refused, since it means different things in different countries.
pub fn parse_number(text: &str) -> Result<f64> {
    let typed = text.trim();
    if let Some(number) = typed.parse().ok().filter(|number: &f64| number.is_finite()) {
        return Ok(number);
    }
    let (digits, exponent) = typed.strip_suffix('%').map_or((typed, ""), |rest| (rest.trim_end(), "e-2"));
    if let Some((whole, fraction)) = digits.split_once(',')
        && fraction.len() == 3
        && whole.parse::<i64>().is_ok_and(|whole| whole != 0)
    {
        return Err(Error::input(format!("`{typed}` could mean {whole}{fraction} or {whole}.{fraction}"))
            .help("write the one you mean"));
    }
    let plain = digits.replace(',', ".").replace('−', "-").replace('_', "") + exponent;
    plain.parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(|| {
        let message = match typed {
            "" => "a number is missing".into(),
            _ => format!("`{typed}` is not a number"),
        };
        Error::input(message).help("write it like 12, 0.75 or 75%")
    })
}

/// A share above none and under all, such as `1%` or `0.01`.
pub fn parse_share(text: &str) -> Result<f64> {
    Some(parse_number(text)?).filter(|&share| share > 0.0 && share < 1.0).ok_or_else(|| {
        Error::input(format!("`{}` is not above 0% and under 100%", text.trim()))
            .help("write it like 5%, with the sign")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_and_percentages_are_read_exactly() {
        for (text, number) in
            [(" 0,75 ", 0.75), ("0,125", 0.125), ("7 %", 0.07), ("−2", -2.0), ("1e3", 1000.0)]
        {
            assert_eq!(parse_number(text).unwrap(), number);
        }
    }

    #[test]
    fn ambiguous_and_infinite_numbers_are_refused() {
        for text in ["1,250", "nan", "inf", "1e999", "", "1.2,3"] {
            assert!(parse_number(text).is_err(), "{text}");
        }
    }
}
