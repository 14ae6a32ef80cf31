//! The designer's own game: its scripts, mods, source constants, masks and savegames.

mod catalogue;
pub mod changes;
mod constants;
mod edition;
pub mod export;
mod files;
#[cfg(any(test, feature = "internals"))]
pub mod fuzzing;
mod geoscape;
pub mod import;
mod load;
mod reading;
pub mod save;
mod script;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod warnings;

pub use files::{SOURCE_FOLDER, THIS_SYSTEM, user_folders};
pub use load::{Game, GamePaths};

use crate::scenario::version::{Feature, Version};
