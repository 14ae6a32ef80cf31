//! How a result says what was played.

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;

use crate::render::number::counted;
use crate::render::page::{Page, Provenance};
use crate::scenario::rules::Date;
use crate::scenario::{Scenario, write};

/// The fields that begin the result of any command with a scenario. Flatten it into that result.
#[derive(Clone, Serialize)]
pub struct About {
    #[serde(skip)]
    pub scenario: Scenario,
    #[serde(rename = "scenario")]
    name: String,
    player: String,
    difficulty: String,
    months: u32,
    seed: u64,
    changed: IndexMap<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    runs: Option<u64>,
}

impl About {
    pub fn new(scenario: &Scenario, runs: Option<u64>) -> Self {
        let config = scenario.config();
        let with_value = |key: String| scenario.value(&key).cloned().map(|value| (key, value));
        Self {
            scenario: scenario.clone(),
            name: config.name.clone(),
            player: config.player.name.clone(),
            difficulty: config.difficulty.clone(),
            months: config.months,
            seed: config.seed,
            changed: scenario.stack().changed_keys().into_iter().filter_map(with_value).collect(),
            runs,
        }
    }

    /// For a result that has the changed keys as its answer.
    pub fn without_changes(self) -> Self {
        Self { changed: IndexMap::new(), ..self }
    }

    /// A page with the scenario's facts, cautions and warnings, and no result yet.
    pub fn page(&self, title: impl Into<String>) -> Page {
        self.page_varying(title, &[])
    }

    /// As [`About::page`], less the facts about the `varied` keys, such as `player` or `months`.
    pub fn page_varying(&self, title: impl Into<String>, varied: &[&str]) -> Page {
        let (scenario, config) = (&self.scenario, self.scenario.config());
        let day = scenario.rules().start.tick.day().0;
        let start = || format!("from day {day} ({})", Date::of_day(&config.calendar, day));
        let facts = [
            ("player", Some(format!("player {}", self.player))),
            ("difficulty", Some(format!("difficulty {}", self.difficulty))),
            ("start", config.start.is_some().then(start)),
            ("months", Some(counted(self.months.into(), "month"))),
            ("runs", self.runs.map(|runs| counted(runs, "campaign"))),
            ("seed", self.runs.map(|_| format!("seed {}", self.seed))),
        ];
        let facts = facts.into_iter().filter(|(key, _)| !varied.contains(key)).filter_map(|(_, fact)| fact);
        let assumed = format!(
            "The player `{}` is an assumption: little is known of how people really play.",
            self.player
        );
        let notes = [
            (!config.caveat.is_empty()).then(|| config.caveat.clone()),
            (config.player.assumed && !varied.contains(&"player")).then_some(assumed),
        ];
        Page {
            title: title.into(),
            subtitle: facts.collect::<Vec<_>>().join(", "),
            notes: notes.into_iter().flatten().collect(),
            warnings: scenario.warnings(),
            provenance: Some(Provenance::of(scenario, String::new())),
            ..Page::default()
        }
    }
}

impl Provenance {
    pub fn of(scenario: &Scenario, command: String) -> Self {
        const LONGEST: usize = 120;
        let shown = |key: String| {
            let mut value = write::inline(scenario.value(&key)?);
            if value.len() > LONGEST {
                value.replace_range(value.floor_char_boundary(LONGEST).., "…");
            }
            Some((key, value))
        };
        let changed = scenario
            .stack()
            .changed_keys()
            .into_iter()
            .filter(|key| key != "name")
            .filter_map(shown)
            .collect();
        Self {
            version: env!("CARGO_PKG_VERSION"),
            seed: Some(scenario.config().seed.to_string()),
            changed,
            command,
        }
    }
}
