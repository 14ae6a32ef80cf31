//! `ufosim odds invasion`.

use super::dice::Forces;
use super::{Reply, count, target, wrong_armies};
use crate::commands::odds::report::{Attackers, InvasionQuestion, invasion};
use crate::error::Result;
use crate::odds::Percent;
use crate::odds::risk::MAX_UNITS;

const USAGE: &str = "ufosim odds invasion [OPTIONS] <ATTACKERS> <DEFENDERS>
       ufosim odds invasion [OPTIONS] --need <PERCENT> <DEFENDERS>";
const EXAMPLES: &str = "Examples:
  ufosim odds invasion 10 10
  ufosim odds invasion 40 30 --attack-ships 0,2,0 --stop-at 10
  ufosim odds invasion --need 90 25 --defence-dice 3 --ties attacker";

/// Risk battles fought to the end: who wins, and what it costs
#[derive(clap::Args)]
#[command(override_usage = USAGE, after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// The attackers, all free to fight, then the defenders: up to 10,000 each
    #[arg(value_name = "ARMY", value_parser = count("units", 1..=MAX_UNITS))]
    armies: Vec<u32>,
    /// Find the fewest attackers who win with this chance
    #[arg(long, value_name = "PERCENT", value_parser = target, allow_hyphen_values = true)]
    need: Option<Percent>,
    /// Give up once the attacker has this many units or fewer
    #[arg(long, value_name = "N", default_value = "0", value_parser = count("units", 0..=MAX_UNITS - 1))]
    stop_at: u32,
    #[command(flatten)]
    forces: Forces,
    #[command(flatten)]
    reply: Reply,
}

impl Args {
    pub fn execute(self) -> Result<()> {
        let (attackers, defenders) = match (self.need, &self.armies[..]) {
            (None, &[attackers, defenders]) => (Attackers::Exactly(attackers), defenders),
            (Some(target), &[defenders]) => (Attackers::Needed(target), defenders),
            _ => return Err(wrong_armies("invasion", self.need.map(|_| "--need"))),
        };
        let (rules, defence_dice) = (self.forces.rules(), self.forces.most_defence_dice());
        let question = InvasionQuestion { attackers, defenders, rules, defence_dice, stop_at: self.stop_at };
        self.reply.send("invasion", invasion(&question)?)
    }
}
