//! Craft, UFOs in flight and shots, in seconds. A campaign and `fight` stage the same [`Sky`].

mod airspace;
mod combat;
mod course;
mod flyers;
mod interceptors;
mod lead;
mod note;
mod staged;
mod step;
mod stride;
#[cfg(test)]
mod tests;

pub use self::airspace::Sky;
pub use self::flyers::Pilot;
pub use self::interceptors::{Attack, Interceptors};
pub use self::note::{Note, Party};
pub use self::staged::{Duel, Intruder, Overflight};
