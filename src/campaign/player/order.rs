//! What the player can see, and what the player can order.

use crate::campaign::Tag;
use crate::campaign::aliens::{Aliens, Mission, Missions, Target};
use crate::campaign::earth::{Earth, Job, Team};
use crate::campaign::forces::Forces;
use crate::campaign::sky::CraftId;
use crate::globe::Point;
use crate::scenario::config::MissionKind;
use crate::scenario::rules::{DesignId, Goods, Post, Rules, StaffKind};
use crate::units::{BaseId, Credits, FindId, MissionId, NationId, SquadId, Tick, UfoType};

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

    /// The monthly bill, once all that has been ordered is finished.
    pub fn bill_to_come(self) -> Credits {
        let upkeep = self.forces.buildings.total().upkeep + self.forces.bases.upkeep_of_towers();
        let upkeep = upkeep + self.forces.fleet.upkeep_change(self.rules);
        self.earth.staff.costs(self.rules) + upkeep + Credits(self.rules.config.budget.overhead)
    }

    /// The type of a UFO that is tracked.
    pub fn type_of(self, mission: MissionId) -> Option<UfoType> {
        self.hidden.1[mission].ufo()
    }

    /// Where a site that has been seen is, if it is still there.
    pub fn place_of(self, target: Target) -> Option<Point> {
        target.place(self.hidden.1, &self.hidden.0.bases)
    }
}

#[derive(Clone, Debug)]
pub enum Order {
    FoundBase(Post),
    RaiseSquad(BaseId),
    BuildTower(BaseId, Post),
    /// In that base, or outside all.
    Build(Goods, Option<BaseId>),
    BuyGear(Credits),
    Hire(StaffKind, u32),
    /// That many soldiers who have no post are to guard the base.
    Guard(BaseId, u32),
    Research(Vec<Team>),
    Begin(Job),
    SellParts(Vec<(FindId, u32)>),
    /// The squad is filled up from the pool.
    Reinforce(SquadId),
    SendSquad(SquadId, Target, Point),
    /// The berth is to have this craft and fit. What is lacking is bought.
    Fit(CraftId, DesignId),
    Crew(CraftId),
    Refuel(CraftId),
    /// That many clips of an ammunition.
    BuyClips(usize, u32),
    /// The loot is sold, and any UFO recovered.
    TakeSpoils(Spoils, Option<Fate>),
}

/// What becomes of a recovered UFO.
#[derive(Clone, Copy, Debug)]
pub enum Fate {
    Store,
    SellTo(NationId),
    SellToBestOffer,
}

/// What a won battle leaves on the field.
#[derive(Clone, Copy, Debug)]
pub struct Spoils {
    pub about: Option<Tag>,
    /// `None` in an alien base.
    pub kind: Option<MissionKind>,
    pub birth_interest: u32,
    pub aliens: u32,
    pub ufo: Option<UfoType>,
    pub is_wreck: bool,
}

impl Spoils {
    pub fn of(mission: &Mission, aliens: u32) -> Self {
        Self {
            about: Some(mission.tag()),
            kind: Some(mission.kind()),
            birth_interest: mission.birth_interest(),
            ufo: mission.ufo(),
            is_wreck: mission.is_crashed(),
            aliens,
        }
    }

    pub fn of_alien_base(interest: u32, aliens: u32) -> Self {
        Self { about: None, kind: None, birth_interest: interest, aliens, ufo: None, is_wreck: false }
    }
}
