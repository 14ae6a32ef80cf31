//! Working out a C constant: numbers, known names, brackets and `+ - * /`.

use super::{Constants, is_in_name};
use crate::game::script::number;

/// Defined outside the campaign's folder.
const WELL_KNOWN: [(&str, f64); 6] = [
    ("SECONDS_PER_MINUTE", 60.0),
    ("SECONDS_PER_HOUR", 3600.0),
    ("SECONDS_PER_DAY", 86400.0),
    ("MINUTES_PER_HOUR", 60.0),
    ("HOURS_PER_DAY", 24.0),
    ("DAYS_PER_YEAR", 365.0),
];
/// Ends a name that is defined by itself, and bounds the depth of brackets.
const MAX_OPERANDS: u32 = 200;

#[derive(Clone, Copy)]
struct Number {
    value: f64,
    /// C divides whole numbers without a remainder.
    is_whole: bool,
}

impl Number {
    fn new(value: f64, is_whole: bool) -> Self {
        Self { value: if is_whole { value.trunc() } else { value }, is_whole }
    }
}

pub fn value_of(name: &str, constants: &Constants) -> Option<f64> {
    let number = Reader { constants, rest: "", operands_left: MAX_OPERANDS }.named(name)?;
    let value = if number.is_whole { number.value } else { number::widened(number.value as f32) };
    Some(value).filter(|value| value.is_finite())
}

struct Reader<'a> {
    constants: &'a Constants,
    rest: &'a str,
    operands_left: u32,
}

impl Reader<'_> {
    fn named(&mut self, name: &str) -> Option<Number> {
        let Some(definition) = self.constants.definition(name) else {
            return WELL_KNOWN
                .iter()
                .find(|(known, _)| *known == name)
                .map(|&(_, value)| Number::new(value, true));
        };
        let outer = std::mem::replace(&mut self.rest, &definition.expression);
        let number = self.sum().filter(|_| self.rest.trim().is_empty())?;
        self.rest = outer;
        Some(Number::new(number.value, definition.is_whole.unwrap_or(number.is_whole)))
    }

    fn take(&mut self, signs: &[char]) -> Option<char> {
        self.rest = self.rest.trim_start();
        let sign = self.rest.chars().next().filter(|sign| signs.contains(sign))?;
        self.rest = &self.rest[1..];
        Some(sign)
    }

    fn sum(&mut self) -> Option<Number> {
        self.chain(&['+', '-'], |reader| reader.chain(&['*', '/'], Self::operand))
    }

    fn chain(&mut self, signs: &[char], next: impl Fn(&mut Self) -> Option<Number>) -> Option<Number> {
        let mut left = next(self)?;
        while let Some(sign) = self.take(signs) {
            let right = next(self)?;
            let value = match sign {
                '+' => left.value + right.value,
                '-' => left.value - right.value,
                '*' => left.value * right.value,
                _ => left.value / right.value,
            };
            left = Number::new(value, left.is_whole && right.is_whole);
        }
        Some(left)
    }

    fn operand(&mut self) -> Option<Number> {
        self.operands_left = self.operands_left.checked_sub(1)?;
        match self.take(&['-', '+', '(']) {
            Some('-') => self.operand().map(|number| Number { value: -number.value, ..number }),
            Some('+') => self.operand(),
            Some(_) => self.sum().filter(|_| self.take(&[')']).is_some()),
            None if self.rest.starts_with(|c: char| c.is_ascii_digit() || c == '.') => self.literal(),
            None => {
                let end = self.rest.find(|c| !is_in_name(c) && c != ':').unwrap_or(self.rest.len());
                let (qualified, rest) = self.rest.split_at(end);
                self.rest = rest;
                self.named(qualified.rsplit("::").next()?)
            }
        }
    }

    fn literal(&mut self) -> Option<Number> {
        let (number, rest) = match number::int(self.rest) {
            Some((value, rest)) if !rest.starts_with(['.', 'e', 'E']) => {
                (Number::new(value.into(), true), rest)
            }
            _ => number::float(self.rest).map(|(value, rest)| (Number::new(value, false), rest))?,
        };
        self.rest = rest.trim_start_matches(['f', 'F', 'l', 'L', 'u', 'U']);
        Some(number)
    }
}
