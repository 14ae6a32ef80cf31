//! A record of one real campaign: a sheet of monthly figures, a list of finished topics, or savegames.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use serde::Serialize;

use crate::error::{Error, Result, Warning};
use crate::game::save::Save;
use crate::globe::LatLon;
use crate::input::{Row, Sheet, parse_count, parse_number};
use crate::scenario::Scenario;
use crate::scenario::config::BuildingKind;
use crate::scenario::rules::topic_named;
use crate::units::TopicId;

/// Five years, which is far past the end of any real campaign, and keeps a fit quick.
const LAST_DAY: u32 = 1825;
const MAX_ROWS: usize = 5000;
/// Columns that a record may have, and that say nothing of the player.
const ASIDE: [&str; 12] = [
    "date",
    "xvi",
    "alien_base_found",
    "interest",
    "interest_recon",
    "interest_terror",
    "interest_base_attack",
    "interest_building",
    "interest_supply",
    "interest_xvi",
    "interest_intercept",
    "interest_harvest",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Figure {
    Costs,
    StaffHired,
    ResearchPoints,
    Credits,
    Income,
    Bases,
    Yards,
    Soldiers,
    Scientists,
    Workers,
    Pilots,
    TopicsDone,
    Battles,
}

impl Figure {
    pub const ALL: [(Self, &'static str); 13] = [
        (Self::Costs, "costs"),
        (Self::StaffHired, "staff_hired"),
        (Self::ResearchPoints, "research_points"),
        (Self::Credits, "credits"),
        (Self::Income, "income"),
        (Self::Bases, "bases"),
        (Self::Yards, "yards"),
        (Self::Soldiers, "soldiers"),
        (Self::Scientists, "scientists"),
        (Self::Workers, "workers"),
        (Self::Pilots, "pilots"),
        (Self::TopicsDone, "topics_done"),
        (Self::Battles, "battles"),
    ];
    pub const STAFF: [Self; 4] = [Self::Soldiers, Self::Scientists, Self::Workers, Self::Pilots];

    fn parse(self, text: &str) -> Result<f64> {
        let (name, most) = (Self::ALL[self as usize].1, self.most());
        let number = parse_number(text)?;
        if (if self == Self::Credits { -most } else { 0.0 }..=most).contains(&number) {
            return Ok(number);
        }
        Err(Error::input(format!("`{text}` cannot be the `{name}`"))
            .help(format!("give a number from 0 to {most}")))
    }

    fn most(self) -> f64 {
        match self {
            Self::Costs | Self::Credits | Self::Income | Self::ResearchPoints => 1e9,
            Self::Bases => 16.0,
            Self::Yards => 48.0,
            _ => 10_000.0,
        }
    }
}

/// What the record says of one day.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    figures: [Option<f64>; Figure::ALL.len()],
    /// What only a savegame tells.
    pub estate: Option<Holdings>,
}

#[derive(Clone, Debug, Default)]
pub struct Holdings {
    pub squads: u32,
    pub interceptors: u32,
    pub towers: u32,
    /// By id.
    pub buildings: BTreeMap<String, u32>,
}

impl Entry {
    pub fn get(&self, figure: Figure) -> Option<f64> {
        self.figures[figure as usize]
    }

    fn set(&mut self, figure: Figure, value: f64) {
        self.figures[figure as usize] = Some(value);
    }

    fn add_up_staff(&mut self) {
        let sum: Option<f64> = Figure::STAFF.iter().map(|&kind| self.get(kind)).sum();
        self.figures[Figure::StaffHired as usize] = self.get(Figure::StaffHired).or(sum);
    }
}

#[derive(Clone, Debug, Default)]
pub struct Record {
    /// By day.
    pub entries: BTreeMap<u32, Entry>,
    /// The topics that took time, with the first day on which each is seen finished.
    topics: Vec<(u32, TopicId)>,
    /// Where the bases of the latest savegame stand.
    pub places: Vec<LatLon>,
    pub warnings: Vec<Warning>,
}

impl Record {
    /// `file` is for messages.
    pub fn add_sheet(&mut self, file: &str, text: &str, scenario: &Scenario) -> Result<()> {
        let names: Vec<&str> =
            ["day", "topic"].into_iter().chain(Figure::ALL.map(|it| it.1)).chain(ASIDE).collect();
        let sheet = Sheet::with_columns(file, text, MAX_ROWS, &names)?;
        let at_line = |line: usize| move |error: Error| error.at(format!("{file}:{line}"));
        let no_days = || {
            Error::input("there is no column `day`").help("number the days from the campaign's start, from 0")
        };
        let days = sheet.column("day").ok_or_else(no_days).map_err(at_line(sheet.header.line))?;
        if sheet.rows.is_empty() {
            return Err(Error::input("has no rows").at(file).help("add a row for each month"));
        }
        let mut last = None;
        for row in &sheet.rows {
            let day = parse_count(&row.cells[days], "days", 0..=LAST_DAY).map_err(at_line(row.line))?;
            if let Some(last) =
                last.replace(day).filter(|&last| day < last || day == last && sheet.column("topic").is_none())
            {
                let how = if day < last { "the days go backwards" } else { "a day comes twice" };
                let error = Error::input(format!("{how}: day {day} follows day {last}"));
                return Err(at_line(row.line)(
                    error.help("put the rows in order of their days, each day once"),
                ));
            }
            self.add_row(day, row, &sheet, scenario).map_err(at_line(row.line))?;
        }
        self.warnings.extend(sheet.warnings);
        Ok(())
    }

    fn add_row(&mut self, day: u32, row: &Row, sheet: &Sheet, scenario: &Scenario) -> Result<()> {
        let cell = |name| sheet.column(name).map(|at| row.cells[at].as_str()).filter(|cell| !cell.is_empty());
        if let Some(name) = cell("topic") {
            let topic = topic_named(scenario.config(), name, "").map_err(|fault| fault.error)?;
            self.topics.extend(topic.map(|topic| (day, topic)));
        }
        let entry = self.entries.entry(day).or_default();
        for (figure, name) in Figure::ALL {
            if let Some(text) = cell(name) {
                entry.set(figure, figure.parse(text)?);
            }
        }
        entry.add_up_staff();
        Ok(())
    }

    pub fn add_save(&mut self, save: &Save, scenario: &Scenario) -> Result<()> {
        let (config, economy, estate) = (scenario.config(), &scenario.rules().economy, &save.estate);
        let day = save.day(&config.calendar)? as u32;
        if day > LAST_DAY {
            let error = Error::input(format!("is of day {day}, past the limit of {LAST_DAY} for a record"));
            return Err(error.at(&save.origin).help("leave it out"));
        }
        let topics =
            estate.finished_topics.iter().filter_map(|id| config.topics.get_index_of(id)).map(TopicId::from);
        let day_zero = &scenario.rules().start.estate.standing;
        let topics: Vec<TopicId> =
            topics.filter(|&it| !day_zero.is_done(it) && economy.tree[it].points > Some(0)).collect();
        let outside = |kind| {
            let is_of_kind = |id: &&String| config.buildings.get(*id).is_some_and(|it| it.kind == kind);
            estate.installations.iter().map(|it| &it.0).filter(is_of_kind).count() as u32
        };
        let mut holdings = Holdings { towers: outside(BuildingKind::Tower), ..Holdings::default() };
        for base in &estate.bases {
            base.buildings.iter().for_each(|(id, _)| *holdings.buildings.entry(id.clone()).or_default() += 1);
            for craft in base.craft.iter().filter_map(|id| config.craft.get(id)) {
                *if craft.large { &mut holdings.squads } else { &mut holdings.interceptors } += 1;
            }
        }
        if self.entries.last_key_value().is_none_or(|(&last, _)| last <= day) {
            self.places = save.bases.iter().take(16).map(|base| LatLon(base.at[0], base.at[1])).collect();
        }
        let entry = self.entries.entry(day).or_default();
        let own = [
            (Figure::Credits, save.credits as f64),
            (Figure::Bases, save.bases.len() as f64),
            (Figure::Yards, outside(BuildingKind::Yard).into()),
            (Figure::Battles, f64::from(save.battles_won) + f64::from(save.battles_lost)),
            (Figure::TopicsDone, topics.len() as f64),
            (
                Figure::ResearchPoints,
                topics.iter().filter_map(|&it| economy.tree[it].points).map(f64::from).sum(),
            ),
        ];
        let staff = Figure::STAFF.into_iter().zip(save.staff[0].map(f64::from));
        own.into_iter().chain(staff).for_each(|(figure, value)| entry.set(figure, value.min(figure.most())));
        entry.add_up_staff();
        entry.estate = Some(holdings);
        self.topics.extend(topics.into_iter().map(|topic| (day, topic)));
        Ok(())
    }

    /// In the order in which they were finished.
    pub fn topics(&self) -> IndexSet<TopicId> {
        let mut topics = self.topics.clone();
        topics.sort_by_key(|topic| topic.0);
        topics.into_iter().map(|topic| topic.1).collect()
    }

    pub fn has(&self, figure: Figure) -> bool {
        self.entries.values().any(|entry| entry.get(figure).is_some())
    }

    /// The last day that gives a figure, with that figure.
    pub fn latest(&self, figure: Figure) -> Option<(u32, f64)> {
        self.entries.iter().rev().find_map(|(&day, entry)| Some((day, entry.get(figure)?)))
    }

    pub fn days(&self) -> Vec<u32> {
        self.entries.keys().copied().collect()
    }

    pub fn until(&self, last: u32) -> Self {
        let mut record = self.clone();
        record.entries.retain(|&day, _| day <= last);
        record.topics.retain(|topic| topic.0 <= last);
        record
    }
}
