//! Risk and Star Wars Risk. A single roll's chances are exact fractions.

mod battle;
mod choice;
mod death_star;
mod invasion;
mod march;
mod order;
mod roll;
mod ships;
mod troops;

#[cfg(test)]
mod tests;

pub use battle::{Outcome, Role, Rules};
pub use choice::{Choice, Choosing};
pub use death_star::DeathStar;
pub use invasion::DEFENCE_DICE;
pub(super) use invasion::{Invasion, Tail, share_of_whole};
pub use march::{MAX_UNITS, March, Plan, Stage};
pub use order::Build;
pub use roll::{MAX_CARD, MAX_DICE, MAX_TOP, Side};
pub use ships::{Kind, Ships};

pub type Fraction = num_rational::Ratio<u64>;

/// The nearest float. Both parts of every fraction here are below 2^53.
pub fn decimal(fraction: Fraction) -> f64 {
    *fraction.numer() as f64 / *fraction.denom() as f64
}
