//! What fights have done to a mission.

use crate::campaign::forces::Installation;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Record {
    pub damage: i32,
    /// Counts its fights, in the air and on the ground.
    pub attempts: u32,
    /// Whether it is after a craft, and so only the sky knows where it is.
    pub is_diverted: bool,
    pub raid: Option<Installation>,
    pub stranded: Option<[u8; 2]>,
}
