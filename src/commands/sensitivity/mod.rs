//! `ufosim sensitivity`.

mod page;
mod result;

use self::result::Ranking;
use crate::commands::command::{Command, Writes};
use crate::commands::context::{Context, was_cut_short};
use crate::commands::flags::ScenarioArgs;
use crate::error::Result;
use crate::experiment::{Cases, Measure, Only, Selection, Sensitivity};
use crate::input::parse_share;
use crate::scenario::goal::Quantity;

/// Rank the game's levers and the player's habits by their effect on a metric
#[derive(clap::Args)]
#[command(after_help = "All keys are screened with fewer campaigns, and those that matter most get --runs.

Examples:
  ufosim sensitivity ufoai-2.5 --only mod
  ufosim sensitivity ufoai-2.5 --metric lost --player novice --keys happiness,loss,spawn
  ufosim sensitivity --metric 'mean(happiness, 1..6)' --step 25% --players humans")]
pub struct Request {
    /// A metric, an outcome such as lost, or the left side of a goal
    #[arg(long, value_name = "NAME", default_value = "ufos")]
    metric: String,
    /// Try only these keys, and those in these tables
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    keys: Vec<String>,
    /// Try only the keys of this reach
    #[arg(long, value_name = "REACH", value_enum, ignore_case = true)]
    only: Option<Only>,
    /// How far to lower and raise each key. A whole number moves by at least 1
    #[arg(long, value_name = "PERCENT", default_value = "10%")]
    step: String,
    /// How many of the game's levers to show. Half as many habits are shown
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = clap::value_parser!(u16).range(1..))]
    show: u16,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    cases: Cases,
}

impl Command for Request {
    type Answer = Ranking;
    const WRITES: Writes = Writes::Folder;

    fn run(&self, cx: &Context) -> Result<Ranking> {
        let step = parse_share(&self.step).map_err(|error| error.at("--step"))?;
        let (selection, top) = (Selection { tables: &self.keys, only: self.only, step }, self.show.into());
        let lineup = cx.lineup(&self.scenario, &self.cases)?;
        let mut has_would_be_losses = false;
        let plan = |place| {
            let mut scenario = lineup.scenario(place)?;
            let quantity =
                Quantity::parse(&self.metric, &scenario.rules().metrics).map_err(|it| it.at("--metric"))?;
            if !scenario.config().loss.enabled
                && (quantity.is_about_losing() || quantity.statistic().is_none())
            {
                (scenario, has_would_be_losses) = (scenario.with("loss.enabled", true)?, true);
            }
            Sensitivity::plan(&scenario, Measure::Quantity(quantity), &selection, top)
        };
        let mut studies = (0..lineup.len()).map(plan).collect::<Result<Vec<_>>>()?;
        cx.declare(&format!("sensitivity {}", lineup.first.name()), &[result::FILE], &lineup.inputs)?;

        let campaigns = studies.iter().map(Sensitivity::work).sum();
        let work =
            cx.play(campaigns, |runner, _| studies.iter_mut().try_for_each(|study| study.measure(runner)));
        studies.retain(|study| !study.effects.is_empty());
        let is_partial = was_cut_short(work, !studies.is_empty())?;
        let page = page::page(&lineup, &studies, self.metric.trim(), top, has_would_be_losses);
        Ok(Ranking::new(&lineup, &studies, self.metric.trim(), page, is_partial))
    }
}
