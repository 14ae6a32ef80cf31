//! The result of `timeline`.

use serde_json::{Value, json};

use crate::commands::scenario::report::{page_about, summary_about};
use crate::error::Warning;
use crate::experiment::{RARELY_SEEN, Timeline, TimelineEntry};
use crate::render::csv::Csv;
use crate::render::number::{count, counted, listed, percent, plain};
use crate::render::page::{Body, Cell, Column, Page, Section, Table, Tone};
use crate::scenario::config::Choice;
use crate::scenario::metric::Fixed;

pub fn page(timeline: &Timeline) -> Page {
    let (results, scenario) = (&timeline.results, &timeline.results.scenario);
    let mut page =
        page_about(scenario, format!("What interest brings in {}", scenario.name()), Some(results.runs()));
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

pub fn csv(timeline: &Timeline) -> String {
    let days = timeline.levels.iter().map(|level| format!("day_{level}"));
    let mut csv =
        Csv::new(["interest", "what", "key", "seen", "flagged"].map(String::from).into_iter().chain(days));
    for entry in &timeline.entries {
        let threshold = entry.threshold.clone();
        let start = [
            threshold.interest.to_string(),
            threshold.what,
            threshold.key,
            plain(entry.seen),
            entry.is_wasted().to_string(),
        ];
        csv.row(
            start
                .into_iter()
                .chain(entry.days.iter().map(|day| day.map(|day| day.to_string()).unwrap_or_default())),
        );
    }
    csv.finish()
}

pub fn summary(timeline: &Timeline, page: &Page) -> Value {
    let entry = |entry: &TimelineEntry| {
        json!({
            "interest": entry.threshold.interest,
            "what": entry.threshold.what,
            "key": entry.threshold.key,
            "days": timeline.levels.iter().zip(entry.days.iter().copied()).collect::<Value>(),
            "seen": entry.seen,
            "flagged": entry.is_wasted(),
        })
    };
    let mut summary = summary_about(&timeline.results.scenario, "timeline", page);
    summary["runs"] = timeline.results.runs().into();
    summary["thresholds"] = timeline.entries.iter().map(entry).collect();
    summary
}
