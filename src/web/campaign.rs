//! The campaign tab: one scenario played in growing parts, and set against a pinned baseline.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::form;
use super::served::{Choice, Served};
use crate::campaign::AtEnding;
use crate::commands::compare::report as compare;
use crate::commands::flags::{ScenarioArgs, shell_line};
use crate::commands::output::Writes;
use crate::commands::run::report as run;
use crate::commands::scenario::report::scenario_file;
use crate::error::Result;
use crate::experiment::{Results, RowSink, Runner};
use crate::input::unknown;
use crate::render::estimate::{clipped, table};
use crate::render::html;
use crate::render::page::{Body, Cell, Page, Provenance, Section};
use crate::scenario::metric::Fixed;
use crate::scenario::{Scenario, leaves, write};
use crate::stats::{Bin, Record};

/// Enough campaigns to chart, and few enough to follow a slider. They are also the ones to click.
const FIRST_RUNS: u64 = 100;
/// A player who flies takes much longer, so a rougher page comes before that.
const FIRST_RUNS_FLOWN: u64 = 10;
/// Each later page rests on this many times as many campaigns, which halves its noise.
const GROWTH: u64 = 4;
/// The browser shares the cores, so they are left to it while it draws the first charts.
const DRAWING_TIME: Duration = Duration::from_millis(80);

const LONGEST_VALUE: usize = 80;

/// How one campaign went.
#[derive(Serialize)]
struct Dot {
    run: u64,
    outcome: &'static str,
    end_day: u32,
    ufos: i64,
}

#[derive(Serialize)]
struct Opener {
    name: &'static str,
    run: u64,
    detail: String,
}

/// Sends a line with a page after the first few campaigns, and then ever better ones.
pub fn play(served: &Served, choice: &Choice, stop: &Arc<AtomicBool>, send: &dyn Fn(String)) -> Result<()> {
    let scenario = served.playable(choice)?;
    let (runner, wanted) = (served.runner(stop)?, scenario.config().runs);
    let mut results = Results::empty(&scenario, Bin::Month, AtEnding::Stop)?;
    let first = if scenario.rules().player.flying.flies() { FIRST_RUNS_FLOWN } else { FIRST_RUNS };
    let mut campaigns = play_first(&runner, &mut results, wanted.min(first))?;
    loop {
        let (runs, page) =
            (results.runs(), html::to_json(&run_page(served, choice, &results), html::POSTABLE));
        let notable = run::notable_campaigns(&results).into_iter();
        let notable =
            Vec::from_iter(notable.map(|it| Opener { name: it.name, run: it.run, detail: it.detail }));
        let notable = serde_json::to_string(&notable).unwrap_or_default();
        send(format!(
            r#"{{"runs":{runs},"of":{wanted},"campaigns":[{campaigns}],"notable":{notable},"page":{page}}}"#
        ));
        if runs == wanted {
            return Ok(());
        }
        if runs == first {
            std::thread::sleep(DRAWING_TIME);
        }
        if runs < FIRST_RUNS {
            campaigns = campaigns + "," + &play_first(&runner, &mut results, wanted.min(FIRST_RUNS))?;
        } else {
            runner.extend(&mut results, wanted.min(runs * GROWTH), None)?;
        }
    }
}

/// Their dots, as JSON objects with commas between them.
fn play_first(runner: &Runner, results: &mut Results, runs: u64) -> Result<String> {
    let format = |run: u64, record: &Record, bytes: &mut Vec<u8>| {
        let (outcome, ufos) = (record.ending.cause.outcome().name(), record.totals[Fixed::Ufos as usize]);
        let _ = serde_json::to_writer(&mut *bytes, &Dot { run, outcome, end_day: record.ending.day, ufos });
        bytes.push(b',');
    };
    let mut list = String::new();
    let mut write = |bytes: &[u8]| {
        list += &String::from_utf8_lossy(bytes);
        Ok(())
    };
    runner.extend(results, runs, Some(RowSink { format: &format, write: &mut write }))?;
    Ok(list.trim_end_matches(',').into())
}

fn run_page(served: &Served, choice: &Choice, results: &Results) -> Page {
    let command = shell_line(["run".into()].into_iter().chain(served.words(choice, &|_| true)));
    let mut page =
        Page { provenance: Some(Provenance::of(&results.scenario, command)), ..run::page(results, None) };
    form::name_fields(&ScenarioArgs::grammar(), &mut page);
    page
}

/// The baseline on the runs and the seed of `scenario`, so that each campaign has its twin.
fn paired(served: &Served, baseline: &Choice, scenario: &Scenario) -> Result<Scenario> {
    served.build(baseline)?.with("runs", scenario.config().runs)?.with("seed", scenario.config().seed)
}

/// The paired difference, in words and tables.
pub fn compare(served: &Served, baseline: &Choice, choice: &Choice, stop: &Arc<AtomicBool>) -> Result<Page> {
    let scenario = served.playable(choice)?;
    let baseline = paired(served, baseline, &scenario)?;
    let Some(keys) = differing_keys(&baseline, &scenario) else {
        return Ok(Page {
            lead: vec!["No key differs from the baseline. Change one to see what it does.".into()],
            ..Page::default()
        });
    };
    let mut page = compare::brief(&served.runner(stop)?.compare(&baseline, &[scenario])?);
    page.sections.insert(0, keys);
    Ok(page)
}

fn differing_keys(baseline: &Scenario, scenario: &Scenario) -> Option<Section> {
    let keys = [scenario, baseline].into_iter().flat_map(|side| leaves(side.values())).map(|(key, _)| key);
    let shown = |value: Option<&Value>| {
        value.map_or("not set".into(), |it| clipped(&write::inline(it), LONGEST_VALUE))
    };
    let row = |key: String| {
        let (was, is) = (baseline.value(&key), scenario.value(&key));
        (was != is).then(|| [key, shown(was), shown(is)].map(Cell::from).into())
    };
    let rows = Vec::from_iter(indexmap::IndexSet::<String>::from_iter(keys).into_iter().filter_map(row));
    (!rows.is_empty())
        .then(|| Section::new("Keys that differ", Body::Table(table(["key", "pinned", "now"], rows))))
}

/// Asks for a report.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Evidence {
    scenario: Choice,
    baseline: Option<Choice>,
    /// What the baseline is.
    label: String,
}

pub fn report(served: &Served, evidence: &Evidence, stop: &Arc<AtomicBool>) -> Result<Vec<u8>> {
    let (scenario, runner) = (served.playable(&evidence.scenario)?, served.runner(stop)?);
    let (mut page, mut pinned) = (run_page(served, &evidence.scenario, &runner.run(&scenario)?), None);
    let privacy = served.destination(Writes::Folder).privacy;
    if let Some(baseline) = &evidence.baseline {
        let mut curves = run::page(&runner.run(&paired(served, baseline, &scenario)?)?, None);
        curves.sections.retain(|section| matches!(section.body, Body::Chart(_)));
        curves.title = if evidence.label.is_empty() { curves.title } else { evidence.label.clone() };
        let comparison = compare(served, baseline, &evidence.scenario, stop)?;
        let words = [format!("The baseline, drawn in dashed lines, is {}.", curves.title)];
        let words =
            Body::Paragraphs(words.into_iter().chain(comparison.lead).chain(comparison.notes).collect());
        let (after_first, opening) =
            (page.sections.len().min(1), Section::new("Against the pinned baseline", words));
        page.sections.splice(after_first..after_first, [opening].into_iter().chain(comparison.sections));
        pinned = Some(privacy.page(&curves));
    }
    Ok(privacy.file("report.html", html::render_over(&privacy.page(&page), pinned.as_ref()).into()))
}

pub fn file(served: &Served, choice: Choice, name: &str, stop: &Arc<AtomicBool>) -> Result<Vec<u8>> {
    match name {
        "scenario.toml" => Ok(scenario_file(&served.build(&choice)?).into()),
        "monthly.csv" => Ok(run::monthly_csv(&served.runner(stop)?.run(&served.playable(&choice)?)?).into()),
        "report.html" => report(served, &Evidence { scenario: choice, ..Evidence::default() }, stop),
        _ => Err(unknown("file", name, ["scenario.toml", "monthly.csv", "report.html"])),
    }
}
