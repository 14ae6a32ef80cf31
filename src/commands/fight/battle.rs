//! `ufosim fight battle`.

use super::report::{Fights, Kind};
use super::story;
use super::trials::{self, Case, FILE, Measure, Telling};
use crate::campaign::fight_dice::FightDice;
use crate::campaign::ground::auto::{Field, Fighter, Side, Wound};
use crate::commands::command::{Command, Writes};
use crate::commands::context::Context;
use crate::commands::flags::ScenarioArgs;
use crate::error::Result;
use crate::input::{parse_number, unknown};
use crate::render::number::counted;
use crate::scenario::config::{Config, Health, MAX_ALIENS, MAX_INTEREST, MissionKind};
use crate::scenario::{Files, Scenario};

const MEASURES: [Measure; 5] = [
    Measure { name: "won", label: "the battle is won", scale: None, table: Some("Chance of a win") },
    Measure { name: "soldiers_lost", label: "soldiers lost", scale: Some(1.0), table: Some("Soldiers lost") },
    Measure {
        name: "civilians_lost",
        label: "civilians lost",
        scale: Some(1.0),
        table: Some("Civilians lost"),
    },
    Measure { name: "aliens_left", label: "aliens left", scale: Some(1.0), table: None },
    Measure { name: "squad_health", label: "the living soldiers' health", scale: Some(1.0), table: None },
];

/// Auto-resolve a ground battle. --difficulty also takes the campaign's number, from -4 to 4
#[derive(clap::Args)]
#[command(mut_arg("difficulty", |flag| flag.allow_negative_numbers(true)))]
#[command(after_help = "Examples:
  ufosim fight battle ufoai-2.5 --difficulty veryhard
  ufosim fight battle --category terror --interest 280 --aliens 8 --wounded 4 --tell")]
pub struct Request {
    /// The mission's category, which with --interest chooses the aliens' species
    #[arg(long, value_name = "ID", value_delimiter = ',', default_value = "recon")]
    category: Vec<String>,
    /// The overall interest at the mission's birth [default: the initial interest]
    #[arg(long, value_name = "N", value_delimiter = ',', allow_negative_numbers = true)]
    interest: Vec<String>,
    /// How many aliens there are
    #[arg(
        long,
        value_name = "N",
        value_delimiter = ',',
        default_value = "4,6,8,10,12",
        allow_negative_numbers = true
    )]
    aliens: Vec<String>,
    /// How many civilians there are
    #[arg(long, value_name = "N", default_value = "6", allow_negative_numbers = true)]
    civilians: String,
    /// How many new recruits fight
    #[arg(long, value_name = "N", default_value = "8", allow_negative_numbers = true)]
    soldiers: String,
    /// How many of them start at half their health
    #[arg(long, value_name = "N", default_value = "0", allow_negative_numbers = true)]
    wounded: String,
    #[command(flatten)]
    telling: Telling,
    #[command(flatten)]
    scenario: ScenarioArgs,
}

struct Battle<'r> {
    species: &'r [Health],
    aliens: u32,
    civilians: u32,
    soldiers: u32,
    wounded: u32,
}

impl Battle<'_> {
    fn play(&self, config: &Config, mut dice: FightDice, witness: impl FnMut(Wound)) -> Field {
        let mut field = Field::default();
        for soldier in 0..self.soldiers {
            let recruit = Fighter::fresh(config.auto_resolve.soldier_health, &mut dice);
            let health = if soldier < self.wounded { (recruit.health / 2).max(1) } else { recruit.health };
            field.sides[Side::Soldiers as usize].push(Fighter { health, ..recruit });
        }
        field.set(config, self.species, [self.aliens, self.civilians], &mut dice);
        field.fight(config, &mut dice, witness);
        field
    }
}

impl Command for Request {
    type Answer = Fights;
    const WRITES: Writes = Writes::FolderIfAsked;

    fn run(&self, cx: &Context) -> Result<Fights> {
        let scenario = self.scenario(cx)?;
        let (config, difficulty) = (scenario.config(), scenario.config().auto_resolve.difficulty);
        let mut interests =
            trials::counts("--interest", &self.interest, "points of interest", 0..=MAX_INTEREST)?;
        if interests.is_empty() {
            interests.push(config.interest.initial);
        }
        let numbers = trials::counts("--aliens", &self.aliens, "aliens", 1..=MAX_ALIENS)?;
        let civilians = trials::count("--civilians", &self.civilians, "civilians", 0..=100)?;
        let soldiers = trials::count("--soldiers", &self.soldiers, "soldiers", 1..=64)?;
        let wounded = trials::count("--wounded", &self.wounded, "soldiers", 0..=soldiers)?;
        trials::check_cases(self.category.len() * interests.len() * numbers.len())?;

        let mut cases = Vec::new();
        for category in &self.category {
            let team = team_of(config, category)?;
            for (&interest, &aliens) in
                interests.iter().flat_map(|it| numbers.iter().map(move |aliens| (it, aliens)))
            {
                let species = scenario.rules().lineups.species(config, team, interest);
                let species = species.ok_or_else(|| trials::lacking(&format!("entry `lineups.{team}`")))?;
                let case = Case::new(format!("{category}, {interest}"), counted(aliens.into(), "alien"))
                    .named("category", category)
                    .with("interest", interest)
                    .with("aliens", aliens)
                    .with("civilians", civilians)
                    .with("soldiers", soldiers)
                    .with("wounded", wounded)
                    .with("difficulty", difficulty);
                cases.push((case, Battle { species, aliens, civilians, soldiers, wounded }));
            }
        }
        let story =
            self.telling.dice(&scenario, cases.len(), "--category, --interest and --aliens")?.map(|dice| {
                let mut wounds = Vec::new();
                cases[0].1.play(config, dice, |wound| wounds.push(wound));
                story::of_battle(&wounds)
            });
        cx.declare(&format!("fight battle {}", scenario.name()), &[FILE], &scenario.inputs())?;
        let cases = trials::tally(cx, &scenario, &MEASURES, &cases, |battle, dice| {
            let field = battle.play(config, dice, |_| {});
            let (won, health) =
                (field.living(Side::Soldiers) > 0, field.sides[0].iter().map(|it| it.health).sum());
            [
                won.into(),
                field.dead(Side::Soldiers),
                field.dead(Side::Civilians),
                field.living(Side::Aliens),
                health,
            ]
            .map(i64::from)
        })?;
        let setting = format!(
            "The squad is {}{}, among {}, at difficulty {difficulty}. This is the game's auto-resolve, which \
             ignores weapons and says nothing of a battle played by hand.",
            counted(soldiers.into(), "new recruit"),
            if wounded > 0 { format!(" ({wounded} at half health)") } else { String::new() },
            counted(civilians.into(), "civilian"),
        );
        let kind = Kind {
            title: "Auto-resolved battles",
            rows: "category, interest",
            columns: "aliens",
            measures: &MEASURES,
            setting,
        };
        Ok(Fights::new(&scenario, kind, cases, story))
    }
}

impl Request {
    fn scenario(&self, cx: &Context) -> Result<Scenario> {
        let mut flags = self.scenario.flags.clone();
        let number = flags.difficulty.take_if(|level| parse_number(level).is_ok());
        let mut stack = cx.stack(&flags, self.scenario.scenario.as_deref())?;
        if let Some(number) = number {
            stack.set(
                "auto_resolve.difficulty",
                &number,
                &format!("--difficulty {number}"),
                Files::Forbidden,
            )?;
        }
        stack.build()
    }
}

/// The team of a category, or of the three kinds of site that are no category of their own.
fn team_of<'c>(config: &'c Config, category: &str) -> Result<&'c str> {
    let of_kind = |kind| config.categories.values().find(|it| it.kind == kind).map(|it| it.team.as_str());
    let others = [
        ("subversion", of_kind(MissionKind::Building)),
        ("rescue", of_kind(MissionKind::Intercept)),
        ("alien_base", Some(config.alien_bases.team.as_str())),
    ];
    let teams = (config.categories.iter().map(|(id, it)| (id.as_str(), it.team.as_str())))
        .chain(others.into_iter().filter_map(|(id, team)| Some((id, team?))));
    // The scripts spell ids with no underscore.
    let plain = |id: &str| id.trim().to_lowercase().replace(['_', '-', ' '], "");
    let found = teams.clone().find(|(id, _)| plain(id) == plain(category));
    found
        .map(|(_, team)| team)
        .ok_or_else(|| unknown("category", category, teams.map(|(id, _)| id)).at("--category"))
}
