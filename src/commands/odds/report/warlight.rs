//! A WarLight attack.

use serde_json::{Value, json};

use super::graph::{self, Span};
use super::{Answer, chance_table, table, terms, words};
use crate::odds::warlight::{Army, Attack, MAX_ARMY, Rounding, Rules};
use crate::odds::{Odds, Percent};
use crate::render::number::{count, fixed};
use crate::render::page::Column;

#[derive(Clone, Debug)]
pub struct WarlightQuestion {
    pub attack: Attack,
    /// Replaces one army by the smallest that has its way with this chance.
    pub smallest: Option<(Army, Percent)>,
    /// The armies to graph the chance over.
    pub graphs: Vec<Army>,
    /// The sizes that the graphs cover. Without it they cover those where the chance moves.
    pub span: Option<Span>,
    pub terms: bool,
    /// How often the attack is made.
    pub times: u32,
    /// The attackers and defenders of other attacks.
    pub others: Vec<(u32, u32)>,
}

impl WarlightQuestion {
    /// The odds of `attack`, and nothing more.
    pub fn new(attack: Attack) -> Self {
        Self {
            attack,
            smallest: None,
            graphs: Vec::new(),
            span: None,
            terms: false,
            times: 1,
            others: Vec::new(),
        }
    }
}

pub fn warlight(question: &WarlightQuestion) -> Answer {
    let mut attack = question.attack;
    let mut answer = Answer::new("WarLight".into(), rules(&attack.rules), attack);
    answer.doubt("the offence kill rate", attack.rules.offence);
    answer.doubt("the defence kill rate", attack.rules.defence);
    answer.doubt("the luck", attack.rules.luck);
    if let Some((army, target)) = question.smallest {
        answer.doubt("the chance asked for", target);
        let needed = attack.needed(army, target);
        answer.page.lead.push(words::need(needed, noun(army), verb(army), target, MAX_ARMY));
        answer.record(json!({ format!("{}s", noun(army)): needed, "target": target.share() }));
        let Some(size) = needed else { return answer };
        attack = attack.with(army, size);
    }
    answer.page.title += &format!(": {}", versus(&attack));
    let odds = attack.odds();
    answer.page.sections.push(chance_table("Takes the territory", odds, odds.verdict()));
    answer.record(odds_fields(odds));
    add_armies(&mut answer, &attack);
    if question.times > 1 || !question.others.is_empty() {
        add_several(&mut answer, &attack, question);
    }
    for &army in &question.graphs {
        graph::add(&mut answer, &attack, army, question.span);
    }
    if question.terms {
        terms::add(&mut answer, &attack);
    }
    answer
}

fn add_armies(answer: &mut Answer, attack: &Attack) {
    let [attacker_losses, defender_losses] = attack.mean_losses();
    let [to_win, to_hold] = [Army::Attackers, Army::Defenders].map(|army| attack.guarantee(army));
    let row = |name: &str, size: u32, losses, guarantee: Option<u128>| {
        let guarantee = guarantee.map_or("no number".into(), army_size);
        [name.into(), count(size.into()), fixed(losses, 2), guarantee].map(Into::into)
    };
    let [size, losses, sure] = ["Size", "Expected losses", "Smallest that cannot fail"].map(Column::number);
    let rows = [
        row("Attackers", attack.attackers, attacker_losses, to_win),
        row("Defenders", attack.defenders, defender_losses, to_hold),
    ];
    answer.page.sections.push(table("Armies", [Column::text("Army"), size, losses, sure], rows));
    let number = |size: u128| u64::try_from(size).map_or(json!(size as f64), Value::from);
    answer.record(json!({
        "expected_attacker_losses": attacker_losses,
        "expected_defender_losses": defender_losses,
        "guaranteed_attackers": to_win.map(number),
        "guaranteed_defenders": to_hold.map(number),
    }));
}

fn add_several(answer: &mut Answer, attack: &Attack, question: &WarlightQuestion) {
    let others =
        question.others.iter().map(|&(attackers, defenders)| (attack.rules.attack(attackers, defenders), 1));
    let (mut all_fail, mut all_win) = (!Odds::NEVER, !Odds::NEVER);
    let mut rows = Vec::new();
    for (attack, times) in std::iter::once((*attack, question.times)).chain(others) {
        let odds = attack.odds();
        all_fail = all_fail.and((!odds).every_time(times));
        all_win = all_win.and(odds.every_time(times));
        rows.push([versus(&attack).into(), count(times.into()).into(), words::success(odds, odds.verdict())]);
    }
    let columns =
        [Column::text("Attack"), Column::number("Times"), Column::number("Each takes its territory")];
    answer.page.sections.push(table("Several attacks", columns, rows));
    let columns = ["All fail", "At least one succeeds", "All succeed"].map(Column::number);
    let row = [all_fail, !all_fail, all_win].map(|odds| words::plain_chance(odds).into());
    answer.page.sections.push(table("Together", columns, [row]));
    answer.record(json!({
        "all_fail": all_fail.yes.value,
        "log10_all_fail": all_fail.yes.log10(),
        "all_win": all_win.yes.value,
        "log10_all_win": all_win.yes.log10(),
    }));
}

/// The logarithm of an impossible event is null.
pub fn odds_fields(odds: Odds) -> Value {
    json!({
        "win": odds.yes.value,
        "fail": odds.no.value,
        "log10_win": odds.yes.log10() + 0.0,
        "log10_fail": odds.no.log10() + 0.0,
        "verdict": odds.verdict(),
    })
}

/// A guarantee can be past the whole numbers that a float holds.
pub fn army_size(size: u128) -> String {
    if size < 1 << 53 { count(size as u64) } else { format!("about {size:.3e}") }
}

pub fn noun(army: Army) -> &'static str {
    match army {
        Army::Attackers => "attacker",
        Army::Defenders => "defender",
    }
}

pub fn verb(army: Army) -> &'static str {
    if army == Army::Attackers { "win" } else { "hold" }
}

fn versus(attack: &Attack) -> String {
    format!("{} v {}", count(attack.attackers.into()), count(attack.defenders.into()))
}

fn rules(&Rules { offence, defence, luck, rounding }: &Rules) -> String {
    let rounding = if rounding == Rounding::Weighted { "weighted" } else { "straight" };
    format!("Offence {offence}, defence {defence}, luck {luck}, {rounding} rounding.")
}
