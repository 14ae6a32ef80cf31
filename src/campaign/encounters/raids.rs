//! Intercept missions that attack an installation. The only defence is to down the UFO in time.

use crate::campaign::forces::{Installation, installations};
use crate::campaign::{AirEvent, Context, Event, Listener, World};
use crate::scenario::config::{BuildingKind, Stage};
use crate::units::MissionId;

/// A raid begins as the UFO's arrival ends, and succeeds as its timer does, wherever the UFO is by then.
#[inline(never)]
pub fn before_stage(id: MissionId, world: &mut World, cx: &mut Context<impl Listener>) {
    let mission = &mut world.missions[id];
    if mission.is_crashed() {
        return;
    }
    if mission.stage() == Stage::Arriving
        && mission.ufo().is_some_and(|ufo| cx.rules.config.ufos[usize::from(ufo)].raids)
    {
        let targets = installations(&world.forces.bases, &world.forces.buildings);
        if !targets.is_empty() && cx.dice.missions.chance(cx.rules.sky.flight.raid_chance) {
            let target = targets[cx.dice.missions.below(targets.len())];
            mission.begin_raid(target);
            cx.emit(mission.tag(), Event::Air(AirEvent::RaidBegun(target.kind)));
        }
    } else if cx.now() >= mission.work_ends()
        && let Some(target) = mission.end_raid()
    {
        destroy(target, id, world, cx);
    }
}

/// A yard is lost with its share of the stored UFOs.
fn destroy(target: Installation, by: MissionId, world: &mut World, cx: &mut Context<impl Listener>) {
    let World { missions, earth, forces, player, .. } = world;
    let standing = forces.buildings.working(target.kind).count();
    let was_there = match target.kind {
        BuildingKind::Tower => forces.bases.lose_tower(target.place, cx.now()),
        kind => forces.buildings.lose_one(kind),
    };
    if !was_there {
        return;
    }
    let stored: Vec<_> = earth.yard.arrived().filter(|_| target.kind == BuildingKind::Yard).collect();
    let lost = &stored[..stored.len().div_ceil(standing.max(1))];
    lost.iter().for_each(|&ufo| earth.yard.remove(ufo, &mut earth.stores, cx));
    cx.emit(
        missions[by].tag(),
        Event::Air(AirEvent::Destroyed { kind: target.kind, ufos: lost.len() as u32 }),
    );
    player.planner.rouse();
    cx.note_change();
}
