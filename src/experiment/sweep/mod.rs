//! Playing a scenario at many points, all with the same luck.

mod points;

use std::path::PathBuf;

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

pub use self::points::Points;
use super::Runner;
use super::vary::{MAX_POINTS, too_many_points};
use crate::campaign::AtEnding;
use crate::error::{Error, Result, Warning};
use crate::input::unknown;
use crate::scenario::metric::{Fixed, HEADLINE, Metric};
use crate::scenario::{Scenario, Stack};
use crate::stats::{Estimate, Means, Moments, Periods, Sampler, When};

/// Whole results are held for this many points, and this many monthly figures, at most.
const WAVE: usize = 256;
const WAVE_FIGURES: usize = 500_000;
/// This many points are kept from when they were checked. The rest are built again in their turn.
const KEPT: usize = 64;

/// A sweep whose every point has been checked, in every case.
pub struct Sweep {
    pub points: Points,
    /// What the points are laid over, by case.
    stacks: Vec<Stack>,
    kept: Vec<Scenario>,
    /// The metrics of all points. Some may lack a few, such as the attacks on a sixth base.
    pub metrics: IndexMap<String, Metric>,
    /// The metrics that are followed month by month: those asked for, the usual ones, and the UFO rate.
    pub followed: IndexSet<String>,
    /// How many of them were asked for, or 1 if none was.
    pub leading: usize,
    most_months: usize,
    pub can_end: bool,
    /// What holds at the first point and the last, and so most likely at all.
    pub warnings: Vec<Warning>,
    pub notes: Vec<String>,
    /// The files that any point was read from.
    pub inputs: IndexSet<PathBuf>,
}

/// What happened at one point in one case.
pub struct PointResult {
    pub case: usize,
    pub index: usize,
    /// By key.
    pub values: Vec<Value>,
    pub months: std::ops::Range<u32>,
    pub means: Means,
    /// The point's own, by the sweep's `metrics`.
    metrics: Vec<Option<Metric>>,
}

impl Sweep {
    /// Builds every point, so that a bad one shows before the first run. Progress counts points.
    pub fn plan(runner: &Runner, mut stacks: Vec<Stack>, points: Points, asked: &[String]) -> Result<Self> {
        let count = stacks.len() * points.len();
        if count > MAX_POINTS {
            return Err(too_many_points(count as f64).at("--players"));
        }
        if !points.keys.iter().any(|key| key.starts_with("zones") || key == "remove") {
            stacks = stacks.iter().map(Stack::without_stock_zones).collect();
        }
        let mut warnings = points.scenario(&stacks[0], 0)?.warnings();
        let at_last = points.scenario(&stacks[0], points.len() - 1)?.warnings();
        warnings.retain(|warning| at_last.contains(warning));
        warnings.extend(points.warnings.clone());
        let (kept, metrics, followed, notes, inputs) = Default::default();
        let mut sweep = Self {
            points,
            stacks,
            kept,
            metrics,
            followed,
            leading: 1,
            most_months: 1,
            can_end: false,
            warnings,
            notes,
            inputs,
        };
        let mut has_unlike_events = false;
        for wave in waves(count, KEPT) {
            for scenario in runner.map(&wave, |&at| sweep.scenario(at)) {
                let scenario = scenario?;
                sweep.note(&scenario);
                has_unlike_events |=
                    scenario.config().selector.choice != sweep.kept[0].config().selector.choice;
            }
            runner.report(wave.len() as u64);
            if runner.is_stopped() {
                return Err(Error::interrupted());
            }
        }
        sweep.follow(asked, has_unlike_events).map_err(|error| error.at("--metric"))?;
        Ok(sweep)
    }

    fn scenario(&self, at: usize) -> Result<Scenario> {
        let build = || self.points.scenario(&self.stacks[at / self.points.len()], at % self.points.len());
        self.kept.get(at).cloned().map_or_else(build, Ok)
    }

    fn note(&mut self, scenario: &Scenario) {
        for metric in scenario.rules().metrics.iter() {
            if !self.metrics.contains_key(&metric.name) {
                self.metrics.insert(metric.name.clone(), metric.clone());
            }
        }
        self.inputs.extend(scenario.inputs());
        self.most_months = self.most_months.max(scenario.config().months as usize);
        self.can_end |= scenario.config().loss.enabled;
        self.kept.extend((self.kept.len() < KEPT).then(|| scenario.clone()));
    }

    fn follow(&mut self, asked: &[String], has_unlike_events: bool) -> Result<()> {
        let names = || self.metrics.keys().map(String::as_str);
        for name in asked {
            let known = names().find(|known| known.eq_ignore_ascii_case(name.trim()));
            let mut known = known.ok_or_else(|| unknown("metric", name, names()))?;
            if known == "event_repeats" && has_unlike_events {
                known = "type_repeats";
                self.notes.push(super::difference::UNLIKE_EVENTS.into());
            }
            self.followed.insert(known.into());
        }
        self.leading = self.followed.len().max(1);
        let usual = HEADLINE.into_iter().chain([Fixed::UfosRate]);
        self.followed.extend(usual.map(|metric| self.kept[0].rules().metrics[metric].name.clone()));
        Ok(())
    }

    /// The points of all cases.
    pub fn len(&self) -> usize {
        self.stacks.len() * self.points.len()
    }

    /// Hands each point's result to `sink` in order, with what `format` made of it on the thread that
    /// played it. If interrupted, it hands over those that are finished.
    pub fn play<T: Send>(
        &self,
        runner: &Runner,
        format: impl Fn(&PointResult) -> T + Sync,
        mut sink: impl FnMut(PointResult, T) -> Result<()>,
    ) -> Result<()> {
        let figures = self.most_months * self.followed.len();
        let runner = runner.holding(2 * figures * size_of::<Moments>());
        let play = |&at: &usize| self.play_point(&runner, at).map(|point| (format(&point), point));
        for wave in waves(self.len(), (WAVE_FIGURES / figures).clamp(1, WAVE)) {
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

    fn play_point(&self, runner: &Runner, at: usize) -> Result<PointResult> {
        if runner.is_stopped() {
            return Err(Error::interrupted());
        }
        let (scenario, case, index) = (self.scenario(at)?, at / self.points.len(), at % self.points.len());
        let (rules, periods) = (scenario.rules(), Periods::months(scenario.rules()));
        let mut metrics = vec![None; self.metrics.len()];
        for metric in rules.metrics.iter() {
            self.metrics
                .get_index_of(&metric.name)
                .into_iter()
                .for_each(|column| metrics[column] = Some(metric.clone()));
        }
        let none =
            Means::new(&rules.metrics, &periods, self.followed.iter().filter_map(|it| rules.metrics.get(it)));
        let (_, means) = runner.in_batches(
            0..rules.config.runs,
            || (Sampler::new(rules, &periods, AtEnding::PlayOn), none.clone()),
            |(sampler, means), run| means.add(sampler.play(run)),
            |ours, theirs| ours.1.merge(&theirs.1),
        )?;
        // A player is a whole table, and is better known by name. An edit is known by its amount.
        let value = |(key, text): (&String, &str)| {
            let typed = || text.parse().ok().filter(Value::is_number).unwrap_or_else(|| text.into());
            let is_plain = |value: &&Value| !value.is_object() && !crate::scenario::edit::is_edit(key);
            scenario.value(key).filter(is_plain).cloned().unwrap_or_else(typed)
        };
        let values = self.points.keys.iter().zip(self.points.texts(index)).map(value).collect();
        Ok(PointResult { case, index, values, months: periods.numbers(), means, metrics })
    }

    /// It has no runs if the point lacks the metric.
    pub fn figure(&self, point: &PointResult, name: &str, when: When) -> Estimate {
        let own = self.metrics.get_index_of(name).and_then(|column| point.metrics[column].as_ref());
        own.map_or_else(|| Moments::default().estimate(1.0), |metric| point.means.of(metric, when))
    }
}

fn waves(count: usize, size: usize) -> impl Iterator<Item = Vec<usize>> {
    (0..count).step_by(size).map(move |first| (first..count.min(first + size)).collect())
}
