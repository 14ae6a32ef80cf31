//! The player's plan: what is bought when, and research.

use super::agenda::Agenda;
use super::forces::{Base, Tower};
use super::mission::Missions;
use super::squads::Squad;
use super::{Campaign, EndCause, Event, Listener, Purchase};
use crate::scenario::config::Price;
use crate::scenario::rules::{DAY, HOUR, StaffKind, Tick};

impl<L: Listener, A: Agenda> Campaign<'_, L, A> {
    /// Buys what is due and can be paid for, and puts new staff to work.
    #[inline(never)]
    pub(super) fn spend(&mut self, missions: &mut Missions) {
        if self.rules.player.has_plans {
            let mut has_bought = false;
            while self.buy_base() || self.buy_squad() || self.buy_tower() || self.buy_laboratory() {
                has_bought = true;
            }
            if has_bought {
                self.state.forces.take_stock(self.now);
            }
            let vacancies =
                self.scientist_posts().saturating_sub(self.state.hired[StaffKind::Scientist as usize]);
            self.state.hire(StaffKind::Scientist, vacancies);
        }
        self.serve_waiting_sites(missions);
    }

    /// Pays if the credits cover the price, and returns when the thing will work.
    fn buy(&mut self, purchase: Purchase, price: Price) -> Option<Tick> {
        (self.state.credits >= price.cost).then(|| {
            self.pay_for(purchase, price);
            // Things are finished at midnight, even those bought on the first morning.
            ((self.now / DAY + price.days) * DAY).max(self.now)
        })
    }

    pub(super) fn pay_for(&mut self, purchase: Purchase, price: Price) {
        self.earn(-price.cost);
        self.emit(None, Event::Bought { purchase, credits: price.cost });
    }

    fn buy_base(&mut self) -> bool {
        let (index, price) = (self.state.forces.bases.len(), self.rules.config.prices.base);
        let Some(plan) = self.rules.player.bases.get(index).filter(|plan| plan.day * DAY <= self.now) else {
            return false;
        };
        let Some(works_from) = self.buy(Purchase::Base(index as u8), price) else { return false };
        let pilots = self.state.hire(StaffKind::Pilot, 1);
        self.state.forces.bases.push(Base::new(plan.post, works_from, price.upkeep, pilots));
        true
    }

    fn buy_squad(&mut self) -> bool {
        let (index, config) = (self.state.forces.squads.len(), &self.rules.config);
        let day = if index == 0 { Some(&0) } else { config.player.ground.squad_days.get(index - 1) };
        let Some(base) =
            self.state.forces.bases.get(index).filter(|_| day.is_some_and(|day| day * DAY <= self.now))
        else {
            return false;
        };
        if base.is_lost {
            // An empty squad keeps the place, so that the next can go to its own base.
            self.state.forces.squads.push(Squad::new(0, 0));
            return true;
        }
        let bought =
            if base.is_working { self.buy(Purchase::Squad(index as u8), config.prices.squad) } else { None };
        let Some(works_from) = bought else { return false };
        let (pilots, soldiers) = (
            self.state.hire(StaffKind::Pilot, 1),
            self.state.hire(StaffKind::Soldier, config.player.ground.squad_size),
        );
        let base = &mut self.state.forces.bases[index];
        (base.upkeep, base.pilots) = (base.upkeep + config.prices.squad.upkeep, base.pilots + pilots);
        self.state.forces.squads.push(Squad::new(soldiers, works_from));
        true
    }

    fn buy_tower(&mut self) -> bool {
        let price = self.rules.config.prices.tower;
        let mut bases = self.state.forces.bases.iter().zip(&self.rules.player.bases).enumerate();
        let due = bases.find_map(|(index, (base, plan))| {
            Some((index, *plan.towers.get(base.towers).filter(|_| base.is_working)?))
        });
        let Some((index, post)) = due else { return false };
        let Some(works_from) = self.buy(Purchase::Tower { base: index as u8 }, price) else { return false };
        let base = &mut self.state.forces.bases[index];
        (base.towers, base.upkeep) = (base.towers + 1, base.upkeep + price.upkeep);
        self.state.forces.towers.push(Tower { post, base: index, works_from });
        true
    }

    fn buy_laboratory(&mut self) -> bool {
        let config = &self.rules.config;
        let room =
            (1 + self.state.forces.laboratories.len() as u32) * config.research.scientists_per_laboratory;
        let is_due = room < self.scientists_wanted() && self.state.forces.has_base();
        let bought = if is_due { self.buy(Purchase::Laboratory, config.prices.laboratory) } else { None };
        self.state.forces.laboratories.extend(bought);
        bought.is_some()
    }

    fn scientists_wanted(&self) -> u32 {
        self.rules
            .config
            .player
            .scientists
            .iter()
            .rfind(|step| step.0 * DAY <= self.now)
            .map_or(0, |step| step.1)
    }

    /// The scientists who are wanted and have room in a finished laboratory.
    fn scientist_posts(&self) -> u32 {
        let laboratories =
            1 + self.state.forces.laboratories.partition_point(|&finished| finished <= self.now) as u32;
        self.scientists_wanted().min(laboratories * self.rules.config.research.scientists_per_laboratory)
    }

    /// Adds the research of the day that has just ended, and puts finished buildings to work.
    #[inline(never)]
    pub(super) fn work_a_day(&mut self) {
        let hours = (self.now - self.rules.start.tick).min(DAY) / HOUR;
        if self.state.forces.has_base() {
            let scientists = self.scientist_posts().min(self.state.hired[StaffKind::Scientist as usize]);
            self.state.research += f64::from(scientists * hours) * self.rules.config.research.rate;
        }
        if self.can_end() && self.state.victory_at.is_some_and(|points| self.state.research >= points) {
            self.end(EndCause::Victory);
        }
        let forces = &mut self.state.forces;
        if forces.bases.iter().any(|base| base.works_from == self.now)
            || forces.towers.iter().any(|tower| tower.works_from == self.now)
        {
            forces.take_stock(self.now);
        }
    }
}
