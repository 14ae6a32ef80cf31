//! `ufosim sweep`.

mod charts;
mod digest;
mod files;
mod page;

use std::path::PathBuf;

use self::digest::Digest;
use self::page::Swept;
use crate::commands::about::About;
use crate::commands::command::{Command, Writes};
use crate::commands::context::{Context, was_cut_short};
use crate::commands::flags::ScenarioArgs;
use crate::error::{Error, Result};
use crate::experiment::{Cases, Points, Sweep, Vary};
use crate::render::spool::Spool;

/// The summary lists this many points, and sweep.csv all.
const MOST_LISTED: usize = 10_000;

/// See how the results move over a range of values, or a grid of them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ufosim sweep ufoai-2.5 --vary spawn.empty_chance=0.6..0.9:0.05
  ufosim sweep --vary spawn.cycle_days=4..12:2 --vary spawn.max_slots=15,25,40 --runs 200 --open
  ufosim sweep ufoai-2.5 --vary 'ufos.*.speed*=0.8..1.2:0.1' --players humans --metric lost
  ufosim sweep ufoai-2.5 --points design.csv")]
pub struct Request {
    /// A key and its values: KEY=A,B,C or KEY=LOW..HIGH:STEP. Repeat it for a grid
    #[arg(long, value_name = "KEY=VALUES", required_unless_present = "points")]
    vary: Vec<String>,
    /// A CSV file with a column for each key and a row for each point
    #[arg(long, value_name = "FILE", conflicts_with = "vary")]
    points: Option<PathBuf>,
    /// The metrics or outcomes to chart, and to add to monthly.csv [default: ufos]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    metric: Vec<String>,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    cases: Cases,
}

impl Command for Request {
    type Answer = Swept;
    const WRITES: Writes = Writes::Folder;

    fn run(&self, cx: &Context) -> Result<Swept> {
        let points = self.points()?;
        let lineup = cx.lineup(&self.scenario, &self.cases)?;
        let (stacks, count) = (lineup.stacks().collect::<Result<_>>()?, (lineup.len() * points.len()) as u64);
        let sweep =
            cx.count(count, "points checked", |runner, _| Sweep::plan(runner, stacks, points, &self.metric))?;
        let inputs = Vec::from_iter(sweep.inputs.iter().chain(&self.points).cloned());
        cx.declare(&format!("sweep {}", lineup.first.name()), &["sweep.csv", "monthly.csv"], &inputs)?;

        let (mut totals, mut monthly) = (cx.stream("sweep.csv")?, cx.stream("monthly.csv")?);
        let table = files::Tables { sweep: &sweep, lineup: &lineup };
        totals.write(table.totals_header().as_bytes())?;
        monthly.write(table.monthly_header().as_bytes())?;
        let (mut digest, mut listed, runs) = (Digest::new(&sweep), Spool::new(), lineup.first.config().runs);
        let work = cx.play(count * runs, |runner, _| {
            let rows = |point: &_| [table.totals_row(point), table.monthly_rows(point)];
            sweep.play(runner, rows, |point, [totals_row, monthly_rows]| {
                if digest.rows.len() < MOST_LISTED {
                    listed.push(&table.entry(&point))?;
                }
                digest.add(&sweep, point);
                totals.write(totals_row.as_bytes())?;
                monthly.write(monthly_rows.as_bytes())
            })
        });
        was_cut_short(work, !digest.rows.is_empty())?;
        totals.finish()?;
        monthly.finish()?;
        Ok(Swept {
            about: About::new(&lineup.first, Some(runs)),
            keys: sweep.points.keys.clone(),
            points_planned: sweep.len(),
            points_finished: digest.rows.len(),
            points: listed,
            sweep,
            lineup,
            digest,
        })
    }
}

impl Request {
    fn points(&self) -> Result<Points> {
        let points = match &self.points {
            Some(file) => Points::read(file)?,
            None => Points::grid(&Vary::parse_all(&self.vary)?)?,
        };
        let axes = [
            ("player", "--players", &self.cases.players),
            ("difficulty", "--difficulties", &self.cases.difficulties),
        ];
        match axes
            .into_iter()
            .find(|(key, _, named)| !named.is_empty() && points.keys.iter().any(|it| it == key))
        {
            Some((key, flag, _)) => {
                Err(Error::input(format!("`{key}` is varied twice")).at(flag).help("leave one out"))
            }
            None => Ok(points),
        }
    }
}
