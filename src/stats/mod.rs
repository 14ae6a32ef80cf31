//! From events to monthly series, and from many campaigns' series to their distribution.
//!
//! Everything here is held in whole numbers, so that it merges exactly, in any order.

#[allow(dead_code)]
mod distribution;
#[allow(dead_code)]
mod interval;
mod moments;
mod periods;
mod recorder;
mod summary;

pub use distribution::Distribution;
pub use interval::Estimate;
pub use moments::Moments;
pub use periods::{Bin, Periods};
pub use recorder::{NO_FIGURE, Record, Sampler};
pub use summary::{Endings, Summary, Tally};
