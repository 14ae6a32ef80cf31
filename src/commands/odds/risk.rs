//! `ufosim odds risk`.

use super::Reply;
use super::dice::{Forces, dice};
use crate::commands::odds::report::battle;
use crate::error::Result;

const EXAMPLES: &str = "Examples:
  ufosim odds risk 3 2
  ufosim odds risk 3 2 --attack-ships 1,2,0 --defence-card 1
  ufosim odds risk 3 3 --ties attacker --rolls";

/// One Risk battle, as exact fractions
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// The attacker's dice, 1 to 3
    #[arg(value_name = "ATTACK_DICE", value_parser = dice)]
    attack: usize,
    /// The defender's dice, 1 to 3
    #[arg(value_name = "DEFENCE_DICE", value_parser = dice)]
    defence: usize,
    /// Also list what each side's dice can show
    #[arg(long)]
    rolls: bool,
    #[command(flatten)]
    forces: Forces,
    #[command(flatten)]
    reply: Reply,
}

impl Args {
    pub fn execute(self) -> Result<()> {
        let rules = self.forces.rules_for(self.defence)?;
        self.reply.send("risk", battle(&rules, self.attack, self.defence, self.rolls))
    }
}
