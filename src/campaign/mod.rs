//! One campaign. The rules emit [`Event`]s to a [`Listener`], and know nothing of reports.
//!
//! Each subject owns its state. A rule gets its own subject and a [`Context`], and what touches several
//! subjects is a function of `encounters`. The player only decides. The clock calls them in the game's order.

mod agenda;
mod context;
mod dice;
mod event;
pub mod fight_dice;
mod flight;
mod listener;
mod wheel;

mod aliens;
mod earth;
mod forces;
pub mod ground;
mod player;
pub mod sky;

mod clock;
mod encounters;
mod ending;
mod world;

#[cfg(test)]
mod tests;

pub use self::clock::{AtEnding, Campaign, play};
use self::context::Context;
pub use self::ending::{EndCause, Ending, Outcome};
pub use self::event::*;
pub use self::listener::{Listener, Log};
pub use self::world::World;
