//! Sending squads to the sites that the player can see.
//!
//! A site waits only while no squad is free, so a new site never passes an older one.

use super::agenda::{Actor, Agenda, Moment};
use super::mission::{Mission, Missions};
use super::{Campaign, Event, Listener, Tag};
use crate::globe::{Point, whole_part};
use crate::scenario::rules::{StaffKind, Tick};

/// The n-th squad lives at the n-th base.
pub(super) struct Squad {
    pub soldiers: u32,
    pub works_from: Tick,
    is_busy: bool,
    /// Where it is flying to, and when it will be back and rested.
    errand: Option<(Target, Tick)>,
}

impl Squad {
    pub fn new(soldiers: u32, works_from: Tick) -> Self {
        Self { soldiers, works_from, is_busy: false, errand: None }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Target {
    Site { slot: u32, tag: Tag, sites_left: u32 },
    AlienBase(u32),
}

impl<L: Listener, A: Agenda> Campaign<'_, L, A> {
    #[inline]
    pub(super) fn see_site(&mut self, mission: &mut Mission) {
        mission.was_site_seen = true;
        if self.wants_site(mission.about()) {
            let target =
                Target::Site { slot: mission.slot, tag: mission.tag, sites_left: mission.sites_left };
            if let Some(squad) = self.send_or_queue(target, mission.site(), mission.is_draining) {
                self.fight_at_site(squad, mission);
            }
        }
    }

    /// Returns whether the player wants to assault it.
    pub(super) fn see_alien_base(&mut self, id: u32, place: Point) -> bool {
        let is_wanted = self.wants_site(None);
        if is_wanted && let Some(squad) = self.send_or_queue(Target::AlienBase(id), place, false) {
            self.assault_alien_base(squad, id);
        }
        is_wanted
    }

    #[inline]
    fn wants_site(&mut self, about: Option<Tag>) -> bool {
        let is_wanted = self.dice.player.chance(self.rules.config.player.ground.respond);
        self.emit(about, Event::SiteSeen { is_wanted });
        is_wanted
    }

    /// Returns the squad if it is there at once.
    fn send_or_queue(&mut self, target: Target, place: Point, is_urgent: bool) -> Option<usize> {
        let Some(squad) = self.nearest_free_squad(place) else {
            self.state.forces.waiting[usize::from(!is_urgent)].push_back(target);
            return None;
        };
        let player = &self.rules.player;
        if player.is_instant {
            return Some(squad);
        }
        let home = self.state.forces.bases[squad].post.place;
        let flight = whole_part(home.degrees_to(place) * player.dropship_ticks_per_degree + 0.5);
        let arrives = self.now + (player.ground_delay + flight).max(1);
        self.state.forces.squads[squad].errand = Some((target, arrives + (flight + player.rest).max(1)));
        self.occupy_squad(squad, arrives);
        self.emit(target.about(), Event::SquadSent { squad: squad as u8, arrives });
        None
    }

    /// The player acts after the missions have moved on.
    fn occupy_squad(&mut self, squad: usize, until: Tick) {
        self.state.forces.squads[squad].is_busy = true;
        self.agenda.enrol(Actor::squad(squad), u32::MAX / 2 + squad as u32);
        self.agenda.push(Moment::timer(until), Actor::squad(squad));
    }

    /// Refills the squads that are at home, and finds the nearest full one.
    #[inline]
    fn nearest_free_squad(&mut self, place: Point) -> Option<usize> {
        let (size, mut nearest) = (self.rules.config.player.ground.squad_size, None);
        for index in 0..self.state.forces.squads.len() {
            let (squad, base) = (&self.state.forces.squads[index], &self.state.forces.bases[index]);
            if squad.is_busy || squad.works_from > self.now || !base.is_working {
                continue;
            }
            let (closeness, missing) = (place.dot(base.post.place), size - squad.soldiers);
            let recruits = if missing > 0 { self.state.hire(StaffKind::Soldier, missing) } else { 0 };
            self.state.forces.squads[index].soldiers += recruits;
            if recruits == missing && nearest.is_none_or(|(_, best)| closeness > best) {
                nearest = Some((index, closeness));
            }
        }
        nearest.map(|(index, _)| index)
    }

    /// A squad has reached its site, or is free again.
    #[inline(never)]
    pub(super) fn move_squad(&mut self, squad: usize, missions: &mut Missions) {
        let Some((target, free_at)) = self.state.forces.squads[squad].errand.take() else {
            self.state.forces.squads[squad].is_busy = false;
            return self.serve_waiting_sites(missions);
        };
        self.occupy_squad(squad, free_at);
        if self.state.forces.bases[squad].is_lost {
            if let Target::AlienBase(id) = target {
                self.lose_track_of_alien_base(id);
            }
        } else if self.place_of(target, missions).is_some() {
            self.fight_at(squad, target, missions);
        } else {
            self.emit(target.about(), Event::SquadTooLate { squad: squad as u8 });
        }
    }

    pub(super) fn serve_waiting_sites(&mut self, missions: &mut Missions) {
        for queue in 0..2 {
            while let Some(&target) = self.state.forces.waiting[queue].front() {
                let place = self.place_of(target, missions);
                if place.is_some_and(|place| self.has_stopped() || self.nearest_free_squad(place).is_none()) {
                    return;
                }
                self.state.forces.waiting[queue].pop_front();
                if let Some(squad) = place.and_then(|place| self.send_or_queue(target, place, queue == 0)) {
                    self.fight_at(squad, target, missions);
                }
            }
        }
    }

    /// Where the target is, if it is still there.
    fn place_of(&self, target: Target, missions: &mut Missions) -> Option<Point> {
        match target {
            Target::Site { slot, tag, sites_left } => {
                let mission = missions.get(slot);
                (mission.tag == tag && mission.sites_left == sites_left && !mission.is_over)
                    .then(|| mission.site())
            }
            Target::AlienBase(id) => {
                self.alien_base_index(id).map(|index| self.state.alien_bases[index].place)
            }
        }
    }

    fn fight_at(&mut self, squad: usize, target: Target, missions: &mut Missions) {
        match target {
            Target::Site { slot, .. } => self.fight_at_site(squad, missions.get(slot)),
            Target::AlienBase(id) => self.assault_alien_base(squad, id),
        }
    }
}

impl Target {
    fn about(self) -> Option<Tag> {
        match self {
            Self::Site { tag, .. } => Some(tag),
            Self::AlienBase(_) => None,
        }
    }
}
