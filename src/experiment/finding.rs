//! Holding figures to their goals.

use std::sync::Arc;

use super::brief::{Brief, Claim};
use super::sitting::{Figure, Sample};
use crate::scenario::goal::{Bound, Goal, Target};
use crate::scenario::rules::MONTH_DAYS;

/// A chance that is within this of none or of all has no room to move, so in an order it may stay there.
const CHANCE_AT_ITS_END: f64 = 0.01;

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ruling {
    Met,
    /// The value is in the target, but its interval is not.
    BarelyMet,
    BarelyMissed,
    Missed,
}

impl Ruling {
    pub fn is_met(self) -> bool {
        self <= Self::BarelyMet
    }

    pub fn is_in_doubt(self) -> bool {
        matches!(self, Self::BarelyMet | Self::BarelyMissed)
    }
}

/// A figure beside the values that would meet its goal.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    pub figure: Figure,
    pub target: Target,
    /// The other figure that the target was worked out from.
    pub against: Option<f64>,
    /// How far noise reaches below and above the figure, with that of the other figure added in full.
    pub noise: [f64; 2],
}

impl Reading {
    fn new(figure: Figure, target: Target) -> Self {
        Self { figure, target, against: None, noise: figure.interval.map(|end| (end - figure.value).abs()) }
    }

    fn against(figure: Figure, factors: Target, other: Figure) -> Self {
        let ends = [factors.low, factors.high].into_iter().filter(|end| end.is_finite());
        let (factor, own) = (ends.map(f64::abs).fold(0.0, f64::max), Self::new(figure, factors).noise);
        let [below, above] = Self::new(other, factors).noise.map(|reach| factor * reach);
        Self {
            figure,
            target: factors.times(other.value),
            against: Some(other.value),
            noise: [own[0] + above, own[1] + below],
        }
    }

    /// The month in which the middle of its time lies.
    pub fn month(&self) -> u32 {
        self.figure.days[0].midpoint(self.figure.days[1]) / MONTH_DAYS + 1
    }

    pub fn ruling(&self) -> Ruling {
        self.ruling_at(1.0)
    }

    fn ruling_at(&self, width: f64) -> Ruling {
        let (value, target) = (self.figure.value, self.target);
        let [low, high] = [value - width * self.noise[0], value + width * self.noise[1]];
        match target.holds(value) {
            true if target.holds(low) && target.holds(high) || target == Target::ANY => Ruling::Met,
            true => Ruling::BarelyMet,
            false if low < high && low <= target.high && high >= target.low => Ruling::BarelyMissed,
            false => Ruling::Missed,
        }
    }

    /// How far inside its target it is. A miss is negative.
    pub fn room(&self) -> f64 {
        (self.figure.value - self.target.low).min(self.target.high - self.figure.value)
    }
}

/// How one case stands to one goal.
#[derive(Clone, Debug)]
pub struct Finding {
    pub goal: Arc<Goal>,
    /// The goal's place among the goals.
    pub number: usize,
    pub case: usize,
    /// One for each month of `each`, or for each level that it is held against. There is at least one.
    pub readings: Vec<Reading>,
}

impl Finding {
    pub fn ruling(&self) -> Ruling {
        self.ruling_at(1.0)
    }

    /// With intervals that many times as wide.
    pub(super) fn ruling_at(&self, width: f64) -> Ruling {
        self.readings.iter().map(|reading| reading.ruling_at(width)).max().unwrap_or(Ruling::Missed)
    }

    pub fn is_monthly(&self) -> bool {
        self.readings.len() > 1 && !self.goal.is_an_order()
    }

    pub fn worst(&self) -> &Reading {
        let order =
            |a: &&Reading, b: &&Reading| a.ruling().cmp(&b.ruling()).then(b.room().total_cmp(&a.room()));
        self.readings.iter().max_by(order).unwrap_or(&self.readings[0])
    }
}

/// How all the cases of a brief stand to their goals.
#[derive(Clone, Debug)]
pub struct Assessment {
    /// By claim.
    pub findings: Vec<Finding>,
    /// By case.
    pub samples: Vec<Arc<Sample>>,
}

impl Assessment {
    /// With samples of only the first cases, it has only their claims.
    pub fn new(brief: &Brief, samples: Vec<Arc<Sample>>) -> Self {
        let mut figures = samples.iter().flat_map(|sample| &sample.figures);
        let mut findings: Vec<Finding> = Vec::new();
        for claim @ Claim { goal, number, case, .. } in &brief.claims {
            let Some(own) = figures.next() else { break };
            let readings = match &goal.bound {
                Bound::Fixed(target) => own.iter().map(|&figure| Reading::new(figure, *target)).collect(),
                Bound::Times(factors, _) => {
                    let other = figures.next().unwrap_or(own)[0];
                    own.iter().map(|&figure| Reading::against(figure, *factors, other)).collect()
                }
                Bound::Rises | Bound::Falls => steps(claim, own[0], &findings),
            };
            findings.push(Finding { goal: goal.clone(), number: *number, case: *case, readings });
        }
        Self { findings, samples }
    }

    pub fn is_met(&self) -> bool {
        self.missed().next().is_none()
    }

    pub fn missed(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| !finding.ruling().is_met())
    }

    /// The most campaigns that any case had.
    pub fn runs(&self) -> u64 {
        self.samples.iter().map(|sample| sample.runs).max().unwrap_or(0)
    }

    /// The campaigns of all cases together.
    pub fn campaigns(&self) -> u64 {
        self.samples.iter().map(|sample| sample.runs).sum()
    }
}

/// A level's figure against those before it. From the first level to the last it must move in any case.
fn steps(claim: &Claim, figure: Figure, findings: &[Finding]) -> Vec<Reading> {
    let (rises, is_chance) =
        (matches!(claim.goal.bound, Bound::Rises), claim.goal.quantity.statistic().is_none());
    let factors =
        if rises { Target { low: 1.0, ..Target::ANY } } else { Target { high: 1.0, ..Target::ANY } };
    let step = |(at, &earlier): (usize, &usize)| {
        let before = findings[earlier].readings[0].figure;
        let mut reading = Reading::against(figure, Target { is_strict: true, ..factors }, before);
        let [lower, higher] = if rises { [before.value, figure.value] } else { [figure.value, before.value] };
        if is_chance && at == 0 && (lower < CHANCE_AT_ITS_END || higher > 1.0 - CHANCE_AT_ITS_END) {
            reading.target.low -= CHANCE_AT_ITS_END;
            reading.target.high += CHANCE_AT_ITS_END;
        }
        reading
    };
    match claim.earlier[..] {
        [] => vec![Reading::new(figure, Target::ANY)],
        _ => claim.earlier.iter().enumerate().map(step).collect(),
    }
}
