//! Choosing the number of runs by the precision that is wanted.

use crate::error::{Result, Warning};
use crate::input::parse_share;
use crate::stats::Estimate;

/// Where `check` and `--precision` stop adding runs.
pub const MOST_ADDED_RUNS: u64 = 100_000;

/// How narrow the 95% interval of a metric's total must be, as a share of that total.
#[derive(Clone, Debug)]
pub struct Precision {
    pub metric: String,
    pub share: f64,
}

impl Precision {
    /// Fewer campaigns than this say too little about their own spread.
    pub const FIRST_RUNS: u64 = 200;

    /// From `1%`, which is about total UFOs, or `METRIC=1%`.
    pub fn parse(text: &str) -> Result<Self> {
        let (metric, share) = text.split_once('=').unwrap_or(("ufos", text));
        let share = parse_share(share).map_err(|error| error.at("--precision"))?;
        Ok(Self { metric: metric.trim().into(), share })
    }

    /// How many times too wide the interval of `estimate` is, beside a total of `size`.
    pub fn excess(&self, estimate: Estimate, size: f64) -> f64 {
        if estimate.margin() == 0.0 { 0.0 } else { estimate.margin() / (self.share * size.abs()) }
    }

    /// Has `play_to` play more and more runs, until the excess that it returns is at most 1. The steps
    /// depend on the results alone, so the same seed always stops at the same number.
    pub fn reach(&self, mut play_to: impl FnMut(u64) -> Result<f64>) -> Result<Option<Warning>> {
        let mut runs = Self::FIRST_RUNS;
        loop {
            let excess = play_to(runs)?;
            if excess <= 1.0 {
                return Ok(None);
            }
            let needed = runs as f64 * excess * excess;
            if runs == MOST_ADDED_RUNS {
                return Ok(Some(self.not_reached(needed)));
            }
            // A little more than is needed saves a long tail of small steps. A rare event that has hardly
            // been seen says little of what is needed, so a step is limited.
            runs = ((1.05 * needed) as u64).min(8 * runs).min(MOST_ADDED_RUNS).next_multiple_of(100);
        }
    }

    fn not_reached(&self, needed: f64) -> Warning {
        let advice = match needed < 1e9 {
            true => format!("Ask for less, or use --runs {}.", (needed as u64).next_multiple_of(10_000)),
            false => "Ask for less, or choose a metric whose total is further from zero.".into(),
        };
        let message = format!(
            "--precision stopped at its limit of 100,000 runs, before `{}` was that precise.",
            self.metric
        );
        Warning::new(message, advice)
    }
}
