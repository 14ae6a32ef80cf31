//! The player's credits.

use crate::campaign::{Context, Event, Listener, Purchase};
use crate::scenario::rules::{Rules, Start};
use crate::units::Credits;

/// Debt saturates here, far above any real game, so that no sum overflows.
const MAX_DEBT: Credits = Credits(10_000_000_000_000);

pub struct Treasury {
    credits: Credits,
}

impl Treasury {
    pub(super) fn new(start: &Start) -> Self {
        Self { credits: start.credits }
    }

    pub fn credits(&self) -> Credits {
        self.credits
    }

    pub fn earn(&mut self, amount: Credits, cx: &mut Context<impl Listener>) {
        self.credits = (self.credits + amount).clamp(-MAX_DEBT, Credits(cx.rules.config.budget.max_credits));
        cx.note_change();
    }

    pub fn pay_for(&mut self, purchase: Purchase, credits: Credits, cx: &mut Context<impl Listener>) {
        self.earn(-credits, cx);
        cx.emit(None, Event::Bought { purchase, credits });
    }

    /// A month's interest on any debt. The game rounds up a negative amount, and then subtracts it.
    pub fn interest(&self, Rules { config, .. }: &Rules) -> Credits {
        let interest = Credits((self.credits.0.min(0) as f32 * config.budget.debt_interest as f32) as i64);
        if config.quirks.debt_earns_interest { interest } else { -interest }
    }
}
