//! What to do with the spoils of a won battle, and with the parts of a UFO.

use super::order::{Fate, Order, Spoils, View};
use super::placing;
use crate::scenario::config::{BuildingKind, Buyer};
use crate::scenario::rules::Goods;
use crate::units::UfoType;

impl Spoils {
    /// Whether the player wants the UFO for research, and has no yard for it, nor one on order.
    pub(super) fn lacks_yard(self, view: View) -> bool {
        self.recovered(view).is_some_and(|ufo| is_new(ufo, view)) && !placing::has_free_yard(view)
    }

    fn recovered(self, view: View) -> Option<UfoType> {
        self.ufo.filter(|_| view.rules.config.player.spoils.recover_ufos)
    }
}

/// A yard that works at once is bought there and then, even on credit.
pub fn instant_yard(view: View) -> Option<Order> {
    let lot = view.rules.economy.lots.yard.as_ref()?;
    (lot.days() == 0 && lot.room(BuildingKind::Yard) > 0).then_some(Order::Build(Goods::Yard, None))
}

fn is_new(ufo: UfoType, View { rules, earth, .. }: View) -> bool {
    let (find, topics) = (rules.economy.ufos[ufo], earth.research.topics());
    let is_sought = rules.economy.tree.amount_needed(find, |topic| !topics.is_done(topic)) > 1;
    let is_studied =
        rules.economy.salvage[ufo].as_ref().and_then(|it| it.topic).is_some_and(|it| topics.is_done(it));
    is_sought || !is_studied && !earth.yard.has_held(ufo)
}

/// The first UFO of each type is stored for research. Others are kept for the workshops while few wait for them and a
/// place stays free. The rest are sold at once.
pub fn decide(spoils: Spoils, view @ View { rules, earth, forces, .. }: View) -> Option<Order> {
    let habits = &rules.config.player.spoils;
    let places = forces.buildings.total().room(BuildingKind::Yard).saturating_sub(earth.yard.places_taken());
    let can_be_taken_apart = |ufo: UfoType| {
        let salvage = rules.economy.salvage[ufo].as_ref();
        salvage.is_some_and(|it| it.topic.is_none_or(|topic| earth.research.topics().is_done(topic)))
    };
    let is_for_parts = |ufo| {
        let waiting = earth.yard.arrived().filter(|stored| can_be_taken_apart(stored.ufo)).count();
        can_be_taken_apart(ufo) && waiting < habits.keep_ufos as usize && earth.workshop.workers() > 0
    };
    let nations = earth.nations.happiness().iter().enumerate();
    let by_happiness = |a: &(usize, &f32), b: &(usize, &f32)| a.1.total_cmp(b.1);
    let fate = |ufo| match habits.buyer {
        _ if places > 0 && is_new(ufo, view) || places > 1 && is_for_parts(ufo) => Some(Fate::Store),
        Buyer::BestOffer => Some(Fate::SellToBestOffer),
        Buyer::Unhappiest => nations.min_by(by_happiness).map(|(nation, _)| Fate::SellTo(nation.into())),
        Buyer::Happiest => nations.max_by(by_happiness).map(|(nation, _)| Fate::SellTo(nation.into())),
    };
    let fate = spoils.recovered(view).and_then(fate);
    (fate.is_some() || habits.other_sales != Some(0) || rules.player.has_plans)
        .then_some(Order::TakeSpoils(spoils, fate))
}

/// Parts are sold, but for those that research still needs and those for the next craft.
pub fn sell_parts(ufo: UfoType, View { rules, earth, .. }: View) -> Order {
    let (economy, topics) = (&rules.economy, earth.research.topics());
    let parts = economy.salvage[ufo].iter().flat_map(|salvage| &salvage.yields).map(|it| it.part);
    let surplus = parts.map(|part| {
        let kept =
            economy.tree.amount_needed(part, |topic| !topics.is_done(topic)).max(rules.plan.kept_parts[part]);
        (part, earth.stores.amount(part).saturating_sub(kept))
    });
    Order::SellParts(surplus.collect())
}
