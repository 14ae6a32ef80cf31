//! `ufosim completions`.

use clap_complete::Shell;

use super::console::print;
use crate::error::Result;

/// Print a script that lets your shell complete commands and flags
#[derive(clap::Args)]
#[command(after_help = "For PowerShell, add this line to your $PROFILE:
  ufosim completions powershell | Out-String | Invoke-Expression

Examples:
  ufosim completions bash > ~/.local/share/bash-completion/completions/ufosim
  ufosim completions zsh > ~/.zfunc/_ufosim
  ufosim completions fish > ~/.config/fish/completions/ufosim.fish")]
pub struct Args {
    /// The shell to write it for
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Args {
    pub fn execute(self, mut grammar: clap::Command) -> Result<()> {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut grammar, "ufosim", &mut script);
        print(&String::from_utf8_lossy(&script))
    }
}
