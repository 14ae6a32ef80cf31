//! Deciding, value by value, which script or constant must change for the game to follow a scenario.

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;

use super::edits::Editor;
use crate::game::catalogue::Catalogue;
use crate::game::constants::Constants;
use crate::game::files::SOURCE_FOLDER;
use crate::game::import::{Level, is_same};
use crate::game::reading::salvage::write_parts;
use crate::game::reading::sky::part_id;
use crate::game::reading::{Origin, Setting, json_number, plain_id};
use crate::scenario::tree;
use crate::scenario::version::MAX_DIFFICULTY;

/// A constant to edit in the sources.
#[derive(Debug, Serialize)]
pub struct ConstantChange {
    pub name: &'static str,
    pub file: String,
    /// Known only in a checkout.
    pub line: Option<usize>,
    pub from: Value,
    pub to: Value,
    pub key: String,
}

/// Edits the scripts for each level and its target, the first of which wins where they share a value.
pub fn follow(
    editor: &mut Editor,
    catalogue: &Catalogue,
    sources: Option<&Constants>,
    levels: &[(&Level, &Value)],
) -> Vec<ConstantChange> {
    let keeps_hours = levels.iter().all(|(level, target)| difficulty_suffices(level, target));
    let mut plan = Plan { catalogue, sources, keeps_hours, editor, constants: IndexMap::new() };
    levels.iter().for_each(|(level, target)| plan.follow(level, target));
    plan.constants.into_values().flatten().collect()
}

/// Whether a campaign's `difficulty` can bring its hours per point of interest to the target's.
fn difficulty_suffices(level: &Level, target: &Value) -> bool {
    level.reading.settings.iter().all(|setting| {
        match (&setting.origin, tree::get(target, &setting.key).and_then(Value::as_f64)) {
            (Origin::Difficulty(_, usual), Some(wanted)) => (usual - wanted).abs() <= MAX_DIFFICULTY,
            _ => true,
        }
    })
}

struct Plan<'a> {
    catalogue: &'a Catalogue,
    sources: Option<&'a Constants>,
    /// Whether `HOURS_PER_ONE_INTEREST` can stay, which spares the user a rebuild.
    keeps_hours: bool,
    editor: &'a mut Editor,
    /// None for a constant that an earlier level needs as it is.
    constants: IndexMap<&'static str, Option<ConstantChange>>,
}

impl Plan<'_> {
    fn follow(&mut self, level: &Level, target: &Value) {
        for nation in self.catalogue.all("nation") {
            if self.editor.claim(nation, "") && target["nations"].get(plain_id(&nation.id)).is_none() {
                self.editor.subject = "nations".into();
                self.editor.remove(nation);
            }
        }
        // Two keys may stand for one value in a script, and then the one that was changed counts.
        let mut settings = Vec::from_iter(&level.reading.settings);
        settings.sort_by_cached_key(|it| is_same(Some(&it.value), tree::get(target, &it.key)));
        for setting in settings {
            let wanted = tree::get(target, &setting.key);
            self.editor.subject.clone_from(&setting.key);
            match (&setting.origin, wanted) {
                (Origin::Constant(name), Some(wanted)) => {
                    self.constant(name, &setting.key, &setting.value, wanted)
                }
                (Origin::Difficulty(..), Some(wanted)) => self.pace(setting, wanted),
                (_, Some(wanted)) if !is_same(Some(&setting.value), Some(wanted)) => {
                    self.script(setting, wanted, target)
                }
                (Origin::Script(block, path), _) => _ = self.editor.claim(block, path),
                _ => {}
            }
        }
    }

    fn script(&mut self, setting: &Setting, wanted: &Value, target: &Value) {
        let editor = &mut *self.editor;
        let table =
            setting.key.rsplit_once('.').and_then(|(table, _)| tree::get(target, table)).unwrap_or(target);
        match &setting.origin {
            Origin::Script(block, path) if editor.claim(block, path) => editor.set_value(block, path, wanted),
            Origin::Written(block, body, path, write) if editor.claim(block, &setting.key) => {
                write(wanted).into_iter().for_each(|token| editor.set_within(block, body, path, token))
            }
            Origin::CraftUpkeep(block) if editor.claim(block, "salary.aircraft_factor") => {
                const DIVISOR: f64 = 100_000.0;
                let factor = (wanted.as_f64().unwrap_or(0.0) * DIVISOR).round();
                let shared = (1..=5)
                    .map(|power| f64::from(10u32.pow(power)))
                    .rfind(|it| factor % it == 0.0)
                    .unwrap_or(1.0);
                editor.set(block, "salary.aircraft_factor", (factor / shared).to_string());
                editor.set(block, "salary.aircraft_divisor", (DIVISOR / shared).to_string());
            }
            Origin::FirstCraft(block) if editor.claim(block, "aircraft") => {
                let block_of =
                    |id: &Value| self.catalogue.all("aircraft").find(|craft| *id == part_id(&craft.id));
                let craft = wanted.as_array().into_iter().flatten().filter_map(block_of);
                editor.set(
                    block,
                    "aircraft",
                    format!("( {})", craft.map(|it| format!("{} ", it.id)).collect::<String>()),
                )
            }
            Origin::Parts(block) if editor.claim(block, "require_for_production") => {
                editor.set(block, "require_for_production", write_parts(table))
            }
            Origin::Slots(block, kind) if editor.claim(block, &setting.key) => {
                editor.set_slots(self.catalogue, block, kind, [&setting.value, wanted])
            }
            Origin::Lineup(block) if editor.claim(block, "team") => {
                editor.set_lineup(self.catalogue, block, [&setting.value, wanted])
            }
            Origin::Date(block) if editor.claim(block, "date") => editor.set_date(block, table),
            Origin::EveryMap(path) => {
                for map in self.catalogue.all("mapdef") {
                    if editor.claim(map, path) {
                        editor.set_value(map, path, wanted);
                    }
                }
            }
            Origin::Flights(block) if editor.claim(block, "missiontypes") => editor.set_flights(block, table),
            _ => {}
        }
    }

    /// A campaign's `difficulty` can move the hours by four. Beyond that, the constant has to.
    fn pace(&mut self, setting: &Setting, wanted: &Value) {
        const NAME: &str = "HOURS_PER_ONE_INTEREST";
        let (Origin::Difficulty(campaign, usual), Some(now), Some(wanted)) =
            (&setting.origin, setting.value.as_f64(), wanted.as_f64())
        else {
            return;
        };
        let needed = if self.keeps_hours { *usual } else { usual + wanted - now };
        self.constant(NAME, &setting.key, &json_number(*usual), &json_number(needed));
        let hours = self.constants[NAME].as_ref().and_then(|change| change.to.as_f64()).unwrap_or(*usual);
        let difficulty = (hours - wanted).clamp(-MAX_DIFFICULTY, MAX_DIFFICULTY);
        if difficulty != usual - now {
            self.editor.set_value(campaign, "difficulty", &json_number(difficulty));
        }
    }

    fn constant(&mut self, name: &'static str, key: &str, from: &Value, to: &Value) {
        let found = self.sources.and_then(|sources| sources.definition(name));
        let change = ConstantChange {
            name,
            file: found.map_or_else(
                || format!("{SOURCE_FOLDER}/{}", self.catalogue.version().file_of(name)),
                |found| found.file.clone(),
            ),
            line: found.map(|found| found.line),
            from: from.clone(),
            to: to.clone(),
            key: key.into(),
        };
        self.constants.entry(name).or_insert((!is_same(Some(from), Some(to))).then_some(change));
    }
}
