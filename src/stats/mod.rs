//! From events to monthly series, and from many campaigns' series to their distribution.
//!
//! Everything here is held in whole numbers, so that it merges exactly, in any order.

mod danger;
mod distribution;
mod endings;
mod interval;
mod means;
mod moments;
mod periods;
mod rates;
mod readings;
mod record;
mod recorder;
mod rhythm;
mod sheet;
mod summary;
mod wanted;

pub use distribution::Distribution;
pub use endings::Endings;
pub use interval::Estimate;
pub use means::{Means, When};
pub use moments::Moments;
pub use periods::{Bin, Periods};
pub use record::Record;
pub use recorder::Sampler;
pub use summary::{Summary, Tally};
pub use wanted::Wanted;

pub use crate::scenario::metric::NO_FIGURE;
