//! One side's fire: rolled hits, blended with their expectation by luck, then rounded.
//!
//! Kills are counted in whole parts of [`ONE_KILL`], so every rounding and guarantee is exact.

use serde::Serialize;

use super::binomial::{Binomial, Ramp};
use crate::odds::{Chance, Odds, Percent};

const ALL: i128 = Percent::ALL.parts();
const ONE_KILL: i128 = ALL * ALL;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Rounding {
    /// At random: 1.95 kills become 2 with chance 0.95, else 1
    Weighted,
    /// To the nearest whole number, with exactly .5 going up
    Straight,
}

impl Rounding {
    /// Kills up to the first number never round to `targets`. The chance that they do then rises
    /// evenly, to certainty, over the width that is the second.
    fn threshold(self, targets: u32) -> (i128, i128) {
        let enough = i128::from(targets) * ONE_KILL;
        match self {
            Self::Weighted => (enough - ONE_KILL, ONE_KILL),
            Self::Straight => (enough - ONE_KILL / 2 - 1, 1),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Volley {
    hits: Binomial,
    rounding: Rounding,
    /// The kills that each shooter makes whatever is rolled.
    per_shooter: i128,
    per_hit: i128,
}

/// What one number of rolled hits adds to the chance of killing every target.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub hits: u32,
    pub chance: Chance,
    /// Before rounding.
    pub kills: f64,
    /// Whether they round to enough.
    pub enough: Odds,
}

impl Volley {
    pub fn new(shooters: u32, rate: Percent, luck: Percent, rounding: Rounding) -> Self {
        // At these rates only one roll can happen, and the others must not spoil a guarantee.
        let luck = if rate == Percent::NONE || rate == Percent::ALL { Percent::NONE } else { luck };
        Self {
            hits: Binomial { trials: shooters, rate },
            rounding,
            per_shooter: luck.rest().parts() * rate.parts(),
            per_hit: luck.parts() * ALL,
        }
    }

    fn kills(&self, hits: u32) -> i128 {
        self.per_shooter * i128::from(self.hits.trials) + self.per_hit * i128::from(hits)
    }

    /// The odds that `kills` round to at least `targets`.
    fn rounds_to(&self, kills: i128, targets: u32) -> Odds {
        let (short, width) = self.rounding.threshold(targets);
        let excess = (kills - short).clamp(0, width);
        let share = |part: i128| Chance::new(part as f64 / width as f64);
        Odds::new(share(excess), share(width - excess))
    }

    /// The odds that the rounded kills reach `targets`.
    pub fn kills_all(&self, targets: u32) -> Odds {
        self.kills_all_by(targets, Binomial::tail)
    }

    /// Whether killing all of `targets` is the less likely outcome, or not far from it.
    pub(super) fn falls_short(&self, targets: u32) -> bool {
        2 * i128::from(self.hits.trials) * self.hits.rate.parts() < (2 * i128::from(targets) - 1) * ALL
    }

    pub(super) fn kills_all_by(&self, targets: u32, tail: impl FnOnce(Binomial, Ramp) -> Chance) -> Odds {
        let (short, width) = self.rounding.threshold(targets);
        let (least, most) = (self.kills(0) - short, self.kills(self.hits.trials) - short);
        if most <= 0 || least >= width || least == most {
            return self.rounds_to(self.kills(0), targets);
        }
        let ramp = |excess: i128| {
            let first = if excess > 0 { 0 } else { -excess / self.per_hit + 1 };
            let start = (excess + first * self.per_hit) as f64 / width as f64;
            Ramp { first: first as u32, start, slope: self.per_hit as f64 / width as f64 }
        };
        // Only the less likely side is summed: the other could not give its digits back.
        if self.falls_short(targets) {
            Odds::of_unlikely(tail(self.hits, ramp(least)))
        } else {
            !Odds::of_unlikely(tail(self.hits.mirrored(), ramp(width - most)))
        }
    }

    /// How many of `targets` die on average.
    pub fn mean_kills(&self, targets: u32) -> f64 {
        self.hits.mean_of(|hits| {
            let kills = match self.rounding {
                // Weighted rounding leaves the mean as it is.
                Rounding::Weighted => self.kills(hits) as f64 / ONE_KILL as f64,
                Rounding::Straight => ((self.kills(hits) + ONE_KILL / 2) / ONE_KILL) as f64,
            };
            kills.min(targets.into())
        })
    }

    /// The fewest such shooters whose worst roll kills all of `targets`, if any number does.
    pub fn shooters_sure_to_kill(&self, targets: u32) -> Option<u128> {
        let (short, width) = self.rounding.threshold(targets);
        match (short + width, self.per_shooter) {
            (..=0, _) => Some(0),
            (_, 0) => None,
            (needed, each) => Some(needed.unsigned_abs().div_ceil(each.unsigned_abs())),
        }
    }

    /// The terms of [`Volley::kills_all`], one for each number of hits. If there are more than `most`,
    /// only that many are given, around the hits that first kill enough.
    pub fn terms(self, targets: u32, most: u32) -> impl Iterator<Item = Term> {
        let (short, _) = self.rounding.threshold(targets);
        let turn = (short - self.kills(0)).checked_div(self.per_hit).unwrap_or(self.hits.mode().into());
        let latest = (self.hits.trials + 1).saturating_sub(most);
        let first = (turn - i128::from(most / 2)).clamp(0, latest.into()) as u32;
        (first..=self.hits.trials).take(most as usize).map(move |hits| Term {
            hits,
            chance: Chance::from_ln(self.hits.ln_term(hits)),
            kills: self.kills(hits) as f64 / ONE_KILL as f64,
            enough: self.rounds_to(self.kills(hits), targets),
        })
    }
}
