//! An invasion through a chain of territories, and the armies that it takes to win or to hold.

use serde::Serialize;

use super::battle::{Role, Rules};
use super::choice::{Choice, Choosing, MAX_CHOOSING};
use super::invasion::{Endings, Invasion, Tail, share_of_whole};
use super::troops::Margins;
use crate::odds::{Chance, Odds, Percent, Verdict};

/// The largest army, and the most defenders in a chain.
pub const MAX_UNITS: usize = 10_000;
/// A chance this close to its target, relatively, has reached it but for rounding.
const ROUNDING: f64 = 1e-12;

/// How an invasion is fought, for armies of any size.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Plan {
    #[serde(flatten)]
    pub rules: Rules,
    /// The most that the defender rolls, from 1.
    pub defence_dice: usize,
    /// Whether it may roll fewer, having seen the attacker's.
    pub defence_chooses: bool,
    /// The attacker gives up with this many units or fewer.
    pub stop_at: usize,
}

/// How an invasion ends.
#[derive(Clone, Debug)]
pub struct March {
    /// One for each territory.
    pub stages: Vec<Stage>,
    /// The chance of each number of losses, from 0. The armies that stay behind are not lost.
    pub attacker_losses: Vec<f64>,
    pub defender_losses: Vec<f64>,
    /// What a choosing defender does in the first battle.
    pub opening: Vec<Choice>,
}

#[derive(Clone, Copy, Debug)]
pub struct Stage {
    pub defenders: usize,
    /// That the attacker arrives with enough armies to attack.
    pub reached: Odds,
    pub taken: Odds,
    /// The attackers that stand in it on average, if it is taken.
    pub mean_left: f64,
}

impl March {
    /// That every territory is taken.
    pub fn odds(&self) -> Odds {
        self.stages.last().map_or(!Odds::NEVER, |last| last.taken)
    }
}

impl Plan {
    pub fn largest_army(&self) -> usize {
        if self.defence_chooses { MAX_CHOOSING } else { MAX_UNITS }
    }

    /// `territories` has the defenders of each. One army stays in each that is taken, and the rest march on.
    pub fn march(&self, attackers: usize, territories: &[usize]) -> March {
        if self.defence_chooses {
            let choosing = Choosing::new(&self.rules, self.defence_dice);
            let strategy = choosing.strategy(attackers, territories, self.stop_at);
            let march = self.through(attackers, territories, |arriving, at| strategy.assault(arriving, at));
            return March { opening: strategy.opening(attackers), ..march };
        }
        let invasion = Invasion::new(&self.rules, self.defence_dice, self.stop_at);
        let with = |tail| {
            self.through(attackers, territories, |army, at| invasion.assault(army, territories[at], tail))
        };
        let quick = with(Tail::Dropped);
        // A chance of 0 may only be too small.
        let is_open = |stage: &Stage| stage.taken.verdict() == Verdict::Uncertain;
        if quick.stages.iter().all(is_open) { quick } else { with(Tail::Kept) }
    }

    fn through(
        &self,
        attackers: usize,
        territories: &[usize],
        assault: impl Fn(&[f64], usize) -> Endings,
    ) -> March {
        let mut attacker_losses = vec![0.0; attackers + 1];
        let mut defender_losses = vec![0.0; territories.iter().sum::<usize>() + 1];
        let (mut arriving, mut stages) = (Invasion::army_of(attackers), Vec::new());
        let (mut failed, mut defenders_so_far) = (0.0, 0);
        for (garrisons, &defenders) in territories.iter().enumerate() {
            let (too_few, enough) = arriving.split_at(arriving.len().min(self.stop_at + 1));
            let reached = odds(enough.iter().sum(), failed + too_few.iter().sum::<f64>());
            let Endings { taken, beaten, held } = assault(&arriving, garrisons);
            let is_last = garrisons + 1 == territories.len();
            defenders_so_far += defenders;
            failed += beaten.iter().sum::<f64>();
            for (left, lost) in (0..(attackers + 1).saturating_sub(garrisons)).rev().zip(&mut attacker_losses)
            {
                *lost += beaten[left] + if is_last { taken[left] } else { 0.0 };
            }
            held.iter().enumerate().for_each(|(left, mass)| defender_losses[defenders_so_far - left] += mass);
            let won: f64 = taken.iter().sum();
            if is_last {
                defender_losses[defenders_so_far] += won;
            }
            let standing: f64 = taken.iter().enumerate().map(|(left, mass)| left as f64 * mass).sum();
            let mean_left = if share_of_whole(won) > 0.0 { standing / won } else { f64::NAN };
            stages.push(Stage { defenders, reached, taken: odds(won, failed), mean_left });
            arriving = taken[1..].iter().copied().chain([0.0]).collect();
        }
        let [attacker_losses, defender_losses] =
            [attacker_losses, defender_losses].map(|masses| masses.into_iter().map(share_of_whole).collect());
        March { stages, attacker_losses, defender_losses, opening: Vec::new() }
    }

    /// The fewest attackers who take all `territories` with at least the chance `target`.
    pub fn needed(&self, territories: &[usize], target: Percent) -> Option<usize> {
        first_to_reach(target, [Role::Attacker, Role::Defender], |winner| {
            self.work_back(winner, self.largest_army(), territories).by_attackers
        })
    }

    /// The fewest defenders who hold against `attackers` with at least the chance `target`.
    pub fn holding(&self, attackers: usize, target: Percent) -> Option<usize> {
        first_to_reach(target, [Role::Defender, Role::Attacker], |winner| {
            self.work_back(winner, attackers, &[self.largest_army()]).by_defenders
        })
    }

    fn work_back(&self, winner: Role, most: usize, territories: &[usize]) -> Margins {
        match self.defence_chooses {
            true => Choosing::new(&self.rules, self.defence_dice)
                .strategy(most, territories, self.stop_at)
                .margins(winner),
            false => Invasion::new(&self.rules, self.defence_dice, self.stop_at).work_back(
                winner,
                most,
                territories,
            ),
        }
    }
}

/// The first size with which the side `own` wins with the chance `target`.
fn first_to_reach(
    target: Percent,
    [own, other]: [Role; 2],
    masses: impl Fn(Role) -> Vec<f64>,
) -> Option<usize> {
    // The smaller of the two chances is the one that floats hold well.
    let is_own = target <= target.rest();
    masses(if is_own { own } else { other }).into_iter().position(|mass| {
        let odds = Odds::of_unlikely(chance(mass));
        match target {
            Percent::ALL => mass == 0.0,
            _ => target.margin(if is_own { odds } else { !odds }) >= -ROUNDING,
        }
    })
}

fn odds(yes: f64, no: f64) -> Odds {
    Odds::new(chance(yes), chance(no))
}

fn chance(mass: f64) -> Chance {
    match share_of_whole(mass) {
        0.0 if mass > 0.0 => Chance::TOO_SMALL,
        share => Chance::new(share),
    }
}
