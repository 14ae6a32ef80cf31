//! `ufosim odds ships`.

use std::path::Path;

use serde::Serialize;

use super::dice::{Forces, OneBattle, as_text, dice};
use super::words::Digits;
use crate::commands::command::{Answer, Command, File, Writes};
use crate::commands::context::Context;
use crate::error::Result;
use crate::odds::risk::{Build, DEFENCE_DICE, Fraction, Kind, Role, decimal};
use crate::render::csv::Csv;
use crate::render::page::{Cell, Page, Section};

const FILE: &str = "order.csv";

/// Star Wars Risk: the best order in which each side can build ships
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:
  ufosim odds ships
  ufosim odds ships 3 1
  ufosim odds ships 3 2 --attack-ships 0,1,0 --defence-ships 1,1,0"
)]
pub struct Request {
    /// The attacker's dice, 1 to 3
    #[arg(value_name = "ATTACK_DICE", default_value = "3", value_parser = dice)]
    attack: usize,
    /// The defender's dice, 1 to 3 [default: 2]
    #[arg(value_name = "DEFENCE_DICE", value_parser = dice)]
    defence: Option<usize>,
    #[command(flatten)]
    digits: Digits,
    #[command(flatten)]
    forces: Forces,
}

#[derive(Serialize)]
pub struct Orders {
    #[serde(flatten)]
    battle: OneBattle,
    attacker_order: Vec<Kind>,
    defender_order: Vec<Kind>,
    steps: Vec<Step>,
    #[serde(skip)]
    digits: Digits,
}

#[derive(Serialize)]
pub struct Step {
    side: Role,
    step: usize,
    ship: Kind,
    expected_losses: f64,
    #[serde(serialize_with = "as_text")]
    fraction: Fraction,
    #[serde(skip)]
    build: Build,
}

impl Step {
    /// Each side builds on from the ships it has, while the other's stay as they are.
    pub fn all(battle: OneBattle) -> Vec<Self> {
        let steps = |side| {
            let order = battle.rules.best_order(side, battle.attack_dice, battle.defence_dice);
            (1..).zip(order).map(move |(step, build): (_, Build)| {
                let fraction = build.mean_losses;
                Self { side, step, ship: build.kind, expected_losses: decimal(fraction), fraction, build }
            })
        };
        steps(Role::Attacker).chain(steps(Role::Defender)).collect()
    }
}

impl Command for Request {
    type Answer = Orders;
    const WRITES: Writes = Writes::FolderIfAsked;

    fn run(&self, cx: &Context) -> Result<Orders> {
        let battle = self
            .forces
            .battle(self.attack, self.defence.or(self.forces.defence_dice).unwrap_or(DEFENCE_DICE))?;
        cx.declare("odds ships", &[FILE], &[])?;
        let steps = Step::all(battle);
        let [attacker_order, defender_order] = [Role::Attacker, Role::Defender]
            .map(|side| steps.iter().filter(|step| step.side == side).map(|step| step.ship).collect());
        Ok(Orders { battle, attacker_order, defender_order, steps, digits: self.digits })
    }
}

impl Answer for Orders {
    fn page(&self) -> Page {
        let (mut page, OneBattle { attack_dice, defence_dice, rules }) =
            (self.battle.page("Star Wars Risk, ships to build"), self.battle);
        for (side, order) in [(Role::Attacker, &self.attacker_order), (Role::Defender, &self.defender_order)]
        {
            let kinds: Vec<&str> = order.iter().map(|kind| kind.name()).collect();
            let advice = if order.is_empty() { "no ship would help".into() } else { kinds.join(", ") };
            page.lead.push(format!("For the {}: {advice}.", side.name()));
            let mut before = decimal(rules.battle(attack_dice, defence_dice).mean_losses(side));
            let rows = self.steps.iter().filter(|step| step.side == side).map(
                |Step { step, expected_losses, build, .. }| {
                    let kinds: Vec<_> =
                        [build.kind].iter().chain(&build.equals).map(|kind| kind.name()).collect();
                    let change = expected_losses - std::mem::replace(&mut before, *expected_losses);
                    let [losses, change] = [*expected_losses, change].map(|it| self.digits.mean(it, 4));
                    let [fighters, bombers, capitals] =
                        Kind::ALL.map(|kind| build.ships.count(kind).to_string());
                    [step.to_string(), kinds.join(" or "), fighters, bombers, capitals, losses, change]
                        .map(Cell::from)
                        .into()
                },
            );
            let titles = ["Step", "Build:", "Fighters", "Bombers", "Capitals", "Mean losses", "Change"];
            let table = Section::table(format!("The {}'s order", side.name()), &titles, rows);
            page.sections.extend((!order.is_empty()).then_some(table));
        }
        page
    }

    fn files(&self, _: &Path) -> Result<Vec<File>> {
        Ok(vec![File::new(FILE, Csv::of(&self.steps))])
    }
}
