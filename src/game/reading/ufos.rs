//! The `aircraft` blocks that are UFOs.

use serde_json::Value;

use super::{Origin, Reader, distinct_ids, plain_id};
use crate::error::{Error, Result};
use crate::game::Feature;
use crate::game::script::Block;
use crate::game::warnings::short;

pub const PREFIX: &str = "craft_ufo_";
/// Each of the scripts' mission types, with the category that it stands for.
pub const MISSION_TYPES: [(&str, &str); 9] = [
    ("recon", "recon"),
    ("harvest", "harvest"),
    ("terror", "terror"),
    ("baseattack", "base_attack"),
    ("building", "building"),
    ("supply", "supply"),
    ("xvi", "xvi"),
    ("intercept", "intercept"),
    ("subvert", "subversion"),
];
/// No mission is of this type: it only lets an interceptor attack installations.
pub const BOMBING: &str = "interceptbombing";

/// The scenario's id for a UFO's id in scripts and saves.
pub fn ufo_id(script_id: &str) -> String {
    plain_id(script_id.strip_prefix(PREFIX).unwrap_or(script_id))
}

impl<'a> Reader<'a, '_> {
    pub(super) fn ufos(&mut self) -> Result<()> {
        let all = || self.catalogue.all("aircraft").filter(|craft| craft.id.starts_with(PREFIX));
        // Before `missiontypes`, the program says what each type flies.
        let is_scripted = self.catalogue.has(Feature::MissionTypes);
        all().try_for_each(|ufo| self.check_name_is_listed(ufo))?;
        let known = self.base_ids("ufos");
        let (flying, grounded): (Vec<&Block>, Vec<&Block>) = all().partition(|ufo| {
            let has_missions = ufo.body.list("missiontypes").any(|name| name != BOMBING);
            has_missions || known.contains(&ufo_id(&ufo.id))
        });
        if !grounded.is_empty() {
            let names: Vec<String> = grounded.iter().take(20).map(|ufo| ufo_id(&ufo.id)).collect();
            self.remarks.ignored.insert(format!("UFO types that no mission uses: {}.", names.join(", ")));
        }
        let ids = distinct_ids(&flying, ufo_id)?;
        self.keep_only("ufos", &ids);
        for (ufo, id) in flying.into_iter().zip(ids) {
            self.fields(&format!("ufos.{id}"), ufo);
            if is_scripted {
                self.flights(ufo, &id);
            }
        }
        Ok(())
    }

    fn check_name_is_listed(&self, ufo: &Block) -> Result<()> {
        let names = self
            .catalogue
            .get("aircraftnames", "ufoids")
            .filter(|_| self.catalogue.has(Feature::MissionTypes));
        let name = &ufo.id[PREFIX.len()..];
        match names.filter(|names| names.body.field(name).is_none()) {
            Some(names) => Err(Error::input(format!(
                "the game stops on `{}`, whose name it does not know",
                short(&ufo.id)
            ))
            .at(ufo.place())
            .help(format!(
                "add \"{}\" to `aircraftnames ufoids` in {}",
                short(name),
                names.place()
            ))),
            None => Ok(()),
        }
    }

    fn flights(&mut self, ufo: &'a Block, id: &str) {
        let is_known = |name: &str| name == BOMBING || MISSION_TYPES.iter().any(|(known, ..)| *known == name);
        if let Some(name) = ufo.body.list("missiontypes").find(|name| !is_known(name)) {
            let message = format!("{}: unknown mission type `{}`", ufo.place(), short(name));
            self.remarks.warn(message, "missions of that type are not simulated");
        }
        let listed = MISSION_TYPES.iter().filter(|(name, category)| {
            let exists = *category == "subversion" || self.base["categories"].get(category).is_some();
            exists && ufo.body.list("missiontypes").any(|listed| listed == *name)
        });
        self.set(format!("ufos.{id}.flies"), Value::from_iter(listed.map(|it| it.1)), Origin::Flights(ufo));
        self.set(
            format!("ufos.{id}.raids"),
            ufo.body.list("missiontypes").any(|name| name == BOMBING),
            Origin::Flights(ufo),
        );
        let how = Origin::Derived("not in this version, whose UFOs fly a mission always or never");
        self.set(format!("ufos.{id}.flies_rarely"), Value::Array(Vec::new()), how);
    }
}
