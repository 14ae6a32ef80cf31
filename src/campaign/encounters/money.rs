//! The monthly budget, and the spoils of battle.

use crate::campaign::agenda::{Actor, Phase};
use crate::campaign::aliens::Infection;
use crate::campaign::earth::{Earth, offer};
use crate::campaign::player::{Fate, Spoils};
use crate::campaign::{Context, Event, Listener, World};
use crate::globe::ceiling;
use crate::scenario::config::Opener;
use crate::units::{Credits, FindId, NationId, UfoType};

/// A month has begun. The nations pay and send staff, and the bills fall due, but only if the player has a base.
pub fn budget(World { aliens, earth, forces, .. }: &mut World, cx: &mut Context<impl Listener>) {
    let (Earth { nations, treasury, staff, .. }, rules) = (earth, cx.rules);
    aliens.knowledge.tidy(&forces.bases, cx);
    if !forces.bases.has_any() {
        return;
    }
    let income = nations.funding(rules);
    let newcomers = staff.take_in(nations, rules);
    let upkeep = forces.buildings.upkeep(cx.now().day())
        + forces.bases.upkeep_of_towers()
        + forces.fleet.upkeep_change(rules);
    let costs =
        staff.costs(rules) + upkeep + Credits(rules.config.budget.overhead) + treasury.interest(rules);
    treasury.earn(income - costs, cx);
    cx.emit(None, Event::Budget { income, costs, newcomers, credits: treasury.credits() });
    cx.wake(Actor::Player, Phase::Player, cx.now());
}

/// The dropship carries home every alien and all its gear. Some of it is sold, and research gets what it needs.
pub fn take_loot(spoils: Spoils, earth: &mut Earth, cx: &mut Context<impl Listener>) {
    let (habits, tier) =
        (&cx.rules.config.player.spoils, cx.rules.economy.loot.tier(spoils.kind, spoils.birth_interest));
    for &(find, each) in tier.iter().flat_map(|tier| &tier.finds) {
        earth.stores.add(find, ceiling(each * spoils.aliens as f32));
    }
    if spoils.kind.is_none() {
        earth.research.open(Opener::BaseTaken, &earth.stores, cx);
    }
    let worth = tier.map_or(Credits(0), |tier| tier.credits * spoils.aliens);
    let credits = Credits(habits.other_sales.unwrap_or((worth.0 as f64 * habits.sold_share) as i64));
    if credits > Credits(0) {
        earth.treasury.earn(credits, cx);
        cx.emit(spoils.about, Event::Loot { credits });
    }
}

/// Prices never move. A part that has none cannot be sold.
pub fn sell_parts(parts: &[(FindId, u32)], earth: &mut Earth, cx: &mut Context<impl Listener>) {
    let mut credits = Credits(0);
    for &(part, amount) in parts {
        let price = cx.rules.economy.sale_prices[part];
        earth.stores.take(part, if price > Credits(0) { amount } else { 0 });
        credits += price * amount;
    }
    if credits > Credits(0) {
        earth.treasury.earn(credits, cx);
        cx.emit(None, Event::PartsSold { credits });
    }
}

/// A UFO is stored in the yard, or sold to a nation. Each nation makes its own offer.
pub fn recover_ufo(
    (ufo, fate): (UfoType, Fate),
    Spoils { about, is_wreck, .. }: Spoils,
    Earth { nations, treasury, yard, .. }: &mut Earth,
    infection: &Infection,
    cx: &mut Context<impl Listener>,
) {
    let bidders = match fate {
        Fate::Store => return yard.store(ufo, is_wreck, about, cx),
        Fate::SellTo(NationId(nation)) => nation..nation + 1,
        Fate::SellToBestOffer => 0..nations.happiness().len() as u8,
    };
    let offers =
        bidders.map(NationId).map(|nation| (nation, offer(ufo, infection.level_of(Some(nation)), cx)));
    if let Some((nation, credits)) = offers.max_by_key(|&(_, credits)| credits) {
        treasury.earn(credits, cx);
        cx.emit(about, Event::Sold { ufo, nation, credits });
        nations.judge_sale(nation, about, cx);
    }
}
