//! `tuned.toml`: the original scenario, extended by the flags and the tuned keys.

use std::path::{Component, Path, PathBuf};

use indexmap::IndexSet;
use serde_json::Value;

use crate::commands::scenario::report::scenario_file;
use crate::error::Result;
use crate::experiment::{Tuned, Tuning};
use crate::render::estimate::clipped;
use crate::render::folder::TOML_MARK;
use crate::scenario::config::FORMAT;
use crate::scenario::presets::{self, Preset};
use crate::scenario::{Files, Scenario, Stack, leaves, tree, write};

pub const NAME: &str = "tuned.toml";

/// What the request named, which the file names in turn.
pub struct Sources {
    pub scenario: Option<PathBuf>,
    pub player: Option<String>,
    pub goals: Vec<String>,
    /// False if the rules came from a game, a save or the live page, which no file can extend.
    pub has_a_parent: bool,
}

/// A file for `folder` that gives the tuned scenario on every level. It is written in full only if no short
/// file can say the same.
pub fn tuned_toml(
    original: &Scenario,
    tuning: &Tuning,
    best: &Tuned,
    sources: &Sources,
    folder: &Path,
) -> Result<String> {
    let name = Value::from(clipped(original.name().trim_end_matches(" tuned"), 150) + " tuned");
    let mut wanted = tuning.apply(&best.point, original)?.with("name", write::inline(&name))?;
    if !sources.goals.is_empty() {
        wanted = wanted.with("goals", write::inline(&sources.goals.clone().into()))?;
    }
    let is_shown = best.assessment.is_met() && best.fresh_seed.is_some();
    let remark = if is_shown { "" } else { " Not shown to meet its goals." };
    let short = sources.has_a_parent.then(|| short_file(&wanted, sources, folder)).flatten();
    Ok(short.map_or_else(|| scenario_file(&wanted), |body| format!("{TOML_MARK} tune.{remark}\n{body}")))
}

fn short_file(wanted: &Scenario, sources: &Sources, folder: &Path) -> Option<String> {
    let load = |text: &str| Stack::parse(NAME, text, Files::From(folder)).and_then(Stack::build).ok();
    let line = |key: &str, value: &Value| write::assignment(key, value) + "\n";
    let parent = sources.scenario.as_deref().unwrap_or(Path::new(presets::DEFAULT));
    let mut head =
        format!("format = {FORMAT}\n{}", line("extends", &reference(parent, presets::SCENARIOS, folder)?));
    if let Some(player) = &sources.player {
        head += &line("player.extends", &reference(Path::new(player), presets::PLAYERS, folder)?);
    }
    let (untuned, wanted_levels) = (load(&head)?, by_level(wanted));
    if untuned.value("difficulty") != wanted.value("difficulty") {
        head += &line("difficulty", wanted.value("difficulty")?);
    }
    let (shared, by_levels) = differences(&by_level(&untuned), &wanted_levels);
    head.extend(shared.iter().map(|it| format!("{}{}\n", write::assignment(&it.key, &it.value), it.remark)));

    let (mut tables, mut edits) = (String::new(), String::new());
    for (level, own) in by_levels.iter().filter(|(_, own)| !own.is_empty()) {
        tables += &format!("\n[difficulties.{}]\n", write::bare(level));
        for Difference { key, value, remark } in own {
            tables += &format!("{}{remark}\n", write::assignment(key, value));
            edits += &format!(
                "  {},{remark}\n",
                write::inline(&format!("difficulties.{level}.{key} = {value}").into())
            );
        }
    }
    // A level's table lies beneath the parent file's own keys, and an edit above them.
    let in_full = |levels: &[(String, Value)]| {
        Vec::from_iter(levels.iter().map(|it| write::toml(&it.1, write::Comments::None)))
    };
    let texts = [format!("{head}{tables}"), format!("{head}edits = [\n{edits}]\n")];
    texts
        .into_iter()
        .find(|text| load(text).is_some_and(|it| in_full(&by_level(&it)) == in_full(&wanted_levels)))
}

fn by_level(scenario: &Scenario) -> Vec<(String, Value)> {
    let levels = scenario.stack().values_by_level();
    if levels.is_empty() {
        vec![(scenario.config().difficulty.clone(), scenario.values().clone())]
    } else {
        levels
    }
}

struct Difference {
    key: String,
    value: Value,
    remark: String,
}

/// The keys in which `wanted` differs: those that are the same on all levels, and then each level's own.
fn differences(
    had: &[(String, Value)],
    wanted: &[(String, Value)],
) -> (Vec<Difference>, Vec<(String, Vec<Difference>)>) {
    let (mut shared, mut by_levels) =
        (Vec::new(), Vec::from_iter(wanted.iter().map(|it| (it.0.clone(), Vec::new()))));
    let keys = wanted.iter().flat_map(|(_, values)| leaves(values)).map(|leaf| leaf.0);
    for key in IndexSet::<String>::from_iter(keys) {
        let pairs = Vec::from_iter(
            had.iter().zip(wanted).map(|(had, wanted)| [had, wanted].map(|it| tree::get(&it.1, &key))),
        );
        let difference = |[had, wanted]: [Option<&Value>; 2]| {
            let remark =
                had.filter(|had| had.is_number()).map(|had| format!(" # was {had}")).unwrap_or_default();
            Some(Difference {
                key: key.clone(),
                value: wanted.filter(|&it| had != Some(it))?.clone(),
                remark,
            })
        };
        if pairs.iter().all(|pair| *pair == pairs[0]) {
            shared.extend(difference(pairs[0]));
        } else {
            by_levels.iter_mut().zip(pairs).for_each(|((_, own), pair)| own.extend(difference(pair)));
        }
    }
    (shared, by_levels)
}

/// How a file in `folder` names a preset or another file.
fn reference(name: &Path, built_in: &'static [Preset], folder: &Path) -> Option<Value> {
    if let Some(preset) = presets::find(built_in, name) {
        return Some(preset.0.into());
    }
    let (file, folder) = (name.canonicalize().ok()?, folder.canonicalize().ok()?);
    let shared = file.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    // A path that leads through the root would name the user, so then the file stands alone.
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let path = PathBuf::from_iter(up.chain(file.components().skip(shared)));
    Some(path.to_str().filter(|_| shared > 1)?.into())
}
