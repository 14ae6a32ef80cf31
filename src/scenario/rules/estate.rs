//! What the player owns and knows at the start.

use super::economy::{
    Economy, Lot, Piece, Standing, craft_upkeep, index_or_stock, topic_named, topics_named,
};
use super::fault::{Fault, index_of};
use super::plan::Plan;
use crate::scenario::config::{Config, StartConfig, StartPost};
use crate::scenario::needs::Holding;
use crate::units::{BaseId, BuildingId, Credits, TopicId, UfoType};

#[derive(Clone, Debug)]
pub struct Estate {
    /// Their days count from the start.
    pub pieces: Vec<(Option<BaseId>, Piece)>,
    pub standing: Standing,
    /// The points left of each topic that has been begun.
    pub begun: Vec<(TopicId, f64)>,
    /// By find.
    pub held: Vec<u32>,
    /// Each with its condition.
    pub stored: Vec<(UfoType, f32)>,
}

impl Estate {
    pub(super) fn new(config: &Config, economy: &Economy, plan: &Plan) -> Result<Self, Fault> {
        let (mut held, mut stored, mut begun, mut done) =
            (vec![0; economy.finds.len()], Vec::new(), Vec::new(), Vec::new());
        let mut pieces = Vec::new();
        let Some(saved) = &config.start else {
            add_finished(&mut pieces, Some(BaseId(0)), &economy.lots.first_base);
            return Ok(Self {
                standing: Standing::new(&economy.tree, &[], &held),
                pieces,
                begun,
                held,
                stored,
            });
        };
        for (at, ufo) in saved.stored_ufos.iter().enumerate() {
            let id =
                UfoType(index_of(&config.ufos, "UFO type", &ufo.ufo, &format!("start.stored_ufos.{at}"))?);
            stored.push((id, ufo.condition as f32));
            held[economy.ufos[id]] += 1;
        }
        let items = saved
            .items
            .iter()
            .filter_map(|(id, amount)| Some((economy.finds.get(Holding::Item, id)?, amount.0)));
        items.for_each(|(find, amount)| held[find] = amount);
        for (name, points) in &saved.open_topics {
            let topic = topic_named(config, name, &format!("start.open_topics.{name}"))?;
            begun.extend(topic.map(|topic| (topic, f64::from(points.0.max(1)))));
        }
        match &saved.topics {
            Some(names) => done = topics_named(config, names, "start.topics")?,
            None => done.extend(topics_worth(saved, economy, plan)),
        }
        let mut standing = Standing::new(&economy.tree, &done, &held);
        begun.iter().for_each(|&(topic, _)| standing.offer(topic, &economy.tree, &held, |_| {}));
        begun.retain(|begun| !standing.is_done(begun.0));
        Ok(Self { pieces: saved_pieces(config, saved, economy)?, standing, begun, held, stored })
    }
}

/// Where a start gives only its points, they have gone on the plan's first topics that its interest allows.
fn topics_worth(saved: &StartConfig, economy: &Economy, plan: &Plan) -> impl Iterator<Item = TopicId> {
    let mut left = saved.research;
    let is_possible =
        |topic: &TopicId| economy.routes.earliest(*topic).is_some_and(|it| it.interest <= saved.interest);
    let topics = plan.research.iter().copied().filter(is_possible).filter(|&topic| !economy.tree[topic].wins);
    topics.map_while(move |topic| {
        left = left.checked_sub(economy.tree[topic].points?)?;
        Some(topic)
    })
}

fn add_finished(pieces: &mut Vec<(Option<BaseId>, Piece)>, base: Option<BaseId>, lot: &Lot) {
    pieces.extend(lot.pieces.iter().map(|&piece| (base, Piece { days: 0, days_to_work: 0, ..piece })));
}

/// A base that lists no buildings has those of its bundles.
fn saved_pieces(
    config: &Config,
    saved: &StartConfig,
    economy: &Economy,
) -> Result<Vec<(Option<BaseId>, Piece)>, Fault> {
    let (lots, mut pieces) = (&economy.lots, Vec::new());
    let posts: Vec<Option<&StartPost>> =
        saved.bases.as_ref().map_or(vec![None], |it| it.iter().map(Some).collect());
    for (at, post) in posts.iter().enumerate() {
        let (base, lot) = (Some(BaseId::from(at)), if at == 0 { &lots.first_base } else { &lots.base });
        if let Some(post) = post.filter(|post| !post.buildings.is_empty() && !config.buildings.is_empty()) {
            pieces.extend(listed_pieces(config, post, lot, at)?.into_iter().map(|piece| (base, piece)));
            continue;
        }
        let squad = lots.squad.iter().filter(|_| (1..saved.squads).contains(&at));
        let laboratories =
            lots.laboratory.iter().cycle().take(if at == 0 { saved.laboratories - 1 } else { 0 });
        [lot]
            .into_iter()
            .chain(squad)
            .chain(laboratories)
            .for_each(|lot| add_finished(&mut pieces, base, lot));
    }
    for (lot, &days) in lots.yard.iter().cycle().zip(&saved.yards) {
        pieces.extend(
            lot.pieces.iter().map(|&it| (None, Piece { days: it.days.min(days), days_to_work: days, ..it })),
        );
    }
    Ok(pieces)
}

/// A stand-in for the upkeep of the base's bundle replaces that of the buildings and craft that the bundle holds.
fn listed_pieces(config: &Config, post: &StartPost, lot: &Lot, base: usize) -> Result<Vec<Piece>, Fault> {
    let is_stated = lot.has_stated_upkeep;
    let mut pieces =
        vec![Piece::fee(if is_stated { lot.upkeep() } else { Credits(config.economy.base_upkeep) })];
    let mut covered: Vec<BuildingId> =
        lot.pieces.iter().filter_map(|it| it.building).filter(|_| is_stated).collect();
    let mut covered_craft = if is_stated { lot.craft.clone() } else { Vec::new() };
    for (at, building) in post.buildings.iter().enumerate() {
        let key = format!("start.bases.{base}.buildings.{at}");
        let Some(id) = index_or_stock(&config.buildings, "building", &building.id, &key)? else { continue };
        let piece =
            Piece { days: building.days, days_to_work: building.days, ..Piece::of(id.into(), config) };
        pieces.push(if take(&mut covered, id.into()) {
            Piece { upkeep: Credits(0), ..piece }
        } else {
            piece
        });
    }
    for (at, craft) in post.craft.iter().enumerate() {
        let id = index_or_stock(&config.craft, "craft", craft, &format!("start.bases.{base}.craft.{at}"))?;
        let paid = id.filter(|&id| !take(&mut covered_craft, id));
        pieces.extend(paid.map(|id| Piece::fee(craft_upkeep(&config.craft[id], config))));
    }
    Ok(pieces)
}

/// Returns whether `list` had it.
fn take<T: PartialEq>(list: &mut Vec<T>, item: T) -> bool {
    list.iter().position(|it| *it == item).map(|at| list.swap_remove(at)).is_some()
}
