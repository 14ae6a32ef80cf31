//! Risk and Star Wars Risk. Chances are whole-number weights until they are shown.

mod battle;
mod invasion;
mod roll;

pub use battle::Rules;
pub use invasion::Invasion;
pub use roll::Ships;
