//! Ground battles: functions of their sides and dice.

pub mod auto;
mod soldier;

use self::auto::{Field, Side};
pub use self::soldier::Soldier;
use super::dice::Stream;
use super::event::Event;
use super::fight_dice::FightDice;
use crate::scenario::config::{Config, Health};
use crate::scenario::rules::{BattleResult, Rules};

#[derive(Clone, Copy, Debug)]
pub struct Battle {
    pub aliens: u32,
    pub aliens_left: u8,
    pub civilians: u8,
    pub civilians_dead: u8,
    /// Those of them whom soldiers killed, who count twice.
    pub civilians_shot: u8,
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
                Self { aliens, aliens_left: 0, civilians, civilians_dead, civilians_shot: 0, soldiers_dead }
            }
            BattleResult::Lost { aliens_left } => {
                let soldiers_dead = player.ground.squad_size as u8;
                Self {
                    aliens,
                    aliens_left,
                    civilians,
                    civilians_dead: civilians,
                    civilians_shot: 0,
                    soldiers_dead,
                }
            }
        }
    }

    /// A battle that the game decides. The squad keeps its wounds, and loses its dead.
    pub fn auto_resolve(
        squad: &mut Vec<Soldier>,
        species: &[Health],
        aliens: u32,
        civilians: u8,
        config: &Config,
        dice: &mut FightDice,
    ) -> Self {
        let mut field = Field::default();
        field.sides[Side::Soldiers as usize].extend(squad.iter().map(Soldier::fighter));
        field.set(config, species, [aliens, civilians.into()], dice);
        field.fight(config, dice, |_| {});
        for (soldier, fighter) in squad.iter_mut().zip(&field.sides[Side::Soldiers as usize]) {
            soldier.survive(fighter.health, field.net_damage, dice);
        }
        squad.retain(|soldier| soldier.fighter().is_alive());
        Self {
            aliens,
            aliens_left: field.living(Side::Aliens) as u8,
            civilians,
            civilians_dead: field.dead(Side::Civilians) as u8,
            civilians_shot: field.civilians_killed_by_soldiers as u8,
            soldiers_dead: field.dead(Side::Soldiers) as u8,
        }
    }

    pub fn is_won(self) -> bool {
        self.aliens_left == 0
    }

    pub fn event(self) -> Event {
        let Self { aliens, aliens_left, civilians, civilians_dead, soldiers_dead, .. } = self;
        let result = if self.is_won() {
            BattleResult::Won { soldiers_dead }
        } else {
            BattleResult::Lost { aliens_left }
        };
        Event::Battle { aliens, civilians, civilians_dead, soldiers_dead, result }
    }
}
