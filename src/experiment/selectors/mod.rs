//! The selector lab on a scenario: its event tables, ladders that would suit it, and its campaigns.

mod campaigns;
mod ladder;
mod suggest;
mod tables;

pub use campaigns::{Played, PlayedSelector, Total, play};
pub use suggest::{Suggestion, suggest};
pub use tables::{event_tables, own_selector, own_skew, unlocked_by};

#[cfg(test)]
mod tests;
