//! What the three kinds of fight share: their flags, and fighting each case many times.

use std::ops::RangeInclusive;

use indexmap::IndexMap;
use serde::Serialize;

use crate::campaign::fight_dice::{Arena, FightDice};
use crate::commands::context::Context;
use crate::commands::flags::ScenarioArgs;
use crate::error::{Error, Result};
use crate::input::{parse_count, unknown};
use crate::scenario::config::Named;
use crate::scenario::{Files, Scenario};
use crate::stats::{Distribution, Estimate};

pub const FILE: &str = "fights.csv";
const MAX_CASES: usize = 5000;

/// A figure of one fight.
pub struct Measure {
    pub name: &'static str,
    pub label: &'static str,
    /// A fight gives it multiplied by this, or with none as 0 or 1.
    pub scale: Option<f64>,
    /// The title of its table, if it gets one when there are several cases.
    pub table: Option<&'static str>,
}

#[derive(Clone, Serialize)]
#[serde(untagged)]
pub enum Setting {
    Name(String),
    Number(f64),
}

/// One fight, as the flags that stage it, and how it went.
#[derive(Clone, Default, Serialize)]
pub struct Case {
    #[serde(flatten)]
    pub settings: IndexMap<&'static str, Setting>,
    /// Its place in a table of several.
    #[serde(skip)]
    pub row: String,
    #[serde(skip)]
    pub column: String,
    pub totals: IndexMap<&'static str, Estimate>,
}

impl Case {
    pub fn new(row: String, column: impl ToString) -> Self {
        Self { row, column: column.to_string(), ..Self::default() }
    }

    pub fn named(mut self, flag: &'static str, name: &str) -> Self {
        self.settings.insert(flag, Setting::Name(name.into()));
        self
    }

    pub fn with(mut self, flag: &'static str, number: impl Into<f64>) -> Self {
        self.settings.insert(flag, Setting::Number(number.into()));
        self
    }
}

#[derive(clap::Args)]
pub struct Telling {
    /// Also tell one of the fights shot by shot: the first, or the one of this number, counted from 0
    #[arg(long, value_name = "RUN", num_args = 0..=1, require_equals = true, default_missing_value = "0")]
    tell: Option<String>,
}

impl Telling {
    /// The dice of the fight to tell, if one is asked for.
    pub fn dice(&self, scenario: &Scenario, cases: usize, choosers: &str) -> Result<Option<FightDice>> {
        let Some(run) = &self.tell else { return Ok(None) };
        if cases != 1 {
            let error =
                Error::input(format!("the flags stage {cases} kinds of fight, and only one can be told"));
            return Err(error.at("--tell").help(format!("give one value for each of {choosers}")));
        }
        Ok(Some(dice(scenario, count("--tell", run, "fights", 0..=u32::MAX)?.into())))
    }
}

/// Every case meets the same luck, so that they differ less by chance.
fn dice(scenario: &Scenario, run: u64) -> FightDice {
    FightDice::new(scenario.config().seed, run, Arena::Air, 0, 0)
}

/// The scenario, with `--step` as the key that it stands for.
pub fn scenario_at_step(cx: &Context, args: &ScenarioArgs, step: Option<&str>) -> Result<Scenario> {
    let mut stack = cx.stack(&args.flags, args.scenario.as_deref())?;
    if let Some(step) = step {
        stack.set("air.step_seconds", step, &format!("--step {step}"), Files::Forbidden)?;
    }
    stack.build()
}

pub fn count(flag: &str, text: &str, things: &str, allowed: RangeInclusive<u32>) -> Result<u32> {
    parse_count(text, things, allowed).map_err(|error| error.at(format!("{flag} {text}")))
}

pub fn counts(flag: &str, texts: &[String], things: &str, allowed: RangeInclusive<u32>) -> Result<Vec<u32>> {
    let counts = texts.iter().map(|text| count(flag, text, things, allowed.clone()));
    Ok(counts.collect::<Result<indexmap::IndexSet<u32>>>()?.into_iter().collect())
}

/// The places in `table` of the ids that a flag names, in any letter case, or of all if it names none.
pub fn chosen<T>(flag: &str, what: &str, names: &[String], table: &Named<T>) -> Result<Vec<usize>> {
    if table.is_empty() {
        return Err(lacking(what));
    }
    let find = |name: &String| {
        let name = name.trim();
        let index =
            table.get_index_of(name).or_else(|| table.keys().position(|id| id.eq_ignore_ascii_case(name)));
        index.ok_or_else(|| unknown(what, name, table.keys().map(String::as_str)).at(flag))
    };
    let named = names.iter().map(find).collect::<Result<indexmap::IndexSet<usize>>>()?;
    Ok(if names.is_empty() { (0..table.len()).collect() } else { named.into_iter().collect() })
}

pub fn lacking(what: &str) -> Error {
    Error::input(format!("the scenario has no {what} to fight with"))
        .help("a file that extends nothing may lack these parts: extend a preset, such as ufoai-2.5")
}

pub fn check_cases(cases: usize) -> Result<()> {
    if cases <= MAX_CASES {
        return Ok(());
    }
    let error = Error::input(format!("the flags stage {cases} kinds of fight, and the limit is {MAX_CASES}"));
    Err(error.help("name fewer in each flag"))
}

/// Fights each case `runs` times. A fight gives a figure for each of the `measures`.
pub fn tally<F: Sync, const N: usize>(
    cx: &Context,
    scenario: &Scenario,
    measures: &[Measure; N],
    cases: &[(Case, F)],
    fight: impl Fn(&F, FightDice) -> [i64; N] + Sync,
) -> Result<Vec<Case>> {
    let runs = scenario.config().runs;
    cx.count(runs * cases.len() as u64, "fights", |runner, _| {
        let tallied = runner.map(cases, |(case, staged)| {
            let figures = runner.in_batches(
                0..runs,
                || [(); N].map(|()| Distribution::default()),
                |all, run| {
                    all.iter_mut().zip(fight(staged, dice(scenario, run))).for_each(|(all, one)| all.add(one))
                },
                |ours, theirs| ours.iter_mut().zip(&theirs).for_each(|(ours, theirs)| ours.merge(theirs)),
            )?;
            let total = |(measure, all): (&Measure, Distribution)| {
                (measure.name, measure.scale.map_or_else(|| all.share(), |scale| all.estimate(scale)))
            };
            Ok(Case { totals: measures.iter().zip(figures).map(total).collect(), ..case.clone() })
        });
        tallied.into_iter().collect()
    })
}
