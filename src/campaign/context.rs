//! What every rule may use beside its own subject.

use super::agenda::{Actor, Agenda, Phase};
use super::dice::Dice;
use super::event::{Event, Tag};
use super::fight_dice::{Arena, FightDice};
use super::listener::Listener;
use crate::scenario::rules::{Era, Rules};
use crate::units::Tick;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    None,
    ForMidnight,
    Any,
}

pub struct Context<'r, L> {
    pub rules: &'r Rules,
    pub dice: Dice,
    pub agenda: Agenda,
    pub listener: L,
    /// It may lag behind the clock.
    era: &'r Era,
    change: Change,
    run: u64,
}

impl<'r, L: Listener> Context<'r, L> {
    pub fn new(rules: &'r Rules, listener: L) -> Self {
        let (dice, agenda) = (Dice::default(), Agenda::default());
        Self {
            rules,
            dice,
            agenda,
            listener,
            era: rules.era_at(rules.start.tick),
            change: Change::None,
            run: 0,
        }
    }

    /// Goes back to the start, with the luck of the campaign `run`.
    pub fn restart(&mut self, run: u64) {
        self.era = self.rules.era_at(self.rules.start.tick);
        self.run = run;
        self.dice.seed(self.rules.config.seed, run);
        self.agenda.restart(Phase::Timers.of(self.rules.start.tick));
    }

    pub fn now(&self) -> Tick {
        self.agenda.now().tick()
    }

    #[inline(always)]
    pub fn overall_interest(&self) -> u32 {
        self.rules.calendar.interest.at(self.now())
    }

    /// What overall interest has unlocked by now.
    #[inline(always)]
    pub fn era(&mut self) -> &'r Era {
        if self.now() >= self.era.until {
            self.era = self.rules.era_at(self.now());
        }
        self.era
    }

    /// Gives `actor` its next turn, in place of any that it had.
    #[inline(always)]
    pub fn wake(&mut self, actor: Actor, phase: Phase, tick: Tick) {
        self.agenda.set(actor, phase.of(tick));
    }

    /// Gives `actor` a turn by then at the latest.
    #[inline(always)]
    pub fn wake_by(&mut self, actor: Actor, phase: Phase, tick: Tick) {
        if self.agenda.due(actor) > phase.of(tick) {
            self.wake(actor, phase, tick);
        }
    }

    pub fn fight_dice(&self, arena: Arena, mission: u32, attempt: u32) -> FightDice {
        FightDice::new(self.rules.config.seed, self.run, arena, mission, attempt)
    }

    /// `about` is the mission concerned, if there is one. Inlining lets a listener's unused arms fall away.
    #[inline(always)]
    pub fn emit(&mut self, about: impl Into<Option<Tag>>, event: Event) {
        self.listener.hear(self.now(), about.into(), event);
    }

    /// A subject calls this when it has changed. After the turn, the clock then looks for an ending, for the
    /// player's orders, and for the next midnight that has work to do.
    pub fn note_change(&mut self) {
        self.change = Change::Any;
    }

    /// The same, for a change that nothing but a midnight can bring to bear.
    pub fn note_work_for_midnight(&mut self) {
        self.change = self.change.max(Change::ForMidnight);
    }

    pub fn take_change(&mut self) -> Change {
        std::mem::replace(&mut self.change, Change::None)
    }
}
