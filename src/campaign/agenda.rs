//! What is due next, in order of tick, phase and number.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::scenario::rules::Tick;

/// The parts of a tick. The midnight steps come between the first two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    Flight,
    #[default]
    Timer,
    Squad,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    pub key: u64,
    /// Where the mission or squad is kept.
    pub slot: u32,
}

/// Room for more missions than the limit on slot rolls allows.
const NUMBER_BITS: u32 = 30;

#[inline]
pub fn key(tick: Tick, phase: Phase, number: u32) -> u64 {
    u64::from(tick) << 32 | (phase as u64) << NUMBER_BITS | u64::from(number)
}

impl Entry {
    #[inline]
    pub fn tick(self) -> Tick {
        (self.key >> 32) as Tick
    }

    #[inline]
    pub fn is_for_squad(self) -> bool {
        self.key as u32 >> NUMBER_BITS == Phase::Squad as u32
    }
}

/// The tests have a second agenda, which visits every tick.
pub trait Agenda {
    fn clear(&mut self);
    fn push(&mut self, entry: Entry);
    /// Takes the first entry, if its key is below `limit`.
    fn pop_before(&mut self, limit: u64) -> Option<Entry>;
}

/// A dozen entries are usual, and for so few a sorted list beats a heap. The heap takes any overflow.
#[derive(Default)]
pub struct Queue {
    /// By falling key.
    few: Vec<Entry>,
    overflow: BinaryHeap<Reverse<Entry>>,
}

impl Queue {
    const FEW: usize = 32;

    #[cold]
    fn pop_overflow_before(&mut self, limit: u64) -> Option<Entry> {
        let limit = self.few.last().map_or(limit, |first| first.key.min(limit));
        self.overflow.peek().filter(|first| first.0.key < limit)?;
        self.overflow.pop().map(|first| first.0)
    }
}

impl Agenda for Queue {
    fn clear(&mut self) {
        self.few.clear();
        self.overflow.clear();
    }

    #[inline]
    fn push(&mut self, entry: Entry) {
        if self.few.len() == Self::FEW {
            return self.overflow.push(Reverse(entry));
        }
        self.few.push(entry);
        let few = self.few.as_mut_slice();
        let mut at = few.len() - 1;
        while at > 0 && few[at - 1].key < entry.key {
            few[at] = few[at - 1];
            at -= 1;
        }
        few[at] = entry;
    }

    #[inline]
    fn pop_before(&mut self, limit: u64) -> Option<Entry> {
        if !self.overflow.is_empty()
            && let Some(first) = self.pop_overflow_before(limit)
        {
            return Some(first);
        }
        self.few.pop_if(|first| first.key < limit)
    }
}
