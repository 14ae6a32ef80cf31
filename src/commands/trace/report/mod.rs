//! One campaign as a dated story, and as CSV and JSON.

mod ending;
mod flying;
mod spending;
mod telling;
mod told;

use std::path::Path;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use self::ending::Standing;
use self::telling::Teller;
use self::told::Told;
use crate::campaign::{EndCause, Event, Tag};
use crate::commands::about::About;
use crate::commands::command::{Answer, File};
use crate::commands::run::report::ending_in_words;
use crate::error::{Result, Warning};
use crate::experiment::Trace;
use crate::render::csv::Csv;
use crate::render::number::count;
use crate::render::page::{Body, Cell, Column, Medium, Page, Section, Table, Tone};
use crate::scenario::Scenario;
use crate::scenario::rules::{Date, MONTH_DAYS};
use crate::units::Tick;

type Entry = (Tick, Option<Tag>, Event);

pub const FILE: &str = "trace.csv";

#[derive(Serialize)]
pub struct Story {
    #[serde(flatten)]
    about: About,
    run: u64,
    outcome: &'static str,
    ending: String,
    end_day: u32,
    reason: String,
    nations: Vec<Standing>,
    #[serde(rename = "events", serialize_with = "events")]
    trace: Trace,
    #[serde(skip)]
    prints_csv: bool,
}

impl Story {
    pub fn new(trace: Trace, prints_csv: bool) -> Self {
        let nations = ending::standings(&trace);
        Self {
            reason: ending::reason(&trace, &nations),
            nations,
            about: About::new(&trace.scenario, None),
            run: trace.run,
            outcome: trace.ending.cause.outcome().name(),
            ending: ending_in_words(trace.ending.cause).to_string(),
            end_day: trace.ending.day,
            trace,
            prints_csv,
        }
    }
}

impl Answer for Story {
    fn page(&self) -> Page {
        page(self)
    }

    fn files(&self, _: &Path) -> Result<Vec<File>> {
        Ok(vec![File::new(FILE, csv(&self.trace))])
    }

    fn text(&self) -> Option<String> {
        self.prints_csv.then(|| csv(&self.trace))
    }
}

fn page(Story { about, trace, reason, nations, .. }: &Story) -> Page {
    let (config, teller) = (trace.scenario.config(), Teller::new(&trace.scenario));
    let mut page = about.page(format!("Campaign {} of {}", trace.run, config.name));
    page.subtitle += &format!(", seed {}", config.seed);
    let Trace { ending, .. } = trace;
    let end = format!(
        "On day {} ({}) the campaign {}{}.",
        ending.day,
        Date::of_day(&config.calendar, ending.day),
        if ending.cause == EndCause::Horizon { "had " } else { "was " },
        ending_in_words(ending.cause)
    );
    page.lead = vec![end, reason.clone()];
    page.sections.extend(ending::sections(trace, nations));
    if trace.events.is_empty() {
        page.notes.push("No event passes the filters.".into());
    }
    if trace.is_cut_short {
        let message = format!("The story stops at the limit of {} events.", count(trace.events.len() as u64));
        page.warnings.push(Warning::new(message, "Narrow it with --brief, --days or --category."));
    }
    let month_of = |entry: &Entry| entry.0.day().0 / MONTH_DAYS + 1;
    for month in trace.events.chunk_by(|a, b| month_of(a) == month_of(b)) {
        let columns = vec![
            Column::number("day"),
            Column::text("date"),
            Column::text("mission"),
            Column::text("what happened"),
        ];
        let table = Table {
            columns,
            rows: month.chunk_by(is_one_line).map(|line| row(trace, &teller, line)).collect(),
        };
        page.sections.push(Section::new(format!("Month {}", month_of(&month[0])), Body::Table(table)));
    }
    page.sections
        .push(Section::new("The end", Body::Paragraphs(page.lead.clone())).only_on(Medium::Terminal));
    page
}

/// Tells whether an event is a highlight, if only those are wanted, and has all of `words`.
pub fn sieve(scenario: &Scenario, is_brief: bool, words: &str) -> impl Fn(Tick, Option<Tag>, Event) -> bool {
    let (teller, words) = (Teller::new(scenario), words.to_lowercase());
    move |now, about, event| {
        if !is_brief && words.is_empty() {
            return true;
        }
        let told = teller.tell(now, event);
        let is_routine = matches!(told.tone, Tone::Plain | Tone::Faint)
            || matches!(event, Event::Cycle { .. } | Event::Cancelled(_) | Event::Stopped);
        let category = about.map_or("", |tag| teller.category(tag.category));
        let text = format!("{} {category} {}{}", told.name, told.lead_in, told.text).to_lowercase();
        !(is_brief && is_routine) && words.split([' ', ',']).all(|word| text.contains(word))
    }
}

/// The changes that one cause makes at once share a line.
fn is_one_line(a: &Entry, b: &Entry) -> bool {
    (a.0, a.1) == (b.0, b.1)
        && match (a.2, b.2) {
            (Event::Interest { cause: a, .. }, Event::Interest { cause: b, .. }) => a == b,
            (Event::Happiness { cause: a, .. }, Event::Happiness { cause: b, .. }) => {
                std::mem::discriminant(&a) == std::mem::discriminant(&b)
            }
            _ => false,
        }
}

fn row(trace: &Trace, teller: &Teller<'_>, line: &[Entry]) -> Vec<Cell> {
    let (tick, about, _) = line[0];
    let date = Date::of_day(&trace.scenario.config().calendar, tick.day().0);
    let told: Vec<Told> = line.iter().map(|entry| teller.tell(entry.0, entry.2)).collect();
    let texts: Vec<&str> = told.iter().map(|told| told.text.as_str()).collect();
    vec![
        tick.day().0.to_string().into(),
        Cell::toned(format!("{} {:02} {}", date.month, date.day, time_of(tick)), Tone::Faint),
        about
            .map(|tag| format!("#{} {}", tag.number, teller.category(tag.category)))
            .unwrap_or_default()
            .into(),
        Cell::toned(format!("{}{}", told[0].lead_in, texts.join(", ")), told[0].tone),
    ]
}

fn time_of(tick: Tick) -> String {
    let (hour, minute) = tick.hour_and_minute();
    format!("{hour:02}:{minute:02}")
}

/// What every event has, and then its own figures.
fn records(trace: &Trace) -> impl Iterator<Item = (Value, Value)> {
    let teller = Teller::new(&trace.scenario);
    trace.events.iter().map(move |&(tick, about, event)| {
        let told = teller.tell(tick, event);
        let common = json!({
            "day": tick.day().0,
            "time": time_of(tick),
            "date": Date::of_day(&trace.scenario.config().calendar, tick.day().0).to_string(),
            "mission": about.map(|tag| tag.number),
            "category": about.map(|tag| teller.category(tag.category)),
            "event": told.name,
            "text": format!("{}{}", told.lead_in, told.text),
        });
        (common, told.details)
    })
}

fn csv(trace: &Trace) -> String {
    const COMMON: [&str; 7] = ["day", "time", "date", "mission", "category", "event", "text"];
    const DETAILS: [&str; 8] = ["cause", "ufo", "nation", "of", "from", "to", "aliens", "credits"];
    let cell = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        _ => value.to_string(),
    };
    let mut csv = Csv::new(COMMON.iter().chain(&DETAILS));
    for (common, details) in records(trace) {
        csv.row(
            COMMON
                .iter()
                .map(|name| cell(&common[name]))
                .chain(DETAILS.iter().map(|name| cell(&details[name]))),
        );
    }
    csv.finish()
}

fn events<S: Serializer>(trace: &Trace, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(records(trace).map(|(mut common, details)| {
        details.as_object().into_iter().flatten().for_each(|(name, value)| common[name] = value.clone());
        common
    }))
}
