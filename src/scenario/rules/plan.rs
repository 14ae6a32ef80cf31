//! The player's one plan: what to buy, in which order, and what to research.

use indexmap::IndexSet;

use super::calendar::InterestClock;
use super::economy::{Economy, Lot, index_or_stock, topic_named, topics_named};
use super::fault::Fault;
use super::refits::Refit;
use crate::input::unknown;
use crate::scenario::config::{BuildingKind, Config, PurchaseConfig};
use crate::units::{BuildingId, Credits, Day, Tick, TopicId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goods {
    Base,
    Squad,
    Tower,
    Laboratory,
    Yard,
    Interceptor,
    Building(BuildingId),
}

const BUNDLES: [(&str, Goods); 6] = [
    ("base", Goods::Base),
    ("squad", Goods::Squad),
    ("tower", Goods::Tower),
    ("laboratory", Goods::Laboratory),
    ("yard", Goods::Yard),
    ("interceptor", Goods::Interceptor),
];

impl Goods {
    /// As a plan names it.
    pub fn name(self, config: &Config) -> &str {
        match self {
            Self::Building(id) => config.buildings.get_index(id.into()).map_or("", |(name, _)| name),
            bundle => BUNDLES.iter().find(|it| it.1 == bundle).map_or("", |it| it.0),
        }
    }

    /// What one costs and holds, if it can be had.
    pub fn lot(self, Economy { lots, .. }: &Economy) -> Option<&Lot> {
        match self {
            Self::Base => Some(&lots.base),
            Self::Squad => lots.squad.as_ref(),
            Self::Tower => lots.tower.as_ref(),
            Self::Laboratory => lots.laboratory.as_ref(),
            Self::Yard => lots.yard.as_ref(),
            Self::Interceptor => lots.small_hangar.map(|id| &lots.buildings[id]),
            Self::Building(id) => Some(&lots.buildings[id]),
        }
    }

    /// `None` for one of the stock game's buildings that this scenario lacks.
    fn named(config: &Config, name: &str, key: &str) -> Result<Option<Self>, Fault> {
        if let Some(&(_, bundle)) = BUNDLES.iter().find(|it| it.0 == name) {
            return Ok(Some(bundle));
        }
        let building = index_or_stock(&config.buildings, "", name, key).map_err(|_| {
            let known = BUNDLES.iter().map(|it| it.0).chain(config.buildings.keys().map(String::as_str));
            Fault::new(key, unknown("purchase", name, known))
        })?;
        Ok(building.map(|at| match config.buildings[at].kind {
            BuildingKind::Tower => Self::Tower,
            _ => Self::Building(at.into()),
        }))
    }
}

/// The player wants to have `up_to` of these goods, and so replaces those that are lost.
#[derive(Clone, Copy, Debug)]
pub struct Want {
    pub goods: Goods,
    pub up_to: u32,
    pub from: Day,
    pub after: Option<TopicId>,
    /// Credits that must be left beside the reserve. The player does not save up for these.
    pub spare: Credits,
}

impl Want {
    pub fn one_more(goods: Goods) -> Self {
        Self { goods, up_to: u32::MAX, from: Day(0), after: None, spare: Credits(0) }
    }
}

pub struct Plan {
    /// By priority.
    pub wants: Vec<Want>,
    /// The bundles whose days the player's other keys give. Each is bought only past the number that `wants` has.
    pub dated: [(Goods, u32); 4],
    /// Every topic that takes time, by priority.
    pub research: Vec<TopicId>,
    /// Best first.
    pub refits: Vec<Refit>,
    /// By find, how many are kept from being sold for the craft that the player may build.
    pub kept_parts: Vec<u32>,
    /// The topics that interest grants, and when, in order.
    pub grants: Vec<(Tick, TopicId)>,
}

impl Plan {
    pub(super) fn new(config: &Config, economy: &Economy) -> Result<Self, Fault> {
        let purchases = config.player.plan.purchases.iter().enumerate();
        let wants = purchases.filter_map(|(at, purchase)| want(config, purchase, at).transpose());
        let wants: Vec<Want> = wants.collect::<Result<_, _>>()?;
        let listed =
            |goods| wants.iter().filter(|it| it.goods == goods).map(|it| it.up_to).max().unwrap_or(0);
        Ok(Self {
            dated: [Goods::Base, Goods::Squad, Goods::Tower, Goods::Laboratory]
                .map(|goods| (goods, listed(goods))),
            research: research_order(config, economy)?,
            kept_parts: vec![0; economy.finds.len()],
            refits: Vec::new(),
            grants: Vec::new(),
            wants,
        })
    }

    pub(super) fn add_refits(&mut self, refits: Vec<Refit>) {
        for &(part, amount) in refits.iter().flat_map(|refit| &refit.recipe).flat_map(|recipe| &recipe.parts)
        {
            self.kept_parts[part] = self.kept_parts[part].max(amount);
        }
        self.refits = refits;
    }

    pub(super) fn time_grants(&mut self, economy: &Economy, clock: InterestClock) {
        let when = |interest| Day(clock.day_of(interest).min(Day::NEVER.0.into()) as u32).midnight();
        self.grants =
            economy.tree.all().filter_map(|(id, topic)| Some((when(topic.granted_at?), id))).collect();
        self.grants.sort();
    }

    pub(super) fn lists(&self, goods: Goods) -> bool {
        self.wants.iter().any(|want| want.goods == goods)
    }
}

fn want(config: &Config, purchase: &PurchaseConfig, at: usize) -> Result<Option<Want>, Fault> {
    let key = |name| format!("player.plan.purchases.{at}.{name}");
    let after = topic_named(config, &purchase.after, &key("after"))?;
    let (up_to, from, spare) = (purchase.up_to, Day(purchase.from_day), Credits(purchase.spare));
    Ok(Goods::named(config, &purchase.buy, &key("buy"))?.map(|goods| Want {
        goods,
        up_to,
        from,
        after,
        spare,
    }))
}

/// The topics that the plan lists, then victory, each led by those on the way to it. Then the rest, cheapest first.
fn research_order(config: &Config, economy: &Economy) -> Result<Vec<TopicId>, Fault> {
    let Economy { tree, routes, .. } = economy;
    let listed = topics_named(config, &config.player.plan.research, "player.plan.research")?;
    let mut order = IndexSet::new();
    for goal in listed.into_iter().chain(economy.victory().map(|(topic, _)| topic)) {
        order.extend(routes.earliest(goal).iter().flat_map(|route| &route.topics).copied().chain([goal]));
    }
    let mut rest: Vec<TopicId> = tree.all().map(|(topic, _)| topic).collect();
    rest.sort_by_key(|&topic| tree[topic].points);
    order.extend(rest);
    Ok(order.into_iter().filter(|&topic| tree[topic].points > Some(0)).collect())
}
