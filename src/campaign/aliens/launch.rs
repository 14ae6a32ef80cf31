//! A mission begins: with which UFO, if any, or why not.

use super::Aliens;
use super::mission::{Mission, Progress};
use crate::campaign::agenda::Phase;
use crate::campaign::{Cancellation, Context, Event, Listener, Tag};
use crate::globe::{Leg, whole_part};
use crate::scenario::config::{Choice, MissionKind, Stage};
use crate::scenario::rules::Rules;
use crate::units::{Ticks, UfoType};

/// Counts the UFOs that exist, landed and crashed ones included, and the missions that wait for one.
pub struct Fleet {
    ufos: u32,
    waiting: u32,
    /// By category, the event or UFO type of its last mission.
    last_choices: Vec<Option<u16>>,
}

impl Fleet {
    pub(super) fn new(rules: &Rules) -> Self {
        Self { ufos: 0, waiting: 0, last_choices: vec![None; rules.categories.len()] }
    }

    pub fn ufos(&self) -> u32 {
        self.ufos
    }

    pub fn has_waiting_missions(&self) -> bool {
        self.waiting > 0
    }

    pub(super) fn add(&mut self, ufo: Option<UfoType>) {
        self.ufos += u32::from(ufo.is_some());
    }

    pub(super) fn remove(&mut self, ufo: Option<UfoType>) {
        self.ufos -= u32::from(ufo.is_some());
    }

    pub(super) fn note_choice(&mut self, about: Tag, choice: u16, cx: &mut Context<impl Listener>) {
        let last = self.last_choices[about.category].replace(choice);
        cx.emit(about, Event::Chosen { is_repeat: last == Some(choice) });
    }
}

impl Mission {
    #[inline(always)]
    pub(super) fn wait(&mut self, delay: Ticks, fleet: &mut Fleet, cx: &mut Context<impl Listener>) {
        fleet.waiting += 1;
        self.end_stage_at(Phase::Timers, cx.now() + delay, cx);
    }

    /// The start delay is over. A UFO appears at one random point, and flies to another.
    #[inline(always)]
    pub(super) fn begin(&mut self, aliens: &mut Aliens, cx: &mut Context<impl Listener>) -> Progress {
        aliens.fleet.waiting -= 1;
        let chosen = self.choose_ufo(aliens, cx);
        self.ufo = chosen.unwrap_or(None);
        if let Err(cause) = chosen {
            return self.cancel(cause, aliens, cx);
        }
        aliens.fleet.add(self.ufo);
        self.team_luck = cx.dice.missions.bits();
        let (ufo, ufos, cycle) = (self.ufo, aliens.fleet.ufos, self.cycle);
        cx.emit(self.tag(), Event::Began { ufo, aliens: self.aliens(cx), ufos, cycle });
        if let Some(ufo) = ufo {
            if cx.rules.config.selector.choice == Choice::Unlocked {
                aliens.fleet.note_choice(self.tag(), ufo.0.into(), cx);
            }
            self.flight.leg = Leg::at_rest(cx.dice.places.next(), cx.rules.ufos[ufo].speed);
        }
        self.travel_anywhere(Stage::Arriving, aliens, cx)
    }

    /// `None` is a start from the ground.
    fn choose_ufo(
        &self,
        aliens: &Aliens,
        cx: &mut Context<impl Listener>,
    ) -> Result<Option<UfoType>, Cancellation> {
        if aliens.bases.is_empty() && self.kind == MissionKind::Supply {
            return Err(Cancellation::NoAlienBase);
        }
        let ground_chance = f32::from(self.rules(cx).ground_start) * aliens.infection.ground_start_chance();
        if self.start_luck < ground_chance {
            return Ok(None);
        }
        let ufo = self.ufo.or_else(|| self.unlocked_ufo(ground_chance, cx)).ok_or(Cancellation::NoType)?;
        if cx.rules.config.ufos[usize::from(ufo.0)].no_geoscape {
            return Err(Cancellation::NoType);
        }
        if aliens.fleet.ufos >= cx.rules.config.spawn.max_ufos {
            return Err(Cancellation::UfoLimit);
        }
        Ok(Some(ufo))
    }

    /// Uniform among the category's types that the current interest has unlocked.
    fn unlocked_ufo(&self, ground_chance: f32, cx: &mut Context<impl Listener>) -> Option<UfoType> {
        let with_rare = cx.dice.missions.roll(self.rules(cx).rare_ufo_chance);
        let open = cx.era().rosters[self.category].ufos(self.is_subversion, with_rare);
        let (choices, luck) = if cx.rules.config.quirks.last_type_never_flies {
            (open.len().saturating_sub(1), self.start_luck)
        } else {
            (open.len(), (self.start_luck - ground_chance) / (1.0 - ground_chance))
        };
        let place = whole_part(f32::from(choices as u16) * luck) as usize;
        open.get(place.min(open.len().saturating_sub(1))).copied()
    }
}
