//! A timing wheel: a sorted list for each of the moments to come, and two levels of bits that find the next in use.

use std::num::NonZero;

const WORDS: u32 = u64::BITS;
const SPOKES: u32 = WORDS * u64::BITS;
/// One word is kept clear, so that the wheel's far end never meets its near end.
const REACH: u32 = SPOKES - u64::BITS;
/// The seat that ends a list.
const NOBODY: u32 = 0;
const NEVER: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Seat {
    rank: u32,
    due: u32,
    next: u32,
}

/// A seat is a small number above 0, and is due once at most. Those of one moment come out by rank, and then by seat.
pub struct Wheel {
    now: u32,
    seats: Vec<Seat>,
    heads: [u32; SPOKES as usize],
    used: [u64; WORDS as usize],
    used_words: u64,
    /// The seats that are due beyond the wheel's reach.
    distant: Vec<u32>,
    /// From this moment on, some of those may be near.
    review_at: u32,
}

impl Wheel {
    pub fn new() -> Self {
        let (heads, used) = ([NOBODY; SPOKES as usize], [0; WORDS as usize]);
        Self { now: 0, seats: Vec::new(), heads, used, used_words: 0, distant: Vec::new(), review_at: NEVER }
    }

    pub fn restart(&mut self, now: u32) {
        for seat in self.seats.iter_mut().filter(|seat| seat.due != NEVER) {
            self.heads[(std::mem::replace(&mut seat.due, NEVER) % SPOKES) as usize] = NOBODY;
        }
        self.distant.clear();
        (self.now, self.used, self.used_words, self.review_at) = (now, [0; WORDS as usize], 0, NEVER);
    }

    pub fn now(&self) -> u32 {
        self.now
    }

    /// Far ahead if the seat is empty.
    pub fn due(&self, seat: usize) -> u32 {
        self.seats.get(seat).map_or(NEVER, |seat| seat.due)
    }

    /// Replaces any entry that the seat had. A moment that has passed means now.
    #[inline(always)]
    pub fn set(&mut self, at: usize, rank: u32, due: u32) {
        match self.seats.get_mut(at) {
            Some(seat) if seat.due == NEVER && due.wrapping_sub(self.now) < REACH => {
                *seat = Seat { rank, due, next: NOBODY };
                self.file(at as u32, due);
            }
            _ => self.set_slowly(at, rank, due.max(self.now)),
        }
    }

    #[inline(never)]
    fn set_slowly(&mut self, at: usize, rank: u32, due: u32) {
        if self.seats.len() <= at {
            self.seats.resize(at + 1, Seat { rank, due: NEVER, next: NOBODY });
        }
        if (self.seats[at].rank, self.seats[at].due) == (rank, due) {
            return;
        }
        self.withdraw(at..at + 1);
        self.seats[at] = Seat { rank, due, next: NOBODY };
        if due - self.now < REACH {
            self.file(at as u32, due);
        } else {
            self.distant.push(at as u32);
            self.review_at = self.review_at.min(due);
        }
    }

    #[inline(always)]
    pub fn withdraw(&mut self, seats: std::ops::Range<usize>) {
        for at in seats {
            if self.due(at) != NEVER {
                self.unfile(at);
            }
        }
    }

    /// Moves the time on to the next entry, and takes its seat and rank.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(usize, u32)> {
        let next = match self.first_filed() {
            Some(next) if next < self.review_at => next,
            _ => self.bring_near()?,
        };
        let at = self.heads[(next % SPOKES) as usize] as usize;
        let Seat { rank, next: rest, .. } = self.seats[at];
        (self.seats[at].due, self.now) = (NEVER, next);
        self.set_head(next, rest);
        Some((at, rank))
    }

    #[inline(always)]
    fn first_filed(&self) -> Option<u32> {
        let word = self.now / u64::BITS;
        let word = word + NonZero::new(self.used_words.rotate_right(word))?.trailing_zeros();
        Some(word * u64::BITS + NonZero::new(self.used[(word % WORDS) as usize])?.trailing_zeros())
    }

    /// Files the distant entries that have come into reach, and returns the first moment in use.
    #[cold]
    fn bring_near(&mut self) -> Option<u32> {
        let mut distant = std::mem::take(&mut self.distant);
        let first_of = |seats: &[u32], all: &[Seat]| seats.iter().map(|&at| all[at as usize].due).min();
        let first = first_of(&distant, &self.seats).into_iter().chain(self.first_filed()).min()?;
        self.now = first;
        distant.retain(|&at| {
            let due = self.seats[at as usize].due;
            (due - first < REACH).then(|| self.file(at, due)).is_none()
        });
        (self.review_at, self.distant) = (first_of(&distant, &self.seats).unwrap_or(NEVER), distant);
        Some(first)
    }

    #[inline(always)]
    fn file(&mut self, at: u32, moment: u32) {
        let word = moment / u64::BITS % WORDS;
        self.used[word as usize] |= 1 << (moment % u64::BITS);
        self.used_words |= 1 << word;
        match &mut self.heads[(moment % SPOKES) as usize] {
            head @ &mut NOBODY => *head = at,
            _ => self.file_among_others(at, moment),
        }
    }

    #[inline(never)]
    fn file_among_others(&mut self, at: u32, moment: u32) {
        let order = |at: u32| (self.seats[at as usize].rank, at);
        let (before, after) = self.find(moment, |other| order(other) > order(at));
        self.seats[at as usize].next = after;
        self.link(moment, before, at);
    }

    #[inline(never)]
    fn unfile(&mut self, at: usize) {
        let due = std::mem::replace(&mut self.seats[at].due, NEVER);
        match self.find(due, |other| other == at as u32) {
            (_, NOBODY) => self.distant.retain(|&other| other != at as u32),
            (before, _) => self.link(due, before, self.seats[at].next),
        }
    }

    /// The first seat of a moment's list that passes `test`, and the one before it.
    fn find(&self, moment: u32, test: impl Fn(u32) -> bool) -> (u32, u32) {
        let (mut before, mut at) = (NOBODY, self.heads[(moment % SPOKES) as usize]);
        while at != NOBODY && !test(at) {
            (before, at) = (at, self.seats[at as usize].next);
        }
        (before, at)
    }

    fn link(&mut self, moment: u32, before: u32, next: u32) {
        if before == NOBODY { self.set_head(moment, next) } else { self.seats[before as usize].next = next }
    }

    /// For a moment that has been in use.
    #[inline(always)]
    fn set_head(&mut self, moment: u32, head: u32) {
        let word = moment / u64::BITS % WORDS;
        self.heads[(moment % SPOKES) as usize] = head;
        if head == NOBODY {
            self.used[word as usize] ^= 1 << (moment % u64::BITS);
            self.used_words ^= u64::from(self.used[word as usize] == 0) << word;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn entries_come_out_as_from_a_sorted_list_however_they_are_moved_or_withdrawn() {
        let (mut rng, mut wheel) = (rand_chacha::ChaCha8Rng::seed_from_u64(4), Wheel::new());
        for spread in [3, 100, REACH + 2, 5 * SPOKES] {
            let mut twin = BTreeMap::new();
            wheel.restart(7);
            for _ in 0..20_000 {
                let seat = rng.random_range(1..12);
                match rng.random_range(0..6) {
                    0 => {
                        wheel.withdraw(seat..seat + 1);
                        twin.remove(&seat);
                    }
                    1 | 2 => {
                        let first = twin.iter().map(|(&seat, &(due, rank))| (due, rank, seat)).min();
                        assert_eq!(wheel.pop().map(|(seat, rank)| (wheel.now(), rank, seat)), first);
                        first.map(|(.., seat)| twin.remove(&seat));
                    }
                    _ => {
                        let (due, rank) = (wheel.now() + rng.random_range(0..spread), rng.random_range(0..4));
                        wheel.set(seat, rank, due);
                        twin.insert(seat, (due, rank));
                    }
                }
            }
        }
    }
}
