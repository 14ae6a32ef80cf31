//! Interval arithmetic: what a formula can give over a whole range of its inputs.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use super::{Arithmetic, Binary, Unary};

/// Holds every value that can arise, and perhaps more. Both ends are NaN if NaN may arise.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub low: f64,
    pub high: f64,
}

impl Bounds {
    const UNKNOWN: Self = Self { low: f64::NAN, high: f64::NAN };

    pub fn new(low: f64, high: f64) -> Self {
        Self { low, high }
    }

    pub fn is_finite(self) -> bool {
        self.low.is_finite() && self.high.is_finite()
    }

    pub fn width(self) -> f64 {
        self.high - self.low
    }

    pub fn middle(self) -> f64 {
        self.low.midpoint(self.high)
    }

    pub fn halves(self) -> [Self; 2] {
        [Self::new(self.low, self.middle()), Self::new(self.middle(), self.high)]
    }

    fn around(values: &[f64]) -> Self {
        if values.iter().any(|value| value.is_nan()) {
            return Self::UNKNOWN;
        }
        let empty = Self::new(f64::INFINITY, f64::NEG_INFINITY);
        values.iter().fold(empty, |so_far, &value| Self::new(so_far.low.min(value), so_far.high.max(value)))
    }

    fn straddles_zero(self) -> bool {
        self.low < 0.0 && self.high > 0.0
    }

    /// Bounds for an operation that is monotonic in each operand.
    fn corners(operation: Binary, x: Self, y: Self) -> Self {
        let corners = [(x.low, y.low), (x.low, y.high), (x.high, y.low), (x.high, y.high)];
        Self::around(&corners.map(|(x, y)| f64::binary(operation, x, y)))
    }

    /// A range that ends at zero ends at the zero of its own sign, so that dividing by it keeps that sign.
    fn with_signed_zeros(self) -> Self {
        let high = if self.high == 0.0 && self.low < 0.0 { -0.0 } else { self.high + 0.0 };
        Self::new(self.low + 0.0, high)
    }

    fn power(self, exponent: Self) -> Self {
        let base = self.with_signed_zeros();
        if exponent.low != exponent.high {
            return if base.low < 0.0 { Self::UNKNOWN } else { Self::corners(Binary::Power, base, exponent) };
        }
        let raise = |x| f64::binary(Binary::Power, x, exponent.low);
        if base.straddles_zero() {
            Self::around(&[base.low, -0.0, 0.0, base.high].map(raise))
        } else {
            Self::around(&[base.low, base.high].map(raise))
        }
    }

    /// Bounds for a wave that has a crest at `crest`, given its values at our two ends.
    fn wave(self, crest: f64, ends: Self) -> Self {
        let passes = |phase: f64| ((self.high - phase) / TAU).floor() >= ((self.low - phase) / TAU).ceil();
        let low = if passes(crest + PI) { -1.0 } else { ends.low };
        Self::new(low, if passes(crest) { 1.0 } else { ends.high })
    }
}

impl Arithmetic for Bounds {
    fn number(number: f64) -> Self {
        Self::new(number, number)
    }

    fn unary(operation: Unary, x: Self) -> Self {
        let ends = Self::around(&[x.low, x.high].map(|end| f64::unary(operation, end)));
        match operation {
            _ if ends.low.is_nan() => Self::UNKNOWN,
            Unary::Abs if x.straddles_zero() => Self::new(0.0, ends.high),
            Unary::Sin => x.wave(FRAC_PI_2, ends),
            Unary::Cos => x.wave(0.0, ends),
            _ => ends,
        }
    }

    fn binary(operation: Binary, x: Self, y: Self) -> Self {
        match operation {
            Binary::Power => x.power(y),
            Binary::Divide if y.straddles_zero() => Self::UNKNOWN,
            Binary::Divide if x.straddles_zero() && (y.low == 0.0 || y.high == 0.0) => Self::UNKNOWN,
            Binary::Divide => Self::corners(operation, x, y.with_signed_zeros()),
            Binary::Multiply if x.straddles_zero() && !y.is_finite() => Self::UNKNOWN,
            Binary::Multiply if y.straddles_zero() && !x.is_finite() => Self::UNKNOWN,
            _ => Self::corners(operation, x, y),
        }
    }
}
