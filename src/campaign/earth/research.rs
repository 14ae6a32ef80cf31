//! Research: teams of scientists at work on topics or, where there are none, one count of points.

use super::stores::Stores;
use crate::campaign::{Context, Event, Listener};
use crate::scenario::config::Opener;
use crate::scenario::rules::{Rules, Standing};
use crate::units::{HOUR, Tick, TopicId};

/// The scientists of one base. A topic runs in one base at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Team {
    pub scientists: u32,
    pub topic: Option<TopicId>,
}

pub struct Research {
    standing: Standing,
    teams: Vec<Team>,
    /// The points left of each topic that has been begun. One that is shut again keeps its progress.
    begun: Vec<(TopicId, f64)>,
    /// The points of all work, on a topic or not.
    worked: f64,
    /// The work up to this hour has been counted.
    counted: u32,
    /// How many of the topics that interest grants have come.
    granted: usize,
    victory: Victory,
    has_tree: bool,
    has_news: bool,
}

#[derive(Clone, Copy)]
enum Victory {
    ByTopic,
    /// By `research.victory_points`: the points that win, once the right UFO is stored.
    ByPoints(Option<f64>),
}

impl Research {
    pub(super) fn new(Rules { start, config, economy, .. }: &Rules) -> Self {
        Self {
            standing: start.estate.standing.clone(),
            teams: Vec::new(),
            begun: start.estate.begun.clone(),
            worked: start.research,
            counted: start.tick.hours(),
            granted: 0,
            victory: config.research.victory_points.map_or(Victory::ByTopic, |_| Victory::ByPoints(None)),
            has_tree: !economy.tree.is_empty(),
            has_news: false,
        }
    }

    /// Those of the finished topics, if there is a tree.
    pub fn points(&self) -> f64 {
        if self.has_tree { self.standing.points as f64 } else { self.worked }
    }

    /// The share of all research that is done.
    pub fn share_done(&self, rules: &Rules) -> f64 {
        (self.points() / rules.economy.total_points).min(1.0)
    }

    pub fn topics(&self) -> &Standing {
        &self.standing
    }

    pub fn has_won(&self) -> bool {
        match self.victory {
            Victory::ByTopic => self.standing.has_won,
            Victory::ByPoints(goal) => goal.is_some_and(|points| self.worked >= points),
        }
    }

    /// The staff or the laboratories may have changed.
    pub fn note_news(&mut self) {
        self.has_news = true;
    }

    /// Whether a topic may have opened, shut or been finished since this was last asked.
    pub fn take_news(&mut self) -> bool {
        std::mem::take(&mut self.has_news)
    }

    /// The work so far must have been counted.
    pub fn assign(&mut self, teams: Vec<Team>, cx: &mut Context<impl Listener>) {
        for team in teams.iter().filter(|team| self.has_tree && !self.teams.contains(team)) {
            cx.emit(None, Event::Studying { topic: team.topic, scientists: team.scientists });
            if let Some(topic) = team.topic.filter(|&topic| self.begun.iter().all(|begun| begun.0 != topic)) {
                self.begun.push((topic, cx.rules.economy.tree[topic].points.unwrap_or(0).into()));
            }
        }
        self.teams = teams;
    }

    /// At each full hour each scientist takes the level's rate off the topic. It is done at 0, and the surplus is lost.
    pub fn work(&mut self, stores: &mut Stores, cx: &mut Context<impl Listener>) {
        let (rules, now) = (cx.rules, cx.now());
        let hours = f64::from(now.hours() - std::mem::replace(&mut self.counted, now.hours()));
        for team in &self.teams {
            let points = hours * team.pace(rules);
            self.worked += points;
            self.begun
                .iter_mut()
                .filter(|begun| Some(begun.0) == team.topic)
                .for_each(|begun| begun.1 -= points);
        }
        while let Some(at) = self.begun.iter().position(|begun| begun.1 <= SLACK) {
            let (topic, _) = self.begun.swap_remove(at);
            self.finish(topic, stores, cx);
        }
        while let Some(&(_, topic)) = rules.plan.grants.get(self.granted).filter(|grant| grant.0 <= now) {
            self.granted += 1;
            self.finish(topic, stores, cx);
        }
        let seekers = stores.take_changed().flat_map(|find| rules.economy.tree.seekers(find));
        let undone: Vec<TopicId> = seekers.copied().filter(|&topic| !self.standing.is_done(topic)).collect();
        self.has_news |= self.standing.review(undone, &rules.economy.tree, stores.held(), announcer(cx));
        cx.note_change();
    }

    fn finish(&mut self, topic: TopicId, stores: &Stores, cx: &mut Context<impl Listener>) {
        self.standing.finish(topic, &cx.rules.economy.tree, stores.held(), announcer(cx));
        self.has_news = true;
    }

    /// An alien base has been found or taken, which opens some topics whatever they require.
    pub fn open(&mut self, opener: Opener, stores: &Stores, cx: &mut Context<impl Listener>) {
        let tree = &cx.rules.economy.tree;
        for (topic, _) in tree.all().filter(|(_, topic)| topic.opened_by == opener) {
            self.standing.offer(topic, tree, stores.held(), announcer(cx));
            self.has_news = true;
        }
    }

    /// Where `research.victory_points` stands in for the tree, they are counted from the first `victory_ufo`.
    pub fn count_to_victory(&mut self, cx: &mut Context<impl Listener>) {
        if let (Victory::ByPoints(goal @ None), Some(points)) =
            (&mut self.victory, cx.rules.config.research.victory_points)
        {
            *goal = Some(self.worked + f64::from(points));
            cx.note_change();
        }
    }

    /// When a topic is next finished or granted. A count of points is brought up to date each midnight.
    pub fn next_due(&self, now: Tick, rules: &Rules) -> Tick {
        let finished = |team: &Team| {
            let left = self.begun.iter().find(|begun| Some(begun.0) == team.topic)?.1;
            Some(after_hours(self.counted, (left - SLACK) / team.pace(rules)))
        };
        let is_counted = !self.has_tree || matches!(self.victory, Victory::ByPoints(Some(_)));
        let midnight = (is_counted && !self.teams.is_empty()).then(|| now.day().after(1).midnight());
        let grant = rules.plan.grants.get(self.granted).map(|grant| grant.0);
        self.teams.iter().filter_map(finished).chain(midnight).chain(grant).min().unwrap_or(Tick::NEVER)
    }
}

/// Work that rounding leaves undone.
pub(super) const SLACK: f64 = 1e-6;

/// The first full hour by which that many have passed since `hour`.
pub(super) fn after_hours(hour: u32, hours: f64) -> Tick {
    let hours = hours.ceil().clamp(1.0, f64::from(Tick::NEVER.hours()));
    (Tick(0) + HOUR * (hour + hours as u32)).min(Tick::NEVER)
}

impl Team {
    /// Points an hour.
    fn pace(&self, rules: &Rules) -> f64 {
        f64::from(self.scientists) * rules.config.research.rate
    }
}

fn announcer<'a>(cx: &'a mut Context<impl Listener>) -> impl FnMut(TopicId) + 'a {
    |topic| cx.emit(None, Event::Researched { topic })
}
