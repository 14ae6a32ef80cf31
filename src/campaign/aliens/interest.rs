//! The categories' interest, by which missions are drawn.

use crate::campaign::dice::SlotLuck;
use crate::campaign::{Context, Draw, Event, InterestCause, Listener, Tag};
use crate::scenario::rules::{Change, Rules};
use crate::units::CategoryId;

pub struct Interest {
    by_category: Vec<u32>,
    total: u64,
}

impl Interest {
    pub(super) fn new(rules: &Rules) -> Self {
        let by_category = rules.start.interests.clone();
        Self { total: by_category.iter().copied().map(u64::from).sum(), by_category }
    }

    pub fn by_category(&self) -> &[u32] {
        &self.by_category
    }

    /// A category, in proportion to its interest.
    pub(super) fn draw(&self, luck: SlotLuck) -> Option<(CategoryId, Draw)> {
        let (drawn, mut sum, mut passed) = (luck.category(self.total), 0, 0);
        for &interest in &self.by_category {
            sum += u64::from(interest);
            passed += usize::from(sum <= drawn);
        }
        let &interest = self.by_category.get(passed)?;
        Some((passed.into(), Draw { interest, total: self.total }))
    }

    #[inline(always)]
    pub fn change(
        &mut self,
        changes: impl IntoIterator<Item = Change>,
        cause: InterestCause,
        about: Option<Tag>,
        cx: &mut Context<impl Listener>,
    ) {
        let overall = cx.overall_interest();
        for change in changes {
            let (category, from) = (change.category, self.by_category[change.category]);
            let to = change.applied(from, overall);
            self.by_category[category] = to;
            self.total = self.total + u64::from(to) - u64::from(from);
            if from != to {
                cx.emit(about, Event::Interest { category, from, to, cause });
            }
        }
    }

    /// The alien bases make one change together, not one each.
    pub fn rise_for_bases(&mut self, bases: usize, cx: &mut Context<impl Listener>) {
        let changes = cx.rules.alien_bases.interest_per_base.iter().map(|change| change.times(bases));
        self.change(changes, InterestCause::AlienBases, None, cx);
    }
}
