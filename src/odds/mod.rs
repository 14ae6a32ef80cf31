//! Exact battle odds: WarLight's kill rates, Risk's dice, and a squad's fight under either.

pub mod risk;
mod skirmish;

pub use skirmish::Skirmish;
