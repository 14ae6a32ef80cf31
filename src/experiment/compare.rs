//! Playing a scenario and its variants with the same luck.

use indexmap::IndexSet;
use serde_json::Value;

use super::Runner;
use super::difference::{Difference, Pairing};
use crate::campaign::AtEnding;
use crate::error::{Error, Result};
use crate::input::unknown;
use crate::scenario::metric::Metric;
use crate::scenario::{Scenario, leaves};
use crate::stats::{Estimate, Means, Moments, Periods, Sampler, When};

const MAX_VARIANTS: usize = 32;
/// The most sides times months times metrics, which keeps a comparison under 300 MB.
const MAX_FIGURES: usize = 1_000_000;
/// An interruption loses only the step that was being played.
const STEP: u64 = 16_384;

/// How variants differ from a base. Every campaign is played on to the horizon, even if it is lost or
/// won, since early endings hide changes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    pub(crate) base: Side,
    pub(crate) variants: Vec<Variant>,
}

#[derive(Clone, Debug)]
pub struct Side {
    /// Unlike those of the other sides.
    pub label: String,
    pub scenario: Scenario,
    pub periods: Periods,
    pub means: Means,
}

#[derive(Clone, Debug)]
pub struct Variant {
    pub side: Side,
    pub pairing: Pairing,
    /// Those that differ from the base.
    pub keys: Vec<String>,
    changes: Vec<Moments>,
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
        let figures: usize = comparison.sides().map(|side| figures(&side.scenario)).sum();
        let runner = self.holding(2 * figures * size_of::<Moments>());
        while comparison.runs() < runs {
            let (played, sides) = (comparison.runs(), &*comparison);
            let step = played..runs.min(played + STEP);
            let workers =
                runner.gather(step, || Worker::new(sides), |worker, run| worker.play(sides, run))?;
            for (means, changes) in Vec::from_iter(workers.into_iter().map(|it| (it.means, it.changes))) {
                comparison.base.means.merge(&means[0]);
                for ((variant, means), changes) in
                    comparison.variants.iter_mut().zip(&means[1..]).zip(&changes)
                {
                    variant.side.means.merge(means);
                    Moments::merge_each(&mut variant.changes, changes);
                }
            }
        }
        Ok(())
    }
}

fn figures(scenario: &Scenario) -> usize {
    scenario.config().months as usize * scenario.rules().metrics.len()
}

/// One thread's share. The base comes first among its samplers and means.
struct Worker<'a> {
    samplers: Vec<Sampler<'a>>,
    means: Vec<Means>,
    changes: Vec<Vec<Moments>>,
}

impl<'a> Worker<'a> {
    fn new(comparison: &'a Comparison) -> Self {
        let sampler = |side: &'a Side| Sampler::new(side.scenario.rules(), &side.periods, AtEnding::PlayOn);
        Self {
            samplers: comparison.sides().map(sampler).collect(),
            means: comparison.sides().map(|side| no_means(&side.scenario, &side.periods)).collect(),
            changes: comparison.variants.iter().map(|variant| variant.pairing.no_changes()).collect(),
        }
    }

    fn play(&mut self, comparison: &Comparison, run: u64) {
        let mut records = self.samplers.iter_mut().zip(&mut self.means).map(|(sampler, means)| {
            let record = sampler.play(run);
            means.add(record);
            record
        });
        let Some(base) = records.next() else { return };
        for ((record, changes), variant) in records.zip(&mut self.changes).zip(&comparison.variants) {
            variant.pairing.add(changes, base, record);
        }
    }
}

fn no_means(scenario: &Scenario, periods: &Periods) -> Means {
    Means::new(&scenario.rules().metrics, periods, scenario.rules().metrics.iter())
}

impl Side {
    fn new(label: String, scenario: Scenario) -> Self {
        let periods = Periods::months(scenario.rules());
        Self { label, means: no_means(&scenario, &periods), periods, scenario }
    }

    /// The mean of a metric that may be another side's. It is NaN in a month that was not played.
    pub fn mean(&self, metric: &Metric, when: When) -> Estimate {
        if let Some(own) = self.scenario.rules().metrics.get(&metric.name) {
            return self.means.of(own, when);
        }
        let is_played = !matches!(when, When::Month(month) if self.periods.index_of(month).is_none());
        Estimate::share(0, u64::from(is_played && metric.kind.is_summed())).certain()
    }
}

impl Comparison {
    /// No campaigns yet. Each variant comes with its label.
    pub(crate) fn empty(base: &Scenario, variants: Vec<(String, Scenario)>) -> Result<Self> {
        Self::check_count(variants.len())?;
        let all = figures(base) + variants.iter().map(|variant| figures(&variant.1)).sum::<usize>();
        if all > MAX_FIGURES {
            return Err(Error::input(format!(
                "the sides have {all} monthly figures, and the limit is {MAX_FIGURES}"
            ))
            .help("compare fewer variants or --months, or use `ufosim sweep`"));
        }
        let mut comparison = Self { base: Side::new(base.name().into(), base.clone()), variants: Vec::new() };
        for (wanted, scenario) in variants {
            let numbered = (2..).map(|number| format!("{wanted} ({number})"));
            let is_free = |label: &String| comparison.sides().all(|side| side.label != *label);
            let label = [wanted.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
            let (keys, side) = (changed_keys(base, &scenario), Side::new(label, scenario));
            let sides = [&comparison.base, &side];
            let pairing = Pairing::new(sides.map(|it| it.scenario.rules()), sides.map(|it| &it.periods));
            comparison.variants.push(Variant { changes: pairing.no_changes(), side, pairing, keys });
        }
        Ok(comparison)
    }

    pub(crate) fn check_count(variants: usize) -> Result<()> {
        match variants {
            1..=MAX_VARIANTS => Ok(()),
            _ => Err(Error::input(format!("cannot compare {variants} variants"))
                .help(format!("give from 1 to {MAX_VARIANTS}; `ufosim sweep` takes more"))),
        }
    }

    /// The number of campaigns that each side played.
    pub fn runs(&self) -> u64 {
        self.base.means.endings.runs()
    }

    /// How a metric differs by the horizon, for the variant at that place in the list, from 0.
    /// `lost` and `won` give shares of campaigns, and `end_day` their length.
    pub fn total(&self, variant: usize, metric: &str) -> Result<Difference> {
        self.look_up(variant, metric, When::Horizon)
    }

    /// How a metric differs until each campaign is lost or won: what a player meets, as in
    /// [`Results::total`](crate::Results::total).
    pub fn met(&self, variant: usize, metric: &str) -> Result<Difference> {
        self.look_up(variant, metric, When::Met)
    }

    /// How a metric differs in one month, from 1.
    pub fn month(&self, variant: usize, month: u32, metric: &str) -> Result<Difference> {
        self.look_up(variant, metric, When::Month(month))
    }

    fn look_up(&self, place: usize, name: &str, when: When) -> Result<Difference> {
        let missing = || Error::input(format!("there is no variant {place}")).help("they count from 0");
        let variant = self.variants.get(place).ok_or_else(missing)?;
        self.difference(variant, &variant.find(name)?.name, when)
            .ok_or_else(|| Error::input(format!("the two scenarios do not both have `{name}` in that month")))
    }

    /// The base and then each variant.
    pub(crate) fn sides(&self) -> impl Iterator<Item = &Side> + Clone {
        [&self.base].into_iter().chain(self.variants.iter().map(|variant| &variant.side))
    }

    pub(crate) fn difference(&self, variant: &Variant, name: &str, when: When) -> Option<Difference> {
        let (place, shared) = variant.pairing.place(name, when)?;
        let (metric, sides) = (&shared.metric, [&self.base, &variant.side]);
        let means = sides.map(|side| side.mean(metric, when));
        let found = Difference::new(means, &variant.changes[place], metric.scale, metric.is_share);
        Some(if variant.keys.is_empty() {
            Difference { change: found.change.certain(), ..found }
        } else {
            found
        })
    }
}

impl Variant {
    /// A metric that it shares with the base.
    pub fn find(&self, name: &str) -> Result<&Metric> {
        let metrics = || self.pairing.metrics.values().map(|shared| &shared.metric);
        (metrics().find(|it| it.name == name))
            .or_else(|| metrics().find(|it| it.name.eq_ignore_ascii_case(name.trim())))
            .ok_or_else(|| unknown("metric", name, self.pairing.metrics.keys().map(String::as_str)))
    }
}

/// The keys that differ, less those that only describe a scenario.
fn changed_keys(base: &Scenario, variant: &Scenario) -> Vec<String> {
    const LABELS: [&str; 7] =
        ["name", "description", "caveat", "goals", "runs", "player.description", "player.assumed"];
    let keys: IndexSet<String> =
        [base, variant].into_iter().flat_map(|side| leaves(side.values())).map(|leaf| leaf.0).collect();
    // A switch that is left out is off, and 1 is 1.0.
    let differs = |key: &String| match (base.value(key), variant.value(key)) {
        (Some(Value::Bool(false)), None) | (None, Some(Value::Bool(false))) => false,
        (Some(Value::Number(a)), Some(Value::Number(b))) if a.is_f64() || b.is_f64() => {
            a.as_f64() != b.as_f64()
        }
        (a, b) => a != b,
    };
    keys.into_iter().filter(|key| !LABELS.contains(&key.as_str()) && differs(key)).collect()
}

/// A variant's own name, or else what sets it apart.
fn label_of(base: &Scenario, variant: &Scenario) -> String {
    let keys = changed_keys(base, variant);
    match (keys.as_slice(), keys.first().and_then(|key| variant.value(key))) {
        _ if base.name() != variant.name() => variant.name().into(),
        ([key], Some(value @ (Value::Number(_) | Value::Bool(_)))) => format!("{key}={value}"),
        _ => "the variant".into(),
    }
}
