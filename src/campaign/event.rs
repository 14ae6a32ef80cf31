//! What happens in a campaign, as told to its listener.

use super::sky::Recall;
use crate::globe::{Ground, Point};
use crate::scenario::config::BuildingKind;
use crate::scenario::config::Stage;
use crate::scenario::rules::DesignId;
use crate::scenario::rules::{BattleResult, Goods, StaffKind};
use crate::units::{AlienBaseId, BaseId, CategoryId, Credits, NationId, SquadId, Tick, TopicId, UfoType};

/// Names the mission that an event is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tag {
    /// From 1, in order of creation.
    pub number: u32,
    pub category: CategoryId,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Cycle {
        number: u32,
        interest: u32,
    },
    /// `draw` is `None` for the missions that come with the start of XVI.
    Created {
        draw: Option<Draw>,
        pick: Option<Pick>,
    },
    /// The selector picked nothing for a slot.
    Null {
        category: CategoryId,
        draw: Draw,
        pick: Pick,
    },
    /// `ufos` counts those at once, this one included.
    Began {
        ufo: Option<UfoType>,
        aliens: u32,
        ufos: u32,
        cycle: u32,
    },
    /// The mission has its event, or with no event tables its UFO type. A repeat is the same as its category's last.
    Chosen {
        is_repeat: bool,
    },
    Cancelled(Cancellation),
    /// A stage with no site begins.
    Moved {
        stage: Stage,
        until: Tick,
    },
    /// Work at a site begins.
    Landed {
        place: Point,
        host: Option<NationId>,
        until: Tick,
        is_subversion: bool,
    },
    Succeeded {
        was_seen: bool,
    },
    Stopped,
    Interest {
        category: CategoryId,
        from: u32,
        to: u32,
        cause: InterestCause,
    },
    /// The two may be equal, as at either end of the scale.
    Happiness {
        nation: NationId,
        from: f32,
        to: f32,
        cause: HappinessCause,
    },
    Detected,
    InterceptorSent {
        base: BaseId,
    },
    Escaped,
    Air(AirEvent),
    ShotDown {
        place: Point,
        ground: Ground,
    },
    SiteSeen {
        is_wanted: bool,
    },
    SquadSent {
        squad: SquadId,
        arrives: Tick,
    },
    SquadTooLate {
        squad: SquadId,
    },
    BaseAttacked {
        base: BaseId,
    },
    BaseLost {
        base: BaseId,
    },
    Battle {
        aliens: u32,
        civilians: u8,
        civilians_dead: u8,
        soldiers_dead: u8,
        result: BattleResult,
    },
    Loot {
        credits: Credits,
    },
    /// `condition` is 1 for a UFO that landed.
    Stored {
        ufo: UfoType,
        condition: f32,
    },
    Sold {
        ufo: UfoType,
        nation: NationId,
        credits: Credits,
    },
    AlienBaseBuilt {
        base: AlienBaseId,
    },
    AlienBaseFound {
        base: AlienBaseId,
    },
    AlienBaseDestroyed {
        base: AlienBaseId,
    },
    XviStarted,
    Budget {
        income: Credits,
        costs: Credits,
        newcomers: u32,
        credits: Credits,
    },
    Bought {
        purchase: Purchase,
        credits: Credits,
    },
    /// The plan waits at these goods.
    HeldUp {
        goods: Goods,
        shortfall: Shortfall,
    },
    Hired {
        kind: StaffKind,
        count: u32,
    },
    /// With no topic, the scientists stand idle.
    Studying {
        topic: Option<TopicId>,
        scientists: u32,
    },
    Researched {
        topic: TopicId,
    },
    TakenApart {
        ufo: UfoType,
        condition: f32,
    },
    /// `craft` is its place in that table.
    BuildingCraft {
        craft: u8,
    },
    PartsSold {
        credits: Credits,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AirEvent {
    /// A craft takes off after a UFO.
    Sortie {
        design: DesignId,
        base: BaseId,
    },
    /// A craft takes off to look for an alien base.
    Search {
        design: DesignId,
        place: Point,
    },
    /// The UFO goes after a craft.
    Engaged(DesignId),
    TurnedHome(DesignId, Recall),
    CameHome {
        design: DesignId,
        hull: i32,
    },
    CraftLost {
        design: DesignId,
        place: Point,
        ground: Ground,
        pilot_lives: bool,
        soldiers: u8,
    },
    DownedFromTheGround,
    /// These soldiers and pilots wait at a wreck.
    Stranded([u8; 2]),
    Rescued([u8; 2]),
    RaidBegun(BuildingKind),
    Destroyed {
        kind: BuildingKind,
        ufos: u32,
    },
}

/// The chance that a slot had of drawing its category is `interest / total`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draw {
    pub interest: u32,
    pub total: u64,
}

/// What the selector made of the category's interest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pick {
    pub interest: u32,
    pub value: f64,
    /// The entry of the event table, after any fall past locked ones.
    pub event: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cancellation {
    NoType,
    UfoLimit,
    NoAlienBase,
    NoSite,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InterestCause {
    Creation,
    Success,
    Failure,
    AlienBases,
    AlienBaseDestroyed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HappinessCause {
    Drain { sites: u32 },
    Subversion,
    Battle,
    Sale,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purchase {
    Base(BaseId),
    Squad(SquadId),
    Tower {
        base: BaseId,
    },
    Goods {
        goods: Goods,
        base: Option<BaseId>,
    },
    /// Soldiers' gear and supplies.
    Gear,
    /// A craft or its fit, or both.
    Craft(DesignId),
    Clips,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    Credits {
        cost: Credits,
    },
    /// Its upkeep would take the bill too close to the funding.
    Funding,
}
