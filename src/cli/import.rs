//! `ufosim import`.

use crate::error::{Error, Result};

#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn execute(self) -> Result<()> {
        Err(Error::input("this command is not built yet"))
    }
}
