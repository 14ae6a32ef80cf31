//! One number that a search may turn.

use crate::scenario::edit::{Edit, Handle};

/// Values are tried down to steps of this many decimal places below the width of the range.
const FINEST: i32 = 4;

#[derive(Clone, Debug)]
pub struct Knob {
    pub handle: Handle,
    /// The value that changes nothing, which may lie outside the range.
    pub original: f64,
    pub low: f64,
    pub high: f64,
    pub is_whole: bool,
    /// The only values that it may take, rising. With none, it may take any in its range.
    pub(super) choices: Vec<f64>,
    /// How far down and up one survey looks. Later ones can go on from there.
    pub(super) stride: [f64; 2],
}

impl Knob {
    pub(super) fn new(handle: Handle, original: f64, [low, high]: [f64; 2], is_whole: bool) -> Self {
        Self { handle, original, low, high, is_whole, choices: Vec::new(), stride: [f64::INFINITY; 2] }
    }

    pub fn edit(&self, amount: f64) -> Edit {
        Edit { handle: self.handle.clone(), amount }
    }

    /// The width of one survey, against which a change is large or small.
    fn width(&self) -> f64 {
        (self.high - self.low).min(self.stride[0] + self.stride[1])
    }

    /// The ends of a survey from `value`.
    pub(super) fn ends(&self, value: f64) -> [f64; 2] {
        [(value - self.stride[0]).max(self.low), (value + self.stride[1]).min(self.high)]
            .map(|end| self.snap(end))
    }

    /// The nearest value that it may take.
    pub(super) fn snap(&self, value: f64) -> f64 {
        let above = self.choices.partition_point(|&choice| choice < value);
        let near = self.choices.iter().skip(above.saturating_sub(1)).take(2).copied();
        let free = if self.is_whole { value.round() + 0.0 } else { tidy(value) };
        let free = if value == self.original { value } else { free };
        near.min_by(|a, b| (a - value).abs().total_cmp(&(b - value).abs()))
            .unwrap_or(free.clamp(self.low, self.high))
    }

    /// Round values around `value`, from large steps to small ones, with the original and both ends.
    pub(super) fn around(&self, value: f64) -> Vec<f64> {
        let coarsest = libm::log10(self.width().max(f64::MIN_POSITIVE)).floor() as i32;
        let steps =
            (coarsest - FINEST..=coarsest).flat_map(|power| [1.0, 5.0].map(|it| it * 10f64.powi(power)));
        let steps = steps.filter(|&step| step <= self.width() && (step >= 1.0 || !self.is_whole));
        let round =
            steps.flat_map(|step| [-2.0, -1.0, 0.0, 1.0, 2.0].map(|it| ((value / step).round() + it) * step));
        let at = self.choices.partition_point(|&choice| choice < value);
        let next_choices = self.choices.iter().skip(at.saturating_sub(2)).take(5).copied();
        self.each_once(round.chain(next_choices).chain([self.original]).chain(self.ends(value)))
    }

    /// Values to measure its effect at: `per_side` of them towards each end. A `power` above 1 draws the
    /// nearer ones closer.
    pub(super) fn stations(&self, value: f64, per_side: usize, power: f64) -> Vec<f64> {
        // Totals jump from one whole number to the next, so a few of those are all tried.
        let is_few = |count: f64| count <= 3.0 * per_side as f64;
        if !self.choices.is_empty() && is_few(self.choices.len() as f64) {
            return self.choices.clone();
        } else if self.is_whole && is_few(self.high - self.low + 1.0) {
            return self
                .each_once((0..=(self.high - self.low) as u32).map(|step| self.low + f64::from(step)));
        }
        let shares = (1..=per_side).map(|count| libm::pow(count as f64 / per_side as f64, power));
        let spread = shares.flat_map(|share| self.ends(value).map(|end| value + share * (end - value)));
        let unit = 10f64.powi(libm::log10(self.width().max(f64::MIN_POSITIVE)).floor() as i32 - 2);
        self.each_once(spread.map(|it| (it / unit).round() * unit).chain([value, self.original]))
    }

    fn each_once(&self, values: impl Iterator<Item = f64>) -> Vec<f64> {
        let mut values = Vec::from_iter(values.map(|value| self.snap(value)));
        values.sort_by(f64::total_cmp);
        values.dedup();
        values
    }

    /// How far `value` is from the original, as a share of the range.
    pub(super) fn change(&self, value: f64) -> f64 {
        if self.width() == 0.0 { 0.0 } else { (value - self.original).abs() / self.width() }
    }
}

/// `value` without the error that adding decimals leaves.
pub fn tidy(value: f64) -> f64 {
    if value.abs() < 1e6 { (value * 1e9).round() / 1e9 + 0.0 } else { value }
}

/// Its significant digits, of which a last 5 counts as a half.
pub fn digits(value: f64) -> f64 {
    let mut units = (value.abs() * if value.abs() < 1e6 { 1e9 } else { 1.0 }).round() as u64;
    while units > 0 && units.is_multiple_of(10) {
        units /= 10;
    }
    units.checked_ilog10().map_or(0.0, |log| f64::from(log) + if units % 10 == 5 { 0.5 } else { 1.0 })
}
