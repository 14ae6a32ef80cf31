//! Which squad goes to which site.

use std::collections::VecDeque;

use super::order::{Order, View};
use crate::campaign::aliens::Target;
use crate::globe::Point;
use crate::scenario::rules::StaffKind;

/// The sites that wait for a squad, oldest first. A site gets one visit.
#[derive(Default)]
pub struct WantedSites {
    draining: VecDeque<Target>,
    others: VecDeque<Target>,
}

impl WantedSites {
    pub fn add(&mut self, target: Target, is_draining: bool) {
        if is_draining { &mut self.draining } else { &mut self.others }.push_back(target);
    }

    /// In the order in which their missions were created, and alien bases last.
    pub fn add_by_age(&mut self, target: Target) {
        let number = |target: &Target| target.about().map_or(u32::MAX, |tag| tag.number);
        self.others.insert(self.others.partition_point(|older| number(older) <= number(&target)), target);
    }

    /// Sites that drain happiness come before crash sites and alien bases.
    pub fn next_order(&mut self, view: View) -> Option<Order> {
        for queue in [&mut self.draining, &mut self.others] {
            while let Some(&target) = queue.front() {
                let Some(place) = view.place_of(target) else {
                    queue.pop_front();
                    continue;
                };
                let order = answer(target, place, view);
                queue.pop_front_if(|_| matches!(order, Some(Order::SendSquad(..))));
                return order;
            }
        }
        None
    }
}

/// The squads at home are filled up first. Then the nearest full one goes.
fn answer(target: Target, place: Point, View { rules, now, earth, forces, .. }: View) -> Option<Order> {
    let size = rules.config.player.ground.squad_size;
    let at_home =
        forces.squads.all().filter(|(_, squad)| squad.is_at_home(now) && forces.bases.works(squad.home()));
    if let Some((short, _)) = at_home.clone().find(|(_, squad)| squad.soldiers() < size)
        && earth.staff.idle(StaffKind::Soldier) > 0
    {
        return Some(Order::Reinforce(short));
    }
    let full = at_home.filter(|(_, squad)| squad.soldiers() == size);
    let nearest = place.nearest(full.map(|(id, squad)| (id, forces.bases[squad.home()].place())))?;
    Some(Order::SendSquad(nearest, target, place))
}
