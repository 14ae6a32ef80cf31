//! Judging a scenario by its goals.

use super::Runner;
use super::probe::{Probe, Tally};
use crate::error::Result;
use crate::scenario::Scenario;
use crate::scenario::goal::{Goal, Statistic, Target};
use crate::scenario::metric::{Fixed, Metric};
use crate::stats::{Distribution, Endings, Estimate};

/// Every look at the results is another chance to be misled, so play stops early only when intervals
/// this much wider than 95% (about three standard errors) agree.
const EARLY_STOP_WIDTH: f64 = 1.5;
/// A few campaigns can be alike by luck, which would look like certainty.
const FEWEST_TO_BE_SURE: u64 = 30;

/// A sampled figure that a goal is about.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    /// NaN if no campaign had such a figure.
    pub value: f64,
    pub interval: [f64; 2],
}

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

impl Reading {
    fn new(statistic: Option<Statistic>, figure: &Distribution, scale: f64) -> Self {
        let estimate = figure.estimate(scale);
        let (value, interval) = match statistic {
            None => (estimate.mean, estimate.chance_interval()),
            Some(Statistic::Percentile(percent)) => {
                (figure.percentile(percent, scale), figure.percentile_interval(percent, scale))
            }
            Some(_) => (estimate.mean, estimate.interval()),
        };
        Self { value, interval }
    }

    pub fn ruling(self, target: Target) -> Ruling {
        self.ruling_at(target, 1.0)
    }

    fn ruling_at(self, target: Target, width: f64) -> Ruling {
        let [low, high] = self.interval.map(|end| self.value + width * (end - self.value));
        match target.holds(self.value) {
            true if target.holds(low) && target.holds(high) => Ruling::Met,
            true => Ruling::BarelyMet,
            false if low <= target.high && high >= target.low => Ruling::BarelyMissed,
            false => Ruling::Missed,
        }
    }
}

/// How a scenario stands to one goal.
#[derive(Clone, Debug)]
pub struct Finding {
    pub goal: Goal,
    pub first_month: u32,
    /// One for each month of `each`, and otherwise one in all.
    pub readings: Vec<Reading>,
}

impl Finding {
    pub fn ruling(&self) -> Ruling {
        self.ruling_at(1.0)
    }

    fn ruling_at(&self, width: f64) -> Ruling {
        let rulings = self.readings.iter().map(|reading| reading.ruling_at(self.goal.target, width));
        rulings.max().unwrap_or(Ruling::Missed)
    }

    /// The reading that does worst, with its month if the goal is about each of several.
    pub fn worst(&self) -> (Option<u32>, Reading) {
        let target = self.goal.target;
        let room = |reading: &Reading| (reading.value - target.low).min(target.high - reading.value);
        let worst = (self.first_month..).zip(&self.readings).max_by(|(_, a), (_, b)| {
            a.ruling(target).cmp(&b.ruling(target)).then(room(b).total_cmp(&room(a)))
        });
        let nothing = Reading { value: f64::NAN, interval: [f64::NAN; 2] };
        worst.map_or((None, nothing), |(month, reading)| {
            ((self.readings.len() > 1).then_some(month), *reading)
        })
    }
}

/// How a scenario stands to its goals, in campaigns that were played on to the horizon.
#[derive(Clone, Debug)]
pub struct Assessment {
    pub findings: Vec<Finding>,
    /// The monthly means of the UFO rate, and of each metric that a goal names.
    pub curves: Vec<(Metric, Vec<Estimate>)>,
    pub first_month: u32,
    pub endings: Endings,
}

impl Assessment {
    pub fn runs(&self) -> u64 {
        self.endings.runs()
    }

    pub fn is_met(&self) -> bool {
        self.findings.iter().all(|finding| finding.ruling().is_met())
    }

    fn is_settled(&self) -> bool {
        self.runs() >= FEWEST_TO_BE_SURE
            && self.findings.iter().all(|finding| !finding.ruling_at(EARLY_STOP_WIDTH).is_in_doubt())
    }
}

/// A scenario under test, which can be given more campaigns.
pub struct Examination {
    pub scenario: Scenario,
    /// Each with its number of probes.
    goals: Vec<(Goal, usize)>,
    charted: Vec<Metric>,
    /// Those of the goals, and then those of the curves.
    probes: Vec<Probe>,
    tally: Tally,
}

impl Examination {
    pub fn new(scenario: &Scenario, goals: &[Goal]) -> Result<Self> {
        let (rules, mut probes, mut counted) = (scenario.rules(), Vec::new(), Vec::new());
        let mut charted = vec![rules.metrics[Fixed::UfosRate].clone()];
        for goal in goals {
            let own = Probe::all(&goal.quantity, rules)?;
            counted.push((goal.clone(), own.len()));
            probes.extend(own);
            let metric = goal.quantity.metric(&rules.metrics);
            charted.extend(metric.filter(|new| charted.iter().all(|it| it.index != new.index)).cloned());
        }
        probes.extend(charted.iter().flat_map(|metric| Probe::monthly(rules, metric)));
        Ok(Self {
            scenario: scenario.clone(),
            goals: counted,
            charted,
            tally: Tally::new(probes.len()),
            probes,
        })
    }

    pub fn runs(&self) -> u64 {
        self.tally.endings.runs()
    }

    /// If it is interrupted, it adds no campaign.
    pub fn play_to(&mut self, runner: &Runner, runs: u64) -> Result<()> {
        let more = runner.tally(&self.scenario, &self.probes, self.runs()..runs)?;
        self.tally.merge(&more);
        Ok(())
    }

    /// Plays `first` campaigns, and doubles them up to `most` while a verdict is in doubt. `announce` is
    /// told how many each step adds.
    pub fn settle(&mut self, runner: &Runner, first: u64, most: u64, announce: &dyn Fn(u64)) -> Result<()> {
        let mut runs = first;
        loop {
            announce(runs - self.runs());
            self.play_to(runner, runs)?;
            if runs >= most || self.assessment().is_settled() {
                return Ok(());
            }
            runs = (2 * runs).clamp(FEWEST_TO_BE_SURE.min(most), most);
        }
    }

    pub fn assessment(&self) -> Assessment {
        let rules = self.scenario.rules();
        let mut figures = self.tally.figures.iter().zip(&self.probes);
        let finding = |(goal, count): &(Goal, usize)| {
            let own = figures.by_ref().take(*count);
            let readings =
                own.map(|(figure, probe)| Reading::new(goal.quantity.statistic(), figure, probe.scale));
            let first_month = *goal.quantity.months_in(rules).start();
            Finding { goal: goal.clone(), first_month, readings: readings.collect() }
        };
        let findings = self.goals.iter().map(finding).collect();
        let means: Vec<Estimate> = figures.map(|(figure, probe)| figure.estimate(probe.scale)).collect();
        let curves = means.chunks((means.len() / self.charted.len()).max(1)).map(Vec::from);
        Assessment {
            findings,
            curves: self.charted.iter().cloned().zip(curves).collect(),
            first_month: rules.start.first_whole_month(),
            endings: self.tally.endings.clone(),
        }
    }
}
