//! Recovered UFOs: those that are stored, and what the nations offer for the others.

use crate::campaign::{Context, Event, Listener, Tag};
use crate::units::{Credits, UfoType};

/// An offer for a UFO is its price, give or take this share.
const OFFER_SPREAD: f64 = 0.15;
/// An offer falls by a factor of e for this many XVI levels.
const XVI_LEVELS_PER_DISCOUNT: f64 = 20.0;

#[derive(Default)]
pub struct Yard {
    stored: Vec<UfoType>,
}

impl Yard {
    /// It is built for the first UFO, and never fills.
    pub fn is_built(&self) -> bool {
        !self.stored.is_empty()
    }

    pub fn holds(&self, ufo: UfoType) -> bool {
        self.stored.contains(&ufo)
    }

    pub fn store(&mut self, ufo: UfoType, about: Option<Tag>, cx: &mut Context<impl Listener>) {
        self.stored.push(ufo);
        cx.emit(about, Event::Stored { ufo });
    }
}

/// What a nation with that XVI level offers. Damage does not lower it.
pub fn offer(ufo: UfoType, xvi_level: u32, cx: &mut Context<impl Listener>) -> Credits {
    let share = 1.0 - OFFER_SPREAD + 2.0 * OFFER_SPREAD * cx.dice.player.unit();
    let offer = (cx.rules.ufos[ufo].price * share) as i64;
    match xvi_level {
        0 => Credits(offer),
        level => Credits((offer as f64 * libm::exp(-f64::from(level) / XVI_LEVELS_PER_DISCOUNT)) as i64),
    }
}
