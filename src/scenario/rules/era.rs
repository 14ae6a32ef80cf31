//! The stretches of a campaign between one unlock and the next, so that the engine looks up what is
//! open instead of searching for it.

use std::collections::BTreeSet;

use super::{Aliens, Category, InterestClock, Rules, TeamSize, UfoChoice};
use crate::scenario::config::Config;
use crate::units::{Tick, UfoType};

pub struct Era {
    /// When the next one begins.
    pub until: Tick,
    /// By category.
    pub rosters: Vec<Roster>,
}

/// What a category has to choose from in one era.
pub struct Roster {
    pub team: TeamSize,
    /// The unlocked UFO types: the usual ones, those with the rare ones too, and those of subversions.
    ufos: [Vec<UfoType>; 3],
}

impl Roster {
    pub fn ufos(&self, is_subversion: bool, with_rare: bool) -> &[UfoType] {
        &self.ufos[if is_subversion { 2 } else { usize::from(with_rare) }]
    }
}

impl Rules {
    #[cold]
    pub fn era_at(&self, tick: Tick) -> &Era {
        &self.eras[self.eras.partition_point(|era| era.until <= tick)]
    }
}

impl Era {
    pub(super) fn all(
        config: &Config,
        clock: InterestClock,
        categories: &[Category],
        aliens: &Aliens,
    ) -> Vec<Self> {
        let unlocks = config.ufos.values().map(|ufo| ufo.unlock);
        let steps = config.aliens.teams.values().flatten().map(|step| step.0);
        let firsts: Vec<u32> = unlocks.chain(steps).chain([0]).collect::<BTreeSet<_>>().into_iter().collect();
        let era = |(at, &interest): (usize, &u32)| {
            let open = |list: &[UfoChoice], with_rare: bool| {
                list.iter()
                    .filter(|it| it.unlock <= interest && (with_rare || !it.is_rare))
                    .map(|it| it.ufo)
                    .collect()
            };
            let roster = |category: &Category| Roster {
                team: aliens.team_size(category.team, interest),
                ufos: [
                    open(&category.ufos, false),
                    open(&category.ufos, true),
                    open(&category.subversion_ufos, false),
                ],
            };
            let until = firsts
                .get(at + 1)
                .map_or(Tick::NEVER, |&next| Tick(clock.tick_of(next).min(Tick::NEVER.0.into()) as u32));
            Self { until, rosters: categories.iter().map(roster).collect() }
        };
        firsts.iter().enumerate().map(era).collect()
    }
}
