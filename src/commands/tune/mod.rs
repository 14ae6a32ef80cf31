//! `ufosim tune`.

mod file;
mod page;
mod result;
mod trials;

use self::file::Sources;
use self::result::Outcome;
use crate::commands::command::{Command, Writes};
use crate::commands::context::{Context, was_cut_short};
use crate::commands::flags::ScenarioArgs;
use crate::error::Result;
use crate::experiment::{Audience, Brief, Cases, Tuning, Vary};
use crate::scenario::Files;
use crate::scenario::facts::Reach;

/// Find a few small changes that meet your goals, for all their players and levels at once
#[derive(clap::Args)]
#[command(after_help = "It writes tuned.toml, and exits with 1 if it finds no way to meet the goals.
`ufosim check --help` lists the kinds of goal.

Examples:
  ufosim tune brief.toml --only mod
  ufosim tune ufoai-2.5 --goal 'novice on veryeasy: chance(lost) <= 10%'
  ufosim tune ufoai-2.5 --vary spawn.empty_chance=0.5..0.95 --goal 'total(ufos, 1..12) = 100'
  ufosim tune ufoai-2.5 --vary 'ufos.*.unlock*=0.5..1' --goal 'on all: mean(ufos_rate, 2) >= 12'")]
pub struct Request {
    /// A whole or real key to search, or an edit, and its range. LOW..HIGH:STEP and A,B,C limit it to
    /// those values. May be repeated [default: the search chooses]
    #[arg(long, value_name = "KEY=LOW..HIGH")]
    vary: Vec<String>,
    /// Change only what a mod can, or only what a mod and a rebuild can
    #[arg(long, value_name = "REACH", value_parser = ["mod", "rebuild"], ignore_case = true)]
    only: Option<String>,
    /// A goal, in place of the scenario's own. May be repeated
    #[arg(long)]
    goal: Vec<String>,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    cases: Cases,
}

impl Command for Request {
    type Answer = Outcome;
    const WRITES: Writes = Writes::Folder;

    fn run(&self, cx: &Context) -> Result<Outcome> {
        let (varies, scenario) = (Vary::parse_all(&self.vary)?, cx.scenario(&self.scenario)?);
        let brief = Brief::new(&self.cases.build(scenario.stack(), Files::here())?, &self.goal)?;
        let only = self
            .only
            .as_ref()
            .map(|it| if it.eq_ignore_ascii_case("mod") { Reach::Mod } else { Reach::Rebuild });
        let mut tuning = Tuning::plan(brief, &varies, only)?;
        cx.declare(
            &format!("tune {}", scenario.name()),
            &[file::NAME, trials::NAME],
            &tuning.brief.inputs(),
        )?;

        let watch = |tuning: &Tuning| {
            tuning.best.iter().for_each(|best| cx.preview(|| page::page(&scenario, tuning, best)));
        };
        let work = cx.play(0, |runner, bar| {
            tuning.search(&Audience { runner, announce: &|more| bar.inc_length(more), watch: &watch })
        });
        let is_partial = was_cut_short(work, tuning.best.is_some())?;
        let flags = &self.scenario.flags;
        let sources = Sources {
            scenario: self.scenario.scenario.clone(),
            player: flags.player.clone(),
            goals: self.goal.clone(),
            has_a_parent: flags.game.game.is_none() && flags.from_save.is_none() && !cx.is_live(),
        };
        Outcome::new(&scenario, tuning, sources, is_partial)
    }
}
