//! All that differs between two games, and which of it the simulation follows.
//!
//! What a change moves is found by undoing it and reading the game again, so no reader has to declare it.

mod change;
mod scripts;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use serde_json::Value;

pub use change::Change;
use change::{Undo, value_of};

use super::Game;
use super::catalogue::Catalogue;
use super::constants::Constants;
use super::geoscape::is_mask;
use super::import::Levels;
use super::import::sites::Sites;
use super::reading::{Compiled, Remarks, json_number, level_name};
use super::script::Edits;
use super::warnings::Warnings;
use crate::error::Result;
use crate::scenario::{Stack, tree};

/// Past this many readings, the changes that are left share what they move.
const MAX_READINGS: usize = 200;
/// The starts of the changes that can move where missions fall.
const GEOGRAPHY: [&str; 5] = ["city ", "mapdef ", "terraindef ", "nation ", "the image"];

/// Each level's keys.
type Values = BTreeMap<(String, String), Value>;

impl Game {
    /// Every script value, constant, line of the campaign's code and mask that is not as in `old`.
    pub fn changes_from(&self, old: &Game) -> Result<Vec<Change>> {
        let base = Stack::load(Path::new(self.preset()))?;
        let mut found = scripts::between(old, self);
        if let Some((old, new)) = old.constants.as_ref().zip(self.constants.as_ref()) {
            found.extend(constants(old, new));
            found.extend(code(old, new).into_iter().map(|change| (change, Undo::Nothing)));
        }
        found.extend(self.masks_changed_from(old)?.into_iter().map(|change| (change, Undo::Nothing)));

        let values = values_of(&self.catalogue, &self.compiled(), &base)?;
        let moved = differing(&values_of(&old.catalogue, &old.compiled(), &base)?, &values);
        let mut candidates = Vec::from_iter(found.iter_mut().filter(|it| !matches!(it.1, Undo::Nothing)));
        if !moved.is_empty() {
            Tracer { game: self, base: &base, values, readings: 0 }.trace(&mut candidates);
        }
        let mut changes = Vec::from_iter(found.into_iter().map(|(change, _)| change));
        if self.sites(&base)? != old.sites(&base)? {
            let levels =
                self.catalogue.all("campaign").map(|it| (level_name(&it.id), "sites.density".to_owned()));
            let levels = Vec::from_iter(levels);
            let is_geography = |it: &&mut Change| {
                it.moves.is_empty() && GEOGRAPHY.iter().any(|kind| it.key.starts_with(kind))
            };
            changes.iter_mut().filter(is_geography).for_each(|change| change.moves.clone_from(&levels));
        }
        // Such as a constant that only one side's sources hold, or blocks that changed places.
        let unexplained =
            Vec::from_iter(moved.into_iter().filter(|key| !changes.iter().any(|it| it.moves.contains(key))));
        if let Some((_, key)) = unexplained.first() {
            let change = Change::new("", 0, format!("whatever else moves `{key}`"), Value::Null, Value::Null);
            changes.push(Change { moves: unexplained, ..change });
        }
        changes.iter_mut().for_each(|change| change.modelled = !change.moves.is_empty());
        Ok(changes)
    }

    fn sites(&self, base: &Stack) -> Result<Value> {
        let (levels, campaign) =
            (Levels::read(&self.catalogue, &self.compiled(), base)?, self.campaign(None)?);
        Ok(Sites::new(
            self,
            campaign,
            &levels.all[&level_name(&campaign.id)].values(),
            &mut Remarks::default(),
        )?
        .values())
    }

    fn masks_changed_from(&self, old: &Game) -> Result<Vec<Change>> {
        let names = BTreeSet::from_iter(
            self.files.iter().chain(old.files.iter()).map(|it| it.0).filter(|it| is_mask(it)),
        );
        let mut changes = Vec::new();
        for name in names {
            let files = [old, self].map(|game| game.files.get(name));
            let [before, after] = files.map(|file| file.map(|file| file.read()).transpose());
            if let Some(file) = files[1].or(files[0])
                && before? != after?
            {
                let [from, to] = [files[0].map(|_| "present"), files[1].map(|_| "changed")].map(Value::from);
                changes.push(Change::new(&file.shown, 1, "the image".into(), from, to));
            }
        }
        Ok(changes)
    }
}

fn values_of(catalogue: &Catalogue, compiled: &Compiled, base: &Stack) -> Result<Values> {
    let mut all = Values::new();
    for (name, level) in Levels::read(catalogue, compiled, base)?.all {
        let values = level.values();
        all.extend(
            tree::leaves(&values).into_iter().map(|(key, value)| ((name.clone(), key), value.clone())),
        );
    }
    Ok(all)
}

fn differing(a: &Values, b: &Values) -> BTreeSet<(String, String)> {
    a.keys().chain(b.keys()).filter(|key| a.get(key) != b.get(key)).cloned().collect()
}

struct Tracer<'a> {
    game: &'a Game,
    base: &'a Stack,
    values: Values,
    readings: usize,
}

impl Tracer<'_> {
    /// Halves the changes until those that move something stand alone.
    fn trace(&mut self, changes: &mut [&mut (Change, Undo)]) {
        self.readings += 1;
        let moves = self.undone(changes).map(|values| differing(&values, &self.values));
        if moves.as_ref().is_ok_and(BTreeSet::is_empty) {
            return;
        }
        if changes.len() > 1 && self.readings < MAX_READINGS {
            let (first, second) = changes.split_at_mut(changes.len() / 2);
            self.trace(first);
            return self.trace(second);
        }
        let moves = Vec::from_iter(moves.unwrap_or_default());
        changes.iter_mut().for_each(|(change, _)| change.moves.clone_from(&moves));
    }

    fn undone(&self, changes: &[&mut (Change, Undo)]) -> Result<Values> {
        let (mut edits, mut compiled) = (HashMap::<usize, Edits>::new(), self.game.compiled());
        for (_, undo) in changes.iter().map(|it| &**it) {
            match undo {
                Undo::Script { script, span, text } => {
                    edits.entry(*script).or_default().replace(span.clone(), &text[..])
                }
                Undo::Constant(name, value) => _ = compiled.edited.insert(name.clone(), *value),
                Undo::Nothing => {}
            }
        }
        let mut scripts = self.game.scripts.clone();
        for (at, edits) in edits {
            scripts[at] = scripts[at].with_bytes(edits.apply(&scripts[at]));
        }
        values_of(&Catalogue::read(&scripts, compiled.sources, &mut Warnings::muted())?, &compiled, self.base)
    }
}

fn constants(old: &Constants, new: &Constants) -> Vec<(Change, Undo)> {
    let changed = BTreeSet::from_iter(old.names().chain(new.names())).into_iter().filter_map(|name| {
        let [from, to] = [old, new].map(|sources| {
            let written = Vec::from_iter(sources.definitions(name).iter().map(|it| it.expression.as_str()));
            let as_written = (!written.is_empty()).then(|| value_of(&written.join(", ")));
            sources.value(name).map(json_number).or(as_written).unwrap_or_default()
        });
        let differs = |at: &usize| {
            let [old, new] =
                [old, new].map(|sources| sources.definitions(name).get(*at).map(|it| it.expression.clone()));
            old != new
        };
        let nth = (0..new.definitions(name).len()).find(differs).unwrap_or(0);
        let place =
            new.definitions(name).get(nth).copied().or(old.definition(name)).filter(|_| from != to)?;
        let undo = from.as_f64().map_or(Undo::Nothing, |value| Undo::Constant(name.into(), value));
        Some((Change::new(&place.file, place.line, name.into(), from, to), undo))
    });
    changed.collect()
}

/// The first line at which each file's code differs, apart from its constants.
fn code(old: &Constants, new: &Constants) -> Vec<Change> {
    let changed =
        BTreeSet::from_iter(old.files.keys().chain(new.files.keys())).into_iter().filter_map(|file| {
            let sides = [old, new].map(|sources| sources.code_of(file));
            let texts = |at: usize| sides.each_ref().map(|lines| lines.get(at).map(|(_, text)| text.clone()));
            let at = (0..sides[0].len().max(sides[1].len())).find(|&at| texts(at)[0] != texts(at)[1])?;
            let ([from, to], line) = (texts(at).map(Value::from), sides[1].get(at).or(sides[0].get(at))?.0);
            Some(Change::new(file, line, "the code".into(), from, to))
        });
    changed.collect()
}
