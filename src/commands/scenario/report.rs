//! Scenarios themselves: the list of presets, a starter file, and the file that goes with results.

use serde::Serialize;

use crate::commands::command::Answer;
use crate::error::Result;
use crate::render::folder::TOML_MARK;
use crate::render::page::{Body, Column, Page, Section, Table};
use crate::scenario::config::FORMAT;
use crate::scenario::schema::Key;
use crate::scenario::{Scenario, presets, write};

/// The `scenario.toml` that goes with a set of results.
pub fn scenario_file(scenario: &Scenario) -> String {
    format!(
        "{TOML_MARK} {}. Running this file gives the same results.\n{}",
        env!("CARGO_PKG_VERSION"),
        scenario.to_toml()
    )
}

#[derive(Serialize)]
pub struct Presets {
    scenarios: Vec<Preset>,
    players: Vec<Preset>,
    difficulties: Vec<String>,
}

#[derive(Serialize)]
struct Preset {
    name: &'static str,
    description: String,
}

impl Presets {
    pub fn all() -> Result<Self> {
        let standard = Scenario::load(presets::DEFAULT)?;
        let scenario =
            |name| Ok(Preset { name, description: Scenario::load(name)?.config().description.clone() });
        let player = |name| {
            Ok(Preset {
                name,
                description: standard.with("player", name)?.config().player.description.clone(),
            })
        };
        Ok(Self {
            scenarios: presets::names(presets::SCENARIOS).map(scenario).collect::<Result<_>>()?,
            players: presets::names(presets::PLAYERS).map(player).collect::<Result<_>>()?,
            difficulties: standard.stack().levels().keys().cloned().collect(),
        })
    }
}

impl Answer for Presets {
    fn page(&self) -> Page {
        let table = |presets: &[Preset], what: &str| {
            let rows =
                presets.iter().map(|it| vec![it.name.into(), it.description.as_str().into()]).collect();
            Body::Table(Table { columns: vec![Column::text("name"), Column::text(what)], rows })
        };
        let sections = vec![
            Section::new("Scenarios", table(&self.scenarios, "rules"))
                .caption("`ufosim scenario show NAME` prints every key of one."),
            Section::new("Players", table(&self.players, "play")).caption(
                "The first three are assumptions. The others are plain enough to be played in the real game.",
            ),
            Section::new("Difficulties", Body::Paragraphs(vec![self.difficulties.join(", ")])),
        ];
        Page { sections, ..Page::default() }
    }
}

/// A short file that changes nothing yet, with the keys that are changed most often as comments.
pub fn starter(name: &str, extends: &str, parent: &Scenario) -> String {
    const KEYS: [&str; 8] = [
        "months",
        "spawn.cycle_days",
        "spawn.min_slots",
        "spawn.max_slots",
        "spawn.empty_chance",
        "interest.final",
        "interest.hours_per_point",
        "selector.exponent",
    ];
    let (name, extends) = (write::inline(&name.into()), write::inline(&extends.into()));
    let mut text = format!(
        "# A scenario states only what differs from the one it extends. To change a key, remove the `# `\n\
         # before it. `ufosim scenario show` prints them all.\n\
         format = {FORMAT}\nextends = {extends}\nname = {name}\n\n\
         # What `ufosim check` holds it to, and `ufosim tune` aims at.\n\
         # goals = [\"total(ufos, 1..12) = 90..110\", \"chance(lost) <= 5%\"]\n"
    );
    for key in KEYS.into_iter().filter(|key| crate::scenario::why_inert(parent.config(), key).is_none()) {
        if let (Ok(known), Some(value)) = (Key::find(key), parent.value(key)) {
            text += &format!("\n# {}\n# {}\n", known.description(), write::assignment(key, value));
        }
    }
    text
}
