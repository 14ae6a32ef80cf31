//! `ufosim serve`.

use std::path::Path;

use crate::commands::console::{Console, print};
use crate::commands::flags::{ScenarioArgs, arguments_without, shell_line};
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
    pub fn execute(self) -> Result<()> {
        let Self { port, open, json, quiet, scenario } = self;
        let served = Served::new(source(scenario))?;
        let server = match port {
            Some(port) => Server::bind(port)?,
            None => Server::bind(USUAL_PORT).or_else(|_| Server::bind(0))?,
        };

        let (address, console) = (server.address(), Console { json, quiet });
        let line = if json { serde_json::json!({ "address": address }).to_string() } else { address.clone() };
        print(&format!("{line}\n"))?;
        console.note("Open that address in a browser. Ctrl-C stops the server.");
        if open && open::that_detached(&address).is_err() {
            console.note("No browser could be started.");
        }
        server.run(served)
    }
}

fn source(ScenarioArgs { scenario, flags }: ScenarioArgs) -> Source {
    let (named, words) = (scenario.as_ref().map(|path| path.display().to_string()), flag_words());
    Source {
        threads: flags.threads.map(usize::from),
        load: Box::new(move |preset| flags.stack(preset.map(Path::new).or(scenario.as_deref()))?.build()),
        command: Box::new(move |preset, more| {
            let start = ["run"].into_iter().chain(preset.or(named.as_deref())).map(String::from);
            shell_line(start.chain(words.clone()).chain(more))
        }),
    }
}

/// The flags that were typed and can change a result. Each takes a value, so a word alone is the scenario.
fn flag_words() -> Vec<String> {
    let (mut words, mut kept) = (arguments_without(&["--port"]).into_iter().skip(1), Vec::new());
    while let Some(flag) = words.find(|word| word.starts_with("--") && word != "--") {
        let value = if flag.contains('=') { None } else { words.next() };
        kept.extend([flag].into_iter().chain(value));
    }
    kept
}
