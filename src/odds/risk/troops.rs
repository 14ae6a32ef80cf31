//! An invasion worked backwards from its endings, which answers for every number of attackers at once.

use super::invasion::{Invasion, MAX_UNITS, NEGLIGIBLE, WHOLE};
use super::roll::MAX_DICE;
use super::{Losses, Role};
use crate::odds::{Chance, Odds, Percent, Verdict};

/// A chance this close to its target, relatively, has reached it but for rounding.
const ROUNDING: f64 = 1e-12;

impl Invasion {
    /// The fewest attackers, up to [`MAX_UNITS`], who win with at least the chance `target`.
    pub fn needed(&self, defenders: usize, target: Percent) -> Option<usize> {
        let most = MAX_UNITS as usize;
        if target == Percent::ALL {
            return self.can_win(Role::Defender, most, defenders).position(|can| !can);
        }
        // The smaller of the two chances is the one that floats hold well.
        let winner = if target <= target.rest() { Role::Attacker } else { Role::Defender };
        let flush = |mass| if mass > NEGLIGIBLE { mass } else { 0.0 };
        self.work_back(winner, most, defenders, flush).position(|mass| {
            let odds = Odds::of_unlikely(Chance::new(mass / WHOLE));
            target.margin(if winner == Role::Attacker { odds } else { !odds }) >= -ROUNDING
        })
    }

    /// What the rules allow in the invasion that gave `losses`.
    pub fn verdict(&self, losses: &Losses) -> Verdict {
        let (attackers, defenders) = (losses.attacker.len() - 1, losses.defender.len() - 1);
        let is_open = self.is_open() && self.battle(attackers, defenders).is_some();
        let can_win = |role| is_open || self.can_win(role, attackers, defenders).last() == Some(true);
        match losses.odds.verdict() {
            Verdict::Guaranteed if !can_win(Role::Defender) => Verdict::Guaranteed,
            Verdict::Impossible if !can_win(Role::Attacker) => Verdict::Impossible,
            _ => Verdict::Uncertain,
        }
    }

    /// For each number of attackers up to `most`, whether any run of dice lets `winner` win.
    fn can_win(&self, winner: Role, most: usize, defenders: usize) -> impl Iterator<Item = bool> {
        let magnify = |mass| if mass > 0.0 { WHOLE } else { 0.0 };
        self.work_back(winner, most, defenders, magnify).map(|mass| mass > 0.0)
    }

    /// For each number of attackers up to `most`, `winner`'s part of [`WHOLE`]. Each state's part
    /// passes through `settle`.
    fn work_back(
        &self,
        winner: Role,
        most: usize,
        defenders: usize,
        settle: impl Fn(f64) -> f64,
    ) -> impl Iterator<Item = f64> {
        let mut ring: [Vec<f64>; MAX_DICE + 1] = std::array::from_fn(|_| vec![0.0; most + 1]);
        (0..=most + defenders).filter_map(move |units| {
            ring.rotate_right(1);
            let [now, smaller @ ..] = &mut ring;
            for run in self.runs(units, units.saturating_sub(defenders)..units.min(most) + 1) {
                let (first, states) = (run.start, &mut now[run]);
                let Some(battle) = self.battle(first, units - first) else {
                    let is_taken = units == first;
                    states.fill(if is_taken == (winner == Role::Attacker) { WHOLE } else { 0.0 });
                    continue;
                };
                // Losses that the battle cannot bring keep a chance of 0, so one loop serves all battles.
                let mut next = [(0.0, &smaller[0][..states.len()]); MAX_DICE + 1];
                for (lost, chance) in battle.chances() {
                    next[lost] = (chance, &smaller[battle.pairs - 1][first - lost..][..states.len()]);
                }
                let next = next.map(|(chance, masses)| (chance, &masses[..states.len()]));
                for (at, state) in states.iter_mut().enumerate() {
                    *state = settle(next.iter().map(|(chance, masses)| chance * masses[at]).sum());
                }
            }
            units.checked_sub(defenders).map(|attackers| now[attackers])
        })
    }
}
