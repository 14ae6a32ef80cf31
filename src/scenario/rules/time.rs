//! Dates, and random durations.

use std::fmt;

use super::fault::{Fault, check_order};
use crate::globe::below;
use crate::scenario::config::{CalendarConfig, Config, DayRange};
use crate::units::Ticks;

/// A report's month. Budgets follow the calendar instead.
pub const MONTH_DAYS: u32 = 30;

/// A random length of time: `max(floor, offset + spread * R)`.
#[derive(Clone, Copy, Debug)]
pub struct Duration {
    floor: u32,
    offset: u32,
    spread: u32,
}

impl Duration {
    pub(super) fn new(config: &Config, key: &str, DayRange(least, most): DayRange) -> Result<Self, Fault> {
        check_order(key, least, most)?;
        let [floor, most] = [least, most].map(|days| Ticks::of_days(days).0);
        // The game's `Date_Random` scales the longest time, and then clamps it to the shortest.
        let offset = if config.quirks.clamped_durations { 0 } else { floor };
        Ok(Self { floor, offset, spread: most - offset })
    }

    /// The ticks until a timer of this length is strictly in the past.
    pub fn ticks(self, bits: u32) -> Ticks {
        Ticks(self.floor.max(self.offset + below(self.spread, bits)) + 1)
    }
}

/// A day of the game's calendar, which has no leap years.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date {
    pub year: u32,
    pub month: &'static str,
    /// From 1.
    pub day: u32,
}

impl Date {
    pub fn of_day(calendar: &CalendarConfig, day: u32) -> Self {
        const NAMES: [&str; 12] =
            ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
        const FIRST_DAYS: [u32; 12] = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334];
        let (years, day) = ((calendar.day + day) / 365, (calendar.day + day) % 365);
        let month = FIRST_DAYS.partition_point(|&first| first <= day) - 1;
        Self { year: calendar.year + years, month: NAMES[month], day: day - FIRST_DAYS[month] + 1 }
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {:02}", self.year, self.month, self.day)
    }
}

#[cfg(test)]
mod tests {
    use crate::Scenario;

    /// The ticks of work of a harvest, for evenly spread draws.
    fn harvest_ticks(preset: &str, settings: &[&str]) -> Vec<u32> {
        let work = Scenario::preset(preset, settings).rules().categories[1].work;
        (0..14_400u64).map(|step| work.ticks((((2 * step + 1) << 31) / 14_400) as u32).0).collect()
    }

    #[test]
    fn a_coded_duration_is_the_least_two_times_in_three() {
        let ticks = harvest_ticks("ufoai-2.5", &[]);
        // Two days, or part of a tick more: 97 of the 144 half hours in three days.
        assert_eq!(ticks.iter().filter(|&&ticks| ticks == 97).count(), 9700);
        assert_eq!((ticks[0], ticks[14_399]), (97, 144));
        let mean_days = f64::from(ticks.iter().sum::<u32>()) / 14_400.0 / 48.0;
        assert!((0.0..1.0 / 48.0).contains(&(mean_days - 13.0 / 6.0)));
    }

    #[test]
    fn a_documented_duration_is_uniform() {
        let ticks = harvest_ticks("standard", &[]);
        assert!((97..=144).all(|length| ticks.iter().filter(|&&ticks| ticks == length).count() == 300));
    }

    #[test]
    fn a_stage_of_no_length_still_lasts_a_tick() {
        assert!(
            harvest_ticks("standard", &["categories.harvest.work_days=[0,0]"])
                .iter()
                .all(|&ticks| ticks == 1)
        );
    }
}
