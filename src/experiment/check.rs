//! Playing a brief's cases until each verdict is sure.

use std::sync::Arc;

use super::Runner;
use super::brief::Brief;
use super::finding::Assessment;
use super::sitting::{Curves, Sitting};
use crate::error::Result;

/// Every look at the results is another chance to be misled, so play stops early only when intervals
/// this much wider than 95% (about three standard errors) agree.
const EARLY_STOP_WIDTH: f64 = 1.5;
/// A few campaigns can be alike by luck, which would look like certainty.
const FEWEST_TO_BE_SURE: u64 = 30;

/// A brief under test, which can be given more campaigns.
pub struct Examination {
    pub brief: Brief,
    sittings: Vec<Sitting>,
}

impl Examination {
    pub fn new(brief: Brief) -> Result<Self> {
        let sitting = |case| Sitting::new(&brief.cases[case], &brief.quantities(case), Curves::Wanted);
        Ok(Self { sittings: (0..brief.cases.len()).map(sitting).collect::<Result<_>>()?, brief })
    }

    pub fn play_to(&mut self, runner: &Runner, runs: u64) -> Result<()> {
        self.sittings.iter_mut().try_for_each(|sitting| sitting.play_to(runner, runs))
    }

    /// Plays `first` campaigns of each case, and doubles them up to `most` where a verdict is in doubt.
    /// `announce` is told how many each step adds.
    pub fn settle(&mut self, runner: &Runner, first: u64, most: u64, announce: &dyn Fn(u64)) -> Result<()> {
        let mut wanted = vec![first; self.sittings.len()];
        loop {
            let more = self.sittings.iter().zip(&wanted).map(|(sitting, runs)| runs - sitting.runs()).sum();
            if more == 0 {
                return Ok(());
            }
            announce(more);
            self.sittings.iter_mut().zip(&wanted).try_for_each(|(it, &runs)| it.play_to(runner, runs))?;
            let findings = self.assessment().findings;
            let is_open = |claim: usize| {
                wanted[findings[claim].case] < FEWEST_TO_BE_SURE
                    || findings[claim].ruling_at(EARLY_STOP_WIDTH).is_in_doubt()
            };
            for case in self.brief.cases_for(is_open) {
                wanted[case] = (2 * wanted[case]).max(FEWEST_TO_BE_SURE).min(most).max(first);
            }
        }
    }

    /// Of the cases that have been played.
    pub fn assessment(&self) -> Assessment {
        let played = self.sittings.iter().take_while(|sitting| sitting.runs() > 0);
        Assessment::new(&self.brief, played.map(|sitting| Arc::new(sitting.sample())).collect())
    }
}
