//! The `alienteam` blocks: how many aliens a mission holds at each interest.

use std::collections::BTreeSet;

use serde_json::json;

use super::ufos::MISSION_TYPES;
use super::{Origin, Reader};
use crate::game::catalogue::Catalogue;
use crate::game::script::{Block, Body};
use crate::game::warnings::Gravity;
use crate::scenario::config::{MAX_ALIENS, MAX_INTEREST};
use crate::scenario::tree;

/// The game has room for this many groups that fit one battle, and does not check.
pub const MAX_FITTING: usize = 4;
/// No mission is born this late, so the groups may end here.
const LAST_INTEREST: u32 = 1160;

/// `[from interest, fewest, most]`
pub type Row = [u32; 3];

/// A `teaminterest`.
#[derive(Clone, Copy)]
pub struct Group<'a> {
    pub block: &'a Block,
    pub body: &'a Body,
    /// The first and last birth interest at which it can be drawn.
    pub range: [u32; 2],
    /// The fewest and most aliens.
    pub counts: [u32; 2],
}

pub fn groups(block: &Block) -> Vec<Group<'_>> {
    let group = |body| {
        let number = |key| Body::number(body, key).unwrap_or(0.0);
        let mut counts = ["minaliencount", "maxaliencount"].map(|key| (number(key) as u32).min(MAX_ALIENS));
        counts.sort_unstable();
        let range = ["mininterest", "maxinterest"].map(|key| (number(key) as u32).min(MAX_INTEREST - 1));
        Group { block, body, range, counts }
    };
    block.body.bodies("teaminterest").map(group).collect()
}

/// Each category of the scripts that is simulated, with the key that names its team.
pub fn categories() -> impl Iterator<Item = (&'static str, String)> {
    let flown = MISSION_TYPES.iter().filter(|(name, _)| *name != "subvert");
    let flown = flown.map(|(name, id)| (*name, format!("categories.{id}.team")));
    flown.chain([("alienbase", "alien_bases.team".into())])
}

/// The game draws among the groups of every block that lists the category.
pub fn groups_for<'a>(catalogue: &'a Catalogue, category: &str) -> Vec<Group<'a>> {
    let serves = |team: &&Block| team.body.list("category").any(|name| name == category);
    catalogue.all("alienteam").filter(serves).flat_map(groups).collect()
}

/// From each interest at which that changes, the groups that fit, by their counts.
pub fn stretches<'a, 'b>(groups: &'b [Group<'a>]) -> Vec<(u32, Vec<&'b Group<'a>>)> {
    let starts: BTreeSet<u32> = groups.iter().flat_map(|it| [0, it.range[0], it.range[1] + 1]).collect();
    let fitting = |from| {
        let mut fitting =
            Vec::from_iter(groups.iter().filter(|it| (it.range[0]..=it.range[1]).contains(&from)));
        fitting.sort_by_key(|group| group.counts);
        (from, fitting)
    };
    starts.into_iter().map(fitting).collect()
}

/// The one way to write rows that mean the same: from interest 0, in order, and with no needless row.
pub fn normalised(rows: &[Row]) -> Vec<Row> {
    let (mut plain, mut last) = (Vec::new(), Vec::new());
    for step in rows.chunk_by(|a, b| a[0] == b[0]) {
        let mut counts = Vec::from_iter(step.iter().map(|row| [row[1], row[2]]));
        counts.sort_unstable();
        // Two of each are as likely as one of each.
        let repeats = |times: &usize| counts.chunk_by(|a, b| a == b).all(|same| same.len() % times == 0);
        let times = (1..=counts.len()).rfind(repeats).unwrap_or(1);
        let counts = Vec::from_iter(counts.into_iter().step_by(times));
        if counts != last {
            let from = if plain.is_empty() { 0 } else { step[0][0] };
            plain.extend(counts.iter().map(|&[fewest, most]| [from, fewest, most]));
            last = counts;
        }
    }
    plain
}

pub fn rows(groups: &[Group]) -> Vec<Row> {
    let rows = stretches(groups).into_iter().flat_map(|(from, fitting)| {
        fitting.into_iter().map(move |group| [from, group.counts[0], group.counts[1]])
    });
    normalised(&Vec::from_iter(rows))
}

impl<'a> Reader<'a, '_> {
    /// Returns each team's name and groups. Categories that the same blocks serve share a team.
    pub(super) fn teams(&mut self) -> Vec<(String, Vec<Group<'a>>)> {
        let mut teams: Vec<(String, Vec<Group>)> = Vec::new();
        for (category, key) in categories() {
            let Some(usual_name) = tree::get(self.base, &key).and_then(|name| name.as_str()) else {
                continue;
            };
            let groups = groups_for(self.catalogue, category);
            let rows = rows(&groups);
            if rows.is_empty() {
                self.assume("Where no `alienteam` gives counts for a category, its aliens are the preset's.");
                continue;
            }
            self.check_every_interest_is_served(category, &groups);
            let places =
                |groups: &[Group]| Vec::from_iter(groups.iter().map(|it| std::ptr::from_ref(it.body)));
            let shared = teams.iter().find(|(_, known)| places(known) == places(&groups));
            let name = shared.map(|(name, _)| name.clone()).unwrap_or_else(|| {
                // Keeping the preset's name keeps an unchanged team out of the file.
                let is_taken = teams.iter().any(|(name, _)| name == usual_name);
                let name = if is_taken { format!("{usual_name}_{category}") } else { usual_name.into() };
                self.set(format!("aliens.teams.{name}"), json!(rows), Origin::Team(groups[0].block));
                teams.push((name.clone(), groups));
                name
            });
            self.set(key, name, Origin::Derived("the `alienteam` blocks that list this category"));
        }
        teams
    }

    fn check_every_interest_is_served(&mut self, category: &str, groups: &[Group]) {
        let mut stretches = stretches(groups);
        // Interest starts above 0, so the first groups may too.
        if stretches.get(1).is_some_and(|(from, _)| f64::from(*from) <= self.number("interest.initial")) {
            stretches.remove(0);
        }
        let faulty = |(from, fitting): &(u32, Vec<_>)| {
            *from < LAST_INTEREST && !(1..=MAX_FITTING).contains(&fitting.len())
        };
        if let Some((from, fitting)) = stretches.into_iter().find(faulty) {
            let place = fitting.last().map_or(groups[0].block, |group| group.block).place();
            let message = format!(
                "{place}: the game can crash on a `{category}` battle from interest {from}, where {} groups fit",
                fitting.len()
            );
            self.remarks.warnings.push(
                Gravity::Fatal,
                message,
                "let 1 to 4 `teaminterest` groups hold each interest",
            );
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn rows_that_mean_the_same_are_written_alike() {
        let rows =
            [[5, 2, 3], [9, 2, 3], [9, 2, 3], [20, 8, 9], [20, 4, 4], [30, 4, 4], [30, 4, 4], [30, 1, 1]];
        assert_eq!(
            super::normalised(&rows),
            [[0, 2, 3], [20, 4, 4], [20, 8, 9], [30, 1, 1], [30, 4, 4], [30, 4, 4]]
        );
    }
}
