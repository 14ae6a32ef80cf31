//! The player's craft, and the store of parts and clips for them.

use std::ops::Index;

use super::berth::{Berth, Status};
use crate::campaign::Tag;
use crate::campaign::sky::{Condition, CraftId, Pilot};
use crate::globe::Point;
use crate::scenario::rules::{DesignId, Part, Rules, craft_upkeep};
use crate::units::{BaseId, Credits, HOUR, SquadId, Tick};

#[derive(Default)]
pub struct Fleet {
    berths: Vec<Berth>,
    /// The parts in store. All bases share them, and the clips.
    parts: Vec<(Part, u32)>,
    /// By ammunition.
    clips: Vec<u32>,
    recruits: u32,
    needs_care: bool,
    is_sky_busy: bool,
}

impl Fleet {
    pub(super) fn new(rules: &Rules) -> Self {
        if !rules.player.flying.flies() {
            return Self::default();
        }
        let parts = Part::all(&rules.config).map(|part| (part, part.entry(&rules.config).1.stock));
        let clips = rules.config.ammo.values().map(|ammo| ammo.stock).collect();
        Self { parts: parts.filter(|part| part.1 > 0).collect(), clips, ..Self::default() }
    }

    /// Oldest first, those of lost bases too.
    pub fn all(&self) -> impl Iterator<Item = (CraftId, &Berth)> + Clone {
        (0..).map(CraftId).zip(&self.berths)
    }

    pub fn ids(&self) -> impl Iterator<Item = CraftId> + use<> {
        (0..self.berths.len() as u32).map(CraftId)
    }

    fn berth(&mut self, id: CraftId) -> &mut Berth {
        &mut self.berths[id.0 as usize]
    }

    /// Whether a craft, a pilot or a clip may be missing.
    pub fn needs_care(&self) -> bool {
        self.needs_care
    }

    /// The player has done all that can be done for now.
    pub fn end_care(&mut self, is_waiting_for_more: bool) {
        self.needs_care = is_waiting_for_more;
    }

    /// Whether the sky is being played, and so must hear of each UFO's turns.
    pub fn is_sky_busy(&self) -> bool {
        self.is_sky_busy
    }

    pub fn note_sky(&mut self, is_busy: bool) {
        self.is_sky_busy = is_busy;
    }

    pub fn of_squad(&self, squad: SquadId) -> Option<CraftId> {
        self.all().find(|(_, berth)| berth.squad == Some(squad)).map(|(id, _)| id)
    }

    pub fn pilots(&self) -> u32 {
        self.berths.iter().filter(|berth| berth.has_pilot).count() as u32
    }

    /// The number of the next recruit, which decides that pilot's skills.
    pub fn next_recruit(&mut self) -> u32 {
        self.recruits += 1;
        self.recruits
    }

    pub fn clips(&self, ammo: usize) -> u32 {
        self.clips[ammo]
    }

    pub fn add_clips(&mut self, ammo: usize, more: u32) {
        self.clips[ammo] += more;
    }

    /// What the craft that there are cost a month, beyond those that came with the hangars.
    pub fn upkeep_change(&self, rules: &Rules) -> Credits {
        let standing = self.berths.iter().filter(|berth| berth.status != Status::Gone);
        standing.map(|berth| upkeep(berth.design, rules) * berth.has_craft().into() - berth.billed).sum()
    }

    /// A hangar, with or without its craft. The player then sees to the rest.
    pub fn add(
        &mut self,
        (base, squad): (BaseId, Option<SquadId>),
        design: DesignId,
        has_craft: bool,
        works_from: Tick,
        rules: &Rules,
    ) -> CraftId {
        self.berths.push(Berth {
            base,
            design,
            squad,
            status: if has_craft { Status::Bare } else { Status::Empty },
            has_pilot: false,
            condition: Condition::default(),
            landed: 0,
            fuel_to_come: 0,
            fitted_at: works_from,
            ready_at: Tick::NEVER,
            billed: upkeep(design, rules) * has_craft.into(),
        });
        self.needs_care = true;
        CraftId(self.berths.len() as u32 - 1)
    }

    /// What it costs to have `design` in a berth: any new craft, and the parts that neither it nor the store has.
    pub fn price_of_fitting(&self, id: CraftId, design: DesignId, rules: &Rules) -> Credits {
        let (berth, new, config) = (&self[id], &rules.sky[design], &rules.config);
        let old = &rules.sky[berth.design];
        let on_craft = if berth.status == Status::Home { &old.parts[..] } else { &[] };
        let count = |parts: &[Part], part| parts.iter().filter(|&&other| other == part).count() as u32;
        let in_store = |part| self.parts.iter().find(|stored| stored.0 == part).map_or(0, |stored| stored.1);
        let is_lacking = |&(at, &part): &(usize, &Part)| {
            count(&new.parts[..at], part) >= in_store(part) + count(on_craft, part)
        };
        let parts: i64 =
            new.parts.iter().enumerate().filter(is_lacking).map(|(_, part)| part.entry(config).1.price).sum();
        Credits(parts + if berth.has_craft() && old.craft == new.craft { 0 } else { new.keys(config).price })
    }

    /// Parts are installed side by side, and advance at each full hour. Those that come off go into store.
    pub fn fit(&mut self, id: CraftId, design: DesignId, now: Tick, rules: &Rules) {
        let (berth, new) = (&mut self.berths[id.0 as usize], &rules.sky[design]);
        let (old, was_fitted) = (&rules.sky[berth.design], berth.status == Status::Home);
        for &part in old.parts.iter().filter(|_| was_fitted) {
            match self.parts.iter_mut().find(|stored| stored.0 == part) {
                Some(stored) => stored.1 += 1,
                None => self.parts.push((part, 1)),
            }
        }
        for part in &new.parts {
            self.parts
                .iter_mut()
                .filter(|stored| stored.0 == *part)
                .for_each(|stored| stored.1 = stored.1.saturating_sub(1));
        }
        let is_same_craft = was_fitted && old.craft == new.craft;
        let (hull, fuel) = match berth.condition_at(now, rules) {
            kept if is_same_craft => (kept.hull.min(new.frame.hull), kept.fuel.min(new.tank)),
            _ => (new.frame.hull, if new.keys(&rules.config).antimatter > 0 { 0 } else { new.tank }),
        };
        let hours = new.parts.iter().map(|part| part.entry(&rules.config).1.hours).max().unwrap_or(0);
        // The craft that a campaign starts with come fitted.
        if now > rules.start.tick {
            // A craft that is replaced at once was bought as the last one fell, which may be before this full hour.
            let is_at_once = berth.status == Status::Empty && Tick::after_seconds(berth.landed) == now;
            let begun = if is_at_once { (berth.landed / 3600) as u32 } else { now.hours() };
            berth.fitted_at = berth.fitted_at.max(Tick::default() + HOUR * (begun + hours));
        }
        berth.design = design;
        let condition = Condition { hull, fuel, pilot: berth.condition.pilot, ..Condition::default() };
        self.land(id, condition, now.seconds(), rules);
    }

    pub fn seat(&mut self, id: CraftId, pilot: Pilot) {
        let berth = self.berth(id);
        (berth.has_pilot, berth.condition.pilot) = (true, pilot);
    }

    pub fn refuel(&mut self, id: CraftId, antimatter: u32, rules: &Rules) {
        self.berth(id).refuel(antimatter, rules);
        self.needs_care |= self[id].antimatter_wanted(rules) > 0;
    }

    /// Returns whether the squad's dropship is at home to take it to `site`.
    pub fn board(&mut self, squad: SquadId, site: Point) -> bool {
        let Some(id) = self.of_squad(squad).filter(|&id| self[id].status == Status::Home) else {
            return false;
        };
        self.berth(id).status = Status::Boarding(site);
        true
    }

    pub fn unboard(&mut self, id: CraftId) {
        self.berth(id).status = Status::Home;
    }

    pub fn take_off(&mut self, id: CraftId, after: Option<Tag>) {
        self.berth(id).status = Status::Flying(after);
    }

    /// It still has to be refuelled.
    pub fn land(&mut self, id: CraftId, condition: Condition, seconds: u64, rules: &Rules) {
        let berth = self.berth(id);
        (berth.status, berth.condition, berth.landed) = (Status::Home, condition, seconds);
        (berth.fuel_to_come, berth.ready_at) = (condition.fuel, Tick::NEVER);
        self.rearm(id, rules);
    }

    /// Each weapon that has fired takes a whole new clip. With none in store it is left empty, until take-off.
    pub fn rearm(&mut self, id: CraftId, rules: &Rules) {
        let berth = &mut self.berths[id.0 as usize];
        let magazines = &mut berth.condition.magazines;
        for (slot, gun) in rules.sky[berth.design].frame.guns.iter().enumerate() {
            if magazines.shots[slot] == gun.shots {
                continue;
            }
            let is_free = rules.config.ammo[gun.ammo].free;
            magazines.shots[slot] = 0;
            if is_free || self.clips[gun.ammo] > 0 {
                self.clips[gun.ammo] -= u32::from(!is_free);
                magazines.reload(slot, gun);
            }
            self.needs_care = true;
        }
    }

    /// It is lost with all its fittings. A pilot who lives waits for the next craft.
    pub fn lose(&mut self, id: CraftId, survivor: Option<Pilot>, seconds: u64) {
        let berth = self.berth(id);
        berth.landed = seconds;
        (berth.status, berth.has_pilot, berth.condition.pilot) =
            (Status::Empty, survivor.is_some(), survivor.unwrap_or_default());
        self.needs_care = true;
    }

    /// Returns the pilots who are lost with the base.
    pub fn lose_those_of(&mut self, base: BaseId) -> u32 {
        let lose = |berth: &mut Berth| {
            berth.status = Status::Gone;
            u32::from(std::mem::take(&mut berth.has_pilot))
        };
        self.berths.iter_mut().filter(|berth| berth.base == base).map(lose).sum()
    }
}

fn upkeep(design: DesignId, rules: &Rules) -> Credits {
    craft_upkeep(rules.sky[design].keys(&rules.config), &rules.config)
}

impl Index<CraftId> for Fleet {
    type Output = Berth;

    fn index(&self, id: CraftId) -> &Berth {
        &self.berths[id.0 as usize]
    }
}
