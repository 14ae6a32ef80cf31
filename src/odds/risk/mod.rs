//! Risk and Star Wars Risk. A single roll's chances are exact fractions.

mod battle;
mod death_star;
mod invasion;
mod order;
mod roll;
mod ships;
mod troops;

#[cfg(test)]
mod tests;

pub use battle::{Battle, MAX_CARD, Role, Rules, Side};
pub use death_star::DeathStar;
pub use invasion::{DEFENCE_DICE, Invasion, Losses, MAX_UNITS};
pub use order::Build;
pub use roll::{MAX_DICE, Roll};
pub use ships::{Kind, Ships};

pub type Fraction = num_rational::Ratio<u64>;

/// The nearest float. Both parts of every fraction here are below 2^53.
pub fn decimal(fraction: Fraction) -> f64 {
    *fraction.numer() as f64 / *fraction.denom() as f64
}
