//! Several selectors side by side: their picks, and what they make of some event tables.

use indexmap::IndexMap;
use serde::Serialize;

use super::analysis::{Analysis, Method};
use super::candidate::Candidate;
use super::judge::{Criteria, Judge, Scope, Verdict};
use super::table::{Absence, Absent, EventTable, Reading};
use crate::error::{Error, Result, Warning};

const MAX_CANDIDATES: usize = 32;
/// The most events in all the readings of all the selectors.
const MAX_CHANCES: usize = 2_000_000;
/// The most interests in a range at which a table is read.
const MOST_READINGS: u32 = 101;

/// What to find out about each selector.
#[derive(Clone, Debug, Serialize)]
pub struct Question {
    /// The category's interest, from 1 up. A range has its picks described at its top.
    #[serde(rename = "interest", serialize_with = "upper_end")]
    pub interests: [u32; 2],
    /// For each x, in percent, the share of picks in the top x% is wanted.
    #[serde(skip)]
    pub tops: Vec<f64>,
    /// The picks within which repeats are counted.
    #[serde(rename = "picks")]
    pub run: u32,
    #[serde(skip)]
    pub tables: Vec<EventTable>,
    /// Whether the tables are read at `interests`, as well as judged.
    #[serde(skip)]
    pub with_readings: bool,
    pub criteria: Criteria,
    /// The highest overall interest that a campaign should reach.
    #[serde(skip)]
    pub ceiling: u32,
    /// The overall interest up to which a UFO must be unlocked.
    pub unlocked_by: u32,
}

fn upper_end<S: serde::Serializer>(&[_, high]: &[u32; 2], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u32(high)
}

impl Default for Question {
    fn default() -> Self {
        let tops = vec![3.0, 10.0, 30.0];
        Self {
            interests: [100; 2],
            tops,
            run: 10,
            tables: Vec::new(),
            with_readings: true,
            criteria: Criteria::default(),
            ceiling: 1000,
            unlocked_by: 1000,
        }
    }
}

impl Question {
    pub fn scope(&self) -> Scope {
        let [low, high] = self.interests;
        Scope { range: (low < high).then_some(self.interests), ceiling: self.ceiling }
    }

    /// Both ends, and round numbers between them.
    fn reading_interests(&self) -> Vec<u32> {
        if !self.with_readings {
            return Vec::new();
        }
        let [low, high] = self.interests;
        let mut round_steps = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u32.pow(power)));
        let step = round_steps.find(|step| (high - low) / step < MOST_READINGS).unwrap_or(u32::MAX);
        let between = (low / step + 1..=high / step).map(|multiple| multiple * step);
        let mut interests: Vec<u32> = [low].into_iter().chain(between).chain([high]).collect();
        interests.dedup();
        interests
    }
}

/// The answers.
#[derive(Clone, Debug, Serialize)]
pub struct Lab {
    #[serde(flatten)]
    pub question: Question,
    /// Shares of the interest, evenly spaced, at which the distributions are tabulated.
    #[serde(skip)]
    pub grid: Vec<f64>,
    #[serde(rename = "selectors")]
    pub studies: Vec<Study>,
    #[serde(skip)]
    pub warnings: Vec<Warning>,
}

/// One selector's figures. Picks are shares of the interest.
#[derive(Clone, Debug, Serialize)]
pub struct Study {
    #[serde(flatten)]
    pub candidate: Candidate,
    pub method: Method,
    pub lowest: f64,
    pub median: f64,
    pub mean: f64,
    pub highest: f64,
    /// For each x, the share of picks above (100 - x)% of the interest.
    pub top: IndexMap<String, f64>,
    /// The share of picks above each point of the grid.
    #[serde(skip)]
    pub above: Vec<f64>,
    /// In the order of the question's tables, or empty if the formula is too much work.
    pub tables: Vec<TableStudy>,
}

impl Study {
    pub fn passes(&self) -> bool {
        self.tables.iter().all(|table| table.verdict.passes)
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct TableStudy {
    pub category: String,
    pub verdict: Verdict,
    /// By rising threshold.
    pub never_picked: Vec<Absent>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub readings: Vec<Reading>,
}

impl Lab {
    pub fn new(candidates: Vec<Candidate>, question: Question) -> Result<Self> {
        if candidates.len() > MAX_CANDIDATES {
            return Err(Error::input(format!("{} selectors are too many to compare", candidates.len()))
                .help(format!("give up to {MAX_CANDIDATES}")));
        }
        let events: usize = question.tables.iter().map(|table| table.events.len()).sum();
        if candidates.len() * question.reading_interests().len() * events > MAX_CHANCES {
            return Err(Error::input("that would be more than 2,000,000 chances of events")
                .help("give fewer selectors, one category, or a single interest"));
        }
        let grid = grid(&candidates, f64::from(question.interests[1]));
        let mut lab = Self { question, grid, studies: Vec::new(), warnings: Vec::new() };
        for candidate in candidates {
            let mut study = lab.describe_picks(candidate)?;
            lab.read_tables(&mut study);
            lab.studies.push(study);
        }
        Ok(lab)
    }

    fn describe_picks(&mut self, candidate: Candidate) -> Result<Study> {
        if candidate.formula.to_lowercase().matches("rand").count() > 1 {
            let message = format!("Every RAND() in {} is the same draw.", candidate.name);
            self.warnings.push(Warning::new(message, "Write R for it, to make that plain."));
        }
        let interest = f64::from(self.question.interests[1]);
        let analysis = Analysis::new(&candidate.selector);
        let picks = analysis.at(interest);
        let range = picks.range();
        let [lowest, median, mean, highest] =
            [range.low, picks.median(), picks.mean(), range.high].map(|pick| pick / interest);
        let top = |&percent: &f64| (percent.to_string(), picks.above((100.0 - percent) * interest / 100.0));
        let top = self.question.tops.iter().map(top).collect();
        let above = self.grid.iter().map(|share| picks.above(share * interest)).collect();
        let method = analysis.method().ok_or_else(|| {
            Error::input("the formula is too long or swings too often to be integrated to 1e-5")
                .at(&candidate.name)
                .help("simplify it, and use R in it fewer times")
        })?;
        Ok(Study { candidate, method, lowest, median, mean, highest, top, above, tables: Vec::new() })
    }

    fn read_tables(&mut self, study: &mut Study) {
        let question = &self.question;
        let analysis = Analysis::new(&study.candidate.selector);
        let judge = Judge::new(&analysis, question.criteria, question.scope());
        let picks: Vec<_> =
            question.reading_interests().into_iter().map(|at| analysis.at(f64::from(at))).collect();
        let highest_pick = analysis.at(f64::from(question.scope().highest())).range().high;
        let (mut tables, mut verdicts) = (Vec::new(), Vec::<Verdict>::new());
        for table in &question.tables {
            let twin = question.tables.iter().zip(&verdicts).find(|(other, _)| other.is_spaced_like(table));
            let mut verdict = twin.map_or_else(|| judge.verdict(table), |(_, twin)| twin.clone());
            verdicts.push(verdict.clone());
            let never_picked = never_picked(table, &mut verdict, highest_pick);
            let readings = picks.iter().map(|picks| table.read(picks, question.run)).collect();
            tables.push(TableStudy { category: table.category.clone(), verdict, never_picked, readings });
        }
        match analysis.method() {
            Some(method) => (study.method, study.tables) = (study.method.max(method), tables),
            None => self.warnings.push(Warning::new(
                format!("It is too much work to integrate {} over the event tables.", study.candidate.name),
                "Simplify it, or look at one category.",
            )),
        }
    }
}

/// The events that no pick reaches, and those that a pick would not bring. `verdict` gains the latter.
fn never_picked(table: &EventTable, verdict: &mut Verdict, highest_pick: f64) -> Vec<Absent> {
    let failing = &mut verdict.reach.failing;
    let unreached = table
        .events
        .iter()
        .filter(|event| failing.iter().any(|it| (it[0]..=it[1]).contains(&event.threshold)));
    let why =
        |threshold| if threshold >= highest_pick { Absence::AboveEveryPick } else { Absence::PassedOver };
    let mut never: Vec<_> =
        unreached.map(|event| Absent { event: event.clone(), why: why(event.threshold) }).collect();
    for barred in table.barred.iter().filter(|barred| !matches!(barred.why, Absence::NotYet { .. })) {
        failing.push([barred.event.threshold; 2]);
        never.push(barred.clone());
    }
    failing.sort_by(|a, b| a[0].total_cmp(&b[0]));
    never.sort_by(|a, b| a.event.threshold.total_cmp(&b.event.threshold));
    verdict.passes &= never.is_empty();
    never
}

/// Steps of 2% from 0 to the interest, and on past either end as far as picks go, within reason.
fn grid(candidates: &[Candidate], interest: f64) -> Vec<f64> {
    const STEPS: i32 = 50;
    let (mut first, mut last) = (0, STEPS);
    for candidate in candidates {
        let range = Analysis::new(&candidate.selector).at(interest).range();
        let [low, high] = [range.low, range.high].map(|pick| pick / interest * f64::from(STEPS));
        (first, last) = (first.min((low + 1e-6).floor() as i32), last.max((high - 1e-6).ceil() as i32));
    }
    (first.max(-STEPS)..=last.min(3 * STEPS)).map(|step| f64::from(step) / f64::from(STEPS)).collect()
}
