//! `ufosim timeline`.

mod report;

use self::report::Unlocks;
use crate::commands::command::{Command, Writes};
use crate::commands::context::Context;
use crate::commands::flags::ScenarioArgs;
use crate::error::Result;
use crate::experiment::Cases;

/// List what interest unlocks, on which day, and how many campaigns see it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ufosim timeline ufoai-2.5
  ufosim timeline ufoai-2.5 --players humans --difficulties easy,hard
  ufosim timeline ufoai-2.4 --player expert --months 24 --out unlocks")]
pub struct Request {
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    cases: Cases,
}

impl Command for Request {
    type Answer = Unlocks;
    const WRITES: Writes = Writes::FolderIfAsked;

    fn run(&self, cx: &Context) -> Result<Unlocks> {
        let lineup = cx.lineup(&self.scenario, &self.cases)?;
        cx.declare(&format!("timeline {}", lineup.first.name()), &[report::FILE], &lineup.inputs)?;
        let cases = cx.play(lineup.runs(), |runner, _| lineup.each(|scenario| runner.timeline(scenario)))?;
        Ok(Unlocks::new(lineup, cases))
    }
}
