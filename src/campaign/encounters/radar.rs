//! The radars find UFOs and sites, and the player hears of them.

use crate::campaign::agenda::{Actor, Phase, Turn};
use crate::campaign::aliens::{Mission, Target};
use crate::campaign::earth::Research;
use crate::campaign::player::{View, air, interception};
use crate::campaign::sky::Attack;
use crate::campaign::{Context, Listener, World};
use crate::scenario::config::{MissionKind, Stage};
use crate::scenario::rules::Rules;
use crate::units::{MissionId, Tick};

/// Whether the player may yet act on where this UFO flies.
pub fn is_followed(mission: &Mission, research: &Research, rules: &Rules) -> bool {
    !mission.contact.is_detected()
        || rules.player.flying.flies()
        || matches!(mission.attack, Attack::UnderWay(_))
        || air::would_attack(mission, research, rules)
}

/// Plans what the radars and the interceptors make of the UFO's flight from now on.
#[inline(always)]
pub fn watch(id: MissionId, world: &mut World, cx: &mut Context<impl Listener>) {
    let World { missions, earth, forces, .. } = world;
    let (mission, coverage) = (&mut missions[id], forces.bases.coverage());
    if mission.flight().is_none() {
        return;
    }
    // Of any other UFO, all that is left to know is whether it is tracked as it lands.
    let may_land_tracked = || mission.stage() == Stage::ToSite && coverage.tracks(mission.site());
    if !is_followed(mission, &earth.research, cx.rules) && (coverage.is_global() || !may_land_tracked()) {
        return mission.contact.look_away(coverage, cx.now());
    }
    if !mission.be_watched(coverage, cx) {
        return;
    }
    let is_tracked = mission.contact.is_tracked_at(cx.now());
    let would_attack = mission.contact.is_detected() && air::would_attack(mission, &earth.research, cx.rules);
    // A player who is about to look at the whole sky will weigh this UFO then.
    if cx.rules.player.flying.flies() && cx.agenda.due(Actor::Sorties) > Phase::Player.of(cx.now()) {
        let view =
            View::new(cx.rules, cx.now(), &world.earth, &world.forces, (&world.aliens, &world.missions));
        match interception::next_look(&world.missions[id], view) {
            Tick::NEVER => {}
            // A plan begins with the next tick, but a UFO that is tracked as it turns can be chased at once.
            tick if is_tracked && tick == cx.now().next() => {
                cx.wake_by(Actor::Sorties, Phase::Player, cx.now())
            }
            tick => cx.wake_by(Actor::Sorties, Phase::Player, tick),
        }
    }
    if would_attack {
        await_chance_to_attack(id, world, cx);
    }
}

pub fn await_chance_to_attack(id: MissionId, world: &World, cx: &mut Context<impl Listener>) {
    let World { missions, forces, interceptors, .. } = world;
    if let Some(tick) = air::next_chance(&missions[id], &forces.bases, interceptors, cx.now(), cx.rules) {
        cx.wake(Actor::Mission(id, Turn::Attack), Phase::Flights, tick);
    }
}

/// A radar has found the UFO. If it has landed, that shows its site. Returns whether the player wants to attack it.
pub fn find(id: MissionId, world: &mut World, cx: &mut Context<impl Listener>) -> bool {
    let mission = &mut world.missions[id];
    mission.contact.detect(mission.tag(), cx);
    if mission.is_site_open() {
        see_site(id, world, cx);
    }
    air::would_attack(&world.missions[id], &world.earth.research, cx.rules)
}

/// Terror is always seen, and so is a site whose UFO was tracked as it landed. In detection range a site with
/// no UFO is seen at once, and any other by rolls. Elsewhere it is never seen.
pub fn look_for_site(id: MissionId, world: &mut World, cx: &mut Context<impl Listener>) {
    let mission = &mut world.missions[id];
    if mission.contact.is_tracked() || mission.kind() == MissionKind::Terror || mission.stranded().is_some() {
        return see_site(id, world, cx);
    }
    match world.forces.bases.coverage().radars_over(mission.site()) {
        0 => {}
        _ if mission.ufo().is_none() => see_site(id, world, cx),
        radars => mission.contact.watch_site(id, radars, mission.work_ends(), cx),
    }
}

pub fn see_site(id: MissionId, World { missions, player, .. }: &mut World, cx: &mut Context<impl Listener>) {
    let mission = &mut missions[id];
    mission.see_site();
    let is_a_rescue = mission.stranded().is_some() && !mission.is_crashed();
    player.see(Target::site_of(mission), mission.is_site_open(), is_a_rescue, cx);
}

/// A radar has been finished or lost, so what was planned for the old ones no longer holds.
#[cold]
pub fn plan_again(world: &mut World, cx: &mut Context<impl Listener>) {
    let mut ids: Vec<MissionId> = world.missions.iter().map(Mission::id).collect();
    ids.sort_unstable();
    if cx.rules.player.flying.flies() {
        cx.wake_by(Actor::Sorties, Phase::Player, cx.now());
    }
    for id in ids {
        let mission = &mut world.missions[id];
        if mission.flight().is_some_and(|flight| flight.end() > cx.now()) {
            mission.contact.drop_plan(id, true, cx);
            if mission.attack == Attack::NotYet {
                cx.agenda.withdraw(Actor::Mission(id, Turn::Attack));
            }
            watch(id, world, cx);
        } else if mission.has_unseen_site() && mission.work_ends() > cx.now() {
            mission.contact.drop_plan(id, false, cx);
            look_for_site(id, world, cx);
        }
    }
}
