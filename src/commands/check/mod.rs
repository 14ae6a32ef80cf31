//! `ufosim check`.

mod baseline;
mod markdown;
mod result;

use std::path::PathBuf;

use self::baseline::Baseline;
use self::result::Verdict;
use crate::commands::command::{Command, Writes};
use crate::commands::context::{Context, was_cut_short};
use crate::commands::flags::{ScenarioArgs, ScenarioFlags};
use crate::error::Result;
use crate::experiment::{Brief, Cases, Examination, MOST_ADDED_RUNS};
use crate::scenario::Files;

/// Hold a scenario to its goals, and exit with 1 if it misses one
#[derive(clap::Args)]
#[command(after_help = "Goals:
  total(ufos, 1..13) = 100                      the expected sum over those months, within 1%
  each(ufos_rate, 4..10) = 8..12                every one of those months' means
  mean(ufos_rate, interest 150..300) >= 8       the mean over months, or over a phase of interest
  p95(longest_quiet_days) <= 20                 a percentile over campaigns
  median(end_day) = 300..420                    the campaign's length
  chance(lost) <= 5%                            also won, and survived
  chance(longest_quiet_days >= 20) <= 5%        the share of campaigns that pass a bound
  mean(ufos, 13) >= 1.5 * mean(ufos, 4..9)      one figure against another
  novice on veryeasy: chance(lost) <= 30%       for that case; also `expert:` and `on all:`
  expert: chance(lost) rises with difficulty    each level against the one before; also `falls`

It starts with --runs campaigns, and adds more while a verdict is in doubt, up to 100,000.

Examples:
  ufosim check plateau
  ufosim check ufoai-2.5 --goal 'chance(lost) <= 5%' --players novice,average --difficulties all
  ufosim check brief.toml --game ~/ufoai --mod my-mod
  ufosim check brief.toml --game pull-request --baseline main")]
pub struct Request {
    /// A goal, in place of the scenario's own. May be repeated
    #[arg(long)]
    goal: Vec<String>,
    /// A game tree or a mod to hold --game against: lists each change, with its share of each miss
    #[arg(long, value_name = "DIR")]
    baseline: Option<PathBuf>,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    cases: Cases,
}

impl Command for Request {
    type Answer = Verdict;
    const WRITES: Writes = Writes::Folder;

    fn run(&self, cx: &Context) -> Result<Verdict> {
        let (flags, path) = (&self.scenario.flags, self.scenario.scenario.as_deref());
        let flagged = |flags: &ScenarioFlags| self.cases.build(&cx.stack(flags, path)?, Files::here());
        let cases = flagged(flags)?;
        let (scenario, mut examination) = (&cases[0], Examination::new(Brief::new(&cases, &self.goal)?)?);
        let baseline = self.baseline.as_deref().map(|baseline| {
            Baseline::read(baseline, flags, &examination.brief, |old| Brief::new(&flagged(old)?, &self.goal))
        });
        let (baseline, mut account) = (baseline.transpose()?, None);
        cx.declare(&format!("check {}", scenario.name()), &result::FILES, &examination.brief.inputs())?;

        // A page that follows its sliders cannot wait for a verdict to be sure.
        let runs = scenario.config().runs;
        let most = if cx.is_live() { runs } else { MOST_ADDED_RUNS };
        let work = cx.play(0, |runner, bar| {
            let announce = &|more| bar.inc_length(more);
            examination.settle(runner, runs, most, announce)?;
            let found = examination.assessment();
            account = baseline.map(|it| it.play(&examination.brief, &found, runner, announce)).transpose()?;
            Ok(())
        });
        let assessment = examination.assessment();
        let is_partial = was_cut_short(work, !assessment.samples.is_empty())?;
        Ok(Verdict::new(scenario, examination.brief, assessment, account, is_partial))
    }
}
