//! The command line: one file a command. It is not part of the library's API.

mod completions;
mod serve;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::commands::{
    check, compare, console, export, import, odds, run, save, scenario, selector, sensitivity, sweep,
    timeline, trace, tune, zones,
};
use crate::error::{ErrorKind, Result};
use crate::input::printable;

const BAD_INPUT: u8 = 2;
const NOT_WRITTEN: u8 = 3;

/// A balance simulator for the campaign of UFO: Alien Invasion
#[derive(Parser)]
#[command(version, bin_name = "ufosim", max_term_width = 100)]
#[command(after_help = "Examples:
  ufosim run                                       # 1,000 campaigns, month by month
  ufosim run ufoai-2.5 --player novice --open      # the released game, with a report
  ufosim compare --with spawn.cycle_days=6         # does this change matter?
  ufosim selector --exponent 0.8,0.85              # what does an exponent do?
  ufosim scenario new my-mod.toml                  # start a scenario of your own
  ufosim serve --open                              # drag sliders in the browser

`ufosim help COMMAND` has each command's flags and examples.
Exit status: 0 done, 1 a goal was missed, 2 bad input, 3 a file was not written, 130 interrupted.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Trace(trace::Args),
    Timeline(timeline::Args),
    Selector(selector::Args),
    Zones(zones::Args),
    Compare(compare::Args),
    Sweep(sweep::Args),
    Sensitivity(sensitivity::Args),
    Tune(tune::Args),
    Check(check::Args),
    Import(import::Args),
    Export(export::Args),
    Save(save::Args),
    Odds(odds::Args),
    Scenario(scenario::Args),
    Serve(serve::Args),
    Completions(completions::Args),
}

impl Command {
    fn execute(self) -> Result<ExitCode> {
        match self {
            Self::Run(args) => args.execute(),
            Self::Trace(args) => args.execute(),
            Self::Timeline(args) => args.execute(),
            Self::Selector(args) => args.execute(),
            Self::Zones(args) => args.execute(),
            Self::Compare(args) => args.execute(),
            Self::Sweep(args) => args.execute(),
            Self::Sensitivity(args) => args.execute(),
            Self::Tune(args) => return args.execute(),
            Self::Check(args) => return args.execute(),
            Self::Import(args) => args.execute(),
            Self::Export(args) => args.execute(),
            Self::Save(args) => args.execute(),
            Self::Odds(args) => args.execute(),
            Self::Scenario(args) => args.execute(),
            Self::Serve(args) => args.execute(),
            Self::Completions(args) => args.execute(),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}

fn parse_arguments() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        // clap quotes a bad argument as it is, so it gets a harmless copy to complain of.
        let harmless = std::env::args_os().map(|argument| printable(&argument.to_string_lossy()));
        Cli::try_parse_from(harmless).err().unwrap_or(error).exit()
    })
}

/// Runs the command in the process's arguments.
pub fn main() -> ExitCode {
    parse_arguments().command.execute().unwrap_or_else(|error| {
        console::print_error(&error);
        ExitCode::from(match error.kind() {
            ErrorKind::Input => BAD_INPUT,
            ErrorKind::Write => NOT_WRITTEN,
            ErrorKind::Interrupted => console::INTERRUPTED,
        })
    })
}
