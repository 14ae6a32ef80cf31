//! Many campaigns on all cores.

#[allow(dead_code)]
mod cases;
mod check;
mod compare;
mod diagnosis;
mod difference;
mod precision;
mod probe;
mod run;
mod runner;
pub mod selectors;
mod sensitivity;
mod standing;
mod sweep;
pub mod themes;
mod timeline;
mod trace;
mod tune;
mod vary;

#[allow(unused_imports)]
pub use cases::{Case, Cases};
pub use check::{Assessment, Examination, Finding, Reading, Ruling};
pub use compare::{Comparison, Variant};
pub use diagnosis::diagnose;
pub use difference::{Difference, Fate};
pub use precision::{MOST_ADDED_RUNS, Precision};
pub use run::{MIN_CHARTED_RUNS, Results, RowSink};
pub use runner::{MAX_THREADS, Runner};
pub use sensitivity::{Effect, Sensitivity};
pub use standing::{Rank, Standing};
pub use sweep::{PointResult, Points, Sweep};
pub use timeline::{RARELY_SEEN, Timeline, TimelineEntry};
pub use trace::{Trace, TraceFilter};
pub use tune::{Knob, Tuned, Tuning, to_figures};
pub use vary::Vary;
