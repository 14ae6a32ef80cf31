//! `ufosim explain`.

mod page;
mod result;

use self::page::Explanation;
use self::result::Story;
use crate::commands::about::About;
use crate::commands::command::{Command, Writes};
use crate::commands::context::{Context, was_cut_short};
use crate::commands::flags::ScenarioArgs;
use crate::error::Result;
use crate::experiment::{Account, Cases, Only, Selection, Sensitivity};
use crate::input::parse_share;
use crate::scenario::Scenario;

/// Levers are measured on a fifth of the runs, or on this many, since hundreds of keys are tried.
const LEVER_RUNS: u64 = 200;

/// Tell why campaigns are lost or won, when they turn, and which lever is cheapest
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ufosim explain ufoai-2.5 --player novice
  ufosim explain ufoai-2.5 --player novice --difficulty veryeasy --only mod --open
  ufosim explain my-mod.toml --players humans --difficulties all --show 0")]
pub struct Request {
    /// Try only the levers of this reach
    #[arg(long, value_name = "REACH", value_enum, ignore_case = true, default_value = "rebuild")]
    only: Only,
    /// Try only these keys, and those in these tables
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    keys: Vec<String>,
    /// How far to lower and raise each lever
    #[arg(long, value_name = "PERCENT", default_value = "20%")]
    step: String,
    /// How many levers to show. 0 leaves out the search for them, which is most of the work
    #[arg(long, value_name = "N", default_value_t = 6)]
    show: u8,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    cases: Cases,
}

impl Command for Request {
    type Answer = Explanation;
    const WRITES: Writes = Writes::Folder;

    fn run(&self, cx: &Context) -> Result<Explanation> {
        let step = parse_share(&self.step).map_err(|error| error.at("--step"))?;
        let selection = Selection { tables: &self.keys, only: Some(self.only), step };
        let lineup = cx.lineup(&self.scenario, &self.cases)?;
        if self.show > 0 {
            selection.nudges(&with_endings(lineup.first.clone())?).map_err(|error| error.at("--keys"))?;
        }
        cx.declare(&format!("explain {}", lineup.first.name()), &page::FILES, &lineup.inputs)?;

        let (runs, mut stories, mut only) = (lineup.first.config().runs, Vec::new(), None);
        let work = cx.play(lineup.runs(), |runner, bar| {
            (0..lineup.len()).try_for_each(|place| {
                let scenario = with_endings(lineup.scenario(place)?)?;
                let account = Account::play(runner, &scenario)?;
                let story = stories.push_mut(Story::new(&scenario, &lineup.seats[place], &account));
                let measure = story.aim.measure(&scenario)?;
                only = (lineup.len() == 1).then_some(account);
                if self.show == 0 {
                    return Ok(());
                }
                let fewer = scenario.with("runs", (runs / 5).max(runs.min(LEVER_RUNS)))?;
                let mut study = Sensitivity::plan(&fewer, measure, &selection, self.show.into())?;
                bar.inc_length(study.work());
                study.measure(runner).map(|()| story.rank_levers(&study, self.show.into()))
            })
        });
        let is_partial = was_cut_short(work, !stories.is_empty())?;
        let about = About::new(&lineup.first, Some(runs));
        Ok(Explanation { about, first: stories[0].clone(), cases: stories, lineup, only, is_partial })
    }
}

/// With losing switched off, it is the would-be endings that are explained.
fn with_endings(scenario: Scenario) -> Result<Scenario> {
    if scenario.config().loss.enabled { Ok(scenario) } else { scenario.with("loss.enabled", true) }
}
