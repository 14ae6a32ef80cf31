//! What the player owns: bases, their radars and buildings, and squads.

mod bases;
mod berth;
mod buildings;
mod contact;
mod coverage;
mod defences;
mod fleet;
mod squads;

pub use self::bases::Bases;
pub use self::berth::{Berth, Status};
use self::buildings::Buildings;
pub use self::contact::Contact;
pub use self::coverage::Coverage;
pub use self::defences::{Installation, emplacements, installations, is_guarded};
pub use self::fleet::Fleet;
pub use self::squads::Squads;
use super::{Context, Listener};
use crate::scenario::config::StartPost;
use crate::scenario::rules::{DesignId, Piece, Rules, StaffKind};
use crate::units::{BaseId, BuildingId, Credits, Day, SquadId, Tick};

pub struct Forces {
    pub bases: Bases,
    pub buildings: Buildings,
    pub squads: Squads,
    pub fleet: Fleet,
}

impl Forces {
    /// What the start holds is added just as if it had been bought.
    pub(super) fn new(rules @ Rules { start, config, economy, .. }: &Rules) -> Self {
        let bases = Bases::new(config.player.global_radar);
        let (mut forces, now) = (
            Self { bases, buildings: Buildings::new(), squads: Squads::default(), fleet: Fleet::new(rules) },
            start.tick,
        );
        let works_from =
            |saved: Option<&StartPost>| now.day().after(saved.map_or(0, |it| it.days)).midnight().max(now);
        let [mut soldiers, mut pilots] =
            [StaffKind::Soldier, StaffKind::Pilot].map(|it| start.hired[it as usize]);
        let take =
            |left: &mut u32, wanted: u32| std::mem::replace(left, left.saturating_sub(wanted)).min(wanted);
        // Each further base and squad has a pilot, and the first base all the others.
        let further = (start.bases.len() + start.squads.min(start.bases.len())).saturating_sub(2) as u32;
        for (at, &(post, _)) in start.bases.iter().enumerate() {
            let crew = if at == 0 { pilots.saturating_sub(further) } else { 1 };
            let saved = config.start.as_ref().and_then(|saved| saved.bases.as_ref()?.get(at));
            let base = forces.bases.found(post, take(&mut pilots, crew), works_from(saved), now);
            forces.add_first_interceptors(base, saved, works_from(saved), rules);
            if at < start.squads {
                let crew = [
                    take(&mut soldiers, config.player.ground.squad_size),
                    take(&mut pilots, (at > 0).into()),
                ];
                forces.raise_squad(base, crew, now, rules);
            }
        }
        let upkeep = economy.lots.tower.as_ref().map_or(Credits(0), |lot| lot.upkeep());
        for (&post, saved) in start.towers.iter().zip(config.start.iter().flat_map(|saved| &saved.towers)) {
            forces.bases.build_tower(
                forces.bases.nearest(post.place),
                post,
                upkeep,
                works_from(Some(saved)),
                now,
            );
        }
        start.estate.pieces.iter().for_each(|&(base, piece)| forces.order(base, piece, now, rules));
        forces.bases.take_change_of_coverage();
        forces
    }

    pub(super) fn raise_squad(
        &mut self,
        home: BaseId,
        [soldiers, pilots]: [u32; 2],
        works_from: Tick,
        rules: &Rules,
    ) -> SquadId {
        self.bases.house(home, pilots);
        let squad = self.squads.raise(home, soldiers, works_from);
        if let Some(design) = rules.player.flying.dropship {
            self.fleet.add((home, Some(squad)), design, true, works_from, rules);
        }
        squad
    }

    /// A saved base has the small craft that it lists, each with the player's fit or else the first that suits it.
    /// Any other has one interceptor.
    pub(super) fn add_first_interceptors(
        &mut self,
        base: BaseId,
        saved: Option<&StartPost>,
        works_from: Tick,
        rules: &Rules,
    ) {
        let (Some(basic), Rules { sky, config, start, .. }) = (rules.player.flying.interceptor, rules) else {
            return;
        };
        let all = std::iter::once(basic).chain((0..sky.designs.len() as u8).map(DesignId));
        let design_for = |id: &String| {
            all.clone().find(|&it| sky[it].craft_id(config) == id && !sky[it].keys(config).large)
        };
        let designs = match saved.filter(|post| !post.buildings.is_empty()) {
            Some(post) => post.craft.iter().filter_map(design_for).collect(),
            None => vec![basic],
        };
        for design in designs {
            let craft = self.fleet.add((base, None), design, true, works_from, rules);
            if saved.is_some() {
                self.fleet.fit(craft, design, start.tick, rules);
                self.fleet.refuel(craft, sky[design].keys(config).antimatter, rules);
            }
        }
    }

    pub(super) fn order(&mut self, base: Option<BaseId>, piece: Piece, now: Tick, rules: &Rules) {
        self.buildings.order(base, piece, now.day());
        if let (Some(base), Some(building), 0) = (base, piece.building, piece.days_to_work) {
            self.put_to_work(base, building, now, rules);
        }
    }

    pub(super) fn finish_building(&mut self, cx: &mut Context<impl Listener>) {
        self.bases.finish_building(cx);
        for (base, building) in self.buildings.put_to_work(cx.now().day()) {
            self.put_to_work(base, building, cx.now(), cx.rules);
            cx.note_change();
        }
    }

    fn put_to_work(&mut self, base: BaseId, building: BuildingId, now: Tick, rules: &Rules) {
        if let Some(ranges) = rules.economy.lots.radars[building] {
            self.bases.improve_radar(base, ranges, now);
        }
    }

    /// The next day on which anything begins to work.
    pub fn next_finished(&self) -> Day {
        self.bases.next_finished().min(self.buildings.next_to_work())
    }

    /// Those who are in a squad or on guard.
    pub fn posted_soldiers(&self) -> u32 {
        let guards = self.bases.standing().map(|(_, base)| base.guards());
        self.squads.all().map(|(_, squad)| squad.soldiers()).chain(guards).sum()
    }

    /// A base with no soldiers at home falls unfought, where the player's plan says how bases are guarded.
    pub fn is_defended(&self, base: BaseId, now: Tick, rules: &Rules) -> bool {
        let mut squads = self.squads.all().map(|(_, squad)| squad);
        rules.config.player.plan.garrison.is_none()
            || self.bases[base].guards() > 0
            || squads.any(|squad| squad.home() == base && squad.is_at_home(now) && squad.soldiers() > 0)
    }
}
