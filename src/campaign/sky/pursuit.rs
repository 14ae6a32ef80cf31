//! How long a pursuer can be left alone.
//!
//! One that has found the true meeting point holds it, as the rules would. One that has not is re-aimed as its
//! target drifts, in place of every step. A dogfight is chaotic, so all its steps are taken.

use super::chase::INTERVAL;
use super::flyers::Magazines;
use super::motion::{Approach, Motion};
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
    /// The radians that the target can fly while the lead holds.
    pub hold: f64,
    pub is_mutual: bool,
}

impl Pursuit<'_> {
    /// The seconds for which the pursuer holds its fire, and can keep its goal.
    pub fn quiet_seconds(&self) -> f64 {
        let (Self { own, target, .. }, approach) = (*self, self.own.approach(self.target));
        let guns = || self.magazines.loaded_guns(self.guns);
        let dogfight =
            if self.is_mutual { guns().map(|(gun, _)| gun.range.radians).fold(0.0, f64::max) } else { 0.0 };
        if own.speed == 0.0 || approach.distance <= dogfight {
            return 0.0;
        }
        let aim = match self.hold > 0.0 {
            true => self.hold / target.speed,
            false => self.blind_seconds(approach),
        };
        let aim = aim.min(approach.stays_beyond(dogfight));
        guns().fold(aim, |quiet, (gun, wait)| {
            approach.stays_beyond(gun.range.chord).max(wait.into()).min(quiet)
        })
    }

    fn blind_seconds(&self, approach: Approach) -> f64 {
        let Self { own, target, .. } = *self;
        let ratio = if target.speed > 0.0 { own.speed / target.speed } else { 1.0 };
        let is_astern =
            (target.place - own.place).dot(target.velocity) > ASTERN * approach.distance * target.speed;
        // Within this distance the game's lead can swing from step to step.
        let swings_within =
            if is_astern && !self.is_mutual { 0.0 } else { INTERVAL * (ratio * ratio - 1.0).abs().sqrt() };
        let drift = (own.velocity - target.velocity).length().max(own.speed / 3.0);
        (BLIND_SHARE * approach.distance / drift).min(approach.stays_beyond(swings_within))
    }
}
