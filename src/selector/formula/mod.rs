//! Formulas over `CI` and `R`, compiled to steps for a stack.

mod bounds;
mod finite;
mod operation;
mod parser;
mod token;

use std::ops::Range;

pub use bounds::Bounds;
pub use operation::{Arithmetic, Binary, Unary};

use crate::error::Result;

/// The values that `R` takes.
pub const DRAWS: Bounds = Bounds { low: 0.0, high: 1.0f64.next_down() };

const MAX_CHARACTERS: usize = 4096;
const MAX_NESTING: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Step {
    Number(f64),
    Interest,
    Draw,
    Unary(Unary),
    Binary(Binary),
}

impl Step {
    /// How many values the step takes off the stack, and the one it puts on. `from_top(1)` is the top.
    fn apply<T: Arithmetic>(self, interest: T, draw: T, from_top: impl Fn(usize) -> T) -> (usize, T) {
        match self {
            Self::Number(number) => (0, T::number(number)),
            Self::Interest => (0, interest),
            Self::Draw => (0, draw),
            Self::Unary(operation) => (1, T::unary(operation, from_top(1))),
            Self::Binary(operation) => (2, T::binary(operation, from_top(2), from_top(1))),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Formula {
    /// In postfix order.
    steps: Vec<Step>,
    /// Where each step stands in the text.
    spans: Vec<Range<usize>>,
    /// The most values on the stack at once.
    height: usize,
}

impl Formula {
    /// Reads `text`, and refuses it if it gives NaN or infinity.
    pub fn parse(text: &str) -> Result<Self> {
        let formula = parser::parse(text)?;
        finite::check(&formula, text)?;
        Ok(formula)
    }

    /// The work of one evaluation.
    pub fn cost(&self) -> usize {
        self.steps.len()
    }

    /// Evaluates the formula over numbers, bounds or any other arithmetic, without allocating.
    pub fn run<T: Arithmetic>(&self, interest: T, draw: T) -> T {
        const USUAL: usize = 8;
        if self.height <= USUAL {
            self.run_on(&mut [draw; USUAL], interest, draw)
        } else {
            self.run_tall(interest, draw)
        }
    }

    /// Kept out of line so that usual formulas do not pay for its stack.
    #[inline(never)]
    fn run_tall<T: Arithmetic>(&self, interest: T, draw: T) -> T {
        const TALL: usize = 4 * MAX_NESTING;
        if self.height <= TALL {
            self.run_on(&mut [draw; TALL], interest, draw)
        } else {
            // Each value takes a character, and another to join it to the next.
            self.run_on(&mut [draw; MAX_CHARACTERS / 2], interest, draw)
        }
    }

    fn run_on<T: Arithmetic>(&self, stack: &mut [T], interest: T, draw: T) -> T {
        let mut size = 0;
        for step in &self.steps {
            let (taken, value) = step.apply(interest, draw, |depth| stack[size - depth]);
            stack[size - taken] = value;
            size = size - taken + 1;
        }
        stack[0]
    }
}

#[cfg(test)]
mod tests;
