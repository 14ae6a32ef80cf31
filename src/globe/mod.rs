//! Places on the Earth: points, great circles, and where missions fall.

mod circles;
mod leg;
mod point;
mod sites;
mod trig;
mod weighted;
pub mod zones;

pub use circles::Circles;
pub use leg::{Leg, Speed, WINDOW_TICKS, first_ticks};
pub use point::{LatLon, Point, Radius};
pub use sites::{CELL_DEGREES, Ground, SiteKind, SiteRow, Sites};
pub use trig::{ceiling, rough_acos, whole_part};
pub use weighted::{Chance, Weighted, below};
