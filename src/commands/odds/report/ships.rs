//! The order in which each side should build its ships.

use serde_json::{Value, json};

use super::{Answer, joined, table, words};
use crate::odds::risk::{Build, Fraction, Role, Rules, decimal};
use crate::render::number::{fixed, signed};
use crate::render::page::{Cell, Column};

/// Each side builds on from the ships it has in `rules`, while the other's stay as they are.
pub fn ships(rules: &Rules, attack_dice: usize, defence_dice: usize) -> Answer {
    let title = format!("Ships to build: {} against {defence_dice}", words::dice(attack_dice));
    let dice = json!({ "attack_dice": attack_dice, "defence_dice": defence_dice });
    let mut answer = Answer::new(title, words::risk_rules(rules), joined(dice, json!(rules)));
    let mut rows = Vec::new();
    for role in [Role::Attacker, Role::Defender] {
        let name = words::role(role);
        let order = rules.best_order(role, attack_dice, defence_dice);
        let kinds: Vec<&str> = order.iter().map(|build| build.kind.name()).collect();
        let advice = if order.is_empty() { "no ship would help".into() } else { kinds.join(", ") };
        answer.page.lead.push(format!("For the {name}: {advice}."));
        if !order.is_empty() {
            let before = rules.battle(attack_dice, defence_dice).mean_losses(role);
            let [step, ships, losses, change] =
                ["Step", "Ships", "Mean losses", "Change"].map(Column::number);
            let columns = [step, Column::text("Build"), ships, losses, change];
            answer.page.sections.push(table(format!("The {name}'s order"), columns, cells(before, &order)));
        }
        answer.summary[format!("{name}_order")] = json!(kinds);
        rows.extend(steps(role, &order));
    }
    answer.summary["steps"] = json!(rows);
    answer.add_csv("order.csv", rows);
    answer
}

pub fn steps(role: Role, order: &[Build]) -> Vec<Value> {
    let fields = |(step, build): (usize, &Build)| {
        json!({
            "side": role,
            "step": step,
            "ship": build.kind,
            "expected_losses": decimal(build.mean_losses),
            "fraction": build.mean_losses.to_string(),
        })
    };
    (1..).zip(order).map(fields).collect()
}

fn cells(before: Fraction, order: &[Build]) -> impl Iterator<Item = [Cell; 5]> {
    (1..).zip(order).scan(decimal(before), |before, (step, build)| {
        let losses = decimal(build.mean_losses);
        let change = losses - std::mem::replace(before, losses);
        let kinds: Vec<_> = [build.kind].iter().chain(&build.equals).map(|kind| kind.name()).collect();
        let texts = [
            format!("{step}"),
            kinds.join(" or "),
            build.ships.to_string(),
            fixed(losses, 4),
            signed(change, 4),
        ];
        Some(texts.map(Cell::from))
    })
}
