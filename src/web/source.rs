//! What `serve` was given, and the files that it was read from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::commands::flags::ScenarioArgs;
use crate::error::Result;
use crate::scenario::Scenario;

pub struct Source {
    pub args: ScenarioArgs,
    /// The same as it was typed: each flag's id, and its words.
    pub typed: Vec<(String, Vec<String>)>,
}

impl Source {
    /// The scenario, or a preset in its place, with the flags on top.
    pub fn load(&self, preset: Option<&str>) -> Result<Scenario> {
        self.args.flags.stack(preset.map(Path::new).or(self.args.scenario.as_deref()))?.build()
    }

    /// Everything that `scenario` was read from. A game's folders are among it, for files that are new.
    pub fn files(&self, scenario: &Scenario) -> Vec<PathBuf> {
        let (flags, mut files) = (&self.args.flags, scenario.inputs());
        files.extend(flags.from_save.clone());
        if let Ok(Some(game)) = flags.game.load() {
            let (inputs, folders) = (game.inputs(), game.folders());
            files.extend(inputs.iter().filter_map(|input| input.parent()).map(PathBuf::from));
            files.extend(
                folders.iter().map(|folder| folder.join("ufos")).chain(folders.clone()).chain(inputs),
            );
        }
        files
    }
}

/// When each of some files was saved, and its size.
#[derive(Default)]
pub struct Stamps(BTreeMap<PathBuf, Option<(SystemTime, u64)>>);

impl Stamps {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes the stamps again, and tells whether any has changed.
    pub fn renew(&mut self) -> bool {
        let mut is_changed = false;
        for (path, known) in &mut self.0 {
            let now = stamp(path);
            is_changed |= std::mem::replace(known, now) != now;
        }
        is_changed
    }

    /// A file that was stamped before it was read keeps that stamp, in case it was saved in between.
    pub fn watch(&mut self, files: Vec<PathBuf>) {
        let stamped = |path: PathBuf| {
            let known = self.0.get(&path).copied().unwrap_or_else(|| stamp(&path));
            (path, known)
        };
        self.0 = files.into_iter().map(stamped).collect();
    }
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let about = path.metadata().ok()?;
    Some((about.modified().ok()?, about.len()))
}
