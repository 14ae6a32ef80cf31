//! A balance simulator for the campaign of UFO: Alien Invasion.
//!
//! Load a [`Scenario`], and play it with a [`Runner`]. A [`Comparison`] plays variants on the same luck, so
//! few campaigns tell a change from noise:
//!
//! ```
//! use ufosim::{Runner, Scenario};
//!
//! let released = Scenario::load("ufoai-2.5")?.with("months", 3)?.with("runs", 30)?;
//! let busier = released.with("spawn.empty_chance", 0.5)?;
//! let ufos = Runner::new()?.compare(&released, &[busier])?.total(0, "ufos")?;
//! assert!(ufos.is_clear() && ufos.value > ufos.base);
//! # Ok::<(), ufosim::Error>(())
//! ```
//!
//! A scenario can be written out whole, and read again:
//!
//! ```
//! use ufosim::Scenario;
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("mine.toml");
//! std::fs::write(&path, Scenario::load("standard")?.with("name", "mine")?.to_toml())?;
//! assert_eq!(Scenario::load(&path)?.name(), "mine");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod input;
mod units;

mod selector;

mod odds;

mod globe;
mod scenario;

mod game;

mod campaign;
mod experiment;
mod stats;

mod render;

mod commands;

mod web;

#[doc(hidden)]
pub mod cli;

/// Private items that the benchmarks and fuzz targets need. Not part of the API.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub mod odds {
        pub use crate::odds::*;
    }
    pub use crate::game::fuzzing;
}

pub use error::{Error, ErrorKind, Result, Warning};
pub use experiment::{Comparison, Difference, Results, Runner};
pub use scenario::Scenario;
pub use stats::Estimate;
