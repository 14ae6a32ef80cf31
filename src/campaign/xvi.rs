//! The XVI infection, as a few round spots in place of the game's grid of 512 by 256 cells.
//!
//! A spread raises the spot under it by a level, and widens it as the game would. A spot counts wholly
//! for the nation of its middle, scaled by the share of land around it.

use std::f32::consts::PI;

use super::mission::Mission;
use crate::globe::Point;
use crate::scenario::rules::Rules;

const MAX_LEVEL: u32 = 140;
/// A spread's radius is the root of this times its level, in degrees.
const SQUARE_DEGREES_PER_LEVEL: f32 = 15.0;
const GRID_CELL_SQUARE_DEGREES: f32 = (360.0 / 512.0) * (180.0 / 256.0);
/// A nation's level is its cells' levels, each over the cosine of its latitude, over this.
const CELLS_PER_LEVEL: f32 = 201.65;
/// Loads are whole numbers, so that taking one away undoes adding it.
const LOAD_PER_LEVEL: u64 = 1024;

#[derive(Default)]
pub struct Infection {
    pub(super) has_started: bool,
    /// By nation.
    pub levels: Vec<u32>,
    /// Rounded down.
    pub(super) mean_level: u32,
    pub(super) ground_start_chance: f32,
    level_sum: u32,
    loads: Vec<u64>,
    spots: Vec<Spot>,
    /// The XVI missions at work, by number.
    sources: Vec<(u32, Point, Option<u8>)>,
}

#[derive(Clone, Copy)]
struct Spot {
    place: Point,
    /// The cosine of its radius.
    edge: f32,
    host: u8,
    level: u32,
    /// The highest level that it has had, which sets its area.
    widest: u32,
    /// Its load at level 1.
    unit_load: u32,
}

impl Spot {
    fn load(self) -> u64 {
        u64::from(self.level * self.widest) * u64::from(self.unit_load)
    }
}

impl Infection {
    pub(super) fn reset(&mut self, rules: &Rules) {
        let nations = rules.nations.len();
        (self.has_started, self.level_sum) = (rules.start.xvi_started, 0);
        self.levels.clear();
        self.levels.resize(nations, 0);
        self.loads.clear();
        self.loads.resize(nations, 0);
        self.spots.clear();
        self.sources.clear();
        self.set_mean_level(rules, 0);
        // A saved level has no place, and wears off by one a week.
        for (host, &level) in (0..).zip(&rules.start.xvi_levels).filter(|(_, level)| **level > 0) {
            let spot = Spot {
                place: Point::default(),
                edge: 1.0,
                host,
                level,
                widest: 1,
                unit_load: LOAD_PER_LEVEL as u32,
            };
            self.spots.push(spot);
            self.change_load(rules, host, 0, spot.load());
        }
    }

    pub(super) fn level_of(&self, nation: Option<u8>) -> u32 {
        nation.map_or(0, |nation| self.levels[usize::from(nation)])
    }

    pub(super) fn add_source(&mut self, mission: &Mission) {
        self.sources.push((mission.tag.number, mission.site(), mission.host));
    }

    #[inline]
    pub(super) fn remove_source(&mut self, mission: &Mission) {
        if let Some(at) = self.sources.iter().position(|source| source.0 == mission.tag.number) {
            self.sources.swap_remove(at);
        }
    }

    #[inline]
    pub(super) fn is_spreading(&self) -> bool {
        !self.sources.is_empty()
    }

    /// Whether there is anything to decay.
    #[inline]
    pub(super) fn has_spots(&self) -> bool {
        !self.spots.is_empty()
    }

    /// Returns whether any mission is spreading it.
    #[inline]
    pub(super) fn spread_from_missions(&mut self, rules: &Rules) -> bool {
        for at in 0..self.sources.len() {
            let (_, place, host) = self.sources[at];
            self.spread(rules, place, host);
        }
        self.is_spreading()
    }

    pub(super) fn spread(&mut self, rules: &Rules, place: Point, host: Option<u8>) {
        let Some(host) = host.filter(|_| self.has_started && rules.config.xvi.levels) else { return };
        let at = self.spots.iter().rposition(|spot| spot.place.dot(place) > spot.edge).unwrap_or_else(|| {
            // Cells narrow towards the poles, and the game then divides by the cosine once more.
            let cells = PI * SQUARE_DEGREES_PER_LEVEL
                / GRID_CELL_SQUARE_DEGREES
                / (1.0 - place.z * place.z).max(0.02);
            let unit_load =
                cells * rules.sites.land_share_at(place) * (LOAD_PER_LEVEL as f32 / CELLS_PER_LEVEL);
            self.spots.push(Spot {
                place,
                edge: 1.0,
                host,
                level: 0,
                widest: 0,
                unit_load: unit_load as u32,
            });
            self.spots.len() - 1
        });
        let spot = &mut self.spots[at];
        let before = spot.load();
        spot.level = (spot.level + 1).min(MAX_LEVEL);
        spot.widest = spot.widest.max(spot.level);
        spot.edge = 1.0 - SQUARE_DEGREES_PER_LEVEL * (PI / 180.0) * (PI / 180.0) / 2.0 * spot.widest as f32;
        let spot = *spot;
        self.change_load(rules, spot.host, before, spot.load());
    }

    /// Every level falls by one a week.
    #[inline(never)]
    pub(super) fn decay(&mut self, rules: &Rules) {
        for at in (0..self.spots.len()).rev() {
            let before = self.spots[at].load();
            self.spots[at].level -= 1;
            let spot = self.spots[at];
            self.change_load(rules, spot.host, before, spot.load());
            if spot.level == 0 {
                self.spots.swap_remove(at);
            }
        }
    }

    #[inline(always)]
    fn change_load(&mut self, rules: &Rules, nation: u8, from: u64, to: u64) {
        let (load, level) = (&mut self.loads[usize::from(nation)], &mut self.levels[usize::from(nation)]);
        *load = *load - from + to;
        self.level_sum -= *level;
        *level = load.div_ceil(LOAD_PER_LEVEL).min(10_000_000) as u32;
        self.level_sum += *level;
        let nations = self.levels.len() as u32;
        if self.level_sum.wrapping_sub(self.mean_level * nations) >= nations {
            self.set_mean_level(rules, self.level_sum / nations);
        }
    }

    #[inline(never)]
    fn set_mean_level(&mut self, rules: &Rules, mean: u32) {
        let tens =
            if rules.config.quirks.integer_ground_start { (mean / 10) as f32 } else { mean as f32 / 10.0 };
        let from_xvi = if tens > 0.0 { 1.0 - libm::expf(-tens) } else { 0.0 };
        (self.mean_level, self.ground_start_chance) =
            (mean, from_xvi.max(rules.config.missions.ground_start_chance as f32));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scenario;
    use crate::globe::LatLon;

    #[test]
    fn a_spot_grows_with_each_spread_and_fades_week_by_week() {
        let scenario = Scenario::preset("ufoai-2.5", &[]);
        let (rules, mut infection, congo) =
            (scenario.rules(), Infection::default(), LatLon(5.0, 25.0).point());
        infection.reset(rules);
        infection.spread(rules, congo, Some(5));
        assert_eq!(infection.levels[5], 0, "nothing spreads before XVI has started");
        infection.has_started = true;
        let mut levels = Vec::new();
        for step in 0..6 {
            if step < 3 {
                infection.spread(rules, congo, Some(5))
            } else {
                infection.decay(rules)
            }
            levels.push(infection.levels[5]);
        }
        // A disc of level L covers 96 L cells, so it makes ceil(0.476 L^2) levels.
        assert_eq!(levels, [1, 2, 5, 3, 2, 0]);
    }

    #[test]
    fn ground_starts_follow_xvi_in_steps_or_smoothly() {
        let chance = |preset, mean| {
            let mut infection = Infection::default();
            infection.set_mean_level(Scenario::preset(preset, &[]).rules(), mean);
            (infection.ground_start_chance * 100.0).round()
        };
        assert_eq!([0, 9, 10].map(|mean| chance("ufoai-2.5", mean)), [10.0, 10.0, 63.0]);
        assert_eq!([0, 5, 10].map(|mean| chance("standard", mean)), [10.0, 39.0, 63.0]);
    }
}
