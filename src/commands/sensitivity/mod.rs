//! `ufosim sensitivity`.

pub mod report;

use crate::commands::console::Output;
use crate::commands::experiment::{Delivery, was_cut_short};
use crate::commands::flags::ScenarioArgs;
use crate::error::Result;
use crate::experiment::Sensitivity;
use crate::input::parse_share;
use crate::scenario::goal::Quantity;

/// Rank the numeric keys by their effect on a metric
#[derive(clap::Args)]
#[command(after_help = "All keys are screened with fewer campaigns, and those that matter most get --runs.

Examples:
  ufosim sensitivity ufoai-2.5
  ufosim sensitivity ufoai-2.5 --metric lost --player novice --keys happiness,loss,spawn
  ufosim sensitivity --metric 'mean(happiness, 1..6)' --step 25%")]
pub struct Args {
    /// A metric, an outcome such as lost, or the left side of a goal
    #[arg(long, value_name = "NAME", default_value = "ufos")]
    metric: String,
    /// Try only these keys, and those in these tables
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    keys: Vec<String>,
    /// How far to lower and raise each key. A whole number moves by at least 1
    #[arg(long, value_name = "PERCENT", default_value = "10%")]
    step: String,
    /// How many keys to show
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = clap::value_parser!(u16).range(1..))]
    show: u16,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn execute(self) -> Result<()> {
        let (scenario, top, metric) = (self.scenario.load()?, usize::from(self.show), self.metric.trim());
        let step = parse_share(&self.step).map_err(|error| error.at("--step"))?;
        let quantity =
            Quantity::parse(metric, &scenario.rules().metrics).map_err(|error| error.at("--metric"))?;
        let mut study = Sensitivity::plan(scenario.clone(), quantity, &self.keys, step, top)?;
        let label = format!("sensitivity {}", scenario.name());
        let mut folder = self.output.open_folder(&label, &["sensitivity.csv"], &scenario.inputs())?;

        let work = self
            .scenario
            .flags
            .with_progress(self.output.console, study.work(), |runner, _| study.measure(runner));
        let cut_short_after = was_cut_short(work, !study.effects.is_empty())?.then(|| {
            format!("{} of {} keys, not all with every campaign", study.effects.len(), study.nudges.len())
        });

        folder.add("sensitivity.csv", report::csv(&study))?;
        let delivery = Delivery {
            scenario: &scenario,
            folder,
            page: report::page(&study, metric, top),
            cut_short_after,
        };
        delivery.send(&self.output, |page| report::summary(&study, metric, page))
    }
}
