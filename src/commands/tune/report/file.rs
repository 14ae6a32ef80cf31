//! `tuned.toml`: the original scenario, extended by the flags and the tuned keys.

use std::path::{Component, Path, PathBuf};

use serde_json::Value;

use crate::commands::scenario::report::scenario_file;
use crate::error::Result;
use crate::experiment::{Tuned, Tuning};
use crate::render::estimate::clipped;
use crate::render::folder::TOML_MARK;
use crate::scenario::config::FORMAT;
use crate::scenario::presets::{self, Preset};
use crate::scenario::{Files, Scenario, Stack, leaves, write};

/// What the command line named, which the file names in turn.
pub struct Sources<'a> {
    pub scenario: Option<&'a Path>,
    pub player: Option<&'a str>,
    /// The keys that flags set, which are kept even where they change nothing.
    pub keys: Vec<&'a str>,
    /// Whether the rules came from a game or a save, whose levels a short file would lose.
    pub is_from_game: bool,
}

/// A file for `folder` that gives the tuned scenario, with its goals. It is written in full only if no
/// short file can say the same, as when a game's files take something away.
pub fn tuned_toml(tuning: &Tuning, best: &Tuned, sources: &Sources<'_>, folder: &Path) -> Result<String> {
    let goals: Value = best.assessment.findings.iter().map(|finding| finding.goal.text.as_str()).collect();
    let name = Value::from(clipped(tuning.original().name().trim_end_matches(" tuned"), 150) + " tuned");
    let wanted = best.scenario.with("name", write::inline(&name))?.with("goals", write::inline(&goals))?;
    let remark = if best.assessment.is_met() && best.fresh_seed.is_some() {
        ""
    } else {
        " Not shown to meet its goals."
    };
    let short = if sources.is_from_game { None } else { short_file(tuning, &wanted, sources, folder) };
    Ok(short.map_or_else(|| scenario_file(&wanted), |body| format!("{TOML_MARK} tune.{remark}\n{body}")))
}

fn short_file(tuning: &Tuning, wanted: &Scenario, sources: &Sources<'_>, folder: &Path) -> Option<String> {
    let load = |text: &str| Stack::parse("tuned.toml", text, Files::From(folder)).and_then(Stack::build).ok();
    let line = |key: &str, value: &Value| write::assignment(key, value) + "\n";
    let parent =
        reference(sources.scenario.unwrap_or(Path::new(presets::DEFAULT)), presets::SCENARIOS, folder)?;
    let mut text = format!("format = {FORMAT}\n{}", line("extends", &parent));
    if let Some(player) = sources.player {
        text += &line("player.extends", &reference(Path::new(player), presets::PLAYERS, folder)?);
    }
    let level = line("difficulty", wanted.value("difficulty")?);
    let (as_it_is, on_level) = (load(&text)?, load(&(text.clone() + &level))?);
    if sources.keys.contains(&"difficulty") || as_it_is.value("difficulty") != wanted.value("difficulty") {
        text += &level;
    }

    let is_tuned = |key: &str| tuning.knobs().iter().any(|knob| knob.key == key);
    for (key, value) in leaves(wanted.values()) {
        let is_given = sources.keys.contains(&key.as_str()) && key != "difficulty";
        if !is_tuned(&key) && (is_given || on_level.value(&key) != Some(value)) {
            text += &line(&key, value);
        }
    }
    text.push('\n');
    for knob in tuning.knobs() {
        text +=
            &format!("{} # was {}\n", write::assignment(&knob.key, wanted.value(&knob.key)?), knob.original);
    }
    let in_full = |scenario: &Scenario| write::toml(scenario.values(), write::Comments::None);
    (in_full(&load(&text)?) == in_full(wanted)).then_some(text)
}

/// How a file in `folder` names a preset or another file.
fn reference(name: &Path, built_in: &[Preset], folder: &Path) -> Option<Value> {
    if let Some(preset) = built_in.iter().find(|preset| name.as_os_str().eq_ignore_ascii_case(preset.0)) {
        return Some(preset.0.into());
    }
    let (file, folder) = (name.canonicalize().ok()?, folder.canonicalize().ok()?);
    let shared = file.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let path: PathBuf =
        if shared <= 1 { file.clone() } else { up.chain(file.components().skip(shared)).collect() };
    Some(path.to_str()?.into())
}
