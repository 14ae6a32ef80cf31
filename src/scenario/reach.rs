//! What a scenario's version of the game lets a designer change.

use super::Scenario;
use super::facts::{Fact, Reach};
use super::schema::{Key, KeyType};
use super::version::MAX_DIFFICULTY;

/// The values that a mod can give a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ModValues {
    pub range: [f64; 2],
    pub are_whole: bool,
    /// Whether each level can have its own.
    pub are_per_level: bool,
}

impl Scenario {
    /// What it takes to change a key in the game. `Code` for one that does not exist.
    pub(crate) fn reach(&self, key: &str) -> Reach {
        Key::find(key).map_or(Reach::Code, |key| key.reach(self.config().game_version))
    }

    /// None for a key that no mod can change.
    pub(crate) fn mod_values(&self, key: &str) -> Option<ModValues> {
        let (key, version) = (Key::find(key).ok()?, self.config().game_version);
        let (facts, [least, most]) = (key.facts(), key.range());
        (facts.reach(version) == Reach::Mod).then(|| ModValues {
            range: facts.range_in_scripts(version).map(|end| end.clamp(least, most)),
            are_whole: key.kind() == KeyType::Whole || facts.is_whole_in_scripts(),
            are_per_level: facts.is_per_level(version),
        })
    }

    /// The other keys that a mod cannot help moving when it gives `key` this value, and to what.
    pub(crate) fn side_effects_in_a_mod(&self, key: &str, value: f64) -> Vec<(&'static str, f64)> {
        let is_pace = Key::find(key).is_ok_and(|key| key.facts().home(|_| true) == Fact::Pace);
        let difficulty = self.config().game_version.release().hours_per_point - value;
        let effects = [
            xvi_start_missions(difficulty),
            ("auto_resolve.difficulty", difficulty.clamp(-MAX_DIFFICULTY, MAX_DIFFICULTY)),
        ];
        effects.into_iter().filter(|(key, _)| is_pace && self.value(key).is_some()).collect()
    }
}

/// XVI starts with 1, 2 or 3 building missions, as a campaign's `difficulty` is below, at or above 0.
pub fn xvi_start_missions(difficulty: f64) -> (&'static str, f64) {
    ("xvi.start_missions.building", 2.0 + difficulty.clamp(-1.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mod_moves_the_pace_by_four_hours_and_speeds_by_whole_degrees() {
        let scenario = Scenario::preset("ufoai-2.5", &[]);
        let pace = ModValues { range: [20.0, 28.0], are_whole: true, are_per_level: true };
        assert_eq!(scenario.mod_values("interest.hours_per_point"), Some(pace));
        let speed = scenario.mod_values("ufos.scout.speed").unwrap();
        assert!(speed.are_whole && !speed.are_per_level);
        assert_eq!(
            (scenario.mod_values("spawn.max_slots"), scenario.reach("spawn.max_slots")),
            (None, Reach::Rebuild)
        );
        let follows = scenario.side_effects_in_a_mod("interest.hours_per_point", 25.0);
        assert_eq!(follows, [("xvi.start_missions.building", 1.0), ("auto_resolve.difficulty", -1.0)]);
    }
}
