//! The `aircraft` blocks that are UFOs.

use serde_json::Value;

use super::{Origin, Reader, distinct_ids, plain_id};
use crate::error::Result;
use crate::game::Feature;
use crate::game::script::Block;
use crate::game::warnings::short;

pub const PREFIX: &str = "craft_ufo_";
/// Each of the scripts' mission types, with the key and the category that it stands for.
pub const MISSION_TYPES: [(&str, &str, &str); 10] = [
    ("recon", "flies", "recon"),
    ("harvest", "flies", "harvest"),
    ("terror", "flies", "terror"),
    ("baseattack", "flies", "base_attack"),
    ("building", "flies", "building"),
    ("supply", "flies", "supply"),
    ("xvi", "flies", "xvi"),
    ("intercept", "flies", "intercept"),
    ("subvert", "flies", "subversion"),
    ("interceptbombing", "flies_rarely", "intercept"),
];

/// The scenario's id for a UFO's id in scripts and saves.
pub fn ufo_id(script_id: &str) -> String {
    plain_id(script_id.strip_prefix(PREFIX).unwrap_or(script_id))
}

impl<'a> Reader<'a, '_> {
    pub(super) fn ufos(&mut self) -> Result<()> {
        let all = || self.catalogue.all("aircraft").filter(|craft| craft.id.starts_with(PREFIX));
        // Before `missiontypes`, the program says what each type flies.
        let is_scripted = self.catalogue.has(Feature::MissionTypes);
        let known = self.base_ids("ufos");
        let (flying, grounded): (Vec<&Block>, Vec<&Block>) = all().partition(|ufo| {
            let has_missions = if is_scripted {
                ufo.body.list("missiontypes").next().is_some()
            } else {
                known.contains(&ufo_id(&ufo.id))
            };
            has_missions && ufo.body.flag("nogeoscape") != Some(true)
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

    fn flights(&mut self, ufo: &'a Block, id: &str) {
        let is_known = |name: &str| MISSION_TYPES.iter().any(|(known, ..)| *known == name);
        if let Some(name) = ufo.body.list("missiontypes").find(|name| !is_known(name)) {
            let message = format!("{}: unknown mission type `{}`", ufo.place(), short(name));
            self.remarks.warn(message, "missions of that type are not simulated");
        }
        for key in ["flies", "flies_rarely"] {
            let listed = MISSION_TYPES.iter().filter(|(name, own_key, category)| {
                let exists = *category == "subversion" || self.base["categories"].get(category).is_some();
                exists && *own_key == key && ufo.body.list("missiontypes").any(|listed| listed == *name)
            });
            let categories: Vec<Value> = listed.map(|&(.., category)| category.into()).collect();
            self.set(format!("ufos.{id}.{key}"), categories, Origin::Flights(ufo));
        }
    }
}
