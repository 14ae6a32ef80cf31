//! One hangar with its craft: what state that is in, and when it is ready to fly.

use crate::campaign::Tag;
use crate::campaign::sky::{Condition, Pilot};
use crate::globe::Point;
use crate::scenario::rules::{DesignId, Rules, Seconds};
use crate::units::{BaseId, Credits, HOUR, SquadId, Tick};

/// A full hour repairs this fraction of the whole hull, rounded down.
const HOURS_TO_REPAIR: i32 = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    /// Its craft is yet to be bought, or has been shot down.
    Empty,
    /// Its craft has come, but not its fit.
    Bare,
    Home,
    /// A dropship that is to take off for this place.
    Boarding(Point),
    /// With the mission that it is after.
    Flying(Option<Tag>),
    /// Lost with its base.
    Gone,
}

/// A hangar, and the craft that it is for.
#[derive(Clone, Debug)]
pub struct Berth {
    pub base: BaseId,
    pub design: DesignId,
    /// The squad that a dropship carries.
    pub squad: Option<SquadId>,
    pub status: Status,
    pub(super) has_pilot: bool,
    /// As it was on landing.
    pub(super) condition: Condition,
    pub(super) landed: u64,
    /// What its tank fills up to, which is less than all if antimatter ran out.
    pub(super) fuel_to_come: Seconds,
    /// When its hangar is finished and its parts are installed.
    pub(super) fitted_at: Tick,
    pub(super) ready_at: Tick,
    /// The upkeep of the craft that came with its hangar, which that purchase goes on paying.
    pub(super) billed: Credits,
}

impl Berth {
    /// When it will be in its base with a pilot, its fuel, enough hull for the player, and nothing being installed.
    pub fn ready_at(&self) -> Tick {
        if self.status == Status::Home && self.has_pilot { self.ready_at } else { Tick::NEVER }
    }

    pub fn pilot(&self) -> Option<Pilot> {
        self.has_pilot.then_some(self.condition.pilot)
    }

    pub fn has_craft(&self) -> bool {
        !matches!(self.status, Status::Empty | Status::Gone)
    }

    /// The tank fills at a steady rate, and the hull is repaired at each full hour.
    pub fn condition_at(&self, now: Tick, rules: &Rules) -> Condition {
        let (Condition { hull, fuel, .. }, full) = (self.condition, rules.sky[self.design].frame.hull);
        let hours = u64::from(now.hours()).saturating_sub(self.landed / 3600);
        let fuel = u64::from(fuel)
            + now.seconds().saturating_sub(self.landed) * u64::from(rules.sky.flight.refuel_rate);
        Condition {
            hull: (hull as u64 + hours * (full / HOURS_TO_REPAIR) as u64).min(full as u64) as i32,
            fuel: fuel.min(self.fuel_to_come.into()) as Seconds,
            ..self.condition
        }
    }

    /// The antimatter that would fill its tank.
    pub fn antimatter_wanted(&self, rules: &Rules) -> u32 {
        let design = &rules.sky[self.design];
        let missing =
            u64::from(design.tank.saturating_sub(self.fuel_to_come)) * u64::from(self.status == Status::Home);
        (missing * u64::from(design.keys(&rules.config).antimatter)).div_ceil(design.tank.max(1).into())
            as u32
    }

    /// Starts to fill the tank, as far as `antimatter` goes.
    pub(super) fn refuel(&mut self, antimatter: u32, rules: &Rules) {
        let design = &rules.sky[self.design];
        let bought = (u64::from(design.tank) * u64::from(antimatter))
            .checked_div(design.keys(&rules.config).antimatter.into());
        self.fuel_to_come = bought.map_or(design.tank, |more| {
            (u64::from(self.fuel_to_come) + more).min(design.tank.into()) as Seconds
        });

        let fuelled = self.landed
            + u64::from((self.fuel_to_come - self.condition.fuel).div_ceil(rules.sky.flight.refuel_rate));
        let wanted = (f64::from(design.frame.hull) * rules.config.player.air.least_hull).ceil() as i32;
        let repaired = match (
            (wanted - self.condition.hull).max(0) as u32,
            (design.frame.hull / HOURS_TO_REPAIR) as u32,
        ) {
            (0, _) => Tick::default(),
            (_, 0) => Tick::NEVER,
            (missing, rate) => {
                Tick::default() + HOUR * ((self.landed / 3600) as u32 + missing.div_ceil(rate))
            }
        };
        // The nearest tick, since always taking the next would keep every craft a quarter of an hour too long.
        let fuelled = fuelled.saturating_sub(Tick(1).seconds() / 2).max(self.landed);
        let is_full = self.fuel_to_come == design.tank;
        self.ready_at = if is_full {
            Tick::after_seconds(fuelled).max(repaired).max(self.fitted_at)
        } else {
            Tick::NEVER
        };
    }
}
