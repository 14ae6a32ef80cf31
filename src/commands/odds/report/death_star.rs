//! The attack on the Death Star.

use serde_json::json;

use super::battle::chance_fields;
use super::{Answer, joined, table, words};
use crate::odds::risk::{DeathStar, decimal};
use crate::render::page::{Cell, Column, Medium};

/// The chance that three dice reach `required`. A report and the live page list every other total too.
pub fn death_star(attack: &DeathStar, required: u32) -> Answer {
    let card = if attack.one_in_a_million { ", and One in a Million" } else { "" };
    let rules = format!("3 dice with {}{card}.", words::side(&attack.side));
    let inputs = joined(json!({ "required": required }), json!(attack));
    let mut answer = Answer::new(format!("Death Star: a total of {required} or more"), rules, inputs);
    let columns = || {
        let [total, chance, exactly] = ["Total", "Destroys it", "Exactly"].map(Column::number);
        [total, chance, exactly, Column::text("The attack is")]
    };
    let (lowest, highest) = attack.reach().into_inner();
    answer.page.lead.push(format!("These dice add up to between {lowest} and {highest}."));
    answer.page.sections.push(table("Chance", columns(), [cells(attack, required)]));
    let every_total = attack.reach().map(|total| cells(attack, total));
    answer.page.sections.push(table("Every total", columns(), every_total).only_on(Medium::Web));

    let fraction = attack.win(required);
    let verdict = words::odds_of(fraction).verdict();
    answer.record(json!({ "win": decimal(fraction), "fraction": fraction.to_string(), "verdict": verdict }));
    let row = |total| joined(json!({ "required": total }), chance_fields(attack.win(total)));
    answer.add_csv("totals.csv", attack.reach().map(row));
    answer
}

fn cells(attack: &DeathStar, required: u32) -> [Cell; 4] {
    let fraction = attack.win(required);
    let odds = words::odds_of(fraction);
    let (chance, advice) = (words::success(odds, odds.verdict()), words::advice(odds, odds.verdict()));
    [required.to_string().into(), chance, fraction.to_string().into(), advice]
}
