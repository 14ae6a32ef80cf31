//! What is the same in every campaign: overall interest, the spawn cycles, and what each midnight brings.

use super::{Date, Fault, MONTH_DAYS, Start, curves};
use crate::error::Error;
use crate::scenario::config::{Config, MAX_INTEREST, MAX_SLOTS};
use crate::units::{DAY, Day, HOUR, Tick};

const MAX_SLOT_ROLLS: u64 = 10_000_000;

#[derive(Clone, Copy, Debug)]
pub struct InterestClock {
    first: u32,
    first_hour: u32,
    /// The hours that already counted towards the next point at the start.
    head_start: u32,
    hours_per_point: u32,
    /// One over that, so that reading the clock takes no division. It is exact for millions of hours.
    points_per_hour: u64,
}

impl InterestClock {
    const FRACTION_BITS: u32 = 42;

    /// A point comes when the count of hours is above `hours_per_point`, so the first takes an hour more.
    pub fn at(self, tick: Tick) -> u32 {
        let hours = (tick.hours() + self.head_start).saturating_sub(self.first_hour + 1);
        (self.first + ((u64::from(hours) * self.points_per_hour) >> Self::FRACTION_BITS) as u32)
            .min(MAX_INTEREST)
    }

    /// The first tick with at least `interest`, or 0 if it is there from the start.
    pub fn tick_of(self, interest: u32) -> u64 {
        let points = u64::from(interest.saturating_sub(self.first));
        let hours = (points * u64::from(self.hours_per_point) + 1).saturating_sub(self.head_start.into());
        if points == 0 { 0 } else { (u64::from(self.first_hour) + hours) * u64::from(HOUR.0) }
    }

    /// The first day that begins with at least `interest`, or the start's day if it is there already.
    pub fn day_of(self, interest: u32) -> u64 {
        self.tick_of(interest).div_ceil(DAY.0.into()).max((self.first_hour / 24).into())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Cycle {
    pub day: u32,
    /// Until the next cycle.
    pub days: u32,
    pub slots: u32,
    pub empty_chance: f64,
}

/// What the midnight that begins a day brings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Midnight {
    pub has_cycle: bool,
    pub starts_xvi: bool,
    pub has_budget: bool,
    /// The first day from this one on that brings any of these, or else the horizon.
    next_planned: Day,
}

pub struct Calendar {
    pub interest: InterestClock,
    /// The day whose midnight closes the last month.
    pub horizon: u32,
    /// By day, up to the horizon.
    days: Vec<Midnight>,
    /// The first is the one at the start. In a resumed campaign it has been rolled, and has no slots.
    pub cycles: Vec<Cycle>,
}

impl Calendar {
    pub(super) fn new(config: &Config, start: &Start) -> Result<Self, Fault> {
        curves::check(config)?;
        let (first_day, horizon) = (start.tick.day().0, config.months * MONTH_DAYS);
        if start.first_whole_month() > config.months {
            let error = Error::input(format!(
                "the campaign starts on day {first_day}, which leaves no whole month of its {}",
                config.months
            ));
            return Err(Fault::among(
                &["months", "start"],
                error.help(format!("set `months` to at least {}", start.first_whole_month())),
            ));
        }
        let interest = InterestClock {
            first: start.interest,
            first_hour: start.tick.hours(),
            head_start: start.interest_hours,
            hours_per_point: config.interest.hours_per_point,
            points_per_hour: (1u64 << InterestClock::FRACTION_BITS)
                .div_ceil(config.interest.hours_per_point.into()),
        };
        let cycles = cycles(config, start, interest, horizon);
        check_slots(&cycles)?;

        let mut days = vec![Midnight::default(); horizon as usize + 1];
        let mut has_xvi = start.xvi_started;
        for (number, day) in (0..).zip(&mut days).skip(first_day as usize + 1) {
            day.starts_xvi = !has_xvi && interest.at(Day(number).midnight()) >= config.xvi.start_interest;
            has_xvi |= day.starts_xvi;
            day.has_budget = Date::of_day(&config.calendar, number).day == 1;
        }
        cycles.iter().skip(1).for_each(|cycle| days[cycle.day as usize].has_cycle = true);
        let mut next_planned = horizon;
        for (number, day) in (0..horizon + 1).zip(&mut days).rev() {
            if day.has_cycle || day.starts_xvi || day.has_budget {
                next_planned = number;
            }
            day.next_planned = Day(next_planned);
        }
        Ok(Self { interest, horizon, days, cycles })
    }

    pub fn on(&self, day: Day) -> Midnight {
        self.days[day.0 as usize]
    }

    /// The first day from `day` on that brings anything, or else the horizon.
    pub fn next_planned(&self, day: Day) -> Day {
        self.days.get(day.0 as usize).map_or(day, |midnight| midnight.next_planned)
    }
}

fn cycles(config: &Config, start: &Start, interest: InterestClock, horizon: u32) -> Vec<Cycle> {
    let first_day = start.tick.day().0;
    let mut cycles = Vec::new();
    let mut counter = start.cycle_counter.unwrap_or(config.spawn.cycle_days);
    if start.cycle_counter.is_some() {
        // The counter is 1 on the day of a cycle.
        let day = (first_day + 1).saturating_sub(counter.max(1));
        cycles.push(Cycle { day, days: 0, slots: 0, empty_chance: 1.0 });
    }
    // The loop ends at the first cycle past the horizon, which gives the last one its length.
    for day in first_day + u32::from(start.cycle_counter.is_some()).. {
        let overall = interest.at(Day(day).midnight());
        let length = curves::cycle_days(config, overall);
        counter += 1;
        if counter <= length {
            continue;
        }
        counter -= length;
        if let Some(last) = cycles.last_mut() {
            last.days = day - last.day;
        }
        if day > horizon {
            break;
        }
        cycles.push(Cycle {
            day,
            days: 0,
            slots: curves::slots(config, overall),
            empty_chance: curves::empty_chance(config, overall),
        });
    }
    cycles
}

fn check_slots(cycles: &[Cycle]) -> Result<(), Fault> {
    let keys = ["spawn", "months"];
    if let Some(cycle) = cycles.iter().find(|cycle| cycle.slots > MAX_SLOTS) {
        let error = Error::input(format!(
            "the cycle of day {} has {} slots, and the limit is {MAX_SLOTS}",
            cycle.day, cycle.slots
        ));
        return Err(Fault::among(
            &keys,
            error.help("lower `spawn.power_exponent`, or raise `spawn.power_divisor`"),
        ));
    }
    let rolls: u64 = cycles.iter().map(|cycle| u64::from(cycle.slots)).sum();
    if rolls > MAX_SLOT_ROLLS {
        let error =
            Error::input(format!("a campaign would roll {rolls} slots, and the limit is {MAX_SLOT_ROLLS}"));
        return Err(Fault::among(&keys, error.help("use fewer slots, longer cycles or fewer months")));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scenario;

    fn days_with(preset: &str, settings: &[&str], has: fn(&Midnight) -> bool) -> Vec<usize> {
        let scenario = Scenario::preset(preset, settings);
        scenario
            .rules()
            .calendar
            .days
            .iter()
            .enumerate()
            .filter(|(_, day)| has(day))
            .map(|(at, _)| at)
            .collect()
    }

    #[test]
    fn cycles_follow_the_games_counter() {
        let cycles = |preset, settings| days_with(preset, settings, |day| day.has_cycle);
        assert_eq!(cycles("ufoai-2.5", &[])[..12], [1, 2, 4, 8, 12, 16, 20, 24, 28, 40, 52, 64]);
        assert_eq!(cycles("ufoai-2.5", &["quirks.rush_is_a_third=false"])[..4], [1, 6, 12, 18]);
        assert_eq!(cycles("ufoai-2.5", &["difficulty=hard"])[..2], [12, 24]);
        assert_eq!(cycles("ufoai-2.4-dev", &[])[..2], [4, 8]);
    }

    #[test]
    fn budgets_follow_the_calendar_and_xvi_follows_interest() {
        let budgets = [11, 41, 72, 102, 133, 164, 194, 225, 255, 286, 317, 345, 376];
        assert_eq!(days_with("ufoai-2.5", &[], |day| day.has_budget), budgets);
        assert_eq!(days_with("ufoai-2.5", &[], |day| day.starts_xvi), [181]);
    }

    #[test]
    fn reading_the_clock_is_exact_division_up_to_the_limits() {
        for hours_per_point in [1, 7, 24, 999_983, 1_000_000] {
            let setting = format!("interest.hours_per_point={hours_per_point}");
            let clock = Scenario::preset("ufoai-2.5", &[&setting]).rules().calendar.interest;
            let clock = InterestClock { first: 0, first_hour: 0, head_start: 1, ..clock };
            let last_hour = 1_000_000 + crate::scenario::config::MAX_DAYS * 24;
            assert!((0..last_hour).all(|hours| clock.at(Tick(hours * HOUR.0)) == hours / hours_per_point));
        }
    }

    #[test]
    fn interest_gains_a_point_a_day_and_saturates() {
        let clock = Scenario::preset("ufoai-2.5", &[]).rules().calendar.interest;
        assert!((1..400).all(|day| clock.at(Day(day).midnight()) == 19 + day));
        assert_eq!([30, 31].map(|hours| clock.at(Tick(hours * HOUR.0))), [20, 21]);
        assert_eq!([clock.day_of(0), clock.day_of(21), clock.day_of(310)], [0, 2, 291]);
        let clock = Scenario::preset("standard", &["interest.initial=1e9"]).rules().calendar.interest;
        assert_eq!(clock.at(Day(100).midnight()), MAX_INTEREST);
    }
}
