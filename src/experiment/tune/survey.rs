//! Measuring what each knob does to each goal, with the others held still.

use std::sync::Arc;

use super::bench::Bench;
use super::space::Point;
use super::trial::{Aim, Room, Trial};
use crate::error::Result;

/// With more knobs than this, some would seem to help by luck, so effects within noise count as none.
const FEW_KNOBS: usize = 3;

/// How closely a survey looks.
#[derive(Clone, Copy)]
pub struct Grain {
    /// The values tried on each side of a knob, and how much they crowd towards the centre.
    pub per_side: usize,
    pub power: f64,
    pub runs: u64,
}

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

/// Whether two trials differ in a room by more than luck would make them.
pub fn stands_out(room: &Room, centre: &Room) -> bool {
    (room.room - centre.room).abs() > 0.6 * libm::hypot(room.noise, centre.noise)
}

/// A curve for each of the `knobs`, through `centre`.
pub fn survey(
    bench: &mut Bench,
    centre: &Point,
    knobs: &[usize],
    grain: Grain,
    aim: Aim,
) -> Result<Vec<Curve>> {
    let (space, Some(middle)) = (bench.space, bench.play_one(centre, grain.runs, aim)?) else {
        return Ok(Vec::new());
    };
    let values = Vec::from_iter(
        knobs.iter().map(|&it| space.knobs[it].stations(centre[it], grain.per_side, grain.power)),
    );
    let points =
        knobs.iter().zip(&values).flat_map(|(&knob, all)| all.iter().map(move |&it| with(centre, knob, it)));
    let mut trials = bench.play(&Vec::from_iter(points), grain.runs, aim)?.into_iter();
    let curve = |(&knob, values): (&usize, &Vec<f64>)| {
        let own = trials.by_ref().take(values.len()).flatten();
        let own: Vec<Arc<Trial>> = own.filter(|trial| trial.rooms.len() == middle.rooms.len()).collect();
        let counts = |(at, centre): (usize, &Room)| {
            knobs.len() <= FEW_KNOBS || own.iter().any(|trial| stands_out(&trial.rooms[at], centre))
        };
        let counts = Vec::from_iter(middle.rooms.iter().enumerate().map(counts));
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
