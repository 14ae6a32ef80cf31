//! Foreseeing any point from a survey, as if the knobs' effects added up, and finding the best of them.

use super::space::{Lever, Point, Space};
use super::survey::Curve;
use super::trial::{Aim, Trial, price_of_missing};

/// Misses weigh more at each stage, so that the keys that do most come in first.
const PRESSURES: [f64; 5] = [30.0, 300.0, 3e3, 3e4, 3e5];
const MOST_STEPS: usize = 40;

pub struct Model<'a> {
    space: &'a Space,
    /// Each lever that was surveyed, with its knobs' curves.
    levers: Vec<(&'a Lever, Vec<&'a Curve>)>,
    /// The trial that all foresight starts from, so that the model is right where it matters most.
    anchor: &'a Trial,
    weights: Vec<f64>,
}

/// A point, and the rooms that are foreseen there.
#[derive(Clone)]
struct Guess {
    point: Point,
    rooms: Vec<f64>,
}

/// What a guess's rooms cost. Under pressure the price is smooth, which lets one knob make way for another.
#[derive(Clone, Copy)]
enum Price {
    Pressure(f64),
    True,
}

impl<'a> Model<'a> {
    pub fn new(space: &'a Space, curves: &'a [Curve], anchor: &'a Trial, aim: Aim) -> Self {
        let usable = |curve: &&Curve| curve.at(anchor.point[curve.knob]).is_some();
        let own = |lever: &Lever| {
            Vec::from_iter(curves.iter().filter(|it| lever.knobs.contains(&it.knob)).filter(usable))
        };
        let levers = space.levers.iter().map(|lever| (lever, own(lever))).filter(|it| !it.1.is_empty());
        Self {
            space,
            levers: levers.collect(),
            anchor,
            weights: anchor.rooms.iter().map(|it| aim.weight(it)).collect(),
        }
    }

    /// The best point that it finds, with its foreseen score.
    pub fn best(&self) -> (Point, f64) {
        let here = Guess {
            point: self.anchor.point.clone(),
            rooms: self.anchor.rooms.iter().map(|it| it.room).collect(),
        };
        let afresh = (0..self.levers.len()).fold(here.clone(), |guess, lever| self.undone(&guess, lever));
        let mut best = self.descend(here.clone(), Price::True, None);
        for (start, pressures) in [(afresh, &PRESSURES[..]), (here, &PRESSURES[2..])] {
            self.keep_better(&mut best, self.press(start, pressures, None));
        }
        // A key may be needless, or a whole one better a step away, once the others make up for it.
        for (at, (lever, curves)) in self.levers.iter().enumerate() {
            if !self.space.moves(lever, &best.point) {
                continue;
            }
            let steps = if self.space.knobs[lever.knobs.start].is_whole { &[-1.0, 1.0][..] } else { &[] };
            let stepped = steps.iter().filter_map(|&step| self.shifted(&best, curves, step));
            for start in Vec::from_iter(stepped.chain([self.undone(&best, at)])) {
                self.keep_better(&mut best, self.press(start, &PRESSURES[2..], Some(at)));
            }
        }
        let score = self.score(&best);
        (best.point, score)
    }

    fn score(&self, guess: &Guess) -> f64 {
        self.space.cost(&guess.point) + self.price(&guess.rooms, Price::True)
    }

    fn keep_better(&self, best: &mut Guess, other: Guess) {
        if self.score(&other) < self.score(best) {
            *best = other;
        }
    }

    fn price(&self, rooms: &[f64], price: Price) -> f64 {
        let (mut squares, mut misses) = (0.0, 0.0);
        for ((room, weight), known) in rooms.iter().zip(&self.weights).zip(&self.anchor.rooms) {
            let lack = (known.margin - room).max(0.0);
            squares += weight * lack * lack;
            misses += if *room < 0.0 { *weight } else { 0.0 };
        }
        match price {
            Price::Pressure(pressure) => pressure * squares,
            Price::True => price_of_missing(squares, misses),
        }
    }

    /// The best that comes of descending under each pressure in turn. The lever `held` stays where it is.
    fn press(&self, mut guess: Guess, pressures: &[f64], held: Option<usize>) -> Guess {
        let mut best = guess.clone();
        for &pressure in pressures {
            guess = self.descend(guess, Price::Pressure(pressure), held);
            self.keep_better(&mut best, guess.clone());
        }
        self.descend(best, Price::True, held)
    }

    /// Takes the best step of any one knob, or of one key's levels together, for as long as there is one.
    fn descend(&self, mut guess: Guess, price: Price, held: Option<usize>) -> Guess {
        let mut scratch = guess.clone();
        for _ in 0..MOST_STEPS {
            let (now, mut best) = (self.price(&guess.rooms, price), (1e-6, None));
            for (_, (lever, curves)) in self.levers.iter().enumerate().filter(|it| Some(it.0) != held) {
                let cost = self.space.cost_of(lever, &guess.point);
                for group in groups(curves) {
                    let (knob, value) = (&self.space.knobs[group[0].knob], guess.point[group[0].knob]);
                    for step in knob.around(value).into_iter().map(|other| other - value) {
                        scratch.rooms.copy_from_slice(&guess.rooms);
                        if self.shift(&mut scratch, group, step).is_some() {
                            let most_gain = now + cost - self.price(&scratch.rooms, price);
                            let gain = if most_gain > best.0 {
                                most_gain - self.space.cost_of(lever, &scratch.point)
                            } else {
                                0.0
                            };
                            best = if gain > best.0 { (gain, Some((group, step))) } else { best };
                        }
                        group.iter().for_each(|curve| scratch.point[curve.knob] = guess.point[curve.knob]);
                    }
                }
            }
            let Some(next) = best.1.and_then(|(group, step)| self.shifted(&guess, group, step)) else {
                break;
            };
            (scratch, guess) = (next.clone(), next);
        }
        guess
    }

    fn shifted(&self, guess: &Guess, curves: &[&Curve], step: f64) -> Option<Guess> {
        let mut guess = guess.clone();
        self.shift(&mut guess, curves, step).map(|()| guess)
    }

    /// Moves each of those knobs by `step`, as far as it can go. None if that leaves what was surveyed.
    fn shift(&self, guess: &mut Guess, curves: &[&Curve], step: f64) -> Option<()> {
        for curve in curves {
            let from = guess.point[curve.knob];
            let to = self.space.knobs[curve.knob].snap(from + step);
            let changes = curve.at(to)?.zip(curve.at(from)?).map(|(to, from)| to - from);
            guess.rooms.iter_mut().zip(changes).for_each(|(room, change)| *room += change);
            guess.point[curve.knob] = to;
        }
        Some(())
    }

    /// With one lever back where it was.
    fn undone(&self, guess: &Guess, lever: usize) -> Guess {
        self.levers[lever].1.iter().fold(guess.clone(), |guess, &curve| {
            let step = self.space.knobs[curve.knob].original - guess.point[curve.knob];
            self.shifted(&guess, &[curve], step).unwrap_or(guess)
        })
    }
}

/// Each level alone, and each with all those below it or above it, so that levels can move and keep their order.
fn groups<'c>(curves: &'c [&'c Curve]) -> impl Iterator<Item = &'c [&'c Curve]> {
    let lower = (2..=curves.len()).map(|end| &curves[..end]);
    let upper = (1..curves.len().saturating_sub(1)).map(|start| &curves[start..]);
    curves.chunks(1).chain(lower).chain(upper)
}
