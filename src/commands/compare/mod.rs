//! `ufosim compare`.

mod charts;
mod digest;
mod files;
pub mod report;
mod tables;
mod words;

use std::path::PathBuf;

use self::digest::Digest;
use self::files::Files as Written;
use self::report::Compared;
use crate::commands::about::About;
use crate::commands::command::{Command, Writes};
use crate::commands::context::{Context, was_cut_short};
use crate::commands::flags::ScenarioFlags;
use crate::commands::lineup::Lineup;
use crate::error::{Error, Result, Warning};
use crate::experiment::{Cases, Comparison, Precision, Runner};
use crate::input::split_assignments;
use crate::render::estimate::add_new;
use crate::render::number::count;
use crate::scenario::{Files, Stack};

/// Tell whether a change makes a difference, and how much
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ufosim compare ufoai-2.4-dev ufoai-2.4
  ufosim compare ufoai-2.5 --with quirks.integer_slot_curve=false --open
  ufosim compare --game ~/ufoai --mod my-mod
  ufosim compare --with selector.exponent=0.7 --with selector.exponent=0.8 --metric pick_mean
  ufosim compare ufoai-2.5 --with 'ufos.*.speed*=1.2' --players humans --difficulties all")]
pub struct Request {
    /// The scenario to compare with: a TOML file or a preset [default: standard]
    base: Option<PathBuf>,
    /// Other scenarios, each a variant
    #[arg(value_name = "OTHER")]
    others: Vec<PathBuf>,
    /// A variant: the base with these keys changed. Commas join keys. May be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    with: Vec<String>,
    /// The metrics or outcomes to lead with and chart [default: what changes most]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    metric: Vec<String>,
    /// Play until each difference in total UFOs is known to this share of the base's total, such as
    /// 1%. METRIC=1% judges by another metric
    #[arg(long, value_name = "PERCENT", conflicts_with = "runs")]
    precision: Option<String>,
    #[command(flatten)]
    flags: ScenarioFlags,
    #[command(flatten)]
    cases: Cases,
}

impl Command for Request {
    type Answer = Compared;
    const WRITES: Writes = Writes::Folder;

    fn run(&self, cx: &Context) -> Result<Compared> {
        let precision = self.precision.as_deref().map(Precision::parse).transpose()?;
        let (base, others) = self.stacks(cx)?;
        let lineup = Lineup::new(&self.cases, base)?;
        let prepare = |place: usize| self.prepare(&lineup, place, &others, precision.as_ref());
        // Each case is checked before the first is played, and built again in its turn.
        let (mut ready, mut inputs, mut unknown) = (None, Vec::new(), Vec::from_iter(&self.metric));
        for place in (0..lineup.len()).rev() {
            let case = ready.insert(prepare(place)?);
            add_new(&mut inputs, case.sides().flat_map(|side| side.scenario.inputs()));
            unknown.retain(|name| case.variants.iter().all(|variant| variant.find(name).is_err()));
        }
        for (case, name) in ready.iter().zip(unknown) {
            case.variants[0].find(name).map_err(|error| error.at("--metric"))?;
        }
        cx.declare(&format!("compare {}", lineup.first.name()), &files::NAMES, &inputs)?;

        let (mut written, mut digests, mut only) = (Written::open(cx)?, Vec::new(), None);
        let campaigns = if precision.is_some() { 0 } else { lineup.runs() };
        let work = cx.play(campaigns, |runner, bar| {
            (0..lineup.len()).try_for_each(|place| {
                let mut case = ready.take().map_or_else(|| prepare(place), Ok)?;
                let played = play(runner, &mut case, precision.as_ref(), |more| bar.inc_length(more));
                if case.runs() > 0 {
                    written.add(&lineup, place, &case)?;
                    digests.push(Digest::new(&case, &self.metric, played.clone().ok().flatten()));
                    only = (lineup.len() == 1).then_some(case);
                }
                played.map(drop)
            })
        });
        let runs = || digests.iter().map(|digest| digest.runs);
        let cut_short_after = was_cut_short(work, !digests.is_empty())?.then(|| {
            format!(
                "{} campaigns a side, in {} of {} cases",
                count(runs().sum()),
                digests.len(),
                lineup.len()
            )
        });
        let about = About::new(&lineup.first, runs().max());
        Ok(Compared { about, variants: written.finish()?, lineup, digests, only, cut_short_after })
    }
}

impl Request {
    /// The base, and the scenarios that are set against it whole.
    fn stacks(&self, cx: &Context) -> Result<(Stack, Vec<Stack>)> {
        let base = cx.stack(&self.flags, self.base.as_deref())?;
        if !self.others.is_empty() || !self.with.is_empty() {
            Comparison::check_count(self.others.len() + self.with.len())?;
            let others = self.others.iter().map(|path| cx.stack(&self.flags, Some(path)));
            Ok((base, others.collect::<Result<_>>()?))
        } else if self.flags.game.game.is_some() {
            Ok((self.flags.stack_before_game(self.base.as_deref())?, vec![base]))
        } else {
            Err(Error::input("there is nothing to compare with")
                .help("name a second scenario, or add --with KEY=VALUE"))
        }
    }

    /// One case's base and variants, checked and ready to play.
    fn prepare(
        &self,
        lineup: &Lineup,
        place: usize,
        others: &[Stack],
        precision: Option<&Precision>,
    ) -> Result<Comparison> {
        let (base, mut variants) = (lineup.scenario(place)?, Vec::new());
        for other in others {
            let mut other = lineup.cases[place].apply(other, Files::here())?.build()?;
            if other.config().seed != base.config().seed {
                other = other.with("seed", base.config().seed)?;
            }
            let is_nameless = self.others.is_empty() && other.name() == base.name();
            variants.push((if is_nameless { "your game" } else { other.name() }.to_owned(), other));
        }
        for change in &self.with {
            let (mut stack, assignments) = (base.stack().clone(), split_assignments(change));
            assignments
                .iter()
                .try_for_each(|assignment| stack.assign(assignment, "--with", Files::here()))?;
            let variant = stack.build()?;
            if assignments.is_empty() || variant.config().runs != base.config().runs {
                return Err(Error::input("a variant must change a key other than `runs`")
                    .at(format!("--with {change}"))
                    .help("write --with KEY=VALUE; all sides play the same --runs"));
            }
            variants.push((assignments.join(","), variant));
        }
        let comparison = Comparison::empty(&base, variants)?;
        for (variant, precision) in comparison.variants.iter().zip(precision.into_iter().cycle()) {
            variant.find(&precision.metric).map_err(|error| error.at("--precision"))?;
        }
        Ok(comparison)
    }
}

/// Gives a warning if the precision is out of reach.
fn play(
    runner: &Runner,
    comparison: &mut Comparison,
    precision: Option<&Precision>,
    announce: impl Fn(u64),
) -> Result<Option<Warning>> {
    let Some(precision) = precision else {
        return runner.extend_comparison(comparison, comparison.base.scenario.config().runs).map(|()| None);
    };
    precision.reach(|runs| {
        announce(runs - comparison.runs());
        runner.extend_comparison(comparison, runs)?;
        (0..comparison.variants.len()).try_fold(0.0, |worst: f64, variant| {
            let total = comparison.total(variant, &precision.metric)?;
            let size = if total.base == 0.0 { total.value } else { total.base };
            Ok(worst.max(precision.excess(total.change, size)))
        })
    })
}
