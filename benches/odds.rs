//! The battle odds beside scipy and icepool, in one run. Both must give the same answers as we do.
//!
//! `PYTHON` names an interpreter that has the packages in `odds-requirements.txt`.

use std::error::Error;
use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde::Deserialize;
use ufosim::internals::odds::risk::{self, DEFENCE_DICE, Plan};
use ufosim::internals::odds::warlight::{self, Army};
use ufosim::internals::odds::{Odds, Percent, Skirmish};

/// What `odds_peers.py` prints about one piece of work.
#[derive(Deserialize)]
struct Peer {
    name: String,
    seconds: f64,
    chances: Vec<f64>,
}

fn main() -> Result<(), Box<dyn Error>> {
    // This comes first, while no roll of the dice is remembered.
    let first_invasion = best_of(1, || invasion(100));
    let [scipy, icepool] = peers()?;
    println!("{:<44}{:>12}{:>12}{:>10}  peer", "work", "ufosim", "peer", "ratio");
    let wins: Vec<f64> = curve().iter().map(|odds| odds.yes.value).collect();
    compare("WarLight, 5,001 to 10,000 against 5,000", best_of(200, curve), &wins, &scipy)?;
    compare("Invasion, 100 v 100", best_of(2000, || invasion(100)), &invasion(100), &icepool)?;
    compare("Invasion, 100 v 100, first call", first_invasion, &invasion(100), &icepool)?;

    let huge = warlight::Rules::default().attack(1_000_000_000, 600_000_000);
    alone("WarLight, 1,000,000,000 v 600,000,000", best_of(200, || black_box(huge).odds()));
    alone("Invasion, 10,000 v 10,000", best_of(5, || invasion(10_000)));
    alone(
        "Invasion, troops for 95% against 10,000",
        best_of(5, || plain_risk().needed(&[10_000], Percent::whole(95))),
    );
    alone(
        "Skirmish by kill rates, 8 v 12",
        best_of(2000, || Skirmish::by_kill_rates(black_box(8), 12, 0.6, 0.3, 0.75)),
    );
    alone(
        "Skirmish by dice, 8 v 12",
        best_of(2000, || Skirmish::by_dice(black_box(8), 12, [1, 1, 1], [0, 1, 0])),
    );
    Ok(())
}

fn curve() -> Vec<Odds> {
    let sizes: Vec<u32> = (5001..=10_000).collect();
    black_box(warlight::Rules::default().attack(0, 5000)).curve(Army::Attackers, &sizes)
}

fn plain_risk() -> Plan {
    Plan {
        rules: black_box(risk::Rules::default()),
        defence_dice: DEFENCE_DICE,
        stop_at: 0,
        defence_chooses: false,
    }
}

/// The chance of each number of the attacker's losses.
fn invasion(units: usize) -> Vec<f64> {
    plain_risk().march(black_box(units), &[units]).attacker_losses
}

fn peers() -> Result<[Peer; 2], Box<dyn Error>> {
    let python = std::env::var("PYTHON").unwrap_or("python3".into());
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/odds_peers.py");
    let output = Command::new(&python).arg(script).stderr(Stdio::inherit()).output();
    let output = output.ok().filter(|output| output.status.success());
    let output =
        output.ok_or(format!("{python} could not time the peers: install benches/odds-requirements.txt"))?;
    Ok(serde_json::from_slice(&output.stdout)?)
}

/// The shortest time in seconds, which is the one that other work disturbed least.
fn best_of<T>(repeats: usize, work: impl Fn() -> T) -> f64 {
    let time = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64()
    };
    (0..repeats).map(time).fold(f64::INFINITY, f64::min)
}

fn compare(work: &str, seconds: f64, chances: &[f64], peer: &Peer) -> Result<(), String> {
    // Below this scipy's own tails lose their digits.
    const FLOOR: f64 = 1e-250;
    let agree = |(ours, theirs): (&f64, &f64)| (ours - theirs).abs() <= 1e-9 * theirs + FLOOR;
    if chances.len() != peer.chances.len() || !chances.iter().zip(&peer.chances).all(agree) {
        return Err(format!("{work}: {} gives other chances", peer.name));
    }
    let (ours, theirs, ratio) = (seconds * 1e3, peer.seconds * 1e3, peer.seconds / seconds);
    println!("{work:<44}{ours:>9.3} ms{theirs:>9.3} ms{ratio:>9.1}x  {}", peer.name);
    Ok(())
}

fn alone(work: &str, seconds: f64) {
    println!("{work:<44}{:>9.3} ms", seconds * 1e3);
}
