//! `ufosim sweep`.

pub mod report;

use std::path::PathBuf;

use crate::commands::console::Output;
use crate::commands::experiment::{Delivery, was_cut_short};
use crate::commands::flags::ScenarioArgs;
use crate::commands::sweep::report::{Digest, files};
use crate::error::Result;
use crate::experiment::{Points, Sweep, Vary};
use crate::render::number::count;

/// See how the results move over a range of values, or a grid of them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ufosim sweep ufoai-2.5 --vary spawn.empty_chance=0.6..0.9:0.05
  ufosim sweep --vary spawn.cycle_days=4..12:2 --vary spawn.max_slots=15,25,40 --runs 200 --open
  ufosim sweep ufoai-2.5 --vary player=novice,average,expert --metric happiness
  ufosim sweep ufoai-2.5 --points design.csv")]
pub struct Args {
    /// A key and its values: KEY=A,B,C or KEY=LOW..HIGH:STEP. Repeat it for a grid
    #[arg(long, value_name = "KEY=VALUES", required_unless_present = "points")]
    vary: Vec<String>,
    /// A CSV file with a column for each key and a row for each point
    #[arg(long, value_name = "FILE", conflicts_with = "vary")]
    points: Option<PathBuf>,
    /// The metrics to chart, and to add to monthly.csv [default: ufos]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    metric: Vec<String>,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn execute(self) -> Result<()> {
        let sweep = self.plan()?;
        let (base, planned) = (&sweep.base, sweep.points.len() as u64);
        let inputs = [sweep.inputs.clone(), Vec::from_iter(self.points.clone())].concat();
        let mut folder = self.output.open_folder(
            &format!("sweep {}", base.name()),
            &["sweep.csv", "monthly.csv"],
            &inputs,
        )?;
        let (mut totals, mut monthly) = (folder.create("sweep.csv")?, folder.create("monthly.csv")?);
        totals.write(files::totals_header(&sweep).as_bytes())?;
        monthly.write(files::monthly_header(&sweep).as_bytes())?;

        let mut digest = Digest::new(&sweep);
        let work = self.scenario.flags.with_progress(
            self.output.console,
            planned * base.config().runs,
            |runner, _| {
                let rows = |point: &_| [files::totals_row(point), files::monthly_rows(&sweep, point)];
                sweep.play(runner, rows, |point, [totals_row, monthly_rows]| {
                    digest.add(point);
                    totals.write(totals_row.as_bytes())?;
                    monthly.write(monthly_rows.as_bytes())
                })
            },
        );
        let cut_short_after = was_cut_short(work, digest.len() > 0)?
            .then(|| format!("{} of {} points", count(digest.len() as u64), count(planned)));
        totals.finish()?;
        monthly.finish()?;

        let page = digest.page(self.metric.len().max(1));
        Delivery { scenario: base, folder, page, cut_short_after }
            .send(&self.output, |page| digest.summary(page))
    }

    fn plan(&self) -> Result<Sweep> {
        let points = match &self.points {
            Some(file) => Points::read(file)?,
            None => Points::grid(&Vary::parse_all(&self.vary)?)?,
        };
        let (base, bar) =
            (self.scenario.load()?, self.output.console.progress(points.len() as u64, "points checked"));
        let moved = bar.clone();
        let runner = self.scenario.flags.runner()?.reporting_to(move |checked| moved.inc(checked));
        let sweep = Sweep::plan(&runner, base, points, &self.metric);
        bar.finish_and_clear();
        sweep
    }
}
