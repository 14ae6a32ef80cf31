//! The nations' happiness. Four things change it: drains, subversions, battles and sales.

use crate::campaign::aliens::OpenSites;
use crate::campaign::ground::Battle;
use crate::campaign::{Context, Event, HappinessCause, Listener, Tag};
use crate::globe::Point;
use crate::scenario::config::HappinessConfig;
use crate::scenario::rules::{Rules, Start};
use crate::units::{Credits, NationId, NationSet};

pub struct Nations {
    /// In `f32` as in the game, where the rounding decides campaigns.
    happiness: Vec<f32>,
    /// Those that may have happiness left to lose.
    drainable: NationSet,
}

impl Nations {
    pub(super) fn new(start: &Start) -> Self {
        Self { happiness: start.happiness.clone(), drainable: NationSet::ALL }
    }

    /// By nation.
    pub fn happiness(&self) -> &[f32] {
        &self.happiness
    }

    pub fn count_below(&self, limit: f32) -> usize {
        self.happiness.iter().filter(|&&happiness| happiness < limit).count()
    }

    /// Each pays its funding times its happiness, even if it has given up.
    pub fn funding(&self, rules: &Rules) -> Credits {
        let nations = rules.nations.iter().zip(&self.happiness);
        nations.map(|(nation, happiness)| Credits((nation.funding * happiness) as i64)).sum()
    }

    pub fn would_be_drained(&self, sites: &OpenSites) -> bool {
        !sites.hosts().and(self.drainable).is_empty()
    }

    /// At midnight, each mission at work on a nation's ground costs it happiness, seen or not.
    pub fn drain(&mut self, sites: &OpenSites, cx: &mut Context<impl Listener>) {
        let drain = cx.rules.config.happiness.drain as f32;
        for nation in sites.hosts().and(self.drainable).iter() {
            let sites = sites.count_in(nation);
            // One site at a time, since the rounding decides campaigns.
            let drained = (0..sites).fold(self.happiness[nation], |left, _| left + drain);
            self.set(nation, drained, HappinessCause::Drain { sites }, None, cx);
            self.drainable.set(nation, self.happiness[nation] > 0.0);
        }
    }

    /// A subversion has run to its end. The game works this one out in `f64`.
    pub fn subvert(&mut self, host: NationId, about: Tag, cx: &mut Context<impl Listener>) {
        let subverted = f64::from(self.happiness[host]) + cx.rules.config.happiness.subversion;
        self.set(host, subverted as f32, HappinessCause::Subversion, Some(about), cx);
    }

    /// The host feels a battle in full, and each other nation a share of that.
    pub fn judge_battle(
        &mut self,
        battle: Battle,
        host: Option<NationId>,
        about: impl Into<Option<Tag>>,
        cx: &mut Context<impl Listener>,
    ) {
        let config = &cx.rules.config.happiness;
        if battle.civilians == 0 && !config.aliens_count_alone {
            return;
        }
        let effect = battle_effect(config, battle);
        let others = effect * config.battle_others_share as f32;
        self.change_all((host, effect), others, HappinessCause::Battle, about.into(), cx);
    }

    /// A base has no civilians, so only rules in which the aliens count alone make anything of this.
    pub fn judge_battle_for_a_base(
        &mut self,
        battle: Battle,
        place: Point,
        about: Option<Tag>,
        cx: &mut Context<impl Listener>,
    ) {
        if cx.rules.config.happiness.aliens_count_alone {
            self.judge_battle(battle, cx.rules.sites.likeliest_host(place), about, cx);
        }
    }

    pub fn judge_sale(&mut self, buyer: NationId, about: Option<Tag>, cx: &mut Context<impl Listener>) {
        let HappinessConfig { sale_buyer, sale_others, .. } = cx.rules.config.happiness;
        self.change_all(
            (Some(buyer), sale_buyer as f32),
            sale_others as f32,
            HappinessCause::Sale,
            about,
            cx,
        );
    }

    fn change_all(
        &mut self,
        (one, for_one): (Option<NationId>, f32),
        for_others: f32,
        cause: HappinessCause,
        about: Option<Tag>,
        cx: &mut Context<impl Listener>,
    ) {
        for nation in (0..self.happiness.len()).map(NationId::from) {
            let change = [for_others, for_one][usize::from(Some(nation) == one)];
            self.set(nation, self.happiness[nation] + change, cause, about, cx);
        }
        self.drainable = NationSet::ALL;
    }

    /// Happiness is kept from 0 to 1 after each single change.
    fn set(
        &mut self,
        nation: NationId,
        to: f32,
        cause: HappinessCause,
        about: Option<Tag>,
        cx: &mut Context<impl Listener>,
    ) {
        let to = to.clamp(0.0, 1.0);
        let from = std::mem::replace(&mut self.happiness[nation], to);
        cx.emit(about, Event::Happiness { nation, from, to, cause });
        cx.note_change();
    }
}

/// The host's change of happiness, by the civilians who died and the aliens who were beaten or survived.
fn battle_effect(config: &HappinessConfig, battle: Battle) -> f32 {
    let share_dead = f64::from(battle.civilians_dead + battle.civilians_shot) / f64::from(battle.civilians);
    let are_counted = battle.civilians > u8::from(config.aliens_count_alone);
    let for_civilians = if are_counted { 1.0 - config.civilian_penalty * share_dead } else { 0.0 };
    let for_aliens = if battle.is_won() {
        config.victory_bonus * f64::from(battle.aliens)
    } else {
        -f64::from(battle.aliens_left)
    };
    let performance = for_civilians + for_aliens;
    let impact = config.battle_per_person * f64::from(u32::from(battle.civilians) + battle.aliens);
    (performance * impact.min(config.battle_limit)) as f32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scenario;

    #[test]
    fn a_battle_is_worth_what_the_game_makes_it() {
        let scenario = Scenario::preset("ufoai-2.5", &[]);
        let effect = |civilians, civilians_dead, aliens, aliens_left| {
            let battle = Battle {
                aliens,
                aliens_left,
                civilians,
                civilians_dead,
                civilians_shot: 0,
                soldiers_dead: 0,
            };
            battle_effect(&scenario.config().happiness, battle)
        };
        assert_eq!(effect(6, 0, 8, 0), 0.056);
        assert_eq!(effect(6, 6, 8, 4), -0.252);
        assert_eq!(effect(10, 0, 8, 5), -0.28);
        assert_eq!(effect(6, 4, 8, 0), 0.0);
    }

    #[test]
    fn in_2_6_each_alien_adds_to_a_win_and_counts_without_civilians() {
        let scenario = Scenario::preset("ufoai-2.6-dev", &[]);
        for (civilians, civilians_dead, aliens, aliens_left, change) in [
            (6, 0, 8, 0, 0.1008),
            (6, 6, 8, 0, 0.0168),
            (6, 6, 4, 0, -0.004),
            (0, 0, 20, 0, 0.14),
            (1, 1, 4, 0, 0.008),
            (6, 6, 8, 4, -0.252),
            (0, 0, 8, 3, -0.096),
        ] {
            let battle = Battle {
                aliens,
                aliens_left,
                civilians,
                civilians_dead,
                civilians_shot: 0,
                soldiers_dead: 0,
            };
            assert!(
                (battle_effect(&scenario.config().happiness, battle) - change).abs() < 1e-6,
                "{battle:?}"
            );
        }
    }
}
