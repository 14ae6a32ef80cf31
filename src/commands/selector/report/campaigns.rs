//! What each selector changes for the player: what is met, when, and how repetitive it is.

use super::words::span;
use crate::commands::lineup::{Lineup, OfCase};
use crate::experiment::selectors::{Played, PlayedSelector, Total};
use crate::render::csv::Csv;
use crate::render::number::{counted, figure, fixed, percent, plain};
use crate::render::page::{Axis, Body, Cell, Chart, Medium, Page, Section, Series, Tone};

pub const FILES: [&str; 2] = ["campaigns.csv", "campaign-months.csv"];
const MET: &str = "UFOs that a player meets";

/// A column's title, its figure for a selector, and its decimals.
type Column<'a> = (&'a str, Box<dyn Fn(&PlayedSelector) -> Total + 'a>, usize);

fn met<'a>(title: &'a str, metric: impl Into<String>, decimals: usize) -> Column<'a> {
    let metric = metric.into();
    (title, Box::new(move |selector| selector.met[&metric]), decimals)
}

fn sent<'a>(title: &'a str, metric: impl Into<String>, decimals: usize) -> Column<'a> {
    let metric = metric.into();
    (title, Box::new(move |selector| selector.totals[&metric]), decimals)
}

pub fn add(page: &mut Page, cases: &[OfCase<Played>], lineup: &Lineup) {
    let cases = Vec::from_iter(cases.iter().map(|case| &case.figures));
    let (lead, sections) = match cases[..] {
        [played] => (lead(played), sections(played)),
        _ => {
            let tables = cases
                .iter()
                .enumerate()
                .map(|(place, played)| ufos_met(&lineup.with_case(place, MET.into()), played));
            (lead_of_several(&cases, lineup), tables.collect())
        }
    };
    page.lead.splice(0..0, lead);
    page.sections.splice(0..0, sections);
    page.notes.push(
        "A selector decides which event a slot gets, not whether it is filled. Expect the mix of UFOs to move \
         and their number hardly at all, and close exponents such as 0.8 and 0.85 to look alike."
            .into(),
    );
}

fn ufos_met(title: &str, played: &Played) -> Section {
    let counts = played.ufo_types.iter().map(|id| met(id, format!("ufos_{id}"), 1));
    let counts = [met("all", "ufos", 1)].into_iter().chain(counts).chain([sent("all sent", "ufos", 1)]);
    table(title, played, counts.collect()).caption(format!(
        "Means until a campaign is lost or won. \"All sent\" is what the aliens send in {}. A * marks a \
         difference from {} that is beyond its own 95% interval.",
        counted(played.months.into(), "month"),
        played.base
    ))
}

fn sections(played: &Played) -> Vec<Section> {
    let variety = [
        met("same type again", "type_repeats", 1),
        met("same event again", "event_repeats", 1),
        met("variety", "ufo_variety", 2),
        met("days with nothing new", "longest_stale_days", 0),
        met("null events", "null_events", 1),
        met("aliens per mission", "aliens_per_mission", 2),
    ];
    let months = counted(played.months.into(), "month");
    let sections = [
        ufos_met(MET, played),
        table("The day on which each type first flies", played, played.ufo_types.iter().map(|id| sent(id, format!("first_day_{id}"), 0)).collect())
            .caption(format!("Means of the campaigns in which it flies within {months}.")),
        table("How repetitive it is", played, variety.into()).caption(
            "\"Again\" counts those that repeat their category's last. Variety is the effective number of UFO \
             types. The days are the longest stretch with no new type or kind of mission.",
        ),
    ];
    sections.into_iter().chain(played.selectors.iter().map(|it| chart(played, it))).collect()
}

/// The least and the most of a figure over the selectors.
fn spread(played: &Played, figure: impl Fn(&PlayedSelector) -> f64) -> [f64; 2] {
    played.selectors.iter().map(figure).fold([f64::NAN; 2], |[low, high], it| [low.min(it), high.max(it)])
}

/// Of the types whose number moves by more than chance, the one that moves most.
fn most_moved(played: &Played) -> Option<(&String, [f64; 2])> {
    let change = |[low, high]: [f64; 2]| (high - low) / high;
    let moved = (played.ufo_types.iter().map(|id| (id, format!("ufos_{id}"))))
        .filter(|(_, metric)| played.selectors.iter().any(|selector| selector.met[metric].differs))
        .map(|(id, metric)| (id, spread(played, |selector| selector.met[&metric].value)));
    moved.max_by(|a, b| change(a.1).total_cmp(&change(b.1)))
}

fn lead_of_several(cases: &[&Played], lineup: &Lineup) -> Vec<String> {
    let moved = Vec::from_iter(cases.iter().map(|played| most_moved(played)));
    let verdicts =
        moved.iter().map(|it| it.map_or("no type moves".into(), |(id, _)| format!("the {id} moves most")));
    let (moving, all) = (moved.iter().flatten().count(), cases.len());
    let mix = format!("In {moving} of the {all} cases, the mix of UFOs moves by more than chance.");
    [mix].into_iter().chain(lineup.for_humans(verdicts)).collect()
}

/// How far the number of UFOs moves, the type that moves most, and the share of repeats.
fn lead(played: &Played) -> Vec<String> {
    let mix = match most_moved(played) {
        Some((id, range)) => Some(format!("The type that moves most is the {id}: {}.", span(range, figure))),
        None => (played.selectors.len() > 1).then(|| "No type's number moves by more than chance.".into()),
    };
    let ufos = span(spread(played, |selector| selector.met["ufos"].value), |ufos| fixed(ufos, 1));
    let repeats = spread(played, |selector| {
        selector.met["type_repeats"].value / selector.met["ufos"].value.max(f64::MIN_POSITIVE)
    });
    let repeats = span(repeats, |share| percent(share, 0));
    [format!("A player meets {ufos} UFOs, and {repeats} of them repeat their category's last type.")]
        .into_iter()
        .chain(mix)
        .collect()
}

/// A row for each selector, and one for the widest interval.
fn table(title: &str, played: &Played, columns: Vec<Column>) -> Section {
    let row = |selector: &PlayedSelector| {
        let cells = columns.iter().map(|(_, figure, decimals)| match figure(selector) {
            total if total.differs => {
                Cell::toned(format!("*{}", fixed(total.value, *decimals)), Tone::Strong)
            }
            total => fixed(total.value, *decimals).into(),
        });
        [selector.name.as_str().into()].into_iter().chain(cells).collect()
    };
    let margins = columns.iter().map(|(_, figure, decimals)| {
        let widest = played.selectors.iter().map(|selector| figure(selector).margin).fold(f64::NAN, f64::max);
        if widest.is_finite() { format!("±{}", fixed(widest, decimals + 1)) } else { String::new() }
    });
    let margins =
        ["95% interval".into()].into_iter().chain(margins).map(|text| Cell::toned(text, Tone::Faint));
    let titles = Vec::from_iter(["selector:"].into_iter().chain(columns.iter().map(|column| column.0)));
    Section::table(
        title,
        &titles,
        played.selectors.iter().map(row).chain((played.runs > 1).then(|| margins.collect())),
    )
}

fn chart(played: &Played, selector: &PlayedSelector) -> Section {
    let chart = Chart {
        x: Axis::new("month"),
        y: Axis::new("UFOs per 30 days"),
        xs: played.month_numbers.iter().map(|&month| month.into()).collect(),
        series: selector.rates.iter().map(|(id, rates)| Series::new(id, rates.clone())).collect(),
        stacked: true,
        ..Chart::default()
    };
    let section = Section::new(format!("What flies when, with {}", selector.name), Body::Chart(chart));
    if selector.name == played.base { section } else { section.only_on(Medium::Web) }
}

/// The texts of [`FILES`].
pub fn csvs(cases: &[OfCase<Played>], lineup: &Lineup) -> [String; 2] {
    let [mut totals, mut months] =
        ["metric,runs,value,se,difference,difference_se,met,met_se", "ufo,month,rate"].map(|titles| {
            Csv::new(lineup.titles().iter().map(String::as_str).chain(["selector"]).chain(titles.split(',')))
        });
    for (place, OfCase { figures: played, .. }) in cases.iter().enumerate() {
        for PlayedSelector { name, totals: sent, met, rates, .. } in &played.selectors {
            let start = |what: &String| lineup.cells(place).into_iter().chain([name.clone(), what.clone()]);
            for ((metric, it), met) in sent.iter().zip(met.values()) {
                let figures =
                    [played.runs as f64, it.value, it.se, it.difference, it.difference_se, met.value, met.se];
                totals.row(start(metric).chain(figures.map(plain)));
            }
            for (ufo, rates) in rates {
                for (month, &rate) in played.month_numbers.iter().zip(rates) {
                    months.row(start(ufo).chain([month.to_string(), plain(rate)]));
                }
            }
        }
    }
    [totals.finish(), months.finish()]
}
