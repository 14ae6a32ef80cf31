//! Playing a scenario and its variants with the same luck.

use indexmap::IndexSet;
use serde_json::Value;

use super::difference::{Changes, Difference, Fate, Pairing};
use super::{Results, Runner};
use crate::campaign::AtEnding;
use crate::error::{Error, Result};
use crate::input::unknown;
use crate::scenario::metric::Metric;
use crate::scenario::{Scenario, leaves};
use crate::stats::{Bin, Sampler, Summary};

/// Every thread holds the figures of every variant.
const MAX_VARIANTS: usize = 32;
/// An interruption loses only the step that was being played.
const STEP: u64 = 16_384;

/// How variants differ from a base. Every campaign is played on to the horizon, even if it is lost or
/// won, since early endings hide changes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    pub(crate) base: Results,
    pub(crate) variants: Vec<Variant>,
}

#[derive(Clone, Debug)]
pub struct Variant {
    /// Unlike the base's name and those of the other variants.
    pub label: String,
    pub results: Results,
    pub pairing: Pairing,
    changes: Changes,
}

/// A key whose value differs. A side that does not set it has `None`.
pub struct KeyChange<'a> {
    pub key: String,
    pub base: Option<&'a Value>,
    pub value: Option<&'a Value>,
}

impl Runner {
    /// Plays the base's `runs` campaigns in it and in each of up to 32 variants. Campaigns with the same
    /// seed and number share their luck, so a small change stands out of the noise.
    pub fn compare(&self, base: &Scenario, variants: &[Scenario]) -> Result<Comparison> {
        let named = variants.iter().map(|variant| (label_of(base, variant), variant.clone()));
        let mut comparison = Comparison::empty(base, named.collect())?;
        self.extend_comparison(&mut comparison, base.config().runs)?;
        Ok(comparison)
    }

    /// Plays further campaigns until `comparison` holds `runs`. If interrupted, it keeps whole steps.
    pub(crate) fn extend_comparison(&self, comparison: &mut Comparison, runs: u64) -> Result<()> {
        while comparison.runs() < runs {
            let (played, sides) = (comparison.runs(), &*comparison);
            let workers = self.gather(
                played..runs.min(played + STEP),
                || Worker::new(sides),
                |worker, run| worker.play(sides, run),
            )?;
            let gathered: Vec<_> =
                workers.into_iter().map(|worker| (worker.summaries, worker.changes)).collect();
            for (summaries, changes) in gathered {
                comparison.base.summary.merge(&summaries[0]);
                for (variant, (summary, changes)) in
                    comparison.variants.iter_mut().zip(summaries[1..].iter().zip(&changes))
                {
                    variant.results.summary.merge(summary);
                    variant.changes.merge(changes);
                }
            }
        }
        Ok(())
    }
}

/// One thread's share. The base comes first among its samplers and summaries.
struct Worker<'a> {
    samplers: Vec<Sampler<'a>>,
    summaries: Vec<Summary>,
    changes: Vec<Changes>,
}

impl<'a> Worker<'a> {
    fn new(comparison: &'a Comparison) -> Self {
        let sides = || comparison.sides().map(|side| side.1);
        Self {
            samplers: sides()
                .map(|it| Sampler::new(it.scenario.rules(), &it.periods, AtEnding::PlayOn))
                .collect(),
            summaries: sides().map(|it| Summary::new(it.periods.len(), it.metrics().len())).collect(),
            changes: comparison.variants.iter().map(|variant| Changes::new(&variant.pairing)).collect(),
        }
    }

    fn play(&mut self, comparison: &Comparison, run: u64) {
        let mut records = self.samplers.iter_mut().zip(&mut self.summaries).map(|(sampler, summary)| {
            let record = sampler.play(run);
            summary.add(run, record);
            record
        });
        let Some(base) = records.next() else { return };
        for ((record, changes), variant) in records.zip(&mut self.changes).zip(&comparison.variants) {
            changes.add(&variant.pairing, base, record);
        }
    }
}

impl Comparison {
    /// No campaigns yet. Each variant comes with its label.
    pub(crate) fn empty(base: &Scenario, variants: Vec<(String, Scenario)>) -> Result<Self> {
        if !(1..=MAX_VARIANTS).contains(&variants.len()) {
            return Err(Error::input(format!("cannot compare {} variants", variants.len()))
                .help(format!("give from 1 to {MAX_VARIANTS}; `ufosim sweep` takes more")));
        }
        let empty = |scenario: &Scenario| Results::empty(scenario, Bin::Month, AtEnding::PlayOn);
        let mut comparison = Self { base: empty(base)?, variants: Vec::new() };
        for (wanted, scenario) in variants {
            let numbered = (2..).map(|number| format!("{wanted} ({number})"));
            let is_free = |label: &String| comparison.sides().all(|side| side.0 != label);
            let label = [wanted.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
            let results = empty(&scenario)?;
            let pairing = Pairing::new(&comparison.base, &results);
            comparison.variants.push(Variant { label, changes: Changes::new(&pairing), results, pairing });
        }
        Ok(comparison)
    }

    /// The number of campaigns that each side played.
    pub fn runs(&self) -> u64 {
        self.base.runs()
    }

    /// How a metric differs over whole campaigns, for the variant at that place in the list, from 0.
    /// See [`Results::total`]. `lost` and `won` give shares of campaigns, and `end_day` their length.
    pub fn total(&self, variant: usize, metric: &str) -> Result<Difference> {
        let variant = self.variant(variant)?;
        match Fate::ALL.into_iter().find(|fate| fate.name() == metric) {
            Some(fate) => Ok(self.fate(variant, fate)),
            None => Ok(self.total_at(variant, variant.find(metric)?)),
        }
    }

    /// How a metric differs in one month, from 1.
    pub fn month(&self, variant: usize, month: u32, metric: &str) -> Result<Difference> {
        let variant = self.variant(variant)?;
        self.month_at(variant, month, variant.find(metric)?)
            .ok_or_else(|| Error::input(format!("the two scenarios do not both play month {month}")))
    }

    fn variant(&self, place: usize) -> Result<&Variant> {
        let missing = || Error::input(format!("there is no variant {place}")).help("they count from 0");
        self.variants.get(place).ok_or_else(missing)
    }

    /// The base and then each variant, with their labels.
    pub(crate) fn sides(&self) -> impl Iterator<Item = (&str, &Results)> {
        let variants = self.variants.iter().map(|variant| (variant.label.as_str(), &variant.results));
        [(self.base.scenario.name(), &self.base)].into_iter().chain(variants)
    }

    /// `place` is among the variant's shared metrics.
    pub(crate) fn total_at(&self, variant: &Variant, place: usize) -> Difference {
        let metric = &variant.pairing.metrics[place].metric;
        let [base, value] = [&self.base, &variant.results]
            .map(|side| side.metrics().get(&metric.name).map_or(0.0, |metric| side.total_of(metric).mean));
        Difference { base, value, change: variant.changes.totals[place].change(metric.scale) }
    }

    pub(crate) fn month_at(&self, variant: &Variant, month: u32, place: usize) -> Option<Difference> {
        let Pairing { metrics, months, .. } = &variant.pairing;
        let row = months.contains(&month).then(|| (month - months.start) as usize)?;
        let metric = &metrics[place].metric;
        let [base, value] = [&self.base, &variant.results].map(|side| side.monthly_mean(month, metric));
        let change = variant.changes.cells[row * metrics.len() + place].change(metric.scale);
        Some(Difference { base, value, change })
    }

    pub(crate) fn fate(&self, variant: &Variant, fate: Fate) -> Difference {
        let change = variant.changes.fates[fate as usize].change(1.0);
        Difference { base: fate.mean(&self.base), value: fate.mean(&variant.results), change }
    }

    pub(crate) fn changed_keys<'a>(&'a self, variant: &'a Variant) -> Vec<KeyChange<'a>> {
        changed_keys(&self.base.scenario, &variant.results.scenario)
    }
}

impl Variant {
    /// A metric's place among those that it shares with the base.
    pub fn find(&self, name: &str) -> Result<usize> {
        let names = || self.metrics().map(|metric| metric.name.as_str());
        (names().position(|known| known == name))
            .or_else(|| names().position(|known| known.eq_ignore_ascii_case(name.trim())))
            .ok_or_else(|| unknown("metric", name, names()))
    }

    pub fn metrics(&self) -> impl Iterator<Item = &Metric> {
        self.pairing.metrics.iter().map(|shared| &shared.metric)
    }
}

impl Results {
    /// The mean of a metric that may be another scenario's. It is NaN in a month that was not played.
    pub(crate) fn monthly_mean(&self, month: u32, metric: &Metric) -> f64 {
        let Some(period) = self.periods.index_of(month) else { return f64::NAN };
        let absent = if metric.kind == crate::scenario::metric::Kind::Count { 0.0 } else { f64::NAN };
        self.metrics().get(&metric.name).map_or(absent, |metric| self.estimate(period, metric).mean)
    }
}

/// The keys that differ, less those that only describe a scenario.
fn changed_keys<'a>(base: &'a Scenario, variant: &'a Scenario) -> Vec<KeyChange<'a>> {
    const LABELS: [&str; 7] =
        ["name", "description", "caveat", "goals", "runs", "player.description", "player.assumed"];
    let keys: IndexSet<String> =
        [base, variant].into_iter().flat_map(|side| leaves(side.values())).map(|leaf| leaf.0).collect();
    // A switch that is left out is off, and 1 is 1.0.
    let differ = |a: Option<&Value>, b: Option<&Value>| match (a, b) {
        (Some(Value::Bool(false)), None) | (None, Some(Value::Bool(false))) => false,
        (Some(Value::Number(a)), Some(Value::Number(b))) if a.is_f64() || b.is_f64() => {
            a.as_f64() != b.as_f64()
        }
        _ => a != b,
    };
    (keys.into_iter().filter(|key| !LABELS.contains(&key.as_str())))
        .map(|key| KeyChange { base: base.value(&key), value: variant.value(&key), key })
        .filter(|change| differ(change.base, change.value))
        .collect()
}

/// A variant's own name, or else what sets it apart.
fn label_of(base: &Scenario, variant: &Scenario) -> String {
    match changed_keys(base, variant).as_slice() {
        _ if base.name() != variant.name() => variant.name().into(),
        [KeyChange { key, value: Some(value @ (Value::Number(_) | Value::Bool(_))), .. }] => {
            format!("{key}={value}")
        }
        _ => "the variant".into(),
    }
}
