//! How long a pursuer can be left alone.
//!
//! One that has found the true meeting point holds it, as the rules would. One that has not is re-aimed as its
//! target drifts, in place of every step. A dogfight is chaotic, so all its steps are taken.

use super::flyers::Magazines;
use super::lead::INTERVAL;
use super::motion::Motion;
use crate::scenario::rules::Gun;

/// With no true meeting point, a pursuer keeps its aim while the target drifts by this share of their distance.
const BLIND_SHARE: f64 = 0.06;
/// The cosine of the angle off a target's tail within which all leads lie the same way.
const ASTERN: f64 = 0.87;

#[derive(Clone, Copy)]
pub(super) struct Pursuit<'a> {
    pub own: Motion,
    pub target: Motion,
    pub magazines: &'a Magazines,
    pub guns: &'a [Gun],
    pub lead_holds: bool,
    pub is_mutual: bool,
}

impl Pursuit<'_> {
    /// The seconds for which the pursuer holds its fire, and can keep its goal.
    #[inline]
    pub fn quiet_seconds(&self) -> f64 {
        let (Self { own, target, .. }, approach) = (*self, self.own.approach(self.target));
        let ratio = if target.speed > 0.0 { own.speed / target.speed } else { 1.0 };
        // Within the first distance the game's lead can swing from step to step, and within the second it can be false.
        let (swings_within, false_within) =
            (INTERVAL * (ratio * ratio - 1.0).abs().sqrt(), INTERVAL * (ratio + 1.0));
        let guns = || self.magazines.loaded_guns(self.guns);
        let every_step_within = if self.is_mutual {
            guns().map(|(gun, _)| gun.range.radians).fold(swings_within, f64::max)
        } else if (target.place - own.place).dot(target.velocity) > ASTERN * approach.distance * target.speed
        {
            0.0
        } else {
            swings_within
        };
        if own.speed == 0.0 || approach.distance <= every_step_within {
            return 0.0;
        }
        let drift = (own.velocity - target.velocity).length().max(own.speed / 3.0);
        let blind = (BLIND_SHARE * approach.distance / drift).min(approach.stays_beyond(every_step_within));
        let aim = if self.lead_holds { approach.stays_beyond(false_within).max(blind) } else { blind };
        guns().fold(aim, |quiet, (gun, wait)| {
            approach.stays_beyond(gun.range.chord).max(wait.into()).min(quiet)
        })
    }
}
