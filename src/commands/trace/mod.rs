//! `ufosim trace`.

mod report;

use std::ops::RangeInclusive;

use self::report::Story;
use crate::campaign::Log;
use crate::commands::command::{Command, Writes};
use crate::commands::context::Context;
use crate::commands::flags::ScenarioArgs;
use crate::error::Result;
use crate::experiment::{Trace, TraceFilter};
use crate::input::{parse_count, unknown};
use crate::scenario::Scenario;
use crate::scenario::config::MAX_RUNS;

/// A browser is slow to lay out more events than this.
const LIVE_LIMIT: usize = 10_000;

/// Replay one campaign as a dated story, with the cause of every change
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ufosim trace --run 12 --brief
  ufosim trace ufoai-2.5 --player idle --run 3 --days 16..64 --category harvest
  ufosim trace --run 12 --mission 40 --csv")]
pub struct Request {
    /// The campaign's number, as in runs.csv
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true, value_parser = run_number)]
    run: u64,
    /// Only these days: 30..60, 30.., ..60 or 45
    #[arg(long, alias = "day", value_name = "LOW..HIGH", value_parser = days)]
    days: Option<RangeInclusive<u32>>,
    /// Only these categories' missions and interest
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    category: Vec<String>,
    /// Only the missions with these numbers
    #[arg(long, value_name = "N", value_delimiter = ',')]
    mission: Vec<u32>,
    /// Only events with all these words, such as a nation, a UFO type or `shot down`
    #[arg(long, value_name = "WORDS")]
    find: Option<String>,
    /// Only the highlights: fights, successes, purchases and budgets
    #[arg(long)]
    brief: bool,
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Print the events as CSV
    #[arg(long, conflicts_with_all = ["json", "out"], help_heading = "Output")]
    csv: bool,
}

impl Command for Request {
    type Answer = Story;
    const WRITES: Writes = Writes::FolderIfAsked;

    fn run(&self, cx: &Context) -> Result<Story> {
        let scenario = cx.scenario(&self.scenario)?;
        let filter = TraceFilter {
            categories: self.categories(&scenario)?,
            days: self.days.clone(),
            missions: self.mission.clone(),
            keeps: &report::sieve(&scenario, self.brief, self.find.as_deref().unwrap_or_default()),
            limit: if cx.is_live() { LIVE_LIMIT } else { Log::LIMIT },
            is_abandoned: &|| cx.go_on().is_err(),
        };
        cx.declare(&format!("trace {}", scenario.name()), &[report::FILE], &scenario.inputs())?;
        let trace = Trace::new(&scenario, self.run, &filter);
        cx.go_on()?;
        Ok(Story::new(trace, self.csv))
    }
}

impl Request {
    fn categories(&self, scenario: &Scenario) -> Result<Vec<u8>> {
        let ids = || scenario.config().categories.keys().map(String::as_str);
        let index = |name: &String| {
            let found = ids().position(|id| id.eq_ignore_ascii_case(name.trim()));
            found.map(|index| index as u8).ok_or_else(|| unknown("category", name, ids()).at("--category"))
        };
        self.category.iter().map(index).collect()
    }
}

fn run_number(text: &str) -> Result<u64, String> {
    let number = parse_count(text, "runs", 0..=MAX_RUNS as u32 - 1).ok().map(u64::from);
    number.ok_or_else(|| format!("a run is a whole number from 0 to {}, as in runs.csv", MAX_RUNS - 1))
}

fn days(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (from, to) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    let day = |text: &str, open: u32| {
        if text.trim().is_empty() { Ok(open) } else { parse_count(text, "days", 0..=u32::MAX) }
    };
    match (day(from, 0), day(to, u32::MAX)) {
        (Ok(from), Ok(to)) if from <= to => Ok(from..=to),
        _ => Err("give one day or a rising range of days, such as 45 or 30..60"),
    }
}
