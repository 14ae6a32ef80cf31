//! Binomial terms and tails that stay accurate for 10^9 trials.
//!
//! One term comes from the saddle-point form in Catherine Loader's "Fast and Accurate Computation of
//! Binomial Probabilities" (2000). Its neighbours follow by ratios, until they no longer count.

use std::f64::consts::TAU;

use crate::odds::{Chance, Percent};

/// A term this far below the sum ends it. The terms left out add under 1e-12 even at 10^9 trials.
const NEGLIGIBLE: f64 = 1e-16;

#[derive(Clone, Copy, Debug)]
pub struct Binomial {
    pub trials: u32,
    pub rate: Percent,
}

/// Weights that are 0 below `first` hits, and rise from `start` by `slope` a hit until they are 1.
#[derive(Clone, Copy, Debug)]
pub struct Ramp {
    pub first: u32,
    pub start: f64,
    pub slope: f64,
}

impl Ramp {
    /// The weight at `first` hits or more.
    pub fn weight(self, hits: u32) -> f64 {
        (self.start + self.slope * f64::from(hits - self.first)).min(1.0)
    }
}

impl Binomial {
    /// The distribution of the misses.
    pub fn mirrored(self) -> Self {
        Self { rate: self.rate.rest(), ..self }
    }

    /// The logarithm of the chance of exactly `hits`.
    pub fn ln_term(self, hits: u32) -> f64 {
        let (trials, rate, rest) = (f64::from(self.trials), self.rate.share(), self.rate.rest().share());
        let ln_share = |share: f64, rest: f64| if share < 0.5 { share.ln() } else { (-rest).ln_1p() };
        match (hits, self.trials - hits) {
            (0, 0) => 0.0,
            (0, _) => trials * ln_share(rest, rate),
            (_, 0) => trials * ln_share(rate, rest),
            (hits, misses) => {
                // In floats this difference would lose seven digits at 10^9 trials.
                let all = Percent::ALL.parts();
                let surplus = i128::from(hits) * all - i128::from(self.trials) * self.rate.parts();
                let surplus = surplus as f64 / all as f64;
                let (hits, misses) = (f64::from(hits), f64::from(misses));
                stirling_error(trials)
                    - stirling_error(hits)
                    - stirling_error(misses)
                    - deviance(hits, trials * rate, surplus)
                    - deviance(misses, trials * rest, -surplus)
                    + 0.5 * (trials / (TAU * hits * misses)).ln()
            }
        }
    }

    /// The sum of every term times its weight. The rate must be neither 0 nor 1.
    pub fn tail(self, ramp: Ramp) -> Chance {
        let (peak, sum) = self.tail_over_peak(ramp);
        Chance::from_ln(self.ln_term(peak) + sum.ln())
    }

    /// The hits of the tail's largest term, and the tail as a multiple of that term.
    pub fn tail_over_peak(self, ramp: Ramp) -> (u32, f64) {
        let peak = self.mode().max(ramp.first);
        let mut sum = ramp.weight(peak);
        let mut add = |(hits, term): (u32, f64)| {
            sum += term * ramp.weight(hits);
            term > sum * NEGLIGIBLE
        };
        self.above(peak).all(&mut add);
        self.below(peak).take((peak - ramp.first) as usize).all(&mut add);
        (peak, sum)
    }

    /// The mean of `value` over the number of hits.
    pub fn mean_of(self, value: impl Fn(u32) -> f64) -> f64 {
        let mode = self.mode();
        let counts = |&(_, term): &(u32, f64)| term > NEGLIGIBLE * NEGLIGIBLE;
        let others = self.above(mode).take_while(counts).chain(self.below(mode).take_while(counts));
        // Summing differences keeps the rounding error small beside a mean of 10^9.
        let middle = value(mode);
        let (offset, mass) = others.fold((0.0, 1.0), |(offset, mass), (hits, term)| {
            (offset + term * (value(hits) - middle), mass + term)
        });
        middle + offset / mass
    }

    /// A likeliest number of hits, or its neighbour.
    pub fn mode(self) -> u32 {
        (((f64::from(self.trials) + 1.0) * self.rate.share()) as u32).min(self.trials)
    }

    /// The numbers of hits above `start`, each with its term as a multiple of the one at `start`.
    fn above(self, start: u32) -> impl Iterator<Item = (u32, f64)> {
        let odds = self.rate.share() / self.rate.rest().share();
        (start..self.trials).scan(1.0, move |term, before| {
            *term *= odds * f64::from(self.trials - before) / f64::from(before + 1);
            Some((before + 1, *term))
        })
    }

    fn below(self, start: u32) -> impl Iterator<Item = (u32, f64)> {
        self.mirrored().above(self.trials - start).map(move |(misses, term)| (self.trials - misses, term))
    }
}

/// ln(n!) less Stirling's approximation of it.
fn stirling_error(n: f64) -> f64 {
    if n < 16.0 {
        let factorial: f64 = (1..=n as u32).map(f64::from).product();
        return (factorial * n.exp() / (n.powf(n) * (TAU * n).sqrt())).ln();
    }
    const SERIES: [f64; 5] = [1.0 / 1188.0, -1.0 / 1680.0, 1.0 / 1260.0, -1.0 / 360.0, 1.0 / 12.0];
    let inverse = n.recip();
    inverse * SERIES.iter().fold(0.0, |sum, coefficient| sum * (inverse * inverse) + coefficient)
}

/// `count ln(count / mean) - surplus`, where `surplus` is `count - mean`.
fn deviance(count: f64, mean: f64, surplus: f64) -> f64 {
    let ratio = surplus / (count + mean);
    if ratio.abs() >= 0.1 {
        return count * (count / mean).ln() - surplus;
    }
    // Near the mean the two parts cancel, so the logarithm is expanded as 2 artanh(ratio).
    let square = ratio * ratio;
    let series = (1..=8).rev().fold(0.0, |sum, power| (sum + 1.0 / f64::from(2 * power + 1)) * square);
    ratio * (surplus + 2.0 * count * series)
}
