//! `ufosim odds warlight`.

mod answer;
mod graph;
mod terms;

use self::answer::{Exchange, Several, Warlight};
use self::graph::{Graph, Span};
use self::terms::Terms;
use super::words::{Digits, Search, count};
use crate::commands::command::{Command, Writes};
use crate::commands::context::Context;
use crate::error::{Error, Result};
use crate::odds::warlight::{Army, Attack, MAX_ARMY, Rules};

/// The chance that a WarLight (Warzone) attack takes its territory
#[derive(clap::Args)]
#[command(alias = "warzone", allow_negative_numbers = true)]
#[command(override_usage = "ufosim odds warlight [OPTIONS] <ATTACKERS> <DEFENDERS>
       ufosim odds warlight [OPTIONS] --need <PERCENT> <DEFENDERS>
       ufosim odds warlight [OPTIONS] --hold <PERCENT> <ATTACKERS>
       ufosim odds warlight [OPTIONS] --prompt")]
#[command(after_help = "Examples:
  ufosim odds warlight 7 2
  ufosim odds warlight 10 3 --defence-commander --luck 0 --rounding straight
  ufosim odds warlight --need 95 20
  ufosim odds warlight 30 15 --graph both
  ufosim odds warlight 2 1 --times 3 --also 4v2")]
pub struct Request {
    /// The attackers, then the defenders: up to 1,000,000,000 each
    #[arg(value_name = "ARMY", value_parser = count("units", 0..=MAX_ARMY))]
    armies: Vec<u32>,
    #[command(flatten)]
    search: Search,
    /// Graph the chance over the size of an army [default: both, if files are written]
    #[arg(long, value_name = "ARMY", ignore_case = true)]
    graph: Option<Graphed>,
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
    digits: Digits,
    #[command(flatten)]
    rules: Rules,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Graphed {
    /// How many do I need?
    Attackers,
    /// How many must I leave?
    Defenders,
    Both,
}

/// Reads `4v2`, `4:2` or `4 2`.
fn armies(text: &str) -> Result<(u32, u32)> {
    let parts: Vec<&str> = text.split(['v', 'V', ':', ' ', '\t']).filter(|part| !part.is_empty()).collect();
    let army = count("units", 0..=MAX_ARMY);
    match parts[..] {
        [attackers, defenders] => Ok((army(attackers)?, army(defenders)?)),
        _ => Err(Error::input("an attack is its attackers and its defenders").help("write it like 4v2")),
    }
}

impl Command for Request {
    type Answer = Option<Warlight>;
    const WRITES: Writes = Writes::FolderIfAsked;

    fn run(&self, cx: &Context) -> Result<Option<Warlight>> {
        if self.prompt {
            cx.note("Type the attackers and the defenders, like 7 2. An empty line ends.");
            cx.converse(&|line| Ok(Box::new(self.answer(<[u32; 2]>::from(armies(line)?).map(Some), &[]))))?;
            return Ok(None);
        }
        let graphed: &[Army] = match self.graph.or(cx.is_asked_for_files().then_some(Graphed::Both)) {
            None => &[],
            Some(Graphed::Attackers) => &[Army::Attackers],
            Some(Graphed::Defenders) => &[Army::Defenders],
            Some(Graphed::Both) => &[Army::Attackers, Army::Defenders],
        };
        let answer = self.answer(self.search.sides(&self.armies)?, graphed);
        cx.declare("odds warlight", &answer.file_names(), &[])?;
        Ok(Some(answer))
    }
}

impl Request {
    fn answer(&self, [attackers, defenders]: [Option<u32>; 2], graphed: &[Army]) -> Warlight {
        let (rules, Search { need, hold }) = (self.rules, self.search);
        let attackers = attackers.or_else(|| rules.attack(0, defenders?).needed(Army::Attackers, need?));
        let defenders = defenders.or_else(|| rules.attack(attackers?, 0).needed(Army::Defenders, hold?));
        let exchange = |attack: Attack| {
            let others = self
                .also
                .iter()
                .map(|&(attackers, defenders)| rules.without_commanders().attack(attackers, defenders));
            Exchange::new(
                attack,
                (self.times > 1 || !self.also.is_empty()).then(|| Several::new(attack, self.times, others)),
                graphed.iter().map(|&army| Graph::new(attack, army, self.range)),
                self.terms.then(|| Terms::new(&attack)),
            )
        };
        Warlight {
            attackers,
            defenders,
            rules,
            target: self.search.target().map(|target| target.share()),
            exchange: attackers
                .zip(defenders)
                .map(|(attackers, defenders)| exchange(rules.attack(attackers, defenders))),
            search: self.search,
            digits: self.digits,
        }
    }
}
