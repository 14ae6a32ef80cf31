//! A mission's way from arrival to its end.

use super::agenda::Agenda;
use super::mission::{Mission, Sight};
use super::{Campaign, Cancellation, Event, InterestCause, Listener};
use crate::globe::{Point, SiteKind, Weighted};
use crate::scenario::config::{MissionKind, Stage};
use crate::scenario::rules::{Category, Duration};

const SITE_TRIES: u32 = 10;

impl<'r, L: Listener, A: Agenda> Campaign<'r, L, A> {
    #[inline]
    pub(super) fn category(&self, mission: &Mission) -> &'r Category {
        &self.rules.categories[usize::from(mission.tag.category)]
    }

    #[inline(always)]
    pub(super) fn end_stage(&mut self, mission: &mut Mission) {
        match mission.stage {
            _ if mission.is_crashed => self.stop(mission),
            Stage::Waiting => self.begin_mission(mission),
            Stage::Arriving => self.end_arrival(mission),
            Stage::Patrolling => self.patrol(mission),
            Stage::ToSite => self.start_work(mission),
            Stage::Working => self.end_work(mission),
            Stage::Leaving => {
                let was_seen = mission.sight.is_detected || mission.was_site_seen;
                self.close(mission, Event::Succeeded { was_seen }, true);
            }
        }
    }

    fn end_arrival(&mut self, mission: &mut Mission) {
        let category = self.category(mission);
        let can_patrol = mission.ufo.is_some() || mission.kind == MissionKind::Intercept;
        if can_patrol && self.dice.missions.roll(category.patrol_chance) {
            self.start_patrol(mission, category.patrol);
        } else {
            self.go_to_site(mission);
        }
    }

    fn start_patrol(&mut self, mission: &mut Mission, length: Duration) {
        mission.stage = Stage::Patrolling;
        mission.patrol_end = self.now + length.ticks(self.dice.missions.bits());
        self.emit(mission.about(), Event::Moved { stage: Stage::Patrolling, until: mission.patrol_end });
        self.patrol(mission);
    }

    #[inline(never)]
    fn go_to_site(&mut self, mission: &mut Mission) {
        match self.choose_site(mission) {
            Ok(site) => self.travel(mission, Stage::ToSite, site),
            Err(cause) => self.cancel(mission, cause),
        }
    }

    #[inline(always)]
    fn choose_site(&mut self, mission: &mut Mission) -> Result<Point, Cancellation> {
        let kind = match mission.kind {
            MissionKind::BaseAttack => {
                return self.choose_base_to_attack(mission).ok_or(Cancellation::NoSite);
            }
            MissionKind::Supply => {
                return self.choose_base_to_supply(mission).ok_or(Cancellation::NoAlienBase);
            }
            _ if mission.is_subversion => SiteKind::Subversion,
            _ => self.category(mission).site,
        };
        let sites = &self.rules.sites;
        let choice = match mission.ufo {
            Some(_) => sites.of_kind(kind),
            None => self.sites_from_the_ground(kind),
        };
        let choice = choice.ok_or(Cancellation::NoSite)?;
        for _ in 0..SITE_TRIES {
            let bits = self.dice.missions.wide_bits();
            let (site, host) = sites.draw(choice, bits);
            if !self.state.forces.has_base_within(self.rules.base_clearance, site) {
                mission.host = host;
                return Ok(site);
            }
        }
        Err(Cancellation::NoSite)
    }

    /// XVI that starts from the ground prefers the nations that are infected already.
    #[cold]
    fn sites_from_the_ground(&mut self, kind: SiteKind) -> Option<&'r Weighted<u16>> {
        let rules = self.rules;
        if kind != SiteKind::Xvi {
            return rules.sites.of_kind(kind);
        }
        let weights = self.state.infection.levels.iter().map(|&level| 1.0 + f64::from(level));
        let nation = self.dice.missions.weighted(weights)?;
        let has_place = !self.dice.missions.chance(rules.config.sites.no_place_chance);
        rules.sites.for_xvi_in(nation).filter(|_| has_place)
    }

    #[inline(never)]
    fn start_work(&mut self, mission: &mut Mission) {
        let category = self.category(mission);
        let ticks = match mission.kind {
            MissionKind::BaseAttack => return self.attack_base(mission),
            MissionKind::Supply if !self.deliver_supplies(mission) => {
                return self.cancel(mission, Cancellation::NoAlienBase);
            }
            MissionKind::Xvi if mission.ufo.is_none() => 1,
            _ if mission.is_subversion => self.rules.timers.subversion.ticks(self.dice.missions.bits()),
            _ => category.work.ticks(self.dice.missions.bits()),
        };
        mission.stage = Stage::Working;
        mission.set_timer(self.now + ticks);
        let (host, is_subversion, until) = (mission.host, mission.is_subversion, self.now + ticks);
        self.emit(mission.about(), Event::Landed { place: mission.site(), host, until, is_subversion });
        if self.has_open_site(mission) {
            self.open_site(mission);
        } else if mission.kind == MissionKind::Building {
            self.build_alien_base(mission);
        }
    }

    /// Whether its work drains happiness, and can be found and attacked on the ground.
    #[inline]
    pub(super) fn has_open_site(&self, mission: &Mission) -> bool {
        use MissionKind::{Harvest, Recon, Terror, Xvi};
        mission.is_subversion || matches!(mission.kind, Recon | Harvest | Terror | Xvi)
    }

    #[inline]
    pub(super) fn open_site(&mut self, mission: &mut Mission) {
        mission.is_draining = true;
        self.state.add_drain(mission.host);
        if mission.kind == MissionKind::Xvi {
            self.state.infection.add_source(mission);
        }
        if (self.state.nations_to_drain() != 0) | self.state.infection.is_spreading() {
            self.expect_busy_midnight();
        }
        self.look_for_site(mission);
    }

    #[inline]
    fn leave_site(&mut self, mission: &mut Mission) {
        mission.sites_left += 1;
        let was_draining = std::mem::take(&mut mission.is_draining);
        self.state.remove_drains(mission.host, was_draining.into());
        if mission.kind == MissionKind::Xvi {
            self.state.infection.remove_source(mission);
        }
    }

    #[inline(never)]
    fn end_work(&mut self, mission: &mut Mission) {
        self.leave_site(mission);
        if mission.is_subversion {
            self.subvert(mission);
        }
        if self.dice.missions.roll(self.category(mission).again_chance) {
            self.go_to_site(mission);
        } else {
            // The base that it built or supplied is where XVI spreads on success.
            mission.worksite = mission.site();
            self.travel_anywhere(mission, Stage::Leaving);
        }
    }

    /// The player has ended the mission, or its crash site has expired.
    pub(super) fn stop(&mut self, mission: &mut Mission) {
        use MissionKind::{Harvest, Recon, Terror};
        let was_done = mission.stage == Stage::Leaving && !matches!(mission.kind, Recon | Harvest | Terror);
        // The game does not tell a subversion that was beaten on the ground from one that ran its course.
        let counts_as_success = was_done || mission.is_subversion && mission.stage == Stage::Working;
        self.leave_site(mission);
        self.close(mission, Event::Stopped, counts_as_success);
    }

    pub(super) fn cancel(&mut self, mission: &mut Mission, cause: Cancellation) {
        self.remove(mission, Event::Cancelled(cause));
    }

    #[inline(always)]
    fn remove(&mut self, mission: &mut Mission, event: Event) {
        mission.end();
        self.state.ufos -= u32::from(mission.ufo.is_some());
        self.emit(mission.about(), event);
    }

    #[inline(always)]
    fn close(&mut self, mission: &mut Mission, event: Event, is_success: bool) {
        self.remove(mission, event);
        let category = self.category(mission);
        let (changes, cause) = match is_success {
            false => (&category.on_failure, InterestCause::Failure),
            true if mission.is_subversion => (&category.on_subversion, InterestCause::Success),
            true => {
                if matches!(mission.kind, MissionKind::Building | MissionKind::Supply) {
                    self.expect_decay();
                    self.state.infection.spread(self.rules, mission.worksite, mission.host);
                }
                let state = &self.state;
                let by_bases = &category.on_success[usize::from(state.infection.has_started)];
                (&by_bases[usize::from(!state.alien_bases.is_empty())], InterestCause::Success)
            }
        };
        self.change_interests(mission.about(), changes, cause);
    }

    pub(super) fn crash(&mut self, mission: &mut Mission, place: Point, host: Option<u8>) {
        (mission.is_crashed, mission.leg.to, mission.crash_host) = (true, place, host);
        mission.sight = Sight { is_detected: true, ..Sight::default() };
        self.see_site(mission);
    }
}
