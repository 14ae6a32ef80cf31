//! Recovered UFOs: those that are stored, and what the nations offer for the others.

use super::stores::Stores;
use crate::campaign::{Context, Event, Listener, Tag};
use crate::scenario::rules::Start;
use crate::units::{Credits, HOUR, Tick, UfoType};

/// An offer for a UFO is its price, give or take this share.
const OFFER_SPREAD: f64 = 0.15;
/// An offer falls by a factor of e for this many XVI levels.
const XVI_LEVELS_PER_DISCOUNT: f64 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StoredUfo {
    pub ufo: UfoType,
    /// What is left of it. One that landed has 1.
    pub condition: f32,
    /// When it reaches its yard, until it has.
    arrives: Option<Tick>,
}

/// All yards together.
pub struct Yard {
    /// Oldest first. Those on their way have a place already.
    stored: Vec<StoredUfo>,
    ever_stored: Vec<UfoType>,
}

impl Yard {
    pub(super) fn new(start: &Start) -> Self {
        let stored =
            start.estate.stored.iter().map(|&(ufo, condition)| StoredUfo { ufo, condition, arrives: None });
        Self { stored: stored.collect(), ever_stored: start.estate.stored.iter().map(|it| it.0).collect() }
    }

    pub fn places_taken(&self) -> u32 {
        self.stored.len() as u32
    }

    pub fn has_held(&self, ufo: UfoType) -> bool {
        self.ever_stored.contains(&ufo)
    }

    /// Those that have arrived, oldest first.
    pub fn arrived(&self) -> impl Iterator<Item = StoredUfo> {
        self.stored.iter().copied().filter(|stored| stored.arrives.is_none())
    }

    /// A wreck's condition is uniform between the scenario's bounds.
    pub fn store(
        &mut self,
        ufo: UfoType,
        is_wreck: bool,
        about: Option<Tag>,
        cx: &mut Context<impl Listener>,
    ) {
        let economy = &cx.rules.config.economy;
        let [worst, best] = if is_wreck { economy.wreck_condition } else { [1.0; 2] };
        let condition =
            if worst < best { worst + (best - worst) * cx.dice.player.unit() } else { best } as f32;
        self.stored.push(StoredUfo {
            ufo,
            condition,
            arrives: Some(cx.now() + HOUR * economy.delivery_hours),
        });
        if !self.has_held(ufo) {
            self.ever_stored.push(ufo);
        }
        cx.emit(about, Event::Stored { ufo, condition });
    }

    pub fn next_arrival(&self) -> Tick {
        self.stored.iter().filter_map(|stored| stored.arrives).min().unwrap_or(Tick::NEVER)
    }

    /// A UFO counts for research only once it has arrived.
    pub fn receive(&mut self, stores: &mut Stores, cx: &Context<impl Listener>) {
        for stored in &mut self.stored {
            if stored.arrives.take_if(|arrives| *arrives <= cx.now()).is_some() {
                stores.add(cx.rules.economy.ufos[stored.ufo], 1);
            }
        }
    }

    /// It has been taken apart.
    pub fn remove(&mut self, gone: StoredUfo, stores: &mut Stores, cx: &Context<impl Listener>) {
        if let Some(at) = self.stored.iter().position(|stored| *stored == gone) {
            stores.take(cx.rules.economy.ufos[self.stored.remove(at).ufo], 1);
        }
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
