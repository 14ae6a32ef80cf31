//! Putting a saved mission back in play.

use super::Aliens;
use super::mission::{Missions, Progress};
use crate::campaign::forces::{Bases, Contact};
use crate::campaign::{Context, Listener};
use crate::globe::Leg;
use crate::scenario::config::{MissionKind, Stage};
use crate::scenario::rules::ResumedMission;
use crate::units::{MissionId, Ticks};

impl Missions {
    pub fn resume(
        &mut self,
        &ResumedMission { ref saved, category, ufo, host }: &ResumedMission,
        aliens: &mut Aliens,
        bases: &Bases,
        cx: &mut Context<impl Listener>,
    ) -> (MissionId, Progress) {
        let (rules, time_left) = (cx.rules, Ticks::of_days(saved.days_left).max(Ticks::ONE));
        let mission = self.add(category, saved.birth_interest, rules);
        mission.team = rules.aliens.team_size(rules.categories[category].team, saved.birth_interest);
        mission.start_luck = (cx.dice.missions.bits() >> 8) as f32 / (1 << 24) as f32;
        if saved.stage == Stage::Waiting {
            mission.wait(time_left, &mut aliens.fleet, cx);
            return (mission.id, Progress::Hidden);
        }
        let [at, to] =
            [saved.at, saved.to].map(|it| it.map_or_else(|| cx.dice.places.next(), |it| it.point()));
        let site = if saved.stage == Stage::ToSite && !saved.crashed { to } else { at };
        (mission.stage, mission.timer) = (saved.stage, cx.now() + time_left);
        (mission.ufo, mission.team_luck) = (ufo, cx.dice.missions.bits());
        mission.flight.leg = Leg::at_rest(at, ufo.map(|ufo| rules.ufos[ufo].speed).unwrap_or_default());
        (mission.worksite, mission.host) = (site, host.or_else(|| rules.sites.likeliest_host(site)));
        mission.contact = Contact::saved(saved.detected, saved.tracked);
        mission.supplies = aliens.bases.nearest(site).unwrap_or_default();
        mission.attacks = bases.nearest(site).unwrap_or_default();
        aliens.fleet.add(ufo);
        let progress = match saved.stage {
            _ if saved.crashed => mission.crash((at, mission.host), mission.timer, aliens, cx),
            Stage::Patrolling => mission.patrol(true, aliens, cx),
            // The battle for the base has not been fought yet.
            Stage::Working if mission.kind == MissionKind::BaseAttack => {
                mission.travel(Stage::ToSite, at, aliens, cx)
            }
            Stage::Working => mission.work_until(mission.timer, aliens, cx),
            stage => mission.travel(stage, to, aliens, cx),
        };
        (mission.id, progress)
    }
}
