//! `ufosim run`.

pub mod report;
mod result;

use self::report::RunsCsv;
use self::result::{Digest, Played};
use crate::campaign::AtEnding;
use crate::commands::about::About;
use crate::commands::command::{Command, Writes};
use crate::commands::context::Context;
use crate::commands::delivery::Stream;
use crate::commands::flags::ScenarioArgs;
use crate::commands::goals::Verdicts;
use crate::commands::lineup::Lineup;
use crate::error::{Error, Result, Warning};
use crate::experiment::{Brief, Cases, Examination, Precision, Results, RowSink, Runner};
use crate::render::estimate::add_new;
use crate::render::number::count;
use crate::render::spool::Spool;
use crate::scenario::{Files, write};
use crate::stats::Bin;

/// More rows than this would make `runs.csv` several gigabytes long.
const MAX_RUNS_LISTED: u64 = 10_000_000;

/// Play many campaigns, and show what happens month by month
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ufosim run
  ufosim run ufoai-2.5 --player novice --difficulty hard
  ufosim run ufoai-2.5 --players humans --difficulties all
  ufosim run ufoai-2.5 --set quirks.integer_slot_curve=false --open
  ufosim run --game ~/ufoai --mod my-mod
  ufosim run --from-save slot0.savx --player expert
  ufosim run ufoai-2.5 --precision 0.5% --goal 'each(ufos_rate, 3..12) = 8..12'
  ufosim run my-mod.toml --runs 20000 --bin week --out curves")]
pub struct Request {
    /// The step of curves.csv
    #[arg(long, value_name = "STEP", value_enum, default_value_t, ignore_case = true)]
    bin: Bin,
    /// Leave out runs.csv, which has a row for each campaign
    #[arg(long)]
    no_runs: bool,
    /// Play until total UFOs are known to this share, such as 1%. METRIC=1% judges by another metric
    #[arg(long, value_name = "PERCENT", conflicts_with = "runs")]
    precision: Option<String>,
    /// A goal to draw in and report on, in place of the scenario's own. Only `check` fails on a miss
    #[arg(long)]
    goal: Vec<String>,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    cases: Cases,
}

impl Command for Request {
    type Answer = Played;
    const WRITES: Writes = Writes::Folder;

    fn run(&self, cx: &Context) -> Result<Played> {
        let mut stack = cx.stack(&self.scenario.flags, self.scenario.scenario.as_deref())?;
        let mut examination = None;
        if !self.goal.is_empty() {
            examination =
                Some(Examination::new(Brief::new(&self.cases.build(&stack, Files::here())?, &self.goal)?)?);
            stack.set("goals", &write::inline(&self.goal.clone().into()), "--goal", Files::here())?;
        }
        let lineup = Lineup::new(&self.cases, stack)?;
        let precision = self.precision.as_deref().map(Precision::parse).transpose()?;
        let runs = self.check(&lineup, precision.as_ref())?;
        let names = ["monthly.csv", "curves.csv", "scenario.toml", "runs.csv"];
        cx.declare(
            &format!("run {}", lineup.first.name()),
            &names[..4 - usize::from(self.no_runs)],
            &lineup.inputs,
        )?;

        let (mut monthly, mut curves) = (cx.stream("monthly.csv")?, cx.stream("curves.csv")?);
        let mut listing = (!self.no_runs).then(|| cx.stream("runs.csv")).transpose()?;
        let (mut digests, mut cases, mut warnings) = (Vec::new(), Spool::new(), Vec::new());
        let passes = 1 + u64::from(self.bin != Bin::Month) + u64::from(examination.is_some());
        let first = cx.play(passes * runs * lineup.len() as u64, |runner, bar| {
            let mut play_case = |place: usize| {
                let mut results = Results::empty(&lineup.scenario(place)?, Bin::Month, AtEnding::Stop)?;
                let mut listing = listing.as_mut().map(|file| (RunsCsv::new(&results, &lineup, place), file));
                if let Some((csv, file)) = listing.as_mut().filter(|_| place == 0) {
                    file.write(csv.header().as_bytes())?;
                }
                let announce = |more| bar.inc_length(passes * more);
                add_new(&mut warnings, play(runner, &mut results, precision.as_ref(), listing, announce)?);
                monthly.write(
                    report::monthly_rows(&results, &lineup.titles(), &lineup.cells(place), place == 0)
                        .as_bytes(),
                )?;
                // Other steps come from playing the same campaigns again, which keeps the usual case lean.
                let mut binned = (self.bin != Bin::Month)
                    .then(|| Results::empty(&results.scenario, self.bin, AtEnding::Stop))
                    .transpose()?;
                binned.iter_mut().try_for_each(|binned| runner.extend(binned, results.runs(), None))?;
                curves.write(
                    report::curves_rows(binned.as_ref().unwrap_or(&results), &lineup, place).as_bytes(),
                )?;
                digests.push(Digest::new(&results));
                if lineup.len() > 1 {
                    cases.push(&report::Figures::new(&results, Some(&lineup.seats[place])))?;
                }
                Ok::<_, Error>(results)
            };
            let first = play_case(0)?;
            (1..lineup.len()).try_for_each(|place| play_case(place).map(drop))?;
            examination.iter_mut().try_for_each(|it| it.play_to(runner, first.runs()))?;
            Ok(first)
        })?;
        [monthly, curves].into_iter().chain(listing).try_for_each(Stream::finish)?;
        let assessment = examination.map(|examination| examination.assessment());
        Ok(Played {
            about: About::new(&first.scenario, Some(first.runs())),
            figures: report::Figures::new(&first, None),
            goals: assessment.as_ref().map(|it| Verdicts::new(it).goals),
            replay: (!cx.is_live()).then(|| cx.replay_command()),
            cases,
            first,
            lineup,
            digests,
            assessment,
            warnings,
        })
    }
}

impl Request {
    /// Refuses what could not be finished, and gives the campaigns of each case if they are known.
    fn check(&self, lineup: &Lineup, precision: Option<&Precision>) -> Result<u64> {
        Results::empty(&lineup.first, self.bin, AtEnding::Stop)?;
        if let Some(precision) = precision {
            let find = |place| lineup.scenario(place)?.rules().metrics.find(&precision.metric).map(drop);
            return (0..lineup.len()).try_for_each(find).map(|()| 0).map_err(|error| error.at("--precision"));
        }
        let runs = lineup.first.config().runs;
        match runs * lineup.len() as u64 {
            all if all > MAX_RUNS_LISTED && !self.no_runs => {
                let cause = format!(
                    "{} runs are past the limit of {} for runs.csv",
                    count(all),
                    count(MAX_RUNS_LISTED)
                );
                Err(Error::input(cause).at("--runs").help("add --no-runs"))
            }
            _ => Ok(runs),
        }
    }
}

/// Gives a warning if the precision is out of reach.
fn play(
    runner: &Runner,
    results: &mut Results,
    precision: Option<&Precision>,
    mut listing: Option<(RunsCsv, &mut Stream)>,
    announce: impl Fn(u64),
) -> Result<Option<Warning>> {
    let mut play_to = |results: &mut Results, runs| {
        let Some((csv, file)) = &mut listing else { return runner.extend(results, runs, None) };
        let rows = RowSink {
            format: &|run, record, bytes| csv.row(run, record, bytes),
            write: &mut |it| file.write(it),
        };
        runner.extend(results, runs, Some(rows))
    };
    let runs = results.scenario.config().runs;
    let Some(precision) = precision else { return play_to(results, runs).map(|()| None) };
    precision.reach(|runs| {
        announce(runs - results.runs());
        play_to(results, runs)?;
        results.total(&precision.metric).map(|total| precision.excess(total, total.mean))
    })
}
