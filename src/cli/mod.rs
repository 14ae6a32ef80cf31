//! The command line: one file a command. It is not part of the library's API.

mod console;
mod flags;

mod run;
mod scenario;
mod timeline;
mod trace;

mod check;
mod compare;
mod experiment;
mod sensitivity;
mod sweep;
mod tune;

mod odds;

mod selector;
mod zones;

mod export;
mod game_flags;
mod import;
mod save;

mod serve;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::error::{ErrorKind, Result};

const GOAL_MISSED: u8 = 1;
const BAD_INPUT: u8 = 2;
const NOT_WRITTEN: u8 = 3;
const INTERRUPTED: u8 = 130;

/// A balance simulator for the campaign of UFO: Alien Invasion
#[derive(Parser)]
#[command(version, max_term_width = 100)]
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
        }?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Runs the command in the process's arguments.
pub fn main() -> ExitCode {
    Cli::parse().command.execute().unwrap_or_else(|error| {
        console::print_error(&error);
        ExitCode::from(match error.kind() {
            ErrorKind::Input => BAD_INPUT,
            ErrorKind::Write => NOT_WRITTEN,
            ErrorKind::Interrupted => INTERRUPTED,
        })
    })
}
