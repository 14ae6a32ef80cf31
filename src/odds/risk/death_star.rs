//! The attack on the Death Star: three dice must add up to a total.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::Fraction;
use super::roll::{MAX_DICE, Side};

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct DeathStar {
    #[serde(flatten)]
    pub side: Side,
    /// The card that wins whenever the total can be reached at all.
    pub one_in_a_million: bool,
}

impl DeathStar {
    pub const MAX_TOTAL: u32 = 1000;

    /// The chance of reaching `required`.
    pub fn win(&self, required: u32) -> Fraction {
        let enough = self.sums().into_iter().filter(|&(sum, _)| sum >= required);
        let chance: Fraction = enough.map(|(_, chance)| chance).sum();
        if self.one_in_a_million { chance.ceil() } else { chance }
    }

    /// From the lowest sum that can be rolled to the highest.
    pub fn reach(&self) -> RangeInclusive<u32> {
        let widen = |(low, high): (u32, u32), (sum, _)| (low.min(sum), high.max(sum));
        let (low, high) = self.sums().into_iter().fold((u32::MAX, 0), widen);
        low..=high
    }

    fn sums(&self) -> Vec<(u32, Fraction)> {
        let sum = |(faces, chance): (Vec<u8>, _)| (faces.into_iter().map(u32::from).sum(), chance);
        self.side.rolls(MAX_DICE, MAX_DICE).into_iter().map(sum).collect()
    }
}
