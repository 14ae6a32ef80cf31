//! Which constants matter: each numeric key is lowered and raised a little, with the same luck.

use std::ops::Range;

use super::Runner;
use super::probe::Probe;
use crate::campaign::{AtEnding, Outcome};
use crate::error::{Error, Result};
use crate::scenario::goal::{Quantity, Statistic};
use crate::scenario::schema::{Key, KeyType};
use crate::scenario::{Scenario, leaves, why_inert};
use crate::stats::{Estimate, Moments, NO_FIGURE, Sampler};

/// These say how an experiment is run or what it starts from, or are read by no rule of the campaign.
const NOT_CONSTANTS: [&str; 7] = ["months", "runs", "seed", "calendar", "milestones", "zones", "start"];
/// Each round of screening plays this many times the campaigns of the one before, for as many times fewer keys.
const NARROWING: usize = 4;
const FEWEST_RUNS: u64 = 32;

/// A key, and the two values that it is tried at.
#[derive(Clone, Debug)]
pub struct Nudge {
    pub key: String,
    pub value: f64,
    pub ends: [f64; 2],
}

#[derive(Clone, Debug)]
pub struct Effect {
    pub nudge: Nudge,
    /// The quantity at the higher value less that at the lower.
    pub change: Estimate,
    /// The share of campaigns lost at each end.
    pub lost: [f64; 2],
}

pub struct Sensitivity {
    pub scenario: Scenario,
    pub quantity: Quantity,
    /// The quantity with nothing changed, and the share of campaigns lost.
    pub base: Option<(Estimate, f64)>,
    /// Those with the most campaigns first, and among them the largest.
    pub effects: Vec<Effect>,
    pub nudges: Vec<Nudge>,
    /// Each round's number of keys, and its campaigns.
    rounds: Vec<(usize, Range<u64>)>,
}

impl Sensitivity {
    /// `tables` limit the keys, if any are given. The `top` largest effects get the scenario's `runs`.
    pub fn plan(
        scenario: Scenario,
        quantity: Quantity,
        tables: &[String],
        step: f64,
        top: usize,
    ) -> Result<Self> {
        if matches!(quantity.statistic(), Some(Statistic::Each | Statistic::Percentile(_))) {
            return Err(Error::input("keys can be ranked only by a total, a mean or a chance")
                .at("--metric")
                .help("write it like ufos, lost or 'mean(happiness, 1..6)'"));
        }
        quantity.check_months(scenario.rules()).map_err(|error| error.at("--metric"))?;
        let nudges = nudges(&scenario, tables, step).map_err(|error| error.at("--keys"))?;
        // The last round plays campaigns that no screening saw, so luck in being picked does not carry over.
        let runs = scenario.config().runs;
        let mut rounds = vec![((top + top / 2).min(nudges.len()), 0..runs)];
        while let Some((keys, later)) = rounds.last().cloned().filter(|round| round.0 < nudges.len()) {
            let fewer = ((later.end - later.start) / NARROWING as u64).max(FEWEST_RUNS.min(runs));
            let keys =
                if fewer <= 2 * FEWEST_RUNS { nudges.len() } else { nudges.len().min(keys * NARROWING) };
            rounds.push((keys, runs..runs + fewer));
        }
        rounds.reverse();
        Ok(Self { scenario, quantity, base: None, effects: Vec::new(), nudges, rounds })
    }

    /// What progress will count to. A pair of campaigns counts as one.
    pub fn work(&self) -> u64 {
        let rounds = self.rounds.iter().map(|(keys, runs)| *keys as u64 * (runs.end - runs.start));
        self.scenario.config().runs + rounds.sum::<u64>()
    }

    /// If interrupted, it keeps the effects that are finished.
    pub fn measure(&mut self, runner: &Runner) -> Result<()> {
        let probes = Probe::all(&self.quantity, self.scenario.rules())?;
        let tally = runner.tally(&self.scenario, &probes, 0..self.scenario.config().runs)?;
        self.base = Some((tally.figures[0].estimate(probes[0].scale), tally.endings.share(Outcome::Lost)));
        let mut contenders = self.nudges.clone();
        for (keys, runs) in self.rounds.clone() {
            contenders.truncate(keys);
            let measured = runner.map(&contenders, |nudge| self.effect(runner, nudge, runs.clone()));
            let failure = measured.iter().find_map(|effect| effect.as_ref().err()).cloned();
            let mut effects: Vec<Effect> = measured.into_iter().flatten().collect();
            // A quantity that had no figure ranks as no effect.
            effects.sort_by(|a, b| b.change.mean.abs().max(0.0).total_cmp(&a.change.mean.abs().max(0.0)));
            contenders = effects.iter().map(|effect| effect.nudge.clone()).collect();
            self.effects.retain(|old| contenders.iter().all(|new| new.key != old.nudge.key));
            self.effects.splice(0..0, effects);
            failure.map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    fn effect(&self, runner: &Runner, nudge: &Nudge, runs: Range<u64>) -> Result<Effect> {
        let side = |value: f64| {
            let scenario = self.scenario.with(&nudge.key, value)?;
            let probe = Probe::all(&self.quantity, scenario.rules())?.swap_remove(0);
            Ok::<_, Error>((probe.periods(scenario.rules()), probe, scenario))
        };
        let sides = [side(nudge.ends[0])?, side(nudge.ends[1])?];
        let samplers =
            || sides.each_ref().map(|(periods, _, it)| Sampler::new(it.rules(), periods, AtEnding::PlayOn));
        let (_, [change, lost @ ..]) = runner.in_batches(
            runs,
            || (samplers(), [Moments::default(); 3]),
            |(samplers, [change, lost @ ..]), run| {
                let [low, high] = [0, 1].map(|end| {
                    let record = samplers[end].play(run);
                    lost[end].add((record.ending.cause.outcome() == Outcome::Lost).into());
                    sides[end].1.read(record)
                });
                if low != NO_FIGURE && high != NO_FIGURE {
                    change.add(high.saturating_sub(low));
                }
            },
            |ours, theirs| ours.1.iter_mut().zip(&theirs.1).for_each(|(ours, theirs)| ours.merge(theirs)),
        )?;
        let lost = lost.map(|lost| lost.estimate(1.0).mean);
        Ok(Effect { nudge: nudge.clone(), change: change.change(sides[0].1.scale), lost })
    }
}

fn nudges(scenario: &Scenario, tables: &[String], step: f64) -> Result<Vec<Nudge>> {
    let is_under = |key: &str, table: &str| {
        key.strip_prefix(table.trim()).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    tables.iter().try_for_each(|table| Key::find(table.trim()).map(drop))?;
    let wanted = leaves(scenario.values()).into_iter().filter(|(key, _)| {
        (tables.is_empty() || tables.iter().any(|table| is_under(key, table)))
            && !NOT_CONSTANTS.iter().any(|table| is_under(key, table))
            && why_inert(scenario.config(), key).is_none()
    });
    let nudges: Vec<Nudge> =
        wanted.filter_map(|(key, value)| Nudge::new(scenario, key, value.as_f64()?, step)).collect();
    if nudges.is_empty() {
        return Err(Error::input("no numeric key there has any effect under these rules")
            .help("name a table such as `spawn`, or use `compare` for switches and lists"));
    }
    Ok(nudges)
}

impl Nudge {
    /// A whole key moves by at least 1, and a real one at zero by a tenth of `step`. An end that the
    /// scenario cannot take stays at the key's own value.
    fn new(scenario: &Scenario, key: String, value: f64, step: f64) -> Option<Self> {
        let known = Key::find(&key).ok()?;
        let reach = match known.kind() {
            KeyType::Whole => (value.abs() * step).round().max(1.0),
            _ if value == 0.0 => step / 10.0,
            _ => value.abs() * step,
        };
        let [least, most] = known.range();
        let ends = [value - reach, value + reach].map(|end| {
            let end = crate::scenario::edit::to_figures(end, 12).clamp(least, most);
            if scenario.with(&key, end).is_ok() { end } else { value }
        });
        (ends[0] < ends[1]).then_some(Self { key, value, ends })
    }
}
