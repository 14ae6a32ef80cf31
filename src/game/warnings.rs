//! Warnings about the game's files, of which a damaged file could give millions.

use crate::error::Warning;

const MAX_KEPT: usize = 40;

#[derive(Debug, Default)]
pub struct Warnings {
    kept: Vec<Warning>,
    dropped: usize,
    is_muted: bool,
}

impl Warnings {
    /// For a second reading of the same files.
    pub fn muted() -> Self {
        Self { is_muted: true, ..Self::default() }
    }

    /// `warning` is only called while there is room, so that a flood of them costs no time.
    pub fn add(&mut self, warning: impl FnOnce() -> Warning) {
        if !self.is_muted && self.kept.len() < MAX_KEPT {
            self.kept.push(warning());
        } else {
            self.dropped += 1;
        }
    }

    pub fn finish(mut self) -> Vec<Warning> {
        if self.dropped > 0 {
            let message = format!("{} more warnings are not shown", self.dropped);
            self.kept.push(Warning::new(message, "mend those above, then run again"));
        }
        self.kept
    }
}

/// The start of a name from a file, which may be of any length.
pub fn short(name: &str) -> String {
    const KEPT: usize = 60;
    if name.len() <= KEPT { name.into() } else { format!("{}…", &name[..name.floor_char_boundary(KEPT)]) }
}
