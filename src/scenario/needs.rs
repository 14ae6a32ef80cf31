//! What a topic requires, as a scenario writes it, and the flaws that a tree of topics can have.

use std::fmt;

use super::config::{MAX_AMOUNT, Named, Opener, TopicConfig};
use crate::error::{Error, Result};
use crate::input::unknown;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need<'a> {
    Topic(&'a str),
    Without(&'a str),
    Holding(Holding, &'a str, u32),
}

/// The kinds of thing that the player can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Holding {
    Ufo,
    Item,
    Body,
    Captive,
    /// Live aliens of any species. It has no id.
    Captives,
}

const HOLDINGS: [(&str, Holding); 5] = [
    ("ufo", Holding::Ufo),
    ("item", Holding::Item),
    ("body", Holding::Body),
    ("captive", Holding::Captive),
    ("captives", Holding::Captives),
];

impl<'a> Need<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let wrong = || {
            Error::input(format!("`{text}` is not a requirement")).help(
                "write a topic's id, or one like \"not TOPIC\", \"ufo scout\", \"item kerrblade 2\", \"body taman\", \
                 \"captive taman\" or \"captives 3\"",
            )
        };
        let mut words = text.split_whitespace();
        let first = words.next().ok_or_else(wrong)?;
        let need = match HOLDINGS.iter().find(|(word, _)| *word == first) {
            Some(&(_, holding)) => {
                let id = if holding == Holding::Captives { Some("") } else { words.next() };
                let amount =
                    words.next().map_or(Some(1), |it| it.parse().ok().filter(|&it| it <= MAX_AMOUNT));
                Self::Holding(holding, id.ok_or_else(wrong)?, amount.ok_or_else(wrong)?)
            }
            None if first == "not" => Self::Without(words.next().ok_or_else(wrong)?),
            None => Self::Topic(first),
        };
        words.next().map_or(Ok(need), |_| Err(wrong()))
    }

    /// The id of the item that `text` asks for, if it asks for one.
    pub fn item(text: &str) -> Option<String> {
        if let Ok(Need::Holding(Holding::Item, id, _)) = Need::parse(text) { Some(id.into()) } else { None }
    }
}

impl fmt::Display for Need<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Topic(id) => f.write_str(id),
            Self::Without(id) => write!(f, "not {id}"),
            Self::Holding(holding, id, amount) => {
                f.write_str(HOLDINGS[holding as usize].0)?;
                if !id.is_empty() {
                    write!(f, " {id}")?;
                }
                if amount == 1 { Ok(()) } else { write!(f, " {amount}") }
            }
        }
    }
}

/// A requirement that cannot stand.
pub struct Flaw {
    pub topic: usize,
    /// `needs` or `needs_any`, and the place in that list.
    pub at: (&'static str, usize),
    pub error: Error,
    /// The other topics of a cycle, any of which may be the one to mend.
    pub accomplices: Vec<usize>,
}

/// A topic's two lists, each with the topic that a requirement waits for, if it waits for another.
type Waits = [Vec<Option<usize>>; 2];
const LISTS: [&str; 2] = ["needs", "needs_any"];

/// Checks that each requirement can be read and names a topic, and that no topics wait for one another.
pub fn check(topics: &Named<TopicConfig>, known: &[String]) -> Result<(), Flaw> {
    let mut waits: Vec<Waits> = Vec::with_capacity(topics.len());
    for (topic, config) in topics.values().enumerate() {
        let mut lists = Waits::default();
        for (list, texts) in [&config.needs, &config.needs_any].into_iter().enumerate() {
            for (at, text) in texts.iter().enumerate() {
                let flaw = |error| Flaw { topic, at: (LISTS[list], at), error, accomplices: Vec::new() };
                let awaited = awaited(topics, text).map_err(flaw)?;
                lists[list].push(awaited.filter(|&other| other != topic));
            }
        }
        waits.push(lists);
    }
    let mut has_way_in: Vec<bool> =
        topics.values().map(|it| it.granted_at.is_some() || it.opened_by != Opener::Nothing).collect();
    known.iter().filter_map(|id| topics.get_index_of(id)).for_each(|topic| has_way_in[topic] = true);
    find_cycle(&waits, has_way_in).map_or(Ok(()), |cycle| Err(cycle_flaw(topics, &waits, &cycle)))
}

fn awaited(topics: &Named<TopicConfig>, text: &str) -> Result<Option<usize>> {
    let index =
        |id| topics.get_index_of(id).ok_or_else(|| unknown("topic", id, topics.keys().map(String::as_str)));
    match Need::parse(text)? {
        Need::Topic(id) => index(id).map(Some),
        Need::Without(id) => index(id).map(|_| None),
        Need::Holding(..) => Ok(None),
    }
}

/// A ring of topics that would stay shut even if the player held everything. A ring with a way in is none.
fn find_cycle(waits: &[Waits], mut can_open: Vec<bool>) -> Option<Vec<usize>> {
    loop {
        let mut has_grown = false;
        for (topic, [all, any]) in waits.iter().enumerate() {
            let holds = |wait: &Option<usize>| wait.is_none_or(|other| can_open[other]);
            let opens = all.iter().all(holds) && (any.is_empty() || !all.is_empty()) || any.iter().any(holds);
            has_grown |= opens && !std::mem::replace(&mut can_open[topic], true);
        }
        if !has_grown {
            break;
        }
    }
    let mut path = vec![can_open.iter().position(|&can| !can)?];
    loop {
        let next =
            waits[*path.last()?].iter().flatten().flatten().copied().find(|&other| !can_open[other])?;
        match path.iter().position(|&topic| topic == next) {
            Some(start) => return Some(path.split_off(start)),
            None => path.push(next),
        }
    }
}

fn cycle_flaw(topics: &Named<TopicConfig>, waits: &[Waits], cycle: &[usize]) -> Flaw {
    let ids: Vec<&str> = topics.keys().map(String::as_str).collect();
    let names: Vec<&str> = cycle.iter().chain(&cycle[..1]).map(|&topic| ids[topic]).collect();
    let error = Error::input(format!("these topics need one another in a cycle: {}", names.join(" -> ")))
        .help("take one of these requirements out, or none of them can ever be researched");
    let mut lists = LISTS.into_iter().zip(&waits[cycle[0]]);
    let at =
        lists.find_map(|(name, list)| Some((name, list.iter().position(|&wait| wait == Some(cycle[1]))?)));
    Flaw { topic: cycle[0], at: at.unwrap_or((LISTS[0], 0)), error, accomplices: cycle[1..].to_vec() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn flaw(topics: &str) -> Option<String> {
        let topics: Named<TopicConfig> = toml::from_str(topics).unwrap();
        check(&topics, &["k".into()]).err().map(|flaw| flaw.error.to_string())
    }

    #[test]
    fn a_requirement_is_written_as_it_is_read() {
        for text in
            ["rs_laser", "not rs_laser", "ufo scout", "item antimatter 5", "captive taman", "captives 3"]
        {
            assert_eq!(Need::parse(text).unwrap().to_string(), text);
        }
        for text in ["", "not", "item", "item a b", "a b", "ufo scout 1 2", "captives -1"] {
            assert!(Need::parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn only_a_ring_with_no_way_in_is_a_cycle() {
        let ring = flaw("z.needs = ['a']\na.needs = ['b']\nb.needs = ['ufo scout', 'a']").unwrap();
        assert!(ring.contains("cycle: a -> b -> a"), "{ring}");
        assert_eq!(flaw("a.needs = ['b']\nb.needs_any = ['a', 'ufo scout']"), None);
        assert_eq!(flaw("a.needs = ['k']\nk.needs = ['a']"), None);
        assert_eq!(flaw("a.needs = ['a']\nb.needs = ['a']"), None);
        assert!(flaw("laser = {}\na.needs = ['lazer']").unwrap().contains("did you mean `laser`?"));
    }
}
