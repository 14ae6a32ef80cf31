//! An invasion worked backwards from its endings, which answers for every size of army at once.

use super::battle::Role;
use super::invasion::{Invasion, WHOLE, kept_alive};
use super::roll::MAX_DICE;

/// One side's mass of winning, as one army shrinks from its full size and the other does not.
#[derive(Default)]
pub struct Margins {
    pub by_attackers: Vec<f64>,
    pub by_defenders: Vec<f64>,
}

impl Invasion {
    /// `winner`'s masses at the first of `territories`. The attacker must take them all.
    pub fn work_back(&self, winner: Role, most: usize, territories: &[usize]) -> Margins {
        let [won, lost] = if winner == Role::Attacker { [WHOLE, 0.0] } else { [0.0, WHOLE] };
        let last = Margins { by_attackers: vec![won; most + 1], ..Margins::default() };
        territories
            .iter()
            .rfold(last, |next, &defenders| self.work_back_one(&next.by_attackers, lost, defenders))
    }

    /// `onward` is the mass once a number of attackers march on from the territory, and `lost` if it holds.
    fn work_back_one(&self, onward: &[f64], lost: f64, defenders: usize) -> Margins {
        let (most, mut margins) = (onward.len() - 1, Margins::default());
        let mut ring: [Vec<f64>; MAX_DICE + 1] = std::array::from_fn(|_| vec![0.0; most + 1]);
        for units in 0..=most + defenders {
            ring.rotate_right(1);
            let [now, smaller @ ..] = &mut ring;
            for run in self.runs(units, units.saturating_sub(defenders)..units.min(most) + 1) {
                let (first, states) = (run.start, &mut now[run]);
                let Some(battle) = self.battle(first, units - first) else {
                    states.fill(if units == first { onward[first.saturating_sub(1)] } else { lost });
                    continue;
                };
                // Losses that the battle cannot bring keep a chance of 0, so one loop serves all battles.
                let mut next = [(0.0, &smaller[0][..states.len()]); MAX_DICE + 1];
                for (lost, chance) in battle.chances() {
                    next[lost] = (chance, &smaller[battle.pairs - 1][first - lost..][..states.len()]);
                }
                let next = next.map(|(chance, masses)| (chance, &masses[..states.len()]));
                for (at, state) in states.iter_mut().enumerate() {
                    *state = kept_alive(next.iter().map(|(chance, masses)| chance * masses[at]).sum());
                }
            }
            margins.by_attackers.extend(units.checked_sub(defenders).map(|attackers| now[attackers]));
            margins.by_defenders.extend((units >= most).then_some(now[most]));
        }
        margins
    }
}
