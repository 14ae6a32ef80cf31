//! A balance simulator for the campaign of UFO: Alien Invasion.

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
