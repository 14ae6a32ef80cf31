//! A defender who sees the attacker's dice, and then chooses how many to roll.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Fraction;
use super::battle::{Battle, Outcome, Role, Rules};
use super::invasion::{Endings, WHOLE, kept_alive};
use super::roll::{MAX_DICE, Roll};
use super::troops::Margins;

/// The largest army against such a defender, since every state weighs every roll.
pub const MAX_CHOOSING: usize = 300;
/// One choice must beat another by this much, relatively, or the difference may be rounding.
const ROUNDING: f64 = 1e-13;

/// What to do on seeing the attacker's highest dice.
#[derive(Clone, Debug, Serialize)]
pub struct Choice {
    pub attack: Vec<u8>,
    pub defence_dice: usize,
}

/// One way that the attacker's dice can fall.
struct Sight {
    faces: Vec<u8>,
    chance: Fraction,
    /// The battle that each number of the defender's dice makes of it, from 1.
    battles: Vec<Battle>,
}

pub struct Choosing {
    /// By the attacker's dice, less one.
    sights: [Vec<Sight>; MAX_DICE],
}

impl Choosing {
    /// The defender may roll up to `defence_dice`.
    pub fn new(rules: &Rules, defence_dice: usize) -> Self {
        let defences: Vec<_> = (1..=defence_dice).map(|dice| Roll::of(dice, &rules.defence)).collect();
        let sights = |dice: usize| {
            let seen = dice.min(defence_dice);
            let sight = |(&(attack, _), (faces, chance))| {
                let battle = |(own, roll): (usize, _)| rules.compare(&[(attack, 1)], roll, own.min(dice));
                Sight {
                    faces,
                    chance,
                    battles: (1..).zip(defences.iter().map(|roll| &**roll)).map(battle).collect(),
                }
            };
            Roll::of(dice, &rules.attack)
                .highest(seen)
                .iter()
                .zip(rules.attack.rolls(dice, seen))
                .map(sight)
                .collect()
        };
        Self { sights: std::array::from_fn(|last| sights(last + 1)) }
    }

    /// A single battle. The best choice has the most kills less losses on average, and then the fewest dice.
    pub fn battle(&self, attack_dice: usize) -> (Vec<Choice>, Vec<Outcome>) {
        let (mut choices, mut outcomes) = (Vec::new(), BTreeMap::<_, Fraction>::new());
        for Sight { faces, chance, battles } in &self.sights[attack_dice - 1] {
            let deficit = |battle: &Battle| {
                battle.mean_losses(Role::Defender) + MAX_DICE as u64 - battle.mean_losses(Role::Attacker)
            };
            let best = (0..battles.len()).min_by_key(|&at| deficit(&battles[at])).unwrap_or(0);
            choices.push(Choice { attack: faces.clone(), defence_dice: best + 1 });
            for outcome in battles[best].outcomes() {
                let losses = (outcome.attacker_losses, outcome.defender_losses);
                *outcomes.entry(losses).or_default() += chance * outcome.chance;
            }
        }
        let outcome = |((attacker_losses, defender_losses), chance)| Outcome {
            attacker_losses,
            defender_losses,
            chance,
        };
        (choices, outcomes.into_iter().map(outcome).collect())
    }

    /// The best defence of `territories` against up to `most` attackers, who give up at `stop_at`.
    pub fn strategy(&self, most: usize, territories: &[usize], stop_at: usize) -> Strategy<'_> {
        let mut strategy = Strategy { choosing: self, stop_at, tables: vec![Vec::new(); territories.len()] };
        let mut onward = vec![[WHOLE, 0.0]; most + 1];
        for (index, &defenders) in territories.iter().enumerate().rev() {
            let mut table = vec![vec![[0.0, WHOLE]; most + 1]; defenders + 1];
            table[0][1..].copy_from_slice(&onward[..most]);
            for (d, a) in (1..=defenders).flat_map(|d| (stop_at + 1..=most).map(move |a| (d, a))) {
                let mut masses = [0.0; 2];
                for (sight, _, after) in self.best(&table, a, d) {
                    masses = [0, 1].map(|side| masses[side] + super::decimal(sight.chance) * after[side]);
                }
                table[d][a] = masses.map(kept_alive);
            }
            onward.clone_from(&table[defenders]);
            strategy.tables[index] = table;
        }
        strategy
    }

    /// For each sight with `a` attackers and `d` defenders: the best dice less one, and the masses that follow.
    fn best<'a>(
        &'a self,
        table: &'a Table,
        a: usize,
        d: usize,
    ) -> impl Iterator<Item = (&'a Sight, usize, Masses)> {
        self.sights[a.min(MAX_DICE) - 1].iter().filter_map(move |sight| {
            let after = |battle: &Battle| {
                battle.chances().fold([0.0; 2], |sum, (lost, chance)| {
                    let next = table[d - (battle.pairs - lost)][a - lost];
                    [0, 1].map(|side| sum[side] + chance * next[side])
                })
            };
            // The smaller of the two masses is the one that floats hold well.
            let is_safer = |[win, hold]: Masses, [best_win, best_hold]: Masses| match win < hold {
                true => win < best_win * (1.0 - ROUNDING),
                false => hold > best_hold * (1.0 + ROUNDING),
            };
            let options = sight.battles.iter().take(d).map(after).enumerate();
            let (at, masses) =
                options.reduce(|best, next| if is_safer(next.1, best.1) { next } else { best })?;
            Some((sight, at, masses))
        })
    }
}

/// That the attacker takes every territory, and that it does not.
type Masses = [f64; 2];
/// By defenders, and then by attackers.
type Table = Vec<Vec<Masses>>;

/// The choices that give the attacker the least chance of taking every territory.
pub struct Strategy<'a> {
    choosing: &'a Choosing,
    stop_at: usize,
    /// By territory.
    tables: Vec<Table>,
}

impl Strategy<'_> {
    /// `winner`'s masses at the first territory.
    pub fn margins(&self, winner: Role) -> Margins {
        let (table, own) = (&self.tables[0], |masses: &Masses| masses[winner as usize]);
        Margins {
            by_attackers: table[table.len() - 1].iter().map(own).collect(),
            by_defenders: table.iter().filter_map(|row| row.last()).map(own).collect(),
        }
    }

    /// The choices in the first battle.
    pub fn opening(&self, attackers: usize) -> Vec<Choice> {
        let table = &self.tables[0];
        let best = self.choosing.best(table, attackers, table.len() - 1);
        best.map(|(sight, at, _)| Choice { attack: sight.faces.clone(), defence_dice: at + 1 }).collect()
    }

    /// The fight for one territory. `arriving` has the mass of each number of attackers, from 0.
    pub fn assault(&self, arriving: &[f64], territory: usize) -> Endings {
        let (table, most) = (&self.tables[territory], arriving.len() - 1);
        let defenders = table.len() - 1;
        let (mut endings, mut masses) = (Endings::new(most, defenders), vec![vec![0.0; most + 1]; defenders]);
        masses.push(arriving.into());
        for (d, a) in (0..=defenders).rev().flat_map(|d| (0..=most).rev().map(move |a| (d, a))) {
            let mass = kept_alive(masses[d][a]);
            if d == 0 || a <= self.stop_at || mass == 0.0 {
                endings.add(a, d, mass);
                continue;
            }
            for (sight, at, _) in self.choosing.best(table, a, d) {
                let battle = &sight.battles[at];
                for (lost, chance) in battle.chances() {
                    masses[d - (battle.pairs - lost)][a - lost] +=
                        mass * super::decimal(sight.chance) * chance;
                }
            }
        }
        endings
    }
}
