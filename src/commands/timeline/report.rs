//! The result of `timeline`.

use std::path::Path;

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use crate::commands::about::About;
use crate::commands::command::{Answer, File};
use crate::commands::lineup::{Lineup, OfCase, are_not_several};
use crate::error::{Result, Warning};
use crate::experiment::{RARELY_SEEN, Timeline, TimelineEntry};
use crate::render::csv::Csv;
use crate::render::number::{count, counted, first_few, listed, percent, plain};
use crate::render::page::{Body, Cell, Column, Page, Section, Table, Tone};
use crate::scenario::config::Choice;

pub const FILE: &str = "timeline.csv";
const MOST_WARNINGS: usize = 12;

#[derive(Serialize)]
pub struct Unlocks {
    #[serde(flatten)]
    about: About,
    #[serde(flatten)]
    first: Timeline,
    #[serde(skip_serializing_if = "are_not_several")]
    cases: Vec<OfCase<Timeline>>,
    #[serde(skip)]
    lineup: Lineup,
}

impl Answer for Unlocks {
    fn page(&self) -> Page {
        let scenario = &self.lineup.first;
        let mut page =
            self.lineup.page(&self.about, format!("What interest brings in {}", scenario.name()), &[]);
        if self.cases.len() == 1 {
            self.add_for_one(&mut page)
        } else {
            self.add_for_several(&mut page)
        }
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

    fn files(&self, _: &Path) -> Result<Vec<File>> {
        let days = self.levels().map(|level| format!("day_{level}"));
        let start = ["interest", "what", "key", "seen", "flagged"].map(String::from);
        let mut csv = Csv::new(self.lineup.titles().into_iter().chain(start).chain(days));
        for (place, timeline) in self.timelines().enumerate() {
            for TimelineEntry { threshold: it, days, seen, is_wasted, .. } in &timeline.thresholds {
                let start = [
                    it.interest.to_string(),
                    it.what.clone(),
                    it.key.clone(),
                    plain(*seen),
                    is_wasted.to_string(),
                ];
                let days = days.values().map(|day| day.map(|day| day.to_string()).unwrap_or_default());
                csv.row(self.lineup.cells(place).into_iter().chain(start).chain(days));
            }
        }
        Ok(vec![File::new(FILE, csv.finish())])
    }
}

impl Unlocks {
    pub fn new(lineup: Lineup, cases: Vec<OfCase<Timeline>>) -> Self {
        let about = About::new(&lineup.first, Some(lineup.first.config().runs));
        Self { about, first: cases[0].figures.clone(), cases, lineup }
    }

    fn timelines(&self) -> impl Iterator<Item = &Timeline> {
        self.cases.iter().map(|case| &case.figures)
    }

    fn levels(&self) -> impl Iterator<Item = &String> {
        self.first.thresholds.iter().take(1).flat_map(|entry| entry.days.keys())
    }

    fn add_for_one(&self, page: &mut Page) {
        let (config, [usual, highest]) = (self.lineup.first.config(), self.first.last_interest.map(count));
        let pace = counted(config.interest.hours_per_point.into(), "hour");
        page.lead.push(format!(
            "Interest gains a point every {pace}. The median campaign ends at interest {usual}, and none passes {highest}."
        ));
        page.warnings.extend(wasted(&self.first).map(warning).take(MOST_WARNINGS));
        let rows =
            self.first.thresholds.iter().map(|entry| row(entry, entry.days.values().copied(), [entry]));
        let figures = self.levels().map(String::as_str).chain(["seen by"]);
        page.sections.push(table("Thresholds".into(), figures, rows).caption(format!(
            "Each level's column is the day that begins with that interest. \"Seen by\" is the share of campaigns on {} {}",
            config.difficulty,
            that_see()
        )));
    }

    /// A table for each level, since its thresholds are its own.
    fn add_for_several(&self, page: &mut Page) {
        let rare = self.timelines().flat_map(wasted).map(|entry| format!("\"{}\"", entry.threshold.what));
        let (names, rarely) = (IndexSet::<_>::from_iter(rare), percent(RARELY_SEEN, 0));
        page.lead.push(match names.is_empty() {
            true => format!("In each case, all content is seen by at least {rarely} of campaigns."),
            false => format!(
                "In one case or more, under {rarely} of campaigns see {}.",
                first_few(names.into_iter())
            ),
        });
        let verdict = |timeline| {
            if wasted(timeline).count() > 0 { "some content is rare" } else { "no content is rare" }
        };
        page.lead.extend(self.lineup.for_humans(self.timelines().map(verdict)));
        let ends = self.timelines().map(|timeline| count(timeline.last_interest[0]).into());
        page.sections.push(self.lineup.grid("The interest at which the median campaign ends", ends));

        let mut levels = IndexMap::<&str, IndexMap<&str, &[TimelineEntry]>>::new();
        for (seat, timeline) in self.lineup.seats.iter().zip(self.timelines()) {
            levels.entry(&seat.level).or_default().insert(&seat.player, &timeline.thresholds);
        }
        for (level, players) in levels {
            let rows = players[0].iter().enumerate().map(|(at, entry)| {
                row(entry, [Some(entry.day)], players.values().filter_map(|entries| entries.get(at)))
            });
            let figures = ["day"].into_iter().chain(players.keys().copied());
            let caption = format!("Each player's column is the share of campaigns {}", that_see());
            page.sections.push(table(format!("Thresholds on {level}"), figures, rows).caption(caption));
        }
    }
}

fn wasted(timeline: &Timeline) -> impl Iterator<Item = &TimelineEntry> {
    timeline.thresholds.iter().filter(|entry| entry.is_wasted)
}

fn that_see() -> String {
    let rarely = percent(RARELY_SEEN, 0);
    format!(
        "that last until then, or for a UFO, in which one flies. ! marks content that under {rarely} see."
    )
}

fn table<'a>(
    title: String,
    figures: impl Iterator<Item = &'a str>,
    rows: impl Iterator<Item = Vec<Cell>>,
) -> Section {
    let columns =
        [Column::number("interest"), Column::text("what")].into_iter().chain(figures.map(Column::number));
    Section::new(title, Body::Table(Table { columns: columns.collect(), rows: rows.collect() }))
}

/// `cases` has the same entry for each case that the row shows.
fn row<'a>(
    TimelineEntry { threshold, .. }: &TimelineEntry,
    days: impl IntoIterator<Item = Option<u64>>,
    cases: impl IntoIterator<Item = &'a TimelineEntry>,
) -> Vec<Cell> {
    let tone = if threshold.is_content { Tone::Plain } else { Tone::Faint };
    let days = days.into_iter().map(|day| day.map_or("-".into(), count));
    let texts = [count(threshold.interest.into()), threshold.what.clone()].into_iter().chain(days);
    let seen = cases.into_iter().map(|case| match percent(case.seen, 0) {
        share if case.is_wasted => Cell::toned(format!("! {share}"), Tone::Bad),
        share => Cell::toned(share, tone),
    });
    texts.map(|text| Cell::toned(text, tone)).chain(seen).collect()
}

fn warning(TimelineEntry { threshold, day, lasting, seen, .. }: &TimelineEntry) -> Warning {
    let advice = if *lasting < RARELY_SEEN {
        format!(
            "It needs interest {}, on day {}. Lower `{}`.",
            threshold.interest,
            count(*day),
            threshold.key
        )
    } else {
        "It is unlocked in time, but seldom chosen. Give it more categories, or lower events in their tables."
            .into()
    };
    Warning::new(
        format!("Nearly nobody sees \"{}\": {} of campaigns.", threshold.what, percent(*seen, 0)),
        advice,
    )
    .into_remark()
}
