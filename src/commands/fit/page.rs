//! The page of `fit`.

use super::answer::{Fitted, HabitFound, Reading};
use crate::error::Warning;
use crate::render::number::{figure, fixed, listed, percent, signed};
use crate::render::page::{Body, Cell, Column, Page, Section, Table, Tone};

/// The figures that are shown day by day, with their titles.
const CHIEF: [(&str, &str); 5] = [
    ("costs", "The monthly bill"),
    ("staff_hired", "Staff"),
    ("research_points", "Research points"),
    ("credits", "Credits"),
    ("battles", "Battles, which are not fitted"),
];
/// Of a longer record, about this many days are listed.
const LISTED_DAYS: usize = 16;

impl Reading {
    fn is_in_band(&self) -> bool {
        (self.p5..=self.p95).contains(&self.record)
    }

    /// As a share of the record.
    fn error(&self) -> Option<f64> {
        (self.record > 0.0).then(|| self.mean / self.record - 1.0)
    }
}

pub fn page(fitted: &Fitted) -> Page {
    let mut page = fitted
        .about
        .page_varying(format!("A player fitted to a record, in {}", fitted.file), &["player", "months"]);
    page.warnings = fitted.sheet_warnings.clone();
    page.lead = lead(fitted);
    if fitted.lost.mean > 0.25 {
        page.warnings.push(Warning::new(
            format!("The fitted player loses {} of campaigns before the record ends.", percent(fitted.lost.mean, 0)),
            "If the real one was in no danger, check the scenario and level. The figures here play on past a loss.",
        ));
    }
    if !fitted.figures.is_empty() {
        let caption = "How far the fitted player's mean is from the record on the typical day, and on how many days the \
                       record lies within the 5 to 95% band of that player's campaigns.";
        page.sections.push(
            Section::new("The record against the fitted player", Body::Table(overview(fitted)))
                .caption(caption),
        );
    }
    let chief = CHIEF.into_iter().filter_map(|(name, title)| Some((title, fitted.figures.get(name)?)));
    page.sections.extend(chief.map(|(title, readings)| Section::new(title, Body::Table(by_day(readings)))));
    page.sections.extend((!fitted.habits.is_empty()).then(|| {
        Section::new("Habits that the record bears on", Body::Table(habits(&fitted.habits)))
            .caption("Each range holds the values that fit about as well, with the other habits as they are.")
    }));
    let unsettled = format!(
        "The record does not settle {}. These are mostly as `average` has them.",
        listed(&fitted.unsettled)
    );
    page.sections.push(Section::new("Habits that it does not settle", Body::Paragraphs(vec![unsettled])));
    page
}

fn lead(fitted: &Fitted) -> Vec<String> {
    let told = |held_out: bool| {
        let errors = CHIEF[..3].iter().filter_map(|(name, title)| {
            let error = typical_error(fitted.figures.get(name)?, held_out)?;
            Some(format!("{} in {}", percent(error, 0), title.to_lowercase()))
        });
        Some(errors.collect::<Vec<_>>()).filter(|errors| !errors.is_empty()).map(|errors| listed(&errors))
    };
    let sentences = [
        told(false)
            .map(|errors| format!("On the typical day the fitted player is off the record by {errors}.")),
        told(true).map(|errors| format!("On the days that were held out, by {errors}.")),
        fitted
            .figures
            .is_empty()
            .then(|| "The record has days and no figures, so it says little of the player.".into()),
        Some(format!("Play it with `--player {}`.", fitted.path.display())),
    ];
    vec![sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")]
}

/// The median size of the errors.
fn typical_error(readings: &[Reading], held_out: bool) -> Option<f64> {
    let errors = readings.iter().filter(|it| it.held_out == held_out).filter_map(Reading::error);
    let mut errors: Vec<f64> = errors.map(f64::abs).collect();
    errors.sort_by(f64::total_cmp);
    errors.get(errors.len() / 2).copied()
}

fn overview(fitted: &Fitted) -> Table {
    let has_held_out = fitted.figures.values().flatten().any(|it| it.held_out);
    let parts: &[bool] = if has_held_out { &[false, true] } else { &[false] };
    let row = |(name, readings): (&&str, &Vec<Reading>)| {
        let cells = parts.iter().flat_map(|&held_out| {
            let own = || readings.iter().filter(|it| it.held_out == held_out);
            let error = typical_error(readings, held_out).map_or("-".into(), |error| percent(error, 0));
            [error, format!("{} of {}", own().filter(|it| it.is_in_band()).count(), own().count())]
        });
        [name.to_string()].into_iter().chain(cells).map(Cell::from).collect()
    };
    let titles = ["off by", "in band", "held out: off by", "in band"]
        .into_iter()
        .take(2 * parts.len())
        .map(Column::number);
    Table {
        columns: [Column::text("figure")].into_iter().chain(titles).collect(),
        rows: fitted.figures.iter().map(row).collect(),
    }
}

fn by_day(readings: &[Reading]) -> Table {
    let row = |reading: &Reading| {
        let figures = [reading.day.into(), reading.record, reading.mean, reading.p5, reading.p95]
            .map(|it| Cell::from(fixed(it, 0)));
        let error = reading.error().map_or("-".into(), |error| format!("{}%", signed(100.0 * error, 0)));
        let remarks =
            [reading.held_out.then_some("held out"), (!reading.is_in_band()).then_some("outside the band")];
        let remark = Cell::toned(remarks.into_iter().flatten().collect::<Vec<_>>().join(", "), Tone::Faint);
        figures.into_iter().chain([error.into(), remark]).collect()
    };
    let columns = ["day", "record", "fitted", "5%", "95%", "off by"]
        .map(Column::number)
        .into_iter()
        .chain([Column::text("")]);
    Table {
        columns: columns.collect(),
        rows: readings.iter().step_by(readings.len().div_ceil(LISTED_DAYS).max(1)).map(row).collect(),
    }
}

fn habits(habits: &[HabitFound]) -> Table {
    let row = |found: &HabitFound| {
        let [least, most] = found.range.map(figure);
        [
            found.habit.into(),
            figure(found.value),
            format!("{least} to {most}"),
            found.key.unwrap_or_default().into(),
        ]
        .map(Cell::from)
        .into()
    };
    let columns =
        vec![Column::text("habit"), Column::number("fitted"), Column::number("range"), Column::text("key")];
    Table { columns, rows: habits.iter().map(row).collect() }
}
