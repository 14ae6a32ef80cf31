//! The `alienteam` blocks: how many aliens a mission holds at each interest.

use serde_json::json;

use super::ufos::MISSION_TYPES;
use super::{Origin, Reader, plain_id};
use crate::game::script::{Block, Body};
use crate::scenario::config::{MAX_ALIENS, MAX_INTEREST};
use crate::scenario::tree;

const MAX_GROUPS: usize = 1000;

/// The aliens of a stretch of interest.
pub struct Group<'a> {
    pub body: &'a Body,
    /// The first and last interest at which it is the one used.
    pub range: [u32; 2],
}

/// By rising interest. Where groups overlap, the one that began earlier keeps the overlap.
pub fn groups(team: &Block) -> Vec<Group<'_>> {
    let interest = |body: &Body, key| (body.number(key).unwrap_or(0.0) as u32).min(MAX_INTEREST);
    let mut bodies: Vec<&Body> = team.body.bodies("teaminterest").take(MAX_GROUPS).collect();
    bodies.sort_by_key(|body| interest(body, "mininterest"));
    let mut first_free = 0;
    let group = |body| {
        let range = [interest(body, "mininterest").max(first_free), interest(body, "maxinterest")];
        first_free = first_free.max(range[1] + 1);
        (range[0] <= range[1]).then_some(Group { body, range })
    };
    bodies.into_iter().filter_map(group).collect()
}

/// Rows of [from interest, fewest, most], each unlike the one before.
fn steps(team: &Block) -> Vec<[u32; 3]> {
    let mut steps: Vec<[u32; 3]> = Vec::new();
    for Group { body, range } in groups(team) {
        let [fewest, most] = ["minaliencount", "maxaliencount"]
            .map(|key| (body.number(key).unwrap_or(0.0) as u32).min(MAX_ALIENS));
        steps.push([if steps.is_empty() { 0 } else { range[0] }, fewest, most.max(fewest)]);
    }
    steps.dedup_by_key(|step| [step[1], step[2]]);
    steps
}

impl Reader<'_, '_> {
    pub(super) fn teams(&mut self) {
        let categories =
            MISSION_TYPES[..8].iter().map(|(name, _, id)| (*name, format!("categories.{id}.team")));
        let mut named: Vec<(&Block, String)> = Vec::new();
        for (category, key) in categories.chain([("alienbase", "alien_bases.team".into())]) {
            let Some(usual_name) = tree::get(self.base, &key).and_then(|name| name.as_str()) else {
                continue;
            };
            let serves = |team: &&Block| {
                team.body.list("category").any(|name| name == category) && !groups(team).is_empty()
            };
            let mut serving = self.catalogue.all("alienteam").filter(serves);
            let Some(team) = serving.next() else {
                self.assume("Where no `alienteam` gives counts for a category, its aliens are the preset's.");
                continue;
            };
            if serving.next().is_some() {
                self.assume("Where several `alienteam` blocks share a category, the first gives its counts.");
            }
            let name = named.iter().find(|(known, _)| known.id == team.id).map(|(_, name)| name.clone());
            let name = name.unwrap_or_else(|| {
                // Keeping the preset's name keeps an unchanged team out of the file.
                let is_taken = named.iter().any(|(_, name)| name == usual_name);
                let name =
                    if is_taken { plain_id(&format!("{category}_{}", team.id)) } else { usual_name.into() };
                self.set(format!("aliens.teams.{name}"), json!(steps(team)), Origin::Team(team));
                named.push((team, name.clone()));
                name
            });
            self.set(key, name, Origin::Derived("the `alienteam` that lists this category"));
        }
    }
}
