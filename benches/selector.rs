//! How long the selector lab takes as a whole program, and what a formula costs a campaign.

use std::error::Error;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use ufosim::{Runner, Scenario};

type Outcome<T> = Result<T, Box<dyn Error>>;

const RUNS: u32 = 2000;

fn main() -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    for call in ["selector --all", "selector --formula 4*CI*R*(1-R)", "zones --threads 1"] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ufosim"));
        command.args(call.split(' ')).current_dir(folder.path()).stdout(Stdio::null());
        let time = fastest(|| if command.status()?.success() { Ok(()) } else { Err(call.into()) })?;
        println!("{call:<44}{time:>10.1?}");
    }

    let (standard, runner) = (
        Scenario::load("standard")?.with("player", "perfect")?.with("runs", RUNS)?,
        Runner::with_threads(1)?,
    );
    // Both give the same picks, and so the same campaigns.
    for (name, formula) in [("floor and exponent", "\"\""), ("the same as a formula", "agreed")] {
        let scenario = standard.with("selector.formula", formula)?;
        let time = fastest(|| Ok(runner.run(&scenario).map(drop)?))? / RUNS;
        println!("{:<44}{time:>10.1?}", format!("a campaign, {name}"));
    }
    Ok(())
}

fn fastest(mut work: impl FnMut() -> Outcome<()>) -> Outcome<Duration> {
    (0..20).try_fold(Duration::MAX, |best, _| {
        let start = Instant::now();
        work().map(|()| best.min(start.elapsed()))
    })
}
