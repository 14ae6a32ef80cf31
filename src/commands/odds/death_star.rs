//! `ufosim odds death-star`.

use std::path::Path;

use serde::Serialize;

use super::dice::{Exact, as_text, card, over_one_denominator, side_in_words};
use super::words::{self, Digits, advice, count};
use crate::commands::command::{Answer, Command, File, Writes};
use crate::commands::context::Context;
use crate::error::Result;
use crate::odds::Verdict;
use crate::odds::risk::{DeathStar, Fraction, Ships, Side, decimal};
use crate::render::csv::Csv;
use crate::render::page::{Medium, Page, Section};

const FILE: &str = "totals.csv";

/// Star Wars Risk: the chance that three dice destroy the Death Star
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:
  ufosim odds death-star 15
  ufosim odds death-star 18 --ships 1,2,0 --card 1
  ufosim odds death-star 20 --ships 0,0,1 --one-in-a-million"
)]
pub struct Request {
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
    digits: Digits,
}

#[derive(Serialize)]
pub struct Shot {
    required: u32,
    #[serde(flatten)]
    attack: DeathStar,
    win: f64,
    #[serde(serialize_with = "as_text")]
    fraction: Fraction,
    verdict: Verdict,
    #[serde(skip)]
    digits: Digits,
}

#[derive(Clone, Copy, Serialize)]
struct Total {
    required: u32,
    #[serde(flatten)]
    exact: Exact,
}

impl Command for Request {
    type Answer = Shot;
    const WRITES: Writes = Writes::FolderIfAsked;

    fn run(&self, cx: &Context) -> Result<Shot> {
        cx.declare("odds death-star", &[FILE], &[])?;
        let side = Side { card: self.card, ..Side::with_ships(self.ships) };
        let attack = DeathStar { side, one_in_a_million: self.one_in_a_million };
        let fraction = attack.win(self.total);
        let verdict = Exact::new(fraction).odds().verdict();
        Ok(Shot {
            required: self.total,
            attack,
            win: decimal(fraction),
            fraction,
            verdict,
            digits: self.digits,
        })
    }
}

impl Shot {
    fn total(&self, required: u32) -> Total {
        Total { required, exact: Exact::new(self.attack.win(required)) }
    }

    fn table(&self, title: &str, totals: &[Total]) -> Section {
        let exactly = over_one_denominator(totals.iter().map(|total| total.exact));
        let row = |&Total { required, exact }: &Total| {
            vec![
                required.to_string().into(),
                self.digits.success(exact.odds()),
                exactly(exact),
                advice(exact.odds()),
            ]
        };
        Section::table(title, &["Total", "Destroys it", "Exactly", "The attack is:"], totals.iter().map(row))
    }
}

impl Answer for Shot {
    fn page(&self) -> Page {
        let card = if self.attack.one_in_a_million { ", and One in a Million" } else { "" };
        let title = format!("Star Wars Risk, the Death Star: a total of {} or more", self.required);
        let mut page =
            words::page(title, &format!("3 dice with {}{card}.", side_in_words(&self.attack.side)));
        let reach = self.attack.reach();
        page.lead.push(format!("These dice add up to between {} and {}.", reach.start(), reach.end()));
        let every: Vec<Total> = reach.map(|required| self.total(required)).collect();
        page.sections.push(self.table("Chance", &[self.total(self.required)]));
        page.sections.push(self.table("Every total", &every).only_on(Medium::Web));
        page
    }

    fn files(&self, _: &Path) -> Result<Vec<File>> {
        Ok(vec![File::new(FILE, Csv::of(self.attack.reach().map(|required| self.total(required))))])
    }
}
