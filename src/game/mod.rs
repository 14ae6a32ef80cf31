//! The designer's own game: its scripts, mods, source constants, masks and savegames.

mod catalogue;
mod constants;
mod files;
#[cfg(feature = "internals")]
pub mod fuzzing;
mod geoscape;
mod load;
pub mod save;
mod script;
#[cfg(test)]
mod testing;
mod version;
mod warnings;

pub use load::{Game, GamePaths};
pub use version::Version;
