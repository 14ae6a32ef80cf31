//! The result of `tune`.

use std::path::Path;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Number;

use super::file::{self, Sources};
use super::{page, trials};
use crate::commands::about::About;
use crate::commands::command::{Answer, File};
use crate::commands::goals::Verdicts;
use crate::error::{Error, Result};
use crate::experiment::{Knob, Lever, Space, Tuned, Tuning};
use crate::render::number::counted;
use crate::render::page::Page;
use crate::scenario::edit::{Edit, Operation, to_figures};
use crate::scenario::facts::Reach;
use crate::scenario::{Scenario, tree};

#[derive(Serialize)]
pub struct Outcome {
    #[serde(flatten)]
    about: About,
    /// Each key of `--vary`, or each that the search changed.
    best: IndexMap<String, Number>,
    original: IndexMap<String, Number>,
    changes: Vec<Change>,
    /// The same changes, as `--set` takes them.
    settings: Vec<String>,
    points_played: usize,
    campaigns_played: u64,
    confirmed_with_seed: Option<u64>,
    #[serde(flatten)]
    verdicts: Verdicts,
    before: Option<Verdicts>,
    conflicts: Vec<Conflict>,
    rebuild: Option<Rebuild>,
    #[serde(skip)]
    work: (Tuning, Tuned, Sources),
    #[serde(skip)]
    is_partial: bool,
}

#[derive(Serialize)]
struct Change {
    key: String,
    /// None for all levels.
    difficulty: Option<String>,
    from: Number,
    to: Number,
    reach: Reach,
}

/// Goals that no point met together. One alone is out of reach.
#[derive(Serialize)]
struct Conflict {
    goals: Vec<Claim>,
}

#[derive(Serialize)]
struct Claim {
    goal: String,
    player: String,
    difficulty: String,
    /// At the best point for the first of these goals alone.
    value: f64,
}

#[derive(Serialize)]
struct Rebuild {
    would_do: bool,
    changes: Vec<Change>,
}

impl Outcome {
    pub(super) fn new(
        scenario: &Scenario,
        tuning: Tuning,
        sources: Sources,
        is_partial: bool,
    ) -> Result<Self> {
        let (best, space) = (tuning.best.clone().ok_or_else(Error::interrupted)?, &*tuning.space);
        let shown = || space.settings(&best.point).filter(|it| !space.is_chosen || it.2 != it.1.original);
        let by_name = |pick: fn(&Knob, f64) -> f64| {
            shown()
                .map(|(lever, knob, value)| (lever.name_of(knob), number(knob, pick(knob, value))))
                .collect()
        };
        let conflict = |conflict: &crate::experiment::Conflict| {
            let assessment = &conflict.alone.assessment;
            let claims =
                conflict.claims.iter().map(|&claim| &assessment.findings[claim]).map(|finding| Claim {
                    goal: finding.goal.text.clone(),
                    player: assessment.samples[finding.case].player.clone(),
                    difficulty: assessment.samples[finding.case].level.clone(),
                    value: finding.worst().figure.value,
                });
            Conflict { goals: claims.collect() }
        };
        let rebuild =
            |it: &Tuned| Rebuild { would_do: it.assessment.is_met(), changes: changes(space, &it.point) };
        Ok(Self {
            about: About::new(scenario, None),
            best: by_name(|_, value| value),
            original: by_name(|knob, _| knob.original),
            changes: changes(space, &best.point),
            settings: settings(space.edits(&best.point, scenario), scenario),
            points_played: tuning.log.trials.len(),
            campaigns_played: tuning.log.campaigns,
            confirmed_with_seed: best.fresh_seed,
            verdicts: Verdicts::new(&best.assessment),
            before: tuning.before.as_ref().map(Verdicts::new),
            conflicts: tuning.conflicts.iter().map(conflict).collect(),
            rebuild: tuning.with_a_rebuild.as_ref().map(rebuild),
            work: (tuning, best, sources),
            is_partial,
        })
    }
}

fn changes(space: &Space, point: &[f64]) -> Vec<Change> {
    let change = |(lever, knob, value): (&Lever, &Knob, f64)| Change {
        key: lever.name.clone(),
        difficulty: knob.handle.level.clone(),
        from: number(knob, knob.original),
        to: number(knob, value),
        reach: lever.reach,
    };
    space.settings(point).filter(|(_, knob, value)| knob.original != *value).map(change).collect()
}

/// One level's value is given as a step, since a level's plain key would lie beneath the file's own.
fn settings(edits: Vec<Edit>, scenario: &Scenario) -> Vec<String> {
    let levels = scenario.stack().values_by_level();
    let setting = |mut edit: Edit| {
        let own = levels.iter().find(|level| edit.handle.level.as_ref() == Some(&level.0));
        let was = own.and_then(|level| tree::get(&level.1, &edit.handle.pattern)?.as_f64());
        if let Some(was) = was.filter(|_| edit.handle.operation == Operation::Set) {
            (edit.handle.operation, edit.amount) = (Operation::Add, to_figures(edit.amount - was, 12));
        }
        edit.to_string().replace(' ', "")
    };
    edits.into_iter().map(setting).collect()
}

fn number(knob: &Knob, value: f64) -> Number {
    Number::from_f64(value)
        .filter(|_| !knob.is_whole || value.fract() != 0.0)
        .unwrap_or((value as i64).into())
}

impl Answer for Outcome {
    fn page(&self) -> Page {
        page::page(&self.about.scenario, &self.work.0, &self.work.1)
    }

    fn files(&self, folder: &Path) -> Result<Vec<File>> {
        let (tuning, best, sources) = &self.work;
        Ok(vec![
            File::new(file::NAME, file::tuned_toml(&self.about.scenario, tuning, best, sources, folder)?),
            File::new(trials::NAME, trials::csv(tuning)),
        ])
    }

    fn cut_short_after(&self) -> Option<String> {
        self.is_partial.then(|| counted(self.points_played as u64, "point"))
    }

    fn misses_a_goal(&self) -> bool {
        !self.work.1.assessment.is_met()
    }
}
