//! The values in which two games' scripts differ, each with the edit that would undo it.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;

use serde_json::Value;

use super::change::{Change, Undo, value_of};
use crate::game::Game;
use crate::game::script::outline::{Content, Entry, outline};
use crate::game::script::{Script, schema};

/// An entry, and the place of its script among the game's.
type Placed<'a> = (usize, &'a Entry);

pub fn between(old: &Game, new: &Game) -> Vec<(Change, Undo)> {
    let outlines = [old, new]
        .map(|game| Vec::from_iter(game.scripts.iter().map(|it| outline(it, &game.catalogue.edition))));
    let [before, after] = outlines.each_ref().map(|scripts| {
        let all =
            scripts.iter().enumerate().flat_map(|(at, entries)| entries.iter().map(move |entry| (at, entry)));
        // Of two blocks with one kind and id the first counts.
        let mut seen = HashSet::new();
        let counts = |(_, it): &Placed| {
            matches!(it.content, Content::Text(_))
                || it.name.starts_with("mapdef ")
                || seen.insert(it.name.clone())
        };
        Vec::from_iter(all.filter(counts))
    });
    let mut differ = Differ { old, new, found: Vec::new() };
    differ.entries("", &before, &after, (0, 0));
    differ.found
}

struct Differ<'a> {
    old: &'a Game,
    new: &'a Game,
    found: Vec<(Change, Undo)>,
}

impl Differ<'_> {
    /// `end` is where in the new scripts a removed entry would go back.
    fn entries(&mut self, within: &str, before: &[Placed], after: &[Placed], end: (usize, usize)) {
        for pair in paired(before, after) {
            let Some((_, entry)) = pair[1].or(pair[0]) else { continue };
            let key = format!("{within}{}", entry.name);
            if let [Some((old_script, old)), Some((script, new))] = pair
                && let (Content::Body(old_entries), Content::Body(new_entries)) = (&old.content, &new.content)
            {
                let before = Vec::from_iter(old_entries.iter().map(|entry| (old_script, entry)));
                let after = Vec::from_iter(new_entries.iter().map(|entry| (script, entry)));
                let within = key + if within.is_empty() { ": " } else { "." };
                self.entries(&within, &before, &after, (script, new.span.end - 1));
            } else {
                self.note(key, pair, end);
            }
        }
    }

    fn note(&mut self, key: String, [old, new]: [Option<Placed>; 2], end: (usize, usize)) {
        let shown = |side: Option<Placed>| match side.map(|(_, entry)| &entry.content) {
            None => Value::Null,
            Some(Content::Text(text)) if !text.is_empty() => value_of(text),
            Some(_) => "present".into(),
        };
        let (from, to) = (shown(old), shown(new));
        let old = old.map(|(at, entry)| (&*self.old.scripts[at], entry.span.clone()));
        let (script, span) = new.map_or((end.0, end.1..end.1), |(at, entry)| (at, entry.span.clone()));
        let place: (&Script, Range<usize>) =
            old.clone().filter(|_| new.is_none()).unwrap_or((&self.new.scripts[script], span.clone()));
        let text = [&b" "[..], old.map_or(&[][..], |(script, span)| &script.bytes[span]), b" "].concat();
        let is_read = key.split(' ').next().and_then(schema::of_kind).is_some();
        let undo = if is_read { Undo::Script { script, span, text } } else { Undo::Nothing };
        self.found.push((Change::new(&place.0.shown, place.0.line(place.1.start), key, from, to), undo));
    }
}

/// The entries that may differ, each beside its counterpart. Values that are repeated under one key pair off
/// with their equals first, so that one more in the middle is one change.
fn paired<'a>(before: &[Placed<'a>], after: &[Placed<'a>]) -> Vec<[Option<Placed<'a>>; 2]> {
    let (mut before, mut after) = (before.to_vec(), after.to_vec());
    let mut pairs = Vec::new();
    for must_be_equal in [true, false] {
        let identity = |entry: &Entry| match &entry.content {
            _ if !must_be_equal => Some(entry.name.clone()),
            Content::Text(text) => Some(format!("{} {}", entry.name, value_of(text))),
            Content::Body(_) => None,
        };
        let mut waiting: HashMap<String, VecDeque<usize>> = HashMap::new();
        for (at, (_, entry)) in before.iter().enumerate() {
            identity(entry)
                .into_iter()
                .for_each(|identity| waiting.entry(identity).or_default().push_back(at));
        }
        let mut left = Vec::from_iter(before.into_iter().map(Some));
        after.retain(|&new| {
            let old = identity(new.1).and_then(|it| left[waiting.get_mut(&it)?.pop_front()?].take());
            pairs.extend((!must_be_equal).then_some([old, Some(new)]));
            old.is_none()
        });
        before = left.into_iter().flatten().collect();
    }
    pairs.extend(before.into_iter().map(|old| [Some(old), None]));
    pairs
}
