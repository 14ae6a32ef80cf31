//! What is known of a key beside its type and range. Each fact stands on the key's field:
//!
//! ```text
//! #[schemars(range(min = 0, max = 1), extend("facts" = [Campaign("minhappiness"), ReadIf(LossesCount)]))]
//! ```
//!
//! A table's facts hold for all keys in it. Where tables share a struct, `"facts.NAME"` gives those of one key.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::version::{Feature, MAX_DIFFICULTY, Version};

/// All that a field's list of facts may name.
pub mod prelude {
    pub use super::Condition::*;
    pub use super::Fact::*;
    pub use crate::scenario::version::Feature::*;
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact<'a> {
    /// What its number counts, such as "days".
    Unit(&'a str),
    /// The rules read it only under this condition.
    ReadIf(Condition),
    /// Each level's `campaign` block holds it at this path.
    Campaign(&'a str),
    /// Some other block holds it at this path, for all levels. Its subject's reader says which.
    Script(&'a str),
    /// Each level's `campaign` block holds it, in a form that has a reader of its own.
    ModPerLevel,
    /// The scripts hold it for all levels, in a form that has a reader of its own.
    ModForAll,
    /// The program's hours less a campaign's `difficulty`.
    Pace,
    /// The program holds it under this name, where no script does.
    Constant(&'a str),
    /// The script, or else the constant, is only in versions with this feature.
    With(Feature),
    /// The value where a script leaves it out, if not 0.
    Absent(f64),
    /// The scripts hold only whole numbers, though a scenario may hold others.
    Whole,
    /// The game works it out from this, so only a user's own change to it is news.
    Derived(&'a str),
    /// The game cannot express it, whatever holds for its table.
    Code,
    /// It describes the player or the simulation, and not the game.
    Player,
}

/// What must be so for the rules to read a key. `inert.rs` decides each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    EventTables,
    UnlockedTypes,
    NoFormula,
    NoEventList,
    NoSlotPoints,
    ParabolaSlots,
    PowerSlots,
    NoEmptyPoints,
    CurvesEnd,
    EarlyRush,
    AliensByFormula,
    AliensByTeams,
    WeightedTargets,
    LossesCount,
    UfosAreSold,
    LogisticBattles,
    KillRateBattles,
    DiceBattles,
    KnownUfo,
    StatedKills,
    FromDayZero,
}

/// What it takes to give the game another value of a key. The easiest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reach {
    /// A script holds it.
    Mod,
    /// A compiled constant holds it.
    Rebuild,
    /// The game cannot express it.
    Code,
    /// It describes the player or the simulation.
    Player,
}

impl fmt::Display for Reach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["mod", "rebuild", "code", "player"][*self as usize])
    }
}

/// A key's own facts, and then those of the tables around it.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Facts<'a>(#[serde(borrow)] Vec<Fact<'a>>);

impl<'a> Facts<'a> {
    fn find<T>(&self, pick: impl FnMut(Fact<'a>) -> Option<T>) -> Option<T> {
        self.0.iter().copied().find_map(pick)
    }

    pub fn unit(&self) -> Option<&'a str> {
        self.find(|fact| if let Fact::Unit(unit) = fact { Some(unit) } else { None })
    }

    pub fn constant(&self) -> Option<&'a str> {
        self.find(|fact| if let Fact::Constant(name) = fact { Some(name) } else { None })
    }

    pub fn feature(&self) -> Option<Feature> {
        self.find(|fact| if let Fact::With(feature) = fact { Some(feature) } else { None })
    }

    pub fn absent(&self) -> f64 {
        self.find(|fact| if let Fact::Absent(value) = fact { Some(value) } else { None }).unwrap_or(0.0)
    }

    pub fn conditions(&self) -> impl Iterator<Item = Condition> {
        self.0
            .iter()
            .filter_map(|fact| if let Fact::ReadIf(condition) = fact { Some(*condition) } else { None })
    }

    pub fn is_whole_in_scripts(&self) -> bool {
        self.0.contains(&Fact::Whole)
    }

    /// The fact that says where a game keeps the key, given which features it has.
    pub fn home(&self, has: impl Fn(Feature) -> bool) -> Fact<'a> {
        let first = self.find(|fact| match fact {
            Fact::Unit(_) | Fact::ReadIf(_) | Fact::With(_) | Fact::Absent(_) | Fact::Whole => None,
            home => Some(home),
        });
        match first {
            Some(home) if self.feature().is_none_or(has) => home,
            None | Some(Fact::Constant(_)) => Fact::Code,
            Some(_) => self.constant().map_or(Fact::Code, Fact::Constant),
        }
    }

    fn home_in(&self, version: Version) -> Fact<'a> {
        self.home(|feature| version.has(feature))
    }

    pub fn reach(&self, version: Version) -> Reach {
        match self.home_in(version) {
            Fact::Campaign(_) | Fact::Script(_) | Fact::ModPerLevel | Fact::ModForAll | Fact::Pace => {
                Reach::Mod
            }
            Fact::Constant(_) => Reach::Rebuild,
            Fact::Player => Reach::Player,
            _ => Reach::Code,
        }
    }

    /// Whether the game can give each level a value of its own.
    pub fn is_per_level(&self, version: Version) -> bool {
        matches!(self.home_in(version), Fact::Campaign(_) | Fact::ModPerLevel | Fact::Pace)
    }

    /// The least and most that a script can give it, whatever a scenario allows.
    pub fn range_in_scripts(&self, version: Version) -> [f64; 2] {
        match self.home_in(version) {
            Fact::Pace => {
                [-MAX_DIFFICULTY, MAX_DIFFICULTY].map(|step| version.release().hours_per_point + step)
            }
            _ => [i32::MIN.into(), i32::MAX.into()],
        }
    }

    /// Its reach in a few words, such as `mod, for each level`.
    pub fn reach_described(&self, version: Version) -> String {
        let (reach, [least, most]) = (self.reach(version), self.range_in_scripts(version));
        match self.home_in(version) {
            Fact::Pace => format!("{reach}, for each level, from {least} to {most}"),
            Fact::Constant(name) => format!("{reach}: {name}"),
            _ if self.is_per_level(version) => format!("{reach}, for each level"),
            _ => reach.to_string(),
        }
    }
}
