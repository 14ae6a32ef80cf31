//! The ships that help a side's dice.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::error::{Error, Result};
use crate::input::parse_count;

/// The most ships of one kind that a side may have.
const MAX_SHIPS: u8 = 3;
const COUNTS: usize = MAX_SHIPS as usize + 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// Rolls one die that shows 1 again, until it does not.
    Fighter,
    /// Adds 1 to a die: the first bomber to the highest, the second to the next.
    Bomber,
    /// Makes one die eight-sided.
    Capital,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Fighter, Self::Bomber, Self::Capital];

    pub fn name(self) -> &'static str {
        ["fighter", "bomber", "capital"][self as usize]
    }
}

/// One side's ships, in the order of [`Kind::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Ships([u8; 3]);

impl Ships {
    pub const MIXES: usize = COUNTS.pow(3);

    /// Ships past the limit have no die to work on, and are left out.
    pub fn new(counts: [u8; 3]) -> Self {
        Self(counts.map(|count| count.min(MAX_SHIPS)))
    }

    /// Every mix, starting with none.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::MIXES).map(|index| {
            Self([index / COUNTS.pow(2), index / COUNTS, index].map(|count| (count % COUNTS) as u8))
        })
    }

    /// The place of this mix in [`Ships::all`].
    pub fn index(self) -> usize {
        self.0.iter().fold(0, |index, &count| index * COUNTS + usize::from(count))
    }

    #[cfg(test)]
    pub fn counts(self) -> [u8; 3] {
        self.0
    }

    pub fn count(self, kind: Kind) -> u8 {
        self.0[kind as usize]
    }

    /// These ships and one more, if the limit allows it.
    pub fn and(mut self, kind: Kind) -> Self {
        self.0[kind as usize] += 1;
        Self::new(self.0)
    }
}

impl FromStr for Ships {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let [fighters, bombers, capitals] = text.split(',').collect::<Vec<_>>()[..] else {
            return Err(Error::input("ships are three numbers: fighters, bombers and capital ships")
                .help("write 1,2,0 for one fighter and two bombers"));
        };
        let count = |text, kind| parse_count(text, kind, 0..=MAX_SHIPS.into()).map(|count| count as u8);
        Ok(Self([
            count(fighters, "fighters")?,
            count(bombers, "bombers")?,
            count(capitals, "capital ships")?,
        ]))
    }
}

impl fmt::Display for Ships {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [fighters, bombers, capitals] = self.0;
        write!(f, "{fighters},{bombers},{capitals}")
    }
}
