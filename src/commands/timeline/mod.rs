//! `ufosim timeline`.

pub mod report;

use std::path::PathBuf;

use crate::commands::console::Console;
use crate::commands::flags::ScenarioArgs;
use crate::error::Result;

/// List what interest unlocks, on which day, and how many campaigns see it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ufosim timeline ufoai-2.5
  ufosim timeline ufoai-2.4 --player expert --months 24 --out unlocks")]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Also write timeline.csv and summary.json to this folder
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    out: Option<PathBuf>,
    #[command(flatten)]
    console: Console,
}

impl Args {
    pub fn execute(self) -> Result<()> {
        let scenario = self.scenario.load()?;
        let runs = scenario.config().runs;
        let timeline =
            self.scenario.flags.with_progress(self.console, runs, |runner, _| runner.timeline(&scenario))?;
        let page = report::page(&timeline);
        let summary = report::summary(&timeline, &page);
        self.console.show_or_deliver(
            self.out.as_deref(),
            ("timeline.csv", || report::csv(&timeline)),
            &scenario.inputs(),
            &page,
            summary,
        )
    }
}
