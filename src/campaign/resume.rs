//! Putting a saved game's forces, alien bases and missions back in play.

use super::agenda::Agenda;
use super::mission::{Mission, Missions};
use super::squads::Squad;
use super::{Campaign, Listener};
use crate::globe::{Leg, Point};
use crate::scenario::config::{MissionKind, Stage, StartConfig};
use crate::scenario::rules::{ResumedMission, StaffKind, hours_to_ticks};

impl<L: Listener, A: Agenda> Campaign<'_, L, A> {
    pub(super) fn resume(&mut self, missions: &mut Missions) {
        let rules = self.rules;
        rules.config.start.iter().for_each(|saved| self.resume_forces(saved));
        for saved in &rules.start.alien_bases {
            let place = saved.at.point();
            self.add_alien_base(place, rules.sites.likeliest_host(place), saved.supply, saved.stealth);
            if saved.found {
                self.find_alien_base(self.state.alien_bases.len() - 1);
            }
        }
        for resumed in &rules.start.missions {
            let mission = self.new_mission(resumed.category, resumed.saved.birth_interest, missions);
            mission.team = rules.aliens.team_size(self.category(mission).team, resumed.saved.birth_interest);
            self.resume_mission(mission, resumed);
            if !mission.is_over {
                self.schedule(mission);
            }
        }
    }

    /// Adds the squads and laboratories past the first, so that the player does not buy them again.
    fn resume_forces(&mut self, saved: &StartConfig) {
        let (config, forces) = (&self.rules.config, &mut self.state.forces);
        let size = config.player.ground.squad_size;
        let mut soldiers = self.state.hired[StaffKind::Soldier as usize];
        for base in forces.bases.iter_mut().take(saved.squads).skip(1) {
            soldiers = soldiers.saturating_sub(size);
            base.upkeep += config.prices.squad.upkeep;
            forces.squads.push(Squad::new(soldiers.min(size), 0));
        }
        forces.laboratories.resize(saved.laboratories - 1, 0);
    }

    fn resume_mission(
        &mut self,
        mission: &mut Mission,
        ResumedMission { saved, ufo, host, .. }: &ResumedMission,
    ) {
        let timer = self.now + hours_to_ticks(saved.days_left * 24.0).max(1);
        mission.set_timer(timer);
        mission.stage = saved.stage;
        mission.start_luck = (self.dice.missions.bits() >> 8) as f32 / (1 << 24) as f32;
        if saved.stage == Stage::Waiting {
            self.state.missions_waiting += 1;
            return;
        }
        let [at, to] = [saved.at, saved.to]
            .map(|place| place.map_or_else(|| self.dice.places.next(), |place| place.point()));
        let site = if saved.stage == Stage::ToSite && !saved.crashed { to } else { at };
        (mission.ufo, mission.team_luck) = (*ufo, self.dice.missions.bits());
        mission.aliens = self.count_aliens(mission) as u8;
        let speed = ufo.map(|ufo| self.rules.ufos[usize::from(ufo)].speed).unwrap_or_default();
        (mission.leg, mission.worksite) = (Leg::at_rest(at, speed), site);
        mission.host = host.or_else(|| self.rules.sites.likeliest_host(site));
        (mission.sight.is_detected, mission.sight.is_tracked) =
            (saved.detected || saved.tracked, saved.tracked);
        mission.target = self.target_nearest(mission, site);
        self.state.ufos += u32::from(ufo.is_some());
        match saved.stage {
            _ if saved.crashed => self.crash(mission, at, mission.host),
            Stage::Patrolling => {
                mission.patrol_end = timer;
                self.patrol(mission);
            }
            // The battle for the base has not been fought yet.
            Stage::Working if mission.kind == MissionKind::BaseAttack => {
                self.travel(mission, Stage::ToSite, at)
            }
            Stage::Working if self.has_open_site(mission) => self.open_site(mission),
            Stage::Waiting | Stage::Working => {}
            Stage::Arriving | Stage::ToSite | Stage::Leaving => self.travel(mission, saved.stage, to),
        }
    }

    /// The base that a mission bound for `site` must be after.
    fn target_nearest(&self, mission: &Mission, site: Point) -> u32 {
        let nearest = |bases: &mut dyn Iterator<Item = (u32, Point)>| {
            bases.max_by(|a, b| a.1.dot(site).total_cmp(&b.1.dot(site))).map_or(0, |base| base.0)
        };
        match mission.kind {
            MissionKind::Supply => {
                nearest(&mut self.state.alien_bases.iter().map(|base| (base.id, base.place)))
            }
            _ => nearest(&mut (0..).zip(self.state.forces.bases.iter().map(|base| base.post.place))),
        }
    }
}
