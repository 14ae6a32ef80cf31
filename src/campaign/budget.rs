//! The monthly budget, and the staff.

use super::agenda::Agenda;
use super::{Campaign, Event, Listener, State};
use crate::scenario::rules::{Rules, STAFF_KINDS, StaffKind, Tick};

/// Staff and debt saturate here, far above any real game, so that no sum overflows.
const MAX_STAFF: u32 = 100_000_000;
const MAX_DEBT: i64 = 10_000_000_000_000;

/// Rounds up a number above -1. Unlike `ceil`, this needs no call, and runs on all kinds of staff at once.
#[inline]
fn ceiling(number: f32) -> u32 {
    const ROUNDER: f32 = 12_582_912.0;
    let rounded = number + ROUNDER;
    (rounded.to_bits() + u32::from(rounded - ROUNDER < number)).saturating_sub(ROUNDER.to_bits())
}

impl State {
    /// Hires up to `wanted` from the pool, and returns how many came.
    #[inline]
    pub(super) fn hire(&mut self, kind: StaffKind, wanted: u32) -> u32 {
        let count = wanted.min(self.idle[kind as usize]);
        self.idle[kind as usize] -= count;
        self.hired[kind as usize] += count;
        count
    }

    /// A lost base is gone for good, with its craft, squad, towers and monthly costs.
    pub(super) fn lose_base(&mut self, index: usize, now: Tick) {
        let base = &mut self.forces.bases[index];
        (base.is_lost, base.upkeep) = (true, 0);
        self.hired[StaffKind::Pilot as usize] -= base.pilots;
        if let Some(squad) = self.forces.squads.get_mut(index) {
            self.hired[StaffKind::Soldier as usize] -= std::mem::take(&mut squad.soldiers);
        }
        self.forces.take_stock(now);
    }

    /// The pool cannot be refused. Returns the number of newcomers.
    fn take_in_staff(&mut self, rules: &Rules) -> u32 {
        let (kinds, rate) = (rules.config.staff.kinds(), rules.config.staff.rate as f32);
        let (powers, shares) =
            (kinds.map(|kind| kind.happiness_power), kinds.map(|kind| kind.intake_share as f32));
        let mut newcomers = [0; STAFF_KINDS];
        for (nation, &happiness) in rules.nations.iter().zip(&self.happiness) {
            let willingness = match powers {
                [1, 1, 1, 1] => [happiness; STAFF_KINDS],
                _ => powers.map(|power| (0..power).fold(1.0, |product, _| product * happiness)),
            };
            for kind in 0..STAFF_KINDS {
                newcomers[kind] +=
                    ceiling((nation.staff[kind] * willingness[kind] * rate - 0.25) * shares[kind]);
            }
        }
        self.idle.iter_mut().zip(newcomers).for_each(|(idle, more)| *idle = (*idle + more).min(MAX_STAFF));
        newcomers.iter().sum()
    }

    fn monthly_costs(&self, rules: &Rules) -> i64 {
        let config = &rules.config;
        let staff = config.staff.kinds().into_iter().zip(self.hired).zip(self.idle);
        let staff = staff.map(|((kind, hired), idle)| {
            kind.pay * i64::from(hired) + kind.overhead * i64::from(hired + idle)
        });
        let upkeep = self.forces.bases.iter().map(|base| base.upkeep).sum::<i64>()
            + config.prices.laboratory.upkeep * self.forces.laboratories.len() as i64
            + config.prices.yard.upkeep * i64::from(self.stored_ufos != 0);
        // The game rounds up a negative amount, and then subtracts it.
        let interest = (self.credits.min(0) as f32 * config.budget.debt_interest as f32) as i64;
        let interest = if config.quirks.debt_earns_interest { interest } else { -interest };
        staff.sum::<i64>() + upkeep + config.budget.overhead + interest
    }
}

impl<L: Listener, A: Agenda> Campaign<'_, L, A> {
    pub(super) fn earn(&mut self, credits: i64) {
        self.state.credits =
            (self.state.credits + credits).clamp(-MAX_DEBT, self.rules.config.budget.max_credits);
    }

    #[inline(never)]
    pub(super) fn budget(&mut self) {
        let (rules, state) = (self.rules, &mut self.state);
        if !state.forces.has_base() {
            return;
        }
        let income = rules
            .nations
            .iter()
            .zip(&state.happiness)
            .map(|(nation, happiness)| (nation.funding * happiness) as i64)
            .sum();
        let newcomers = state.take_in_staff(rules);
        let costs = state.monthly_costs(rules);
        self.earn(income - costs);
        self.emit(None, Event::Budget { income, costs, newcomers, credits: self.state.credits });
        self.check_loss();
    }
}
