//! Many campaigns on all cores.

mod compare;
mod diagnosis;
mod difference;
mod precision;
mod run;
mod runner;
pub mod selectors;
mod standing;
pub mod themes;
mod timeline;
mod trace;

pub use compare::{Comparison, Variant};
pub use diagnosis::diagnose;
pub use difference::{Difference, Fate};
pub use precision::Precision;
pub use run::{MIN_CHARTED_RUNS, Results, RowSink};
pub use runner::{MAX_THREADS, Runner};
pub use standing::{Rank, Standing};
pub use timeline::{RARELY_SEEN, Timeline, TimelineEntry};
pub use trace::{Trace, TraceFilter};
