//! A soldier between auto-resolved battles: wounds that last, healing and experience.

use super::auto::Fighter;
use crate::campaign::fight_dice::FightDice;
use crate::scenario::config::AutoResolveConfig;

/// The experience that a point of damage brings, at most.
const EXPERIENCE_PER_DAMAGE: f64 = 0.06;
/// The most experience from one battle, in health and in strength.
const MOST_EXPERIENCE: [f64; 2] = [360.0, 125.0];
/// In a hospital, each point of strength adds this many times the usual healing.
const HEALING_PER_STRENGTH: f64 = 0.15;

#[derive(Clone, Copy, Debug)]
pub struct Soldier {
    health: u32,
    /// Full health and strength as a recruit, and the experience in each.
    at_first: [u32; 2],
    experience: [u32; 2],
    /// The same two figures now.
    figures: [u32; 2],
}

impl Soldier {
    pub fn recruit(config: &AutoResolveConfig, dice: &mut FightDice) -> Self {
        let at_first = [config.soldier_health.0, config.soldier_strength].map(|range| dice.within(range));
        Self { health: at_first[0], at_first, experience: [0; 2], figures: at_first }
    }

    pub fn fighter(&self) -> Fighter {
        Fighter { health: self.health, full_health: self.figures[0] }
    }

    pub fn heal(&mut self, midnights: u32, has_hospital: bool, config: &AutoResolveConfig) {
        let [full, strength] = self.figures.map(f64::from);
        let care = if has_hospital { 1.0 + (HEALING_PER_STRENGTH * strength).trunc() } else { 1.0 };
        let each = (config.healing_rate * care * (full / 100.0).max(1.0)).trunc();
        self.health = (f64::from(self.health) + each * f64::from(midnights)).min(full) as u32;
    }

    /// Present health does not rise with full health, so even the unhurt count as wounded until midnight.
    pub fn survive(&mut self, health: u32, net_damage: i64, dice: &mut FightDice) {
        self.health = health;
        for (at, most) in MOST_EXPERIENCE.into_iter().enumerate() {
            self.experience[at] += (EXPERIENCE_PER_DAMAGE * net_damage as f64 * dice.unit()).min(most) as u32;
            self.figures[at] =
                self.at_first[at] + libm::pow(f64::from(self.experience[at]) / 10.0, 0.6) as u32;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hospital_heals_by_strength_and_never_past_full_health() {
        let healed = |midnights, has_hospital| {
            let mut soldier =
                Soldier { health: 20, at_first: [109, 34], experience: [0; 2], figures: [109, 34] };
            soldier.heal(midnights, has_hospital, &AutoResolveConfig::default());
            soldier.health
        };
        assert_eq!([healed(1, false), healed(1, true), healed(3, true), healed(9, true)], [22, 33, 59, 109]);
    }
}
