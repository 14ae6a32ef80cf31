//! One battle: both sides roll, and their dice are compared in pairs.

use serde::Serialize;

use super::Fraction;
use super::roll::{Faces, MAX_DICE, Roll, Side};
use super::ships::Ships;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Attacker,
    #[default]
    Defender,
}

impl Role {
    pub fn name(self) -> &'static str {
        ["attacker", "defender"][self as usize]
    }
}

/// Everything that decides a battle but the number of dice. The default is plain Risk.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Rules {
    pub attack: Side,
    pub defence: Side,
    /// Who wins a pair of equal dice.
    pub ties: Role,
}

/// How a battle can end.
#[derive(Clone, Copy, Debug, Default)]
pub struct Battle {
    /// Each pair of dice costs one side a unit.
    pub pairs: usize,
    /// By the attacker's losses.
    weights: [u64; MAX_DICE + 1],
    total: u64,
    chances: [f64; MAX_DICE + 1],
}

impl Rules {
    pub fn with_ships(attack: Ships, defence: Ships) -> Self {
        Self { attack: Side::with_ships(attack), defence: Side::with_ships(defence), ties: Role::Defender }
    }

    pub fn side(&mut self, role: Role) -> &mut Side {
        match role {
            Role::Attacker => &mut self.attack,
            Role::Defender => &mut self.defence,
        }
    }

    /// A battle with 1 to [`MAX_DICE`] dice a side.
    pub fn battle(&self, attack_dice: usize, defence_dice: usize) -> Battle {
        let pairs = attack_dice.min(defence_dice);
        let attack = Roll::of(attack_dice, &self.attack);
        self.compare(attack.highest(pairs), &Roll::of(defence_dice, &self.defence), pairs)
    }

    /// A battle in which the attacker's dice fall as one of `attacks`, by their weights.
    pub(super) fn compare(&self, attacks: &[(Faces, u64)], defence: &Roll, pairs: usize) -> Battle {
        let edge = i16::from(self.attack.card) - i16::from(self.defence.card)
            + i16::from(self.ties == Role::Attacker);
        let mut weights = [0; MAX_DICE + 1];
        for (attacking, attack_weight) in attacks {
            for (defending, defence_weight) in defence.highest(pairs) {
                let is_lost = |&pair: &usize| i16::from(attacking[pair]) + edge <= i16::from(defending[pair]);
                weights[(0..pairs).filter(is_lost).count()] += attack_weight * defence_weight;
            }
        }
        let total = weights.iter().sum();
        Battle { pairs, weights, total, chances: weights.map(|weight| weight as f64 / total as f64) }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    pub attacker_losses: usize,
    pub defender_losses: usize,
    pub chance: Fraction,
}

impl Battle {
    /// The attacker's losses, from 0, each with its chance.
    pub fn chances(&self) -> impl Iterator<Item = (usize, f64)> {
        self.chances[..=self.pairs].iter().copied().enumerate()
    }

    /// The same, exactly.
    pub fn outcomes(&self) -> Vec<Outcome> {
        let outcome = |lost: usize| Outcome {
            attacker_losses: lost,
            defender_losses: self.pairs - lost,
            chance: Fraction::new(self.weights[lost], self.total),
        };
        (0..=self.pairs).map(outcome).collect()
    }

    pub fn mean_losses(&self, role: Role) -> Fraction {
        Outcome::mean_losses(&self.outcomes(), role)
    }
}

impl Outcome {
    pub fn mean_losses(outcomes: &[Self], role: Role) -> Fraction {
        let own = |it: &Self| if role == Role::Attacker { it.attacker_losses } else { it.defender_losses };
        outcomes.iter().map(|outcome| outcome.chance * own(outcome) as u64).sum()
    }
}
