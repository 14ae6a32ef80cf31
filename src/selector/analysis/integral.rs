//! Integration over `R` for a formula of any shape. Ranges of `R` are halved until the formula's bounds
//! on them settle the question, so that neither a jump nor a narrow spike slips between trial points.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, VecDeque};

use crate::selector::formula::{Arithmetic, Bounds, DRAWS, Formula};

/// A range of draws this narrow is taken to cross a value at most once.
const NARROW: f64 = 1e-6;
/// Picks are found to within this share of the interest.
const TOLERANCE: f64 = 1e-6;

pub struct Integral<'a> {
    formula: &'a Formula,
    interest: f64,
    steps_left: &'a Cell<usize>,
    /// By a value's bits. Each threshold bounds two events, and tables often share thresholds.
    known_above: RefCell<HashMap<u64, f64>>,
}

impl<'a> Integral<'a> {
    pub fn new(formula: &'a Formula, interest: f64, steps_left: &'a Cell<usize>) -> Self {
        Self { formula, interest, steps_left, known_above: RefCell::default() }
    }

    /// Once the allowance is spent every value is 0, which ends each search at once.
    fn run<T: Arithmetic>(&self, draw: T) -> T {
        self.steps_left.set(self.steps_left.get().saturating_sub(self.formula.cost()));
        if self.steps_left.get() == 0 {
            T::number(0.0)
        } else {
            self.formula.run(T::number(self.interest), draw)
        }
    }

    fn pick(&self, draw: f64) -> f64 {
        crate::selector::finite(self.run(draw))
    }

    pub fn bounds(&self) -> Bounds {
        let bounds = self.run(DRAWS);
        if bounds.is_finite() { bounds } else { Bounds::new(f64::MIN, f64::MAX) }
    }

    pub fn above(&self, value: f64) -> f64 {
        let measure = || self.measure_above(value, DRAWS) / DRAWS.width();
        *self.known_above.borrow_mut().entry(value.to_bits()).or_insert_with(measure)
    }

    /// The length of the part of `draws` whose picks are above `value`.
    fn measure_above(&self, value: f64, draws: Bounds) -> f64 {
        match self.run(draws) {
            picks if picks.low > value => draws.width(),
            picks if picks.high <= value => 0.0,
            _ if draws.width() > NARROW => {
                draws.halves().map(|half| self.measure_above(value, half)).iter().sum()
            }
            _ => self.measure_narrow(value, draws),
        }
    }

    fn measure_narrow(&self, value: f64, draws: Bounds) -> f64 {
        let [starts_above, ends_above] = [draws.low, draws.high].map(|draw| self.pick(draw) > value);
        if starts_above == ends_above {
            return if starts_above { draws.width() } else { 0.0 };
        }
        let mut crossing = draws;
        for _ in 0..12 {
            let is_in_upper_half = (self.pick(crossing.middle()) > value) == starts_above;
            crossing = crossing.halves()[usize::from(is_in_upper_half)];
        }
        if starts_above { crossing.middle() - draws.low } else { draws.high - crossing.middle() }
    }

    pub fn range(&self) -> Bounds {
        let (first, last) = (self.pick(DRAWS.low), self.pick(DRAWS.high));
        let mut found = Bounds::new(first.min(last), first.max(last));
        let slack = TOLERANCE * self.interest;
        // Widest first, so that good values are found early and rule out most ranges.
        let mut ranges = VecDeque::from([DRAWS]);
        while let Some(draws) = ranges.pop_front().filter(|_| self.steps_left.get() > 0) {
            let picks = self.run(draws);
            let is_settled = picks.low >= found.low - slack && picks.high <= found.high + slack;
            if !is_settled && draws.width() > f64::EPSILON {
                let pick = self.pick(draws.middle());
                found = Bounds::new(found.low.min(pick), found.high.max(pick));
                ranges.extend(draws.halves());
            }
        }
        found
    }

    /// The least value that at most half of the picks are above.
    pub fn median(&self) -> f64 {
        let mut values = self.range();
        while values.width() > TOLERANCE * self.interest / 10.0
            && values.low < values.middle()
            && values.middle() < values.high
        {
            values = values.halves()[usize::from(self.above(values.middle()) > 0.5)];
        }
        values.middle()
    }

    pub fn mean(&self) -> f64 {
        self.area(DRAWS)
    }

    /// The two-point Gauss rule, on pieces so small that none can be out by more than a tenth of the tolerance.
    fn area(&self, draws: Bounds) -> f64 {
        let is_settled = self.run(draws).width() * draws.width() <= TOLERANCE / 10.0 * self.interest;
        if !is_settled && draws.width() > f64::EPSILON {
            return draws.halves().map(|half| self.area(half)).iter().sum();
        }
        let (middle, reach) = (draws.middle(), draws.width() / 12f64.sqrt());
        (self.pick(middle - reach) / 2.0 + self.pick(middle + reach) / 2.0) * draws.width()
    }
}
