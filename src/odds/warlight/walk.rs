//! The tails along a curve, each from the one before in a few steps.
//!
//! Only steps that add to the tail are taken, so no digits cancel. Any other tail is summed afresh.

use super::binomial::{Binomial, Ramp};
use crate::odds::Chance;

/// The most steps between two tails, and under one ramp. Summing afresh is as quick as taking more.
const MAX_STRIDE: u32 = 32;
/// The steps after which the sum is made afresh, before rounding errors reach 1e-12.
const MAX_STEPS: u32 = 500;

/// Remembers the last tail that it gave.
#[derive(Default)]
pub struct Walk(Option<Place>);

/// The chances of exactly `hits` and of `hits` or more, as multiples of one unit.
#[derive(Clone, Copy)]
struct Place {
    binomial: Binomial,
    hits: u32,
    term: f64,
    tail: f64,
    ln_unit: f64,
    rate: f64,
    rest: f64,
    steps: u32,
}

impl Walk {
    /// The same as [`Binomial::tail`].
    pub fn tail(&mut self, binomial: Binomial, ramp: Ramp) -> Chance {
        self.step(binomial, ramp).unwrap_or_else(|| binomial.tail(ramp))
    }

    fn step(&mut self, binomial: Binomial, ramp: Ramp) -> Option<Chance> {
        let rising = ((1.0 - ramp.start) / ramp.slope).ceil() as u32;
        let full =
            ramp.first.checked_add(rising).filter(|&full| rising <= MAX_STRIDE && full <= binomial.trials)?;
        let moved = self.0.and_then(|place| place.moved_to(binomial, full));
        let mut place = *self.0.insert(moved.unwrap_or_else(|| Place::new(binomial, full)));
        let mut sum = place.tail;
        while place.hits > ramp.first {
            place.fewer_hits();
            sum += place.term * ramp.weight(place.hits);
        }
        sum.is_finite().then(|| Chance::from_ln(place.ln_unit + sum.ln()))
    }
}

impl Place {
    fn new(binomial: Binomial, hits: u32) -> Self {
        let (peak, tail) = binomial.tail_over_peak(Ramp { first: hits, start: 1.0, slope: 0.0 });
        let (rate, rest) = (binomial.rate.share(), binomial.rate.rest().share());
        let ln_unit = binomial.ln_term(peak);
        let term = if peak == hits { 1.0 } else { (binomial.ln_term(hits) - ln_unit).exp() };
        Self { binomial, hits, term, tail, ln_unit, rate, rest, steps: 0 }
    }

    fn moved_to(mut self, binomial: Binomial, hits: u32) -> Option<Self> {
        let stride = self.hits.checked_sub(hits).filter(|&stride| stride <= MAX_STRIDE)?;
        self.steps += stride + 1;
        if binomial.rate != self.binomial.rate || self.steps > MAX_STEPS {
            return None;
        }
        match i64::from(binomial.trials) - i64::from(self.binomial.trials) {
            0 => {}
            1 => self.one_more_trial(),
            -1 if stride > 0 => self.one_trial_fewer(),
            _ => return None,
        }
        (hits..self.hits).for_each(|_| self.fewer_hits());
        self.tail.is_finite().then_some(self)
    }

    /// The term for one hit fewer in the same trials.
    fn term_below(&self) -> f64 {
        self.term * (f64::from(self.hits) * self.rest / (self.misses_and_one() * self.rate))
    }

    fn misses_and_one(&self) -> f64 {
        f64::from(self.binomial.trials - self.hits + 1)
    }

    fn fewer_hits(&mut self) {
        self.term = self.term_below();
        self.tail += self.term;
        self.hits -= 1;
    }

    /// The tail gains the rolls that were one short, and hit this time.
    fn one_more_trial(&mut self) {
        self.tail += self.term_below() * self.rate;
        self.term *= f64::from(self.binomial.trials + 1) * self.rest / self.misses_and_one();
        self.binomial.trials += 1;
    }

    /// Takes away a trial and a hit. The tail gains the rolls that needed that trial, and missed.
    fn one_trial_fewer(&mut self) {
        self.term *= f64::from(self.hits) / (f64::from(self.binomial.trials) * self.rate);
        self.tail += self.term * self.rest;
        self.binomial.trials -= 1;
        self.hits -= 1;
    }
}
