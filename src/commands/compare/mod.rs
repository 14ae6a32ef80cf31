//! `ufosim compare`.

pub mod report;

use std::path::PathBuf;

use crate::commands::console::Output;
use crate::commands::experiment::{CaseFlags, Delivery, was_cut_short};
use crate::commands::flags::ScenarioFlags;
use crate::error::{Error, Result, Warning};
use crate::experiment::{Comparison, Precision, Runner};
use crate::input::split_assignments;
use crate::render::estimate::add_new;
use crate::render::number::count;
use crate::scenario::Files;

/// Tell whether a change makes a difference, and how much
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ufosim compare ufoai-2.4-dev ufoai-2.4
  ufosim compare ufoai-2.5 --with quirks.integer_slot_curve=false --open
  ufosim compare --game ~/ufoai --mod my-mod
  ufosim compare --with selector.exponent=0.7 --with selector.exponent=0.8 --metric pick_mean
  ufosim compare ufoai-2.5 --with spawn.cycle_days=8,spawn.max_slots=11 --players novice,expert")]
pub struct Args {
    /// The scenario to compare with: a TOML file or a preset [default: standard]
    base: Option<PathBuf>,
    /// Other scenarios, each a variant
    #[arg(value_name = "OTHER")]
    others: Vec<PathBuf>,
    /// A variant: the base with these keys changed. Commas join keys. May be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    with: Vec<String>,
    /// The metrics to lead with and chart [default: the UFOs]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    metric: Vec<String>,
    /// Play until each difference in total UFOs is known to this share of the base's total, such as
    /// 1%. METRIC=1% judges by another metric
    #[arg(long, value_name = "PERCENT", conflicts_with = "runs")]
    precision: Option<String>,
    #[command(flatten)]
    flags: ScenarioFlags,
    #[command(flatten)]
    cases: CaseFlags,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn execute(self) -> Result<()> {
        let precision = self.precision.as_deref().map(Precision::parse).transpose()?;
        let cases = self.cases.expand(&self.flags, self.base.as_deref())?;
        let mut cases =
            cases.iter().map(|flags| self.prepare(flags, precision.as_ref())).collect::<Result<Vec<_>>>()?;
        let base = cases[0].base.scenario.clone();
        let inputs: Vec<_> =
            cases.iter().flat_map(Comparison::sides).flat_map(|side| side.1.scenario.inputs()).collect();
        let names = ["totals.csv", "monthly.csv", "curves.csv"];
        let mut folder = self.output.open_folder(&format!("compare {}", base.name()), &names, &inputs)?;

        let (mut warnings, wanted) = (Vec::new(), cases.len() as u64);
        let campaigns = if precision.is_some() { 0 } else { wanted * base.config().runs };
        let work = self.flags.with_progress(self.output.console, campaigns, |runner, bar| {
            cases.iter_mut().try_for_each(|case| match &precision {
                None => runner.extend_comparison(case, case.base.scenario.config().runs),
                Some(precision) => {
                    let shortfall = play_to_precision(runner, case, precision, |more| bar.inc_length(more))?;
                    add_new(&mut warnings, shortfall);
                    Ok(())
                }
            })
        });
        cases.retain(|case| case.runs() > 0);
        let cut_short_after = was_cut_short(work, !cases.is_empty())?.then(|| {
            let runs = count(cases.iter().map(Comparison::runs).sum());
            format!("{runs} campaigns a side, in {} of {wanted} cases", cases.len())
        });

        for (name, csv) in
            names.into_iter().zip([report::totals_csv, report::monthly_csv, report::curves_csv])
        {
            folder.add(name, csv(&cases))?;
        }
        let mut page = report::page_of_cases(&cases, &self.metric);
        page.warnings.extend(warnings);
        Delivery { scenario: &base, folder, page, cut_short_after }
            .send(&self.output, |page| report::summary(&cases, page))
    }

    /// The base and its variants under `flags`, checked and ready to play.
    fn prepare(&self, flags: &ScenarioFlags, precision: Option<&Precision>) -> Result<Comparison> {
        let has_no_variant = self.others.is_empty() && self.with.is_empty();
        if has_no_variant && flags.game.game.is_none() {
            return Err(Error::input("there is nothing to compare with")
                .help("name a second scenario, or add --with KEY=VALUE"));
        }
        let (mut base, mut variants) = (flags.stack(self.base.as_deref())?.build()?, Vec::new());
        if has_no_variant {
            let game = std::mem::replace(&mut base, flags.stack_before_game(self.base.as_deref())?.build()?);
            variants
                .push((if game.name() == base.name() { "your game" } else { game.name() }.to_owned(), game));
        }
        for path in &self.others {
            let mut other = flags.stack(Some(path))?.build()?;
            if other.config().seed != base.config().seed {
                other = other.with("seed", base.config().seed)?;
            }
            variants.push((other.name().to_owned(), other));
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
        for name in &self.metric {
            let found = comparison.variants.iter().map(|variant| variant.find(name)).reduce(Result::or);
            found.transpose().map_err(|error| error.at("--metric"))?;
        }
        for (variant, precision) in comparison.variants.iter().zip(precision.into_iter().cycle()) {
            variant.find(&precision.metric).map_err(|error| error.at("--precision"))?;
        }
        Ok(comparison)
    }
}

fn play_to_precision(
    runner: &Runner,
    comparison: &mut Comparison,
    precision: &Precision,
    announce: impl Fn(u64),
) -> Result<Option<Warning>> {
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
