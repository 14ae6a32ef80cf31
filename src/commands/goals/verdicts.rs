//! An assessment as JSON.

use indexmap::IndexMap;
use serde::Serialize;

use crate::campaign::Outcome;
use crate::experiment::{Assessment, Finding, Reading, Sample};

#[derive(Serialize)]
pub struct Verdicts {
    met: bool,
    runs: u64,
    /// One for each goal and case to which it applies.
    pub goals: Vec<GoalVerdict>,
    cases: Vec<CaseVerdict>,
    #[serde(flatten)]
    only_case: Option<Course>,
}

#[derive(Serialize)]
pub struct GoalVerdict {
    goal: String,
    player: String,
    difficulty: String,
    met: bool,
    in_doubt: bool,
    #[serde(flatten)]
    worst: Value,
    /// The values that would meet it. An open end is null.
    target: [f64; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    against: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    worst_month: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    months: Option<IndexMap<String, Value>>,
}

#[derive(Serialize)]
struct Value {
    value: f64,
    low: f64,
    high: f64,
}

#[derive(Serialize)]
struct CaseVerdict {
    player: String,
    difficulty: String,
    met: bool,
    runs: u64,
    #[serde(flatten)]
    course: Course,
}

#[derive(Serialize)]
struct Course {
    lost: f64,
    won: f64,
    first_month: u32,
    curves: IndexMap<String, Vec<f64>>,
}

impl Verdicts {
    pub fn new(assessment: &Assessment) -> Self {
        let samples = &assessment.samples;
        let case = |(case, sample): (usize, &std::sync::Arc<Sample>)| CaseVerdict {
            player: sample.player.clone(),
            difficulty: sample.level.clone(),
            met: assessment.missed().all(|finding| finding.case != case),
            runs: sample.runs,
            course: Course::new(sample),
        };
        Self {
            met: assessment.is_met(),
            runs: assessment.runs(),
            goals: assessment.findings.iter().map(|it| GoalVerdict::new(it, &samples[it.case])).collect(),
            cases: samples.iter().enumerate().map(case).collect(),
            only_case: (samples.len() == 1).then(|| Course::new(&samples[0])),
        }
    }
}

impl GoalVerdict {
    fn new(finding: &Finding, sample: &Sample) -> Self {
        let value = |Reading { figure, .. }: &Reading| Value {
            value: figure.value,
            low: figure.interval[0],
            high: figure.interval[1],
        };
        let (worst, ruling) = (finding.worst(), finding.ruling());
        let months = || finding.readings.iter().map(|it| (it.month().to_string(), value(it))).collect();
        Self {
            goal: finding.goal.text.clone(),
            player: sample.player.clone(),
            difficulty: sample.level.clone(),
            met: ruling.is_met(),
            in_doubt: ruling.is_in_doubt(),
            worst: value(worst),
            target: [worst.target.low, worst.target.high],
            against: worst.against,
            worst_month: finding.is_monthly().then(|| worst.month()),
            months: finding.is_monthly().then(months),
        }
    }
}

impl Course {
    fn new(sample: &Sample) -> Self {
        let curves = sample.curves.iter();
        let curves =
            curves.map(|(metric, months)| (metric.name.clone(), months.iter().map(|it| it.mean).collect()));
        let [lost, won] = [Outcome::Lost, Outcome::Won].map(|outcome| sample.endings.share(outcome));
        Self { lost, won, first_month: sample.first_month, curves: curves.collect() }
    }
}
