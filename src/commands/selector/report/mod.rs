//! The selector lab's findings, for people, scripts and spreadsheets.

mod campaigns;
mod events;
pub mod files;
mod picks;
mod suggestion;
mod verdicts;
mod words;

use std::path::Path;

use serde::Serialize;

pub use self::campaigns::FILES as CAMPAIGNS_FILES;
pub use self::suggestion::Advice;
pub use self::words::Detail;
use self::words::{judged, names};
use crate::commands::about::About;
use crate::commands::command::{Answer, File};
use crate::commands::lineup::{Lineup, OfCase, are_not_several};
use crate::error::Result;
use crate::experiment::selectors::Played;
use crate::render::number::{count, counted, listed};
use crate::render::page::Page;
use crate::selector::{Lab, Method, Skew};

#[derive(Serialize)]
pub struct Findings {
    #[serde(flatten)]
    pub about: About,
    pub own: Own,
    #[serde(flatten)]
    pub lab: Lab,
    /// The overall interest asked about.
    pub overall: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub campaigns: Option<Played>,
    #[serde(skip_serializing_if = "are_not_several")]
    pub cases: Vec<OfCase<Played>>,
    #[serde(skip)]
    pub lineup: Lineup,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suggestion: Option<Advice>,
    /// For the live page, which draws them itself: one for each selector that fails.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub suggestions: Vec<Advice>,
    #[serde(skip)]
    pub detail: Detail,
}

/// What the scenario itself has.
#[derive(Serialize)]
pub struct Own {
    #[serde(flatten)]
    pub skew: Skew,
    pub formula: String,
    /// Those with an event table.
    pub categories: Vec<String>,
}

impl Answer for Findings {
    fn page(&self) -> Page {
        let (lab, scenario) = (&self.lab, self.about.scenario.name());
        let mut page = self.lineup.page(&self.about, format!("Selector lab: {scenario}"), &[]);
        let played = std::mem::take(&mut page.subtitle);
        page.subtitle = format!("{}; {}", counted(lab.studies.len() as u64, "selector"), methods(lab));
        page.warnings.extend(lab.warnings.clone());
        if self.own.categories.is_empty() {
            page.lead.push(format!(
                "There are no event tables to judge: {scenario} chooses evenly among the unlocked UFO types, as the \
                 released game does. With `selector.choice=table` it would use them."
            ));
        }
        page.lead.extend(verdicts::lead(lab, &self.own.formula).into_iter().chain(picks::lead(lab)));
        if judged(lab).next().is_some() {
            page.sections.extend(verdicts::sections(lab));
            page.sections.extend(events::sections(lab, self.detail));
        }
        page.sections.extend(picks::sections(lab));
        if self.cases.is_empty() {
            page.notes.clear();
        } else {
            page.subtitle += &format!("; {played}");
            campaigns::add(&mut page, &self.cases, &self.lineup);
        }
        page.notes.extend(self.overall.map(|overall| {
            format!(
                "Picks of a UFO that is locked at overall interest {} fall to the next event down.",
                count(overall.into())
            )
        }));
        page.sections.extend(self.suggestion.as_ref().map(Advice::section));
        page
    }

    fn files(&self, _: &Path) -> Result<Vec<File>> {
        let own = files::all(&self.lab.question).into_iter().map(|(name, write)| (name, write(&self.lab)));
        let texts = self.campaigns.iter().flat_map(|_| campaigns::csvs(&self.cases, &self.lineup));
        let played = CAMPAIGNS_FILES.into_iter().zip(texts);
        Ok(own.chain(played).map(|(name, text)| File::new(name, text)).collect())
    }
}

fn methods(lab: &Lab) -> String {
    let integrated = names(lab.studies.iter().filter(|study| study.method == Method::Integrated));
    match integrated.len() {
        0 => "chances are exact, from closed forms".into(),
        count if count == lab.studies.len() => "chances are integrated to 1e-5, not sampled".into(),
        _ => format!("chances are integrated to 1e-5 for {}, and otherwise exact", listed(&integrated)),
    }
}
