//! Why a brief could not be met: each goal that was missed is searched for alone, and then beside others.

use std::sync::Arc;

use indexmap::IndexSet;

use super::bench::Bench;
use super::search::{Patience, Search};
use super::trial::{Aim, Trial};
use crate::error::Result;

const MOST_EXPLAINED: usize = 3;
const MOST_RIVALS: usize = 3;
const BRIEFLY: Patience = Patience { rounds: 2, stalls: 1 };

/// Claims that no point met together. One alone is out of reach.
pub struct Conflict {
    /// The first is one that the closest point misses.
    pub claims: Vec<usize>,
    /// The best point for that first claim alone.
    pub alone: Arc<Trial>,
}

pub fn conflicts(bench: &mut Bench, closest: &Arc<Trial>, levers: &[usize]) -> Result<Vec<Conflict>> {
    let mut found: Vec<Conflict> = Vec::new();
    let mut pursue = |claims: &[usize], from: &Arc<Trial>| {
        Search { bench, aim: Aim::Only(claims), best: from.clone(), watch: &mut |_| {} }.run(levers, BRIEFLY)
    };
    let goal = |claim: usize| closest.assessment.findings[claim].number;
    for claim in missed(closest) {
        if found.len() == MOST_EXPLAINED
            || found.iter().flat_map(|it| &it.claims).any(|&it| goal(it) == goal(claim))
        {
            continue;
        }
        let (alone, mut claims) = (pursue(&[claim], closest)?, vec![claim]);
        if alone.meets(Aim::Only(&claims)) {
            // Those that meeting it made worse are the likeliest rivals.
            let loss = |rival: &usize| {
                let squares =
                    |trial: &Trial| trial.squares(Aim::Only(std::slice::from_ref(rival)), 0.0).sqrt();
                squares(&alone) - squares(closest)
            };
            let mut rivals = missed(&alone);
            rivals.retain(|rival| loss(rival) > 0.0);
            rivals.sort_by(|a, b| loss(b).total_cmp(&loss(a)));
            rivals.truncate(MOST_RIVALS);
            let mut groups = rivals.iter().map(|&rival| vec![claim, rival]).collect::<Vec<_>>();
            groups.extend((rivals.len() > 1).then(|| [&claims[..], &rivals].concat()));
            for group in groups {
                if !pursue(&group, closest)?.meets(Aim::Only(&group)) {
                    claims = group;
                    break;
                }
            }
            if claims.len() == 1 {
                continue;
            }
        }
        found.push(Conflict { claims, alone });
    }
    Ok(found)
}

/// The claims that a trial misses, the worst first.
fn missed(trial: &Trial) -> Vec<usize> {
    let mut rooms = trial.rooms.clone();
    rooms.sort_by(|a, b| a.room.total_cmp(&b.room));
    let claims = rooms.iter().map(|room| room.claim).filter(|&claim| !trial.meets(Aim::Only(&[claim])));
    IndexSet::<usize>::from_iter(claims).into_iter().collect()
}
