//! What one side's dice show once its ships and bonuses have had their effect.

use std::borrow::Cow;
use std::sync::OnceLock;

use serde::Serialize;

use super::Fraction;
use super::ships::{Kind, Ships};

/// The most dice that count on one side.
pub const MAX_DICE: usize = 3;
/// The most that cards may add to a die. With more, the dice would no longer matter.
pub const MAX_CARD: u8 = 9;
/// The most that may be added to the highest die or taken from it: the step from 1 to 8.
pub const MAX_TOP: u8 = 7;
/// An eight-sided die and a bomber make 9.
const FACES: usize = 10;

/// Dice from high to low, with 0 for a die that is not there.
pub type Faces = [u8; MAX_DICE];

/// What a side brings besides its units.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Side {
    pub ships: Ships,
    /// What its cards add to every die.
    pub card: u8,
    /// What is added to its highest die, within that die's faces.
    pub top: i8,
    /// Whether it throws one die more, and sets the lowest aside.
    pub extra_die: bool,
}

impl Side {
    pub fn with_ships(ships: Ships) -> Self {
        Self { ships, ..Self::default() }
    }

    /// Each way that the `count` highest of `dice` can fall, cards included, with its chance.
    pub fn rolls(&self, dice: usize, count: usize) -> Vec<(Vec<u8>, Fraction)> {
        let roll = Roll::of(dice, self);
        let shown = |faces: &Faces| faces[..count].iter().map(|face| face + self.card).collect();
        roll.highest(count)
            .iter()
            .map(|(faces, weight)| (shown(faces), Fraction::new(*weight, roll.total)))
            .collect()
    }
}

/// The distribution of a side's sorted dice, before cards.
#[derive(Clone, Debug)]
pub struct Roll {
    /// By the number of dice that are looked at, less one: what the highest ones show, and its weight.
    highest: [Vec<(Faces, u64)>; MAX_DICE],
    /// The sum of the weights.
    pub total: u64,
}

impl Roll {
    /// The roll of 1 to [`MAX_DICE`] dice. With ships alone there are only 192, each worked out once.
    pub fn of(dice: usize, side: &Side) -> Cow<'static, Self> {
        static ROLLS: [[OnceLock<Roll>; Ships::MIXES]; MAX_DICE] =
            [const { [const { OnceLock::new() }; Ships::MIXES] }; MAX_DICE];
        if side.top != 0 || side.extra_die {
            return Cow::Owned(Self::new(dice, side));
        }
        Cow::Borrowed(ROLLS[dice - 1][side.ships.index()].get_or_init(|| Self::new(dice, side)))
    }

    /// Each way that the `count` highest dice can fall, with its weight, from low to high.
    pub fn highest(&self, count: usize) -> &[(Faces, u64)] {
        &self.highest[count - 1]
    }

    fn new(dice: usize, &Side { ships, top, extra_die, .. }: &Side) -> Self {
        let thrown = dice + usize::from(extra_die);
        // Six-sided dice come first, so that fighters choose them first.
        let six_sided = thrown.saturating_sub(ships.count(Kind::Capital).into());
        let mut rolls =
            vec![Partial { faces: Default::default(), fighters: ships.count(Kind::Fighter), weight: 1 }];
        for die in 0..thrown {
            rolls = rolls
                .iter()
                .flat_map(|roll| roll.with_die(die, if die < six_sided { 6 } else { 8 }))
                .collect();
        }
        for Partial { faces, .. } in &mut rolls {
            let best_of_eight = faces[six_sided..].iter().copied().max();
            faces.sort_unstable_by(|a, b| b.cmp(a));
            faces[dice..].fill(0);
            let sides = if best_of_eight == Some(faces[0]) { 8 } else { 6 };
            faces[0] = faces[0].saturating_add_signed(top).clamp(1, sides);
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
    faces: [u8; MAX_DICE + 1],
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
