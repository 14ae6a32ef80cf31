//! `ufosim run`.

pub mod report;

use crate::campaign::AtEnding;
use crate::commands::console::Output;
use crate::commands::flags::{ScenarioArgs, arguments_without, provenance, shell_line};
use crate::commands::goals;
use crate::commands::run::report::RunsCsv;
use crate::commands::scenario::report::scenario_file;
use crate::error::{Error, Result};
use crate::experiment::{Brief, Examination, Precision, Results, RowSink, Runner};
use crate::render::folder::{Folder, StagedFile};
use crate::render::number;
use crate::scenario::Scenario;
use crate::scenario::write;
use crate::stats::Bin;

/// More rows than this would make `runs.csv` several gigabytes long.
const MAX_RUNS_LISTED: u64 = 10_000_000;

/// Play many campaigns, and show what happens month by month
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ufosim run
  ufosim run ufoai-2.5 --player novice --difficulty hard
  ufosim run ufoai-2.5 --set quirks.integer_slot_curve=false --open
  ufosim run --game ~/ufoai --mod my-mod
  ufosim run --from-save slot0.savx --player expert
  ufosim run ufoai-2.5 --precision 0.5% --goal 'each(ufos_rate, 3..12) = 8..12'
  ufosim run my-mod.toml --runs 20000 --bin week --out curves")]
pub struct Args {
    /// The step of curves.csv
    #[arg(long, value_name = "STEP", value_enum, default_value_t, ignore_case = true)]
    bin: Bin,
    /// Leave out runs.csv, which has a row for each campaign
    #[arg(long)]
    no_runs: bool,
    /// Play until total UFOs are known to this share, such as 1%. METRIC=1% judges by another metric
    #[arg(long, value_name = "PERCENT", conflicts_with = "runs")]
    precision: Option<String>,
    /// A goal to draw in and report on, in place of the scenario's own. Only `check` fails on a miss
    #[arg(long)]
    goal: Vec<String>,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn execute(self) -> Result<()> {
        let (scenario, goals) = self.with_goals(self.scenario.load()?)?;
        let precision = self.precision.as_deref().map(Precision::parse).transpose()?;
        if let Some(precision) = &precision {
            scenario.rules().metrics.find(&precision.metric).map_err(|error| error.at("--precision"))?;
        }
        let runs = if precision.is_some() { 0 } else { scenario.config().runs };
        let mut examination = goals.map(Examination::new).transpose()?;
        if runs > MAX_RUNS_LISTED && !self.no_runs {
            let (runs, limit) = (number::count(runs), number::count(MAX_RUNS_LISTED));
            return Err(Error::input(format!("{runs} runs are past the limit of {limit} for runs.csv"))
                .at("--runs")
                .help("add --no-runs"));
        }
        let empty = |bin| Results::empty(&scenario, bin, AtEnding::Stop);
        let mut results = empty(Bin::Month)?;
        // Other steps come from playing the same campaigns again, which keeps the usual case lean.
        let mut binned = (self.bin != Bin::Month).then(|| empty(self.bin)).transpose()?;
        let names = ["monthly.csv", "curves.csv", "runs.csv", "scenario.toml"];
        let mut folder =
            self.output.open_folder(&format!("run {}", scenario.name()), &names, &scenario.inputs())?;

        let passes = 1 + u64::from(binned.is_some()) + u64::from(examination.is_some());
        let shortfall =
            self.scenario.flags.with_progress(self.output.console, runs * passes, |runner, bar| {
                let mut listing = self.listing(&results, &mut folder)?;
                let shortfall = match &precision {
                    None => play(runner, &mut results, runs, &mut listing).map(|()| None)?,
                    Some(precision) => precision.reach(|runs| {
                        bar.set_length(runs * passes);
                        play(runner, &mut results, runs, &mut listing)?;
                        results.total(&precision.metric).map(|total| precision.excess(total, total.mean))
                    })?,
                };
                listing.into_iter().try_for_each(|(_, file)| file.finish())?;
                binned.iter_mut().try_for_each(|binned| runner.extend(binned, results.runs(), None))?;
                examination.iter_mut().try_for_each(|it| it.play_to(runner, results.runs()))?;
                Ok(shortfall)
            })?;

        folder.add("monthly.csv", report::monthly_csv(&results))?;
        folder.add("curves.csv", report::curves_csv(binned.as_ref().unwrap_or(&results)))?;
        folder.add("scenario.toml", scenario_file(&scenario.with("runs", results.runs())?))?;
        let mut page = report::page(&results, Some(&replay_command));
        page.provenance = Some(provenance(&scenario));
        page.warnings.extend(shortfall);
        let assessment = examination.map(|examination| examination.assessment());
        page.sections.extend(
            assessment
                .iter()
                .map(|it| goals::findings("Goals, with every campaign played to the horizon", it, None)),
        );
        let mut summary = report::summary(&results, &page);
        assessment.iter().for_each(|it| summary["goals"] = serde_json::json!(goals::Verdicts::new(it).goals));
        self.output.deliver(folder, &page, summary)
    }

    /// The scenario with the goals of `--goal` as its own, and those goals.
    fn with_goals(&self, scenario: Scenario) -> Result<(Scenario, Option<Brief>)> {
        if self.goal.is_empty() {
            return Ok((scenario, None));
        }
        let goals = Some(Brief::new(std::slice::from_ref(&scenario), &self.goal)?);
        Ok((scenario.with("goals", write::inline(&self.goal.clone().into()))?, goals))
    }

    /// `runs.csv` with its header written, unless it is left out.
    fn listing(&self, results: &Results, folder: &mut Folder) -> Result<Option<(RunsCsv, StagedFile)>> {
        if self.no_runs {
            return Ok(None);
        }
        let (csv, mut file) = (RunsCsv::new(results.metrics()), folder.create("runs.csv")?);
        file.write(csv.header().as_bytes())?;
        Ok(Some((csv, file)))
    }
}

fn play(
    runner: &Runner,
    results: &mut Results,
    runs: u64,
    listing: &mut Option<(RunsCsv, StagedFile)>,
) -> Result<()> {
    let Some((csv, file)) = listing else { return runner.extend(results, runs, None) };
    let rows = RowSink {
        format: &|run, record, bytes| csv.row(run, record, bytes),
        write: &mut |bytes| file.write(bytes),
    };
    runner.extend(results, runs, Some(rows))
}

/// The call of `trace` that replays one of this run's campaigns.
fn replay_command(run: u64) -> String {
    let shared = arguments_without(&["--bin", "--runs", "--precision", "--goal"]).into_iter().skip(1);
    let shared = shared.filter(|argument| argument != "--no-runs");
    shell_line(["trace".into()].into_iter().chain(shared).chain(["--run".into(), run.to_string()]))
}
