//! What happens in a campaign, as told to its listener. Things are named by their index in the rules.

use super::State;
use crate::globe::{Ground, Point};
use crate::scenario::config::Stage;
use crate::scenario::rules::{BattleResult, Tick};

/// Hears a campaign. It cannot affect one.
pub trait Listener {
    /// `about` is the mission concerned, if there is one.
    fn hear(&mut self, now: Tick, about: Option<Tag>, event: Event);

    /// The first day after `day` whose midnight it must hear of. Others are skipped if nothing is due.
    fn next_midnight(&self, day: u32) -> u32 {
        day + 1
    }

    /// The campaign has lived through the midnight steps that begin `day`.
    fn midnight(&mut self, _day: u32, _state: &State) {}

    /// The campaign is over. A few days of overtime may follow, in which the missions that its last
    /// cycle created begin, so that the cycle's UFOs can be counted.
    fn finish(&mut self, _now: Tick, _state: &State) {}
}

/// Keeps every event up to the finish.
#[derive(Default)]
pub struct Log {
    pub entries: Vec<(Tick, Option<Tag>, Event)>,
    is_finished: bool,
}

impl Log {
    /// Far more than anyone reads, and it keeps the largest scenarios within memory.
    pub const LIMIT: usize = 200_000;
}

impl Listener for Log {
    fn hear(&mut self, now: Tick, about: Option<Tag>, event: Event) {
        let is_news = match event {
            Event::Happiness { from, to, .. } => from != to,
            Event::Chosen { is_repeat } => is_repeat,
            _ => true,
        };
        if is_news && !self.is_finished && self.entries.len() < Self::LIMIT {
            self.entries.push((now, about, event));
        }
    }

    fn next_midnight(&self, _: u32) -> u32 {
        u32::MAX
    }

    fn finish(&mut self, _: Tick, _: &State) {
        self.is_finished = true;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tag {
    /// From 1, in order of creation.
    pub number: u32,
    pub category: u8,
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
        category: u8,
        draw: Draw,
        pick: Pick,
    },
    /// `ufos` counts those at once, this one included.
    Began {
        ufo: Option<u8>,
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
        host: Option<u8>,
        until: Tick,
        is_subversion: bool,
    },
    Succeeded {
        was_seen: bool,
    },
    Stopped,
    Interest {
        category: u8,
        from: u32,
        to: u32,
        cause: InterestCause,
    },
    /// The two may be equal, as at either end of the scale.
    Happiness {
        nation: u8,
        from: f32,
        to: f32,
        cause: HappinessCause,
    },
    Detected,
    InterceptorSent {
        base: u8,
    },
    Escaped,
    ShotDown {
        place: Point,
        ground: Ground,
    },
    SiteSeen {
        is_wanted: bool,
    },
    SquadSent {
        squad: u8,
        arrives: Tick,
    },
    SquadTooLate {
        squad: u8,
    },
    BaseAttacked {
        base: u8,
    },
    BaseLost {
        base: u8,
    },
    Battle {
        aliens: u32,
        civilians: u8,
        civilians_dead: u8,
        soldiers_dead: u8,
        result: BattleResult,
    },
    Loot {
        credits: i64,
    },
    Stored {
        ufo: u8,
    },
    Sold {
        ufo: u8,
        nation: u8,
        credits: i64,
    },
    AlienBaseBuilt {
        base: u32,
    },
    AlienBaseFound {
        base: u32,
    },
    AlienBaseDestroyed {
        base: u32,
    },
    XviStarted,
    Budget {
        income: i64,
        costs: i64,
        newcomers: u32,
        credits: i64,
    },
    Bought {
        purchase: Purchase,
        credits: i64,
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
    Base(u8),
    Squad(u8),
    Tower { base: u8 },
    Laboratory,
    Yard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub cause: EndCause,
    pub day: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndCause {
    Horizon,
    Victory,
    Unhappiness,
    Debt,
    NoBase,
    Xvi,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Survived,
    Won,
    Lost,
}

impl EndCause {
    pub const ALL: [Self; 6] =
        [Self::Horizon, Self::Victory, Self::Unhappiness, Self::Debt, Self::NoBase, Self::Xvi];

    pub fn outcome(self) -> Outcome {
        match self {
            Self::Horizon => Outcome::Survived,
            Self::Victory => Outcome::Won,
            Self::Unhappiness | Self::Debt | Self::NoBase | Self::Xvi => Outcome::Lost,
        }
    }
}

impl Outcome {
    pub const ALL: [Self; 3] = [Self::Survived, Self::Won, Self::Lost];

    pub fn name(self) -> &'static str {
        match self {
            Self::Survived => "survived",
            Self::Won => "won",
            Self::Lost => "lost",
        }
    }
}
