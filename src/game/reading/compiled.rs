//! The values that are compiled into the game's program.

use std::collections::HashMap;

use super::{Origin, Reader};
use crate::game::Version;
use crate::game::constants::Constants;
use crate::game::files::SOURCE_FOLDER;

/// The constants that are a key's value as they stand, in every version that has them.
const KEYS: [(&str, &str); 11] = [
    ("FINAL_OVERALL_INTEREST", "interest.final"),
    ("DELAY_BETWEEN_MISSION_SPAWNING", "spawn.cycle_days"),
    ("EARLY_UFO_RUSH_INTEREST", "spawn.rush_below"),
    ("MAX_UFOONGEOSCAPE", "spawn.max_ufos"),
    ("HAPPINESS_ALIEN_MISSION_LOSS", "happiness.drain"),
    ("HAPPINESS_MAX_MISSION_IMPACT", "happiness.battle_limit"),
    ("HAPPINESS_SUBVERSION_LOSS", "happiness.subversion"),
    ("HAPPINESS_UFO_SALE_GAIN", "happiness.sale_buyer"),
    // The game calls it a loss, but adds it.
    ("HAPPINESS_UFO_SALE_LOSS", "happiness.sale_others"),
    ("NATIONBELOWLIMITPERCENTAGE", "loss.nation_share"),
    ("MAX_CREDITS", "budget.max_credits"),
];
const NOT_IN_2_4: [&str; 2] = ["EARLY_UFO_RUSH_INTEREST", "NATIONBELOWLIMITPERCENTAGE"];
const TICK_SECONDS: f64 = 1800.0;

pub struct Compiled<'a> {
    /// None for an install, which has no sources.
    pub sources: Option<&'a Constants>,
    /// Values that the user is told to put in the sources.
    pub edited: HashMap<&'static str, f64>,
}

impl Compiled<'_> {
    pub fn value(&self, name: &str) -> Option<f64> {
        self.edited.get(name).copied().or_else(|| self.sources?.value(name))
    }

    /// The name, with its file and line if those are known.
    pub fn described(&self, name: &str) -> String {
        match self.sources.and_then(|sources| sources.definition(name)) {
            Some(found) => {
                format!("{name} in {}:{}", found.file.rsplit('/').next().unwrap_or_default(), found.line)
            }
            None => name.into(),
        }
    }
}

/// Where a release keeps a constant.
pub fn usual_file(name: &str, version: Version) -> String {
    let file = match (name, version) {
        ("MAX_UFOONGEOSCAPE", _) => "cp_radar.h",
        (_, Version::V24) if name.starts_with("RADAR_") => "cp_radar.c",
        _ if name.starts_with("RADAR_") => "cp_radar.cpp",
        ("HAPPINESS_ALIEN_MISSION_LOSS" | "HAPPINESS_MAX_MISSION_IMPACT", Version::Dev) => "cp_nation.cpp",
        ("HAPPINESS_SUBVERSION_LOSS", Version::Dev) => "missions/cp_mission_buildbase.cpp",
        ("HAPPINESS_UFO_SALE_GAIN" | "HAPPINESS_UFO_SALE_LOSS", Version::Dev) => {
            "cp_uforecovery_callbacks.cpp"
        }
        ("NATIONBELOWLIMITPERCENTAGE", Version::Dev) => "cp_campaign.cpp",
        _ => "cp_campaign.h",
    };
    format!("{SOURCE_FOLDER}/{file}")
}

impl Reader<'_, '_> {
    pub(super) fn constants(&mut self) {
        for (name, key) in KEYS {
            let is_too_new = self.catalogue.version == Version::V24 && NOT_IN_2_4.contains(&name);
            if !is_too_new || self.compiled.value(name).is_some() {
                self.set_from_constant(key, name);
            }
        }
        if let Some(seconds) = self.compiled.value("DETECTION_INTERVAL").filter(|&s| s != TICK_SECONDS) {
            let message =
                format!("{} is {seconds} seconds, not 1800", self.compiled.described("DETECTION_INTERVAL"));
            self.remarks.warn(
                message,
                "the simulated clock ticks every half hour; set `radar.rolls_per_hour` instead",
            );
        }
    }

    /// Where the constant is not known, the key keeps the base scenario's value.
    pub(super) fn set_from_constant(&mut self, key: &str, name: &'static str) {
        let kept = crate::scenario::tree::get(self.base, key).and_then(|value| value.as_f64());
        let value = self.constant(name, kept.unwrap_or_default());
        self.set_number(key, value, Origin::Constant(name));
    }

    /// A constant's value in the sources, or else `usual`.
    pub(super) fn constant(&mut self, name: &'static str, usual: f64) -> f64 {
        let (value, sources) = (self.compiled.value(name), self.compiled.sources);
        match sources.filter(|_| value.is_none()).map(|sources| sources.definition(name)) {
            Some(Some(found)) => self.remarks.warn(
                format!(
                    "{}:{}: {name} cannot be worked out, so it keeps its usual value",
                    found.file, found.line
                ),
                "use only numbers, other constants, brackets and + - * /",
            ),
            Some(None) => _ = self.remarks.missing_constants.insert(name),
            None => {}
        }
        value.unwrap_or(usual)
    }
}
