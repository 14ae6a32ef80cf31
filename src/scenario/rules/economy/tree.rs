//! The research tree, with its names resolved.

use std::ops::Index;

use indexmap::IndexSet;

use crate::error::Error;
use crate::input::unknown;
use crate::scenario::config::{Config, MAX_TOPICS, Opener};
use crate::scenario::needs::{self, Flaw, Holding, Need};
use crate::scenario::presets;
use crate::scenario::rules::fault::Fault;
use crate::units::{FindId, TopicId};

/// The most kinds of thing that topics, loot and recipes may name.
const MAX_FINDS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Requirement {
    Done(TopicId),
    NotDone(TopicId),
    Holds(FindId, u32),
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Topic {
    /// `None` is never.
    pub points: Option<u32>,
    pub all: Vec<Requirement>,
    pub any: Vec<Requirement>,
    pub wins: bool,
    pub opened_by: Opener,
    pub granted_at: Option<u32>,
    /// An item of which the player can have any number once it is done.
    pub makes: Option<FindId>,
    /// The topics whose requirements name it.
    pub dependents: Vec<TopicId>,
}

impl Topic {
    /// All of the first list, or any of the second. An empty list does not count, and with neither it is open.
    pub fn opens_if(&self, holds: impl Fn(&Requirement) -> bool) -> bool {
        self.all.iter().all(&holds) && (self.any.is_empty() || !self.all.is_empty())
            || self.any.iter().any(&holds)
    }

    pub fn requirements(&self) -> impl Iterator<Item = Requirement> {
        self.all.iter().chain(&self.any).copied()
    }
}

/// Every kind of thing that the player can hold: UFOs in yards, items, parts, bodies and captives.
#[derive(Default)]
pub struct Finds(IndexSet<(Holding, String)>);

impl Finds {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn get(&self, holding: Holding, id: &str) -> Option<FindId> {
        self.0.get_index_of(&(holding, id.to_owned())).map(FindId::from)
    }

    pub(super) fn add(&mut self, holding: Holding, id: &str) -> FindId {
        self.0.insert_full((holding, id.into())).0.into()
    }

    pub fn all(&self) -> impl Iterator<Item = (FindId, Holding, &str)> {
        self.0.iter().enumerate().map(|(at, (holding, id))| (at.into(), *holding, id.as_str()))
    }

    pub(super) fn check_size(&self) -> Result<(), Fault> {
        if self.len() <= MAX_FINDS {
            return Ok(());
        }
        let error =
            Error::input(format!("more than the limit of {MAX_FINDS} items, species and UFOs are named"));
        Err(Fault::among(&["topics", "salvage", "recipes"], error.help("name fewer")))
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tree {
    topics: Vec<Topic>,
    /// By find, the topics that require it. Finds that were named later have no entry.
    seekers: Vec<Vec<TopicId>>,
    /// Those that are done on day 0.
    pub known: Vec<TopicId>,
}

impl Tree {
    pub(super) fn new(config: &Config, finds: &mut Finds) -> Result<Self, Fault> {
        if config.topics.len() > MAX_TOPICS {
            let error = Error::input(format!("there are more than the limit of {MAX_TOPICS} topics"));
            return Err(Fault::new("topics", error.help("remove some")));
        }
        needs::check(&config.topics, &config.research.known).map_err(|flaw| fault(config, flaw))?;
        let mut topics: Vec<Topic> = Vec::with_capacity(config.topics.len());
        for keys in config.topics.values() {
            let [all, any] = [&keys.needs, &keys.needs_any]
                .map(|needs| needs.iter().filter_map(|text| requirement(config, finds, text)).collect());
            let comes_with_xvi = keys.opened_by == Opener::XviStart;
            topics.push(Topic {
                points: u32::try_from(keys.points).ok(),
                wins: keys.wins,
                opened_by: if comes_with_xvi { Opener::Nothing } else { keys.opened_by },
                granted_at: if comes_with_xvi { Some(config.xvi.start_interest) } else { keys.granted_at },
                makes: (!keys.makes.is_empty()).then(|| finds.add(Holding::Item, &keys.makes)),
                dependents: Vec::new(),
                all,
                any,
            });
        }
        finds.check_size()?;
        let mut seekers = vec![Vec::new(); finds.len()];
        for id in (0..topics.len()).map(TopicId::from) {
            for requirement in topics[id].requirements().collect::<Vec<_>>() {
                match requirement {
                    Requirement::Done(other) | Requirement::NotDone(other) => {
                        topics[other].dependents.push(id)
                    }
                    Requirement::Holds(find, _) => seekers[find].push(id),
                }
            }
        }
        Ok(Self { topics, seekers, known: topics_named(config, &config.research.known, "research.known")? })
    }

    pub fn is_empty(&self) -> bool {
        self.topics.is_empty()
    }

    pub fn all(&self) -> impl ExactSizeIterator<Item = (TopicId, &Topic)> + Clone {
        self.topics.iter().enumerate().map(|(at, topic)| (at.into(), topic))
    }

    pub fn seekers(&self, find: FindId) -> &[TopicId] {
        self.seekers.get(usize::from(find)).map_or(&[], Vec::as_slice)
    }

    /// The most of `find` that any of these topics requires.
    pub fn amount_needed(&self, find: FindId, is_wanted: impl Fn(TopicId) -> bool) -> u32 {
        let seekers = self.seekers(find).iter().filter(|&&topic| is_wanted(topic));
        let amount = |requirement| match requirement {
            Requirement::Holds(needed, amount) if needed == find => amount,
            _ => 0,
        };
        seekers.flat_map(|&topic| self[topic].requirements()).map(amount).max().unwrap_or(0)
    }
}

impl Index<TopicId> for Tree {
    type Output = Topic;

    fn index(&self, id: TopicId) -> &Topic {
        &self.topics[id]
    }
}

/// The text has been checked.
fn requirement(config: &Config, finds: &mut Finds, text: &str) -> Option<Requirement> {
    let topic = |id| config.topics.get_index_of(id).map(TopicId::from);
    Some(match Need::parse(text).ok()? {
        Need::Topic(id) => Requirement::Done(topic(id)?),
        Need::Without(id) => Requirement::NotDone(topic(id)?),
        Need::Holding(holding, id, amount) => Requirement::Holds(finds.add(holding, id), amount),
    })
}

fn fault(config: &Config, Flaw { topic, at: (list, at), error, accomplices }: Flaw) -> Fault {
    let ids = config.topics.keys();
    let others = accomplices.into_iter().flat_map(|other| ["needs", "needs_any"].map(|list| (other, list)));
    let others = others.map(|(other, list)| format!("topics.{}.{list}", &ids[other]));
    let keys =
        [format!("topics.{}.{list}.{at}", &ids[topic])].into_iter().chain(others).chain(["topics".into()]);
    Fault { keys: keys.collect(), error }
}

/// The topic that `key` names, with or without its `rs_`. One of the stock game's that this scenario lacks is
/// passed over, so that a player can play any mod.
pub fn topic_named(config: &Config, name: &str, key: &str) -> Result<Option<TopicId>, Fault> {
    let prefixed = || format!("rs_{name}");
    match config.topics.get_index_of(name).or_else(|| config.topics.get_index_of(&prefixed())) {
        Some(topic) => Ok(Some(topic.into())),
        None if name.is_empty() || presets::is_stock_id(name) || presets::is_stock_id(&prefixed()) => {
            Ok(None)
        }
        None => Err(Fault::new(key, unknown("topic", name, config.topics.keys().map(String::as_str)))),
    }
}

pub fn topics_named(config: &Config, names: &[String], key: &str) -> Result<Vec<TopicId>, Fault> {
    let find = |(at, name): (usize, &String)| match config.topics.get_index_of(name) {
        Some(topic) => Some(Ok(topic.into())),
        None => topic_named(config, name, &format!("{key}.{at}")).transpose(),
    };
    names.iter().enumerate().filter_map(find).collect()
}
