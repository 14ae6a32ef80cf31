//! The result of `fit`.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;

use crate::commands::about::About;
use crate::error::Warning;
use crate::experiment::fit::{Figure, Fit, Record};
use crate::input::printable;
use crate::render::number::listed;
use crate::scenario::config::FORMAT;
use crate::scenario::write::assignment;
use crate::stats::{Distribution, Estimate};

#[derive(Serialize)]
pub struct Fitted {
    #[serde(flatten)]
    pub about: About,
    /// The player file's name.
    pub file: String,
    /// By column of the record.
    pub figures: IndexMap<&'static str, Vec<Reading>>,
    pub habits: Vec<HabitFound>,
    /// Those that are left as `average` has them.
    pub unsettled: Vec<String>,
    /// The share of the fitted player's campaigns that are lost before the record ends.
    pub lost: Estimate,
    #[serde(skip)]
    pub path: PathBuf,
    #[serde(skip)]
    pub sheet_warnings: Vec<Warning>,
    #[serde(skip)]
    keys: Vec<(&'static str, Value)>,
    #[serde(skip)]
    description: String,
}

#[derive(Serialize)]
pub struct Reading {
    pub day: u32,
    pub record: f64,
    pub mean: f64,
    pub p5: f64,
    pub p95: f64,
    pub held_out: bool,
}

#[derive(Serialize)]
pub struct HabitFound {
    pub habit: &'static str,
    pub key: Option<&'static str>,
    pub value: f64,
    /// The least and most of the values that fit about as well.
    pub range: [f64; 2],
}

fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}

impl Fitted {
    pub fn new(fit: Fit, record: Record, until: u32, records: &[PathBuf], to: &Path) -> Self {
        let seen = &fit.observations;
        let readings = |figure: Figure| {
            let known = record
                .entries
                .iter()
                .enumerate()
                .filter_map(|(at, (&day, entry))| Some((at, day, entry.get(figure)?)));
            let reading = |(at, day, record)| {
                let mut values = Distribution::fine();
                seen.values(at, figure).for_each(|value| values.add(value as i64));
                let [p5, p95] = [5.0, 95.0].map(|percent| values.percentile(percent, 1.0));
                Reading { day, record, mean: seen.mean(at, figure), p5, p95, held_out: day > until }
            };
            known.map(reading).collect()
        };
        let figures = Figure::ALL
            .into_iter()
            .filter(|it| record.has(it.0))
            .map(|(figure, name)| (name, readings(figure)));
        let habits = fit.habits.iter().filter_map(|found| {
            let (key, habit) = found.habit.described();
            Some(HabitFound { habit, key, value: found.value, range: found.settled? })
        });
        let names: Vec<String> =
            records.iter().take(3).map(|path| file_name(path).chars().take(100).collect()).collect();
        Self {
            about: About::new(&fit.scenario, Some(seen.runs())).without_changes(),
            file: to.file_name().unwrap_or_default().to_string_lossy().into(),
            figures: figures.collect(),
            habits: habits.collect(),
            unsettled: unsettled(&fit, &record.until(until)),
            lost: Estimate::share(seen.lost, seen.runs()),
            path: to.into(),
            description: format!("Fitted to {}", listed(&names)),
            sheet_warnings: record.warnings,
            keys: fit.keys,
        }
    }

    pub fn player_file(&self) -> String {
        let config = self.about.scenario.config();
        let about = format!(
            "{}, by the rules of {} on {}. The record does not settle {}.",
            self.description,
            config.name,
            config.difficulty,
            listed(&self.unsettled)
        );
        let options = textwrap::Options::new(110).initial_indent("# ").subsequent_indent("# ");
        let mut text = format!(
            "{}\nformat = {FORMAT}\nextends = \"average\"\n",
            textwrap::fill(&printable(&about), options)
        );
        let description = ("description", Value::from(&*self.description));
        text.extend(
            [&description].into_iter().chain(&self.keys).map(|(key, value)| assignment(key, value) + "\n"),
        );
        text
    }
}

fn unsettled(fit: &Fit, record: &Record) -> Vec<String> {
    let searched =
        fit.habits.iter().filter(|found| found.settled.is_none()).map(|found| found.habit.described());
    let searched = searched.filter_map(|(key, habit)| Some(format!("{habit} (`{}`)", key?)));
    let counts =
        Figure::STAFF.into_iter().chain([Figure::Bases, Figure::Yards]).filter(|&figure| !record.has(figure));
    let counts: Vec<&str> = counts.map(|figure| Figure::ALL[figure as usize].1).collect();
    let has_saves = !record.places.is_empty();
    let others = [
        (!counts.is_empty()).then(|| format!("the numbers of {}", listed(&counts))),
        record.topics().is_empty().then(|| "the order of research".into()),
        (!has_saves).then(|| "where the bases stand and which further buildings make up the bill".into()),
        Some("skill in the air and in battle".into()),
    ];
    searched.chain(others.into_iter().flatten()).collect()
}
