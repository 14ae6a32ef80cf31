//! Interception. An interceptor is only a timer: it carries no radar and is never lost.

use super::agenda::Agenda;
use super::mission::Mission;
use super::{Campaign, Event, Listener};
use crate::globe::{Ground, Point, Radius, first_ticks};
use crate::scenario::config::Stage;
use crate::scenario::rules::NEVER;

impl<L: Listener, A: Agenda> Campaign<'_, L, A> {
    #[inline]
    fn kill_chance(&self, mission: &Mission) -> f64 {
        let is_upgraded = self.state.research >= f64::from(self.rules.config.player.air.upgrade_points);
        mission
            .ufo
            .map_or(0.0, |ufo| self.rules.player.kill_chances[usize::from(ufo)][usize::from(is_upgraded)])
    }

    #[inline]
    pub(super) fn may_attack(&self, mission: &Mission) -> bool {
        self.rules.player.intercepts && mission.sight.attacker.is_none() && self.kill_chance(mission) > 0.0
    }

    /// Finds the window's first tick to come at which the UFO is tracked and in reach of an interceptor
    /// that is free, as far as is known now.
    #[inline(always)]
    pub(super) fn plan_attack(&mut self, mission: &mut Mission) {
        let (reach, start) = (self.rules.player.reach, mission.sight.window_start);
        let mut chances = 0;
        for base in self.state.forces.bases.iter().filter(|base| base.is_working) {
            let in_reach = match reach.is_whole_globe() {
                true => u64::MAX,
                false => mission
                    .leg
                    .pass(base.post.place, reach)
                    .map_or(0, |pass| pass.ticks_within(reach, start - mission.leg_start)),
            };
            chances |= in_reach & !first_ticks(base.interceptor_free_at.max(self.now + 1) - start - 1);
        }
        chances &= mission.sight.tracked_ticks;
        mission.sight.attack_at = if chances == 0 { NEVER } else { start + 1 + chances.trailing_zeros() };
    }

    /// The nearest free interceptor goes. If another UFO has taken it since the plan, the plan is made again.
    #[inline(always)]
    pub(super) fn send_interceptor(&mut self, mission: &mut Mission, place: Point) {
        let (player, now) = (&self.rules.player, self.now);
        let (mut nearest, mut within) = (None, player.reach);
        for (index, base) in self.state.forces.bases.iter().enumerate() {
            if base.is_working && base.interceptor_free_at <= now && place.is_within(within, base.post.place)
            {
                (nearest, within) = (Some(index as u8), Radius::between(place, base.post.place));
            }
        }
        let Some(index) = nearest else { return self.plan_attack(mission) };
        let base = &mut self.state.forces.bases[usize::from(index)];
        base.interceptor_free_at = now + 2 * player.air_delay;
        base.become_known(&self.rules.config.base_attack, self.rules.config.base_attack.per_attack);
        (mission.sight.attacker, mission.sight.strike_at) = (Some(index), now + player.air_delay);
        self.emit(mission.about(), Event::InterceptorSent { base: index });
    }

    #[inline(always)]
    pub(super) fn strike(&mut self, mission: &mut Mission, place: Point) {
        let kill_chance = self.kill_chance(mission);
        if mission.stage == Stage::Working || !self.dice.player.chance(kill_chance) {
            return self.emit(mission.about(), Event::Escaped);
        }
        let weights = &self.rules.config.base_attack;
        if let Some(base) = mission.sight.attacker.filter(|_| weights.known_after_kill) {
            self.state.forces.bases[usize::from(base)].become_known(weights, weights.full_knowledge);
        }
        let ground = self.rules.sites.ground_at(place, self.dice.player.unit() as f32);
        self.emit(mission.about(), Event::ShotDown { place, ground });
        match ground {
            Ground::Sea => self.stop(mission),
            Ground::Land(host) => {
                mission.set_timer(self.now + self.rules.timers.crash_site.ticks(self.dice.player.bits()));
                self.crash(mission, place, host);
            }
        }
    }
}
