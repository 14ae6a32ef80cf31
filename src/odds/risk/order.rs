//! The best order in which to build ships.

use super::Fraction;
use super::battle::{Role, Rules};
use super::ships::{Kind, Ships};

/// One ship built.
#[derive(Clone, Debug)]
pub struct Build {
    pub kind: Kind,
    /// Other kinds that would have done exactly as well.
    pub equals: Vec<Kind>,
    /// The side's ships, and its mean losses in a battle, with this one.
    pub ships: Ships,
    pub mean_losses: Fraction,
}

impl Rules {
    /// At each step, the ship that lowers `role`'s mean losses most, for as long as one lowers them.
    pub fn best_order(mut self, role: Role, attack_dice: usize, defence_dice: usize) -> Vec<Build> {
        let mut order = Vec::new();
        loop {
            let losses_with = |ships| {
                let mut rules = self;
                rules.side(role).ships = ships;
                rules.battle(attack_dice, defence_dice).mean_losses(role)
            };
            let owned = { self }.side(role).ships;
            let choices = Kind::ALL.map(|kind| (kind, losses_with(owned.and(kind))));
            let before = losses_with(owned);
            let mean_losses = choices.iter().fold(before, |least, &(_, losses)| least.min(losses));
            let mut best = choices.iter().filter(|choice| choice.1 == mean_losses).map(|choice| choice.0);
            let Some(kind) = best.next().filter(|_| mean_losses < before) else { return order };
            order.push(Build { kind, equals: best.collect(), ships: owned.and(kind), mean_losses });
            self.side(role).ships = owned.and(kind);
        }
    }
}
