//! Ladders that meet the criteria, as TOML to paste. Every UFO type stays, where it was if that can be.

use indexmap::IndexMap;
use serde::Serialize;

use super::ladder::{ladder_toml, present_toml, respaced};
use super::tables::{Settings, event_tables, own_selector, selector_keys, variant};
use crate::error::Result;
use crate::scenario::Scenario;
use crate::scenario::config::MAX_INTEREST;
use crate::selector::{EventTable, Lab, Question, Spacing, Study, Verdict};

/// A UFO whose first threshold changes by less than this factor has only found the nearest rung.
const MOVED: f64 = 1.35;

#[derive(Clone, Debug, Serialize)]
pub struct Suggestion {
    /// The selector that the ladders are spaced for.
    pub selector: String,
    pub toml: String,
    /// The same, key by key.
    pub settings: Settings,
    /// Each lock that is lowered so that its UFO can come: from what, and to what.
    pub unlocks: IndexMap<String, [u32; 2]>,
    pub tables: Vec<Suggested>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Suggested {
    pub category: String,
    #[serde(flatten)]
    pub spacing: Spacing,
    /// The table as it is and as it would be, in TOML.
    pub present: String,
    pub suggested: String,
    /// Each UFO that first comes at another threshold: from which, and to which.
    pub moved: IndexMap<String, [f64; 2]>,
    /// Of the scenario with the TOML in it.
    pub verdict: Verdict,
}

/// A ladder for each table that fails in `study`, or if none does, for all.
pub fn suggest(scenario: &Scenario, study: &Study, question: &Question) -> Result<Suggestion> {
    let (config, candidate) = (scenario.config(), &study.candidate);
    let (ceiling, top) =
        (f64::from(question.ceiling), f64::from(question.scope().highest().min(MAX_INTEREST)));
    let passes = |id: &String| study.tables.iter().any(|table| table.category == *id && table.verdict.passes);
    let all_pass = question.tables.iter().all(|table| passes(&table.category));
    let is_own = candidate.formula == own_selector(scenario)?.formula;
    let mut settings = if is_own { Settings::new() } else { selector_keys(candidate) };
    let (mut mended, mut unlocks) = (Vec::<(&EventTable, Spacing, String)>::new(), IndexMap::new());
    for table in question.tables.iter().filter(|table| all_pass || !passes(&table.category)) {
        let (id, firsts) = (&table.category, first_thresholds(table));
        let Some(&lowest) = firsts.values().next() else { continue };
        // Much higher, and picks would fall below the ladder at most interests.
        let first = table.events.first().map_or(lowest, |event| event.threshold).min(ceiling / 20.0).max(1.0);
        let known = mended.iter().map(|it| it.1).find(|spacing| spacing.first == first);
        let spacing = known.unwrap_or_else(|| Spacing::fit(&candidate.selector, question, first));
        let ladder = ladder_toml(&respaced(&config.categories[id], spacing, ceiling, top));
        if !config.categories[id].events.is_empty() {
            settings.insert(format!("categories.{id}.events"), "[]".into());
        }
        // A lock alone may be at fault.
        if all_pass || !present_toml(&config.categories[id]).ends_with(&ladder) {
            settings.insert(format!("categories.{id}.ladder"), ladder.clone());
        }
        mended.push((table, spacing, ladder));
        for (ufo, threshold) in
            firsts.into_iter().filter(|(ufo, _)| config.ufos[*ufo].unlock > question.unlocked_by)
        {
            let [_, lowered] =
                unlocks.entry(ufo.clone()).or_insert([config.ufos[ufo].unlock, question.unlocked_by]);
            *lowered = (threshold as u32).min(*lowered);
        }
    }
    settings.extend(unlocks.iter().map(|(ufo, [_, to])| (format!("ufos.{ufo}.unlock"), to.to_string())));

    let mut tables = event_tables(&variant(scenario, &settings, &candidate.name)?, None);
    tables.retain(|table| mended.iter().any(|it| it.0.category == table.category));
    let lab =
        Lab::new(vec![candidate.clone()], Question { tables, with_readings: false, ..question.clone() })?;
    let judged = lab.studies.iter().flat_map(|study| &study.tables).zip(&lab.question.tables).zip(mended);
    let tables = judged.map(|((judged, new), (old, spacing, ladder))| Suggested {
        category: old.category.clone(),
        spacing,
        present: present_toml(&config.categories[&old.category]),
        suggested: format!("ladder = {ladder}"),
        moved: moved(old, new),
        verdict: judged.verdict.clone(),
    });
    Ok(Suggestion {
        selector: candidate.name.clone(),
        toml: toml(&settings),
        settings,
        unlocks,
        tables: tables.collect(),
    })
}

/// Each UFO in a table with its lowest threshold, in their order.
fn first_thresholds(table: &EventTable) -> IndexMap<&String, f64> {
    let mut events: Vec<_> =
        table.events.iter().chain(table.barred.iter().map(|barred| &barred.event)).collect();
    events.sort_by(|a, b| a.threshold.total_cmp(&b.threshold));
    let mut firsts = IndexMap::new();
    events
        .into_iter()
        .for_each(|event| event.ufo.iter().for_each(|ufo| _ = firsts.entry(ufo).or_insert(event.threshold)));
    firsts
}

fn moved(old: &EventTable, new: &EventTable) -> IndexMap<String, [f64; 2]> {
    let now = first_thresholds(new);
    let both = first_thresholds(old)
        .into_iter()
        .filter_map(|(ufo, from)| Some((ufo.clone(), [from, *now.get(ufo)?])));
    both.filter(|(_, [from, to])| from.max(*to) > MOVED * from.min(*to) + 1.0).collect()
}

/// The settings under the headings of their tables.
fn toml(settings: &Settings) -> String {
    let mut blocks = IndexMap::<&str, String>::new();
    for ((table, key), value) in
        settings.iter().filter_map(|(key, value)| Some((key.rsplit_once('.')?, value)))
    {
        *blocks.entry(table).or_default() += &format!("{key} = {value}\n");
    }
    let quoted = |id: &str| if id.is_ascii() { id.into() } else { format!("\"{id}\"") };
    let block = |(table, lines): (&str, _)| {
        format!("[{}]\n{lines}", Vec::from_iter(table.split('.').map(quoted)).join("."))
    };
    blocks.into_iter().map(block).collect::<Vec<_>>().join("\n")
}
