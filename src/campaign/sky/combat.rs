//! Who fires at whom, and what a shot does.

use std::f64::consts::PI;

use super::airspace::{Shot, Sky};
use super::angles::{radians_between, sin_cos};
use super::flyers::{Pilot, Ufo, UfoId};
use super::note::{Note, Party, Recall};
use crate::globe::zones::Vector;
use crate::scenario::rules::{Gun, Seconds};

/// A battery's accuracy, as a percentage.
const BATTERY_ACCURACY: f64 = 100.0;

impl<'r> Sky<'r> {
    /// It fires, or takes a new goal, or goes home with no shots left.
    pub(super) fn craft_acts(&mut self, index: usize, target: UfoId) {
        let Some(ufo) = self.index_of(target) else { return };
        let craft = &self.craft[index];
        let (frame, by, place) = (&craft.design.frame, Party::Craft(craft.id), craft.course.place);
        if craft.condition.magazines.is_empty() {
            return self.send_home(index, Recall::NoShots);
        }
        let (nearness, skill) =
            (place.dot(self.ufos[ufo].course.place), Pilot::bonus(craft.condition.pilot.targeting));
        let mut next = 0;
        while let Some(slot) = self.craft[index].condition.magazines.trigger(&frame.guns, next, nearness) {
            let gun = &frame.guns[slot];
            self.craft[index].condition.magazines.shots[slot] -= 1;
            self.fire(
                gun,
                place,
                by,
                Party::Ufo(target),
                ufo,
                gun.accuracy * frame.accuracy / self.ufos[ufo].frame.ecm + skill,
            );
            self.provoke(ufo, index);
            next = if self.rules.quirks.one_shot_a_step { usize::MAX } else { slot + 1 };
        }
        if next == 0 && !self.craft[index].take_goal(&self.ufos[ufo], self.rules.quirks.false_meeting_points)
        {
            self.send_home(index, Recall::LowFuel);
        }
    }

    /// A UFO ignores a pursuer until it is fired on, hit or miss.
    fn provoke(&mut self, index: usize, craft: usize) {
        match self.ufos[index].target {
            None if self.ufos[index].is_armed() => self.engage(index, craft),
            Some(_) if self.rules.quirks.ufos_answer_every_shot => self.ufo_acts(index),
            _ => {}
        }
    }

    pub(super) fn engage(&mut self, index: usize, craft: usize) {
        let (ufo, craft) = (&mut self.ufos[index], &self.craft[craft]);
        ufo.target = Some(craft.id);
        ufo.take_goal(craft, self.rules.quirks.false_meeting_points);
        self.notes.push((self.now, Note::Engaged { ufo: ufo.id, craft: craft.id }));
    }

    /// It fires at its target, or takes a new goal. It never runs out of shots.
    pub(super) fn ufo_acts(&mut self, index: usize) {
        let Ufo { id, frame, target, .. } = self.ufos[index];
        let Some(prey) = self.craft.iter().position(|craft| Some(craft.id) == target) else { return };
        let (craft, place) = (&self.craft[prey], self.ufos[index].course.place);
        let (nearness, at, ecm) =
            (place.dot(craft.course.place), Party::Craft(craft.id), craft.design.frame.ecm);
        let skill = Pilot::bonus(craft.condition.pilot.evading);
        let mut next = 0;
        while let Some(slot) = self.ufos[index].magazines.trigger(&frame.guns, next, nearness) {
            let gun = &frame.guns[slot];
            self.fire(gun, place, Party::Ufo(id), at, index, gun.accuracy * frame.accuracy / ecm - skill);
            next = if self.rules.quirks.one_shot_a_step { usize::MAX } else { slot + 1 };
        }
        let ufo = &mut self.ufos[index];
        if next == 0 {
            ufo.take_goal(&self.craft[prey], self.rules.quirks.false_meeting_points);
        } else if !ufo.is_tracked
            && self.radars.iter().any(|radar| ufo.course.is_within(radar.detect, radar.place))
        {
            ufo.is_tracked = true;
            self.note(Note::Found(id));
        }
    }

    /// Each ready battery takes the nearest tracked UFO in range, unless one is on a mission against its own place.
    pub(super) fn aim_batteries(&mut self) {
        for battery in self.batteries.iter_mut().filter(|battery| battery.ready_at <= self.now) {
            let threat = |ufo: &&Ufo| {
                (
                    ufo.attacks.is_some_and(|place| place.is_at(battery.place)),
                    ufo.course.place.dot(battery.place),
                )
            };
            let tracked = self.ufos.iter().filter(|ufo| ufo.is_tracked);
            let worst = tracked.reduce(|worst, ufo| if threat(&ufo) > threat(&worst) { ufo } else { worst });
            battery.target =
                worst.filter(|ufo| ufo.course.is_within(battery.gun.range, battery.place)).map(|ufo| ufo.id);
        }
    }

    pub(super) fn fire_batteries(&mut self) {
        for index in 0..self.batteries.len() {
            let battery = &mut self.batteries[index];
            let Some(target) = battery.target else { continue };
            let (gun, place) = (battery.gun, battery.place);
            let in_sights =
                |ufo: &Ufo| ufo.id == target && ufo.is_tracked && ufo.course.is_within(gun.range, place);
            let Some(ufo) = self.ufos.iter().position(in_sights) else {
                battery.target = None;
                continue;
            };
            battery.aimed += self.step;
            if battery.ready_at <= self.now {
                battery.ready_at = self.now + u64::from(gun.delay);
                let chance = gun.accuracy * BATTERY_ACCURACY / self.ufos[ufo].frame.ecm;
                self.fire(gun, place, Party::Battery(index), Party::Ufo(target), ufo, chance);
            }
        }
    }

    /// Whether a shot will hit is drawn as it is fired, with the dice of the UFO at either end.
    fn fire(&mut self, gun: &'r Gun, place: Vector, by: Party, target: Party, ufo: usize, chance: f64) {
        let (ufo, chance) = (&mut self.ufos[ufo], chance.min(self.rules.flight.best_chance));
        let will_hit = ufo.dice.unit() < chance;
        ufo.was_fired_on |= target == Party::Ufo(ufo.id);
        if will_hit {
            self.shots.push(Shot { gun, place, by, target, age: 0 });
        }
        if self.tells_shots {
            let degrees = self
                .course_of(target)
                .map_or(0.0, |course| radians_between(place, course.place).to_degrees());
            self.note(Note::Fired {
                by,
                at: target,
                ammo: gun.ammo,
                degrees,
                chance: chance.max(0.0),
                will_hit,
            });
        }
    }

    /// Shots fly newest first. A kill takes the other shots at its victim out of the air.
    pub(super) fn fly_shots(&mut self, seconds: Seconds) {
        let mut index = self.shots.len();
        while index > 0 {
            index -= 1;
            let Some(&target) = self.course_of(self.shots[index].target).map(|course| &course.place) else {
                continue;
            };
            if self.shots[index].fly(target, seconds) {
                let shot = self.shots.remove(index);
                let older_at_it =
                    self.shots[..index].iter().filter(|older| older.target == shot.target).count();
                if self.strike(shot) {
                    index -= older_at_it;
                }
            }
        }
    }

    /// Returns whether the target is down.
    fn strike(&mut self, Shot { gun, by, target, .. }: Shot) -> bool {
        let craft = self.craft.iter_mut().filter(|craft| target == Party::Craft(craft.id));
        let ufos = self.ufos.iter_mut().filter(|ufo| target == Party::Ufo(ufo.id));
        let mut victims = (craft.map(|craft| (&mut craft.condition.hull, craft.design.frame.shield)))
            .chain(ufos.map(|ufo| (&mut ufo.hull, ufo.frame.shield)));
        let Some((hull, shield)) = victims.next() else { return false };
        let damage = (gun.damage - shield).max(0);
        *hull = (*hull - damage).max(0);
        let hull = *hull;
        if self.tells_shots {
            self.note(Note::Hit { target, ammo: gun.ammo, damage, hull });
        }
        if hull == 0 {
            self.bring_down(target, by);
        }
        hull == 0
    }

    #[cold]
    fn bring_down(&mut self, victim: Party, by: Party) {
        // What follows from a fall is told after it.
        let first_note = self.notes.len();
        let fall = match victim {
            Party::Craft(id) => self.remove_craft(id).map(|craft| Note::CraftDown {
                craft: id,
                place: craft.course.place,
                by,
                condition: craft.condition,
            }),
            Party::Ufo(id) => self.remove_ufo(id).map(|ufo| {
                let best = self.rules.flight.best_skill;
                for victor in self.craft.iter_mut().filter(|craft| by == Party::Craft(craft.id)) {
                    let Pilot { targeting, evading } = &mut victor.condition.pilot;
                    *targeting += u8::from(*targeting < best);
                    *evading += u8::from(*evading < best && ufo.is_armed());
                }
                Note::UfoDown { ufo: id, place: ufo.course.place, by }
            }),
            Party::Battery(_) => None,
        };
        self.notes.splice(first_note..first_note, fall.map(|fall| (self.now, fall)));
    }
}

impl Shot<'_> {
    /// Returns whether it lands. It cannot be outrun.
    fn fly(&mut self, target: Vector, seconds: u32) -> bool {
        self.age += seconds;
        let radians = self.gun.shot_speed * f64::from(seconds);
        if f64::from(self.age) > self.gun.longest_flight || radians >= PI {
            return true;
        }
        let ((sine, cosine), nearness) = (sin_cos(radians), self.place.dot(target));
        if nearness >= cosine {
            return true;
        }
        self.place = self.place * cosine + (target - self.place * nearness).unit() * sine;
        false
    }
}
