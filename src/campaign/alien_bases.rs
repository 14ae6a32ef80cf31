//! Alien bases: building and supplying them, and finding and destroying them.

use super::agenda::Agenda;
use super::dice::{Drawn, Wait};
use super::mission::Mission;
use super::{Campaign, Event, InterestCause, Listener};
use crate::globe::Point;

/// The number of bases saturates here.
const MAX_ALIEN_BASES: usize = 1000;
/// The stealth that a supply ship costs its base by being tracked as it lands.
const TRACKED_SUPPLY_COST: f64 = 5.0;
/// The weekly search does half as well in a nation with this XVI level.
const XVI_LEVEL_THAT_HALVES: f64 = 20.0;

pub struct AlienBase {
    /// From 1, in order of building.
    pub(super) id: u32,
    pub(super) place: Point,
    pub(super) host: Option<u8>,
    pub(super) supply: u32,
    pub(super) stealth: f64,
    /// Overall interest when the player found it, while a squad is still to go there.
    pub(super) found_at_interest: Option<u32>,
}

impl<L: Listener, A: Agenda> Campaign<'_, L, A> {
    pub(super) fn alien_base_index(&self, id: u32) -> Option<usize> {
        self.state.alien_bases.binary_search_by_key(&id, |base| base.id).ok()
    }

    /// A base exists from the start of the work on it.
    pub(super) fn build_alien_base(&mut self, mission: &Mission) {
        if self.state.alien_bases.len() < MAX_ALIEN_BASES {
            let base =
                self.add_alien_base(mission.site(), mission.host, 0, self.rules.config.alien_bases.stealth);
            self.emit(mission.about(), Event::AlienBaseBuilt { base });
            if self.rules.bases_matter_daily {
                self.expect_busy_midnight();
            }
        }
    }

    pub(super) fn add_alien_base(
        &mut self,
        place: Point,
        host: Option<u8>,
        supply: u32,
        stealth: f64,
    ) -> u32 {
        self.state.alien_bases_built += 1;
        let id = self.state.alien_bases_built;
        self.state.alien_bases.push(AlienBase { id, place, host, supply, stealth, found_at_interest: None });
        id
    }

    pub(super) fn choose_base_to_supply(&mut self, mission: &mut Mission) -> Option<Point> {
        let base = self.state.alien_bases.get(self.dice.missions.below(self.state.alien_bases.len()))?;
        (mission.target, mission.host) = (base.id, base.host);
        Some(base.place)
    }

    /// Returns whether the base is still there.
    pub(super) fn deliver_supplies(&mut self, mission: &Mission) -> bool {
        // Until a base is destroyed, each is at the place of its number.
        let usual = self
            .state
            .alien_bases
            .get((mission.target as usize).wrapping_sub(1))
            .filter(|base| base.id == mission.target);
        let Some(index) =
            usual.map(|base| base.id as usize - 1).or_else(|| self.alien_base_index(mission.target))
        else {
            return false;
        };
        let base = &mut self.state.alien_bases[index];
        base.supply += 1;
        base.stealth -= [0.0, TRACKED_SUPPLY_COST][usize::from(mission.sight.is_tracked)];
        true
    }

    #[inline(never)]
    pub(super) fn search_for_alien_bases(&mut self, is_weekly: bool) {
        if self.state.alien_bases.is_empty() {
            return;
        }
        if is_weekly {
            self.search_by_the_nations();
        }
        // The player's chance grows with each supply, and is drawn once as a waiting time.
        let hides = self.rules.config.quirks.search_hides_bases;
        let can_be_found =
            |base: &AlienBase| base.found_at_interest.is_none() && !(hides && base.stealth < 0.0);
        let supplies = self
            .state
            .alien_bases
            .iter()
            .map(|base| if can_be_found(base) { f64::from(base.supply) } else { 0.0 });
        if self.state.search_left <= 0.0 {
            self.state.search_left = Wait::from_bits(self.dice.player.bits()).0;
        }
        self.state.search_left -= (supplies.clone().sum::<f64>() * self.rules.player.base_hazard) as f32;
        if self.state.search_left <= 0.0
            && let Some(index) = self.dice.player.weighted(supplies)
        {
            self.find_alien_base(index);
        }
    }

    fn search_by_the_nations(&mut self) {
        let (quirks, state, mut success) = (self.rules.config.quirks, &mut self.state, 1.0);
        for base in &mut state.alien_bases {
            let resistance = 1.0 + f64::from(state.infection.level_of(base.host)) / XVI_LEVEL_THAT_HALVES;
            let earlier = if quirks.search_compounds { success } else { 1.0 };
            success = f64::min(earlier * f64::from(base.supply) / resistance, 1e12);
            base.stealth -= success;
        }
        if !quirks.search_hides_bases {
            // An assault may destroy a base at once, which moves only those after it.
            for index in (0..state.alien_bases.len()).rev() {
                let base = &self.state.alien_bases[index];
                if base.stealth < 0.0 && base.found_at_interest.is_none() {
                    self.find_alien_base(index);
                }
            }
        }
    }

    pub(super) fn find_alien_base(&mut self, index: usize) {
        self.state.alien_bases[index].found_at_interest = Some(self.overall_interest());
        let AlienBase { id, place, .. } = self.state.alien_bases[index];
        self.emit(None, Event::AlienBaseFound { base: id });
        if !self.see_alien_base(id, place) {
            self.lose_track_of_alien_base(id);
        }
    }

    /// A site gets one visit, so a base that survives must be found again before the next assault.
    pub(super) fn lose_track_of_alien_base(&mut self, id: u32) {
        if let Some(index) = self.alien_base_index(id) {
            self.state.alien_bases[index].found_at_interest = None;
        }
    }

    /// There are no civilians in a base, so the nations do not care how the battle goes.
    pub(super) fn assault_alien_base(&mut self, squad: usize, id: u32) {
        let (rules, Some(index)) = (self.rules, self.alien_base_index(id)) else { return };
        let found_at = self.state.alien_bases[index].found_at_interest.take().unwrap_or_default();
        let bits = self.dice.player.bits();
        let wanted = rules.aliens.wanted(
            rules.aliens.team_size(rules.alien_bases.team, found_at),
            || self.overall_interest(),
            bits,
        );
        let aliens = rules.aliens.with_extras(wanted.min(rules.config.aliens.alien_base_limit), 0);
        if !self.fight(None, Some(squad), aliens, 0).is_won() {
            return;
        }
        self.take_spoils(None, None);
        self.state.alien_bases.remove(index);
        self.emit(None, Event::AlienBaseDestroyed { base: id });
        self.change_interests(None, &rules.alien_bases.on_destroyed, InterestCause::AlienBaseDestroyed);
        if self.state.alien_bases.is_empty() {
            self.change_interests(
                None,
                &rules.alien_bases.on_last_destroyed,
                InterestCause::AlienBaseDestroyed,
            );
        }
    }
}
