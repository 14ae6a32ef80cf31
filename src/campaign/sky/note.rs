//! What happens in the sky, for whoever stages it.

use super::flyers::{Condition, CraftId, UfoId};
use crate::globe::zones::Vector;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Party {
    Craft(CraftId),
    Ufo(UfoId),
    /// By its place among the batteries.
    Battery(usize),
}

/// Why a craft turns for home.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recall {
    /// Its UFO is down, has landed or has left, or its site is no more.
    TargetGone,
    TrackLost,
    LowFuel,
    NoShots,
    /// It has been where it was sent.
    Done,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Note {
    /// Only if the sky tells each shot, as are hits. `ammo` is a place in that table.
    Fired {
        by: Party,
        at: Party,
        ammo: usize,
        degrees: f64,
        chance: f64,
        will_hit: bool,
    },
    Hit {
        target: Party,
        ammo: usize,
        damage: i32,
        hull: i32,
    },
    /// A craft's radar or the UFO's own fire has given it away.
    Found(UfoId),
    TrackLost(UfoId),
    /// A UFO leaves its course to go after a craft.
    Engaged {
        ufo: UfoId,
        craft: CraftId,
    },
    Resumed(UfoId),
    UfoDown {
        ufo: UfoId,
        place: Vector,
        by: Party,
    },
    CraftDown {
        craft: CraftId,
        place: Vector,
        by: Party,
        condition: Condition,
    },
    /// A craft has reached the place that it was sent to.
    Arrived(CraftId),
    TurnedHome {
        craft: CraftId,
        why: Recall,
    },
    Landed {
        craft: CraftId,
        condition: Condition,
    },
    HideoutFound(u32),
}

impl std::fmt::Display for Recall {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::TargetGone => "its target is gone",
            Self::TrackLost => "no radar has the UFO",
            Self::LowFuel => "its fuel will take it no further",
            Self::NoShots => "it has no shots left",
            Self::Done => "its errand is done",
        })
    }
}
