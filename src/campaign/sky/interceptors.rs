//! Interception by stated chances. Each working base has one interceptor, which is only a timer: it carries
//! no radar and is never lost.

use crate::campaign::agenda::{Actor, Phase, Turn};
use crate::campaign::{Context, Event, Listener, Tag};
use crate::units::{BaseId, MissionId, Tick};

/// A UFO is attacked once at most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Attack {
    #[default]
    NotYet,
    UnderWay(BaseId),
    Over,
}

#[derive(Default)]
pub struct Interceptors {
    /// By base, as far as any has been sent.
    free_at: Vec<Tick>,
}

impl Interceptors {
    pub fn free_at(&self, base: BaseId) -> Tick {
        self.free_at.get(usize::from(base)).copied().unwrap_or_default()
    }

    /// It strikes after the player's delay, and is free after twice that.
    pub fn send(
        &mut self,
        base: BaseId,
        after: MissionId,
        about: Tag,
        cx: &mut Context<impl Listener>,
    ) -> Attack {
        let (now, delay) = (cx.now(), cx.rules.player.air_delay);
        self.free_at.resize(self.free_at.len().max(usize::from(base) + 1), Tick::default());
        self.free_at[base] = now + delay * 2;
        if delay.0 > 0 {
            cx.wake(Actor::Mission(after, Turn::Attack), Phase::Flights, now + delay);
        }
        cx.emit(about, Event::InterceptorSent { base });
        Attack::UnderWay(base)
    }
}
