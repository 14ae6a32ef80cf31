//! Giving each craft the best fit that research allows, and building the craft that are not on sale.

use super::order::{Order, View};
use crate::campaign::earth::Job;
use crate::campaign::forces::{Berth, Status};
use crate::scenario::rules::Refit;
use crate::units::Credits;

/// A craft that burns antimatter is built only with this many tanks of it in store.
const TANKS_IN_STORE: u32 = 8;

/// The plan's fits that are unlocked, suit the hangar and are better than what it holds, best first.
fn better_fits<'w>(berth: &'w Berth, View { rules, earth, .. }: View<'w>) -> impl Iterator<Item = &'w Refit> {
    let is_large = rules.sky[berth.design].keys(&rules.config).large;
    rules.plan.refits.iter().take_while(|refit| refit.design != berth.design).filter(move |refit| {
        refit.is_large == is_large && refit.topics.iter().all(|&topic| earth.research.topics().is_done(topic))
    })
}

/// For the oldest craft at home that can be improved: the order, and its price.
pub fn next_refit(view @ View { rules, earth, forces, .. }: View) -> Option<(Order, Credits)> {
    forces.fleet.all().filter(|(_, berth)| berth.status == Status::Home).find_map(|(craft, berth)| {
        let is_at_hand = |refit: &&Refit| {
            let kind = rules.sky[refit.design].craft;
            refit.recipe.is_none() || kind == rules.sky[berth.design].craft || earth.workshop.has_built(kind)
        };
        let design = better_fits(berth, view).find(is_at_hand)?.design;
        Some((Order::Fit(craft, design), forces.fleet.price_of_fitting(craft, design, rules)))
    })
}

/// The workshops build one craft at a time, for a hangar that would be better for it.
pub fn next_craft(view @ View { rules, earth, forces, .. }: View) -> Option<Job> {
    let has_parts = |refit: &Refit| {
        let tank = rules.sky[refit.design].keys(&rules.config).antimatter;
        let fuel = (rules.economy.antimatter, tank.saturating_mul(TANKS_IN_STORE));
        let is_in_store = |&(part, amount): &_| earth.stores.amount(part) >= amount;
        refit.recipe.as_ref().is_some_and(|recipe| recipe.parts.iter().chain([&fuel]).all(is_in_store))
    };
    if earth.workshop.has_craft_waiting() || !rules.plan.refits.iter().any(has_parts) {
        return None;
    }
    let can_be_built = |berth: &Berth, refit: &Refit| {
        rules.sky[refit.design].craft != rules.sky[berth.design].craft && has_parts(refit)
    };
    let mut berths = forces.fleet.all().filter(|(_, berth)| berth.has_craft());
    let refit =
        berths.find_map(|(_, berth)| better_fits(berth, view).find(|refit| can_be_built(berth, refit)))?;
    Some(Job::Build(rules.sky[refit.design].craft))
}
