//! The cheapest and the earliest way to each topic.
//!
//! Routes share topics, and each is paid for once, so the cheapest route to a topic need not be made of the
//! cheapest routes to what it requires. Each topic therefore keeps every route that no other beats in both its
//! set of topics and its interest.

use std::collections::VecDeque;
use std::sync::Arc;

use super::sources::Source;
use super::tree::{Requirement, Tree};
use crate::scenario::config::Opener;
use crate::scenario::rules::shared::Shared;
use crate::units::TopicId;

/// A topic keeps at most this many routes. The stock tree needs 14.
const WIDEST: usize = 64;
/// After this many routes have been tried, only the cheapest and the earliest are kept.
const EFFORT: usize = 300_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Route {
    pub points: u64,
    /// The overall interest from which it is open.
    pub interest: u32,
    /// Those that take time, by id.
    pub topics: Vec<TopicId>,
}

pub struct Routes {
    /// By topic, cheapest first. With none it can never be had.
    by_topic: Vec<Vec<Route>>,
    /// Whether the tree was so tangled that some routes were dropped unseen.
    pub is_rough: bool,
}

impl Routes {
    pub(super) fn shared(tree: &Tree, sources: &[Vec<Source>], alien_bases_from: Option<u32>) -> Arc<Self> {
        type Terms = (Tree, Vec<Vec<Source>>, Option<u32>);
        static SHARED: Shared<Terms, Routes> = Shared::new(8);
        let terms = (tree.clone(), sources.to_vec(), alien_bases_from);
        SHARED.get(terms, || Self::new(tree, sources, alien_bases_from))
    }

    fn new(tree: &Tree, sources: &[Vec<Source>], alien_bases_from: Option<u32>) -> Self {
        let routes = Self { by_topic: vec![Vec::new(); tree.all().len()], is_rough: false };
        let mut search = Search { tree, sources, alien_bases_from, routes, tried: 0 };
        let mut followers: Vec<Vec<TopicId>> =
            tree.all().map(|(_, topic)| topic.dependents.clone()).collect();
        for (find, sources) in sources.iter().enumerate() {
            let gates = sources.iter().filter_map(|source| source.topic);
            gates.for_each(|gate| followers[gate].extend(tree.seekers(find.into())));
        }
        let mut queue: VecDeque<TopicId> = tree.all().map(|(id, _)| id).collect();
        let (mut is_queued, mut changes) = (vec![true; queue.len()], vec![0; queue.len()]);
        while let Some(topic) = queue.pop_front() {
            is_queued[topic] = false;
            let found = search.routes_to(topic);
            if found != search.routes.by_topic[topic] && changes[topic] < WIDEST {
                search.routes.by_topic[topic] = found;
                changes[topic] += 1;
                let newly =
                    followers[topic].iter().filter(|&&it| !std::mem::replace(&mut is_queued[it], true));
                queue.extend(newly);
            }
        }
        search.routes
    }

    pub fn cheapest(&self, topic: TopicId) -> Option<&Route> {
        self.by_topic[topic].first()
    }

    /// The cheapest of those that open first.
    pub fn earliest(&self, topic: TopicId) -> Option<&Route> {
        self.by_topic[topic].iter().min_by_key(|route| route.interest)
    }
}

struct Search<'a> {
    tree: &'a Tree,
    sources: &'a [Vec<Source>],
    alien_bases_from: Option<u32>,
    routes: Routes,
    tried: usize,
}

impl Search<'_> {
    fn routes_to(&mut self, id: TopicId) -> Vec<Route> {
        let (topic, waiting_for) = (&self.tree[id], |interest| Route { interest, ..Route::default() });
        if self.tree.known.contains(&id) {
            return vec![Route::default()];
        }
        let mut ways_in = Vec::new();
        if !topic.all.is_empty() || topic.any.is_empty() {
            ways_in.push(Route::default());
            for &requirement in &topic.all {
                let ways = self.ways_to_meet(requirement, id);
                ways_in = self.joined(&ways_in, &ways);
            }
        }
        topic.any.iter().for_each(|&requirement| ways_in.extend(self.ways_to_meet(requirement, id)));
        ways_in.extend(self.alien_bases_from.filter(|_| topic.opened_by != Opener::Nothing).map(waiting_for));
        let mut routes = match topic.points {
            None => Vec::new(),
            Some(0) => ways_in,
            Some(points) => {
                self.joined(&ways_in, &[Route { points: points.into(), interest: 0, topics: vec![id] }])
            }
        };
        routes.extend(topic.granted_at.map(waiting_for));
        self.unbeaten(routes)
    }

    fn ways_to_meet(&self, requirement: Requirement, seeker: TopicId) -> Vec<Route> {
        let after = |topic: Option<TopicId>| match topic {
            Some(topic) if topic == seeker => Vec::new(),
            Some(topic) => self.routes.by_topic[topic].clone(),
            None => vec![Route::default()],
        };
        let by_source = |source: &Source| {
            let from = source.from;
            after(source.topic)
                .into_iter()
                .map(move |route| Route { interest: route.interest.max(from), ..route })
        };
        match requirement {
            Requirement::Done(topic) => after(Some(topic)),
            Requirement::NotDone(_) | Requirement::Holds(_, 0) => after(None),
            Requirement::Holds(find, _) => {
                self.sources[usize::from(find)].iter().flat_map(by_source).collect()
            }
        }
    }

    /// Each way of taking one route from both.
    fn joined(&mut self, these: &[Route], those: &[Route]) -> Vec<Route> {
        let join = |(this, that): (&Route, &Route)| {
            let mut topics = [&this.topics[..], &that.topics[..]].concat();
            topics.sort();
            topics.dedup();
            let points = topics.iter().map(|&topic| u64::from(self.tree[topic].points.unwrap_or(0))).sum();
            Route { points, interest: this.interest.max(that.interest), topics }
        };
        let routes =
            these.iter().flat_map(|this| those.iter().map(move |that| (this, that))).map(join).collect();
        self.unbeaten(routes)
    }

    fn unbeaten(&mut self, mut routes: Vec<Route>) -> Vec<Route> {
        self.tried += routes.len();
        routes.sort_unstable();
        let width = if self.tried < EFFORT { WIDEST } else { 1 };
        let mut kept: Vec<Route> = Vec::new();
        for route in routes {
            let beats = |other: &Route| {
                other.interest <= route.interest
                    && other.topics.iter().all(|it| route.topics.binary_search(it).is_ok())
            };
            if kept.iter().any(beats) {
                continue;
            }
            if kept.len() < width || kept.iter().all(|other| other.interest > route.interest) {
                kept.push(route);
            } else {
                self.routes.is_rough = true;
            }
        }
        kept
    }
}
