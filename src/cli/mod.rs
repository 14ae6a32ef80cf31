//! The command line's door to the commands. It is not part of the library's API.

mod completions;
mod console;
mod help;
mod interrupt;
mod serve;
mod terminal;

use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::commands::entry::Call;
use crate::commands::registry;
use crate::error::{ErrorKind, Result};
use crate::input::printable;

const BAD_INPUT: u8 = 2;
const NOT_WRITTEN: u8 = 3;
const INTERRUPTED: u8 = 130;

/// A balance simulator for the campaign of UFO: Alien Invasion
#[derive(Parser)]
#[command(version, bin_name = "ufosim", max_term_width = 100)]
#[command(after_help = "Examples:
  ufosim run                                       # 1,000 campaigns, month by month
  ufosim run ufoai-2.5 --player novice --open      # the released game, with a report
  ufosim compare --with spawn.cycle_days=6         # does this change matter?
  ufosim tune plateau --only mod                   # which mod meets its goals?
  ufosim scenario new my-mod.toml                  # start a scenario of your own
  ufosim serve --open                              # drag sliders in the browser

`ufosim help COMMAND` has each command's flags and examples.
Exit status: 0 done, 1 a goal was missed, 2 bad input, 3 a file was not written, 130 interrupted.")]
struct Cli {
    #[command(subcommand)]
    command: Own,
}

/// What only a command line can do.
#[derive(Subcommand)]
enum Own {
    Serve(Box<serve::Args>),
    Completions(completions::Args),
}

fn grammar() -> clap::Command {
    help::with_commands(Cli::command())
}

fn parse_arguments() -> ArgMatches {
    grammar().try_get_matches().unwrap_or_else(|error| {
        // clap quotes a bad argument as it is, so it gets a harmless copy to complain of.
        let harmless = std::env::args_os().map(|argument| printable(&argument.to_string_lossy()));
        grammar().try_get_matches_from(harmless).err().unwrap_or(error).exit()
    })
}

fn execute(matches: &ArgMatches) -> Result<ExitCode> {
    if let Some(call) = Call::find(&registry::all(), matches) {
        return terminal::execute(&call);
    }
    match Own::from_arg_matches(matches).unwrap_or_else(|error| error.exit()) {
        Own::Serve(args) => args.execute(matches.subcommand().map_or(matches, |(_, own)| own)),
        Own::Completions(args) => args.execute(grammar()),
    }?;
    Ok(ExitCode::SUCCESS)
}

/// Runs the command in the process's arguments.
pub fn main() -> ExitCode {
    let status = execute(&parse_arguments()).unwrap_or_else(|error| {
        console::print_error(&error);
        ExitCode::from(match error.kind() {
            ErrorKind::Input => BAD_INPUT,
            ErrorKind::Write => NOT_WRITTEN,
            ErrorKind::Interrupted => INTERRUPTED,
        })
    });
    interrupt::die_if_interrupted();
    status
}
