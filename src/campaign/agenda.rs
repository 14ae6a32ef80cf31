//! Who is due next. Ticks in which nobody is due are skipped.

use crate::units::{Day, MissionId, SquadId, Tick};

/// The parts of a tick, in the game's order.
#[derive(Clone, Copy, Debug)]
pub enum Phase {
    Flights,
    Midnight,
    Timers,
    /// The player acts after the missions have moved on.
    Player,
}

const PHASES: u32 = 4;

/// A tick and a phase of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(u32);

impl Phase {
    pub fn of(self, tick: Tick) -> Moment {
        Moment(PHASES * tick.0 + self as u32)
    }
}

impl Moment {
    const NEVER: Self = Self(u32::MAX);

    pub fn tick(self) -> Tick {
        Tick(self.0 / PHASES)
    }

    /// The first day whose midnight steps are still to come.
    pub fn coming_day(self) -> Day {
        Self(self.0 + Phase::Flights.of(Day(1).midnight()).0 - Phase::Midnight as u32).tick().day()
    }
}

/// Something that can be due, once at a time. Those of one moment go in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Actor {
    /// Craft, UFOs and shots fly up to the present.
    Sky,
    /// A topic, a UFO's delivery or a workshop's job is finished.
    Work,
    Midnight,
    Mission(MissionId, Turn),
    Squad(SquadId),
    Budget,
    Player,
    /// Craft take off, and the sky hears what else has happened.
    Sorties,
    /// The clock stops.
    End,
}

/// What a mission can be due for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Turn {
    /// A radar finds its UFO or its site.
    Found,
    /// An interceptor sets out after it, or strikes.
    Attack,
    /// The next stretch of a long flight is solved against the radars.
    Sweep,
    /// Its stage, or this leg of its patrol, ends.
    Stage,
}

impl Turn {
    pub const ALL: [Self; 4] = [Self::Found, Self::Attack, Self::Sweep, Self::Stage];
}

impl Actor {
    /// A small number of its own, above 0.
    fn seat(self) -> usize {
        const SQUADS: usize = 8;
        const MISSIONS: usize = SQUADS + 16;
        match self {
            Self::Midnight => 1,
            Self::Budget => 2,
            Self::Player => 3,
            Self::End => 4,
            Self::Work => 5,
            Self::Sky => 6,
            Self::Sorties => 7,
            Self::Squad(squad) => SQUADS + usize::from(squad),
            Self::Mission(id, turn) => MISSIONS + Turn::ALL.len() * id.slot as usize + turn as usize,
        }
    }
}

const WORDS: u32 = u64::BITS;
const SPOKES: u32 = WORDS * u64::BITS;
/// About three weeks. One word is kept clear, so that the wheel's far end never meets its near end.
const REACH: u32 = SPOKES - u64::BITS;
/// The seat that ends a list.
const NOBODY: u32 = 0;

#[derive(Clone, Copy)]
struct Seat {
    actor: Actor,
    due: Moment,
    /// The moment under which it is filed. What lies beyond the wheel's reach is filed again on the way.
    filed: u32,
    next: u32,
}

/// A timing wheel: a list for each of the moments to come, and two levels of bits that find the next in use.
pub struct Agenda {
    now: Moment,
    seats: Vec<Seat>,
    heads: Box<[u32; SPOKES as usize]>,
    used: [u64; WORDS as usize],
    used_words: u64,
    /// The rest of the current moment's actors, the first last. Some may have been withdrawn.
    queue: Vec<Actor>,
}

impl Default for Agenda {
    fn default() -> Self {
        let (heads, used) = (Box::new([NOBODY; SPOKES as usize]), [0; WORDS as usize]);
        Self { now: Moment(0), seats: Vec::new(), heads, used, used_words: 0, queue: Vec::new() }
    }
}

impl Agenda {
    pub fn restart(&mut self, now: Moment) {
        for seat in self.seats.iter_mut().filter(|seat| seat.due != Moment::NEVER) {
            (seat.due, self.heads[(seat.filed % SPOKES) as usize]) = (Moment::NEVER, NOBODY);
        }
        self.queue.clear();
        (self.now, self.used, self.used_words) = (now, [0; WORDS as usize], 0);
    }

    pub fn now(&self) -> Moment {
        self.now
    }

    fn is_due(&self, actor: Actor) -> bool {
        self.seats.get(actor.seat()).is_some_and(|seat| seat.due != Moment::NEVER)
    }

    /// Replaces any entry that `actor` had. A moment that has passed means now.
    #[inline(always)]
    pub fn set(&mut self, actor: Actor, due: Moment) {
        match self.seats.get_mut(actor.seat()) {
            Some(seat) if seat.due == Moment::NEVER && due > self.now => {
                (seat.actor, seat.due) = (actor, due);
                self.file(actor.seat());
            }
            Some(seat) if seat.due == due => {}
            _ => self.set_slowly(actor, due.max(self.now)),
        }
    }

    /// Keeps an entry that `actor` has for an earlier moment.
    pub fn set_by(&mut self, actor: Actor, due: Moment) {
        if self.seats.get(actor.seat()).is_none_or(|seat| seat.due > due) {
            self.set(actor, due);
        }
    }

    #[inline(never)]
    fn set_slowly(&mut self, actor: Actor, due: Moment) {
        let (at, empty) = (actor.seat(), Seat { actor, due: Moment::NEVER, filed: 0, next: NOBODY });
        self.seats.resize(self.seats.len().max(at + 1), empty);
        self.withdraw(actor);
        self.seats[at] = Seat { due, filed: due.0, ..empty };
        if due > self.now {
            self.file(at);
        } else {
            self.queue.insert(self.queue.partition_point(|&other| other > actor), actor);
        }
    }

    #[inline(always)]
    pub fn withdraw(&mut self, actor: Actor) {
        if self.is_due(actor) {
            self.unfile(actor.seat());
        }
    }

    /// Moves the time on to the next entry, and takes it. With none left, it is the end.
    #[inline(always)]
    pub fn pop(&mut self) -> Actor {
        loop {
            if !self.queue.is_empty() {
                match self.pop_queued() {
                    Some(actor) => return actor,
                    None => continue,
                }
            }
            if self.used_words == 0 {
                return Actor::End;
            }
            let word = self.now.0 / u64::BITS;
            let word = word + self.used_words.rotate_right(word).trailing_zeros();
            self.now = Moment(word * u64::BITS + self.used[(word % WORDS) as usize].trailing_zeros());
            let first = self.take_spoke(self.now.0);
            let seat = &mut self.seats[first as usize];
            if seat.next == NOBODY && seat.due == self.now {
                seat.due = Moment::NEVER;
                return seat.actor;
            }
            self.queue_up(first);
        }
    }

    fn pop_queued(&mut self) -> Option<Actor> {
        let actor = self.queue.pop()?;
        let seat = &mut self.seats[actor.seat()];
        ((seat.actor, seat.due) == (actor, self.now)).then(|| {
            seat.due = Moment::NEVER;
            actor
        })
    }

    #[inline(never)]
    fn queue_up(&mut self, mut at: u32) {
        while at != NOBODY {
            let seat = self.seats[at as usize];
            if seat.due == self.now {
                self.queue.push(seat.actor)
            } else {
                self.file(at as usize)
            }
            at = seat.next;
        }
        self.queue.sort_unstable_by(|a, b| b.cmp(a));
    }

    #[inline(always)]
    fn file(&mut self, at: usize) {
        let seat = &mut self.seats[at];
        let moment = seat.due.0.min(self.now.0 + REACH - 1);
        let word = moment / u64::BITS % WORDS;
        seat.filed = moment;
        seat.next = std::mem::replace(&mut self.heads[(moment % SPOKES) as usize], at as u32);
        self.used[word as usize] |= 1 << (moment % u64::BITS);
        self.used_words |= 1 << word;
    }

    #[inline(never)]
    fn unfile(&mut self, at: usize) {
        let Seat { filed, next, .. } = self.seats[at];
        self.seats[at].due = Moment::NEVER;
        if filed == self.now.0 {
            return;
        }
        let mut before = self.heads[(filed % SPOKES) as usize] as usize;
        if before != at {
            while self.seats[before].next as usize != at {
                before = self.seats[before].next as usize;
            }
            self.seats[before].next = next;
        } else if next == NOBODY {
            self.take_spoke(filed);
        } else {
            self.heads[(filed % SPOKES) as usize] = next;
        }
    }

    /// Empties a moment's list, and returns its first seat.
    #[inline(always)]
    fn take_spoke(&mut self, moment: u32) -> u32 {
        let word = moment / u64::BITS % WORDS;
        self.used[word as usize] &= !(1 << (moment % u64::BITS));
        self.used_words ^= u64::from(self.used[word as usize] == 0) << word;
        std::mem::replace(&mut self.heads[(moment % SPOKES) as usize], NOBODY)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn entries_come_out_as_from_a_sorted_list_however_they_are_moved_or_withdrawn() {
        let (mut rng, mut agenda) = (rand_chacha::ChaCha8Rng::seed_from_u64(4), Agenda::default());
        for spread in [3, 100, REACH + 2, 5 * SPOKES] {
            let mut twin = BTreeMap::new();
            agenda.restart(Moment(7));
            for _ in 0..20_000 {
                let slot = rng.random_range(0..12);
                let actor = Actor::Mission(MissionId { number: 20 - slot, slot }, Turn::Stage);
                match rng.random_range(0..6) {
                    0 => {
                        agenda.withdraw(actor);
                        twin.remove(&actor);
                    }
                    1 | 2 => {
                        let first = twin.iter().map(|(&actor, &due)| (due, actor)).min();
                        let popped = agenda.pop();
                        assert_eq!(first.unwrap_or((agenda.now(), Actor::End)), (agenda.now(), popped));
                        twin.remove(&popped);
                    }
                    _ => {
                        let due = Moment(agenda.now().0 + rng.random_range(0..spread));
                        agenda.set(actor, due);
                        twin.insert(actor, due);
                    }
                }
            }
        }
    }

    #[test]
    fn a_midnight_is_still_to_come_during_the_flights_of_its_tick() {
        let coming = |phase: Phase| phase.of(Day(3).midnight()).coming_day();
        assert_eq!([Phase::Flights, Phase::Midnight, Phase::Player].map(coming), [Day(3), Day(4), Day(4)]);
    }
}
