//! Playing each selector on the same seeds, to see what changes for the player.

use indexmap::IndexMap;
use serde::Serialize;

use super::tables::{own_selector, selector_keys, variant};
use crate::campaign::{AtEnding, Outcome};
use crate::error::Result;
use crate::experiment::Runner;
use crate::scenario::Scenario;
use crate::scenario::metric::{Fixed, Metric};
use crate::selector::Candidate;
use crate::stats::{Moments, NO_FIGURE, Periods, Sampler};

const WATCHED: [Fixed; 6] = [
    Fixed::Ufos,
    Fixed::Missions,
    Fixed::NullEvents,
    Fixed::EventRepeats,
    Fixed::AliensPerMission,
    Fixed::PickMean,
];

#[derive(Clone, Debug, Serialize)]
pub struct Played {
    pub runs: u64,
    pub months: u32,
    /// The selector that differences are taken from: the scenario's own, or else the first.
    pub base: String,
    #[serde(skip)]
    pub ufo_types: Vec<String>,
    pub selectors: Vec<PlayedSelector>,
}

#[derive(Clone, Debug, Serialize)]
pub struct PlayedSelector {
    pub name: String,
    pub share_lost: f64,
    /// Per campaign, by metric.
    pub totals: IndexMap<String, Total>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Total {
    pub value: f64,
    pub se: f64,
    /// From the base, campaign by campaign.
    pub difference: f64,
    pub difference_se: f64,
}

/// One selector's campaigns so far.
#[derive(Clone)]
struct Tally {
    lost: u64,
    /// For each metric, its values and its differences from the base.
    metrics: Vec<[Moments; 2]>,
}

/// Plays each campaign on to the horizon, since early endings hide changes.
pub fn play(runner: &Runner, scenario: &Scenario, candidates: &[Candidate]) -> Result<Played> {
    let variants = candidates
        .iter()
        .map(|it| variant(scenario, &selector_keys(it), &it.name))
        .collect::<Result<Vec<_>>>()?;
    let own = own_selector(scenario)?.formula;
    let base = candidates.iter().position(|candidate| candidate.formula == own).unwrap_or(0);
    let all = &scenario.rules().metrics;
    let metrics: Vec<&Metric> =
        WATCHED.iter().map(|&fixed| &all[fixed]).chain(all.family(&all.ufos_by_type)).collect();
    let tallies = tally(runner, scenario, &variants, base, &metrics)?;

    let config = scenario.config();
    let total = |(metric, moments): (&&Metric, [Moments; 2])| {
        let [value, difference] = moments.map(|moments| moments.estimate(metric.scale));
        let total = Total {
            value: value.mean,
            se: value.se,
            difference: difference.mean,
            difference_se: difference.se,
        };
        (metric.name.clone(), total)
    };
    let selectors = candidates.iter().zip(tallies).map(|(candidate, tally)| PlayedSelector {
        name: candidate.name.clone(),
        share_lost: tally.lost as f64 / config.runs as f64,
        totals: metrics.iter().zip(tally.metrics).map(total).collect(),
    });
    Ok(Played {
        runs: config.runs,
        months: config.months,
        base: candidates.get(base).map(|base| base.name.clone()).unwrap_or_default(),
        ufo_types: config.ufos.keys().cloned().collect(),
        selectors: selectors.collect(),
    })
}

fn tally(
    runner: &Runner,
    scenario: &Scenario,
    variants: &[Scenario],
    base: usize,
    metrics: &[&Metric],
) -> Result<Vec<Tally>> {
    let periods = Periods::months(scenario.rules());
    let empty = vec![Tally { lost: 0, metrics: vec![Default::default(); metrics.len()] }; variants.len()];
    let new_worker = || {
        let samplers =
            variants.iter().map(|variant| Sampler::new(variant.rules(), &periods, AtEnding::PlayOn));
        (samplers.collect::<Vec<_>>(), empty.clone())
    };
    let workers = runner.gather(0..scenario.config().runs, new_worker, |(samplers, tallies), run| {
        let records: Vec<_> = samplers.iter_mut().map(|sampler| sampler.play(run)).collect();
        for (tally, record) in tallies.iter_mut().zip(&records) {
            tally.lost += u64::from(record.ending.cause.outcome() == Outcome::Lost);
            for (metric, [values, differences]) in metrics.iter().zip(&mut tally.metrics) {
                let (value, base) = (record.totals[metric.index], records[base].totals[metric.index]);
                if value != NO_FIGURE {
                    values.add(value);
                    if base != NO_FIGURE {
                        differences.add(value.saturating_sub(base));
                    }
                }
            }
        }
    })?;
    let mut merged = empty.clone();
    for (_, tallies) in &workers {
        for (ours, theirs) in merged.iter_mut().zip(tallies) {
            ours.lost += theirs.lost;
            let pairs = ours.metrics.as_flattened_mut().iter_mut().zip(theirs.metrics.as_flattened());
            pairs.for_each(|(ours, theirs)| ours.merge(theirs));
        }
    }
    Ok(merged)
}
