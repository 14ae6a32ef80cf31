//! The result of `research`.

use serde::Serialize;

use crate::commands::about::About;
use crate::experiment::Hazards;
use crate::render::csv::Csv;
use crate::render::number::plain;
use crate::scenario::Scenario;
use crate::scenario::rules::Requirement;
use crate::stats::{Distribution, Estimate};
use crate::units::TopicId;

#[derive(Serialize)]
pub struct Research {
    #[serde(flatten)]
    pub about: About,
    /// The points of all topics that can be reached.
    pub total_points: u64,
    /// The topic that wins, if any can.
    pub victory: Option<String>,
    /// Whether the tree is so tangled that a cheaper route may have been overlooked.
    pub is_approximate: bool,
    pub topics: Vec<Topic>,
    /// Each case that was played, as a column's title.
    #[serde(skip)]
    pub cases: Vec<(String, String)>,
    #[serde(skip)]
    pub focus: Option<TopicId>,
}

/// `None` is never.
#[derive(Serialize)]
pub struct Topic {
    pub topic: String,
    pub hours: i64,
    /// The least points to have it, each topic counted once.
    pub total_hours: Option<u64>,
    /// The least overall interest at which any route is open, and the day that brings it.
    pub interest: Option<u32>,
    pub day: Option<u64>,
    pub total_hours_at_interest: Option<u64>,
    pub cheapest_prerequisites: Vec<String>,
    pub needs: Vec<String>,
    pub needs_any: Vec<String>,
    /// The last interest at which missions bring what it needs.
    pub missed_after: Option<u32>,
    /// The topics that shut it for good if they are finished first.
    pub shut_by: Vec<String>,
    pub needs_captives: bool,
    /// Whether it is done at the start.
    pub known: bool,
    pub players: Vec<Finish>,
}

#[derive(Serialize)]
pub struct Finish {
    pub player: String,
    pub difficulty: String,
    /// The share of campaigns that finish it.
    pub finished: Estimate,
    /// The 5th, 50th and 95th percentile of their days.
    pub days: Option<[u32; 3]>,
    /// Overall interest on the median day.
    pub interest: Option<u32>,
}

impl Research {
    pub fn new(scenario: &Scenario, focus: Option<TopicId>) -> Self {
        let (rules, economy) = (scenario.rules(), &scenario.rules().economy);
        let (hazards, ids) = (Hazards::new(economy), Vec::from_iter(rules.config.topics.keys()));
        let topics = economy.tree.all().zip(&rules.config.topics).map(|((id, topic), (name, keys))| {
            let (cheapest, earliest) = (economy.routes.cheapest(id), economy.routes.earliest(id));
            let others = cheapest.iter().flat_map(|route| &route.topics).filter(|&&other| other != id);
            let mut cheapest_prerequisites: Vec<String> = others.map(|&other| ids[other].clone()).collect();
            cheapest_prerequisites.sort();
            let shutter = |requirement: &Requirement| match *requirement {
                Requirement::NotDone(other) if topic.any.is_empty() => Some(ids[other].clone()),
                _ => None,
            };
            Topic {
                topic: name.clone(),
                hours: keys.points,
                total_hours: cheapest.map(|route| route.points),
                interest: earliest.map(|route| route.interest),
                day: earliest.map(|route| rules.calendar.interest.day_of(route.interest)),
                total_hours_at_interest: earliest.map(|route| route.points),
                needs: keys.needs.clone(),
                needs_any: keys.needs_any.clone(),
                missed_after: hazards.missed_after(id),
                shut_by: topic.all.iter().filter_map(shutter).collect(),
                needs_captives: hazards.needs_captives(id),
                known: rules.start.estate.standing.is_done(id),
                players: Vec::new(),
                cheapest_prerequisites,
            }
        });
        Self {
            about: About::new(scenario, Some(rules.config.runs)),
            total_points: economy.reachable_points,
            victory: economy.victory().map(|(topic, _)| ids[topic].clone()),
            is_approximate: economy.routes.is_rough,
            topics: topics.collect(),
            cases: Vec::new(),
            focus,
        }
    }

    /// `days` is by the case's own topics, which a level may change.
    pub fn add_case(&mut self, case: &Scenario, days: &[Distribution]) {
        let (config, clock) = (case.config(), case.rules().calendar.interest);
        self.cases.push((config.player.name.clone(), config.difficulty.clone()));
        for topic in &mut self.topics {
            let own =
                config.topics.get_index_of(&topic.topic).map(|at| &days[at]).filter(|days| days.count() > 0);
            let days = own.map(|days| [5.0, 50.0, 95.0].map(|percent| days.percentile(percent, 1.0) as u32));
            let finished = if topic.known { config.runs } else { own.map_or(0, Distribution::count) };
            topic.players.push(Finish {
                player: config.player.name.clone(),
                difficulty: config.difficulty.clone(),
                finished: Estimate::share(finished, config.runs),
                interest: days
                    .map(|days| clock.at(crate::units::Day(days[1]).midnight().max(case.rules().start.tick))),
                days,
            });
        }
    }

    /// A case by its player, and by its level too where those differ.
    pub fn case_names(&self) -> Vec<String> {
        let has_levels = self.cases.iter().any(|case| case.1 != self.cases[0].1);
        let name = |(player, level): &(String, String)| {
            if has_levels { format!("{player} {level}") } else { player.clone() }
        };
        self.cases.iter().map(name).collect()
    }

    pub fn csv(&self) -> String {
        let fixed = "topic hours total_hours interest total_hours_at_interest cheapest_prerequisites day missed_after";
        let by_case = self.case_names().into_iter().map(|name| name.replace(' ', "_"));
        let by_case = by_case.flat_map(|name| ["finished", "day"].map(|column| format!("{column}_{name}")));
        let mut csv = Csv::new(fixed.split(' ').map(String::from).chain(by_case));
        let cell = |figure: Option<u64>| figure.map(|figure| figure.to_string()).unwrap_or_default();
        for topic in &self.topics {
            let own = [
                topic.topic.clone(),
                topic.hours.to_string(),
                cell(topic.total_hours),
                cell(topic.interest.map(u64::from)),
                cell(topic.total_hours_at_interest),
                topic.cheapest_prerequisites.join(" "),
                cell(topic.day),
                cell(topic.missed_after.map(u64::from)),
            ];
            let finishes = topic.players.iter();
            let finishes =
                finishes.flat_map(|it| [plain(it.finished.mean), cell(it.days.map(|days| days[1].into()))]);
            csv.row(own.into_iter().chain(finishes));
        }
        csv.finish()
    }
}
