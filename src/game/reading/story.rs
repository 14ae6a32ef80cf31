//! What waits for overall interest: story events, species and equipment.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::teams::groups;
use super::{Origin, Reader, plain_id};
use crate::game::script::{Block, Value};
use crate::game::warnings::short;
use crate::scenario::config::MAX_INTEREST;

pub const XVI_EVENT: &str = "rs_alien_xvi_event";
const MAX_MILESTONES: usize = 200;
const MAX_TEAMS: usize = 64;

impl Reader<'_, '_> {
    pub(super) fn story(&mut self) {
        let events = self.campaign.body.text("events").and_then(|id| self.catalogue.get("events", id));
        match events.filter(|events| events.body.field(XVI_EVENT).is_some()) {
            Some(events) => self.fields("xvi.start_interest", events),
            None => self.assume(format!(
                "XVI starts at the preset's interest, as no `events` block times `{XVI_EVENT}`."
            )),
        }
        let milestones = self.milestones(events);
        let usual = self.base["milestones"]
            .as_object()
            .into_iter()
            .flatten()
            .filter_map(|(_, it)| it["interest"].as_u64());
        // The preset's have better labels, so they stay while their thresholds are the game's.
        if usual.collect::<BTreeSet<_>>()
            == milestones.values().map(|&(interest, _)| interest.into()).collect()
        {
            return;
        }
        if self.base.get("milestones").is_some() {
            self.reading.removed.push("milestones".into());
        }
        for (id, (interest, label)) in milestones {
            let origin = Origin::Derived("where it first comes in the scripts");
            self.set(
                format!("milestones.{id}"),
                serde_json::json!({ "interest": interest, "label": label }),
                origin,
            );
        }
    }

    /// Each thing that comes after the start, by id, with its interest and label.
    fn milestones(&self, events: Option<&Block>) -> IndexMap<String, (u32, String)> {
        let mut found = IndexMap::new();
        let mut note = |name: &str, what: &str, interest: u32| {
            let entry = found
                .entry(plain_id(name))
                .or_insert_with(|| (MAX_INTEREST, format!("{what} {}", short(name))));
            entry.0 = interest.min(entry.0);
        };
        for field in
            events.iter().flat_map(|events| &events.body.fields).filter(|field| field.key != XVI_EVENT)
        {
            if let Value::Number(interest) = field.value {
                note(&field.key, "the story event", interest as u32);
            }
        }
        let teams = || self.catalogue.all("alienteam").take(MAX_TEAMS);
        // A base's garrison lists its species from the start, long before there is a base.
        let is_in_the_field = |team: &&Block| {
            team.body.list("category").any(|name| !["alienbase", "ufocarrier"].contains(&name))
        };
        for group in teams().filter(is_in_the_field).flat_map(groups) {
            group.body.list("team").for_each(|race| {
                note(race.rsplit('/').next().unwrap_or(race), "the species", group.range[0])
            });
        }
        let prefixes: Vec<&str> =
            teams().flat_map(|team| team.body.list("equipment")).take(MAX_TEAMS).collect();
        for kit in self
            .catalogue
            .all("equipment")
            .filter(|kit| prefixes.iter().any(|prefix| kit.id.starts_with(prefix)))
        {
            note(&kit.id, "the equipment", kit.body.number("mininterest").unwrap_or(0.0) as u32);
        }
        found.retain(|_, (interest, _)| *interest > 0);
        found.sort_by_key(|_, (interest, _)| *interest);
        found.truncate(MAX_MILESTONES);
        found
    }
}
