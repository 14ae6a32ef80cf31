//! `ufosim timeline`.

mod report;

use self::report::Unlocks;
use crate::commands::command::{Command, Writes};
use crate::commands::context::Context;
use crate::commands::flags::ScenarioArgs;
use crate::error::Result;

/// List what interest unlocks, on which day, and how many campaigns see it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ufosim timeline ufoai-2.5
  ufosim timeline ufoai-2.4 --player expert --months 24 --out unlocks")]
pub struct Request {
    #[command(flatten)]
    scenario: ScenarioArgs,
}

impl Command for Request {
    type Answer = Unlocks;
    const WRITES: Writes = Writes::FolderIfAsked;

    fn run(&self, cx: &Context) -> Result<Unlocks> {
        let scenario = cx.scenario(&self.scenario)?;
        cx.declare(&format!("timeline {}", scenario.name()), &[report::FILE], &scenario.inputs())?;
        cx.play(scenario.config().runs, |runner, _| runner.timeline(&scenario)).map(Unlocks::new)
    }
}
