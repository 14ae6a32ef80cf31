//! What a formula can do, and what that means for plain numbers.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Sqrt,
    Abs,
    Exp,
    Ln,
    Log10,
    Floor,
    Ceil,
    Round,
    Sin,
    Cos,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
}

/// A kind of value that a formula can be evaluated over.
pub trait Arithmetic: Copy {
    fn number(number: f64) -> Self;
    fn unary(operation: Unary, x: Self) -> Self;
    fn binary(operation: Binary, x: Self, y: Self) -> Self;
}

impl Arithmetic for f64 {
    fn number(number: f64) -> Self {
        number
    }

    fn unary(operation: Unary, x: f64) -> f64 {
        match operation {
            Unary::Negate => -x,
            Unary::Sqrt => x.sqrt(),
            Unary::Abs => x.abs(),
            Unary::Exp => libm::exp(x),
            Unary::Ln => libm::log(x),
            Unary::Log10 => libm::log10(x),
            Unary::Floor => x.floor(),
            Unary::Ceil => x.ceil(),
            Unary::Round => x.round(),
            Unary::Sin => libm::sin(x),
            Unary::Cos => libm::cos(x),
        }
    }

    fn binary(operation: Binary, x: f64, y: f64) -> f64 {
        match operation {
            Binary::Add => x + y,
            Binary::Subtract => x - y,
            Binary::Multiply => x * y,
            Binary::Divide => x / y,
            // The three below would hide a NaN.
            _ if x.is_nan() || y.is_nan() => f64::NAN,
            Binary::Power => libm::pow(x, y),
            Binary::Min => x.min(y),
            Binary::Max => x.max(y),
        }
    }
}
