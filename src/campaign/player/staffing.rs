//! Whom the player hires, and what the scientists and workers are set to do.

use super::order::{Order, View};
use super::refitting;
use crate::campaign::earth::{Job, StoredUfo, Team};
use crate::scenario::config::BuildingKind;
use crate::scenario::rules::{Goods, StaffKind};
use crate::units::{BaseId, Day};

/// Guards, then scientists, then workers, as far as the pool and the quarters allow.
pub fn next_order(view @ View { rules, earth, forces, .. }: View) -> Option<Order> {
    let unposted = earth.staff.hired(StaffKind::Soldier).saturating_sub(forces.posted_soldiers());
    let unguarded = forces.bases.working().find(|(_, base)| base.guards() < garrison(view));
    if let Some((id, base)) = unguarded.filter(|_| unposted > 0) {
        return Some(Order::Guard(id, unposted.min(garrison(view) - base.guards())));
    }
    let beds = rules.economy.lots.quarters.map(|_| forces.buildings.total().room(BuildingKind::Quarters));
    let free_beds = beds.map_or(u32::MAX, |beds| beds.saturating_sub(earth.staff.all_hired()));
    let (kind, count) = vacancies(view).into_iter().find(|&(_, count)| count.min(free_beds) > 0)?;
    Some(Order::Hire(kind, count.min(free_beds)))
}

/// More quarters are needed once there are people for posts, and no beds for them.
pub fn lacking_quarters(view @ View { rules, earth, forces, .. }: View) -> Option<Goods> {
    let quarters = rules.economy.lots.quarters?;
    let needed = earth.staff.all_hired() + vacancies(view).iter().map(|it| it.1).sum::<u32>();
    (needed > forces.buildings.total().room_ordered(BuildingKind::Quarters))
        .then_some(Goods::Building(quarters))
}

/// The posts for which the pool has people.
fn vacancies(view @ View { earth, forces, .. }: View) -> [(StaffKind, u32); 3] {
    let guards = forces.bases.working().map(|(_, base)| garrison(view).saturating_sub(base.guards())).sum();
    let lacking = |kind, posts: u32| (kind, posts.saturating_sub(earth.staff.hired(kind)));
    let workers = lacking(StaffKind::Worker, forces.buildings.total().room(BuildingKind::Workshop));
    [(StaffKind::Soldier, guards), lacking(StaffKind::Scientist, scientist_posts(view)), workers]
        .map(|(kind, count)| (kind, count.min(earth.staff.idle(kind))))
}

fn garrison(view: View) -> u32 {
    view.rules.config.player.plan.garrison.unwrap_or(0)
}

pub fn scientists_wanted(View { rules, now, .. }: View) -> u32 {
    rules.config.player.scientists.iter().rfind(|step| Day(step.0) <= now.day()).map_or(0, |step| step.1)
}

/// With no base there is nowhere to work.
fn scientist_posts(view @ View { forces, .. }: View) -> u32 {
    let room = forces.buildings.total().room(BuildingKind::Laboratory);
    if forces.bases.has_any() { scientists_wanted(view).min(room) } else { 0 }
}

/// The largest laboratories are filled first, and take the first open topics of the plan.
pub fn research(view @ View { rules, earth, forces, .. }: View) -> Order {
    let room_in = |base: BaseId| forces.buildings.of(base).room(BuildingKind::Laboratory);
    let mut rooms: Vec<u32> = forces.bases.standing().map(|(base, _)| room_in(base)).collect();
    rooms.push(forces.buildings.total().room(BuildingKind::Laboratory).saturating_sub(rooms.iter().sum()));
    rooms.sort_unstable();
    let mut unplaced = scientist_posts(view).min(earth.staff.hired(StaffKind::Scientist));
    let mut topics =
        rules.plan.research.iter().copied().filter(|&topic| earth.research.topics().is_open(topic));
    let teams = rooms.into_iter().rev().map_while(|room| {
        let scientists = room.min(unplaced);
        unplaced -= scientists;
        (scientists > 0).then(|| Team { scientists, topic: topics.next() })
    });
    Order::Research(teams.collect())
}

/// Idle workers build a craft if one is wanted. Otherwise they take apart the most complete UFO that they can, unless research still needs it.
pub fn workshop(view @ View { rules, earth, .. }: View) -> Option<Order> {
    if earth.workshop.job().is_some() || earth.workshop.workers() == 0 {
        return None;
    }
    if let Some(job) = refitting::next_craft(view) {
        return Some(Order::Begin(job));
    }
    let (economy, topics) = (&rules.economy, earth.research.topics());
    let can_go = |stored: &StoredUfo| {
        let find = economy.ufos[stored.ufo];
        economy.salvage[stored.ufo]
            .as_ref()
            .is_some_and(|it| it.topic.is_none_or(|topic| topics.is_done(topic)))
            && earth.stores.amount(find) > economy.tree.amount_needed(find, |topic| !topics.is_done(topic))
    };
    let best = earth.yard.arrived().filter(can_go).min_by(|a, b| b.condition.total_cmp(&a.condition))?;
    Some(Order::Begin(Job::TakeApart(best)))
}
