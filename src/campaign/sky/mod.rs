//! Craft, UFOs in flight and shots, in seconds. A campaign and `fight` stage the same [`Sky`].

mod airspace;
mod angles;
mod chase;
mod combat;
mod course;
mod flyers;
mod interceptors;
mod lead;
mod motion;
mod note;
mod odds;
mod pursuit;
mod staged;
mod step;
mod stride;
#[cfg(test)]
mod tests;

pub use self::airspace::Sky;
pub use self::course::Course;
pub use self::flyers::{
    Battery, Condition, Craft, CraftId, Errand, Hideout, Order, Pilot, Radar, Ufo, UfoId,
};
pub use self::interceptors::{Attack, Interceptors};
pub use self::lead::meeting;
pub use self::note::{Note, Party, Recall};
pub use self::odds::odds;
pub use self::staged::{Duel, Intruder, Overflight};
