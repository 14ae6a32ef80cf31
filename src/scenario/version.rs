//! The versions of the game, and all that sets one apart from another outside its preset.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use Feature::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Version {
    #[serde(rename = "2.4")]
    V24,
    #[default]
    #[serde(rename = "2.5")]
    V25,
    // The text "2.6-dev" has covered ten years of changes.
    #[serde(rename = "2.6-dev-2015")]
    EarlyDev,
    #[serde(rename = "2.6-dev")]
    Dev,
}

/// Something that only some versions have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Feature {
    /// `( ) ,` are tokens, as braces are.
    Brackets,
    /// A mod may be in `mods/`.
    ModsFolder,
    /// A campaign has `initialinterest`, `uforeductionrate`, `alienbaseinterest` and its rates.
    LevelKeys,
    /// The early rush, and a share of the nations that must give up.
    RushAndShare,
    /// A campaign that lacks a key of `salary` is dropped.
    FullSalary,
    /// An alien team's groups are `teaminterest` blocks, which give counts.
    TeamCounts,
    /// A nation's colour matches pixels that are near it.
    NearColours,
    /// A message about a sighting gives the UFO's number.
    NumberedSightings,
    /// The budget charges the `admin_` keys of `salary`.
    Overhead,
    /// The scripts say what each UFO flies.
    MissionTypes,
    /// A won battle counts its aliens, by the map's `victorybonusperalien`.
    VictoryBonus,
    /// A new alien base's stealth, a hunting UFO's range and its chance of a raid are named constants.
    MoreConstants,
    /// A campaign has `minmissions` and `maxmissions`.
    SlotKeys,
    /// A campaign lists the craft of the first base.
    FirstCraft,
}

/// A row of the table of versions.
pub struct Release {
    /// What the game calls itself, which also names its user folder.
    pub name: &'static str,
    pub preset: &'static str,
    /// The hours that interest takes to gain a point, less a campaign's `difficulty`.
    pub hours_per_point: f64,
    pub features: &'static [Feature],
    /// Constants that are not in `cp_campaign.h`, by the start of their names.
    constant_files: &'static [(&'static str, &'static str)],
}

/// A campaign's `difficulty` is kept within this of 0.
pub const MAX_DIFFICULTY: f64 = 4.0;

impl Version {
    pub const ALL: [Self; 4] = [Self::V24, Self::V25, Self::EarlyDev, Self::Dev];

    #[rustfmt::skip]
    pub fn release(self) -> &'static Release {
        match self {
            Self::V24 => &Release {
                name: "2.4", preset: "ufoai-2.4", hours_per_point: 22.0,
                features: &[Overhead],
                constant_files: &[("MAX_UFOONGEOSCAPE", "cp_radar.h"), ("RADAR_", "cp_radar.c")],
            },
            Self::V25 => &Release {
                name: "2.5", preset: "ufoai-2.5", hours_per_point: 24.0,
                features: &[
                    Brackets, ModsFolder, LevelKeys, RushAndShare, FullSalary, TeamCounts, NearColours,
                    NumberedSightings, Overhead,
                ],
                constant_files: &[("MAX_UFOONGEOSCAPE", "cp_radar.h"), ("RADAR_", "cp_radar.cpp")],
            },
            Self::EarlyDev => &Release {
                name: "2.6-dev", preset: "ufoai-2.6-dev", hours_per_point: 24.0,
                features: &[
                    Brackets, ModsFolder, LevelKeys, RushAndShare, FullSalary, TeamCounts, NearColours,
                    NumberedSightings, Overhead, MissionTypes, VictoryBonus,
                ],
                constant_files: &[("MAX_UFOONGEOSCAPE", "cp_radar.h"), ("RADAR_", "cp_radar.cpp")],
            },
            Self::Dev => &Release {
                name: "2.6-dev", preset: "ufoai-2.6-dev", hours_per_point: 24.0,
                features: &[
                    Brackets, ModsFolder, LevelKeys, RushAndShare, FullSalary, TeamCounts, NearColours,
                    NumberedSightings, MissionTypes, VictoryBonus, MoreConstants, SlotKeys, FirstCraft,
                ],
                constant_files: &[
                    ("MAX_UFOONGEOSCAPE", "cp_radar.h"),
                    ("RADAR_", "cp_radar.cpp"),
                    ("HAPPINESS_SUBVERSION_", "missions/cp_mission_buildbase.cpp"),
                    ("HAPPINESS_UFO_SALE_", "cp_uforecovery_callbacks.cpp"),
                    ("HAPPINESS_", "cp_nation.cpp"),
                    ("victoryBonusPerAlien", "cp_nation.cpp"),
                    ("MAX_DETECTING_RANGE", "cp_ufo.cpp"),
                    ("TARGET_INS_PROBABILITY", "missions/cp_mission_intercept.cpp"),
                    ("initialStealthValue", "cp_alienbase.cpp"),
                    ("NATIONBELOWLIMITPERCENTAGE", "cp_campaign.cpp"),
                ],
            },
        }
    }

    /// The release that text such as `2.5`, `2.4-dev` or `2.5.1` belongs to. None before 2.4.
    pub fn parse(text: &str) -> Option<Self> {
        let mut numbers = text.trim().split(|c: char| !c.is_ascii_digit()).map(str::parse::<u32>);
        match (numbers.next()?.ok()?, numbers.next()?.ok()?) {
            (2, 4) => Some(Self::V24),
            (2, 5) => Some(Self::V25),
            release if release > (2, 5) => Some(Self::Dev),
            _ => None,
        }
    }

    pub fn has(self, feature: Feature) -> bool {
        self.release().features.contains(&feature)
    }

    /// `stated` is the version as the scripts or a save give it.
    pub fn preset(self, stated: &str) -> &'static str {
        if self == Self::V24 && stated.ends_with("dev") { "ufoai-2.4-dev" } else { self.release().preset }
    }

    /// The file of the campaign's sources that holds a constant.
    pub fn file_of(self, constant: &str) -> &'static str {
        let moved = self.release().constant_files.iter().find(|(start, _)| constant.starts_with(start));
        moved.map_or("cp_campaign.h", |(_, file)| file)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.release().name)
    }
}

#[cfg(test)]
mod tests {
    use super::Version::{self, *};

    #[test]
    fn a_version_text_belongs_to_its_release() {
        let found = ["2.4-dev", "2.5", "2.5.1", "2.6-dev", "2.10", "2.3.1", "banana", ""].map(Version::parse);
        assert_eq!(found, [Some(V24), Some(V25), Some(V25), Some(Dev), Some(Dev), None, None, None]);
    }
}
