//! The XVI infection, as a few round spots in place of the game's grid of 512 by 256 cells.
//!
//! A spread raises the spot under it by a level, and widens it as the game would. A spot counts wholly
//! for the nation of its middle, scaled by the share of land around it.

use std::f32::consts::PI;

use crate::campaign::{Context, Event, Listener};
use crate::globe::Point;
use crate::scenario::rules::Rules;
use crate::units::NationId;

const MAX_LEVEL: u32 = 140;
/// A spread's radius is the root of this times its level, in degrees.
const SQUARE_DEGREES_PER_LEVEL: f32 = 15.0;
const GRID_CELL_SQUARE_DEGREES: f32 = (360.0 / 512.0) * (180.0 / 256.0);
/// A nation's level is its cells' levels, each over the cosine of its latitude, over this.
const CELLS_PER_LEVEL: f32 = 201.65;
/// Loads are whole numbers, so that taking one away undoes adding it.
const LOAD_PER_LEVEL: u64 = 1024;

pub struct Infection {
    has_started: bool,
    /// By nation.
    levels: Vec<u32>,
    loads: Vec<u64>,
    level_sum: u32,
    mean_level: u32,
    ground_start_chance: f32,
    spots: Vec<Spot>,
}

#[derive(Clone, Copy)]
struct Spot {
    place: Point,
    /// The cosine of its radius.
    edge: f32,
    host: NationId,
    level: u32,
    /// The highest level that it has had, which sets its area.
    widest: u32,
    /// Its load at level 1.
    unit_load: u32,
}

impl Spot {
    fn new(place: Point, host: NationId, rules: &Rules) -> Self {
        // Cells narrow towards the poles, and the game then divides by the cosine once more.
        let cells =
            PI * SQUARE_DEGREES_PER_LEVEL / GRID_CELL_SQUARE_DEGREES / (1.0 - place.z * place.z).max(0.02);
        let unit_load = cells * rules.sites.land_share_at(place) * (LOAD_PER_LEVEL as f32 / CELLS_PER_LEVEL);
        Self { place, edge: 1.0, host, level: 0, widest: 0, unit_load: unit_load as u32 }
    }

    /// A saved level has no place, and wears off by one a week.
    fn saved(host: NationId, level: u32) -> Self {
        Self { place: Point::default(), edge: 1.0, host, level, widest: 1, unit_load: LOAD_PER_LEVEL as u32 }
    }

    fn grow(&mut self) {
        self.level = (self.level + 1).min(MAX_LEVEL);
        self.widest = self.widest.max(self.level);
        self.edge = 1.0 - SQUARE_DEGREES_PER_LEVEL * (PI / 180.0) * (PI / 180.0) / 2.0 * self.widest as f32;
    }

    fn load(self) -> u64 {
        u64::from(self.level * self.widest) * u64::from(self.unit_load)
    }
}

impl Infection {
    pub(super) fn new(cx: &mut Context<impl Listener>) -> Self {
        let (start, nations) = (&cx.rules.start, cx.rules.nations.len());
        let mut infection = Self {
            has_started: start.xvi_started,
            levels: vec![0; nations],
            loads: vec![0; nations],
            level_sum: 0,
            mean_level: 0,
            ground_start_chance: ground_start_chance(0, cx.rules),
            spots: Vec::new(),
        };
        for (host, &level) in start.xvi_levels.iter().enumerate().filter(|(_, level)| **level > 0) {
            let spot = Spot::saved(host.into(), level);
            infection.spots.push(spot);
            infection.change_load(spot.host, 0, spot.load());
        }
        infection.take_mean(cx);
        infection
    }

    pub fn has_started(&self) -> bool {
        self.has_started
    }

    /// By nation.
    pub fn levels(&self) -> &[u32] {
        &self.levels
    }

    pub fn level_of(&self, nation: Option<NationId>) -> u32 {
        nation.map_or(0, |nation| self.levels[nation])
    }

    /// Rounded down.
    pub fn mean_level(&self) -> u32 {
        self.mean_level
    }

    pub(super) fn ground_start_chance(&self) -> f32 {
        self.ground_start_chance
    }

    /// Whether there is anything to decay.
    pub fn has_spots(&self) -> bool {
        !self.spots.is_empty()
    }

    pub(super) fn start(&mut self, cx: &mut Context<impl Listener>) {
        self.has_started = true;
        cx.emit(None, Event::XviStarted);
    }

    /// Nothing spreads before XVI has started.
    pub(super) fn spread(&mut self, place: Point, host: Option<NationId>, cx: &mut Context<impl Listener>) {
        let Some(host) = host.filter(|_| self.has_started && cx.rules.config.xvi.levels) else { return };
        if !self.has_spots() {
            cx.note_work_for_midnight();
        }
        let at = self.spots.iter().rposition(|spot| spot.place.dot(place) > spot.edge).unwrap_or_else(|| {
            self.spots.push(Spot::new(place, host, cx.rules));
            self.spots.len() - 1
        });
        let before = self.spots[at].load();
        self.spots[at].grow();
        self.change_load(self.spots[at].host, before, self.spots[at].load());
        self.take_mean(cx);
    }

    /// Every level falls by one a week.
    pub fn decay(&mut self, cx: &mut Context<impl Listener>) {
        for at in (0..self.spots.len()).rev() {
            let before = self.spots[at].load();
            self.spots[at].level -= 1;
            let spot = self.spots[at];
            self.change_load(spot.host, before, spot.load());
            if spot.level == 0 {
                self.spots.swap_remove(at);
            }
        }
        self.take_mean(cx);
    }

    fn change_load(&mut self, nation: NationId, from: u64, to: u64) {
        let (load, level) = (&mut self.loads[nation], &mut self.levels[nation]);
        *load = *load - from + to;
        self.level_sum -= *level;
        *level = load.div_ceil(LOAD_PER_LEVEL).min(10_000_000) as u32;
        self.level_sum += *level;
    }

    fn take_mean(&mut self, cx: &mut Context<impl Listener>) {
        let mean = self.level_sum / self.levels.len() as u32;
        if mean != self.mean_level {
            (self.mean_level, self.ground_start_chance) = (mean, ground_start_chance(mean, cx.rules));
            cx.note_change();
        }
    }
}

/// The chance that a mission which can do without a UFO does so.
fn ground_start_chance(mean_level: u32, Rules { config, .. }: &Rules) -> f32 {
    let tens =
        if config.quirks.integer_ground_start { (mean_level / 10) as f32 } else { mean_level as f32 / 10.0 };
    let from_xvi = if tens > 0.0 { 1.0 - libm::expf(-tens) } else { 0.0 };
    from_xvi.max(config.missions.ground_start_chance as f32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scenario;
    use crate::campaign::Log;
    use crate::globe::LatLon;

    #[test]
    fn a_spot_grows_with_each_spread_and_fades_week_by_week() {
        let scenario = Scenario::preset("ufoai-2.5", &[]);
        let cx = &mut Context::new(scenario.rules(), Log::default());
        let (mut infection, congo, africa) =
            (Infection::new(cx), LatLon(5.0, 25.0).point(), Some(NationId(5)));
        infection.spread(congo, africa, cx);
        assert_eq!(infection.level_of(africa), 0, "nothing spreads before XVI has started");
        infection.start(cx);
        let levels = [0, 1, 2, 3, 4, 5].map(|step| {
            if step < 3 {
                infection.spread(congo, africa, cx)
            } else {
                infection.decay(cx)
            }
            infection.level_of(africa)
        });
        // A disc of level L covers 96 L cells, so it makes ceil(0.476 L^2) levels.
        assert_eq!(levels, [1, 2, 5, 3, 2, 0]);
    }

    #[test]
    fn ground_starts_follow_xvi_in_steps_or_smoothly() {
        let chance =
            |preset, mean| (ground_start_chance(mean, Scenario::preset(preset, &[]).rules()) * 100.0).round();
        assert_eq!([0, 9, 10].map(|mean| chance("ufoai-2.5", mean)), [10.0, 10.0, 63.0]);
        assert_eq!([0, 5, 10].map(|mean| chance("standard", mean)), [10.0, 39.0, 63.0]);
    }
}
