//! Measuring what each knob does to each goal, with the others held still.

use std::sync::Arc;

use indexmap::IndexSet;

use super::bench::{Bench, FEWEST_RUNS};
use super::space::Point;
use super::trial::{Aim, Room, Trial};
use crate::error::Result;

/// Screening keeps this many keys for each goal that is missed, and this many in all.
const KEYS_FOR_A_GOAL: usize = 3;
const MOST_KEYS: usize = 8;
/// With more knobs than this, some would seem to help by luck, so effects within noise count as none.
const FEW_KNOBS: usize = 3;

/// One knob's effect on every room: measured at some values, and taken as straight between them.
pub struct Curve {
    pub knob: usize,
    /// Rising. Each has the change of every room from the centre of the survey.
    pub stations: Vec<(f64, Vec<f64>)>,
}

impl Curve {
    /// None beyond the values that made valid scenarios.
    pub fn at(&self, value: f64) -> Option<impl Iterator<Item = f64>> {
        let above = self.stations.partition_point(|station| station.0 < value);
        let high = self.stations.get(above)?;
        let low = if high.0 == value { high } else { self.stations.get(above.checked_sub(1)?)? };
        let share = if high.0 == value { 0.0 } else { (value - low.0) / (high.0 - low.0) };
        Some(low.1.iter().zip(&high.1).map(move |(low, high)| low + share * (high - low)))
    }
}

pub fn with(point: &[f64], knob: usize, value: f64) -> Point {
    let mut point = point.to_vec();
    point[knob] = value;
    point
}

/// A curve for each knob of the `levers`, through `centre`.
pub fn survey(
    bench: &mut Bench,
    centre: &Point,
    levers: &[usize],
    per_side: usize,
    runs: u64,
) -> Result<Vec<Curve>> {
    let (space, Some(middle)) = (bench.space, bench.play_one(centre, runs)?) else { return Ok(Vec::new()) };
    let knobs = Vec::from_iter(levers.iter().flat_map(|&lever| space.levers[lever].knobs.clone()));
    let values = Vec::from_iter(knobs.iter().map(|&knob| space.knobs[knob].stations(centre[knob], per_side)));
    let points =
        knobs.iter().zip(&values).flat_map(|(&knob, all)| all.iter().map(move |&it| with(centre, knob, it)));
    let mut trials = bench.play(&Vec::from_iter(points), runs)?.into_iter();
    let curve = |(&knob, values): (&usize, &Vec<f64>)| {
        let own = trials.by_ref().take(values.len()).flatten();
        let own: Vec<Arc<Trial>> = own.filter(|trial| trial.rooms.len() == middle.rooms.len()).collect();
        let stands_out = |at: usize, centre: &Room| {
            let is_clear =
                |it: &Room| (it.room - centre.room).abs() > 0.6 * libm::hypot(it.noise, centre.noise);
            knobs.len() <= FEW_KNOBS || own.iter().any(|trial| is_clear(&trial.rooms[at]))
        };
        let counts = Vec::from_iter(middle.rooms.iter().enumerate().map(|(at, room)| stands_out(at, room)));
        let station = |trial: &Arc<Trial>| {
            let rooms = trial.rooms.iter().zip(&middle.rooms).zip(&counts);
            let effects =
                rooms.map(|((it, centre), &counts)| if counts { it.room - centre.room } else { 0.0 });
            (trial.point[knob], effects.collect())
        };
        Curve { knob, stations: own.iter().map(station).collect() }
    };
    Ok(knobs.iter().zip(&values).map(curve).collect())
}

/// Of many `levers`, those that `best` has moved, and those that do most for the goals that it misses.
pub fn screen(bench: &mut Bench, best: &Trial, levers: &[usize], aim: Aim) -> Result<Vec<usize>> {
    let (space, curves) = (bench.space, survey(bench, &best.point, levers, 1, FEWEST_RUNS)?);
    let lack = |room: &Room, effect: f64| (room.margin - room.room - effect).max(0.0) * aim.weight(room);
    // What a station gains for one claim, less a part of what it loses for the others.
    let gain = |claim: usize, effects: &[f64]| {
        let gains = best.rooms.iter().zip(effects).map(|(room, &effect)| {
            match lack(room, 0.0) - lack(room, effect) {
                _ if room.claim == claim && lack(room, 0.0) > 0.0 => effect.min(4.0 * lack(room, 0.0) + 0.1),
                gain if room.claim != claim => 0.1 * gain,
                _ => 0.0,
            }
        });
        gains.sum::<f64>()
    };
    let missed =
        IndexSet::<usize>::from_iter(best.rooms.iter().filter(|it| lack(it, 0.0) > 0.0).map(|it| it.claim));
    let ranking = |&claim: &usize| {
        let worth = |&lever: &usize| {
            let own = curves.iter().filter(|curve| space.levers[lever].knobs.contains(&curve.knob));
            let helps = |effects: &&Vec<f64>| {
                best.rooms.iter().zip(*effects).any(|(it, &by)| it.claim == claim && by > 0.0)
            };
            let stations = own.flat_map(|curve| &curve.stations).map(|station| &station.1).filter(helps);
            Some((stations.map(|effects| gain(claim, effects)).reduce(f64::max)?, lever))
        };
        let mut ranked = Vec::from_iter(levers.iter().filter_map(worth));
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked
    };
    let rankings = Vec::from_iter(missed.iter().map(ranking));
    let places = 0..KEYS_FOR_A_GOAL.max(MOST_KEYS / 2 / missed.len().max(1));
    let helpers =
        places.flat_map(|place| rankings.iter().filter_map(move |ranked| Some(ranked.get(place)?.1)));
    let moved = levers.iter().copied().filter(|&lever| space.moves(&space.levers[lever], &best.point));
    let helpers = IndexSet::<usize>::from_iter(helpers).into_iter().take(MOST_KEYS);
    Ok(IndexSet::<usize>::from_iter(moved.chain(helpers)).into_iter().collect())
}
