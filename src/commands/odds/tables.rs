//! `ufosim odds tables`.

use super::dice::Edition;
use crate::commands::console::Output;
use crate::commands::odds::report::tables;
use crate::error::Result;
use crate::odds::risk::Ships;

const EXAMPLES: &str = "Examples:
  ufosim odds tables
  ufosim odds tables --ties attacker --attack-card 1 --out tables";

/// Write every roll, battle, ship order and Death Star chance as CSV
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    edition: Edition,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn execute(self) -> Result<()> {
        let rules = self.edition.rules(Ships::default(), Ships::default());
        super::write_files(&self.output, "tables", tables(&rules))
    }
}
