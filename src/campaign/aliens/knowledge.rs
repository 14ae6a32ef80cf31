//! How well the aliens know the player's bases, which decides the target of a base attack.

use super::xvi::Infection;
use crate::campaign::flight::Flight;
use crate::campaign::forces::Bases;
use crate::campaign::{Context, Listener};
use crate::globe::Radius;
use crate::scenario::rules::Rules;
use crate::units::{BaseId, MissionId, Tick};

/// A flyby beyond the near range counts for this share.
const FAR_FLYBY_SHARE: f64 = 0.2;

pub struct Knowledge {
    /// By base, as far as any is known.
    of_bases: Vec<f64>,
    full: f64,
    /// The near and far range of a flyby, if those can change which base is attacked.
    flyby_ranges: Option<[Radius; 2]>,
    /// Flybys are counted when the count is needed. These flights, each with its end, have ticks after `counted`.
    flights: Vec<(MissionId, Flight, Tick)>,
    counted: Tick,
}

impl Knowledge {
    pub(super) fn new(rules: &Rules) -> Self {
        Self {
            of_bases: rules.start.bases.iter().map(|&(_, knowledge)| knowledge).collect(),
            full: rules.config.base_attack.full_knowledge,
            flyby_ranges: rules.player.flyby_ranges,
            flights: Vec::new(),
            counted: rules.start.tick,
        }
    }

    pub fn of(&self, base: BaseId) -> f64 {
        self.of_bases.get(usize::from(base)).map_or(0.0, |known| known.min(self.full))
    }

    pub fn learn(&mut self, base: BaseId, more: f64) {
        self.of_bases.resize(self.of_bases.len().max(usize::from(base) + 1), 0.0);
        self.of_bases[base] += more;
    }

    pub(super) fn heeds_flybys(&self) -> bool {
        self.flyby_ranges.is_some()
    }

    pub(super) fn note_flight(&mut self, mission: MissionId, flight: &Flight) {
        if self.heeds_flybys() {
            self.flights.push((mission, *flight, flight.end()));
        }
    }

    pub(super) fn break_off_flight(&mut self, mission: MissionId, now: Tick) {
        if let Some((.., end)) = self.flights.iter_mut().rfind(|flight| flight.0 == mission) {
            *end = now.min(*end);
        }
    }

    /// Counting now and then keeps the list of flights short.
    pub fn tidy(&mut self, bases: &Bases, cx: &Context<impl Listener>) {
        if self.flights.len() > 4096 {
            self.count_flybys(bases, cx);
        }
    }

    /// In each tick, each UFO flying near a base makes it better known.
    pub fn count_flybys(&mut self, bases: &Bases, cx: &Context<impl Listener>) {
        let Some(ranges) = self.flyby_ranges else { return };
        let now = cx.now();
        let mut by_base = vec![[0; 2]; bases.all().len()];
        for (_, flight, end) in &self.flights {
            bases.for_each_passed_by(&flight.leg, ranges[1], |id, base| {
                let ticks =
                    flight.time_within(ranges, base.place(), self.counted.max(base.founded()), now.min(*end));
                by_base[id] = [by_base[id][0] + ticks[0], by_base[id][1] + ticks[1]];
            });
        }
        for (id, [near, within_far]) in by_base.into_iter().map(|ticks| ticks.map(f64::from)).enumerate() {
            let flybys = near + FAR_FLYBY_SHARE * (within_far - near);
            self.learn(id.into(), cx.rules.config.base_attack.per_flyby * flybys);
        }
        self.flights.retain(|&(.., end)| end > now);
        self.counted = now;
    }

    /// Each working base has a weight of 1 and its knowledge, raised by the XVI around it.
    pub(super) fn draw_target(
        &mut self,
        bases: &Bases,
        infection: &Infection,
        cx: &mut Context<impl Listener>,
    ) -> Option<BaseId> {
        self.count_flybys(bases, cx);
        let Rules { config, sites, .. } = cx.rules;
        let weights = bases.all().map(|(id, base)| match base.works() {
            true if config.base_attack.weighted => {
                let level = infection.level_of(sites.likeliest_host(base.place()));
                (1.0 + self.of(id)) * (1.0 + config.base_attack.per_xvi_level * f64::from(level))
            }
            works => f64::from(works),
        });
        cx.dice.missions.weighted(weights).map(BaseId::from)
    }
}
