//! Which battle maps each kind of mission gets.
//!
//! The game takes the least used of the maps that fit a mission's UFO. So a type that comes late gets the
//! maps that only it fits, far more often than their number suggests. This deals maps out over many
//! campaigns, with the kinds of mission that are possible at each interest taken to be equally common.

use std::collections::BTreeSet;
use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const CAMPAIGNS: usize = 500;
/// Of missions in a campaign. Past it every map is in use, and the shares no longer change.
const MAX_MISSIONS: f64 = 400.0;

/// A kind of mission that takes a battle map.
pub struct Errand {
    /// The overall interest at which it happens.
    pub interest: Range<f64>,
    /// The script id of each UFO that flies it, with the interest that unlocks it.
    pub ufos: Vec<(String, f64)>,
    pub ground_start_chance: f64,
}

/// The missions of a campaign, roughly.
pub struct Invasion {
    /// Recon, harvest, subversion, XVI and terror.
    pub errands: [Errand; 5],
    pub interest: Range<f64>,
    pub missions: f64,
}

impl Invasion {
    /// How often each errand got each map. A map is given as the UFOs that it lists, and with none fits all.
    pub(super) fn deal(&self, maps: &[&BTreeSet<&str>]) -> [Vec<f64>; 5] {
        let fitting = |ufo: Option<&str>| -> Vec<usize> {
            (0..maps.len())
                .filter(|&map| maps[map].is_empty() || ufo.is_some_and(|ufo| maps[map].contains(ufo)))
                .collect()
        };
        let on_foot = fitting(None);
        let by_ufo = self
            .errands
            .each_ref()
            .map(|errand| Vec::from_iter(errand.ufos.iter().map(|(id, _)| fitting(Some(id)))));
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let mut dealt = [(); 5].map(|()| vec![0.0; maps.len()]);
        for _ in 0..CAMPAIGNS {
            let mut uses = vec![0u32; maps.len()];
            for interest in self.interests() {
                let Some(kind) =
                    pick(&mut rng, (0..5).filter(|&kind| self.errands[kind].interest.contains(&interest)))
                else {
                    continue;
                };
                let errand = &self.errands[kind];
                let unlocked = by_ufo[kind]
                    .iter()
                    .zip(&errand.ufos)
                    .filter(|(_, ufo)| ufo.1 <= interest)
                    .map(|(maps, _)| maps);
                let choice = if rng.random::<f64>() < errand.ground_start_chance {
                    Some(&on_foot)
                } else {
                    pick(&mut rng, unlocked)
                };
                let choice = || choice.into_iter().flatten().copied();
                let least = choice().map(|map| uses[map]).min();
                if let Some(map) = pick(&mut rng, choice().filter(|&map| Some(uses[map]) == least)) {
                    uses[map] += 1;
                    dealt[kind][map] += 1.0;
                }
            }
        }
        dealt
    }

    /// The interest at each mission.
    fn interests(&self) -> impl Iterator<Item = f64> {
        let (count, Range { start, end }) = (self.missions.clamp(20.0, MAX_MISSIONS), self.interest.clone());
        (0..count as u32).map(move |mission| start + (end - start) * f64::from(mission) / count)
    }
}

fn pick<T>(rng: &mut ChaCha8Rng, mut choices: impl Iterator<Item = T> + Clone) -> Option<T> {
    let count = choices.clone().count() as f64;
    choices.nth((rng.random::<f64>() * count) as usize)
}
