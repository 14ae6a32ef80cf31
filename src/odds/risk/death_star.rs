//! The attack on the Death Star: three dice must add up to a total.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::Fraction;
use super::battle::Side;
use super::roll::{MAX_DICE, Roll};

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
        let enough = self.sums().filter(|&(sum, _)| sum >= required).map(|(_, weight)| weight).sum();
        let total = self.roll().total;
        Fraction::new(if self.one_in_a_million && enough > 0 { total } else { enough }, total)
    }

    /// From the lowest sum that can be rolled to the highest.
    pub fn reach(&self) -> RangeInclusive<u32> {
        let (low, high) =
            self.sums().fold((u32::MAX, 0), |(low, high), (sum, _)| (low.min(sum), high.max(sum)));
        low..=high
    }

    fn roll(&self) -> &'static Roll {
        Roll::of(MAX_DICE, self.side.ships)
    }

    fn sums(&self) -> impl Iterator<Item = (u32, u64)> {
        let boosted = |face: &u8| u32::from(*face) + u32::from(self.side.card);
        self.roll()
            .highest(MAX_DICE)
            .iter()
            .map(move |(faces, weight)| (faces.iter().map(boosted).sum(), *weight))
    }
}
