//! What a selector makes of an event table at one interest.

use std::ops::Range;

use serde::Serialize;

use super::analysis::Distribution;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct EventTable {
    pub category: String,
    /// By rising threshold.
    pub events: Vec<Event>,
    /// Entries that no selector could bring. Their picks fall to the next of `events` down.
    pub barred: Vec<Absent>,
}

/// An event that does not come.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Absent {
    #[serde(flatten)]
    pub event: Event,
    #[serde(flatten)]
    pub why: Absence,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "why", rename_all = "snake_case")]
pub enum Absence {
    /// Its UFO is unlocked only past the highest overall interest.
    Locked {
        unlock: u32,
    },
    /// Its UFO is locked at the overall interest asked about, but not for ever.
    NotYet {
        unlock: u32,
    },
    /// Its band of a ladder has too few rungs to give it a turn. Its threshold is the band's end.
    NoRung,
    AboveEveryPick,
    /// No pick falls between its threshold and the next.
    PassedOver,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Event {
    pub threshold: f64,
    /// `None` makes it a null event.
    pub ufo: Option<String>,
    pub aliens: u8,
}

/// A table at one interest.
#[derive(Clone, Debug, Serialize)]
pub struct Reading {
    pub interest: f64,
    /// The chance of a null event, or of a pick below every threshold.
    pub null_rate: f64,
    pub below_every_threshold: f64,
    /// The chance of the event with the highest threshold below the interest.
    pub newest: Option<f64>,
    pub top_quarter: usize,
    /// The chance that some real event comes twice in a row within the picks asked about.
    pub twice_in_a_row: f64,
    pub three_in_a_row: f64,
    /// The events that can come up, by rising threshold.
    pub events: Vec<EventChance>,
}

#[derive(Clone, Debug, Serialize)]
pub struct EventChance {
    /// Its place in the table, from 0.
    pub index: usize,
    #[serde(flatten)]
    pub event: Event,
    pub chance: f64,
}

impl EventTable {
    /// How many thresholds lie strictly below `value`.
    pub fn count_below(&self, value: f64) -> usize {
        self.events.partition_point(|event| event.threshold < value)
    }

    /// Whether the two differ only in their UFOs and aliens, which no criterion looks at.
    pub fn is_spaced_like(&self, other: &Self) -> bool {
        let spacing = |event: &Event| (event.threshold, event.ufo.is_some());
        self.events.iter().map(spacing).eq(other.events.iter().map(spacing))
    }

    /// No event outside this stretch can come up.
    pub fn candidates(&self, picks: &Distribution) -> Range<usize> {
        self.count_below(picks.bounds.low).saturating_sub(1)..self.count_below(picks.bounds.high)
    }

    pub fn chance(&self, index: usize, picks: &Distribution) -> f64 {
        let above = |index: usize| self.events.get(index).map_or(0.0, |event| picks.above(event.threshold));
        (above(index) - above(index + 1)).max(0.0)
    }

    pub fn below_every_threshold(&self, picks: &Distribution) -> f64 {
        self.events.first().map_or(1.0, |first| 1.0 - picks.above(first.threshold))
    }

    pub fn null_rate(&self, picks: &Distribution) -> f64 {
        let nulls = self.candidates(picks).filter(|&index| self.events[index].ufo.is_none());
        self.below_every_threshold(picks) + nulls.map(|index| self.chance(index, picks)).sum::<f64>()
    }

    /// The thresholds from three quarters of the interest up to it.
    pub fn top_quarter(&self, interest: f64) -> usize {
        self.count_below(interest) - self.count_below(0.75 * interest)
    }

    /// `run` is the number of picks within which repeats are counted.
    pub fn read(&self, picks: &Distribution, run: u32) -> Reading {
        let events: Vec<EventChance> = (self.candidates(picks))
            .map(|index| (index, self.chance(index, picks)))
            .filter(|&(_, chance)| chance > 0.0)
            .map(|(index, chance)| EventChance { index, event: self.events[index].clone(), chance })
            .collect();
        let real: Vec<f64> =
            events.iter().filter(|entry| entry.event.ufo.is_some()).map(|entry| entry.chance).collect();
        Reading {
            interest: picks.interest,
            null_rate: self.null_rate(picks),
            below_every_threshold: self.below_every_threshold(picks),
            newest: self.count_below(picks.interest).checked_sub(1).map(|newest| self.chance(newest, picks)),
            top_quarter: self.top_quarter(picks.interest),
            twice_in_a_row: streak_chance::<1>(&real, run),
            three_in_a_row: streak_chance::<2>(&real, run),
            events,
        }
    }
}

/// The chance that within `picks` picks some event is followed at once by `REPEATS` more of itself.
/// What `chances` leave over is null, and breaks a streak.
fn streak_chance<const REPEATS: usize>(chances: &[f64], picks: u32) -> f64 {
    // For each event, the chance of no full streak so far and a last stretch of 1, 2, ... of that event.
    let mut stretches = vec![[0.0; REPEATS]; chances.len()];
    let mut completed = 0.0;
    for _ in 0..picks {
        let open = 1.0 - completed;
        for (stretch, &chance) in stretches.iter_mut().zip(chances) {
            let elsewhere = open - stretch.iter().sum::<f64>();
            completed += chance * stretch[REPEATS - 1];
            stretch.rotate_right(1);
            stretch[0] = elsewhere;
            *stretch = stretch.map(|before| before * chance);
        }
    }
    completed.clamp(0.0, 1.0)
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::selector::{Analysis, Selector};

    /// A table of scouts and null events.
    pub fn table(thresholds: impl IntoIterator<Item = f64>, is_null: impl Fn(usize) -> bool) -> EventTable {
        let event = |(index, threshold)| Event {
            threshold,
            ufo: (!is_null(index)).then(|| "scout".into()),
            aliens: 0,
        };
        EventTable {
            category: "recon".into(),
            events: thresholds.into_iter().enumerate().map(event).collect(),
            barred: Vec::new(),
        }
    }

    #[test]
    fn a_uniform_selector_gives_each_event_the_gap_above_it() {
        let selector = Selector::skewed(0.0, 1.0);
        let table = table([12.5, 25.0, 75.0, 87.5, 100.0], |index| index == 2);
        let reading = table.read(&Analysis::new(&selector).at(100.0), 2);
        let chances: Vec<f64> = reading.events.iter().map(|entry| entry.chance).collect();
        assert_eq!(chances, [0.125, 0.5, 0.125, 0.125]);
        assert_eq!((reading.null_rate, reading.newest, reading.top_quarter), (0.25, Some(0.125), 2));
        assert_eq!((reading.twice_in_a_row, reading.three_in_a_row), (0.25 + 2.0 / 64.0, 0.0));
    }

    #[test]
    fn streak_chances_are_those_of_listing_every_sequence() {
        const NULL: usize = 3;
        let chances = [0.5, 0.25, 0.125, 0.125];
        for picks in 0..=7 {
            let mut listed = [0.0; 2];
            for number in 0..4usize.pow(picks) {
                let sequence: Vec<usize> = (0..picks).map(|place| number / 4usize.pow(place) % 4).collect();
                let chance: f64 = sequence.iter().map(|&event| chances[event]).product();
                for (length, total) in (2..).zip(&mut listed) {
                    if sequence
                        .windows(length)
                        .any(|run| run[0] != NULL && run.iter().all(|&event| event == run[0]))
                    {
                        *total += chance;
                    }
                }
            }
            assert_eq!(
                [streak_chance::<1>(&chances[..NULL], picks), streak_chance::<2>(&chances[..NULL], picks)],
                listed
            );
        }
    }
}
