//! `ufosim check`.

pub mod report;

use std::process::ExitCode;

use crate::commands::console::Output;
use crate::commands::experiment::{CaseFlags, Delivery, exit_code, was_cut_short};
use crate::commands::flags::{ScenarioArgs, ScenarioFlags};
use crate::error::Result;
use crate::experiment::{Examination, MOST_ADDED_RUNS};
use crate::render::number::count;
use crate::scenario::goal::Goal;

/// Hold a scenario to its goals, and exit with 1 if it misses one
#[derive(clap::Args)]
#[command(after_help = "Goals:
  total(ufos, 1..13) = 100          the expected sum over those months, within 1%
  each(ufos_rate, 4..10) = 8..12    every one of those months' means
  mean(happiness, 1..6) >= 0.4      the mean over those months
  p95(longest_quiet_days) <= 20     a percentile over campaigns
  chance(lost) <= 5%                also won, and survived

It starts with --runs campaigns, and adds more while a verdict is in doubt, up to 100,000.

Examples:
  ufosim check plateau
  ufosim check ufoai-2.5 --goal 'chance(lost) <= 5%' --players novice,average --difficulties all
  ufosim check my-mod.toml --game ~/ufoai --json")]
pub struct Args {
    /// A goal, in place of the scenario's own. May be repeated
    #[arg(long)]
    goal: Vec<String>,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    cases: CaseFlags,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn execute(self) -> Result<ExitCode> {
        let (flags, path) = (&self.scenario.flags, self.scenario.scenario.as_deref());
        let prepare = |flags: &ScenarioFlags| {
            let scenario = flags.stack(path)?.build()?;
            Examination::new(&scenario, &Goal::all(&scenario, &self.goal)?)
        };
        let mut cases = self.cases.expand(flags, path)?.iter().map(prepare).collect::<Result<Vec<_>>>()?;
        let (scenario, wanted) = (cases[0].scenario.clone(), cases.len());
        let inputs: Vec<_> = cases.iter().flat_map(|case| case.scenario.inputs()).collect();
        let mut folder =
            self.output.open_folder(&format!("check {}", scenario.name()), &["goals.csv"], &inputs)?;

        let work = flags.with_progress(self.output.console, 0, |runner, bar| {
            cases.iter_mut().try_for_each(|case| {
                case.settle(runner, case.scenario.config().runs, MOST_ADDED_RUNS, &|more| {
                    bar.inc_length(more)
                })
            })
        });
        let played = cases.iter().filter(|case| case.runs() > 0);
        let cases: Vec<_> = played.map(|case| (case.scenario.clone(), case.assessment())).collect();
        let cut_short_after = was_cut_short(work, !cases.is_empty())?.then(|| {
            let runs = count(cases.iter().map(|case| case.1.runs()).sum());
            format!("{runs} campaigns, in {} of {wanted} cases", cases.len())
        });

        folder.add("goals.csv", report::goals_csv(&cases))?;
        let delivery = Delivery { scenario: &scenario, folder, page: report::page(&cases), cut_short_after };
        delivery.send(&self.output, |page| report::summary(&cases, page))?;
        Ok(exit_code(cases.iter().all(|case| case.1.is_met())))
    }
}
