//! One campaign. The rules emit [`Event`]s to a [`Listener`], and know nothing of reports.
//!
//! Each file adds one subject's rules to [`Campaign`]. A mission's rules work on that mission alone,
//! and say when it is next due; the clock puts it back on the agenda.

mod agenda;
mod air;
mod alien_bases;
mod battle;
mod budget;
mod clock;
mod dice;
mod event;
mod flight;
mod forces;
mod interest;
mod mission;
mod nations;
mod radar;
mod resume;
mod spawn;
mod spending;
mod squads;
mod stages;
mod state;
mod xvi;

#[cfg(test)]
mod tests;

use self::agenda::{Agenda, Moment, Wheel};
use self::dice::Dice;
pub use self::event::*;
use self::mission::Missions;
pub use self::state::State;
use crate::scenario::rules::{DAY, Era, Rules, Tick};

/// What a campaign does when it is lost or won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtEnding {
    Stop,
    /// It notes the ending and plays on to the horizon, since early endings hide changes.
    PlayOn,
}

/// Plays campaigns of one scenario, one after another, in the same memory.
pub struct Campaign<'r, L, A = Wheel> {
    pub listener: L,
    rules: &'r Rules,
    at_ending: AtEnding,
    now: Tick,
    moment: Moment,
    /// The clock plays what is due before this, and then sees to a midnight or the end.
    pause_at: Moment,
    /// It may lag behind the clock.
    era: &'r Era,
    ending: Option<Ending>,
    state: State,
    dice: Dice,
    agenda: A,
    /// Lent to the clock during play, so that a rule can hold a mission and the campaign at once.
    spare_missions: Missions,
}

impl<'r, L: Listener> Campaign<'r, L> {
    pub fn new(rules: &'r Rules, at_ending: AtEnding, listener: L) -> Self {
        Self::with_agenda(rules, at_ending, listener, Wheel::default())
    }
}

impl<'r, L: Listener, A: Agenda> Campaign<'r, L, A> {
    fn with_agenda(rules: &'r Rules, at_ending: AtEnding, listener: L, agenda: A) -> Self {
        Self {
            listener,
            rules,
            at_ending,
            now: 0,
            moment: Moment::default(),
            pause_at: Moment::default(),
            era: rules.era_at(0),
            ending: None,
            state: State::default(),
            dice: Dice::new(),
            agenda,
            spare_missions: Missions::default(),
        }
    }

    #[inline(always)]
    fn emit(&mut self, about: Option<Tag>, event: Event) {
        self.listener.hear(self.now, about, event);
    }

    #[inline]
    fn has_stopped(&self) -> bool {
        self.ending.is_some() && self.at_ending == AtEnding::Stop
    }

    /// Only a campaign's first ending counts.
    #[inline]
    fn can_end(&self) -> bool {
        self.rules.config.loss.enabled && self.ending.is_none()
    }

    fn end(&mut self, cause: EndCause) {
        self.ending = Some(Ending { cause, day: self.now / DAY });
        if self.at_ending == AtEnding::Stop {
            self.pause_at = Moment::default();
        }
    }
}

/// The mean number of 32-bit random words that a campaign draws, for the benchmark's floor.
#[cfg(feature = "internals")]
pub fn words_per_campaign(scenario: &crate::Scenario, runs: u64) -> u64 {
    let mut campaign = Campaign::new(scenario.rules(), AtEnding::Stop, Log::default());
    let words = (0..runs).map(|run| {
        campaign.play(run);
        campaign.dice.words_made()
    });
    words.sum::<u64>() / runs
}
