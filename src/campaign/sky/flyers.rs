//! What flies, and what shoots at it from the ground.

use super::angles::radians_between;
use super::course::Course;
use super::lead::{Hold, Lead, lead};
use crate::campaign::fight_dice::FightDice;
use crate::globe::zones::Vector;
use crate::scenario::config::{FlightConfig, MAX_CRAFT_SLOTS};
use crate::scenario::rules::{Airframe, Design, Gun, Range, Seconds};
use crate::units::MissionId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CraftId(pub u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UfoId(pub MissionId);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pilot {
    pub targeting: u8,
    pub evading: u8,
}

impl Pilot {
    pub fn recruit(flight: &FlightConfig, dice: &mut FightDice) -> Self {
        let mut skill = |[least, most]: [u8; 2]| dice.within([least.into(), most.into()]) as u8;
        Self { targeting: skill(flight.recruit_targeting), evading: skill(flight.recruit_evading) }
    }

    /// What a skill adds to the chance of a hit. It is below 0 for a recruit.
    pub(super) fn bonus(skill: u8) -> f64 {
        let skill = f64::from(skill) / 100.0;
        (1.4 - skill) * skill - 0.2
    }
}

/// The state of each weapon, in firing order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Magazines {
    pub shots: [u32; MAX_CRAFT_SLOTS],
    /// Weapons load only in the air, so they go by the seconds flown.
    ready_at: [Seconds; MAX_CRAFT_SLOTS],
    flown: Seconds,
}

impl Magazines {
    pub fn loaded(guns: &[Gun]) -> Self {
        let mut magazines = Self::default();
        guns.iter().enumerate().for_each(|(slot, gun)| magazines.reload(slot, gun));
        magazines
    }

    pub fn reload(&mut self, slot: usize, gun: &Gun) {
        (self.shots[slot], self.ready_at[slot]) = (gun.shots, self.flown.saturating_add(2 * gun.delay));
    }

    pub fn make_ready(&mut self) {
        self.ready_at = Default::default();
    }

    pub(super) fn is_empty(&self) -> bool {
        self.shots == [0; MAX_CRAFT_SLOTS]
    }

    pub fn count_down(&mut self, seconds: Seconds) {
        self.flown = self.flown.saturating_add(seconds);
    }

    /// Readies the first weapon that can fire at a target of this cosine of distance, from the slot `first` on.
    pub(super) fn trigger(&mut self, guns: &[Gun], first: usize, nearness: f64) -> Option<usize> {
        let can_fire = |&slot: &usize| {
            nearness >= guns[slot].range.cosine && self.ready_at[slot] <= self.flown && self.shots[slot] > 0
        };
        let slot = (first..guns.len()).find(can_fire)?;
        self.ready_at[slot] = self.flown.saturating_add(guns[slot].delay);
        Some(slot)
    }

    /// Those with a shot left, each with the seconds until it is ready.
    pub(super) fn loaded_guns<'g>(&self, guns: &'g [Gun]) -> impl Iterator<Item = (&'g Gun, Seconds)> {
        guns.iter()
            .enumerate()
            .filter(|&(slot, _)| self.shots[slot] > 0)
            .map(|(slot, gun)| (gun, self.ready_at[slot].saturating_sub(self.flown)))
    }
}

/// What a craft takes up with it, and brings back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Condition {
    pub hull: i32,
    pub fuel: Seconds,
    pub magazines: Magazines,
    pub pilot: Pilot,
}

impl Condition {
    pub fn new(design: &Design, pilot: Pilot) -> Self {
        Self {
            hull: design.frame.hull,
            fuel: design.tank,
            magazines: Magazines::loaded(&design.frame.guns),
            pilot,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Pursue(UfoId),
    /// Fly to a place, and stay there for some seconds.
    Visit(Vector, Seconds),
    Return,
}

/// One of the player's craft, in the air.
#[derive(Clone, Debug)]
pub struct Craft<'r> {
    pub id: CraftId,
    pub design: &'r Design,
    pub condition: Condition,
    pub course: Course,
    pub order: Order,
    pub(super) home: Vector,
    pub(super) hold: Hold,
    /// The radians of fuel that it will have to spare, if it flies to its goal and from there home.
    pub(super) spare_range: f64,
}

impl<'r> Craft<'r> {
    pub fn new(id: CraftId, design: &'r Design, condition: Condition, home: Vector) -> Self {
        let (course, order) = (Course::at(home), Order::Return);
        Self { id, design, condition, course, order, home, hold: Hold::NONE, spare_range: 0.0 }
    }

    /// The radians that its fuel lasts.
    fn range_left(&self) -> f64 {
        self.design.frame.speed * f64::from(self.condition.fuel)
    }

    /// Turns to `goal`, if the fuel lasts there and from there home.
    pub(super) fn try_goal(&mut self, goal: Vector) -> bool {
        let mut course = self.course;
        course.turn_to(goal);
        let spare = self.range_left() - course.left - radians_between(goal, self.home);
        if spare >= 0.0 {
            (self.course, self.spare_range) = (course, spare);
        }
        spare >= 0.0
    }

    /// Whether it could get home from where it is. On the way to a goal that it could afford, it always can.
    pub(super) fn can_afford_its_place(&self) -> bool {
        !self.course.is_at_goal() || self.seconds_to_spare() >= 0.0
    }

    /// How long it can stay where it is.
    pub(super) fn seconds_to_spare(&self) -> f64 {
        (self.range_left() - radians_between(self.course.place, self.home)) / self.design.frame.speed
    }

    /// Heads for the meeting point, or failing that for the UFO itself. Returns whether it can afford either.
    pub(super) fn take_goal(&mut self, ufo: &Ufo, takes_false_roots: bool) -> bool {
        if self.hold.radians(&ufo.course) > 0.0 {
            return true;
        }
        let ratio = self.design.frame.speed / ufo.frame.speed;
        let Lead { goal, hold } = lead(self.course.place, &ufo.course, ratio, takes_false_roots);
        let is_affordable = self.try_goal(goal);
        self.hold = if is_affordable { hold } else { Hold::NONE };
        is_affordable || self.try_goal(ufo.course.place)
    }
}

/// What a UFO does when it has no craft to fight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Errand {
    /// It flies to this site, and goes on there after a fight.
    Site(Vector),
    /// It flies to a random point, and to another after a fight.
    Anywhere,
    /// The same, but it takes a new point on arrival instead of waiting to be given one.
    Wander,
}

/// A UFO in flight.
#[derive(Clone, Debug)]
pub struct Ufo<'r> {
    pub id: UfoId,
    pub frame: &'r Airframe,
    pub course: Course,
    pub errand: Errand,
    /// It is never repaired.
    pub hull: i32,
    pub magazines: Magazines,
    pub is_tracked: bool,
    /// Whether it goes after craft that have not fired at it.
    pub hunts: bool,
    /// The base or installation that its mission is against.
    pub attacks: Option<Vector>,
    /// The luck of every shot by it or at it.
    pub dice: FightDice,
    pub target: Option<CraftId>,
    pub was_fired_on: bool,
    /// Until then it cannot reach the range of a battery, however it turns.
    pub(super) safe_until: u64,
    pub(super) hold: Hold,
}

impl<'r> Ufo<'r> {
    pub fn new(id: UfoId, frame: &'r Airframe, course: Course, errand: Errand, dice: FightDice) -> Self {
        Self {
            id,
            frame,
            course,
            errand,
            hull: frame.hull,
            magazines: Magazines::loaded(&frame.guns),
            is_tracked: false,
            hunts: false,
            attacks: None,
            dice,
            target: None,
            was_fired_on: false,
            safe_until: 0,
            hold: Hold::NONE,
        }
    }

    pub(super) fn is_armed(&self) -> bool {
        !self.frame.guns.is_empty()
    }

    /// Unlike a craft, it aims anew even while its lead holds, since a dogfight turns on the smallest difference.
    pub(super) fn take_goal(&mut self, craft: &Craft, takes_false_roots: bool) {
        let ratio = self.frame.speed / craft.design.frame.speed;
        let Lead { goal, hold } = lead(self.course.place, &craft.course, ratio, takes_false_roots);
        self.course.turn_to(goal);
        self.hold = hold;
    }

    /// Goes back to its mission.
    pub(super) fn resume(&mut self) {
        self.target = None;
        let goal = if let Errand::Site(site) = self.errand { site } else { self.dice.place() };
        self.course.turn_to(goal);
    }
}

/// One weapon on the ground.
#[derive(Clone, Debug)]
pub struct Battery<'r> {
    pub gun: &'r Gun,
    pub place: Vector,
    pub(super) ready_at: u64,
    pub(super) target: Option<UfoId>,
    /// The seconds for which it has had a UFO in its sights.
    pub aimed: Seconds,
}

impl<'r> Battery<'r> {
    pub fn new(gun: &'r Gun, place: Vector) -> Self {
        Self { gun, place, ready_at: 0, target: None, aimed: 0 }
    }
}

/// The radar of a base or tower. The campaign rolls for what it finds, so here it only keeps track.
#[derive(Clone, Copy, Debug)]
pub struct Radar {
    pub place: Vector,
    pub detect: Range,
    pub track: Range,
}

/// An alien base that craft may yet find.
#[derive(Clone, Copy, Debug)]
pub struct Hideout {
    pub id: u32,
    pub place: Vector,
    pub supplies: f64,
    pub stealth: f64,
    /// What craft have taken off that, since the stager last looked.
    pub worn: f64,
}
