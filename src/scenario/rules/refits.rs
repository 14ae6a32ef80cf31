//! The fits that the player's plan would like, with what unlocks them and what must be built for them.

use super::economy::{Economy, Recipe, index_or_stock, topic_named};
use super::fault::Fault;
use super::sky::{DesignId, SkyRules};
use crate::scenario::config::Config;
use crate::units::TopicId;

pub struct Refit {
    pub design: DesignId,
    pub is_large: bool,
    /// Those of its craft, its parts and its ammunition.
    pub topics: Vec<TopicId>,
    /// A craft that is not known on day 0 is never on sale, and has to be built.
    pub recipe: Option<Recipe>,
}

impl Refit {
    /// Best first. One whose craft can be neither bought nor built is left out.
    pub(super) fn all(config: &Config, economy: &Economy, sky: &SkyRules) -> Result<Vec<Self>, Fault> {
        let mut refits = Vec::new();
        for (at, name) in config.player.plan.fits.iter().enumerate() {
            let key = format!("player.plan.fits.{at}");
            if index_or_stock(&config.fits, "fit", name, &key)?.is_none() {
                continue;
            }
            let design = sky.design(name).map_err(|error| Fault::new(&key, error))?;
            let (own, craft_key) = (&sky[design], format!("craft.{}.topic", sky[design].craft_id(config)));
            let craft_topic = topic_named(config, &own.keys(config).topic, &craft_key)?;
            let mut topics = Vec::from_iter(craft_topic);
            let parts = own.parts.iter().map(|part| &part.entry(config).1.topic);
            for name in parts.chain(own.frame.guns.iter().map(|gun| &config.ammo[gun.ammo].topic)) {
                topics.extend(topic_named(config, name, &key)?);
            }
            let is_on_sale = craft_topic
                .is_none_or(|topic| economy.routes.cheapest(topic).is_some_and(|it| it.points == 0));
            let recipe = economy.recipes[own.craft].clone().filter(|_| !is_on_sale);
            if is_on_sale || recipe.is_some() {
                refits.push(Self { design, is_large: own.keys(config).large, topics, recipe });
            }
        }
        Ok(refits)
    }
}
