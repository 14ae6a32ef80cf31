//! `ufosim research`.

mod answer;
mod page;

use self::answer::Research;
use crate::commands::command::{Answer, Command, File, Writes};
use crate::commands::context::Context;
use crate::commands::flags::ScenarioArgs;
use crate::error::{Error, Result};
use crate::experiment::Cases;
use crate::render::page::Page;
use crate::scenario::Files;
use crate::scenario::rules::topic_named;

const FILE: &str = "research.csv";

/// Show what each topic needs and waits for, and when each player gets it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ufosim research ufoai-2.5
  ufosim research ufoai-2.5 --topic craft_inter_dragon --player expert
  ufosim research --game ~/ufoai --mod my-mod --months 18 --open

With no player named, the three human players are played.")]
pub struct Request {
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    cases: Cases,
    /// Show only this topic and those on the way to it
    #[arg(long, value_name = "ID", help_heading = "Options")]
    topic: Option<String>,
}

impl Command for Request {
    type Answer = Research;
    const WRITES: Writes = Writes::FolderIfAsked;

    fn run(&self, cx: &Context) -> Result<Research> {
        let stack = cx.stack(&self.scenario.flags, self.scenario.scenario.as_deref())?;
        let own = stack.clone().build()?;
        if own.config().topics.is_empty() {
            let error =
                Error::input(format!("`{}` has no topics, so its research is a count of points", own.name()));
            return Err(
                error.help("use a preset such as ufoai-2.5, or read a tree from the scripts with --game")
            );
        }
        let focus = self.topic.as_deref().map(|name| {
            let topic = topic_named(own.config(), name, "").map_err(|fault| fault.error.at("--topic"))?;
            topic.ok_or_else(|| Error::input(format!("this scenario has no topic `{name}`")).at("--topic"))
        });
        let focus = focus.transpose()?;
        let is_player_chosen =
            own.config().player.name != "average" || self.scenario.flags.player.is_some() || cx.is_live();
        let mut cases = self.cases.clone();
        if cases.players.is_empty() && !is_player_chosen {
            cases.players = Cases::HUMANS.map(String::from).into();
        }
        let scenarios = cases.build(&stack, if cx.is_live() { Files::Forbidden } else { Files::here() })?;
        cx.declare(&format!("research {}", own.name()), &[FILE], &own.inputs())?;
        let mut research = Research::new(&own, focus);
        cx.play(scenarios.iter().map(|it| it.config().runs).sum(), |runner, _| {
            scenarios
                .iter()
                .try_for_each(|case| runner.research_days(case).map(|days| research.add_case(case, &days)))
        })?;
        Ok(research)
    }
}

impl Answer for Research {
    fn page(&self) -> Page {
        page::page(self)
    }

    fn files(&self, _: &std::path::Path) -> Result<Vec<File>> {
        Ok(vec![File::new(FILE, self.csv())])
    }
}
