//! What a command is: one request, which gives one typed answer.

use serde::Serialize;

pub use super::answer::{Answer, File};
use super::context::Context;
pub use super::output::Writes;
use crate::error::Result;

/// A request. Its flags are also the fields of its JSON and its form, so both doors make the same checks.
/// A flag that names a file must be a `PathBuf`, which the web door never lets through.
pub trait Command: clap::Args {
    /// Its JSON. The door adds `command`, `notes`, `warnings`, `partial`, and what lists the files.
    type Answer: Answer + Serialize + 'static;
    /// Decides which of `--out`, `--open` and `--force` it gets. All have `--json` and `--quiet`.
    const WRITES: Writes;

    fn run(&self, cx: &Context) -> Result<Self::Answer>;
}
