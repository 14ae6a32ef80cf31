//! `--vary`: a key, and the values that it may take.

use crate::error::{Error, Result};
use crate::input::{parse_up_to, split_list, split_numbers};
use crate::scenario::edit::kind_of;
use crate::scenario::schema::KeyType;
use crate::scenario::{Files, Stack};

pub const MAX_POINTS: usize = 100_000;
const MOST_DECIMALS: usize = 15;

#[derive(Clone, Debug)]
pub struct Vary {
    pub key: String,
    pub kind: KeyType,
    pub values: Values,
    /// The flag as it was typed, for messages.
    pub origin: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Values {
    List(Vec<String>),
    Range { low: f64, high: f64, step: Option<f64> },
}

impl Vary {
    /// Reads each flag, and checks every value that it names against its key.
    pub fn parse_all(flags: &[String]) -> Result<Vec<Self>> {
        let mut all: Vec<Self> = Vec::new();
        for text in flags {
            let origin = format!("--vary {text}");
            let vary = Self::parse(text, &origin).map_err(|error| error.at(&origin))?;
            check_new_key(&vary.key, all.iter().map(|it| &it.key)).map_err(|error| error.at(&origin))?;
            all.push(vary);
        }
        Ok(all)
    }

    fn parse(text: &str, origin: &str) -> Result<Self> {
        let (key, values) = text.split_once('=').unwrap_or((text, ""));
        let (key, values, (kind, most)) = (key.trim(), values.trim(), kind_of(key.trim())?);
        let is_number = matches!(kind, KeyType::Whole | KeyType::Real);
        let values = match values.split_once("..") {
            Some((low, rest)) if is_number => range(low, rest, kind, most)?,
            _ if values.is_empty() && kind == KeyType::Switch => {
                Values::List(vec!["false".into(), "true".into()])
            }
            _ if values.trim_matches([',', ';', ' ']).is_empty() => {
                return Err(Error::input("there are no values").help("write KEY=A,B,C or KEY=LOW..HIGH"));
            }
            _ if is_number => Values::List(
                split_numbers(values, most, kind == KeyType::Real)?.into_iter().map(String::from).collect(),
            ),
            _ => Values::List(
                split_list(values.trim_end_matches(','))
                    .into_iter()
                    .map(|value| value.trim().into())
                    .collect(),
            ),
        };
        let named = match &values {
            Values::List(list) => list.clone(),
            Values::Range { low, high, .. } => vec![low.to_string(), high.to_string()],
        };
        named.iter().try_for_each(|value| Stack::default().set(key, value, origin, Files::here()))?;
        Ok(Self { key: key.into(), kind, values, origin: origin.into() })
    }

    /// Every value. A range without a step goes by ones for a whole key, and in ten steps for a real one.
    pub fn listed(&self) -> Result<Vec<String>> {
        match self.values {
            Values::List(ref list) => Ok(list.clone()),
            Values::Range { low, high, step } => {
                let step = step.or((self.kind == KeyType::Whole).then_some(1.0));
                steps(low, high, step).map_err(|error| error.at(&self.origin))
            }
        }
    }
}

pub fn check_new_key<'a>(key: &str, mut earlier: impl Iterator<Item = &'a String>) -> Result<()> {
    match key {
        "runs" => Err(Error::input("`runs` cannot be varied").help("use --runs")),
        _ if earlier.any(|other| other == key) => {
            Err(Error::input(format!("`{key}` is varied twice")).help("name each key once"))
        }
        _ => Ok(()),
    }
}

pub fn too_many_points(count: f64) -> Error {
    Error::input(format!("{count:.0} points are past the limit of 100,000"))
        .help("use larger steps, narrower ranges or fewer keys")
}

fn range(low: &str, rest: &str, kind: KeyType, most: f64) -> Result<Values> {
    let (high, step) = rest.split_once(':').map_or((rest, None), |(high, step)| (high, Some(step)));
    // In `5..10%`, the sign is for all.
    let sign = |text: &str| if high.contains('%') && !text.contains(['%', '.', ',']) { "%" } else { "" };
    let number = |text: &str| parse_up_to(&format!("{text}{}", sign(text)), most);
    let (low, high, step) = (number(low)?, number(high)?, step.map(number).transpose()?);
    match step {
        _ if low > high => Err(Error::input("the range runs backwards").help("write the lower end first")),
        Some(..=0.0) => Err(Error::input("the step must be above 0").help("write KEY=LOW..HIGH:STEP")),
        Some(step) if kind == KeyType::Whole && step.fract() != 0.0 => {
            Err(Error::input("this key takes whole numbers only").help("use a whole step"))
        }
        _ => Ok(Values::Range { low, high, step }),
    }
}

/// Counts in units of the last decimal, so that 0.1 and 0.2 make 0.3 and the last value is never lost.
fn steps(low: f64, high: f64, step: Option<f64>) -> Result<Vec<String>> {
    let decimals_of = |number: f64| number.to_string().split_once('.').map_or(0, |parts| parts.1.len());
    let decimals = decimals_of(low).max(decimals_of(high));
    let decimals = step.map_or(decimals + 1, |step| decimals.max(decimals_of(step)));
    if decimals > MOST_DECIMALS {
        return Err(
            Error::input(format!("a range has more than {MOST_DECIMALS} decimals")).help("round its numbers")
        );
    }
    let units = |number: f64| {
        let digits = number.to_string().replace('.', "") + &"0".repeat(decimals - decimals_of(number));
        digits.parse().unwrap_or(i128::MAX / 2)
    };
    let (low, high) = (units(low), units(high));
    let step = step.map_or((high - low) / 10, units).max(1);
    let count = (high - low) / step + 1;
    if count > MAX_POINTS as i128 {
        return Err(too_many_points(count as f64));
    }
    let written = |units: i128| {
        let digits = format!("{:0width$}", units.abs(), width = decimals + 1);
        let (whole, fraction) = digits.split_at(digits.len() - decimals);
        let text = format!("{}{whole}.{}", if units < 0 { "-" } else { "" }, fraction.trim_end_matches('0'));
        text.trim_end_matches('.').to_owned()
    };
    Ok((0..count).map(|index| written(low + index * step)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(flag: &str) -> Result<String> {
        Ok(Vary::parse_all(&[flag.into()])?[0].listed()?.join(" "))
    }

    #[test]
    fn ranges_step_in_exact_decimals() {
        let cases = [
            ("spawn.empty_chance=0.1..0.7:0.2", "0.1 0.3 0.5 0.7"),
            ("spawn.empty_chance=0,5..75%:0,1", "0.5 0.6 0.7"),
            ("spawn.empty_chance=0.5..0.6", "0.5 0.51 0.52 0.53 0.54 0.55 0.56 0.57 0.58 0.59 0.6"),
            ("happiness.sale_others=-0.01..0.005:0.005", "-0.01 -0.005 0 0.005"),
            ("spawn.empty_chance=60..80%:10", "0.6 0.7 0.8"),
            ("spawn.cycle_days=9..11", "9 10 11"),
            ("spawn.cycle_days=10..10:1e300", "10"),
            ("spawn.slot_points=[[0,3]], [[0,4]]", "[[0,3]] [[0,4]]"),
            ("quirks.instant_surge", "false true"),
        ];
        for (flag, expected) in cases {
            assert_eq!(listed(flag).unwrap(), expected, "{flag}");
        }
    }

    #[test]
    fn bad_ranges_are_refused_with_their_cause() {
        let cases = [
            ("spawn.empty_chance=0..1:0.000001", "1000001 points"),
            ("spawn.empty_chance=0..1:1e-300", "decimals"),
            ("spawn.empty_chance=0..1:0", "above 0"),
            ("spawn.empty_chance=0.5..1.5", "from 0 to 1"),
            ("spawn.empty_chance=1..0", "backwards"),
            ("spawn.cycle_days=1..9:0.5", "whole step"),
            ("spawn.cycle_days", "no values"),
            ("runs=1,2", "--runs"),
        ];
        for (flag, phrase) in cases {
            let error = listed(flag).unwrap_err().to_string();
            assert!(error.starts_with("--vary ") && error.contains(phrase), "{error}");
        }
    }
}
