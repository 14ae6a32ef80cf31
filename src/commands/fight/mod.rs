//! `ufosim fight`: single fights, on the code that campaigns use.

mod battle;
mod duel;
mod map;
mod overflight;
mod report;
mod story;
mod trials;

use super::entry::Entry;

/// Stage one kind of fight many times, to see who wins it under your rules
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ufosim fight duel ufoai-2.5
  ufosim fight duel ufoai-2.5 --fit stock --ufo fighter --course over --start 10 --step 6 --tell
  ufosim fight overflight --battery sam --number 2,6
  ufosim fight battle --category terror --interest 280 --aliens 6,8,10")]
struct Help {}

pub fn entry() -> Entry {
    let kinds = vec![
        Entry::of::<duel::Request>("duel"),
        Entry::of::<overflight::Request>("overflight"),
        Entry::of::<battle::Request>("battle"),
    ];
    Entry::group::<Help>("fight", kinds)
}
