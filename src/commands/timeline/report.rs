//! The result of `timeline`.

use std::path::Path;

use indexmap::IndexMap;
use serde::Serialize;

use crate::commands::about::About;
use crate::commands::command::{Answer, File};
use crate::error::{Result, Warning};
use crate::experiment::{RARELY_SEEN, Timeline, TimelineEntry};
use crate::render::csv::Csv;
use crate::render::number::{count, counted, listed, percent, plain};
use crate::render::page::{Body, Cell, Column, Page, Section, Table, Tone};
use crate::scenario::config::Choice;
use crate::scenario::metric::Fixed;

pub const FILE: &str = "timeline.csv";

#[derive(Serialize)]
pub struct Unlocks {
    #[serde(flatten)]
    about: About,
    thresholds: Vec<Unlock>,
    #[serde(skip)]
    timeline: Timeline,
}

#[derive(Serialize)]
struct Unlock {
    interest: u32,
    what: String,
    key: String,
    /// By level.
    days: IndexMap<String, Option<u64>>,
    seen: f64,
    flagged: bool,
}

impl Unlocks {
    pub fn new(timeline: Timeline) -> Self {
        let unlock = |entry: &TimelineEntry| Unlock {
            interest: entry.threshold.interest,
            what: entry.threshold.what.clone(),
            key: entry.threshold.key.clone(),
            days: timeline.levels.iter().cloned().zip(entry.days.iter().copied()).collect(),
            seen: entry.seen,
            flagged: entry.is_wasted(),
        };
        let about = About::new(&timeline.results.scenario, Some(timeline.results.runs()));
        Self { about, thresholds: timeline.entries.iter().map(unlock).collect(), timeline }
    }
}

impl Answer for Unlocks {
    fn page(&self) -> Page {
        page(&self.about, &self.timeline)
    }

    fn files(&self, _: &Path) -> Result<Vec<File>> {
        let days = self.timeline.levels.iter().map(|level| format!("day_{level}"));
        let start = ["interest", "what", "key", "seen", "flagged"].map(String::from);
        let mut csv = Csv::new(start.into_iter().chain(days));
        for Unlock { interest, what, key, days, seen, flagged } in &self.thresholds {
            let start = [interest.to_string(), what.clone(), key.clone(), plain(*seen), flagged.to_string()];
            let days = days.values().map(|day| day.map(|day| day.to_string()).unwrap_or_default());
            csv.row(start.into_iter().chain(days));
        }
        Ok(vec![File::new(FILE, csv.finish())])
    }
}

fn page(about: &About, timeline: &Timeline) -> Page {
    let (results, scenario) = (&timeline.results, &timeline.results.scenario);
    let mut page = about.page(format!("What interest brings in {}", scenario.name()));
    let reached = results.summary.total(&results.metrics()[Fixed::Interest]);
    let [usual, highest] = [50.0, 100.0].map(|percent| count(reached.percentile(percent, 1.0) as u64));
    let pace = counted(scenario.config().interest.hours_per_point.into(), "hour");
    page.lead = vec![format!(
        "Interest gains a point every {pace}. The median campaign ends at interest {usual}, and none passes {highest}."
    )];
    page.warnings.extend(
        timeline
            .entries
            .iter()
            .filter(|entry| entry.is_wasted())
            .map(|entry| wasted(timeline, entry))
            .take(12),
    );

    let days = timeline.levels.iter().map(Column::number);
    let columns = [Column::number("interest"), Column::text("what")]
        .into_iter()
        .chain(days)
        .chain([Column::number("seen by")]);
    let table = Table { columns: columns.collect(), rows: timeline.entries.iter().map(row).collect() };
    let caption = format!(
        "Each level's column is the day that begins with that interest. \"Seen by\" is the share of campaigns on {} that last \
         until then, or for a UFO, in which one flies. ! marks content that under {} see.",
        scenario.config().difficulty,
        percent(RARELY_SEEN, 0),
    );
    page.sections.push(Section::new("Thresholds", Body::Table(table)).caption(caption));
    let tables = (scenario.config().selector.choice == Choice::Table)
        .then_some("through them the events that are picked (see `ufosim selector`)");
    let effects: Vec<&str> =
        ["the size of every rise in a category's interest", "the level above which rises count half"]
            .into_iter()
            .chain(tables)
            .collect();
    page.sections.push(Section::new(
        "At every level of interest",
        Body::Paragraphs(vec![format!("It also sets {}. Nothing else reads it.", listed(&effects))]),
    ));
    page
}

fn row(entry: &TimelineEntry) -> Vec<Cell> {
    let days = entry.days.iter().map(|day| day.map_or("-".into(), count));
    let seen = format!("{}{}", if entry.is_wasted() { "! " } else { "" }, percent(entry.seen, 0));
    let texts = [count(entry.threshold.interest.into()), entry.threshold.what.clone()]
        .into_iter()
        .chain(days)
        .chain([seen]);
    let tone = match (entry.is_wasted(), entry.threshold.is_content) {
        (true, _) => Tone::Bad,
        (false, true) => Tone::Plain,
        (false, false) => Tone::Faint,
    };
    texts.map(|text| Cell::toned(text, tone)).collect()
}

fn wasted(timeline: &Timeline, entry: &TimelineEntry) -> Warning {
    let (results, threshold) = (&timeline.results, &entry.threshold);
    let lasting = results.summary.endings.count(|ending| u64::from(ending.day) >= entry.day) as f64
        / results.runs() as f64;
    let advice = if lasting < RARELY_SEEN {
        format!(
            "It needs interest {}, on day {}. Lower `{}`.",
            threshold.interest,
            count(entry.day),
            threshold.key
        )
    } else {
        "It is unlocked in time, but seldom chosen. Give it more categories, or lower events in their tables."
            .into()
    };
    Warning::new(
        format!("Nearly nobody sees \"{}\": {} of campaigns.", threshold.what, percent(entry.seen, 0)),
        advice,
    )
    .into_remark()
}
