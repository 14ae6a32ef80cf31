//! Playing a scenario at many points, all with the same luck.

mod points;

use std::path::PathBuf;

use indexmap::IndexSet;
use serde_json::Value;

pub use self::points::Points;
use super::Runner;
use super::probe::Probe;
use crate::campaign::Outcome;
use crate::error::{Error, Result, Warning};
use crate::input::unknown;
use crate::scenario::metric::{Fixed, HEADLINE, Metric};
use crate::scenario::{Scenario, Stack};
use crate::stats::Estimate;

/// Whole results are held for this many points at most.
const WAVE: usize = 256;

/// A sweep whose every point has been checked.
pub struct Sweep {
    pub base: Scenario,
    pub points: Points,
    /// What the points are laid over.
    stack: Stack,
    /// The metrics of all points. Some may lack a few, such as the attacks on a sixth base.
    pub metrics: IndexSet<String>,
    /// The metrics that are followed month by month: those asked for, the usual ones, and the UFO rate.
    pub followed: Vec<Metric>,
    /// What holds at the first point and the last, and so most likely at all.
    pub warnings: Vec<Warning>,
    /// The files that any point was read from.
    pub inputs: Vec<PathBuf>,
}

/// What happened at one point.
pub struct PointResult {
    pub index: usize,
    /// By key.
    pub values: Vec<Value>,
    pub runs: u64,
    pub lost: f64,
    pub won: f64,
    /// By the sweep's `metrics`.
    pub totals: Vec<Option<Estimate>>,
    pub first_month: u32,
    /// By the sweep's `followed`, and then by month. A metric that the point lacks has no months.
    pub months: Vec<Vec<Estimate>>,
}

impl Sweep {
    /// Builds every point, so that a bad one shows before the first run. Progress counts points.
    pub fn plan(runner: &Runner, base: Scenario, points: Points, asked: &[String]) -> Result<Self> {
        let varies_zones = points.keys.iter().any(|key| key.starts_with("zones") || key == "remove");
        let stack = if varies_zones { base.stack().clone() } else { base.stack().without_stock_zones() };
        let first = points.scenario(&stack, 0)?;
        let last = points.scenario(&stack, points.len() - 1)?;
        let mut metrics: Vec<Metric> = first.rules().metrics.iter().cloned().collect();
        let mut names: IndexSet<String> = metrics.iter().map(|metric| metric.name.clone()).collect();
        let mut inputs = IndexSet::new();
        for wave in waves(points.len()) {
            let checked = runner.map(&wave, |&index| {
                let scenario = points.scenario(&stack, index)?;
                let new = scenario.rules().metrics.iter().filter(|metric| !names.contains(&metric.name));
                Ok::<_, Error>((new.cloned().collect::<Vec<_>>(), scenario.inputs()))
            });
            for point in checked {
                let (new, files) = point?;
                metrics.extend(new.into_iter().filter(|metric| names.insert(metric.name.clone())));
                inputs.extend(files);
            }
            runner.report(wave.len() as u64);
            if runner.is_stopped() {
                return Err(Error::interrupted());
            }
        }
        let usual = HEADLINE.into_iter().chain([Fixed::UfosRate]).map(|it| &first.rules().metrics[it].name);
        let mut followed: Vec<Metric> = Vec::new();
        for name in asked.iter().chain(usual) {
            let metric = metrics.iter().find(|metric| metric.name.eq_ignore_ascii_case(name.trim()));
            let metric = metric
                .ok_or_else(|| unknown("metric", name, names.iter().map(String::as_str)).at("--metric"))?;
            followed.extend(followed.iter().all(|it| it.name != metric.name).then(|| metric.clone()));
        }
        let (mut warnings, at_last) = (first.warnings(), last.warnings());
        warnings.retain(|warning| at_last.contains(warning));
        warnings.extend(points.warnings.clone());
        Ok(Self {
            base,
            points,
            stack,
            metrics: names,
            followed,
            warnings,
            inputs: inputs.into_iter().collect(),
        })
    }

    /// Hands each point's result to `sink` in order, with what `format` made of it on the thread that
    /// played it. If interrupted, it hands over those that are finished.
    pub fn play<T: Send>(
        &self,
        runner: &Runner,
        format: impl Fn(&PointResult) -> T + Sync,
        mut sink: impl FnMut(PointResult, T) -> Result<()>,
    ) -> Result<()> {
        let play = |&index: &usize| self.play_point(runner, index).map(|point| (format(&point), point));
        for wave in waves(self.points.len()) {
            let mut failure = Ok(());
            for result in runner.map(&wave, play) {
                match result {
                    Ok((formatted, point)) => sink(point, formatted)?,
                    Err(error) => failure = failure.and(Err(error)),
                }
            }
            failure?;
        }
        Ok(())
    }

    fn play_point(&self, runner: &Runner, index: usize) -> Result<PointResult> {
        let scenario = self.points.scenario(&self.stack, index)?;
        let rules = scenario.rules();
        let mut probes: Vec<Probe> = rules.metrics.iter().map(Probe::whole).collect();
        let mut follow = |followed: &Metric| {
            let from = probes.len();
            probes.extend(
                rules.metrics.get(&followed.name).into_iter().flat_map(|it| Probe::monthly(rules, it)),
            );
            from..probes.len()
        };
        let places: Vec<_> = self.followed.iter().map(&mut follow).collect();
        let tally = runner.tally(&scenario, &probes, 0..rules.config.runs)?;
        let estimate = |place: usize| tally.figures[place].estimate(probes[place].scale);

        let mut totals = vec![None; self.metrics.len()];
        for (place, metric) in rules.metrics.iter().enumerate() {
            self.metrics
                .get_index_of(&metric.name)
                .into_iter()
                .for_each(|column| totals[column] = Some(estimate(place)));
        }
        // A player is a whole table, and is better known by name.
        let value = |(key, text): (&String, &str)| {
            scenario.value(key).filter(|value| !value.is_object()).cloned().unwrap_or_else(|| text.into())
        };
        Ok(PointResult {
            index,
            values: self.points.keys.iter().zip(self.points.texts(index)).map(value).collect(),
            runs: rules.config.runs,
            lost: tally.endings.share(Outcome::Lost),
            won: tally.endings.share(Outcome::Won),
            totals,
            first_month: rules.start.first_whole_month(),
            months: places.into_iter().map(|places| places.map(estimate).collect()).collect(),
        })
    }
}

fn waves(count: usize) -> impl Iterator<Item = Vec<usize>> {
    (0..count).step_by(WAVE).map(move |first| (first..count.min(first + WAVE)).collect())
}
