//! The game's auto-resolved battle. Only numbers, health and the difficulty count.

use crate::campaign::fight_dice::FightDice;
use crate::scenario::config::{Config, Health};

const SOLDIER_SKILL: f64 = 0.5;
/// The aliens' skill is drawn between these, once a battle.
const ALIEN_SKILL: [f64; 2] = [0.2, 0.8];
/// The share of 100 health that the best hit takes.
const POWER: f64 = 0.5;
const POWER_PER_DIFFICULTY: f64 = 0.05;
/// While civilians live, this share of the aliens' shots and of the soldiers' stray ones goes their way.
const CIVILIAN_SHARE: f64 = 2.0 / 3.0;
/// The chance that a miss grazes a friend, for a shooter who never hits.
const STRAY_CHANCE: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fighter {
    /// Dead at 0.
    pub health: u32,
    pub full_health: u32,
}

impl Fighter {
    pub fn fresh(Health(range): Health, dice: &mut FightDice) -> Self {
        let health = dice.within(range);
        Self { health, full_health: health }
    }

    /// An alien of any of these species.
    pub fn alien(species: &[Health], dice: &mut FightDice) -> Self {
        Self::fresh(species[dice.within([0, species.len() as u32]) as usize], dice)
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Soldiers,
    Aliens,
    Civilians,
}

/// A shot that drew blood.
#[derive(Clone, Copy, Debug)]
pub struct Wound {
    pub round: u32,
    pub by: (Side, usize),
    pub to: (Side, usize),
    pub damage: u32,
    pub health_left: u32,
}

/// The three sides, before a battle and after it.
#[derive(Clone, Debug, Default)]
pub struct Field {
    /// In the order of [`Side`].
    pub sides: [Vec<Fighter>; 3],
    living: [u32; 3],
    /// The soldiers' damage to aliens, overkill included, less that to their own side.
    pub net_damage: i64,
    pub civilians_killed_by_soldiers: u32,
}

impl Field {
    /// Puts new aliens and civilians before these soldiers.
    pub fn set(
        &mut self,
        config: &Config,
        species: &[Health],
        [aliens, civilians]: [u32; 2],
        dice: &mut FightDice,
    ) {
        let [_, alien_side, civilian_side] = &mut self.sides;
        alien_side.clear();
        alien_side.extend((0..aliens).map(|_| Fighter::alien(species, dice)));
        civilian_side.clear();
        civilian_side
            .extend((0..civilians).map(|_| Fighter::fresh(config.auto_resolve.civilian_health, dice)));
    }

    pub fn living(&self, side: Side) -> u32 {
        self.living[side as usize]
    }

    pub fn dead(&self, side: Side) -> u32 {
        self.sides[side as usize].len() as u32 - self.living(side)
    }

    /// Fights until the aliens are dead, or have nobody left to shoot. The player wins if any soldier lives.
    pub fn fight(&mut self, config: &Config, dice: &mut FightDice, mut witness: impl FnMut(Wound)) {
        self.living = self.sides.each_ref().map(|side| side.iter().filter(|it| it.is_alive()).count() as u32);
        (self.net_damage, self.civilians_killed_by_soldiers) = (0, 0);
        let alien_skill = ALIEN_SKILL[0] + (ALIEN_SKILL[1] - ALIEN_SKILL[0]) * dice.unit();
        let soldier_power = POWER - POWER_PER_DIFFICULTY * f64::from(config.auto_resolve.difficulty);
        let shooters = [(Side::Soldiers, SOLDIER_SKILL, soldier_power), (Side::Aliens, alien_skill, POWER)]
            .map(|(side, skill, power)| {
                let skill = skill_in_condition(skill, &self.sides[side as usize]);
                // The game divides whole numbers here, so that a wound improves the aim that it should spoil.
                let [unhurt, hurt] = [lowered(skill, 0.5), skill];
                (side, if config.quirks.wounds_improve_aim { [unhurt, hurt] } else { [hurt, unhurt] }, power)
            });
        for round in 1.. {
            for (side, chances, power) in shooters {
                for shooter in 0..self.sides[side as usize].len() {
                    if self.is_over() {
                        return;
                    }
                    let Fighter { health, full_health } = self.sides[side as usize][shooter];
                    if health > 0
                        && let Some((to, damage)) =
                            self.shoot(side, chances[usize::from(health < full_health)], power, dice)
                    {
                        let health_left = self.wound(side, to, damage);
                        witness(Wound { round, by: (side, shooter), to, damage, health_left });
                    }
                }
            }
            if self.is_over() {
                return;
            }
        }
    }

    fn is_over(&self) -> bool {
        self.living(Side::Aliens) == 0 || self.living(Side::Soldiers) + self.living(Side::Civilians) == 0
    }

    /// Whom a shot hurts, and how much.
    fn shoot(
        &self,
        side: Side,
        chance: f64,
        power: f64,
        dice: &mut FightDice,
    ) -> Option<((Side, usize), u32)> {
        let luck = dice.unit();
        let (hits_an_alien, damage) = if luck <= chance {
            (side == Side::Soldiers, power * (chance - luck) / chance)
        } else {
            let stray = Some(dice.unit()).filter(|&luck| luck < STRAY_CHANCE * (1.0 - chance))?;
            (side == Side::Aliens, (1.0 - power) * stray)
        };
        let victims = match (self.living(Side::Soldiers), self.living(Side::Civilians)) {
            _ if hits_an_alien => Side::Aliens,
            (_, 0) => Side::Soldiers,
            (0, _) => Side::Civilians,
            _ if dice.chance(CIVILIAN_SHARE) => Side::Civilians,
            _ => Side::Soldiers,
        };
        // The game draws among the dead too, and moves on to the next who lives.
        let members = &self.sides[victims as usize];
        let drawn = dice.within([0, members.len() as u32]) as usize;
        let victim = (drawn..members.len()).chain(0..drawn).find(|&at| members[at].is_alive())?;
        Some(((victims, victim), (100.0 * damage) as u32)).filter(|hit| hit.1 > 0)
    }

    /// Returns the victim's health.
    fn wound(&mut self, by: Side, (side, index): (Side, usize), damage: u32) -> u32 {
        let health = &mut self.sides[side as usize][index].health;
        *health = health.saturating_sub(damage);
        let is_dead = u32::from(*health == 0);
        self.living[side as usize] -= is_dead;
        if by == Side::Soldiers {
            self.net_damage += if side == Side::Aliens { i64::from(damage) } else { -i64::from(damage) };
            self.civilians_killed_by_soldiers += if side == Side::Civilians { is_dead } else { 0 };
        }
        *health
    }
}

/// A side that is fit fights above its skill, and one that brings wounds to the battle below it.
fn skill_in_condition(skill: f64, side: &[Fighter]) -> f64 {
    let sum = |figure: fn(&Fighter) -> u32| f64::from(side.iter().map(figure).sum::<u32>());
    let unhurt = sum(|it| u32::from(it.health >= it.full_health)) / sum(|_| 1).max(1.0);
    let condition = (unhurt + sum(|it| it.health) / sum(|it| it.full_health).max(1.0)) / 2.0;
    let effect = lowered((2.0 * condition - 1.0).abs(), 0.5) / 2.0;
    if condition > 0.5 { raised(skill, effect) } else { lowered(skill, effect) }
}

fn raised(value: f64, effect: f64) -> f64 {
    value * (2.0 - effect) / (1.0 + value - effect)
}

fn lowered(value: f64, effect: f64) -> f64 {
    1.0 - (1.0 - value) * (2.0 - effect) / (2.0 - value - effect)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fresh_side_hits_at_its_skill_and_better_once_wounded() {
        let skill = skill_in_condition(SOLDIER_SKILL, &[Fighter { health: 100, full_health: 100 }; 8]);
        assert!((skill - 0.75).abs() < 1e-12 && (lowered(skill, 0.5) - SOLDIER_SKILL).abs() < 1e-12);
        assert!(skill_in_condition(SOLDIER_SKILL, &[Fighter { health: 50, full_health: 100 }; 8]) < 0.45);
    }
}
