//! Losing and winning.

use super::world::World;
use crate::scenario::rules::Rules;
use crate::units::Credits;

/// Why the game is over, if it is. There is no period of grace.
pub(super) fn cause(World { aliens, earth, forces, .. }: &World, rules: &Rules) -> Option<EndCause> {
    let (loss, credits) = (&rules.config.loss, earth.treasury.credits());
    if earth.research.has_won() {
        Some(EndCause::Victory)
    } else if earth.nations.count_below(rules.min_happiness) >= rules.nations_to_lose {
        Some(EndCause::Unhappiness)
    } else if credits < Credits(-loss.max_debt) {
        Some(EndCause::Debt)
    } else if credits < Credits(loss.empty_base_cost - loss.max_debt) && !forces.bases.has_any() {
        Some(EndCause::NoBase)
    } else if aliens.infection.mean_level() > loss.xvi_level {
        Some(EndCause::Xvi)
    } else {
        None
    }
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
