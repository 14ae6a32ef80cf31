//! Finding inputs for which a formula gives NaN or infinity.
//!
//! Trying a grid would miss `1 / (R - 0.123)`. So ranges are halved until their bounds prove them
//! safe or a culprit turns up. A formula is refused only with a culprit in hand.

use std::collections::VecDeque;

use super::{Arithmetic, Bounds, DRAWS, Formula};
use crate::error::{Error, Result};

/// Ten times the game's final interest.
const HIGHEST_INTEREST: f64 = 10_000.0;
/// Bounds cannot prove `sqrt(R - R)` safe however narrow the range, so the search must end somewhere.
const MOST_STEPS: usize = 400_000;
const NARROWEST: f64 = 1e-20;
/// Beside a pole that no float hits exactly, values are at least this large.
const POLE: f64 = 1e12;

pub fn check(formula: &Formula, text: &str) -> Result<()> {
    let mut search = Search { formula, steps_left: MOST_STEPS };
    let Some((interest, draw)) = search.culprit() else { return Ok(()) };
    let (what, help) = if formula.run(interest, draw).is_nan() {
        ("NaN", "keep what is under a root, power or logarithm from going below 0, and avoid 0/0")
    } else {
        ("infinity", "keep divisors and what is under a logarithm away from 0, and powers small")
    };
    let shown = (draw * 1e9).round().min(1e9 - 1.0) / 1e9;
    Err(Error::input(format!("the formula gives {what} at R = {shown}, CI = {interest}"))
        .pointing_at(text, formula.spans[blamed_step(formula, interest, draw)].clone())
        .help(help))
}

struct Search<'a> {
    formula: &'a Formula,
    steps_left: usize,
}

impl Search<'_> {
    /// An interest and a draw that fail.
    fn culprit(&mut self) -> Option<(f64, f64)> {
        let interests = Bounds::new(1.0, HIGHEST_INTEREST);
        if !self.is_doubtful(interests, DRAWS) {
            return None;
        }
        // Round numbers first: they make the clearest message, and need no share of the search.
        let draws = (0..20).map(|step| f64::from(step) / 20.0).chain([DRAWS.high]);
        let mut grid = [100.0, 1.0, 10.0, 1000.0, HIGHEST_INTEREST]
            .into_iter()
            .flat_map(|interest| draws.clone().map(move |draw| (interest, draw)));
        grid.find(|&(interest, draw)| !self.formula.run(interest, draw).is_finite())
            .or_else(|| self.among_interests(interests))
    }

    fn is_doubtful(&mut self, interests: Bounds, draws: Bounds) -> bool {
        self.steps_left = self.steps_left.saturating_sub(self.formula.cost());
        self.steps_left > 0 && !self.formula.run(interests, draws).is_finite()
    }

    /// Searches the whole numbers in `interests`.
    fn among_interests(&mut self, interests: Bounds) -> Option<(f64, f64)> {
        if interests.low == interests.high {
            return self.among_draws(interests.low).map(|draw| (interests.low, draw));
        }
        if !self.is_doubtful(interests, DRAWS) {
            return None;
        }
        let middle = interests.middle().floor();
        self.among_interests(Bounds::new(interests.low, middle))
            .or_else(|| self.among_interests(Bounds::new(middle + 1.0, interests.high)))
    }

    /// Widest ranges first, so that one stretch which defies proof cannot use up the search.
    fn among_draws(&mut self, interest: f64) -> Option<f64> {
        let mut ranges = VecDeque::from([DRAWS]);
        while let Some(draws) = ranges.pop_front() {
            if !self.is_doubtful(Bounds::number(interest), draws) {
                continue;
            }
            let is_last = draws.width() <= NARROWEST || draws.low.next_up() >= draws.high;
            let fails = |&draw: &f64| {
                let value = self.formula.run(interest, draw);
                !value.is_finite() || (is_last && value.abs() > POLE)
            };
            if let Some(draw) = [draws.low, draws.high].into_iter().find(fails) {
                return Some(draw);
            }
            if !is_last {
                ranges.extend(draws.halves());
            }
        }
        None
    }
}

/// The step at which the failing value arose.
fn blamed_step(formula: &Formula, interest: f64, draw: f64) -> usize {
    let is_pole = formula.run(interest, draw).is_finite();
    let is_bad = |value: f64| !value.is_finite() || (is_pole && value.abs() > POLE);
    // Each value, with the step to blame should it be bad.
    let mut stack: Vec<(f64, usize)> = Vec::new();
    for (at, step) in formula.steps.iter().enumerate() {
        let from_top = |depth: usize| stack[stack.len() - depth].0;
        let (taken, value) = step.apply(interest, draw, from_top);
        let inherited = stack.drain(stack.len() - taken..).find(|&(operand, _)| is_bad(operand));
        stack.push((value, inherited.map_or(at, |(_, origin)| origin)));
    }
    stack.pop().map_or(0, |(_, origin)| origin)
}
