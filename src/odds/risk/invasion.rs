//! Battle after battle for one territory, worked forwards from its start.
//!
//! A battle takes units away, so the states are visited one total of units at a time.

use std::ops::Range;

use super::battle::{Battle, Rules};
use super::roll::MAX_DICE;

/// The most dice that the defender rolls in most editions.
pub const DEFENCE_DICE: usize = 2;

/// The mass of a certainty, 2^200. It keeps the smallest chances clear of the slow subnormal floats.
pub(super) const WHOLE: f64 = f64::from_bits((1023 + 200) << 52);
/// A chance of about 1e-320. All the states below it together cannot disturb a chance of 1e-300.
const NEGLIGIBLE: f64 = 1e-260;
/// A smaller chance is given as 0.
const SMALLEST: f64 = 1e-305;

pub fn share_of_whole(mass: f64) -> f64 {
    if mass < SMALLEST * WHOLE { 0.0 } else { (mass / WHOLE).min(1.0) }
}

/// Keeps a mass from fading to 0, so that 0 means never.
pub(super) fn kept_alive(mass: f64) -> f64 {
    if mass > 0.0 && mass < NEGLIGIBLE { NEGLIGIBLE } else { mass }
}

/// What becomes of negligible states. Dropping them is quicker, and keeping them tells what can happen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tail {
    Dropped,
    Kept,
}

/// The battles of an invasion in which both sides roll all the dice that they may.
#[derive(Clone, Debug)]
pub struct Invasion {
    /// By the attacker's dice and the defender's, less one.
    battles: [[Battle; MAX_DICE]; MAX_DICE],
    defence_dice: usize,
    stop_at: usize,
}

/// The masses with which the fight for one territory ends.
pub struct Endings {
    /// By the attackers left.
    pub taken: Vec<f64>,
    /// Where it is held: by the attackers left, and by the defenders left.
    pub beaten: Vec<f64>,
    pub held: Vec<f64>,
}

impl Endings {
    pub(super) fn new(attackers: usize, defenders: usize) -> Self {
        let by_attackers = vec![0.0; attackers + 1];
        Self { taken: by_attackers.clone(), beaten: by_attackers, held: vec![0.0; defenders + 1] }
    }

    pub(super) fn add(&mut self, attackers: usize, defenders: usize, mass: f64) {
        if defenders == 0 {
            self.taken[attackers] += mass;
        } else {
            self.beaten[attackers] += mass;
            self.held[defenders] += mass;
        }
    }
}

/// The states with one total of units, by the number of attackers. All is 0 outside `live`.
#[derive(Default)]
struct Diagonal {
    mass: Vec<f64>,
    live: Range<usize>,
}

impl Diagonal {
    fn add(&mut self, first: usize, mass: &[f64], chance: f64) {
        let end = first + mass.len();
        self.mass[first..end].iter_mut().zip(mass).for_each(|(sum, mass)| *sum += mass * chance);
        self.live = if self.live.is_empty() {
            first..end
        } else {
            self.live.start.min(first)..self.live.end.max(end)
        };
    }

    /// Hands over the live range, and the part of it to go on with.
    fn take_live(&mut self, tail: Tail) -> (Range<usize>, Range<usize>) {
        let live = std::mem::take(&mut self.live);
        if tail == Tail::Kept {
            self.mass[live.clone()].iter_mut().for_each(|mass| *mass = kept_alive(*mass));
        }
        let matters = |&attackers: &usize| self.mass[attackers] >= NEGLIGIBLE;
        let start = live.clone().find(matters).unwrap_or(live.end);
        let end = (start..live.end).rfind(matters).map_or(start, |last| last + 1);
        (live, start..end)
    }
}

impl Invasion {
    /// The defender rolls up to `defence_dice`. The attacker gives up with `stop_at` units or fewer.
    pub fn new(rules: &Rules, defence_dice: usize, stop_at: usize) -> Self {
        let defence_dice = defence_dice.clamp(1, MAX_DICE);
        let battle = |attack: usize, defence: usize| {
            if defence < defence_dice { rules.battle(attack + 1, defence + 1) } else { Battle::default() }
        };
        let battles = std::array::from_fn(|attack| std::array::from_fn(|defence| battle(attack, defence)));
        Self { battles, defence_dice, stop_at }
    }

    /// The next battle between these armies, if the invasion goes on.
    pub(super) fn battle(&self, attackers: usize, defenders: usize) -> Option<&Battle> {
        (attackers > self.stop_at && defenders > 0)
            .then(|| &self.battles[attackers.min(MAX_DICE) - 1][defenders.min(self.defence_dice) - 1])
    }

    /// Splits `attackers`, on the diagonal of `units`, into runs of states that fight the same battle.
    pub(super) fn runs(&self, units: usize, attackers: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let all_dice = MAX_DICE.max(self.stop_at + 1)..(units + 1).saturating_sub(self.defence_dice);
        let mut next = attackers.start;
        std::iter::from_fn(move || {
            let start = next;
            next = if all_dice.contains(&start) { all_dice.end.min(attackers.end) } else { start + 1 };
            (start < attackers.end).then_some(start..next)
        })
    }

    /// The masses, by the number of attackers, of an army whose size is certain.
    pub fn army_of(attackers: usize) -> Vec<f64> {
        (0..=attackers).map(|size| if size == attackers { WHOLE } else { 0.0 }).collect()
    }

    /// `arriving` has the mass of each number of attackers, from 0.
    pub fn assault(&self, arriving: &[f64], defenders: usize, tail: Tail) -> Endings {
        let most = arriving.len() - 1;
        let mut endings = Endings::new(most, defenders);
        let mut ring: [Diagonal; MAX_DICE + 1] =
            std::array::from_fn(|_| Diagonal { mass: vec![0.0; most + 1], live: 0..0 });
        for units in (0..=most + defenders).rev() {
            let [now, later @ ..] = &mut ring;
            if let Some(attackers) = units.checked_sub(defenders).filter(|&size| arriving[size] > 0.0) {
                now.add(attackers, &[arriving[attackers]], 1.0);
            }
            let (live, kept) = now.take_live(tail);
            for run in self.runs(units, kept) {
                let left = run.start;
                let Some(battle) = self.battle(left, units - left) else {
                    endings.add(left, units - left, now.mass[left]);
                    continue;
                };
                for (lost, chance) in battle.chances() {
                    later[battle.pairs - 1].add(left - lost, &now.mass[run.clone()], chance);
                }
            }
            now.mass[live].fill(0.0);
            ring.rotate_left(1);
        }
        endings
    }
}
