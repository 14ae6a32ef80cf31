//! What touches several subjects. Each function names those that it borrows, and has no state of its own.

pub mod air;
pub mod battles;
pub mod flights;
pub mod hangars;
pub mod missions;
pub mod money;
pub mod orders;
pub mod purchases;
pub mod radar;
pub mod raids;
pub mod search;
mod sorties;
pub mod squads;
pub mod theatre;
pub mod work;
