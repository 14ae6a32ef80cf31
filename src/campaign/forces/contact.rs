//! What the radars know of one UFO and its sites.
//!
//! At each roll, each radar in detection range finds an unseen UFO by chance, and it then stays tracked while
//! it is in any tracking range. Rolls are not made one by one: a UFO draws how long it can stay in range unseen,
//! and spends that as it flies. Each window of a flight is planned when it begins, and again if anything changes.

use super::coverage::{Coverage, Sweep};
use crate::campaign::agenda::{Actor, Phase, Turn};
use crate::campaign::flight::{Flight, Window};
use crate::campaign::{Context, Event, Listener, Tag};
use crate::globe::{first_ticks, whole_part};
use crate::units::{MissionId, Tick, Ticks};

#[derive(Clone, Copy, Debug, Default)]
pub struct Contact {
    is_detected: bool,
    was_any_site_seen: bool,
    /// As it will be at the end of the plan.
    is_tracked: bool,
    /// The ticks that it can still spend in a radar's range unseen. At 0 or less, a new wait is drawn.
    cover: f32,
    planned_at: Tick,
    was_tracked_then: bool,
    /// The ticks of the window that follows.
    tracked_ticks: u64,
}

impl Contact {
    pub fn saved(is_detected: bool, is_tracked: bool) -> Self {
        Self { is_detected: is_detected || is_tracked, is_tracked, ..Self::default() }
    }

    /// Whether the UFO has ever been found.
    pub fn is_detected(&self) -> bool {
        self.is_detected
    }

    pub fn was_ever_seen(&self) -> bool {
        self.is_detected || self.was_any_site_seen
    }

    /// As its flight ends. A landed UFO keeps that state until it takes off.
    pub fn is_tracked(&self) -> bool {
        self.is_tracked
    }

    /// The start of the planned window, and its ticks at which the UFO is tracked.
    pub fn tracked_ticks(&self) -> (Tick, u64) {
        (self.planned_at, self.tracked_ticks)
    }

    /// Each UFO counts once, when it is first found in the air or through its site.
    pub fn detect(&mut self, about: Tag, cx: &mut Context<impl Listener>) {
        if !std::mem::replace(&mut self.is_detected, true) {
            cx.emit(about, Event::Detected);
        }
    }

    pub fn see_site(&mut self) {
        self.was_any_site_seen = true;
    }

    /// Nothing will come of this flight, so it is not planned. Out of range the UFO is lost all the same.
    pub fn look_away(&mut self, coverage: &Coverage, now: Tick) {
        self.is_tracked &= coverage.is_global();
        (self.planned_at, self.was_tracked_then, self.tracked_ticks) = (now, self.is_tracked, 0);
    }

    /// Plans the window of the flight that begins now. Returns whether the UFO is tracked at any time in it.
    #[inline(always)]
    pub fn watch(
        &mut self,
        id: MissionId,
        flight: &Flight,
        coverage: &Coverage,
        cx: &mut Context<impl Listener>,
    ) -> bool {
        let (now, window) = (cx.now(), flight.window(cx.now()));
        (self.planned_at, self.was_tracked_then, self.tracked_ticks) = (now, self.is_tracked, 0);
        if !window.is_last() {
            cx.wake(Actor::Mission(id, Turn::Sweep), Phase::Flights, now + Window::LONGEST);
        }
        if self.is_tracked || coverage.may_find(&flight.leg) {
            self.plan_in_range(id, window, coverage, cx);
        }
        self.tracked_ticks != 0
    }

    #[inline(never)]
    fn plan_in_range(
        &mut self,
        id: MissionId,
        window: Window,
        coverage: &Coverage,
        cx: &mut Context<impl Listener>,
    ) {
        if coverage.is_global() {
            let unseen = if self.is_tracked { Some(0) } else { self.wait_in_range(window.len(), 1, cx) };
            self.tracked_ticks = unseen.map_or(0, |unseen| first_ticks(window.len()) & u64::MAX << unseen);
        } else {
            self.follow(&coverage.sweep(window), window.len(), cx);
        }
        if self.tracked_ticks != 0 && !self.is_detected {
            let unseen = Ticks(self.tracked_ticks.trailing_zeros());
            cx.wake(Actor::Mission(id, Turn::Found), Phase::Flights, cx.now().next() + unseen);
        }
    }

    /// The UFO is tracked from each time that it is found, until it leaves every tracking range.
    fn follow(&mut self, sweep: &Sweep, ticks: u32, cx: &mut Context<impl Listener>) {
        let mut next = 0;
        while next < ticks {
            if self.is_tracked {
                let held = sweep.trackable_from(next);
                self.tracked_ticks |= first_ticks(held) << next;
                self.is_tracked = next + held >= ticks;
                next += held + 1;
            } else {
                let Some((first, length, radars)) = sweep.next_exposure(next) else { return };
                next = first + self.wait_in_range(length, radars, cx).unwrap_or(length);
            }
        }
    }

    /// A landed UFO lies in the range of `radars` until `until`. Finding it shows its site.
    pub fn watch_site(&mut self, id: MissionId, radars: usize, until: Tick, cx: &mut Context<impl Listener>) {
        if let Some(unseen) = self.wait_in_range((until - cx.now()).0, radars as u32, cx) {
            cx.wake(Actor::Mission(id, Turn::Found), Phase::Flights, cx.now().next() + Ticks(unseen));
        }
    }

    /// Spends `ticks` in range of a number of radars. If the UFO is found, this is the ticks that went by unseen.
    fn wait_in_range(&mut self, ticks: u32, radars: u32, cx: &mut Context<impl Listener>) -> Option<u32> {
        if self.cover <= 0.0 {
            self.cover = cx.dice.radar.next().0 * cx.rules.player.mean_cover;
        }
        let (cover, radars) = (self.cover, radars as i32 as f32);
        self.cover -= ticks as i32 as f32 * radars;
        self.is_tracked = self.cover <= 0.0;
        self.is_tracked.then(|| whole_part(cover / radars).min(ticks - 1))
    }

    /// Whether the plan has it tracked at a tick of its flight.
    pub fn is_tracked_at(&self, tick: Tick) -> bool {
        match (tick - self.planned_at).0.checked_sub(1) {
            Some(flown) => self.tracked_ticks.unbounded_shr(flown) & 1 == 1,
            None => self.was_tracked_then,
        }
    }

    /// The sky, which has the craft's radars too, says how things stand. Nothing is planned from here.
    pub fn restart(&mut self, id: MissionId, is_tracked: bool, cx: &mut Context<impl Listener>) {
        self.drop_plan(id, true, cx);
        (self.is_tracked, self.was_tracked_then) = (is_tracked, is_tracked);
        (self.planned_at, self.tracked_ticks) = (cx.now(), 0);
    }

    /// Forgets what was planned past this tick, since the course or the radars have changed.
    /// A wait has no memory, so the rest of it is drawn afresh.
    pub fn drop_plan(&mut self, id: MissionId, is_flying: bool, cx: &mut Context<impl Listener>) {
        (self.is_tracked, self.cover) = (is_flying && self.is_tracked_at(cx.now()), 0.0);
        [Turn::Found, Turn::Sweep].into_iter().for_each(|turn| cx.agenda.withdraw(Actor::Mission(id, turn)));
    }
}
