//! The nations' happiness, and the rules for losing.

use std::hint::select_unpredictable;

use super::agenda::Agenda;
use super::battle::Battle;
use super::mission::Mission;
use super::{Campaign, EndCause, Event, HappinessCause, Listener, State, Tag};
use crate::scenario::config::HappinessConfig;

impl State {
    /// A bit for each nation that the next midnight will drain.
    #[inline]
    pub(super) fn nations_to_drain(&self) -> u64 {
        self.drained_nations & !self.spent_nations
    }

    #[inline]
    pub(super) fn add_drain(&mut self, host: Option<u8>) {
        if let Some(nation) = host {
            self.drains[usize::from(nation)] += 1;
            self.drained_nations |= 1 << nation;
        }
    }

    #[inline]
    pub(super) fn remove_drains(&mut self, host: Option<u8>, count: u32) {
        if let Some(nation) = host {
            self.drains[usize::from(nation)] -= count;
            self.drained_nations &= !(u64::from(self.drains[usize::from(nation)] == 0) << nation);
        }
    }
}

/// The host's change of happiness. Winning is not in the formula: only civilians and surviving aliens are.
fn battle_effect(config: &HappinessConfig, battle: Battle) -> f32 {
    if battle.civilians == 0 {
        return 0.0;
    }
    let share_dead = f64::from(battle.civilians_dead) / f64::from(battle.civilians);
    let performance = 1.0 - config.civilian_penalty * share_dead - f64::from(battle.aliens_left);
    let impact = config.battle_per_person * f64::from(u32::from(battle.civilians) + battle.aliens);
    (performance * impact.min(config.battle_limit)) as f32
}

impl<L: Listener, A: Agenda> Campaign<'_, L, A> {
    #[inline(always)]
    fn change_happiness(
        &mut self,
        about: Option<Tag>,
        nation: usize,
        cause: HappinessCause,
        change: impl FnOnce(f32) -> f32,
    ) {
        let happiness = &mut self.state.happiness[nation];
        let (from, to) = (*happiness, change(*happiness).clamp(0.0, 1.0));
        *happiness = to;
        self.emit(about, Event::Happiness { nation: nation as u8, from, to, cause });
    }

    #[inline]
    pub(super) fn drain(&mut self) {
        let (drain, mut nations) = (self.rules.config.happiness.drain as f32, self.state.nations_to_drain());
        while nations != 0 {
            let nation = nations.trailing_zeros() as usize;
            let sites = self.state.drains[nation];
            // One site at a time, since the rounding decides campaigns.
            self.change_happiness(None, nation, HappinessCause::Drain { sites }, |happiness| {
                (0..sites).fold(happiness, |left, _| left + drain)
            });
            self.state.spent_nations |= u64::from(self.state.happiness[nation] == 0.0) << nation;
            nations &= nations - 1;
        }
    }

    /// The game works this one out in `f64`.
    pub(super) fn subvert(&mut self, mission: &Mission) {
        if let Some(host) = mission.host {
            let change = self.rules.config.happiness.subversion;
            self.change_happiness(mission.about(), host.into(), HappinessCause::Subversion, |happiness| {
                (f64::from(happiness) + change) as f32
            });
            self.check_loss();
        }
    }

    pub(super) fn judge_battle(&mut self, about: Option<Tag>, host: Option<u8>, battle: Battle) {
        let config = &self.rules.config.happiness;
        let effect = battle_effect(config, battle);
        let effects = [effect * config.battle_others_share as f32, effect];
        self.change_all_happiness(about, host.map(usize::from), effects, HappinessCause::Battle);
    }

    pub(super) fn judge_sale(&mut self, about: Option<Tag>, buyer: usize) {
        let config = &self.rules.config.happiness;
        self.change_all_happiness(
            about,
            Some(buyer),
            [config.sale_others as f32, config.sale_buyer as f32],
            HappinessCause::Sale,
        );
    }

    /// `effects` are for the others, and for `one`.
    #[inline(always)]
    fn change_all_happiness(
        &mut self,
        about: Option<Tag>,
        one: Option<usize>,
        effects: [f32; 2],
        cause: HappinessCause,
    ) {
        // This does the work of `change_happiness` with no index, so that it runs on several nations at once.
        let one = one.map_or(u32::MAX, |one| one as u32);
        for (nation, happiness) in (0..).zip(&mut self.state.happiness) {
            let from = *happiness;
            *happiness = (from + select_unpredictable(nation == one, effects[1], effects[0])).clamp(0.0, 1.0);
            let event = Event::Happiness { nation: nation as u8, from, to: *happiness, cause };
            self.listener.hear(self.now, about, event);
        }
        if std::mem::take(&mut self.state.spent_nations) & self.state.drained_nations != 0 {
            self.expect_busy_midnight();
        }
        self.check_loss();
    }

    /// The game checks at every step. It is enough to check after each change that can lose.
    #[inline]
    pub(super) fn check_loss(&mut self) {
        if self.can_end()
            && let Some(cause) = self.cause_of_loss()
        {
            self.end(cause);
        }
    }

    fn cause_of_loss(&self) -> Option<EndCause> {
        let (rules, state, loss) = (self.rules, &self.state, &self.rules.config.loss);
        if state.happiness.iter().filter(|&&happiness| happiness < rules.min_happiness).count()
            >= rules.nations_to_lose
        {
            Some(EndCause::Unhappiness)
        } else if state.credits < -loss.max_debt {
            Some(EndCause::Debt)
        } else if state.credits < loss.empty_base_cost - loss.max_debt && !state.forces.has_base() {
            Some(EndCause::NoBase)
        } else {
            (state.infection.mean_level > loss.xvi_level).then_some(EndCause::Xvi)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scenario;

    #[test]
    fn a_battle_is_worth_what_the_game_makes_it() {
        let scenario = Scenario::preset("ufoai-2.5", &[]);
        let effect = |civilians, civilians_dead, aliens, aliens_left| {
            battle_effect(
                &scenario.config().happiness,
                Battle { aliens, aliens_left, civilians, civilians_dead },
            )
        };
        assert_eq!(effect(6, 0, 8, 0), 0.056);
        assert_eq!(effect(6, 6, 8, 4), -0.252);
        assert_eq!(effect(10, 0, 8, 5), -0.28);
        assert_eq!([effect(6, 4, 8, 0), effect(0, 0, 8, 3)], [0.0, 0.0]);
    }
}
