//! What takes a UFO off its mission's way: a fight, or a downed dropship.

use super::Aliens;
use super::mission::{Mission, Progress};
use crate::campaign::agenda::Phase;
use crate::campaign::{Context, Listener};
use crate::globe::{Leg, Point};
use crate::scenario::config::{MissionKind, Stage};
use crate::units::{NationId, Ticks};

impl Mission {
    pub fn is_diverted(&self) -> bool {
        self.record.is_diverted
    }

    pub fn is_in_the_air(&self) -> bool {
        self.ufo.is_some() && (self.is_flying || self.record.is_diverted) && !self.is_crashed
    }

    /// An intercept mission hunts during its work.
    pub fn hunts(&self) -> bool {
        self.kind == MissionKind::Intercept && self.stage == Stage::Patrolling
    }

    /// No arrival or timer ends a stage while it is after a craft.
    pub fn divert(&mut self, aliens: &mut Aliens, cx: &mut Context<impl Listener>) {
        self.break_off(aliens, cx);
        self.record.is_diverted = true;
    }

    /// Goes on with its stage, on a new course.
    pub fn fly_on(
        &mut self,
        [from, to]: [Point; 2],
        aliens: &mut Aliens,
        cx: &mut Context<impl Listener>,
    ) -> Progress {
        self.stop_at(from, aliens, cx);
        let leg = self.flight.leg.onward(to);
        match self.stage {
            Stage::Patrolling if cx.now() >= self.timer => {
                self.fly(self.flight.leg.onward(from), Phase::Timers, aliens, cx)
            }
            Stage::Patrolling => {
                let leg = leg.cut_short((self.timer - cx.now()).0);
                let is_last = cx.now() + Ticks(leg.ticks) == self.timer;
                self.fly(leg, if is_last { Phase::Timers } else { Phase::Flights }, aliens, cx)
            }
            _ => self.fly(leg, Phase::Flights, aliens, cx),
        }
    }

    /// Its mission is dropped with no change of interest, and it flies to the wreck to land there.
    pub fn turn_to_wreck(
        &mut self,
        [from, wreck]: [Point; 2],
        host: Option<NationId>,
        stranded: [u8; 2],
        aliens: &mut Aliens,
        cx: &mut Context<impl Listener>,
    ) -> Progress {
        self.stop_at(from, aliens, cx);
        (self.record.stranded, self.record.raid, self.host) = (Some(stranded), None, host);
        (self.kind, self.is_subversion) = (MissionKind::Intercept, false);
        if let Some(category) = cx.rules.config.categories.values().position(|it| it.kind == self.kind) {
            self.team = cx.rules.aliens.team_size(cx.rules.categories[category].team, self.birth_interest());
        }
        self.travel(Stage::ToSite, wreck, aliens, cx)
    }

    fn stop_at(&mut self, place: Point, aliens: &mut Aliens, cx: &mut Context<impl Listener>) {
        self.break_off(aliens, cx);
        self.record.is_diverted = false;
        if let Some(ufo) = self.ufo {
            self.flight.leg = Leg::at_rest(place, cx.rules.ufos[ufo].speed);
        }
    }

    /// After a lost battle the next one meets a whole new team, on the same map.
    pub fn draw_new_team(&mut self, bits: u32) {
        self.team_luck = bits & 0xffff_0000 | self.team_luck & 0xffff;
    }
}
