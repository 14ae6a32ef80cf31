//! Getting from one place to the next.

use super::agenda::{Agenda, Moment};
use super::mission::Mission;
use super::{Campaign, Event, Listener};
use crate::globe::{Leg, Point};
use crate::scenario::config::Stage;

impl<L: Listener, A: Agenda> Campaign<'_, L, A> {
    /// A UFO appears at one random point, and flies to another.
    #[inline(always)]
    pub(super) fn arrive(&mut self, mission: &mut Mission, ufo: u8) {
        let (from, to) = (self.dice.places.next(), self.dice.places.next());
        mission.stage = Stage::Arriving;
        self.fly(mission, Leg::new(from, to, self.rules.ufos[usize::from(ufo)].speed));
        self.emit(mission.about(), Event::Moved { stage: Stage::Arriving, until: mission.due.tick() });
    }

    #[inline(always)]
    pub(super) fn travel_anywhere(&mut self, mission: &mut Mission, stage: Stage) {
        let to = if mission.ufo.is_some() { self.dice.places.next() } else { mission.site() };
        self.travel(mission, stage, to);
    }

    /// With no UFO, a journey lasts one tick.
    #[inline(always)]
    pub(super) fn travel(&mut self, mission: &mut Mission, stage: Stage, to: Point) {
        mission.stage = stage;
        match mission.ufo {
            Some(_) => self.fly(mission, mission.leg.onward(to)),
            None => {
                mission.leg.to = to;
                mission.set_timer(self.now + 1);
            }
        }
        self.emit(mission.about(), Event::Moved { stage, until: mission.due.tick() });
    }

    /// Flies on from one random point to the next, until the timer ends.
    pub(super) fn patrol(&mut self, mission: &mut Mission) {
        if self.now >= mission.patrol_end {
            return self.travel_anywhere(mission, Stage::Leaving);
        }
        let to = self.dice.places.next();
        if mission.ufo.is_some() && self.is_course_of_interest(mission) {
            self.fly(mission, mission.leg.onward(to).cut_short(mission.patrol_end - self.now));
        } else {
            // Nobody will look where it goes, and it ends at a random point like any other.
            (mission.leg.to, mission.due) = (to, Moment::timer(mission.patrol_end));
        }
        if mission.due.tick() == mission.patrol_end {
            mission.set_timer(mission.patrol_end);
        }
    }

    #[inline(always)]
    fn fly(&mut self, mission: &mut Mission, leg: Leg) {
        (mission.leg, mission.leg_start) = (leg, self.now);
        mission.due = Moment::flight(self.now + leg.ticks);
        self.watch(mission);
    }
}
