//! What is due next, in order of tick, phase and number.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::scenario::rules::Tick;

/// A tick and a phase of it: flights come first, then the midnight steps if there are any, then timers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(u32);

impl Moment {
    #[inline]
    pub fn flight(tick: Tick) -> Self {
        Self(2 * tick)
    }

    #[inline]
    pub fn timer(tick: Tick) -> Self {
        Self(2 * tick + 1)
    }

    #[inline]
    pub fn tick(self) -> Tick {
        self.0 / 2
    }

    /// The tick whose timers come next after this moment.
    #[inline]
    pub fn next_timer_tick(self) -> Tick {
        self.0.div_ceil(2)
    }
}

/// Something that can be due. Each is on the agenda once at most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Actor(u32);

impl Actor {
    /// Ends a list.
    const NONE: Self = Self(0);
    const FIRST_MISSION: u32 = 32;

    pub fn squad(index: usize) -> Self {
        Self(1 + index as u32)
    }

    #[inline]
    pub fn mission(slot: u32) -> Self {
        Self(Self::FIRST_MISSION + slot)
    }

    /// The slot of a mission, or else the index of a squad.
    #[inline]
    pub fn slot(self) -> Result<u32, usize> {
        self.0.checked_sub(Self::FIRST_MISSION).ok_or(self.0 as usize - 1)
    }
}

/// The tests have a second agenda, which visits every tick.
pub trait Agenda {
    fn clear(&mut self, start: Moment);
    /// Must come before the actor's first entry. `number` orders the entries of one moment.
    fn enrol(&mut self, actor: Actor, number: u32);
    /// `moment` must be later than that of the last entry taken.
    fn push(&mut self, moment: Moment, actor: Actor);
    /// Takes the first entry, if it is due before `limit`.
    fn pop_before(&mut self, limit: Moment) -> Option<(Moment, Actor)>;
}

const WORDS: u32 = u64::BITS;
const SPOKES: u32 = WORDS * u64::BITS;
/// About six weeks. One word is kept clear, so that the wheel's far end never meets its near end.
const REACH: u32 = SPOKES - u64::BITS;

/// The moment of no entry.
const NOTHING: u32 = u32::MAX;

/// A timing wheel: a list for each of the moments to come, and two levels of bits that find the next in use.
pub struct Wheel {
    now: u32,
    /// The first moment on the wheel.
    next: u32,
    /// The entry pushed last. It is often due first, and then is never filed.
    newest: (u32, Actor),
    heads: [Actor; SPOKES as usize],
    used: [u64; WORDS as usize],
    used_words: u64,
    /// By actor, its number and the next in its list.
    links: Vec<(u32, Actor)>,
    /// The rest of the current moment's entries, by falling number.
    batch: Vec<(u32, Actor)>,
    /// What lies beyond the wheel's reach.
    distant: BinaryHeap<Reverse<(u32, Actor)>>,
}

impl Default for Wheel {
    fn default() -> Self {
        Self {
            now: 0,
            next: NOTHING,
            newest: (NOTHING, Actor::NONE),
            heads: [Actor::NONE; SPOKES as usize],
            used: [0; WORDS as usize],
            used_words: 0,
            links: Vec::new(),
            batch: Vec::new(),
            distant: BinaryHeap::new(),
        }
    }
}

impl Wheel {
    #[inline(always)]
    fn link(&mut self, moment: u32, actor: Actor) {
        let (spoke, word) = ((moment % SPOKES) as usize, moment / u64::BITS % WORDS);
        self.links[actor.0 as usize].1 = std::mem::replace(&mut self.heads[spoke], actor);
        self.used[word as usize] |= 1 << (moment % u64::BITS);
        self.used_words |= 1 << word;
        self.next = self.next.min(moment);
    }

    #[inline(always)]
    fn file(&mut self, (moment, actor): (u32, Actor)) {
        if moment - self.now < REACH {
            self.link(moment, actor);
        } else if moment != NOTHING {
            self.file_distant(moment, actor);
        }
    }

    #[inline(never)]
    fn file_newest(&mut self) {
        self.push(Moment(NOTHING), Actor::NONE);
    }

    #[cold]
    fn file_distant(&mut self, moment: u32, actor: Actor) {
        self.distant.push(Reverse((moment, actor)));
    }

    #[cold]
    fn bring_near(&mut self, limit: u32) {
        while let Some(&Reverse((moment, actor))) = self.distant.peek() {
            if self.used_words == 0 {
                self.now = self.now.max(moment.min(limit));
            }
            if moment - self.now >= REACH {
                return;
            }
            self.distant.pop();
            self.link(moment, actor);
        }
    }

    #[inline(never)]
    fn sort_batch(&mut self, mut actor: Actor) -> Actor {
        while actor != Actor::NONE {
            let (number, next) = self.links[actor.0 as usize];
            self.batch.push((number, actor));
            actor = next;
        }
        self.batch.sort_unstable_by_key(|entry| Reverse(entry.0));
        self.batch.pop().map_or(actor, |first| first.1)
    }
}

impl Agenda for Wheel {
    fn clear(&mut self, start: Moment) {
        self.batch.clear();
        self.distant.clear();
        self.newest.0 = NOTHING;
        while self.pop_before(Moment(u32::MAX)).is_some() {}
        self.now = start.0;
    }

    #[inline(always)]
    fn enrol(&mut self, actor: Actor, number: u32) {
        if self.links.len() <= actor.0 as usize {
            self.links.resize(actor.0 as usize + 1, (0, Actor::NONE));
        }
        self.links[actor.0 as usize].0 = number;
    }

    #[inline(always)]
    fn push(&mut self, Moment(moment): Moment, actor: Actor) {
        let older = std::mem::replace(&mut self.newest, (moment, actor));
        self.file(older);
    }

    #[inline(always)]
    fn pop_before(&mut self, Moment(limit): Moment) -> Option<(Moment, Actor)> {
        if self.batch.len() | self.distant.len() != 0 {
            if let Some((_, actor)) = self.batch.pop_if(|_| self.now < limit) {
                return Some((Moment(self.now), actor));
            }
            self.file_newest();
            self.bring_near(limit);
        }
        let moment = self.next;
        if self.newest.0 < moment.min(limit) {
            self.now = std::mem::replace(&mut self.newest.0, NOTHING);
            return Some((Moment(self.now), self.newest.1));
        }
        if moment >= limit {
            self.now = self.now.max(limit);
            return None;
        }
        if self.newest.0 == moment {
            self.file_newest();
        }
        self.now = moment;
        let actor = std::mem::replace(&mut self.heads[(moment % SPOKES) as usize], Actor::NONE);
        let word = moment / u64::BITS;
        let bits = &mut self.used[(word % WORDS) as usize];
        *bits &= *bits - 1;
        self.used_words ^= u64::from(*bits == 0) << (word % WORDS);
        let word = word + self.used_words.rotate_right(word).trailing_zeros();
        let next = word * u64::BITS + self.used[(word % WORDS) as usize].trailing_zeros();
        self.next = if self.used_words == 0 { NOTHING } else { next };
        let is_alone = self.links[actor.0 as usize].1 == Actor::NONE;
        Some((Moment(moment), if is_alone { actor } else { self.sort_batch(actor) }))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn entries_come_out_as_from_a_sorted_set_however_near_or_far() {
        let (mut rng, mut wheel) = (rand_chacha::ChaCha8Rng::seed_from_u64(4), Wheel::default());
        for spread in [3, 100, REACH + 2, 5 * SPOKES] {
            let (mut now, mut sorted, mut idle) = (7, BTreeSet::new(), Vec::from_iter(0..12));
            wheel.clear(Moment(now));
            for _ in 0..20_000 {
                if let Some(slot) = idle.pop_if(|_| rng.random_bool(0.5)) {
                    let moment = Moment(now + rng.random_range(1..spread));
                    wheel.enrol(Actor::mission(slot), slot);
                    wheel.push(moment, Actor::mission(slot));
                    sorted.insert((moment, Actor::mission(slot)));
                    continue;
                }
                let limit = Moment(now + rng.random_range(1..spread));
                let first = sorted.first().copied().filter(|entry| entry.0 < limit);
                assert_eq!(wheel.pop_before(limit), first);
                now = first.map_or(limit, |entry| entry.0).0;
                idle.extend(first.and_then(|entry| sorted.take(&entry)?.1.slot().ok()));
            }
        }
    }
}
