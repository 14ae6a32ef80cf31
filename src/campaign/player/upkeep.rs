//! Keeping the craft flying: replacing those that are lost, crewing them, and buying clips.

use super::order::{Order, View};
use crate::campaign::forces::{Berth, Status};
use crate::scenario::rules::{DesignId, Rules, StaffKind};
use crate::units::Credits;

/// The first thing to do that can be done now, or else whether anything is left to wait for.
pub fn next_order(View { rules, earth, forces, .. }: View) -> Result<Order, bool> {
    let (fleet, credits, mut is_waiting) = (&forces.fleet, earth.treasury.credits(), false);
    let mut can = |is_possible: bool| {
        is_waiting |= !is_possible;
        is_possible
    };
    for (craft, berth) in fleet.all() {
        let design = replacement(berth, rules);
        if berth.status == Status::Empty && can(credits >= Credits(rules.sky[design].price)) {
            return Ok(Order::Fit(craft, design));
        }
        if berth.status == Status::Bare
            && can(credits.max(Credits(0)) >= fleet.price_of_fitting(craft, berth.design, rules))
        {
            return Ok(Order::Fit(craft, berth.design));
        }
        let has_pilot_to_spare =
            || earth.staff.hired(StaffKind::Pilot) > fleet.pilots() || earth.staff.idle(StaffKind::Pilot) > 0;
        if berth.has_craft() && berth.pilot().is_none() && can(has_pilot_to_spare()) {
            return Ok(Order::Crew(craft));
        }
        if berth.ready_at() == crate::units::Tick::NEVER
            && berth.antimatter_wanted(rules) > 0
            && can(earth.stores.amount(rules.economy.antimatter) > 0)
        {
            return Ok(Order::Refuel(craft));
        }
    }
    // The store keeps one reload for every weapon, and the missiles come before the nose gun.
    let guns = fleet
        .all()
        .filter(|(_, berth)| berth.status != Status::Gone)
        .flat_map(|(_, berth)| rules.sky[berth.design].frame.guns.iter().rev());
    let mut wanted = vec![0u32; rules.config.ammo.len()];
    guns.clone().for_each(|gun| wanted[gun.ammo] += u32::from(!rules.config.ammo[gun.ammo].free));
    for gun in guns {
        let missing = wanted[gun.ammo].saturating_sub(fleet.clips(gun.ammo));
        let needed =
            Credits(rules.config.player.air.clip_credits.max(rules.config.ammo[gun.ammo].price)) * missing;
        if missing > 0 && can(credits >= needed) {
            return Ok(Order::BuyClips(gun.ammo, missing));
        }
    }
    Err(is_waiting)
}

/// Only the type of craft that the player starts with is sure to be on sale.
fn replacement(berth: &Berth, rules: &Rules) -> DesignId {
    let flying = &rules.player.flying;
    let basic = if berth.squad.is_some() { flying.dropship } else { flying.interceptor };
    basic.filter(|&basic| rules.sky[basic].craft != rules.sky[berth.design].craft).unwrap_or(berth.design)
}
