//! Which UFOs to attack, when, and from where.

use crate::campaign::aliens::Mission;
use crate::campaign::earth::Research;
use crate::campaign::forces::Bases;
use crate::campaign::sky::{Attack, Interceptors};
use crate::globe::{Point, first_ticks};
use crate::scenario::rules::Rules;
use crate::units::{BaseId, Tick, Ticks};

/// A UFO is attacked once at most, and never with no chance of a kill.
pub fn would_attack(mission: &Mission, research: &Research, rules: &Rules) -> bool {
    rules.player.intercepts
        && mission.attack == Attack::NotYet
        && mission.ufo().is_some_and(|ufo| rules.player.stated_kill(ufo, research.points()) > Some(0.0))
}

/// The first tick to come at which the UFO is tracked and in reach of an interceptor that is free, as far
/// as is known now.
pub fn next_chance(
    mission: &Mission,
    bases: &Bases,
    interceptors: &Interceptors,
    now: Tick,
    rules: &Rules,
) -> Option<Tick> {
    let ((start, tracked), reach) = (mission.contact.tracked_ticks(), rules.player.reach);
    let (window, mut chances) = (mission.flight()?.window(start), 0);
    for (id, base) in bases.working() {
        let in_reach = if reach.is_whole_globe() { u64::MAX } else { window.passing(base.place())(reach) };
        let busy = interceptors.free_at(id).max(now.next()) - start.next();
        chances |= tracked & in_reach & !first_ticks(busy.0);
    }
    (chances != 0).then(|| start.next() + Ticks(chances.trailing_zeros()))
}

/// The nearest free interceptor in reach goes.
pub fn choose_base(
    ufo: Point,
    bases: &Bases,
    interceptors: &Interceptors,
    now: Tick,
    rules: &Rules,
) -> Option<BaseId> {
    let free = bases.working().filter(|&(id, _)| interceptors.free_at(id) <= now);
    let places = free.map(|(id, base)| (id, base.place()));
    ufo.nearest(places.filter(|&(_, base)| ufo.is_within(rules.player.reach, base)))
}
