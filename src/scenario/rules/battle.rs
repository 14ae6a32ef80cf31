//! The outcomes of a ground battle under each model, as tables that are built on first use and shared
//! by all of a scenario's campaigns.

use std::sync::OnceLock;

use crate::globe::Weighted;
use crate::odds::Skirmish;
use crate::scenario::config::{BattleConfig, BattleModel, MAX_ALIENS, PlayerConfig};

/// Research counts in steps of one in this many.
const RESEARCH_STEPS: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BattleResult {
    Won { soldiers_dead: u8 },
    Lost { aliens_left: u8 },
}

type ByResearch = [OnceLock<Option<Weighted<BattleResult>>>; RESEARCH_STEPS + 1];

pub struct Battles {
    config: BattleConfig,
    soldiers: u32,
    by_aliens: Vec<OnceLock<Box<ByResearch>>>,
}

impl Battles {
    pub(super) fn new(player: &PlayerConfig) -> Self {
        let by_aliens = (0..=MAX_ALIENS).map(|_| OnceLock::new()).collect();
        Self { config: player.battle.clone(), soldiers: player.ground.squad_size, by_aliens }
    }

    /// The result of the try that counts. `luck` gives the share of research done, and random bits.
    pub fn fight(&self, aliens: u32, luck: impl FnOnce() -> (f64, u32)) -> BattleResult {
        const FLAWLESS: BattleResult = BattleResult::Won { soldiers_dead: 0 };
        // What the game will not auto-resolve is played by hand, and won.
        if matches!(self.config.model, BattleModel::Certain | BattleModel::Auto) {
            return FLAWLESS;
        }
        let (research, bits) = luck();
        let step = (research * RESEARCH_STEPS as f64 + 0.5) as usize;
        let tables = self.by_aliens[aliens as usize]
            .get_or_init(|| Box::new(std::array::from_fn(|_| OnceLock::new())));
        let table = tables[step]
            .get_or_init(|| Weighted::new(self.results(aliens, step as f64 / RESEARCH_STEPS as f64)));
        table.as_ref().map_or(FLAWLESS, |table| table.pick(bits))
    }

    /// A loss is replayed, so it counts only if every try before it was lost too.
    fn results(&self, aliens: u32, research: f64) -> Vec<(BattleResult, f64)> {
        let Skirmish { wins, losses } = self.one_try(aliens, research);
        let (lose, replays) = (losses.iter().sum::<f64>(), self.config.replays);
        let tries: f64 = (0..=replays).map(|lost| libm::pow(lose, lost.into())).sum();
        let last_try = libm::pow(lose, replays.into());
        let wins = wins
            .into_iter()
            .zip(0..)
            .map(|(chance, dead)| (BattleResult::Won { soldiers_dead: dead }, chance * tries));
        let losses = losses
            .into_iter()
            .zip(0..)
            .map(|(chance, left)| (BattleResult::Lost { aliens_left: left }, chance * last_try));
        wins.chain(losses).collect()
    }

    fn one_try(&self, aliens: u32, research: f64) -> Skirmish {
        let (config, soldiers) = (&self.config, self.soldiers);
        let between = |first: f64, last: f64| first + (last - first) * research;
        match config.model {
            BattleModel::KillRate => {
                let rate = between(config.soldier_kill_rate[0], config.soldier_kill_rate[1]);
                Skirmish::by_kill_rates(soldiers, aliens, rate, config.alien_kill_rate, config.luck)
            }
            BattleModel::Dice => {
                let ships = [0, 1, 2].map(|kind| {
                    between(config.ships[kind].into(), config.researched_ships[kind].into()).round() as u8
                });
                Skirmish::by_dice(soldiers, aliens, ships, config.alien_ships)
            }
            BattleModel::Logistic | BattleModel::Certain | BattleModel::Auto => {
                let excess = f64::from(aliens) / f64::from(soldiers)
                    - config.strength
                    - config.research_strength * research;
                let win = 1.0 / (1.0 + libm::exp(config.steepness * excess));
                let mut losses = binomial(aliens, config.alien_survival, 1.0 - win);
                losses[1] += std::mem::take(&mut losses[0]);
                Skirmish { wins: binomial(soldiers, config.deaths, win), losses }
            }
        }
    }
}

/// The chance of each number of hits in `trials`, times `weight`.
fn binomial(trials: u32, chance: f64, weight: f64) -> Vec<f64> {
    let mut chances = vec![0.0; trials as usize + 1];
    chances[0] = weight;
    for trial in 1..chances.len() {
        for hits in (1..=trial).rev() {
            chances[hits] += chances[hits - 1] * chance;
            chances[hits - 1] *= 1.0 - chance;
        }
    }
    chances
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scenario;

    /// The chance of a win, and the mean soldiers dead in one.
    fn wins(settings: &[&str], aliens: u32, research: f64) -> (f64, f64) {
        let results = Scenario::preset("standard", settings).rules().player.battles.results(aliens, research);
        assert!((results.iter().map(|result| result.1).sum::<f64>() - 1.0).abs() < 1e-9);
        assert!(
            !results
                .iter()
                .any(|&(result, chance)| result == BattleResult::Lost { aliens_left: 0 } && chance > 0.0)
        );
        let (mut won, mut dead) = (0.0, 0.0);
        for (result, chance) in results {
            if let BattleResult::Won { soldiers_dead } = result {
                (won, dead) = (won + chance, dead + chance * f64::from(soldiers_dead));
            }
        }
        (won, dead / won)
    }

    #[test]
    fn the_logistic_curve_gives_each_replay_a_fresh_try() {
        let one_try = 1.0 / (1.0 + (3.0f64 * (16.0 / 8.0 - 1.7 - 0.5 * 0.2)).exp());
        let (won, dead) = wins(&[], 16, 0.2);
        assert!((won - (1.0 - (1.0 - one_try).powi(3))).abs() < 1e-12);
        assert!((dead - 8.0 * 0.07).abs() < 1e-12);
    }

    #[test]
    fn the_dice_model_is_an_invasion_of_risk() {
        let plain = ["player.battle={model='dice',replays=0,ships=[0,0,0]}", "player.ground.squad_size=10"];
        assert!((wins(&plain, 10, 0.0).0 - 0.567593).abs() < 1e-6);
    }

    #[test]
    fn in_every_model_aliens_hurt_and_research_helps() {
        for model in ["logistic", "kill_rate", "dice"] {
            let won = |aliens, research| wins(&[&format!("player.battle.model={model}")], aliens, research).0;
            assert!(won(14, 0.0) < won(12, 0.0) && won(14, 0.0) < won(14, 1.0), "{model}");
        }
    }
}
