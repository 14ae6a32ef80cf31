//! Ground battles, the defence of bases, and their spoils.

use super::agenda::Agenda;
use super::mission::Mission;
use super::{Campaign, Cancellation, Event, Listener, Purchase, Tag};
use crate::globe::Point;
use crate::scenario::config::{Buyer, MAX_ALIENS, MissionKind, Stage};
use crate::scenario::rules::{BattleResult, StaffKind};

/// An offer for a UFO is its price, give or take this share.
const OFFER_SPREAD: f64 = 0.15;
/// An offer falls by a factor of e for this many XVI levels.
const XVI_LEVELS_PER_DISCOUNT: f64 = 20.0;

/// How a battle went, as far as the nations care.
#[derive(Clone, Copy)]
pub(super) struct Battle {
    pub aliens: u32,
    pub aliens_left: u8,
    pub civilians: u8,
    pub civilians_dead: u8,
}

impl Battle {
    pub fn is_won(self) -> bool {
        self.aliens_left == 0
    }
}

impl<L: Listener, A: Agenda> Campaign<'_, L, A> {
    #[inline]
    fn aliens_in(&self, mission: &Mission) -> u32 {
        if self.rules.aliens.follows_current_interest() {
            self.count_aliens(mission)
        } else {
            mission.aliens.into()
        }
    }

    #[inline(always)]
    pub(super) fn count_aliens(&self, mission: &Mission) -> u32 {
        let rules = self.rules;
        let wanted = rules.aliens.wanted(mission.team, || self.overall_interest(), mission.team_luck);
        let crew = mission.ufo.map_or(MAX_ALIENS, |ufo| rules.ufos[usize::from(ufo)].crew);
        let room = if mission.kind == MissionKind::BaseAttack {
            rules.config.aliens.base_defence_limit
        } else {
            rules.aliens.map_limit(mission.team_luck)
        };
        rules.aliens.with_extras(wanted.min(crew).min(room), mission.extra_aliens)
    }

    /// After a lost battle the mission carries on.
    pub(super) fn fight_at_site(&mut self, squad: usize, mission: &mut Mission) {
        let (rules, bits) = (self.rules, self.dice.player.bits());
        let (host, civilians) = match mission.crash_host {
            _ if !mission.is_crashed => (mission.host, rules.civilians.pick(bits)),
            Some(host) => (Some(host), rules.nations[usize::from(host)].civilians.pick(bits)),
            None => (None, rules.config.sites.civilians[4]),
        };
        let battle = self.fight(mission.about(), Some(squad), self.aliens_in(mission), civilians);
        self.judge_battle(mission.about(), host, battle);
        if battle.is_won() {
            self.take_spoils(mission.about(), mission.ufo);
            self.stop(mission);
        }
    }

    /// With no squad it is a base's defence, which costs no staff.
    #[inline(always)]
    pub(super) fn fight(
        &mut self,
        about: Option<Tag>,
        squad: Option<usize>,
        aliens: u32,
        civilians: u8,
    ) -> Battle {
        let (rules, dice) = (self.rules, &mut self.dice.player);
        let result = rules.player.battles.fight(aliens, || (self.state.research_done(rules), dice.bits()));
        let (aliens_left, soldiers_dead, civilians_dead) = match result {
            BattleResult::Won { soldiers_dead } => {
                let saved = rules.config.player.battle.saved;
                let dead =
                    if saved < 1.0 { (0..civilians).filter(|_| !dice.chance(saved)).count() } else { 0 };
                (0, soldiers_dead, dead as u8)
            }
            BattleResult::Lost { aliens_left } => {
                (aliens_left, rules.config.player.ground.squad_size as u8, civilians)
            }
        };
        let soldiers_dead = squad.map_or(0, |squad| {
            self.state.forces.squads[squad].soldiers -= u32::from(soldiers_dead);
            self.state.hired[StaffKind::Soldier as usize] -= u32::from(soldiers_dead);
            soldiers_dead
        });
        self.emit(about, Event::Battle { aliens, civilians, civilians_dead, soldiers_dead, result });
        Battle { aliens, aliens_left, civilians, civilians_dead }
    }

    #[inline(never)]
    pub(super) fn choose_base_to_attack(&mut self, mission: &mut Mission) -> Option<Point> {
        let (rules, state) = (self.rules, &self.state);
        let weights = state.forces.bases.iter().map(|base| match base.is_working {
            true if rules.config.base_attack.weighted => {
                let level = state.infection.level_of(rules.sites.likeliest_host(base.post.place));
                (1.0 + base.knowledge) * (1.0 + rules.config.base_attack.per_xvi_level * f64::from(level))
            }
            is_working => f64::from(u8::from(is_working)),
        });
        let base = self.dice.missions.weighted(weights)?;
        mission.target = base as u32;
        Some(state.forces.bases[base].post.place)
    }

    #[inline(never)]
    pub(super) fn attack_base(&mut self, mission: &mut Mission) {
        let base = mission.target as usize;
        if !self.state.forces.bases.get(base).is_some_and(|base| base.is_working) {
            return self.cancel(mission, Cancellation::NoSite);
        }
        mission.was_site_seen = true;
        self.emit(mission.about(), Event::BaseAttacked { base: base as u8 });
        if self.fight(mission.about(), None, self.aliens_in(mission), 0).is_won() {
            self.take_spoils(mission.about(), mission.ufo);
            return self.stop(mission);
        }
        self.state.lose_base(base, self.now);
        self.emit(mission.about(), Event::BaseLost { base: base as u8 });
        self.check_loss();
        self.travel_anywhere(mission, Stage::Leaving);
    }

    #[inline(always)]
    pub(super) fn take_spoils(&mut self, about: Option<Tag>, ufo: Option<u8>) {
        let spoils = &self.rules.config.player.spoils;
        if self.has_stopped() {
            return;
        }
        if spoils.other_sales > 0 {
            self.earn(spoils.other_sales);
            self.emit(about, Event::Loot { credits: spoils.other_sales });
        }
        match ufo.filter(|_| spoils.recover_ufos) {
            Some(ufo) if self.state.stored_ufos >> ufo & 1 == 0 => self.store(about, ufo),
            Some(ufo) => self.sell(about, ufo),
            None => {}
        }
    }

    fn store(&mut self, about: Option<Tag>, ufo: u8) {
        let config = &self.rules.config;
        if self.state.stored_ufos == 0 {
            self.pay_for(Purchase::Yard, config.prices.yard);
            self.check_loss();
        }
        self.state.stored_ufos |= 1 << ufo;
        if self.rules.victory_ufo == Some(ufo) {
            self.state.victory_at = Some(self.state.research + f64::from(config.research.victory_points));
        }
        self.emit(about, Event::Stored { ufo });
    }

    fn sell(&mut self, about: Option<Tag>, ufo: u8) {
        let (price, state, dice) =
            (self.rules.ufos[usize::from(ufo)].price, &self.state, &mut self.dice.player);
        let mut offer = |nation: usize| {
            let offer = (price * (1.0 - OFFER_SPREAD + 2.0 * OFFER_SPREAD * dice.unit())) as i64;
            match state.infection.levels[nation] {
                0 => (nation, offer),
                level => {
                    (nation, (offer as f64 * libm::exp(-f64::from(level) / XVI_LEVELS_PER_DISCOUNT)) as i64)
                }
            }
        };
        let nations = 0..state.happiness.len();
        let by_happiness = |a: &usize, b: &usize| state.happiness[*a].total_cmp(&state.happiness[*b]);
        let sale = match self.rules.config.player.spoils.buyer {
            Buyer::BestOffer => nations.map(offer).max_by_key(|offer| offer.1),
            Buyer::Unhappiest => nations.min_by(by_happiness).map(&mut offer),
            Buyer::Happiest => nations.max_by(by_happiness).map(&mut offer),
        };
        if let Some((nation, credits)) = sale {
            self.earn(credits);
            self.emit(about, Event::Sold { ufo, nation: nation as u8, credits });
            self.judge_sale(about, nation);
        }
    }
}
