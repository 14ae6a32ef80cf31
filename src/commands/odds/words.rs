//! What the questions share: reading armies and targets, and telling chances.

use std::ops::RangeInclusive;

use crate::error::{Error, Result, Warning};
use crate::input::parse_count;
use crate::odds::{Chance, Odds, Percent, Verdict};
use crate::render::number::{counted, fixed, percent};
use crate::render::page::{Cell, Page, Section, Tone};

/// About the most points that a chart needs.
pub const MAX_DRAWN: usize = 400;
/// Below this, two decimals of a percentage say too little.
const TINY: f64 = 1e-4;
/// The chances from which an attack is wise, and merely risky.
const WISE: f64 = 0.8;
const RISKY: f64 = 0.5;

/// Reads a flag that is a whole number of `things`.
pub fn count(things: &'static str, allowed: RangeInclusive<u32>) -> impl Fn(&str) -> Result<u32> + Clone {
    move |text| parse_count(text, things, allowed.clone())
}

/// An army to be found.
#[derive(Clone, Copy, clap::Args)]
pub struct Search {
    /// Find the fewest attackers who win with this chance
    #[arg(long, value_name = "PERCENT", value_parser = target, allow_hyphen_values = true)]
    pub need: Option<Percent>,
    /// Find the fewest defenders who hold with this chance
    #[arg(long, value_name = "PERCENT", value_parser = target, allow_hyphen_values = true)]
    #[arg(conflicts_with = "need")]
    pub hold: Option<Percent>,
}

fn target(text: &str) -> Result<Percent> {
    match text.parse()? {
        Percent::NONE => Err(Error::input("any army has a chance of 0%").help("ask for more, like 95")),
        target => Ok(target),
    }
}

impl Search {
    pub fn target(&self) -> Option<Percent> {
        self.need.or(self.hold)
    }

    /// The attackers and the defenders, with `None` for the army to be found.
    pub fn sides<T: Clone>(&self, armies: &[T]) -> Result<[Option<T>; 2]> {
        let only_one = |flag| {
            Error::input("this finds one army, so give only the other")
                .at(flag)
                .help(format!("write {flag} 95 20"))
        };
        match (self.need, self.hold, armies) {
            (None, None, [attackers, defenders]) => Ok([Some(attackers.clone()), Some(defenders.clone())]),
            (Some(_), _, [defenders]) => Ok([None, Some(defenders.clone())]),
            (_, Some(_), [attackers]) => Ok([Some(attackers.clone()), None]),
            (Some(_), ..) => Err(only_one("--need")),
            (_, Some(_), _) => Err(only_one("--hold")),
            _ => {
                Err(Error::input("two armies are needed: the attackers, then the defenders")
                    .help("write 30 20"))
            }
        }
    }

    /// Opens `page` with what was found among the armies up to `limit`.
    pub fn tell(&self, page: &mut Page, [attackers, defenders]: [Option<u64>; 2], limit: u64) {
        let Some(target) = self.target() else { return };
        let (size, noun, verb) = match self.need {
            Some(_) => (attackers, "attacker", "win"),
            None => (defenders, "defender", "hold"),
        };
        let aim = match target {
            Percent::ALL => format!("to be sure to {verb}"),
            _ => format!("to {verb} with a chance of {target} or more"),
        };
        page.lead.push(match size {
            Some(size) => format!("It takes {} {aim}.", counted(size, noun)),
            None => format!("No army of up to {} is enough {aim}.", counted(limit, noun)),
        });
        page.warnings.extend(doubt("the chance asked for", target));
    }
}

/// Warns of a percentage such as 0.6, which its author may have meant as 60%.
pub fn doubt(what: &str, percent: Percent) -> Option<Warning> {
    let advice = "these are percentages, not shares: for 60% write 60, not 0.6";
    (percent > Percent::NONE && percent < Percent::whole(1))
        .then(|| Warning::new(format!("{what} is only {percent}"), advice))
}

/// A page whose `rules` are the inputs in words.
pub fn page(title: impl Into<String>, rules: &str) -> Page {
    Page { title: title.into(), subtitle: format!("{rules} Exact."), ..Page::default() }
}

/// How closely figures are told.
#[derive(Clone, Copy, Default, clap::Args)]
pub struct Digits {
    /// Show the full figures, not just two decimals
    #[arg(long)]
    full: bool,
}

impl Digits {
    fn decimals(self) -> usize {
        if self.full { 9 } else { 2 }
    }

    pub fn mean(self, value: f64, decimals: usize) -> String {
        fixed(value, decimals.max(self.decimals()))
    }

    /// A chance that the rules make neither certain nor impossible: "88.80%" or "1 in 2,980,232".
    pub fn uncertain(self, chance: Chance) -> String {
        let (power, decimals) = (-chance.log10(), self.decimals());
        if chance.value >= TINY {
            percent(chance.value.min(1.0 - f64::EPSILON), decimals)
        } else if power < 12.0 {
            format!("1 in {}", fixed(chance.value.recip(), if self.full { 11 - power as usize } else { 0 }))
        } else if chance.ln > Chance::TOO_SMALL.ln {
            // Adding first carries 9.996 over to the next power.
            let whole = (power - (1.0 - 0.5 * 0.1f64.powi(decimals as i32 + 1)).log10()).floor();
            format!("1 in {:.decimals$} × 10^{}", 10f64.powf(power - whole), fixed(whole, 0))
        } else {
            "under 1 in 10^300".into()
        }
    }

    /// Any chance, with the words for what the rules decide.
    fn told(self, odds: Odds, [never, always]: [&str; 2]) -> String {
        match odds.verdict() {
            Verdict::Impossible => never.into(),
            Verdict::Guaranteed => always.into(),
            Verdict::Uncertain => self.uncertain(odds.yes),
        }
    }

    pub fn chance(self, odds: Odds) -> Cell {
        self.told(odds, ["never", "always"]).into()
    }

    /// The chance of success, coloured by how wise it is to count on it.
    pub fn success(self, odds: Odds) -> Cell {
        Cell::toned(self.told(odds, ["Fails", "Succeeds"]), advice(odds).tone)
    }

    /// The headline of an attack, in which `success` names what the attacker wants.
    pub fn headline(self, success: &str, odds: Odds) -> Section {
        let row = vec![self.success(odds), self.chance(!odds), advice(odds)];
        Section::table("Chance", &[success, "Does not", "The attack is:"], [row])
    }
}

/// The word that says what [`Digits::success`] shows by colour.
pub fn advice(odds: Odds) -> Cell {
    // A chance of exactly 80% may come out a rounding error short.
    match (odds.verdict(), odds.yes.value + 1e-12) {
        (Verdict::Guaranteed, _) => Cell::toned("guaranteed", Tone::Good),
        (Verdict::Impossible, _) => Cell::toned("impossible", Tone::Bad),
        (_, WISE..) => Cell::toned("wise", Tone::Good),
        (_, RISKY..) => Cell::toned("risky", Tone::Doubtful),
        _ => Cell::toned("unwise", Tone::Bad),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_uncertain_chance_never_reads_as_none_or_all() {
        let cases = [
            (1.0, ">99.99%", ">99.999999999%"),
            (0.888, "88.80%", "88.800000000%"),
            (3.3554432e-7, "1 in 2,980,232", "1 in 2,980,232.23877"),
            (1.0001e-20, "1 in 1.00 × 10^20", "1 in 9.999000100 × 10^19"),
            (0.0, "under 1 in 10^300", "under 1 in 10^300"),
        ];
        for (value, short, full) in cases {
            assert_eq!(
                [false, true].map(|full| Digits { full }.uncertain(Chance::new(value))),
                [short, full]
            );
        }
        assert_eq!(
            Digits::default().uncertain(Chance::from_ln(-5000.0 * 10f64.ln())),
            "1 in 1.00 × 10^5,000"
        );
    }

    #[test]
    fn the_colour_follows_how_wise_the_attack_is() {
        let tone = |chance| advice(Odds::of_unlikely(Chance::new(chance))).tone;
        assert_eq!([0.49, 0.5, 0.79, 0.8].map(tone), [Tone::Bad, Tone::Doubtful, Tone::Doubtful, Tone::Good]);
    }
}
