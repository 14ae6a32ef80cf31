//! An interceptor attacks a UFO.

use super::{missions, radar};
use crate::campaign::aliens::{Aliens, Mission, Progress};
use crate::campaign::player::air;
use crate::campaign::sky::Attack;
use crate::campaign::{Context, Event, Listener, World};
use crate::globe::{Ground, Point};
use crate::units::{BaseId, MissionId, Ticks};

/// The time has come to send an interceptor, or for one to strike.
pub fn attack(id: MissionId, world: &mut World, cx: &mut Context<impl Listener>) {
    let World { aliens, missions, earth, forces, interceptors, .. } = world;
    let (mission, now, rules) = (&mut missions[id], cx.now(), cx.rules);
    let is_instant = rules.player.air_delay == Ticks::NONE;
    // A player who takes no time strikes in the first tick of a flight, before the UFO has moved far.
    let place = mission
        .flight()
        .map(|it| if is_instant && now == it.start.next() { it.leg.from } else { it.place_at(now) });
    if mission.attack == Attack::NotYet {
        // Another UFO may have taken the interceptor since this attack was planned.
        let Some(base) = place.and_then(|ufo| air::choose_base(ufo, &forces.bases, interceptors, now, rules))
        else {
            return radar::await_chance_to_attack(id, world, cx);
        };
        mission.attack = interceptors.send(base, id, mission.tag(), cx);
        aliens.knowledge.learn(base, rules.config.base_attack.per_attack);
        if !is_instant {
            return;
        }
    }
    let Attack::UnderWay(base) = std::mem::replace(&mut mission.attack, Attack::Over) else { return };
    let chance =
        mission.ufo().and_then(|ufo| rules.player.stated_kill(ufo, earth.research.points())).unwrap_or(0.0);
    match place.filter(|_| cx.dice.player.chance(chance)) {
        Some(place) => missions::answer(id, shoot_down(mission, place, base, aliens, cx), world, cx),
        None => cx.emit(mission.tag(), Event::Escaped),
    }
}

/// Over sea a UFO is gone, and its mission is stopped at once. Over land it becomes a crash site.
pub fn shoot_down(
    mission: &mut Mission,
    place: Point,
    by: BaseId,
    aliens: &mut Aliens,
    cx: &mut Context<impl Listener>,
) -> Progress {
    let rules = cx.rules;
    if rules.config.base_attack.known_after_kill {
        aliens.knowledge.learn(by, rules.config.base_attack.full_knowledge);
    }
    let ground = rules.sites.ground_at(place, cx.dice.player.unit() as f32);
    cx.emit(mission.tag(), Event::ShotDown { place, ground });
    match ground {
        Ground::Sea => mission.stop(aliens, cx),
        Ground::Land(host) => {
            let until = cx.now() + rules.timers.crash_site.ticks(cx.dice.player.bits());
            mission.crash((place, host), until, aliens, cx)
        }
    }
}
