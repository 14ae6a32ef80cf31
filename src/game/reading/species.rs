//! The `chrtemplate` and `team` blocks: the health and skills of people, and the species in each team of aliens.

use serde_json::{Value, json};

use super::teams::{Group, stretches};
use super::{Origin, Reader, plain_id};
use crate::game::catalogue::Catalogue;
use crate::game::script::Block;
use crate::game::warnings::short;
use crate::scenario::config::MAX_NAMED;
use crate::scenario::schema::Key;
use crate::scenario::version::MAX_DIFFICULTY;

/// Each key, with its template and the range in it.
const PEOPLE: [(&str, &str, &str); 5] = [
    ("auto_resolve.soldier_health", "soldier", "health"),
    ("auto_resolve.soldier_strength", "soldier", "strength"),
    ("auto_resolve.civilian_health", "civilian", "health"),
    ("air.recruit_targeting", "pilot", "targeting"),
    ("air.recruit_evading", "pilot", "evading"),
];

/// The scenario's id for `race` or `race/template`.
fn species_id(entry: &str) -> String {
    match entry.split_once('/') {
        Some((race, template)) => {
            let template = template.strip_prefix("alien_").unwrap_or(template);
            plain_id(&if template.starts_with(race) { template.into() } else { format!("{race}_{template}") })
        }
        None => plain_id(entry),
    }
}

/// How the scripts name a species, in any team or as a race.
pub fn species_entry<'a>(catalogue: &'a Catalogue, id: &str) -> Option<&'a str> {
    let listed = catalogue
        .all("alienteam")
        .flat_map(|team| team.body.bodies("teaminterest"))
        .flat_map(|group| group.list("team"));
    listed.chain(catalogue.all("team").map(|race| race.id.as_str())).find(|entry| species_id(entry) == id)
}

impl<'a> Reader<'a, '_> {
    pub(super) fn species(&mut self, teams: &[(String, Vec<Group<'a>>)]) {
        let difficulty =
            self.campaign.body.number("difficulty").unwrap_or(0.0).clamp(-MAX_DIFFICULTY, MAX_DIFFICULTY);
        self.set_number(
            "auto_resolve.difficulty",
            difficulty,
            Origin::Derived("the campaign's `difficulty`"),
        );
        if self.catalogue.all("chrtemplate").next().is_none() {
            return self.assume("The scripts have no `chrtemplate`, so species and health are the preset's.");
        }
        for (key, template, path) in PEOPLE {
            self.catalogue
                .get("chrtemplate", template)
                .into_iter()
                .for_each(|block| self.range(key, block, path));
        }
        for (name, groups) in teams {
            let mut steps: Vec<(u32, Vec<String>)> = Vec::new();
            // Where groups overlap, their species are pooled.
            for (from, mut fitting) in stretches(groups) {
                fitting.dedup_by(|a, b| a.body.list("team").eq(b.body.list("team")));
                let entries = fitting
                    .iter()
                    .flat_map(|group| group.body.list("team").map(|entry| (group.block, entry)));
                let species: Vec<String> = entries
                    .take(MAX_NAMED)
                    .filter_map(|(team, entry)| self.one_species(team, entry))
                    .collect();
                if !species.is_empty() && steps.last().is_none_or(|last| last.1 != species) {
                    steps.push((if steps.is_empty() { 0 } else { from }, species));
                }
            }
            if !steps.is_empty() {
                self.set(format!("lineups.{name}"), json!(steps), Origin::Lineup(groups[0].block));
            }
        }
    }

    /// Reads the species that a `team` lists as `entry`, and gives its id. A bare race has its first template.
    fn one_species(&mut self, team: &Block, entry: &str) -> Option<String> {
        let first_of_race = || self.catalogue.get("team", entry)?.body.list("templates").next();
        let template = entry.split_once('/').map(|parts| parts.1).or_else(first_of_race);
        let template = template.and_then(|id| self.catalogue.get("chrtemplate", id));
        let Some(template) = template.filter(|block| block.body.field("health").is_some()) else {
            let message =
                format!("{}: no `chrtemplate` gives the health of `{}`", team.place(), short(entry));
            self.remarks.warn(
                message,
                "it is left out of auto-resolved battles: check its `team` block and `templates`",
            );
            return None;
        };
        let (id, key) = (species_id(entry), format!("species.{}.health", species_id(entry)));
        if self.reading.settings.iter().all(|setting| setting.key != key) {
            self.range(&key, template, "health");
        }
        Some(id)
    }

    /// Two whole numbers in one string.
    fn range(&mut self, key: &str, template: &'a Block, path: &'static str) {
        let (&[low, high, ..], Ok(known)) = (template.body.numbers(path), Key::find(key)) else { return };
        let [least, most] = known.item(0).range();
        let ends = [low.min(high), low.max(high)].map(|end| end.clamp(least, most) as u32);
        let write = |ends: &Value| Some(format!("\"{} {}\"", ends[0], ends[1]));
        self.set(key, json!(ends), Origin::Written(template, &template.body, path, write));
    }
}
