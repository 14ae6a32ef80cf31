//! Playing each selector on the same seeds, to see what changes for the player.

use indexmap::IndexMap;
use serde::Serialize;

use super::tables::{own_selector, selector_keys, variant};
use crate::error::Result;
use crate::experiment::{Comparison, Runner};
use crate::scenario::Scenario;
use crate::scenario::metric::{Fate, Fixed, Metric};
use crate::selector::Candidate;
use crate::stats::When;

const WATCHED: [Fixed; 9] = [
    Fixed::Ufos,
    Fixed::Missions,
    Fixed::NullEvents,
    Fixed::EventRepeats,
    Fixed::AliensPerMission,
    Fixed::PickMean,
    Fixed::TypeRepeats,
    Fixed::UfoVariety,
    Fixed::LongestStaleDays,
];

#[derive(Clone, Debug, Serialize)]
pub struct Played {
    pub runs: u64,
    pub months: u32,
    /// The selector that differences are taken from: the scenario's own, or else the first.
    pub base: String,
    #[serde(skip)]
    pub ufo_types: Vec<String>,
    /// The months that were played whole.
    pub month_numbers: Vec<u32>,
    pub selectors: Vec<PlayedSelector>,
}

/// Per campaign, by metric.
pub type Totals = IndexMap<String, Total>;

#[derive(Clone, Debug, Serialize)]
pub struct PlayedSelector {
    pub name: String,
    pub share_lost: f64,
    /// What the aliens send by the horizon.
    pub totals: Totals,
    /// What a player meets before the campaign is lost or won.
    pub met: Totals,
    /// Each type's UFOs per 30 days, month by month.
    pub rates: IndexMap<String, Vec<f64>>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Total {
    pub value: f64,
    pub se: f64,
    /// From the base, campaign by campaign.
    pub difference: f64,
    pub difference_se: f64,
    /// The longer side of the value's 95% interval.
    #[serde(skip)]
    pub margin: f64,
    #[serde(skip)]
    pub differs: bool,
}

pub fn play(runner: &Runner, scenario: &Scenario, candidates: &[Candidate]) -> Result<Played> {
    let named = |it: &Candidate| Ok((it.name.clone(), variant(scenario, &selector_keys(it), &it.name)?));
    let variants = candidates.iter().map(named).collect::<Result<Vec<_>>>()?;
    let own = own_selector(scenario)?.formula;
    let (base, base_scenario) =
        variants[candidates.iter().position(|it| it.formula == own).unwrap_or(0)].clone();
    let (config, all) = (scenario.config(), &scenario.rules().metrics);
    let mut comparison = Comparison::empty(&base_scenario, variants)?;
    runner.extend_comparison(&mut comparison, config.runs)?;

    let families =
        [&all.ufos_by_type, &all.first_day_by_type].into_iter().flat_map(|family| all.family(family));
    let metrics: Vec<&Metric> = WATCHED.iter().map(|&fixed| &all[fixed]).chain(families).collect();
    let month_numbers: Vec<u32> = comparison.base.periods.numbers().collect();
    let selectors = candidates.iter().zip(&comparison.variants).map(|(candidate, variant)| {
        let total = |metric: &Metric, when| {
            let (mean, difference) =
                (variant.side.mean(metric, when), comparison.difference(variant, &metric.name, when)?);
            let (value, se, margin, differs) = (mean.mean, mean.se, mean.margin(), difference.is_clear());
            let (difference, difference_se) = (difference.change.mean, difference.change.se);
            Some((metric.name.clone(), Total { value, se, difference, difference_se, margin, differs }))
        };
        let totals = |when| metrics.iter().filter_map(|metric| total(metric, when)).collect();
        let monthly =
            |rate| month_numbers.iter().map(|&it| variant.side.mean(rate, When::Month(it)).mean).collect();
        PlayedSelector {
            name: candidate.name.clone(),
            share_lost: variant.side.mean(&all[Fate::Lost], When::Horizon).mean,
            totals: totals(When::Horizon),
            met: totals(When::Met),
            rates: config
                .ufos
                .keys()
                .cloned()
                .zip(all.family(&all.rate_by_type).iter().map(monthly))
                .collect(),
        }
    });
    let (selectors, ufo_types) = (selectors.collect(), config.ufos.keys().cloned().collect());
    Ok(Played { runs: config.runs, months: config.months, base, ufo_types, month_numbers, selectors })
}
