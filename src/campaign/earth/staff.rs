//! The staff who are hired, and the pool of those who could be.

use super::nations::Nations;
use crate::globe::ceiling;
use crate::scenario::rules::{Rules, STAFF_KINDS, StaffKind, Start};
use crate::units::Credits;

/// The pool saturates here, far above any real game, so that no sum overflows.
const MAX_STAFF: u32 = 100_000_000;

pub struct Staff {
    hired: [u32; STAFF_KINDS],
    idle: [u32; STAFF_KINDS],
    ever_hired: [u32; STAFF_KINDS],
}

impl Staff {
    pub(super) fn new(start: &Start) -> Self {
        Self { hired: start.hired, idle: start.idle, ever_hired: [0; STAFF_KINDS] }
    }

    pub fn hired(&self, kind: StaffKind) -> u32 {
        self.hired[kind as usize]
    }

    pub fn idle(&self, kind: StaffKind) -> u32 {
        self.idle[kind as usize]
    }

    /// Since the start.
    pub fn ever_hired(&self, kind: StaffKind) -> u32 {
        self.ever_hired[kind as usize]
    }

    pub fn all_hired(&self) -> u32 {
        self.hired.iter().sum()
    }

    pub fn all_idle(&self) -> u32 {
        self.idle.iter().sum()
    }

    /// Hires up to `wanted` from the pool, for nothing, and returns how many came.
    pub fn hire(&mut self, kind: StaffKind, wanted: u32) -> u32 {
        let count = wanted.min(self.idle(kind));
        self.idle[kind as usize] -= count;
        self.hired[kind as usize] += count;
        self.ever_hired[kind as usize] += count;
        count
    }

    pub fn lose(&mut self, kind: StaffKind, count: u32) {
        self.hired[kind as usize] -= count;
    }

    /// Those who had been given up for lost can be hired again.
    pub fn take_back(&mut self, kind: StaffKind, count: u32) {
        self.idle[kind as usize] += count;
    }

    /// Each nation sends its share of each kind, by its happiness. The pool cannot be refused.
    /// Returns the number of newcomers.
    pub fn take_in(&mut self, nations: &Nations, rules: &Rules) -> u32 {
        let (kinds, rate) = (rules.config.staff.kinds(), rules.config.staff.rate as f32);
        let (powers, shares) = (kinds.map(|it| it.happiness_power), kinds.map(|it| it.intake_share as f32));
        let mut newcomers = [0; STAFF_KINDS];
        for (nation, &happiness) in rules.nations.iter().zip(nations.happiness()) {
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

    /// A month's pay of those who are hired, and the overhead of all.
    pub fn costs(&self, rules: &Rules) -> Credits {
        let kinds = rules.config.staff.kinds().into_iter().zip(self.hired).zip(self.idle);
        kinds
            .map(|((kind, hired), idle)| Credits(kind.pay) * hired + Credits(kind.overhead) * (hired + idle))
            .sum()
    }
}
