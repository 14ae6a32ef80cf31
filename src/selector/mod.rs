//! The event selector: it turns a category's interest and a uniform draw into a pick, and the pick
//! into an event. Also its exact analysis.

mod analysis;
mod candidate;
mod formula;
mod historical;
mod judge;
mod lab;
mod spacing;
mod table;

pub use analysis::{Analysis, Method};
pub use candidate::{Candidate, Skew};
pub use judge::{Criteria, Finding, Verdict};
pub use lab::{Lab, Question, Study, TableStudy};
pub use spacing::Spacing;
pub use table::{Absence, Absent, Event, EventTable, Reading};

use crate::error::Result;
use formula::Formula;

/// A rule that turns the interest `CI` and a uniform `R` in [0, 1) into a pick.
#[derive(Clone, Debug)]
pub struct Selector(Rule);

#[derive(Clone, Debug)]
enum Rule {
    Skewed { floor: f64, exponent: f64 },
    Formula(Formula),
}

impl Selector {
    /// `floor*CI + (1 - floor)*CI*R^exponent`, for a floor in 0..=1 and an exponent above 0.
    pub fn skewed(floor: f64, exponent: f64) -> Self {
        Self(Rule::Skewed { floor, exponent })
    }

    /// A historical selector's name, or a formula. The caller adds the error's place.
    pub fn parse(text: &str) -> Result<Self> {
        let text = historical::named(text).map_or(text, |known| known.formula);
        Formula::parse(text).map(|formula| Self(Rule::Formula(formula)))
    }

    /// The pick for the draw `r`. It is always finite.
    pub fn pick(&self, interest: f64, r: f64) -> f64 {
        match &self.0 {
            Rule::Skewed { floor, exponent } => {
                floor * interest + (1.0 - floor) * interest * libm::pow(r, *exponent)
            }
            Rule::Formula(formula) => finite(formula.run(interest, r)),
        }
    }
}

/// A formula is checked over the interests that campaigns reach, not over all that there are.
fn finite(pick: f64) -> f64 {
    if pick.is_nan() { 0.0 } else { pick.clamp(f64::MIN, f64::MAX) }
}

/// The event with the highest threshold strictly below `pick`. The thresholds rise.
pub fn event_at(thresholds: &[f64], pick: f64) -> Option<usize> {
    thresholds.partition_point(|&threshold| threshold < pick).checked_sub(1)
}

/// Settings for a property test that tries the same `cases` every time.
#[cfg(test)]
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pick_takes_the_highest_threshold_strictly_below_it() {
        let events = [5.0, 10.0, 10.5, 20.0, 99.0].map(|pick| event_at(&[5.0, 10.0, 20.0], pick));
        assert_eq!(events, [None, Some(0), Some(1), Some(1), Some(2)]);
    }

    #[test]
    fn a_pick_stays_finite_at_interests_that_were_never_checked() {
        assert_eq!(Selector::parse("R * CI / CI").unwrap().pick(0.0, 0.5), 0.0);
        assert_eq!(Selector::parse("R + 2^(CI/100)").unwrap().pick(1e9, 0.5), f64::MAX);
    }
}
