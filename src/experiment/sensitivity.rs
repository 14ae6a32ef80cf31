//! Which constants matter: each numeric key is lowered and raised a little, with the same luck.

use std::ops::Range;

use super::Runner;
use super::gauge::{Gauge, Measure, Sums};
use super::nudge::{Nudge, Selection};
use crate::error::{Error, Result};
use crate::scenario::facts::Reach;
use crate::scenario::{Scenario, Stack};
use crate::stats::{Estimate, Moments, Sampler};

/// Each round of screening plays this many times the campaigns of the one before, for as many times fewer keys.
const NARROWING: usize = 4;
const FEWEST_RUNS: u64 = 32;

/// A measure's means, or a key's effects on them.
#[derive(Clone, Copy, Debug)]
pub struct Figures {
    pub horizon: Estimate,
    /// Until each campaign ends, for a metric's total where some end early.
    pub met: Option<Estimate>,
}

#[derive(Clone, Debug)]
pub struct Effect {
    pub nudge: Nudge,
    /// The measure at the higher value less that at the lower.
    pub change: Figures,
    /// At each end: the shares of campaigns lost and won, and their mean last day.
    pub fates: [[f64; 3]; 2],
    /// The pairs that were played.
    pub runs: u64,
}

pub struct Sensitivity {
    stack: Stack,
    measure: Measure,
    runs: u64,
    /// The measure with nothing changed, and the share of campaigns lost.
    pub base: Option<(Figures, Estimate)>,
    /// Those with the most campaigns first, and among them the largest.
    pub effects: Vec<Effect>,
    /// The game's levers and the player's habits, which are screened apart. Each has its rounds: a number of
    /// keys, and their campaigns.
    groups: Vec<(Vec<Round>, Vec<Nudge>)>,
}

type Round = (usize, Range<u64>);

impl Sensitivity {
    /// The `top` largest effects of the levers, and half as many of the habits, get the scenario's `runs`.
    pub fn plan(
        scenario: &Scenario,
        measure: Measure,
        selection: &Selection<'_>,
        top: usize,
    ) -> Result<Self> {
        Gauge::new(&measure, scenario.rules()).map_err(|error| error.at("--metric"))?;
        let (runs, nudges) =
            (scenario.config().runs, selection.nudges(scenario).map_err(|it| it.at("--keys"))?);
        let (habits, levers): (Vec<_>, Vec<_>) = nudges.into_iter().partition(|it| it.reach == Reach::Player);
        let tops = [top, if levers.is_empty() { top } else { top.div_ceil(2) }];
        let groups = [levers, habits]
            .into_iter()
            .zip(tops)
            .map(|(keys, top)| (rounds(keys.len(), top, runs), keys))
            .collect();
        Ok(Self {
            stack: scenario.stack().without_stock_zones(),
            measure,
            runs,
            base: None,
            effects: Vec::new(),
            groups,
        })
    }

    /// What progress will count to. A pair of campaigns counts as one.
    pub fn work(&self) -> u64 {
        let rounds = self.groups.iter().flat_map(|group| &group.0);
        self.runs + rounds.map(|(keys, runs)| *keys as u64 * (runs.end - runs.start)).sum::<u64>()
    }

    /// If interrupted, it keeps the effects that are finished.
    pub fn measure(&mut self, runner: &Runner) -> Result<()> {
        let ([sums], _, scale) = self.play(runner, &[self.stack.clone().build()?], 0..self.runs)?;
        let value = |sums: Moments| if self.is_share() { sums.share() } else { sums.amount(scale) };
        let met = (sums.met.count() > 0 && sums.ends_early()).then(|| value(sums.met));
        self.base = Some((Figures { horizon: value(sums.horizon), met }, sums.fates[0].share()));
        for (rounds, mut contenders) in std::mem::take(&mut self.groups) {
            for (keys, runs) in rounds {
                contenders.truncate(keys);
                let measured =
                    runner.map(&contenders, |nudge| self.effect(runner, nudge.clone(), runs.clone()));
                let failure = measured.iter().find_map(|effect| effect.as_ref().err()).cloned();
                let mut effects: Vec<Effect> = measured.into_iter().flatten().flatten().collect();
                effects.sort_by(|a, b| b.size().total_cmp(&a.size()));
                contenders = effects.iter().map(|effect| effect.nudge.clone()).collect();
                self.effects.retain(|old| contenders.iter().all(|new| new.key != old.nudge.key));
                self.effects.extend(effects);
                self.effects.sort_by(|a, b| b.runs.cmp(&a.runs).then(b.size().total_cmp(&a.size())));
                failure.map_or(Ok(()), Err)?;
            }
        }
        Ok(())
    }

    pub fn is_share(&self) -> bool {
        matches!(&self.measure, Measure::Quantity(quantity) if quantity.statistic().is_none())
    }

    /// None if the scenario can take neither end.
    fn effect(&self, runner: &Runner, mut nudge: Nudge, runs: Range<u64>) -> Result<Option<Effect>> {
        if runner.is_stopped() {
            return Err(Error::interrupted());
        }
        let (sums, changes, scale) = self.play(runner, &nudge.build_ends(&self.stack)?, runs)?;
        let most = if self.is_share() { 1.0 } else { f64::INFINITY };
        let spread = sums[0].horizon.estimate(scale).sd;
        let [horizon, met] = changes.map(|it| it.change_beside(scale, spread).within(-most, most));
        let change = Figures { horizon, met: self.base.and_then(|base| base.0.met).map(|_| met) };
        let fates = sums.map(|sums| sums.fates.map(|fate| fate.mean(1.0)));
        Ok((nudge.ends[0] < nudge.ends[1]).then_some(Effect {
            nudge,
            change,
            fates,
            runs: sums[0].fates[0].count(),
        }))
    }

    /// Gives each side's sums, the changes from the first side to the last, and the scale of the first.
    fn play<const N: usize>(
        &self,
        runner: &Runner,
        sides: &[Scenario; N],
        runs: Range<u64>,
    ) -> Result<([Sums; N], [Moments; 2], f64)> {
        let gauges =
            sides.iter().map(|side| Gauge::new(&self.measure, side.rules())).collect::<Result<Vec<_>>>()?;
        let rescale = gauges[0].scale() / gauges[N - 1].scale();
        let samplers =
            || Vec::from_iter(gauges.iter().map(|it| Sampler::new(it.rules, &it.periods, it.at_ending)));
        let (_, sums, changes) = runner.in_batches(
            runs,
            || (samplers(), [Sums::default(); N], [Moments::default(); 2]),
            |(samplers, sums, changes), run| {
                let read: [_; N] =
                    std::array::from_fn(|at| gauges[at].add(samplers[at].play(run), &mut sums[at]));
                (0..2).for_each(|span| changes[span].add_change(read[0][span], read[N - 1][span], rescale));
            },
            |ours, theirs| {
                ours.1.iter_mut().zip(&theirs.1).for_each(|(ours, theirs)| ours.merge(theirs));
                Moments::merge_each(&mut ours.2, &theirs.2);
            },
        )?;
        Ok((sums, changes, gauges[0].scale()))
    }
}

impl Effect {
    /// A measure that had no figure ranks as no effect.
    pub fn size(&self) -> f64 {
        self.change.horizon.mean.abs().max(0.0)
    }
}

/// The last round plays campaigns that no screening saw, so luck in being picked does not carry over.
fn rounds(all_keys: usize, top: usize, runs: u64) -> Vec<Round> {
    let mut rounds = vec![((top + top / 2).min(all_keys), 0..runs)];
    while let Some((keys, later)) = rounds.last().cloned().filter(|round| round.0 < all_keys) {
        let fewer = ((later.end - later.start) / NARROWING as u64).max(FEWEST_RUNS.min(runs));
        let keys = if fewer <= 2 * FEWEST_RUNS { all_keys } else { all_keys.min(keys * NARROWING) };
        rounds.push((keys, runs..runs + fewer));
    }
    rounds.reverse();
    rounds
}
