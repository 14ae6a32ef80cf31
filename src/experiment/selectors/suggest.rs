//! Ladders that meet the criteria, as TOML to paste. Each UFO type keeps the interest at which it comes.

use serde::Serialize;

use super::{event_tables, own_selector, selector_keys, variant};
use crate::error::Result;
use crate::scenario::Scenario;
use crate::scenario::config::{BandConfig, MAX_INTEREST};
use crate::selector::{Candidate, Event, EventTable, Lab, Question, Spacing, Verdict};

#[derive(Clone, Debug, Serialize)]
pub struct Suggestion {
    /// The selector that the ladders are spaced for.
    pub selector: String,
    pub toml: String,
    pub tables: Vec<Suggested>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Suggested {
    pub category: String,
    #[serde(flatten)]
    pub spacing: Spacing,
    /// Of the scenario with the TOML in it.
    pub verdict: Verdict,
}

/// A ladder for each of the question's tables that has a real event.
pub fn suggest(scenario: &Scenario, candidate: &Candidate, question: &Question) -> Result<Suggestion> {
    let top = f64::from(question.scope().highest().min(MAX_INTEREST));
    let mut blocks = Vec::new();
    if candidate.formula != own_selector(scenario)?.formula {
        let keys = selector_keys(candidate).into_iter().map(|(key, value)| format!("{key} = {value}\n"));
        blocks.push(format!("[selector]\n{}", keys.collect::<String>()));
    }
    let (mut spacings, mut settings) = (Vec::<(&String, Spacing)>::new(), Vec::new());
    for table in question.tables.iter().filter(|table| table.events.iter().any(|event| event.ufo.is_some())) {
        let (id, category) = (&table.category, &scenario.config().categories[&table.category]);
        // Much higher, and picks would fall below the ladder at most interests.
        let first = table.events[0].threshold.min(f64::from(question.ceiling) / 20.0).max(1.0);
        let known = spacings.iter().map(|&(_, spacing)| spacing).find(|spacing| spacing.first == first);
        let spacing = known.unwrap_or_else(|| Spacing::fit(&candidate.selector, question, first));
        let (bands, clearing) = match &category.ladder {
            Some(ladder) if category.events.is_empty() => (ladder.bands.clone(), ""),
            _ => (bands_of_list(table, spacing), "events = []\n"),
        };
        let ladder = ladder_toml(spacing, ending_at(top, bands));
        let key = if id.is_ascii() { id.clone() } else { format!("\"{id}\"") };
        blocks.push(format!("[categories.{key}]\n{clearing}ladder = {ladder}\n"));
        settings.extend([
            (format!("categories.{id}.events"), "[]".into()),
            (format!("categories.{id}.ladder"), ladder),
        ]);
        spacings.push((id, spacing));
    }

    let mut tables = event_tables(&variant(scenario, candidate, &settings)?, None);
    tables.retain(|table| spacings.iter().any(|(id, _)| **id == table.category));
    let lab =
        Lab::new(vec![candidate.clone()], Question { tables, with_readings: false, ..question.clone() })?;
    let judged = lab.studies.into_iter().flat_map(|study| study.tables).zip(spacings);
    let tables = judged.map(|(table, (_, spacing))| Suggested {
        category: table.category,
        spacing,
        verdict: table.verdict,
    });
    Ok(Suggestion { selector: candidate.name.clone(), toml: blocks.join("\n"), tables: tables.collect() })
}

/// A band for each stretch of like events, wide enough for two rungs, since one may be null.
fn bands_of_list(table: &EventTable, spacing: Spacing) -> Vec<BandConfig> {
    let mut real: Vec<_> = table.events.iter().filter(|event| event.ufo.is_some()).collect();
    real.dedup_by(|next, kept| (&next.ufo, next.aliens) == (&kept.ufo, kept.aliens));
    let ends = real.iter().skip(1).map(|next| next.threshold).chain([f64::INFINITY]);
    let mut up_to = spacing.first;
    let band = |(event, end): (&&Event, f64)| {
        up_to = end.max((up_to * spacing.ratio * spacing.ratio).ceil());
        BandConfig { up_to, ufos: event.ufo.iter().cloned().collect(), aliens: event.aliens }
    };
    real.iter().zip(ends).map(band).collect()
}

/// `bands` cut or stretched to end at `top`.
fn ending_at(top: f64, mut bands: Vec<BandConfig>) -> Vec<BandConfig> {
    bands.truncate(bands.partition_point(|band| band.up_to < top) + 1);
    if let Some(last) = bands.last_mut() {
        last.up_to = top;
    }
    bands
}

fn ladder_toml(Spacing { first, ratio, null_every }: Spacing, bands: Vec<BandConfig>) -> String {
    let line = |BandConfig { up_to, ufos, aliens }| {
        let aliens = if aliens > 0 { format!(", aliens = {aliens}") } else { String::new() };
        format!("  {{ up_to = {up_to}, ufos = {ufos:?}{aliens} }},\n")
    };
    let lines: String = bands.into_iter().map(line).collect();
    format!("{{ first = {first}, ratio = {ratio}, null_every = {null_every}, bands = [\n{lines}] }}")
}
