//! Many campaigns on all cores.

mod diagnosis;
mod run;
mod runner;
pub mod selectors;
mod standing;
pub mod themes;

pub use diagnosis::diagnose;
pub use run::{MIN_CHARTED_RUNS, Results, RowSink};
pub use runner::{MAX_THREADS, Runner};
pub use standing::{Rank, Standing};
