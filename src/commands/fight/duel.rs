//! `ufosim fight duel`.

use super::map::Plotter;
use super::report::{Fights, Kind};
use super::story;
use super::trials::{self, Case, FILE, Measure, Telling};
use crate::campaign::sky::{Duel, Intruder, Pilot, Sky};
use crate::commands::command::{Command, Writes};
use crate::commands::context::Context;
use crate::commands::flags::ScenarioArgs;
use crate::error::{Error, Result};
use crate::input::parse_up_to;
use crate::render::number::{figure, plain};
use crate::scenario::config::Config;
use crate::scenario::rules::Design;

const MAX_CRAFT: u32 = 64;
const FURTHEST_START: f64 = 170.0;

const MEASURES: [Measure; 7] = [
    Measure { name: "ufo_down", label: "the UFO is downed", scale: None, table: Some("Chance of a kill") },
    Measure {
        name: "any_lost",
        label: "a craft is lost",
        scale: None,
        table: Some("Chance of losing a craft"),
    },
    Measure {
        name: "never_caught",
        label: "the UFO is never caught",
        scale: None,
        table: Some("Chance of never catching it"),
    },
    Measure { name: "ufo_hull", label: "the UFO's hull at the end", scale: Some(1.0), table: None },
    Measure { name: "craft_lost", label: "craft lost", scale: Some(1.0), table: None },
    Measure { name: "craft_hull", label: "hull of the craft that come home", scale: Some(1.0), table: None },
    Measure {
        name: "hours",
        label: "hours until the last is home or down",
        scale: Some(3600.0),
        table: None,
    },
];

/// Send craft after a UFO. With no flags: each craft and fit against each UFO
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ufosim fight duel ufoai-2.5
  ufosim fight duel --fit stock,missiles --number 1,2,3 --ufo fighter,harvester --step 6
  ufosim fight duel --fit stock --ufo fighter --course over --start 10 --tell")]
pub struct Request {
    /// The craft, such as stiletto [default: the one that each fit is meant for]
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    craft: Vec<String>,
    /// What it carries, from `fits` [default: every armed fit]
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    fit: Vec<String>,
    /// How many are sent together
    #[arg(long, value_name = "N", value_delimiter = ',', default_value = "1", allow_negative_numbers = true)]
    number: Vec<String>,
    /// Each pilot's targeting and evading. 0 is a recruit, drawn anew for each fight
    #[arg(long, value_name = "N", default_value = "0", allow_negative_numbers = true)]
    skill: String,
    /// The UFO type [default: all]
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    ufo: Vec<String>,
    /// Degrees from the base at which the UFO starts [default: where the base's radar first finds it]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true)]
    start: Option<String>,
    /// Where the UFO is flying
    #[arg(long, value_enum, ignore_case = true, default_value = "random")]
    course: Course,
    /// Seconds in a flight step: 6 with the game's clock at 5 minutes a second, 72 at an hour [default: the player's]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    step: Option<String>,
    #[command(flatten)]
    telling: Telling,
    #[command(flatten)]
    scenario: ScenarioArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Course {
    /// Straight across the base
    Over,
    /// To a random point
    Random,
}

impl Command for Request {
    type Answer = Fights;
    const WRITES: Writes = Writes::FolderIfAsked;

    fn run(&self, cx: &Context) -> Result<Fights> {
        let scenario = trials::scenario_at_step(cx, &self.scenario, self.step.as_deref())?;
        let (rules, config, step) = (scenario.rules(), scenario.config(), scenario.rules().sky.step);
        let (designs, ufos) =
            (self.designs(config)?, trials::chosen("--ufo", "UFO type", &self.ufo, &config.ufos)?);
        let numbers = trials::counts("--number", &self.number, "craft", 1..=MAX_CRAFT)?;
        let skill = trials::count("--skill", &self.skill, "points of skill", 0..=100)? as u8;
        let (start, crosses_the_base) = (self.start(config)?, self.course == Course::Over);
        trials::check_cases(designs.len() * numbers.len() * ufos.len())?;

        let mut cases = Vec::new();
        for design in &designs {
            for (&number, &ufo) in numbers.iter().flat_map(|number| ufos.iter().map(move |ufo| (number, ufo)))
            {
                let (craft, ufo_id, frame) =
                    (design.craft_id(config), &config.ufos.keys()[ufo], &rules.sky.ufos[ufo]);
                let several = if numbers == [1] { String::new() } else { format!("{number} × ") };
                let case = Case::new(format!("{several}{craft}, {}", design.name), ufo_id)
                    .named("craft", craft)
                    .with("number", number)
                    .named("fit", &design.name)
                    .with("skill", skill)
                    .named("ufo", ufo_id)
                    .with("start", start)
                    .named("course", if crosses_the_base { "over" } else { "random" })
                    .with("step", step);
                let ufo = Intruder { frame, hull: frame.hull, start_degrees: start, crosses_the_base };
                let pilot = (skill > 0).then_some(Pilot { targeting: skill, evading: skill });
                cases.push((case, Duel { design, number, pilot, ufo }));
            }
        }
        let mut map = None;
        let story = self.telling.dice(&scenario, cases.len(), "--fit, --number and --ufo")?.map(|dice| {
            let ((case, duel), mut sky) = (&cases[0], Sky::over_a_base(rules, step));
            sky.tells_shots = true;
            let (craft, mut plotter) = (duel.design.craft_id(config), Plotter::default());
            duel.play_watched(&mut sky, dice, |sky| plotter.watch(sky));
            let story = story::of_sky(&sky, config, (craft, duel.number), &case.column);
            map = Some(plotter.map(&story, config.radar.base.detect, |flyer| match flyer {
                None => case.column.clone(),
                Some(_) if duel.number == 1 => case.row.clone(),
                Some(index) => format!("{craft} {}", index + 1),
            }));
            story
        });
        cx.declare(&format!("fight duel {}", scenario.name()), &[FILE], &scenario.inputs())?;
        let cases = trials::tally(cx, &scenario, &MEASURES, &cases, |duel, dice| {
            let end = duel.play(&mut Sky::over_a_base(rules, step), dice);
            let [down, any_lost, never_caught] =
                [end.ufo_hull == 0, end.craft_lost > 0, !end.was_fired_on].map(i64::from);
            [
                down,
                any_lost,
                never_caught,
                end.ufo_hull.into(),
                end.craft_lost.into(),
                end.craft_hull,
                end.seconds as i64,
            ]
        })?;
        let setting = format!(
            "The UFO starts {} degrees from the base, flying {}, and only shoots back. The pilots {}. A step is {step} s: \
             a craft fires once a step, so the game's clock speed changes these figures (try --step).",
            figure(start),
            if crosses_the_base { "straight across it" } else { "to a random point" },
            if skill == 0 { "are recruits".into() } else { format!("have skill {skill}") },
        );
        let kind = Kind { title: "Duels", rows: "craft, fit", columns: "UFO", measures: &MEASURES, setting };
        Ok(Fights::new(&scenario, kind, cases, story).with_map(map))
    }
}

impl Request {
    /// A fit goes on the craft that `--craft` names, else on its own, else on all that it suits.
    fn designs(&self, config: &Config) -> Result<Vec<Design>> {
        let all_craft = trials::chosen("--craft", "craft", &self.craft, &config.craft)?;
        let are_both_named = !self.craft.is_empty() && !self.fit.is_empty();
        let mut designs = Vec::new();
        for fit in trials::chosen("--fit", "fit", &self.fit, &config.fits)? {
            let (name, fit) = (&config.fits.keys()[fit], &config.fits[fit]);
            for &craft in &all_craft {
                if are_both_named {
                    designs
                        .push(Design::new(config, name, craft).map_err(|misfit| misfit.error.at("--fit"))?);
                } else if ["", &config.craft.keys()[craft]].contains(&fit.craft.as_str())
                    && (!fit.weapons.is_empty() || !self.fit.is_empty())
                {
                    designs.extend(Design::new(config, name, craft).ok());
                }
            }
        }
        if designs.is_empty() {
            return Err(Error::input("no craft has an armed fit that suits it")
                .at(if self.fit.is_empty() { "--craft" } else { "--fit" })
                .help("name both --craft and --fit, or add a fit: --set 'fits.mine.weapons=[\"shiva\"]'"));
        }
        designs.sort_by_key(|design| design.craft);
        Ok(designs)
    }

    fn start(&self, config: &Config) -> Result<f64> {
        let Some(text) = &self.start else { return Ok(config.radar.base.detect.min(FURTHEST_START)) };
        let checked = parse_up_to(text, FURTHEST_START).and_then(|degrees| match degrees {
            0.0..=FURTHEST_START => Ok(degrees),
            _ => Err(Error::input(format!("the start must be from 0 to {} degrees", plain(FURTHEST_START)))
                .help(format!("the base keeps track within {}", plain(config.radar.base.track)))),
        });
        checked.map_err(|error| error.at(format!("--start {text}")))
    }
}
