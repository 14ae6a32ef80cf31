//! A whole Risk invasion.

use serde::Serialize;
use serde_json::{Value, json};

use super::{Answer, MAX_DRAWN, chance_table, table, words};
use crate::error::{Error, Result};
use crate::odds::risk::{Invasion, Losses, MAX_UNITS, Rules};
use crate::odds::{Chance, Percent};
use crate::render::number::{count, counted, fixed};
use crate::render::page::{Axis, Body, Cell, Chart, Column, Section, Series};
use crate::render::svg;

/// Armies up to this size get a table of their losses, and larger ones a chart.
const MAX_LISTED: usize = 20;
/// A chart leaves out this much of each tail.
const TAIL: f64 = 1e-4;

#[derive(Clone, Copy, Debug)]
pub enum Attackers {
    Exactly(u32),
    /// The fewest who win with this chance.
    Needed(Percent),
}

/// Armies are from 1 to [`MAX_UNITS`].
#[derive(Clone, Copy, Debug, Serialize)]
pub struct InvasionQuestion {
    #[serde(skip)]
    pub attackers: Attackers,
    pub defenders: u32,
    #[serde(flatten)]
    pub rules: Rules,
    /// The most that the defender rolls.
    pub defence_dice: usize,
    /// The attacker gives up with this many units or fewer.
    pub stop_at: u32,
}

/// Fails only if the attacker would stop before the first battle.
pub fn invasion(question: &InvasionQuestion) -> Result<Answer> {
    let &InvasionQuestion { defenders, stop_at, .. } = question;
    let invasion = Invasion::new(&question.rules, question.defence_dice, stop_at as usize);
    let mut answer = Answer::new("Invasion".into(), rules(question), json!({ "attackers": null }));
    answer.record(json!(question));
    let attackers = match question.attackers {
        Attackers::Exactly(attackers) if attackers <= stop_at => {
            return Err(Error::input(format!("an army of {attackers} would stop before its first battle"))
                .at("--stop-at")
                .help("stop at fewer units than attack"));
        }
        Attackers::Exactly(attackers) => attackers as usize,
        Attackers::Needed(target) => {
            answer.doubt("the chance asked for", target);
            let needed = invasion.needed(defenders as usize, target);
            answer.page.lead.push(words::need(
                needed.map(|size| size as u32),
                "attacker",
                "win",
                target,
                MAX_UNITS,
            ));
            answer.summary["target"] = json!(target.share());
            let Some(attackers) = needed else { return Ok(answer) };
            attackers
        }
    };
    answer.page.title += &format!(": {} v {}", count(attackers as u64), count(defenders.into()));
    let losses = invasion.losses(attackers, defenders as usize);
    let (odds, verdict) = (losses.odds, invasion.verdict(&losses));
    answer.page.sections.push(chance_table("Wipes out the defender", odds, verdict));
    answer.record(
        json!({ "attackers": attackers, "win": odds.yes.value, "fail": odds.no.value, "verdict": verdict }),
    );
    add_losses(&mut answer, &losses);
    Ok(answer)
}

fn add_losses(answer: &mut Answer, losses: &Losses) {
    let sides = [("Attacker", &losses.attacker[..]), ("Defender", &losses.defender[..])];
    let rows = sides.map(|(name, chances)| {
        let [low, median, high] = [0.05, 0.5, 0.95].map(|share| count(percentile(chances, share) as u64));
        [name.into(), fixed(mean(chances), 2), low, median, high].map(Cell::from)
    });
    let [average, low, median, high] = ["Mean", "p5", "Median", "p95"].map(Column::number);
    answer.page.sections.push(table("Losses", [Column::text("Side"), average, low, median, high], rows));

    const CHART: &str = "How the losses are spread";
    let numbers = 0..losses.attacker.len().max(losses.defender.len());
    let chart = chart(sides);
    answer.files.push(("losses.svg".into(), svg::render(&chart, CHART)));
    answer.page.sections.push(if numbers.end <= MAX_LISTED + 1 {
        let rows = numbers.clone().map(|lost| {
            let [attacker, defender] = sides.map(|(_, chances)| listed_chance(chances, lost));
            [lost.to_string(), attacker, defender].map(Cell::from)
        });
        table(
            "The chance of each number of losses",
            ["Losses", "Attacker", "Defender"].map(Column::number),
            rows,
        )
    } else {
        Section::new(CHART, Body::Chart(chart))
    });
    answer.record(json!({
        "expected_attacker_losses": mean(&losses.attacker),
        "expected_defender_losses": mean(&losses.defender),
        "attacker_losses": losses.attacker,
        "defender_losses": losses.defender,
    }));
    let row = |lost: usize| -> Value {
        json!({ "losses": lost, "attacker": losses.attacker.get(lost), "defender": losses.defender.get(lost) })
    };
    answer.add_csv("losses.csv", numbers.map(row));
}

/// Armies small enough to be listed have no chance too small for a float, so 0 means never.
fn listed_chance(chances: &[f64], lost: usize) -> String {
    match chances.get(lost) {
        None => String::new(),
        Some(0.0) => "never".into(),
        Some(_) if chances.iter().filter(|&&chance| chance > 0.0).count() == 1 => "always".into(),
        Some(&chance) => words::uncertain(Chance::new(chance)),
    }
}

/// Running totals: units fall in twos, so the chances themselves make a sawtooth.
fn chart(sides: [(&str, &[f64]); 2]) -> Chart {
    let [attacker, defender] =
        sides.map(|(_, chances)| [TAIL, 1.0 - TAIL].map(|share| percentile(chances, share)));
    let (first, last) = (attacker[0].min(defender[0]).saturating_sub(1), attacker[1].max(defender[1]));
    let step = (last - first).div_ceil(MAX_DRAWN).max(1);
    let numbers: Vec<usize> = (first..last).step_by(step).chain([last]).collect();
    let series = sides.map(|(name, chances)| {
        let at_most = |lost: &usize| chances.iter().take(lost + 1).sum::<f64>().min(1.0);
        Series::new(name, numbers.iter().map(at_most).collect())
    });
    Chart {
        x: Axis::new("units lost"),
        y: Axis::percent("chance of this many or fewer"),
        xs: numbers.iter().map(|&lost| lost as f64).collect(),
        series: series.into(),
        ..Chart::default()
    }
}

fn mean(chances: &[f64]) -> f64 {
    chances.iter().enumerate().map(|(lost, chance)| lost as f64 * chance).sum()
}

/// The fewest losses that are not exceeded with the chance `share`.
fn percentile(chances: &[f64], share: f64) -> usize {
    let mut sum = 0.0;
    let reaches = |chance: &f64| {
        sum += chance;
        sum >= share
    };
    chances.iter().position(reaches).unwrap_or(chances.len() - 1)
}

fn rules(question: &InvasionQuestion) -> String {
    let mut rules =
        format!("{} Up to 3 dice against {}.", words::risk_rules(&question.rules), question.defence_dice);
    if question.stop_at > 0 {
        rules += &format!(" The attacker stops at {} or fewer.", counted(question.stop_at.into(), "unit"));
    }
    rules
}
