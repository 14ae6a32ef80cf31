//! What the player can see, and what the player can order.

use crate::campaign::Tag;
use crate::campaign::aliens::{Aliens, Missions, Target};
use crate::campaign::earth::Earth;
use crate::campaign::forces::Forces;
use crate::globe::Point;
use crate::scenario::rules::{Post, Rules};
use crate::units::{BaseId, NationId, SquadId, Tick, UfoType};

#[derive(Clone, Copy)]
pub struct View<'w> {
    pub rules: &'w Rules,
    pub now: Tick,
    pub earth: &'w Earth,
    pub forces: &'w Forces,
    hidden: (&'w Aliens, &'w Missions),
}

impl<'w> View<'w> {
    pub fn new(
        rules: &'w Rules,
        now: Tick,
        earth: &'w Earth,
        forces: &'w Forces,
        hidden: (&'w Aliens, &'w Missions),
    ) -> Self {
        Self { rules, now, earth, forces, hidden }
    }

    /// Where a site that has been seen is, if it is still there.
    pub fn place_of(self, target: Target) -> Option<Point> {
        target.place(self.hidden.1, &self.hidden.0.bases)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Order {
    FoundBase(Post),
    RaiseSquad(BaseId),
    BuildTower(BaseId, Post),
    BuildLaboratory,
    /// This many scientists are to be at work. Those who are missing are hired.
    Research(u32),
    /// The squad is filled up from the pool.
    Reinforce(SquadId),
    SendSquad(SquadId, Target, Point),
    /// The loot is sold, and any UFO recovered.
    TakeSpoils {
        about: Option<Tag>,
        ufo: Option<(UfoType, Fate)>,
    },
}

/// What becomes of a recovered UFO.
#[derive(Clone, Copy, Debug)]
pub enum Fate {
    Store,
    SellTo(NationId),
    SellToBestOffer,
}
