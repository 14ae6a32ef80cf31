//! A savegame in a few figures, with the history that its message log gives away.

use std::collections::HashSet;

use serde::Serialize;

use super::Save;
use crate::error::Result;
use crate::scenario::Scenario;
use crate::scenario::config::InterestConfig;
use crate::scenario::rules::{Date, MONTH_DAYS};

/// Play starts at 06:00.
const FIRST_MOMENT: f64 = 0.25;

#[derive(Debug, Serialize)]
pub struct Summary {
    pub file: String,
    pub campaign: String,
    pub game_date: String,
    pub day_since_start: u32,
    pub overall_interest: u32,
    pub missions_alive: usize,
    pub alien_bases: usize,
    pub credits: i64,
    pub mean_happiness: f64,
    pub game_version: String,
    pub ufos_detected: u32,
    pub battles_won: u32,
    pub battles_lost: u32,
    pub bases: usize,
    /// Whether these rules give the save's interest. If not, a month's is read off a straight line.
    pub interest_follows_rules: bool,
    pub months: Vec<Month>,
}

/// Thirty days of the campaign. The last ends with the save.
#[derive(Debug, Serialize)]
pub struct Month {
    pub month: u32,
    pub first_day: u32,
    pub last_day: u32,
    /// UFOs that the radar found for the first time.
    pub ufos_sighted: u32,
    /// Each time that it found one, also again.
    pub radar_contacts: u32,
    pub interest_from: u32,
    pub interest_to: u32,
}

impl Save {
    /// `scenario` gives the day on which the campaign began, and its pace.
    pub fn summary(&self, file: &str, scenario: &Scenario) -> Result<Summary> {
        let config = scenario.config();
        let day = self.day(&config.calendar)?;
        let interest_follows_rules = interest_by_rule(&config.interest, day) == self.interest;
        let interest_on = |then: u32| {
            let (then, first) =
                (f64::from(then).clamp(FIRST_MOMENT.min(day), day), f64::from(config.interest.initial));
            let on_a_line = first + (f64::from(self.interest) - first) * then / day.max(f64::MIN_POSITIVE);
            if interest_follows_rules {
                interest_by_rule(&config.interest, then)
            } else {
                on_a_line.round() as u32
            }
        };
        let months = (0..=day as u32 / MONTH_DAYS).map(|before| Month {
            month: before + 1,
            first_day: before * MONTH_DAYS,
            last_day: ((before + 1) * MONTH_DAYS - 1).min(day as u32),
            ufos_sighted: 0,
            radar_contacts: 0,
            interest_from: interest_on(before * MONTH_DAYS),
            interest_to: interest_on((before + 1) * MONTH_DAYS),
        });
        let (mut months, mut seen) = (Vec::from_iter(months), HashSet::new());
        for contact in &self.contacts {
            if let Some(month) =
                months.get_mut(Self::day_of(contact.date, &config.calendar) as usize / MONTH_DAYS as usize)
            {
                month.radar_contacts += 1;
                month.ufos_sighted += u32::from(contact.number.is_none_or(|number| seen.insert(number)));
            }
        }
        Ok(Summary {
            file: file.into(),
            campaign: self.campaign.clone(),
            game_date: Date::of_day(&config.calendar, day as u32).to_string(),
            day_since_start: day as u32,
            overall_interest: self.interest,
            missions_alive: self.missions.len(),
            alien_bases: self.alien_bases.len(),
            credits: self.credits,
            mean_happiness: (self.mean_happiness() * 1e6).round() / 1e6,
            game_version: self.version.clone(),
            ufos_detected: self.ufos_detected,
            battles_won: self.battles_won,
            battles_lost: self.battles_lost,
            bases: self.bases.len(),
            interest_follows_rules,
            months,
        })
    }
}

fn interest_by_rule(rule: &InterestConfig, day: f64) -> u32 {
    let hours = ((day - FIRST_MOMENT) * 24.0 + 1e-6) as u32;
    rule.initial + hours.saturating_sub(1) / rule.hours_per_point
}
