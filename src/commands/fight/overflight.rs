//! `ufosim fight overflight`.

use super::report::{Fights, Kind};
use super::story;
use super::trials::{self, Case, FILE, Measure, Telling};
use crate::campaign::sky::{Overflight, Sky};
use crate::commands::command::{Command, Writes};
use crate::commands::context::Context;
use crate::commands::flags::ScenarioArgs;
use crate::error::Result;
use crate::scenario::rules::check_fight_length;

const MAX_WEAPONS: u32 = 200;

const MEASURES: [Measure; 2] = [
    Measure { name: "ufo_down", label: "the UFO is downed", scale: None, table: Some("Chance of a kill") },
    Measure {
        name: "ufo_hull",
        label: "the UFO's hull at the end",
        scale: Some(1.0),
        table: Some("Hull left"),
    },
];

/// Fly a UFO across a base, under the fire of batteries or SAM sites
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ufosim fight overflight ufoai-2.5
  ufosim fight overflight --battery sam --number 2 --ufo fighter --tell")]
pub struct Request {
    /// The kind of weapon, from `batteries`: sam, missile or laser [default: all]
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    battery: Vec<String>,
    /// How many weapons. A SAM site has two
    #[arg(
        long,
        value_name = "N",
        value_delimiter = ',',
        default_value = "1,2,4",
        allow_negative_numbers = true
    )]
    number: Vec<String>,
    /// The UFO type [default: all]
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    ufo: Vec<String>,
    /// Seconds in a flight step [default: the player's]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    step: Option<String>,
    #[command(flatten)]
    telling: Telling,
    #[command(flatten)]
    scenario: ScenarioArgs,
}

impl Command for Request {
    type Answer = Fights;
    const WRITES: Writes = Writes::FolderIfAsked;

    fn run(&self, cx: &Context) -> Result<Fights> {
        let scenario = trials::scenario_at_step(cx, &self.scenario, self.step.as_deref())?;
        let (rules, config, step) = (scenario.rules(), scenario.config(), scenario.rules().sky.step);
        let batteries = trials::chosen("--battery", "battery", &self.battery, &config.batteries)?;
        let numbers = trials::counts("--number", &self.number, "weapons", 1..=MAX_WEAPONS)?;
        let ufos = trials::chosen("--ufo", "UFO type", &self.ufo, &config.ufos)?;
        trials::check_cases(batteries.len() * numbers.len() * ufos.len())?;

        let mut cases = Vec::new();
        for &battery in &batteries {
            for (&number, &ufo) in numbers.iter().flat_map(|number| ufos.iter().map(move |ufo| (number, ufo)))
            {
                let (id, ufo_id) = (&config.batteries.keys()[battery], &config.ufos.keys()[ufo]);
                let overflight =
                    Overflight { gun: &rules.sky.batteries[battery], number, ufo: &rules.sky.ufos[ufo] };
                check_fight_length(&format!("the {ufo_id}'s overflight"), overflight.seconds(), step)
                    .map_err(|error| error.at(format!("ufos.{ufo_id}.speed")))?;
                let case = Case::new(format!("{number} × {id}"), ufo_id);
                cases.push((
                    case.named("battery", id).with("number", number).named("ufo", ufo_id).with("step", step),
                    overflight,
                ));
            }
        }
        let story = self.telling.dice(&scenario, cases.len(), "--battery, --number and --ufo")?.map(|dice| {
            let ((case, overflight), mut sky) = (&cases[0], Sky::over_a_base(rules, step));
            sky.tells_shots = true;
            overflight.play(&mut sky, dice);
            story::of_sky(
                &sky,
                config,
                (&config.batteries.keys()[batteries[0]], overflight.number),
                &case.column,
            )
        });
        cx.declare(&format!("fight overflight {}", scenario.name()), &[FILE], &scenario.inputs())?;
        let cases = trials::tally(cx, &scenario, &MEASURES, &cases, |overflight, dice| {
            let hull = overflight.play(&mut Sky::over_a_base(rules, step), dice).ufo_hull;
            [(hull == 0).into(), hull.into()]
        })?;
        let setting = format!(
            "The UFO is tracked, and flies straight across weapons that are loaded and ready. A step is {step} s."
        );
        let kind =
            Kind { title: "Overflights", rows: "weapons", columns: "UFO", measures: &MEASURES, setting };
        Ok(Fights::new(&scenario, kind, cases, story))
    }
}
