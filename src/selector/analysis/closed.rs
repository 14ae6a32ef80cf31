//! Closed forms. At a given interest, most selectors are `offset + scale * (start + slope*R)^exponent`.
//! Running a formula over such curves instead of numbers finds out whether it is one.

use crate::selector::formula::{Arithmetic, Binary, Bounds, Formula, Unary};

/// The base `start + slope*R` is never negative and the exponent is positive, so a curve is monotonic.
#[derive(Clone, Copy, Debug)]
pub struct Curve {
    offset: f64,
    scale: f64,
    start: f64,
    slope: f64,
    exponent: f64,
}

impl Curve {
    /// `offset + scale * R^exponent`.
    pub fn power(offset: f64, scale: f64, exponent: f64) -> Self {
        Self { offset, scale, start: 0.0, slope: 1.0, exponent }
    }

    pub fn of(formula: &Formula, interest: f64) -> Option<Self> {
        let curve = formula.run(Arithmetic::number(interest), Some(Self::power(0.0, 1.0, 1.0)))?;
        (curve.value(0.0).is_finite() && curve.value(1.0).is_finite() && curve.mean().is_finite())
            .then_some(curve)
    }

    pub fn value(self, draw: f64) -> f64 {
        self.offset + self.scale * libm::pow(self.start + self.slope * draw, self.exponent)
    }

    pub fn range(self) -> Bounds {
        let (first, last) = (self.value(0.0), self.value(1.0));
        Bounds::new(first.min(last), first.max(last))
    }

    pub fn mean(self) -> f64 {
        let antiderivative = |base| libm::pow(base, self.exponent + 1.0) / (self.exponent + 1.0) / self.slope;
        self.offset + self.scale * (antiderivative(self.start + self.slope) - antiderivative(self.start))
    }

    /// The chance of a pick above `value`, given our `range`.
    pub fn above(self, value: f64, range: Bounds) -> f64 {
        // 0.3*CI + 0.7*CI may round to just over CI, which must not put a threshold of CI in reach.
        let rounding = 4.0 * f64::EPSILON * value.abs();
        if value >= range.high - rounding {
            return 0.0;
        }
        if value <= range.low + rounding {
            return 1.0;
        }
        let base = libm::pow((value - self.offset) / self.scale, 1.0 / self.exponent);
        let draw = ((base - self.start) / self.slope).clamp(0.0, 1.0);
        if (self.scale > 0.0) == (self.slope > 0.0) { 1.0 - draw } else { draw }
    }

    fn constant(self) -> Option<f64> {
        (self.scale == 0.0).then_some(self.offset)
    }

    fn has_base_of(self, other: Self) -> bool {
        (self.start, self.slope) == (other.start, other.slope)
    }

    fn times(self, factor: f64) -> Self {
        Self { offset: self.offset * factor, scale: self.scale * factor, ..self }
    }

    fn plus(self, other: Self) -> Option<Self> {
        let (varying, rest) = if self.scale == 0.0 { (other, self) } else { (self, other) };
        let is_alike = rest.scale == 0.0 || (varying.has_base_of(rest) && varying.exponent == rest.exponent);
        is_alike.then_some(Self {
            offset: self.offset + other.offset,
            scale: self.scale + other.scale,
            ..varying
        })
    }

    fn product(self, other: Self) -> Option<Self> {
        match (self.constant(), other.constant()) {
            (Some(factor), _) => Some(other.times(factor)),
            (_, Some(factor)) => Some(self.times(factor)),
            _ => (self.offset == 0.0 && other.offset == 0.0 && self.has_base_of(other))
                .then_some(Self { exponent: self.exponent + other.exponent, ..self.times(other.scale) }),
        }
    }

    fn raised(self, exponent: f64) -> Option<Self> {
        if exponent <= 0.0 {
            return None;
        }
        if self.offset == 0.0 && self.scale > 0.0 {
            let scale = libm::pow(self.scale, exponent);
            return Some(Self { scale, exponent: self.exponent * exponent, ..self });
        }
        let (start, slope) = (self.offset + self.scale * self.start, self.scale * self.slope);
        // The mean of an all but level base would be lost to cancellation.
        let is_sound = self.exponent == 1.0 && start.min(start + slope) >= 0.0 && slope.abs() > 1e-6 * start;
        is_sound.then_some(Self { offset: 0.0, scale: 1.0, start, slope, exponent })
    }
}

/// `None` is any value that is not a curve.
impl Arithmetic for Option<Curve> {
    fn number(number: f64) -> Self {
        Some(Curve::power(number, 0.0, 1.0))
    }

    fn unary(operation: Unary, x: Self) -> Self {
        match (operation, x?.constant()) {
            (_, Some(x)) => Self::number(f64::unary(operation, x)),
            (Unary::Negate, _) => Some(x?.times(-1.0)),
            (Unary::Sqrt, _) => x?.raised(0.5),
            _ => None,
        }
    }

    fn binary(operation: Binary, x: Self, y: Self) -> Self {
        let (x, y) = (x?, y?);
        match (operation, x.constant(), y.constant()) {
            (_, Some(x), Some(y)) => Self::number(f64::binary(operation, x, y)),
            (Binary::Add, ..) => x.plus(y),
            (Binary::Subtract, ..) => x.plus(y.times(-1.0)),
            (Binary::Multiply, ..) => x.product(y),
            (Binary::Divide, _, Some(divisor)) => Some(x.times(1.0 / divisor)),
            (Binary::Power, _, Some(exponent)) => x.raised(exponent),
            _ => None,
        }
    }
}
