//! What the player owns: bases, towers, squads and laboratories.

use std::collections::VecDeque;

use super::squads::{Squad, Target};
use crate::globe::{Leg, Point, Radius};
use crate::scenario::config::BaseAttackConfig;
use crate::scenario::rules::{Post, Rules, StaffKind, Tick};

/// A flyby beyond the near range counts for this share.
const FAR_FLYBY_SHARE: f64 = 0.2;

#[derive(Default)]
pub struct Forces {
    /// In order of founding. A lost base keeps its place.
    pub(super) bases: Vec<Base>,
    pub(super) towers: Vec<Tower>,
    /// The bases and towers that work.
    pub(super) radars: Vec<Post>,
    pub(super) squads: Vec<Squad>,
    /// The sites that wait for a squad, oldest first: those that drain happiness, and the others.
    pub(super) waiting: [VecDeque<Target>; 2],
    /// When each further laboratory is finished, in order.
    pub(super) laboratories: Vec<Tick>,
}

pub(super) struct Base {
    pub post: Post,
    pub works_from: Tick,
    pub is_working: bool,
    pub is_lost: bool,
    /// With that of its squad and towers.
    pub upkeep: i64,
    pub pilots: u32,
    pub towers: usize,
    pub interceptor_free_at: Tick,
    /// How well the aliens know it.
    pub knowledge: f64,
}

pub(super) struct Tower {
    pub post: Post,
    pub base: usize,
    pub works_from: Tick,
}

impl Base {
    pub fn new(post: Post, works_from: Tick, upkeep: i64, pilots: u32) -> Self {
        Self {
            post,
            works_from,
            is_working: false,
            is_lost: false,
            upkeep,
            pilots,
            towers: 0,
            interceptor_free_at: 0,
            knowledge: 0.0,
        }
    }

    #[inline]
    pub fn become_known(&mut self, weights: &BaseAttackConfig, more: f64) {
        self.knowledge = (self.knowledge + more).min(weights.full_knowledge);
    }
}

impl Forces {
    pub(super) fn reset(&mut self, rules: &Rules) {
        let (start, prices) = (&rules.start, &rules.config.prices);
        self.bases.clear();
        self.towers.clear();
        self.squads.clear();
        self.waiting.iter_mut().for_each(VecDeque::clear);
        self.laboratories.clear();
        let mut pilots = start.hired[StaffKind::Pilot as usize];
        for (at, &(post, knowledge)) in start.bases.iter().enumerate() {
            let upkeep = if at == 0 { prices.first_base.upkeep } else { prices.base.upkeep };
            self.bases.push(Base { knowledge, ..Base::new(post, 0, upkeep, std::mem::take(&mut pilots)) });
        }
        if !self.bases.is_empty() {
            let soldiers =
                start.hired[StaffKind::Soldier as usize].min(rules.config.player.ground.squad_size);
            self.squads.push(Squad::new(soldiers, 0));
            for (at, &post) in start.towers.iter().enumerate() {
                let base = at % self.bases.len();
                self.bases[base].towers += 1;
                self.towers.push(Tower { post, base, works_from: 0 });
            }
        }
        self.take_stock(start.tick);
    }

    /// Puts to work what has been finished, and drops what has been lost.
    pub(super) fn take_stock(&mut self, now: Tick) {
        self.radars.clear();
        for base in &mut self.bases {
            base.is_working = !base.is_lost && base.works_from <= now;
            self.radars.extend(base.is_working.then_some(base.post));
        }
        let towers =
            self.towers.iter().filter(|tower| tower.works_from <= now && !self.bases[tower.base].is_lost);
        self.radars.extend(towers.map(|tower| tower.post));
    }

    pub fn working_bases(&self) -> usize {
        self.bases.iter().filter(|base| base.is_working).count()
    }

    pub(super) fn has_base(&self) -> bool {
        self.bases.iter().any(|base| !base.is_lost)
    }

    #[inline]
    pub(super) fn has_base_within(&self, radius: Radius, place: Point) -> bool {
        self.bases.iter().any(|base| place.is_within(radius, base.post.place) && !base.is_lost)
    }

    pub(super) fn note_flyby(
        &mut self,
        weights: &BaseAttackConfig,
        [near, far]: [Radius; 2],
        leg: &Leg,
        flown: u32,
    ) {
        for base in &mut self.bases {
            if let Some(pass) = leg.pass(base.post.place, far) {
                let [near, within_far] =
                    [near, far].map(|range| f64::from(pass.ticks_within(range, flown).count_ones()));
                base.become_known(
                    weights,
                    weights.per_flyby * (near + FAR_FLYBY_SHARE * (within_far - near)),
                );
            }
        }
    }
}
