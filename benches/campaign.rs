//! The speed of whole runs of the program, beside a peer if `UFOSIM_PEER` names one.
//!
//! The peer is a program with the rules of release 2.5 hard-coded, which takes the same `run` flags.
//! The two take turns, and each figure is the best of several, since a shared clock is noisy.

use std::error::Error;
use std::ffi::OsString;
use std::process::{Command, Stdio};
use std::time::Instant;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROUNDS: usize = 3;
const UFOSIM: &str = env!("CARGO_BIN_EXE_ufosim");

struct Workload {
    player: &'static str,
    months: u32,
    rolls_per_hour: f64,
    can_lose: bool,
    runs: u64,
}

const IDLE: Workload =
    Workload { player: "idle", months: 36, rolls_per_hour: 1.5, can_lose: false, runs: 5000 };
const PERFECT: Workload =
    Workload { player: "perfect", months: 12, rolls_per_hour: 50.0, runs: 30_000, ..IDLE };
/// The peer has these too.
const PLAIN: [Workload; 4] = [
    IDLE,
    PERFECT,
    Workload { can_lose: true, runs: 50_000, ..IDLE },
    Workload { can_lose: true, ..PERFECT },
];
/// These fly, which the peer cannot, so their cost is given in its [`IDLE`] campaigns.
const FLYING: [Workload; 2] = [
    Workload { player: "pilot", months: 13, rolls_per_hour: 50.0, can_lose: false, runs: 2000 },
    Workload { player: "average", months: 13, rolls_per_hour: 4.0, can_lose: true, runs: 1000 },
];

impl Workload {
    fn flags(&self, runs: u64, threads: u32) -> String {
        let Self { player, months, rolls_per_hour, can_lose, .. } = self;
        format!(
            "ufoai-2.5 --player {player} --months {months} --set loss.enabled={can_lose} \
             --set radar.rolls_per_hour={rolls_per_hour} --no-runs --runs {runs} --threads {threads}"
        )
    }

    fn name(&self) -> String {
        format!(
            "{}, {} months, losing {}",
            self.player,
            self.months,
            if self.can_lose { "on" } else { "off" }
        )
    }
}

/// Copies of a program that are started at once, each with the same flags of `run`.
struct Job {
    program: OsString,
    flags: String,
    copies: usize,
}

impl Job {
    fn ours(flags: impl Into<String>) -> Self {
        Self { program: UFOSIM.into(), flags: flags.into(), copies: 1 }
    }

    fn seconds(&self) -> Result<f64> {
        let (folder, start) = (tempfile::tempdir()?, Instant::now());
        let spawn = |copy: usize| {
            let mut command = Command::new(&self.program);
            command.arg("run").args(self.flags.split_whitespace()).arg("--quiet");
            command.arg("--out").arg(folder.path().join(copy.to_string())).stdout(Stdio::null()).spawn()
        };
        for mut child in (0..self.copies).map(spawn).collect::<std::io::Result<Vec<_>>>()? {
            if !child.wait()?.success() {
                return Err(format!("{} run {} failed", self.program.display(), self.flags).into());
            }
        }
        Ok(start.elapsed().as_secs_f64())
    }
}

fn best_seconds(jobs: &[Job]) -> Result<Vec<f64>> {
    let mut best = vec![f64::INFINITY; jobs.len()];
    for _ in 0..ROUNDS {
        for (job, best) in jobs.iter().zip(&mut best) {
            *best = best.min(job.seconds()?);
        }
    }
    Ok(best)
}

fn main() -> Result<()> {
    let peer = std::env::var_os("UFOSIM_PEER");
    PLAIN.iter().try_for_each(|workload| rates(workload, peer.as_ref()))?;
    FLYING.iter().try_for_each(|workload| cost(workload, peer.as_ref()))?;
    println!("`ufosim run` with its defaults: {:.2} s", best_seconds(&[Job::ours("")])?[0]);
    scaling()
}

fn rates(workload: &Workload, peer: Option<&OsString>) -> Result<()> {
    let runs = workload.runs;
    let mut jobs = vec![Job::ours(workload.flags(runs, 1)), Job::ours(workload.flags(2 * runs, 2))];
    if let Some(program) = peer {
        jobs.extend([1, 2].map(|copies| Job {
            program: program.clone(),
            flags: workload.flags(runs, 1),
            copies,
        }));
    }
    let seconds = best_seconds(&jobs)?;
    let (rate, gain) =
        (|at: usize| runs as f64 / seconds[at], |at: usize| 2.0 * seconds[at] / seconds[at + 1]);
    println!("{}", workload.name());
    println!("  ufosim {:>8.0} campaigns a second; two threads gain {:.2}", rate(0), gain(0));
    if peer.is_some() {
        println!("  peer   {:>8.0} campaigns a second; two processes gain {:.2}", rate(2), gain(2));
        println!(
            "  ratio  {:>8.2} of the peer's rate, and {:.2} of its gain",
            rate(0) / rate(2),
            gain(0) / gain(2)
        );
    }
    Ok(())
}

fn cost(workload: &Workload, peer: Option<&OsString>) -> Result<()> {
    let mut jobs = vec![Job::ours(workload.flags(workload.runs, 1))];
    jobs.extend(peer.map(|program| Job {
        program: program.clone(),
        flags: IDLE.flags(IDLE.runs, 1),
        copies: 1,
    }));
    let seconds = best_seconds(&jobs)?;
    let rate = workload.runs as f64 / seconds[0];
    println!("{}\n  ufosim {rate:>8.0} campaigns a second", workload.name());
    if let Some(peers) = seconds.get(1) {
        println!("  costs  {:>8.2} of the peer's idle campaigns", IDLE.runs as f64 / peers / rate);
    }
    Ok(())
}

/// Ten times the missions, in each of three ways.
fn scaling() -> Result<()> {
    let job = |runs: u32, months: u32, slots: u32| {
        Job::ours(format!(
            "ufoai-2.5 --player idle --no-runs --threads 1 --set loss.enabled=false --set spawn.surge_scale=0 \
             --set spawn.max_ufos=1000 --runs {runs} --months {months} --set spawn.slot_points=[[0,{slots}]]"
        ))
    };
    let seconds = best_seconds(&[job(500, 24, 50), job(5000, 24, 50), job(500, 240, 50), job(500, 24, 500)])?;
    let [runs, months, slots] = [1, 2, 3].map(|at| seconds[at] / seconds[0]);
    println!("ten times the runs take {runs:.1} times as long, the months {months:.1}, the slots {slots:.1}");
    Ok(())
}
