//! One step of flight, in the game's order.

use super::airspace::Sky;
use super::angles::radians_between;
use super::flyers::{Craft, Errand, Hideout, Order};
use super::note::{Note, Recall};

/// A craft is close to an alien base within this share of its radar's range.
pub(super) const CLOSE_SHARE: f64 = 0.4;
/// Further out, its search counts for this share.
const FAR_SEARCH_SHARE: f64 = 0.2;
/// The game's rules were written for steps of half an hour.
const INTENDED_STEP: f64 = 1800.0;

impl Sky<'_> {
    /// The rules of one step: calling nothing but this is the plain twin of [`Sky::advance`].
    pub fn take_step(&mut self) {
        self.now += u64::from(self.step);
        self.is_unsettled = false;
        (0..self.ufos.len()).rev().for_each(|ufo| self.fly_ufo(ufo));
        let mut craft = 0;
        while craft < self.craft.len() {
            craft += usize::from(self.fly_craft(craft));
        }
        if self.are_batteries_manned {
            self.fire_batteries();
        }
        self.fly_shots(self.step);
        self.search_for_hideouts(1);
        self.sweep_radars();
        if self.man_batteries() {
            self.aim_batteries();
        }
    }

    fn fly_ufo(&mut self, index: usize) {
        let ufo = &mut self.ufos[index];
        let radians = ufo.frame.speed * f64::from(self.step);
        let stalls =
            ufo.target.is_some() && self.rules.quirks.ufos_stall_in_pursuit && radians >= ufo.course.left;
        if !stalls {
            ufo.course.fly(radians);
        }
        if ufo.target.is_some() {
            self.ufo_acts(index);
        } else {
            if ufo.course.is_at_goal() && ufo.errand == Errand::Wander {
                ufo.resume();
            }
            if ufo.hunts && ufo.is_armed() {
                self.look_for_prey(index);
            }
        }
        self.ufos[index].magazines.count_down(self.step);
    }

    /// It takes the nearest craft in reach, or the oldest if it is being tracked.
    fn look_for_prey(&mut self, index: usize) {
        let ufo = &self.ufos[index];
        let nearness = |craft: usize| self.craft[craft].course.place.dot(ufo.course.place);
        let mut in_reach =
            (0..self.craft.len()).filter(|&craft| nearness(craft) >= self.rules.hunt_range.cosine);
        let prey = if ufo.is_tracked {
            in_reach.next()
        } else {
            in_reach.max_by(|&a, &b| nearness(a).total_cmp(&nearness(b)))
        };
        if let Some(craft) = prey {
            self.engage(index, craft);
        }
    }

    /// Returns whether it is still in the air.
    fn fly_craft(&mut self, index: usize) -> bool {
        let craft = &mut self.craft[index];
        let was_on_its_way = !craft.course.is_at_goal();
        craft.course.fly(craft.design.frame.speed * f64::from(self.step));
        craft.condition.fuel = craft.condition.fuel.saturating_sub(self.step);
        let id = craft.id;
        match craft.order {
            Order::Return if craft.course.is_at_goal() => {
                let condition = craft.condition;
                self.note(Note::Landed { craft: id, condition });
                self.remove_craft(id);
                return false;
            }
            Order::Visit(place, stay) if craft.course.is_at_goal() => {
                let can_stay = craft.can_afford_its_place();
                craft.order = Order::Visit(place, stay.saturating_sub(self.step));
                if was_on_its_way || stay == 0 {
                    self.note(Note::Arrived(id));
                }
                if stay <= self.step || !can_stay {
                    self.send_home(index, Recall::Done);
                }
            }
            Order::Pursue(_) if !craft.can_afford_its_place() => self.send_home(index, Recall::LowFuel),
            Order::Pursue(ufo) => self.craft_acts(index, ufo),
            Order::Return | Order::Visit(..) => {}
        }
        self.craft[index].condition.magazines.count_down(self.step);
        true
    }

    /// The stealth that a craft takes off an alien base in one step.
    pub(super) fn search_by(&self, craft: &Craft, hideout: &Hideout) -> f64 {
        if !craft.course.is_within(craft.design.detect, hideout.place) {
            return 0.0;
        }
        let is_close =
            radians_between(craft.course.place, hideout.place) <= CLOSE_SHARE * craft.design.detect.radians;
        let share = if is_close { 1.0 } else { FAR_SEARCH_SHARE };
        let pace =
            if self.rules.quirks.search_counts_steps { 1.0 } else { f64::from(self.step) / INTENDED_STEP };
        self.rules.flight.search_per_supply * hideout.supplies * share * pace
    }

    pub(super) fn search_for_hideouts(&mut self, steps: u32) {
        for index in (0..self.hideouts.len()).rev() {
            let worn: f64 = self.craft.iter().map(|craft| self.search_by(craft, &self.hideouts[index])).sum();
            self.hideouts[index].stealth -= worn * f64::from(steps);
            self.hideouts[index].worn += worn * f64::from(steps);
            if worn > 0.0 && self.hideouts[index].stealth < 0.0 {
                let found = self.hideouts.remove(index);
                self.note(Note::HideoutFound(found.id));
            }
        }
    }

    /// A UFO is tracked while any radar tracks it.
    fn sweep_radars(&mut self) {
        for index in 0..self.ufos.len() {
            let ufo = &mut self.ufos[index];
            let (id, place) = (ufo.id, ufo.course.place);
            if !ufo.is_tracked {
                let mut in_range =
                    self.craft.iter().filter(|craft| craft.course.is_within(craft.design.detect, place));
                if in_range.any(|craft| ufo.dice.chance(craft.design.detect_chance)) {
                    ufo.is_tracked = true;
                    self.note(Note::Found(id));
                }
            } else if !self.craft.iter().any(|craft| craft.course.is_within(craft.design.track, place))
                && !self.radars.iter().any(|radar| ufo.course.is_within(radar.track, radar.place))
            {
                ufo.is_tracked = false;
                self.note(Note::TrackLost(id));
                self.recall_pursuers(id, Recall::TrackLost);
            }
        }
    }
}
