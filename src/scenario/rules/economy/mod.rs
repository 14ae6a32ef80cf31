//! Research and the economy, made ready for the engine.

mod lots;
mod routes;
mod sources;
mod spoils;
mod standing;
mod tree;

pub use self::lots::{Lot, Lots, Piece, craft_upkeep};
pub use self::routes::{Route, Routes};
pub use self::sources::Source;
pub use self::spoils::{Loot, Recipe, Salvage, index_or_stock};
pub use self::standing::Standing;
pub use self::tree::{Finds, Requirement, Tree, topic_named, topics_named};
use super::fault::{Fault, check_order};
use crate::error::Error;
use crate::scenario::config::{Config, MAX_NAMED};
use crate::scenario::needs::Holding;
use crate::units::{Credits, FindId, TopicId};

pub struct Economy {
    pub tree: Tree,
    pub finds: Finds,
    /// By find.
    pub sources: Vec<Vec<Source>>,
    pub routes: std::sync::Arc<Routes>,
    pub lots: Lots,
    pub loot: Loot,
    /// By UFO type.
    pub salvage: Vec<Option<Salvage>>,
    /// By UFO type, the find that it is once it has reached a yard.
    pub ufos: Vec<FindId>,
    /// By craft.
    pub recipes: Vec<Option<Recipe>>,
    /// By find, what one sells for.
    pub sale_prices: Vec<Credits>,
    pub antimatter: FindId,
    /// The points of all topics that can be reached.
    pub reachable_points: u64,
    /// The same, or their stand-in.
    pub total_points: f64,
}

impl Economy {
    pub fn new(config: &Config) -> Result<Self, Fault> {
        check(config)?;
        let mut finds = Finds::default();
        let tree = Tree::new(config, &mut finds)?;
        let loot = Loot::new(config, &finds)?;
        let ufos = config.ufos.keys().map(|id| finds.add(Holding::Ufo, id)).collect();
        let antimatter = finds.add(Holding::Item, "antimatter");
        let salvage = Salvage::all(config, &mut finds)?;
        let mut recipes = vec![None; config.craft.len()];
        for (id, keys) in &config.recipes {
            if let Some(craft) = index_or_stock(&config.craft, "craft", id, &format!("recipes.{id}"))? {
                recipes[craft] = Some(Recipe::new(keys.hours, &keys.parts, &mut finds));
            }
        }
        finds.check_size()?;
        let captives_topic = topic_named(config, &config.research.captives_topic, "research.captives_topic")?;
        let mut sources = sources::all(config, &finds, (&loot, &salvage), captives_topic);
        for (id, topic) in tree.all() {
            topic
                .makes
                .into_iter()
                .for_each(|find| sources[find].push(Source { from: 0, until: None, topic: Some(id) }));
        }
        let routes = Routes::shared(&tree, &sources, sources::alien_bases_from(config));
        let reachable = tree.all().filter(|(id, _)| routes.cheapest(*id).is_some_and(|it| it.points > 0));
        let reachable_points: u64 = reachable.filter_map(|(_, topic)| topic.points).map(u64::from).sum();
        let sale_price = |(_, holding, id)| match config.parts.get(id).filter(|_| holding == Holding::Item) {
            Some(price) => Credits((price.0 as f64 * config.economy.sale_share + 1e-6) as i64),
            None => Credits(0),
        };
        Ok(Self {
            total_points: config.research.total_points.map_or(reachable_points.max(1) as f64, f64::from),
            reachable_points,
            sale_prices: finds.all().map(sale_price).collect(),
            lots: Lots::new(config)?,
            tree,
            finds,
            sources,
            routes,
            loot,
            salvage,
            ufos,
            recipes,
            antimatter,
        })
    }

    /// The topic that wins the game for the fewest points, with the route to it that opens first.
    pub fn victory(&self) -> Option<(TopicId, &Route)> {
        let winners = self.tree.all().filter(|(_, topic)| topic.wins);
        winners
            .filter_map(|(id, _)| Some((id, self.routes.earliest(id)?)))
            .min_by_key(|(_, route)| route.points)
    }

    /// The number that each absent stand-in works out to, under its key.
    pub fn worked_out(&self, config: &Config) -> Vec<(String, i64)> {
        let mut figures = Vec::new();
        for (name, lot) in self.lots.bundles() {
            let own = [("cost", lot.cost.0), ("days", lot.days().into()), ("upkeep", lot.upkeep().0)];
            figures.extend(own.map(|(key, figure)| (format!("prices.{name}.{key}"), figure)));
        }
        let laboratory = self.lots.laboratory.iter().map(|lot| lot.pieces[0].room.into());
        figures.extend(laboratory.map(|room| ("research.scientists_per_laboratory".into(), room)));
        figures.push(("research.total_points".into(), self.total_points.min(1e9) as i64));
        figures
            .extend(self.points_after_victory_ufo(config).map(|it| ("research.victory_points".into(), it)));
        figures
    }

    /// Those of the topics on the way to victory that must wait for the UFO.
    fn points_after_victory_ufo(&self, config: &Config) -> Option<i64> {
        let ufo = self.finds.get(Holding::Ufo, &config.research.victory_ufo)?;
        let needs_it = |topic: &TopicId| {
            self.tree[*topic].all.iter().any(|it| matches!(it, Requirement::Holds(find, _) if *find == ufo))
        };
        let waits =
            |topic: &&TopicId| self.routes.earliest(**topic).is_some_and(|it| it.topics.iter().any(needs_it));
        let waiting = self.victory()?.1.topics.iter().filter(waits);
        Some(
            waiting
                .filter_map(|&topic| self.tree[topic].points)
                .map(i64::from)
                .sum::<i64>()
                .min(1_000_000_000),
        )
    }
}

fn check(config: &Config) -> Result<(), Fault> {
    let [least, most] = config.economy.wreck_condition;
    check_order("economy.wreck_condition", least, most)?;
    if config.buildings.len() > MAX_NAMED {
        let error = Error::input(format!("there are more than the limit of {MAX_NAMED} buildings"));
        return Err(Fault::new("buildings", error.help("remove some")));
    }
    if config.topics.is_empty() && config.research.total_points.is_none() {
        let error =
            Error::input("with no topics, research is a count of points, and nothing says of how many");
        return Err(Fault::among(&["topics", "research"], error.help("set `research.total_points`")));
    }
    Ok(())
}
