//! Which topics are shut, open and done, and how that follows from what the player holds.

use super::tree::{Requirement, Tree};
use crate::units::{FindId, TopicId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Shut,
    Open,
    /// An event has opened it, whatever it requires.
    Offered,
    Done,
}

#[derive(Clone, Debug)]
pub struct Standing {
    states: Vec<State>,
    /// The items that finished topics let the player make.
    made: Vec<FindId>,
    /// The topics that took time, and their points. Those known on day 0 do not count.
    pub topics_done: u32,
    pub points: u64,
    pub has_won: bool,
}

impl Standing {
    /// `held` has the amount of each find, here and below.
    pub fn new(tree: &Tree, done: &[TopicId], held: &[u32]) -> Self {
        let states = vec![State::Shut; tree.all().len()];
        let mut standing = Self { states, made: Vec::new(), topics_done: 0, points: 0, has_won: false };
        tree.known.iter().for_each(|&topic| standing.mark_done(topic, tree));
        (standing.topics_done, standing.points) = (0, 0);
        done.iter().for_each(|&topic| standing.mark_done(topic, tree));
        standing.review(tree.all().map(|(topic, _)| topic).collect(), tree, held, |_| {});
        standing
    }

    pub fn is_done(&self, topic: TopicId) -> bool {
        self.states[topic] == State::Done
    }

    pub fn is_open(&self, topic: TopicId) -> bool {
        matches!(self.states[topic], State::Open | State::Offered)
    }

    /// `on_done` hears of this topic, and of each free one that follows from it.
    pub fn finish(&mut self, topic: TopicId, tree: &Tree, held: &[u32], mut on_done: impl FnMut(TopicId)) {
        if !self.is_done(topic) {
            self.mark_done(topic, tree);
            on_done(topic);
            self.review(followers(topic, tree).collect(), tree, held, on_done);
        }
    }

    pub fn offer(&mut self, topic: TopicId, tree: &Tree, held: &[u32], on_done: impl FnMut(TopicId)) {
        match tree[topic].points {
            Some(0) => self.finish(topic, tree, held, on_done),
            Some(_) if !self.is_done(topic) => self.states[topic] = State::Offered,
            _ => {}
        }
    }

    /// Opens or shuts each of `topics` by its requirements. One that takes no time is done as soon as it opens.
    /// Returns whether any has changed.
    pub fn review(
        &mut self,
        mut topics: Vec<TopicId>,
        tree: &Tree,
        held: &[u32],
        mut on_done: impl FnMut(TopicId),
    ) -> bool {
        let mut has_changed = false;
        while let Some(topic) = topics.pop() {
            let before = self.states[topic];
            if matches!(before, State::Done | State::Offered) {
                continue;
            }
            let opens = tree[topic].opens_if(|&requirement| match requirement {
                Requirement::Done(other) => self.is_done(other),
                Requirement::NotDone(other) => !self.is_done(other),
                Requirement::Holds(find, amount) => {
                    held[usize::from(find)] >= amount || self.made.contains(&find)
                }
            });
            match tree[topic].points.filter(|_| opens) {
                None => self.states[topic] = State::Shut,
                Some(1..) => self.states[topic] = State::Open,
                Some(0) => {
                    self.mark_done(topic, tree);
                    on_done(topic);
                    topics.extend(followers(topic, tree));
                }
            }
            has_changed |= self.states[topic] != before;
        }
        has_changed
    }

    fn mark_done(&mut self, id: TopicId, tree: &Tree) {
        let topic = &tree[id];
        if std::mem::replace(&mut self.states[id], State::Done) != State::Done {
            let points = topic.points.unwrap_or(0);
            self.topics_done += u32::from(points > 0);
            self.points += u64::from(points);
            self.has_won |= topic.wins;
            self.made.extend(topic.makes);
        }
    }
}

/// The topics that may open or shut once `topic` is done.
fn followers(topic: TopicId, tree: &Tree) -> impl Iterator<Item = TopicId> {
    let seekers = tree[topic].makes.into_iter().flat_map(|find| tree.seekers(find));
    tree[topic].dependents.iter().chain(seekers).copied()
}
