//! A squad's fight to the end against a mission's aliens, under either battle model.

use super::risk::{DEFENCE_DICE, Invasion, Rules, Ships, Tail, share_of_whole};

/// The exact outcome of a fight. Its chances together sum to 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Skirmish {
    /// The chance of winning with each number of soldiers dead, from 0 to all but one.
    pub wins: Vec<f64>,
    /// The chance of losing with each number of aliens left, from 0, which never happens, to all.
    pub losses: Vec<f64>,
}

impl Skirmish {
    /// Both sides fire WarLight volleys at once, with weighted rounding, until one is gone. The rates
    /// and the luck are shares. If both are wiped out one alien lives, and if nobody can kill, all do.
    pub fn by_kill_rates(soldiers: u32, aliens: u32, soldier_rate: f64, alien_rate: f64, luck: f64) -> Self {
        let (soldiers, aliens) = (soldiers as usize, aliens as usize);
        let by_soldiers = volleys(soldiers, soldier_rate, luck);
        let by_aliens = volleys(aliens, alien_rate, luck);
        // The chance of ever standing at each number of soldiers, then of aliens.
        let mut reach = vec![vec![0.0; aliens + 1]; soldiers + 1];
        reach[soldiers][aliens] = 1.0;
        let (mut kills, mut deaths) = (Vec::new(), Vec::new());
        for squad in (1..=soldiers).rev() {
            for foes in (1..=aliens).rev() {
                let here = reach[squad][foes];
                if here == 0.0 {
                    continue;
                }
                cap(&by_soldiers[squad], foes, &mut kills);
                cap(&by_aliens[foes], squad, &mut deaths);
                // A volley that hurts nobody is simply fired again. Summing keeps a tiny chance accurate.
                let bloodshed = kills[1..].iter().sum::<f64>() + kills[0] * deaths[1..].iter().sum::<f64>();
                if bloodshed < f64::MIN_POSITIVE {
                    reach[0][foes] += here;
                    continue;
                }
                for (dead, chance) in deaths.iter().enumerate().filter(|(_, chance)| **chance > 0.0) {
                    let share = here / bloodshed * chance;
                    let after = reach[squad - dead][..=foes].iter_mut().rev();
                    after.zip(&kills).for_each(|(reach, chance)| *reach += share * chance);
                }
            }
        }
        let wins = reach[1..].iter().rev().map(|by_aliens_left| by_aliens_left[0]).collect();
        let mut losses = reach.swap_remove(0);
        if let [nobody_left, one_left, ..] = &mut losses[..] {
            *one_left += std::mem::take(nobody_left);
        }
        Self { wins, losses }
    }

    /// A Risk invasion in which the soldiers attack. Ships are fighters, bombers and capital ships.
    pub fn by_dice(soldiers: u32, aliens: u32, soldier_ships: [u8; 3], alien_ships: [u8; 3]) -> Self {
        let rules = Rules::with_ships(Ships::new(soldier_ships), Ships::new(alien_ships));
        let ending = Invasion::new(&rules, DEFENCE_DICE, 0).assault(
            &Invasion::army_of(soldiers as usize),
            aliens as usize,
            Tail::Dropped,
        );
        let wins = ending.taken[1..].iter().rev().copied().map(share_of_whole).collect();
        Self { wins, losses: ending.held.into_iter().map(share_of_whole).collect() }
    }
}

/// For each army from 0 to `largest`, the chance of each number of kills in one volley.
fn volleys(largest: usize, rate: f64, luck: f64) -> Vec<Vec<f64>> {
    let mut hits = vec![0.0; largest + 1];
    hits[0] = 1.0;
    let mut volleys = vec![vec![1.0]];
    for army in 1..=largest {
        for count in (1..=army).rev() {
            hits[count] = hits[count] * (1.0 - rate) + hits[count - 1] * rate;
        }
        hits[0] *= 1.0 - rate;
        let mut kills = vec![0.0; army + 1];
        for (count, chance) in hits[..=army].iter().enumerate() {
            let blended = (1.0 - luck) * army as f64 * rate + luck * count as f64;
            let below = (blended as usize).min(army - 1);
            let rounds_up = (blended - below as f64).min(1.0);
            kills[below] += chance * (1.0 - rounds_up);
            kills[below + 1] += chance * rounds_up;
        }
        volleys.push(kills);
    }
    volleys
}

/// Fills `capped` with `kills`, of which no more than `targets` count.
fn cap(kills: &[f64], targets: usize, capped: &mut Vec<f64>) {
    let (within, beyond) = kills.split_at(targets.min(kills.len() - 1));
    capped.clear();
    capped.extend(within);
    capped.push(beyond.iter().sum());
}

#[cfg(test)]
mod tests {
    use super::*;

    fn win(skirmish: &Skirmish) -> f64 {
        skirmish.wins.iter().sum()
    }

    #[test]
    fn a_fight_by_dice_is_a_risk_invasion() {
        let fight = Skirmish::by_dice(10, 10, [0; 3], [0; 3]);
        assert!((win(&fight) - 0.567593).abs() < 5e-7);
        assert!((win(&fight) + fight.losses.iter().sum::<f64>() - 1.0).abs() < 1e-14);
        assert_eq!((fight.wins.len(), fight.losses.len()), (10, 11));
    }

    #[test]
    fn a_duel_is_won_only_by_killing_and_living() {
        let duel = Skirmish::by_kill_rates(1, 1, 0.6, 0.7, 0.75);
        assert!((duel.wins[0] - 0.6 * 0.3 / (1.0 - 0.4 * 0.3)).abs() < 1e-15);
        assert_eq!(Skirmish::by_kill_rates(3, 3, 1.0, 1.0, 0.5).losses, [0.0, 1.0, 0.0, 0.0]);
    }

    #[test]
    fn a_fight_in_which_nobody_can_kill_is_lost_to_all_the_aliens() {
        let fight = Skirmish::by_kill_rates(2, 2, 0.0, 0.0, 0.75);
        assert_eq!(fight, Skirmish { wins: vec![0.0; 2], losses: vec![0.0, 0.0, 1.0] });
    }

    #[test]
    fn the_largest_fights_sum_to_one_at_any_rates() {
        for (rate, luck) in [(1e-200, 0.75), (0.05, 0.0), (0.6, 1.0), (1.0, 0.3)] {
            let fight = Skirmish::by_kill_rates(64, 200, rate, rate / 9.0, luck);
            assert!((win(&fight) + fight.losses.iter().sum::<f64>() - 1.0).abs() < 1e-12, "{rate} {luck}");
        }
    }
}
