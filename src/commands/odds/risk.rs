//! `ufosim odds risk`.

use std::path::Path;

use serde::Serialize;

use super::dice::{Exact, Forces, OneBattle, choices_table, dice, game, over_one_denominator, shown};
use super::words::Digits;
use crate::commands::command::{Answer, Command, File, Writes};
use crate::commands::context::Context;
use crate::error::Result;
use crate::odds::risk::{Choice, Choosing, Outcome, Role, Side, decimal};
use crate::render::csv::Csv;
use crate::render::page::{Page, Section};

const FILES: [&str; 3] = ["outcomes.csv", "attacker-rolls.csv", "defender-rolls.csv"];

/// One battle in Risk, Risk Legacy or Star Wars Risk, as exact fractions
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:
  ufosim odds risk 3 2
  ufosim odds risk 3 2 --attack-ships 1,2,0 --defence-card 1
  ufosim odds risk 3 2 --defence-top -1 --defence-chooses
  ufosim odds risk 3 3 --ties attacker --rolls"
)]
pub struct Request {
    /// The attacker's dice, 1 to 3
    #[arg(value_name = "ATTACK_DICE", value_parser = dice)]
    attack: usize,
    /// The defender's dice, 1 to 3
    #[arg(value_name = "DEFENCE_DICE", value_parser = dice)]
    defence: usize,
    /// Also list what each side's dice can show
    #[arg(long)]
    rolls: bool,
    #[command(flatten)]
    digits: Digits,
    #[command(flatten)]
    forces: Forces,
    /// The defender sees the attack, and rolls fewer dice where that makes for a better exchange
    #[arg(long, alias = "defense-chooses", help_heading = "Rules")]
    defence_chooses: bool,
}

#[derive(Serialize)]
pub struct Battle {
    #[serde(flatten)]
    battle: OneBattle,
    outcomes: Vec<OutcomeRow>,
    expected_attacker_losses: f64,
    expected_defender_losses: f64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    choices: Vec<Choice>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    attacker_rolls: Vec<RollRow>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    defender_rolls: Vec<RollRow>,
    #[serde(skip)]
    digits: Digits,
}

#[derive(Serialize)]
pub struct OutcomeRow {
    attacker_losses: usize,
    defender_losses: usize,
    #[serde(flatten)]
    exact: Exact,
}

impl OutcomeRow {
    pub fn new(Outcome { attacker_losses, defender_losses, chance }: Outcome) -> Self {
        Self { attacker_losses, defender_losses, exact: Exact::new(chance) }
    }
}

#[derive(Serialize)]
pub struct RollRow {
    roll: String,
    #[serde(flatten)]
    exact: Exact,
}

impl RollRow {
    pub fn all(dice: usize, side: &Side) -> Vec<Self> {
        let row = |(faces, chance): (Vec<u8>, _)| Self { roll: shown(&faces), exact: Exact::new(chance) };
        side.rolls(dice, dice).into_iter().map(row).collect()
    }
}

impl Command for Request {
    type Answer = Battle;
    const WRITES: Writes = Writes::FolderIfAsked;

    fn run(&self, cx: &Context) -> Result<Battle> {
        let battle = self.forces.battle(self.attack, self.defence)?;
        cx.declare("odds risk", &FILES[..if self.rolls { 3 } else { 1 }], &[])?;
        let (choices, outcomes) = match self.defence_chooses {
            true => Choosing::new(&battle.rules, self.defence).battle(self.attack),
            false => (Vec::new(), battle.rules.battle(self.attack, self.defence).outcomes()),
        };
        let rolls = |dice, side| if self.rolls { RollRow::all(dice, side) } else { Vec::new() };
        Ok(Battle {
            battle,
            expected_attacker_losses: decimal(Outcome::mean_losses(&outcomes, Role::Attacker)),
            expected_defender_losses: decimal(Outcome::mean_losses(&outcomes, Role::Defender)),
            outcomes: outcomes.into_iter().map(OutcomeRow::new).collect(),
            choices,
            attacker_rolls: rolls(self.attack, &battle.rules.attack),
            defender_rolls: rolls(self.defence, &battle.rules.defence),
            digits: self.digits,
        })
    }
}

impl Answer for Battle {
    fn page(&self) -> Page {
        let (mut page, digits) = (self.battle.page(game(&self.battle.rules)), self.digits);
        let [lost, killed] =
            [self.expected_attacker_losses, self.expected_defender_losses].map(|it| digits.mean(it, 3));
        page.lead.push(format!("On average the attacker loses {lost} units and the defender {killed}."));
        let exactly = over_one_denominator(self.outcomes.iter().map(|row| row.exact));
        let rows = self.outcomes.iter().map(|row| {
            let [lost, killed] = [row.attacker_losses, row.defender_losses].map(|it| it.to_string().into());
            vec![lost, killed, digits.chance(row.exact.odds()), exactly(row.exact)]
        });
        page.sections.push(Section::table(
            "Outcomes",
            &["Attacker loses", "Defender loses", "Chance", "Exactly"],
            rows,
        ));
        page.sections.extend(choices_table("The defender's best choice", &self.choices));
        for (role, rolls) in [("attacker", &self.attacker_rolls), ("defender", &self.defender_rolls)] {
            let exactly = over_one_denominator(rolls.iter().map(|row| row.exact));
            let rows = rolls
                .iter()
                .map(|row| vec![(&row.roll).into(), digits.chance(row.exact.odds()), exactly(row.exact)]);
            let table = Section::table(format!("The {role}'s rolls"), &["Dice:", "Chance", "Exactly"], rows);
            page.sections
                .extend((!rolls.is_empty()).then(|| table.caption("From high to low, after every bonus.")));
        }
        page
    }

    fn files(&self, _: &Path) -> Result<Vec<File>> {
        let texts = [Csv::of(&self.outcomes), Csv::of(&self.attacker_rolls), Csv::of(&self.defender_rolls)];
        Ok(FILES
            .into_iter()
            .zip(texts)
            .filter(|file| !file.1.is_empty())
            .map(|(name, text)| File::new(name, text))
            .collect())
    }
}
