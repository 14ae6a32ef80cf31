//! `ufosim odds death-star`.

use super::dice::card;
use super::{Reply, count};
use crate::commands::odds::report::death_star;
use crate::error::Result;
use crate::odds::risk::{DeathStar, Ships, Side};

const EXAMPLES: &str = "Examples:
  ufosim odds death-star 15
  ufosim odds death-star 18 --ships 1,2,0 --card 1
  ufosim odds death-star 20 --ships 0,0,1 --one-in-a-million";

/// The chance that three dice destroy the Death Star
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// The total that the dice must reach
    #[arg(value_parser = count("points required", 0..=DeathStar::MAX_TOTAL))]
    total: u32,
    /// Fighters, bombers and capital ships, up to 3 of each
    #[arg(long, value_name = "F,B,C", default_value = "0,0,0", allow_hyphen_values = true)]
    ships: Ships,
    /// What cards add to every die
    #[arg(long, value_name = "N", default_value = "0", value_parser = card)]
    card: u8,
    /// Play the card that wins whenever the total can be reached at all
    #[arg(long)]
    one_in_a_million: bool,
    #[command(flatten)]
    reply: Reply,
}

impl Args {
    pub fn execute(self) -> Result<()> {
        let side = Side { ships: self.ships, card: self.card };
        let attack = DeathStar { side, one_in_a_million: self.one_in_a_million };
        self.reply.send("death-star", death_star(&attack, self.total))
    }
}
