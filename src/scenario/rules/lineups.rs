//! The species that each team of aliens is drawn from.

use super::fault::{Fault, check_order, check_rising, index_of};
use crate::error::Error;
use crate::scenario::config::{BattleModel, Config, Health};

/// For each entry of `lineups`: from which interest, the health of each species.
pub struct Lineups(Vec<Vec<(u32, Vec<Health>)>>);

impl Lineups {
    pub(super) fn new(config: &Config) -> Result<Self, Fault> {
        let auto = &config.auto_resolve;
        let species = config.species.iter().map(|(id, it)| (format!("species.{id}.health"), it.health.0));
        let people = [
            ("soldier_health", auto.soldier_health.0),
            ("soldier_strength", auto.soldier_strength),
            ("civilian_health", auto.civilian_health.0),
        ];
        for (key, [least, most]) in
            species.chain(people.map(|(key, range)| (format!("auto_resolve.{key}"), range)))
        {
            check_order(&key, least, most)?;
        }
        let lineups = config.lineups.iter().map(|(team, steps)| {
            let key = format!("lineups.{team}");
            check_rising(&key, "interest", steps.iter().map(|step| step.0))?;
            let health = |id: &String| {
                index_of(&config.species, "species", id, &key)
                    .map(|at| config.species[usize::from(at)].health)
            };
            steps
                .iter()
                .map(|step| Ok((step.0, step.1.iter().map(health).collect::<Result<_, _>>()?)))
                .collect()
        });
        let lineups = Self(lineups.collect::<Result<_, _>>()?);
        let teams = config.categories.values().map(|category| &category.team);
        match teams
            .filter(|_| config.player.battle.model == BattleModel::Auto)
            .find(|team| lineups.species(config, team, 0).is_none())
        {
            Some(team) => {
                let error =
                    Error::input(format!("auto-resolved battles need the species of the team `{team}`"));
                let keys = ["player.battle.model", &format!("aliens.teams.{team}"), "lineups"];
                Err(Fault::among(
                    &keys,
                    error.help(format!("add `lineups.{team}`, such as [[0, [\"taman\"]]]")),
                ))
            }
            None => Ok(lineups),
        }
    }

    /// The health of each species that the `team` has at a birth `interest`. With no name it is the first team.
    pub fn species(&self, config: &Config, team: &str, interest: u32) -> Option<&[Health]> {
        let steps = self.0.get(if team.is_empty() { 0 } else { config.lineups.get_index_of(team)? })?;
        steps.iter().rfind(|step| step.0 <= interest).or(steps.first()).map(|step| &step.1[..])
    }
}
