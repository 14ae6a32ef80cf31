//! The stretches of time that results are reported for.

use crate::scenario::metric::MILLION;
use crate::scenario::rules::{MONTH_DAYS, Rules};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Bin {
    Day,
    Week,
    Cycle,
    #[default]
    Month,
}

impl Bin {
    pub fn name(self) -> &'static str {
        match self {
            Self::Day => "day",
            Self::Week => "week",
            Self::Cycle => "cycle",
            Self::Month => "month",
        }
    }
}

/// The periods between a campaign's start and its horizon. Each closes just after the midnight steps that
/// begin its closing day. Months are whole, but the first and last of other periods may be short.
#[derive(Clone, Debug)]
pub struct Periods {
    pub bin: Bin,
    /// The first period's number. Those of a campaign that starts on day 0 count from 1.
    pub first_number: u32,
    /// The day on which the first period opens, and then each one's closing day.
    pub bounds: Vec<u32>,
    /// For each period, the cycles that overlap it, with what a UFO of theirs adds to its rate, in millionths.
    pub(super) cycle_weights: Vec<Vec<(usize, u32)>>,
}

impl Periods {
    pub fn new(rules: &Rules, bin: Bin) -> Self {
        let calendar = &rules.calendar;
        let every = |days: u32| (0..=calendar.horizon).step_by(days as usize).collect();
        let mut bounds: Vec<u32> = match bin {
            Bin::Day => every(1),
            Bin::Week => every(7),
            Bin::Cycle => calendar.cycles.iter().map(|cycle| cycle.day).collect(),
            Bin::Month => every(MONTH_DAYS),
        };
        let first_day = rules.start.tick.day().0;
        let mut past = bounds.drain(..bounds.partition_point(|&day| day < first_day)).count() as u32;
        if bin != Bin::Month {
            past -= u32::from(past > 0 && bounds.first() != Some(&first_day));
            bounds.extend([first_day, calendar.horizon]);
        }
        Self { bin, first_number: past + 1, ..Self::at(rules, bounds) }
    }

    /// The periods between these days, in any order, as far as they are within the campaign.
    pub fn at(rules: &Rules, days: impl IntoIterator<Item = u32>) -> Self {
        let calendar = &rules.calendar;
        let within = days.into_iter().map(|day| day.clamp(rules.start.tick.day().0, calendar.horizon));
        let bounds = Vec::from_iter(std::collections::BTreeSet::from_iter(within));
        let weights = |period: &[u32]| {
            let (open, close) = (period[0], period[1]);
            let first = calendar.cycles.partition_point(|cycle| cycle.day + cycle.days <= open);
            let cycles =
                calendar.cycles.iter().enumerate().skip(first).take_while(|(_, cycle)| cycle.day < close);
            let weighted = cycles.map(|(index, cycle)| {
                let overlap = close.min(cycle.day + cycle.days) - open.max(cycle.day);
                let weight =
                    f64::from(overlap * MONTH_DAYS) / (f64::from(cycle.days) * f64::from(close - open));
                (index, (weight * MILLION as f64).round() as u32)
            });
            weighted.collect()
        };
        Self {
            bin: Bin::Month,
            first_number: 1,
            cycle_weights: bounds.windows(2).map(weights).collect(),
            bounds,
        }
    }

    pub fn months(rules: &Rules) -> Self {
        Self::new(rules, Bin::Month)
    }

    pub fn len(&self) -> usize {
        self.cycle_weights.len()
    }

    /// Each period's number, in order.
    pub fn numbers(&self) -> std::ops::Range<u32> {
        self.first_number..self.first_number + self.len() as u32
    }

    /// The place of the period with this number.
    pub fn index_of(&self, number: u32) -> Option<usize> {
        self.numbers().contains(&number).then(|| (number - self.first_number) as usize)
    }
}
