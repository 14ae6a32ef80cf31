//! The state that a campaign begins from. Day 0 is one case, and a savegame another.

use super::economy::Economy;
use super::estate::Estate;
use super::fault::{Fault, index_of};
use super::plan::Plan;
use super::{MONTH_DAYS, Post, STAFF_KINDS};
use crate::scenario::config::{
    Config, MAX_INTEREST, RadarRanges, StartAlienBase, StartConfig, StartMission, StartPost,
};
use crate::units::{CategoryId, Credits, DAY, Day, HOUR, NationId, Tick, Ticks, UfoType};

#[derive(Clone, Debug)]
pub struct Start {
    pub tick: Tick,
    pub interest: u32,
    pub interest_hours: u32,
    /// `None` on day 0, where a cycle is due at once.
    pub cycle_counter: Option<u32>,
    pub interests: Vec<u32>,
    pub happiness: Vec<f32>,
    pub xvi_started: bool,
    pub xvi_levels: Vec<u32>,
    pub credits: Credits,
    pub research: f64,
    pub hired: [u32; STAFF_KINDS],
    pub idle: [u32; STAFF_KINDS],
    /// Each with how well the aliens know it.
    pub bases: Vec<(Post, f64)>,
    pub towers: Vec<Post>,
    /// One at each base, from the first.
    pub squads: usize,
    pub estate: Estate,
    pub alien_bases: Vec<StartAlienBase>,
    pub missions: Vec<ResumedMission>,
}

/// A saved mission, with the indices of what it names.
#[derive(Clone, Debug)]
pub struct ResumedMission {
    pub saved: StartMission,
    pub category: CategoryId,
    pub ufo: Option<UfoType>,
    pub host: Option<NationId>,
}

impl Start {
    pub(super) fn new(config: &Config, economy: &Economy, plan: &Plan) -> Result<Self, Fault> {
        let day_zero = Self::day_zero(config, economy, Estate::new(config, economy, plan)?);
        match &config.start {
            Some(saved) => day_zero.resumed(config, saved),
            None => Ok(day_zero),
        }
    }

    fn day_zero(config: &Config, economy: &Economy, estate: Estate) -> Self {
        let staff = config.staff.kinds();
        let share_of_interest =
            |share: f64| ((share * f64::from(config.interest.initial) + 1e-9) as u32).min(MAX_INTEREST);
        let first_base = config.player.bases.places.iter().take(1);
        Self {
            tick: Day(0).midnight() + HOUR * 6,
            interest: config.interest.initial,
            interest_hours: 0,
            cycle_counter: None,
            interests: config
                .categories
                .values()
                .map(|category| share_of_interest(category.initial_share))
                .collect(),
            happiness: config.nations.values().map(|nation| nation.happiness as f32).collect(),
            xvi_started: false,
            xvi_levels: vec![0; config.nations.len()],
            credits: Credits(config.budget.credits) - economy.lots.first_base.cost,
            research: 0.0,
            hired: staff.map(|kind| kind.hired.min(kind.initial)),
            idle: staff.map(|kind| kind.initial.saturating_sub(kind.hired)),
            bases: first_base.map(|place| (Post::new(place.at, config.radar.base), 0.0)).collect(),
            towers: Vec::new(),
            squads: 1,
            estate,
            alien_bases: Vec::new(),
            missions: Vec::new(),
        }
    }

    fn resumed(mut self, config: &Config, saved: &StartConfig) -> Result<Self, Fault> {
        self.interests.fill(0);
        for (id, interest) in &saved.interests {
            self.interests[usize::from(index_of(&config.categories, "category", id, "start.interests")?)] =
                interest.0;
        }
        for (id, nation) in &saved.nations {
            let index = usize::from(index_of(&config.nations, "nation", id, "start.nations")?);
            (self.happiness[index], self.xvi_levels[index]) = (nation.happiness as f32, nation.xvi);
        }
        let post = |post: &StartPost, usual: RadarRanges| Post::new(post.at, post.radar.unwrap_or(usual));
        let bases = saved
            .bases
            .as_ref()
            .map(|bases| bases.iter().map(|base| (post(base, config.radar.base), base.knowledge)).collect());
        Ok(Self {
            tick: Day(saved.day).midnight()
                + Ticks::of_hours((saved.hour * 2.0).floor() / 2.0).min(Ticks(DAY.0 - 1)),
            interest: saved.interest,
            interest_hours: saved.interest_hours,
            cycle_counter: Some(saved.cycle_days),
            xvi_started: saved.xvi_started,
            credits: Credits(saved.credits),
            squads: saved.squads,
            research: saved.research.into(),
            hired: saved.hired.unwrap_or(self.hired),
            idle: saved.idle.unwrap_or(self.idle),
            bases: bases.unwrap_or(self.bases),
            towers: saved.towers.iter().map(|tower| post(tower, config.radar.tower)).collect(),
            alien_bases: saved.alien_bases.clone(),
            missions: saved
                .missions
                .iter()
                .map(|mission| ResumedMission::new(config, mission))
                .collect::<Result<_, _>>()?,
            ..self
        })
    }

    /// Months keep the campaign's numbering, from 1. One that is entered after its first day is left out.
    pub fn first_whole_month(&self) -> u32 {
        self.tick.day().0.div_ceil(MONTH_DAYS) + 1
    }
}

impl ResumedMission {
    fn new(config: &Config, saved: &StartMission) -> Result<Self, Fault> {
        const KEY: &str = "start.missions";
        Ok(Self {
            category: CategoryId(index_of(&config.categories, "category", &saved.category, KEY)?),
            ufo: saved
                .ufo
                .as_ref()
                .map(|id| index_of(&config.ufos, "UFO type", id, KEY))
                .transpose()?
                .map(UfoType),
            host: saved
                .host
                .as_ref()
                .map(|id| index_of(&config.nations, "nation", id, KEY))
                .transpose()?
                .map(NationId),
            saved: saved.clone(),
        })
    }
}
