//! What one copy of the game can do. A checkout may lie between two versions, and its header tells where.

use super::constants::Constants;
use super::{Feature, Version};

#[derive(Clone, Debug)]
pub struct Edition {
    pub version: Version,
    features: Vec<Feature>,
    pub limits: Limits,
}

/// The sizes of the game's tables. What does not fit in them is not read.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub campaigns: usize,
    pub teams: usize,
    pub groups_in_a_team: usize,
}

impl Edition {
    pub fn new(version: Version, sources: Option<&Constants>) -> Self {
        let size =
            |name, usual| sources.and_then(|it| it.value(name)).map_or(usual, |size| size.max(1.0) as usize);
        let limits = Limits {
            campaigns: size("MAX_CAMPAIGNS", 16),
            teams: size("ALIENCATEGORY_MAX", 64),
            groups_in_a_team: size("MAX_ALIEN_GROUP_PER_CATEGORY", 8),
        };
        let sources = sources.filter(|_| version == Version::Dev);
        let is_early =
            sources.is_some_and(|sources| sources.definition("MINIMUM_MISSIONS_PER_CYCLE").is_some());
        let version = if is_early { Version::EarlyDev } else { version };
        let mut features = version.release().features.to_vec();
        for (feature, structure, member) in
            [(Feature::Overhead, "salary", "admin"), (Feature::FirstCraft, "campaign", "initialCraft")]
        {
            if let Some(members) = sources.and_then(|sources| sources.members_of(structure)) {
                features.retain(|&known| known != feature);
                features.extend(members.iter().any(|name| name.starts_with(member)).then_some(feature));
            }
        }
        Self { version, features, limits }
    }

    /// For scripts whose version is not yet known: it reads the keys of all.
    pub fn any() -> Self {
        let features = Version::ALL.iter().flat_map(|version| version.release().features).copied().collect();
        Self { features, ..Self::new(Version::V25, None) }
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }
}

impl From<Version> for Edition {
    fn from(version: Version) -> Self {
        Self::new(version, None)
    }
}
