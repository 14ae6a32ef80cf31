//! Many campaigns on all cores.

mod run;
mod runner;
pub mod selectors;
pub mod themes;

pub use run::{Results, RowSink};
pub use runner::{MAX_THREADS, Runner};
