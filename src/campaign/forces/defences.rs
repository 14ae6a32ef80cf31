//! What the player has on the ground beside the bases, for UFOs to attack and to be fired on from.

use super::bases::Bases;
use super::buildings::Buildings;
use crate::globe::Point;
use crate::scenario::config::BuildingKind;
use crate::units::BaseId;

/// The most weapons of a kind in one place.
const MAX_WEAPONS: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Installation {
    pub kind: BuildingKind,
    pub place: Point,
}

/// One weapon, by its id in `batteries`.
pub struct Emplacement {
    pub battery: &'static str,
    pub place: Point,
    /// None on a SAM site.
    pub base: Option<BaseId>,
}

/// SAM sites and yards stand beside the bases, each in turn.
fn beside_the_bases(bases: &Bases) -> impl Iterator<Item = Point> {
    bases.all().filter(|(_, base)| !base.is_lost()).map(|(_, base)| base.place()).cycle()
}

/// Those that work.
pub fn installations(bases: &Bases, buildings: &Buildings) -> Vec<Installation> {
    let towers = bases.working_towers().map(|place| Installation { kind: BuildingKind::Tower, place });
    let others = [BuildingKind::SamSite, BuildingKind::Yard].into_iter().flat_map(|kind| {
        beside_the_bases(bases)
            .zip(buildings.working(kind))
            .map(move |(place, _)| Installation { kind, place })
    });
    towers.chain(others).collect()
}

/// Whether a UFO could be fired on from this base, or from beside it.
pub fn is_guarded(base: BaseId, buildings: &Buildings) -> bool {
    let room = |kind| buildings.of(base).room(kind);
    buildings.total().room(BuildingKind::SamSite) > 0
        || room(BuildingKind::MissileBattery) > 0
        || room(BuildingKind::LaserBattery) > 0
}

/// A base's batteries need its command centre.
pub fn emplacements(bases: &Bases, buildings: &Buildings) -> Vec<Emplacement> {
    let mut all = Vec::new();
    let mut add = |battery, weapons: u32, place, base| {
        all.extend((0..weapons.min(MAX_WEAPONS)).map(|_| Emplacement { battery, place, base }));
    };
    for (id, base) in bases.working() {
        add("missile", buildings.of(id).room(BuildingKind::MissileBattery), base.place(), Some(id));
        add("laser", buildings.of(id).room(BuildingKind::LaserBattery), base.place(), Some(id));
    }
    for (place, weapons) in beside_the_bases(bases).zip(buildings.working(BuildingKind::SamSite)) {
        add("sam", weapons, place, None);
    }
    all
}
