//! Battle after battle, until one side has no units or the attacker stops.
//!
//! Every battle costs a known number of units in all, so the states are taken one total of units
//! at a time, and only four such diagonals are ever held.

use std::ops::Range;

use super::battle::{Battle, Rules};
use super::roll::MAX_DICE;
use crate::odds::{Chance, Odds};

/// The most dice that the defender rolls in most editions.
pub const DEFENCE_DICE: usize = 2;
/// The largest army that the commands accept.
pub const MAX_UNITS: u32 = 10_000;

/// The first state's mass, 2^200. It keeps the smallest chances clear of the slow subnormal floats.
pub(super) const WHOLE: f64 = f64::from_bits((1023 + 200) << 52);
/// A chance of about 1e-320. All the states dropped below it cannot disturb a chance of 1e-300.
pub(super) const NEGLIGIBLE: f64 = 1e-260;
/// A smaller chance is given as 0.
const SMALLEST: f64 = 1e-305;

/// The rules of an invasion, for armies of any size.
#[derive(Clone, Debug)]
pub struct Invasion {
    /// By the attacker's dice and the defender's, less one.
    battles: [[Battle; MAX_DICE]; MAX_DICE],
    defence_dice: usize,
    stop_at: usize,
}

/// How an invasion ends.
#[derive(Clone, Debug)]
pub struct Losses {
    /// Whether the defender is wiped out. A chance of 0 may only be too small for a float.
    pub odds: Odds,
    /// The chance of each number of losses, from 0.
    pub attacker: Vec<f64>,
    pub defender: Vec<f64>,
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

    /// Hands over the live range, and the part of it that is not negligible.
    fn take_live(&mut self) -> (Range<usize>, Range<usize>) {
        let live = std::mem::take(&mut self.live);
        let matters = |&attackers: &usize| self.mass[attackers] > NEGLIGIBLE;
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

    /// Whether every battle can go wholly either way, as it can without cards.
    pub(super) fn is_open(&self) -> bool {
        self.battles.iter().flat_map(|battles| &battles[..self.defence_dice]).all(Battle::is_open)
    }

    pub fn losses(&self, attackers: usize, defenders: usize) -> Losses {
        let (mut attacker, mut defender) = (vec![0.0; attackers + 1], vec![0.0; defenders + 1]);
        let mut ring: [Diagonal; MAX_DICE + 1] =
            std::array::from_fn(|_| Diagonal { mass: vec![0.0; attackers + 1], live: 0..0 });
        ring[0].add(attackers, &[WHOLE], 1.0);
        for units in (0..=attackers + defenders).rev() {
            let [now, later @ ..] = &mut ring;
            let (live, kept) = now.take_live();
            for run in self.runs(units, kept) {
                let (left, defenders_left) = (run.start, units - run.start);
                if let Some(battle) = self.battle(left, defenders_left) {
                    for (lost, chance) in battle.chances() {
                        later[battle.pairs - 1].add(left - lost, &now.mass[run.clone()], chance);
                    }
                } else {
                    attacker[attackers - left] += now.mass[left];
                    defender[defenders - defenders_left] += now.mass[left];
                }
            }
            now.mass[live].fill(0.0);
            ring.rotate_left(1);
        }
        for mass in attacker.iter_mut().chain(&mut defender) {
            *mass = if *mass < SMALLEST * WHOLE { 0.0 } else { (*mass / WHOLE).min(1.0) };
        }
        let fail = defender[..defenders].iter().fold(0.0, |sum, chance| sum + chance);
        Losses { odds: Odds::new(Chance::new(defender[defenders]), Chance::new(fail)), attacker, defender }
    }
}
