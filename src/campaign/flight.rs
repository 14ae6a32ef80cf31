//! A UFO's flight from one point to the next, on the campaign's clock.

use crate::globe::{Leg, Point, Radius, WINDOW_TICKS, first_ticks};
use crate::units::{Tick, Ticks};

#[derive(Clone, Copy, Debug, Default)]
pub struct Flight {
    pub leg: Leg,
    pub start: Tick,
}

impl Flight {
    pub fn end(&self) -> Tick {
        self.start + Ticks(self.leg.ticks)
    }

    pub fn place_at(&self, tick: Tick) -> Point {
        self.leg.place_after((tick - self.start).0)
    }

    /// The stretch of it that follows `now`.
    pub fn window(&self, now: Tick) -> Window<'_> {
        Window { leg: &self.leg, flown: (now - self.start).0 }
    }

    /// How many of the ticks after `after`, and up to `until`, it spends within each of two ranges of `centre`.
    pub fn time_within(&self, ranges: [Radius; 2], centre: Point, after: Tick, until: Tick) -> [u32; 2] {
        let (pass, mut counts) = (self.leg.pass(centre), [0; 2]);
        let (mut now, until) = (after.max(self.start), until.min(self.end()));
        while now < until {
            for (count, range) in counts.iter_mut().zip(ranges) {
                let within = pass.ticks_within(range, (now - self.start).0);
                *count += (within & first_ticks((until - now).0)).count_ones();
            }
            now = now + Window::LONGEST;
        }
        counts
    }
}

/// Up to 64 ticks of a flight. A set of them is the bits of a `u64`, and bit `n` is `n + 1` ticks into it.
#[derive(Clone, Copy)]
pub struct Window<'f> {
    pub leg: &'f Leg,
    flown: u32,
}

impl Window<'_> {
    pub const LONGEST: Ticks = Ticks(WINDOW_TICKS);

    pub fn len(self) -> u32 {
        (self.leg.ticks - self.flown).min(WINDOW_TICKS)
    }

    pub fn is_last(self) -> bool {
        self.leg.ticks - self.flown <= WINDOW_TICKS
    }

    /// Gives the ticks within any range of `centre`.
    #[inline(always)]
    pub fn passing(self, centre: Point) -> impl Fn(Radius) -> u64 {
        let pass = self.leg.pass(centre);
        #[inline(always)]
        move |range| pass.ticks_within(range, self.flown)
    }
}
