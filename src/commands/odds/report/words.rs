//! Chances and rules in words.

use crate::odds::risk::{Fraction, Kind, Role, Rules, Side, decimal};
use crate::odds::{Chance, Odds, Percent, Verdict};
use crate::render::number::{counted, fixed, listed, percent};
use crate::render::page::{Cell, Tone};

/// Below this, two decimals of a percentage say too little.
const TINY: f64 = 1e-4;
/// The chances from which an attack is wise, and merely risky.
const WISE: f64 = 0.8;
const RISKY: f64 = 0.5;

/// A chance that the rules make neither certain nor impossible: "88.80%" or "1 in 2,980,232".
pub fn uncertain(chance: Chance) -> String {
    let power = -chance.log10();
    if chance.value >= TINY {
        percent(chance.value.min(1.0 - f64::EPSILON), 2)
    } else if power < 12.0 {
        format!("1 in {}", fixed(chance.value.recip(), 0))
    } else if power.is_finite() {
        // Adding first carries 9.996 over to the next power.
        let whole = (power + (10.0 / 9.995f64).log10()).floor();
        format!("1 in {:.2} × 10^{}", 10f64.powf(power - whole), fixed(whole, 0))
    } else {
        "under 1 in 10^300".into()
    }
}

/// Any chance. `never` and `always` stand for what the rules decide.
pub fn chance(odds: Odds, verdict: Verdict, [never, always]: [&str; 2]) -> String {
    match verdict {
        Verdict::Impossible => never.into(),
        Verdict::Guaranteed => always.into(),
        Verdict::Uncertain => uncertain(odds.yes),
    }
}

pub fn plain_chance(odds: Odds) -> String {
    chance(odds, odds.verdict(), ["never", "always"])
}

/// The chance of success, coloured by how wise it is to count on it.
pub fn success(odds: Odds, verdict: Verdict) -> Cell {
    Cell::toned(chance(odds, verdict, ["Fails", "Succeeds"]), judgement(odds, verdict).1)
}

/// The word that says what [`success`] shows by colour.
pub fn advice(odds: Odds, verdict: Verdict) -> Cell {
    let (word, tone) = judgement(odds, verdict);
    Cell::toned(word, tone)
}

/// The chance of the opposite of `odds`.
pub fn failure(odds: Odds, verdict: Verdict) -> Cell {
    chance(!odds, verdict, ["always", "never"]).into()
}

fn judgement(odds: Odds, verdict: Verdict) -> (&'static str, Tone) {
    // A chance of exactly 80% may come out a rounding error short.
    match (verdict, odds.yes.value + 1e-12) {
        (Verdict::Guaranteed, _) => ("guaranteed", Tone::Good),
        (Verdict::Impossible, _) => ("impossible", Tone::Bad),
        (_, WISE..) => ("wise", Tone::Good),
        (_, RISKY..) => ("risky", Tone::Doubtful),
        _ => ("unwise", Tone::Bad),
    }
}

/// The answer to how many of `noun` it takes to `verb` with the chance `target`.
pub fn need(size: Option<u32>, noun: &str, verb: &str, target: Percent, limit: u32) -> String {
    let aim = match target {
        Percent::ALL => format!("to be sure to {verb}"),
        _ => format!("to {verb} with a chance of {target} or more"),
    };
    match size {
        Some(size) => format!("It takes {} {aim}.", counted(size.into(), noun)),
        None => format!("No army of up to {} is enough {aim}.", counted(limit.into(), noun)),
    }
}

pub fn odds_of(fraction: Fraction) -> Odds {
    Odds::new(Chance::new(decimal(fraction)), Chance::new(decimal(Fraction::from(1) - fraction)))
}

/// "1 die", "3 dice".
pub fn dice(count: usize) -> String {
    if count == 1 { "1 die".into() } else { format!("{count} dice") }
}

/// "2 bombers, 1 capital ship and +1 to every die".
pub fn side(side: &Side) -> String {
    let noun = |kind: Kind| if kind == Kind::Capital { "capital ship" } else { kind.name() };
    let owned = Kind::ALL.into_iter().filter(|&kind| side.ships.count(kind) > 0);
    let mut parts: Vec<_> = owned.map(|kind| counted(side.ships.count(kind).into(), noun(kind))).collect();
    if parts.is_empty() {
        parts.push("no ships".into());
    }
    parts.extend((side.card > 0).then(|| format!("+{} to every die", side.card)));
    listed(&parts)
}

pub fn risk_rules(rules: &Rules) -> String {
    let (attack, defence) = (side(&rules.attack), side(&rules.defence));
    format!("Attacker: {attack}. Defender: {defence}. Ties go to the {}.", role(rules.ties))
}

pub fn role(role: Role) -> &'static str {
    match role {
        Role::Attacker => "attacker",
        Role::Defender => "defender",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_uncertain_chance_never_reads_as_none_or_all() {
        let cases = [
            (1.0, ">99.99%"),
            (0.888, "88.80%"),
            (1e-4, "0.01%"),
            (3.3554432e-7, "1 in 2,980,232"),
            (4e-20, "1 in 2.50 × 10^19"),
            (1.0001e-20, "1 in 1.00 × 10^20"),
            (0.0, "under 1 in 10^300"),
        ];
        for (value, text) in cases {
            assert_eq!(uncertain(Chance::new(value)), text);
        }
        assert_eq!(uncertain(Chance::from_ln(-5000.0 * 10f64.ln())), "1 in 1.00 × 10^5,000");
    }

    #[test]
    fn the_colour_follows_how_wise_the_attack_is() {
        let tone = |percent| success(odds_of(Fraction::new(percent, 100)), Verdict::Uncertain).tone;
        assert_eq!([49, 50, 79, 80].map(tone), [Tone::Bad, Tone::Doubtful, Tone::Doubtful, Tone::Good]);
    }
}
