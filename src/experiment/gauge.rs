//! The one figure of each campaign that a study of sensitivity looks at.

use super::probe::Probe;
use crate::campaign::{AtEnding, Outcome};
use crate::error::{Error, Result};
use crate::scenario::goal::{Quantity, Span, Statistic};
use crate::scenario::metric::{Fate, Fixed, Kind, Metric};
use crate::scenario::rules::Rules;
use crate::stats::{Moments, NO_FIGURE, Periods, Record, Sampler, Wanted};

/// What the keys are ranked by.
#[derive(Clone, Debug)]
pub enum Measure {
    Quantity(Quantity),
    /// The days before the horizon at which a campaign ends so, or 0 if it does not. Unlike a share, it
    /// still moves when nearly all campaigns end alike.
    DaysCutShortBy(Outcome),
}

#[derive(Clone, Copy, Default)]
pub struct Sums {
    pub horizon: Moments,
    pub met: Moments,
    /// By [`Gauge::FATES`].
    pub fates: [Moments; 3],
    pub danger: Moments,
}

impl Sums {
    pub fn ends_early(&self) -> bool {
        self.fates[..2].iter().any(|share| share.mean(1.0) > 0.0)
    }

    pub fn merge(&mut self, other: &Self) {
        self.horizon.merge(&other.horizon);
        self.met.merge(&other.met);
        self.danger.merge(&other.danger);
        Moments::merge_each(&mut self.fates, &other.fates);
    }
}

/// Reads a measure under one scenario's rules, from as little of a campaign as it needs.
pub struct Gauge<'r> {
    rules: &'r Rules,
    periods: Periods,
    at_ending: AtEnding,
    reading: Reading,
    /// The metric, if the measure is its total and so has a figure until the ending too.
    twofold: Option<&'r Metric>,
}

enum Reading {
    Probe(Probe),
    CutShort(Outcome),
}

impl<'r> Gauge<'r> {
    const FATES: [Fate; 3] = [Fate::Lost, Fate::Won, Fate::EndDay];

    pub fn new(measure: &Measure, rules: &'r Rules) -> Result<Self> {
        let quantity = match measure {
            Measure::Quantity(quantity) => quantity,
            &Measure::DaysCutShortBy(outcome) => {
                let periods = Periods::at(rules, []);
                return Ok(Self {
                    rules,
                    periods,
                    at_ending: AtEnding::Stop,
                    reading: Reading::CutShort(outcome),
                    twofold: None,
                });
            }
        };
        if matches!(quantity.statistic(), Some(Statistic::Each | Statistic::Percentile(_))) {
            return Err(Error::input("keys can be ranked only by a total, a mean or a chance")
                .help("write it like ufos, lost or 'mean(happiness, 1..6)'"));
        }
        let probe = Probe::all(quantity, rules)?.swap_remove(0);
        let metric = quantity.metric(&rules.metrics).filter(|metric| metric.kind != Kind::Fate);
        let is_total = quantity.span == Span::Whole && quantity.statistic() == Some(Statistic::Total);
        let at_ending = if probe.is_about_the_ending() { AtEnding::Stop } else { AtEnding::PlayOn };
        Ok(Self {
            rules,
            periods: probe.periods(rules),
            at_ending,
            reading: Reading::Probe(probe),
            twofold: metric.filter(|_| is_total),
        })
    }

    pub fn sampler(&self) -> Sampler<'_> {
        let own = if let Reading::Probe(probe) = &self.reading { probe.place() } else { None };
        let danger = self.is_about_the_ending().then_some(Fixed::PeakDanger as usize);
        let wanted = Wanted::only(own.into_iter().chain(danger), &self.rules.metrics);
        Sampler::new(self.rules, &self.periods, self.at_ending).recording(wanted)
    }

    pub fn is_about_the_ending(&self) -> bool {
        self.at_ending == AtEnding::Stop
    }

    pub fn scale(&self) -> f64 {
        if let Reading::Probe(probe) = &self.reading { probe.scale } else { 1.0 }
    }

    /// Returns the measure by the horizon and until the ending.
    pub fn add(&self, record: &Record, sums: &mut Sums) -> [i64; 2] {
        let value = match &self.reading {
            Reading::Probe(probe) => probe.read(record),
            Reading::CutShort(outcome) if record.ending.cause.outcome() != *outcome => 0,
            Reading::CutShort(_) => (self.rules.calendar.horizon - record.ending.day).into(),
        };
        let values = [value, self.twofold.map_or(NO_FIGURE, |metric| record.met()[metric.index])];
        let known = [&mut sums.horizon, &mut sums.met].into_iter().zip(values).filter(|it| it.1 != NO_FIGURE);
        known.for_each(|(sum, value)| sum.add(value));
        for (sum, fate) in sums.fates.iter_mut().zip(Self::FATES) {
            sum.add(record.totals[self.rules.metrics[fate].index]);
        }
        sums.danger.add(record.totals[Fixed::PeakDanger as usize]);
        values
    }
}
