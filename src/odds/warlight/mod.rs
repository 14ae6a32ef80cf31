//! WarLight (now Warzone): one exchange of fire, with kill rates blended by luck.

mod attack;
mod binomial;
mod exact;
mod search;
mod volley;
mod walk;

#[cfg(test)]
mod tests;

pub use attack::{Attack, Losses, MAX_ARMY, Rules};
pub use search::Army;
pub use volley::{Rounding, Term, Volley};
