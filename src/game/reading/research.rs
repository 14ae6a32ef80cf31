//! The `tech` blocks: the research tree.

use std::collections::HashSet;

use serde_json::Value;

use super::story::XVI_EVENT;
use super::ufos::{PREFIX, ufo_id};
use super::{Origin, Reader, plain_id};
use crate::error::{Error, Result};
use crate::game::script::Block;
use crate::game::warnings::short;
use crate::scenario::config::{MAX_AMOUNT, MAX_TOPICS, Named, Opener, TopicConfig};
use crate::scenario::needs::{self, Holding, Need};

/// The command that a topic runs to end the game.
const VICTORY: &str = "cp_spawn_ufocarrier";
const OPENS_TOPIC: &str = "cp_add_researchable";
/// The program keeps captives alive only once this is done.
const BREATHING: &str = "rs_alien_breathing";
const LISTS: [(&str, &str); 2] = [("needs", "require_AND"), ("needs_any", "require_OR")];
const HOLDINGS: [(&str, Holding); 4] = [
    ("item", Holding::Item),
    ("ufo", Holding::Ufo),
    ("alien_dead", Holding::Body),
    ("alien", Holding::Captive),
];

impl<'a> Reader<'a, '_> {
    pub(super) fn research(&mut self) -> Result<()> {
        let techs: Vec<&Block> = self.catalogue.all("tech").collect();
        if techs.is_empty() {
            self.assume("The research tree is the preset's, as the scripts have no `tech` blocks.");
            return Ok(());
        }
        if let Some(tech) = techs.get(MAX_TOPICS) {
            let error = Error::input(format!("this tech passes the limit of {MAX_TOPICS}"));
            return Err(error.at(tech.place()).help("keep fewer"));
        }
        let topics = self.topics(&techs)?;
        let list = self.campaign.body.text("researched").and_then(|id| self.catalogue.get("researched", id));
        let known = list.iter().flat_map(|list| &list.body.fields).map(|name| plain_id(&name.key));
        let known: indexmap::IndexSet<String> = known.filter(|id| topics.contains_key(id)).collect();
        let known = Vec::from_iter(known);
        needs::check(&topics, &known).map_err(|flaw| {
            let (tech, path) = (techs[flaw.topic], LISTS[usize::from(flaw.at.0 != LISTS[0].0)].1);
            flaw.error
                .at(tech.script.place(tech.body.field(path).map_or(tech.start, |field| field.span.start)))
        })?;
        self.keep_only("topics", &topics.keys().cloned().collect::<Vec<_>>());
        self.set("research.known", known, Origin::Derived("the campaign's `researched` block"));
        let breathing = if topics.contains_key(BREATHING) { BREATHING } else { "" };
        self.set_text("research.captives_topic", breathing, Origin::Derived("fixed in the game's code"));
        techs.into_iter().zip(topics).for_each(|(tech, (id, topic))| self.set_topic(tech, &id, topic));
        Ok(())
    }

    fn topics(&mut self, techs: &[&Block]) -> Result<Named<TopicConfig>> {
        let events = self.campaign.body.text("events").and_then(|id| self.catalogue.get("events", id));
        let opened = |kind, key| -> Vec<&str> {
            let commands = self.catalogue.all(kind).filter_map(|block| block.body.text(key));
            commands
                .flat_map(|all| all.split(';'))
                .filter_map(|it| it.trim().strip_prefix(OPENS_TOPIC))
                .collect()
        };
        let openers =
            [(Opener::BaseFound, opened("event", "command")), (Opener::BaseTaken, opened("mapdef", "onwin"))];
        let mut topics = Named::new();
        for tech in techs {
            let opener = openers.iter().find(|(_, ids)| ids.iter().any(|id| id.trim() == tech.id));
            let [needs, needs_any] = LISTS.map(|(_, path)| self.requirements(tech, path));
            let granted_at = events.and_then(|events| events.body.number(&tech.id)).map(|it| it as u32);
            let comes_with_xvi = granted_at.is_some() && tech.id == XVI_EVENT;
            let topic = TopicConfig {
                points: tech.body.number("time").unwrap_or(0.0).ceil() as i64,
                makes: String::new(),
                needs,
                needs_any,
                wins: tech.body.text("event").is_some_and(|command| command.starts_with(VICTORY)),
                granted_at: granted_at.filter(|_| tech.id != XVI_EVENT),
                opened_by: opener
                    .map_or(if comes_with_xvi { Opener::XviStart } else { Opener::Nothing }, |opener| {
                        opener.0
                    }),
            };
            if topics.insert(plain_id(&tech.id), topic).is_some() {
                let error =
                    Error::input(format!("`{}` would have the id of an earlier tech", short(&tech.id)));
                return Err(error.at(tech.place()).help("give it another id, of letters, digits and `_`"));
            }
        }
        // An item that a topic needs can be made or bought once its own tech is done.
        let needed: HashSet<String> = topics.values().flat_map(items_needed).collect();
        for (tech, topic) in techs.iter().zip(topics.values_mut()) {
            let is_made = tech.body.number("producetime").is_none_or(|hours| hours >= 0.0);
            let item =
                tech.body.text("provides").map(plain_id).filter(|item| is_made && needed.contains(item));
            topic.makes =
                item.filter(|item| !items_needed(topic).any(|own| own == *item)).unwrap_or_default();
        }
        Ok(topics)
    }

    fn set_topic(&mut self, tech: &'a Block, id: &str, topic: TopicConfig) {
        let key = |name: &str| format!("topics.{id}.{name}");
        self.set_number(&key("points"), topic.points as f64, Origin::Script(tech, "time".into()));
        for ((name, path), needs) in LISTS.into_iter().zip([topic.needs, topic.needs_any]) {
            self.set(key(name), needs, Origin::Written(tech, &tech.body, path, write_requirements));
        }
        self.set_text(&key("makes"), &topic.makes, Origin::Derived("what its `tech` provides"));
        let write_event =
            |wins: &Value| Some(if wins == true { format!("\"{VICTORY} 105 40\"") } else { "\"\"".into() });
        self.set(key("wins"), topic.wins, Origin::Written(tech, &tech.body, "event", write_event));
        let events = self.campaign.body.text("events").and_then(|id| self.catalogue.get("events", id));
        match events.zip(topic.granted_at) {
            Some((events, interest)) => {
                self.set_number(&key("granted_at"), interest.into(), Origin::Script(events, tech.id.clone()))
            }
            None if self.base["topics"][id].get("granted_at").is_some() => {
                self.reading.removed.push(key("granted_at"))
            }
            None => {}
        }
        let opener = match topic.opened_by {
            Opener::Nothing if self.base["topics"][id].get("opened_by").is_none() => return,
            Opener::Nothing => "nothing",
            Opener::BaseFound => "base_found",
            Opener::BaseTaken => "base_taken",
            Opener::XviStart => "xvi_start",
        };
        self.set(
            key("opened_by"),
            opener,
            Origin::Derived("a `cp_add_researchable` command of an event or a map"),
        );
    }

    /// The requirements at `path`, as a scenario writes them.
    pub(super) fn requirements(&mut self, tech: &Block, path: &str) -> Vec<String> {
        let (mut words, mut needs) = (tech.body.list(path), Vec::new());
        let amount = |word: Option<&str>| {
            let digits = word.unwrap_or_default().split(|c: char| !c.is_ascii_digit()).next();
            digits.and_then(|digits| digits.parse().ok()).unwrap_or(0u32).min(MAX_AMOUNT)
        };
        while let Some(word) = words.next() {
            let mut name = || words.next().unwrap_or_default();
            needs.push(match (word, HOLDINGS.iter().find(|(known, _)| *known == word)) {
                ("tech", _) => plain_id(name()),
                ("tech_not", _) => Need::Without(&plain_id(name())).to_string(),
                ("antimatter", _) => Need::Holding(Holding::Item, word, amount(words.next())).to_string(),
                ("alienglobal", _) => Need::Holding(Holding::Captives, "", amount(words.next())).to_string(),
                (_, Some(&(_, holding))) => {
                    let id = if holding == Holding::Ufo { ufo_id(name()) } else { plain_id(name()) };
                    Need::Holding(holding, &id, amount(words.next())).to_string()
                }
                _ => {
                    let message = format!("{}: `{}` is no kind of requirement", tech.place(), short(word));
                    self.remarks.warn(message, "it is ignored, here and in the game");
                    words.next();
                    continue;
                }
            });
        }
        needs
    }

    /// Sets the `topic` of a table to the tech that provides its block. Scripts with no tree keep the preset's.
    pub(super) fn unlocked_by(&mut self, table: &str, block: &Block) {
        if self.catalogue.all("tech").next().is_some() {
            let topic = self.provider(&block.id).map(|tech| plain_id(&tech.id)).unwrap_or_default();
            self.set_text(&format!("{table}.topic"), &topic, Origin::Derived("the `tech` that provides it"));
        }
    }

    /// The tech that unlocks the thing with this id in the scripts.
    pub(super) fn provider(&self, id: &str) -> Option<&'a Block> {
        self.catalogue.all("tech").find(|tech| tech.body.text("provides") == Some(id))
    }
}

fn items_needed(topic: &TopicConfig) -> impl Iterator<Item = String> {
    topic.needs.iter().chain(&topic.needs_any).filter_map(|need| Need::item(need))
}

/// A list of requirements as the body that a script holds.
fn write_requirements(needs: &Value) -> Option<String> {
    let mut body = String::from("{ ");
    for need in needs.as_array()? {
        body += &match Need::parse(need.as_str()?).ok()? {
            Need::Topic(id) => format!("tech {id} "),
            Need::Without(id) => format!("tech_not {id} "),
            Need::Holding(Holding::Item, "antimatter", amount) => format!("antimatter {amount} "),
            Need::Holding(Holding::Captives, _, amount) => format!("alienglobal {amount} "),
            Need::Holding(Holding::Ufo, id, amount) => format!("ufo ({PREFIX}{id} {amount}) "),
            Need::Holding(holding, id, amount) => {
                format!("{} ({id} {amount}) ", HOLDINGS.iter().find(|(_, known)| *known == holding)?.0)
            }
        };
    }
    Some(body + "}")
}
