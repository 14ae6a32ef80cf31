//! The laboratories, yards and workshops at work. They are looked at only when one of them has news.

use crate::campaign::agenda::{Actor, Phase};
use crate::campaign::earth::{Earth, Job, StoredUfo};
use crate::campaign::forces::Forces;
use crate::campaign::{Context, Event, Listener};
use crate::scenario::config::BuildingKind;
use crate::scenario::rules::StaffKind;
use crate::units::Tick;

/// Counts all work up to now. Returns a job that this has finished.
pub fn catch_up(earth: &mut Earth, forces: &Forces, cx: &mut Context<impl Listener>) -> Option<Job> {
    earth.yard.receive(&mut earth.stores, cx);
    let finished = earth.workshop.work(cx.now(), cx.rules);
    if let Some(Job::TakeApart(stored)) = finished {
        take_apart(stored, earth, forces, cx);
    }
    earth.research.work(&mut earth.stores, cx);
    if cx.rules.victory_ufo.is_some_and(|ufo| earth.yard.has_held(ufo)) {
        earth.research.count_to_victory(cx);
    }
    let room = forces.buildings.total().room(BuildingKind::Workshop);
    earth.workshop.staff(earth.staff.hired(StaffKind::Worker).min(room));
    finished
}

/// Antimatter for which there is no store is lost.
fn take_apart(
    stored: StoredUfo,
    Earth { yard, stores, .. }: &mut Earth,
    forces: &Forces,
    cx: &mut Context<impl Listener>,
) {
    let economy = &cx.rules.economy;
    yard.remove(stored, stores, cx);
    for part in economy.salvage[stored.ufo].iter().flat_map(|salvage| &salvage.yields) {
        let room = match part.part == economy.antimatter {
            true => forces
                .buildings
                .total()
                .room(BuildingKind::AntimatterStore)
                .saturating_sub(stores.amount(part.part)),
            false => u32::MAX,
        };
        stores.add(part.part, part.amount(stored.condition).min(room));
    }
    cx.emit(None, Event::TakenApart { ufo: stored.ufo, condition: stored.condition });
}

/// A craft's parts are taken as it is begun. Its price is paid when it is handed over.
pub fn begin(job: Job, Earth { workshop, stores, .. }: &mut Earth, cx: &mut Context<impl Listener>) {
    let economy = &cx.rules.economy;
    let hours = match job {
        Job::TakeApart(stored) => economy.salvage[stored.ufo].as_ref().map(|salvage| salvage.hours),
        Job::Build(craft) => economy.recipes[craft].as_ref().map(|recipe| {
            recipe.parts.iter().for_each(|&(part, amount)| stores.take(part, amount));
            cx.emit(None, Event::BuildingCraft { craft: craft as u8 });
            recipe.hours
        }),
    };
    workshop.begin(job, hours.unwrap_or(0));
}

/// Research comes first in its hour, as in the game.
pub fn await_news(Earth { research, workshop, yard, .. }: &Earth, cx: &mut Context<impl Listener>) {
    match research.next_due(cx.now(), cx.rules).min(workshop.next_due(cx.rules)).min(yard.next_arrival()) {
        Tick::NEVER => cx.agenda.withdraw(Actor::Work),
        due => cx.wake(Actor::Work, Phase::Flights, due),
    }
}
