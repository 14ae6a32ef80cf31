//! Single fights over one base, with nothing else happening.

use super::airspace::Sky;
use super::course::Course;
use super::flyers::{Battery, Condition, Craft, CraftId, Errand, Order, Pilot, Radar, Ufo, UfoId};
use super::note::Note;
use crate::campaign::fight_dice::FightDice;
use crate::globe::LatLon;
use crate::globe::zones::Vector;
use crate::scenario::rules::{Airframe, Design, Gun, Range, Rules, Seconds};
use crate::units::MissionId;

const BASE: Vector = Vector([1.0, 0.0, 0.0]);
const UFO: UfoId = UfoId(MissionId { number: 0, slot: 0 });
/// An overflight starts this far out, or further if the battery reaches that far.
const OVERFLIGHT_DEGREES: f64 = 10.0;

/// The UFO of a staged fight. It is tracked, and only shoots back.
#[derive(Clone, Copy)]
pub struct Intruder<'r> {
    pub frame: &'r Airframe,
    pub hull: i32,
    /// It starts up to a degree further than this from the base.
    pub start_degrees: f64,
    /// Whether it flies straight across the base, or to a random point.
    pub crosses_the_base: bool,
}

impl<'r> Intruder<'r> {
    fn enter(self, sky: &mut Sky<'r>, mut dice: FightDice) {
        // Every bearing is alike, so it comes from the west.
        let place = LatLon(0.0, -self.start_degrees - dice.unit()).into();
        let beyond = (179.0 - self.start_degrees - 1.0).min(90.0);
        let goal = if self.crosses_the_base { LatLon(0.0, beyond).into() } else { dice.place() };
        let ufo = Ufo::new(UFO, self.frame, Course::between(place, goal), Errand::Wander, dice);
        sky.add_ufo(Ufo { is_tracked: true, hull: self.hull, ..ufo });
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outcome {
    /// 0 if it is down.
    pub ufo_hull: i32,
    pub was_fired_on: bool,
    pub craft_lost: u32,
    /// The sum over those that came home.
    pub craft_hull: i64,
    /// Until the last craft landed or was downed.
    pub seconds: u64,
}

impl<'r> Sky<'r> {
    /// A sky with one base, whose radar keeps track.
    pub fn over_a_base(rules: &'r Rules, step: Seconds) -> Self {
        let (mut sky, radar) = (Self::new(&rules.sky, step), rules.config.radar.base);
        let [detect, track] = [radar.detect, radar.track.max(radar.detect)].map(Range::degrees);
        sky.radars.push(Radar { place: BASE, detect, track });
        sky
    }

    pub fn craft(&self) -> &[Craft<'r>] {
        &self.craft
    }

    fn outcome(&self) -> Outcome {
        let (ufo_hull, was_fired_on) = self.ufo(UFO).map_or((0, true), |ufo| (ufo.hull, ufo.was_fired_on));
        let mut outcome = Outcome { ufo_hull, was_fired_on, ..Outcome::default() };
        for &(time, note) in &self.notes {
            match note {
                Note::CraftDown { .. } => {
                    (outcome.craft_lost, outcome.seconds) = (outcome.craft_lost + 1, time)
                }
                Note::Landed { condition, .. } => {
                    (outcome.craft_hull, outcome.seconds) =
                        (outcome.craft_hull + i64::from(condition.hull), time)
                }
                _ => {}
            }
        }
        outcome
    }
}

/// Craft of one design, all sent at once and given no other order.
#[derive(Clone, Copy)]
pub struct Duel<'r> {
    pub design: &'r Design,
    pub number: u32,
    /// With none, each craft has a new recruit.
    pub pilot: Option<Pilot>,
    pub ufo: Intruder<'r>,
}

impl<'r> Duel<'r> {
    /// Plays until every craft is home or down, and leaves the story in the sky's notes.
    pub fn play(&self, sky: &mut Sky<'r>, dice: FightDice) -> Outcome {
        self.play_by(Sky::stride, sky, dice)
    }

    /// As [`Duel::play`], with a look at the sky before and after each stride.
    pub fn play_watched(&self, sky: &mut Sky<'r>, dice: FightDice, mut watch: impl FnMut(&Sky)) -> Outcome {
        let advance = |sky: &mut Sky<'r>| {
            watch(sky);
            sky.stride();
            watch(sky);
        };
        self.play_by(advance, sky, dice)
    }

    pub(super) fn play_by(
        &self,
        mut advance: impl FnMut(&mut Sky<'r>),
        sky: &mut Sky<'r>,
        dice: FightDice,
    ) -> Outcome {
        sky.clear(0);
        self.ufo.enter(sky, dice);
        let mut grounded = 0;
        for id in (0..self.number).map(CraftId) {
            let pilot =
                self.pilot.unwrap_or_else(|| Pilot::recruit(&sky.rules.flight, &mut sky.ufos[0].dice));
            let craft = Craft::new(id, self.design, Condition::new(self.design, pilot), BASE);
            grounded += i64::from(!sky.launch(craft, Order::Pursue(UFO)));
        }
        while sky.is_busy() {
            advance(sky);
        }
        let outcome = sky.outcome();
        Outcome { craft_hull: outcome.craft_hull + grounded * i64::from(self.design.frame.hull), ..outcome }
    }
}

/// A UFO that crosses a base, under the fire of batteries that are loaded and ready.
#[derive(Clone, Copy)]
pub struct Overflight<'r> {
    pub gun: &'r Gun,
    pub number: u32,
    pub ufo: &'r Airframe,
}

impl<'r> Overflight<'r> {
    fn start_degrees(&self) -> f64 {
        OVERFLIGHT_DEGREES.max(self.gun.range.radians.to_degrees() + 2.0)
    }

    /// Until the UFO is as far past the base as it started, and so out of range.
    pub fn seconds(&self) -> f64 {
        (2.0 * self.start_degrees()).to_radians() / self.ufo.speed
    }

    pub fn play(&self, sky: &mut Sky<'r>, dice: FightDice) -> Outcome {
        sky.clear(0);
        sky.batteries.clear();
        sky.batteries.extend((0..self.number).map(|_| Battery::new(self.gun, BASE)));
        let ufo = self.ufo;
        Intruder { frame: ufo, hull: ufo.hull, start_degrees: self.start_degrees(), crosses_the_base: true }
            .enter(sky, dice);
        let end = self.seconds() as u64 + u64::from(sky.step);
        while !sky.ufos.is_empty() && (sky.next_step_ends() <= end || sky.is_busy()) {
            sky.stride();
        }
        sky.outcome()
    }
}
