//! Why a campaign ended as it did.

use serde::Serialize;

use crate::campaign::EndCause;
use crate::experiment::Trace;
use crate::render::estimate::table;
use crate::render::number::{fixed, listed, plain, signed};
use crate::render::page::{Axis, Body, Cell, Chart, Mark, Medium, Section, Series, Tone};

/// Where a nation stood at the end.
#[derive(Serialize)]
pub struct Standing {
    nation: String,
    #[serde(skip)]
    name: String,
    happiness: f64,
    /// The day since which it has been under the limit.
    gave_up_on: Option<u32>,
    drain: f64,
    subversion: f64,
    battles: f64,
    sales: f64,
}

/// In the order in which they gave up, and then the least happy first.
pub fn standings(trace: &Trace) -> Vec<Standing> {
    let rounded = |value: f64| (value * 1e6).round() / 1e6;
    let nations = trace.scenario.config().nations.keys().zip(names(trace)).zip(&trace.fortunes.nations);
    let mut standings = Vec::from_iter(nations.map(|((id, name), course)| {
        let [drain, subversion, battles, sales] = course.changes.map(rounded);
        let happiness = rounded(course.happiness.last().copied().unwrap_or_default().into());
        Standing {
            nation: id.clone(),
            name,
            happiness,
            gave_up_on: course.gave_up,
            drain,
            subversion,
            battles,
            sales,
        }
    }));
    let day = |it: &Standing| it.gave_up_on.unwrap_or(u32::MAX);
    standings.sort_by(|a, b| day(a).cmp(&day(b)).then(a.happiness.total_cmp(&b.happiness)));
    standings
}

/// As the charts have them.
fn names(trace: &Trace) -> impl Iterator<Item = String> {
    let nations = trace.scenario.config().nations.iter();
    nations.map(|(id, nation)| if nation.name.is_empty() { id } else { &nation.name }.clone())
}

pub fn reason(trace: &Trace, standings: &[Standing]) -> String {
    let (loss, credits) = (&trace.scenario.config().loss, fixed(trace.fortunes.credits as f64, 0));
    let money = |credits: i64| fixed(credits as f64, 0);
    let gone = standings.iter().filter_map(|it| Some(format!("{} since day {}", it.name, it.gave_up_on?)));
    let gone = Vec::from_iter(gone);
    let nations = format!(
        "{} of the {} nations {} under the limit of {} happiness{}. It takes {} to lose.",
        if gone.is_empty() { "None".into() } else { gone.len().to_string() },
        standings.len(),
        if gone.len() > 1 { "were" } else { "was" },
        plain(loss.min_happiness),
        if gone.is_empty() { String::new() } else { format!(": {}", listed(&gone)) },
        trace.scenario.rules().nations_to_lose,
    );
    match trace.ending.cause {
        EndCause::Unhappiness => nations,
        EndCause::Horizon if !loss.enabled => format!("Losing is switched off. {nations}"),
        EndCause::Horizon => format!("It had {credits} credits. {nations}"),
        EndCause::Victory => format!("The research that wins was done. {nations}"),
        EndCause::Debt => {
            format!("It had {credits} credits, and the limit of debt is {}.", money(loss.max_debt))
        }
        EndCause::NoBase => format!(
            "With {credits} credits, a new base at {} would pass the limit of debt, which is {}.",
            money(loss.empty_base_cost),
            money(loss.max_debt)
        ),
        EndCause::Xvi => format!("The nations' mean XVI level passed the limit of {}.", loss.xvi_level),
    }
}

pub fn sections(trace: &Trace, standings: &[Standing]) -> [Section; 2] {
    let row = |it: &Standing| {
        let verdict =
            it.gave_up_on.map_or(Cell::default(), |day| Cell::toned(format!("day {day}"), Tone::Bad));
        let changes = [it.drain, it.subversion, it.battles, it.sales].map(|change| signed(change, 2).into());
        [it.name.as_str().into(), fixed(it.happiness, 3).into(), verdict].into_iter().chain(changes).collect()
    };
    let titles = ["nation", "#happiness", "#gave up", "#drain", "#subversion", "#battles", "#sales"];
    let curves = names(trace).zip(&trace.fortunes.nations);
    let limit = trace.scenario.config().loss.min_happiness;
    let chart = Chart {
        x: Axis::new("day"),
        y: Axis::new("happiness, 0 to 1"),
        xs: trace.fortunes.days.iter().map(|&day| day.into()).collect(),
        series: curves
            .map(|(name, it)| Series::new(name, it.happiness.iter().map(|&it| it.into()).collect()))
            .collect(),
        marks: vec![Mark { label: "a nation gives up".into(), x: None, y: Some([limit, limit]) }],
        ..Chart::default()
    };
    [
        Section::new(
            "The nations at the end",
            Body::Table(table(titles, standings.iter().map(row).collect())),
        )
        .caption("The last four columns are what each cause added to its happiness, or took from it."),
        Section::new("The nations' happiness", Body::Chart(chart)).only_on(Medium::Web),
    ]
}
