//! Alien bases: building and supplying them, and the searches that find them.

use super::xvi::Infection;
use crate::campaign::dice::{Drawn, Wait};
use crate::campaign::{Context, Event, Listener, Tag};
use crate::globe::Point;
use crate::scenario::rules::Rules;
use crate::units::{AlienBaseId, NationId};

/// The number of bases saturates here.
const MAX_ALIEN_BASES: usize = 1000;
/// The stealth that a supply ship costs its base by being tracked as it lands.
const TRACKED_SUPPLY_COST: f64 = 5.0;
/// The weekly search does half as well in a nation with this XVI level.
const XVI_LEVEL_THAT_HALVES: f64 = 20.0;

pub struct AlienBase {
    pub(super) id: AlienBaseId,
    pub(super) place: Point,
    pub(super) host: Option<NationId>,
    supply: u32,
    stealth: f64,
    /// Overall interest when the player found it, while a squad is still to go there.
    found_at_interest: Option<u32>,
    /// Once the nations have shown it, the player is only reminded of it.
    is_shown: bool,
}

pub struct AlienBases {
    /// Oldest first.
    bases: Vec<AlienBase>,
    built: u32,
    /// The searching that is left until the player finds one. At 0 or less, a new wait is drawn.
    search_left: f32,
}

impl AlienBases {
    pub(super) fn new(rules: &Rules) -> Self {
        let mut all = Self { bases: Vec::new(), built: 0, search_left: 0.0 };
        for saved in &rules.start.alien_bases {
            let place = saved.at.point();
            all.add(place, rules.sites.likeliest_host(place), saved.supply, saved.stealth);
        }
        all
    }

    pub fn len(&self) -> usize {
        self.bases.len()
    }

    pub fn is_empty(&self) -> bool {
        self.bases.is_empty()
    }

    fn index_of(&self, id: AlienBaseId) -> Option<usize> {
        // Until a base is destroyed, each is at the place of its number.
        let usual =
            (id.0 as usize).checked_sub(1).filter(|&at| self.bases.get(at).is_some_and(|it| it.id == id));
        usual.or_else(|| self.bases.binary_search_by_key(&id, |base| base.id).ok())
    }

    fn get_mut(&mut self, id: AlienBaseId) -> Option<&mut AlienBase> {
        self.index_of(id).map(|index| &mut self.bases[index])
    }

    /// Where it is, unless it has been destroyed.
    pub fn place_of(&self, id: AlienBaseId) -> Option<Point> {
        self.index_of(id).map(|index| self.bases[index].place)
    }

    pub(super) fn nearest(&self, place: Point) -> Option<AlienBaseId> {
        place.nearest(self.bases.iter().map(|base| (base.id, base.place)))
    }

    fn add(&mut self, place: Point, host: Option<NationId>, supply: u32, stealth: f64) -> AlienBaseId {
        self.built += 1;
        let id = AlienBaseId(self.built);
        self.bases.push(AlienBase {
            id,
            place,
            host,
            supply,
            stealth,
            found_at_interest: None,
            is_shown: false,
        });
        id
    }

    pub(super) fn build(
        &mut self,
        place: Point,
        host: Option<NationId>,
        by: Tag,
        cx: &mut Context<impl Listener>,
    ) {
        if self.len() < MAX_ALIEN_BASES {
            let base = self.add(place, host, 0, cx.rules.config.alien_bases.stealth);
            cx.emit(by, Event::AlienBaseBuilt { base });
            cx.note_change();
        }
    }

    /// A supply ship goes to any of them, uniformly.
    pub(super) fn draw(&self, cx: &mut Context<impl Listener>) -> Option<&AlienBase> {
        self.bases.get(cx.dice.missions.below(self.len()))
    }

    /// A supply ship lands. Returns whether the base is still there.
    pub(super) fn supply(&mut self, id: AlienBaseId, is_tracked: bool) -> bool {
        let Some(base) = self.get_mut(id) else { return false };
        base.supply += 1;
        base.stealth -= f64::from(is_tracked) * TRACKED_SUPPLY_COST;
        true
    }

    /// The nations' weekly search takes each base's supplies off its stealth, and less where there is XVI.
    pub fn search_by_the_nations(&mut self, infection: &Infection, rules: &Rules) {
        let mut success = 1.0;
        for base in &mut self.bases {
            let resistance = 1.0 + f64::from(infection.level_of(base.host)) / XVI_LEVEL_THAT_HALVES;
            let earlier = if rules.config.quirks.search_compounds { success } else { 1.0 };
            success = f64::min(earlier * f64::from(base.supply) / resistance, 1e12);
            base.stealth -= success;
        }
    }

    /// Those whose stealth is gone, and that the player has yet to hear of, newest first.
    pub fn uncovered(&self) -> Vec<AlienBaseId> {
        let is_news = |base: &&AlienBase| base.stealth < 0.0 && base.found_at_interest.is_none();
        self.bases.iter().rev().filter(is_news).map(|base| base.id).collect()
    }

    /// Those that a craft could yet find, each with its place, its supplies and its stealth.
    pub fn hidden(&self) -> impl Iterator<Item = (AlienBaseId, Point, f64, f64)> {
        let hidden = self
            .bases
            .iter()
            .filter(|it| it.supply > 0 && it.stealth >= 0.0 && it.found_at_interest.is_none());
        hidden.map(|base| (base.id, base.place, base.supply.into(), base.stealth))
    }

    pub fn wear_down(&mut self, id: AlienBaseId, stealth: f64) {
        self.get_mut(id).into_iter().for_each(|base| base.stealth -= stealth);
    }

    /// A day of the player's own search. The chance grows with each supply, and is drawn once as a waiting time.
    pub fn search_by_chance(&mut self, cx: &mut Context<impl Listener>) -> Option<AlienBaseId> {
        let hides = cx.rules.config.quirks.search_hides_bases;
        let can_be_found =
            |base: &AlienBase| base.found_at_interest.is_none() && !(hides && base.stealth < 0.0);
        let supplies = self.bases.iter().map(|base| f64::from(base.supply * u32::from(can_be_found(base))));
        if self.search_left <= 0.0 {
            self.search_left = Wait::from_bits(cx.dice.player.bits()).0;
        }
        self.search_left -= (supplies.clone().sum::<f64>() * cx.rules.player.base_hazard) as f32;
        let found = if self.search_left <= 0.0 { cx.dice.player.weighted(supplies) } else { None };
        found.map(|index| self.bases[index].id)
    }

    /// Its garrison follows the interest at its discovery.
    pub fn reveal(&mut self, id: AlienBaseId, cx: &mut Context<impl Listener>) {
        if let Some(base) = self.get_mut(id) {
            base.found_at_interest = Some(cx.overall_interest());
            if !std::mem::replace(&mut base.is_shown, base.stealth < 0.0) {
                cx.emit(None, Event::AlienBaseFound { base: id });
            }
        }
    }

    /// A site gets one visit, so a base that survives must be found again. Returns the interest at its discovery.
    pub fn lose_track_of(&mut self, id: AlienBaseId) -> Option<u32> {
        self.get_mut(id)?.found_at_interest.take()
    }

    pub fn destroy(&mut self, id: AlienBaseId, cx: &mut Context<impl Listener>) {
        self.bases.retain(|base| base.id != id);
        cx.emit(None, Event::AlienBaseDestroyed { base: id });
    }
}
