//! One battle: both sides roll, and their dice are compared in pairs.

use serde::Serialize;

use super::Fraction;
use super::roll::{MAX_DICE, Roll};
use super::ships::Ships;

/// The most that cards may add to a die. With more, the dice would no longer matter.
pub const MAX_CARD: u8 = 9;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Attacker,
    #[default]
    Defender,
}

/// What a side brings besides its units.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Side {
    pub ships: Ships,
    /// What its cards add to every die.
    pub card: u8,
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
}

impl Rules {
    pub fn with_ships(attack: Ships, defence: Ships) -> Self {
        let side = |ships| Side { ships, card: 0 };
        Self { attack: side(attack), defence: side(defence), ties: Role::Defender }
    }

    pub fn side(&mut self, role: Role) -> &mut Side {
        match role {
            Role::Attacker => &mut self.attack,
            Role::Defender => &mut self.defence,
        }
    }

    /// A battle with 1 to [`MAX_DICE`] dice a side.
    pub fn battle(&self, attack_dice: usize, defence_dice: usize) -> Battle {
        let attack = Roll::of(attack_dice, self.attack.ships);
        let defence = Roll::of(defence_dice, self.defence.ships);
        let pairs = attack_dice.min(defence_dice);
        let edge = i16::from(self.attack.card) - i16::from(self.defence.card)
            + i16::from(self.ties == Role::Attacker);
        let mut weights = [0; MAX_DICE + 1];
        for (attacking, attack_weight) in attack.highest(pairs) {
            for (defending, defence_weight) in defence.highest(pairs) {
                let is_lost = |&pair: &usize| i16::from(attacking[pair]) + edge <= i16::from(defending[pair]);
                weights[(0..pairs).filter(is_lost).count()] += attack_weight * defence_weight;
            }
        }
        Battle { pairs, weights, total: attack.total * defence.total }
    }
}

impl Battle {
    /// The attacker's losses, from 0, each with its chance.
    pub fn chances(&self) -> impl Iterator<Item = (usize, f64)> {
        (0..=self.pairs).map(|losses| (losses, self.weights[losses] as f64 / self.total as f64))
    }

    /// The same, exactly.
    pub fn fractions(self) -> impl Iterator<Item = (usize, Fraction)> {
        (0..=self.pairs).map(move |losses| (losses, Fraction::new(self.weights[losses], self.total)))
    }

    pub fn mean_losses(&self, role: Role) -> Fraction {
        let own = |losses| if role == Role::Attacker { losses } else { self.pairs - losses };
        let sum = (0..=self.pairs).map(|losses| own(losses) as u64 * self.weights[losses]).sum();
        Fraction::new(sum, self.total)
    }

    /// Whether each side has a chance of winning every pair.
    pub fn is_open(&self) -> bool {
        self.weights[0] > 0 && self.weights[self.pairs] > 0
    }
}
