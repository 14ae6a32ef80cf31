//! Which constants matter: each numeric key is lowered and raised a little, with the same luck.

use std::ops::Range;

use super::Runner;
use super::gauge::{Gauge, Measure, Sums};
use super::nudge::{Nudge, Selection};
use crate::error::{Error, Result};
use crate::scenario::facts::Reach;
use crate::scenario::metric::HUNDRED;
use crate::scenario::{Scenario, Stack};
use crate::stats::{Estimate, Moments};

/// Each round of screening plays this many times the campaigns of the one before, for as many times fewer keys.
const NARROWING: usize = 4;
const FEWEST_RUNS: u64 = 32;
/// Of more keys than this, a first look drops those that change nothing, and the weakest.
const MANY_KEYS: usize = 100;
const FIRST_LOOK: u64 = 8;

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
    /// Whether any pair differed in any figure.
    does_anything: bool,
    /// What screening ranks it by. A few campaigns say little of an outcome, so for that it also counts how
    /// their length and danger move.
    promise: f64,
}

/// The same campaigns, on one side or two.
struct Played<const N: usize> {
    sums: [Sums; N],
    /// From the first side to the last: by the horizon, and as met.
    changes: [Moments; 2],
    has_parted: bool,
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
        let scenario = self.stack.clone().build()?;
        let gauge = [Gauge::new(&self.measure, scenario.rules())?];
        let ([sums], scale) = (play(runner, &gauge, 0..self.runs)?.sums, gauge[0].scale());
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
                effects.sort_by(|a, b| b.promise.total_cmp(&a.promise));
                let is_live =
                    |effect: &&Effect| effect.does_anything || effect.runs >= FEWEST_RUNS.min(self.runs);
                contenders = effects.iter().filter(is_live).map(|effect| effect.nudge.clone()).collect();
                self.effects.retain(|old| effects.iter().all(|new| new.nudge.key != old.nudge.key));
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
        let [low, high] = nudge.build_ends(&self.stack)?;
        let gauges = [Gauge::new(&self.measure, low.rules())?, Gauge::new(&self.measure, high.rules())?];
        let (Played { sums, changes, has_parted }, scale) = (play(runner, &gauges, runs)?, gauges[0].scale());
        let most = if self.is_share() { 1.0 } else { f64::INFINITY };
        let spread = sums[0].horizon.estimate(scale).sd;
        let [horizon, met] = changes.map(|it| it.change_beside(scale, spread).within(-most, most));
        let change = Figures { horizon, met: self.base.and_then(|base| base.0.met).map(|_| met) };
        let fates = sums.map(|sums| sums.fates.map(|fate| fate.mean(1.0)));
        let (mut promise, days) = (horizon.mean.abs().max(0.0), f64::from(low.rules().calendar.horizon));
        if gauges[0].is_about_the_ending() {
            let danger = sums[1].danger.mean(HUNDRED as f64) - sums[0].danger.mean(HUNDRED as f64);
            let hint = danger.abs() + (fates[1][2] - fates[0][2]).abs() / days;
            promise += hint * if self.is_share() { 1.0 } else { days / 4.0 };
        }
        let (runs, can_move) = (sums[0].fates[0].count(), nudge.ends[0] < nudge.ends[1]);
        Ok(can_move.then_some(Effect { nudge, change, fates, runs, does_anything: has_parted, promise }))
    }
}

fn play<const N: usize>(runner: &Runner, gauges: &[Gauge<'_>; N], runs: Range<u64>) -> Result<Played<N>> {
    let rescale = gauges[0].scale() / gauges[N - 1].scale();
    let none = || Played { sums: [Sums::default(); N], changes: Default::default(), has_parted: false };
    let played = runner.in_batches(
        runs,
        || (gauges.each_ref().map(Gauge::sampler), none()),
        |(samplers, played), run| {
            let records = samplers.each_mut().map(|sampler| sampler.play(run));
            let read: [_; N] = std::array::from_fn(|at| gauges[at].add(records[at], &mut played.sums[at]));
            (0..2)
                .for_each(|span| played.changes[span].add_change(read[0][span], read[N - 1][span], rescale));
            played.has_parted |= records[0].totals != records[N - 1].totals || read[0] != read[N - 1];
        },
        |(_, ours), (_, theirs)| {
            ours.sums.iter_mut().zip(&theirs.sums).for_each(|(ours, theirs)| ours.merge(theirs));
            Moments::merge_each(&mut ours.changes, &theirs.changes);
            ours.has_parted |= theirs.has_parted;
        },
    );
    Ok(played?.1)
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
    let has_first_look = all_keys > MANY_KEYS && runs > FEWEST_RUNS;
    while let Some((keys, later)) = rounds.last().cloned().filter(|round| round.0 < all_keys) {
        let fewer = ((later.end - later.start) / NARROWING as u64).max(FEWEST_RUNS.min(runs));
        if fewer <= 2 * FEWEST_RUNS {
            let kept = if has_first_look { all_keys.min(2 * NARROWING * keys) } else { all_keys };
            rounds.push((kept, runs..runs + fewer));
            break;
        }
        rounds.push((all_keys.min(keys * NARROWING), runs..runs + fewer));
    }
    rounds.extend(has_first_look.then_some((all_keys, runs..runs + FIRST_LOOK)));
    rounds.reverse();
    rounds
}
