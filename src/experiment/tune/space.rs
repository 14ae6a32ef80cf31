//! The keys that a search may change, and what makes one change better than another.

use std::ops::Range;

use super::knob::{Knob, digits, tidy};
use crate::scenario::Scenario;
use crate::scenario::edit::{Edit, Handle, Operation};
use crate::scenario::facts::Reach;

/// What a change costs, where changing one more key costs 1.
mod cost {
    /// For moving a key over its whole range.
    pub const SIZE: f64 = 3.0;
    pub const DIGIT: f64 = 0.05;
    /// For each level that moves by a step of its own.
    pub const OWN_STEP: f64 = 0.2;
    /// For two levels that differed and no longer do.
    pub const TIE: f64 = 0.5;
    /// For levels that were alike and now go up and down.
    pub const ZIGZAG: f64 = 1.0;
    /// For two levels that change places, within ranges that the user gave.
    pub const CROSSING: f64 = 4.0;
    pub const FORBIDDEN: f64 = 1e9;
}

/// A value for each knob.
pub type Point = Vec<f64>;

/// A search that chooses its own keys takes in one of these after another, for as long as it must.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    /// What a mod can change and leave the levels without goals as they were.
    ModForTheseLevels,
    Any(Reach),
}

/// A key, with a knob for each level that it is tuned on, or one for all.
#[derive(Clone, Debug)]
pub struct Lever {
    /// The key, or the left side of an edit.
    pub name: String,
    pub reach: Reach,
    pub tier: Tier,
    pub knobs: Range<usize>,
    /// The lever that scales its whole table, if there is one.
    pub(super) factor: Option<usize>,
    /// If each level has its own value: that value, and its knob if it has one. The easiest is first.
    pub(super) ladder: Vec<(f64, Option<usize>)>,
}

impl Lever {
    /// One of its knobs as `--set` would name it, with its level only if there are several.
    pub fn name_of(&self, knob: &Knob) -> String {
        match knob.handle.level.as_ref().filter(|_| self.knobs.len() > 1) {
            Some(level) => format!("difficulties.{level}.{}", self.name),
            None => self.name.clone(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Space {
    pub knobs: Vec<Knob>,
    pub levers: Vec<Lever>,
    /// Whether the search chose the keys, and not the user.
    pub is_chosen: bool,
    /// Whether its points are kept to what `export` can write.
    pub(super) follows_the_game: bool,
}

impl Space {
    /// The allowed point that is nearest to the scenario as it is.
    pub fn start(&self) -> Point {
        self.knobs.iter().map(|knob| knob.snap(knob.original)).collect()
    }

    /// Each knob with its lever, and its value at `point`.
    pub fn settings<'a>(&'a self, point: &'a [f64]) -> impl Iterator<Item = (&'a Lever, &'a Knob, f64)> {
        self.levers
            .iter()
            .flat_map(move |it| it.knobs.clone().map(move |knob| (it, &self.knobs[knob], point[knob])))
    }

    pub fn moves(&self, lever: &Lever, point: &[f64]) -> bool {
        lever.knobs.clone().any(|knob| point[knob] != self.knobs[knob].original)
    }

    /// What turns `scenario` into the one at `point`.
    pub fn edits(&self, point: &[f64], scenario: &Scenario) -> Vec<Edit> {
        let mut edits = Vec::new();
        for (knob, &value) in self.knobs.iter().zip(point).filter(|(knob, value)| knob.original != **value) {
            edits.push(knob.edit(value));
            let is_bound = self.follows_the_game && knob.handle.operation == Operation::Set;
            let effects = |value| scenario.side_effects_in_a_mod(&knob.handle.pattern, value);
            let is_new = |effect: &(&str, f64)| is_bound && !effects(knob.original).contains(effect);
            for (key, amount) in effects(value).into_iter().filter(is_new) {
                edits.push(Edit { handle: Handle { pattern: key.into(), ..knob.handle.clone() }, amount });
            }
        }
        edits
    }

    /// Few keys, small steps and round numbers cost least.
    pub(super) fn cost(&self, point: &[f64]) -> f64 {
        self.levers.iter().map(|lever| self.cost_of(lever, point)).sum()
    }

    pub(super) fn cost_of(&self, lever: &Lever, point: &[f64]) -> f64 {
        if !self.moves(lever, point) {
            return 0.0;
        }
        let step = |knob: usize| tidy(point[knob] - self.knobs[knob].original);
        let mut total = 1.0 - cost::OWN_STEP + self.cost_of_order(lever, point);
        for knob in lever.knobs.clone().filter(|&knob| step(knob) != 0.0) {
            let (size, value) = (self.knobs[knob].change(point[knob]), point[knob]);
            let digits =
                if lever.knobs.len() > 1 { digits(value).min(digits(step(knob))) } else { digits(value) };
            total += cost::SIZE * size / lever.knobs.len() as f64 + cost::DIGIT * digits;
            if (lever.knobs.start..knob).all(|other| step(other) != step(knob)) {
                total += cost::OWN_STEP;
            }
        }
        total
    }

    fn cost_of_order(&self, lever: &Lever, point: &[f64]) -> f64 {
        let value = |(original, knob): (f64, Option<usize>)| knob.map_or(original, |knob| point[knob]);
        let steps = || lever.ladder.windows(2).map(|it| (it[1].0 - it[0].0, value(it[1]) - value(it[0])));
        let zigzags = |step: fn((f64, f64)) -> f64| {
            steps().any(|it| step(it) > 0.0) && steps().any(|it| step(it) < 0.0)
        };
        let ties = steps().filter(|&(was, now)| was != 0.0 && now == 0.0).count();
        let disorder = match () {
            () if self.crosses(lever, point) => {
                if self.is_chosen {
                    cost::FORBIDDEN
                } else {
                    cost::CROSSING
                }
            }
            () if zigzags(|step| step.0) || !zigzags(|step| step.1) => 0.0,
            // A level without goals is held where it is, which may leave its neighbours no other way.
            () if self.is_chosen && lever.knobs.len() == lever.ladder.len() => cost::FORBIDDEN,
            () => cost::ZIGZAG,
        };
        disorder + cost::TIE * ties as f64
    }

    /// Whether levels that were in order change places.
    pub fn crosses(&self, lever: &Lever, point: &[f64]) -> bool {
        let value = |(original, knob): (f64, Option<usize>)| knob.map_or(original, |knob| point[knob]);
        let pairs = || lever.ladder.windows(2);
        let is_sorted = |sign: f64| pairs().all(|it| sign * (it[1].0 - it[0].0) >= 0.0);
        let goes_against = |sign: f64| pairs().any(|it| sign * (value(it[1]) - value(it[0])) < 0.0);
        [1.0, -1.0].into_iter().any(|sign| is_sorted(sign) && !is_sorted(-sign) && goes_against(sign))
    }
}
