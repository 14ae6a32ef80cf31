//! Those who hear a campaign.

use super::ending::Ending;
use super::event::{Event, Tag};
use super::world::World;
use crate::units::{Day, Tick};

/// Hears a campaign. It cannot affect one.
pub trait Listener {
    /// `about` is the mission concerned, if there is one.
    fn hear(&mut self, now: Tick, about: Option<Tag>, event: Event);

    /// The first day from `coming` on whose midnight it must hear of. Others are skipped if nothing is due.
    fn next_midnight(&self, _coming: Day) -> Day {
        Day::NEVER
    }

    /// The campaign has lived through the midnight steps that begin `day`.
    fn midnight(&mut self, _day: Day, _world: &World) {}

    /// Asked after each midnight. If nobody waits for the rest any more, the campaign is broken off.
    fn has_left(&self) -> bool {
        false
    }

    /// The campaign is lost or won, and is to be played on. Otherwise it would have finished here.
    fn ended(&mut self, _now: Tick, _ending: Ending, _world: &World) {}

    /// The campaign is over. A few days of overtime may follow, in which the missions that its last
    /// cycle created begin, so that the cycle's UFOs can be counted.
    fn finish(&mut self, _now: Tick, _world: &World) {}
}

impl Listener for &mut dyn Listener {
    fn hear(&mut self, now: Tick, about: Option<Tag>, event: Event) {
        (**self).hear(now, about, event);
    }

    fn next_midnight(&self, coming: Day) -> Day {
        (**self).next_midnight(coming)
    }

    fn midnight(&mut self, day: Day, world: &World) {
        (**self).midnight(day, world);
    }

    fn has_left(&self) -> bool {
        (**self).has_left()
    }

    fn ended(&mut self, now: Tick, ending: Ending, world: &World) {
        (**self).ended(now, ending, world);
    }

    fn finish(&mut self, now: Tick, world: &World) {
        (**self).finish(now, world);
    }
}

/// Keeps every event up to the finish.
#[derive(Default)]
pub struct Log {
    pub entries: Vec<(Tick, Option<Tag>, Event)>,
    is_finished: bool,
}

impl Log {
    /// Far more than anyone reads, and it keeps the largest scenarios within memory.
    pub const LIMIT: usize = 200_000;
}

impl Listener for Log {
    fn hear(&mut self, now: Tick, about: Option<Tag>, event: Event) {
        let is_news = match event {
            Event::Happiness { from, to, .. } => from != to,
            Event::Chosen { is_repeat } => is_repeat,
            _ => true,
        };
        if is_news && !self.is_finished && self.entries.len() < Self::LIMIT {
            self.entries.push((now, about, event));
        }
    }

    fn finish(&mut self, _: Tick, _: &World) {
        self.is_finished = true;
    }
}
