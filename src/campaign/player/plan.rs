//! The player's plan: what is bought when, and how many scientists work.

use super::order::{Order, View};
use crate::scenario::config::Price;
use crate::scenario::rules::StaffKind;
use crate::units::{Credits, Day, Tick};

/// The first of these that is due and can be paid for: a base, a squad, a tower, a laboratory. Then the scientists.
pub fn next_order(view: View) -> Option<Order> {
    if !view.rules.player.has_plans {
        return None;
    }
    let prices = &view.rules.config.prices;
    let if_affordable = |order: Option<Order>, price: Price| {
        order.filter(|_| view.earth.treasury.credits() >= Credits(price.cost))
    };
    if_affordable(next_base(view), prices.base)
        .or_else(|| if_affordable(next_squad(view), prices.squad))
        .or_else(|| if_affordable(next_tower(view), prices.tower))
        .or_else(|| if_affordable(next_laboratory(view), prices.laboratory))
        .or_else(|| scientists(view))
}

/// When to look at the plan again, apart from after each budget.
pub fn next_look(View { rules, now, .. }: View) -> Option<Tick> {
    rules.player.has_plans.then(|| now.day().after(1).midnight())
}

fn next_base(View { rules, now, forces, .. }: View) -> Option<Order> {
    let planned = rules.player.bases.get(forces.bases.all().len())?;
    (planned.day <= now.day()).then_some(Order::FoundBase(planned.post))
}

/// The n-th squad lives at the n-th base, and waits until that works.
fn next_squad(View { rules, now, forces, .. }: View) -> Option<Order> {
    let days = [0].iter().chain(&rules.config.player.ground.squad_days);
    let has_squad = |base| forces.squads.all().any(|(_, squad)| squad.home() == base);
    let ((id, base), &day) =
        forces.bases.all().zip(days).find(|&((id, base), _)| !base.is_lost() && !has_squad(id))?;
    (base.works() && Day(day) <= now.day()).then_some(Order::RaiseSquad(id))
}

fn next_tower(View { rules, forces, .. }: View) -> Option<Order> {
    forces.bases.working().find_map(|(id, _)| {
        let planned = &rules.player.bases.get(usize::from(id))?.towers;
        Some(Order::BuildTower(id, *planned.get(forces.bases.towers_of(id))?))
    })
}

fn next_laboratory(view: View) -> Option<Order> {
    let is_due = room_by(Tick::NEVER, view) < scientists_wanted(view) && view.forces.bases.has_any();
    is_due.then_some(Order::BuildLaboratory)
}

/// As many as are wanted, can be had, and have room in a finished laboratory.
fn scientists(view: View) -> Option<Order> {
    let staff = &view.earth.staff;
    let available = staff.hired(StaffKind::Scientist) + staff.idle(StaffKind::Scientist);
    let count = scientists_wanted(view).min(room_by(view.now, view)).min(available);
    (count != view.earth.research.scientists()).then_some(Order::Research(count))
}

fn scientists_wanted(View { rules, now, .. }: View) -> u32 {
    rules.config.player.scientists.iter().rfind(|step| Day(step.0) <= now.day()).map_or(0, |step| step.1)
}

fn room_by(tick: Tick, View { rules, forces, .. }: View) -> u32 {
    forces.bases.laboratories_by(tick) * rules.config.research.scientists_per_laboratory
}
