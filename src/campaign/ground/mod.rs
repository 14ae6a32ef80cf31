//! Ground battles: functions of their sides and dice.

pub mod auto;

use super::dice::Stream;
use super::event::Event;
use crate::scenario::rules::{BattleResult, Rules};

#[derive(Clone, Copy, Debug)]
pub struct Battle {
    pub aliens: u32,
    pub aliens_left: u8,
    pub civilians: u8,
    pub civilians_dead: u8,
    pub soldiers_dead: u8,
}

impl Battle {
    /// A battle that the player plays by hand. In a win each civilian survives by chance, and in a loss all die.
    pub fn fight(
        aliens: u32,
        civilians: u8,
        research_done: impl FnOnce() -> f64,
        dice: &mut Stream,
        rules: &Rules,
    ) -> Self {
        let player = &rules.config.player;
        match rules.player.battles.fight(aliens, || (research_done(), dice.bits())) {
            BattleResult::Won { soldiers_dead } => {
                let at_risk = if player.battle.saved < 1.0 { civilians } else { 0 };
                let civilians_dead = (0..at_risk).filter(|_| !dice.chance(player.battle.saved)).count() as u8;
                Self { aliens, aliens_left: 0, civilians, civilians_dead, soldiers_dead }
            }
            BattleResult::Lost { aliens_left } => {
                let soldiers_dead = player.ground.squad_size as u8;
                Self { aliens, aliens_left, civilians, civilians_dead: civilians, soldiers_dead }
            }
        }
    }

    pub fn is_won(self) -> bool {
        self.aliens_left == 0
    }

    pub fn event(self) -> Event {
        let Self { aliens, aliens_left, civilians, civilians_dead, soldiers_dead } = self;
        let result = if self.is_won() {
            BattleResult::Won { soldiers_dead }
        } else {
            BattleResult::Lost { aliens_left }
        };
        Event::Battle { aliens, civilians, civilians_dead, soldiers_dead, result }
    }
}
