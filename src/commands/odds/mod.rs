//! `ufosim odds`: one file a question.

pub mod report;

mod death_star;
mod dice;
mod invasion;
mod prompt;
mod risk;
mod ships;
mod tables;
mod warlight;

use std::ops::RangeInclusive;

use crate::commands::console::Output;
use crate::commands::odds::report::Answer;
use crate::error::{Error, Result};
use crate::odds::{Percent, parse_count};

const EXAMPLES: &str = "Examples:
  ufosim odds warlight 7 2
  ufosim odds risk 3 2 --attack-ships 0,1,0
  ufosim odds invasion 30 30
  ufosim odds ships 3 2
  ufosim odds death-star 15 --ships 1,0,2
  ufosim odds tables";

/// Work out the exact odds of a battle in WarLight, Risk or Star Wars Risk
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    question: Question,
}

#[derive(clap::Subcommand)]
enum Question {
    #[command(alias = "warzone")]
    Warlight(warlight::Args),
    Risk(risk::Args),
    Invasion(invasion::Args),
    Ships(ships::Args),
    DeathStar(death_star::Args),
    Tables(tables::Args),
}

impl Args {
    pub fn execute(self) -> Result<()> {
        match self.question {
            Question::Warlight(args) => args.execute(),
            Question::Risk(args) => args.execute(),
            Question::Invasion(args) => args.execute(),
            Question::Ships(args) => args.execute(),
            Question::DeathStar(args) => args.execute(),
            Question::Tables(args) => args.execute(),
        }
    }
}

/// The output flags of a quick question, which leaves no files unless asked to.
#[derive(clap::Args)]
#[command(mut_arg("out", |out| out.help("Also write the result's files to this folder")))]
struct Reply {
    #[command(flatten)]
    output: Output,
}

impl Reply {
    fn wants_files(&self) -> bool {
        self.output.out.is_some() || self.output.open
    }

    fn send(&self, label: &str, answer: Answer) -> Result<()> {
        if self.wants_files() {
            write_files(&self.output, label, answer)
        } else {
            self.output.console.show(&answer.page, &answer.summary)
        }
    }
}

fn write_files(output: &Output, label: &str, answer: Answer) -> Result<()> {
    let names: Vec<&str> = answer.files.iter().map(|(name, _)| name.as_str()).collect();
    let mut folder = output.open_folder(&format!("odds {label}"), &names, &[])?;
    answer.files.iter().try_for_each(|(name, content)| folder.add(name, content))?;
    output.deliver(folder, &answer.page, answer.summary)
}

/// Reads a flag that is a whole number of `things`.
fn count(things: &'static str, allowed: RangeInclusive<u32>) -> impl Fn(&str) -> Result<u32> + Clone {
    move |text| parse_count(text, things, allowed.clone())
}

/// Reads a chance to aim for.
fn target(text: &str) -> Result<Percent> {
    match text.parse()? {
        Percent::NONE => Err(Error::input("any army has a chance of 0%").help("ask for more, like 95")),
        target => Ok(target),
    }
}

/// The error for the wrong number of armies after `command`.
fn wrong_armies(command: &str, finder: Option<&str>) -> Error {
    match finder {
        Some(flag) => Error::input("this finds one army, so give only the other")
            .at(flag)
            .help(format!("write it like: ufosim odds {command} {flag} 95 20")),
        None => Error::input("two armies are needed: the attackers, then the defenders")
            .help(format!("write it like: ufosim odds {command} 30 20")),
    }
}
