//! A mission's damage, dice, raid and wreck, for the rules that stage its fights.

use super::mission::Mission;
use crate::campaign::fight_dice::{Arena, FightDice};
use crate::campaign::forces::Installation;
use crate::campaign::{Context, Listener};

impl Mission {
    /// A UFO is never repaired.
    pub fn damage(&self) -> i32 {
        self.record.damage
    }

    pub fn note_damage(&mut self, in_all: i32) {
        self.record.damage = in_all;
    }

    /// Each fight has dice of its own, so that a longer one does not shift the next.
    pub fn dice(&self, arena: Arena, cx: &Context<impl Listener>) -> FightDice {
        cx.fight_dice(arena, self.id.number, self.record.attempts)
    }

    pub fn change_dice(&mut self) {
        self.record.attempts += 1;
    }

    /// The installation that it will destroy when its timer ends.
    pub fn raid(&self) -> Option<Installation> {
        self.record.raid
    }

    pub fn begin_raid(&mut self, target: Installation) {
        self.record.raid = Some(target);
    }

    pub fn end_raid(&mut self) -> Option<Installation> {
        self.record.raid.take()
    }

    /// The soldiers and pilots at the wreck that it has turned to.
    pub fn stranded(&self) -> Option<[u8; 2]> {
        self.record.stranded
    }
}
