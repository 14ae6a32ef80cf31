//! What one side's dice show once its ships have had their effect.

use std::sync::OnceLock;

use super::Fraction;
use super::ships::{Kind, Ships};

pub const MAX_DICE: usize = 3;
/// An eight-sided die and a bomber make 9.
const FACES: usize = 10;

/// Dice from high to low, with 0 for a die that is not there.
pub type Faces = [u8; MAX_DICE];

/// The distribution of a side's sorted dice.
#[derive(Debug)]
pub struct Roll {
    /// By the number of dice that are looked at, less one: what the highest ones show, and its weight.
    highest: [Vec<(Faces, u64)>; MAX_DICE],
    /// The sum of the weights.
    pub total: u64,
}

impl Roll {
    /// The roll of 1 to [`MAX_DICE`] dice. There are only 192, and each is worked out once.
    pub fn of(dice: usize, ships: Ships) -> &'static Self {
        static ROLLS: [[OnceLock<Roll>; Ships::MIXES]; MAX_DICE] =
            [const { [const { OnceLock::new() }; Ships::MIXES] }; MAX_DICE];
        ROLLS[dice - 1][ships.index()].get_or_init(|| Self::new(dice, ships))
    }

    /// Each way that the `count` highest dice can fall, with its weight, from low to high.
    pub fn highest(&self, count: usize) -> &[(Faces, u64)] {
        &self.highest[count - 1]
    }

    /// Each way that all the dice can fall, with its chance, from low to high.
    pub fn chances(&self) -> impl Iterator<Item = (&[u8], Fraction)> {
        self.highest(MAX_DICE).iter().map(|(faces, weight)| {
            (&faces[..faces.partition_point(|&face| face > 0)], Fraction::new(*weight, self.total))
        })
    }

    fn new(dice: usize, ships: Ships) -> Self {
        let mut rolls =
            vec![Partial { faces: [0; MAX_DICE], fighters: ships.count(Kind::Fighter), weight: 1 }];
        // Six-sided dice come first, so that fighters choose them first.
        for die in 0..dice {
            let sides = if dice - die <= usize::from(ships.count(Kind::Capital)) { 8 } else { 6 };
            rolls = rolls.iter().flat_map(|roll| roll.with_die(die, sides)).collect();
        }
        for Partial { faces, .. } in &mut rolls {
            faces.sort_unstable_by(|a, b| b.cmp(a));
            faces.iter_mut().take(dice.min(ships.count(Kind::Bomber).into())).for_each(|face| *face += 1);
        }
        let total = rolls.iter().map(|roll| roll.weight).sum();
        Self { highest: std::array::from_fn(|last| merged(&rolls, last + 1)), total }
    }
}

/// Some dice that have been thrown, and the fighters that are still unused.
#[derive(Clone, Copy)]
struct Partial {
    faces: Faces,
    fighters: u8,
    weight: u64,
}

impl Partial {
    /// A face weighs `sides - 1`, so that a 1 that is rolled again splits evenly among the others.
    fn with_die(self, die: usize, sides: u8) -> impl Iterator<Item = Self> {
        let showing = move |face, fighters, weight| {
            let mut faces = self.faces;
            faces[die] = face;
            Self { faces, fighters, weight }
        };
        let lowest_kept = if self.fighters > 0 { 2 } else { 1 };
        let kept = (lowest_kept..=sides)
            .map(move |face| showing(face, self.fighters, self.weight * u64::from(sides - 1)));
        let rolled_again = self
            .fighters
            .checked_sub(1)
            .into_iter()
            .flat_map(move |fighters| (2..=sides).map(move |face| showing(face, fighters, self.weight)));
        kept.chain(rolled_again)
    }
}

/// Adds up the rolls whose `count` highest dice agree.
fn merged(rolls: &[Partial], count: usize) -> Vec<(Faces, u64)> {
    let mut slots = vec![([0; MAX_DICE], 0); FACES.pow(count as u32)];
    for roll in rolls {
        let seen = &roll.faces[..count];
        let (faces, weight) = &mut slots[seen.iter().fold(0, |slot, &face| slot * FACES + usize::from(face))];
        faces[..count].copy_from_slice(seen);
        *weight += roll.weight;
    }
    slots.into_iter().filter(|&(_, weight)| weight > 0).collect()
}
