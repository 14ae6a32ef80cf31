//! `ufosim run`.

use super::console::Output;
use super::flags::{ScenarioArgs, arguments_without, provenance, shell_line};
use crate::campaign::AtEnding;
use crate::error::{Error, Result};
use crate::experiment::{Results, RowSink, Runner};
use crate::report::folder::Folder;
use crate::report::run::{self as report, RunsCsv};
use crate::report::{number, scenario_file};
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
  ufosim run my-mod.toml --runs 20000 --bin week --out curves")]
pub struct Args {
    /// The step of curves.csv
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    bin: Bin,
    /// Leave out runs.csv, which has a row for each campaign
    #[arg(long)]
    no_runs: bool,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn execute(self) -> Result<()> {
        let scenario = self.scenario.load()?;
        let runs = scenario.config().runs;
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

        let campaigns = runs * (1 + u64::from(binned.is_some()));
        self.scenario.flags.with_progress(self.output.console, campaigns, |runner, _| {
            self.play(runner, &mut results, runs, &mut folder)?;
            binned.iter_mut().try_for_each(|binned| runner.extend(binned, runs, None))
        })?;

        folder.add("monthly.csv", report::monthly_csv(&results))?;
        folder.add("curves.csv", report::curves_csv(binned.as_ref().unwrap_or(&results)))?;
        folder.add("scenario.toml", scenario_file(&scenario))?;
        let mut page = report::page(&results, Some(&replay_command));
        page.provenance = Some(provenance(&scenario));
        let summary = report::summary(&results, &page);
        self.output.deliver(folder, &page, summary)
    }

    fn play(&self, runner: &Runner, results: &mut Results, runs: u64, folder: &mut Folder) -> Result<()> {
        if self.no_runs {
            return runner.extend(results, runs, None);
        }
        let (csv, mut file) = (RunsCsv::new(results.metrics()), folder.create("runs.csv")?);
        file.write(csv.header().as_bytes())?;
        let rows = RowSink {
            format: &|run, record, bytes| csv.row(run, record, bytes),
            write: &mut |bytes| file.write(bytes),
        };
        runner.extend(results, runs, Some(rows))?;
        file.finish()
    }
}

/// The call of `trace` that replays one of this run's campaigns.
fn replay_command(run: u64) -> String {
    let shared = arguments_without(&["--bin", "--runs", "--precision", "--goal"]).into_iter().skip(1);
    let shared = shared.filter(|argument| argument != "--no-runs");
    shell_line(["trace".into()].into_iter().chain(shared).chain(["--run".into(), run.to_string()]))
}
