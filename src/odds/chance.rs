//! Chances that stay accurate next to 0 and next to 1.

use std::f64::consts::LN_10;
use std::ops::{Add, Mul, Not};

use serde::Serialize;

/// A chance with its logarithm, which lasts where the value itself is too small for a float.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chance {
    pub value: f64,
    pub ln: f64,
}

impl Chance {
    /// Of something that can happen, but too seldom to be worked out.
    pub const TOO_SMALL: Self = Self { value: 0.0, ln: f64::MIN };

    pub fn new(value: f64) -> Self {
        Self { value, ln: value.ln() }
    }

    pub fn from_ln(ln: f64) -> Self {
        Self { value: ln.exp(), ln }
    }

    pub fn log10(self) -> f64 {
        self.ln / LN_10
    }

    pub fn is_zero(self) -> bool {
        self.ln == f64::NEG_INFINITY
    }
}

impl Mul for Chance {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self { value: self.value * other.value, ln: self.ln + other.ln }
    }
}

impl Add for Chance {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (low, high) = if self.ln < other.ln { (self, other) } else { (other, self) };
        let gain = if low.is_zero() { 0.0 } else { (low.ln - high.ln).exp().ln_1p() };
        Self { value: low.value + high.value, ln: high.ln + gain }
    }
}

/// What the rules allow. It never comes from a rounded chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Guaranteed,
    Impossible,
    Uncertain,
}

/// The chances that something happens and that it does not, each to full relative accuracy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    pub yes: Chance,
    pub no: Chance,
}

impl Odds {
    pub const NEVER: Self =
        Self { yes: Chance { value: 0.0, ln: f64::NEG_INFINITY }, no: Chance { value: 1.0, ln: 0.0 } };

    /// The odds of something whose chance is not close to 1, so that subtraction loses nothing.
    pub fn of_unlikely(yes: Chance) -> Self {
        Self { yes, no: Chance { value: 1.0 - yes.value, ln: (0.0 - yes.value).ln_1p() } }
    }

    /// Keeps the smaller chance, and takes the larger from it.
    pub fn new(yes: Chance, no: Chance) -> Self {
        if yes.ln <= no.ln { Self::of_unlikely(yes) } else { !Self::of_unlikely(no) }
    }

    /// The odds that two independent things both happen.
    pub fn and(self, other: Self) -> Self {
        Self::new(self.yes * other.yes, self.no + self.yes * other.no)
    }

    /// The odds that this happens every one of `times` independent times.
    pub fn every_time(self, times: u32) -> Self {
        match times {
            0 => !Self::NEVER,
            1 => self,
            _ if times % 2 == 1 => self.and(self.every_time(times - 1)),
            _ => self.and(self).every_time(times / 2),
        }
    }

    pub fn verdict(self) -> Verdict {
        match (self.yes.is_zero(), self.no.is_zero()) {
            (true, _) => Verdict::Impossible,
            (_, true) => Verdict::Guaranteed,
            _ => Verdict::Uncertain,
        }
    }
}

impl Not for Odds {
    type Output = Self;

    fn not(self) -> Self {
        Self { yes: self.no, no: self.yes }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chance_too_small_for_a_float_is_still_uncertain() {
        let odds = (!Odds::of_unlikely(Chance::from_ln(-5000.0))).every_time(3);
        assert_eq!((odds.yes.value, odds.no.value, odds.verdict()), (1.0, 0.0, Verdict::Uncertain));
        assert!((odds.no.ln - (3f64.ln() - 5000.0)).abs() < 1e-11);
    }

    #[test]
    fn a_billion_repeats_lose_no_accuracy() {
        let odds = (!Odds::of_unlikely(Chance::new(1e-9))).every_time(1_000_000_000);
        assert!((odds.yes.value / (-1.0 - 0.5e-9f64).exp() - 1.0).abs() < 1e-13);
    }
}
