//! The little that a page needs of each case, and which of it matters most.

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use crate::commands::about::About;
use crate::error::Warning;
use crate::experiment::{Comparison, Difference, UNLIKE_EVENTS, Variant};
use crate::render::estimate::{Digits, add_new};
use crate::scenario::metric::{Kind, Metric};
use crate::stats::When;

/// What an answer may lead with if it moves much more than the UFOs.
const OTHERS: [&str; 11] = [
    "end_day",
    "ufos_shot_down",
    "craft_lost",
    "ufos_detected",
    "battles",
    "battles_lost",
    "missions",
    "type_repeats",
    "happiness",
    "credits",
    "research_done",
];
/// An outcome leads if its share moves this far, and another figure if it moves by this share of itself.
const LEADING_SHARE: f64 = 0.05;
const LEADING_CHANGE: f64 = 0.02;
/// A rarer count is measured against this, since one case more can double it.
const FEW: f64 = 20.0;

pub struct Digest {
    pub runs: u64,
    /// The base's, and then each variant's.
    pub labels: Vec<String>,
    /// The keys that differ, with each side's value.
    pub keys: IndexMap<String, Vec<Option<Value>>>,
    /// The metrics that were asked for, as the scenarios spell them.
    pub asked: IndexSet<String>,
    /// By variant, and then by metric.
    pub findings: Vec<IndexMap<String, Finding>>,
    pub can_end: bool,
    pub notes: Vec<String>,
    pub warnings: Vec<Warning>,
}

pub struct Finding {
    pub metric: Metric,
    pub met: Difference,
    pub horizon: Difference,
    /// Whether the two are different figures, since some campaign ended early.
    pub is_twofold: bool,
}

impl Finding {
    pub fn new(comparison: &Comparison, variant: &Variant, name: &str) -> Option<Self> {
        let metric = variant.pairing.metrics.get(name).filter(|shared| shared.is_alike)?.metric.clone();
        let [met, horizon] =
            [When::Met, When::Horizon].map(|when| comparison.difference(variant, name, when));
        let is_twofold = metric.kind != Kind::Fate && ends_early(comparison, variant);
        Some(Self { metric, met: met?, horizon: horizon?, is_twofold })
    }

    /// `None` stands for both, where they are the same.
    pub fn at(&self, when: Option<When>) -> &Difference {
        if when == Some(When::Met) { &self.met } else { &self.horizon }
    }

    pub fn digits(&self, when: Option<When>) -> Digits {
        let Difference { base, value, change, .. } = self.at(when);
        Digits::for_metric(&self.metric, base.abs().max(value.abs()), change.margin())
    }

    /// How far it moved: a share in points, and anything else as a share of itself. Noise counts as 0.
    pub fn size(&self) -> f64 {
        let Difference { base, value, change, .. } = self.horizon;
        let whole = base.abs().max(value.abs()).max(if self.metric.kind == Kind::Count { FEW } else { 1.0 });
        let is_real =
            if self.metric.is_share { self.horizon.is_clear() } else { self.horizon.is_beyond_doubt() };
        if is_real { change.mean.abs() / whole } else { 0.0 }
    }
}

pub fn ends_early(comparison: &Comparison, variant: &Variant) -> bool {
    [&comparison.base, &variant.side].iter().any(|side| side.means.endings.are_any_early())
}

impl Digest {
    pub fn new(comparison: &Comparison, names: &[String], shortfall: Option<Warning>) -> Self {
        let (variants, mut notes, mut warnings) =
            (&comparison.variants, Vec::new(), Vec::from_iter(shortfall));
        let spelt =
            |name: &String| variants.iter().find_map(|it| it.find(name).ok()).map(|it| it.name.clone());
        let mut asked: IndexSet<String> = names.iter().filter_map(spelt).collect();
        let is_unlike = |variant: &Variant| !variant.pairing.metrics["event_repeats"].is_alike;
        if variants.iter().any(is_unlike) && asked.contains("event_repeats") {
            let like = |name: String| if name == "event_repeats" { "type_repeats".into() } else { name };
            asked = asked.into_iter().map(like).collect();
            notes.push(UNLIKE_EVENTS.into());
        }
        let own = About::new(&comparison.base.scenario, None).page("");
        for variant in variants {
            let theirs = About::new(&variant.side.scenario, None).page("");
            let new = theirs.notes.into_iter().filter(|note| !own.notes.contains(note));
            notes.extend(new.map(|note| format!("{}: {note}", variant.side.label)));
            add_new(&mut warnings, theirs.warnings.into_iter().chain(cautions(comparison, variant)));
        }
        let findings = |variant: &Variant| {
            let names = asked.iter().map(String::as_str).chain(["lost", "won", "ufos"]).chain(OTHERS);
            names.filter_map(|name| Some((name.into(), Finding::new(comparison, variant, name)?))).collect()
        };
        let values = |key: &String| {
            (key.clone(), comparison.sides().map(|it| it.scenario.value(key).cloned()).collect())
        };
        Self {
            runs: comparison.runs(),
            labels: comparison.sides().map(|side| side.label.clone()).collect(),
            keys: variants.iter().flat_map(|variant| &variant.keys).map(values).collect(),
            findings: variants.iter().map(findings).collect(),
            can_end: comparison.sides().any(|side| side.scenario.config().loss.enabled),
            asked,
            notes,
            warnings,
        }
    }
}

/// The metrics to tell of for a variant, the one that matters most first. There is at least one.
pub fn topics(cases: &[Digest], variant: usize) -> IndexSet<&str> {
    let size = |name: &&str| {
        cases
            .iter()
            .filter_map(|case| case.findings[variant].get(*name))
            .map(Finding::size)
            .fold(0.0, f64::max)
    };
    let mut topics: IndexSet<&str> = cases.iter().flat_map(|case| &case.asked).map(String::as_str).collect();
    if topics.is_empty() {
        topics.extend(["lost", "won"].into_iter().filter(|name| size(name) >= LEADING_SHARE));
        topics.sort_by(|a, b| size(b).total_cmp(&size(a)));
        topics.extend((size(&"end_day") > size(&"ufos").max(LEADING_SHARE)).then_some("end_day"));
        let largest = OTHERS.into_iter().max_by(|a, b| size(a).total_cmp(&size(b)));
        topics.extend(largest.filter(|name| size(name) >= LEADING_CHANGE.max(4.0 * size(&"ufos"))));
        topics.insert("ufos");
    }
    topics.extend(cases.iter().any(|case| case.can_end).then_some("lost"));
    topics.extend((size(&"won") > 0.0).then_some("won"));
    topics
}

fn cautions(comparison: &Comparison, variant: &Variant) -> impl Iterator<Item = Warning> {
    let (label, [ours, theirs]) =
        (&variant.side.label, [&comparison.base, &variant.side].map(|side| side.scenario.rules()));
    let [our_days, their_days] = [ours, theirs]
        .map(|rules| format!("days {} to {}", rules.start.tick.day().0, rules.calendar.horizon));
    let spans = (our_days != their_days).then(|| {
        Warning::new(
            format!("The totals cover different times: {our_days} in the base, and {their_days} in {label}."),
            "Go by the months that both play, or give both the same start and --months.",
        )
    });
    let seeds = (ours.config.seed != theirs.config.seed).then(|| {
        Warning::new(
            format!("{label} has another seed, so its campaigns are not paired and the intervals are wide."),
            "Give both the same seed.",
        )
    });
    spans.into_iter().chain(seeds)
}
