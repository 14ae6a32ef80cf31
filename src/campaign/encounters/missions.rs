//! A mission moves on, and the rest of the world answers.

use super::{battles, radar, raids};
use crate::campaign::agenda::{Actor, Phase};
use crate::campaign::aliens::{Mission, Progress};
use crate::campaign::{Context, Listener, World};
use crate::scenario::config::{MissionKind, Stage};
use crate::units::MissionId;

#[inline(always)]
pub fn end_stage(id: MissionId, world: &mut World, cx: &mut Context<impl Listener>) {
    if world.missions[id].kind() == MissionKind::Intercept {
        raids::before_stage(id, world, cx);
    }
    let World { aliens, missions, earth, forces, player, .. } = world;
    let rules = cx.rules;
    let is_followed = |mission: &Mission| radar::is_followed(mission, &earth.research, rules);
    let progress = missions[id].end_stage(is_followed, aliens, &forces.bases, &mut earth.nations, cx);
    let mission = &missions[id];
    if rules.player.flying.finds_bases
        && (mission.kind(), mission.stage()) == (MissionKind::Supply, Stage::Working)
        && mission.contact.is_tracked()
    {
        player.suspect_a_base(mission.site(), cx);
    }
    answer_in_line(id, progress, world, cx);
}

/// Puts the start's missions in play.
pub fn resume(world: &mut World, cx: &mut Context<impl Listener>) {
    for saved in &cx.rules.start.missions {
        let (id, progress) = world.missions.resume(saved, &mut world.aliens, &world.forces.bases, cx);
        answer(id, progress, world, cx);
    }
}

pub fn answer(id: MissionId, progress: Progress, world: &mut World, cx: &mut Context<impl Listener>) {
    answer_in_line(id, progress, world, cx);
}

/// A copy for the end of a stage, where what comes next is known and the choice costs nothing.
#[inline(always)]
fn answer_in_line(id: MissionId, progress: Progress, world: &mut World, cx: &mut Context<impl Listener>) {
    if world.forces.fleet.is_sky_busy() {
        cx.wake_by(Actor::Sorties, Phase::Player, cx.now());
    }
    match progress {
        Progress::Hidden => {}
        Progress::Flying => radar::watch(id, world, cx),
        Progress::SiteOpened => radar::look_for_site(id, world, cx),
        Progress::Crashed => radar::see_site(id, world, cx),
        Progress::ReachedBase(base) => answer(id, battles::defend_base(base, id, world, cx), world, cx),
        Progress::Over => world.missions.remove(id),
    }
}
