//! The campaign's clock, which counts half hours.

use std::ops::{Add, Div, Mul, Sub};

use serde::Serialize;

/// A time: the half hours since the midnight that begins day 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tick(pub u32);

/// A length of time, in half hours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticks(pub u32);

/// A day of the campaign, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Day(pub u32);

const TICK_SECONDS: u64 = 1800;
pub const HOUR: Ticks = Ticks(2);
pub const DAY: Ticks = Ticks(24 * HOUR.0);

impl Tick {
    /// Far past any horizon, with room to do sums on.
    pub const NEVER: Self = Self(1 << 29);

    pub fn day(self) -> Day {
        Day(self.0 / DAY.0)
    }

    /// The whole hours since day 0 began.
    pub fn hours(self) -> u32 {
        self.0 / HOUR.0
    }

    /// On the sky's clock.
    pub fn seconds(self) -> u64 {
        u64::from(self.0) * TICK_SECONDS
    }

    /// The first tick by which that time has come.
    pub fn after_seconds(seconds: u64) -> Self {
        Self(seconds.div_ceil(TICK_SECONDS).min(Self::NEVER.0.into()) as u32)
    }

    pub fn hour_and_minute(self) -> (u32, u32) {
        (self.hours() % 24, self.0 % HOUR.0 * 30)
    }

    /// This tick if it is a midnight, or else the next that is.
    pub fn coming_midnight(self) -> Self {
        Self(self.0.next_multiple_of(DAY.0))
    }

    pub fn next(self) -> Self {
        self + Ticks::ONE
    }
}

impl Ticks {
    pub const NONE: Self = Self(0);
    pub const ONE: Self = Self(1);

    pub fn of_hours(hours: f64) -> Self {
        Self((hours * f64::from(HOUR.0)).round() as u32)
    }

    pub fn of_days(days: f64) -> Self {
        Self::of_hours(days * 24.0)
    }

    pub fn in_days(self) -> f64 {
        f64::from(self.0) / f64::from(DAY.0)
    }
}

impl Day {
    pub const NEVER: Self = Self(Tick::NEVER.0 / DAY.0);
    const WEEK: u32 = 7;

    /// The one that begins it.
    pub fn midnight(self) -> Tick {
        Tick(self.0 * DAY.0)
    }

    pub fn after(self, days: u32) -> Self {
        Self(self.0 + days)
    }

    /// The game's weekly steps fall on days 7, 14, 21 and so on.
    pub fn is_weekly(self) -> bool {
        self.0.is_multiple_of(Self::WEEK)
    }

    /// The first weekly day from this one on.
    pub fn next_weekly(self) -> Self {
        Self(self.0.next_multiple_of(Self::WEEK))
    }
}

impl Add<Ticks> for Tick {
    type Output = Self;
    fn add(self, later: Ticks) -> Self {
        Self(self.0 + later.0)
    }
}

impl Sub for Tick {
    type Output = Ticks;
    fn sub(self, earlier: Self) -> Ticks {
        Ticks(self.0 - earlier.0)
    }
}

impl Add for Ticks {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Mul<u32> for Ticks {
    type Output = Self;
    fn mul(self, times: u32) -> Self {
        Self(self.0 * times)
    }
}

impl Div for Ticks {
    type Output = u32;
    fn div(self, unit: Self) -> u32 {
        self.0 / unit.0
    }
}
