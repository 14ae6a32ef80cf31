//! An attack on a territory. Both sides fire at once.

use std::cmp::Ordering;

use serde::Serialize;

use super::volley::{Rounding, Volley};
use crate::odds::{Odds, Percent};

pub const MAX_ARMY: u32 = 1_000_000_000;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Rules {
    /// The chance that an attacker kills.
    pub offence: Percent,
    /// The chance that a defender kills.
    pub defence: Percent,
    /// How much of the kills is rolled. The rest is their expectation.
    pub luck: Percent,
    pub rounding: Rounding,
}

impl Default for Rules {
    fn default() -> Self {
        let [offence, defence, luck] = [60, 70, 75].map(Percent::whole);
        Self { offence, defence, luck, rounding: Rounding::Weighted }
    }
}

/// Neither army may be past [`MAX_ARMY`].
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Attack {
    pub attackers: u32,
    pub defenders: u32,
    #[serde(flatten)]
    pub rules: Rules,
}

impl Rules {
    pub fn attack(self, attackers: u32, defenders: u32) -> Attack {
        Attack { attackers, defenders, rules: self }
    }
}

impl Attack {
    pub fn attackers_volley(&self) -> Volley {
        Volley::new(self.attackers, self.rules.offence, self.rules.luck, self.rules.rounding)
    }

    pub fn defenders_volley(&self) -> Volley {
        Volley::new(self.defenders, self.rules.defence, self.rules.luck, self.rules.rounding)
    }

    /// The odds that the territory is taken.
    pub fn odds(&self) -> Odds {
        let clears = || self.attackers_volley().kills_all(self.defenders);
        match self.attackers.cmp(&self.defenders) {
            Ordering::Less => Odds::NEVER,
            // If both sides are wiped out, one defender lives.
            Ordering::Equal => clears().and(!self.defenders_volley().kills_all(self.attackers)),
            Ordering::Greater => clears(),
        }
    }

    /// The attacker's mean losses, then the defender's.
    pub fn mean_losses(&self) -> [f64; 2] {
        let (fire, answer) = (self.attackers_volley(), self.defenders_volley());
        let spared = if self.attackers == self.defenders && self.defenders > 0 {
            fire.kills_all(self.defenders).and(answer.kills_all(self.attackers)).yes.value
        } else {
            0.0
        };
        [answer.mean_kills(self.attackers), (fire.mean_kills(self.defenders) - spared).max(0.0)]
    }
}
