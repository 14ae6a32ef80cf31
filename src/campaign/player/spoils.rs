//! What to do with the spoils of a won battle.

use super::order::{Fate, Order, View};
use crate::campaign::Tag;
use crate::scenario::config::Buyer;
use crate::units::UfoType;

/// The first UFO of each type is stored, and the others are sold at once.
pub fn decide(about: Option<Tag>, ufo: Option<UfoType>, View { rules, earth, .. }: View) -> Option<Order> {
    let habits = &rules.config.player.spoils;
    let nations = earth.nations.happiness().iter().enumerate();
    let by_happiness = |a: &(usize, &f32), b: &(usize, &f32)| a.1.total_cmp(b.1);
    let fate = |ufo| match habits.buyer {
        _ if !earth.yard.holds(ufo) => Some(Fate::Store),
        Buyer::BestOffer => Some(Fate::SellToBestOffer),
        Buyer::Unhappiest => nations.min_by(by_happiness).map(|(nation, _)| Fate::SellTo(nation.into())),
        Buyer::Happiest => nations.max_by(by_happiness).map(|(nation, _)| Fate::SellTo(nation.into())),
    };
    let ufo = ufo.filter(|_| habits.recover_ufos).and_then(|ufo| Some((ufo, fate(ufo)?)));
    (ufo.is_some() || habits.other_sales > 0).then_some(Order::TakeSpoils { about, ufo })
}
