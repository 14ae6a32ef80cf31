//! Numbers as people type them: `0,75`, `75%`, `1,250,000`, `1 250 000`, `1.250,5`.
//!
//! One mark before three digits, as in `1,250` or `500.000`, means different things in different countries.
//! It is taken as a decimal mark only where thousands are out of the question.

use std::ops::RangeInclusive;

use crate::error::{Error, Result};

/// Marks that never stand before decimals.
const GROUP_MARKS: [char; 6] = [' ', '\u{a0}', '\u{2009}', '\u{202f}', '\'', '’'];

/// A finite number of any size. `75%` is 0.75. `1,250` and `1.250` are refused, but `1.125` is a decimal.
pub fn parse_number(text: &str) -> Result<f64> {
    parse_up_to(text, f64::MAX)
}

/// A number where nothing above `most` makes sense, which may settle what its mark means.
/// The caller still checks the range.
pub fn parse_up_to(text: &str, most: f64) -> Result<f64> {
    // People do not end their decimals in a needless zero.
    let is_plain_decimal = text.contains('.') && !text.trim_end().ends_with('0');
    let typed = Typed::read(text)?;
    typed.unless_ambiguous(text, if is_plain_decimal { 0.0 } else { most })
}

/// A whole number of `things` within `allowed`. `25000`, `25,000`, `25 000` and `2.5e4` are all the same.
pub fn parse_count(text: &str, things: &str, allowed: RangeInclusive<u32>) -> Result<u32> {
    let (low, high) = (allowed.start(), allowed.end());
    let refused = |cause: &str| {
        Error::input(format!("the number of {things} {cause}"))
            .help(format!("give a whole number from {low} to {high}"))
    };
    let number = match Typed::read(text).ok().filter(|_| !text.contains('%')) {
        Some(Typed { as_thousands: Some(thousands), .. }) if text.contains(',') => thousands,
        Some(typed) => typed.unless_ambiguous(text, f64::MAX)?,
        None => f64::NAN,
    };
    match number {
        _ if number < 0.0 => Err(refused("cannot be negative")),
        _ if number > f64::from(*high) => Err(refused(&format!("is past the limit of {high}"))),
        _ if number.fract() != 0.0 => Err(refused("must be a whole number")),
        _ if number < f64::from(*low) => Err(refused(&format!("must be at least {low}"))),
        _ => Ok(number as u32),
    }
}

/// A share above none and under all, such as `1%` or `0.01`.
pub fn parse_share(text: &str) -> Result<f64> {
    Some(parse_up_to(text, 1.0)?).filter(|&share| share > 0.0 && share < 1.0).ok_or_else(|| {
        Error::input(format!("`{}` is not above 0% and under 100%", text.trim()))
            .help("write it like 5%, with the sign")
    })
}

/// What the text of a number can mean.
#[derive(Clone, Copy, Debug)]
pub struct Typed {
    pub value: f64,
    /// Its other meaning, if its one mark may stand between thousands.
    pub as_thousands: Option<f64>,
    /// The mark before the decimals in the writer's country, where the text shows that.
    pub decimal_mark: Option<char>,
}

impl Typed {
    pub fn read(text: &str) -> Result<Self> {
        Self::of(text.trim()).ok_or_else(|| {
            let message = match text.trim() {
                "" => "a number is missing".into(),
                typed => format!("`{typed}` is not a number"),
            };
            Error::input(message).help("write it like 12, 0.75 or 75%")
        })
    }

    fn of(text: &str) -> Option<Self> {
        let (text, scale) = text.strip_suffix('%').map_or((text, ""), |rest| (rest.trim_end(), "e-2"));
        let text = text.replace('−', "-").replace('_', "");
        let (sign, unsigned) = text.split_at(usize::from(text.starts_with(['+', '-'])));
        let number =
            |digits: &str| format!("{sign}{digits}{scale}").parse().ok().filter(|it: &f64| it.is_finite());
        let (whole, mark, decimals) = match unsigned.rfind(['.', ',']) {
            Some(at) if unsigned.matches(&unsigned[at..=at]).count() == 1 => {
                (&unsigned[..at], unsigned[at..].chars().next(), &unsigned[at + 1..])
            }
            _ => (unsigned, None, ""),
        };
        let group_mark = whole.chars().find(|c| ['.', ','].contains(c) || GROUP_MARKS.contains(c));
        let whole = group_mark.map_or(Some(whole.into()), |mark| ungrouped(whole, mark))?;
        let value = number(&if mark.is_some() { format!("{whole}.{decimals}") } else { whole })?;
        let as_thousands =
            mark.filter(|_| scale.is_empty()).and_then(|mark| number(&ungrouped(unsigned, mark)?));
        let decimal_mark = match group_mark {
            Some('.') => Some(','),
            Some(',') => Some('.'),
            _ => mark.filter(|_| as_thousands.is_none()),
        };
        Some(Self { value, as_thousands, decimal_mark })
    }

    /// The value, unless it might as well be thousands of up to `most`.
    pub fn unless_ambiguous(self, text: &str, most: f64) -> Result<f64> {
        match self.as_thousands {
            Some(thousands) if thousands.abs() <= most => {
                let (value, mark) = (self.value, if text.contains('.') { "point" } else { "comma" });
                Err(Error::input(format!("`{}` could mean {thousands} or {value}", text.trim()))
                    .help(format!("write {value}, or {thousands} if the {mark} marks thousands")))
            }
            _ => Ok(self.value),
        }
    }
}

/// The digits of `text`, if `mark` stands between its thousands.
fn ungrouped(text: &str, mark: char) -> Option<String> {
    let (first, rest) = text.split_once(mark)?;
    let is_grouped = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && rest.split(mark).all(|group| group.len() == 3);
    Some(text.replace(mark, "")).filter(|digits| is_grouped && digits.bytes().all(|it| it.is_ascii_digit()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_and_percentages_are_read_exactly() {
        let small = [(" 0,75 ", 0.75), ("0,125", 0.125), ("2.2 %", 0.022), ("12,500%", 0.125), ("−2", -2.0)];
        for (text, number) in small.into_iter().chain([("1.125", 1.125), ("1,5E+3", 1500.0), (".5", 0.5)]) {
            assert_eq!(parse_number(text).unwrap(), number, "{text}");
        }
        for text in
            ["1,250,000", "1.250.000", "1 250 000", "1\u{202f}250\u{202f}000,00", "1'250'000", "1,250,000.0"]
        {
            assert_eq!(parse_number(text).unwrap(), 1_250_000.0, "{text}");
        }
    }

    #[test]
    fn a_mark_before_three_digits_is_refused_unless_thousands_cannot_be_meant() {
        for text in ["1,250", "500.000", "-1.500"] {
            assert!(parse_number(text).unwrap_err().to_string().contains("could mean"), "{text}");
        }
        assert_eq!(["1,250", "1.250"].map(|text| parse_up_to(text, 100.0).unwrap()), [1.25; 2]);
    }

    #[test]
    fn malformed_and_infinite_numbers_are_refused() {
        for text in
            ["nan", "inf", "1e999", "", ".", "1.2,3", "1,2,3", "12 34", "1,250.000,5", "--1", "0,250,000"]
        {
            assert!(parse_number(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_count_may_be_grouped_or_have_an_exponent() {
        for text in ["25000", " 25,000", "25_000", "25 000", "2.5e4", "+25000"] {
            assert_eq!(parse_count(text, "units", 1..=25_000).unwrap(), 25_000);
        }
    }

    #[test]
    fn a_bad_count_is_refused_with_its_cause() {
        let causes = [("-1", "negative"), ("0", "at least"), ("1e30", "limit"), ("5.000", "5000 or 5")];
        for (text, cause) in
            causes.into_iter().chain(["2,5", "0,005", "500%", ""].map(|text| (text, "whole")))
        {
            let said = parse_count(text, "units", 1..=9).unwrap_err().to_string();
            assert!(said.lines().next().unwrap().contains(cause), "{text}: {said}");
        }
    }
}
