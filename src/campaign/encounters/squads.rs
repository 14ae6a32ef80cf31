//! A squad reaches its site, or its home.

use super::{battles, hangars, missions};
use crate::campaign::agenda::{Actor, Phase};
use crate::campaign::aliens::Target;
use crate::campaign::{Context, Event, Listener, World};
use crate::units::SquadId;

pub fn arrive(squad: SquadId, world: &mut World, cx: &mut Context<impl Listener>) {
    let World { aliens, missions, forces, player, .. } = world;
    if let Some(site) = forces.squads.board(squad) {
        if !forces.fleet.board(squad, site) {
            return stay_home(squad, world, cx);
        }
        return cx.wake_by(Actor::Sorties, Phase::Player, cx.now());
    }
    let Some(target) = forces.squads.arrive(squad, cx) else { return player.review_squads(cx) };
    if forces.bases[forces.squads[squad].home()].is_lost() {
        if let Target::AlienBase(base) = target {
            aliens.bases.lose_track_of(base);
        }
    } else if target.place(missions, &aliens.bases).is_some() {
        fight(squad, target, world, cx);
    } else {
        cx.emit(target.about(), Event::SquadTooLate { squad });
    }
}

pub fn fight(squad: SquadId, target: Target, world: &mut World, cx: &mut Context<impl Listener>) {
    match target {
        Target::Site { mission, .. } => {
            missions::answer(mission, battles::fight_at_site(squad, mission, world, cx), world, cx);
            give_up(target, world, cx);
        }
        Target::AlienBase(base) => battles::assault_alien_base(squad, base, world, cx),
    }
}

/// Its dropship is at the site, or has turned back since the site is gone. The battle takes no time.
pub fn land_at_site(squad: SquadId, world: &mut World, cx: &mut Context<impl Listener>) {
    match world.forces.squads.turn_back(squad) {
        Some(target) if target.place(&world.missions, &world.aliens.bases).is_some() => {
            fight(squad, target, world, cx)
        }
        Some(target) => cx.emit(target.about(), Event::SquadTooLate { squad }),
        None => {}
    }
}

/// Its dropship cannot take it there.
pub fn stay_home(squad: SquadId, World { aliens, forces, .. }: &mut World, cx: &mut Context<impl Listener>) {
    if let Some(Target::AlienBase(base)) = forces.squads.turn_back(squad) {
        aliens.bases.lose_track_of(base);
    }
    forces.fleet.of_squad(squad).into_iter().for_each(|craft| hangars::await_readiness(craft, forces, cx));
}

/// A squad has failed at a target, if that is still there. Some players try again.
pub fn give_up(
    target: Target,
    World { aliens, missions, player, .. }: &mut World,
    cx: &mut Context<impl Listener>,
) {
    match target {
        Target::AlienBase(base) => drop(aliens.bases.lose_track_of(base)),
        Target::Site { mission, .. } => {
            if cx.rules.config.player.ground.revisits && target.place(missions, &aliens.bases).is_some() {
                player.want(target, missions[mission].is_site_open(), cx);
            }
        }
    }
}
