//! The order of events. A tick is half an hour, and those in which nothing is due are skipped.

use std::hint::select_unpredictable;

use super::agenda::{Agenda, Moment};
use super::mission::{Mission, Missions};
use super::{Campaign, EndCause, Ending, Listener};
use crate::scenario::rules::{DAY, Day, Tick};

const WEEK_DAYS: u32 = 7;

/// The part of a day that the clock plays up to next.
#[derive(Clone, Copy)]
enum Pause {
    Midnight,
    /// Money is the last step of a midnight's tick.
    Money(Day),
    /// The end of the overtime.
    Last(Moment),
}

impl<L: Listener, A: Agenda> Campaign<'_, L, A> {
    /// Plays the campaign `run`, whose luck depends on that number and the scenario's seed alone.
    pub fn play(&mut self, run: u64) -> Ending {
        let mut missions = std::mem::take(&mut self.spare_missions);
        self.begin(run, &mut missions);
        let mut next = if self.has_stopped() { self.finish() } else { Some(self.await_midnight()) };
        while let Some(pause) = next {
            self.play_to_pause(&mut missions);
            next = self.pause(pause, &mut missions);
        }
        self.spare_missions = missions;
        self.ending.unwrap_or(Ending { cause: EndCause::Horizon, day: self.rules.calendar.horizon })
    }

    #[inline(never)]
    fn begin(&mut self, run: u64, missions: &mut Missions) {
        let rules = self.rules;
        (self.now, self.ending, self.era) = (rules.start.tick, None, rules.era_at(rules.start.tick));
        self.moment = Moment::timer(self.now);
        self.dice.seed(rules.config.seed, run);
        self.state.reset(rules);
        self.agenda.clear(self.moment);
        missions.clear();
        self.resume(missions);
        if rules.start.cycle_counter.is_none() {
            self.spawn_cycle(missions);
        }
        self.check_loss();
        if rules.player.has_plans && !self.has_stopped() {
            self.spend(missions);
        }
    }

    #[inline(always)]
    fn play_to_pause(&mut self, missions: &mut Missions) {
        while let Some((moment, actor)) = self.agenda.pop_before(self.pause_at) {
            (self.now, self.moment) = (moment.tick(), moment);
            match actor.slot() {
                Ok(slot) => {
                    let mission = missions.get(slot);
                    self.advance(mission);
                    if mission.is_over {
                        missions.release(slot)
                    } else {
                        self.agenda.push(mission.next_moment(), actor)
                    }
                }
                Err(squad) => self.move_squad(squad, missions),
            }
        }
    }

    #[inline(always)]
    fn advance(&mut self, mission: &mut Mission) {
        if mission.sight.next_check == self.now {
            self.check_sight(mission);
        }
        if mission.due == self.moment {
            self.end_stage(mission);
        }
    }

    /// Does what the clock paused for, and returns the next pause.
    #[inline(always)]
    fn pause(&mut self, pause: Pause, missions: &mut Missions) -> Option<Pause> {
        match pause {
            Pause::Last(end) => return (std::mem::replace(&mut self.pause_at, end) < end).then_some(pause),
            _ if self.has_stopped() => {}
            Pause::Midnight => {
                (self.now, self.moment) = (self.pause_at.tick(), self.pause_at);
                let (day, calendar) = (self.now / DAY, &self.rules.calendar);
                let today = calendar.days[day as usize];
                self.midnight(today, missions);
                if self.has_stopped() {
                    return self.finish();
                }
                self.listener.midnight(day, &self.state);
                if day == calendar.horizon {
                    return self.finish();
                }
                if today.has_budget || self.rules.player.has_plans {
                    self.pause_at = Moment::flight(self.now + 1);
                    return Some(Pause::Money(today));
                }
            }
            Pause::Money(today) => {
                if today.has_budget {
                    self.budget();
                }
                if !self.has_stopped() {
                    self.spend(missions);
                }
            }
        }
        if self.has_stopped() { self.finish() } else { Some(self.await_midnight()) }
    }

    #[inline(always)]
    fn midnight(&mut self, today: Day, missions: &mut Missions) {
        if self.rules.player.has_plans {
            self.work_a_day();
        }
        if !self.rules.config.quirks.supply_interest_per_cycle {
            self.raise_interest_for_bases();
        }
        if today.has_cycle {
            self.state.cycle += 1;
            self.spawn_cycle(missions);
        }
        let has_spread = self.state.infection.spread_from_missions(self.rules);
        if self.state.nations_to_drain() != 0 || has_spread {
            self.drain();
            self.check_loss();
        }
        let is_weekly = self.now.is_multiple_of(WEEK_DAYS * DAY);
        if self.rules.player.hunts_bases {
            self.search_for_alien_bases(is_weekly);
        }
        if today.starts_xvi {
            self.start_xvi(missions);
        }
        if is_weekly {
            self.state.infection.decay(self.rules);
        }
    }

    /// Skips the midnights at which nothing can happen.
    #[inline(always)]
    fn await_midnight(&mut self) -> Pause {
        let (rules, state, day) = (self.rules, &self.state, self.now / DAY);
        let is_busy = (state.nations_to_drain() != 0)
            | state.infection.is_spreading()
            | rules.player.has_plans
            | rules.bases_matter_daily & !state.alien_bases.is_empty();
        let next = if is_busy {
            day + 1
        } else {
            let planned =
                rules.calendar.days[day as usize].next_planned.min(self.listener.next_midnight(day));
            let decay = (day + 1).next_multiple_of(WEEK_DAYS);
            select_unpredictable(state.infection.has_spots(), planned.min(decay), planned)
        };
        self.pause_at = Moment::timer(next * DAY);
        Pause::Midnight
    }

    /// Something has begun that the coming midnight will have to see to.
    #[inline]
    pub(super) fn expect_busy_midnight(&mut self) {
        self.pause_at_next(DAY);
    }

    /// XVI has spread, so the week's last midnight will have something to decay.
    #[inline]
    pub(super) fn expect_decay(&mut self) {
        self.pause_at_next(WEEK_DAYS * DAY);
    }

    #[inline]
    fn pause_at_next(&mut self, period: Tick) {
        self.pause_at =
            self.pause_at.min(Moment::timer(self.moment.next_timer_tick().next_multiple_of(period)));
    }

    /// Tells the listener, and returns the overtime if any mission has yet to begin.
    #[inline(never)]
    fn finish(&mut self) -> Option<Pause> {
        self.ending.get_or_insert(Ending { cause: EndCause::Horizon, day: self.now / DAY });
        self.listener.finish(self.now, &self.state);
        let end = Moment::flight(self.now + self.rules.timers.start_delay_ticks + 2);
        self.pause_at = end;
        (self.state.missions_waiting > 0).then_some(Pause::Last(end))
    }
}
