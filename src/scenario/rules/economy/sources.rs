//! Where each find comes from, and between which interests.

use super::spoils::{Loot, Salvage};
use super::tree::Finds;
use crate::scenario::config::{Choice, Config, MissionKind};
use crate::scenario::needs::Holding;
use crate::units::{FindId, TopicId};

/// One way to come by a find. Amounts, luck and the categories' interests are left aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Source {
    pub from: u32,
    /// The last interest at which a mission that holds it is born, if there is one.
    pub until: Option<u32>,
    /// What must be done first.
    pub topic: Option<TopicId>,
}

/// By find.
pub(super) fn all(
    config: &Config,
    finds: &Finds,
    (loot, salvage): (&Loot, &[Option<Salvage>]),
    captives_topic: Option<TopicId>,
) -> Vec<Vec<Source>> {
    let mut sources = vec![Vec::new(); finds.len()];
    let mut add = |find: Option<FindId>, source| find.into_iter().for_each(|find| sources[find].push(source));
    for (id, salvage) in config.ufos.keys().zip(salvage) {
        let Some(from) = first_flight(config, id) else { continue };
        add(finds.get(Holding::Ufo, id), Source { from, until: None, topic: None });
        for salvage in salvage.iter() {
            for part in salvage.yields.iter().filter(|part| part.amount(1.0) > 0) {
                add(Some(part.part), Source { from, until: None, topic: salvage.topic });
            }
        }
    }
    for ((kinds, tiers), keys) in loot.tables.iter().zip(config.loot.values()) {
        let first_met = |kind: &Option<MissionKind>| match kind {
            Some(kind) => config.categories.values().any(|it| it.kind == *kind).then_some(0),
            None => alien_bases_from(config),
        };
        let Some(first_met) = kinds.iter().filter_map(first_met).min() else { continue };
        for (at, (tier, keys)) in tiers.iter().zip(&keys.tiers).enumerate() {
            let (from, until) = (tier.from.max(first_met), tiers.get(at + 1).map(|next| next.from - 1));
            if until.is_some_and(|until| until < from) {
                continue;
            }
            tier.finds.iter().for_each(|&(find, _)| add(Some(find), Source { from, until, topic: None }));
            for species in keys.bodies.keys() {
                let topic = captives_topic.filter(|_| !config.research.robots.contains(species));
                add(finds.get(Holding::Captive, species), Source { from, until, topic });
                add(finds.get(Holding::Captives, ""), Source { from, until, topic });
            }
        }
    }
    sources
}

pub fn alien_bases_from(config: &Config) -> Option<u32> {
    let are_built = config.categories.values().any(|category| category.kind == MissionKind::Building);
    are_built.then_some(config.alien_bases.from_interest)
}

/// The interest from which a UFO type can fly, if anything uses it. One that only builds and supplies alien
/// bases waits for those.
fn first_flight(config: &Config, id: &str) -> Option<u32> {
    let ufo = &config.ufos[id];
    let is_listed = |name: &str| ufo.flies.iter().chain(&ufo.flies_rarely).any(|it| it == name);
    let starts = config.categories.iter().filter_map(|(name, category)| {
        let is_flown = match config.selector.choice {
            Choice::Unlocked => is_listed(name),
            Choice::Table => category.names_ufo(id),
        };
        let needs_bases = category.kind == MissionKind::Supply
            || category.kind == MissionKind::Building && config.selector.choice == Choice::Unlocked;
        is_flown.then_some(if needs_bases { config.alien_bases.from_interest } else { 0 })
    });
    let subverts = is_listed("subversion") && ufo.unlock < config.alien_bases.from_interest;
    starts.chain(subverts.then_some(0)).min().map(|start| start.max(ufo.unlock))
}
