//! `ufosim odds`: a request and an answer for each question.

mod death_star;
mod dice;
mod invasion;
mod risk;
mod ships;
mod tables;
mod warlight;
mod words;

use crate::commands::entry::Entry;

/// Work out the exact odds of a battle in WarLight, Risk or Star Wars Risk
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ufosim odds warlight 7 2
  ufosim odds risk 3 2 --attack-ships 0,1,0
  ufosim odds invasion 10 --through 3,2,1
  ufosim odds ships 3 2
  ufosim odds death-star 15 --ships 1,0,2
  ufosim odds tables")]
struct Help;

pub fn entry() -> Entry {
    let questions = vec![
        Entry::of::<warlight::Request>("warlight"),
        Entry::of::<risk::Request>("risk"),
        Entry::of::<invasion::Request>("invasion"),
        Entry::of::<ships::Request>("ships"),
        Entry::of::<death_star::Request>("death-star"),
        Entry::of::<tables::Request>("tables"),
    ];
    Entry::group::<Help>("odds", questions)
}
