//! The habits that a record does not state outright, and that a fit must search for.

use super::record::{Figure, Record};
use crate::scenario::config::PlayerConfig;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    Growth,
    Saved,
    Respond,
    SoldShare,
    Supplies,
    Batteries,
    Reserve,
    Haste,
    ResearchLead,
}

impl Habit {
    /// In the order in which they are tried.
    pub const ALL: [Self; 9] = {
        use Habit::*;
        [Growth, Saved, Respond, SoldShare, Supplies, Batteries, Reserve, Haste, ResearchLead]
    };

    /// Its key, if it has one of its own, and what it is.
    pub fn described(self) -> (Option<&'static str>, &'static str) {
        match self {
            Self::Growth => (None, "growth against `average`, in what the record does not count"),
            Self::Saved => (Some("battle.saved"), "the share of civilians saved"),
            Self::Respond => (Some("ground.respond"), "the share of sites answered"),
            Self::SoldShare => (Some("spoils.sold_share"), "the share of loot sold"),
            Self::Supplies => (Some("plan.battle_supplies"), "credits spent for each battle"),
            Self::Batteries => (None, "the share of the further upkeep that is batteries"),
            Self::Reserve => (Some("plan.reserve"), "credits never spent"),
            Self::Haste => (None, "the share by which purchases may come before the record's days"),
            Self::ResearchLead => (None, "days by which laboratories come before the record's"),
        }
    }

    /// The values to try.
    pub fn steps(self) -> &'static [f64] {
        match self {
            Self::Growth => &[0.0, 0.2, 0.4, 0.6, 0.8, 1.0, 1.3, 1.7],
            Self::Saved => &[0.3, 0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.75, 0.85, 0.95],
            Self::Respond => &[0.0, 0.5, 0.7, 0.9, 1.0],
            Self::SoldShare => &[0.0, 0.2, 0.4, 0.6, 0.8, 1.0],
            Self::Supplies => &[0.0, 3000.0, 6000.0, 12_000.0, 20_000.0, 30_000.0],
            Self::Batteries => &[0.0, 0.25, 0.5, 0.75, 1.0],
            Self::Reserve => &[0.0, 30_000.0, 100_000.0, 300_000.0, 1_000_000.0],
            Self::Haste => &[0.0, 0.1, 0.25, 1.0],
            Self::ResearchLead => &[-20.0, -10.0, 0.0, 10.0, 20.0, 30.0],
        }
    }

    /// Whether the record has anything to say of it.
    pub fn bears_on(self, record: &Record) -> bool {
        let has_any = |figures: &[Figure]| figures.iter().any(|&figure| record.has(figure));
        match self {
            Self::Growth => {
                let counted =
                    Figure::STAFF.into_iter().chain([Figure::Bases]).all(|figure| record.has(figure));
                !counted
                    && has_any(&[Figure::Costs, Figure::StaffHired, Figure::Credits, Figure::ResearchPoints])
            }
            Self::Saved | Self::Respond => has_any(&[Figure::Income, Figure::Credits]),
            Self::SoldShare | Self::Supplies | Self::Reserve => has_any(&[Figure::Credits]),
            Self::Batteries => has_any(&[Figure::Costs]),
            Self::Haste => has_any(&[Figure::Costs, Figure::StaffHired, Figure::Bases]),
            Self::ResearchLead => has_any(&[Figure::ResearchPoints]),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Habits {
    values: [f64; Habit::ALL.len()],
    /// By the record's day, the monthly upkeep of buildings that it does not count.
    pub further_upkeep: Vec<f64>,
}

impl Habits {
    pub fn of(player: &PlayerConfig, days: usize) -> Self {
        let values = Habit::ALL.map(|habit| match habit {
            Habit::Growth => 1.0,
            Habit::Saved => player.battle.saved,
            Habit::Respond => player.ground.respond,
            Habit::SoldShare => player.spoils.sold_share,
            Habit::Supplies => player.plan.battle_supplies as f64,
            Habit::Batteries => 0.5,
            Habit::Reserve => player.plan.reserve as f64,
            Habit::Haste | Habit::ResearchLead => 0.0,
        });
        Self { values, further_upkeep: vec![0.0; days] }
    }

    pub fn get(&self, habit: Habit) -> f64 {
        self.values[habit as usize]
    }

    pub fn with(&self, habit: Habit, value: f64) -> Self {
        let mut habits = self.clone();
        habits.values[habit as usize] = value;
        habits
    }
}
