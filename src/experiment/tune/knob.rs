//! The keys that a search may turn.

use crate::error::{Error, Result};
use crate::experiment::vary::{Values, Vary};
use crate::input::parse_number;
use crate::scenario::Scenario;
pub use crate::scenario::edit::to_figures;
use crate::scenario::schema::KeyType;

/// A whole key with more values than this is narrowed down first, and only then tried one by one.
const MOST_ONE_BY_ONE: usize = 1000;
/// Real keys are searched to this many figures, and then rounded further.
const FIGURES: usize = 6;

#[derive(Clone, Debug)]
pub struct Knob {
    pub key: String,
    /// The scenario's own value, which may lie outside the range.
    pub original: f64,
    pub low: f64,
    pub high: f64,
    pub is_whole: bool,
    /// The only values that it may take, rising. With none, it may take any in its range.
    choices: Vec<f64>,
}

impl Knob {
    pub fn new(vary: &Vary, scenario: &Scenario) -> Result<Self> {
        let is_whole = crate::scenario::edit::kind_of(&vary.key)? == KeyType::Whole;
        if !is_whole && vary.kind != KeyType::Real || ["seed", "months"].contains(&vary.key.as_str()) {
            return Err(Error::input(format!("`{}` is not a constant that can be tuned", vary.key))
                .at(&vary.origin)
                .help("`tune` takes whole and real keys of the rules; `sweep` takes any key"));
        }
        let (ends, mut choices) = match vary.values {
            Values::Range { low, high, step: None } if !is_whole || high - low >= MOST_ONE_BY_ONE as f64 => {
                (vec![low, high], Vec::new())
            }
            _ => (Vec::new(), vary.listed()?.iter().map(|text| parse_number(text)).collect::<Result<_>>()?),
        };
        choices.sort_by(f64::total_cmp);
        let all = || ends.iter().chain(&choices).copied();
        Ok(Self {
            key: vary.key.clone(),
            original: scenario.value(&vary.key).and_then(|value| value.as_f64()).unwrap_or(0.0),
            low: all().fold(f64::INFINITY, f64::min),
            high: all().fold(f64::NEG_INFINITY, f64::max),
            is_whole,
            choices,
        })
    }

    pub(super) fn width(&self) -> f64 {
        self.high - self.low
    }

    /// All of its values, if they are few enough to try each.
    pub(super) fn one_by_one(&self) -> Option<&[f64]> {
        (1..=MOST_ONE_BY_ONE).contains(&self.choices.len()).then_some(&self.choices)
    }

    pub(super) fn has_choices(&self) -> bool {
        !self.choices.is_empty()
    }

    /// The nearest value that it may take.
    pub(super) fn snap(&self, value: f64) -> f64 {
        let above = self.choices.partition_point(|&choice| choice < value);
        let near = self.choices.iter().skip(above.saturating_sub(1)).take(2);
        let free = if self.is_whole { value.round() } else { to_figures(value, FIGURES) };
        let free = if value == self.original { value } else { free };
        near.copied()
            .min_by(|a, b| (a - value).abs().total_cmp(&(b - value).abs()))
            .unwrap_or(free.clamp(self.low, self.high))
    }

    /// How far `value` is from the original, as a share of the range.
    pub(super) fn change(&self, value: f64) -> f64 {
        if self.width() == 0.0 { 0.0 } else { (value - self.original).abs() / self.width() }
    }
}
