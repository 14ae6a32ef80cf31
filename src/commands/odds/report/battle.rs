//! One Risk battle, and the rolls behind it.

use serde_json::{Value, json};

use super::{Answer, joined, table, words};
use crate::odds::risk::{Battle, Fraction, Role, Roll, Rules, Side, decimal};
use crate::render::number::fixed;
use crate::render::page::{Cell, Column};

/// A battle with 1 to 3 dice a side. `with_rolls` adds each side's distribution of dice.
pub fn battle(rules: &Rules, attack_dice: usize, defence_dice: usize, with_rolls: bool) -> Answer {
    let title = format!("Risk: {} against {defence_dice}", words::dice(attack_dice));
    let dice = json!({ "attack_dice": attack_dice, "defence_dice": defence_dice });
    let mut answer = Answer::new(title, words::risk_rules(rules), joined(dice, json!(rules)));
    let battle = rules.battle(attack_dice, defence_dice);
    let [attacker, defender] = [Role::Attacker, Role::Defender].map(|role| decimal(battle.mean_losses(role)));
    let (lost, killed) = (fixed(attacker, 3), fixed(defender, 3));
    answer.page.lead.push(format!("On average the attacker loses {lost} units and the defender {killed}."));

    let rows = battle.fractions().map(|(losses, fraction)| {
        let [chance, exactly] = chance_cells(fraction);
        [losses.to_string().into(), (battle.pairs - losses).to_string().into(), chance, exactly]
    });
    let columns = ["Attacker loses", "Defender loses", "Chance", "Exactly"].map(Column::number);
    answer.page.sections.push(table("Outcomes", columns, rows));
    answer.record(json!({
        "outcomes": outcomes(battle).collect::<Value>(),
        "expected_attacker_losses": attacker,
        "expected_defender_losses": defender,
    }));
    answer.add_csv("outcomes.csv", outcomes(battle));
    if with_rolls {
        add_rolls(&mut answer, Role::Attacker, attack_dice, &rules.attack);
        add_rolls(&mut answer, Role::Defender, defence_dice, &rules.defence);
    }
    answer
}

fn add_rolls(answer: &mut Answer, role: Role, dice: usize, side: &Side) {
    let role = words::role(role);
    let rows = Roll::of(dice, side.ships).chances().map(|(faces, fraction)| {
        let [chance, exactly] = chance_cells(fraction);
        [shown(faces, side.card).into(), chance, exactly]
    });
    let columns = [Column::text("Dice"), Column::number("Chance"), Column::number("Exactly")];
    let caption = "From high to low, after ships and cards.";
    answer.page.sections.push(table(format!("The {role}'s rolls"), columns, rows).caption(caption));
    answer.summary[format!("{role}_rolls")] = rolls(dice, *side).collect();
    answer.add_csv(format!("{role}-rolls.csv"), rolls(dice, *side));
}

pub fn outcomes(battle: Battle) -> impl Iterator<Item = Value> {
    battle.fractions().map(move |(losses, fraction)| {
        let losses = json!({ "attacker_losses": losses, "defender_losses": battle.pairs - losses });
        joined(losses, chance_fields(fraction))
    })
}

pub fn rolls(dice: usize, side: Side) -> impl Iterator<Item = Value> {
    Roll::of(dice, side.ships).chances().map(move |(faces, fraction)| {
        joined(json!({ "roll": shown(faces, side.card) }), chance_fields(fraction))
    })
}

pub fn chance_fields(fraction: Fraction) -> Value {
    json!({ "chance": decimal(fraction), "fraction": fraction.to_string() })
}

fn chance_cells(fraction: Fraction) -> [Cell; 2] {
    [words::plain_chance(words::odds_of(fraction)).into(), fraction.to_string().into()]
}

fn shown(faces: &[u8], card: u8) -> String {
    faces.iter().map(|face| face.saturating_add(card).to_string()).collect::<Vec<_>>().join(" ")
}
