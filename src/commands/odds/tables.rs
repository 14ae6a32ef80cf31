//! `ufosim odds tables`.

use std::path::Path;

use indexmap::IndexMap;
use serde::Serialize;

use super::dice::{Edition, Exact, OneBattle};
use super::risk::{OutcomeRow, RollRow};
use super::ships::Step;
use super::words;
use crate::commands::command::{Answer, Command, File, Writes};
use crate::commands::context::Context;
use crate::error::Result;
use crate::odds::risk::{DeathStar, Kind, MAX_DICE, Ships, Side};
use crate::render::csv::Csv;
use crate::render::number::count;
use crate::render::page::{Page, Section};

const FILES: [(&str, &str); 4] = [
    ("rolls.csv", "what one side's dice show, before cards"),
    ("battles.csv", "each outcome of each battle"),
    ("ship-orders.csv", "the best order to build in, against no ships"),
    ("death-star.csv", "the chance of each total, with the attacker's cards"),
];

/// Star Wars Risk: write every roll, battle, ship order and Death Star chance as CSV
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ufosim odds tables
  ufosim odds tables --ties attacker --attack-card 1 --out tables")]
pub struct Request {
    #[command(flatten)]
    edition: Edition,
}

#[derive(Serialize)]
pub struct Tables {
    #[serde(flatten)]
    edition: Edition,
    rows: IndexMap<&'static str, usize>,
    #[serde(skip)]
    texts: [String; 4],
}

/// A row of a single question's file, after the columns that say which question.
#[derive(Serialize)]
struct Keyed<T> {
    #[serde(flatten)]
    key: Key,
    #[serde(flatten)]
    row: T,
}

type Key = IndexMap<String, usize>;

fn keyed<T>(key: Key, rows: impl IntoIterator<Item = T>) -> impl Iterator<Item = Keyed<T>> {
    rows.into_iter().map(move |row| Keyed { key: key.clone(), row })
}

fn key(numbers: &[(&str, usize)], fleets: &[(&str, Ships)]) -> Key {
    let ships = fleets.iter().flat_map(|&(prefix, ships)| {
        Kind::ALL.map(|kind| (format!("{prefix}{}s", kind.name()), ships.count(kind).into()))
    });
    numbers.iter().map(|&(name, number)| (name.into(), number)).chain(ships).collect()
}

/// Each of `firsts` with each mix of ships.
fn with_ships<T: Copy>(firsts: impl Iterator<Item = T>) -> impl Iterator<Item = (T, Ships)> {
    firsts.flat_map(|first| Ships::all().map(move |ships| (first, ships)))
}

impl Command for Request {
    type Answer = Tables;
    const WRITES: Writes = Writes::Folder;

    fn run(&self, cx: &Context) -> Result<Tables> {
        cx.declare("odds tables", &FILES.map(|file| file.0), &[])?;
        let edition = self.edition;
        let rules = |attack, defence| edition.rules(Side::with_ships(attack), Side::with_ships(defence));
        let all_dice =
            || (1..=MAX_DICE).flat_map(|attack| (1..=MAX_DICE).map(move |defence| (attack, defence)));
        let dice_key = |(attack, defence), fleets: &[_]| {
            key(&[("attack_dice", attack), ("defence_dice", defence)], fleets)
        };

        let rolls = with_ships(1..=MAX_DICE).flat_map(|(dice, ships)| {
            keyed(key(&[("dice", dice)], &[("", ships)]), RollRow::all(dice, &Side::with_ships(ships)))
        });
        let battles = with_ships(with_ships(all_dice())).flat_map(|((dice, attack), defence)| {
            let outcomes =
                rules(attack, defence).battle(dice.0, dice.1).outcomes().into_iter().map(OutcomeRow::new);
            keyed(dice_key(dice, &[("attack_", attack), ("defence_", defence)]), outcomes)
        });
        let orders = all_dice().flat_map(|dice @ (attack_dice, defence_dice)| {
            let rules = rules(Ships::default(), Ships::default());
            keyed(dice_key(dice, &[]), Step::all(OneBattle { attack_dice, defence_dice, rules }))
        });
        let shot = |ships| DeathStar { side: rules(ships, ships).attack, one_in_a_million: false };
        let totals = *shot(Ships::default()).reach().start()..=*shot(Ships::new([u8::MAX; 3])).reach().end();
        let totals = with_ships(totals).flat_map(|(total, ships)| {
            keyed(key(&[("required", total as usize)], &[("", ships)]), [Exact::new(shot(ships).win(total))])
        });

        let texts = [Csv::of(rolls), Csv::of(battles), Csv::of(orders), Csv::of(totals)];
        let rows =
            FILES.iter().zip(&texts).map(|(file, text)| (file.0, text.lines().skip(1).count())).collect();
        Ok(Tables { edition, rows, texts })
    }
}

impl Answer for Tables {
    fn page(&self) -> Page {
        let Edition { attack_card, defence_card, ties } = self.edition;
        let cards =
            format!("Cards add {attack_card} to the attacker's dice and {defence_card} to the defender's.");
        let mut page =
            words::page("Star Wars Risk: every table", &format!("{cards} Ties go to the {}.", ties.name()));
        let rows = FILES
            .map(|(name, content)| vec![name.into(), count(self.rows[name] as u64).into(), content.into()]);
        page.sections.push(Section::table("Tables", &["File:", "Rows", "Content:"], rows));
        page
    }

    fn files(&self, _: &Path) -> Result<Vec<File>> {
        Ok(FILES.iter().zip(&self.texts).map(|(file, text)| File::new(file.0, text.as_str())).collect())
    }
}
