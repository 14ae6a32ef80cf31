//! Exact battle odds: WarLight's kill rates, Risk's dice, and a squad's fight under either.
// The benchmark reaches these items, but they are no part of the API.
#![cfg_attr(feature = "internals", allow(missing_docs))]

mod chance;
mod percent;
pub mod risk;
mod skirmish;
#[cfg(test)]
mod testing;
pub mod warlight;

pub use chance::{Chance, Odds, Verdict};
pub use percent::Percent;
pub use skirmish::Skirmish;
