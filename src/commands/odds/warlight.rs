//! `ufosim odds warlight`.

use super::{Reply, count, target, wrong_armies};
use crate::commands::odds::report::{Span, WarlightQuestion, warlight};
use crate::error::{Error, Result};
use crate::odds::warlight::{Army, MAX_ARMY, Rounding, Rules};
use crate::odds::{Percent, parse_count};

const USAGE: &str = "ufosim odds warlight [OPTIONS] <ATTACKERS> <DEFENDERS>
       ufosim odds warlight [OPTIONS] --need <PERCENT> <DEFENDERS>
       ufosim odds warlight [OPTIONS] --hold <PERCENT> <ATTACKERS>
       ufosim odds warlight [OPTIONS] --prompt";
const EXAMPLES: &str = "Examples:
  ufosim odds warlight 7 2
  ufosim odds warlight 7 2 --luck 0 --rounding straight
  ufosim odds warlight --need 95 20
  ufosim odds warlight 30 15 --graph both
  ufosim odds warlight 2 1 --times 3 --also 4v2";

/// The chance that a WarLight (Warzone) attack takes its territory
#[derive(clap::Args)]
#[command(override_usage = USAGE, after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// The attackers, then the defenders: up to 1,000,000,000 each
    #[arg(value_name = "ARMY", value_parser = army)]
    armies: Vec<u32>,
    /// Find the fewest attackers who win with this chance
    #[arg(long, value_name = "PERCENT", value_parser = target, allow_hyphen_values = true)]
    need: Option<Percent>,
    /// Find the fewest defenders who hold with this chance
    #[arg(long, value_name = "PERCENT", value_parser = target, allow_hyphen_values = true)]
    #[arg(conflicts_with = "need")]
    hold: Option<Percent>,
    /// Graph the chance over the size of an army [default: both, if files are written]
    #[arg(long, value_name = "ARMY", ignore_case = true)]
    graph: Option<Graph>,
    /// The sizes to graph [default: those where the chance moves]
    #[arg(long, value_name = "LOW..HIGH", requires = "graph", allow_hyphen_values = true)]
    range: Option<Span>,
    /// Show the working, with a row for each number of hits
    #[arg(long)]
    terms: bool,
    /// Make the attack this many times, and give the chance that all fail
    #[arg(long, value_name = "N", default_value = "1", value_parser = count("attacks", 1..=MAX_ARMY))]
    times: u32,
    /// Another attack that must fail too, like 4v2. May be repeated
    #[arg(long, value_name = "AvD", value_parser = armies, allow_hyphen_values = true)]
    also: Vec<(u32, u32)>,
    /// Stay open beside the game, and answer each line like `7 2`
    #[arg(long, conflicts_with_all = ["armies", "need", "hold", "graph", "terms", "times", "also"])]
    #[arg(conflicts_with_all = ["json", "out", "open"])]
    prompt: bool,
    #[command(flatten)]
    rates: Rates,
    #[command(flatten)]
    reply: Reply,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
struct Rates {
    /// The chance that an attacker kills
    #[arg(long, alias = "offense", value_name = "PERCENT", allow_hyphen_values = true)]
    #[arg(default_value_t = Rules::default().offence)]
    offence: Percent,
    /// The chance that a defender kills
    #[arg(long, alias = "defense", value_name = "PERCENT", allow_hyphen_values = true)]
    #[arg(default_value_t = Rules::default().defence)]
    defence: Percent,
    /// How much of the kills is rolled; the rest is their expectation
    #[arg(long, value_name = "PERCENT", default_value_t = Rules::default().luck, allow_hyphen_values = true)]
    luck: Percent,
    /// How a part of a kill is rounded
    #[arg(long, value_enum, default_value_t = Rules::default().rounding, ignore_case = true)]
    rounding: Rounding,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Graph {
    /// How many do I need?
    Attackers,
    /// How many must I leave?
    Defenders,
    Both,
}

impl Args {
    pub fn execute(self) -> Result<()> {
        let Rates { offence, defence, luck, rounding } = self.rates;
        let rules = Rules { offence, defence, luck, rounding };
        if self.prompt {
            return super::prompt::answer_each_line(rules, self.reply.output.console);
        }
        let (attack, smallest) = match (self.need, self.hold, &self.armies[..]) {
            (None, None, &[attackers, defenders]) => (rules.attack(attackers, defenders), None),
            (Some(target), _, &[defenders]) => (rules.attack(0, defenders), Some((Army::Attackers, target))),
            (_, Some(target), &[attackers]) => (rules.attack(attackers, 0), Some((Army::Defenders, target))),
            (need, hold, _) => {
                return Err(wrong_armies("warlight", need.map(|_| "--need").or(hold.map(|_| "--hold"))));
            }
        };
        let graphs = match self.graph.or(self.reply.wants_files().then_some(Graph::Both)) {
            None => vec![],
            Some(Graph::Attackers) => vec![Army::Attackers],
            Some(Graph::Defenders) => vec![Army::Defenders],
            Some(Graph::Both) => vec![Army::Attackers, Army::Defenders],
        };
        let (span, terms, times, others) = (self.range, self.terms, self.times, self.also);
        let question = WarlightQuestion { attack, smallest, graphs, span, terms, times, others };
        self.reply.send("warlight", warlight(&question))
    }
}

fn army(text: &str) -> Result<u32> {
    parse_count(text, "units", 0..=MAX_ARMY)
}

/// Reads `4v2`, `4:2` or `4 2`.
pub fn armies(text: &str) -> Result<(u32, u32)> {
    let parts: Vec<&str> = text.split(['v', 'V', ':', ' ', '\t']).filter(|part| !part.is_empty()).collect();
    match parts[..] {
        [attackers, defenders] => Ok((army(attackers)?, army(defenders)?)),
        _ => Err(Error::input("an attack is its attackers and its defenders").help("write it like 4v2")),
    }
}
