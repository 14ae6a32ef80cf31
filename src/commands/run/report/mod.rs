//! One case of `run`, as a page and as files.

mod charts;
mod feel;
mod files;
mod map;
mod notable;

pub use self::files::{Figures, RunsCsv, curves_rows, monthly_csv, monthly_rows};
pub use self::notable::notable_campaigns;
use crate::campaign::{EndCause, Outcome};
use crate::commands::about::About;
use crate::experiment::{Results, diagnose};
use crate::render::estimate::{Digits, ENDINGS_OFF};
use crate::render::number;
use crate::render::number::{figure, fixed, percent};
use crate::render::page::{Bar, Body, Cell, Column, Medium, Page, Section, Table, Tone};
use crate::scenario::metric::{Fixed, Metric};

/// A longer table shows only some of its months.
const MAX_TABLE_ROWS: usize = 60;

/// `replay` gives the command that traces a campaign, where there is a command line to type it on.
pub fn page(results: &Results, replay: Option<&dyn Fn(u64) -> String>) -> Page {
    let mut page = About::new(&results.scenario, Some(results.runs())).page(results.scenario.name());
    page.lead = lead(results);
    page.warnings.extend(diagnose(results));
    let (metrics, ufos) = (results.metrics(), charts::ufos(results));
    page.sections.extend(ufos.clone().map(|chart| chart.only_on(Medium::Web)));
    page.sections.push(months(results).only_on(Medium::Terminal));
    page.sections.extend(ufos.map(|chart| chart.only_on(Medium::Terminal)));
    page.sections.push(
        shares(
            results,
            "Missions in a campaign",
            Fixed::Missions,
            metrics.family(&metrics.missions_by_category),
        )
        .only_on(Medium::Terminal),
    );
    page.sections.extend(charts::others(results).into_iter().map(|section| section.only_on(Medium::Web)));
    if metrics.attacks_by_base.len() > 1 && results.total_of(&metrics[Fixed::BaseAttacks]).mean > 0.0 {
        page.sections.push(shares(
            results,
            "Attacks on each base, in order of founding",
            Fixed::BaseAttacks,
            metrics.family(&metrics.attacks_by_base),
        ));
    }
    page.sections.extend([
        feel::measures(results),
        feel::first_days(results).only_on(Medium::Web),
        endings(results),
    ]);
    page.sections.push(map::section(results).only_on(Medium::Web));
    page.sections.push(months(results).only_on(Medium::Web));
    page.sections.extend(replay.map(|replay| notable::replays(results, replay)));
    page
}

fn lead(results: &Results) -> Vec<String> {
    let (metrics, endings) = (results.metrics(), &results.summary.endings);
    let (ufos, spread) =
        (results.total_of(&metrics[Fixed::Ufos]), results.summary.total(&metrics[Fixed::Ufos]));
    let [low, high] = [5.0, 95.0].map(|percent| fixed(spread.percentile(percent, 1.0), 0));
    let battles = figure(results.total_of(&metrics[Fixed::Battles]).mean);
    let digits = Digits::of(ufos.mean, ufos.margin());
    let brings = match ufos.runs {
        1 => format!("This campaign brings {} UFOs", fixed(ufos.mean, 0)),
        _ => format!(
            "A campaign brings {}{} UFOs ({low} to {high} in nine of ten)",
            digits.value(ufos.mean),
            digits.margin(ufos.margin())
        ),
    };
    let [lost, won] = [Outcome::Lost, Outcome::Won].map(|outcome| {
        let (share, day) =
            (endings.chance(outcome), endings.mean_day(|ending| ending.cause.outcome() == outcome));
        match share.mean {
            0.0 => format!("none of these (at most {})", percent(share.interval()[1].max(0.001), 1)),
            _ => format!("{}, around day {}", Digits::SHARE.told(&share), fixed(day, 0)),
        }
    });
    let ends = match results.scenario.config().loss.enabled {
        true => format!("Lost: {lost}. Won: {won}."),
        false => ENDINGS_OFF.into(),
    };
    vec![format!("{brings} and {battles} battles."), ends]
}

fn months(results: &Results) -> Section {
    let titles = [
        "month",
        "UFOs",
        "5-95%",
        "rate",
        "missions",
        "battles",
        "interest",
        "happiness",
        "credits",
        "campaigns",
    ];
    let (metrics, reached) = (results.metrics(), results.periods_reached_by(1));
    let step = reached.div_ceil(MAX_TABLE_ROWS).max(1);
    let is_thin = |period| 2 * results.summary.runs_in(period) < results.runs();
    let row = |period: usize| {
        let mean = |metric, decimals| fixed(results.estimate(period, &metrics[metric]).mean, decimals);
        let [low, high] =
            [5.0, 95.0].map(|percent| results.percentile(period, &metrics[Fixed::Ufos], percent));
        let texts = [
            (results.periods.first_number as usize + period).to_string(),
            mean(Fixed::Ufos, 1),
            format!("{low}-{high}"),
            mean(Fixed::UfosRate, 1),
            mean(Fixed::Missions, 1),
            mean(Fixed::Battles, 1),
            mean(Fixed::Interest, 0),
            mean(Fixed::Happiness, 2),
            mean(Fixed::Credits, 0),
            format!(
                "{}{}",
                if is_thin(period) { "* " } else { "" },
                number::count(results.summary.runs_in(period))
            ),
        ];
        texts.map(|text| Cell::toned(text, if is_thin(period) { Tone::Faint } else { Tone::Plain })).into()
    };
    let table = Table {
        columns: titles.map(Column::number).into(),
        rows: (0..reached).step_by(step).map(row).collect(),
    };
    let mut caption = "Means over the campaigns that lived through the month. The rate spreads each cycle's UFOs over its length.".to_owned();
    if reached == 0 {
        caption = "No campaign lived through a whole month.".into();
    } else if is_thin(reached - 1) {
        caption += " * Under half of the campaigns get this far, so these are not typical.";
    }
    if step > 1 {
        caption += &format!(" One month in {step} is shown, and monthly.csv has them all.");
    }
    Section::new("Month by month", Body::Table(table)).caption(caption)
}

/// The members of a family of metrics, as bars.
fn shares(results: &Results, title: &str, whole: Fixed, members: &[Metric]) -> Section {
    let whole = &results.metrics()[whole];
    let all = results.total_of(whole).mean.max(f64::MIN_POSITIVE);
    let bar = |member: &Metric| {
        let value = results.total_of(member).mean;
        Bar {
            label: member.id_within(whole).into(),
            value,
            interval: None,
            text: format!("{} ({})", fixed(value, 1), percent(value / all, 0)),
        }
    };
    Section::new(title, Body::Bars(members.iter().map(bar).collect()))
}

fn endings(results: &Results) -> Section {
    let endings = &results.summary.endings;
    let row = |cause| {
        let count = endings.count(|ending| ending.cause == cause);
        let (share, day) =
            (count as f64 / results.runs() as f64, endings.mean_day(|ending| ending.cause == cause));
        let cells = [ending_in_words(cause).into(), number::count(count), percent(share, 1), fixed(day, 0)];
        (count > 0).then(|| cells.map(Cell::from).into())
    };
    let columns = vec![
        Column::text("ending"),
        Column::number("campaigns"),
        Column::number("share"),
        Column::number("mean day"),
    ];
    Section::new(
        "How campaigns ended",
        Body::Table(Table { columns, rows: EndCause::ALL.into_iter().filter_map(row).collect() }),
    )
}

pub fn ending_in_words(cause: EndCause) -> &'static str {
    match cause {
        EndCause::Horizon => "survived to the horizon",
        EndCause::Victory => "won",
        EndCause::Unhappiness => "lost: too many nations gave up",
        EndCause::Debt => "lost: too much debt",
        EndCause::NoBase => "lost: no base, and no money for one",
        EndCause::Xvi => "lost: XVI spread too far",
    }
}
