//! The order of events. A tick is half an hour, and those in which nothing is due are skipped.

use super::agenda::{Agenda, Phase, key};
use super::dice::Dice;
use super::mission::Missions;
use super::{Campaign, EndCause, Ending, Listener};
use crate::scenario::rules::{DAY, Day, Tick};

impl<L: Listener, A: Agenda> Campaign<'_, L, A> {
    /// Plays the campaign `run`, whose luck depends on that number and the scenario's seed alone.
    pub fn play(&mut self, run: u64) -> Ending {
        let mut missions = std::mem::take(&mut self.spare_missions);
        self.begin(run, &mut missions);
        self.play_days(&mut missions);
        let ending = *self.ending.get_or_insert(Ending { cause: EndCause::Horizon, day: self.now / DAY });
        self.listener.finish(self.now, &self.state);
        if self.state.missions_waiting > 0 {
            self.play_until(self.now + self.rules.timers.start_delay_ticks + 2, Phase::Flight, &mut missions);
        }
        self.spare_missions = missions;
        ending
    }

    fn begin(&mut self, run: u64, missions: &mut Missions) {
        let rules = self.rules;
        (self.now, self.ending) = (rules.start.tick, None);
        self.dice = Dice::new(rules.config.seed, run);
        self.state.reset(rules);
        self.agenda.clear();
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

    fn play_days(&mut self, missions: &mut Missions) {
        let (calendar, has_plans) = (&self.rules.calendar, self.rules.player.has_plans);
        let first = self.now / DAY + 1;
        for (day, today) in (first..).zip(&calendar.days[first as usize..]) {
            if !self.live_until(day * DAY, Phase::Timer, missions) {
                return;
            }
            self.midnight(*today, missions);
            if self.has_stopped() {
                return;
            }
            self.listener.midnight(day, &self.state);
            // Money is the last step of a tick.
            if (today.has_budget || has_plans) && day < calendar.horizon {
                if !self.live_until(day * DAY + 1, Phase::Flight, missions) {
                    return;
                }
                self.now = day * DAY;
                if today.has_budget {
                    self.budget();
                }
                if !self.has_stopped() {
                    self.spend(missions);
                }
            }
        }
    }

    #[inline]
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
        if self.state.drained_nations != 0 || has_spread {
            self.drain();
            self.check_loss();
        }
        if self.rules.config.player.ground.find_base_chance > 0.0 {
            self.search_for_alien_bases(today.is_weekly);
        }
        if today.starts_xvi {
            self.start_xvi(missions);
        }
        if today.is_weekly {
            self.state.infection.decay(self.rules);
        }
    }

    /// Plays up to a phase of a tick, and returns whether the campaign lived to see it.
    #[inline]
    fn live_until(&mut self, tick: Tick, phase: Phase, missions: &mut Missions) -> bool {
        if !self.has_stopped() {
            self.play_until(tick, phase, missions);
        }
        let is_alive = !self.has_stopped();
        if is_alive {
            self.now = tick;
        }
        is_alive
    }

    #[inline]
    fn play_until(&mut self, tick: Tick, phase: Phase, missions: &mut Missions) {
        self.pause_at = key(tick, phase, 0);
        if let Some(first) = self.agenda.pop_before(self.pause_at) {
            self.play_from(first, missions);
        }
    }

    fn play_from(&mut self, first: super::agenda::Entry, missions: &mut Missions) {
        let mut next = Some(first);
        while let Some(entry) = next {
            self.now = entry.tick();
            if entry.is_for_squad() {
                self.move_squad(entry.slot as usize, missions);
            } else {
                let mission = missions.get(entry.slot);
                // A squad may have ended the mission since it was put on the agenda.
                if !mission.is_over {
                    if mission.sight.next_check() == self.now {
                        self.check_sight(mission)
                    } else {
                        self.end_stage(mission)
                    }
                }
                if mission.is_over { missions.release(entry.slot) } else { self.agenda.push(mission.entry()) }
            }
            next = self.agenda.pop_before(self.pause_at);
        }
    }
}
