//! Every table of Star Wars Risk, for all dice and ships.

use serde_json::{Value, json};

use super::battle::{chance_fields, outcomes, rolls};
use super::ships::steps;
use super::{Answer, joined, table, words};
use crate::odds::risk::{DeathStar, Kind, MAX_DICE, Role, Rules, Ships, Side};
use crate::render::number::count;
use crate::render::page::{Cell, Column};

/// The tables under the cards and ties of `rules`. Its ships are not used.
pub fn tables(rules: &Rules) -> Answer {
    let (attack_card, defence_card, ties) = (rules.attack.card, rules.defence.card, rules.ties);
    let said = format!(
        "Cards add {attack_card} to the attacker's dice and {defence_card} to the defender's. Ties go to the {}.",
        words::role(ties)
    );
    let inputs = json!({ "attack_card": attack_card, "defence_card": defence_card, "ties": ties });
    let mut answer = Answer::new("Star Wars Risk: every table".into(), said, inputs);
    let mut listing = Vec::new();
    let mut add = |name: &str, content: &str, rows: &mut dyn Iterator<Item = Value>| {
        let mut length = 0;
        answer.add_csv(name, rows.inspect(|_| length += 1));
        answer.summary["rows"][name] = json!(length);
        listing.push([name.into(), count(length), content.into()].map(Cell::from));
    };
    add("rolls.csv", "what one side's dice show, before cards", &mut all_rolls());
    add("battles.csv", "each outcome of each battle", &mut all_battles(*rules));
    add("ship-orders.csv", "the best order to build in, against no ships", &mut all_orders(*rules));
    add(
        "death-star.csv",
        "the chance of each total, with the attacker's cards",
        &mut all_totals(attack_card),
    );
    let columns = [Column::text("File"), Column::number("Rows"), Column::text("Content")];
    answer.page.sections.push(table("Tables", columns, listing));
    answer
}

fn all_rolls() -> impl Iterator<Item = Value> {
    pairs(1..=MAX_DICE, Ships::all).flat_map(|(dice, ships)| {
        let key = joined(json!({ "dice": dice }), ship_fields("", ships));
        keyed(key, rolls(dice, Side { ships, card: 0 }))
    })
}

fn all_battles(rules: Rules) -> impl Iterator<Item = Value> {
    pairs(all_dice(), || pairs(Ships::all(), Ships::all)).flat_map(move |(dice, (attack, defence))| {
        let mut rules = rules;
        (rules.attack.ships, rules.defence.ships) = (attack, defence);
        let ships = joined(ship_fields("attack_", attack), ship_fields("defence_", defence));
        keyed(joined(dice_fields(dice), ships), outcomes(rules.battle(dice.0, dice.1)))
    })
}

fn all_orders(mut rules: Rules) -> impl Iterator<Item = Value> {
    (rules.attack.ships, rules.defence.ships) = Default::default();
    pairs(all_dice(), || [Role::Attacker, Role::Defender]).flat_map(move |(dice, role)| {
        keyed(dice_fields(dice), steps(role, &rules.best_order(role, dice.0, dice.1)))
    })
}

fn all_totals(card: u8) -> impl Iterator<Item = Value> {
    let attack = move |ships| DeathStar { side: Side { ships, card }, one_in_a_million: false };
    let totals = *attack(Ships::default()).reach().start()..=*attack(Ships::new([u8::MAX; 3])).reach().end();
    pairs(totals, Ships::all).map(move |(total, ships)| {
        let key = joined(json!({ "required": total }), ship_fields("", ships));
        joined(key, chance_fields(attack(ships).win(total)))
    })
}

fn all_dice() -> impl Iterator<Item = (usize, usize)> {
    pairs(1..=MAX_DICE, || 1..=MAX_DICE)
}

/// Each of `firsts` with each of `seconds`.
fn pairs<A: Copy, B: IntoIterator>(
    firsts: impl Iterator<Item = A>,
    seconds: impl Fn() -> B,
) -> impl Iterator<Item = (A, B::Item)> {
    firsts.flat_map(move |first| seconds().into_iter().map(move |second| (first, second)))
}

/// `rows`, each after the fields of `key`.
fn keyed(key: Value, rows: impl IntoIterator<Item = Value>) -> impl Iterator<Item = Value> {
    rows.into_iter().map(move |row| joined(key.clone(), row))
}

fn dice_fields((attack, defence): (usize, usize)) -> Value {
    json!({ "attack_dice": attack, "defence_dice": defence })
}

fn ship_fields(prefix: &str, ships: Ships) -> Value {
    Kind::ALL.into_iter().map(|kind| (format!("{prefix}{}s", kind.name()), ships.count(kind))).collect()
}
