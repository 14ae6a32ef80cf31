//! How the odds move with one army: curves, guarantees, and the size that a chance takes.

use std::ops::RangeInclusive;

use super::attack::{Attack, MAX_ARMY};
use super::exact;
use super::walk::Walk;
use crate::odds::{Odds, Percent, Verdict};

/// A chance this close to its target, relatively, may be on either side of it.
const NEAR_TIE: f64 = 1e-11;
/// The most attackers for which fractions settle a near tie at once.
const MAX_EXACT: u32 = 1000;

/// The army whose size is in question. The other stays as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Army {
    Attackers,
    Defenders,
}

impl Army {
    /// Turns the attackers' odds into this army's, or back.
    pub fn view(self, odds: Odds) -> Odds {
        if self == Self::Attackers { odds } else { !odds }
    }
}

impl Attack {
    pub fn size(&self, army: Army) -> u32 {
        match army {
            Army::Attackers => self.attackers,
            Army::Defenders => self.defenders,
        }
    }

    pub fn with(&self, army: Army, size: u32) -> Self {
        match army {
            Army::Attackers => Self { attackers: size, ..*self },
            Army::Defenders => Self { defenders: size, ..*self },
        }
    }

    /// The odds that `army` has its way: that attackers take the territory, or that defenders hold it.
    pub fn odds_for(&self, army: Army) -> Odds {
        army.view(self.odds())
    }

    /// [`Attack::odds_for`] at each of `sizes`. It is quickest when they rise one at a time.
    pub fn curve(&self, army: Army, sizes: &[u32]) -> Vec<Odds> {
        let mut walk = Walk::default();
        let odds = |&size: &u32| {
            let attack = self.with(army, size).in_armies();
            if attack.attackers <= attack.defenders {
                return attack.odds_for(army);
            }
            let volley = attack.attackers_volley();
            army.view(volley.kills_all_by(attack.defenders, |binomial, ramp| walk.tail(binomial, ramp)))
        };
        // The smaller chance grows from either end of the curve to its middle, as a walk needs it to.
        let middle = sizes.partition_point(|&size| {
            let attack = self.with(army, size).in_armies();
            attack.attackers_volley().falls_short(attack.defenders) == (army == Army::Attackers)
        });
        let mut curve: Vec<Odds> =
            sizes[..middle].iter().chain(sizes[middle..].iter().rev()).map(odds).collect();
        curve[middle..].reverse();
        curve
    }

    /// The smallest `army` that cannot fail, if there is one. It may be past [`MAX_ARMY`].
    pub fn guarantee(&self, army: Army) -> Option<u128> {
        let is_sure = |size| self.with(army, size).odds_for(army).verdict() == Verdict::Guaranteed;
        let whole = self.in_armies();
        if army == Army::Defenders {
            return first_where(0..=whole.attackers + 1, is_sure).map(u128::from);
        }
        let (equal, commander) = (u128::from(whole.defenders), whole.attackers - self.attackers);
        let strength = match self.attackers_volley().shooters_sure_to_kill(whole.defenders)? {
            enough if enough > equal => enough,
            _ if is_sure(whole.defenders.saturating_sub(commander)) => equal,
            _ => equal + 1,
        };
        Some(strength.saturating_sub(commander.into()))
    }

    /// The smallest `army`, up to [`MAX_ARMY`], that has its way with at least the chance `target`.
    pub fn needed(&self, army: Army, target: Percent) -> Option<u32> {
        if target == Percent::ALL {
            return self.guarantee(army)?.try_into().ok().filter(|&size| size <= MAX_ARMY);
        }
        first_where(0..=MAX_ARMY, |size| self.with(army, size).reaches(army, target))
    }

    fn reaches(&self, army: Army, target: Percent) -> bool {
        let margin = target.margin(self.odds_for(army));
        if margin.abs() > NEAR_TIE || self.attackers > MAX_EXACT {
            return margin >= -NEAR_TIE;
        }
        match army {
            Army::Attackers => exact::win(self) >= exact::fraction(target),
            Army::Defenders => exact::win(self) <= exact::fraction(target.rest()),
        }
    }
}

/// The first of `sizes` for which `holds`, which must hold for all later ones too.
fn first_where(sizes: RangeInclusive<u32>, holds: impl Fn(u32) -> bool) -> Option<u32> {
    let (mut low, mut high) = (*sizes.start(), sizes.end() + 1);
    while low < high {
        let middle = low.midpoint(high);
        if holds(middle) { high = middle } else { low = middle + 1 }
    }
    sizes.contains(&low).then_some(low)
}
