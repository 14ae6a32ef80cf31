//! The sky is played up to the present, and the rest of the world hears what has happened in it.

use super::{air, hangars, missions, search, squads};
use crate::campaign::agenda::{Actor, Phase};
use crate::campaign::forces::Status;
use crate::campaign::sky::{Condition, CraftId, Note, Party, Recall, Sky, Ufo, UfoId};
use crate::campaign::{AirEvent, Context, Event, Listener, World};
use crate::globe::{Ground, Point};
use crate::scenario::rules::StaffKind;
use crate::units::{AlienBaseId, Tick};

/// This comes first in its tick, since the missions that move on in it must know what became of their UFOs.
pub fn fly(sky: &mut Sky, world: &mut World, cx: &mut Context<impl Listener>) {
    let has_news = catch_up(sky, world, cx);
    for ufo in sky.ufos() {
        hand_back(ufo, world, cx);
    }
    if has_news || !sky.is_busy() {
        cx.wake_by(Actor::Sorties, Phase::Player, cx.now());
    } else {
        await_next_step(sky, world, cx);
    }
}

/// The sky is due when something may happen in it, and before any of its UFOs arrives anywhere.
pub fn await_next_step(sky: &Sky, world: &World, cx: &mut Context<impl Listener>) {
    let arrivals = sky.ufos().iter().filter_map(|ufo| Some(world.missions[ufo.id.0].flight()?.end()));
    let due = arrivals.fold(Tick::after_seconds(sky.next_step_ends()), Tick::min);
    cx.wake(Actor::Sky, Phase::Flights, due.max(cx.now().next()));
}

/// Returns whether anything has happened.
pub fn catch_up(sky: &mut Sky, world: &mut World, cx: &mut Context<impl Listener>) -> bool {
    sky.advance(cx.now().seconds());
    for hideout in sky.hideouts.iter_mut().filter(|hideout| hideout.worn > 0.0) {
        world.aliens.bases.wear_down(AlienBaseId(hideout.id), std::mem::take(&mut hideout.worn));
    }
    if sky.notes.is_empty() {
        return false;
    }
    let mut notes = std::mem::take(&mut sky.notes);
    notes.drain(..).for_each(|(seconds, note)| answer(seconds, note, sky, world, cx));
    sky.notes = notes;
    true
}

/// The mission learns its UFO's damage, whether craft have it tracked, and where it goes after a fight.
fn hand_back(ufo: &Ufo, world: &mut World, cx: &mut Context<impl Listener>) {
    let (UfoId(id), now, place) = (ufo.id, cx.now(), ufo.course.place.point());
    let (mission, coverage) = (&mut world.missions[id], world.forces.bases.coverage());
    mission.note_damage(ufo.frame.hull - ufo.hull);
    if mission.is_diverted() {
        mission.contact.restart(id, ufo.is_tracked, cx);
        if ufo.target.is_none() {
            let progress = mission.fly_on([place, ufo.course.goal.point()], &mut world.aliens, cx);
            missions::answer(id, progress, world, cx);
        }
    } else if ufo.is_tracked && !mission.contact.is_tracked_at(now) {
        if mission.flight().is_some_and(|flight| flight.end() <= now) {
            mission.contact.restart(id, true, cx);
        } else if coverage.tracks(place) {
            mission.contact.restart(id, true, cx);
            super::radar::watch(id, world, cx);
        }
    }
}

fn answer(seconds: u64, note: Note, sky: &Sky, world: &mut World, cx: &mut Context<impl Listener>) {
    let World { aliens, missions, earth, forces, .. } = world;
    let flight_of = |craft: CraftId| match &forces.fleet[craft] {
        berth if let Status::Flying(about) = berth.status => (about, berth.design),
        berth => (None, berth.design),
    };
    match note {
        Note::Found(UfoId(id)) => {
            let mission = &mut missions[id];
            mission.contact.detect(mission.tag(), cx);
        }
        Note::Engaged { ufo: UfoId(id), craft } => {
            missions[id].divert(aliens, cx);
            cx.emit(missions[id].tag(), Event::Air(AirEvent::Engaged(flight_of(craft).1)));
        }
        Note::UfoDown { ufo: UfoId(id), place, by } => {
            let base = match by {
                Party::Craft(craft) => Some(forces.fleet[craft].base),
                _ => forces.bases.nearest(place.point()),
            };
            if !matches!(by, Party::Craft(_)) {
                cx.emit(missions[id].tag(), Event::Air(AirEvent::DownedFromTheGround));
            }
            let progress =
                air::shoot_down(&mut missions[id], place.point(), base.unwrap_or_default(), aliens, cx);
            missions::answer(id, progress, world, cx);
        }
        Note::CraftDown { craft, place, by, condition } => {
            lose_craft(craft, condition, (place.point(), by, seconds), sky, world, cx)
        }
        Note::Arrived(craft) => {
            if let Some(squad) = forces.fleet[craft].squad {
                squads::land_at_site(squad, world, cx);
            }
        }
        Note::TurnedHome { craft, why } if why != Recall::Done => {
            let (about, design) = flight_of(craft);
            cx.emit(about, Event::Air(AirEvent::TurnedHome(design, why)));
        }
        Note::Landed { craft, condition } => {
            let (about, design) = flight_of(craft);
            cx.emit(about, Event::Air(AirEvent::CameHome { design, hull: condition.hull }));
            forces.fleet.land(craft, condition, seconds, cx.rules);
            if let Some(squad) = forces.fleet[craft].squad {
                forces.squads.come_home(squad, Tick::after_seconds(seconds) + cx.rules.player.rest);
            }
            hangars::refuel(craft, earth, forces, cx);
        }
        Note::HideoutFound(id) => search::find(AlienBaseId(id), world, cx),
        Note::TurnedHome { .. }
        | Note::TrackLost(_)
        | Note::Resumed(_)
        | Note::Fired { .. }
        | Note::Hit { .. } => {}
    }
}

/// Over land, soldiers wait for rescue if the UFO is left to come for them, and so does a pilot who fell on
/// soft ground. Everybody else dies, but for a pilot at sea: the game's test is the wrong way round.
fn lose_craft(
    craft: CraftId,
    condition: Condition,
    (place, by, seconds): (Point, Party, u64),
    sky: &Sky,
    world: &mut World,
    cx: &mut Context<impl Listener>,
) {
    let (World { aliens, missions, earth, forces, .. }, rules) = (&mut *world, cx.rules);
    let (design, squad) = (forces.fleet[craft].design, forces.fleet[craft].squad);
    let Party::Ufo(UfoId(id)) = by else { return };
    let ground = rules.sites.ground_at(place, cx.dice.player.unit() as f32);
    let pilot_lives = ground == Ground::Sea && rules.config.quirks.pilots_survive_at_sea;
    let (soldiers, target) = squad.map_or((0, None), |squad| forces.squads.lose_in_the_air(squad));
    forces.fleet.lose(craft, pilot_lives.then_some(condition.pilot), seconds);
    earth.staff.lose(StaffKind::Pilot, (!pilot_lives).into());
    earth.staff.lose(StaffKind::Soldier, soldiers);
    let about = missions.get(id).map(|mission| mission.tag());
    cx.emit(
        about,
        Event::Air(AirEvent::CraftLost { design, place, ground, pilot_lives, soldiers: soldiers as u8 }),
    );
    cx.note_change();

    if let (Ground::Land(host), Some(ufo), 1..) = (ground, sky.ufo(UfoId(id)), soldiers) {
        let stranded = [soldiers as u8, cx.dice.player.chance(rules.sky.flight.soft_land_share).into()];
        cx.emit(about, Event::Air(AirEvent::Stranded(stranded)));
        missions[id].contact.restart(id, ufo.is_tracked, cx);
        let progress =
            missions[id].turn_to_wreck([ufo.course.place.point(), place], host, stranded, aliens, cx);
        missions::answer(id, progress, world, cx);
    }
    target.into_iter().for_each(|target| squads::give_up(target, world, cx));
}
