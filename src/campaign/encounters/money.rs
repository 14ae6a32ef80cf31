//! The monthly budget, and the spoils of battle.

use crate::campaign::agenda::{Actor, Phase};
use crate::campaign::aliens::Infection;
use crate::campaign::earth::{Earth, offer};
use crate::campaign::player::Fate;
use crate::campaign::{Context, Event, Listener, Purchase, Tag, World};
use crate::units::{Credits, NationId, UfoType};

/// A month has begun. The nations pay and send staff, and the bills fall due, but only if the player has a base.
pub fn budget(World { aliens, earth, forces, .. }: &mut World, cx: &mut Context<impl Listener>) {
    let (Earth { nations, treasury, staff, yard, .. }, rules) = (earth, cx.rules);
    aliens.knowledge.tidy(&forces.bases, cx);
    if !forces.bases.has_any() {
        return;
    }
    let income = nations.funding(rules);
    let newcomers = staff.take_in(nations, rules);
    let upkeep =
        forces.bases.upkeep(rules) + Credits(rules.config.prices.yard.upkeep) * yard.is_built().into();
    let costs =
        staff.costs(rules) + upkeep + Credits(rules.config.budget.overhead) + treasury.interest(rules);
    treasury.earn(income - costs, cx);
    cx.emit(None, Event::Budget { income, costs, newcomers, credits: treasury.credits() });
    cx.wake(Actor::Player, Phase::Player, cx.now());
}

pub fn sell_loot(about: Option<Tag>, earth: &mut Earth, cx: &mut Context<impl Listener>) {
    let credits = Credits(cx.rules.config.player.spoils.other_sales);
    if credits > Credits(0) {
        earth.treasury.earn(credits, cx);
        cx.emit(about, Event::Loot { credits });
    }
}

/// A UFO is stored in the yard, or sold to a nation. Each nation makes its own offer.
pub fn recover_ufo(
    (ufo, fate): (UfoType, Fate),
    about: Option<Tag>,
    Earth { nations, treasury, research, yard, .. }: &mut Earth,
    infection: &Infection,
    cx: &mut Context<impl Listener>,
) {
    let bidders = match fate {
        Fate::Store => {
            if !yard.is_built() {
                treasury.pay_for(Purchase::Yard, cx.rules.config.prices.yard, cx);
            }
            yard.store(ufo, about, cx);
            return research.study(ufo, cx);
        }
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
