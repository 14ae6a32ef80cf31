//! What the player holds: bodies, gear that research needs, UFOs that have reached a yard, and their parts.

use crate::units::FindId;

pub struct Stores {
    held: Vec<u32>,
    changed: Vec<FindId>,
}

impl Stores {
    pub(super) fn new(held: &[u32]) -> Self {
        Self { held: held.to_vec(), changed: Vec::new() }
    }

    /// By find.
    pub fn held(&self) -> &[u32] {
        &self.held
    }

    pub fn amount(&self, find: FindId) -> u32 {
        self.held[find]
    }

    pub fn add(&mut self, find: FindId, amount: u32) {
        self.held[find] = self.held[find].saturating_add(amount);
        self.changed.push(find);
    }

    pub fn take(&mut self, find: FindId, amount: u32) {
        self.held[find] = self.held[find].saturating_sub(amount);
        self.changed.push(find);
    }

    /// The finds whose amounts have changed since this was last asked.
    pub(super) fn take_changed(&mut self) -> impl Iterator<Item = FindId> {
        self.changed.drain(..)
    }
}
