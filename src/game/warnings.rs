//! Warnings about the game's files, of which a damaged file could give millions.

use indexmap::IndexMap;

use crate::error::Warning;

const MAX_SHOWN: usize = 40;

/// How much a fault costs its author. The gravest comes first.
#[derive(Clone, Copy, Debug)]
pub enum Gravity {
    /// The game can stop on it.
    Fatal,
    /// A file is not read, or one is read that was not meant to be.
    File,
    /// A block, or a part of one, has no effect.
    Block,
    /// A value is not what was written.
    Value,
    /// Something is passed over, and all around it is read.
    Stray,
}

#[derive(Clone, Debug, Default)]
pub struct Warnings {
    /// For each gravity: the first warning on each topic, and how many followed it.
    by_gravity: [IndexMap<String, (Warning, usize)>; 5],
    dropped: usize,
    is_muted: bool,
}

impl Warnings {
    /// For a second reading of the same files.
    pub fn muted() -> Self {
        Self { is_muted: true, ..Self::default() }
    }

    /// Warnings on one `topic` are shown as one. `warning` is only called if it may be shown, so that a flood
    /// costs no time.
    pub fn add(&mut self, gravity: Gravity, topic: &str, warning: impl FnOnce() -> Warning) {
        let topics = &mut self.by_gravity[gravity as usize];
        if let Some((_, repeats)) = topics.get_mut(topic) {
            *repeats += 1;
        } else if !self.is_muted && topics.len() < MAX_SHOWN {
            topics.insert(topic.into(), (warning(), 0));
        } else {
            self.dropped += 1;
        }
    }

    /// A warning that is a topic of its own.
    pub fn push(&mut self, gravity: Gravity, message: String, advice: &str) {
        if !self.by_gravity[gravity as usize].contains_key(&message) {
            self.add(gravity, &message, || Warning::new(&message, advice));
        }
    }

    pub fn extend(&mut self, other: &Self) {
        self.by_gravity
            .iter_mut()
            .zip(&other.by_gravity)
            .for_each(|(ours, theirs)| ours.extend(theirs.clone()));
        self.dropped += other.dropped;
    }

    pub fn of(&self, gravity: Gravity) -> impl Iterator<Item = &Warning> {
        self.by_gravity[gravity as usize].values().map(|(warning, _)| warning)
    }

    pub fn gravest_first(&self) -> Vec<Warning> {
        let mut all = self.by_gravity.iter().flat_map(IndexMap::values);
        let grouped = |(first, repeats): &(Warning, usize)| match repeats {
            0 => first.clone(),
            _ => Warning::new(format!("{}, and {repeats} more like it", first.message), &first.advice),
        };
        let mut shown: Vec<Warning> = all.by_ref().take(MAX_SHOWN).map(grouped).collect();
        let hidden = self.dropped + all.map(|(_, repeats)| 1 + repeats).sum::<usize>();
        if hidden > 0 {
            let message = format!("{hidden} more warnings are not shown");
            shown.push(Warning::new(message, "mend those above, then run again"));
        }
        shown
    }
}

/// The start of a name from a file, which may be of any length.
pub fn short(name: &str) -> String {
    const KEPT: usize = 60;
    if name.len() <= KEPT { name.into() } else { format!("{}…", &name[..name.floor_char_boundary(KEPT)]) }
}
