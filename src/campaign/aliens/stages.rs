//! A mission's way: it arrives, goes to its site or patrols, works, and leaves.

use super::Aliens;
use super::mission::{Mission, Progress};
use crate::campaign::agenda::Phase;
use crate::campaign::earth::Nations;
use crate::campaign::flight::Flight;
use crate::campaign::forces::{Bases, Installation};
use crate::campaign::{Cancellation, Context, Event, InterestCause, Listener};
use crate::globe::{LatLon, Leg, Point};
use crate::scenario::config::MissionKind::{
    BaseAttack, Building, Harvest, Intercept, Recon, Supply, Terror, Xvi,
};
use crate::scenario::config::Stage;
use crate::units::{NationId, Tick, Ticks};

/// A raider flies between points drawn around its target, with this deviation in degrees.
const RAID_SPREAD: f64 = 2.0;

impl Mission {
    /// A flight has arrived, or a timer has run out. `is_followed` says whether the player may yet act on
    /// where the UFO flies.
    #[inline(always)]
    pub fn end_stage(
        &mut self,
        is_followed: impl FnOnce(&Self) -> bool,
        aliens: &mut Aliens,
        bases: &Bases,
        nations: &mut Nations,
        cx: &mut Context<impl Listener>,
    ) -> Progress {
        self.is_flying = false;
        match self.stage {
            _ if self.is_crashed => self.stop(aliens, cx),
            Stage::Waiting => self.begin(aliens, cx),
            Stage::Arriving => match self.starts_patrol(cx) {
                true => self.patrol(is_followed(self), aliens, cx),
                false => self.go_to_site(aliens, bases, cx),
            },
            Stage::Patrolling => self.patrol(is_followed(self), aliens, cx),
            Stage::ToSite => self.start_work(aliens, bases, cx),
            Stage::Working => self.end_work(aliens, bases, nations, cx),
            Stage::Leaving => {
                self.remove(Event::Succeeded { was_seen: self.contact.was_ever_seen() }, aliens, cx);
                self.succeed(aliens, cx)
            }
        }
    }

    /// An intercept mission patrols in place of landing, and so do some recons that have a UFO.
    fn starts_patrol(&mut self, cx: &mut Context<impl Listener>) -> bool {
        let category = self.rules(cx);
        let can_patrol = self.ufo.is_some() || self.kind == Intercept;
        let patrols = can_patrol && cx.dice.missions.roll(category.patrol_chance);
        if patrols {
            self.stage = Stage::Patrolling;
            let (flight, length) = match self.record.raid.zip(cx.rules.timers.raid) {
                Some((raid, length)) => (Ticks(self.flight.leg.onward(raid.place).ticks), length),
                None => (Ticks::NONE, category.patrol),
            };
            self.timer = cx.now() + flight + length.ticks(cx.dice.missions.bits());
            cx.emit(self.tag(), Event::Moved { stage: self.stage, until: self.timer });
        }
        patrols
    }

    /// Flies on from one random point to the next, until the timer ends.
    pub(super) fn patrol(
        &mut self,
        is_followed: bool,
        aliens: &mut Aliens,
        cx: &mut Context<impl Listener>,
    ) -> Progress {
        if cx.now() >= self.timer {
            return self.travel_anywhere(Stage::Leaving, aliens, cx);
        }
        let to = self.next_waypoint(cx);
        if self.ufo.is_none() || !is_followed && !aliens.knowledge.heeds_flybys() {
            // Nobody will look where it goes, and it ends at a random point like any other.
            return self.skip_to(to, self.timer, cx);
        }
        let leg = self.flight.leg.onward(to).cut_short((self.timer - cx.now()).0);
        let is_last = cx.now() + Ticks(leg.ticks) == self.timer;
        self.fly(leg, if is_last { Phase::Timers } else { Phase::Flights }, aliens, cx)
    }

    /// The next point of a patrol.
    fn next_waypoint(&self, cx: &mut Context<impl Listener>) -> Point {
        let Some(Installation { place, .. }) = self.record.raid else { return cx.dice.places.next() };
        // Two normal numbers, by Box and Muller.
        let distance = RAID_SPREAD * (-2.0 * libm::log(1.0 - cx.dice.missions.unit())).sqrt();
        let (north, east) = libm::sincos(std::f64::consts::TAU * cx.dice.missions.unit());
        let LatLon(latitude, longitude) = place.lat_lon();
        LatLon(latitude + distance * north, longitude + distance * east).point()
    }

    fn go_to_site(
        &mut self,
        aliens: &mut Aliens,
        bases: &Bases,
        cx: &mut Context<impl Listener>,
    ) -> Progress {
        match self.choose_site(aliens, bases, cx) {
            Ok(site) => self.travel(Stage::ToSite, site, aliens, cx),
            Err(cause) => self.cancel(cause, aliens, cx),
        }
    }

    /// A base exists, and has its supplies, from the start of the work.
    fn start_work(
        &mut self,
        aliens: &mut Aliens,
        bases: &Bases,
        cx: &mut Context<impl Listener>,
    ) -> Progress {
        let length = match self.kind {
            BaseAttack if bases.works(self.attacks) => return Progress::ReachedBase(self.attacks),
            BaseAttack => return self.cancel(Cancellation::NoSite, aliens, cx),
            Supply if !aliens.bases.supply(self.supplies, self.contact.is_tracked()) => {
                return self.cancel(Cancellation::NoAlienBase, aliens, cx);
            }
            _ if self.record.stranded.is_some() => cx.rules.timers.rescue.ticks(cx.dice.missions.bits()),
            Xvi if self.ufo.is_none() => Ticks::ONE,
            _ if self.is_subversion => cx.rules.timers.subversion.ticks(cx.dice.missions.bits()),
            _ => self.rules(cx).work.ticks(cx.dice.missions.bits()),
        };
        let (place, host, is_subversion, until) =
            (self.site(), self.host, self.is_subversion, cx.now() + length);
        cx.emit(self.tag(), Event::Landed { place, host, until, is_subversion });
        if self.kind == Building && !is_subversion {
            aliens.bases.build(place, host, self.tag(), cx);
        }
        self.work_until(until, aliens, cx)
    }

    /// Supply and base building can be stopped only in the air.
    #[inline(always)]
    pub(super) fn work_until(
        &mut self,
        until: Tick,
        aliens: &mut Aliens,
        cx: &mut Context<impl Listener>,
    ) -> Progress {
        (self.stage, self.timer) = (Stage::Working, until);
        self.end_stage_at(Phase::Timers, until, cx);
        if self.is_subversion
            || matches!(self.kind, Recon | Harvest | Terror | Xvi)
            || self.record.stranded.is_some()
        {
            aliens.sites.open(self, cx);
            return Progress::SiteOpened;
        }
        Progress::Hidden
    }

    /// The subversion's penalty falls now. A recon may go on to another site.
    fn end_work(
        &mut self,
        aliens: &mut Aliens,
        bases: &Bases,
        nations: &mut Nations,
        cx: &mut Context<impl Listener>,
    ) -> Progress {
        aliens.sites.close(self);
        if let Some(host) = self.host.filter(|_| self.is_subversion) {
            nations.subvert(host, self.tag(), cx);
        }
        if self.record.stranded.is_none() && cx.dice.missions.roll(self.rules(cx).again_chance) {
            return self.go_to_site(aliens, bases, cx);
        }
        self.leave(aliens, cx)
    }

    pub fn leave(&mut self, aliens: &mut Aliens, cx: &mut Context<impl Listener>) -> Progress {
        self.worksite = self.site();
        self.travel_anywhere(Stage::Leaving, aliens, cx)
    }

    #[inline(always)]
    pub(super) fn travel_anywhere(
        &mut self,
        stage: Stage,
        aliens: &mut Aliens,
        cx: &mut Context<impl Listener>,
    ) -> Progress {
        let to = if self.ufo.is_some() { cx.dice.places.next() } else { self.site() };
        self.travel(stage, to, aliens, cx)
    }

    /// With no UFO, a journey lasts one tick.
    #[inline(always)]
    pub(super) fn travel(
        &mut self,
        stage: Stage,
        to: Point,
        aliens: &mut Aliens,
        cx: &mut Context<impl Listener>,
    ) -> Progress {
        self.stage = stage;
        let (progress, until) = match self.ufo {
            Some(_) => (self.fly(self.flight.leg.onward(to), Phase::Flights, aliens, cx), self.flight.end()),
            None => (self.skip_to(to, cx.now().next(), cx), cx.now().next()),
        };
        cx.emit(self.tag(), Event::Moved { stage, until });
        progress
    }

    #[inline(always)]
    pub(super) fn fly(
        &mut self,
        leg: Leg,
        ends_in: Phase,
        aliens: &mut Aliens,
        cx: &mut Context<impl Listener>,
    ) -> Progress {
        (self.flight, self.is_flying) = (Flight { leg, start: cx.now() }, true);
        self.end_stage_at(ends_in, self.flight.end(), cx);
        aliens.knowledge.note_flight(self.id, &self.flight);
        Progress::Flying
    }

    fn skip_to(&mut self, place: Point, until: Tick, cx: &mut Context<impl Listener>) -> Progress {
        self.flight.leg.to = place;
        self.end_stage_at(Phase::Timers, until, cx);
        Progress::Hidden
    }

    /// Its flight is over before it has arrived.
    #[inline(always)]
    pub(super) fn break_off(&mut self, aliens: &mut Aliens, cx: &mut Context<impl Listener>) {
        if std::mem::take(&mut self.is_flying) {
            aliens.knowledge.break_off_flight(self.id, cx.now());
        }
        cx.agenda.withdraw_mission(self.id);
    }

    /// A UFO downed over land becomes a crash site, with no drain.
    pub fn crash(
        &mut self,
        (place, host): (Point, Option<NationId>),
        until: Tick,
        aliens: &mut Aliens,
        cx: &mut Context<impl Listener>,
    ) -> Progress {
        self.break_off(aliens, cx);
        (self.is_crashed, self.flight.leg.to, self.crash_host) = (true, place, host);
        self.end_stage_at(Phase::Timers, until, cx);
        Progress::Crashed
    }

    /// The player has ended the mission, or its crash site has expired. That is a failure, but for some
    /// kinds that were already leaving, and for a subversion that is beaten on the ground.
    pub fn stop(&mut self, aliens: &mut Aliens, cx: &mut Context<impl Listener>) -> Progress {
        aliens.sites.close(self);
        self.remove(Event::Stopped, aliens, cx);
        let was_done = self.stage == Stage::Leaving && !matches!(self.kind, Recon | Harvest | Terror);
        if was_done || self.record.stranded.is_some() || self.is_subversion && self.stage == Stage::Working {
            return self.succeed(aliens, cx);
        }
        let changes = self.rules(cx).on_failure.iter().copied();
        aliens.interest.change(changes, InterestCause::Failure, Some(self.tag()), cx);
        Progress::Over
    }

    /// A base that was built or supplied spreads XVI.
    #[inline(always)]
    fn succeed(&mut self, aliens: &mut Aliens, cx: &mut Context<impl Listener>) -> Progress {
        // However it ends, a mission that was dropped for a wreck changes no interest.
        if self.record.stranded.is_some() {
            return Progress::Over;
        }
        if matches!(self.kind, Building | Supply) && !self.is_subversion {
            aliens.infection.spread(self.worksite, self.host, cx);
        }
        let changes = match self.is_subversion {
            true => &self.rules(cx).on_subversion,
            false => self.rules(cx).on_success(aliens.infection.has_started(), !aliens.bases.is_empty()),
        };
        aliens.interest.change(changes.iter().copied(), InterestCause::Success, Some(self.tag()), cx);
        Progress::Over
    }

    /// Cancelling leaves the category's interest as it was.
    pub(super) fn cancel(
        &mut self,
        cause: Cancellation,
        aliens: &mut Aliens,
        cx: &mut Context<impl Listener>,
    ) -> Progress {
        self.remove(Event::Cancelled(cause), aliens, cx);
        Progress::Over
    }

    #[inline(always)]
    fn remove(&mut self, event: Event, aliens: &mut Aliens, cx: &mut Context<impl Listener>) {
        self.break_off(aliens, cx);
        self.is_over = true;
        aliens.fleet.remove(self.ufo);
        cx.emit(self.tag(), event);
    }
}
