//! Where the player puts each purchase, and how many of each there are.

use std::cmp::Reverse;

use super::order::{Order, View};
use super::staffing::scientists_wanted;
use crate::scenario::config::BuildingKind;
use crate::scenario::rules::{Goods, Lot, Post};
use crate::units::{BaseId, BuildingId, Day};

/// Those that stand, finished or not.
pub fn count(goods: Goods, View { rules, forces, .. }: View) -> u32 {
    let by_room = |kind| {
        let each = goods.lot(&rules.economy).map_or(1, |lot| lot.room(kind).max(1));
        forces.buildings.total().room_ordered(kind) / each
    };
    match goods {
        Goods::Base => forces.bases.standing().count() as u32,
        Goods::Squad => {
            forces.squads.all().filter(|(_, it)| !forces.bases[it.home()].is_lost()).count() as u32
        }
        Goods::Tower => forces.bases.towers() as u32,
        Goods::Laboratory => by_room(BuildingKind::Laboratory),
        Goods::Yard => by_room(BuildingKind::Yard),
        Goods::Interceptor => forces.buildings.total().room_ordered(BuildingKind::SmallHangar),
        Goods::Building(building) => forces.buildings.total().count(building),
    }
}

/// The order for one more, with its earliest day. What `plan.purchases` lists is also replaced when it is lost, and
/// finds its own place. The rest keeps to the places and numbers of the player's other keys.
pub fn order(goods: Goods, lot: &Lot, is_listed: bool, view: View) -> Option<(Day, Order)> {
    let at_once = |base| (Day(0), Order::Build(goods, base));
    match goods {
        Goods::Base => base(is_listed, view),
        Goods::Squad => squad(lot, is_listed, view),
        Goods::Tower => tower(is_listed, view).map(|order| (Day(0), order)),
        Goods::Laboratory => laboratory(lot, view).map(at_once),
        Goods::Yard => (free_installations(view) > 0).then(|| at_once(None)),
        Goods::Interceptor => building(view.rules.economy.lots.small_hangar?, lot, view).map(at_once),
        Goods::Building(id) => building(id, lot, view).map(at_once),
    }
}

/// Whether a yard has a place, or will have once it is finished.
pub fn has_free_yard(View { earth, forces, .. }: View) -> bool {
    forces.buildings.total().room_ordered(BuildingKind::Yard) > earth.yard.places_taken()
}

/// A listed base goes to the first of the player's places that no base covers.
fn base(is_listed: bool, View { rules, forces, .. }: View) -> Option<(Day, Order)> {
    let (founded, standing) = (forces.bases.all().len(), forces.bases.standing().count());
    if standing >= rules.config.economy.max_bases || founded >= rules.player.most_bases {
        return None;
    }
    let planned = rules.player.bases.get(if is_listed { standing } else { founded })?;
    let is_uncovered = |post: &&Post| !forces.bases.has_any_within(rules.player.base_spacing, post.place);
    let post = if is_listed { *rules.player.places.iter().find(is_uncovered)? } else { planned.post };
    Some((planned.day, Order::FoundBase(post)))
}

/// Each base has one squad at most, and the earlier bases get theirs first.
fn squad(lot: &Lot, is_listed: bool, view @ View { rules, forces, .. }: View) -> Option<(Day, Order)> {
    let has_squad = |base| forces.squads.all().any(|(_, squad)| squad.home() == base);
    let (id, base) = forces.bases.standing().find(|&(id, _)| !has_squad(id) && has_tiles(id, lot, view))?;
    let number = if is_listed { count(Goods::Squad, view) as usize } else { id.into() };
    let day = [0].iter().chain(&rules.config.player.ground.squad_days).nth(number)?;
    base.works().then_some((Day(*day), Order::RaiseSquad(id)))
}

/// A base's towers go to its own listed places, and then to the busiest land that no radar covers.
fn tower(is_listed: bool, view @ View { rules, earth, forces, .. }: View) -> Option<Order> {
    let keeps_one_for_a_yard = rules.config.player.spoils.recover_ufos && earth.yard.places_taken() == 0;
    if free_installations(view) <= u32::from(keeps_one_for_a_yard && !has_free_yard(view)) {
        return None;
    }
    let mut wanting = forces.bases.working().map(|(id, _)| (id, forces.bases.towers_of(id)));
    wanting.find_map(|(id, built)| {
        let own = rules.player.bases.get(usize::from(id)).and_then(|planned| planned.towers.get(built));
        let is_wanted = is_listed && built < rules.config.player.bases.towers;
        let uncovered = || rules.player.tower_sites.iter().find(|post| !forces.bases.will_detect(post.place));
        Some(Order::BuildTower(id, *own.or_else(|| is_wanted.then(uncovered)?)?))
    })
}

/// One topic runs in one base, so laboratories are kept together.
fn laboratory(lot: &Lot, view @ View { forces, .. }: View) -> Option<Option<BaseId>> {
    let kind = BuildingKind::Laboratory;
    if forces.buildings.total().room_ordered(kind) >= scientists_wanted(view) || !forces.bases.has_any() {
        return None;
    }
    let Some(building) = lot.pieces[0].building else { return Some(None) };
    sites_for(building, lot, view)
        .min_by_key(|&base| Reverse(forces.buildings.of(base).room_ordered(kind)))
        .map(Some)
}

/// Other buildings are spread evenly, and leave the first base's tiles to its laboratories for as long as they can.
fn building(id: BuildingId, lot: &Lot, view @ View { rules, forces, .. }: View) -> Option<Option<BaseId>> {
    if lot.pieces[0].kind.is_outside() {
        return (free_installations(view) > 0).then_some(None);
    }
    let has = |base| forces.buildings.of(base).count(id);
    let is_radar = rules.economy.lots.radars[id].is_some();
    let crowding =
        |&base: &BaseId| (!is_radar && base == BaseId(0), has(base), forces.buildings.of(base).tiles as u32);
    sites_for(id, lot, view).filter(|&base| !is_radar || has(base) == 0).min_by_key(crowding).map(Some)
}

/// The working bases that have the tiles for a building and what it depends on, and not the most of it yet.
fn sites_for(
    id: BuildingId,
    lot: &Lot,
    view @ View { rules, forces, .. }: View,
) -> impl Iterator<Item = BaseId> {
    let (most, depends) = (rules.config.buildings[usize::from(id)].most, rules.economy.lots.depends[id]);
    forces.bases.working().map(|(base, _)| base).filter(move |&base| {
        let has = forces.buildings.of(base);
        (most == 0 || has.count(id) < most)
            && depends.is_none_or(|it| has.count(it) > 0)
            && has_tiles(base, lot, view)
    })
}

fn has_tiles(base: BaseId, lot: &Lot, View { rules, forces, .. }: View) -> bool {
    let economy = &rules.config.economy;
    let usable = economy.base_tiles.saturating_sub(if base == BaseId(0) { 0 } else { economy.rock_tiles });
    forces.buildings.of(base).tiles + lot.tiles() <= usable as f32
}

/// Each working command centre allows a few installations outside the bases.
fn free_installations(View { rules, forces, .. }: View) -> u32 {
    let buildings = rules.config.buildings.values().enumerate();
    let others = buildings
        .filter(|(_, it)| it.kind.is_outside())
        .map(|(id, _)| forces.buildings.total().count(id.into()));
    let allowed = rules.config.economy.installations_per_base * forces.bases.working().count() as u32;
    allowed.saturating_sub(forces.bases.towers() as u32 + others.sum::<u32>())
}
