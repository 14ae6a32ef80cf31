//! The campaign tab: the work of `run`, `compare` and `trace`, for a scenario that a request chose.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde_json::json;

use super::served::{Choice, Served};
use crate::campaign::AtEnding;
use crate::commands::compare::report as compare;
use crate::commands::run::report as run;
use crate::commands::scenario::report::scenario_file;
use crate::commands::trace::report as trace;
use crate::error::{Error, Result};
use crate::experiment::{Results, RowSink, Runner, Trace, TraceFilter};
use crate::input::unknown;
use crate::render::html;
use crate::render::number::count;
use crate::render::page::{Page, Provenance};
use crate::scenario::Scenario;
use crate::scenario::metric::Fixed;
use crate::stats::{Bin, Record};

const MAX_RUNS: u64 = 100_000;
/// Enough campaigns to chart, and few enough to follow a slider. They are also the ones to click.
const FIRST_RUNS: u64 = 100;
/// Each later page rests on this many times as many campaigns, which halves its noise.
const GROWTH: u64 = 4;
/// The browser shares the cores, so they are left to it while it draws the first charts.
const DRAWING_TIME: Duration = Duration::from_millis(80);

/// Sends a line with a page after the first few campaigns, and then ever better ones.
pub fn play(served: &Served, choice: &Choice, stop: &Arc<AtomicBool>, send: &dyn Fn(String)) -> Result<()> {
    let scenario = playable(served, choice)?;
    let (runner, wanted) = (served.runner(stop)?, scenario.config().runs);
    let mut results = Results::empty(&scenario, Bin::Month, AtEnding::Stop)?;
    let campaigns = play_first(&runner, &mut results, wanted.min(FIRST_RUNS))?;
    loop {
        let (runs, page) =
            (results.runs(), html::to_json(&run_page(served, choice, &results), html::POSTABLE));
        send(format!(r#"{{"runs":{runs},"of":{wanted},"campaigns":[{campaigns}],"page":{page}}}"#));
        if runs == wanted {
            return Ok(());
        }
        if runs == FIRST_RUNS {
            std::thread::sleep(DRAWING_TIME);
        }
        runner.extend(&mut results, wanted.min(runs * GROWTH), None)?;
    }
}

/// How each campaign went, as JSON objects with commas between them.
fn play_first(runner: &Runner, results: &mut Results, runs: u64) -> Result<String> {
    let format = |run: u64, record: &Record, bytes: &mut Vec<u8>| {
        let (outcome, ufos) = (record.ending.cause.outcome().name(), record.totals[Fixed::Ufos as usize]);
        let campaign = json!({ "run": run, "outcome": outcome, "end_day": record.ending.day, "ufos": ufos });
        bytes.extend(format!("{campaign},").bytes());
    };
    let mut list = String::new();
    let mut write = |bytes: &[u8]| {
        list += &String::from_utf8_lossy(bytes);
        Ok(())
    };
    runner.extend(results, runs, Some(RowSink { format: &format, write: &mut write }))?;
    Ok(list.trim_end_matches(',').into())
}

fn playable(served: &Served, choice: &Choice) -> Result<Scenario> {
    let scenario = served.build(choice)?;
    if scenario.config().runs > MAX_RUNS {
        return Err(Error::input(format!("the live page plays at most {} campaigns", count(MAX_RUNS)))
            .at("runs")
            .help("play fewer, or use `ufosim run`"));
    }
    Ok(scenario)
}

fn run_page(served: &Served, choice: &Choice, results: &Results) -> Page {
    let provenance = Provenance::of(&results.scenario, served.command(choice));
    Page { provenance: Some(provenance), ..run::page(results, None) }
}

/// The paired difference, in words and one table of totals.
pub fn compare(served: &Served, baseline: &Choice, choice: &Choice, stop: &Arc<AtomicBool>) -> Result<Page> {
    let comparison = served.runner(stop)?.compare(&playable(served, baseline)?, &[served.build(choice)?])?;
    Ok(compare::brief(&comparison))
}

pub fn trace(served: &Served, choice: &Choice, run: u64) -> Result<Page> {
    if run >= MAX_RUNS {
        return Err(Error::input(format!("there is no campaign {run}")).help("click one of the dots"));
    }
    Ok(trace::page(&Trace::new(&served.build(choice)?, run, &TraceFilter::default())))
}

pub fn file(served: &Served, choice: &Choice, name: &str, stop: &Arc<AtomicBool>) -> Result<String> {
    let results = || served.runner(stop)?.run(&playable(served, choice)?);
    match name {
        "scenario.toml" => Ok(scenario_file(&served.build(choice)?)),
        "monthly.csv" => Ok(run::monthly_csv(&results()?)),
        "report.html" => Ok(html::render(&run_page(served, choice, &results()?))),
        _ => Err(unknown("file", name, ["scenario.toml", "monthly.csv", "report.html"])),
    }
}
