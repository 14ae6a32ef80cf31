//! The subjects of a campaign. Each keeps its own state, and a listener may read them.

use super::aliens::{Aliens, Missions};
use super::earth::Earth;
use super::forces::Forces;
use super::player::Player;
use super::sky::Interceptors;
use crate::scenario::rules::Rules;

pub struct World {
    pub aliens: Aliens,
    pub missions: Missions,
    pub earth: Earth,
    pub forces: Forces,
    pub(super) interceptors: Interceptors,
    pub(super) player: Player,
}

impl World {
    /// As the rules' `Start` has it, but for the missions and what the player has found.
    pub(super) fn new(aliens: Aliens, rules: &Rules) -> Self {
        Self {
            aliens,
            missions: Missions::new(),
            earth: Earth::new(rules),
            forces: Forces::new(rules),
            interceptors: Interceptors::default(),
            player: Player::default(),
        }
    }
}
