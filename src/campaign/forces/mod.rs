//! What the player owns: bases, their radars and laboratories, and squads.

mod bases;
mod contact;
mod coverage;
mod squads;

pub use self::bases::Bases;
pub use self::contact::Contact;
pub use self::squads::Squads;
use crate::scenario::rules::{Rules, StaffKind};
use crate::units::{BaseId, Credits, SquadId, Tick};

pub struct Forces {
    pub bases: Bases,
    pub squads: Squads,
}

impl Forces {
    /// What the start holds is added just as if it had been bought, and finished.
    pub(super) fn new(Rules { start, config, .. }: &Rules) -> Self {
        let mut forces = Self { bases: Bases::new(config.player.global_radar), squads: Squads::default() };
        let (prices, now) = (&config.prices, start.tick);
        let [mut soldiers, mut pilots] =
            [StaffKind::Soldier, StaffKind::Pilot].map(|it| start.hired[it as usize]);
        let take =
            |left: &mut u32, wanted: u32| std::mem::replace(left, left.saturating_sub(wanted)).min(wanted);
        // Each further base and squad has a pilot, and the first base all the others.
        let further = (start.bases.len() + start.squads.min(start.bases.len())).saturating_sub(2) as u32;
        for (at, &(post, _)) in start.bases.iter().enumerate() {
            let (price, crew) =
                if at == 0 { (prices.first_base, pilots.saturating_sub(further)) } else { (prices.base, 1) };
            let base = forces.bases.found(post, Credits(price.upkeep), take(&mut pilots, crew), now, now);
            if at < start.squads {
                let (upkeep, pilots) =
                    if at == 0 { (0, 0) } else { (prices.squad.upkeep, take(&mut pilots, 1)) };
                let soldiers = take(&mut soldiers, config.player.ground.squad_size);
                forces.raise_squad(base, Credits(upkeep), [soldiers, pilots], now);
            }
        }
        for &post in &start.towers {
            let base = forces.bases.nearest(post.place);
            forces.bases.build_tower(base, post, Credits(prices.tower.upkeep), now, now);
        }
        (1..start.laboratories).for_each(|_| forces.bases.build_laboratory(now));
        forces.bases.take_change_of_coverage();
        forces
    }

    pub(super) fn raise_squad(
        &mut self,
        home: BaseId,
        upkeep: Credits,
        [soldiers, pilots]: [u32; 2],
        works_from: Tick,
    ) -> SquadId {
        self.bases.house(home, upkeep, pilots);
        self.squads.raise(home, soldiers, works_from)
    }
}
