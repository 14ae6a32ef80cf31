//! Why a brief could not be met: each goal that was missed is searched for alone, and then beside others.

use std::sync::Arc;

use super::bench::Bench;
use super::search::{Patience, Search};
use super::trial::{Aim, Trial};
use crate::error::Result;

const MOST_EXPLAINED: usize = 3;
const MOST_RIVALS: usize = 3;

/// Claims that no point met together. One alone is out of reach.
pub struct Conflict {
    /// The first is one that the closest point misses.
    pub claims: Vec<usize>,
    /// The best point for that first claim alone.
    pub alone: Arc<Trial>,
}

pub fn conflicts(bench: &mut Bench, closest: &Arc<Trial>, levers: &[usize]) -> Result<Vec<Conflict>> {
    let mut found: Vec<Conflict> = Vec::new();
    let goal = |claim: usize| closest.assessment.findings[claim].number;
    for claim in missed(closest) {
        if found.len() == MOST_EXPLAINED
            || found.iter().flat_map(|it| &it.claims).any(|&it| goal(it) == goal(claim))
        {
            continue;
        }
        let (alone, mut claims) = (pursue(bench, &[claim], closest, levers)?, vec![claim]);
        let alone = bench.play_one(&alone.point, alone.runs, Aim::All)?.unwrap_or(alone);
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
                if !pursue(bench, &group, closest, levers)?.meets(Aim::Only(&group)) {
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

fn pursue(bench: &mut Bench, claims: &[usize], from: &Arc<Trial>, levers: &[usize]) -> Result<Arc<Trial>> {
    Search { bench, aim: Aim::Only(claims), best: from.clone(), watch: &mut |_| {} }
        .run(levers, Patience::SHORT)
}

/// The claims that a trial misses, the worst first.
fn missed(trial: &Trial) -> Vec<usize> {
    trial.lacking(Aim::All).into_iter().filter(|&claim| !trial.meets(Aim::Only(&[claim]))).collect()
}
