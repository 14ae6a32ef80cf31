//! Picking the few keys that are worth a survey, from the hundreds that there are.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};

use super::bench::{Bench, FEWEST_RUNS};
use super::space::Lever;
use super::survey::{Curve, Grain, stands_out, survey, with};
use super::trial::{Aim, Room, Trial};
use crate::error::Result;

/// It keeps at least this many keys for each goal that is missed, but no more than the most in all.
const KEYS_FOR_A_GOAL: usize = 3;
const MOST_KEYS: usize = 8;
/// A table of more keys than this is first moved as a whole, and left alone if that does nothing.
const SMALL_TABLE: usize = 4;
const AT_BOTH_ENDS: Grain = Grain { per_side: 1, power: 1.0, runs: FEWEST_RUNS };

#[derive(Default)]
pub struct Screen {
    /// By goal: the levers that help it, the best first.
    rankings: HashMap<usize, Vec<usize>>,
    is_thorough: bool,
}

impl Screen {
    /// For a search that has stalled.
    pub fn thorough() -> Self {
        Self { is_thorough: true, ..Self::default() }
    }

    /// A goal for one case looks among that level's own keys first: they are few, and disturb no other level.
    fn helpers(&self, bench: &mut Bench, best: &Trial, levers: &[usize], claim: usize) -> Result<Vec<usize>> {
        let (space, findings) = (bench.space, &best.assessment.findings);
        let is_local = findings.iter().filter(|it| it.number == findings[claim].number).count() == 1;
        if is_local && best.assessment.samples.len() > 1 && !self.is_thorough {
            let own =
                Vec::from_iter(levers.iter().copied().filter(|&it| !space.levers[it].ladder.is_empty()));
            let ranked = rank(bench, best, &own, claim)?;
            if !ranked.is_empty() {
                return Ok(ranked);
            }
        }
        rank(bench, best, levers, claim)
    }

    /// Of many `levers`, those that `best` has moved, and those that do most for the goals that it misses.
    pub fn shortlist(
        &mut self,
        bench: &mut Bench,
        best: &Trial,
        levers: &[usize],
        aim: Aim,
    ) -> Result<Vec<usize>> {
        let (space, mut goals) = (bench.space, IndexSet::new());
        for claim in best.lacking(aim) {
            // A goal's worst case speaks for its others.
            let goal = best.assessment.findings[claim].number;
            if goals.insert(goal) && !self.rankings.contains_key(&goal) {
                let helpers = self.helpers(bench, best, levers, claim)?;
                self.rankings.insert(goal, helpers);
            }
        }
        let (rankings, places) = (&self.rankings, 0..KEYS_FOR_A_GOAL.max(MOST_KEYS / 2 / goals.len().max(1)));
        let helpers =
            places.flat_map(|place| goals.iter().filter_map(move |goal| rankings[goal].get(place).copied()));
        let moved =
            Vec::from_iter(levers.iter().copied().filter(|&it| space.moves(&space.levers[it], &best.point)));
        let helpers = IndexSet::<usize>::from_iter(helpers.filter(|lever| !moved.contains(lever)));
        // A factor for a whole table and a value for one of its entries would undo each other.
        let is_free = |lever: &usize| {
            let holds_it = |other: &usize| space.levers[*other].factor == Some(*lever);
            !moved.iter().chain(&helpers).any(holds_it)
                && space.levers[*lever].factor.is_none_or(|it| !moved.contains(&it))
        };
        Ok(moved.iter().copied().chain(helpers.iter().copied().filter(is_free).take(MOST_KEYS)).collect())
    }
}

fn rank(bench: &mut Bench, best: &Trial, levers: &[usize], claim: usize) -> Result<Vec<usize>> {
    let (space, levers) = (bench.space, in_tables_that_matter(bench, best, levers, claim)?);
    let level = &best.assessment.samples[best.assessment.findings[claim].case].level;
    let knobs = levers.iter().flat_map(|&lever| space.levers[lever].knobs.clone());
    let knobs =
        Vec::from_iter(knobs.filter(|&it| space.knobs[it].handle.level.iter().all(|own| own == level)));
    let curves = survey(bench, &best.point, &knobs, AT_BOTH_ENDS, Aim::Only(&[claim]))?;

    let lack = |room: &Room, effect: f64| (room.margin - room.room - effect).max(0.0);
    // What a value does for the claim, up to well past its need, and a little of what it does for the others.
    let worth = |effects: &[f64]| {
        let (mut own, mut others) = (0.0, 0.0);
        for (room, &effect) in best.rooms.iter().zip(effects) {
            match lack(room, 0.0) {
                _ if room.claim != claim => others += room.weight * (lack(room, 0.0) - lack(room, effect)),
                need if need > 0.0 => own += room.weight * effect.min(4.0 * need + 0.1),
                _ => {}
            }
        }
        (own > 0.0).then_some(own + 0.1 * others)
    };
    let best_worth = |lever: usize| {
        let own = curves.iter().filter(|curve: &&Curve| space.levers[lever].knobs.contains(&curve.knob));
        Some((own.flat_map(|it| &it.stations).filter_map(|it| worth(&it.1)).reduce(f64::max)?, lever))
    };
    let mut ranked = Vec::from_iter(levers.into_iter().filter_map(best_worth));
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ok(ranked.into_iter().map(|it| it.1).collect())
}

fn in_tables_that_matter(
    bench: &mut Bench,
    best: &Trial,
    levers: &[usize],
    claim: usize,
) -> Result<Vec<usize>> {
    let (space, claims, mut tables) = (bench.space, [claim], IndexMap::<_, Vec<usize>>::new());
    levers.iter().for_each(|&lever| tables.entry(table_of(&space.levers[lever])).or_default().push(lever));
    let (large, mut kept): (Vec<_>, Vec<_>) =
        tables.into_values().partition(|table| table.len() > SMALL_TABLE);
    let mut points = vec![best.point.clone()];
    for table in &large {
        let knobs = || table.iter().flat_map(|&lever| space.levers[lever].knobs.clone());
        let at_an_end = |end: usize| {
            knobs()
                .fold(best.point.clone(), |point, it| with(&point, it, space.knobs[it].ends(point[it])[end]))
        };
        points.extend([0, 1].map(at_an_end));
    }
    let trials = bench.play(&points, FEWEST_RUNS, Aim::Only(&claims))?;
    let might_matter = |end: &Option<std::sync::Arc<Trial>>| {
        end.as_ref().zip(trials[0].as_ref()).is_none_or(|(end, centre)| {
            end.rooms
                .iter()
                .zip(&centre.rooms)
                .any(|(it, centre)| it.claim == claim && stands_out(it, centre))
        })
    };
    let ends = trials[1..].chunks(2);
    kept.extend(large.into_iter().zip(ends).filter(|(_, ends)| ends.iter().any(might_matter)).map(|it| it.0));
    Ok(kept.concat())
}

/// The UFO types have so many keys that each kind of key counts as a table.
fn table_of(lever: &Lever) -> &str {
    let mut parts = lever.name.trim_end_matches('*').split('.');
    parts.next().filter(|table| *table != "ufos").or(parts.next_back()).unwrap_or_default()
}
