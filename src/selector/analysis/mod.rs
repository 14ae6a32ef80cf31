//! What a selector does, worked out and never sampled: in closed form, or else by integration.

mod closed;
mod integral;

use std::cell::Cell;

use serde::Serialize;

use super::formula::Bounds;
use super::{Rule, Selector};
use closed::Curve;
use integral::Integral;

/// The steps of a formula that one analysis may take: a few seconds.
const MOST_STEPS: usize = 100_000_000;

/// How a figure was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    Exact,
    /// To within 1e-5.
    Integrated,
}

/// Questions to one selector. They share an allowance of work, so that no formula can cause a hang.
pub struct Analysis<'a> {
    selector: &'a Selector,
    steps_left: Cell<usize>,
    method: Cell<Method>,
}

impl<'a> Analysis<'a> {
    pub fn new(selector: &'a Selector) -> Self {
        Self { selector, steps_left: Cell::new(MOST_STEPS), method: Cell::new(Method::Exact) }
    }

    /// The distribution of picks at `interest`.
    pub fn at(&self, interest: f64) -> Distribution<'_> {
        let form = match &self.selector.0 {
            Rule::Skewed { floor, exponent } => {
                Form::Closed(Curve::power(floor * interest, (1.0 - floor) * interest, *exponent))
            }
            Rule::Formula(formula) => Curve::of(formula, interest).map(Form::Closed).unwrap_or_else(|| {
                self.method.set(Method::Integrated);
                Form::Integrated(Integral::new(formula, interest, &self.steps_left))
            }),
        };
        let bounds = match &form {
            Form::Closed(curve) => curve.range(),
            Form::Integrated(integral) => integral.bounds(),
        };
        Distribution { interest, bounds, form }
    }

    /// How the answers so far were found. `None` if the allowance ran out, which makes them worthless.
    pub fn method(&self) -> Option<Method> {
        (self.steps_left.get() > 0).then(|| self.method.get())
    }
}

/// The picks at one interest.
pub struct Distribution<'a> {
    pub interest: f64,
    /// No pick lies outside these. They may be loose.
    pub bounds: Bounds,
    form: Form<'a>,
}

enum Form<'a> {
    Closed(Curve),
    Integrated(Integral<'a>),
}

impl Distribution<'_> {
    /// The chance of a pick strictly above `value`.
    pub fn above(&self, value: f64) -> f64 {
        match &self.form {
            Form::Closed(curve) => curve.above(value, self.bounds),
            Form::Integrated(integral) => integral.above(value),
        }
    }

    /// The lowest and the highest pick.
    pub fn range(&self) -> Bounds {
        match &self.form {
            Form::Closed(curve) => curve.range(),
            Form::Integrated(integral) => integral.range(),
        }
    }

    pub fn median(&self) -> f64 {
        match &self.form {
            Form::Closed(curve) => curve.value(0.5),
            Form::Integrated(integral) => integral.median(),
        }
    }

    pub fn mean(&self) -> f64 {
        match &self.form {
            Form::Closed(curve) => curve.mean(),
            Form::Integrated(integral) => integral.mean(),
        }
    }
}

#[cfg(test)]
mod tests;
