//! Which UFOs to send craft after, how many, and when.

use super::order::View;
use crate::campaign::aliens::Mission;
use crate::campaign::forces::{Berth, is_guarded};
use crate::campaign::sky::{CraftId, Sky, Ufo, UfoId, meeting, odds};
use crate::globe::zones::Vector;
use crate::globe::{Point, first_ticks};
use crate::scenario::rules::{Odds, Rules};
use crate::units::{Tick, Ticks, UfoType};

/// With a chance of a kill below this, the player sends one more craft if there is one.
const SURE_KILL: f64 = 0.8;
/// Craft fight side by side if they reach the UFO within this many seconds of each other.
const TOGETHER: f64 = 1200.0;

/// The UFOs on the player's screen that no craft is after, the nearest to a base first.
pub fn tracked_by_nearness(sky: &Sky, View { forces, .. }: View) -> Vec<UfoId> {
    let nearness = |ufo: &Ufo| {
        let place = ufo.course.place.point();
        forces.bases.working().map(|(_, base)| base.place().dot(place)).fold(-1.0, f32::max)
    };
    let mut free = Vec::from_iter(sky.ufos().iter().filter(|ufo| ufo.is_tracked && !sky.is_pursued(ufo.id)));
    free.sort_by(|a, b| nearness(b).total_cmp(&nearness(a)));
    free.into_iter().map(|ufo| ufo.id).collect()
}

/// Whether the player flies against this type, and leaves it to no stand-in.
fn is_flown_against(kind: UfoType, View { rules, earth, .. }: View) -> bool {
    rules.player.flying.interceptor.is_some()
        && rules.player.stated_kill(kind, earth.research.points()).is_none()
}

fn interceptors<'w>(View { forces, .. }: View<'w>) -> impl Iterator<Item = (CraftId, &'w Berth, Point)> {
    let berths =
        forces.fleet.all().filter(|(_, berth)| berth.squad.is_none() && forces.bases.works(berth.base));
    berths.map(|(id, berth)| (id, berth, forces.bases[berth.base].place()))
}

/// The craft to send after a UFO now. A player who weighs no odds sends the nearest.
pub fn choose(id: UfoId, sky: &Sky, view: View) -> Vec<CraftId> {
    let (rules, habits) = (view.rules, &view.rules.config.player.air);
    let (Some(ufo), Some(kind)) = (sky.ufo(id), view.type_of(id.0)) else { return Vec::new() };
    if !is_flown_against(kind, view) {
        return Vec::new();
    }
    let place = ufo.course.place.point();
    let ready = interceptors(view).filter(|(_, berth, home)| {
        berth.ready_at() <= view.now && place.is_within(rules.player.reach, *home)
    });
    if !rules.player.flying.weighs_odds {
        let mut ready: Vec<_> = ready.collect();
        ready.sort_by(|a, b| b.2.dot(place).total_cmp(&a.2.dot(place)));
        return ready.into_iter().take(habits.wing).map(|(craft, ..)| craft).collect();
    }

    let odds_of = |berth: &Berth, number| {
        odds(rules, berth.design, berth.pilot().unwrap_or_default(), number, kind, ufo.hull)
    };
    let candidates = ready.filter(|(_, berth, _)| could_take_on(berth, kind, ufo.hull, rules));
    let in_time = candidates.filter_map(|(craft, berth, home)| {
        let design = &rules.sky[berth.design];
        let furthest = habits.reach.min(design.radius()).to_radians();
        let radians =
            meeting(Vector::from(home), &ufo.course, design.frame.speed / ufo.frame.speed, furthest)?;
        Some((craft, berth, radians / design.frame.speed))
    });
    // Of those that are good enough alone the soonest goes, and otherwise the best.
    let mut in_time: Vec<_> = in_time.collect();
    let merit = |berth: &Berth| odds_of(berth, 1).kill.min(SURE_KILL);
    in_time.sort_by(|a, b| merit(b.1).total_cmp(&merit(a.1)).then(a.2.total_cmp(&b.2)));
    for (at, leader) in in_time.iter().enumerate() {
        let wing: Vec<_> = in_time[at..]
            .iter()
            .filter(|mate| (mate.2 - leader.2).abs() <= TOGETHER)
            .take(habits.wing)
            .collect();
        // A wing is judged by its weakest craft.
        let mut sizes = (1..=wing.len())
            .map(|size| (size, odds_of(wing[size - 1].1, size)))
            .filter(|(_, odds)| is_worth_it(*odds, rules));
        if let Some((size, _)) =
            sizes.clone().find(|(_, odds)| odds.kill >= SURE_KILL).or_else(|| sizes.next_back())
        {
            return wing[..size].iter().map(|mate| mate.0).collect();
        }
    }
    Vec::new()
}

/// The nearest ready craft with the fuel to stay over `place` for as long as it takes to get there and back.
pub fn choose_scout(place: Point, view: View) -> Option<CraftId> {
    let can_stay = |berth: &Berth, home: Point| {
        f64::from(home.degrees_to(place)) <= view.rules.sky[berth.design].radius() / 2.0
    };
    let ready =
        interceptors(view).filter(|&(_, berth, home)| berth.ready_at() <= view.now && can_stay(berth, home));
    place.nearest(ready.map(|(craft, _, home)| (craft, home)))
}

/// When the UFO is next tracked near a battery, or in reach of a craft that is ready and fit to take it on. While
/// the sky is busy, any time that it is found counts. One that has been weighed is left alone until something changes.
pub fn next_look(mission: &Mission, view @ View { rules, forces, .. }: View) -> Tick {
    let ((start, tracked), Some(flight), Some(kind)) =
        (mission.contact.tracked_ticks(), mission.flight(), mission.ufo())
    else {
        return Tick::NEVER;
    };
    let (window, to_come) = (flight.window(start), !first_ticks((view.now - start).0));
    if tracked & to_come == 0 {
        return Tick::NEVER;
    }
    let beginnings = |ticks: u64| ticks & !(ticks << 1) & to_come;
    let mut looks = if forces.fleet.is_sky_busy() { beginnings(tracked) } else { 0 };
    let (hull, is_wanted) = (rules.sky.ufos[kind].hull - mission.damage(), is_flown_against(kind, view));
    let (alert, reach) = (rules.sky.battery_alert, rules.player.reach);
    forces.bases.for_each_passed_by(&flight.leg, alert.max(reach), |id, base| {
        let within = window.passing(base.place());
        if !forces.fleet.is_sky_busy() && is_guarded(id, &forces.buildings) {
            looks |= beginnings(within(alert) & tracked);
        }
        let in_reach = if is_wanted && base.works() { within(reach) & tracked } else { 0 };
        if in_reach & to_come == 0 {
            return;
        }
        for (_, berth) in forces.fleet.all().filter(|(_, berth)| berth.base == id && berth.squad.is_none()) {
            let unready = berth.ready_at().max(start.next()) - start.next();
            let chances = beginnings(in_reach & !first_ticks(unready.0));
            if chances & !looks != 0 && could_take_on(berth, kind, hull, rules) {
                looks |= chances;
            }
        }
    });
    if looks == 0 { Tick::NEVER } else { start.next() + Ticks(looks.trailing_zeros()) }
}

fn is_worth_it(odds: Odds, rules: &Rules) -> bool {
    odds.kill >= rules.config.player.air.least_kill && odds.loss <= rules.config.player.air.most_loss
}

/// Alone, or with others like it.
fn could_take_on(berth: &Berth, kind: UfoType, hull: i32, rules: &Rules) -> bool {
    let odds_of = |number| odds(rules, berth.design, berth.pilot().unwrap_or_default(), number, kind, hull);
    !rules.player.flying.weighs_odds
        || (1..=rules.config.player.air.wing).any(|number| is_worth_it(odds_of(number), rules))
}
