//! An attack on a territory. Both sides fire at once.

use std::cmp::Ordering;

use serde::Serialize;

use super::volley::{Rounding, Volley};
use crate::odds::{Odds, Percent};

pub const MAX_ARMY: u32 = 1_000_000_000;

/// The armies that a commander counts as.
const COMMANDER: u32 = 7;

#[derive(Clone, Copy, Debug, Serialize, clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct Rules {
    /// The chance that an attacker kills
    #[arg(long, alias = "offense", value_name = "PERCENT", allow_hyphen_values = true)]
    #[arg(default_value_t = Self::default().offence)]
    pub offence: Percent,
    /// The chance that a defender kills
    #[arg(long, alias = "defense", value_name = "PERCENT", allow_hyphen_values = true)]
    #[arg(default_value_t = Self::default().defence)]
    pub defence: Percent,
    /// How much of the kills is rolled; the rest is their expectation
    #[arg(long, value_name = "PERCENT", default_value_t = Self::default().luck, allow_hyphen_values = true)]
    pub luck: Percent,
    /// How a part of a kill is rounded
    #[arg(long, value_enum, default_value_t = Self::default().rounding, ignore_case = true)]
    pub rounding: Rounding,
    /// A commander joins the attackers. He counts as 7 armies, and dies last and only whole
    #[arg(long)]
    pub attack_commander: bool,
    /// A commander joins the defenders
    #[arg(long, alias = "defense-commander")]
    pub defence_commander: bool,
}

impl Default for Rules {
    fn default() -> Self {
        let [offence, defence, luck] = [60, 70, 75].map(Percent::whole);
        let rounding = Rounding::Weighted;
        Self { offence, defence, luck, rounding, attack_commander: false, defence_commander: false }
    }
}

/// Neither army may be past [`MAX_ARMY`]. Commanders come on top of them.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Attack {
    pub attackers: u32,
    pub defenders: u32,
    #[serde(flatten)]
    pub rules: Rules,
}

/// What one side loses.
#[derive(Clone, Copy, Debug)]
pub struct Losses {
    pub mean_armies: f64,
    pub commander: Option<Odds>,
}

impl Rules {
    pub fn attack(self, attackers: u32, defenders: u32) -> Attack {
        Attack { attackers, defenders, rules: self }
    }

    pub fn without_commanders(self) -> Self {
        Self { attack_commander: false, defence_commander: false, ..self }
    }
}

impl Attack {
    /// With each commander as armies. They fire alike, and it takes as many kills to wipe them out.
    pub fn in_armies(&self) -> Self {
        let strength = |armies, has_commander| armies + COMMANDER * u32::from(has_commander);
        let Self { attackers, defenders, rules } = *self;
        let attackers = strength(attackers, rules.attack_commander);
        rules.without_commanders().attack(attackers, strength(defenders, rules.defence_commander))
    }

    pub fn attackers_volley(&self) -> Volley {
        Volley::new(self.in_armies().attackers, self.rules.offence, self.rules.luck, self.rules.rounding)
    }

    pub fn defenders_volley(&self) -> Volley {
        Volley::new(self.in_armies().defenders, self.rules.defence, self.rules.luck, self.rules.rounding)
    }

    /// The odds that the territory is taken.
    pub fn odds(&self) -> Odds {
        let Self { attackers, defenders, .. } = self.in_armies();
        let clears = || self.attackers_volley().kills_all(defenders);
        match attackers.cmp(&defenders) {
            Ordering::Less => Odds::NEVER,
            // If both sides are wiped out, the last defender lives.
            Ordering::Equal => clears().and(!self.defenders_volley().kills_all(attackers)),
            Ordering::Greater => clears(),
        }
    }

    /// The attacker's losses, then the defender's.
    pub fn losses(&self) -> [Losses; 2] {
        let (fire, answer, whole) = (self.attackers_volley(), self.defenders_volley(), self.in_armies());
        let is_wiped_out = || answer.kills_all(whole.attackers);
        let spares_an_army =
            whole.attackers == self.defenders && self.defenders > 0 && !self.rules.defence_commander;
        let spared =
            if spares_an_army { fire.kills_all(self.defenders).and(is_wiped_out()).yes.value } else { 0.0 };
        let attacker = Losses {
            mean_armies: answer.mean_kills(self.attackers),
            commander: self.rules.attack_commander.then(is_wiped_out),
        };
        let defender = Losses {
            mean_armies: (fire.mean_kills(self.defenders) - spared).max(0.0),
            commander: self.rules.defence_commander.then(|| self.odds()),
        };
        [attacker, defender]
    }
}
