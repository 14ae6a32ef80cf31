//! What fights have done to a mission.

use crate::campaign::forces::Installation;

#[derive(Clone, Copy, Debug, Default)]
pub struct Record {
    /// A UFO is never repaired.
    pub damage: i32,
    /// Counts its fights, in the air and on the ground, each of which has dice of its own.
    pub attempts: u32,
    /// Whether it is after a craft, and so only the sky knows where it is.
    pub(super) is_diverted: bool,
    /// The installation that it will destroy when its timer ends.
    pub raid: Option<Installation>,
    /// The soldiers and pilots at the wreck that it has turned to.
    pub stranded: Option<[u8; 2]>,
}
