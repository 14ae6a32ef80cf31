//! The books of many campaigns, kept apart by how they ended.

use super::Runner;
use crate::campaign::{AtEnding, Outcome};
use crate::error::Result;
use crate::scenario::Scenario;
use crate::scenario::metric::{Fate, Fixed, Metric};
use crate::stats::{Distribution, Means, Periods, Sampler};

/// Each campaign is played until it is lost, won or reaches the horizon.
#[derive(Clone)]
pub struct Account {
    pub periods: Periods,
    pub all: Means,
    /// By [`Outcome`]: its campaigns, and the days from which it was no longer in doubt.
    by_outcome: [(Means, Distribution); Outcome::ALL.len()],
}

impl Account {
    /// What moves happiness: each cause with the metric of its gains, if it has any, and that of its losses.
    pub const CAUSES: [(&str, Option<Fixed>, Fixed); 4] = [
        ("drain", None, Fixed::HappinessLostDrain),
        ("subversion", None, Fixed::HappinessLostSubversion),
        ("battles", Some(Fixed::HappinessGainedBattles), Fixed::HappinessLostBattles),
        ("sales", Some(Fixed::HappinessGainedSales), Fixed::HappinessLostSales),
    ];

    pub fn play(runner: &Runner, scenario: &Scenario) -> Result<Self> {
        let (rules, periods) = (scenario.rules(), Periods::months(scenario.rules()));
        let ledger = Self::CAUSES.into_iter().flat_map(|(_, gained, lost)| gained.into_iter().chain([lost]));
        let followed = ledger.chain([Fixed::Income, Fixed::Sales, Fixed::Costs, Fixed::PeakDanger]);
        let mut all =
            Means::new(&rules.metrics, &periods, followed.map(|it| -> &Metric { &rules.metrics[it] }));
        let none = Outcome::ALL.map(|_| (all.clone(), Distribution::fine()));
        let (_, by_outcome) = runner.in_batches(
            0..rules.config.runs,
            || (Sampler::new(rules, &periods, AtEnding::Stop), none.clone()),
            |(sampler, by_outcome), run| {
                let record = sampler.play(run);
                let (means, decided) = &mut by_outcome[record.ending.cause.outcome() as usize];
                means.add(record);
                decided.add(record.totals[rules.metrics[Fate::DecidedDay].index]);
            },
            |ours, theirs| {
                for (ours, theirs) in ours.1.iter_mut().zip(&theirs.1) {
                    ours.0.merge(&theirs.0);
                    ours.1.merge(&theirs.1);
                }
            },
        )?;
        by_outcome.iter().for_each(|(means, _)| all.merge(means));
        Ok(Self { periods, all, by_outcome })
    }

    pub fn of(&self, outcome: Outcome) -> &Means {
        &self.by_outcome[outcome as usize].0
    }

    pub fn decided_days(&self, outcome: Outcome) -> &Distribution {
        &self.by_outcome[outcome as usize].1
    }
}
