//! Moving several keys at once, by how each one moves each goal.

use super::search::with;
use super::trial::{Bench, Point, Trial, sort_by};
use crate::error::Result;

const MOST_STEPS: usize = 6;
/// A slope is measured over this share of a key's range, which is wide enough to stand out of the noise.
const SPAN: f64 = 0.05;
const PROJECTIONS: usize = 500;
/// Steps aim past the safety margin, so that a slightly wrong slope still lands inside it.
const CAUTION: f64 = 1.4;

/// Follows the slopes from `from` while that lessens the miss. The knob `held` stays where it is.
pub fn descend(bench: &mut Bench<'_>, from: &Point, held: Option<usize>, runs: u64) -> Result<Point> {
    let Some(mut here) = bench.play(std::slice::from_ref(from), runs)?.pop() else { return Ok(from.clone()) };
    for _ in 0..MOST_STEPS {
        if here.rank()[0] == 0.0 {
            break;
        }
        let slopes = slopes(bench, &here.point, held)?;
        let steps = [1.0, 0.5].map(|length| step(bench, &here, &slopes, length));
        let mut trials = bench.play(&steps, runs)?;
        sort_by(&mut trials, Trial::rank);
        match trials.into_iter().next() {
            Some(next) if next.rank()[0] < 0.95 * here.rank()[0] => here = next,
            _ => break,
        }
    }
    Ok(here.point.clone())
}

/// For each knob, each term's change over the knob's whole range. Empty if it cannot move.
fn slopes(bench: &mut Bench<'_>, point: &Point, held: Option<usize>) -> Result<Vec<Vec<f64>>> {
    let slope = |index: usize| {
        let knob = &bench.problem.knobs[index];
        let reach = (SPAN * knob.width()).max(if knob.is_whole { 1.0 } else { 0.0 });
        let ends = [-reach, reach].map(|reach| with(point, index, knob.snap(point[index] + reach)));
        if held == Some(index) || ends[0] == ends[1] {
            return Ok(Vec::new());
        }
        // The point itself stands in for an end that makes no valid scenario.
        let mut trials = bench.play(&ends, bench.rough_runs())?;
        if trials.len() < 2 {
            trials.extend(bench.play(std::slice::from_ref(point), bench.rough_runs())?);
        }
        let [low, high] = trials.as_slice() else { return Ok(Vec::new()) };
        let run = (high.point[index] - low.point[index]) / knob.width();
        let slopes = low.terms.iter().zip(&high.terms).map(|(low, high)| (high.value - low.value) / run);
        Ok(slopes.map(|slope| if slope.is_finite() { slope } else { 0.0 }).collect())
    };
    (0..point.len()).map(slope).collect()
}

/// Where the goals would be met if the slopes held. Keys with set values are fixed first, so that the
/// free ones can make up for their rounding.
fn step(bench: &Bench<'_>, here: &Trial, slopes: &[Vec<f64>], length: f64) -> Point {
    let knobs = &bench.problem.knobs;
    let mut moves = vec![0.0; knobs.len()];
    let mut bounds: Vec<[f64; 2]> = (knobs.iter().zip(&here.point))
        .map(|(knob, value)| {
            [knob.low, knob.high].map(|end| length * (end - value) / knob.width().max(f64::MIN_POSITIVE))
        })
        .collect();
    project(here, slopes, &bounds, length, &mut moves);
    for (index, knob) in knobs.iter().enumerate().filter(|(_, knob)| knob.has_choices() && knob.width() > 0.0)
    {
        let value = knob.snap(here.point[index] + moves[index] * knob.width());
        moves[index] = (value - here.point[index]) / knob.width();
        bounds[index] = [moves[index]; 2];
    }
    project(here, slopes, &bounds, length, &mut moves);
    (0..knobs.len()).map(|at| knobs[at].snap(here.point[at] + moves[at] * knobs[at].width())).collect()
}

/// Kaczmarz's method: takes the shortest move that mends each term in turn, over and over. If all can be
/// met it ends near the smallest such move, and if not, the shrinking steps settle on a compromise.
fn project(here: &Trial, slopes: &[Vec<f64>], bounds: &[[f64; 2]], length: f64, moves: &mut [f64]) {
    for pass in 0..PROJECTIONS {
        let damping = (2.0 - 2.0 * pass as f64 / PROJECTIONS as f64).min(1.0);
        for (row, term) in here.terms.iter().enumerate().filter(|(_, term)| term.value.is_finite()) {
            let slope = |knob: usize| slopes[knob].get(row).copied().unwrap_or(0.0);
            let foreseen =
                term.value + (0..moves.len()).map(|at| slope(at) * moves[at]).sum::<f64>() / length;
            let is_free = |&knob: &usize| bounds[knob][0] < bounds[knob][1];
            let steepness: f64 = (0..moves.len()).filter(is_free).map(|knob| slope(knob) * slope(knob)).sum();
            let pull = damping * length * term.aim(CAUTION).overshoot(foreseen) / steepness;
            for knob in (0..moves.len()).filter(|_| pull.is_finite()) {
                moves[knob] = (moves[knob] - pull * slope(knob)).max(bounds[knob][0]).min(bounds[knob][1]);
            }
        }
    }
}
