//! Working out a C constant or the test of an `#if`: numbers, known names, brackets and operators.

use super::scan::{Definition, Definitions, is_in_name};
use crate::game::script::number;

/// Defined outside the campaign's folder.
const WELL_KNOWN: [(&str, f64); 8] = [
    ("SECONDS_PER_MINUTE", 60.0),
    ("SECONDS_PER_HOUR", 3600.0),
    ("SECONDS_PER_DAY", 86400.0),
    ("MINUTES_PER_HOUR", 60.0),
    ("HOURS_PER_DAY", 24.0),
    ("DAYS_PER_YEAR", 365.0),
    ("true", 1.0),
    ("false", 0.0),
];
/// From the loosest to the tightest.
const OPERATORS: [&[&str]; 6] =
    [&["||"], &["&&"], &["==", "!="], &["<=", ">=", "<", ">"], &["+", "-"], &["*", "/", "%"]];
/// Ends a name that is defined by itself, and bounds the depth of brackets.
const MAX_OPERANDS: u32 = 300;

/// Its value is NaN if it depends on something outside the sources.
#[derive(Clone, Copy)]
struct Number {
    value: f64,
    /// C divides whole numbers without a remainder.
    is_whole: bool,
}

const UNKNOWN: Number = Number { value: f64::NAN, is_whole: true };

impl Number {
    fn new(value: f64, is_whole: bool) -> Self {
        Self { value: if is_whole { value.trunc() } else { value }, is_whole }
    }

    fn of(truth: Option<bool>) -> Self {
        truth.map_or(UNKNOWN, |truth| Self::new(u8::from(truth).into(), true))
    }

    fn truth(self) -> Option<bool> {
        (!self.value.is_nan()).then_some(self.value != 0.0)
    }

    fn combined(self, operator: &str, other: Self) -> Self {
        let (a, b, truths) = (self.value, other.value, [self.truth(), other.truth()]);
        let number = |value| Self::new(value, self.is_whole && other.is_whole);
        match operator {
            "||" if truths.contains(&Some(true)) => Self::of(Some(true)),
            "&&" if truths.contains(&Some(false)) => Self::of(Some(false)),
            _ if truths.contains(&None) => UNKNOWN,
            "+" => number(a + b),
            "-" => number(a - b),
            "*" => number(a * b),
            "/" => number(a / b),
            "%" => number(a % b),
            "||" | "&&" => Self::of(truths[0]),
            "==" => Self::of(Some(a == b)),
            "!=" => Self::of(Some(a != b)),
            _ => Self::of(Some(if a == b {
                operator.ends_with('=')
            } else {
                (a < b) == operator.starts_with('<')
            })),
        }
    }
}

pub fn value_of(name: &str, definitions: &Definitions) -> Option<f64> {
    let number = Reader::new(definitions).named(name);
    let value = if number.is_whole { number.value } else { number::widened(number.value as f32) };
    Some(value).filter(|value| value.is_finite())
}

/// The definitions of a name that no `#if` is known to leave out.
pub fn live<'a>(name: &str, definitions: &'a Definitions) -> Vec<&'a Definition> {
    Reader::new(definitions).live(name).into_iter().map(|(definition, _)| definition).collect()
}

/// Two definitions that may each be compiled and that differ, of the name or of one that it is made from.
pub fn conflict<'a>(name: &str, definitions: &'a Definitions) -> Option<(String, [&'a Definition; 2])> {
    let mut reader = Reader::new(definitions);
    Some(reader.named(name)).filter(|number| number.value.is_nan()).and(reader.conflict)
}

struct Reader<'a> {
    definitions: &'a Definitions,
    rest: &'a str,
    operands_left: u32,
    conflict: Option<(String, [&'a Definition; 2])>,
}

impl<'a> Reader<'a> {
    fn new(definitions: &'a Definitions) -> Self {
        Self { definitions, rest: "", operands_left: MAX_OPERANDS, conflict: None }
    }

    /// Each with whether it is certain to be compiled.
    fn live(&mut self, name: &str) -> Vec<(&'a Definition, bool)> {
        let all = self.definitions.get(name).into_iter().flatten();
        let judged = all.map(|definition| (definition, self.whole_text(&definition.condition).truth()));
        judged.filter(|(_, truth)| *truth != Some(false)).map(|(it, truth)| (it, truth.is_some())).collect()
    }

    fn named(&mut self, name: &str) -> Number {
        let values = self.live(name).into_iter().map(|(definition, _)| {
            let number = self.whole_text(&definition.expression);
            (definition, Number::new(number.value, definition.is_whole.unwrap_or(number.is_whole)))
        });
        let values = Vec::from_iter(values);
        let Some(&(first, number)) = values.first() else {
            let known = WELL_KNOWN.iter().find(|(known, _)| *known == name);
            return known.map_or(UNKNOWN, |&(_, value)| Number::new(value, true));
        };
        match values
            .iter()
            .find(|(other, its)| its.value != number.value && other.expression != first.expression)
        {
            Some(&(other, _)) => {
                self.conflict = Some((name.into(), [first, other]));
                UNKNOWN
            }
            None => number,
        }
    }

    /// A name that the sources never define may come from the compiler's flags.
    fn is_defined(&mut self, name: &str) -> Option<bool> {
        let live = self.live(name);
        match live.iter().any(|(_, is_certain)| *is_certain) {
            true => Some(true),
            false => (live.is_empty() && self.definitions.contains_key(name)).then_some(false),
        }
    }

    fn whole_text(&mut self, text: &'a str) -> Number {
        let outer = std::mem::replace(&mut self.rest, text);
        let number = self.chain(0).filter(|_| self.rest.trim().is_empty());
        self.rest = outer;
        number.unwrap_or(UNKNOWN)
    }

    fn take(&mut self, signs: &[&'static str]) -> Option<&'static str> {
        self.rest = self.rest.trim_start();
        let sign = signs.iter().find(|sign| self.rest.starts_with(**sign))?;
        self.rest = &self.rest[sign.len()..];
        Some(sign)
    }

    fn chain(&mut self, tightness: usize) -> Option<Number> {
        let Some(operators) = OPERATORS.get(tightness) else { return self.operand() };
        let mut left = self.chain(tightness + 1)?;
        while let Some(operator) = self.take(operators) {
            left = left.combined(operator, self.chain(tightness + 1)?);
        }
        Some(left)
    }

    fn operand(&mut self) -> Option<Number> {
        self.operands_left = self.operands_left.checked_sub(1)?;
        match self.take(&["-", "+", "!", "("]) {
            Some("-") => self.operand().map(|number| Number { value: -number.value, ..number }),
            Some("+") => self.operand(),
            Some("!") => self.operand().map(|number| Number::of(number.truth().map(|truth| !truth))),
            Some(_) => self.chain(0).filter(|_| self.take(&[")"]).is_some()),
            None if self.rest.starts_with(|c: char| c.is_ascii_digit() || c == '.') => self.literal(),
            None => match self.name()? {
                "defined" => {
                    let (open, name) = (self.take(&["("]), self.name()?);
                    (open.is_none() || self.take(&[")"]).is_some()).then(|| Number::of(self.is_defined(name)))
                }
                name => Some(self.named(name)),
            },
        }
    }

    /// Without its class or namespace.
    fn name(&mut self) -> Option<&'a str> {
        let text = self.rest.trim_start();
        let (qualified, rest) =
            text.split_at(text.find(|c| !is_in_name(c) && c != ':').unwrap_or(text.len()));
        self.rest = rest;
        qualified.rsplit("::").next().filter(|name| !name.is_empty())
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
