//! `ufosim odds ships`.

use super::Reply;
use super::dice::{Forces, dice};
use crate::commands::odds::report::ships;
use crate::error::Result;

const EXAMPLES: &str = "Examples:
  ufosim odds ships
  ufosim odds ships 3 1
  ufosim odds ships 3 2 --attack-ships 0,1,0 --defence-ships 1,1,0";

/// The best order in which each side can build ships
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// The attacker's dice, 1 to 3
    #[arg(value_name = "ATTACK_DICE", default_value = "3", value_parser = dice)]
    attack: usize,
    /// The defender's dice, 1 to 3 [default: 2]
    #[arg(value_name = "DEFENCE_DICE", value_parser = dice)]
    defence: Option<usize>,
    #[command(flatten)]
    forces: Forces,
    #[command(flatten)]
    reply: Reply,
}

impl Args {
    pub fn execute(self) -> Result<()> {
        let defence = self.defence.unwrap_or(self.forces.most_defence_dice());
        self.reply.send("ships", ships(&self.forces.rules_for(defence)?, self.attack, defence))
    }
}
