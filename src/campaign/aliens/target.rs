//! A place on the ground to which a squad can be sent.

use super::bases::AlienBases;
use super::mission::{Mission, Missions};
use crate::campaign::Tag;
use crate::globe::Point;
use crate::units::{AlienBaseId, MissionId};

#[derive(Clone, Copy, Debug)]
pub enum Target {
    Site { mission: MissionId, tag: Tag, sites_left: u32 },
    AlienBase(AlienBaseId),
}

impl Target {
    /// The site that the mission is at now.
    pub fn site_of(mission: &Mission) -> Self {
        Self::Site { mission: mission.id, tag: mission.tag(), sites_left: mission.sites_left }
    }

    pub fn about(self) -> Option<Tag> {
        match self {
            Self::Site { tag, .. } => Some(tag),
            Self::AlienBase(_) => None,
        }
    }

    /// Where it is, if it is still there.
    pub fn place(self, missions: &Missions, bases: &AlienBases) -> Option<Point> {
        match self {
            Self::Site { mission, sites_left, .. } => {
                missions.get(mission).filter(|mission| mission.sites_left == sites_left).map(Mission::site)
            }
            Self::AlienBase(id) => bases.place_of(id),
        }
    }
}
