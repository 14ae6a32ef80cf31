//! `ufosim odds invasion`.

mod answer;

use self::answer::{FILES, Invasion};
use super::dice::Forces;
use super::words::{Digits, Search, count};
use crate::commands::command::{Command, Writes};
use crate::commands::context::Context;
use crate::error::{Error, Result};
use crate::input::split_numbers;
use crate::odds::risk::{DEFENCE_DICE, MAX_UNITS, Plan};

const MAX_TERRITORIES: usize = 100;

/// Risk battles fought to the end, for one territory or a chain: who wins, and what it costs
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
#[command(override_usage = "ufosim odds invasion [OPTIONS] <ATTACKERS> <DEFENDERS>
       ufosim odds invasion [OPTIONS] <ATTACKERS> --through <D1,D2,...>
       ufosim odds invasion [OPTIONS] --need <PERCENT> <DEFENDERS>
       ufosim odds invasion [OPTIONS] --hold <PERCENT> <ATTACKERS>")]
#[command(after_help = "Examples:
  ufosim odds invasion 10 10
  ufosim odds invasion 10 --through 3,2,1
  ufosim odds invasion --need 90 --through 3,2,1
  ufosim odds invasion --hold 80 20 --defence-chooses
  ufosim odds invasion 40 30 --attack-ships 0,2,0 --stop-at 10")]
pub struct Request {
    /// The attackers, all free to fight, then the defenders: up to 10,000 each
    #[arg(value_name = "ARMY", value_parser = count("units", 1..=MAX_UNITS as u32))]
    armies: Vec<u32>,
    /// The defenders of each territory in a chain. One attacker stays in each that is taken
    #[arg(long, value_name = "D1,D2,...", value_parser = chain, conflicts_with = "hold", allow_hyphen_values = true)]
    through: Option<Box<[usize]>>,
    #[command(flatten)]
    search: Search,
    /// Give up once the attacker has this many units or fewer
    #[arg(long, value_name = "N", default_value = "0", value_parser = count("units", 0..=MAX_UNITS as u32 - 1))]
    stop_at: u32,
    #[command(flatten)]
    digits: Digits,
    #[command(flatten)]
    forces: Forces,
    /// The defender sees each attack, and rolls fewer dice where that gives a better chance to hold
    #[arg(long, alias = "defense-chooses", help_heading = "Rules")]
    defence_chooses: bool,
}

fn chain(text: &str) -> Result<Box<[usize]>> {
    let text = Vec::from_iter(text.split_whitespace()).join(", ");
    let parts = split_numbers(&text, 0.0, false)?.into_iter().map(|part| part.trim_matches([',', ' ']));
    let chain = parts.map(|part| count("defenders", 1..=MAX_UNITS as u32)(part).map(|units| units as usize));
    let chain: Box<[usize]> = chain.collect::<Result<_>>()?;
    if !(1..=MAX_TERRITORIES).contains(&chain.len()) {
        return Err(Error::input(format!("a chain has 1 to {MAX_TERRITORIES} territories"))
            .help("write it like 3,2,1"));
    }
    Ok(chain)
}

impl Command for Request {
    type Answer = Invasion;
    const WRITES: Writes = Writes::FolderIfAsked;

    fn run(&self, cx: &Context) -> Result<Invasion> {
        let plan = Plan {
            rules: self.forces.rules(),
            defence_dice: self.forces.defence_dice.unwrap_or(DEFENCE_DICE),
            defence_chooses: self.defence_chooses,
            stop_at: self.stop_at as usize,
        };
        let [attackers, territories] = self.sides(&plan)?;
        let (attackers, Search { need, hold }) = (attackers.map(|army| army[0]), self.search);
        cx.declare("odds invasion", &FILES, &[])?;
        let attackers = attackers.or_else(|| plan.needed(territories.as_ref()?, need?));
        let territories = territories.or_else(|| Some(vec![plan.holding(attackers?, hold?)?]));
        Ok(Invasion::new(plan, attackers, territories, self.search, self.digits))
    }
}

impl Request {
    /// The attackers and each territory's defenders, unless they are to be found.
    fn sides(&self, plan: &Plan) -> Result<[Option<Vec<usize>>; 2]> {
        let armies = self.armies.iter().map(|&army| vec![army as usize]);
        let armies: Vec<_> = armies.chain(self.through.as_deref().map(Vec::from)).collect();
        let sides = self.search.sides(&armies).map_err(|error| match self.through {
            Some(_) => error.help("the chain takes the defenders' place: write 10 --through 3,2,1"),
            None => error,
        })?;
        if armies.iter().any(|army| army.iter().sum::<usize>() > plan.largest_army()) {
            let error = Error::input(format!("a side is past the limit of {} units", plan.largest_army()));
            return Err(match plan.defence_chooses {
                true => error
                    .at("--defence-chooses")
                    .help("use smaller armies, or let the defender roll every die"),
                false => error.at("--through").help("use fewer defenders in all"),
            });
        }
        match sides[0].as_deref() {
            Some(&[attackers]) if attackers <= plan.stop_at => {
                Err(Error::input(format!("an army of {attackers} would stop before its first battle"))
                    .at("--stop-at")
                    .help("stop at fewer units than attack"))
            }
            _ => Ok(sides),
        }
    }
}
