//! Who is due next. Ticks in which nobody is due are skipped.

use super::wheel::Wheel;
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

const SQUAD_SEATS: usize = 8;
const MISSION_SEATS: usize = SQUAD_SEATS + 16;

/// The wheel holds an actor as two plain numbers, since a processor stalls on reading a whole enum that it has
/// just written in parts.
impl Actor {
    #[inline(always)]
    fn seat(self) -> usize {
        match self {
            Self::Sky => 1,
            Self::Work => 2,
            Self::Midnight => 3,
            Self::Budget => 4,
            Self::Player => 5,
            Self::Sorties => 6,
            Self::End => 7,
            Self::Squad(squad) => SQUAD_SEATS + usize::from(squad),
            Self::Mission(id, turn) => MISSION_SEATS + Turn::ALL.len() * id.slot as usize + turn as usize,
        }
    }

    #[inline(always)]
    fn rank(self) -> u32 {
        match self {
            Self::Sky | Self::Work | Self::Midnight => 0,
            Self::Mission(id, _) => id.number,
            Self::Squad(_) => u32::MAX - 1,
            Self::Budget | Self::Player | Self::Sorties | Self::End => u32::MAX,
        }
    }

    #[inline(always)]
    fn seated((seat, rank): (usize, u32)) -> Self {
        match seat {
            MISSION_SEATS.. => {
                let (slot, turn) =
                    ((seat - MISSION_SEATS) / Turn::ALL.len(), (seat - MISSION_SEATS) % Turn::ALL.len());
                Self::Mission(MissionId { number: rank, slot: slot as u32 }, Turn::ALL[turn])
            }
            1 => Self::Sky,
            2 => Self::Work,
            3 => Self::Midnight,
            4 => Self::Budget,
            5 => Self::Player,
            6 => Self::Sorties,
            7 => Self::End,
            _ => Self::Squad((seat - SQUAD_SEATS).into()),
        }
    }
}

pub struct Agenda(Wheel);

impl Default for Agenda {
    fn default() -> Self {
        Self(Wheel::new())
    }
}

impl Agenda {
    pub fn restart(&mut self, now: Moment) {
        self.0.restart(now.0);
    }

    pub fn now(&self) -> Moment {
        Moment(self.0.now())
    }

    /// Far ahead if it has no entry.
    pub fn due(&self, actor: Actor) -> Moment {
        Moment(self.0.due(actor.seat()))
    }

    /// Replaces any entry that `actor` had. A moment that has passed means now.
    #[inline(always)]
    pub fn set(&mut self, actor: Actor, due: Moment) {
        self.0.set(actor.seat(), actor.rank(), due.0);
    }

    pub fn withdraw(&mut self, actor: Actor) {
        self.0.withdraw(actor.seat()..actor.seat() + 1);
    }

    /// Withdraws every turn of a mission.
    #[inline(always)]
    pub fn withdraw_mission(&mut self, id: MissionId) {
        let first = Actor::Mission(id, Turn::ALL[0]).seat();
        self.0.withdraw(first..first + Turn::ALL.len());
    }

    /// Moves the time on to the next entry, and takes it. With none left, it is the end.
    #[inline(always)]
    pub fn pop(&mut self) -> Actor {
        Actor::seated(self.0.pop().unwrap_or((Actor::End.seat(), 0)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_actors_of_one_moment_come_out_in_their_order() {
        let missions = [MissionId { number: 1, slot: 5 }, MissionId { number: 2, slot: 0 }];
        let mut actors = vec![Actor::Sky, Actor::Work, Actor::Midnight];
        actors.extend(missions.into_iter().flat_map(|id| Turn::ALL.map(|turn| Actor::Mission(id, turn))));
        actors.extend([0, 15].map(|squad| Actor::Squad(SquadId(squad))));
        actors.extend([Actor::Budget, Actor::Player, Actor::Sorties, Actor::End]);
        let mut agenda = Agenda::default();
        actors.iter().rev().for_each(|&actor| agenda.set(actor, Phase::Timers.of(Tick(9))));
        assert!(actors.is_sorted());
        assert_eq!(Vec::from_iter(actors.iter().map(|_| agenda.pop())), actors);
    }

    #[test]
    fn a_midnight_is_still_to_come_during_the_flights_of_its_tick() {
        let coming = |phase: Phase| phase.of(Day(3).midnight()).coming_day();
        assert_eq!([Phase::Flights, Phase::Midnight, Phase::Player].map(coming), [Day(3), Day(4), Day(4)]);
    }
}
