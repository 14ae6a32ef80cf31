//! Everything that overall interest brings, when it comes, and how many campaigns see it.

use indexmap::IndexMap;
use serde::Serialize;

use super::Runner;
use crate::error::Result;
use crate::scenario::Scenario;
use crate::scenario::config::{AlienModel, Config, MAX_INTEREST, MissionKind};
use crate::scenario::metric::Fixed;
use crate::scenario::rules::slots_at;

/// Content that a smaller share of campaigns see is nearly wasted.
pub const RARELY_SEEN: f64 = 0.1;
/// Of a long series of small steps, about this many are listed.
const LISTED_STEPS: usize = 6;

#[derive(Clone, Serialize)]
pub struct Timeline {
    /// By rising interest.
    pub thresholds: Vec<TimelineEntry>,
    /// The interest at which the median campaign ends, and the highest.
    #[serde(skip)]
    pub last_interest: [u64; 2],
}

#[derive(Clone, Serialize)]
pub struct TimelineEntry {
    #[serde(flatten)]
    pub threshold: Threshold,
    /// By level, the day whose midnight first has the interest, if that level has this threshold.
    pub days: IndexMap<String, Option<u64>>,
    /// That day on the level played, and the share of campaigns that last until then.
    #[serde(skip)]
    pub day: u64,
    #[serde(skip)]
    pub lasting: f64,
    /// That share, or for a UFO type the share in which one flies.
    pub seen: f64,
    #[serde(rename = "flagged")]
    pub is_wasted: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Threshold {
    pub interest: u32,
    pub what: String,
    /// The key that moves it.
    pub key: String,
    /// Something that was made to be seen, as against a step of a curve.
    #[serde(skip)]
    pub is_content: bool,
    #[serde(skip)]
    ufo: Option<usize>,
}

impl Runner {
    pub(crate) fn timeline(&self, scenario: &Scenario) -> Result<Timeline> {
        let mut levels = Vec::new();
        for level in scenario.stack().levels().keys() {
            let variant = scenario.with("difficulty", level)?;
            levels.push((level.clone(), thresholds(variant.config()), variant.rules().calendar.interest));
        }
        let results = self.run(scenario)?;
        let (metrics, summary) = (results.metrics(), &results.summary);
        let entry = |threshold: Threshold| {
            let day = scenario.rules().calendar.interest.day_of(threshold.interest);
            let lasting = summary.endings.count(|it| u64::from(it.day) >= day) as f64 / results.runs() as f64;
            let flown =
                |ufo: usize| summary.total(&metrics.family(&metrics.ufos_by_type)[ufo]).share_not_zero();
            let seen = threshold.ufo.map_or(lasting, flown);
            let days = levels.iter().map(|(level, thresholds, clock)| {
                let alike = thresholds
                    .iter()
                    .filter(|other| (&other.what, &other.key) == (&threshold.what, &threshold.key));
                let same = alike.min_by_key(|other| other.interest.abs_diff(threshold.interest));
                (level.clone(), same.map(|same| clock.day_of(same.interest)))
            });
            let is_wasted = threshold.is_content && seen < RARELY_SEEN;
            TimelineEntry { days: days.collect(), day, lasting, seen, is_wasted, threshold }
        };
        let reached = summary.total(&metrics[Fixed::Interest]);
        Ok(Timeline {
            thresholds: thresholds(scenario.config()).into_iter().map(entry).collect(),
            last_interest: [50.0, 100.0].map(|percent| reached.percentile(percent, 1.0) as u64),
        })
    }
}

fn thresholds(config: &Config) -> Vec<Threshold> {
    let mut all = Vec::new();
    let mut add = |interest, what: String, key: &str, is_content, ufo| {
        all.push(Threshold { interest, what, key: key.into(), is_content, ufo })
    };
    for (index, (id, ufo)) in config.ufos.iter().enumerate() {
        add(ufo.unlock, format!("UFO: {id}"), &format!("ufos.{id}.unlock"), true, Some(index));
    }
    if config.categories.values().any(|category| category.kind == MissionKind::Building) {
        add(
            config.alien_bases.from_interest,
            "alien bases replace subversion".into(),
            "alien_bases.from_interest",
            true,
            None,
        );
    }
    add(config.xvi.start_interest, "XVI starts".into(), "xvi.start_interest", true, None);
    for (id, milestone) in &config.milestones {
        add(milestone.interest, milestone.label.clone(), &format!("milestones.{id}.interest"), true, None);
    }
    for (interest, what, key) in spawn_steps(config).into_iter().chain(alien_steps(config)) {
        add(interest, what, &key, false, None);
    }
    all.sort_by_key(|threshold| threshold.interest);
    all
}

/// The interest, what changes there, and the key that moves it.
type Step = (u32, String, String);

fn spawn_steps(config: &Config) -> Vec<Step> {
    let (spawn, first, last) = (&config.spawn, config.interest.initial, config.interest.final_value);
    let mut steps = Vec::new();
    if spawn.rush_below > 0 {
        steps.push((spawn.rush_below, "the early rush ends".into(), "spawn.rush_below".into()));
    }
    if spawn.empty_points.is_empty() && spawn.surge_scale > 0 {
        steps.push((last + 1, "the late surge begins".into(), "interest.final".into()));
    }
    let points = spawn
        .empty_points
        .iter()
        .map(|point| (point.0, format!("the empty chance reaches {}", point.1), "spawn.empty_points".into()));
    steps.extend(thinned(points.collect()));

    // The coded curve has its last step within three times the way to the final interest.
    let reach =
        spawn.slot_points.last().map_or(
            if config.quirks.slots_fall_past_final { last.saturating_mul(3) } else { last },
            |point| point.0,
        );
    let stride = (reach.saturating_sub(first) / 10_000).max(1) as usize;
    let mut curve: Vec<(u32, u32)> = (first..=reach.min(MAX_INTEREST))
        .step_by(stride)
        .map(|interest| (interest, slots_at(config, interest)))
        .collect();
    curve.dedup_by_key(|point| point.1);
    let changes = curve.into_iter().skip(1).map(|(interest, slots)| {
        let what = if slots == 0 {
            "no slots: the invasion stops".into()
        } else {
            format!("slots in a cycle: {slots}")
        };
        (interest, what, "spawn".into())
    });
    steps.extend(thinned(changes.collect()));
    steps
}

fn alien_steps(config: &Config) -> Vec<Step> {
    let aliens = &config.aliens;
    if aliens.model == AlienModel::Teams {
        let steps = aliens.teams.iter().flat_map(|(id, steps)| {
            steps.chunk_by(|a, b| a.0 == b.0).skip(1).map(move |rows| {
                let counts = Vec::from_iter(rows.iter().map(|row| format!("{} to {}", row.1, row.2)));
                (rows[0].0, format!("{id}: {} aliens", counts.join(" or ")), format!("aliens.teams.{id}"))
            })
        });
        return steps.collect();
    }
    let largest_crew = config
        .ufos
        .values()
        .map(|ufo| if ufo.crew == 0 { crate::scenario::config::MAX_ALIENS } else { ufo.crew })
        .max()
        .unwrap_or(0);
    let steps = (1..=largest_crew.saturating_sub(aliens.base)).filter_map(|more| {
        let interest = more
            .checked_mul(aliens.interest_divisor)
            .filter(|&interest| interest <= config.interest.final_value)?;
        let [fewest, most] =
            [(aliens.base + more).saturating_sub(aliens.spread), aliens.base + more + aliens.spread]
                .map(|count| count.max(aliens.minimum));
        Some((
            interest,
            format!("{fewest} to {most} aliens, before the cuts"),
            "aliens.interest_divisor".into(),
        ))
    });
    thinned(steps.collect())
}

/// Evenly spaced steps, which include the last.
fn thinned(steps: Vec<Step>) -> Vec<Step> {
    let stride = (steps.len() / LISTED_STEPS).max(1);
    let mut kept: Vec<Step> = steps.into_iter().rev().step_by(stride).collect();
    kept.reverse();
    kept
}
