//! `ufosim tune`.

pub mod report;

use std::process::ExitCode;

use crate::commands::console::Output;
use crate::commands::experiment::{Delivery, exit_code, was_cut_short};
use crate::commands::flags::ScenarioArgs;
use crate::commands::tune::report::Sources;
use crate::error::{Error, Result};
use crate::experiment::{Tuning, Vary};
use crate::render::number::counted;
use crate::scenario::goal::Goal;

/// Find the smallest change of some constants that meets your goals
#[derive(clap::Args)]
#[command(after_help = "It writes tuned.toml, and exits with 1 if the goals cannot be met in the ranges.
`ufosim check --help` lists the kinds of goal.

Examples:
  ufosim tune ufoai-2.5 --vary spawn.empty_chance=0.5..0.95 --goal 'total(ufos, 1..12) = 100'
  ufosim tune --vary spawn.cycle_days=4..16 --vary spawn.empty_chance=0.4..0.9 \\
      --goal 'total(ufos) = 120' --goal 'p95(longest_quiet_days) <= 24'")]
pub struct Args {
    /// A whole or real key to search, and its range. LOW..HIGH:STEP and A,B,C limit it to those
    /// values. May be repeated
    #[arg(long, value_name = "KEY=LOW..HIGH", required = true)]
    vary: Vec<String>,
    /// A goal, in place of the scenario's own. May be repeated
    #[arg(long)]
    goal: Vec<String>,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn execute(self) -> Result<ExitCode> {
        let (varies, scenario) = (Vary::parse_all(&self.vary)?, self.scenario.load()?);
        let mut tuning = Tuning::plan(scenario.clone(), &varies, Goal::all(&scenario, &self.goal)?)?;
        let label = format!("tune {}", scenario.name());
        let mut folder = self.output.open_folder(&label, &["tuned.toml"], &scenario.inputs())?;

        let work = self.scenario.flags.with_progress(self.output.console, 0, |runner, bar| {
            tuning.search(runner, &|more| bar.inc_length(more))
        });
        let cut_short_after =
            was_cut_short(work, tuning.best.is_some())?.then(|| counted(tuning.counts[0] as u64, "point"));
        let best = tuning.best.as_ref().ok_or_else(Error::interrupted)?;

        let file = report::tuned_toml(&tuning, best, &self.sources(), folder.path())?;
        folder.add("tuned.toml", file)?;
        let delivery =
            Delivery { scenario: &scenario, folder, page: report::page(&tuning, best), cut_short_after };
        delivery.send(&self.output, |page| report::summary(&tuning, best, page))?;
        Ok(exit_code(best.assessment.is_met()))
    }

    fn sources(&self) -> Sources<'_> {
        let flags = &self.scenario.flags;
        let named = [
            ("difficulty", &flags.difficulty),
            ("months", &flags.months),
            ("runs", &flags.runs),
            ("seed", &flags.seed),
        ];
        let named = named.into_iter().filter(|flag| flag.1.is_some()).map(|flag| flag.0);
        let set = flags.set.iter().filter_map(|assignment| Some(assignment.split_once('=')?.0.trim()));
        Sources {
            scenario: self.scenario.scenario.as_deref(),
            player: flags.player.as_deref(),
            keys: named.chain(set).collect(),
            is_from_game: flags.game.game.is_some() || flags.from_save.is_some(),
        }
    }
}
