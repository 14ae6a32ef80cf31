//! Changes of the categories' interest.

use super::agenda::Agenda;
use super::{Campaign, Event, InterestCause, Listener, Tag};
use crate::scenario::rules::Change;

impl<L: Listener, A: Agenda> Campaign<'_, L, A> {
    #[inline]
    pub(super) fn overall_interest(&self) -> u32 {
        self.rules.calendar.interest.at(self.now)
    }

    #[inline(always)]
    pub(super) fn change_interests(&mut self, about: Option<Tag>, changes: &[Change], cause: InterestCause) {
        if !changes.is_empty() {
            let overall = self.overall_interest();
            changes.iter().for_each(|&change| self.change_interest(about, change, overall, cause));
        }
    }

    #[inline(always)]
    fn change_interest(&mut self, about: Option<Tag>, change: Change, overall: u32, cause: InterestCause) {
        let interest = &mut self.state.interests[usize::from(change.category)];
        let (from, to) = (*interest, change.applied(*interest, overall));
        *interest = to;
        self.state.total_interest = self.state.total_interest + u64::from(to) - u64::from(from);
        if from != to {
            self.emit(about, Event::Interest { category: change.category, from, to, cause });
        }
    }

    /// The bases make one change together, not one each.
    pub(super) fn raise_interest_for_bases(&mut self) {
        let bases = self.state.alien_bases.len();
        if bases > 0 {
            for change in &self.rules.alien_bases.interest_per_base {
                self.change_interest(
                    None,
                    change.times(bases),
                    self.overall_interest(),
                    InterestCause::AlienBases,
                );
            }
        }
    }
}
