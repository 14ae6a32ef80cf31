//! A squad reaches its site, or its home.

use super::{battles, missions};
use crate::campaign::aliens::Target;
use crate::campaign::{Context, Event, Listener, World};
use crate::units::SquadId;

pub fn arrive(squad: SquadId, world: &mut World, cx: &mut Context<impl Listener>) {
    let World { aliens, missions, forces, player, .. } = world;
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
            missions::answer(mission, battles::fight_at_site(squad, mission, world, cx), world, cx)
        }
        Target::AlienBase(base) => battles::assault_alien_base(squad, base, world, cx),
    }
}
