//! The result of `check`.

use std::path::Path;

use serde::Serialize;

use super::baseline::Account;
use super::markdown;
use crate::commands::about::About;
use crate::commands::command::{Answer, File};
use crate::commands::goals::{self, Verdicts};
use crate::error::Result;
use crate::experiment::{Assessment, Brief};
use crate::render::csv::Csv;
use crate::render::estimate::capitalised;
use crate::render::number::{all_of, count, plain};
use crate::render::page::Page;
use crate::scenario::Scenario;

pub const FILES: [&str; 2] = ["goals.csv", "check.md"];

#[derive(Serialize)]
pub struct Verdict {
    #[serde(flatten)]
    about: About,
    #[serde(flatten)]
    verdicts: Verdicts,
    #[serde(flatten)]
    account: Option<Account>,
    #[serde(skip)]
    brief: Brief,
    #[serde(skip)]
    assessment: Assessment,
    #[serde(skip)]
    is_partial: bool,
}

impl Verdict {
    pub(super) fn new(
        scenario: &Scenario,
        brief: Brief,
        assessment: Assessment,
        account: Option<Account>,
        is_partial: bool,
    ) -> Self {
        Self {
            about: About::new(scenario, None),
            verdicts: Verdicts::new(&assessment),
            account,
            brief,
            assessment,
            is_partial,
        }
    }

    fn answer(&self) -> String {
        let cases = match self.assessment.samples.len() {
            1 => String::new(),
            cases => format!(" in {} cases", all_of(cases)),
        };
        goals::misses(&self.assessment).unwrap_or_else(|| match self.brief.goal_count() {
            _ if self.is_partial => "No goal is missed so far.".into(),
            1 => format!("The goal is met{cases}."),
            goals => capitalised(&format!("{} goals are met{cases}.", all_of(goals))),
        })
    }

    /// A row for each goal in each case, or for each month of one.
    fn goals_csv(&self) -> String {
        let titles =
            ["player", "difficulty", "goal", "month", "runs", "value", "low", "high", "met", "in_doubt"];
        let mut csv = Csv::new(titles);
        for finding in &self.assessment.findings {
            let sample = &self.assessment.samples[finding.case];
            let readings =
                if finding.is_monthly() { &finding.readings } else { std::slice::from_ref(finding.worst()) };
            for reading in readings {
                let month = if finding.is_monthly() { reading.month().to_string() } else { String::new() };
                let names = [&sample.player, &sample.level, &finding.goal.text, &month].map(String::clone);
                let (figure, ruling) = (reading.figure, reading.ruling());
                let figures = [sample.runs as f64, figure.value, figure.interval[0], figure.interval[1]];
                let verdicts = [ruling.is_met(), ruling.is_in_doubt()].map(|it| it.to_string());
                csv.row(names.into_iter().chain(figures.map(plain)).chain(verdicts));
            }
        }
        csv.finish()
    }
}

impl Answer for Verdict {
    fn page(&self) -> Page {
        let (scenario, assessment) = (&self.about.scenario, &self.assessment);
        let mut page = goals::page_for(
            scenario,
            &self.brief,
            assessment,
            format!("{} against its goals", scenario.name()),
        );
        let before = self.account.as_ref().map(|account| &account.before);
        page.lead = vec![self.answer()];
        page.warnings.extend(goals::doubts(assessment));
        page.sections.extend(goals::overview(&self.brief, assessment));
        page.sections.push(goals::findings("Goals", assessment, before));
        self.account.iter().for_each(|account| account.tell(assessment, &mut page));
        page.lead.extend(goals::survival(assessment));
        let sides = [(if before.is_some() { "now" } else { "mean" }, assessment)].into_iter();
        page.sections.extend(goals::charts(&Vec::from_iter(sides.chain(before.map(|it| ("baseline", it))))));
        page
    }

    fn files(&self, _: &Path) -> Result<Vec<File>> {
        Ok(vec![File::new(FILES[0], self.goals_csv()), File::new(FILES[1], markdown::render(&self.page()))])
    }

    fn cut_short_after(&self) -> Option<String> {
        let (campaigns, played) = (count(self.assessment.campaigns()), self.assessment.samples.len());
        self.is_partial
            .then(|| format!("{campaigns} campaigns, in {played} of {} cases", self.brief.cases.len()))
    }

    fn misses_a_goal(&self) -> bool {
        !self.assessment.is_met()
    }
}
