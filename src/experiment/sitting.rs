//! Measuring the figures that goals are about, in one case.

use std::sync::Arc;

use super::Runner;
use super::probe::{Probe, Tally};
use crate::error::Result;
use crate::scenario::Scenario;
use crate::scenario::goal::{Quantity, Statistic};
use crate::scenario::metric::{Fixed, Metric};
use crate::stats::{Endings, Estimate};

/// A sampled figure.
#[derive(Clone, Copy, Debug)]
pub struct Figure {
    /// NaN if no campaign had one.
    pub value: f64,
    pub interval: [f64; 2],
    /// The days that open and close its time.
    pub days: [u32; 2],
}

/// What one case's campaigns showed, when played on to the horizon.
#[derive(Clone, Debug)]
pub struct Sample {
    pub player: String,
    pub level: String,
    pub runs: u64,
    pub endings: Endings,
    /// Whether losing was switched on, against the rules, since a goal is about it.
    pub has_would_be_losses: bool,
    /// By quantity: one for each month of `each`, and otherwise one in all.
    pub figures: Vec<Vec<Figure>>,
    /// The monthly means of the UFO rate, and of each metric that a goal names.
    pub curves: Vec<(Metric, Vec<Estimate>)>,
    pub first_month: u32,
}

impl Sample {
    /// Without curves. None for a variant that is no valid scenario, or lacks the days that a goal is about.
    pub(super) fn of(
        variant: Result<Scenario>,
        quantities: &[&Quantity],
        runner: &Runner,
        runs: u64,
    ) -> Result<Option<Arc<Self>>> {
        let Ok(mut sitting) = variant.and_then(|it| Sitting::new(&it, quantities, Curves::None)) else {
            runner.report(runs);
            return Ok(None);
        };
        sitting.play_to(runner, runs).map(|()| Some(Arc::new(sitting.sample())))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Curves {
    Wanted,
    None,
}

/// One case under test, which can be given more campaigns.
pub struct Sitting {
    scenario: Scenario,
    has_would_be_losses: bool,
    /// Each with the days of its figures.
    quantities: Vec<(Quantity, Vec<[u32; 2]>)>,
    charted: Vec<Metric>,
    /// Those of the quantities, and then those of the curves.
    probes: Vec<Probe>,
    tally: Tally,
}

impl Sitting {
    pub fn new(scenario: &Scenario, quantities: &[&Quantity], curves: Curves) -> Result<Self> {
        // Campaigns are played on in any case, so this changes nothing but what is noted as their end.
        let has_would_be_losses =
            !scenario.config().loss.enabled && quantities.iter().any(|it| it.is_about_losing());
        let scenario =
            if has_would_be_losses { scenario.with("loss.enabled", true)? } else { scenario.clone() };
        let (rules, mut probes, mut timed) = (scenario.rules(), Vec::new(), Vec::new());
        let mut charted = vec![rules.metrics[Fixed::UfosRate].clone()];
        for &quantity in quantities {
            let (own, cuts) = (Probe::all(quantity, rules)?, quantity.span.cuts(rules)?);
            let step = (cuts.len() - 1) / own.len();
            timed.push((
                quantity.clone(),
                (0..own.len()).map(|at| [cuts[at * step], cuts[(at + 1) * step]]).collect(),
            ));
            probes.extend(own);
            let metric = quantity.metric(&rules.metrics).filter(|metric| metric.kind.is_monthly());
            charted.extend(metric.filter(|new| charted.iter().all(|it| it.index != new.index)).cloned());
        }
        charted.retain(|_| curves == Curves::Wanted);
        probes.extend(charted.iter().flat_map(|metric| Probe::monthly(rules, metric)));
        Ok(Self {
            has_would_be_losses,
            quantities: timed,
            charted,
            tally: Tally::new(&probes),
            probes,
            scenario,
        })
    }

    pub fn runs(&self) -> u64 {
        self.tally.endings.runs()
    }

    /// If it is interrupted, it adds no campaign.
    pub fn play_to(&mut self, runner: &Runner, runs: u64) -> Result<()> {
        let more = runner.tally(&self.scenario, &self.probes, self.runs()..runs)?;
        self.tally.merge(&more);
        Ok(())
    }

    pub fn sample(&self) -> Sample {
        let (rules, mut tallied) = (self.scenario.rules(), self.tally.figures.iter().zip(&self.probes));
        let mut figures = Vec::new();
        for (quantity, times) in &self.quantities {
            // Overall interest is the same in every campaign.
            let is_certain =
                quantity.metric(&rules.metrics).is_some_and(|it| it.index == Fixed::Interest as usize);
            let own = times.iter().zip(&mut tallied).map(|(&days, (values, Probe { scale, .. }))| {
                let of = |estimate: Estimate| (estimate.mean, estimate.interval());
                let (value, interval) = match quantity.statistic() {
                    None => of(values.share()),
                    Some(Statistic::Percentile(percent)) => {
                        (values.percentile(percent, *scale), values.percentile_interval(percent, *scale))
                    }
                    Some(_) => of(values.estimate(*scale)),
                };
                Figure { value, interval: if is_certain { [value; 2] } else { interval }, days }
            });
            figures.push(own.collect());
        }
        let means: Vec<Estimate> = tallied.map(|(values, probe)| values.estimate(probe.scale)).collect();
        let curves = means.chunks((means.len() / self.charted.len().max(1)).max(1)).map(Vec::from);
        Sample {
            player: rules.config.player.name.clone(),
            level: rules.config.difficulty.clone(),
            runs: self.runs(),
            endings: self.tally.endings.clone(),
            has_would_be_losses: self.has_would_be_losses,
            figures,
            curves: self.charted.iter().cloned().zip(curves).collect(),
            first_month: rules.start.first_whole_month(),
        }
    }
}
