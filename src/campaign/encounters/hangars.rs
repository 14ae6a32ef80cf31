//! Buying, fitting, crewing and refuelling craft.

use crate::campaign::agenda::{Actor, Phase};
use crate::campaign::earth::Earth;
use crate::campaign::fight_dice::Arena;
use crate::campaign::forces::Forces;
use crate::campaign::sky::{CraftId, Pilot};
use crate::campaign::{Context, Listener, Purchase};
use crate::scenario::rules::{DesignId, StaffKind};
use crate::units::Credits;

/// Gives a berth its craft and its fit. Purchases arrive at once.
pub fn fit(
    craft: CraftId,
    design: DesignId,
    earth: &mut Earth,
    forces: &mut Forces,
    cx: &mut Context<impl Listener>,
) {
    let price = forces.fleet.price_of_fitting(craft, design, cx.rules);
    if price > Credits(0) {
        earth.treasury.pay_for(Purchase::Craft(design), price, cx);
    }
    if cx.rules.sky[forces.fleet[craft].design].craft != cx.rules.sky[design].craft {
        earth.workshop.hand_over(cx.rules.sky[design].craft);
    }
    forces.fleet.fit(craft, design, cx.now(), cx.rules);
    refuel(craft, earth, forces, cx);
}

/// A hired pilot who has no craft comes first, and then a recruit from the pool.
pub fn crew(craft: CraftId, earth: &mut Earth, forces: &mut Forces, cx: &mut Context<impl Listener>) {
    if earth.staff.hired(StaffKind::Pilot) <= forces.fleet.pilots() {
        earth.staff.hire(StaffKind::Pilot, 1);
    }
    let mut dice = cx.fight_dice(Arena::Recruits, forces.fleet.next_recruit(), 0);
    forces.fleet.seat(craft, Pilot::recruit(&cx.rules.sky.flight, &mut dice));
    await_readiness(craft, forces, cx);
}

pub fn buy_clips(
    ammo: usize,
    clips: u32,
    earth: &mut Earth,
    forces: &mut Forces,
    cx: &mut Context<impl Listener>,
) {
    earth.treasury.pay_for(Purchase::Clips, Credits(cx.rules.config.ammo[ammo].price) * clips, cx);
    forces.fleet.add_clips(ammo, clips);
}

/// A craft that burns antimatter stops filling when there is none.
pub fn refuel(craft: CraftId, earth: &mut Earth, forces: &mut Forces, cx: &mut Context<impl Listener>) {
    let (berth, antimatter) = (&forces.fleet[craft], cx.rules.economy.antimatter);
    let taken = berth.antimatter_wanted(cx.rules).min(earth.stores.amount(antimatter));
    if taken > 0 {
        earth.stores.take(antimatter, taken);
    }
    forces.fleet.refuel(craft, taken, cx.rules);
    await_readiness(craft, forces, cx);
    cx.note_change();
}

/// The player looks again once the craft can fly.
pub fn await_readiness(craft: CraftId, forces: &mut Forces, cx: &mut Context<impl Listener>) {
    match forces.fleet[craft].squad {
        Some(squad) => forces.squads.wait_until(squad, forces.fleet[craft].ready_at(), cx),
        None => cx.wake_by(Actor::Sorties, Phase::Player, cx.now()),
    }
}
