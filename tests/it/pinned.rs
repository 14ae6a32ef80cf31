//! One seed's results, which hold within a version. If they are meant to move, say so in the
//! changelog and rewrite them with `UFOSIM_REPIN=1 cargo test --test it pinned`.

use crate::sandbox::Sandbox;

const PINS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/pinned.csv");
const COLUMNS: [&str; 9] =
    ["run", "outcome", "end_day", "missions", "cancelled", "ufos", "ufos_detected", "battles", "income"];
const CASES: [(&str, &str); 7] = [
    ("standard", "average"),
    ("standard", "perfect"),
    ("ufoai-2.5", "idle"),
    ("ufoai-2.4", "novice"),
    ("ufoai-2.4-dev", "gunner"),
    ("proposal-2007", "trooper"),
    ("plateau", "expert"),
];

#[test]
fn a_seed_gives_its_pinned_campaigns() {
    let sandbox = Sandbox::new();
    let mut lines = vec![format!("scenario,player,{}", COLUMNS.join(","))];
    for (scenario, player) in CASES {
        sandbox.run(&format!("run {scenario} --player {player} --runs 3 --seed 2084 --out out"));
        for row in sandbox.csv("out/runs.csv") {
            lines.push(format!("{scenario},{player},{}", COLUMNS.map(|name| row[name].as_str()).join(",")));
        }
    }
    if std::env::var_os("UFOSIM_REPIN").is_some() {
        std::fs::write(PINS, lines.join("\n") + "\n").unwrap();
    }
    assert_eq!(lines, Vec::from_iter(std::fs::read_to_string(PINS).unwrap().lines()));
}
