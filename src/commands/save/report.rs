//! What `save` shows and writes.

use std::path::Path;

use serde::Serialize;

use super::standing;
use crate::commands::command::{Answer, File};
use crate::commands::lineup::{Lineup, are_not_several};
use crate::commands::plain_table::cells;
use crate::error::{Result, Warning};
use crate::experiment::Standing;
use crate::game::save::Summary;
use crate::render::csv::Csv;
use crate::render::number::{count, counted, fixed};
use crate::render::page::{Axis, Body, Chart, Medium, Page, Provenance, Section, Series};

pub const TABLES: [&str; 2] = ["saves.csv", "sightings.csv"];
const MAX_SAVES_SHOWN: usize = 40;

#[derive(Serialize)]
#[serde(untagged)]
pub enum Saves {
    One {
        #[serde(flatten)]
        summary: Box<Summary>,
        among_simulated: Option<Standing>,
        #[serde(skip_serializing_if = "are_not_several")]
        cases: Vec<Standing>,
        #[serde(skip)]
        lineup: Box<Lineup>,
    },
    Many {
        saves: Vec<Summary>,
        #[serde(skip)]
        warnings: Vec<Warning>,
    },
}

impl Answer for Saves {
    fn page(&self) -> Page {
        match self {
            Self::One { summary, cases, lineup, .. } => {
                let provenance = Some(Provenance::of(&lineup.first, String::new()));
                let mut page = Page { warnings: lineup.warnings.clone(), provenance, ..page_of_one(summary) };
                standing::add(&mut page, cases, lineup);
                page
            }
            Self::Many { saves, warnings } => Page { warnings: warnings.clone(), ..page_of_many(saves) },
        }
    }

    fn files(&self, _folder: &Path) -> Result<Vec<File>> {
        let saves = match self {
            Self::One { summary, .. } => std::slice::from_ref(&**summary),
            Self::Many { saves, .. } => saves,
        };
        Ok(vec![File::new(TABLES[0], saves_csv(saves)), File::new(TABLES[1], sightings_csv(saves))])
    }
}

fn page_of_one(save: &Summary) -> Page {
    let state = format!(
        "Interest is {}, with {} under way and {}. The player has {} credits, and the nations' mean happiness is {}.",
        count(save.overall_interest.into()),
        counted(save.missions_alive as u64, "mission"),
        counted(save.alien_bases as u64, "alien base"),
        fixed(save.credits as f64, 0),
        fixed(save.mean_happiness, 3),
    );
    Page {
        title: save.file.clone(),
        subtitle: format!(
            "campaign {}, {}, day {}; saved by version {}",
            save.campaign, save.game_date, save.day_since_start, save.game_version
        ),
        lead: vec![state],
        notes: Vec::from_iter((!save.interest_follows_rules).then(|| {
            "These rules do not give the save's interest, so each month's is read off a straight line. If it was \
             played with a mod, add --game and --mod."
                .into()
        })),
        sections: vec![sightings(save), sightings_chart(save)],
        ..Page::default()
    }
}

fn sightings(save: &Summary) -> Section {
    let rows = save.months.iter().map(|it| {
        let (days, interest) =
            (format!("{}-{}", it.first_day, it.last_day), format!("{}-{}", it.interest_from, it.interest_to));
        cells([
            it.month.to_string(),
            days,
            interest,
            count(it.ufos_sighted.into()),
            count(it.radar_contacts.into()),
        ])
    });
    let sighted: u64 = save.months.iter().map(|month| u64::from(month.ufos_sighted)).sum();
    Section::table("UFOs sighted", &["month", "days", "interest", "UFOs", "radar contacts"], rows).caption(format!(
        "From the message log, which names {} of the {} that the game counted as detected. A UFO that is found \
         again is another contact.",
        count(sighted),
        count(save.ufos_detected.into()),
    ))
}

fn sightings_chart(save: &Summary) -> Section {
    let whole = || save.months.iter().filter(|month| month.last_day < save.day_since_start);
    let chart = Chart {
        x: Axis::new("overall interest at the month's close"),
        y: Axis::new("UFOs sighted in the month"),
        xs: whole().map(|month| month.interest_to.into()).collect(),
        series: vec![Series::new("UFOs sighted", whole().map(|month| month.ufos_sighted.into()).collect())],
        ..Chart::default()
    };
    Section::new("Sightings against interest", Body::Chart(chart)).only_on(Medium::Web)
}

fn page_of_many(saves: &[Summary]) -> Page {
    let rows = saves.iter().take(MAX_SAVES_SHOWN).map(|it| {
        let counts = [it.day_since_start, it.overall_interest, it.ufos_detected, it.alien_bases as u32]
            .map(|it| count(it.into()));
        let mut row = cells([it.file.clone(), it.campaign.clone()]);
        row.extend(
            cells(counts)
                .into_iter()
                .chain(cells([fixed(it.credits as f64, 0), fixed(it.mean_happiness, 3)])),
        );
        row
    });
    let columns =
        ["file:", "campaign:", "day", "interest", "UFOs seen", "alien bases", "credits", "happiness"];
    let more = saves.len().saturating_sub(MAX_SAVES_SHOWN);
    let caption =
        if more > 0 { format!("saves.csv has {} more. ", count(more as u64)) } else { String::new() };
    let caption = caption + "Name one save to see its months, and where it lies among simulated campaigns.";
    Page {
        title: counted(saves.len() as u64, "savegame"),
        sections: vec![Section::table("By day", &columns, rows).caption(caption)],
        ..Page::default()
    }
}

/// A row for each save.
fn saves_csv(saves: &[Summary]) -> String {
    let header = "file,campaign,game_date,day_since_start,overall_interest,missions_alive,alien_bases,credits,mean_happiness";
    let mut csv = Csv::new(header.split(','));
    for it in saves {
        let numbers = [
            it.day_since_start.into(),
            it.overall_interest.into(),
            it.missions_alive as i64,
            it.alien_bases as i64,
            it.credits,
        ];
        let texts = [&it.file, &it.campaign, &it.game_date].map(String::clone);
        csv.row(
            texts
                .into_iter()
                .chain(numbers.map(|number| number.to_string()))
                .chain([format!("{:.5}", it.mean_happiness)]),
        );
    }
    csv.finish()
}

/// A row for each month of each save.
fn sightings_csv(saves: &[Summary]) -> String {
    let mut csv = Csv::new(
        "file,month,first_day,last_day,interest_from,interest_to,ufos_sighted,radar_contacts".split(','),
    );
    for save in saves {
        for it in &save.months {
            let numbers = [
                it.month,
                it.first_day,
                it.last_day,
                it.interest_from,
                it.interest_to,
                it.ufos_sighted,
                it.radar_contacts,
            ];
            csv.row([save.file.clone()].into_iter().chain(numbers.map(|number| number.to_string())));
        }
    }
    csv.finish()
}
