//! `ufosim serve`.

use clap::ArgMatches;

use super::console::{print, remark};
use crate::commands::entry::typed;
use crate::commands::flags::ScenarioArgs;
use crate::error::Result;
use crate::web::{Served, Server, Source};

/// The year in which the campaign begins.
const USUAL_PORT: u16 = 8084;

/// Start a live page on this computer: drag a slider and watch the charts follow
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ufosim serve --open
  ufosim serve ufoai-2.5 --player novice --runs 5000
  ufosim serve my-mod.toml --port 9000")]
pub struct Args {
    /// The port on 127.0.0.1, or 0 for any that is free [default: 8084 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Open the page in the browser
    #[arg(long)]
    open: bool,
    /// Print the address as one JSON object
    #[arg(long)]
    json: bool,
    /// Print nothing but the address
    #[arg(long, short)]
    quiet: bool,
    #[command(flatten)]
    scenario: ScenarioArgs,
}

impl Args {
    pub fn execute(self, matches: &ArgMatches) -> Result<()> {
        let Self { port, open, json, quiet, scenario } = self;
        let typed = typed(&ScenarioArgs::grammar(), matches);
        let served = Served::new(Source { args: scenario, typed })?;
        let server = match port {
            Some(port) => Server::bind(port)?,
            None => Server::bind(USUAL_PORT).or_else(|_| Server::bind(0))?,
        };

        let address = server.address();
        let line = if json { serde_json::json!({ "address": address }).to_string() } else { address.clone() };
        print(&format!("{line}\n"))?;
        if !quiet {
            remark("Open that address in a browser. Ctrl-C stops the server.");
        }
        if open && open::that_detached(&address).is_err() {
            remark("No browser could be started.");
        }
        server.run(served)
    }
}
